(* Derivatives and continuity, one operation at a time; the mean and intermediate value theorems. *)

Notation slope := derivable_pt_lim (only parsing).

Lemma slope_constant c x : slope (fun _ => c) x 0.
Proof. apply derivable_pt_lim_const. Qed.

Lemma slope_identity x : slope (fun t => t) x 1.
Proof. apply derivable_pt_lim_id. Qed.

Lemma slope_add {f g x a b} : slope f x a -> slope g x b -> slope (fun t => f t + g t) x (a + b).
Proof. apply derivable_pt_lim_plus. Qed.

Lemma slope_mul {f g x a b} : slope f x a -> slope g x b ->
  slope (fun t => f t * g t) x (a * g x + f x * b).
Proof. apply derivable_pt_lim_mult. Qed.

Lemma slope_scale c {f x a} : slope f x a -> slope (fun t => c * f t) x (c * a).
Proof. apply derivable_pt_lim_scal. Qed.

Lemma slope_chain {f g x a b} : slope f x a -> slope g (f x) b ->
  slope (fun t => g (f t)) x (b * a).
Proof. apply derivable_pt_lim_comp. Qed.

Lemma slope_equal {f x a b} : slope f x a -> a = b -> slope f x b.
Proof. now intros H <-. Qed.

Lemma slope_nearby f g x a r : 0 < r -> (forall t, x - r < t < x + r -> f t = g t) ->
  slope f x a -> slope g x a.
Proof. intros R. apply derivable_pt_lim_locally_ext; lra. Qed.

Lemma slope_pow n x :
  slope (fun t => t ^ Pos.to_nat (Pos.succ n)) x (IZR (Zpos (Pos.succ n)) * x ^ Pos.to_nat n).
Proof. rewrite <- INR_positive, Pos2Nat.inj_succ. apply (derivable_pt_lim_pow x (S _)). Qed.

Lemma slope_opp x : slope Ropp x (- (1)).
Proof. apply (derivable_pt_lim_opp _ _ _ (slope_identity x)). Qed.

Lemma slope_inv {x} : x <> 0 -> slope Rinv x (- (/ x) ^ 2).
Proof.
  intros H. apply (slope_nearby (fun t => 1 / t) _ _ _ 1 Rlt_0_1); [intros; apply Rmult_1_l|].
  apply (slope_equal (derivable_pt_lim_div _ _ x _ _ (slope_constant 1 x) (slope_identity x) H)).
  unfold Rsqr; now field.
Qed.

Lemma slope_ln_abs {x} : x <> 0 -> slope ln_abs x (/ x).
Proof.
  intros H. destruct (Rlt_dec 0 x).
  - apply (slope_nearby ln _ _ _ x); auto using derivable_pt_lim_ln.
    intros; apply ln_is_ln_abs; lra.
  - assert (P : 0 < - x) by lra. apply (slope_nearby (fun t => ln (- t)) _ _ _ _ P).
    + intros; unfold ln_abs; now rewrite Rabs_left by lra.
    + apply (slope_equal (slope_chain (slope_opp x) (derivable_pt_lim_ln _ P))). now field.
Qed.

Lemma slope_root q {x} : 0 < x -> slope (root q) x (1 / IZR (Zpos q) * root q x * / x).
Proof.
  intros H. apply (slope_nearby (fun t => Rpower t (/ IZR (Zpos q))) _ _ _ x H).
  - intros; now rewrite root_above by lra.
  - apply (slope_equal (derivable_pt_lim_power _ _ H)). unfold Rminus, Rdiv.
    rewrite Rpower_plus, Rpower_Ropp, Rpower_1, root_above by easy. ring.
Qed.

Lemma one_plus_square x : 0 < 1 + x ^ 2.
Proof. nra. Qed.

Notation continuous := continuity_pt (only parsing).

Lemma smooth {f x a} : slope f x a -> continuous f x.
Proof. intros H; apply derivable_continuous_pt; now exists a. Qed.

Lemma continuous_add {f g x} : continuous f x -> continuous g x ->
  continuous (fun t => f t + g t) x.
Proof. apply continuity_pt_plus. Qed.

Lemma continuous_mul {f g x} : continuous f x -> continuous g x ->
  continuous (fun t => f t * g t) x.
Proof. apply continuity_pt_mult. Qed.

Lemma continuous_chain {f g x} : continuous f x -> continuous g (f x) ->
  continuous (fun t => g (f t)) x.
Proof. apply continuity_pt_comp. Qed.

Lemma continuous_equal f g x : (forall t, f t = g t) -> continuous f x -> continuous g x.
Proof. intros E. now apply (continuity_pt_locally_ext f g 1 x Rlt_0_1). Qed.

Lemma continuous_max {f g x} : continuous f x -> continuous g x ->
  continuous (fun t => Rmax (f t) (g t)) x.
Proof.
  intros F G. apply (continuous_equal (fun t => (f t + g t + Rabs (f t - g t)) * / 2)).
  - intros; unfold Rabs, Rmax; destruct Rcase_abs, Rle_dec; lra.
  - refine (continuous_mul (continuous_add (continuous_add F G) _) (smooth (slope_constant _ x))).
    exact (continuous_chain (continuity_pt_minus _ _ _ F G) (Rcontinuity_abs _)).
Qed.

(* A power of a base that is 0 at x or below it, with a positive exponent. *)
Lemma continuous_from_0 f y x : 0 < y -> (forall t, 0 < t -> f t = Rpower t y) ->
  (forall t, t <= 0 -> f t = 0) -> continuous f x.
Proof.
  intros Y Above Below. destruct (Rtotal_order x 0) as [H|[->|H]].
  - apply (@smooth _ _ 0), (slope_nearby (fun _ => 0) _ _ _ (- x)); [lra | | apply slope_constant].
    intros; now rewrite Below by lra.
  - intros e E. exists (Rpower e (/ y)). split; [apply exp_pos|]. intros t [_ T].
    change (Rabs (t - 0) < Rpower e (/ y)) in T. change (Rabs (f t - f 0) < e).
    apply Rabs_def2 in T. rewrite (Below 0), Rminus_0_r by lra. destruct (Rlt_le_dec 0 t).
    + rewrite Above, Rabs_pos_eq by (auto; left; apply exp_pos).
      rewrite <- (Rpower_1 e), <- (Rinv_l y), <- Rpower_mult by lra. apply Rlt_Rpower_l; lra.
    + now rewrite Below, Rabs_R0.
  - eapply smooth, (slope_nearby _ _ _ _ x H), (derivable_pt_lim_power x y H).
    intros; now rewrite Above by lra.
Qed.

Lemma continuous_root q x : continuous (root q) x.
Proof.
  apply (continuous_from_0 _ (/ IZR (Zpos q))); auto using root_above, root_below.
  apply Rinv_0_lt_compat, positive_pos.
Qed.

Lemma continuous_power {f g x} : continuous f x -> continuous g x -> 0 < f x ->
  continuous (fun t => power (f t) (g t)) x.
Proof.
  intros F G H. destruct (F (f x) H) as [r [R Near]].
  apply (continuity_pt_locally_ext (fun t => exp (g t * ln (f t))) _ r x R).
  - intros t T. rewrite power_above; auto. destruct (Req_dec x t) as [<- | N]; auto.
    destruct (Rabs_def2 _ _ (Near t (conj (conj I N) T))). lra.
  - refine (continuous_chain (continuous_mul G _) (smooth (derivable_pt_lim_exp _))).
    exact (continuous_chain F (smooth (derivable_pt_lim_ln _ H))).
Qed.

Lemma continuous_base x y : power_is_defined x y -> continuous (fun t => power t y) x.
Proof.
  intros Defined. destruct (Req_EM_T y (IZR (floor y))) as [E|E].
  - rewrite E in *. apply (continuous_equal (fun t => powerRZ t (floor y))).
    { intros; now rewrite power_integer. }
    destruct (floor y) as [|n|n]; [exact (smooth (slope_constant 1 x)) | |].
    + exact (smooth (derivable_pt_lim_pow x _)).
    + apply (continuity_pt_inv _ _ (smooth (derivable_pt_lim_pow x _))), pow_nonzero.
      now apply (base_nonzero _ _ Defined), IZR_lt.
  - destruct Defined as [H|[[_ [H | <-]]|[_ H]]].
    + exact (continuous_power (smooth (slope_identity x)) (smooth (slope_constant y x)) H).
    + apply (continuous_from_0 _ y _ H); intros t T; [now apply power_above|].
      unfold power; destruct Rlt_dec; [lra|]. destruct Req_EM_T; tauto.
    + now rewrite floor_IZR in E.
    + now destruct E; symmetry; apply floor_of_integer.
Qed.

Lemma mean_value s f f' low high : 0 < high - low -> continuous f low -> continuous f high ->
  (forall x, 0 < x - low -> 0 < high - x -> slope f x (f' x) /\ has s (f' x)) ->
  has s (f high - f low).
Proof.
  intros Order Low High Inside.
  assert (Slope : forall x, low < x < high -> slope f x (f' x)) by (intros; apply Inside; lra).
  destruct (MVT f (fun t => t) low high (fun x H => exist _ _ (Slope x H))
    (fun x _ => exist _ _ (slope_identity x))) as [x [H E]].
  - lra.
  - intros x [[L | <-] [U | ->]]; auto. exact (smooth (Slope x (conj L U))).
  - intros x _; exact (smooth (slope_identity x)).
  - simpl in E. rewrite Rmult_1_r in E; rewrite <- E.
    apply (product_has Pos s s Order); [apply Inside; lra | now destruct s].
Qed.

Lemma intermediate_value (P : Prop) f low high : low <= high -> f low * f high <= 0 ->
  (forall x, low <= x -> x <= high -> continuous f x) ->
  (forall x, low <= x -> x <= high -> f x = 0 -> P) -> P.
Proof.
  intros Order Change Continuous Root.
  destruct (Req_dec (f low) 0) as [L|L]; [apply (Root low); lra|].
  destruct (Req_dec (f high) 0) as [H|H]; [apply (Root high); lra|].
  assert (Square : 0 < f high * f high) by nra.
  destruct Order as [Order | ->]; [|lra].
  destruct (Ranalysis5.IVT_interv (fun x => f x * f high) low high) as [x [X E]]; auto.
  - intros x [A B]. exact (continuous_mul (Continuous x A B) (smooth (slope_constant _ x))).
  - destruct Change as [|E]; auto. destruct (Rmult_integral _ _ E); tauto.
  - destruct (Rmult_integral _ _ E); [apply (Root x)|]; tauto.
Qed.
