"""What a paper says, and where: the facts on which its steps may rest."""

from dataclasses import dataclass, field
from enum import StrEnum

from pacsym.terms import Domain, Place, Relation


class Source(StrEnum):
    """How a fact comes to be in force."""

    COMMENT = "comment"  # a `% pacsym:` comment or an option
    ASSUMPTION = "assumption"
    HYPOTHESIS = "hypothesis"  # of the statement that is being proved
    DEFINITION = "definition"
    SUPPOSITION = "supposition"  # a case, or a range as in "for x > 0"
    REMARK = "remark"  # asserted in the text, as in "since x > 0"
    STEP = "earlier step"
    RESULT = "earlier result"
    LATER = "later result"  # which the step appeals to
    ALGORITHM = "algorithm"  # a rule of update in a box
    EVIDENT = "evident"  # from the notation, as that a norm is not negative
    CONVENTION = "convention"


@dataclass(frozen=True)
class Fact:
    """A relation as it is written. That n is an integer is the fact `n == floor(n)`."""

    relation: Relation
    source: Source
    # None for an option of the command.
    place: Place | None
    # It holds for all values of these letters that meet `given`. Other letters are the paper's own.
    general: frozenset[str] = frozenset()
    given: Domain = field(default_factory=Domain)
    # Whether it holds at every outcome, and not only on an event. Only then has it an expectation.
    is_sure: bool = True
    # The positions among the paper's steps of those that it restates. It falls with any of them.
    steps: frozenset[int] = frozenset()
    # Whether the step's own row or sentence names it, as by \eqref.
    is_cited: bool = False
    # What the paper says, if this only follows from it, as a tangent does from "f is convex".
    words: str = ""
