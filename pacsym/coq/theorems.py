"""The file for a proved statement."""

from collections.abc import Mapping, Sequence

from pacsym.coq.claim_steps import atoms_for, fixed_names, premise_text, use, values_of
from pacsym.coq.conditions import in_full, side_conditions
from pacsym.coq.coverage import assumed_axioms, require_covered, steps_under
from pacsym.coq.definedness import conjunction
from pacsym.coq.errors import Missing
from pacsym.coq.layout import assembled, described, renamed
from pacsym.coq.premises import Hypothesis, by_type, declared, hypothesis, made_whole
from pacsym.coq.printer import Function, Printer
from pacsym.coq.reading import Place
from pacsym.coq.scope import Scope
from pacsym.coq.script import Script, integrality
from pacsym.coq.statements import (
    Line,
    given,
    implied,
    in_order,
    proofs,
    proposition,
    taken,
    texts,
    to_show,
    typed,
)
from pacsym.coq.steps import new_script
from pacsym.coq.trees import applied
from pacsym.coq.words import PREMISE, as_identifier, comment
from pacsym.kernel import Premise, Proved, Statement
from pacsym.kernel.axioms import AXIOMS
from pacsym.terms import Claim, Relation, fresh_name

_STIRLING = (
    "Stirling's bound in the form of Robbins. It is an axiom of pacsym, and is assumed here."
)
_DEFINED = "Coq gives a value to 1/0 and to ln 0. This says that the claim rests on no such value."


def theorem_file(statement: Statement, proved: Proved) -> str:
    claim, steps, script = statement.claim, steps_under(proved), new_script()
    claims = [claim, *(premise.claim for premise in statement.premises)]
    require_covered(claims, steps)
    functions, integers, axioms = declared(statement), claim.domain.integers, assumed_axioms(steps)
    script.whole_functions |= {name for name, function in functions.items() if function.is_whole}
    parts = []
    for name in axioms:
        stirling = hypothesis(script, Premise(AXIOMS[name], _STIRLING), name, integers, {})
        parts.append(stirling.definition)
        script.lemmas[f"axiom_{name}"] = (
            f"Definition axiom_{name} := {stirling.lemma} given_{name}."
        )
    premises = {
        premise: hypothesis(script, premise, name, integers, functions)
        for name, premise in _named(statement.premises).items()
    }
    parts += (premise.definition for premise in premises.values())

    variables = claim.variables.union(*map(fixed_names, premises))
    left_out = implied(script, claim)
    try:
        body = _Body(script, claim, variables, functions, left_out)
    except Missing:
        # The search is short, and may not find again what it found from other facts.
        body = _Body(script, claim, variables, functions, left_out := [])
    hypotheses = [*(body.assume(*pair) for pair in premises.items()), *body.hypotheses]
    for premise in statement.premises:
        if call := made_whole(premise):
            body.scope.conditions[premise_text(script, premise, {})] = by_type(script, premise)
            parts.append(
                comment(
                    f"{functions[call.name].name} has its values in Z by this premise:",
                    premise.citation,
                )
            )
    relations, defined = body.conclude(proved)

    def definition(name: str, lines: list[Line]) -> str:
        start = "".join(f"  {axiom} ->\n" for axiom in axioms)
        binders = typed(variables, integers, functions.values())
        return f"Definition {name} : Prop :=\n{start}{proposition(binders, texts(hypotheses), texts(lines))}."

    parts += [
        definition("claim", relations),
        f"{comment(_DEFINED)}\n{definition('claim_is_defined', defined)}",
    ]

    inside = {
        function: script.function(name, function.arity) for name, function in functions.items()
    }
    section = [f"Hypothesis given_{name} : {name}." for name in axioms]
    section += (f"Variable {name} : {function.kind}." for function, name in inside.items())
    both = ["({})".format(" /\\ ".join(texts(lines)) or "True") for lines in (relations, defined)]
    lets = "".join(f" let {function.name} := {name} in" for function, name in inside.items())
    binders = [*body.shown.values(), *proofs(hypotheses)]
    end = conjunction([conjunction(proofs(lines)) for lines in (relations, defined)])
    last = (
        f"Lemma both :{lets}\n{proposition(typed(variables, integers), texts(hypotheses), both)}.\n"
        f"Proof using All. {body.scope.whole_proof(end, binders)} Qed."
    )
    args = [f"a{place}" for place in range(len(section) + len(binders))]
    start = f"fun {' '.join(args)} => " if args else ""
    theorems = {
        "claim_holds": ("claim", f"{start}proj1 {applied('both', *args)}"),
        "claim_is_defined_holds": ("claim_is_defined", f"{start}proj2 {applied('both', *args)}"),
    }
    notes = [f"The other conditions imply {' and '.join(map(str, reversed(left_out)))}."] * bool(
        left_out
    )
    notes += renamed(frozenset().union(*(c.names for c in claims)), functions)
    heading = comment(
        "A proof, exported by pacsym, of", "", *described(claim), *[""] * bool(notes), *notes
    )
    return assembled(script, heading, parts, last, theorems, section, functions)


def _named(premises: Sequence[Premise]) -> dict[str, Premise]:
    """Those that stand as hypotheses, each with a name made of its citation."""
    named: dict[str, Premise] = {}
    for premise in dict.fromkeys(premises):
        if not made_whole(premise):
            named[fresh_name(PREMISE + (as_identifier(premise.citation, 40) or "0"), named)] = (
                premise
            )
    return named


class _Body:
    """The proof that leads from the printed hypotheses to the last step, and on to the printed claim."""

    def __init__(
        self,
        script: Script,
        claim: Claim,
        variables: frozenset[str],
        functions: Mapping[str, Function],
        left_out: Sequence[Relation],
    ) -> None:
        self.claim, atoms = claim, atoms_for(claim, in_order(variables, claim.domain.integers))
        self.scope = scope = Scope(script, atoms.values())
        # The name in this proof of each variable of the statement.
        self.shown: dict[str, str] = {}
        equations = {}
        for name, inner in atoms.items():
            self.shown[name] = value = script.variable(inner)
            equations[name] = f"(@eq_refl R {value})"
            if inner.is_integer:
                self.shown[name] = whole = scope.fresh()
                scope.let(value, f"IZR {whole}")
                scope.let(integrality(value), f"integer {whole}", f"is_integer {value}")
                equations[name] = f"(eq_refl : IZR {whole} = {value})"
        self.place = Place(scope, values_of(atoms), equations)
        self.printer = Printer(claim.domain.integers, functions, self.place)
        kept = [relation for relation in claim.domain.conditions if relation not in left_out]
        self.hypotheses = taken(self.printer, to_show(self.place, kept))
        for condition in in_full(left_out):
            self.place.prove(condition)

    def assume(self, premise: Premise, printed: Hypothesis) -> Line:
        line, fixed = (
            Line(printed.cited, self.scope.fresh()),
            (self.shown[n] for n in fixed_names(premise)),
        )
        text = premise_text(self.scope.script, premise, self.place.names)
        self.scope.conditions[text] = applied(printed.lemma, *fixed, line.proof)
        return line

    def conclude(self, proved: Proved) -> tuple[list[Line], list[Line]]:
        """The relations, and that their parts are defined."""
        use(self.scope, proved, self.place.names)
        defined, relations = (
            [line for c in conditions for line in given(self.printer, c, self.place.prove(c))]
            for conditions in (side_conditions(self.claim.relations), self.claim.relations)
        )
        return relations, list({line.text: line for line in defined}.values())
