"""The file for a proved statement."""

from collections.abc import Sequence

from pacsym.coq.claim_steps import atoms_for, fixed_names, premise_text, use, values_of
from pacsym.coq.conditions import in_full, side_conditions
from pacsym.coq.coverage import assumed_axioms, in_order, require_covered
from pacsym.coq.definedness import conjunction
from pacsym.coq.errors import Missing
from pacsym.coq.layout import assembled, described, renamed
from pacsym.coq.premises import functions_in, hypothesis
from pacsym.coq.printer import Printer
from pacsym.coq.reading import Place
from pacsym.coq.scope import Scope
from pacsym.coq.script import Script, integrality
from pacsym.coq import statements
from pacsym.coq.statements import (
    Line,
    given,
    implied,
    proofs,
    proposition,
    taken,
    texts,
    to_show,
    typed,
)
from pacsym.coq.steps import new_script
from pacsym.coq.trees import applied
from pacsym.coq.words import PREMISE, as_identifier, comment, coq_name
from pacsym.kernel import Premise, Proved, Statement
from pacsym.kernel.axioms import AXIOMS
from pacsym.terms import Relation, fresh_name

_STIRLING = (
    "Stirling's bound in the form of Robbins. It is an axiom of pacsym, and is assumed here."
)
_DEFINED = "Coq gives a value to 1/0 and to ln 0. This says that the claim rests on no such value."


def theorem_file(statement: Statement, proved: Proved) -> str:
    claim, steps, script = statement.claim, in_order(proved), new_script()
    claims = [claim, *(premise.claim for premise in statement.premises)]
    require_covered(claims, steps)
    functions, integers = functions_in(claims), claim.domain.integers
    definitions, axioms = [], assumed_axioms(steps)
    for name in axioms:
        stirling = hypothesis(script, Premise(AXIOMS[name], _STIRLING), name, integers)
        definitions.append(stirling.definition)
        script.lemmas[f"axiom_{name}"] = (
            f"Definition axiom_{name} := {stirling.lemma} given_{name}."
        )
    named: dict[str, Premise] = {}
    for premise in dict.fromkeys(statement.premises):
        named[fresh_name(PREMISE + (as_identifier(premise.citation, 40) or "0"), named)] = premise
    premises = {
        premise: hypothesis(script, premise, name, integers) for name, premise in named.items()
    }
    definitions += (premise.definition for premise in premises.values())

    variables = claim.variables.union(*map(fixed_names, premises))
    left_out = implied(script, claim)
    try:
        body = _Body(script, statement, variables, left_out)
    except Missing:
        # The search is short, and may not find again what it found from other facts.
        body = _Body(script, statement, variables, left_out := [])
    cited = [body.assume(premise, found.cited, found.lemma) for premise, found in premises.items()]
    defined, relations = body.conclude(proved)

    hypotheses = [*cited, *body.hypotheses]
    start = "".join(f"  {name} ->\n" for name in axioms)
    all_binders = typed(variables, integers, functions)
    for name, lines in ("claim", relations), ("claim_is_defined", defined):
        text = f"Definition {name} : Prop :=\n{start}{proposition(all_binders, texts(hypotheses), texts(lines))}."
        definitions.append(text if lines is relations else f"{comment(_DEFINED)}\n{text}")

    inside = {name: script.function(name, arity) for name, arity in functions.items()}
    section = [f"Hypothesis given_{name} : {name}." for name in axioms]
    section += (
        f"Variable {inside[name]} : {'R -> ' * arity}R." for name, arity in functions.items()
    )
    both = ["({})".format(" /\\ ".join(texts(lines)) or "True") for lines in (relations, defined)]
    lets = "".join(f" let {coq_name(name)} := {own} in" for name, own in inside.items())
    binders = [*body.binders, *proofs(hypotheses)]
    end = conjunction([conjunction(proofs(lines)) for lines in (relations, defined)])
    last = (
        f"Lemma both :{lets}\n{proposition(typed(variables, integers), texts(hypotheses), both)}.\n"
        f"Proof using All. {body.scope.whole_proof(end, binders)} Qed."
    )
    args = [f"a{place}" for place in range(len(section) + len(binders))]
    function = f"fun {' '.join(args)} => " if args else ""
    theorems = {
        "claim_holds": ("claim", f"{function}proj1 {applied('both', *args)}"),
        "claim_is_defined_holds": ("claim_is_defined", f"{function}proj2 {applied('both', *args)}"),
    }
    heading = comment(
        "A proof, exported by pacsym, of",
        "",
        *described(claim),
        *(["", f"The other conditions imply {_listed(left_out)}."] if left_out else []),
        *renamed(frozenset().union(*(c.names for c in claims))),
    )
    return assembled(script, heading, definitions, last, theorems, section, functions)


def _listed(relations: Sequence[Relation]) -> str:
    return " and ".join(map(str, reversed(relations)))


class _Body:
    """The proof that leads from the printed hypotheses to the last step, and on to the printed claim."""

    def __init__(
        self,
        script: Script,
        statement: Statement,
        variables: frozenset[str],
        left_out: Sequence[Relation],
    ) -> None:
        self.claim = claim = statement.claim
        atoms = atoms_for(claim, statements.in_order(variables, claim.domain.integers))
        self.scope = scope = Scope(script, atoms.values())
        self.shown, equations = {}, {}
        for name, inner in atoms.items():
            self.shown[name] = value = script.variable(inner)
            equations[name] = f"(@eq_refl R {value})"
            if inner.is_integer:
                self.shown[name] = whole = scope.fresh()
                scope.let(value, f"IZR {whole}")
                scope.let(integrality(value), f"integer {whole}", f"is_integer {value}")
                equations[name] = f"(eq_refl : IZR {whole} = {value})"
        self.binders = list(self.shown.values())
        self.place = Place(scope, values_of(atoms), equations)
        self.printer = Printer(claim.domain.integers, self.place)
        kept = [relation for relation in claim.domain.conditions if relation not in left_out]
        self.hypotheses = taken(self.printer, to_show(self.place, kept))
        for condition in in_full(left_out):
            self.place.prove(condition)

    def assume(self, premise: Premise, cited: str, lemma: str) -> Line:
        line, fixed = Line(cited, self.scope.fresh()), (self.shown[n] for n in fixed_names(premise))
        text = premise_text(self.scope.script, premise, self.place.names)
        self.scope.conditions[text] = applied(lemma, *fixed, line.proof)
        return line

    def conclude(self, proved: Proved) -> tuple[list[Line], list[Line]]:
        """That the parts are defined, and the relations."""
        use(self.scope, proved, self.place.names)
        defined, relations = (
            [line for c in conditions for line in given(self.printer, c, self.place.prove(c))]
            for conditions in (side_conditions(self.claim.relations), self.claim.relations)
        )
        return list({line.text: line for line in defined}.values()), relations
