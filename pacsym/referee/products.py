"""The normal form of a term in vectors and matrices: multiplied out, and in one order.

To the checker a product of matrices, or a function of a vector, is a family that knows only how its
arguments are written. That a term equals its normal form is given to it as an evident fact.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import add, mul
from typing import NamedTuple

from pacsym.read.latex.papers.vectors import POWER, PRODUCT, TRANSPOSE, Algebra
from pacsym.read.letters import Kind
from pacsym.terms import Apply, Binder, Call, InputError, Number, Sum, Term, number
from pacsym.terms.binders import is_over

IDENTITIES = ("I", "I_bold", "I_vec", "Id")
_MOST_SUMMANDS = 24


class _Factor(NamedTuple):
    term: Term
    is_transposed: bool = False


class _Monomial(NamedTuple):
    # Numbers, each with its exponent, and then what is no number, in its order.
    numbers: frozenset[tuple[Term, int]] = frozenset()
    word: tuple[_Factor, ...] = ()


_Sum = dict[_Monomial, Fraction]


@dataclass(frozen=True)
class Products:
    algebra: Algebra
    # Whether I is the identity, as it is unless the paper says what it is.
    has_identity: bool = True

    def has_vectors(self, term: Term) -> bool:
        """Whether it takes a vector as an argument, and so has no form that the checker can see."""
        calls = (part for part in term.subterms() if isinstance(part, Call))
        return not all(self.algebra.is_number(arg) for call in calls for arg in call.args)

    def normal(self, term: Term) -> Term:
        """Raises `InputError` if it grows too large."""
        if not self.algebra.is_number(term):
            return self.normal_sum(term)
        sides = self._paired(term)
        if sides is None or not any(map(self._is_product, term.subterms())):
            return self._inside(term)
        turned = {_turned(monomial): c for monomial, c in self._sum(sides[0]).items()}
        products = _times(turned, self._sum(sides[1]))
        # A number is its own transpose.
        return self._written(
            _added((min(m, _turned(m), key=_order), c) for m, c in products.items())
        )

    def normal_sum(self, term: Term) -> Term:
        """Its summands in one order, and without those that cancel."""
        return self._written(self._sum(term))

    def _paired(self, term: Term) -> tuple[Term, Term] | None:
        """The two vectors of an inner product."""
        body = term.children[0] if is_over(term, "dot") else None
        if isinstance(body, Apply) and body.function == "*":
            first, second = body.args
            are_columns = self.algebra.kind(first) is self.algebra.kind(second) is Kind.VECTOR
            return (first, second) if are_columns else None
        return None

    def _inside(self, term: Term) -> Term:
        if isinstance(term, Binder):
            return term.bound(self.normal(term.body), list(term.limits))
        return term.with_children(list(map(self.normal, term.children))) if term.children else term

    def form(self, term: Term) -> str:
        """How the paper writes it, if it is opaque."""
        entry = self.algebra.glossary.opaque.get(term.name) if isinstance(term, Call) else None
        return entry.written if entry else ""

    def _is_product(self, term: Term) -> bool:
        return self.form(term) in (PRODUCT, TRANSPOSE)

    def _sum(self, term: Term) -> _Sum:
        match term:
            case Number(value):
                return _added([(_Monomial(), value)])
            case Apply("neg", (inner,)):
                return {monomial: -c for monomial, c in self._sum(inner).items()}
            case Apply("+" | "-" as sign, (first, second)) if not self.algebra.is_number(term):
                kinds = {self.algebra.kind(first), self.algebra.kind(second)} - {Kind.MATRIX}
                if len(kinds) > 1:
                    raise InputError("a number is added to a vector")
                last = self._sum(second if sign == "+" else -second)
                return _added([*self._sum(first).items(), *last.items()])
            case Apply("*", (first, second)):
                return _times(self._sum(first), self._sum(second))
            case Apply("/", (first, second)) if len(below := self._sum(second)) == 1:
                ((monomial, c),) = below.items()
                inverse = _Monomial(frozenset((x, -n) for x, n in monomial.numbers))
                return _times(self._sum(first), {inverse: 1 / c})
        if self.algebra.is_number(term):
            return {_Monomial(frozenset([(self.normal(term), 1)])): Fraction(1)}
        form, args = self.form(term), term.children
        if form == PRODUCT and (outer := self._outside(*args)):
            return self._sum(outer)
        if form == PRODUCT:
            return self._product(self._sum(args[0]), self._sum(args[1]))
        if form == TRANSPOSE:
            return {_turned(monomial): c for monomial, c in self._sum(args[0]).items()}
        if form == POWER and args[1] == number(2):
            return self._product(self._sum(args[0]), self._sum(args[0]))
        return {_Monomial(word=(_Factor(self._inside(term)),)): Fraction(1)}

    def _outside(self, first: Term, second: Term) -> Term | None:
        """A sum of matrices times a vector is the sum of the products."""
        if (
            isinstance(first, Apply)
            and first.function == "*"
            and self.algebra.is_number(first.args[0])
        ):
            inner = self._outside(first.args[1], second)
            return inner and first.args[0] * inner
        if isinstance(first, Sum) and first.index not in second.variables:
            return first.bound(self.algebra.product([first.body, second]), list(first.limits))
        return None

    def _product(self, first: _Sum, second: _Sum) -> _Sum:
        # In (A + c)x the c may stand for c times the identity, and so it does here.
        found = _times(first, second).items()
        return _added(
            (self._contracted(m._replace(word=self._shortened(m.word))), c) for m, c in found
        )

    def _contracted(self, monomial: _Monomial) -> _Monomial:
        """In x y^T z the last two make a number."""
        word = monomial.word
        for place, (row, column) in enumerate(pairwise(word)):
            are_vectors = all(self.algebra.kind(x.term) is Kind.VECTOR for x in (row, column))
            if are_vectors and row.is_transposed and not column.is_transposed and len(word) > 2:
                powers = Counter(dict(monomial.numbers))
                powers[self.algebra.dot(*sorted([row.term, column.term], key=str))] += 1
                return self._contracted(
                    _Monomial(frozenset(powers.items()), word[:place] + word[place + 2 :])
                )
        return monomial

    def _shortened(self, word: tuple[_Factor, ...]) -> tuple[_Factor, ...]:
        """Without the identity, and without a matrix beside its inverse."""
        kept: list[_Factor] = []
        for factor in word:
            if kept and self._are_inverse(kept[-1], factor):
                kept.pop()
            elif not (self.has_identity and str(factor.term) in IDENTITIES):
                kept.append(factor)
        return tuple(kept) or word

    def _are_inverse(self, first: _Factor, second: _Factor) -> bool:
        pairs = ((first.term, second.term), (second.term, first.term))
        return first.is_transposed == second.is_transposed and any(
            self.form(a) == POWER and a.children == (b, -number(1)) for a, b in pairs
        )

    def _written(self, whole: _Sum) -> Term:
        if not whole:
            return number(0)
        return reduce(add, (self._summand(m, whole[m]) for m in sorted(whole, key=_order)))

    def _summand(self, monomial: _Monomial, coefficient: Fraction) -> Term:
        factors = [self.algebra.transposed(x) if turned else x for x, turned in monomial.word]
        numbers = sorted(monomial.numbers, key=str)
        above = [x if n == 1 else x**n for x, n in numbers if n > 0]
        above = [number(abs(coefficient))] * (abs(coefficient) != 1) + above
        term = self.algebra.product([*above, *factors] or [number(1)])
        if below := [x if n == -1 else x**-n for x, n in numbers if n < 0]:
            term = term / reduce(mul, below)
        return term if coefficient > 0 else -term


def _order(monomial: _Monomial) -> tuple[list[tuple[str, bool]], list[str]]:
    return [(str(x), turned) for x, turned in monomial.word], sorted(map(str, monomial.numbers))


def _turned(monomial: _Monomial) -> _Monomial:
    return monomial._replace(
        word=tuple(_Factor(x, not turned) for x, turned in monomial.word[::-1])
    )


def _added(summands: Iterable[tuple[_Monomial, Fraction]]) -> _Sum:
    whole: _Sum = {}
    for monomial, coefficient in summands:
        whole[monomial] = whole.get(monomial, Fraction(0)) + coefficient
    if len(whole) > _MOST_SUMMANDS:
        raise InputError("a product of matrices has too many terms")
    return {monomial: c for monomial, c in whole.items() if c}


def _times(first: _Sum, second: _Sum) -> _Sum:
    def products() -> Iterator[tuple[_Monomial, Fraction]]:
        for ours, c in first.items():
            for theirs, d in second.items():
                powers = Counter(dict(ours.numbers))
                powers.update(dict(theirs.numbers))
                numbers = frozenset((x, n) for x, n in powers.items() if n)
                yield _Monomial(numbers, ours.word + theirs.word), c * d

    return _added(products())
