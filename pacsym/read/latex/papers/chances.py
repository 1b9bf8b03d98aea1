"""Expectations and probabilities in a paper: their laws, and their events."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial, reduce

from pacsym.read.glossary import Law, Opaque
from pacsym.read.latex.papers import trees
from pacsym.read.latex.papers.binders import (
    REACHING,
    Listed,
    Reading,
    chain,
    listed,
    over,
    ranges_of,
    spans_of,
)
from pacsym.read.latex.papers.opaque import Skeleton
from pacsym.read.latex.papers.signs import BARS
from pacsym.read.latex.syntax import Addition, Factor, Run
from pacsym.read.letters import Kind, Sign
from pacsym.read.sorts import variance
from pacsym.terms import Call, InputError, Term, Variable, apply
from pacsym.terms.binders import Over, conjunction
from pacsym.terms.slots import ANY_OUTCOME

_UNIONS = {"cup": "Exists", "cap": "all"}
_JOINS = {**dict.fromkeys([",", r"\land", "and"], "and"), **dict.fromkeys([r"\lor", "or"], "or")}
_HISTORY = re.compile(r"[FH]_(cal|scr|frak)|([XYZuvwxyz]|theta|xi)(_bold)?")
_SUCH_THAT = (":", "s.t.", "such that", ",", ";")


def chance(reader: Reading, head: Factor, rest: list[Factor]) -> Term:
    """An expectation, a variance or a probability."""
    first = rest[0]
    if head.above is not None:
        raise InputError("a superscript on an expectation may be a power or a law")
    signs = reader.usage.section.signs
    goes_on = bool(rest[1:]) and not _is_chance(rest[1])
    # In E (X - a)^2 the round brackets are those of a factor, unless the author has no others.
    is_factor = head.text == "E" and first.text == "(" and (goes_on or bool(first.above))
    is_factor &= not first.marks and Sign.OTHER_EXPECTATION in signs
    if not first.is_round or is_factor:
        count = next((n for n, x in enumerate(rest) if n and _is_chance(x)), len(rest))
        count = len(rest) if any(x.text in (*REACHING, "E") for x in rest[:count]) else count
        if head.text != "E":
            raise InputError(f"{head.text} lacks its bracket")
        body = reader.product([Run("", "", tuple(rest[:count]))])
        del rest[:count]
        return Over("E", body, _law(reader, head, None))
    rest.pop(0)
    if first.above and head.text == "E" and (first.text == "(" or not first.parts[0].lone):
        raise InputError("it is not clear whether the power is inside the expectation")
    said, given = Listed.of(first), None
    if bars := [place for place, mark in enumerate(said.marks) if mark in BARS]:
        said, given = said.cut(bars[0])
    law = _law(reader, head, given)
    if head.text == "Pr":
        return reader.scripted(Over("Pr", event(reader, said), law), first)
    if said.marks:
        raise InputError("an expectation holds a list")
    body = reader.addition(said.parts[0])
    if head.text == "Var":
        reader.algebra.require_numbers(body)
    return reader.scripted(
        variance(body, law) if head.text == "Var" else Over("E", body, law), first
    )


def _is_chance(factor: Factor) -> bool:
    return factor.kind == "FUNCTION" and factor.text in ("E", "Pr", "Var")


def _law(reader: Reading, head: Factor, given: Listed | None) -> str:
    """The index of an expectation: one for each way in which its law is written."""
    script = trees.lower(head)
    if script is None and given is None:
        return ANY_OUTCOME
    said = listed(script) if script else Listed([], [])
    drawn, known = _in_subscript(said) if script else (set(), set())
    known |= _conditioned_on(given) if given else set()
    skeleton = Skeleton(lambda name, has_more: not has_more)
    key = " | ".join(one.spelt(skeleton) for one in (said, given) if one and one.parts)
    values = {name: reader.letter(name) for name in [*skeleton.letters, *drawn, *known]}
    if not all(isinstance(value, Variable) for value in values.values()):
        raise InputError("a law depends on a member of a set")
    written = skeleton.written(key) if script else "| " + skeleton.written(key)
    index = ANY_OUTCOME + reader.glossary.name(("law", written), Kind.NUMBER, "law")
    named = (frozenset(str(values[x]) for x in names) for names in (drawn, values, known - drawn))
    varying, letters, fixed = named
    is_timed = _is_time(said) and not given and Sign.MEAN_GIVEN_PAST in reader.usage.section.signs
    is_conditional = _is_history(given) if given and not script else is_timed
    reader.glossary.laws[index] = Law(
        rf"\mathbb{{E}}_{{{written}}}", varying, letters - varying, fixed, is_conditional
    )
    return index


def _is_time(said: Listed) -> bool:
    r"""As in \mathbb{E}_t. An n may stand for the mean of a sample."""
    return len(said.parts) == 1 and _bare_letters(said.parts[0]) in ({"t"}, {"k"})


def _is_history(given: Listed) -> bool:
    """Whether these are random quantities or a sigma-algebra, and surely no event."""
    names = [part.lone for part in given.parts if trees.marked(part) != r"\dots"]
    are_plain = all(x and x.kind == "NAME" and _HISTORY.fullmatch(x.text) for x in names)
    # A small letter by itself may be one value.
    are_plain &= all(x and (x.below or x.text[0].isupper()) for x in names)
    return are_plain and set(given.marks) <= {","}


def _in_subscript(said: Listed) -> tuple[set[str], set[str]]:
    r"""The letters that it draws, and those that it holds fixed: x and t in x \sim D_t."""
    if len(said.parts) == 1:
        letters = _bare_letters(said.parts[0])
        if letters <= {"k", "n", "s", "t"}:
            return set(), letters
        is_law = any("cal" in x.split("_") or x in ("P", "Q", "D", "pi", "mu") for x in letters)
        return (set(), set()) if is_law else (_lone_letters(said.parts), set())
    left = [part for part, mark in zip(said.parts, [*said.marks, ""], strict=True) if mark != ","]
    cut = next((n for n, mark in enumerate(said.marks) if mark != ","), len(said.marks))
    drawn = _lone_letters(said.parts[: cut + 1])
    drawn |= _lone_letters(
        [x for x, mark in zip(said.parts, said.marks, strict=False) if mark == r"\sim"]
    )
    times = {name for part in left[1:] for name in _bare_letters(part)} & {"k", "n", "s", "t"}
    return drawn, times


def _conditioned_on(given: Listed) -> set[str]:
    """The letters of a list, or of an equation between two letters, and the times in them."""
    if set(given.marks) <= {","}:
        indices = (trees.lower(part.lone) for part in given.parts if part.lone)
        times = {name for index in indices if index for name in _bare_letters(index)}
        return (times & {"k", "n", "s", "t"}) | set(filter(None, map(trees.letter, given.parts)))
    letters = set(map(trees.letter, given.parts))
    is_value = list(given.marks) == ["="] and any(name.islower() for name in letters)
    return letters if is_value and "" not in letters else set()


def _bare_letters(side: Addition) -> set[str]:
    return {x.text for x in trees.factors_in(side) if x.kind == "NAME" and x.is_bare}


def _lone_letters(sides: Sequence[Addition]) -> set[str]:
    """Those that are all of a side, or of an item of a side that is a tuple."""
    items = (
        x
        for side in sides
        for x in (side.lone.parts if side.lone and side.lone.is_round else [side])
    )
    return set(filter(None, map(trees.letter, items)))


def indicator(reader: Reading, head: Factor, rest: list[Factor]) -> Term:
    script = trees.lower(head)
    if script is None and rest and rest[0].is_round and head.is_bare:
        return reader.scripted(event(reader, Listed.of(rest[0])), rest.pop(0))
    if script is None or head.above or (rest and rest[0].is_round and not listed(script).marks):
        raise InputError("an indicator is read only of an event")
    return event(reader, listed(script))


def event(reader: Reading, said: Listed) -> Term:
    """An event that is not understood is that some opaque number is positive."""
    try:
        return _event(reader, said)
    except InputError:
        skeleton = reader.skeleton()
        key = said.spelt(skeleton)
        lone = said.parts[0].lone if not said.marks else None
        stem = lone.text if lone and lone.kind == "NAME" else "event"
        name = reader.glossary.name(("event", key), Kind.NUMBER, f"{stem}_occurs")
        words = rf"\text{{positive if }} {skeleton.written(key)}"
        reader.glossary.opaque.setdefault(name, Opaque(words, tuple(skeleton.letters)))
        args = tuple(map(reader.letter, skeleton.letters))
        return apply(">", Call(name, args) if args else Variable(name), 0)


def _event(reader: Reading, said: Listed) -> Term:
    parts, marks = said
    if marks[:1] in ([r"\exists"], [r"\forall"]) and trees.is_empty(parts[0]):
        return _quantified(reader, said.cut(0)[1], "all" if marks[0] == r"\forall" else "Exists")
    if {r"\exists", r"\forall", r"\in", *BARS} & set(marks):
        raise InputError("an event is about sets")
    if joins := [place for place, mark in enumerate(marks) if mark in _JOINS]:
        halves = said.cut(joins[0])
        is_list = marks[joins[0]] == "," and not all(half.marks for half in halves)
        if is_list or len({_JOINS[marks[place]] for place in joins}) > 1:
            raise InputError("it is not clear how the events group")
        return apply(_JOINS[marks[joins[0]]], *(event(reader, half) for half in halves))
    if marks:
        return conjunction(link.event for link in chain(reader, said))
    return _of_sets(reader, parts[0])


def _of_sets(reader: Reading, side: Addition) -> Term:
    """A union, an intersection or a complement of events, or one event in brackets."""
    lone, items = side.lone, trees.items_of(side)
    if side.signs == ("",) and len(side.products[0]) == 1 and not items:
        # Some write \bigcap between two events.
        items = [_as_mark(factor) for factor in side.products[0][0].factors]
    if lone and (lone.is_round and lone.is_bare):
        return event(reader, Listed.of(lone))
    if lone and trees.letter(lone.above) == "c":
        return apply("not", event(reader, Listed([trees.alone(lone._replace(above=None))], [])))
    signs = {item.text for item in items[1::2] if item.kind == "MARK"}
    alternates = all(x.is_bare for x in items[1::2]) and all(x.kind != "MARK" for x in items[::2])
    if alternates and len(items) > 2 and len(items) % 2 and signs in ({r"\cup"}, {r"\cap"}):
        events = (event(reader, Listed([trees.alone(item)], [])) for item in items[::2])
        return reduce(partial(apply, "or" if r"\cup" in signs else "and"), events)
    head, *others = items if len(items) > 1 else side.products[0][0].factors
    name = head.text.removeprefix("\\")
    if name in _UNIONS and head.below and len(others) == 1 and (items or side.signs == ("",)):
        head = head._replace(kind="FUNCTION", text="sup")
        inner = Listed([trees.alone(others[0])], [])
        return over(reader, _UNIONS[name], ranges_of(reader, head), lambda x: event(x, inner))
    raise InputError("an event has only a name")


def _as_mark(factor: Factor) -> Factor:
    is_join = factor.kind == "FUNCTION" and factor.text in _UNIONS and factor.is_bare
    return factor._replace(kind="MARK", text=f"\\{factor.text}") if is_join else factor


def _quantified(reader: Reading, said: Listed, operator: str) -> Term:
    ends = [place for place, mark in enumerate(said.marks) if mark in _SUCH_THAT]
    if not ends or not (name := trees.letter(said.parts[0])):
        raise InputError("it is not clear what a quantifier runs over")
    running, body = said.cut(ends[0])
    if not body.marks or (said.marks[ends[0]] == "," and ":" in body.marks):
        raise InputError("it is not clear what a quantifier runs over")
    spans = spans_of(reader, running, [name], None, is_finite=False)
    return over(reader, operator, spans, lambda inner: event(inner, body))
