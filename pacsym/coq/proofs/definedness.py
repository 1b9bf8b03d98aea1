"""Conditions as they are written: their Coq text, using them, and proving them.

Here every number is real and every function has one spelling. So putting terms into a condition
gives the text of the new condition, and the rules about claims have little to prove.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from math import floor
from typing import NamedTuple

from pacsym.coq.conditions import COQ_RELATIONS, Condition, Property, Throughout
from pacsym.coq.errors import Missing
from pacsym.coq.proofs.bounds import enclosed
from pacsym.coq.proofs.laws import integer_by_form
from pacsym.coq.proofs.normal import equation, holds, integer, learn, normal
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import SIGNS, Script, integrality
from pacsym.coq.proofs.signs import conclude, find
from pacsym.coq.proofs.trees import (
    Names,
    Node,
    Tree,
    applied,
    from_term,
    node,
    numeral,
    variables_in,
)
from pacsym.kernel import Rejected
from pacsym.kernel.facts import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NONZERO, NULL, POSITIVE, SIGN
from pacsym.kernel.values import Atom, Value, atom
from pacsym.terms import FUNCTIONS, Relation, Term, apply, fresh_name


def allowed(relation: Relation) -> int:
    return sum(SIGN[sign] for sign in relation.signs)


def conjunction(proofs: Sequence[str]) -> str:
    if not proofs:
        return "I"
    return (
        "".join(f"(conj {proof} " for proof in proofs[:-1]) + proofs[-1] + ")" * (len(proofs) - 1)
    )


def conjuncts(scope: Scope, proof: str, count: int) -> list[str]:
    """From a proof of so many things together, one of each."""
    found, rest = [], scope.have(None, proof)
    for _ in range(count - 1):
        found.append(f"(proj1 {rest})")
        rest = scope.have(None, f"proj2 {rest}")
    return [*found, rest][:count]


def _index(name: str, variables: Collection[Atom]) -> Atom:
    """The variable that the kernel takes for an index."""
    return atom("integer", label=fresh_name(name, {str(inner.label) for inner in variables}))


def said(script: Script, condition: Condition, names: Names, variables: Collection[Atom]) -> str:
    def text(term: Term) -> str:
        return script.named(from_term(term, names))

    if isinstance(condition, Relation):
        return f"{text(condition.left)} {COQ_RELATIONS[condition.op]} {text(condition.right)}"
    if isinstance(condition, Property):
        return " ".join([condition.name, *map(text, condition.args)])
    index = _index(condition.index, variables)
    inside, i = {**names, condition.index: index.value}, script.variable(index)
    inner = " /\\ ".join(said(script, c, inside, [*variables, index]) for c in condition.inner)
    limits = f"{text(condition.low)} <= {i} -> {i} <= {text(condition.high)}"
    return f"(forall {i}, is_integer {i} -> {limits} -> {inner})"


def grant(scope: Scope, condition: Condition, names: Names, proof: str) -> None:
    """Takes a condition as known."""
    text = said(scope.script, condition, names, scope.variables)
    if text not in scope.conditions:
        scope.conditions[text] = proof = scope.have(text, proof)
        waiting = scope.ranged if isinstance(condition, Throughout) else scope.unread
        waiting.append((condition, names, proof))


def grant_all(scope: Scope, conditions: Sequence[Condition], names: Names, proof: str) -> None:
    for condition, part in zip(conditions, conjuncts(scope, proof, len(conditions)), strict=True):
        grant(scope, condition, names, part)


def read_signs(scope: Scope) -> None:
    """Learns what the known conditions say of signs, which takes their normal forms."""
    while scope.unread:
        condition, names, proof = scope.unread.pop(0)
        # One that cannot be read is only of no use.
        with suppress(Missing, Rejected):
            if isinstance(condition, Relation):
                sides = [from_term(side, names) for side in (condition.left, condition.right)]
                signs = allowed(condition)
                gap = applied("difference_has", SIGNS[signs], *map(scope.script.text, sides), proof)
                learn(scope, node("-", *sides), signs, gap)
            elif isinstance(condition, Property) and condition.name == "power_is_defined":
                base, exponent = (from_term(arg, names) for arg in condition.args)
                _read_power(scope, base, exponent, proof)


def _read_power(scope: Scope, base: Tree, exponent: Tree, proof: str) -> None:
    value, same = equation(scope, exponent)
    if (number := value.rational) is None:
        return
    text = scope.script.text
    if number < 0:
        below = holds(scope, exponent, NEGATIVE)
        learn(
            scope, base, NONZERO, applied("base_nonzero", text(base), text(exponent), proof, below)
        )
    if number.denominator > 1:
        low = numeral(floor(number))
        inside = scope.script.lemma("rounding", f"{low} < {numeral(number)} < {low} + 1", "lra.")
        fractional = f"(fun h => not_integer {low} _ {inside} (integer_equal (eq_sym {same}) h))"
        learn(
            scope,
            base,
            NONNEGATIVE,
            applied("base_nonneg", text(base), text(exponent), proof, fractional),
        )


def use_owed(scope: Scope) -> None:
    """Learns each goal of the step whose own assumptions are known here."""
    waiting, scope.owed = scope.owed, []
    for goal, theorem in waiting:
        if {*goal.indices} <= {*scope.variables} and all(scope.lookup(*f) for f in goal.given):
            conclude(scope, goal.fact, theorem)
        else:
            scope.owed.append((goal, theorem))


class Range(NamedTuple):
    """A scope in which an index is between its limits, and the binders that open it."""

    scope: Scope
    names: Names
    binders: list[str]


def ranging(scope: Scope, name: str, low: Term, high: Term, names: Names) -> Range:
    index, inner = _index(name, scope.variables), scope.inner()
    inner.variables.append(index)
    i, above, below = scope.script.variable(index), scope.fresh(), scope.fresh()
    first, last = from_term(low, names), from_term(high, names)
    read_signs(inner)
    for left, right, proof in ((first, index.value, above), (index.value, last, below)):
        gap = applied("difference_has NonPos", *map(scope.script.text, (left, right)), proof)
        learn(inner, node("-", left, right), NONPOSITIVE, gap)
    for known, its_names, proof in scope.ranged:
        if isinstance(known, Throughout) and (first, last) == tuple(
            from_term(end, its_names) for end in (known.low, known.high)
        ):
            at_index = applied(proof, i, integrality(i), above, below)
            grant_all(inner, known.inner, {**its_names, known.index: index.value}, at_index)
    use_owed(inner)
    return Range(inner, {**names, name: index.value}, [i, integrality(i), above, below])


def prove(scope: Scope, condition: Condition, names: Names) -> str:
    text = said(scope.script, condition, names, scope.variables)
    if text not in scope.conditions:
        proof = _prove(scope, condition, names)
        if isinstance(condition, Throughout):
            grant(scope, condition, names, proof)
        else:
            scope.conditions[text] = scope.have(text, proof)
    return scope.conditions[text]


def prove_all(scope: Scope, conditions: Iterable[Condition], names: Names) -> list[str]:
    return [prove(scope, condition, names) for condition in conditions]


def _prove(scope: Scope, condition: Condition, names: Names) -> str:
    if isinstance(condition, Throughout):
        inner, inside, binders = ranging(
            scope, condition.index, condition.low, condition.high, names
        )
        return inner.closed(conjunction(prove_all(inner, condition.inner, inside)), binders)
    if isinstance(condition, Relation):
        sides = [from_term(side, names) for side in (condition.left, condition.right)]
        gap = _has(scope, node("-", *sides), signs := allowed(condition))
        return applied("by_difference", SIGNS[signs], *map(scope.script.text, sides), gap)
    trees = [from_term(arg, names) for arg in condition.args]
    if condition.name == "power_is_defined":
        return power_is_defined(scope, *trees)
    if condition.name == "is_integer":
        return _integer(scope, condition.args[0], names)
    with suppress(Missing):
        return f"(or_introl {_integer(scope, condition.args[1], names)})"
    plain = FUNCTIONS["binomial"].conditions(condition.args)
    return f"(or_intror {conjunction(prove_all(scope, plain, names))})"


def _has(scope: Scope, tree: Tree, signs: int) -> str:
    def by_normal_form() -> str:
        # Two plain numbers need none of the conditions, which can be slow to read.
        if not (isinstance(tree, Node) and all(map(_is_number, tree.args))):
            read_signs(scope)
        return holds(scope, tree, signs)

    if scope.box is None or not all(inner.value in scope.box for inner in variables_in(tree)):
        return by_normal_form()
    try:
        return enclosed(scope, tree, signs, scope.box)
    except Missing as cause:
        # Bounds cannot show that two irrational numbers are equal, and the normal form often can.
        try:
            return by_normal_form()
        except (Missing, Rejected):
            raise cause from None


def _is_number(tree: Tree) -> bool:
    return isinstance(tree, Value) and tree.rational is not None


def _integer(scope: Scope, term: Term, names: Names) -> str:
    tree = from_term(term, names)
    if proof := integer_by_form(scope, tree):
        return proof
    is_whole = Relation(term, "==", apply("floor", term))
    if scope.box is not None or said(scope.script, is_whole, names, ()) in scope.conditions:
        return f"(integer_equal {prove(scope, is_whole, names)} (integer_floor _))"
    read_signs(scope)
    return integer(scope, tree)


def power_is_defined(scope: Scope, base: Tree, exponent: Tree) -> str:
    script = scope.script
    x, y = script.text(base), script.text(exponent)
    if known := scope.conditions.get(
        f"power_is_defined {script.named(base)} {script.named(exponent)}"
    ):
        return known
    read_signs(scope)
    with suppress(Missing):
        if scope.box is not None or find(scope, normal(scope, base)[0], POSITIVE):
            return f"(defined_above {y} {_has(scope, base, POSITIVE)})"
    is_whole = bool(integer_by_form(scope, exponent)) or normal(scope, exponent)[0].is_integer
    if is_whole:
        start = f"defined_by_exponent {x} {y} {integer(scope, exponent)}"
    else:
        try:
            start = f"defined_by_base {x} {y} {_has(scope, base, NONNEGATIVE)}"
        except Missing:
            start = f"defined_by_exponent {x} {y} {integer(scope, exponent)}"
    return f"({start} {_where_zero(scope, base, exponent)})"


def _where_zero(scope: Scope, base: Tree, exponent: Tree) -> str:
    """That the exponent is not negative where the base is 0."""

    def attempt() -> str:
        inner, name = scope.inner(), scope.fresh()
        learn(inner, base, NULL, name)
        use_owed(inner)
        return inner.closed(_has(inner, exponent, NONNEGATIVE), [name])

    find(scope, normal(scope, base)[0], NONZERO)
    with suppress(Missing):
        return attempt()
    holds(scope, base, NONZERO)
    return attempt()
