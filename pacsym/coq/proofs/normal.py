"""The kernel's normal form of a tree, with a Coq proof that the two are equal.

The kernel gives the value at each node. `laws` cites the lemma for what it did there.
"""

from collections.abc import Iterable
from fractions import Fraction

from pacsym.coq.errors import Missing
from pacsym.coq.proofs.laws import LAWS, Law, integer_by_form
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import SIGNS
from pacsym.coq.proofs.signs import equal, need
from pacsym.coq.proofs.trees import (
    Node,
    Tree,
    applied,
    definition,
    evaluated,
    node,
    numeral,
)
from pacsym.kernel import functions
from pacsym.kernel.atoms import built
from pacsym.kernel.facts import NULL
from pacsym.kernel.values import (
    ONE,
    ZERO,
    Value,
    atom,
    constant,
)

# A value, and a proof that a tree equals it. None is for what Coq sees by unfolding.
Normal = tuple[Value, str | None]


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
    # The kernel takes a root of an exponential into its exponent before it looks at that.
    if (
        tree.operation == "root"
        and isinstance(under := tree.args[0], Node)
        and under.operation == "exp"
    ):
        [power] = under.args
        scaled = node("exp", node("*", constant(Fraction(1, tree.degree)), power))
        proof = applied("root_of_exp", tree.degree, scope.script.text(power))
        return _through(scope, tree, (scaled, proof))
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
    law = LAWS[tree.operation](scope, tree, value, *values)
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
