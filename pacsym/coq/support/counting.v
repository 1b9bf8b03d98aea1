(* Factorials, binomial coefficients and sums, at real arguments. *)

(* This is n! at each natural number n. Between them it obeys the recurrence of Gamma(x + 1), but is
   another function. Proofs may pass through such values, and no statement speaks of them. *)
Definition real_factorial (x : R) : R := falling x (Z.to_nat (ceil x)).

Definition real_choose (x y : R) : R :=
  if Req_EM_T y (real_floor y) then choose x (floor y)
  else real_factorial x / (real_factorial y * real_factorial (x - y)).

Definition choose_is_defined (x y : R) : Prop :=
  is_integer y \/ (x > -1 /\ y > -1 /\ x - y > -1).

Definition real_sum (term : R -> R) (low high : R) : R :=
  Sum (floor low) (floor high) (fun i => term (IZR i)).

Lemma ceil_bounds x : IZR (ceil x) - 1 < x <= IZR (ceil x).
Proof. unfold ceil; rewrite opp_IZR. pose proof (base_Int_part (- x)); lra. Qed.

Lemma ceil_nonneg x : x > -1 -> (0 <= ceil x)%Z.
Proof. intros; pose proof (ceil_bounds x). enough (-1 < ceil x)%Z by lia. apply lt_IZR; lra. Qed.

Lemma ceil_is n x : IZR n - 1 < x <= IZR n -> ceil x = n.
Proof.
  intros. enough (floor (- x) = - n)%Z by (unfold ceil, floor in *; lia).
  apply eq_IZR, floor_is. rewrite opp_IZR; lra.
Qed.

Lemma factorial_next x : x > -1 -> real_factorial (x + 1) = (x + 1) * real_factorial x.
Proof.
  intros H. unfold real_factorial. pose proof (ceil_bounds x).
  rewrite (ceil_is (Z.succ (ceil x))) by (rewrite succ_IZR; lra).
  rewrite Z2Nat.inj_succ by now apply ceil_nonneg. simpl. do 2 f_equal; ring.
Qed.

Lemma falling_pos k : forall x, INR k - 1 < x -> 0 < falling x k.
Proof.
  induction k; intros x H; [exact Rlt_0_1|]. rewrite S_INR in H. pose proof (pos_INR k).
  apply Rmult_lt_0_compat; [|apply IHk]; lra.
Qed.

Lemma factorial_pos x : x > -1 -> 0 < real_factorial x.
Proof.
  intros H. apply falling_pos. rewrite INR_IZR_INZ, Z2Nat.id by now apply ceil_nonneg.
  apply ceil_bounds.
Qed.

Lemma factorial_integer n : real_factorial (IZR n) = INR (fact (Z.to_nat n)).
Proof.
  unfold real_factorial. rewrite (ceil_is n) by lra. destruct n as [|p|]; auto.
  rewrite <- INR_positive. simpl. induction (Pos.to_nat p) as [|k IH]; auto.
  rewrite fact_simpl, mult_INR, <- IH, S_INR. simpl. do 2 f_equal; ring.
Qed.

Lemma factorial_natural n : real_factorial (INR n) = INR (fact n).
Proof. now rewrite INR_IZR_INZ, factorial_integer, Nat2Z.id. Qed.

Lemma integer_factorial {x} : is_integer x -> is_integer (real_factorial x).
Proof. intros [n ->]. rewrite factorial_integer, INR_IZR_INZ; apply integer. Qed.

Fixpoint integer_falling (n : Z) (k : nat) : Z :=
  match k with O => 1 | S j => n * integer_falling (n - 1) j end.

Lemma falling_integer k : forall n, falling (IZR n) k = IZR (integer_falling n k).
Proof. induction k; intros; simpl; auto. now rewrite mult_IZR, <- IHk, minus_IZR. Qed.

Lemma factorial_is n m :
  (integer_falling n (Z.to_nat n) =? m)%Z = true -> real_factorial (IZR n) = IZR m.
Proof.
  rewrite Z.eqb_eq; intros <-. unfold real_factorial. rewrite (ceil_is n) by lra.
  apply falling_integer.
Qed.

Lemma choose_integer x k : real_choose x (IZR k) = choose x k.
Proof. unfold real_choose, real_floor. rewrite floor_IZR. destruct Req_EM_T; tauto. Qed.

Lemma choose_natural x k : real_choose x (INR k) = falling x k / INR (fact k).
Proof.
  rewrite INR_IZR_INZ, choose_integer. unfold choose. rewrite Nat2Z.id. now destruct k.
Qed.

Lemma choose_negative x k : real_choose x (IZR (Zneg k)) = 0.
Proof. apply choose_integer. Qed.

Lemma choose_expanded x k :
  real_choose x (IZR (Z.of_nat k)) = falling x k / real_factorial (IZR (Z.of_nat k)).
Proof. now rewrite <- INR_IZR_INZ, choose_natural, factorial_natural. Qed.

Lemma choose_is n k m : let j := Z.to_nat k in
  ((0 <=? k) && (integer_falling n j =? m * integer_falling k j))%Z%bool = true ->
  real_choose (IZR n) (IZR k) = IZR m.
Proof.
  simpl. rewrite Bool.andb_true_iff, Z.leb_le, Z.eqb_eq. intros [K E].
  rewrite <- (Z2Nat.id k K), choose_expanded, (Z2Nat.id k K), falling_integer, E, mult_IZR.
  rewrite <- (factorial_is k _ (Z.eqb_refl _)), factorial_integer. field. apply INR_fact_neq_0.
Qed.

Lemma falling_last k : forall x, falling x (S k) = falling x k * (x - INR k).
Proof.
  induction k; intros x; [simpl; ring|].
  change (x * falling (x - 1) (S k) = x * falling (x - 1) k * (x - INR (S k))).
  rewrite IHk, S_INR; ring.
Qed.

Lemma pascal_rule x k :
  real_choose (x + 1) (INR (S k)) = real_choose x (INR (S k)) + real_choose x (INR k).
Proof.
  rewrite !choose_natural, (falling_last k x), fact_simpl, mult_INR, S_INR. simpl.
  replace (x + 1 - 1) with x by ring. pose proof (pos_INR k).
  field; split; [apply INR_fact_neq_0 | lra].
Qed.

Lemma falling_from_0 k : falling 0 (S k) = 0.
Proof. apply Rmult_0_l. Qed.

Lemma integer_choose {x y} : is_integer x -> is_integer y -> is_integer (real_choose x y).
Proof.
  intros [n ->] Y. destruct (Rle_lt_dec 0 y) as [H|H].
  - destruct (integer_natural y Y H) as [k ->]. clear. revert n. induction k; intros n.
    + exists 1%Z. rewrite choose_natural; simpl; field.
    + induction n using Z.peano_ind.
      * exists 0%Z. rewrite choose_natural, falling_from_0. apply Rmult_0_l.
      * rewrite succ_IZR, pascal_rule. exact (integer_add IHn (IHk n)).
      * rewrite <- (Z.succ_pred n), succ_IZR, pascal_rule in IHn.
        refine (integer_equal _ (integer_sub IHn (IHk (Z.pred n)))). ring.
  - destruct Y as [k ->]. apply lt_IZR in H. destruct k; try easy.
    rewrite choose_negative; apply integer.
Qed.

Lemma factorial_falling k : forall x, INR k <= x ->
  real_factorial x = falling x k * real_factorial (x - INR k).
Proof.
  induction k; intros x H; [simpl; rewrite Rminus_0_r; ring|].
  rewrite S_INR in *. pose proof (pos_INR k). simpl falling.
  replace x with (x - 1 + 1) at 1 by ring. rewrite factorial_next, (IHk (x - 1)) by lra.
  replace (x - 1 - INR k) with (x - (INR k + 1)); ring.
Qed.

Lemma choose_by_factorials x y : 0 <= y <= x ->
  real_choose x y = real_factorial x / (real_factorial y * real_factorial (x - y)).
Proof.
  intros [Y X]. destruct (Req_EM_T y (real_floor y)) as [E|E].
  - destruct (integer_natural y (integer_equal E (integer_floor y)) Y) as [k ->].
    rewrite choose_natural, (factorial_falling k x X), <- factorial_natural.
    field; split; apply Rgt_not_eq, factorial_pos; lra.
  - unfold real_choose; destruct Req_EM_T; tauto.
Qed.

Lemma choose_is_C n k : (k <= n)%nat -> real_choose (INR n) (INR k) = C n k.
Proof.
  intros. rewrite choose_by_factorials, <- minus_INR, !factorial_natural;
    auto using pos_INR, le_INR.
Qed.

Lemma sum_is_empty term {low high} : is_integer low -> is_integer high ->
  0 < low - high -> real_sum term low high = 0.
Proof.
  intros [a ->] [b ->] H. unfold real_sum, Sum. rewrite !floor_IZR.
  now replace (b <? a)%Z with true by (symmetry; apply Z.ltb_lt, lt_IZR; lra).
Qed.

Lemma sum_ends term {low high} : is_integer low -> is_integer high ->
  0 <= high - low -> real_sum term low high = real_sum term low (high - 1) + term high.
Proof.
  intros [a ->] [b ->] H. unfold real_sum, Sum. rewrite <- minus_IZR in *. rewrite !floor_IZR.
  apply le_IZR in H. destruct (Z.ltb_spec b a); [lia|]. destruct (Z.ltb_spec (b - 1) a).
  - replace b with a by lia. rewrite Z.sub_diag. simpl. now rewrite Z.add_0_r, Rplus_0_l.
  - replace (Z.to_nat (b - a)) with (S (Z.to_nat (b - 1 - a))) by lia. rewrite tech5.
    do 3 f_equal; lia.
Qed.

Lemma sum_starts term a b : (b <? a)%Z = true -> real_sum term (IZR a) (IZR b) = 0.
Proof. intros H. unfold real_sum, Sum. now rewrite !floor_IZR, H. Qed.

Lemma sum_grows term a b : (a <=? b)%Z = true ->
  real_sum term (IZR a) (IZR b) = real_sum term (IZR a) (IZR (b - 1)) + term (IZR b).
Proof.
  intros H. apply Z.leb_le, IZR_le in H. rewrite minus_IZR.
  apply sum_ends; [apply integer.. | lra].
Qed.

Lemma sum_from_0 term n : real_sum term 0 (INR n) = sum_f_R0 (fun i => term (INR i)) n.
Proof.
  unfold real_sum, Sum. rewrite INR_IZR_INZ, !floor_IZR, Z.sub_0_r, Nat2Z.id.
  destruct (Z.ltb_spec (Z.of_nat n) 0); [lia|]. apply sum_eq; intros. now rewrite INR_IZR_INZ.
Qed.
