"""What a step may be given: a fact at some values, or a convention, as the checker takes it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from pacsym.decide.calls import claim_of
from pacsym.decide.outcome import Ground
from pacsym.read.convergence import convergence
from pacsym.read.latex.facts import Fact, Source
from pacsym.referee import usual
from pacsym.referee.atoms import Known, atoms, head, is_expectation
from pacsym.referee.sites import Around
from pacsym.referee.trials import comparisons
from pacsym.terms import Apply, Claim, Domain, Relation, Term
from pacsym.terms.claims import chained
from pacsym.terms.parts import parts_of


@dataclass(frozen=True)
class Given:
    conditions: tuple[Relation, ...] = ()
    integers: frozenset[str] = frozenset()
    # A convention has none.
    fact: Fact | None = None
    # The fact at these values, as it is written.
    written: Relation | None = None
    # The fact's own conditions at these values. It counts only once they are proved.
    owed: tuple[Relation, ...] = ()
    # Whether it only says where something lies that the step has anyway.
    is_range: bool = True
    # The binders for all of whose values it is said.
    around: Around = ()

    @property
    def content(self) -> tuple[object, ...]:
        """What it says, wherever it comes from."""
        return self.conditions, self.integers, self.owed

    @property
    def atoms(self) -> frozenset[Term]:
        return frozenset().union(*map(atoms, self.conditions))

    @property
    def defined_names(self) -> frozenset[str]:
        heads = (head(link) for condition in self.conditions for link in comparisons(condition))
        return frozenset(term.name for term in heads if term is not None)

    @property
    def is_worth_saying(self) -> bool:
        """That a letter is a real number is not."""
        return bool(self.integers) or any(link.left != link.right for link in self.conditions)

    @property
    def ground(self) -> Ground:
        whole = [f"{name} is an integer" for name in sorted(self.integers)]
        reading = " and ".join(filter(None, [chained(self.conditions), *whole]))
        if self.fact is None:
            return Ground(reading, Source.CONVENTION)
        reading = f"{self.fact.words}, so {reading}" if self.fact.words else reading
        return Ground(reading, self.fact.source, self.fact.place)


def claim_on(relations: Sequence[Relation], givens: Iterable[Given]) -> Claim:
    givens = list(givens)
    conditions = [link for given in givens for link in given.conditions]
    conditions += convergence(conditions, nested_only=True)
    claim, integers = (
        claim_of(relations, conditions, frozenset()),
        frozenset().union(*(x.integers for x in givens)),
    )
    return Claim(claim.relations, Domain(claim.domain.conditions, integers & claim.names))


def bearing_on(goal: Sequence[Relation], givens: Iterable[Given]) -> list[Given]:
    """Without the facts that one could meet by the choice of something that nothing else has."""
    kept = list(givens)
    own = frozenset().union(*map(_atoms, goal))
    having = {given: frozenset().union(*map(_atoms, given.conditions)) for given in kept}
    ranged = Known(x for given in kept if given.is_range for x in having[given] if not x.children)
    while idle := next((x for x in kept[::-1] if _is_idle(x, kept, having, own, ranged)), None):
        kept.remove(idle)
    return with_ranges(goal, [given for given in kept if not given.is_range], kept)


def with_ranges(
    goal: Sequence[Relation], facts: Sequence[Given], givens: Sequence[Given]
) -> list[Given]:
    """These facts, and those of the givens that are ranges of their unknowns or the step's."""
    links = (link for given in facts for link in (*given.conditions, *given.owed))
    used = Known(frozenset().union(*map(_atoms, (*goal, *links))))
    ranges = {x: frozenset().union(*map(_atoms, x.conditions)) for x in givens if x.is_range}
    # A range may lead to another, as m >= d does to d >= 1.
    for _ in range(2):
        for given, found in ranges.items():
            lacking = list(used.lacking(found))
            if len(lacking) < len(found) and not any(atom.children for atom in lacking):
                used.add([*lacking, *(atom for link in given.owed for atom in _atoms(link))])
    near = (x for x, found in ranges.items() if all(atom in used for atom in found))
    return [*(given for given in near if all(map(used.has_name, given.integers))), *facts]


def _atoms(link: Relation) -> frozenset[Term]:
    return frozenset(atom for atom in atoms(link) if not is_expectation(atom))


def _is_idle(
    given: Given,
    kept: Sequence[Given],
    having: Mapping[Given, frozenset[Term]],
    own: frozenset[Term],
    ranged: Known,
) -> bool:
    if given.is_range or given.written is None:
        return False
    others = Known(own.union(*(having[x] for x in kept if x is not given and not x.is_range)))
    alone = list(others.lacking(having[given]))
    # A definition says something of what it defines, whatever else it has.
    if head(given.written) is not None:
        names = given.defined_names
        if names:
            return any(getattr(atom, "name", "") in names for atom in alone) and not any(
                getattr(atom, "name", "") in names for atom in having[given] if atom not in alone
            )
    free = (atom for atom in alone if atom.children or not _has_range(atom, ranged))
    return any(not _is_confined(atom, given) for atom in free)


def _is_confined(atom: Term, given: Given) -> bool:
    """No choice of v meets u^2 + v^2 <= 1 or min(u, v) >= 2 for every u."""
    one_sided = ("abs", "min", "max", "**")
    parts = (x for x in parts_of(given.conditions) if isinstance(x, Apply))
    return not atom.children and any(x.function in one_sided and atom in x.args for x in parts)


def _has_range(letter: Term, ranged: Known) -> bool:
    return letter in ranged or usual.is_positive(str(letter)) or usual.is_index(str(letter))
