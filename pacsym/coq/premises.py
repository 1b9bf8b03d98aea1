"""A premise as a named hypothesis, with the lemma that puts it in the form that the steps use."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacsym.coq.conditions import in_full, is_integer
from pacsym.coq.errors import NotExported
from pacsym.coq.printer import Function, Printer
from pacsym.coq.proofs.claim_steps import (
    atoms_for,
    binders_for,
    fixed_names,
    own_names,
    premise_text,
    values_of,
)
from pacsym.coq.proofs.definedness import conjunction, conjuncts, prove_all
from pacsym.coq.proofs.normal import integer
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import Script, integrality
from pacsym.coq.proofs.trees import applied, from_term
from pacsym.coq.reading import Place
from pacsym.coq.statements import (
    Line,
    given,
    in_order,
    proofs,
    proposition,
    taken,
    texts,
    to_show,
    typed,
)
from pacsym.coq.words import comment, coq_name, wrapped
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
    """The functions of a statement. One is in Z if a premise says that all its values are whole."""
    claims = [statement.claim, *(premise.claim for premise in statement.premises)]
    parts = parts_of(link for claim in claims for link in claim.relations + claim.domain.conditions)
    numbers = {part.name for part in parts if isinstance(part, Variable)}
    numbers |= {part.index for part in parts if isinstance(part, Binder)}
    numbers |= {name for claim in claims for name in claim.domain.integers}
    whole = {call.name for premise in statement.premises if (call := made_whole(premise))}
    found: dict[str, Function] = {}
    for name, arity in sorted({(p.name, len(p.args)) for p in parts if isinstance(p, Call)}):
        if name in found:
            raise NotExported(f"the function {name} is given different numbers of arguments")
        # In pacsym a function and a variable may share a name.
        primes = "''" if name in numbers else ""
        found[name] = Function(coq_name(name) + primes, arity, name in whole)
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
    proof = f"eq_sym (floor_of_integer {integer(scope, call)})"
    return scope.closed(proof, list(map(script.text, names.values())))


def hypothesis(
    script: Script,
    premise: Premise,
    name: str,
    outer_integers: frozenset[str],
    functions: Mapping[str, Function],
) -> Hypothesis:
    """A fixed variable has the type that it has in the claim, whose integers are given."""
    claim, fixed = premise.claim, fixed_names(premise)
    integers = (claim.domain.integers - premise.fixed) | outer_integers.intersection(fixed)
    free = in_order(claim.variables - premise.fixed, integers)
    # That these are integers cannot be said by their type.
    whole = [n for n in fixed if n in claim.domain.integers - integers]
    place, shown = _with_variables(script, premise, integers)
    printer, cited = Printer(integers, functions, place), place.scope.fresh()
    instance = applied(cited, *(shown[n] for n in free))
    hypotheses, conclusions, proof = _followed(printer, premise, whole, instance)

    called = {call.name for call in calls_in(claim.relations + claim.domain.conditions)}
    own = {n: function for n, function in functions.items() if n in called}
    parameters = in_order({*whole, *claim.variables.intersection(fixed)}, integers)
    heading = f"Definition {name} {typed(parameters, integers, own.values())}".rstrip()
    body = proposition(typed(free, integers), texts(hypotheses), texts(conclusions))
    definition = f"{comment(premise.citation)}\n{wrapped(f'{heading} : Prop :=', '')}\n{body}."

    inside = [script.function(n, function.arity) for n, function in own.items()]
    printed = applied(name, *inside, *(shown[n] for n in parameters))
    kinds = "".join(f"forall {shown[n]} : {'Z' if n in integers else 'R'}, " for n in fixed)
    lets = "".join(
        f"let {script.text(place.names[n])} := IZR {shown[n]} in " for n in fixed if n in integers
    )
    statement = f"{kinds}{printed} -> {lets}{premise_text(script, premise, place.names)}"
    tactic = Scope(script).whole_proof(lets + proof, [*(shown[n] for n in fixed), cited])
    in_claim = " ".join([name, *(f.name for f in own.values()), *map(coq_name, parameters)])
    return Hypothesis(definition, in_claim, script.new_lemma("reading", statement, tactic))


def _with_variables(
    script: Script, premise: Premise, integers: frozenset[str]
) -> tuple[Place, dict[str, str]]:
    """A place with the premise's variables as the steps have them, and each in its printed type."""
    atoms = atoms_for(premise.claim, own_names(premise.claim))
    scope, shown, equations = Scope(script, atoms.values()), {}, {}
    for name, inner in atoms.items():
        shown[name] = variable = script.variable(inner)
        equations[name] = f"(@eq_refl R {variable})"
        if name in integers:
            is_fixed = name in premise.fixed
            shown[name] = scope.fresh() if is_fixed else f"(floor {variable})"
            proof = "eq_refl" if is_fixed else f"floor_of_integer {integrality(variable)}"
            equations[name] = f"({proof} : IZR {shown[name]} = {variable})"
    return Place(scope, values_of(atoms), equations), shown


def _followed(
    printer: Printer[Place], premise: Premise, whole: Sequence[str], instance: str
) -> tuple[list[Line], list[Line], str]:
    """The printed hypotheses and conclusions, and the premise's proof from an instance of them."""
    place, claim = printer.place, premise.claim
    scope, script = place.scope, place.scope.script
    assumed = {condition: scope.fresh() for condition in in_full(claim.domain.conditions)}
    hypotheses = []
    for name in whole:
        hypotheses += given(
            printer, is_integer(Variable(name)), integrality(script.text(place.names[name]))
        )
    for condition in to_show(place, claim.domain.conditions):
        hypotheses += given(printer, condition, assumed[condition])

    after = replace(place, scope=scope.inner())
    conclusions = taken(
        replace(printer, place=after), to_show(after, claim.relations, may_reorder=False)
    )
    end = conjunction(prove_all(after.scope, in_full(claim.relations), after.names))
    parts = conjuncts(scope, applied(instance, *proofs(hypotheses)), len(conclusions))
    for line, proof in zip(conclusions, parts, strict=True):
        scope.let(line.proof, proof)
    fixed = [inner for inner in scope.variables if inner.label in premise.fixed]
    binders = [*binders_for(script, scope.variables, fixed)[1], *assumed.values()]
    return hypotheses, conclusions, scope.closed(after.scope.closed(end), binders)
