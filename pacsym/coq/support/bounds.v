(* Interval arithmetic. pacsym proposes the rational bounds of each part, and Coq tests them. *)

Definition between (a b : Q) (x : R) : Prop := Q2R a <= x <= Q2R b.

Lemma at_most a b : Qle_bool a b = true -> Q2R a <= Q2R b.
Proof. intros; now apply Qle_Rle, Qle_bool_iff. Qed.

Lemma less a b : negb (Qle_bool b a) = true -> Q2R a < Q2R b.
Proof.
  intros H. apply Qlt_Rlt, Qnot_le_lt. rewrite <- Qle_bool_iff. now destruct Qle_bool.
Qed.

Lemma Q2R_integer n : Q2R (n # 1) = IZR n.
Proof. unfold Q2R; simpl. now rewrite Rinv_1, Rmult_1_r. Qed.

(* Reads the tests that were passed as inequalities between real numbers. *)
Ltac read_tests :=
  unfold between; intros;
  repeat match goal with
  | H : (_ && _)%bool = true |- _ => apply andb_prop in H; destruct H
  | H : Qle_bool _ _ = true |- _ => apply at_most in H
  | H : negb _ = true |- _ => apply less in H
  end;
  rewrite ?Q2R_plus, ?Q2R_mult, ?Q2R_opp, ?Q2R_integer in *.

Lemma between_fraction n d : between (n # d) (n # d) (IZR n / IZR (Zpos d)).
Proof. split; apply Rle_refl. Qed.

Lemma between_integer n : between (n # 1) (n # 1) (IZR n).
Proof. unfold between; rewrite Q2R_integer; split; apply Rle_refl. Qed.

Lemma between_equal {a b x y} : x = y -> between a b y -> between a b x.
Proof. now intros ->. Qed.

Lemma between_exactly {a x y} : between a a x -> between a a y -> x = y.
Proof. unfold between; lra. Qed.

Lemma between_ends {a b low high} x : between a a low -> between b b high ->
  0 <= x - low -> 0 <= high - x -> between a b x.
Proof. unfold between; lra. Qed.

Lemma between_has s {a b x} : between a b x ->
  match s with
  | Neg => negb (Qle_bool 0 b) | NonPos => Qle_bool b 0 | Zero => Qle_bool 0 a && Qle_bool b 0
  | Pos => negb (Qle_bool a 0) | NonNeg => Qle_bool 0 a | Any => true | _ => false
  end = true -> has s x.
Proof. destruct s; try easy; simpl has; read_tests; lra. Qed.

Lemma between_wider p q {a b x} : between a b x ->
  Qle_bool p a && Qle_bool b q = true -> between p q x.
Proof. read_tests; lra. Qed.

Lemma between_opp p q {a b x} : between a b x ->
  Qle_bool p (- b) && Qle_bool (- a) q = true -> between p q (- x).
Proof. read_tests; lra. Qed.

Lemma between_add p q {a b c d x y} : between a b x -> between c d y ->
  Qle_bool p (a + c) && Qle_bool (b + d) q = true -> between p q (x + y).
Proof. read_tests; lra. Qed.

Lemma product_at_ends p q a b x y : a <= x <= b ->
  p <= a * y <= q -> p <= b * y <= q -> p <= x * y <= q.
Proof. destruct (Rle_dec 0 y); nra. Qed.

Lemma between_mul p q {a b c d x y} : between a b x -> between c d y ->
  let fits z := Qle_bool p z && Qle_bool z q in
  fits (c * a)%Q && fits (d * a)%Q && fits (c * b)%Q && fits (d * b)%Q = true ->
  between p q (x * y).
Proof.
  intros X Y; cbv beta zeta; read_tests.
  apply (product_at_ends _ _ _ _ _ _ X); rewrite Rmult_comm;
    now apply (product_at_ends _ _ _ _ _ _ Y).
Qed.

Lemma between_inv p q {a b x} : between a b x ->
  negb (Qle_bool (a * b) 0) && Qle_bool (p * b * b) b && Qle_bool a (q * a * a) = true ->
  between p q (/ x).
Proof.
  read_tests. set (A := Q2R a) in *. set (B := Q2R b) in *.
  assert (Falls : forall s t, s <= t -> 0 < s * t -> / t <= / s).
  { intros s t L P. apply (Rmult_le_reg_r _ _ _ P). field_simplify; auto; intros ->; lra. }
  assert (0 < A * x /\ 0 < x * B /\ 0 < A * A /\ 0 < B * B) as (AX & XB & AA & BB).
  { destruct (Rlt_dec 0 A); [|assert (A < 0) by nra; assert (B < 0) by nra]; repeat split; nra. }
  split.
  - apply Rle_trans with (/ B); [|now apply Falls]. apply (Rmult_le_reg_r _ _ _ BB).
    replace (/ B * (B * B)) with B by (field; intros E; rewrite E in BB; lra). lra.
  - apply Rle_trans with (/ A); [now apply Falls|]. apply (Rmult_le_reg_r _ _ _ AA).
    replace (/ A * (A * A)) with A by (field; intros E; rewrite E in AA; lra). lra.
Qed.

Lemma between_pow_1 {a b x} : between a b x -> between a b (x ^ Pos.to_nat 1).
Proof. apply between_equal, pow_1. Qed.

Lemma between_pow_even n {a b x} : between a b (x ^ Pos.to_nat n * x ^ Pos.to_nat n) ->
  between a b (x ^ Pos.to_nat n~0).
Proof. now rewrite <- pow_add, <- Pos2Nat.inj_add, Pos.add_diag. Qed.

Lemma between_pow_odd n {a b x} : between a b (x * x ^ Pos.to_nat n~0) ->
  between a b (x ^ Pos.to_nat n~1).
Proof. now rewrite Pos2Nat.inj_xI, Pos2Nat.inj_xO. Qed.

Lemma between_square {a b x} : between a b (x * x) -> between 0 b (x * x).
Proof. read_tests; nra. Qed.

Lemma between_max p q {a b c d x y} : between a b x -> between c d y ->
  (Qle_bool p a || Qle_bool p c) && Qle_bool b q && Qle_bool d q = true ->
  between p q (Rmax x y).
Proof.
  read_tests. unfold Rmax.
  match goal with H : _ = true |- _ => destruct (Bool.orb_prop _ _ H) end;
    read_tests; destruct Rle_dec; lra.
Qed.

Lemma between_floor m n {a b x} : between a b x ->
  Qle_bool (m # 1) a && negb (Qle_bool ((n # 1) + 1) b) = true ->
  between (m # 1) (n # 1) (real_floor x).
Proof.
  read_tests. pose proof (floor_bounds x).
  pose proof (integer_step (integer n) (integer_floor x)).
  pose proof (integer_step (integer_floor x) (integer m)). lra.
Qed.

Lemma between_exceeds x y : between 0 1 (exceeds x y).
Proof. read_tests. unfold exceeds; destruct Rlt_dec; lra. Qed.

Lemma Q2R_pow a n : Q2R (Qpower_positive a n) = Q2R a ^ Pos.to_nat n.
Proof.
  unfold Qpower_positive.
  induction n as [n IH|n IH|]; cbn [pow_pos]; rewrite ?Q2R_mult, ?IH, <- ?pow_add.
  - rewrite Pos2Nat.inj_xI. simpl. now rewrite Nat.add_0_r.
  - now rewrite <- Pos2Nat.inj_add, Pos.add_diag.
  - now rewrite pow_1.
Qed.

Lemma root_rises n x y : x <= y -> root n x <= root n y.
Proof.
  intros H. destruct (Rlt_le_dec 0 x); [|rewrite root_below by easy; apply root_nonneg].
  rewrite !root_above by lra. apply Rle_Rpower_l; [|lra].
  left; apply Rinv_0_lt_compat, positive_pos.
Qed.

Lemma between_root n p q {a b x} : between a b x ->
  (Qle_bool p 0 || Qle_bool (Qpower_positive p n) a) &&
  Qle_bool 0 q && Qle_bool b (Qpower_positive q n) = true -> between p q (root n x).
Proof.
  read_tests. pose proof (root_nonneg n x). rewrite Q2R_pow in *. split.
  - destruct (Rle_dec 0 (Q2R p)) as [P|]; [|lra].
    match goal with H : _ = true |- _ => destruct (Bool.orb_prop _ _ H) end; read_tests; [lra|].
    rewrite Q2R_pow in *. rewrite <- (root_is n P eq_refl). apply root_rises; lra.
  - rewrite <- (@root_is n _ (Q2R q) ltac:(easy) eq_refl). apply root_rises; lra.
Qed.

(* Shifting is far faster than dividing. *)
Definition quotient (a b : Z) : Z := if (b =? 2 ^ Z.log2 b)%Z then Z.shiftr a (Z.log2 b) else a / b.

Lemma quotient_is a b : quotient a b = (a / b)%Z.
Proof.
  unfold quotient. destruct (Z.eqb_spec b (2 ^ Z.log2 b)) as [E|]; auto.
  now rewrite Z.shiftr_div_pow2, <- E by apply Z.log2_nonneg.
Qed.

(* A number that is at most x, with about so many leading bits. *)
Definition rounded_down (bits : Z) (x : Q) : Q :=
  let scale := Z.to_pos (2 ^ (bits + Z.log2 (Zpos (Qden x)) - Z.log2 (Qnum x))) in
  quotient (Zpos scale * Qnum x) (Zpos (Qden x)) # scale.

Lemma rounded_down_bounds bits x : 0 <= Q2R x -> 0 <= Q2R (rounded_down bits x) <= Q2R x.
Proof.
  rewrite <- (Q2R_integer 0). intros H. apply Rle_Qle in H. unfold rounded_down.
  generalize (Z.to_pos (2 ^ (bits + Z.log2 (Zpos (Qden x)) - Z.log2 (Qnum x)))); intros scale.
  rewrite quotient_is, Z.mul_comm.
  split; apply Qle_Rle; unfold Qle in *; cbn [Qnum Qden] in *.
  - rewrite Z.mul_1_r in *. apply Z.div_pos; [apply Z.mul_nonneg_nonneg|]; easy.
  - rewrite Z.mul_comm. now apply Z.mul_div_le.
Qed.

(* exp x is the square of exp (x / 2), and is at least 1 + x. *)
Fixpoint under_exp (bits : Z) (halvings : nat) (x : Q) : Q :=
  match halvings with
  | O => if Qle_bool 0 (1 + x) then 1 + x else 0
  | S fewer => let y := under_exp bits fewer (x * (1 # 2)) in rounded_down bits (y * y)
  end.

Lemma under_exp_bounds bits k : forall x, 0 <= Q2R (under_exp bits k x) <= exp (Q2R x).
Proof.
  induction k; intros x; cbn [under_exp].
  - pose proof (exp_pos (Q2R x)). pose proof (exp_ineq1_le (Q2R x)).
    destruct Qle_bool eqn:E; read_tests; lra.
  - specialize (IHk (x * (1 # 2))%Q). set (y := under_exp _ _ _) in *.
    pose proof (rounded_down_bounds bits (y * y)) as Round. rewrite Q2R_mult in *.
    replace (Q2R x) with (Q2R x * Q2R (1 # 2) + Q2R x * Q2R (1 # 2)) by (unfold Q2R; simpl; lra).
    rewrite exp_plus. nra.
Qed.

Lemma exp_rises x y : x <= y -> exp x <= exp y.
Proof. intros [H | ->]; [left; now apply exp_increasing | apply Rle_refl]. Qed.

Definition exp_is_above (k : nat) (x y : Q) : bool :=
  Qle_bool y 0 || Qle_bool y (under_exp (2 * Z.of_nat k) k x).

Definition exp_is_below (k : nat) (x y : Q) : bool :=
  Qle_bool 1 (y * under_exp (2 * Z.of_nat k) k (- x)).

Lemma exp_above k x y : exp_is_above k x y = true -> Q2R y <= exp (Q2R x).
Proof.
  intros H. pose proof (under_exp_bounds (2 * Z.of_nat k) k x).
  destruct (Bool.orb_prop _ _ H); read_tests; lra.
Qed.

Lemma exp_below k x y : exp_is_below k x y = true -> exp (Q2R x) <= Q2R y.
Proof.
  unfold exp_is_below. pose proof (under_exp_bounds (2 * Z.of_nat k) k (- x)). read_tests.
  pose proof (exp_pos (Q2R x)). pose proof (exp_plus (Q2R x) (- Q2R x)) as One.
  rewrite Rplus_opp_r, exp_0 in One. assert (0 < Q2R y) by nra.
  apply (Rmult_le_reg_r _ _ _ (exp_pos (- Q2R x))). nra.
Qed.

Lemma between_exp k p q {a b x} : between a b x ->
  exp_is_above k a p && exp_is_below k b q = true -> between p q (exp x).
Proof.
  intros [A B] [P Q]%andb_prop. apply exp_above in P. apply exp_below in Q.
  apply exp_rises in A, B. split; lra.
Qed.

Lemma between_ln k p q {a b x} : between a b x ->
  exp_is_below k p a && exp_is_above k q b = true -> between p q (ln x).
Proof.
  intros [A B] [P Q]%andb_prop. apply exp_below in P. apply exp_above in Q.
  pose proof (exp_pos (Q2R p)). assert (E : exp (ln x) = x) by (apply exp_ln; lra).
  split; apply Rnot_lt_le; intros L; apply exp_increasing in L; lra.
Qed.
