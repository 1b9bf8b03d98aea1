(* Integers as real numbers; floors, maxima and indicators. *)

Lemma integer n : is_integer (IZR n).
Proof. now exists n. Qed.

Lemma integer_add {x y} : is_integer x -> is_integer y -> is_integer (x + y).
Proof. intros [a ->] [b ->]; rewrite <- plus_IZR; apply integer. Qed.

Lemma integer_opp {x} : is_integer x -> is_integer (- x).
Proof. intros [a ->]; rewrite <- opp_IZR; apply integer. Qed.

Lemma integer_sub {x y} : is_integer x -> is_integer y -> is_integer (x - y).
Proof. intros X Y; exact (integer_add X (integer_opp Y)). Qed.

Lemma integer_mul {x y} : is_integer x -> is_integer y -> is_integer (x * y).
Proof. intros [a ->] [b ->]; rewrite <- mult_IZR; apply integer. Qed.

Lemma integer_pow n {x} : is_integer x -> is_integer (x ^ Pos.to_nat n).
Proof. intros [a ->]; rewrite pow_IZR; apply integer. Qed.

Lemma integer_max {x y} : is_integer x -> is_integer y -> is_integer (Rmax x y).
Proof. intros; now apply Rmax_case. Qed.

Lemma integer_exceeds x y : is_integer (exceeds x y).
Proof. unfold exceeds; destruct Rlt_dec; apply integer. Qed.

Lemma integer_equal {x y} : x = y -> is_integer y -> is_integer x.
Proof. now intros ->. Qed.

Lemma integer_natural x : is_integer x -> 0 <= x -> exists n, x = INR n.
Proof.
  intros [n ->] H. apply le_IZR in H. exists (Z.to_nat n). now rewrite INR_IZR_INZ, Z2Nat.id.
Qed.

Lemma integer_step {x y} : is_integer x -> is_integer y -> x < y -> x + 1 <= y.
Proof. intros [a ->] [b ->] H. apply lt_IZR in H. rewrite <- plus_IZR; apply IZR_le; lia. Qed.

Lemma not_integer n x : IZR n < x < IZR n + 1 -> ~ is_integer x.
Proof. intros [L U] I. pose proof (integer_step (integer n) I L). lra. Qed.

Lemma by_induction (P : R -> Prop) low high : is_integer low -> is_integer high ->
  0 <= high - low -> P low ->
  (forall n, is_integer n -> 0 <= n - low -> 0 < high - n -> P n -> P (n + 1)) -> P high.
Proof.
  intros Low High Order First Next.
  destruct (integer_natural _ (integer_sub High Low) Order) as [k E].
  replace high with (low + INR k) by lra. assert (L : INR k <= high - low) by lra. clear E.
  induction k. { simpl; now rewrite Rplus_0_r. }
  rewrite S_INR in *. rewrite <- Rplus_assoc. pose proof (pos_INR k).
  apply Next; try lra; [|apply IHk; lra].
  rewrite INR_IZR_INZ; apply (integer_add Low), integer.
Qed.

Definition real_floor (x : R) : R := IZR (floor x).

Lemma integer_floor x : is_integer (real_floor x).
Proof. apply integer. Qed.

Lemma floor_bounds x : real_floor x <= x < real_floor x + 1.
Proof. unfold real_floor, floor; pose proof (base_Int_part x); lra. Qed.

Lemma floor_is n x : IZR n <= x < IZR n + 1 -> real_floor x = IZR n.
Proof.
  intros H. pose proof (floor_bounds x).
  pose proof (integer_step (integer n) (integer_floor x)).
  pose proof (integer_step (integer_floor x) (integer n)). lra.
Qed.

Lemma floor_of_integer {x} : is_integer x -> real_floor x = x.
Proof. intros [n ->]; apply floor_is; lra. Qed.

Lemma floor_IZR n : floor (IZR n) = n.
Proof. apply eq_IZR, (floor_of_integer (integer n)). Qed.

Lemma abs_is_max x : Rabs x = Rmax x (- x).
Proof. unfold Rabs, Rmax; destruct Rcase_abs, Rle_dec; lra. Qed.

Lemma abs_positive {x y} : - x = y -> x <> 0 -> 0 < Rmax x y.
Proof. intros <- H; rewrite <- abs_is_max; now apply Rabs_pos_lt. Qed.

Lemma max_left x y : 0 <= x - y -> Rmax x y = x.
Proof. intros; apply Rmax_left; lra. Qed.

Lemma max_right x y : x - y <= 0 -> Rmax x y = y.
Proof. intros; apply Rmax_right; lra. Qed.

Lemma exceeds_1 x y : 0 < x - y -> exceeds x y = 1.
Proof. unfold exceeds; destruct Rlt_dec; lra. Qed.

Lemma exceeds_0 x y : x - y <= 0 -> exceeds x y = 0.
Proof. unfold exceeds; destruct Rlt_dec; lra. Qed.

Lemma exceeds_scaled x y c gap : 0 < c -> x - y = c * gap -> exceeds x y = exceeds gap 0.
Proof. unfold exceeds; do 2 destruct Rlt_dec; auto; nra. Qed.
