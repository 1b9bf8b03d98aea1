"""Proofs that a value has a sign: from a hypothesis, from its form, or from a theorem.

The kernel takes some of these for granted, such as that the factors of a divisor are not zero.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from pacsym.coq.errors import Missing, NotExported
from pacsym.coq.proofs.identities import Parts, identity
from pacsym.coq.proofs.scope import Scope, Signed, met, of_number, signs_of, weakened
from pacsym.coq.proofs.script import SIGNS, integrality
from pacsym.coq.proofs.search import searched
from pacsym.coq.proofs.trees import Node, Tree, applied, definition, evaluated, folded, node, raised
from pacsym.kernel import Rejected
from pacsym.kernel.facts import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Fact,
    conditions,
)
from pacsym.kernel.functions import lone_atom
from pacsym.kernel.theorems import Theorem
from pacsym.kernel.values import (
    ONE,
    UNIT,
    Atom,
    Exponent,
    Value,
    constant,
    content,
    factors,
    monomial,
    times,
)


def need(scope: Scope, value: Value, signs: int) -> str:
    if proof := find(scope, value, signs):
        return proof
    if not scope.sought and value.rational is None and (proof := _by_search(scope, value, signs)):
        return proof
    raise Missing("the sign of a part was not proved")


def find(scope: Scope, value: Value, signs: int) -> str | None:
    """A proof, if there is one that takes no search."""
    if (proof := scope.lookup(value, signs)) or value.rational is not None:
        return proof
    if Fact(value, signs) in scope.sought:
        return None
    scope.sought.append(Fact(value, signs))
    try:
        own, proof = _by_form(scope, value)
        if own & ~signs == NULL and (nonzero := _nonzero(scope, value)):
            scope.assume(value, NONZERO, nonzero)
        if own & ~signs in (0, NULL):
            scope.assume(value, own, proof)
    finally:
        scope.sought.pop()
    return scope.lookup(value, signs)


def equal(scope: Scope, left: Tree, right: Tree, parts: Parts | None = None) -> str:
    return identity(scope, left, right, partial(need, scope), parts)


def contradiction(scope: Scope, theorem: Theorem) -> str:
    """A proof of False, from a theorem all of whose facts hold here."""
    if scope.absurdity:
        return scope.absurdity
    script = scope.script
    variables = script.variables_of(theorem.facts)
    names = list(map(script.variable, variables))
    whole = [integrality(script.variable(inner)) for inner in variables if inner.is_integer]
    facts = [need(scope, value, signs) for value, signs in theorem.facts.items()]
    return applied(script.step(theorem), *names, *whole, *facts)


def conclude(scope: Scope, fact: Fact, theorem: Theorem) -> None:
    """Learns a fact from a theorem that rules out its opposite."""
    if scope.lookup(*fact):
        return
    value, signs = fact
    inner, name, others = scope.inner(), scope.fresh(), ANY & ~signs
    inner.assume(value, others, name)
    refutation = inner.closed(
        contradiction(inner, theorem), [f"({name} : {scope.script.has(value, others)})"]
    )
    text = scope.script.text(value)
    proof = f"(by_contradiction {SIGNS[signs]} {SIGNS[others]} {text} eq_refl {refutation})"
    scope.assume(value, signs, proof)


def _by_search(scope: Scope, value: Value, signs: int) -> str | None:
    # The prover can use a fact only if it knows that the value is defined.
    for known in (*scope.signs, value):
        for condition in conditions(known):
            find(scope, *condition)
    facts = [Fact(known, own) for known, (own, _) in scope.signs.items()]
    if theorem := searched(facts, Fact(value, signs)):
        scope.sought.append(Fact(value, ANY))
        try:
            with suppress(NotExported):
                conclude(scope, Fact(value, signs), theorem)
        finally:
            scope.sought.pop()
    return scope.lookup(value, signs)


def _by_form(scope: Scope, tree: Tree) -> Signed:
    """The signs that follow from those that are known of the terms and factors."""
    if isinstance(tree, Node):
        if tree.operation != "root":
            return signs_of(tree.operation, [_by_form(scope, a) for a in tree.args], tree.degree)
        if under := weakened(_by_form(scope, tree.args[0]), POSITIVE):
            return POSITIVE, f"(root_pos {tree.degree} {under})"
        return NONNEGATIVE, f"(root_nonneg {tree.degree} {scope.script.text(tree.args[0])})"
    known = scope.known(tree)
    if known[0] in (NEGATIVE, NULL, POSITIVE):
        return known
    inner = lone_atom(tree)
    found = _of_atom(scope, inner) if inner else _by_form(scope, definition(tree))
    if found is None or not known[0] & ~found[0] or not known[0] & found[0]:
        return known
    found = found[0], f"({found[1]} : {scope.script.has(tree, found[0])})"
    return met(known, found) if found[0] & ~known[0] else found


def _of_atom(scope: Scope, inner: Atom) -> Signed | None:
    text = scope.script.text
    if inner.kind == "pi":
        return POSITIVE, "PI_RGT_0"
    if inner.kind == "exp":
        return POSITIVE, f"(exp_pos {text(inner.args[0])})"
    if inner.kind == "log" and (number := inner.args[0].rational) and number > 1:
        gap = equal(scope, node("-", inner.args[0], ONE), constant(number - 1))
        return POSITIVE, f"(ln_pos (backwards Pos {gap} {of_number(number - 1)[1]}))"
    if inner.kind == "max" and inner.args[0] is -inner.args[1]:
        with suppress(Missing):
            nonzero = need(scope, inner.args[0], NONZERO)
            opposite = equal(scope, node("neg", inner.args[0]), inner.args[1])
            return POSITIVE, f"(abs_positive {opposite} {nonzero})"
    return None


def _nonzero(scope: Scope, value: Value) -> str | None:
    with suppress(Missing):
        return _from_factors(scope, value)
    for multiple, proof in _multiples(scope, value):
        with suppress(Missing):
            return _as_factor(scope, value, multiple, proof)
    return _under_root(scope, value)


def _by_root(inner: Atom, exponent: Exponent) -> Tree:
    """A power of an atom, as a power of one of its roots."""
    return raised(inner.raised(Fraction(1, exponent.denominator)), exponent.numerator)


def _from_factors(scope: Scope, value: Value) -> str:
    number, shift, polynomials = factors(value)
    if lone_atom(value) or (shift is UNIT and [n for _, n in polynomials] == [1]):
        raise Missing("it has no factors")

    def signed(tree: Tree) -> Signed:
        if isinstance(tree, Node):
            return signs_of(tree.operation, list(map(signed, tree.args)), tree.degree)
        root = definition(tree)
        if isinstance(root, Node) and root.operation == "root":
            [under] = [arg for arg in root.args if isinstance(arg, Value)]
            return POSITIVE, f"(root_pos {root.degree} {need(scope, under, POSITIVE)})"
        return NONZERO, need(scope, tree, NONZERO)

    parts = [_by_root(*pair) for pair in shift.powers.items()]
    parts += [raised(*pair) for pair in polynomials]
    factored = folded("*", [constant(number), *parts], ONE)
    proof = weakened(signed(factored), NONZERO)
    return f"(backwards NonZero {equal(scope, value, factored)} {proof})"


def _nonzero_values(scope: Scope) -> list[tuple[Value, str]]:
    found = ((value, weakened(known, NONZERO)) for value, known in scope.signs.items())
    return [(value, proof) for value, proof in found if proof]


def _multiples(scope: Scope, value: Value) -> Iterator[tuple[Tree, str]]:
    """What is known not to be zero and has the value for a factor."""
    known = _nonzero_values(scope)
    yield from ((other, proof) for other, proof in known if _divides(value, other))
    # The product of two sums with roots can have a factor that neither has.
    rooted = [pair for pair in known if len(pair[0].top) > 1 and _has_root(pair[0])]
    for place, (first, one) in enumerate(rooted):
        for second, other in rooted[place:]:
            with suppress(Rejected):
                if _divides(value, first * second):
                    both = signs_of("*", [(NONZERO, one), (NONZERO, other)])
                    yield node("*", first, second), both[1]


def _has_root(value: Value) -> bool:
    return any(inner.kind == "base" for m in value.top for inner in m.powers)


def _divides(value: Value, other: Value) -> bool:
    if not value.atoms <= other.atoms:
        return False
    rest, own = other / value, content(other.top).powers
    return len(rest.bottom) <= len(other.bottom) and (
        all(e >= min(0, own.get(inner, 0)) for inner, e in content(rest.top).powers.items())
    )


def _as_factor(scope: Scope, value: Value, multiple: Tree, proof: str) -> str:
    split = equal(scope, multiple, node("*", value, evaluated(multiple) / value))
    return f"(factor_nonzero {split} {proof})"


def _under_root(scope: Scope, value: Value) -> str | None:
    """A root that is not zero has something under it that is not zero."""
    for other, proof in _nonzero_values(scope):
        for inner, exponent in content(other.top).powers.items():
            under = inner.value
            if exponent < 0 or exponent.denominator == 1 or not value.atoms <= under.atoms:
                continue
            if scope.lookup(under, POSITIVE):
                continue
            root = monomial({inner: Fraction(1, exponent.denominator)})
            rest = Value({times(m, root, -1): c for m, c in other.top.items()}, other.bottom)
            with suppress(Missing):
                split = equal(scope, other, node("*", inner.raised(root.powers[inner]), rest))
                nonzero = f"(factor_nonzero {split} {proof})"
                text = scope.script.text(under)
                scope.assume(
                    under, POSITIVE, f"(under_root_pos {exponent.denominator} {text} {nonzero})"
                )
                return scope.lookup(value, NONZERO) or _nonzero(scope, value)
    return None
