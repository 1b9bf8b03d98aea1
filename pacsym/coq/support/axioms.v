(* The axioms of pacsym's kernel, proved. Each also says that its parts are defined. *)

Lemma axiom_exp_positive x : exp x > 0.
Proof. apply exp_pos. Qed.

Lemma axiom_log_less x y : x > 0 -> x < y -> x > 0 /\ y > 0 /\ ln x < ln y.
Proof. repeat split; try lra. now apply ln_increasing. Qed.

Lemma axiom_log_at_most x y : x > 0 -> x <= y -> x > 0 /\ y > 0 /\ ln x <= ln y.
Proof. intros X [H | ->]; repeat split; try lra. left; now apply ln_increasing. Qed.

Lemma axiom_power_less c x y : c > 0 -> x >= 0 -> x < y ->
  power_is_defined x c /\ power_is_defined y c /\ power x c < power y c.
Proof.
  intros C X H; repeat split; try (apply defined_by_base; lra). destruct X as [X | ->].
  - rewrite !power_above by lra. apply Rlt_Rpower_l; lra.
  - rewrite power_of_0, power_above; auto. apply exp_pos.
Qed.

Lemma axiom_power_at_most c x y : c > 0 -> x >= 0 -> x <= y ->
  power_is_defined x c /\ power_is_defined y c /\ power x c <= power y c.
Proof.
  intros C X H; repeat split; try (apply defined_by_base; lra).
  destruct H as [H | ->]; [left; now apply axiom_power_less | apply Rle_refl].
Qed.

Lemma axiom_power_is_exp x y : x > 0 ->
  power_is_defined x y /\ x > 0 /\ power x y = exp (y * ln x).
Proof. auto using defined_above, power_above. Qed.

Lemma axiom_power_step n x : is_integer n -> n >= 0 ->
  power_is_defined x (n + 1) /\ power_is_defined x n /\ power x (n + 1) = x * power x n.
Proof.
  intros I H; repeat split.
  - apply defined_by_exponent; [apply (integer_add I), integer | lra].
  - apply defined_by_exponent; [easy | lra].
  - destruct (integer_natural n I) as [k ->]; [lra|].
    now rewrite <- S_INR, !INR_IZR_INZ, !power_integer, <- !pow_powerRZ.
Qed.

Lemma axiom_power_of_zero x y : x = 0 -> y > 0 -> power_is_defined x y /\ power x y = 0.
Proof. intros -> H; split; [apply defined_by_base; lra | now apply power_of_0]. Qed.

Lemma axiom_max_is_first x y : x >= y -> Rmax x y = x.
Proof. intros; now apply Rmax_left, Rge_le. Qed.

Lemma axiom_max_is_second x y : x <= y -> Rmax x y = y.
Proof. apply Rmax_right. Qed.

Lemma axiom_floor_at_most x : real_floor x <= x.
Proof. apply floor_bounds. Qed.

Lemma axiom_floor_above x : real_floor x > x - 1.
Proof. pose proof (floor_bounds x); lra. Qed.

Lemma axiom_integer_gap n : is_integer n -> n > 0 -> n >= 1.
Proof. intros I H; pose proof (integer_step (integer 0) I H); lra. Qed.

Lemma axiom_factorial_positive x : x > -1 -> x > -1 /\ real_factorial x > 0.
Proof. split; [|apply factorial_pos]; easy. Qed.

Lemma axiom_factorial_step x : x > -1 ->
  x + 1 > -1 /\ x > -1 /\ real_factorial (x + 1) = (x + 1) * real_factorial x.
Proof. repeat split; try lra. now apply factorial_next. Qed.

Lemma axiom_binomial_factorials x y : y >= 0 -> y <= x ->
  choose_is_defined x y /\ x > -1 /\ y > -1 /\ x - y > -1 /\
  real_factorial y * real_factorial (x - y) <> 0 /\
  real_choose x y = real_factorial x / (real_factorial y * real_factorial (x - y)).
Proof.
  repeat split; try lra; [right; lra | | apply choose_by_factorials; lra].
  apply Rgt_not_eq, Rmult_lt_0_compat; apply factorial_pos; lra.
Qed.

Lemma axiom_binomial_below k x : is_integer k -> k < 0 ->
  choose_is_defined x k /\ real_choose x k = 0.
Proof.
  intros I H; split; [now left|]. destruct I as [n ->]. apply lt_IZR in H.
  destruct n; try easy. apply choose_negative.
Qed.

Lemma axiom_binomial_above k n : is_integer k -> is_integer n -> n >= 0 -> k > n ->
  choose_is_defined n k /\ real_choose n k = 0.
Proof.
  intros K N H G; split; [now left|].
  destruct (integer_natural n N) as [a ->]; [lra|].
  destruct (integer_natural k K) as [b ->]; [lra|].
  apply INR_lt in G. rewrite choose_natural. clear - G.
  replace (falling (INR a) b) with 0; [apply Rmult_0_l|].
  induction G as [|b _ IH]; rewrite falling_last; [|rewrite <- IH]; ring.
Qed.

Lemma axiom_binomial_theorem n x : is_integer n -> n >= 0 ->
  is_integer n /\
  (forall i, is_integer i -> 0 <= i -> i <= n -> choose_is_defined n i /\ power_is_defined x i) /\
  power_is_defined (1 + x) n /\
  real_sum (fun i => real_choose n i * power x i) 0 n = power (1 + x) n.
Proof.
  intros I H; repeat split; auto using defined_by_exponent, Rge_le; [now left|].
  destruct (integer_natural n I) as [k ->]; [lra|].
  assert (Natural : forall y j, power y (INR j) = y ^ j).
  { intros; now rewrite INR_IZR_INZ, power_integer, pow_powerRZ. }
  rewrite sum_from_0, Natural, Rplus_comm, binomial. apply sum_eq; intros.
  now rewrite Natural, pow1, Rmult_1_r, choose_is_C.
Qed.

Lemma axiom_indicator_holds x y : x > y -> exceeds x y = 1.
Proof. intros; apply exceeds_1; lra. Qed.

Lemma axiom_indicator_fails x y : x <= y -> exceeds x y = 0.
Proof. intros; apply exceeds_0; lra. Qed.

Lemma axiom_atan_upper x : atan x < PI / 2.
Proof. apply atan_bound. Qed.
