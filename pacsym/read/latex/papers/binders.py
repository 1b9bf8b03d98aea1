"""What binds a letter in a paper: sums, products, suprema and integrals.

A letter that runs over a set S is the j-th member of that set, `S_member(j)`. So a sum over S runs
from 1 to `card_S`, and nothing more is claimed of the set than the paper says.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import NamedTuple, Protocol

from pacsym.read.glossary import Glossary, Opaque
from pacsym.read.latex.layout import PROSE, plain_words
from pacsym.read.latex.papers import trees
from pacsym.read.latex.papers.opaque import Skeleton
from pacsym.read.latex.papers.vectors import Algebra
from pacsym.read.latex.syntax import Addition, Factor, Run
from pacsym.read.latex.vocabulary import RELATIONS
from pacsym.read.letters import Kind, Usage
from pacsym.terms import Call, InputError, Relation, Sum, Term, Variable, apply, number
from pacsym.terms.binders import Over
from pacsym.terms.claims import compared
from pacsym.terms.names import is_counter

REACHING = {"sum": "Sum", "prod": "Product", "sup": "Sup", "inf": "Inf"}
_BELOW = {"<": 1, r"\le": 0}


class Reading(Protocol):
    """What a binder needs of the reader of terms."""

    @property
    def glossary(self) -> Glossary: ...
    @property
    def usage(self) -> Usage: ...
    @property
    def algebra(self) -> Algebra: ...
    @property
    def bound(self) -> Mapping[str, Term]: ...
    def within(self, values: Mapping[str, Term]) -> Reading: ...
    def skeleton(self, own: Sequence[str] = ()) -> Skeleton: ...
    def letter(self, name: str) -> Term: ...
    def addition(self, addition: Addition) -> Term: ...
    def product(self, runs: Sequence[Run]) -> Term: ...
    def opaque(self, runs: Sequence[Run], kind: Kind = ..., is_size: bool = ...) -> Term: ...
    def scripted(self, term: Term, factor: Factor) -> Term: ...


class _Range(NamedTuple):
    name: str
    # What each letter stands for inside.
    values: Mapping[str, Term]
    low: Term | None = None
    high: Term | None = None


class Listed(NamedTuple):
    """Sides, and the marks between them."""

    parts: Sequence[Addition]
    marks: Sequence[str]

    @classmethod
    def of(cls, factor: Factor) -> Listed:
        marks = (plain_words(x.inner) if x.text == PROSE else x.text for x in factor.marks)
        return cls(factor.parts, list(marks))

    def cut(self, place: int) -> tuple[Listed, Listed]:
        return (
            Listed(self.parts[: place + 1], self.marks[:place]),
            Listed(self.parts[place + 1 :], self.marks[place + 1 :]),
        )

    def spelt(self, skeleton: Skeleton) -> str:
        pairs = zip(self.parts, [*self.marks, ""], strict=True)
        return " ".join(f"{skeleton.side(part)} {mark}" for part, mark in pairs).strip()


def listed(side: Addition) -> Listed:
    lone = side.lone
    return Listed.of(lone) if lone and lone.kind == "list" else Listed([side], [])


def reaching(reader: Reading, head: Factor, rest: list[Factor], later: list[Run]) -> Term:
    """A sum takes the rest of the product. The others stop where their letter does."""
    if head.text == "sum" and head.is_bare:
        head = _with_index(reader, head, [*rest, *(x for run in later for x in run.factors)])
    spans, letters = ranges_of(reader, head), set(trees.bound_by(head))
    count = len(later)
    while head.text != "sum" and count and not _mentions(later[count - 1].factors, letters):
        count -= 1
    if head.text == "prod" and not _mentions(rest[-2:], letters) and not count:
        raise InputError("it is not clear where the product ends")
    runs = [Run("", "", tuple(rest)), *later[:count]]
    del rest[:], later[:count]
    return over(reader, REACHING[head.text], spans, lambda inner: inner.product(runs))


def _with_index(reader: Reading, head: Factor, summand: Sequence[Factor]) -> Factor:
    """A sum with no script runs over the i of its subscripts, if no other letter could be meant."""
    inside = [x for factor in summand for x in trees.factors_in(trees.alone(factor))]
    scripts = (script for x in inside if x.kind == "NAME" and (script := trees.lower(x)))
    letters = {
        x.text: x for script in scripts for x in trees.factors_in(script) if x.kind == "NAME"
    }
    free = [x for name, x in letters.items() if name not in reader.bound]
    if len(free) != 1 or free[0].text not in ("i", "j") or any(map(trees.bound_by, inside)):
        return head
    return head._replace(below=(trees.alone(free[0]._replace(below=(), above=None)),))


def _mentions(factors: Sequence[Factor], letters: set[str]) -> bool:
    inside = (x for factor in factors for x in trees.factors_in(trees.alone(factor)))
    return any(factor.kind == "NAME" and factor.text in letters for factor in inside)


def over(
    reader: Reading, operator: str, spans: Sequence[_Range], body: Callable[[Reading], Term]
) -> Term:
    term = body(reduce(lambda inner, span: inner.within(span.values), spans, reader))
    if operator != "Sum":
        reader.algebra.require_numbers(term)
    for index, _, low, high in reversed(spans):
        is_finite = operator == "Sum" and low is not None and high is not None
        term = (
            Sum(term, index, low, high)
            if is_finite and low and high
            else Over(operator, term, index, low, high)
        )
    return term


def ranges_of(reader: Reading, head: Factor) -> list[_Range]:
    if (script := trees.lower(head)) is None:
        raise InputError("it is not said what runs")
    return spans_of(
        reader, listed(script), trees.bound_by(head), head.above, head.text in ("sum", "prod")
    )


def spans_of(
    reader: Reading, said: Listed, letters: list[str], top: Addition | None, is_finite: bool
) -> list[_Range]:
    if not letters and said.marks[-1:] != [r"\in"]:
        # As in \sup_{\|w\| \le 1}.
        names = (x.text for x in trees.factors_in(said.parts[0]) if x.kind == "NAME" and x.is_bare)
        letters = list(dict.fromkeys(names))
        letters = letters if len(letters) == 1 else []
    if not letters or len(set(letters)) < len(letters):
        raise InputError("it is not clear what runs")
    if limits := _limits(reader, said, letters, top, is_finite):
        return [_counting(reader, name, *limits) for name in letters]
    if top is not None:
        raise InputError("the limits are not clear")
    is_each = list(said.marks) == [*[","] * (len(letters) - 1), r"\in"]
    if is_each and trees.letter(said.parts[0]):
        return [_in_set(reader, name, said.parts[-1], is_finite) for name in letters]
    if set(said.marks) <= {","}:
        return [
            _described(reader, Listed([part], []), [name], is_finite)
            for name, part in zip(letters, said.parts, strict=True)
        ]
    return [_described(reader, said, letters, is_finite)]


def _counting(reader: Reading, name: str, low: Term, high: Term | None) -> _Range:
    reader.algebra.require_numbers(low, high or low)
    index = reader.glossary.name((name, Kind.NUMBER), Kind.NUMBER, name, f"{name}_index")
    return _Range(index, {name: Variable(index)}, low, high)


def _limits(
    reader: Reading, said: Listed, letters: list[str], top: Addition | None, is_finite: bool
) -> tuple[Term, Term | None] | None:
    """The first and the last value, if the letters run over integers."""
    parts, marks = said.parts[len(letters) - 1 :], list(said.marks[len(letters) - 1 :])
    is_first = [trees.letter(part) for part in said.parts[: len(letters)]] == letters
    # A t that runs from 0, or up to a number, may well be real.
    is_round = trees.numeral(said.parts[0]) == "1" and not trees.numeral(said.parts[-1])
    counts = is_finite or all(is_counter(x) or (x in ("s", "t") and is_round) for x in letters)
    if top is not None:
        is_from = is_first and marks == ["="]
        return (reader.addition(parts[1]), _end(reader, top)) if is_from else None
    if is_first and marks == [r"\in"] and (within := parts[1].lone) and within.is_bare:
        if within.text == "[" and within.closing == "]" and not within.marks:
            return number(1), reader.addition(within.parts[0])
        if within.text == r"\{":
            return _dotted(reader, Listed.of(within))
    if is_first and marks[:1] == ["="]:
        return _dotted(reader, Listed(parts[1:], marks[1:]))
    if is_first and counts and marks == [r"\ge"] and trees.numeral(parts[1]):
        return reader.addition(parts[1]), None
    inner = [trees.letter(part) for part in said.parts[1:-1]]
    if counts and inner == letters and set(said.marks[1:-1]) <= {","}:
        first, last = said.marks[0], said.marks[-1]
        if first in _BELOW and last in _BELOW:
            low, high = reader.addition(said.parts[0]), _end(reader, said.parts[-1])
            return low + 1 if _BELOW[first] else low, high - 1 if high and _BELOW[last] else high
    return None


def _dotted(reader: Reading, said: Listed) -> tuple[Term, Term | None] | None:
    r"""a, \dots, b or 1, 2, \dots, b."""
    texts = [trees.numeral(part) or trees.marked(part) for part in said.parts]
    if set(said.marks) != {","} or texts[-2:-1] != [r"\dots"] or len(texts) > 4:
        return None
    steps_by_one = len(texts) == 3 or (texts[0].isdigit() and texts[1] == str(int(texts[0]) + 1))
    return (reader.addition(said.parts[0]), _end(reader, said.parts[-1])) if steps_by_one else None


def _end(reader: Reading, side: Addition, sign: str = "") -> Term | None:
    is_infinite = trees.marked(side).removeprefix("+") == sign + r"\infty"
    return None if is_infinite else reader.addition(side)


class Set(NamedTuple):
    key: str
    # Such as S, or "set" if it has no name.
    stem: str
    written: str
    letters: tuple[str, ...]
    args: tuple[Term, ...]

    def call(self, glossary: Glossary, role: object, kind: Kind, wish: str, *more: Term) -> Term:
        name = glossary.name((self.key, role, kind), kind, wish)
        return Call(name, (*self.args, *more)) if self.args or more else Variable(name)


def set_of(reader: Reading, said: Listed, own: Sequence[str] = ()) -> Set:
    lone = said.parts[0].lone if not (said.marks or own) else None
    stem = lone.text.replace("_cal", "", 1) if lone and lone.kind == "NAME" else "set"
    if lone and lone.is_bare and stem != "set" and lone.text not in reader.bound:
        return Set(lone.text, stem, lone.text, (), ())
    skeleton = reader.skeleton(own)
    key = said.spelt(skeleton) + ("" if said.marks else "".join(own))
    args = tuple(map(reader.letter, skeleton.letters))
    return Set(key, stem, skeleton.written(said.spelt(skeleton)), tuple(skeleton.letters), args)


def size_of(reader: Reading, side: Addition) -> Term:
    return _size(reader, set_of(reader, Listed([side], [])))


def _size(reader: Reading, whole: Set) -> Term:
    size = whole.call(reader.glossary, "size", Kind.NUMBER, f"card_{whole.stem}")
    if isinstance(size, Call) and size.name not in reader.glossary.opaque:
        general = Call(size.name, tuple(Variable(f"a_{n}") for n in range(len(size.args))))
        evident = compared(general, ">=", 0), Relation(general, "==", apply("floor", general))
        parameters = tuple(map(str, general.args))
        reader.glossary.opaque[size.name] = Opaque(f"|{whole.written}|", parameters, evident)
    elif isinstance(size, Variable) and whole.stem == "set":
        reader.glossary.opaque.setdefault(size.name, Opaque(rf"|\{{{whole.written}\}}|"))
    return size


def lies_in(reader: Reading, member: Term, side: Addition) -> Relation:
    whole = set_of(reader, Listed([side], []))
    role = "holds", reader.algebra.kind(member)
    return compared(
        whole.call(reader.glossary, role, Kind.NUMBER, f"in_{whole.stem}", member), "==", 1
    )


def constraints(reader: Reading, member: Term, within: Addition) -> list[Relation]:
    """That it lies in a set, which may be an interval or all of the space."""
    lone = within.lone
    if lone and lone.text == "R_bb" and not lone.below:
        return []
    if not (lone and lone.is_bare and lone.text in ("(", "[") and len(lone.parts) == 2):
        return [lies_in(reader, member, within)]
    reader.algebra.require_numbers(member)
    low, high = _end(reader, lone.parts[0], "-"), _end(reader, lone.parts[1])
    links = [Relation(low, "<" if lone.text == "(" else "<=", member)] if low else []
    return links + ([Relation(member, "<" if lone.closing == ")" else "<=", high)] if high else [])


def _member(reader: Reading, whole: Set, name: str, place: int, index: Term) -> Term:
    kind = reader.algebra.kind(reader.within({}).letter(name))
    return whole.call(reader.glossary, ("member", place), kind, f"{whole.stem}_member", index)


def _numbered(reader: Reading, whole: Set, letters: Sequence[str], is_finite: bool) -> _Range:
    index = reader.glossary.name(("place of", letters[0]), Kind.NUMBER, f"j_{letters[0]}")
    values = {x: _member(reader, whole, x, n, Variable(index)) for n, x in enumerate(letters)}
    return _Range(index, values, *((number(1), _size(reader, whole)) if is_finite else ()))


def _in_set(reader: Reading, name: str, side: Addition, is_finite: bool) -> _Range:
    stem = side.lone.text if side.lone else ""
    if is_finite and stem == "R_bb":
        raise InputError("a sum runs over the real numbers")
    whole = set_of(reader, Listed([side], []))
    span = _numbered(reader, whole, [name], is_finite or stem in reader.usage.section.counted)
    if stem in ("N_bb", "Z_bb"):
        # A series is taken to converge absolutely, so its order is of no account.
        span = span._replace(high=None)
    member = span.values[name]
    _note(reader, whole, span, lambda: constraints(reader, member, side), is_any=True)
    return span


def _described(reader: Reading, said: Listed, letters: list[str], is_finite: bool) -> _Range:
    whole = set_of(reader, said, letters)
    span = _numbered(reader, whole, letters, is_finite)
    if not is_finite and set(said.marks) <= RELATIONS.keys():
        inner = reader.within(span.values)
        _note(reader, whole, span, lambda: chain(inner, said), is_any=len(letters) == 1)
    _note(reader, whole, span, list)
    return span


def _note(
    reader: Reading,
    whole: Set,
    span: _Range,
    said: Callable[[], list[Relation]],
    is_any: bool = False,
) -> None:
    """What each member is, and what holds of it by that alone."""
    is_general = all(isinstance(arg, Variable) for arg in whole.args)
    for member in span.values.values():
        if isinstance(member, Call) and member.name not in reader.glossary.opaque:
            entry = Opaque(rf"\text{{a member of }} {whole.written}", tuple(map(str, member.args)))
            with suppress(InputError):
                if is_general:
                    entry = replace(entry, evident=tuple(said()), is_any=is_any)
            reader.glossary.opaque[member.name] = entry


def integral(reader: Reading, factor: Factor) -> Term:
    body, name, low = factor.parts[0], trees.letter(factor.parts[1]), trees.lower(factor)
    if not name or low is None or factor.above is None:
        raise InputError("an integral is read only between two limits")
    span = _counting(reader, name, number(0), None)
    span = span._replace(low=_end(reader, low, "-"), high=_end(reader, factor.above))
    return over(reader, "Integral", [span], lambda inner: inner.addition(body))


def chain(reader: Reading, said: Listed) -> list[Relation]:
    if not set(said.marks) <= RELATIONS.keys():
        raise InputError("an event is no comparison")
    if any(side.extremum() for side in said.parts[1:-1]):
        raise InputError(r"a \wedge between two comparisons may be an 'and'")
    sides = list(map(reader.addition, said.parts if said.marks else ()))
    reader.algebra.require_numbers(*sides)
    triples = zip(sides, said.marks, sides[1:], strict=False)
    return [Relation(left, RELATIONS[mark], right) for left, mark, right in triples]
