"""A place in a Coq proof: the signs that are known there, each with the name of its proof."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from itertools import count

from pacsym.coq.conditions import Condition
from pacsym.coq.library import words
from pacsym.coq.proofs.script import SIGNS, Script, integrality
from pacsym.coq.proofs.trees import (
    Names,
    Tree,
    applied,
    fraction,
    from_monomial,
    from_polynomial,
    letter,
    node,
    numeral,
)
from pacsym.coq.words import digits
from pacsym.kernel.facts import ANY, OPPOSITE, SIGN, Fact
from pacsym.kernel.rules import sign_power, sign_product, sign_sum
from pacsym.kernel.theorems import Theorem
from pacsym.kernel.translation import Goal
from pacsym.kernel.values import UNIT, Atom, Monomial, Value, constant

# In characters. Up to here lra checks an identity faster than field does, and beyond far slower.
LONGEST_FOR_LRA = 1_000

# Some signs, and a proof that something has one of them.
Signed = tuple[int, str]
# The rational ends between which each of some variables is known to lie.
Box = Mapping[Value, tuple[Value, Value]]


class Scope:
    """A proof is one term: a `let` for each thing that it shows on the way, and then its end."""

    def __init__(self, script: Script, variables: Iterable[Atom] = ()) -> None:
        self.script = script
        self.variables = list(variables)
        # By monic value, as in the kernel.
        self.signs: dict[Value, Signed] = {}
        # A proof of False, once two facts clash. Everything follows then.
        self.absurdity: str | None = None
        self.normal_forms: dict[Tree, tuple[Value, str | None]] = {}
        # Conditions as written: by their text; those not yet read as signs; those about a range.
        self.conditions: dict[str, str] = {}
        self.unread: list[tuple[Condition, Names, str]] = []
        self.ranged: list[tuple[Condition, Names, str]] = []
        # What the step's own theorems prove once their assumptions are known.
        self.owed: list[tuple[Goal, Theorem]] = []
        # The facts whose proofs are being sought, so that none is used to prove itself.
        self.sought: list[Fact] = []
        # At a witness, the ends of each variable that is no number. Bounds are tried first there.
        self.box: Box | None = None
        self._lets: list[tuple[str, str]] = []
        self._numbers = count(1)

    def inner(self) -> Scope:
        """A scope for further assumptions. This one learns nothing of what is shown there."""
        other = copy(self)
        for name, held in vars(self).items():
            if isinstance(held, dict | list):
                setattr(other, name, held.copy())
        other._lets = []
        return other

    def fresh(self) -> str:
        return f"h{next(self._numbers)}"

    def have(self, statement: str | None, proof: str) -> str:
        self.let(name := self.fresh(), proof, statement)
        return name

    def let(self, name: str, body: str, kind: str | None = None) -> None:
        self._lets.append((name, f"let {name}{f' : {kind}' if kind else ''} := {body} in"))

    def closed(self, end: str, binders: Sequence[str] = ()) -> str:
        """The whole term, as a function of the binders, without the lines that it does not use."""
        needed, lines = words(end), [end]
        for name, line in reversed(self._lets):
            if name in needed:
                needed |= words(line)
                lines.append(line)
        start = f"fun {' '.join(binders)} =>\n  " if binders else ""
        return "(" + start + "\n  ".join(reversed(lines)) + ")"

    def whole_proof(self, end: str, binders: Sequence[str]) -> str:
        """The tactic that proves a lemma. A variable that its statement lacks may be anything."""
        text = self.closed(end, binders)
        spare = sorted(
            (words(text.replace("'int", "")) & self.script.variables.keys()) - {*binders}
        )
        zeros = (f"let {name} := 0 in let {integrality(name)} := integer 0 in " for name in spare)
        return f"exact ({''.join(zeros)}{text})." if spare else f"exact {text}."

    def assume(self, value: Value, signs: int, proof: str) -> None:
        if self.absurdity or signs == ANY:
            return
        if value.rational is not None:
            own, evident = of_number(value.rational)
            if not signs & own:
                self.absurdity = met((signs, proof), (own, evident))[1] if signs else proof
            return
        if signs:
            monic, new = Fact(value, signs).monic()
            old = self.signs.get(monic)
            if old and not old[0] & ~new:
                return
            signs, proof = new, self._rescaled(monic, value, signs, proof)
            if old and new & ~old[0]:
                signs, proof = met((new, proof), old)
            if not proof.isalnum():
                proof = self.have(self.script.has(monic, signs), proof)
            self.signs[monic] = signs, proof
        if not signs:
            self.absurdity = proof

    def known(self, value: Value) -> Signed:
        if value.rational is not None:
            return of_number(value.rational)
        monic, is_flipped = value.monic
        if monic not in self.signs:
            return ANY, f"(I : {self.script.has(value, ANY)})"
        signs, proof = self.signs[monic]
        return OPPOSITE[signs] if is_flipped else signs, self._rescaled(value, monic, signs, proof)

    def lookup(self, value: Value, signs: int) -> str | None:
        if self.absurdity:
            return f"(False_ind ({self.script.has(value, signs)}) {self.absurdity})"
        return weakened(self.known(value), signs)

    def _rescaled(self, value: Value, other: Value, signs: int, proof: str) -> str:
        """From the signs of the other, those of its multiple. Neither need be defined."""
        if value is other:
            return proof
        script = self.script
        ratio = fraction(next(iter(value.top.values())) / next(iter(other.top.values())))
        letters: dict[Monomial, Tree] = {}
        args: list[Tree] = []
        for m in value.top:
            if m is not UNIT:
                letters[m] = letter(f"m{len(letters)}")
                args.append(from_monomial(m))
        sides = [from_polynomial(side.top, letters.__getitem__) for side in (value, other)]
        bound = list(letters.values())
        if len(value.bottom) > 1:
            bound.append(letter("b"))
            args.append(node("inv", Value(value.bottom)))
            sides = [node("*", side, bound[-1]) for side in sides]
        left, right = map(script.in_digits, sides)
        statement = (
            f"forall {' '.join(map(script.text, bound))}, {left} = {numeral(ratio)} * {right}"
        )
        tactic = "intros; lra." if len(statement) <= LONGEST_FOR_LRA else "intros; field."
        equation = applied(script.lemma("scaling", statement, tactic), *map(script.text, args))
        new, scaled = product(of_number(ratio), (signs, proof))
        multiple = script.text(node("*", constant(ratio), other))
        return f"(@backwards {SIGNS[new]} {script.text(value)} {multiple} {equation} {scaled})"


def of_number(number: Fraction) -> Signed:
    sign = SIGN[(number > 0) - (number < 0)]
    top = numeral(number.numerator)
    if number.denominator == 1:
        return sign, f"(integer_has {SIGNS[sign]} {top} eq_refl)"
    return sign, f"(fraction_has {SIGNS[sign]} {top} {digits(number.denominator)} eq_refl)"


def weakened(known: Signed, signs: int) -> str | None:
    own, proof = known
    if own & ~signs:
        return None
    return proof if own == signs else f"(weaken {SIGNS[own]} {SIGNS[signs]} {proof} eq_refl)"


def _combined(lemma: str, first: Signed, second: Signed, signs: int) -> Signed:
    sets = " ".join(SIGNS[each] for each in (first[0], second[0], signs))
    return signs, f"({lemma} {sets} {first[1]} {second[1]} eq_refl)"


def met(first: Signed, second: Signed) -> Signed:
    return _combined("meet", first, second, first[0] & second[0])


def product(first: Signed, second: Signed) -> Signed:
    return _combined("product_has", first, second, sign_product(first[0], second[0]))


def signs_of(operation: str, operands: Sequence[Signed], degree: int = 0) -> Signed:
    """The signs of a sum, a product, an inverse or a power, from those of its operands."""
    signs, proof = operands[0]
    if operation == "inv":
        return signs, f"(inverse_has {SIGNS[signs]} {proof})"
    if operation == "^":
        new = sign_power(signs, degree)
        return new, f"(power_has {SIGNS[signs]} {SIGNS[new]} {degree} {proof} eq_refl)"
    if operation == "*":
        return product(*operands)
    return _combined("sum_has", operands[0], operands[1], sign_sum(signs, operands[1][0]))
