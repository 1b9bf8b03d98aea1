(* Sets of signs. What follows from them is found by computing on the three signs Lt, Eq and Gt. *)

Inductive signs := NoSign | Neg | Zero | NonPos | Pos | NonZero | NonNeg | Any.

Definition has (s : signs) (x : R) : Prop :=
  match s with
  | NoSign => False | Neg => x < 0 | Zero => x = 0 | NonPos => x <= 0
  | Pos => 0 < x | NonZero => x <> 0 | NonNeg => 0 <= x | Any => True
  end.

Definition compares (s : signs) (x y : R) : Prop :=
  match s with
  | NoSign => False | Neg => x < y | Zero => x = y | NonPos => x <= y
  | Pos => x > y | NonZero => x <> y | NonNeg => x >= y | Any => True
  end.

Lemma difference_has s x y : compares s x y -> has s (x - y).
Proof. destruct s; simpl; trivial; lra. Qed.

Lemma by_difference s x y : has s (x - y) -> compares s x y.
Proof. destruct s; simpl; trivial; lra. Qed.

Lemma forwards s {x y} : x = y -> has s x -> has s y.
Proof. now intros ->. Qed.

Lemma backwards s {x y} : x = y -> has s y -> has s x.
Proof. now intros ->. Qed.

Lemma at_equals {A} {f g : R -> A} {x y} : f = g -> x = y -> f x = g y.
Proof. now intros -> ->. Qed.

Definition allows (s : signs) (i : comparison) : bool :=
  match i, s with
  | Lt, (Neg | NonPos | NonZero | Any) | Eq, (Zero | NonPos | NonNeg | Any)
  | Gt, (Pos | NonZero | NonNeg | Any) => true
  | _, _ => false
  end.

Definition sign (x : R) : comparison :=
  match total_order_T x 0 with inleft (left _) => Lt | inleft (right _) => Eq | _ => Gt end.

Lemma sign_spec x : CompareSpec (x = 0) (x < 0) (0 < x) (sign x).
Proof. unfold sign; destruct total_order_T as [[|]|]; now constructor. Qed.

Lemma has_allows s x : has s x <-> allows s (sign x) = true.
Proof. destruct (sign_spec x), s; simpl; split; intros; trivial; try discriminate; lra. Qed.

Definition every (test : comparison -> bool) : bool := test Lt && test Eq && test Gt.

Lemma every_sign {test} : every test = true -> forall i, test i = true.
Proof. unfold every; intros H []; now destruct (test Lt), (test Eq), (test Gt). Qed.

Definition within (a b : signs) : bool := every (fun i => implb (allows a i) (allows b i)).

Lemma weaken a b {x} : has a x -> within a b = true -> has b x.
Proof.
  rewrite !has_allows; intros A H. generalize (every_sign H (sign x)). now rewrite A.
Qed.

Lemma meet a b c {x} : has a x -> has b x ->
  every (fun i => implb (allows a i && allows b i) (allows c i)) = true -> has c x.
Proof.
  rewrite !has_allows; intros A B H. generalize (every_sign H (sign x)). now rewrite A, B.
Qed.

Lemma by_cases a b c x : has c x ->
  every (fun i => implb (allows c i) (allows a i || allows b i)) = true ->
  (has a x -> False) -> (has b x -> False) -> False.
Proof.
  rewrite !has_allows; intros C H A B. generalize (every_sign H (sign x)). rewrite C.
  destruct (allows a _), (allows b _); auto; discriminate.
Qed.

Lemma by_contradiction a b x :
  every (fun i => allows a i || allows b i) = true -> (has b x -> False) -> has a x.
Proof.
  rewrite !has_allows; intros H B. generalize (every_sign H (sign x)).
  destruct (allows a _), (allows b _); auto; tauto.
Qed.

Lemma either_way {P : Prop} a b x y : every (fun i => allows a i || allows b i) = true ->
  (compares a x y -> P) -> (compares b x y -> P) -> P.
Proof.
  intros H A B. destruct (Bool.orb_prop _ _ (every_sign H (sign (x - y))));
    [apply A | apply B]; now apply by_difference, has_allows.
Qed.

Lemma not_both a b x y : every (fun i => implb (allows a i && allows b i) false) = true ->
  compares a x y -> compares b x y -> False.
Proof.
  intros H A%difference_has%has_allows B%difference_has%has_allows.
  generalize (every_sign H (sign (x - y))). now rewrite A, B.
Qed.

(* The table gives the signs of a result from those of two operands. *)
Definition yields (table : comparison -> comparison -> signs) (a b c : signs) : bool :=
  every (fun i => every (fun j => implb (allows a i && allows b j) (within (table i j) c))).

Lemma by_table table a b c x y z : has (table (sign x) (sign y)) z ->
  has a x -> has b y -> yields table a b c = true -> has c z.
Proof.
  rewrite (has_allows a), (has_allows b); intros Z A B H. apply (weaken _ _ Z).
  generalize (every_sign (every_sign H (sign x)) (sign y)). now rewrite A, B.
Qed.

Lemma sum_has a b c {x y} : has a x -> has b y ->
  yields (fun i j => match i, j with
    | Eq, Eq => Zero | Lt, Gt | Gt, Lt => Any | Lt, _ | _, Lt => Neg | _, _ => Pos
    end) a b c = true ->
  has c (x + y).
Proof. apply by_table. destruct (sign_spec x), (sign_spec y); simpl; auto; lra. Qed.

Lemma product_has a b c {x y} : has a x -> has b y ->
  yields (fun i j => match i, j with
    | Eq, _ | _, Eq => Zero | Lt, Lt | Gt, Gt => Pos | _, _ => Neg
    end) a b c = true ->
  has c (x * y).
Proof.
  apply by_table. destruct (sign_spec x), (sign_spec y); simpl; subst; auto with real; nra.
Qed.

Lemma inverse_has s {x} : has s x -> has s (/ x).
Proof.
  destruct (sign_spec x) as [->|H|H]; [now rewrite Rinv_0 | |]; rewrite !has_allows;
    [pose proof (Rinv_lt_0_compat x H) | pose proof (Rinv_0_lt_compat x H)];
    destruct (sign_spec x), (sign_spec (/ x)); auto; exfalso; lra.
Qed.

Lemma power_has a c n {x} : has a x ->
  yields (fun i _ => match i, n with Eq, _ => Zero | Lt, (xH | xI _) => Neg | _, _ => Pos end)
    a a c = true ->
  has c (x ^ Pos.to_nat n).
Proof.
  intros A; apply (by_table _ a a c x x); auto. destruct (sign_spec x) as [->|H|H].
  - apply pow_i, Pos2Nat.is_pos.
  - assert (Even : forall k, 0 < x ^ (2 * k)) by (intros; rewrite pow_mult; apply pow_lt; nra).
    destruct n as [n|n|]; [rewrite Pos2Nat.inj_xI | now rewrite Pos2Nat.inj_xO; apply Even |].
    + specialize (Even (Pos.to_nat n)). change (x * x ^ (2 * Pos.to_nat n) < 0). nra.
    + change (x * 1 < 0). lra.
  - now apply pow_lt.
Qed.

Lemma integer_has s n : allows s (n ?= 0)%Z = true -> has s (IZR n).
Proof.
  rewrite has_allows. replace (sign (IZR n)) with (n ?= 0)%Z; auto.
  destruct (sign_spec (IZR n)) as [H|H|H].
  - now rewrite (eq_IZR _ _ H).
  - exact (lt_IZR _ _ H).
  - exact (Z.lt_gt _ _ (lt_IZR _ _ H)).
Qed.

Lemma fraction_has s n d : allows s (n ?= 0)%Z = true -> has s (IZR n / IZR (Zpos d)).
Proof.
  intros H. apply (product_has s Pos); [now apply integer_has | | now destruct s].
  now apply inverse_has, integer_has.
Qed.

Lemma factor_nonzero {x f g} : x = f * g -> x <> 0 -> f <> 0.
Proof. intros -> H E; apply H; rewrite E; apply Rmult_0_l. Qed.

Lemma inverse_is {x r} : x <> 0 -> r * x = 1 -> / x = r.
Proof. intros H E. apply (Rmult_eq_reg_r x); auto. rewrite E. now apply Rinv_l. Qed.

(* For an identity that needs equations, such as that of a root: z is a combination of them. *)
Lemma by_cofactors x y m z : m <> 0 -> z = 0 -> (x - y) * m = z -> x = y.
Proof. intros M -> H. destruct (Rmult_integral _ _ H); [lra | tauto]. Qed.

(* A large exponent is written in binary, and this lets field read it. The first line only gives
   the paragraph a name. *)
Ltac large_exponents := idtac.
Ltac Rpow_tac n ::=
  match n with
  | Pos.to_nat ?p => constr:(Npos p)
  | _ => match isnatcst n with false => constr:(NotConstant) | _ => constr:(N.of_nat n) end
  end.

(* Each divisor is among the hypotheses, though field may ask for it in another form. *)
Ltac fractions :=
  large_exponents; field; repeat split; try assumption;
  match goal with H : _ <> 0 |- _ <> 0 => contradict H; clear - H; lra end.

(* lra is several times faster than ring, but cannot read a large exponent. *)
Ltac polynomials := lazymatch goal with |- context [Pos.to_nat] => fractions | _ => lra end.

Ltac nonzero_product :=
  repeat first
    [ assumption | apply R1_neq_R0 | apply Rmult_integral_contrapositive_currified
    | apply pow_nonzero ].

(* Proves a test on numbers that are written out, by running it. *)
Notation computed := ltac:(vm_cast_no_check (eq_refl true)) (only parsing).
