"""What a paper's notation says by itself, and what its words come to, for one step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacsym.read.glossary import Glossary
from pacsym.read.latex.facts import Fact, Source
from pacsym.read.latex.papers.vectors import Algebra
from pacsym.read.latex.steps import PaperStep
from pacsym.read.letters import Kind
from pacsym.referee.coordinates import Coordinates
from pacsym.referee.norms import Norms
from pacsym.referee.products import Products
from pacsym.referee.properties import from_properties
from pacsym.referee.sites import indices, sites
from pacsym.referee.trials import tried
from pacsym.terms import Binder, Call, Claim, Domain, Relation, Term, Variable
from pacsym.terms.binders import Over, is_over
from pacsym.terms.parts import calls_in, on_sides, parts_of, replaced
from pacsym.terms.slots import ANY_OUTCOME, with_plain_indices

_MOST_POINTS = 4


def all_facts(step: PaperStep) -> list[Fact]:
    """What is evident of its made-up names, what the paper says, and what is made of those."""
    if (glossary := step.notation.glossary) is None:
        return list(step.facts)
    made = [
        *_of_vectors(step.relation, glossary),
        *_extrema(step.relation, glossary),
        *_towers(step, glossary),
        *(fact for said in step.facts for fact in _optimality(said, step.relation, glossary)),
        *from_properties(step, glossary),
    ]
    stated = {with_plain_indices(x.relation.event) for x in step.facts if not x.given.conditions}
    made = [fact for fact in made if with_plain_indices(fact.relation.event) not in stated]
    # Of an arg min that the step does not have, only its optimality is of use.
    idle = glossary.optima.keys() - {site.name for site in sites(step.relation)}
    said = (fact for fact in step.facts if getattr(fact.relation.right, "name", "") not in idle)
    said = (fact for fact in said if not _is_false_rule(fact))
    entries = glossary.opaque.values()
    standing = (_evident(link, frozenset(x.parameters)) for x in entries for link in x.evident)
    return [*standing, *said, *made]


def _is_false_rule(fact: Fact) -> bool:
    """As "since exp(x) <= 1 + x + x**2" is, if it comes with no range."""
    link = fact.relation
    is_rule = fact.source is Source.REMARK and fact.general and link.variables <= fact.general
    return bool(is_rule and not calls_in([link]) and tried(Claim((link,), fact.given)).failure)


def _evident(link: Relation, general: frozenset[str], given: Sequence[Relation] = ()) -> Fact:
    return Fact(link, Source.EVIDENT, None, general, Domain(tuple(given)))


def _of_vectors(step: Relation, glossary: Glossary) -> Iterator[Fact]:
    """These hold whatever the letters are, and so for all values of the step's indices."""
    bound = frozenset(name for site in sites(step) for name in indices(site.around))
    products = Products(Algebra(glossary))
    for link in (*Norms(products).relations(step), *Coordinates(products, step).relations()):
        yield _evident(link, bound & link.variables)


def _extrema(step: Relation, glossary: Glossary) -> Iterator[Fact]:
    """A supremum over a set is at least the value at anything that lies in it."""
    for whole, around in sites(step):
        if not (isinstance(whole, Over) and is_over(whole, "Sup", "Inf")):
            continue
        calls = (part for part in whole.body.subterms() if isinstance(part, Call))
        members = list({call for call in calls if call.args[-1] == Variable(whole.index)})
        entry = glossary.opaque.get(members[0].name) if len(members) == 1 else None
        if entry is None or not entry.is_any:
            continue
        (member,), kind = members, glossary.kinds[members[0].name]
        point = Variable(glossary.name(("some member", kind), kind, "member"))
        values = dict(zip(entry.parameters, member.args, strict=True))
        links = [Relation(whole.body, "<=" if is_over(whole, "Sup") else ">=", whole)]
        links += (link.substitute(values) for link in entry.evident)
        said, *needs = on_sides(links, lambda side: replaced(side, {member: point}))  # noqa: B023
        if whole.index in said.left.variables:
            continue
        if needs:
            yield _evident(said, said.variables & {point.name, *indices(around)}, needs)
        # With no range given, only what is written as a point can be taken to be one.
        for other in () if needs else _points(step, glossary, kind):
            if indices(around).isdisjoint(other.variables):
                link = said.substitute({point.name: other})
                yield _evident(link, link.variables & indices(around))


def _points(step: Relation, glossary: Glossary, kind: Kind) -> Sequence[Term]:
    arguments = dict.fromkeys(argument for call in calls_in([step]) for argument in call.args)
    named = (
        x for x in arguments if isinstance(x, Variable | Call) and x.variables <= step.variables
    )
    return [x for x in named if Algebra(glossary).kind(x) is kind][:_MOST_POINTS]


def _towers(step: PaperStep, glossary: Glossary) -> Iterator[Fact]:
    """The mean of a conditional mean is the mean."""
    if not any(ANY_OUTCOME in site.laws for site in sites(step.relation)):
        return
    for inner in parts_of([step.relation, *(fact.relation for fact in step.facts)]):
        law = glossary.laws.get(inner.index) if isinstance(inner, Binder) else None
        if law and law.is_conditional and is_over(inner, "E"):
            outer, plain = (Over("E", body, ANY_OUTCOME) for body in (inner, inner.children[0]))
            yield _evident(Relation(outer, "==", plain), frozenset())


def _optimality(fact: Fact, step: Relation, glossary: Glossary) -> Iterator[Fact]:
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
        link = Relation(objective.substitute(at_best), said.op, objective)
        if said.within or not algebra.is_number(best):
            general, given = fact.general | {said.point}, fact.given & Domain(said.within)
            yield replace(fact, relation=link, general=general, given=given)
            return
        for other in _points(step, glossary, Kind.NUMBER):
            if fact.general.isdisjoint(other.variables):
                yield replace(fact, relation=link.substitute({said.point: other}))
