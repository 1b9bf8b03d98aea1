"""The inner products and norms of a step as sums of coordinates, if it has both.

Only a vector whose dimension the paper gives has them, so that no shorter sum passes for the whole.
"""

from collections.abc import Iterator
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
_FIRST = number(1)


class Coordinates:
    def __init__(self, products: Products, link: Relation) -> None:
        self.products, self.algebra, self.parts = products, products.algebra, parts_of([link])
        taken = {str(part) for part in self.parts if isinstance(part, Variable)}
        self.i, self.j = (Variable(fresh_name(letter, taken)) for letter in "ij")

    def relations(self) -> Iterator[Relation]:
        sides = (dot.children[0].children for dot in self.parts if is_over(dot, "dot"))
        met = {(x, y) for a, b in sides for x in a.subterms() for y in b.subterms()}
        met |= {(y, x) for x, y in met}
        vectors = [x for x in self.parts if self.algebra.kind(x) is Kind.VECTOR]
        listed = [x for x in vectors if self._at(x, self.i)][:_MOST_VECTORS]
        for x, y in combinations_with_replacement(listed, 2):
            yield from self._inner_product(x, y) if (x, y) in met else ()
        for x in listed:
            images = (y for y in vectors if (x, y) in met and self.products.form(y) == PRODUCT)
            yield from (link for image in images for link in self._bilinear(x, image))
            yield from self._norms(x)

    def _inner_product(self, x: Term, y: Term) -> Iterator[Relation]:
        a, b, size = self._at(x, self.i), self._at(y, self.i), self._size(x) or self._size(y)
        if a and b and size:
            yield Relation(inner_product(x, y), "==", Sum(a * b, self.i.name, _FIRST, size))

    def _bilinear(self, x: Term, image: Term) -> Iterator[Relation]:
        """The inner product of x with Ay."""
        (matrix, y), i, j = image.children, self.i, self.j
        a, entry, b = self._at(x, i), self._at(matrix, i, j), self._at(y, j)
        if a and entry and b and (rows := self._size(x)) and (columns := self._size(y)):
            total = Sum(Sum(a * entry * b, j.name, _FIRST, columns), i.name, _FIRST, rows)
            yield Relation(inner_product(x, image), "==", total)

    def _norms(self, x: Term) -> Iterator[Relation]:
        if (a := self._at(x, self.i)) and (size := self._size(x)):
            limits = apply("abs", a), self.i.name, _FIRST, size
            meanings = {NORM + "_{1}": Sum(*limits), NORM + r"_{\infty}": Over("Sup", *limits)}
            for part in (part for part in self.parts if part.children == (x,)):
                if meaning := meanings.get(self.products.form(part)):
                    yield Relation(part, "==", meaning)

    def _form(self, whole: Term) -> Shape | None:
        """That of x or x_t. What is written otherwise has no coordinates."""
        if isinstance(whole, Variable):
            return Shape(whole.name.removesuffix("_vec"))
        found = self.algebra.glossary.members.get(whole.name) if isinstance(whole, Call) else None
        return found.form if found and found == Member(Shape(*found.form[:2])) else None

    def _size(self, vector: Term) -> Term | None:
        form, sizes = self._form(vector), self.algebra.glossary.dimensions
        return Variable(sizes[form.base]) if form and form.base in sizes else None

    def _at(self, whole: Term, *place: Term) -> Term | None:
        """Its coordinate as the step writes it: x_{t,i} or x_t(i)."""
        if (form := self._form(whole)) is None:
            return None
        bracket = "(" + "," * len(place[1:])
        forms = form._replace(lower=form.lower + len(place)), form._replace(bracket=bracket)
        for call in (part for part in self.parts if isinstance(part, Call)):
            member = self.algebra.glossary.members.get(call.name)
            if member and member.form in forms and not member.derivative:
                letter, numbers = call.args[: member.has_letter], call.args[member.has_letter :]
                if all(map(self.algebra.is_number, (call, *numbers))):
                    return Call(call.name, (*letter, *whole.children, *place))
        return None
