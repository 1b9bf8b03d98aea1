"""The file for a claim that fails at a witness."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from pacsym.coq.claim_steps import atoms_for, values_of
from pacsym.coq.conditions import Condition, rational, side_conditions, to_define
from pacsym.coq.coverage import require_covered
from pacsym.coq.definedness import allowed, conjunction, said
from pacsym.coq.errors import Missing, NotExported
from pacsym.coq.layout import assembled, described, renamed
from pacsym.coq.printer import RELATION, WORD, Printer
from pacsym.coq.reading import Place, reading
from pacsym.coq.scope import Scope
from pacsym.coq.script import SIGNS, integrality
from pacsym.coq.statements import Line, given, in_order, proofs, proposition, texts, to_show, typed
from pacsym.coq.steps import new_script
from pacsym.coq.trees import applied, from_term
from pacsym.coq.words import comment, coq_name, wrapped
from pacsym.kernel.facts import ANY
from pacsym.terms import Call, Claim, Number, Relation, Term
from pacsym.terms.claims import compared
from pacsym.terms.parts import calls_in


def refutation_file(claim: Claim, witness: Mapping[str, Term], failing: Relation) -> str:
    """A proof that the claim is false, since one of its relations fails at the witness."""
    point = _Point(claim, witness)
    return point.file(
        "claim", "is false", side_conditions(claim.relations), claim.relations, failing
    )


def gap_file(claim: Claim, witness: Mapping[str, Term], part: Term) -> str:
    """A proof that a part of the claim has no value at the witness."""
    point, conditions = _Point(claim, witness), to_define(part)
    for place, condition in enumerate(conditions if part.variables <= claim.variables else ()):
        if isinstance(condition, Relation) and point.shows(condition.negated()):
            fault = f"is not defined throughout, since its part {part} needs {condition}"
            return point.file("part_is_defined", fault, conditions[:place], [condition], condition)
    raise NotExported(f"the export does not cover the reason why {part} has no value")


class _Point:
    """The statement is printed for variables, and its conditions are proved for their values."""

    def __init__(self, claim: Claim, witness: Mapping[str, Term]) -> None:
        require_covered([claim])
        if functions := sorted(
            {call.name for call in calls_in(claim.relations + claim.domain.conditions)}
        ):
            raise NotExported(
                f"the export does not cover a counterexample that gives {', '.join(functions)}"
            )
        self.claim, self.script = claim, new_script()
        self.values = {
            name: _value(claim, name, witness)
            for name in in_order(claim.variables, claim.domain.integers)
        }
        self.trees = {name: from_term(value, {}) for name, value in self.values.items()}
        self._lemmas: dict[Condition, str] = {}

    def _numeric(self) -> Place:
        scope = Scope(self.script)
        scope.is_numeric = True
        return Place(scope, self.trees, {})

    def proof(self, condition: Condition) -> str:
        if condition not in self._lemmas:
            place = self._numeric()
            try:
                proof = place.scope.whole_proof(place.prove(condition), ())
            except Missing as error:
                raise Missing(f"the witness was not confirmed: {error}") from error
            statement = said(self.script, condition, self.trees, ())
            self._lemmas[condition] = self.script.lemma("at_witness", statement, proof)
        return self._lemmas[condition]

    def shows(self, condition: Condition) -> bool:
        with suppress(Missing):
            return bool(self.proof(condition))
        return False

    def _general(self) -> tuple[Printer[Place], dict[str, str]]:
        """A place that knows nothing of the values, and the text of each value."""
        script, atoms = self.script, atoms_for(self.claim, self.values)
        scope, shown, equations = Scope(script, atoms.values()), {}, {}
        for name, inner in atoms.items():
            variable, numeric = script.variable(inner), self._numeric()
            phrase = Printer(frozenset(), {}, numeric).real(self.values[name])
            scope.let(variable, script.text(self.trees[name]))
            shown[name] = phrase.within(WORD) + "%Z" if inner.is_integer else phrase.text
            if inner.is_integer:
                scope.let(integrality(variable), f"integer {shown[name]}", f"is_integer {variable}")
            left = f"IZR {shown[name]}" if inner.is_integer else shown[name]
            equations[name] = scope.have(
                f"{left} = {variable}", numeric.scope.closed(reading(phrase))
            )
        return Printer(
            self.claim.domain.integers, {}, Place(scope, values_of(atoms), equations)
        ), shown

    def file(
        self,
        name: str,
        fault: str,
        sides: Sequence[Condition],
        relations: Sequence[Relation],
        failing: Relation,
    ) -> str:
        claim, (printer, shown) = self.claim, self._general()
        place, conditions = printer.place, claim.domain.conditions

        def lines(listed: Sequence[Condition]) -> list[Line]:
            return [line for c in listed for line in given(printer, c, self.proof(c))]

        hypotheses = [line for c in to_show(place, conditions) for line in lines([c])]
        defined = {line.text: line for line in lines([*side_conditions(conditions), *sides])}
        parts = [line for text, line in defined.items() if text not in texts(hypotheses)]
        phrases, at = list(map(printer.condition, relations)), relations.index(failing)
        opposite = f"(proj1 {reading(phrases[at])} h) {self.proof(failing.negated())}"
        sets = f"{SIGNS[allowed(failing)]} {SIGNS[ANY & ~allowed(failing)]}"
        sides_of = f"{place.text(failing.left)} {place.text(failing.right)}"
        false = Line(
            f"~ {phrases[at].within(WORD)}",
            f"(fun h => not_both {sets} {sides_of} eq_refl {opposite})",
        )

        binders = typed(claim.variables, claim.domain.integers)
        body = proposition(binders, texts(hypotheses), [p.within(RELATION) for p in phrases])
        example = [wrapped(f"let {coq_name(n)} := {value} in") for n, value in shown.items()]
        for remark, group in ("The hypotheses hold.", hypotheses), ("Each part is defined.", parts):
            example += [comment(remark, indent="  ")] * bool(group)
            example += (wrapped(f"{line.text} /\\") for line in group)
        example += [comment("The conclusion fails.", indent="  "), wrapped(false.text)]
        statement = [
            f"Definition {name} : Prop :=\n{body}.",
            "Definition counterexample : Prop :=\n" + "\n".join(example) + ".",
        ]
        proof = place.scope.whole_proof(conjunction(proofs([*hypotheses, *parts, false])), ())
        last = f"Lemma at_witness : counterexample.\nProof. {proof} Qed."
        count = len(hypotheses) + len(parts) + 1
        facts = [_conjunct("at_witness", k, count) for k in range(count)]
        instance = applied(
            "holds", *(f"({value})" for value in shown.values()), *facts[: len(hypotheses)]
        )
        theorems = {
            f"{name}_is_false": (
                f"~ {name}",
                f"fun holds => {facts[-1]} {_conjunct(instance, at, len(relations))}",
            ),
            "counterexample_holds": ("counterexample", "at_witness"),
        }
        heading = comment(
            "A proof, exported by pacsym, that the claim",
            "",
            *described(claim),
            "",
            f"{fault}.",
            *renamed(claim.names, {}),
        )
        return assembled(self.script, heading, statement, last, theorems)


def _conjunct(proof: str, place: int, count: int) -> str:
    rest = "(proj2 " * place + proof + ")" * place
    return rest if place == count - 1 else f"(proj1 {rest})"


def _value(claim: Claim, name: str, witness: Mapping[str, Term]) -> Term:
    if (value := witness.get(name)) is None:
        raise NotExported(f"the witness has no number for {name}")
    if value.variables or any(isinstance(part, Call) for part in value.subterms()):
        raise NotExported(f"the export does not cover a witness such as {name} = {value}")
    require_covered([Claim((compared(value, "==", 0),))])
    if name not in claim.domain.integers:
        return value
    if (number := rational(value)) is None:
        raise NotExported(f"the witness {name} = {value} is too large to write out")
    return Number(number)
