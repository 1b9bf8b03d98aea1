"""How a paper uses its letters: which are called, which are vectors, and which are sets."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    """The sort of a term. All but numbers are handed on as vectors."""

    NUMBER = auto()
    VECTOR = auto()
    ROW = auto()  # a transposed vector
    MATRIX = auto()  # or anything else that is not surely one of the others


class Shape(NamedTuple):
    """One thing that a letter stands for: x, x_t, x^{(i)} and x(t) are four."""

    base: str
    lower: int = 0
    upper: int = 0
    # The bracket of a call with the marks between its arguments, as in "(,".
    bracket: str = ""


class Sign(Enum):
    """Something that an author does."""

    OWN_E = auto()  # e is a letter like any other
    OWN_PI = auto()
    OTHER_NORM = auto()  # a bare norm may be any, as it may if there is a dual one
    COMPLEX = auto()
    MEAN_GIVEN_PAST = auto()  # the text says that E_t is conditional
    GAMMA_FUNCTION = auto()  # the text says that this is what Gamma is
    ROUND_EXPECTATION = auto()  # E(X)
    OTHER_EXPECTATION = auto()  # E[X] or E X


@dataclass
class Habits:
    """What some formulas show of the names in them: those of a section, or of a whole paper."""

    # How often a name, with so many subscripts, is plainly called, and how often plainly a number.
    called: Counter[Shape] = field(default_factory=Counter)
    numbers: Counter[Shape] = field(default_factory=Counter)
    # The names that stand somewhere with no subscript and no bracket.
    bare: set[str] = field(default_factory=set)
    # Those that have a letter for a subscript, and those whose superscripts count steps.
    families: set[str] = field(default_factory=set)
    iterates: set[str] = field(default_factory=set)
    # The families of which a member is squared, as in x_i^2. They have no upper index.
    squared: set[str] = field(default_factory=set)
    # The letters that are bound, said to lie in a set, or a whole argument.
    passed: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)
    indexed_sets: set[str] = field(default_factory=set)
    # The sets that are summed over, or whose size is taken.
    counted: set[str] = field(default_factory=set)
    # The X of f : X -> Y.
    domains: set[str] = field(default_factory=set)
    # Each name with a letter d such that it is said to lie in R^d or [0, 1]^d.
    dimensions: set[tuple[str, str]] = field(default_factory=set)
    signs: set[Sign] = field(default_factory=set)

    def add(self, other: "Habits") -> None:
        for name, seen in vars(self).items():
            seen.update(getattr(other, name))


@dataclass(eq=False)
class Usage:
    """All that decides what the letters of one section stand for."""

    section: Habits
    paper: Habits
    # What is no number.
    sorts: dict[Shape, Kind] = field(default_factory=dict)
    # The bare letters that some section of the paper takes for numbers.
    plain: set[str] = field(default_factory=set)
