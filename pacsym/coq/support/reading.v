(* From the statement to the form that the steps use, in which all numbers are real and each
   function has one spelling. Each lemma reads one operation, given the readings of its operands. *)

Lemma read_pow n {a x} : a = x -> a ^ n = power x (IZR (Z.of_nat n)).
Proof. intros <-. now rewrite power_integer, pow_powerRZ. Qed.

Lemma read_powerRZ {a n x y} : a = x -> IZR n = y -> powerRZ a n = power x y.
Proof. intros <- <-. now rewrite power_integer. Qed.

Lemma read_Rpower {a b x y} : a = x -> b = y -> x > 0 -> Rpower a b = power x y.
Proof. intros <- <- H. now rewrite power_above. Qed.

Lemma read_sqrt {a x} : a = x -> sqrt a = power x (1 / 2).
Proof.
  intros <-. rewrite sqrt_is_root. destruct (Rle_lt_dec 0 a) as [H|H].
  - rewrite (power_fraction 1 2 H). now rewrite pow_1.
  - rewrite root_below by lra. unfold power; destruct Rlt_dec; [lra|].
    destruct Req_EM_T as [E|]; auto. destruct (not_integer 0 (1 / 2)); [lra|].
    rewrite E; apply integer.
Qed.

Lemma read_abs {a x} : a = x -> Rabs a = Rmax x (- x).
Proof. intros <-; apply abs_is_max. Qed.

Lemma read_min {a b x y} : a = x -> b = y -> Rmin a b = - Rmax (- x) (- y).
Proof. intros <- <-. now rewrite <- Ropp_Rmin, Ropp_involutive. Qed.

Lemma read_tanh {a x} : a = x -> tanh a = (exp (2 * x) - 1) / (exp (2 * x) + 1).
Proof.
  intros <-. unfold tanh, sinh, cosh. replace (2 * a) with (a + a) by ring.
  rewrite exp_plus, exp_Ropp. pose proof (exp_pos a). field; split; nra.
Qed.

Lemma read_factorial {n x} : IZR n = x -> INR (fact (Z.to_nat n)) = real_factorial x.
Proof. intros <-; now rewrite factorial_integer. Qed.

Lemma read_choose {a k x y} : a = x -> IZR k = y -> choose a k = real_choose x y.
Proof. intros <- <-; now rewrite choose_integer. Qed.

Lemma read_C {n k x y} : IZR n = x -> IZR k = y -> y >= 0 -> y <= x ->
  C (Z.to_nat n) (Z.to_nat k) = real_choose x y.
Proof.
  intros <- <- K N. apply Rge_le, le_IZR in K. apply le_IZR in N.
  rewrite <- choose_is_C, !INR_IZR_INZ, !Z2Nat.id by lia. easy.
Qed.

Lemma read_sum g {f m n low high} : IZR m = low -> IZR n = high ->
  (forall i x, IZR i = x -> is_integer x -> low <= x -> x <= high -> f i = g x) ->
  Sum m n f = real_sum g low high.
Proof.
  intros <- <- H. unfold real_sum, Sum. rewrite !floor_IZR. destruct (Z.ltb_spec n m); auto.
  apply sum_eq; intros k K. apply H; [easy | apply integer | apply IZR_le; lia ..].
Qed.

Lemma read_add {m n x y} : IZR m = x -> IZR n = y -> IZR (m + n) = x + y.
Proof. intros <- <-; apply plus_IZR. Qed.

Lemma read_sub {m n x y} : IZR m = x -> IZR n = y -> IZR (m - n) = x - y.
Proof. intros <- <-; apply minus_IZR. Qed.

Lemma read_mul {m n x y} : IZR m = x -> IZR n = y -> IZR (m * n) = x * y.
Proof. intros <- <-; apply mult_IZR. Qed.

Lemma read_opp {n x} : IZR n = x -> IZR (- n) = - x.
Proof. intros <-; apply opp_IZR. Qed.

Lemma read_integer_pow k {n x} : IZR n = x -> IZR (n ^ Z.of_nat k) = power x (IZR (Z.of_nat k)).
Proof. intros E. rewrite <- pow_IZR. now apply read_pow. Qed.

Lemma read_floor {a x} : a = x -> IZR (floor a) = real_floor x.
Proof. now intros <-. Qed.

Lemma read_ceil {a x} : a = x -> IZR (ceil a) = - real_floor (- x).
Proof. intros <-; apply opp_IZR. Qed.

Lemma read_whole {a x} : a = x -> is_integer x -> IZR (floor a) = x.
Proof. intros <-; apply floor_of_integer. Qed.

Lemma read_relation (P : R -> R -> Prop) {a b x y} : a = x -> b = y -> P a b <-> P x y.
Proof. now intros <- <-. Qed.

Lemma read_property (P : R -> Prop) {a x} : a = x -> P a <-> P x.
Proof. now intros <-. Qed.

Lemma read_integer_relation s {m n x y} : IZR m = x -> IZR n = y ->
  match s with
  | NoSign => False | Neg => m < n | Zero => m = n | NonPos => m <= n
  | Pos => m > n | NonZero => m <> n | NonNeg => m >= n | Any => True
  end%Z <-> compares s x y.
Proof.
  intros <- <-. destruct s; simpl; try reflexivity; split; intros H.
  - now apply IZR_lt.
  - now apply lt_IZR.
  - now subst.
  - now apply eq_IZR.
  - now apply IZR_le.
  - now apply le_IZR.
  - now apply IZR_lt, Z.gt_lt.
  - now apply Z.lt_gt, lt_IZR.
  - now apply IZR_neq.
  - now contradict H; subst.
  - now apply IZR_ge.
  - now apply Z.le_ge, le_IZR, Rge_le.
Qed.

Lemma read_positive_base {a x} y : a = x -> x > 0 -> a > 0 <-> power_is_defined x y.
Proof. intros <- H; split; auto using defined_above. Qed.

Lemma read_evident {P : Prop} : P -> True <-> P.
Proof. tauto. Qed.

Lemma read_both {A B P Q : Prop} : A <-> P -> B <-> Q -> A /\ B <-> P /\ Q.
Proof. tauto. Qed.

Lemma read_first {A P Q : Prop} : A <-> P -> True <-> Q -> A <-> P /\ Q.
Proof. tauto. Qed.

Lemma read_second {B P Q : Prop} : True <-> P -> B <-> Q -> B <-> P /\ Q.
Proof. tauto. Qed.

Lemma read_throughout (P : R -> Prop) {A : Z -> Prop} {m n low high} :
  IZR m = low -> IZR n = high ->
  (forall i x, IZR i = x -> is_integer x -> low <= x -> x <= high -> A i <-> P x) ->
  (forall i, (m <= i <= n)%Z -> A i) <-> (forall x, is_integer x -> low <= x -> x <= high -> P x).
Proof.
  intros <- <- H; split.
  - intros All x [i ->] L U. apply (H i); auto using integer, le_IZR.
  - intros All i [L U]. apply (H i (IZR i)); auto using integer, IZR_le.
Qed.
