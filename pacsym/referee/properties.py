"""The terms of a step that words such as "f is convex" are about, and what follows for them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pacsym.read.glossary import Glossary
from pacsym.read.latex.facts import Fact, Source
from pacsym.read.latex.papers.vectors import Algebra
from pacsym.read.latex.properties import Property
from pacsym.read.latex.said import conditions_of
from pacsym.read.latex.steps import PaperStep
from pacsym.read.letters import Shape
from pacsym.read.sorts import norm
from pacsym.referee.convexity import Function
from pacsym.referee.sites import Site, indices, sites
from pacsym.terms import Apply, Binder, Call, Domain, Number, Relation, Term, Variable
from pacsym.terms.claims import compared

# P(f) is the mean of f.
_FUNCTIONS = ("f", "g", "ell", "phi", "psi")
_PROPERTIES = {one.value: one for one in Property}


class _Subject(NamedTuple):
    """What the words are said of: the letter f and the index t of f_t."""

    base: str
    place: tuple[Term, ...] = ()

    @property
    def called(self) -> Shape:
        return Shape(self.base, len(self.place), bracket="(")


def is_property(link: Relation) -> bool:
    return isinstance(link.left, Call) and link.left.name in _PROPERTIES


def from_properties(step: PaperStep, glossary: Glossary) -> Iterator[Fact]:
    for age, fact in enumerate(step.facts):
        said = fact.relation.left
        if not (isinstance(said, Call) and is_property(fact.relation)):
            continue
        quality, subject = _PROPERTIES[said.name], _subject(said.args[0], glossary)
        fact = replace(fact, words=quality.in_words(*said.args))
        # What is said of f(x) for some x is not said of f.
        others = set(said.args[0].variables) - {str(x) for x in subject.place} if subject else set()
        if subject is None or (others & fact.given.variables):
            continue
        if quality is Property.PROJECTION:
            yield from _projections(step.facts, glossary, fact, subject)
        elif quality is Property.DISTRIBUTION:
            yield from _masses(step, glossary, fact, subject)
        else:
            constants = (x for x in said.args[1:] if not isinstance(x, Number))
            yield from (replace(fact, relation=compared(x, ">=", 0)) for x in constants)
            # A statement may be the very theorem that would be used.
            if not (step.is_conclusion or _is_defined_in(step.facts[age:], glossary, subject)):
                for instance, taken in _uses(step, glossary, fact, subject, [subject.called]):
                    yield from Function(step, glossary, instance, taken).facts(quality)


def _subject(term: Term, glossary: Glossary) -> _Subject | None:
    if isinstance(term, Variable):
        return _Subject(term.name.removesuffix("_own").removesuffix("_vec"))
    member = glossary.members.get(term.name) if isinstance(term, Call) else None
    if not member or member.derivative or member.form.upper or len(member.form.bracket) > 1:
        return None
    arguments = term.children[member.has_letter :]
    # That f(2x + g(x)) is convex says nothing of f.
    is_plain = all(isinstance(x, Variable) for x in arguments[member.form.lower :])
    return _Subject(member.form.base, arguments[: member.form.lower]) if is_plain else None


def _is_defined_in(facts: Sequence[Fact], glossary: Glossary, subject: _Subject) -> bool:
    """A function that is defined after the words is another one."""
    heads = (fact.relation.left for fact in facts if fact.source is Source.DEFINITION)
    members = (glossary.members.get(head.name) for head in heads if isinstance(head, Call))
    return any(member and member.form == subject.called for member in members)


def _uses(
    step: PaperStep, glossary: Glossary, fact: Fact, subject: _Subject, forms: Sequence[Shape]
) -> Iterator[tuple[Fact, list[Site]]]:
    """The fact for each member of the family, such as f_t and f_{t+1}, and where that is taken."""
    found: dict[tuple[tuple[Term, ...], bool], list[Site]] = defaultdict(list)
    for site in dict.fromkeys(sites(step.relation)):
        if (member := glossary.members.get(site.name)) and member.form in forms:
            letter, arguments = site.term.children[: member.has_letter], site.term.children
            # Under a supremum over f, the letter is another function.
            if all(isinstance(x, Variable) and Site(x, site.around).name for x in letter):
                is_scalar = Algebra(glossary).is_number(arguments[-1])
                found[arguments[len(letter) : -1], is_scalar].append(site)
    for (place, _), taken in found.items():
        pairs = zip(subject.place, place, strict=True)
        values = {str(own): value for own, value in pairs if str(own) in fact.general}
        bound = set().union(*(indices(site.around) for site in taken)) - values.keys()
        is_captured = any(own.variables & bound for own in subject.place)
        if not is_captured and tuple(own.substitute(values) for own in subject.place) == place:
            yield _at(fact, values), taken


def _at(fact: Fact, values: dict[str, Term]) -> Fact:
    given = Domain(tuple(link.substitute(values) for link in conditions_of(fact.given)))
    general = fact.general.difference(values)
    return replace(fact, relation=fact.relation.substitute(values), general=general, given=given)


def _masses(step: PaperStep, glossary: Glossary, fact: Fact, subject: _Subject) -> Iterator[Fact]:
    """The p(x) or p_i of a distribution is not negative."""
    forms = subject.called, Shape(subject.base, len(subject.place) + 1)
    for instance, taken in _uses(step, glossary, fact, subject, forms):
        for term, around in taken:
            point = term.children[-1]
            is_mean = str(point) in _FUNCTIONS or isinstance(point, Apply | Binder)
            if Algebra(glossary).is_number(term) and not is_mean:
                general = instance.general | (term.variables & indices(around))
                yield replace(instance, relation=compared(term, ">=", 0), general=general)


def _projections(
    facts: Sequence[Fact], glossary: Glossary, fact: Fact, subject: _Subject
) -> Iterator[Fact]:
    """A projection onto a convex set brings a point no farther from any member of the set."""
    within = fact.relation.left.children[1]
    inside = "in_" + str(within).replace("_cal", "", 1)
    members = [x.relation for x in facts if getattr(x.relation.left, "name", "") == inside]
    for update in (x for x in facts if x.relation.op == "=="):
        image, call = update.relation.left, update.relation.right
        written = glossary.members.get(call.name) if isinstance(call, Call) else None
        if not written or written.form != subject.called or Algebra(glossary).is_number(image):
            continue
        *place, moved = call.children[written.has_letter :]
        for link in members if tuple(place) == subject.place else ():
            point, *others = link.left.children
            if not others and update.general.isdisjoint(point.variables):
                nearer = Relation(norm(image - point), "<=", norm(moved - point))
                given = update.given & fact.given & Domain((link, Property.CONVEX.of(within)))
                yield replace(update, words=fact.words, relation=nearer, given=given)
