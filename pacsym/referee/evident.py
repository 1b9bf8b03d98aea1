"""What a paper's notation says by itself, and what its words come to, for one step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacsym.read.glossary import Glossary
from pacsym.read.latex.facts import Fact, Source
from pacsym.read.latex.papers.vectors import Algebra
from pacsym.read.latex.steps import PaperStep
from pacsym.referee.coordinates import Coordinates
from pacsym.referee.functions import from_properties
from pacsym.referee.norms import Norms
from pacsym.referee.products import Products
from pacsym.referee.sites import indices, sites
from pacsym.terms import Binder, Call, Domain, Relation, Term, Variable
from pacsym.terms.binders import Over, is_over
from pacsym.terms.claims import asserted
from pacsym.terms.parts import replaced
from pacsym.terms.slots import ANY_OUTCOME, with_plain_indices


def implied_facts(step: PaperStep) -> tuple[list[Fact], list[Fact]]:
    """Those that may bear on any step, and those that were made for this one."""
    if (glossary := step.notation.glossary) is None:
        return [], []
    bound = {name for site in sites(step.relation) for name in indices(site.around)}
    general = frozenset(bound - step.relation.variables)
    products = Products(Algebra(glossary))
    of_vectors = [
        *Norms(products).relations(step.relation),
        *Coordinates(products, step.relation).relations(),
    ]
    made = [
        *(
            _evident(link, general & link.variables)
            for link in of_vectors
            if _is_clear(link, step, bound)
        ),
        *_extrema(step.relation, glossary),
        *_towers([step.relation, *(fact.relation for fact in step.facts)], glossary),
        *(fact for said in step.facts for fact in _optimality(said, glossary)),
        *from_properties(step, glossary),
    ]
    stated = {
        with_plain_indices(fact.relation.event) for fact in step.facts if not fact.given.conditions
    }
    made = [fact for fact in made if with_plain_indices(fact.relation.event) not in stated]
    entries = glossary.opaque.values()
    return [_evident(x, frozenset(one.parameters)) for one in entries for x in one.evident], made


def _is_clear(link: Relation, step: PaperStep, bound: set[str]) -> bool:
    """Not if one of its letters is both an index and free in the step."""
    return not bound & step.relation.variables & link.variables


def _evident(link: Relation, general: frozenset[str], given: Sequence[Relation] = ()) -> Fact:
    return Fact(link, Source.EVIDENT, None, general, Domain(tuple(given)))


def _extrema(link: Relation, glossary: Glossary) -> Iterator[Fact]:
    """A supremum over a set is at least the value at anything that lies in it."""
    for whole, around in sites(link):
        if not (is_over(whole, "Sup", "Inf") and isinstance(whole, Binder)):
            continue
        calls = (x for x in whole.body.subterms() if isinstance(x, Call))
        members = {x for x in calls if x.args[-1] == Variable(whole.index)}
        entry = (
            glossary.opaque.get(member.name)
            if len(members) == 1 and (member := min(members, key=str))
            else None
        )
        if entry is None or not entry.is_any:
            continue
        kind = glossary.kinds[member.name]
        point = Variable(glossary.name(("some member", kind), kind, "member"))
        values = dict(zip(entry.parameters, member.args, strict=True))
        body, *needs = (
            replaced(term, {member: point})
            for term in (whole.body, *(x.substitute(values).event for x in entry.evident))
        )
        if whole.index not in body.variables:
            said = Relation(body, "<=" if is_over(whole, "Sup") else ">=", whole)
            general = frozenset({point.name} | (indices(around) & said.variables))
            yield _evident(said, general, [x for need in needs for x in asserted(need)])


def _towers(links: Sequence[Relation], glossary: Glossary) -> Iterator[Fact]:
    """The mean of a conditional mean is the mean, if the step has a plain one."""
    if not any(ANY_OUTCOME in x.laws for x in sites(links[0])):
        return
    found = (site.term for link in links for site in sites(link) if is_over(site.term, "E"))
    for inner in dict.fromkeys(found):
        assert isinstance(inner, Binder)
        if (law := glossary.laws.get(inner.index)) and law.is_conditional:
            outer, plain = (Over("E", body, ANY_OUTCOME) for body in (inner, inner.body))
            yield _evident(Relation(outer, "==", plain), frozenset())


def _optimality(fact: Fact, glossary: Glossary) -> Iterator[Fact]:
    r"""What is said to be the \arg\min meets the constraints, and nothing that does is better."""
    best, optimum = fact.relation.left, fact.relation.right
    said = glossary.optima.get(optimum.name) if isinstance(optimum, Call) else None
    if said is None or fact.relation.op != "==" or not isinstance(best, Variable | Call):
        return
    objective: Term = optimum.children[-1]
    algebra, at_best = Algebra(glossary), {said.point: best}
    is_alike = algebra.is_number(best) == algebra.is_number(Variable(said.point))
    if is_alike and algebra.is_number(objective) and said.point not in best.variables:
        fact = replace(fact, words=f"{best} is a {'minimiser' if said.op == '<=' else 'maximiser'}")
        yield from (replace(fact, relation=link.substitute(at_best)) for link in said.within)
        yield replace(
            fact,
            relation=Relation(objective.substitute(at_best), said.op, objective),
            general=fact.general | {said.point},
            given=fact.given & Domain(said.within),
        )
