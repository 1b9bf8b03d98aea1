"""A premise as a named hypothesis, with the lemma that puts it in the form that the steps use."""

from collections.abc import Mapping
from typing import NamedTuple

from pacsym.coq.claim_steps import (
    atoms_for,
    binders_for,
    fixed_names,
    own_names,
    premise_text,
    values_of,
)
from pacsym.coq.conditions import in_full, is_integer
from pacsym.coq.definedness import conjunction, conjuncts, prove_all
from pacsym.coq.errors import NotExported
from pacsym.coq.normal import integer
from pacsym.coq.printer import Function, Printer
from pacsym.coq.reading import Place
from pacsym.coq.scope import Scope
from pacsym.coq.script import Script, integrality
from pacsym.coq.statements import given, in_order, proofs, proposition, taken, texts, to_show, typed
from pacsym.coq.trees import applied, from_term
from pacsym.coq.words import comment, coq_name
from pacsym.kernel import Premise, Statement
from pacsym.terms import Binder, Call, Claim, Domain, Relation, Variable, apply
from pacsym.terms.parts import calls_in, parts_of


class Hypothesis(NamedTuple):
    definition: str
    # How the statement of the claim cites it.
    cited: str
    # It takes the fixed variables, by the order of their names, and then a proof of the citation.
    lemma: str


def declared(statement: Statement) -> dict[str, Function]:
    """The functions that a statement speaks of. One is in Z if a premise makes all its values whole."""
    claims = [statement.claim, *(premise.claim for premise in statement.premises)]
    parts = parts_of(link for claim in claims for link in claim.relations + claim.domain.conditions)
    numbers = {part.name for part in parts if isinstance(part, Variable)}
    numbers |= {part.index for part in parts if isinstance(part, Binder)}
    numbers |= {name for claim in claims for name in claim.domain.integers}
    whole = {call.name for premise in statement.premises if (call := made_whole(premise))}
    found: dict[str, Function] = {}
    for call in sorted(
        (part for part in parts if isinstance(part, Call)), key=lambda call: call.name
    ):
        function = Function(
            coq_name(call.name) + "''" * (call.name in numbers), len(call.args), call.name in whole
        )
        if found.setdefault(call.name, function) != function:
            raise NotExported(f"the function {call.name} is given different numbers of arguments")
    return found


def made_whole(premise: Premise) -> Call | None:
    """The call, if the premise says just that a function is an integer at all real arguments."""
    match premise.claim:
        case Claim((Relation(Call(_, args) as call, "==", right),), domain) if domain == Domain():
            free = {arg.name for arg in args if isinstance(arg, Variable)} - premise.fixed
            if len(free) == len(args) and right == apply("floor", call):
                return call
    return None


def by_type(script: Script, premise: Premise) -> str:
    """A proof of such a premise, once its function has values in Z."""
    names = values_of(atoms_for(premise.claim, own_names(premise.claim)))
    scope, call = Scope(script), from_term(premise.claim.relations[0].left, names)
    return scope.closed(
        f"eq_sym (floor_of_integer {integer(scope, call)})", list(map(script.text, names.values()))
    )


def hypothesis(
    script: Script,
    premise: Premise,
    name: str,
    outer_integers: frozenset[str],
    functions: Mapping[str, Function],
) -> Hypothesis:
    """A fixed variable has the type that it has in the claim, whose integers are given."""
    claim, fixed = premise.claim, fixed_names(premise)
    atoms = atoms_for(claim, own_names(claim))
    scope, free = Scope(script, atoms.values()), claim.variables - premise.fixed
    integers = (claim.domain.integers - premise.fixed) | outer_integers.intersection(fixed)
    variable = {name: script.variable(inner) for name, inner in atoms.items()}
    shown, equations = dict(variable), {n: f"(@eq_refl R {text})" for n, text in variable.items()}
    for n in sorted(integers):
        shown[n] = scope.fresh() if n in fixed else f"(floor {variable[n]})"
        proof = "eq_refl" if n in fixed else f"floor_of_integer {integrality(variable[n])}"
        equations[n] = f"({proof} : IZR {shown[n]} = {variable[n]})"
    place = Place(scope, values_of(atoms), equations)
    printer = Printer(integers, functions, place)

    assumed = {condition: scope.fresh() for condition in in_full(claim.domain.conditions)}
    whole = [n for n in fixed if n in claim.domain.integers - integers]
    hypotheses = [
        line
        for n in whole
        for line in given(printer, is_integer(Variable(n)), integrality(variable[n]))
    ]
    for condition in to_show(place, claim.domain.conditions):
        hypotheses += given(printer, condition, assumed[condition])

    after = Place(scope.inner(), place.names, equations)
    conclusions = taken(
        Printer(integers, functions, after), to_show(after, claim.relations, may_reorder=False)
    )
    end = conjunction(prove_all(after.scope, in_full(claim.relations), after.names))
    cited = scope.fresh()
    used = applied(cited, *(shown[n] for n in in_order(free, integers)), *proofs(hypotheses))
    for line, proof in zip(conclusions, conjuncts(scope, used, len(conclusions)), strict=True):
        scope.let(line.proof, proof)
    _, binders = binders_for(script, list(atoms.values()), [atoms[n] for n in fixed])
    body = scope.closed(after.scope.closed(end), [*binders, *assumed.values()])

    called = {call.name for call in calls_in(claim.relations + claim.domain.conditions)}
    own = {n: function for n, function in functions.items() if n in called}
    parameters = in_order({*whole, *claim.variables.intersection(fixed)}, integers)
    inside = [script.function(n, function.arity) for n, function in own.items()] + [
        shown[n] for n in parameters
    ]
    kinds = "".join(f"forall {shown[n]} : {'Z' if n in integers else 'R'}, " for n in fixed)
    lets = "".join(f"let {variable[n]} := IZR {shown[n]} in " for n in fixed if n in integers)
    literal = premise_text(script, premise, place.names)
    statement = f"{kinds}{applied(name, *inside)} -> {lets}{literal}"
    start = f"fun {' '.join([*(shown[n] for n in fixed), cited])} => {lets}"
    lemma = script.new_lemma("reading", statement, Scope(script).whole_proof(start + body, ()))

    heading = " ".join(
        filter(None, ["Definition", name, typed(parameters, integers, own.values()), ": Prop :="])
    )
    text = proposition(typed(free, integers), texts(hypotheses), texts(conclusions))
    definition = f"{comment(premise.citation)}\n{heading}\n{text}."
    return Hypothesis(
        definition,
        " ".join([name, *(f.name for f in own.values()), *map(coq_name, parameters)]),
        lemma,
    )
