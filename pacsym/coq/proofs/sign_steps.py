"""A lemma for each step about signs: its facts, taken together, prove False."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial

from pacsym.coq.errors import Missing
from pacsym.coq.proofs.bounds import enclosed
from pacsym.coq.proofs.calculus import Calculus
from pacsym.coq.proofs.claim_steps import binders_for, use
from pacsym.coq.proofs.definedness import read_signs
from pacsym.coq.proofs.normal import equation, holds, integer, learn
from pacsym.coq.proofs.scope import Scope, Signed, signs_of
from pacsym.coq.proofs.script import SIGNS, Script, integrality
from pacsym.coq.proofs.signs import conclude, contradiction, need
from pacsym.coq.proofs.trees import (
    Node,
    Tree,
    applied,
    definition,
    letter,
    node,
    paired,
    replaced,
    substituted,
    summand,
)
from pacsym.kernel import rules
from pacsym.kernel.balls import Enclosure
from pacsym.kernel.balls import signs_of as signs_in
from pacsym.kernel.calculus import derivative
from pacsym.kernel.facts import NONNEGATIVE, NULL, POSITIVE, Fact
from pacsym.kernel.precision import precision
from pacsym.kernel.theorems import Proved, Theorem
from pacsym.kernel.values import ONE, ZERO, Exponent, Value, constant

_Part = tuple[Tree, Signed]
Pairs = Sequence[tuple[Value, Value]]


def sign_lemma(script: Script, theorem: Theorem) -> tuple[str, str]:
    """The statement and the proof."""
    variables = script.variables_of(theorem.facts)
    scope = Scope(script, variables)
    statement, binders = binders_for(script, variables)
    for value, signs in theorem.facts.items():
        binders.append(scope.fresh())
        statement += f"{script.has(value, signs)} -> "
        scope.assume(value, signs, binders[-1])
    end = scope.absurdity or _RULES[theorem.rule](scope, *theorem.arguments) or scope.absurdity
    if end is None:
        raise Missing("its facts were not shown to clash")
    return statement + "False", scope.whole_proof(end, binders)


def _combined(operation: str, *operands: _Part, degree: int = 0) -> _Part:
    trees, signs = zip(*operands, strict=True)
    return node(operation, *trees, degree=degree), signs_of(operation, signs, degree)


def _arithmetic(scope: Scope, summands: Sequence[Sequence[tuple[Fact, int]]]) -> None:
    def power(fact: Fact, exponent: int) -> _Part:
        found: _Part = fact.value, (fact.signs, need(scope, *fact))
        found = _combined("inv", found) if exponent < 0 else found
        return _combined("^", found, degree=abs(exponent)) if abs(exponent) > 1 else found

    def product(factors: Sequence[tuple[Fact, int]]) -> _Part:
        powers = [power(*factor) for factor in factors if factor[1]]
        return paired(powers or [(ONE, scope.known(ONE))], partial(_combined, "*"))

    total, (signs, proof) = paired(list(map(product, summands)), partial(_combined, "+"))
    learn(scope, total, signs, proof, ZERO)


def _resolve(scope: Scope, first: Theorem, cuts: Sequence[tuple[Value, Theorem]]) -> str:
    """The cuts are undone from the last. Each leaves one case to its theorem, and goes on."""
    before, theorem = [], first
    for cut in cuts:
        before.append(theorem.facts[cut[0]])
        theorem = rules.resolve(theorem, (cut,))
    opened = []
    for (value, other), kept in zip(reversed(cuts), reversed(before), strict=True):
        ruled_out, name = other.facts[value], scope.fresh()
        either = need(scope, value, kept | ruled_out)
        case = scope.inner()
        _suppose(case, value, ruled_out, name)
        sets = " ".join(SIGNS[signs] for signs in (ruled_out, kept, kept | ruled_out))
        closed = case.closed(contradiction(case, other), [name])
        split = f"by_cases {sets} {scope.script.text(value)} {either} eq_refl {closed}"
        opened.append((scope, split, name))
        scope = scope.inner()
        _suppose(scope, value, kept, name)
    end = contradiction(scope, first)
    for outer, split, name in reversed(opened):
        end, scope = f"{split}\n  {scope.closed(end, [name])}", outer
    return end


def _suppose(scope: Scope, value: Value, signs: int, name: str) -> None:
    scope.signs.pop(value, None)
    scope.assume(value, signs, name)


def _instance(scope: Scope, theorem: Theorem, pairs: Pairs) -> str:
    script, put = scope.script, rules.putting(pairs)
    new = {variable: value for variable, (_, value) in put.new.items()}
    variables = script.variables_of(theorem.facts)
    values = [new.get(variable, variable.value) for variable in variables]
    whole = [integer(scope, v) for v, old in zip(values, variables, strict=True) if old.is_integer]
    facts = [holds(scope, substituted(v, new), signs, put(v)) for v, signs in theorem.facts.items()]
    return applied(script.step(theorem), *map(script.text, values), *whole, *facts)


def _rewrite(scope: Scope, fact: Fact, old: Value, new: Value) -> None:
    script, (value, signs), put = scope.script, fact, rules.replacing(old, new)
    [(inner, (unit, _))] = put.new.items()

    def with_one(tree: Tree) -> Tree:
        if unit == 1:
            return substituted(value, {inner: tree})

        def power(exponent: Exponent) -> Tree:
            return node("pow", tree, constant(Fraction(exponent) / unit))

        return replaced(value, {inner: power})

    gap = holds(scope, node("-", old, new), NULL)
    same = f"(by_difference Zero {script.text(old)} {script.text(new)} {gap})"
    before = need(scope, value, signs) if unit == 1 else holds(scope, with_one(old), signs, value)
    function = script.abstraction(hole := letter("hole"), with_one(hole))
    after = f"(forwards {SIGNS[signs]} (f_equal {function} {same}) {before})"
    learn(scope, with_one(new), signs, after, put(value))


def _enclose(
    scope: Scope, value: Value, box: Sequence[tuple[Value, Value, Value]], bits: int
) -> None:
    with precision(bits):
        signs = signs_in(Enclosure(rules.balls_of(box))(value))
    ends = {name: (low, high) for name, low, high in box}
    scope.assume(value, signs, enclosed(scope, value, signs, ends))


def _between(
    scope: Scope, name: Value, low: Value, high: Value, above: int
) -> tuple[Scope, list[str]]:
    """A scope in which a variable is above its lower end, or at it, and below its upper end."""
    inner, proofs = scope.inner(), [scope.fresh(), scope.fresh()]
    inner.variables += name.atoms
    learn(inner, node("-", name, low), above, proofs[0])
    learn(inner, node("-", high, name), POSITIVE, proofs[1])
    return inner, proofs


def _mean_value(
    scope: Scope, fact: Fact, name: Value, low: Value, high: Value, theorems: Sequence[Theorem]
) -> None:
    script, (value, signs), variable = scope.script, fact, rules.as_variable(name, "real")
    tree, slope = substituted(value, {variable: name}), derivative(value, variable)
    function = script.abstraction(name, value)
    ends = [
        scope.have(
            f"continuous {function} {script.text(end)}", Calculus(scope, name, end).continuity(tree)
        )
        for end in (low, high)
    ]
    inner, inside = _between(scope, name, low, high, POSITIVE)
    for goal, theorem in zip(rules.mean_value_goals(value, name, signs), theorems, strict=True):
        conclude(inner, goal.fact, theorem)
    raw, proof = Calculus(inner, name, name).slope(tree)
    statement = f"slope {function} {script.text(name)} {script.text(raw)}"
    proof = f"(slope_equal {inner.have(statement, proof)} {equation(inner, raw, slope)[1]})"
    throughout = inner.closed(
        f"conj {proof} {need(inner, slope, signs)}", [script.text(name), *inside]
    )
    order = holds(scope, node("-", high, low), POSITIVE)
    texts = [function, script.abstraction(name, slope), script.text(low), script.text(high)]
    proof = applied("mean_value", SIGNS[signs], *texts, order, *ends, throughout)
    rise = node("-", *(substituted(value, {variable: end}) for end in (high, low)))
    learn(scope, rise, signs, proof, rules.across(value, name, low, high)[0])


def _induction(
    scope: Scope, fact: Fact, name: Value, low: Value, high: Value, theorems: Sequence[Theorem]
) -> None:
    script, (value, signs), variable = scope.script, fact, rules.as_variable(name, "integer")

    def at(tree: Tree) -> Tree:
        return substituted(value, {variable: tree})

    def expected(end: Value) -> Value:
        return rules.putting([(name, end)])(value)

    inner, inside = _between(scope, name, low, high, NONNEGATIVE)
    inner.assume(value, signs, hypothesis := scope.fresh())
    for goal, theorem in zip(rules.induction_goals(fact, name), theorems, strict=True):
        conclude(inner, goal.fact, theorem)
    n = script.text(name)
    following = holds(inner, at(node("+", name, ONE)), signs, expected(name + ONE))
    proof = applied(
        "by_induction",
        f"(fun {n} => {script.has(value, signs)})",
        *(script.text(end) for end in (low, high)),
        *(integer(scope, end) for end in (low, high)),
        holds(scope, node("-", high, low), NONNEGATIVE),
        holds(scope, at(low), signs, expected(low)),
        inner.closed(following, [n, integrality(n), *inside, hypothesis]),
    )
    learn(scope, at(high), signs, proof, expected(high))


def _opened(scope: Scope, value: Value) -> tuple[Node, str]:
    total = definition(value)
    if not isinstance(total, Node):
        raise TypeError("not a sum")
    limits = " ".join(integer(scope, end) for end in total.args[:2])
    return total, f"{scope.script.summand(total)} {limits}"


def _empty_sum(scope: Scope, value: Value) -> None:
    total, args = _opened(scope, value)
    order = holds(scope, node("-", *total.args[:2]), POSITIVE)
    learn(scope, value, NULL, f"(sum_is_empty {args} {order})")


def _last_term(scope: Scope, value: Value) -> None:
    total, args = _opened(scope, value)
    low, high, *parameters = total.args
    split = node("+", total.on([low, node("-", high, ONE), *parameters]), summand(total, high))
    same = f"(sum_ends {args} {holds(scope, node('-', high, low), NONNEGATIVE)})"
    gap = applied("difference_has Zero", scope.script.text(value), scope.script.text(split), same)
    learn(scope, node("-", value, split), NULL, gap, value - rules.without_last_term(value)[0])


def _specialise(scope: Scope, proved: Proved, values: Mapping[str, Value]) -> None:
    scope.variables += scope.script.variables_of(values.values())
    use(scope, proved, {name: values[name] for name in proved.claim.variables})
    read_signs(scope)


# Each gives a proof of False, or teaches the scope a fact that clashes with those that it has.
_RULES: Mapping[str, Callable[..., str | None]] = {
    "arithmetic": _arithmetic,
    "resolve": _resolve,
    "instance": _instance,
    "rewrite": _rewrite,
    "enclose": _enclose,
    "mean_value": _mean_value,
    "induction": _induction,
    "empty_sum": _empty_sum,
    "last_term": _last_term,
    "specialise": _specialise,
}
