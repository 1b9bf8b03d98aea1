"""The conditions under which a formula is defined, as docs/formulas.md gives them.

Coq's functions have a value everywhere, so these must be said. This file is as trusted as the
printer is.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from pacsym.kernel import Rejected
from pacsym.kernel.translation import Translation
from pacsym.terms import FUNCTIONS, Apply, E, Number, Relation, Sum, Term, Variable, fresh_name
from pacsym.terms.claims import compared

COQ_RELATIONS = {"<": "<", "<=": "<=", "==": "=", "!=": "<>", ">=": ">=", ">": ">"}


@dataclass(frozen=True)
class Property:
    """`is_integer`, `power_is_defined` or `choose_is_defined` of the library, at some terms."""

    name: str
    args: tuple[Term, ...]

    @property
    def variables(self) -> frozenset[str]:
        return frozenset().union(*(arg.variables for arg in self.args))

    def substitute(self, values: Mapping[str, Term]) -> Property:
        return Property(self.name, tuple(arg.substitute(values) for arg in self.args))


@dataclass(frozen=True)
class Throughout:
    """Some conditions hold at each integer from low to high."""

    index: str
    low: Term
    high: Term
    inner: tuple[Condition, ...]

    @property
    def variables(self) -> frozenset[str]:
        inside = frozenset().union(*(condition.variables for condition in self.inner))
        return inside - {self.index} | self.low.variables | self.high.variables

    def substitute(self, values: Mapping[str, Term]) -> Throughout:
        index = fresh_name(
            self.index, self.variables.union(*(t.variables for t in values.values()))
        )
        inside = {**values, self.index: Variable(index)}
        inner = tuple(condition.substitute(inside) for condition in self.inner)
        return Throughout(index, self.low.substitute(values), self.high.substitute(values), inner)


Condition = Relation | Property | Throughout


def is_integer(term: Term) -> Property:
    return Property("is_integer", (term,))


def side_conditions(relations: Iterable[Relation]) -> list[Condition]:
    """What makes the sides defined. Each condition is defined if those before it hold."""
    sides = (side for link in relations for side in (link.left, link.right))
    return list(dict.fromkeys(condition for side in sides for condition in to_define(side)))


def in_full(relations: Iterable[Relation]) -> list[Condition]:
    """All that it takes for the relations to hold."""
    return list(dict.fromkeys(c for link in relations for c in (*side_conditions([link]), link)))


@lru_cache(maxsize=20_000)
def to_define(term: Term) -> tuple[Condition, ...]:
    outside = (term.low, term.high) if isinstance(term, Sum) else term.children
    found = [condition for part in outside for condition in to_define(part)]
    found += (condition for condition in _own(term) if not _is_evident(condition))
    return tuple(dict.fromkeys(found))


def _own(term: Term) -> Iterator[Condition]:
    match term:
        case Sum(body, index, low, high):
            yield from (is_integer(low), is_integer(high))
            if inner := to_define(body):
                yield Throughout(index, low, high, inner)
        case Apply("**", (base, exponent)):
            if (number := rational(exponent)) is None:
                yield Property("power_is_defined", (base, exponent))
            elif number.denominator > 1:
                yield compared(base, ">" if number < 0 else ">=", 0)
            elif number < 0:
                yield compared(base, "!=", 0)
        case Apply("binomial", args):
            yield Property("choose_is_defined", args)
        case Apply(name, args):
            # Gamma has values beyond these, but at no integer, and only there is it printed.
            yield from FUNCTIONS[name].conditions(args)
            if (expansion := FUNCTIONS[name].expansion(*args)) is not None:
                yield from to_define(expansion)


def rational(term: Term) -> Fraction | None:
    """The value of a term without variables, if that is a rational number."""
    with suppress(Rejected):
        return None if term.variables else Translation({}).value(term).rational
    return None


def _is_evident(condition: Condition) -> bool:
    """Whether it only says that a number, as it is written, is positive or is an integer."""
    match condition:
        case Relation(left, ">" | ">=" | "!=", Number(zero)) if zero == 0:
            return _is_positive(left)
        case Property("power_is_defined", (base, _)):
            return _is_positive(base)
        case Property("is_integer" | "choose_is_defined", (*_, Number(number))):
            return number.denominator == 1
    return False


def _is_positive(term: Term) -> bool:
    return term == E or (isinstance(term, Number) and term.value > 0)
