"""Products, norms and transposes of what is no number. Their order is kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import mul

from pacsym.read.glossary import Glossary, Opaque
from pacsym.read.letters import Kind
from pacsym.read.sorts import inner_product
from pacsym.terms import Apply, Binder, Call, InputError, Term, Variable, number
from pacsym.terms.binders import is_over
from pacsym.terms.claims import compared

_ZERO = number(0)
# How the glossary writes the functions that have rules of their own.
PRODUCT, TRANSPOSE, POWER = "a b", r"a^\top", "a^b"
NORM, WEIGHTED = r"\|a\|", r"\|b\|_a"


@dataclass(frozen=True)
class Algebra:
    glossary: Glossary

    def kind(self, term: Term) -> Kind:
        match term:
            case Variable(name) | Call(name):
                return self.glossary.kinds.get(name, Kind.NUMBER)
            case Apply("+" | "-" | "*" | "/" | "neg", args):
                return max(map(self.kind, args), key=lambda kind: kind.value)
            case Binder() if not is_over(term, "dot", "Norm", "Pr") and not term.is_event:
                return self.kind(term.body)
        return Kind.NUMBER

    def is_number(self, term: Term) -> bool:
        return self.kind(term) is Kind.NUMBER

    def require_numbers(self, *terms: Term) -> None:
        for term in terms:
            if not self.is_number(term):
                raise InputError(
                    f"{term} is a vector or a matrix, and stands where a number should"
                )

    def function(
        self, stem: str, written: str, kind: Kind, args: Sequence[Term], is_size: bool = False
    ) -> Term:
        """A function of the values of its arguments, which stand as a and b in `written`."""
        self.glossary.functions.add(thing := (stem, written, kind, *map(self.kind, args)))
        name = self.glossary.name(thing, kind, stem)
        if name not in self.glossary.opaque:
            letters = ("a", "b")[: len(args)]
            sign = compared(Call(name, tuple(map(Variable, letters))), ">=", 0)
            self.glossary.opaque[name] = Opaque(written, letters, (sign,) * is_size)
        return Call(name, tuple(args))

    def norm(self, script: str, inside: Term) -> Term:
        """Any but the Euclidean norm of a vector. The script has no letter of the paper's."""
        name = "_".join(["norm", *(re.findall(r"[A-Za-z0-9]+", script) or ["of"])])
        written = NORM + (f"_{{{script}}}" if script else "")
        return self.function(name, written, Kind.NUMBER, [inside], is_size=True)

    def weighted_norm(self, script: Term, inside: Term) -> Term:
        return self.function("norm_by", WEIGHTED, Kind.NUMBER, [script, inside], is_size=True)

    def transposed(self, term: Term) -> Term:
        match self.kind(term), term:
            case Kind.NUMBER, _:
                raise InputError(f"{term} is transposed, but is not known to be a vector")
            case Kind.ROW, Call(_, (vector,)):
                return vector
        kinds = {Kind.VECTOR: Kind.ROW, Kind.ROW: Kind.VECTOR}
        return self.function(
            "transposed", TRANSPOSE, kinds.get(self.kind(term), Kind.MATRIX), [term]
        )

    def dot(self, first: Term, second: Term) -> Term:
        if any(self.is_number(term) and term != _ZERO for term in (first, second)):
            raise InputError("an inner product has a part that is not known to be a vector")
        return inner_product(first, second)

    def product(self, terms: Sequence[Term]) -> Term:
        """Numbers may change places with anything, and the rest are multiplied in their order."""
        if sum(not self.is_number(term) for term in terms) < 2:
            return reduce(mul, terms)
        numbers = [term for term in terms if self.is_number(term)]
        rest = [term for term in terms if not self.is_number(term)]
        whole = rest.pop()
        while rest:
            whole = self._times(rest.pop(), whole)
            if self.is_number(whole) and rest:
                numbers, whole = [*numbers, whole], rest.pop()
        return reduce(mul, [*numbers, whole])

    def _times(self, left: Term, right: Term) -> Term:
        kinds = self.kind(left), self.kind(right)
        if kinds == (Kind.ROW, Kind.VECTOR):
            return inner_product(self.transposed(left), right)
        kind = Kind.VECTOR if kinds == (Kind.MATRIX, Kind.VECTOR) else Kind.MATRIX
        return self.function("times", PRODUCT, kind, [left, right])
