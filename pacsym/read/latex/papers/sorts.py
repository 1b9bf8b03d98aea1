"""Which names of a section are vectors or matrices.

Its formulas are first read as if all were numbers, with a note of what must be a vector: whatever
stands in a norm or an inner product, is transposed or bold, or is said to lie in R^d. What is added
to a vector, or equals one, is one too.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from pacsym.read.glossary import Glossary
from pacsym.read.latex.papers import trees
from pacsym.read.latex.papers.members import RATES
from pacsym.read.latex.papers.signs import INEQUALITIES
from pacsym.read.latex.papers.terms import PaperReader
from pacsym.read.latex.syntax import Addition, Factor
from pacsym.read.letters import Kind, Shape, Usage
from pacsym.read.notation import Notation
from pacsym.terms import Apply, Binder, Call, InputError, Term, Variable, apply
from pacsym.terms.binders import is_over

_ROUNDS = 4
_SCALAR = re.compile(rf"({'|'.join(RATES)}|[cdijkmnt]|[CKNT]|card)(_.*)?")
_MATRICES = ("Sigma", "Lambda")
_SQUARE = (r"\succeq", r"\preceq", r"\succ", r"\prec")


@dataclass
class _Notes:
    vectors: list[Term] = field(default_factory=list)
    matrices: list[Term] = field(default_factory=list)
    # Those that are said to lie in R^d, and so are no matrices.
    columns: list[Term] = field(default_factory=list)
    # Terms of one sort, whatever it is.
    alike: list[Term] = field(default_factory=list)
    # What one function takes at one place.
    arguments: dict[tuple[Shape, int], set[Term]] = field(default_factory=dict)
    # All the sides of the formula that is being read.
    sides: list[Term] = field(default_factory=list)
    # Those that are compared by size, and so are numbers.
    numbers: list[Term] = field(default_factory=list)


@dataclass(frozen=True)
class _Noting(PaperReader):
    notes: _Notes = field(default_factory=_Notes)

    def within(self, values: Mapping[str, Term]) -> PaperReader:
        """A bound letter has the sort that it has elsewhere."""
        return self.deeper()

    def _member(self, form: Shape, args: list[Term], derivative: str) -> Term:
        term = super()._member(form, args, derivative)
        if isinstance(term, Call) and form.bracket:
            for place, arg in enumerate(reversed(args[form.lower + form.upper :])):
                self.notes.arguments.setdefault((form, place), set()).add(arg)
        return term

    def multiplied(self, terms: Sequence[Term]) -> Term:
        rows = [place for place, term in enumerate(terms) if _is_row(term)]
        if not rows or rows[0] + 1 == len(terms):
            return super().multiplied(terms)
        *middle, last = terms[rows[0] + 1 :]
        self.notes.matrices += [x for x in middle if _is_capital(x) and not _is_row(x)]
        self.notes.vectors.append(last)
        return super().multiplied([*terms[: rows[0]], Variable("#number")])

    def dotted(self, left: Term, right: list[Term], is_cross: bool) -> Term:
        # Nobody writes x \cdot x for the square of a number.
        if right == [left] and isinstance(left, Variable | Call) and not is_cross:
            return self.dot(left, left)
        return apply("*", left, self.multiplied(right))

    def dot(self, first: Term, second: Term) -> Term:
        self.notes.vectors += [first, second]
        return Variable("#number")

    def transposed(self, term: Term, before: Sequence[Factor]) -> Term:
        self.notes.vectors.append(term)
        return Call("#row", (term,))

    def norm(self, factor: Factor) -> Term:
        self.notes.vectors.append(self.addition(factor.parts[0]))
        return Variable("#number")

    def addition(self, addition: Addition) -> Term:
        term = super().addition(addition)
        self.notes.alike += [term] if len(addition.products) > 1 else []
        return term

    def formula(self, formula: Addition) -> None:
        parts, marks = trees.listed(formula)
        terms: list[Term | None] = []
        for part in parts:
            terms.append(None)
            with suppress(InputError):
                terms[-1] = self.addition(part)
        self.notes.sides += (term for term in terms if term is not None)
        for place, mark in enumerate(marks):
            sides = [term for term in terms[place : place + 2] if term is not None]
            if mark in ("=", ":=") and len(sides) == 2:
                self.notes.alike.append(sides[0] + sides[1])
            elif mark in _SQUARE:
                self.notes.matrices += sides
            elif mark in INEQUALITIES:
                self.notes.numbers += sides
            elif mark == r"\in" and (power := _dimension(parts[place + 1])):
                start = max((n + 1 for n in range(place) if marks[n] != ","), default=0)
                members = [term for term in terms[start : place + 1] if term is not None]
                is_matrix = any(run.cross for run in power.products[0])
                (self.notes.matrices if is_matrix else self.notes.vectors).extend(members)
                self.notes.columns += members * bool(trees.letter(power))


class Sorts(NamedTuple):
    kinds: dict[Shape, Kind]
    # For each formula, those of them that it plainly takes for numbers all the same.
    numbers: list[set[Shape]]


def sorts_of(
    formulas: Iterable[Sequence[Addition]], vectors: Iterable[Addition], usage: Usage
) -> Sorts:
    """Each formula is a list of trees. The text says that the `vectors` are vectors or matrices."""
    glossary = Glossary()
    reader = _Noting(Notation(glossary=glossary, usage=usage), bool)
    notes, numbers, bare = reader.notes, [], []
    for parts in formulas:
        counts = len(notes.numbers), len(notes.vectors), len(notes.matrices)
        for part in parts:
            # One formula must not cost the others, whatever is wrong with it.
            with suppress(Exception):
                reader.formula(part)
        found = {name for term in notes.numbers[counts[0] :] for name in _numbers(term)}
        found |= {name for term in notes.sides for name in _operands(term)}
        others = (*notes.vectors[counts[1] :], *notes.matrices[counts[2] :])
        numbers.append(found - {name for term in others for name in _numbers(term, True)})
        named = (
            x for side in notes.sides for x in side.subterms() if isinstance(x, Variable | Call)
        )
        bare.append(set() if others else {term.name for term in named})
        notes.sides.clear()
    count = len(notes.vectors)
    for formula in vectors:
        parts, marks = trees.listed(formula)
        for part in parts[: next((n + 1 for n, mark in enumerate(marks) if mark != ","), None)]:
            with suppress(InputError):
                reader.notes.vectors.append(reader.addition(part))
    said = notes.vectors[count:]
    shapes = {name: form for thing, name in glossary.names.items() if (form := _shape(thing))}
    sorter = _Sorter(shapes, glossary)
    sorter.numbers = set[str]().union(*numbers)
    columns = {*map(_name, notes.columns)} - {*map(_name, notes.matrices)}
    sorter.kinds |= dict.fromkeys(sorted(columns & shapes.keys()), Kind.VECTOR)
    for name, form in shapes.items():
        is_entry = form.lower > 1 or form.bracket or name in sorter.numbers
        if {"bold", "vec"} & set(form.base.split("_")) and not is_entry:
            sorter.mark(name)
    for term in notes.matrices:
        sorter.require(term, Kind.MATRIX)
    for term in notes.vectors:
        sorter.require(term)
        # What stands in a norm is a vector there, whatever it is elsewhere.
        for name in _numbers(term):
            if name in shapes:
                sorter.mark(name)
    for _ in range(_ROUNDS):
        count = len(sorter.kinds)
        for term in notes.alike:
            if sorter.is_vector(term):
                sorter.require(term)
        for (form, _), args in notes.arguments.items():
            letters = {shapes[x].base for x in map(_name, args) if x in sorter.kinds}
            for arg in args if "norm" not in form.base else ():
                is_alike = _name(arg) in shapes and shapes[_name(arg)].base[0] in {
                    x[0] for x in letters
                }
                if is_alike or (letters and _name(arg)[:1] in tuple("uvwxyz")):
                    sorter.require(arg)
        if len(sorter.kinds) == count:
            break
    # A letter that is a number elsewhere is one in a formula that shows no sign of vectors.
    doubtful = sorter.numbers - {
        x for term in (*notes.matrices, *said) for x in _numbers(term, True)
    }
    for found, names in zip(numbers, bare, strict=True):
        found |= names if names & sorter.kinds.keys() <= doubtful else set()
    kinds = {shapes[name]: kind for name, kind in sorter.kinds.items()}
    return Sorts(
        kinds, [{shapes[name] for name in found & sorter.kinds.keys()} for found in numbers]
    )


def _numbers(term: Term, in_products: bool = False) -> Iterator[str]:
    """The names that have the sort of this term, since it is their sum or a multiple of them."""
    match term:
        case Variable(name) | Call(name):
            yield name
        case Apply("+" | "-" | "neg", args):
            for arg in args:
                yield from _numbers(arg, in_products)
        case Apply("/", (first, _)):
            yield from _numbers(first, in_products)
        case Apply("*"):
            factors = [x for x in _factors(term) if not _is_plainly_scalar(x)]
            for factor in factors if in_products or len(factors) == 1 else ():
                yield from _numbers(factor, in_products)
        case Apply("**", (first, _)) if in_products:
            yield from _numbers(first, in_products)
        case Binder():
            yield from _numbers(term.body, in_products)


def _operands(side: Term) -> Iterator[str]:
    """The names that it divides by, or of which it takes a root, a logarithm or a power."""
    for part in side.subterms():
        match part:
            case Apply("/", (_, operand)) | Apply("sqrt", (operand,)) if isinstance(operand, Call):
                yield operand.name
            case Apply("/", (_, operand)) | Apply("log" | "exp" | "abs" | "sqrt", (operand, *_)):
                yield from (name for name in _numbers(operand) if not _is_matrix_name(name))
            case Apply("**", (base, exponent)):
                yield from _numbers(exponent)
                yield from (name for name in _numbers(base) if not _is_matrix_name(name))
            case Apply("<" | "<=" | ">" | ">=", sides):
                yield from (name for one in sides for name in _numbers(one))


def _is_matrix_name(name: str) -> bool:
    return name[0].isupper() and name[0] not in "XYZ"


def _is_plainly_scalar(term: Term) -> bool:
    names = [part.name for part in term.subterms() if isinstance(part, Variable | Call)]
    return all(name == "#number" or _SCALAR.fullmatch(name) for name in names)


@dataclass
class _Sorter:
    shapes: dict[str, Shape]
    glossary: Glossary
    kinds: dict[str, Kind] = field(default_factory=dict)
    numbers: set[str] = field(default_factory=set)

    def mark(self, name: str, kind: Kind = Kind.VECTOR) -> None:
        form = self.shapes[name]
        # A capital is a matrix, unless it is one of the letters for random vectors.
        is_column = form.base[0] in "XYZ" and form.lower == 1
        is_matrix = (form.base[0].isupper() and not is_column) or form.base.startswith(_MATRICES)
        self.kinds.setdefault(name, Kind.MATRIX if is_matrix else kind)

    def is_vector(self, term: Term) -> bool:
        match term:
            case Variable(name) | Call(name):
                return name in self.kinds or name == "#row" or self.glossary.is_vector(name)
            case Apply("+" | "-" | "neg", args):
                return any(map(self.is_vector, args))
            case Apply("/" | "**", (first, _)):
                return self.is_vector(first) and (term.function == "/" or _is_capital(first))
            case Apply("*"):
                # Of two vectors the product may be a number.
                found = [factor for factor in _factors(term) if self.is_vector(factor)]
                return bool(found) and len([x for x in found if not _is_capital(x)]) <= 1
        return _is_linear(term) and self.is_vector(term.children[0])

    def require(self, term: Term, kind: Kind = Kind.VECTOR) -> None:
        match term:
            case Variable(name) | Call(name) if name in self.shapes:
                if kind is Kind.MATRIX or name not in self.numbers:
                    self.mark(name, kind)
            case Apply("+" | "-" | "neg", args):
                for arg in args:
                    self.require(arg, kind)
            case Apply("/", (first, _)):
                self.require(first, kind)
            case Apply("**", (first, _)) if _is_capital(first):
                self.require(first, Kind.MATRIX)
            case Apply("*"):
                factors = [x for x in _factors(term) if self.is_vector(x) or self._may_be_one(x)]
                known = [x for x in factors if self.is_vector(x) and not _is_capital(x)]
                for factor in known or factors[-1:]:
                    self.require(factor, kind)
                # What stands before a vector as A does in Ax acts on it.
                for factor in factors[:-1]:
                    is_inverse = isinstance(factor, Apply) and str(factor.args[-1])[0] == "-"
                    is_usual = _name(factor)[:1] in tuple("ABHJMPQUVWXS")
                    if _is_capital(factor) and (is_inverse or is_usual):
                        self.require(factor, Kind.MATRIX)
            case _ if _is_linear(term):
                self.require(term.children[0], kind)

    def _may_be_one(self, term: Term) -> bool:
        match term:
            case Variable(name) | Call(name):
                form = self.shapes.get(name)
                return (
                    form is not None
                    and name not in self.numbers
                    and not _SCALAR.fullmatch(form.base)
                )
            case Apply("+" | "-", args):
                return all(map(self._may_be_one, args))
            case Apply("*"):
                return any(map(self._may_be_one, _factors(term)))
            case Apply("neg" | "/", (first, *_)):
                return self._may_be_one(first)
        return _is_capital(term) or (_is_linear(term) and self._may_be_one(term.children[0]))


def _shape(thing: object) -> Shape | None:
    match thing:
        case (Shape() as form, "", *_):
            return form
        case (str(name), Kind()) if name.isidentifier():
            return Shape(name)
    return None


def _factors(term: Term) -> Iterator[Term]:
    if isinstance(term, Apply) and term.function == "*":
        for child in term.args:
            yield from _factors(child)
    else:
        yield term


def _is_linear(term: Term) -> bool:
    return (
        isinstance(term, Binder)
        and not term.is_event
        and not is_over(term, "Pr", "Sup", "Inf", "Product")
    )


def _is_row(term: Term) -> bool:
    return isinstance(term, Call) and term.name == "#row"


def _name(term: Term) -> str:
    base = term.args[0] if isinstance(term, Apply) and term.function == "**" else term
    return base.name if isinstance(base, Variable | Call) else ""


def _is_capital(term: Term) -> bool:
    return _name(term)[:1].isupper()


def _dimension(side: Addition) -> Addition | None:
    """The d of R^d."""
    lone = side.lone
    return lone.above if lone and lone.text in ("R_bb", "R_bold") else None
