"""Lemmas that conditions hold at a witness. One of its values may be the root of an equation."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import starmap
from typing import NamedTuple

from pacsym.coq.conditions import Condition, rational, to_define
from pacsym.coq.errors import Missing, NotExported
from pacsym.coq.proofs.calculus import Calculus
from pacsym.coq.proofs.coverage import require_covered
from pacsym.coq.proofs.definedness import grant, prove, read_signs, said
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import Script
from pacsym.coq.proofs.trees import applied, from_term
from pacsym.kernel.values import atom, constant
from pacsym.terms import Call, Claim, Number, Relation, Term, Variable
from pacsym.terms.claims import compared

# The names of the facts about the root, in each proof that has them.
_ABOUT_ROOT = ("is_above", "is_below", "is_root")


class Root(NamedTuple):
    """A variable at which `gap` is 0, somewhere between two numbers."""

    name: str
    gap: Term
    low: Number
    high: Number

    @property
    def facts(self) -> list[Relation]:
        x = Variable(self.name)
        return [
            compared(self.low, "<=", x),
            compared(x, "<=", self.high),
            compared(self.gap, "==", 0),
        ]


class Witness:
    def __init__(self, script: Script, claim: Claim, given: Mapping[str, Term]) -> None:
        if lacking := sorted(claim.variables - given.keys()):
            raise NotExported(f"the witness has no value for {', '.join(lacking)}")
        self.script, self.values = script, {name: given[name] for name in sorted(claim.variables)}
        self.root = root = next(filter(None, starmap(_root, self.values.items())), None)
        if root:
            self.values[root.name] = Variable(root.name)
        for name in claim.variables & claim.domain.integers:
            if (number := rational(given[name])) is not None:
                self.values[name] = Number(number)
        self.unknowns = {root.name: atom("real", label=root.name).value} if root else {}
        for name, value in self.values.items():
            if value.variables - self.unknowns.keys() or any(
                isinstance(p, Call) for p in value.subterms()
            ):
                raise NotExported(f"the export does not cover a witness such as {name} = {value}")
            require_covered([Claim((compared(value, "==", 0),))])
        self.trees = {name: from_term(value, self.unknowns) for name, value in self.values.items()}
        # What each lemma takes, and the proof of the counterexample must bind.
        self.binders = [*map(script.text, self.unknowns.values()), *_ABOUT_ROOT] if root else []
        self._lemmas: dict[Condition, str] = {}

    def scope(self, facts: int = len(_ABOUT_ROOT)) -> Scope:
        """A place for numeric proofs, which knows the first so many facts about the root."""
        scope = Scope(self.script, (inner for x in self.unknowns.values() for inner in x.atoms))
        scope.box = {}
        if root := self.root:
            scope.box = {
                self.unknowns[root.name]: (constant(root.low.value), constant(root.high.value))
            }
            for fact, name in zip(root.facts[:facts], _ABOUT_ROOT, strict=False):
                grant(scope, fact, self.unknowns, name)
            read_signs(scope)
        return scope

    def proof(self, condition: Condition) -> str:
        if condition not in self._lemmas:
            script, scope = self.script, self.scope()
            try:
                proof = scope.whole_proof(prove(scope, condition, self.trees), self.binders)
            except Missing as error:
                raise Missing(f"the witness was not confirmed: {error}") from error
            statement = said(script, condition, self.trees, scope.variables)
            if self.root:
                facts = (said(script, fact, self.unknowns, ()) for fact in self.root.facts)
                statement = f"forall {self.binders[0]}, {' -> '.join(facts)} -> {statement}"
            self._lemmas[condition] = applied(
                script.lemma("at_witness", statement, proof), *self.binders
            )
        return self._lemmas[condition]

    def meets(self, condition: Condition) -> bool:
        with suppress(Missing):
            return bool(self.proof(condition))
        return False

    def somewhere(self, goal: str, proof: str) -> str:
        """From a proof under the binders, one of the goal, which says that the root exists."""
        if (root := self.root) is None:
            return proof
        script, x, bracket = self.script, self.unknowns[root.name], self.scope(facts=2)
        for condition in to_define(root.gap):
            aside = bracket.inner()
            grant(
                bracket,
                condition,
                self.unknowns,
                aside.closed(prove(aside, condition, self.unknowns)),
            )
        read_signs(bracket)
        gap, plain = from_term(root.gap, self.unknowns), Scope(script)
        continuous = bracket.closed(Calculus(bracket, x, x).continuity(gap), self.binders[:-1])
        first, last = (root.gap.substitute({root.name: end}) for end in (root.low, root.high))
        plain.box = {}
        ends = [script.text(constant(end.value)) for end in (root.low, root.high)]
        signs = [
            prove(plain, c, {})
            for c in (compared(root.low, "<=", root.high), compared(first * last, "<=", 0))
        ]
        found = f"(fun {' '.join(self.binders)} => ex_intro _ {self.binders[0]} {proof})"
        return plain.closed(
            applied(
                "intermediate_value",
                goal,
                script.abstraction(x, gap),
                *ends,
                *signs,
                continuous,
                found,
            )
        )


def _root(name: str, value: Term) -> Root | None:
    match value:
        case Call("root", (gap, low, high)) if gap.variables == {name}:
            first, last = rational(low), rational(high)
            if first is not None and last is not None:
                require_covered([Claim((compared(gap, "==", 0),))])
                return Root(name, gap, Number(first), Number(last))
    return None
