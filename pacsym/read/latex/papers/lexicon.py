"""What the letters stand for in each section of a paper, as all its formulas show."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from pacsym.read.glossary import Glossary
from pacsym.read.latex.papers.factors import shape
from pacsym.read.latex.papers.habits import habits_of
from pacsym.read.latex.papers.sorts import sorts_of
from pacsym.read.latex.statements import read_statements
from pacsym.read.latex.syntax import Addition
from pacsym.read.latex.tokens import Token
from pacsym.read.letters import Habits, Shape, Sign, Usage
from pacsym.read.notation import Notation
from pacsym.terms import InputError


class Formula(NamedTuple):
    tokens: Sequence[Token]
    # The words beside it call it a vector or a matrix.
    is_vector: bool = False
    # What those words show of the author's notation.
    sign: Sign | None = None


class Lexicon:
    """Each section is a list of formulas. Those of one unit, such as a paper, share their sorts."""

    def __init__(self, units: Sequence[Sequence[Formula]]) -> None:
        self.glossary = Glossary()
        parsed = [[list(_trees(formula.tokens)) for formula in unit] for unit in units]
        paper, plain = Habits(), set[str]()
        self._usages = [Usage(habits_of(chain(*unit)), paper, {}, plain) for unit in parsed]
        # The usage of each formula that takes for a number what is a vector elsewhere.
        self._own: dict[int, Usage] = {}
        for usage, unit in zip(self._usages, units, strict=True):
            usage.section.signs |= {formula.sign for formula in unit if formula.sign}
            paper.add(usage.section)
        for usage, formulas, unit in zip(self._usages, parsed, units, strict=True):
            pairs = zip(unit, formulas, strict=True)
            vectors = [tree for formula, trees in pairs if formula.is_vector for tree in trees]
            usage.sorts, numbers = sorts_of(formulas, vectors, usage)
            plain |= {name for name in usage.section.bare if Shape(name) not in usage.sorts}
            for formula, shapes in zip(unit, numbers, strict=True):
                if shapes and not formula.is_vector:
                    sorts = {form: kind for form, kind in usage.sorts.items() if form not in shapes}
                    self._own[id(formula.tokens)] = replace(usage, sorts=sorts)

    def notation(self, unit: int, declared: Notation, formula: Sequence[Token] = ()) -> Notation:
        """The notation that the comments declare, with the paper's own usage."""
        usage = self._own.get(id(formula), self._usages[unit])
        return replace(declared, glossary=self.glossary, usage=usage)


def _trees(formula: Sequence[Token]) -> Iterator[Addition]:
    with suppress(InputError):
        for statement in read_statements(formula):
            for tokens in filter(None, (statement.body, statement.conditions)):
                with suppress(InputError):
                    yield shape(tokens)
