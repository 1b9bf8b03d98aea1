"""The kernel's normal form of a tree, with a Coq proof that the two are equal.

The kernel gives the value at each node. The library has a lemma for each law that it used.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import partial

from flint import fmpq

from pacsym.coq.errors import Missing
from pacsym.coq.scope import Scope
from pacsym.coq.script import SIGNS, integrality
from pacsym.coq.signs import equal, need
from pacsym.coq.trees import (
    Node,
    Tree,
    applied,
    definition,
    evaluated,
    folded,
    fraction,
    node,
    numeral,
    paired,
)
from pacsym.kernel import functions
from pacsym.kernel.atoms import built
from pacsym.kernel.facts import NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE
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

# A value, and a proof that a tree equals it. None is for what Coq sees by unfolding.
Normal = tuple[Value, str | None]
# A tree, and a proof that another equals it.
Law = tuple[Tree, str]

PI = atom("pi").value
# The sine of so many twelfths of pi, with the way in which the library writes that angle.
_SINES: Mapping[int, tuple[Tree, Tree, str]] = {
    0: (ZERO, ZERO, "sin_0"),
    2: (node("/", PI, constant(6)), HALF, "sin_PI6"),
    3: (
        node("/", PI, constant(4)),
        node("/", ONE, node("root", constant(2), degree=2)),
        "sin_quarter",
    ),
    4: (
        node("/", PI, constant(3)),
        node("/", node("root", constant(3), degree=2), constant(2)),
        "sin_third",
    ),
    6: (node("/", PI, constant(2)), ONE, "sin_PI2"),
}
_MAX_FALLING = 60
_INTEGER_LEMMAS = {
    "+": "integer_add",
    "-": "integer_sub",
    "*": "integer_mul",
    "neg": "integer_opp",
    "max": "integer_max",
    "factorial": "integer_factorial",
    "binomial": "integer_choose",
}


def normal(scope: Scope, tree: Tree) -> Normal:
    if isinstance(tree, Value):
        return tree, None
    if tree not in scope.normal_forms:
        value, proof = _normal(scope, tree)
        if proof and not proof.isalnum():
            proof = scope.have(f"{scope.script.text(tree)} = {scope.script.text(value)}", proof)
        scope.normal_forms[tree] = value, proof
    return scope.normal_forms[tree]


def equation(scope: Scope, tree: Tree, expected: Value | None = None) -> tuple[Value, str]:
    """The same, with a proof in every case.

    With roots, a value can have two normal forms. If the kernel came to another, that is given.
    """
    value, proof = normal(scope, tree)
    proof = proof or f"(@eq_refl R {scope.script.text(value)})"
    if expected is None or expected is value:
        return value, proof
    if value - expected is not ZERO:
        raise Missing("a value has another normal form than the kernel gave it")
    return expected, f"(eq_trans {proof} {equal(scope, value, expected)})"


def holds(scope: Scope, tree: Tree, signs: int, expected: Value | None = None) -> str:
    """A proof that a tree has one of the signs."""
    value, proof = equation(scope, tree, expected)
    has = need(scope, value, signs)
    if tree is value:
        return has
    texts = " ".join(map(scope.script.text, (tree, value)))
    return f"(@backwards {SIGNS[signs]} {texts} {proof} {has})"


def learn(scope: Scope, tree: Tree, signs: int, proof: str, expected: Value | None = None) -> None:
    value, same = equation(scope, tree, expected)
    texts = " ".join(map(scope.script.text, (tree, value)))
    scope.assume(value, signs, f"(@forwards {SIGNS[signs]} {texts} {same} {proof})")


def congruence(head: str, proofs: Iterable[str]) -> str:
    """From proofs that the arguments of a function are equal, one that its values are."""
    proof = f"(eq_refl {head})"
    for argument in proofs:
        proof = f"(at_equals {proof} {argument})"
    return proof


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
        lemma = "integer_floor" if tree.operation == "floor" else "integer_exceeds"
        return applied(lemma, *map(text, tree.args))
    lemma = (
        f"integer_pow {tree.degree}"
        if tree.operation == "^"
        else _INTEGER_LEMMAS.get(tree.operation, "")
    )
    proofs = [integer_by_form(scope, arg) for arg in tree.args] if lemma else [None]
    return applied(lemma, *proofs) if all(proofs) else None


def integer(scope: Scope, tree: Tree) -> str:
    """A proof that a tree is an integer."""
    if proof := integer_by_form(scope, tree):
        return proof
    value, same = equation(scope, tree)
    if not (proof := integer_by_form(scope, value)):
        rounded = node("floor", value)
        text, gap = scope.script.text, holds(scope, node("-", value, rounded), NULL)
        whole = f"(by_difference Zero {text(value)} {text(rounded)} {gap})"
        proof = f"(integer_equal {whole} (integer_floor {text(value)}))"
    return f"(integer_equal {same} {proof})"


def _normal(scope: Scope, tree: Node) -> Normal:
    if _is_polynomial(tree):
        return _arithmetic(scope, tree)
    [first, *_] = tree.args or [ZERO]
    if tree.operation == "root" and isinstance(first, Node) and first.operation == "exp":
        [power] = first.args
        scaled = node("exp", node("*", constant(Fraction(1, tree.degree)), power))
        return _through(
            scope, tree, (scaled, f"(root_of_exp {tree.degree} {scope.script.text(power)})")
        )
    args = [normal(scope, arg) for arg in tree.args]
    values = [value for value, _ in args]
    if tree.args != tuple(values):
        if not any(proof for _, proof in args):
            return normal(scope, tree.on(values))
        proofs = (equation(scope, arg)[1] for arg in tree.args)
        return _through(scope, tree, (tree.on(values), congruence(scope.script.head(tree), proofs)))
    value = _value(tree, values)
    if definition(value) == tree:
        return value, None
    law = _LAWS[tree.operation](scope, tree, value, *values)
    return (value, law) if isinstance(law, str) else _through(scope, tree, law, value)


def _value(tree: Node, args: list[Value]) -> Value:
    match tree.operation:
        case "inv":
            return ONE / args[0]
        case "root":
            return functions.power(args[0], constant(Fraction(1, tree.degree)), [])
        case "sum" | "call":
            return atom(tree.operation, *args, label=tree.label).value
    return built("log" if tree.operation == "ln" else tree.operation, *args)


def _through(scope: Scope, tree: Tree, law: Law, expected: Value | None = None) -> Normal:
    middle, first = law
    value, second = equation(scope, middle, expected)
    texts = " ".join(map(scope.script.text, (tree, middle, value)))
    return value, f"(@eq_trans R {texts} {first} {second})"


def _is_polynomial(tree: Node) -> bool:
    return tree.operation in ("+", "-", "*", "/", "neg", "^")


def _arithmetic(scope: Scope, tree: Node) -> Normal:
    """One identity for all the arithmetic between a node and the functions below it."""
    parts: dict[Tree, tuple[Value, str]] = {}

    def split(part: Tree) -> tuple[Tree, Value]:
        if isinstance(part, Value) or not _is_polynomial(part):
            value, proof = normal(scope, part)
            if proof is None:
                return value, value
            parts[part] = value, proof
            return part, value
        if part.operation == "/":
            top, bottom = part.args
            (left, value), (divisor, _) = split(top), normal(scope, bottom)
            if isinstance(bottom, Value) and bottom.rational:
                return part.on([left, bottom]), value / divisor
            return node("*", left, split(node("inv", bottom))[0]), value / divisor
        trees, values = zip(*map(split, part.args), strict=True)
        return part.on(trees), evaluated(part.on(values))

    left, value = split(tree)
    if not parts and (left == definition(value) or _is_numeral(scope, left, value)):
        return value, None
    return value, equal(scope, left, value, parts)


def _is_numeral(scope: Scope, tree: Tree, value: Value) -> bool:
    return value.rational is not None and scope.script.in_digits(tree) == numeral(value.rational)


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
            factor, log, has_log = (
                node("inv", factor),
                node("neg", log),
                f"(inverse_has_ln {has_log})",
            )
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
        return node(
            "^", root, degree=count
        ), f"(power_fraction {count} {order} {sign(NONNEGATIVE)})"
    proof = f"(power_negative_fraction {count} {order} {sign(POSITIVE)})"
    return node("^", node("inv", root), degree=count), proof


def _power(scope: Scope, tree: Node, value: Value, x: Value, y: Value) -> Law:
    return rational_power(scope, x, y.rational or Fraction(0), lambda signs: need(scope, x, signs))


def _floor(scope: Scope, tree: Node, value: Value, x: Value) -> str:
    if value is x:
        return f"(floor_of_integer {integer(scope, x)})"
    low, text = map(scope.script.in_digits, (value, x))
    return f"(floor_is {low} {text} {scope.script.lemma('rounding', f'{low} <= {text} < {low} + 1', 'lra.')})"


def _maximum(scope: Scope, tree: Node, value: Value, x: Value, y: Value) -> str:
    lemma, signs = ("max_left", NONNEGATIVE) if value is x else ("max_right", NONPOSITIVE)
    return applied(lemma, *map(scope.script.text, (x, y)), holds(scope, node("-", x, y), signs))


def _exceeds(scope: Scope, tree: Node, value: Value, x: Value, y: Value) -> str:
    gap, texts = node("-", x, y), [scope.script.text(side) for side in (x, y)]
    if not (inner := functions.lone_atom(value)):
        lemma, signs = ("exceeds_1", POSITIVE) if value is ONE else ("exceeds_0", NONPOSITIVE)
        return applied(lemma, *texts, holds(scope, gap, signs))
    monic = inner.args[0]
    scale = (x - y) / monic
    texts += map(scope.script.text, (scale, monic))
    same = equal(scope, gap, node("*", scale, monic))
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
_LAWS: Mapping[str, Callable[..., Law | str]] = {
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
