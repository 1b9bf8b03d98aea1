(* The only definitions that a statement may use beside those of Coq's own Reals.

   The files of this folder are read in the order that library.py gives. An exported file takes
   the paragraphs that it needs, so each paragraph holds one definition or one lemma. *)

(* The greatest integer that is at most x. *)
Definition floor (x : R) : Z := Int_part x.

(* The least integer that is at least x. *)
Definition ceil (x : R) : Z := (- Int_part (- x))%Z.

Definition is_integer (x : R) : Prop := exists n : Z, x = IZR n.

(* x to the power y, also where x is 0 or negative. There Coq's Rpower is always 1. *)
Definition power (x y : R) : R :=
  if Rlt_dec 0 x then Rpower x y
  else if Req_EM_T y (IZR (floor y)) then powerRZ x (floor y) else 0.

Definition power_is_defined (x y : R) : Prop :=
  0 < x \/ (x = 0 /\ 0 <= y) \/ (x < 0 /\ is_integer y).

(* x (x - 1) ... (x - k + 1) *)
Fixpoint falling (x : R) (k : nat) : R :=
  match k with O => 1 | S j => x * falling (x - 1) j end.

(* The binomial coefficient. Coq's own, C, is right only for integers with 0 <= k <= x. *)
Definition choose (x : R) (k : Z) : R :=
  if (k <? 0)%Z then 0 else falling x (Z.to_nat k) / INR (fact (Z.to_nat k)).

(* term low + ... + term high, which is 0 if high < low. *)
Definition Sum (low high : Z) (term : Z -> R) : R :=
  if (high <? low)%Z then 0
  else sum_f_R0 (fun k => term (low + Z.of_nat k)%Z) (Z.to_nat (high - low)).

(* 1 if x > y, and 0 if not. *)
Definition exceeds (x y : R) : R := if Rlt_dec y x then 1 else 0.
