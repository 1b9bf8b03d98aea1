"""The file for a claim that fails at a witness."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pacsym.coq.conditions import Condition, side_conditions, to_define
from pacsym.coq.errors import NotExported
from pacsym.coq.layout import assembled, described, renamed
from pacsym.coq.printer import RELATION, WORD, Phrase, Printer
from pacsym.coq.proofs.claim_steps import atoms_for, values_of
from pacsym.coq.proofs.coverage import require_covered
from pacsym.coq.proofs.definedness import allowed, conjunction
from pacsym.coq.proofs.laws import integer_by_form
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import SIGNS, integrality
from pacsym.coq.proofs.steps import new_script
from pacsym.coq.proofs.trees import applied
from pacsym.coq.proofs.witnesses import Witness
from pacsym.coq.reading import Place, reading
from pacsym.coq.statements import Line, given, in_order, proofs, proposition, texts, to_show, typed
from pacsym.coq.words import comment, coq_name, wrapped
from pacsym.kernel.facts import ANY
from pacsym.terms import FUNCTIONS, Apply, Claim, Number, Relation, Term, Variable
from pacsym.terms.parts import calls_in


class _Fault(NamedTuple):
    """Some relations, of which one fails at a point where these conditions give each a value."""

    name: str
    remark: str
    conditions: Sequence[Condition]
    relations: Sequence[Relation]
    failing: Relation


def refutation_file(claim: Claim, point: Mapping[str, Term], failing: Relation) -> str:
    """A proof that the claim is false, since one of its relations fails at the point."""
    fault = _Fault("claim", "is false.", side_conditions(claim.relations), claim.relations, failing)
    return _file(claim, _witness(claim, point), fault)


def gap_file(claim: Claim, point: Mapping[str, Term], part: Term) -> str:
    """A proof that a part of the claim has no value at the point."""
    witness, conditions = _witness(claim, point), to_define(part)
    # A summand needs its conditions only within the range of the sum, so they are not among these.
    outright = side_conditions(claim.relations)
    for place, needed in enumerate(conditions):
        if needed not in outright or _has_more_values(claim, part, needed):
            break
        if isinstance(needed, Relation) and witness.meets(needed.negated()):
            remark = f"is not defined throughout, since its part {part} needs {needed}."
            fault = _Fault("part_is_defined", remark, conditions[:place], [needed], needed)
            return _file(claim, witness, fault)
    raise NotExported(f"the export does not cover the reason why {part} has no value")


def _has_more_values(claim: Claim, part: Term, needed: Condition) -> bool:
    """Gamma(x) needs x > 0 only if x is an integer."""
    calls = (x for x in part.subterms() if isinstance(x, Apply) and x.function in FUNCTIONS)
    return any(
        FUNCTIONS[call.function].also
        and needed in to_define(call)
        and not any(needed in to_define(arg) for arg in call.args)
        and not all(_is_whole(arg, claim.domain.integers) for arg in call.args)
        for call in calls
    )


def _is_whole(term: Term, integers: frozenset[str]) -> bool:
    match term:
        case Number(value):
            return value.denominator == 1
        case Apply("+" | "-" | "*" | "neg", args):
            return all(_is_whole(arg, integers) for arg in args)
    return isinstance(term, Variable) and term.name in integers


def _witness(claim: Claim, point: Mapping[str, Term]) -> Witness:
    require_covered([claim])
    called = {call.name for call in calls_in(claim.relations + claim.domain.conditions)}
    if names := ", ".join(sorted(called)):
        raise NotExported(f"the export does not cover a counterexample that gives {names}")
    return Witness(new_script(), claim, point)


def _file(claim: Claim, witness: Witness, fault: _Fault) -> str:
    """The statement is printed for variables, and its conditions are proved for their values."""
    place, values = _named_values(claim, witness)
    printer, domain = Printer(claim.domain.integers, {}, place), claim.domain.conditions

    def lines(conditions: Iterable[Condition]) -> list[Line]:
        return [line for c in conditions for line in given(printer, c, witness.proof(c))]

    hypotheses = lines(to_show(place, domain))
    defined = {line.text: line for line in lines([*side_conditions(domain), *fault.conditions])}
    parts = [line for text, line in defined.items() if text not in texts(hypotheses)]
    phrases, at = (
        list(map(printer.condition, fault.relations)),
        fault.relations.index(fault.failing),
    )
    false = _denied(phrases[at], fault.failing, witness)
    facts = [*hypotheses, *parts, false]

    binders = typed(claim.variables, claim.domain.integers)
    general = proposition(binders, texts(hypotheses), [p.within(RELATION) for p in phrases])
    statement = [
        f"Definition {fault.name} : Prop :=\n{general}.",
        _counterexample(witness, values, hypotheses, parts, false),
    ]
    proof = witness.somewhere("counterexample", place.scope.closed(conjunction(proofs(facts))))
    tactic = Scope(witness.script).whole_proof(proof, ())
    last = f"Lemma at_witness : counterexample.\nProof. {tactic} Qed."

    # The primes keep these names apart from those of the statement.
    each = [_conjunct("the'facts", k, len(facts)) for k in range(len(facts))]
    instance = applied(
        "it'holds", *(f"({value})" for value in values.values()), *each[: len(hypotheses)]
    )
    clash = f"{each[-1]} {_conjunct(instance, at, len(phrases))}"
    # In a pattern, a root called S or I would be taken for Coq's constructor.
    proof = (
        f"let '(ex_intro _ the'root the'facts) := at_witness in "
        f"let {coq_name(witness.root.name)} := the'root in {clash}"
        if witness.root
        else f"let the'facts := at_witness in {clash}"
    )
    theorems = {
        f"{fault.name}_is_false": (f"~ {fault.name}", f"fun it'holds => {proof}"),
        "counterexample_holds": ("counterexample", "at_witness"),
    }
    start = "A proof, exported by pacsym, that the claim"
    heading = comment(start, "", *described(claim), "", fault.remark, *renamed(claim.names, {}))
    return assembled(witness.script, heading, statement, last, theorems)


def _named_values(claim: Claim, witness: Witness) -> tuple[Place, dict[str, str]]:
    """A place that has each value under the name of its variable, and the text of each value."""
    script, integers = witness.script, claim.domain.integers
    atoms = atoms_for(claim, in_order(claim.variables, integers))
    scope, values, equations = Scope(script, atoms.values()), {}, {}
    of_root = {name: f"(@eq_refl R {script.text(x)})" for name, x in witness.unknowns.items()}
    for name, inner in atoms.items():
        variable, tree, value = script.variable(inner), witness.trees[name], witness.values[name]
        printer = Printer(frozenset(), {}, Place(witness.scope(), witness.unknowns, of_root))
        if (phrase := printer.integer(value) if inner.is_integer else printer.real(value)) is None:
            raise NotExported(f"the witness {name} = {value} is too large to write out")
        if name not in witness.unknowns:
            scope.let(variable, script.text(tree))
        if inner.is_integer:
            whole = str(integer_by_form(scope, tree))
            scope.let(integrality(variable), whole, f"is_integer {variable}")
        values[name] = f"{phrase.within(WORD)}%Z" if inner.is_integer else phrase.text
        left = "IZR _" if inner.is_integer else "_"
        equations[name] = scope.have(
            f"{left} = {variable}", printer.place.scope.closed(reading(phrase))
        )
    return Place(scope, values_of(atoms), equations), values


def _denied(phrase: Phrase[Place], relation: Relation, witness: Witness) -> Line:
    sets = SIGNS[allowed(relation)], SIGNS[ANY & ~allowed(relation)]
    sides = map(phrase.place.text, (relation.left, relation.right))
    holds, fails = f"(proj1 {reading(phrase)} h)", witness.proof(relation.negated())
    proof = applied("not_both", *sets, *sides, "eq_refl", holds, fails)
    return Line(f"~ {phrase.within(WORD)}", f"(fun h => {proof})")


def _counterexample(
    witness: Witness,
    values: Mapping[str, str],
    hypotheses: Sequence[Line],
    parts: Sequence[Line],
    false: Line,
) -> str:
    lines = ["Definition counterexample : Prop :="]
    if root := witness.root:
        lines.append(
            comment(f"The proof finds it between {root.low} and {root.high}.", indent="  ")
        )
        lines.append(wrapped(f"exists {coq_name(root.name)} : R,"))
    known = (name for name in values if name not in witness.unknowns)
    lines += (wrapped(f"let {coq_name(name)} := {values[name]} in") for name in known)
    for remark, group in ("The hypotheses hold.", hypotheses), ("Each part is defined.", parts):
        lines += [comment(remark, indent="  ")] if group else []
        lines += (wrapped(f"{line.text} /\\") for line in group)
    lines += [comment("The conclusion fails.", indent="  "), wrapped(f"{false.text}.")]
    return "\n".join(lines)


def _conjunct(proof: str, place: int, count: int) -> str:
    rest = "(proj2 " * place + proof + ")" * place
    return rest if place == count - 1 else f"(proj1 {rest})"
