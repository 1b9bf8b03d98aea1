"""The file for a proved statement."""

from collections.abc import Mapping, Sequence

from pacsym.coq.conditions import in_full, side_conditions
from pacsym.coq.errors import Missing
from pacsym.coq.layout import assembled, described, renamed
from pacsym.coq.premises import Hypothesis, by_type, declared, hypothesis, made_whole
from pacsym.coq.printer import Function, Printer
from pacsym.coq.proofs.claim_steps import atoms_for, fixed_names, premise_text, use, values_of
from pacsym.coq.proofs.coverage import assumed_axioms, require_covered, steps_under
from pacsym.coq.proofs.definedness import conjunction
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import Script, integrality
from pacsym.coq.proofs.steps import new_script
from pacsym.coq.proofs.trees import applied
from pacsym.coq.reading import Place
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
    require_covered([claim, *(premise.claim for premise in statement.premises)], steps)
    functions, integers, axioms = declared(statement), claim.domain.integers, assumed_axioms(steps)
    script.whole_functions |= {name for name, function in functions.items() if function.is_whole}
    parts = [_stirling(script, name) for name in axioms]
    premises = {
        premise: hypothesis(script, premise, name, integers, functions)
        for name, premise in _named(statement.premises).items()
    }
    parts += (premise.definition for premise in premises.values())

    variables, left_out = claim.variables.union(*map(fixed_names, premises)), implied(script, claim)
    try:
        body = _Body(script, claim, variables, functions, left_out)
    except Missing:
        # The search is short, and may not find again what it found from other facts.
        body = _Body(script, claim, variables, functions, left_out := [])
    hypotheses = [*(body.assume(*pair) for pair in premises.items()), *body.hypotheses]
    for premise in statement.premises:
        if call := made_whole(premise):
            body.scope.conditions[premise_text(script, premise, {})] = by_type(script, premise)
            remark = f"{functions[call.name].name} has its values in Z, by the premise:"
            parts.append(comment(remark, premise.citation))
    relations, defined = body.conclude(proved)

    def definition(name: str, lines: list[Line]) -> str:
        start = f"Definition {name} : Prop :=\n" + "".join(f"  {axiom} ->\n" for axiom in axioms)
        binders = typed(variables, integers, functions.values())
        return f"{start}{proposition(binders, texts(hypotheses), texts(lines))}."

    parts.append(definition("claim", relations))
    parts.append(f"{comment(_DEFINED)}\n{definition('claim_is_defined', defined)}")
    section = [f"Hypothesis given_{name} : {name}." for name in axioms]
    section += (f"Variable {script.function(n, f.arity)} : {f.kind}." for n, f in functions.items())
    args = [f"a{place}" for place in range(len(section) + len(variables) + len(hypotheses))]
    start = f"fun {' '.join(args)} => " if args else ""
    theorems = {
        "claim_holds": ("claim", f"{start}proj1 {applied('both', *args)}"),
        "claim_is_defined_holds": ("claim_is_defined", f"{start}proj2 {applied('both', *args)}"),
    }
    last = body.lemma("both", hypotheses, relations, defined)
    return assembled(
        script, _heading(statement, left_out, functions), parts, last, theorems, section, functions
    )


def _heading(
    statement: Statement, left_out: Sequence[Relation], functions: Mapping[str, Function]
) -> str:
    names = statement.claim.names.union(*(premise.claim.names for premise in statement.premises))
    notes = renamed(names, functions)
    if left_out:
        notes.insert(0, f"The other conditions imply {' and '.join(map(str, left_out[::-1]))}.")
    start = ["A proof, exported by pacsym, of", "", *described(statement.claim)]
    return comment(*start, "", *notes) if notes else comment(*start)


def _stirling(script: Script, name: str) -> str:
    """The definition of the hypothesis. The steps find the axiom under its usual name."""
    found = hypothesis(script, Premise(AXIOMS[name], _STIRLING), name, frozenset(), {})
    script.lemmas[f"axiom_{name}"] = f"Definition axiom_{name} := {found.lemma} given_{name}."
    return found.definition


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
    """The proof from the printed hypotheses to the last step, and on to the printed claim."""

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

    def lemma(self, name: str, hypotheses: Sequence[Line], *groups: Sequence[Line]) -> str:
        """That the groups all hold. It takes each assumption of the section, used or not."""
        script, functions = self.scope.script, self.printer.functions
        lets = (f" let {f.name} := {script.function(n, f.arity)} in" for n, f in functions.items())
        joined = ["({})".format(" /\\ ".join(texts(lines)) or "True") for lines in groups]
        statement = proposition(typed(self.shown, self.printer.integers), texts(hypotheses), joined)
        end = conjunction([conjunction(proofs(lines)) for lines in groups])
        proof = self.scope.whole_proof(end, [*self.shown.values(), *proofs(hypotheses)])
        return f"Lemma {name} :{''.join(lets)}\n{statement}.\nProof using All. {proof} Qed."
