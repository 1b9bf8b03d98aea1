"""Which names an expectation runs over.

To take a constant for random only loses proofs, and to take something random for a constant
could make a false one. So a name varies unless the paper shows that it does not.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pacsym.read.glossary import Law
from pacsym.read.latex.facts import Fact, Source
from pacsym.read.latex.steps import PaperStep
from pacsym.referee import usual
from pacsym.referee.sites import Site, is_draw, names, sites
from pacsym.terms import Binder, Call, Relation, Term, Variable, number
from pacsym.terms.slots import ANY_OUTCOME

_PLAIN = Law("")


class Chance:
    def __init__(self, step: PaperStep, facts: Sequence[Fact]) -> None:
        glossary = step.notation.glossary
        self._laws = glossary.laws if glossary else {}
        self._fixed = step.fixed - step.notation.random
        relations = [step.relation, *(fact.relation for fact in facts)]
        self._random, self._may_guess = step.notation.random, step.conventions
        # A letter that is assumed to be positive, and nothing more, is a parameter.
        self._parameters = {name for fact in facts for name in _said_positive(fact)}
        # For each law and name: where it stands beside such an expectation, and not under one.
        self._outside: dict[tuple[str, str], set[Term]] = defaultdict(set)
        # For each law: the terms that surely vary under it, and the names that do.
        self._varying: dict[str, set[Term | str]] = defaultdict(set)
        draws = [site for link in relations for site in sites(link) if is_draw(site.term)]
        for link in relations:
            self._note_outside(link)
        for law in {draw.term.index for draw in draws if isinstance(draw.term, Binder)}:
            said = self._random if law == ANY_OUTCOME else self.law(law).drawn
            self._varying[law] |= said
        for draw in draws:
            self._note_source(draw)
        for law in self._varying:
            self._follow_definitions(law, [link for link in relations[1:] if link.op == "=="])

    def law(self, index: str) -> Law:
        return self._laws.get(index, _PLAIN)

    def is_random(self, name: str) -> bool:
        """Whether there is any sign that it is."""
        is_said = name in self._random or usual.is_estimate(name)
        return is_said or any(name in varying for varying in self._varying.values())

    def is_given(self, name: str, law: str) -> bool:
        """Whether the paper says, or the law itself does, that the name does not vary."""
        is_drawn = name in self.law(law).drawn
        return not is_drawn and (name in self._fixed or name in self.law(law).fixed)

    def varies(self, term: Variable | Call, law: str, bound: set[str]) -> bool:
        """Whether the name itself depends on the outcome, apart from any arguments."""
        if isinstance(term, Variable) and term.name in bound:
            return False
        if self.is_given(term.name, law) or str(term) in self._fixed:
            return False
        if {term, term.name} & self._varying[law]:
            return True
        if law == ANY_OUTCOME and usual.is_estimate(term.name):
            return True
        if not self._may_guess or (law == ANY_OUTCOME and usual.is_random(term.name)):
            return True
        return not (self._is_parameter(term) or self._stands_outside(term, law, bound))

    def _stands_outside(self, term: Variable | Call, law: str, bound: set[str]) -> bool:
        """As f does in `f(E[X]) <= E[f(X)]`. That x(k) does says nothing of x(k + 1)."""
        is_exact = bool(self.law(law).letters)

        def agree(inner: Term, outer: Term) -> bool:
            are_letters = isinstance(inner, Variable) and isinstance(outer, Variable)
            if inner == outer or (are_letters and not is_exact):
                return True
            return any(self._varying_parts(inner, law, bound))

        others = self._outside.get((law, term.name), ())
        return any(all(map(agree, term.children, other.children)) for other in others)

    def _varying_parts(self, term: Term, law: str, bound: set[str]) -> Iterator[Variable | Call]:
        for part, around in sites(term):
            inner = bound | {binder.index for binder in around}
            if isinstance(part, Variable | Call) and self.varies(part, law, inner):
                yield part

    def _note_outside(self, link: Relation) -> None:
        found = list(sites(link))
        for law in {law for site in found for law in site.laws}:
            for site in found:
                if site.name and law not in site.laws:
                    self._outside[law, site.name].add(site.term)

    def _note_source(self, draw: Site) -> None:
        """Something varies in an expectation: the only name that can, or else all of them."""
        assert isinstance(draw.term, Binder)
        law, bound = draw.term.index, {binder.index for binder in draw.around}
        found = list(self._varying_parts(draw.term.body, law, bound))
        if not found:
            inside = sites(draw.term.body, (*draw.around, draw.term))
            atoms = [x.term for x in inside if x.name and not usual.is_count(x.name)]
            named = [term for term in atoms if isinstance(term, Variable | Call)]
            found = [term for term in named if not self._is_parameter(term)] or named
            found = [part for part in found if part not in _subscripts(found)]
        elif len({part.name for part in found if part not in _subscripts(found)}) > 1:
            return
        # Under a conditional law, one member of a family may vary while another is known.
        self._varying[law] |= {part if self.law(law).letters else part.name for part in found}

    def _follow_definitions(self, law: str, equations: Sequence[Relation]) -> None:
        varying, size = self._varying[law], -1
        while size < len(varying):
            size = len(varying)
            for link in equations:
                if not isinstance(link.left, Variable | Call):
                    continue
                # A recursion makes later members vary, and leaves the earlier ones known.
                if law != ANY_OUTCOME and link.left.name in names(link.right):
                    continue
                parts = (s for s in sites(link.right) if s.name and law not in s.laws)
                parts = (site for site in parts if str(site.term) not in self._fixed)
                if any({site.term, site.name} & varying for site in parts):
                    varying.add(link.left.name)

    def _is_parameter(self, term: Term) -> bool:
        if isinstance(term, Variable | Call) and usual.is_of_fixed_set(term.name):
            return True
        return isinstance(term, Variable) and (
            usual.is_parameter(term.name)
            or usual.is_time(term.name)
            or term.name in self._parameters
        )


def _said_positive(fact: Fact) -> frozenset[str]:
    for link in (fact.relation, fact.relation.mirrored()):
        is_sign = link.op == ">" and isinstance(link.left, Variable) and link.right == number(0)
        if is_sign and fact.source in (Source.ASSUMPTION, Source.HYPOTHESIS, Source.COMMENT):
            return link.variables
    return frozenset()


def _subscripts(terms: Iterable[Term]) -> set[Term]:
    """The letters that only number the members of a family."""
    parts = (part for term in terms for arg in term.children for part in arg.subterms())
    return {part for part in parts if isinstance(part, Variable) and usual.is_index(part.name)}
