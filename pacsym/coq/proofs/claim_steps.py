"""A lemma for each step about claims. It says: for all values of the variables, the premises and
the conditions of the domain give the relations, each with all that makes it defined."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from pacsym.coq.conditions import Condition, in_full, is_integer
from pacsym.coq.errors import Missing
from pacsym.coq.proofs.calculus import Calculus
from pacsym.coq.proofs.definedness import (
    allowed,
    conjunction,
    grant,
    grant_all,
    prove,
    prove_all,
    read_signs,
    said,
    use_owed,
)
from pacsym.coq.proofs.normal import congruence
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import SIGNS, Script, integrality
from pacsym.coq.proofs.signs import need
from pacsym.coq.proofs.trees import Names, Node, applied, from_term
from pacsym.kernel import Premise, Proved
from pacsym.kernel.facts import ANY, NONNEGATIVE, NONPOSITIVE, NONZERO
from pacsym.kernel.logic import obligations
from pacsym.kernel.theorems import Theorem
from pacsym.kernel.values import ZERO, Atom, Value, atom
from pacsym.terms import Call, Claim, Relation, Term, Variable, fresh_name, number


def own_names(claim: Claim) -> list[str]:
    return sorted(claim.variables | claim.domain.integers)


def fixed_names(premise: Premise) -> list[str]:
    return [name for name in own_names(premise.claim) if name in premise.fixed]


def all_names(claim: Claim, premises: Iterable[Premise] = ()) -> list[str]:
    return sorted({*own_names(claim), *(name for p in premises for name in fixed_names(p))})


def atoms_for(claim: Claim, names: Iterable[str]) -> dict[str, Atom]:
    integers = claim.domain.integers
    return {name: atom("integer" if name in integers else "real", label=name) for name in names}


def values_of(atoms: Mapping[str, Atom]) -> dict[str, Value]:
    return {name: inner.value for name, inner in atoms.items()}


def binders_for(
    script: Script, variables: Sequence[Atom], fixed: Sequence[Atom] = ()
) -> tuple[str, list[str]]:
    """How a statement about some variables begins, and the names that its proof begins with."""
    free = [script.variable(inner) for inner in variables if inner not in fixed]
    whole = [script.variable(inner) for inner in variables if inner.is_integer]
    start = f"forall {' '.join(free)} : R, " if free else ""
    return start + "".join(f"is_integer {n} -> " for n in whole), free + list(
        map(integrality, whole)
    )


def implication(script: Script, claim: Claim, atoms: Mapping[str, Atom]) -> str:
    names, variables = values_of(atoms), list(atoms.values())
    given = (said(script, c, names, variables) for c in in_full(claim.domain.conditions))
    shown = (said(script, c, names, variables) for c in in_full(claim.relations))
    return "".join(f"{condition} -> " for condition in given) + " /\\ ".join(shown)


def premise_text(script: Script, premise: Premise, names: Names) -> str:
    """A premise, at these values of its fixed variables."""
    atoms = atoms_for(premise.claim, own_names(premise.claim))
    fixed = [atoms[name] for name in fixed_names(premise)]
    body = binders_for(script, list(atoms.values()), fixed)[0] + implication(
        script, premise.claim, atoms
    )
    name = script.define("assumed_", map(script.variable, fixed), body)
    return applied(name, *(script.text(names[name]) for name in fixed_names(premise)))


def claim_lemma(script: Script, proved: Proved) -> tuple[str, str]:
    """The statement and the proof."""
    claim, atoms = proved.claim, atoms_for(proved.claim, all_names(proved.claim, proved.premises))
    names, scope = values_of(atoms), Scope(script, atoms.values())
    statement, binders = binders_for(script, list(atoms.values()))
    for premise in proved.premises:
        statement += f"{(text := premise_text(script, premise, names))} -> "
        binders.append(scope.fresh())
        scope.conditions[text] = binders[-1]
    statement += implication(script, claim, atoms)
    if proved.rule == "axiom":
        return statement, f"exact axiom_{proved.arguments[0]}."
    for condition in in_full(claim.domain.conditions):
        binders.append(scope.fresh())
        grant(scope, condition, names, binders[-1])
    end = _RULES[proved.rule](scope, names, claim, *proved.arguments)
    return statement, scope.whole_proof(end or _conclusion(scope, claim, names), binders)


def _conclusion(scope: Scope, claim: Claim, names: Names) -> str:
    return conjunction(prove_all(scope, in_full(claim.relations), names))


def use(
    scope: Scope, proved: Proved, names: Names, values: Mapping[str, Term] | None = None
) -> None:
    """Learns the relations of a claim whose conditions hold here, perhaps at other values."""
    script, claim, values = scope.script, proved.claim, values or {}
    listed = all_names(claim, proved.premises)
    names = {**dict.fromkeys(listed, ZERO), **names}
    terms = {name: values.get(name, Variable(name)) for name in listed}

    def put(relations: Sequence[Relation]) -> list[Condition]:
        return [c.substitute(values) if values else c for c in in_full(relations)]

    given = prove_all(scope, put(claim.domain.conditions), names)
    proof = applied(
        script.step(proved),
        *(script.named(from_term(term, names)) for term in terms.values()),
        *(prove(scope, is_integer(terms[n]), names) for n in listed if n in claim.domain.integers),
        *(scope.conditions[premise_text(script, premise, names)] for premise in proved.premises),
        *given,
    )
    grant_all(scope, put(claim.relations), names, proof)


def _establish(
    scope: Scope, names: Names, claim: Claim, _: Claim, theorems: Sequence[Theorem]
) -> None:
    given, goals = obligations(claim)
    # The kernel keeps an index apart from these alone.
    scope.variables = [inner for inner in scope.variables if inner.label in claim.variables]
    read_signs(scope)
    for value, signs in given.items():
        # The kernel knows that the hypotheses are defined, and so each of their parts.
        for wanted in (NONZERO, NONNEGATIVE, NONPOSITIVE):
            with suppress(Missing):
                if not signs & ~wanted:
                    need(scope, value, wanted)
    scope.owed = list(zip(goals, theorems, strict=True))
    use_owed(scope)


def _assume(scope: Scope, names: Names, claim: Claim, premise: Premise) -> str:
    script = scope.script
    free = [script.text(names[name]) for name in own_names(claim) if name not in premise.fixed]
    whole = [integrality(script.text(names[name])) for name in sorted(claim.domain.integers)]
    given = prove_all(scope, in_full(claim.domain.conditions), names)
    return applied(scope.conditions[premise_text(script, premise, names)], *free, *whole, *given)


def _instantiate(
    scope: Scope,
    names: Names,
    claim: Claim,
    proved: Proved,
    values: Mapping[str, Term],
    _: frozenset[str],
) -> None:
    # A name that the claim only declares an integer is free to stay one.
    unused = dict.fromkeys(values.keys() - proved.claim.variables, number(0))
    use(scope, proved, names, {**values, **unused})


def _use_both(scope: Scope, names: Names, claim: Claim, first: Proved, second: Proved) -> None:
    use(scope, first, names)
    use(scope, second, names)


def _cases(
    scope: Scope, names: Names, claim: Claim, first: Proved, second: Proved, relation: Relation
) -> str:
    proofs = []
    for proved, case in ((first, relation), (second, relation.negated())):
        inner, name = scope.inner(), scope.fresh()
        grant(inner, case, names, name)
        use(inner, proved, names)
        proofs.append(inner.closed(_conclusion(inner, claim, names), [name]))
    sides = (scope.script.named(from_term(side, names)) for side in (relation.left, relation.right))
    sets = SIGNS[allowed(relation)], SIGNS[ANY & ~allowed(relation)]
    return applied("either_way", *sets, *sides, "eq_refl", *proofs)


def _congruence(scope: Scope, names: Names, claim: Claim, left: Call, right: Call) -> None:
    equal = prove_all(scope, claim.domain.conditions, names)
    function = scope.script.head(Node("call", tuple(ZERO for _ in left.args), label=left.name))
    grant(scope, claim.relations[0], names, congruence(function, equal))


def _intermediate_value(
    scope: Scope,
    names: Names,
    claim: Claim,
    proved: Proved,
    name: str,
    equation: Relation,
    low: Term,
    high: Term,
    defined: Proved,
) -> str:
    script, gap, root = scope.script, equation.left - equation.right, Variable(name)
    variable = atom("real", label=fresh_name(name, names))
    inside = {**names, name: variable.value}

    def in_bracket() -> tuple[Scope, list[str]]:
        inner, proofs = scope.inner(), [scope.fresh(), scope.fresh()]
        inner.variables.append(variable)
        grant(inner, Relation(low, "<=", root), inside, proofs[0])
        grant(inner, Relation(root, "<=", high), inside, proofs[1])
        use(inner, defined, inside)
        return inner, [script.variable(variable), *proofs]

    tree = from_term(gap, inside)
    inner, binders = in_bracket()
    read_signs(inner)
    continuous = inner.closed(
        Calculus(inner, variable.value, variable.value).continuity(tree), binders
    )
    inner, binders = in_bracket()
    sides = (script.named(from_term(side, inside)) for side in (equation.left, equation.right))
    grant(inner, equation, inside, applied("by_difference Zero", *sides, vanishes := scope.fresh()))
    use(inner, proved, inside)
    follows = inner.closed(_conclusion(inner, claim, names), [*binders, vanishes])
    at_ends = gap.substitute({name: low}) * gap.substitute({name: high})
    given = prove_all(scope, [Relation(low, "<=", high), Relation(at_ends, "<=", number(0))], names)
    ends = (script.named(from_term(end, names)) for end in (low, high))
    function = script.abstraction(variable.value, tree)
    return applied("intermediate_value _", function, *ends, *given, continuous, follows)


# Each gives the proof, or teaches the scope enough for the relations to follow.
_RULES: Mapping[str, Callable[..., str | None]] = {
    "establish": _establish,
    "assume": _assume,
    "instantiate": _instantiate,
    "cut": _use_both,
    "join": _use_both,
    "cases": _cases,
    "congruence": _congruence,
    "intermediate_value": _intermediate_value,
}
