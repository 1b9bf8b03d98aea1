"""A step of a paper: as it is written, with its facts, and as a claim on the comments alone."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from pacsym.read.doubts import require_plain_members
from pacsym.read.latex.facts import Fact
from pacsym.read.latex.rounding import Rounding
from pacsym.read.limits import unordered_integrals
from pacsym.read.notation import Notation
from pacsym.read.sorts import Sorts, explicit_claim
from pacsym.terms import Claim, Domain, InputError, Place, Relation
from pacsym.terms.binders import is_over
from pacsym.terms.parts import calls_in, parts_of
from pacsym.terms.slots import DRAWS


@dataclass(frozen=True)
class Citing:
    """The hypotheses of a step of a proof in two parts: what it cites, and what is in force."""

    facts: tuple[Relation, ...]
    domain: Domain
    hints: tuple[str, ...]
    lemmas: Mapping[str, str]


@dataclass(frozen=True)
class PaperClaim:
    """A claim of a paper. No hypothesis gives a range to the variables in `unranged`."""

    claim: Claim
    place: Place
    label: str = ""
    unranged: frozenset[str] = frozenset()
    # These have a range only in the display itself, which may take it for granted that they count.
    undeclared: frozenset[str] = frozenset()
    # A variable that is one whole side, and that no hypothesis ties to all of the other.
    limited: str = ""
    # The text supposes it, so that it is no error if it fails.
    supposed: bool = False
    # The displays before it that were no claims. It is no error if it holds given those.
    may_rest_on: tuple[Relation, ...] = ()
    # What it says instead, if it is an equation whose decimals may be rounded.
    rounding: Rounding | None = None
    citing: Citing | None = None


@dataclass(frozen=True)
class PaperStep:
    """One link of a display, as it is written, and what is in force where it stands."""

    relation: Relation
    place: Place
    label: str = ""
    # What it says instead, if it is an equation whose decimals may be rounded.
    rounding: Rounding | None = None
    # The position of its display in `Document.shown`.
    display: int = 0
    # The oldest first, and its own conditions last.
    facts: tuple[Fact, ...] = ()
    # In `random` are the names that are declared or said to be random.
    notation: Notation = field(default_factory=Notation)
    # The names that are said to be constant, fixed or deterministic.
    fixed: frozenset[str] = frozenset()
    # The names of which the text says something that was not read, as in "let f be convex".
    unread: frozenset[str] = frozenset()
    # False after `% pacsym: conventions off`.
    conventions: bool = True
    is_conclusion: bool = False
    # For the conclusion of a statement: the ends of the last chain of its proof.
    concludes: Relation | None = None
    # The outside result that its row or sentence appeals to, as in "by Hoeffding's inequality".
    cites_outside: str = ""
    # The claim on the comments and options alone, if it can be read so.
    declared: PaperClaim | None = None


def explicit_step(claim: Claim, notation: Notation, unranged: frozenset[str]) -> Claim:
    """Nobody reads a warning for each step of a paper, so what would earn one is refused."""
    claim = explicit_claim(claim, Sorts(notation.vectors, notation.random, claim.domain.integers))
    require_plain_members(claim)
    for part in parts_of(claim.relations):
        for name in sorted(part.variables & unranged & claim.variables):
            if is_over(part, *DRAWS):
                raise InputError(
                    f"{name} may be random or a constant in {part}: declare it with "
                    "`% pacsym: random`, or give it a range with `% pacsym: where`"
                )
    for term in unordered_integrals(claim):
        raise InputError(
            f"{term} has no value where {term.high} < {term.low}: "
            f"if that cannot be, add `% pacsym: where {term.low} <= {term.high}`"
        )
    if any(link.statement and not calls_in([link]) for link in claim.relations):
        raise InputError(f"{claim.reading} is no inequality")
    return claim
