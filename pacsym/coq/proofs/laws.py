"""For each function, the lemmas that lead to its normal form once its arguments are values."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial

from flint import fmpq

from pacsym.coq.errors import Missing
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import SIGNS, integrality
from pacsym.coq.proofs.signs import equal, need
from pacsym.coq.proofs.trees import (
    Node,
    Tree,
    applied,
    definition,
    folded,
    fraction,
    node,
    numeral,
    paired,
)
from pacsym.kernel import functions
from pacsym.kernel.facts import NONNEGATIVE, NONPOSITIVE, NONZERO, POSITIVE
from pacsym.kernel.values import (
    HALF,
    ONE,
    ZERO,
    Value,
    atom,
    constant,
    factors,
    is_small,
)

# A tree, and a proof that another equals it.
Law = tuple[Tree, str]

PI = atom("pi").value
_TWO, _THREE = constant(2), constant(3)
# At so many twelfths of pi: the angle as the library writes it, its sine, and the lemma.
_SINES: Mapping[int, tuple[Tree, Tree, str]] = {
    0: (ZERO, ZERO, "sin_0"),
    2: (node("/", PI, constant(6)), HALF, "sin_PI6"),
    3: (node("/", PI, constant(4)), node("/", ONE, node("root", _TWO, degree=2)), "sin_quarter"),
    4: (node("/", PI, _THREE), node("/", node("root", _THREE, degree=2), _TWO), "sin_third"),
    6: (node("/", PI, _TWO), ONE, "sin_PI2"),
}
_MAX_FALLING = 60
_INTEGER_LEMMAS = {
    "+": "integer_add",
    "-": "integer_sub",
    "*": "integer_mul",
    "neg": "integer_opp",
    "^": "integer_pow",
    "max": "integer_max",
    "factorial": "integer_factorial",
    "binomial": "integer_choose",
}


def integer_by_form(scope: Scope, tree: Tree) -> str | None:
    text = scope.script.text
    if isinstance(tree, Value):
        if tree.rational is not None:
            return f"(integer {numeral(tree.rational)})" if tree.is_integer else None
        if definition(tree) is tree:
            return integrality(text(tree)) if tree.is_integer else None
        proof = integer_by_form(scope, definition(tree))
        return proof and f"({proof} : is_integer {text(tree)})"
    if tree.operation == "call" and tree.label in scope.script.whole_functions:
        function = scope.script.function(str(tree.label), len(tree.args))
        return f"(integer {applied(function, *map(text, tree.args))} : is_integer {text(tree)})"
    if tree.operation in ("floor", ">"):
        always = "integer_floor" if tree.operation == "floor" else "integer_exceeds"
        return applied(always, *map(text, tree.args))
    if (lemma := _INTEGER_LEMMAS.get(tree.operation)) is None:
        return None
    proofs = [integer_by_form(scope, arg) for arg in tree.args]
    degree = [tree.degree] if tree.operation == "^" else []
    return applied(lemma, *degree, *proofs) if all(proofs) else None


def _inverse(scope: Scope, tree: Node, value: Value, x: Value) -> str:
    nonzero = need(scope, x, NONZERO)
    return f"(inverse_is {nonzero} {equal(scope, node('*', value, x), ONE)})"


def _root(scope: Scope, tree: Node, value: Value, x: Value) -> str:
    power = equal(scope, node("^", value, degree=tree.degree), x)
    return f"(root_is {tree.degree} {need(scope, value, NONNEGATIVE)} {power})"


def _ln(scope: Scope, tree: Node, value: Value, x: Value) -> Law:
    return node("log", x), f"(ln_is_ln_abs {need(scope, x, POSITIVE)})"


def _log(scope: Scope, tree: Node, value: Value, x: Value) -> Law | str:
    inner = functions.lone_atom(x)
    if inner and inner.kind == "exp":
        return f"(ln_abs_of_exp {scope.script.text(inner.args[0])})"
    need(scope, x, NONZERO)
    number, shift, polynomials = factors(x)
    factored: Tree = ONE if number > 0 else node("neg", ONE)
    proof = "one_has_ln" if number > 0 else "minus_one_has_ln"
    irreducible = [*functions.prime_powers(number), *polynomials]
    powers: list[tuple[Value, Tree, Fraction, Tree]] = [
        *((p, p, Fraction(n), atom("log", p).value) for p, n in irreducible),
        *(
            (a.value, a.raised(Fraction(1, e.denominator)), Fraction(e), node("log", a.value))
            for a, e in shift.powers.items()
        ),
    ]
    total: Tree = ZERO
    for base, factor, exponent, log in powers:
        has_log = f"(has_own_ln {need(scope, base, NONZERO)})"
        if (order := exponent.denominator) > 1:
            has_log = f"(root_has_ln {order} {need(scope, base, NONNEGATIVE)} {has_log})"
            log = node("*", constant(Fraction(1, order)), log)
        if exponent < 0:
            factor, log = node("inv", factor), node("neg", log)
            has_log = f"(inverse_has_ln {has_log})"
        if (count := abs(exponent.numerator)) > 1:
            factor, log = node("^", factor, degree=count), node("*", constant(count), log)
            has_log = f"(power_has_ln {count} {has_log})"
        factored, total = node("*", factored, factor), node("+", total, log)
        proof = f"(product_has_ln {proof} {has_log})"
    return total, f"(ln_abs_is {equal(scope, x, factored)} {proof})"


def _exp(scope: Scope, tree: Node, value: Value, x: Value) -> Law | str:
    if x is ZERO:
        return "exp_0"
    terms, powers, proofs = [], [], []
    for m, c in x.top.items():
        scale, term = constant(c), Value({m: fmpq(1)}, x.bottom)
        if not is_small(fraction(c)):
            scale, term = ONE, term.scaled(c)
        inner, multiple = functions.lone_atom(term), scope.script.text(scale)
        base: Tree = atom("exp", term).value
        proof = f"(exp_of_multiple {multiple} {scope.script.text(term)})"
        if inner and inner.kind == "log" and inner.args[0].can_expand(fraction(c)):
            [under] = inner.args
            base = node("max", under, node("neg", under))
            proof = f"(exp_of_ln_abs {multiple} {need(scope, under, NONZERO)})"
        terms.append(node("*", scale, term))
        powers.append(node("pow", base, scale))
        proofs.append(proof)
    proof = paired(proofs, partial(applied, "exp_of_sum"))
    split = equal(scope, x, folded("+", terms, ZERO))
    return folded("*", powers, ONE), f"(eq_trans (f_equal exp {split}) {proof})"


def rational_power(scope: Scope, base: Tree, exponent: Fraction, sign: Callable[[int], str]) -> Law:
    """A power as roots and products. `sign` proves that the base has the signs that it is given."""
    count, order, text = abs(exponent.numerator), exponent.denominator, scope.script.text(base)
    if order == 1 and exponent >= 0:
        power = node("^", base, degree=count) if count else ONE
        return power, f"(power_integer {text} {count})"
    if order == 1:
        return node("^", node("inv", base), degree=count), f"(power_negative {text} {count})"
    root = node("root", base, degree=order)
    if exponent > 0:
        proof = f"(power_fraction {count} {order} {sign(NONNEGATIVE)})"
        return node("^", root, degree=count), proof
    proof = f"(power_negative_fraction {count} {order} {sign(POSITIVE)})"
    return node("^", node("inv", root), degree=count), proof


def _power(scope: Scope, tree: Node, value: Value, x: Value, y: Value) -> Law:
    return rational_power(scope, x, y.rational or Fraction(0), lambda signs: need(scope, x, signs))


def _floor(scope: Scope, tree: Node, value: Value, x: Value) -> str:
    if value is x:
        return f"(floor_of_integer {integer_by_form(scope, x)})"
    low, text = map(scope.script.in_digits, (value, x))
    inside = scope.script.lemma("rounding", f"{low} <= {text} < {low} + 1", "lra.")
    return applied("floor_is", low, text, inside)


def _by_gap(scope: Scope, lemma: str, x: Value, y: Value, signs: int) -> str:
    """A lemma about two values whose difference is a number."""
    same = equal(scope, node("-", x, y), x - y)
    gap = applied("backwards", SIGNS[signs], same, need(scope, x - y, signs))
    return applied(lemma, scope.script.text(x), scope.script.text(y), gap)


def _maximum(scope: Scope, tree: Node, value: Value, x: Value, y: Value) -> str:
    if value is x:
        return _by_gap(scope, "max_left", x, y, NONNEGATIVE)
    return _by_gap(scope, "max_right", x, y, NONPOSITIVE)


def _exceeds(scope: Scope, tree: Node, value: Value, x: Value, y: Value) -> str:
    if value is ONE:
        return _by_gap(scope, "exceeds_1", x, y, POSITIVE)
    if not (inner := functions.lone_atom(value)):
        return _by_gap(scope, "exceeds_0", x, y, NONPOSITIVE)
    monic = inner.args[0]
    scale = (x - y) / monic
    same = equal(scope, node("-", x, y), node("*", scale, monic))
    texts = map(scope.script.text, (x, y, scale, monic))
    return applied("exceeds_scaled", *texts, need(scope, scale, POSITIVE), same)


def _factorial(scope: Scope, tree: Node, value: Value, x: Value) -> str:
    return applied("factorial_is", *map(scope.script.in_digits, (x, value)), "computed")


def falling_quotient(scope: Scope, top: Tree, count: int) -> Law:
    """A binomial coefficient whose lower argument is a number."""
    if count < 0:
        return ZERO, f"(choose_negative {scope.script.text(top)} {-count})"
    if count > _MAX_FALLING:
        raise Missing("a binomial coefficient has too many factors to write out")
    lowered = [top]
    for _ in range(count):
        lowered.append(node("-", lowered[-1], ONE))
    falling: Tree = ONE
    for factor in reversed(lowered[:-1]):
        falling = node("*", factor, falling)
    quotient = node("/", falling, node("factorial", constant(count)))
    return quotient, f"(choose_expanded {scope.script.text(top)} {count})"


def _binomial(scope: Scope, tree: Node, value: Value, x: Value, y: Value) -> Law | str:
    count = int(y.rational or 0)
    if x.rational is not None and x.is_integer and count >= 0:
        return applied("choose_is", *map(scope.script.in_digits, (x, y, value)), "computed")
    return falling_quotient(scope, x, count)


def turned(scope: Scope, angle: Tree, turns: int) -> Law:
    """A sine, at an angle that is less by whole turns."""
    less = node("-", angle, node("*", constant(turns), node("*", constant(2), PI)))
    return node("sin", less), f"(sin_turned {numeral(turns)} {scope.script.text(angle)})"


def as_sine(scope: Scope, angle: Tree) -> Law:
    shifted = node("+", angle, node("/", PI, constant(2)))
    return node("sin", shifted), f"(cos_is_sin {scope.script.text(angle)})"


def _reflected(scope: Scope, tree: Node, x: Value) -> Law:
    mirror = tree.on([node("neg", x)])
    proof = f"({tree.operation}_opposite {scope.script.text(x)})"
    return mirror if tree.operation == "cos" else node("neg", mirror), proof


def _is_negated(x: Value) -> bool:
    return bool(x.top) and all(coefficient < 0 for coefficient in x.top.values())


def _sin(scope: Scope, tree: Node, value: Value, x: Value) -> Law:
    if _is_negated(x):
        return _reflected(scope, tree, x)
    twelfths = int((x * constant(12) / PI).rational or 0)
    if twelfths > 12:
        return turned(scope, x, (twelfths + 11) // 24)
    if twelfths > 6:
        return node("sin", node("-", PI, x)), f"(sin_mirrored {scope.script.text(x)})"
    angle, sine, lemma = _SINES[twelfths]
    return sine, f"(eq_trans (f_equal sin {equal(scope, x, angle)}) {lemma})"


def _cos(scope: Scope, tree: Node, value: Value, x: Value) -> Law:
    return _reflected(scope, tree, x) if _is_negated(x) else as_sine(scope, x)


def _atan(scope: Scope, tree: Node, value: Value, x: Value) -> Law:
    if _is_negated(x):
        return _reflected(scope, tree, x)
    return (ZERO, "atan_0") if x is ZERO else (node("/", PI, constant(4)), "atan_1")


# Each takes a node, its value and its arguments. It proves the node equal to that value, or to
# a tree that is nearer to it.
LAWS: Mapping[str, Callable[..., Law | str]] = {
    "inv": _inverse,
    "root": _root,
    "ln": _ln,
    "log": _log,
    "exp": _exp,
    "pow": _power,
    "floor": _floor,
    "max": _maximum,
    ">": _exceeds,
    "factorial": _factorial,
    "binomial": _binomial,
    "sin": _sin,
    "cos": _cos,
    "atan": _atan,
}
