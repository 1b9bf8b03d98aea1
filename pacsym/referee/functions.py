"""What "convex", "smooth" and the like give, at the points at which a step takes the function."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations

from pacsym.read.glossary import Glossary
from pacsym.read.latex.facts import Fact, Source
from pacsym.read.latex.papers.vectors import Algebra
from pacsym.read.latex.properties import Property
from pacsym.read.latex.said import conditions_of
from pacsym.read.latex.steps import PaperStep
from pacsym.read.letters import Shape
from pacsym.read.sorts import inner_product, norm
from pacsym.referee.sites import Around, Site, indices, is_draw, sites
from pacsym.terms import (
    Apply,
    Binder,
    Call,
    Domain,
    Number,
    Relation,
    Sum,
    Term,
    Variable,
    apply,
    number,
)
from pacsym.terms.binders import COORDINATE, Over, is_over
from pacsym.terms.claims import asserted, compared
from pacsym.terms.parts import calls_in, parts_of, replaced, rewritten

_PROPERTIES = {one.value: one for one in Property}
_MOST_POINTS = 5


def is_property(link: Relation) -> bool:
    return isinstance(link.left, Call) and link.left.name in _PROPERTIES


def from_properties(step: PaperStep, glossary: Glossary) -> Iterator[Fact]:
    for age, fact in enumerate(step.facts):
        if isinstance(said := fact.relation.left, Call) and is_property(fact.relation):
            function, *constant = said.args
            fact = replace(fact, words=_PROPERTIES[said.name].in_words(*said.args))
            if said.name == Property.PROJECTION.value:
                yield from _projections(step, glossary, fact)
                continue
            if said.name == Property.DISTRIBUTION.value:
                yield from _masses(step, glossary, fact)
                continue
            yield from (
                replace(fact, relation=compared(x, ">=", 0))
                for x in constant
                if x.variables or x.children
            )
            # A statement may be the very theorem that would be used.
            for use in () if step.is_conclusion else _uses(step, glossary, fact, function):
                if not _is_defined_in(step.facts[age:], use.names):
                    yield from use.facts(_PROPERTIES[said.name])


def _projections(step: PaperStep, glossary: Glossary, fact: Fact) -> Iterator[Fact]:
    """A projection onto a convex set brings a point no farther from any member of the set."""
    function, within = fact.relation.left.children
    base = (
        glossary.members[function.name].form.base
        if isinstance(function, Call) and function.name in glossary.members
        else str(function)
    )
    inside = "in_" + str(within).replace("_cal", "", 1)
    members = [x.relation for x in step.facts if getattr(x.relation.left, "name", "") == inside]
    for update in (x for x in step.facts if x.relation.op == "=="):
        image, call = update.relation.left, update.relation.right
        member = glossary.members.get(call.name) if isinstance(call, Call) else None
        is_it = member and member.form.base == base and member.form.bracket == "("
        if (
            not is_it
            or call.children[:-1] not in ((), function.children, (function,))
            or Algebra(glossary).is_number(image)
        ):
            continue
        for link in members:
            point = link.left.children[-1]
            if update.general.isdisjoint(point.variables) and len(link.left.children) == 1:
                needs = Domain((link, Property.CONVEX.of(within)))
                nearer = Relation(norm(image - point), "<=", norm(call.children[-1] - point))
                yield replace(
                    update,
                    words=fact.words,
                    relation=nearer,
                    given=update.given & fact.given & needs,
                )


def _masses(step: PaperStep, glossary: Glossary, fact: Fact) -> Iterator[Fact]:
    """The p(x) or p_i of a distribution is not negative."""
    whole = fact.relation.left.children[0]
    member = glossary.members.get(whole.name) if isinstance(whole, Call) else None
    base, lower = member.form[:2] if member else (str(whole).removesuffix("_vec"), 0)
    forms = Shape(base, lower + 1), Shape(base, lower, 0, "(")
    for term, around in dict.fromkeys(sites(step.relation)):
        written = glossary.members.get(term.name) if isinstance(term, Call) else None
        if (
            written
            and written.form in forms
            and not written.derivative
            and Algebra(glossary).is_number(term)
        ):
            place = term.children[written.has_letter : -1]
            values = {
                str(x): y
                for x, y in zip(whole.children, place, strict=False)
                if str(x) in fact.general
            }
            if tuple(x.substitute(values) for x in whole.children) == place:
                said = _at(fact, values)
                general = said.general | (term.variables & indices(around))
                yield replace(said, relation=compared(term, ">=", 0), general=general)


def _is_defined_in(facts: Sequence[Fact], names: set[str]) -> bool:
    """A function that is defined after the words is another one."""
    heads = (fact.relation.left for fact in facts if fact.source is Source.DEFINITION)
    return any(isinstance(head, Call) and head.name in names for head in heads)


def _uses(step: PaperStep, glossary: Glossary, fact: Fact, function: Term) -> Iterator["_Use"]:
    """One for each member of the family, such as f_t and f_{t+1}, and each sort of argument."""
    member = glossary.members.get(function.name) if isinstance(function, Call) else None
    if member is None and not isinstance(function, Variable):
        return
    base = member.form.base if member else str(function).removesuffix("_own")
    lower = function.children[member.has_letter :][: member.form.lower] if member else ()
    if member and (member.derivative or member.form.upper or member.form.bracket not in ("", "(")):
        return
    algebra = Algebra(glossary)
    found: dict[tuple[tuple[Term, ...], bool], list[Site]] = {}
    for site in sites(step.relation):
        written = glossary.members.get(site.name)
        if written and tuple(written.form) == (base, len(lower), 0, "("):
            *own, point = site.term.children[written.has_letter :]
            if not written.has_letter or site.term.children[0] == Variable(base):
                found.setdefault((tuple(own), algebra.is_number(point)), []).append(site)
    for (place, is_scalar), taken in found.items():
        values = {str(x): y for x, y in zip(lower, place, strict=True) if str(x) in fact.general}
        if tuple(x.substitute(values) for x in lower) == place:
            yield _Use(step, glossary, _at(fact, values), is_scalar, list(dict.fromkeys(taken)))


def _at(fact: Fact, values: dict[str, Term]) -> Fact:
    given = Domain(tuple(link.substitute(values) for link in conditions_of(fact.given)))
    general = fact.general.difference(values)
    return replace(fact, relation=fact.relation.substitute(values), general=general, given=given)


@dataclass
class _Use:
    step: PaperStep
    glossary: Glossary
    said: Fact
    is_scalar: bool
    # Where the step has the function or its gradient.
    taken: list[Site]

    @property
    def names(self) -> set[str]:
        return {site.name for site in self.values}

    @cached_property
    def values(self) -> list[Site]:
        algebra, members = Algebra(self.glossary), self.glossary.members
        plain = (site for site in self.taken if not members[site.name].derivative)
        return [site for site in plain if algebra.is_number(site.term)][:_MOST_POINTS]

    @cached_property
    def slopes(self) -> list[Site]:
        found = (x for x in self.taken if self.glossary.members[x.name].derivative == "grad")
        return list(found)[:_MOST_POINTS]

    @property
    def constant(self) -> Term:
        return self.said.relation.left.children[1]

    def facts(self, quality: Property) -> Iterator[Fact]:
        match quality:
            case Property.CONVEX | Property.STRONGLY_CONVEX:
                bend = self.constant if quality is Property.STRONGLY_CONVEX else None
                yield from self.tangents(">=", bend)
                yield from self.means("<=")
            case Property.CONCAVE:
                yield from self.tangents("<=", None)
                yield from self.means(">=")
            case Property.SMOOTH:
                yield from self.tangents("<=", self.constant)
                yield from self.changes(self.slopes * (self.is_euclidean and not self.is_scalar))
            case Property.LIPSCHITZ:
                yield from self.changes(self.values)
                for site in self.slopes if self.is_euclidean else ():
                    yield from self.stating(compared(norm(site.term), "<=", self.constant), [site])
            case _ if self.is_scalar:
                op = "<=" if quality is Property.INCREASING else ">="
                for pair in permutations(self.values, 2):
                    order = compared(_point(pair[0]), "<=", _point(pair[1]))
                    yield from self.stating(compared(pair[0].term, op, pair[1].term), pair, order)

    @cached_property
    def is_euclidean(self) -> bool:
        """The words are about the paper's own norm, if it has one."""
        links = [self.step.relation, *(fact.relation for fact in self.step.facts)]
        return not any(is_over(part, "Norm") for part in parts_of(links))

    def length(self, term: Term) -> Term:
        if Algebra(self.glossary).is_number(term):
            return apply("abs", term)
        return norm(term) if self.is_euclidean else Over("Norm", term, COORDINATE)

    def stating(self, link: Relation, where: Sequence[Site], *needs: Relation) -> Iterator[Fact]:
        """For all values of the indices around these sites, if one of them is under all those."""
        around = max((site.around for site in where), key=len)
        if all(_lies_within(site, around) for site in where):
            general = self.said.general | (link.variables & indices(around))
            given = self.said.given & Domain(needs)
            yield replace(self.said, relation=link, general=general, given=given)

    def gradient_at(self, value: Site) -> Term | None:
        """A step may owe its gradient to a rule of update, and not show it."""
        if self.is_scalar:
            return None
        if shown := [x.term for x in self.slopes if _point(x) == _point(value)]:
            return shown[0]
        member = replace(self.glossary.members[value.name], derivative="grad")
        calls = calls_in([fact.relation for fact in self.step.facts])
        named = (x for x in calls if self.glossary.members.get(x.name) == member)
        named = (x for x in named if not Algebra(self.glossary).is_number(x.args[-1]))
        return (
            None if self.slopes else next((Call(x.name, value.term.children) for x in named), None)
        )

    def tangents(self, op: str, bend: Term | None) -> Iterator[Fact]:
        for here, there in permutations(self.values, 2):
            if (slope := self.gradient_at(here)) is not None:
                move = _point(there) - _point(here)
                line = here.term + inner_product(slope, move)
                bound = line if bend is None else line + bend / 2 * self.length(move) ** 2
                yield from self.stating(Relation(there.term, op, bound), [here, there])

    def changes(self, taken: Sequence[Site]) -> Iterator[Fact]:
        for first, second in combinations(taken, 2):
            change, move = first.term - second.term, _point(first) - _point(second)
            link = Relation(self.length(change), "<=", self.constant * self.length(move))
            yield from self.stating(link, [first, second])

    def means(self, op: str) -> Iterator[Fact]:
        """Jensen's inequality. That the point is a mean with these weights is left to be proved."""
        for whole in self.values:
            point, others = _point(whole), [site for site in self.values if site is not whole]
            if is_over(point, "E") and isinstance(point, Binder):
                inside = _taken_at(whole, point.body)
                yield from self.stating(Relation(whole.term, op, point.bound(inside, [])), [whole])
            equations = (fact.relation for fact in self.step.facts if fact.relation.op == "==")
            for form in [point, *(link.right for link in equations if link.left == point)]:
                at_form = whole._replace(term=_taken_at(whole, form))
                for other in others:
                    yield from self.over_sum(at_form, other, op)
                for pair in combinations(others, 2):
                    yield from self.of_two(at_form, pair, op)

    def over_sum(self, whole: Site, other: Site, op: str) -> Iterator[Fact]:
        form = _point(whole)
        totals = [part for part in form.subterms() if isinstance(part, Sum)]
        outer = other.around[-1] if other.around else None
        for total in (
            totals if isinstance(outer, Sum) and outer.index in other.term.variables else ()
        ):
            assert outer is not None
            value = other.term.substitute({outer.index: Variable(total.index)})
            point = value.children[-1]
            weight = replaced(form, {total: replaced(total.body, {point: number(1)})})
            weight = rewritten(weight, _without_one)
            if point in total.body.subterms() and self.are_weights(weight):
                mean, mass, bound = (
                    total.bound(x, list(total.limits))
                    for x in (weight * point, weight, weight * value)
                )
                (signs,) = asserted(
                    Over("all", compared(weight, ">=", 0).event, total.index, *total.limits)
                )
                needs = Relation(_point(whole), "==", mean), signs, compared(mass, "==", 1)
                yield from self.stating(Relation(whole.term, op, bound), [whole], *needs)

    def of_two(self, whole: Site, pair: Sequence[Site], op: str) -> Iterator[Fact]:
        form, x, y = map(_point, (whole, *pair))
        a, b = (
            rewritten(replaced(form, {x: number(n), y: number(1 - n)}), _without_one)
            for n in (1, 0)
        )
        if isinstance(form, Apply) and {x, y} <= {*form.subterms()} and self.are_weights(a, b):
            link = Relation(whole.term, op, a * pair[0].term + b * pair[1].term)
            mean = Relation(_point(whole), "==", a * x + b * y)
            signs = compared(a, ">=", 0), compared(b, ">=", 0), compared(a + b, "==", 1)
            yield from self.stating(link, [whole, *pair], mean, *signs)

    def are_weights(self, *terms: Term) -> bool:
        return all(map(Algebra(self.glossary).is_number, terms))


def _without_one(term: Term) -> Term:
    """Without the 1 or the 0 that was put for a point."""
    match term:
        case Apply("*", (other, Number(1))) | Apply("+", (other, Number(0)) | (Number(0), other)):
            return other
        case Apply("*", (_, Number(0) as zero)):
            return zero
    return term


def _point(site: Site) -> Term:
    return site.term.children[-1]


def _taken_at(site: Site, point: Term) -> Term:
    return site.term.with_children([*site.term.children[:-1], point])


def _lies_within(site: Site, around: Around) -> bool:
    """Whether what it says means the same under those binders."""
    own = [x for x in site.around if x.index in site.term.variables and not is_draw(x)]
    return all(x.index in indices(around) for x in own) and not (
        (indices(around) - indices(site.around)) & site.term.variables
    )
