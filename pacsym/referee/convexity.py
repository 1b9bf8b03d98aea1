"""The inequalities of a convex, smooth, Lipschitz or monotone function, at a step's own points."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations

from pacsym.read.glossary import Glossary
from pacsym.read.latex.facts import Fact
from pacsym.read.latex.papers.vectors import Algebra
from pacsym.read.latex.properties import Property
from pacsym.read.latex.steps import PaperStep
from pacsym.read.sorts import inner_product, norm
from pacsym.referee import usual
from pacsym.referee.sites import Around, Site, indices
from pacsym.terms import Apply, Call, Domain, Number, Relation, Sum, Term, Variable, apply, number
from pacsym.terms.binders import COORDINATE, Over, is_over
from pacsym.terms.claims import asserted, compared
from pacsym.terms.parts import calls_in, parts_of, replaced, rewritten

_MOST_POINTS = 5


class Function:
    """`said` gives it a property, and `taken` are the sites of its values and its gradients."""

    def __init__(self, step: PaperStep, glossary: Glossary, said: Fact, taken: list[Site]) -> None:
        self.step, self.said, self.members = step, said, glossary.members
        self.is_number = Algebra(glossary).is_number
        self.is_scalar = self.is_number(_point(taken[0]))
        plain = (site for site in taken if not self.members[site.name].derivative)
        self.values = [site for site in plain if self.is_number(site.term)][:_MOST_POINTS]
        self.slopes = [x for x in taken if self.members[x.name].derivative == "grad"][:_MOST_POINTS]
        # The words are about the paper's own norm, if it has one.
        links = [step.relation, *(fact.relation for fact in step.facts)]
        self.is_euclidean = not any(is_over(part, "Norm") for part in parts_of(links))

    def facts(self, quality: Property) -> Iterator[Fact]:
        constant = self.said.relation.left.children[-1]
        match quality:
            case Property.CONVEX | Property.STRONGLY_CONVEX:
                yield from self.tangents(">=", None if quality is Property.CONVEX else constant)
                yield from self.means("<=")
            case Property.CONCAVE:
                yield from self.tangents("<=", None)
                yield from self.means(">=")
            case Property.SMOOTH:
                yield from self.tangents("<=", constant)
                if self.is_euclidean and not self.is_scalar:
                    yield from self.changes(self.slopes, constant)
            case Property.LIPSCHITZ:
                yield from self.changes(self.values, constant)
                for site in self.slopes if self.is_euclidean else ():
                    yield from self.stating(compared(norm(site.term), "<=", constant), [site])
            case Property.INCREASING | Property.DECREASING if self.is_scalar:
                op = "<=" if quality is Property.INCREASING else ">="
                for pair in permutations(self.values, 2):
                    order = compared(_point(pair[0]), "<=", _point(pair[1]))
                    yield from self.stating(compared(pair[0].term, op, pair[1].term), pair, order)

    def stating(self, link: Relation, where: Sequence[Site], *needs: Relation) -> Iterator[Fact]:
        """For all values of the indices around these sites, if one of them is under all those."""
        around = max((site.around for site in where), key=len)
        if all(_lies_within(site, around) for site in where):
            general = self.said.general | (link.variables & indices(around))
            given = self.said.given & Domain(needs)
            yield replace(self.said, relation=link, general=general, given=given)

    def length(self, term: Term) -> Term:
        if self.is_number(term):
            return apply("abs", term)
        return norm(term) if self.is_euclidean else Over("Norm", term, COORDINATE)

    def changes(self, taken: Sequence[Site], constant: Term) -> Iterator[Fact]:
        for first, second in combinations(taken, 2):
            change, move = first.term - second.term, _point(first) - _point(second)
            link = Relation(self.length(change), "<=", constant * self.length(move))
            yield from self.stating(link, [first, second])

    def tangents(self, op: str, bend: Term | None) -> Iterator[Fact]:
        for here, there in () if self.is_scalar else permutations(self.values, 2):
            if (slope := self.gradient_at(here)) is not None:
                move = _point(there) - _point(here)
                line = here.term + inner_product(slope, move)
                bound = line if bend is None else line + bend / 2 * self.length(move) ** 2
                yield from self.stating(Relation(there.term, op, bound), [here, there])

    def gradient_at(self, value: Site) -> Term | None:
        """A step that shows no gradient may owe one to a rule of update."""
        if self.slopes:
            return next((x.term for x in self.slopes if _point(x) == _point(value)), None)
        member = replace(self.members[value.name], derivative="grad")
        for call in calls_in(fact.relation for fact in self.step.facts):
            if self.members.get(call.name) == member and not self.is_number(call.args[-1]):
                return Call(call.name, value.term.children)
        return None

    def means(self, op: str) -> Iterator[Fact]:
        """Jensen's inequality. That a point is a mean with these weights is left to be proved."""
        equations = [fact.relation for fact in self.step.facts if fact.relation.op == "=="]
        for whole in self.values:
            point, others = _point(whole), [site for site in self.values if site is not whole]
            if isinstance(point, Over) and is_over(point, "E") and self.is_fixed(whole):
                mean = point.bound(_taken_at(whole, point.body), [])
                yield from self.stating(Relation(whole.term, op, mean), [whole])
            for form in [point, *(link.right for link in equations if link.left == point)]:
                unfolded = whole._replace(term=_taken_at(whole, form))
                for other in others:
                    yield from self.over_sum(unfolded, other, op)
                for pair in combinations(others, 2):
                    yield from self.of_two(unfolded, pair, op)

    def is_fixed(self, value: Site) -> bool:
        """Whether nothing suggests that the function is itself random."""
        form = self.members[value.name].form
        is_said = not self.step.notation.random.isdisjoint({form.base, value.name})
        return not (is_said or form.lower or usual.is_estimate(form.base))

    def over_sum(self, whole: Site, other: Site, op: str) -> Iterator[Fact]:
        """The other site, under a sum of its own, shows which factor is the point."""
        form, outer = _point(whole), other.around[-1:]
        if not (
            outer and isinstance(outer[0], Sum) and other.term.variables <= self.free(whole, outer)
        ):
            return
        for total in (part for part in form.subterms() if isinstance(part, Sum)):
            value = other.term.substitute({outer[0].index: Variable(total.index)})
            point, limits = value.children[-1], list(total.limits)
            weight = _weight(replaced(form, {total: total.body}), {point: number(1)})
            if point in total.body.subterms() and self.is_number(weight):
                mean, mass, bound = (
                    total.bound(x, limits) for x in (weight * point, weight, weight * value)
                )
                signs = asserted(Over("all", compared(weight, ">=", 0).event, total.index, *limits))
                needs = Relation(form, "==", mean), *signs, compared(mass, "==", 1)
                yield from self.stating(Relation(whole.term, op, bound), [whole], *needs)

    def free(self, whole: Site, outer: Around) -> frozenset[str]:
        return self.step.relation.variables | indices(whole.around) | indices(outer)

    def of_two(self, whole: Site, pair: Sequence[Site], op: str) -> Iterator[Fact]:
        form, x, y = map(_point, (whole, *pair))
        a, b = (_weight(form, {x: number(n), y: number(1 - n)}) for n in (1, 0))
        if {x, y} <= {*form.subterms()} - {form} and self.is_number(a) and self.is_number(b):
            link = Relation(whole.term, op, a * pair[0].term + b * pair[1].term)
            signs = compared(a, ">=", 0), compared(b, ">=", 0), compared(a + b, "==", 1)
            yield from self.stating(
                link, [whole, *pair], Relation(form, "==", a * x + b * y), *signs
            )


def _weight(mean: Term, points: dict[Term, Term]) -> Term:
    """The mean with 1 or 0 for each of its points, tidied."""

    def tidied(term: Term) -> Term:
        match term:
            case Apply("*", (rest, Number(1))) | Apply("+", (rest, Number(0)) | (Number(0), rest)):
                return rest
            case Apply("*", (_, Number(0) as zero)):
                return zero
        return term

    return rewritten(replaced(mean, points), tidied)


def _point(site: Site) -> Term:
    return site.term.children[-1]


def _taken_at(site: Site, point: Term) -> Term:
    return site.term.with_children([*site.term.children[:-1], point])


def _lies_within(site: Site, around: Around) -> bool:
    """Whether its letters are bound by those binders just as they are by its own."""
    return site.term.variables & indices(site.around) == site.term.variables & indices(around)
