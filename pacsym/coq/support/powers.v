(* The laws of roots, powers, exponentials and logarithms that the normal form relies on. *)

(* It is 0 below zero, which makes it continuous everywhere. *)
Definition root (q : positive) (x : R) : R :=
  if Rlt_dec 0 x then Rpower x (/ IZR (Zpos q)) else 0.

Lemma positive_pos q : 0 < IZR (Zpos q).
Proof. now apply IZR_lt. Qed.

Lemma INR_positive q : INR (Pos.to_nat q) = IZR (Zpos q).
Proof. now rewrite INR_IZR_INZ, positive_nat_Z. Qed.

Lemma pow_of_0 n : 0 ^ Pos.to_nat n = 0.
Proof. apply pow_i, Pos2Nat.is_pos. Qed.

Lemma pow_of_Rpower x y n : Rpower x y ^ Pos.to_nat n = Rpower x (y * IZR (Zpos n)).
Proof. rewrite <- INR_positive, <- Rpower_mult, Rpower_pow; auto. apply exp_pos. Qed.

Lemma root_above q {x} : 0 < x -> root q x = Rpower x (/ IZR (Zpos q)).
Proof. unfold root; destruct Rlt_dec; tauto. Qed.

Lemma root_below q x : x <= 0 -> root q x = 0.
Proof. unfold root; destruct Rlt_dec; lra. Qed.

Lemma root_nonneg q x : 0 <= root q x.
Proof. unfold root; destruct Rlt_dec; [left; apply exp_pos | apply Rle_refl]. Qed.

Lemma root_pos q {x} : 0 < x -> 0 < root q x.
Proof. intros H; rewrite (root_above q H); apply exp_pos. Qed.

Lemma root_nonzero q {x} : 0 < x -> root q x <> 0.
Proof. intros; now apply Rgt_not_eq, root_pos. Qed.

Lemma under_root_pos q x : root q x <> 0 -> 0 < x.
Proof. unfold root; destruct Rlt_dec; tauto. Qed.

Lemma root_whole q {x} : 0 <= x -> x = root q x ^ Pos.to_nat q.
Proof.
  intros [H | <-]; [|now rewrite root_below, pow_of_0 by apply Rle_refl].
  rewrite root_above, pow_of_Rpower, Rinv_l, Rpower_1; auto.
Qed.

Lemma root_finer q k x : root q x = root (q * k) x ^ Pos.to_nat k.
Proof.
  destruct (Rlt_le_dec 0 x); [|now rewrite !root_below, pow_of_0].
  rewrite !root_above, pow_of_Rpower, Pos2Z.inj_mul, mult_IZR; auto.
  f_equal. field; split; apply Rgt_not_eq, positive_pos.
Qed.

Lemma root_is q {x r} : 0 <= r -> r ^ Pos.to_nat q = x -> root q x = r.
Proof.
  intros [H | <-] <-; [|rewrite pow_of_0; apply root_below, Rle_refl].
  rewrite root_above by now apply pow_lt.
  rewrite <- Rpower_pow, Rpower_mult, INR_positive, Rinv_r, Rpower_1; auto.
Qed.

Lemma root_of_exp q x : root q (exp x) = exp (1 / IZR (Zpos q) * x).
Proof.
  rewrite root_above by apply exp_pos. unfold Rpower, Rdiv. now rewrite ln_exp, Rmult_1_l.
Qed.

Lemma power_above {x} y : 0 < x -> power x y = exp (y * ln x).
Proof. unfold power; destruct Rlt_dec; tauto. Qed.

Lemma power_integer x n : power x (IZR n) = powerRZ x n.
Proof.
  unfold power; destruct Rlt_dec; [now rewrite powerRZ_Rpower|].
  rewrite floor_IZR. destruct Req_EM_T; tauto.
Qed.

Lemma power_negative x n : power x (IZR (Zneg n)) = (/ x) ^ Pos.to_nat n.
Proof. now rewrite power_integer, pow_inv. Qed.

Lemma power_of_0 y : 0 < y -> power 0 y = 0.
Proof.
  intros H; unfold power; destruct Rlt_dec; [lra|]. destruct Req_EM_T as [E|]; auto.
  rewrite E in H. apply lt_IZR in H. destruct (floor y); try easy. apply pow_of_0.
Qed.

Lemma power_fraction p q {x} : 0 <= x ->
  power x (IZR (Zpos p) / IZR (Zpos q)) = root q x ^ Pos.to_nat p.
Proof.
  intros [H | <-].
  - rewrite power_above, root_above, pow_of_Rpower, (Rmult_comm (/ _)); auto.
  - rewrite power_of_0, root_below, pow_of_0; auto using Rle_refl, Rdiv_lt_0_compat, positive_pos.
Qed.

Lemma power_negative_fraction p q {x} : 0 < x ->
  power x (IZR (Zneg p) / IZR (Zpos q)) = (/ root q x) ^ Pos.to_nat p.
Proof.
  intros H. rewrite power_above, root_above, <- Rpower_Ropp, pow_of_Rpower; auto.
  unfold Rpower, Rdiv. rewrite <- Pos2Z.opp_pos, opp_IZR. f_equal; ring.
Qed.

Lemma defined_above {x} y : 0 < x -> power_is_defined x y.
Proof. now left. Qed.

Lemma defined_by_base x y : 0 <= x -> (x = 0 -> 0 <= y) -> power_is_defined x y.
Proof. unfold power_is_defined; intros [H | <-]; auto. Qed.

Lemma defined_by_exponent x y : is_integer y -> (x = 0 -> 0 <= y) -> power_is_defined x y.
Proof. unfold power_is_defined; destruct (Rtotal_order x 0) as [H|[H|H]]; auto. Qed.

Lemma base_nonzero x y : power_is_defined x y -> y < 0 -> x <> 0.
Proof. intros [H|[H|[H _]]]; lra. Qed.

Lemma base_nonneg x y : power_is_defined x y -> ~ is_integer y -> 0 <= x.
Proof. intros [H|[H|[_ H]]] N; [lra | lra | tauto]. Qed.

(* The logarithm of the normal form, which splits over factors whatever their signs. *)
Definition ln_abs (x : R) : R := ln (Rabs x).

Lemma ln_is_ln_abs {x} : 0 < x -> ln x = ln_abs x.
Proof. intros; unfold ln_abs; rewrite Rabs_pos_eq; auto with real. Qed.

Lemma ln_abs_is_ln x : ln_abs x = ln (Rmax x (- x)).
Proof. now rewrite <- abs_is_max. Qed.

Lemma ln_abs_of_exp x : ln_abs (exp x) = x.
Proof. rewrite <- ln_is_ln_abs by apply exp_pos; apply ln_exp. Qed.

Lemma ln_pos {x} : 0 < x - 1 -> 0 < ln_abs x.
Proof. intros. rewrite <- ln_is_ln_abs, <- ln_1 by lra. apply ln_increasing; lra. Qed.

Lemma exp_of_sum {a b x y} : exp a = x -> exp b = y -> exp (a + b) = x * y.
Proof. intros <- <-; apply exp_plus. Qed.

Lemma exp_of_multiple c x : exp (c * x) = power (exp x) c.
Proof. now rewrite power_above, ln_exp by apply exp_pos. Qed.

Lemma exp_of_ln_abs c {x} : x <> 0 -> exp (c * ln_abs x) = power (Rmax x (- x)) c.
Proof. intros; now rewrite <- abs_is_max, power_above by now apply Rabs_pos_lt. Qed.

Definition has_ln (x l : R) : Prop := x <> 0 /\ ln_abs x = l.

Lemma has_own_ln {x} : x <> 0 -> has_ln x (ln_abs x).
Proof. now split. Qed.

Lemma one_has_ln : has_ln 1 0.
Proof. split; [apply R1_neq_R0|]. unfold ln_abs; rewrite Rabs_R1; apply ln_1. Qed.

Lemma minus_one_has_ln : has_ln (- (1)) 0.
Proof. split; [lra|]. unfold ln_abs; rewrite Rabs_Ropp, Rabs_R1; apply ln_1. Qed.

Lemma product_has_ln {x y a b} : has_ln x a -> has_ln y b -> has_ln (x * y) (a + b).
Proof.
  intros [X <-] [Y <-]; split; [nonzero_product|].
  unfold ln_abs; rewrite Rabs_mult; apply ln_mult; now apply Rabs_pos_lt.
Qed.

Lemma inverse_has_ln {x a} : has_ln x a -> has_ln (/ x) (- a).
Proof.
  intros [X <-]; split; [now apply Rinv_neq_0_compat|].
  unfold ln_abs; rewrite Rabs_inv; now apply ln_Rinv, Rabs_pos_lt.
Qed.

Lemma power_has_ln n {x a} : has_ln x a -> has_ln (x ^ Pos.to_nat n) (IZR (Zpos n) * a).
Proof.
  intros [X <-]; split; [nonzero_product|].
  unfold ln_abs; rewrite <- RPow_abs, <- INR_positive; now apply ln_pow, Rabs_pos_lt.
Qed.

Lemma root_has_ln q {x a} : 0 <= x -> has_ln x a -> has_ln (root q x) (1 / IZR (Zpos q) * a).
Proof.
  intros [H | <-] [X <-]; [|tauto]. pose proof (root_pos q H). split; [now apply Rgt_not_eq|].
  rewrite <- !ln_is_ln_abs, root_above; auto. unfold Rpower, Rdiv. now rewrite ln_exp, Rmult_1_l.
Qed.

Lemma ln_abs_is {x y a} : x = y -> has_ln y a -> ln_abs x = a.
Proof. now intros -> []. Qed.

Lemma sin_turned n x : sin x = sin (x - IZR n * (2 * PI)).
Proof.
  assert (Z : sin (IZR n * PI) = 0) by (apply sin_eq_0_1; now exists n).
  replace (IZR n * (2 * PI)) with (2 * (IZR n * PI)) by ring.
  rewrite sin_minus, sin_2a, cos_2a_sin, Z. ring.
Qed.

Lemma sin_opposite x : sin x = - sin (- x).
Proof. now rewrite sin_neg, Ropp_involutive. Qed.

Lemma sin_mirrored x : sin x = sin (PI - x).
Proof. now rewrite sin_PI_x. Qed.

Lemma cos_opposite x : cos x = cos (- x).
Proof. now rewrite cos_neg. Qed.

Lemma cos_is_sin x : cos x = sin (x + PI / 2).
Proof. now rewrite cos_sin, Rplus_comm. Qed.

Lemma atan_opposite x : atan x = - atan (- x).
Proof. now rewrite atan_opp, Ropp_involutive. Qed.

Lemma sqrt_is_root x : sqrt x = root 2 x.
Proof.
  destruct (Rlt_le_dec 0 x); [now rewrite root_above, Rpower_sqrt|].
  now rewrite root_below, sqrt_neg_0.
Qed.

Lemma sin_quarter : sin (PI / 4) = 1 / root 2 2.
Proof. rewrite <- sqrt_is_root; apply sin_PI4. Qed.

Lemma sin_third : sin (PI / 3) = root 2 3 / 2.
Proof. rewrite <- sqrt_is_root; apply sin_PI3. Qed.
