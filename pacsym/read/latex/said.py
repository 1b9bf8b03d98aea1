"""What one formula of a paper says, whatever its role: its links, and the names it is about."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile

from pacsym.read.latex.displays import Display
from pacsym.read.latex.layout import AND, GAP, RELATION_SIGNS, split, trim_end
from pacsym.read.latex.papers.limits import one_optimum
from pacsym.read.latex.prose import Inline
from pacsym.read.latex.ranges import ranges, trimmed
from pacsym.read.latex.rows import Statement
from pacsym.read.latex.sets import number_set
from pacsym.read.latex.statements import Link, Reading, Skipped, StatementReader, read_statements
from pacsym.read.latex.tokens import GROUP, Token, source
from pacsym.read.notation import Hypotheses, Notation
from pacsym.terms import Call, Domain, InputError, Place, Relation, Term, Variable, apply
from pacsym.terms.claims import chains, compared

_SURELY = re.compile(r"\\(text[a-z]*|mathrm|mbox) ?\{[ (,]*(almost surely|a\. ?s\.?)[ ).,]*\}")
_WORDS = ("text", "math", "mbox")
_UNIVERSAL = re.compile(r"\\forall|(and )?for( all| every| any| each)?")
_SPACE_OF_VECTORS = re.compile(r"\\math(bb|bf)R(\^[^_]*)?")
# Whether these sets hold 0 is a matter of taste, so only what holds either way is taken.
_FROM_ZERO = re.compile(r"\\math(?:bb|bf)(?:(N|Z_\+)|R[_^]\+)")
_TWO_VALUES = {r"\{-1,1\}": -1, r"\{1,-1\}": -1, r"\{\pm1\}": -1, r"\{0,1\}": 0}
_OPTIMISERS = re.compile(r"(\\mathrm|\\)arg(\\mathrm|\\)?m(in|ax)")
_INDICES = "ijkl"


@dataclass(frozen=True)
class Said:
    readings: tuple[Reading, ...] = ()
    # What it is about: the x of `x`, `0 < x < 1` and `x \in S`, or the x(i) of `x_1, ..., x_n`.
    subjects: tuple[Term, ...] = ()
    # The letters that a "for all" in it binds, or that run through its list.
    quantified: frozenset[str] = frozenset()
    # The range of the index of such a list.
    listed: Hypotheses = field(default_factory=Hypotheses)

    @property
    def links(self) -> list[Link]:
        return [reading for reading in self.readings if isinstance(reading, Link)]

    @property
    def is_whole(self) -> bool:
        return len(self.links) == len(self.readings)

    def __add__(self, other: "Said") -> "Said":
        return Said(
            self.readings + other.readings,
            tuple(dict.fromkeys(self.subjects + other.subjects)),
            self.quantified | other.quantified,
            self.listed & other.listed,
        )


def whole_number(term: Term) -> Relation:
    return Relation(term, "==", apply("floor", term))


def conditions_of(domain: Domain) -> list[Relation]:
    whole = (whole_number(Variable(name)) for name in sorted(domain.integers))
    return [*domain.conditions, *whole]


def two_valued(term: Term, low: int) -> list[Relation]:
    """That it is 1, or else this: 0 or -1."""
    square = compared(term**2, "==", 1 if low else term)
    return [compared(low, "<=", term), compared(term, "<=", 1), square]


def said_by(formula: Display | Inline, notation: Notation) -> Said:
    """Whatever goes wrong in one statement costs only its own links."""
    is_display = isinstance(formula, Display)
    if mixed := two_epsilons(formula):
        return Said((mixed,))
    try:
        one_formula = isinstance(formula, Display) and formula.is_one_formula
        statements = read_statements(_without_surely(formula.tokens), one_formula)
    except Exception as error:
        return Said((unread(formula.place, error),))
    said = Said()
    for statement in statements:
        try:
            said += _Reader(statement, notation).read(is_display)
        except Exception as error:
            said += Said((unread(statement.start.place, error),))
    return said


def two_epsilons(formula: Display | Inline) -> Skipped | None:
    has_both = {r"\epsilon", r"\varepsilon"} <= {token.text for token in formula.tokens}
    reason = r"\epsilon and \varepsilon may be one letter or two"
    return Skipped(formula.place, reason) if has_both else None


def unread(place: Place, error: Exception) -> Skipped:
    if isinstance(error, InputError):
        return Skipped(place, error.cause)
    return Skipped(place, f"pacsym failed to read it ({type(error).__name__})")


def _without_surely(tokens: Sequence[Token]) -> list[Token]:
    """No expectation or probability tells "almost surely" from "surely"."""
    kept = list(tokens)
    for start in reversed([n for n, token in enumerate(kept) if token.text[1:5] in _WORDS]):
        ends = (n for n, token in enumerate(kept[start : start + 20], start) if token.text == "}")
        end = next(ends, start)
        if _SURELY.fullmatch(source(kept[start : end + 1])):
            del kept[start : end + 1]
    return kept


class _Reader:
    def __init__(self, statement: Statement, notation: Notation) -> None:
        self.statement, self.notation = statement, notation
        self.reader = StatementReader(statement, notation)
        self.place = statement.start.place

    def read(self, is_display: bool) -> Said:
        body = trim_end(self.statement.body)
        signs = [sign.text for sign in split(body, (*RELATION_SIGNS, ",", ":", AND))[1]]
        is_chain = bool(signs) and not {",", r"\in", ":"} & {*signs}
        if not (is_display or is_chain or self.statement.conditions or self.statement.doubt):
            return self.phrase(body)
        readings = self.reader.readings()
        links = [reading.relation for reading in readings if isinstance(reading, Link)]
        if (
            not links
            and r"\in" in signs
            and not (self.statement.conditions or self.statement.doubt)
        ):
            with suppress(InputError):
                return replace(found := self.phrase(body), readings=found.readings or (*readings,))
        subjects = _subjects(links)
        if not links and signs:
            subjects = self.names(split(body, RELATION_SIGNS)[0][0])
        return Said(tuple(readings), subjects, self.quantified())

    def quantified(self) -> frozenset[str]:
        groups, marks = split(self.statement.conditions, [AND])
        names: set[str] = set()
        for mark, group in zip(marks, groups[1:], strict=True):
            if _UNIVERSAL.fullmatch(mark.typed or ""):
                names |= {span.name for span in ranges(split(group, ":")[0][0], self.letter)}
        return frozenset(names)

    def letter(self, tokens: Sequence[Token]) -> str:
        return next((term.name for term in self.names(tokens) if isinstance(term, Variable)), "")

    def names(self, tokens: Sequence[Token]) -> tuple[Term, ...]:
        with suppress(InputError):
            if isinstance(term := self.reader.term(trimmed(tokens)), Variable | Call):
                return (term,)
        return ()

    def phrase(self, body: list[Token]) -> Said:
        r"""A term, a list, a membership, or a function with its domain as in f : X \to Y."""
        head, *others = split(body, ":")[0]
        if others and any(token.text in (r"\to", r"\rightarrow") for token in others[0]):
            return Said((), self.names(head))
        spans = ranges(body, self.letter) if any(token.text == r"\dots" for token in body) else []
        if spans and all(span.kind == "listed" for span in spans):
            parts = (self.span(Variable(span.name), span.low, span.high) for span in spans)
            links = [link for part in parts for link in conditions_of(part)]
            return self.stating(links, [Variable(span.name) for span in spans])
        sides, signs = split(body, RELATION_SIGNS)
        if listed := self.listed(split(sides[0], ",")[0]):
            return self.of_each(*listed, body[len(sides[0]) :])
        if not signs:
            items = split(body, ",")[0]
            return Said((), tuple(self.reader.term(trimmed(item)) for item in items))
        if [sign.text for sign in signs].count(r"\in") == 1 and signs[-1].text == r"\in":
            return self.membership(body, sides, signs)
        stated = StatementReader(replace(self.statement, body=body), self.notation).hypotheses()
        members = [Variable(name) for name in sorted(stated.members)]
        return self.stating(conditions_of(stated.domain), members)

    def stating(self, links: Sequence[Relation], subjects: Sequence[Term] = ()) -> Said:
        readings = tuple(Link(link, self.place) for link in links)
        return Said(readings, tuple(dict.fromkeys([*subjects, *_subjects(links)])))

    def span(self, index: Variable, low: Sequence[Token], high: Sequence[Token]) -> Domain:
        ends = [Relation(self.reader.term(low), "<=", index)]
        ends += [Relation(index, "<=", self.reader.term(high))] if high else []
        return Domain(tuple(ends), index.variables)

    def listed(self, items: list[list[Token]]) -> tuple[list[Token], Hypotheses] | None:
        """The x_i of x_1, ..., x_n, and the range of i."""
        items = [item for item in map(trimmed, items) if item]
        dots = [n for n, item in enumerate(items) if source(item) == r"\dots"]
        if len(dots) != 1 or not dots[0] or len(items) < 3 or len(items) > dots[0] + 2:
            return None
        is_endless = dots[0] == len(items) - 1
        first, last = items[0], items[1 if is_endless else -1]
        letter = next((name for name in _INDICES if name not in _letters([*first, *last])), "")
        if not letter or not (found := _varying(first, last, first[0].reading(letter))):
            return None
        member, low, high = found
        span = self.span(Variable(letter), low, [] if is_endless else high)
        return member, Hypotheses(span, span.integers)

    def of_each(self, member: list[Token], listed: Hypotheses, rest: list[Token]) -> Said:
        term = self.reader.term(member)
        if not listed.members <= term.variables:
            raise InputError(f"{source(member)} is not read as one of a family")
        statement = replace(self.statement, body=[*member, *rest])
        said = _Reader(statement, self.notation).read(is_display=False)
        readings = tuple(
            replace(one, hypotheses=one.hypotheses & listed) if isinstance(one, Link) else one
            for one in said.readings
        )
        return Said(readings, (term,), said.quantified | listed.members, listed)

    def membership(self, body: list[Token], sides: list[list[Token]], signs: list[Token]) -> Said:
        r"""In `a = b \in S` it is a that lies in S, and in `a < b \in S` it is b."""
        said, members = Said(), sides[-2]
        if len(signs) > 1 and split(members, (",", ";", GAP))[1] and "=" in signs[-2].text:
            raise InputError("it is not clear what lies in the set")
        if len(signs) > 1:
            chain = replace(self.statement, body=body[: -len(sides[-1]) - 1])
            said = _Reader(chain, self.notation).read(is_display=False)
            members = sides[0] if all("=" in sign.text for sign in signs[:-1]) else members
        for member in map(trimmed, split(members, ",")[0]):
            term = self.reader.term(member)
            try:
                said += self.lying_in(term, member, signs[-1], trimmed(sides[-1]))
            except InputError as error:
                said += Said((unread(self.place, error),), (term,))
        return said

    def lying_in(self, term: Term, member: list[Token], sign: Token, within: list[Token]) -> Said:
        written = re.sub(r"(?<!\\)[{}]| |\\,|\+(?=1)", "", source(within))
        if _SPACE_OF_VECTORS.fullmatch(written) and "+" not in written:
            is_real = "^" not in written and isinstance(term, Variable)
            return self.stating([Relation(term, "==", term)] * is_real, [term])
        if _OPTIMISERS.match(written) and (glossary := self.notation.glossary):
            return self.stating([one_optimum(term, self.reader.term(within), glossary)], [term])
        if written in _TWO_VALUES:
            return self.stating(two_valued(term, _TWO_VALUES[written]), [term])
        if match := _FROM_ZERO.fullmatch(written):
            whole = [whole_number(term)] if match[1] else []
            return self.stating([compared(0, "<=", term), *whole], [term])
        if len(within) > 4 and within[-2].text == "^" and within[-3].text in ("]", ")", r"\}"):
            return self.coordinates(term, member, sign, within)
        with suppress(InputError):
            numbers = number_set(within, self.reader.term)
            bounds = (Relation(term, op, end) for op, end in numbers.bounds)
            links = [link.mirrored() if ">" in link.op else link for link in bounds]
            return self.stating(links + [whole_number(term)] * numbers.integer, [term])
        statement = replace(self.statement, body=[*member, sign, *within])
        stated = StatementReader(statement, self.notation).hypotheses()
        return Said(self.stating(conditions_of(stated.domain)).readings, (term,))

    def coordinates(self, term: Term, member: list[Token], sign: Token, cube: list[Token]) -> Said:
        """Of v in [0, 1]^n: each v_i lies in [0, 1]."""
        letter = next(name for name in _INDICES + "m" if name not in _letters([*member, *cube]))
        index, below = sign.reading(letter), [sign.reading("_")]
        if len(member) > 2 and member[-2].text == "_":
            inner = [*(member[-1].inner or member[-1:]), sign.reading(","), index]
            member, below, index = member[:-1], [], sign.reading(GROUP, inner)
        span = self.span(Variable(letter), [sign.reading("1")], cube[-1].inner or cube[-1:])
        listed = Hypotheses(span, span.integers)
        said = self.of_each([*member, *below, index], listed, [sign, *cube[:-2]])
        return Said(said.readings, (term,), said.quantified)


def _letters(tokens: Sequence[Token]) -> set[str]:
    return {text for token in tokens for text in (token.text, *_letters(token.inner))}


def _varying(
    first: Sequence[Token], last: Sequence[Token], index: Token
) -> tuple[list[Token], Sequence[Token], Sequence[Token]] | None:
    """The first with the index in the one place where the two differ, and what they have there."""
    pairs = list(zip(first, last, strict=False))
    differing = [n for n, (a, b) in enumerate(pairs) if source([a]) != source([b])]
    if len(first) != len(last) or len(differing) != 1:
        return None
    at = differing[0]
    ours, theirs = (list(side[at].inner or side[at : at + 1]) for side in (first, last))
    ends = _shared(ours, theirs), _shared(ours[::-1], theirs[::-1])
    before, after = ours[: ends[0]], ours[len(ours) - ends[1] :]
    low, high = (side[ends[0] : len(side) - ends[1]] for side in (ours, theirs))
    inner = [*before, index, *after]
    middle = [index.reading(GROUP, inner)] if at and first[at - 1].text in "_^" else inner
    return ([*first[:at], *middle, *first[at + 1 :]], low, high) if at and low and high else None


def _shared(ours: list[Token], theirs: list[Token]) -> int:
    """How many tokens the two share at the start, up to a comma or a bracket."""
    same = takewhile(lambda pair: pair[0].text == pair[1].text, zip(ours, theirs, strict=False))
    return max((n for n, (token, _) in enumerate(same, 1) if token.text in ",()"), default=0)


def _subjects(links: Sequence[Relation]) -> tuple[Term, ...]:
    """The middle of `0 < x < y`, or else the side that is a name, the left one first."""
    found: list[Term] = []
    for chain in chains(links):
        sides = [link.left for link in chain[1:]] if chain[0].op != "==" else []
        is_constant = not (chain[0].left.variables or isinstance(chain[0].left, Call))
        found += sides or [chain[0].right if is_constant else chain[0].left]
    return tuple(dict.fromkeys(term for term in found if isinstance(term, Variable | Call)))
