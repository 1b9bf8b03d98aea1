"""The inner products and norms of a step as sums of coordinates, if it has both."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

from pacsym.read.glossary import Member
from pacsym.read.latex.papers.vectors import NORM, PRODUCT
from pacsym.read.letters import Kind, Shape
from pacsym.read.sorts import inner_product
from pacsym.referee.products import Products
from pacsym.terms import Call, Relation, Sum, Term, Variable, apply, fresh_name, number
from pacsym.terms.binders import Over, is_over
from pacsym.terms.parts import parts_of

_MOST_VECTORS = 4


@dataclass(frozen=True)
class Coordinates:
    products: Products
    link: Relation

    def relations(self) -> Iterator[Relation]:
        """Only of a vector whose dimension the paper gives, so that no sum is taken for all of it."""
        parts, kind = list(dict.fromkeys(parts_of([self.link]))), self.products.algebra.kind
        taken = {str(part) for part in parts if isinstance(part, Variable)}
        i, j = (Variable(fresh_name(letter, taken)) for letter in "ij")
        vectors = [x for x in parts if kind(x) is Kind.VECTOR and self._at(x, i) is not None]
        inside = {x for dot in parts if is_over(dot, "dot") for x in dot.subterms()}
        paired = [vector for vector in vectors if vector in inside][:_MOST_VECTORS]
        sides = (dot.children[0].children for dot in parts if is_over(dot, "dot"))
        met = {(x, y) for a, b in sides for x in a.subterms() for y in b.subterms()}
        for x, y in combinations_with_replacement(paired, 2):
            if met.isdisjoint([(x, y), (y, x)]):
                continue
            if (
                (size := self._size(x) or self._size(y))
                and (a := self._at(x, i))
                and (b := self._at(y, i))
            ):
                yield Relation(inner_product(x, y), "==", Sum(a * b, i.name, number(1), size))
        for part in parts:
            form, (first, *others) = self.products.form(part), part.children or [part]
            if first in vectors and (size := self._size(first)) and (a := self._at(first, i)):
                if form == NORM + "_{1}":
                    yield Relation(part, "==", Sum(apply("abs", a), i.name, number(1), size))
                elif form == NORM + r"_{\infty}":
                    yield Relation(
                        part, "==", Over("Sup", apply("abs", a), i.name, number(1), size)
                    )
            if form == PRODUCT and part in inside and (entry := self._at(first, i, j)):
                yield from (x for y in paired for x in self._form(y, part, entry, i, j))

    def _form(
        self, left: Term, image: Term, entry: Term, i: Variable, j: Variable
    ) -> Iterator[Relation]:
        """The inner product of x with Ay."""
        right = image.children[1]
        a, b, rows, columns = (
            self._at(left, i),
            self._at(right, j),
            self._size(left),
            self._size(right),
        )
        if a and b and rows and columns:
            total = Sum(Sum(a * entry * b, j.name, number(1), columns), i.name, number(1), rows)
            yield Relation(inner_product(left, image), "==", total)

    def _written(self, term: Term) -> Member | None:
        if isinstance(term, Variable):
            return Member(Shape(term.name.removesuffix("_vec")))
        found = (
            self.products.algebra.glossary.members.get(term.name)
            if isinstance(term, Call)
            else None
        )
        return (
            found if found and found == Member(Shape(found.form.base, found.form.lower)) else None
        )

    def _size(self, vector: Term) -> Term | None:
        written, sizes = self._written(vector), self.products.algebra.glossary.dimensions
        return (
            Variable(sizes[written.form.base]) if written and written.form.base in sizes else None
        )

    def _at(self, whole: Term, *place: Term) -> Term | None:
        """Its coordinate as the step writes it: x_{t,i} or x_t(i)."""
        if (written := self._written(whole)) is None:
            return None
        algebra, (base, lower, *_) = self.products.algebra, written.form
        forms = Shape(base, lower + len(place)), Shape(base, lower, 0, "(" + "," * len(place[1:]))
        for call in (part for part in parts_of([self.link]) if isinstance(part, Call)):
            member = algebra.glossary.members.get(call.name)
            if (
                member
                and member.form in forms
                and not member.derivative
                and all(map(algebra.is_number, (call, *call.args[member.has_letter :])))
            ):
                return Call(call.name, (*call.args[: member.has_letter], *whole.children, *place))
        return None
