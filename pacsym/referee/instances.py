"""The facts of a paper that bear on one step, at the values that the step has."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacsym.kernel import is_integer
from pacsym.read.latex.facts import Fact, Source
from pacsym.read.latex.papers.vectors import Algebra
from pacsym.read.latex.steps import PaperStep
from pacsym.read.sorts import independent
from pacsym.referee import conventions, usual
from pacsym.referee.atoms import as_atom, atoms, head, is_expectation
from pacsym.referee.chance import Chance
from pacsym.referee.congruence import congruences
from pacsym.referee.evident import all_facts
from pacsym.referee.givens import Given, bearing_on
from pacsym.referee.matching import Match, matches
from pacsym.referee.products import IDENTITIES, Products
from pacsym.referee.properties import is_property
from pacsym.referee.sites import Around, Site, indices, is_draw, names, sites
from pacsym.referee.spelling import Spelling, spelled
from pacsym.terms import Apply, Binder, Call, Claim, Relation, Sum, Term, Variable, apply
from pacsym.terms.binders import is_over
from pacsym.terms.claims import asserted
from pacsym.terms.parts import calls_in, parts_of, size, variables_of

# How many facts of each grade a round takes. The first round is about the step's own terms, and
# each later one about those that the round before has brought in.
_CLOSED, _DEFINING, _BRIDGING = range(3)
_ROUNDS = ((10, 6, 5), (6, 4, 3), (4, 3, 0), (3, 0, 0))
# What a bridge may bring in: a letter counts one, and any other unknown two.
_MOST_NEW = 6
_MOST_RANGES = 30
_LARGEST_RANGE = 9
_LARGEST_FACT = 400
_RESULTS = (Source.RESULT, Source.LATER)
_STANDING = (Source.ASSUMPTION, Source.HYPOTHESIS, Source.COMMENT, Source.DEFINITION)


class _Instance(NamedTuple):
    fact: Fact
    match: Match
    relation: Relation
    # Its position among the step's facts: the newest has the highest.
    age: int


class Situation:
    """A step as the checker takes it, and what it may be given, the most promising first.

    Raises `InputError` if the step makes no sense, as an inequality between vectors does not.
    """

    def __init__(self, step: PaperStep) -> None:
        self.step = step
        self._facts = all_facts(step)
        everything = [step.relation, *(fact.relation for fact in self._facts)]
        binders = (part for part in parts_of(everything) if isinstance(part, Binder))
        chance, taken = Chance(step, self._facts), Claim(tuple(everything)).names
        running = frozenset(binder.index for binder in binders)
        self.spelling = Spelling(chance, set(step.notation.vectors), set(taken), running)
        if spelled(self.spelling, [step.relation], ()) is None:
            # Products of vectors are opaque, so what holds for numbers holds for each coordinate.
            vectors = step.notation.vectors & _in_products(step.relation)
            self.spelling = Spelling(chance, set(vectors), set(taken), running)
        self.goal = self.spelling.relations(step.relation)
        self._known, self._own = set(atoms(step.relation)), atoms(step.relation)
        self._sites = list(dict.fromkeys(sites(step.relation)))
        # What ends a sum is a count, however it is defined.
        ends = {x.high for x in parts_of([step.relation]) if isinstance(x, Sum)}
        ranges = (x for x in step.facts if not (x.relation.op == "==" and x.relation.left in ends))
        self._ranged = {n for fact in ranges for n in _subjects(fact.relation) - fact.general}
        self.givens: list[Given] = []
        self._gather()
        if glossary := step.notation.glossary:
            has_identity = step.conventions and step.unread.isdisjoint(IDENTITIES)
            products = Products(Algebra(glossary), has_identity)
            self.givens += congruences(step.relation, self.givens, products, self.spelling)
        self.givens = bearing_on(self.goal, self.givens)
        self.givens += self._independence()
        self.givens += conventions.finiteness(self.goal)
        if step.conventions:
            self._add_conventions()

    def _gather(self) -> None:
        targets, waiting = list(self._sites), list[_Instance]()
        met: set[tuple[int, Relation, Around]] = set()
        graded: dict[tuple[object, ...], tuple[int, Given]] = {}
        ranges = _MOST_RANGES
        for allowed in (*map(list, _ROUNDS), [0, 0, 0]):
            waiting += self._instances(targets, met)
            ranked = sorted(((self._grade(x), x) for x in waiting), key=self._rank)
            targets, waiting = [], []
            for (grade, _), instance in ranked:
                is_range = grade == _CLOSED and _is_range(instance.relation)
                if not (ranges if is_range else grade is not None and allowed[grade]):
                    waiting.append(instance)
                elif (given := self._given(instance, is_range)) and given.content not in graded:
                    assert grade is not None
                    graded[given.content] = grade, given
                    ranges, allowed[grade] = ranges - is_range, allowed[grade] - (not is_range)
                    targets += self._take(instance, grade)
        self.givens += (given for _, given in sorted(graded.values(), key=lambda pair: pair[0]))

    def _instances(
        self, targets: Sequence[Site], met: set[tuple[int, Relation, Around]]
    ) -> Iterator[_Instance]:
        wanted = {site.name for site in targets}
        for age, fact in enumerate(self._facts if targets else ()):
            own = names(fact.relation) - fact.general
            if (own and wanted.isdisjoint(own)) or _independent(fact.relation):
                continue
            for match in matches(fact, targets):
                link = match.of(fact.relation)
                around = self._around(link, match.around)
                unmatched = (fact.general & link.variables) - match.values.keys()
                if not self._known.issuperset(map(Variable, unmatched - indices(around))):
                    continue
                if link.left == link.right and link.op != "==":
                    continue
                if (age, link, around) not in met and self._may_take(fact, match):
                    met.add((age, link, around))
                    yield _Instance(fact, match._replace(around=around), link, age)

    def _grade(self, instance: _Instance) -> tuple[int | None, int]:
        """How it bears on what is known so far, if it does, and how much it brings in."""
        link, around, fact = instance.relation, instance.match.around, instance.fact
        found = atoms(link, around)
        new = list(found - self._known)
        if fact.source in _STANDING:
            # What is assumed of E[X] bears on any expectation that has X.
            new = [atom for atom in new if not is_expectation(atom)]
        terms = [atom for atom in new if not isinstance(atom, Variable)]
        cost = len(new) + len(terms)
        if (defined := head(link)) is not None and new:
            atom = as_atom(defined, around)
            is_recursive = any(getattr(other, "name", "") == defined.name for other in new)
            is_next = atom in self._own and any(_is_later(arg) for arg in defined.children)
            if atom in self._known and (is_next or not is_recursive):
                return _DEFINING, cost
        if not terms and len(new) < len(found) + (not found) and len(new) <= 2:
            return _CLOSED, cost
        shared = [atom for atom in found if atom not in new]
        is_tied = any(not isinstance(x, Variable) for x in shared) or not terms
        is_tied |= len(shared) > 1 and len(new) < 2
        is_near = cost <= _MOST_NEW * (1 + fact.is_cited) and not self._own.isdisjoint(shared)
        is_near &= not any(_is_shift(value) for value in instance.match.values.values())
        return _BRIDGING if shared and is_tied and is_near else None, cost

    def _rank(self, pair: tuple[tuple[int | None, int], _Instance]) -> tuple[int, int]:
        (_, cost), instance = pair
        return cost - _MOST_NEW * instance.fact.is_cited, -instance.age

    def _around(self, link: Relation, around: Around) -> Around:
        """Those of the binders that make a difference to the relation."""
        chance, kept, used = self.spelling.chance, list[Binder](), set(link.variables)
        inside = [site for site in sites(link, around) if site.name]
        laws = {law for site in inside for law in site.laws[len(Site(link.left, around).laws) :]}
        under = [site.term for site in self._sites if site.around[: len(around)] == around]
        named = {term.name for term in under if isinstance(term, Variable | Call)}
        shared = [x for x, _ in inside if isinstance(x, Variable | Call) and x.name in named]
        for binder in reversed(around):
            if is_draw(binder):
                if binder.index not in laws and any(
                    chance.varies(x, binder.index, indices(around)) for x in shared
                ):
                    kept.insert(0, binder)
                    used |= chance.law(binder.index).letters
            elif binder.index in used:
                kept.insert(0, binder)
                used.update(*(end.variables for end in binder.limits))
        return tuple(kept)

    def _independence(self) -> Iterator[Given]:
        """It is taken to be said of the paper's plain expectation, and of no other law."""
        for fact in self._facts:
            name = _independent(fact.relation)
            is_plain = fact.is_sure and not (fact.given.conditions or fact.given.integers)
            if name and is_plain and (drawn := self.spelling.drawn(name)):
                yield Given(asserted(independent(drawn)), fact=fact)

    def _take(self, instance: _Instance, grade: int) -> list[Site]:
        """The sites that it brings in."""
        around = instance.match.around
        brought = self._conditions(instance)
        if grade == _CLOSED:
            letters = (x for x in sites(instance.relation, around) if isinstance(x.term, Variable))
            found = [site for site in letters if site.name]
            self._known.update(site.term for site in found)
        else:
            brought, found = [instance.relation, *brought], []
        found += (site for link in brought for site in sites(link, around))
        self._known.update(atom for link in brought for atom in atoms(link, around))
        new = [site for site in dict.fromkeys(found) if site not in self._sites]
        self._sites += new
        return new

    def _may_take(self, fact: Fact, match: Match) -> bool:
        """What holds of each fixed value, on average or with high probability, may fail at a
        value that depends on the sample."""
        chance = self.spelling.chance
        moved = {name: x for name, x in match.values.items() if x != Variable(name)}
        # A recursion says nothing of the time before the first.
        if any(usual.is_index(name) and str(x).startswith("-") for name, x in moved.items()):
            return False
        for site in sites(fact.relation):
            if is_draw(site.term) and isinstance(site.term, Binder):
                law = chance.law(site.term.index)
                if not moved.keys().isdisjoint(law.letters | law.drawn):
                    return False
                if any(
                    self._may_vary(moved[n], match.around) for n in site.term.variables & {*moved}
                ):
                    return False
        is_bound = not fact.general.isdisjoint(indices(match.around))
        return (fact.is_sure or not (moved or is_bound)) and size(
            fact.relation.event
        ) < _LARGEST_FACT

    def _may_vary(self, value: Term, around: Around) -> bool:
        parts = [site for site in sites(value, around) if site.name]
        is_listed = (isinstance(s.term, Call) and not s.name.endswith("_member") for s in parts)
        return any(is_listed) or any(self.spelling.chance.is_random(s.name) for s in parts)

    def _conditions(self, instance: _Instance) -> list[Relation]:
        """The fact's own conditions at these values, but for those that an index plainly meets."""
        match, given = instance.match, instance.fact.given
        discrete = [b for b in match.around if len(b.limits) and not is_over(b, "Integral")]
        plain = {
            Relation(Variable(binder.index), op, end)
            for binder in discrete
            for op, end in zip((">=", "<="), binder.limits, strict=False)
        }
        found = [
            link for link in map(match.of, given.conditions) if not {link, link.mirrored()} & plain
        ]
        found = [link for link in found if link not in self._evident_in(link)]
        for value in (match.values.get(name, Variable(name)) for name in sorted(given.integers)):
            if not is_integer(value, frozenset(indices(tuple(discrete)))):
                found.append(Relation(value, "==", apply("floor", value)))
        return found

    def _evident_in(self, link: Relation) -> Iterator[Relation]:
        """What is evident of its members of sets, such as that they lie in those sets."""
        glossary = self.step.notation.glossary
        for call in calls_in([link]) if glossary else ():
            if glossary and (entry := glossary.opaque.get(call.name)):
                values = dict(zip(entry.parameters, call.args, strict=False))
                yield from (said.substitute(values) for said in entry.evident)

    def _given(self, instance: _Instance, is_range: bool) -> Given | None:
        fact, link, around = instance.fact, instance.relation, instance.match.around
        own = self._conditions(instance)
        conditions, owed = (spelled(self.spelling, links, around) for links in ([link], own))
        if conditions is None or owed is None:
            return None
        is_sure = fact.is_sure and fact.source is not Source.SUPPOSITION
        if not is_sure and self.spelling.varies(link, around):
            return None
        if self.step.conventions:
            self.givens += self._in_range(instance, own)
        if len(conditions) == 1 and (name := said_whole(conditions[0])):
            return Given((), frozenset([name]), fact, link, owed)
        if fact.source is Source.EVIDENT and link.right == apply("floor", link.left):
            # The size of any set is whole.
            return Given((), frozenset(x.name for x in calls_in(conditions)[:1]), fact, link)
        return Given(conditions, frozenset(), fact, link, owed, is_range, around)

    def _in_range(self, instance: _Instance, own: Sequence[Relation]) -> Iterator[Given]:
        """A subscript of the step that has no range lies where its family is defined."""
        arguments = {arg for call in calls_in([self.step.relation]) for arg in call.args}
        free = {name for name in self.step.relation.variables if Variable(name) in arguments}
        free &= instance.fact.general - self._ranged - indices(instance.match.around)
        for link in own:
            is_member = isinstance(link.left, Call) and link.left.name.startswith("in_")
            lone = (side for side in (link.left, link.right) if isinstance(side, Variable))
            about = (
                link.variables if is_member else {x.name for x in lone if usual.is_index(x.name)}
            )
            is_itself = all(instance.match.values.get(n, Variable(n)) == Variable(n) for n in about)
            is_stated = link in instance.fact.given.conditions and (is_member or link.op != "==")
            is_wanted = about & free and is_itself and instance.fact.source not in _RESULTS
            said = spelled(self.spelling, [link], ()) if is_wanted and is_stated else None
            if said and Given(said) not in self.givens:
                yield Given(said)

    def _add_conventions(self) -> None:
        stated = [*self.goal, *(link for x in self.givens for link in (*x.conditions, *x.owed))]
        letters = set(filter(self.spelling.is_plain, variables_of(stated)))
        letters &= self.spelling.written.keys()
        integers = frozenset().union(*(given.integers for given in self.givens))
        glossary = self.step.notation.glossary
        real = {
            str(x.relation.left) for x in self.step.facts if x.relation.left == x.relation.right
        }
        subscripts = glossary.subscripts if glossary else set()
        usual_ones = list(conventions.usual_ranges(stated, letters, self._ranged, subscripts))
        usual_ones += conventions.later_indices(
            self.step.relation, letters & subscripts - self._ranged
        )
        usual_ones = [given for given in usual_ones if given.integers.isdisjoint(real)]
        whole = integers.union(*(given.integers for given in usual_ones))
        for given in (*usual_ones, *conventions.definedness(self.goal, whole)):
            if given not in self.givens and not (given.integers and given.integers <= integers):
                self.givens.append(given)


def _in_products(link: Relation) -> set[str]:
    """The names that stand in a norm or an inner product."""
    found = (site for site in sites(link) if any(is_over(x, "dot", "Norm") for x in site.around))
    return {site.name for site in found}


def _is_shift(index: Term) -> bool:
    return isinstance(index, Apply) and index.function in ("+", "-")


def _is_later(index: Term) -> bool:
    return isinstance(index, Apply) and index.function == "+"


def said_whole(link: Relation) -> str:
    """The n of `n == floor(n)`."""
    is_whole = link.op == "==" and link.right == apply("floor", link.left)
    return link.left.name if is_whole and isinstance(link.left, Variable) else ""


def _subjects(link: Relation) -> frozenset[str]:
    """The letters that the relation gives a range or a value."""
    if said_whole(link):
        return frozenset()
    for way in (link, link.mirrored()):
        is_size = isinstance(way.left, Apply) and way.left.function == "abs"
        side = way.left.children[0] if is_size else way.left
        if not isinstance(side, Variable):
            continue
        is_defined = way is link and link.op == "=="
        # An index is one whatever it stays below.
        is_above = usual.is_index(side.name) and way.op in (">", ">=", "==")
        if not way.right.variables or is_defined or is_above or link.left == link.right:
            return side.variables
    return frozenset()


def _is_range(link: Relation) -> bool:
    """Whether it only says where one thing lies."""
    if link.op == "==":
        is_member = isinstance(link.left, Call) and link.left.name.startswith("in_")
        return (
            is_member or is_property(link) or link.right in (link.left, apply("floor", link.left))
        )
    has_binder = any(isinstance(part, Binder) for part in parts_of([link]))
    is_lone = any(isinstance(side, Variable | Call) for side in (link.left, link.right))
    is_lone &= sum(isinstance(side, Call) for side in (link.left, link.right)) < 2
    return is_lone and not has_binder and size(link.event) <= _LARGEST_RANGE


def _independent(link: Relation) -> str:
    """The family whose members it says are independent."""
    return calls_in([link])[0].name if is_over(link.left, "independent") else ""
