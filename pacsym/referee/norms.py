"""What holds of every norm, for those of a step that are not Euclidean, and so are opaque."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, permutations, product
from operator import add

from pacsym.read.latex.papers.vectors import NORM, POWER, PRODUCT, TRANSPOSE, WEIGHTED
from pacsym.read.letters import Kind, Sign
from pacsym.read.sorts import norm
from pacsym.referee.products import Products
from pacsym.terms import (
    Apply,
    Binder,
    Call,
    InputError,
    Relation,
    Sum,
    Term,
    Variable,
    apply,
    number,
)
from pacsym.terms.binders import is_over

_MOST_NORMS = 6
_EUCLIDEAN, _OWN = "euclidean", "own"
# With any other script, such as 0 or p, it need be no norm.
_OF_MATRICES = ("", "2", "F", "op", r"\mathrm{op}", r"\mathrm{F}")
_NORMS = (*_OF_MATRICES, "1", r"\infty", r"\times", r"\mathrm{TV}", r"\mathrm{tv}")
_DUALS = {("1", r"\infty"), (r"\times", _OWN)}
_SMALLER = {(r"\infty", _EUCLIDEAN), (_EUCLIDEAN, "1"), (r"\infty", "1")}


@dataclass(frozen=True)
class _Norm:
    term: Term
    # Its script, or the matrix that it is weighted by.
    script: str | Term
    inside: Term


@dataclass(frozen=True)
class Norms:
    products: Products

    def relations(self, link: Relation) -> Iterator[Relation]:
        parts = list(dict.fromkeys([*link.left.subterms(), *link.right.subterms()]))
        found = [one for part in parts if (one := self._as_norm(part))][: 2 * _MOST_NORMS]
        opaque = [one for one in found if one.script not in (_EUCLIDEAN, _OWN)][:_MOST_NORMS]
        if not opaque:
            return
        with suppress(InputError):
            yield from self._between(found, [x for x in parts if is_over(x, "dot")])
            for one in opaque:
                yield from self._triangles(one, [x for x in opaque if x.script == one.script])
            for one in (x for x in found if x.script != _OWN):
                yield from self._in_parts(one, found)

    def _as_norm(self, term: Term) -> _Norm | None:
        match term, self.products.form(term):
            case Apply("sqrt", (Binder() as square,)), _ if is_over(square, "dot"):
                sides = square.body.children
                return _Norm(term, _EUCLIDEAN, sides[0]) if term == norm(sides[0]) else None
            case Binder(), _ if is_over(term, "Norm"):
                return _Norm(term, _OWN, term.body)
            case Call(_, (weight, inside)), written if written == WEIGHTED:
                is_weight = self.products.algebra.kind(weight) is Kind.MATRIX
                return _Norm(term, weight, inside) if is_weight else None
            case Call(_, (inside,)), written if written.startswith(NORM):
                script = written.removeprefix(NORM)[2:-1]
                return _Norm(term, script, inside) if script in _NORMS else None
        return None

    def _is_zero(self, term: Term) -> bool:
        return self.products.normal_sum(term) == number(0)

    def _is_alike(self, first: Term, second: Term) -> bool:
        return self._is_zero(first - second) or self._is_zero(first + second)

    def _between(self, found: list[_Norm], dots: list[Term]) -> Iterator[Relation]:
        algebra = self.products.algebra
        for first, second in permutations(found, 2):
            are_vectors = all(algebra.kind(x.inside) is Kind.VECTOR for x in (first, second))
            # Between functions they are in another order.
            names = (
                x.name.partition("_")[0]
                for x in first.inside.subterms()
                if isinstance(x, Variable | Call)
            )
            is_finite = any(name in algebra.glossary.dimensions for name in names)
            is_smaller = is_finite and (first.script, second.script) in _SMALLER
            if are_vectors and is_smaller and self._is_alike(first.inside, second.inside):
                yield Relation(first.term, "<=", second.term)
            if are_vectors and self._are_dual(first.script, second.script):
                for dot in dots:
                    ways = permutations(dot.children[0].children)
                    pairs = (zip(way, (first.inside, second.inside), strict=False) for way in ways)
                    if any(all(self._is_alike(*pair) for pair in way) for way in pairs):
                        yield Relation(apply("abs", dot), "<=", first.term * second.term)

    def _are_dual(self, first: str | Term, second: str | Term) -> bool:
        if isinstance(first, Term) and self.products.form(first) == POWER:
            return first.children == (second, -number(1))
        return (first, second) in _DUALS

    def _triangles(self, whole: _Norm, alike: list[_Norm]) -> Iterator[Relation]:
        """Where its argument is that of up to three others, added with any signs."""
        others = [one for one in alike if one is not whole]
        for chosen in (x for count in (1, 2, 3) for x in combinations(others, count)):
            signed = product(*((one.inside, -one.inside) for one in chosen))
            if any(self._is_zero(reduce(add, parts, whole.inside)) for parts in signed):
                yield Relation(whole.term, "<=", reduce(add, (one.term for one in chosen)))

    def _in_parts(self, whole: _Norm, found: list[_Norm]) -> Iterator[Relation]:
        """By the summands and factors of its argument, as far as the step has their norms."""
        known = [one for one in found if one is not whole]
        bound = self._bound(whole, whole.inside, known)
        if any(one.term in bound.subterms() for one in known):
            yield Relation(whole.term, "<=", bound)
        for one in (x for x in known if x.script == whole.script and x.script != _EUCLIDEAN):
            for factor, inner in self._multiples(whole.inside):
                if self._is_alike(inner, one.inside):
                    yield Relation(whole.term, "==", apply("abs", factor) * one.term)

    def _multiples(self, term: Term) -> Iterator[tuple[Term, Term]]:
        """The number and the vector, if it is their product."""
        is_number = self.products.algebra.is_number
        if isinstance(term, Apply) and term.function == "/" and not is_number(term):
            yield 1 / term.args[1], term.args[0]
        elif isinstance(term, Apply) and term.function == "*":
            ways = permutations(term.args)
            yield from ((a, b) for a, b in ways if is_number(a) and not is_number(b))

    def _bound(self, like: _Norm, term: Term, known: list[_Norm]) -> Term:
        algebra = self.products.algebra
        for one in known:
            if one.script == like.script and self._is_alike(one.inside, term):
                return one.term
        for matrix, vector in product(known, repeat=2):
            is_image = vector.script == like.script and algebra.kind(matrix.inside) is Kind.MATRIX
            if (
                is_image
                and self._acts(
                    matrix, like, image := algebra.product([matrix.inside, vector.inside])
                )
                and self._is_alike(image, term)
            ):
                return matrix.term * vector.term
        for factor, inner in self._multiples(term):
            return apply("abs", factor) * self._bound(like, inner, known)
        match term, self.products.form(term):
            case Apply("+" | "-", (first, second)), _ if not any(
                map(algebra.is_number, term.children)
            ):
                return self._bound(like, first, known) + self._bound(like, second, known)
            case Apply("neg", (inner,)), _:
                return self._bound(like, inner, known)
            case Binder(), _ if isinstance(term, Sum) or is_over(term, "E"):
                return term.bound(self._bound(like, term.body, known), list(term.limits))
            case Call(_, (first, second)), written if written == PRODUCT:
                for one in (x for x in known if self._acts(x, like, term)):
                    return self._bound(one, first, known) * self._bound(like, second, known)
            case Call(_, (inner,)), written if written == TRANSPOSE and like.script in _OF_MATRICES:
                if algebra.kind(inner) is Kind.MATRIX:
                    return self._bound(like, inner, known)
        if like.script == _EUCLIDEAN:
            return norm(term)
        if isinstance(like.script, Term):
            return algebra.weighted_norm(like.script, term)
        return algebra.norm(like.script, term)

    def _acts(self, outer: _Norm, like: _Norm, term: Term) -> bool:
        """Whether a product is at most `outer` of its first factor times `like` of the rest."""
        if (
            self.products.form(term) != PRODUCT
            or self.products.algebra.kind(term.children[0]) is not Kind.MATRIX
        ):
            return False
        is_same = like.script in (outer.script, _EUCLIDEAN)
        is_any = outer.script == "" and Sign.OTHER_NORM in self.products.algebra.glossary.signs
        return outer.script in _OF_MATRICES and is_same and not is_any
