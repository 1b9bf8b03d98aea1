"""Signs by interval arithmetic, as the rule `enclose` finds them and as a witness needs them.

Each part of a tree gets rational bounds here, and Coq tests them against those of its operands.
The Interval library is asked only about pi, sin and atan, since it makes a file much slower.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from flint import arb, fmpq, fmpz

from pacsym.coq.errors import Missing
from pacsym.coq.proofs.laws import Law, as_sine, falling_quotient, rational_power, turned
from pacsym.coq.proofs.normal import congruence, equation, holds
from pacsym.coq.proofs.scope import Box, Scope, weakened
from pacsym.coq.proofs.script import SIGNS
from pacsym.coq.proofs.trees import (
    Node,
    Tree,
    applied,
    definition,
    node,
    numeral,
    summand,
)
from pacsym.coq.words import digits
from pacsym.kernel.facts import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE
from pacsym.kernel.precision import precision
from pacsym.kernel.values import ONE, ZERO, Value, constant

PRECISIONS = (16, 32, 64, 128, 256, 512)
MAX_SUMMANDS = 1_000
# Coq writes a rational out in full, so it can be neither too large nor too near to zero.
MAX_BITS = 20_000
MAX_EXPONENT = Fraction(10_000)
_MAX_TESTED_ROOT = 64
_TURN = Fraction(710, 113)


class Bounds(NamedTuple):
    low: Fraction
    high: Fraction
    proof: str

    @property
    def signs(self) -> int:
        return (
            NEGATIVE * (self.low < 0)
            | NULL * (self.low <= 0 <= self.high)
            | POSITIVE * (self.high > 0)
        )

    @property
    def exactly(self) -> Fraction | None:
        return self.low if self.low == self.high else None

    def has(self, signs: int) -> str:
        proof = weakened(
            (self.signs, f"(between_has {SIGNS[self.signs]} {self.proof} computed)"), signs
        )
        if proof is None:
            raise Missing("the bounds do not show the sign")
        return proof


def enclosed(scope: Scope, tree: Tree, signs: int, box: Box | None = None) -> str:
    """A proof that a tree has one of the signs, where each variable is known to be in the box."""
    cause = Missing("a number is too near to zero for its sign to be shown")
    for bits in PRECISIONS:
        inner = scope.inner()
        try:
            with precision(2 * bits + 64):
                bounds = _Enclosure(inner, box or {}, bits)(tree)
        except Missing as error:
            cause = error
            continue
        with suppress(Missing):
            return scope.have(scope.script.has(tree, signs), inner.closed(bounds.has(signs)))
        if not bounds.signs & signs:
            break
    raise cause


def _ratio(number: Fraction) -> str:
    return f"({_compact(number.numerator)} # {_compact(number.denominator)})"


def _compact(number: int) -> str:
    """Coq takes seconds to read a numeral of a thousand digits, and no time to compute it."""
    twos = (number & -number).bit_length() - 1
    return f"{digits(number >> twos)} * 2 ^ {twos}" if twos > 64 else digits(number)


def _magnitude(number: Fraction) -> int:
    return abs(number.numerator).bit_length() - number.denominator.bit_length()


def _ends(
    function: Callable[[arb], arb], low: Fraction, high: Fraction
) -> tuple[Fraction, Fraction]:
    first, last = (arb(fmpq(end.numerator, end.denominator)) for end in (low, high))
    ball = function(first if low == high else first.union(last))
    ends = (end.man_exp() for end in (ball.lower(), ball.upper()))
    below, above = (int(mantissa) * Fraction(2) ** int(exponent) for mantissa, exponent in ends)
    return below, above


class _Enclosure:
    def __init__(self, scope: Scope, box: Box, bits: int) -> None:
        self.scope, self.box, self.bits = scope, box, bits
        self.text = scope.script.text
        self.slack = Fraction(1, 2**bits)
        self._found: dict[Tree, Bounds] = {}

    def __call__(self, tree: Tree) -> Bounds:
        if tree not in self._found:
            low, high, proof = self._value(tree) if isinstance(tree, Value) else self._node(tree)
            if not proof.isalnum():
                # Spelling out each part of a long sum would make the file quadratic in its length.
                is_arithmetic = isinstance(tree, Node) and tree.operation in ("+", "*")
                statement = None if is_arithmetic else f"between _ _ {self.text(tree)}"
                proof = self.scope.have(statement, proof)
            self._found[tree] = Bounds(low, high, proof)
        return self._found[tree]

    def _down(self, number: Fraction) -> Fraction:
        if _magnitude(number) > MAX_BITS:
            raise Missing("a number is too large for Coq to compute with")
        if abs(number.numerator).bit_length() + number.denominator.bit_length() <= self.bits + 32:
            return number
        unit = Fraction(2) ** max(_magnitude(number) - self.bits - 2, -MAX_BITS)
        return floor(number / unit) * unit

    def _tested(self, lemma: str, low: Fraction, high: Fraction, *operands: Bounds) -> Bounds:
        low, high = self._down(low), -self._down(-high)
        proofs = (operand.proof for operand in operands)
        return Bounds(low, high, applied(lemma, _ratio(low), _ratio(high), *proofs, "computed"))

    def _through(self, law: Law) -> Bounds:
        low, high, proof = self(law[0])
        return Bounds(low, high, f"(@between_equal _ _ _ {self.text(law[0])} {law[1]} {proof})")

    def _value(self, value: Value) -> Bounds:
        if (number := value.rational) is not None:
            parts = [numeral(number.numerator), digits(number.denominator)]
            exact = Bounds(number, number, applied("between_fraction", *parts))
            return (
                exact._replace(proof=f"(between_integer {parts[0]})") if value.is_integer else exact
            )
        if value in self.box:
            first, last = self.box[value]
            low, high = self(first), self(last)
            gaps = node("-", value, first), node("-", last, value)
            inside = (holds(self.scope, gap, NONNEGATIVE) for gap in gaps)
            proof = applied("between_ends", self.text(value), low.proof, high.proof, *inside)
            return Bounds(low.low, high.high, proof)
        if definition(value) is value:
            raise Missing("a variable has no bounds")
        return self(definition(value))

    def _node(self, tree: Node) -> Bounds:
        if tree.operation == "sum":
            return self._sum(tree)
        args = list(map(self, tree.args))
        match tree.operation, tree.args, args:
            case "+", _, [a, b]:
                return self._tested("between_add", a.low + b.low, a.high + b.high, a, b)
            case "neg", _, [a]:
                return self._tested("between_opp", -a.high, -a.low, a)
            case "-", (x, y), _:
                return self(node("+", x, node("neg", y)))
            case "/", (x, y), _:
                return self(node("*", x, node("inv", y)))
            case "*", (x, y), [a, b]:
                corners = [p * q for p in a[:2] for q in b[:2]]
                found = self._tested("between_mul", min(corners), max(corners), a, b)
                if x == y and found.low < 0:
                    return Bounds(Fraction(0), found.high, f"(between_square {found.proof})")
                return found
            case "inv", _, [a] if not a.signs & NULL:
                return self._tested("between_inv", 1 / a.high, 1 / a.low, a)
            case "^", (x,), _:
                return self._multiplied(x, tree.degree)
            case "root", (x,), [a]:
                return self._root(x, a, tree.degree)
            case "exp", _, [a]:
                return self._exp(a)
            case "ln", _, [a] if a.low > 0:
                return self._ln(a)
            case "log", (x,), _:
                return self._through(
                    (node("ln", node("max", x, node("neg", x))), f"(ln_abs_is_ln {self.text(x)})")
                )
            case "max", _, [a, b]:
                return self._tested("between_max", max(a.low, b.low), max(a.high, b.high), a, b)
            case "floor", _, [a]:
                low, high = Fraction(floor(a.low)), Fraction(floor(a.high))
                return Bounds(
                    low,
                    high,
                    applied("between_floor", numeral(low), numeral(high), a.proof, "computed"),
                )
            case ">", (x, y), _:
                return self._exceeds(x, y)
            case "pow", (x, y), [a, b]:
                return self._power(x, y, a, b)
            case "factorial" | "binomial", _, _:
                return self._counting(tree, args)
            case "cos", (x,), _:
                return self._through(as_sine(self.scope, x))
            case "sin", (x,), [a] if turns := round((a.low + a.high) / 2 / _TURN):
                return self._through(turned(self.scope, x, turns))
            case "pi" | "sin" | "atan", _, _:
                return self._by_interval(tree, args)
        raise Missing(f"no bounds were found for a value of {tree.label or tree.operation}")

    def _multiplied(self, x: Tree, count: int) -> Bounds:
        """By repeated squaring."""
        if count == 1:
            return self(x)._replace(proof=f"(between_pow_1 {self(x).proof})")
        half = node("^", x, degree=count // 2)
        product = (
            node("*", x, node("^", x, degree=count - 1)) if count % 2 else node("*", half, half)
        )
        low, high, proof = self(product)
        lemma = "between_pow_odd" if count % 2 else "between_pow_even"
        return Bounds(low, high, f"(@{lemma} {count // 2} _ _ {self.text(x)} {proof})")

    def _root(self, x: Tree, a: Bounds, order: int) -> Bounds:
        if order > _MAX_TESTED_ROOT:
            power = node("exp", node("*", node("inv", constant(order)), node("ln", x)))
            return self._through((power, f"(root_above {order} {a.has(POSITIVE)})"))

        def root(number: Fraction, side: int) -> Fraction:
            if number <= 0:
                return Fraction(0)
            exact = Fraction(*(int(fmpz(n).root(order)) for n in number.as_integer_ratio()))
            if exact**order == number:
                return exact
            return _ends(lambda ball: ball.root(order), number, number)[side]

        return self._tested(f"between_root {order}", root(a.low, 0), root(a.high, 1), a)

    def _halvings(self, *exponents: Fraction) -> int:
        """Enough of them for the library's bound on exp to be within the slack."""
        return self.bits + 2 * max(ceil(abs(x)) for x in exponents).bit_length() + 6

    def _exp(self, a: Bounds) -> Bounds:
        if a.high > MAX_EXPONENT:
            raise Missing("a number is too large for Coq to compute with")
        if a.high < -MAX_EXPONENT:
            a = self._tested("between_wider", a.low, -MAX_EXPONENT, a)
        low, high = (
            Fraction(0),
            _ends(arb.exp, a.high, a.high)[1] * (1 + self.slack * (a.high != 0)),
        )
        if a.low >= -MAX_EXPONENT:
            low = _ends(arb.exp, a.low, a.low)[0] * (1 - self.slack * (a.low != 0))
        return self._tested(
            f"between_exp {self._halvings(max(a.low, -MAX_EXPONENT), a.high)}", low, high, a
        )

    def _ln(self, a: Bounds) -> Bounds:
        low = _ends(arb.log, a.low, a.low)[0] - self.slack * (a.low != 1)
        high = _ends(arb.log, a.high, a.high)[1] + self.slack * (a.high != 1)
        return self._tested(f"between_ln {self._halvings(low, high)}", low, high, a)

    def _exceeds(self, x: Tree, y: Tree) -> Bounds:
        gap, texts = self(node("-", x, y)), [self.text(x), self.text(y)]
        if gap.low > 0:
            return self._through((ONE, applied("exceeds_1", *texts, gap.has(POSITIVE))))
        if gap.high <= 0:
            return self._through((ZERO, applied("exceeds_0", *texts, gap.has(NONPOSITIVE))))
        return Bounds(Fraction(0), Fraction(1), applied("between_exceeds", *texts))

    def _at_numbers(self, tree: Node, places: range) -> Law:
        """The node, with numbers for those of these arguments whose bounds meet."""
        args, proofs = list(tree.args), [f"(@eq_refl R {self.text(arg)})" for arg in tree.args]
        for place in places:
            if (number := self(args[place]).exactly) is not None:
                proofs[place] = (
                    f"(between_exactly {self(args[place]).proof} {self(constant(number)).proof})"
                )
                args[place] = constant(number)
        return tree.on(args), congruence(self.scope.script.head(tree), proofs)

    def _power(self, x: Tree, y: Tree, base: Bounds, exponent: Bounds) -> Bounds:
        number = exponent.exactly
        if number is None or number.denominator > _MAX_TESTED_ROOT:
            proof = f"(power_above {self.text(y)} {base.has(POSITIVE)})"
            return self._through((node("exp", node("*", y, node("ln", x))), proof))
        if y is constant(number):
            return self._through(rational_power(self.scope, x, number, base.has))
        return self._through(self._at_numbers(node("pow", x, y), range(1, 2)))

    def _counting(self, tree: Node, args: list[Bounds]) -> Bounds:
        count = args[-1].exactly
        if count is None or count.denominator > 1:
            raise Missing(f"the proof needs a value of {tree.operation} between the integers")
        numeric, proof = self._at_numbers(tree, range(len(args)))
        if numeric != tree:
            return self._through((numeric, proof))
        if args[0].exactly is None:
            return self._through(falling_quotient(self.scope, tree.args[0], int(count)))
        value, proof = equation(self.scope, tree)
        if value.rational is None:
            raise Missing(f"a value of {tree.operation} is too large for Coq to compute")
        return self._through((value, proof))

    def _sum(self, tree: Node) -> Bounds:
        ends = [self(end).exactly for end in tree.args[:2]]
        first, last = (
            int(end) if end is not None and end.denominator == 1 else None for end in ends
        )
        if first is None or last is None or last - first >= MAX_SUMMANDS:
            raise Missing(f"a sum is not known to have at most {MAX_SUMMANDS} terms")
        numeric, proof = self._at_numbers(tree, range(2))
        if numeric != tree:
            return self._through((numeric, proof))
        args = self.scope.script.summand(tree), numeral(first), numeral(last), "eq_refl"
        if last < first:
            return self._through((ZERO, applied("sum_starts", *args)))
        shorter = [
            tree.on([tree.args[0], constant(end), *tree.args[2:]]) for end in range(first - 1, last)
        ]
        if shorter[-1] not in self._found:
            # From the shortest up, so that a long sum needs no deep recursion.
            for partial_sum in shorter:
                self(partial_sum)
        grown = node("+", shorter[-1], summand(tree, constant(last)))
        return self._through((grown, applied("sum_grows", *args)))

    def _by_interval(self, tree: Node, args: list[Bounds]) -> Bounds:
        if args:
            [a] = args
            low, high = _ends(arb.sin if tree.operation == "sin" else arb.atan, a.low, a.high)
        else:
            low, high = _ends(lambda _: arb.pi(), Fraction(0), Fraction(0))
        low, high = self._down(low - self.slack), -self._down(-high - self.slack)
        statement = f"between {_ratio(low)} {_ratio(high)} "
        if args:
            inside = f"between {_ratio(a.low)} {_ratio(a.high)} x"
            statement = f"forall x, {inside} -> {statement}({tree.operation} x)"
        options = f"i_prec {self.bits + 20}" + ", i_bisect x" * len(args)
        tactic = f"unfold between, Q2R; cbn [Qnum Qden]; intros; interval with ({options})."
        lemma = self.scope.script.lemma("enclosure", statement + "PI" * (not args), tactic)
        return Bounds(low, high, applied(lemma, *(f"_ {a.proof}" for a in args)))
