"""What one sentence does to what is in force, and which of its formulas are steps."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import groupby

from pacsym.read.latex import references, wording
from pacsym.read.latex.comments import SKIPPED, Row, keyed
from pacsym.read.latex.context import Sort, is_plain_range
from pacsym.read.latex.cues import Clause, Role, clauses
from pacsym.read.latex.displays import Display
from pacsym.read.latex.entries import Speaker, is_numeric
from pacsym.read.latex.facts import Source
from pacsym.read.latex.generality import is_index
from pacsym.read.latex.layout import tidied
from pacsym.read.latex.outline import Kind
from pacsym.read.latex.papers.factors import shape
from pacsym.read.latex.properties import properties
from pacsym.read.latex.prose import MARK, Opening, Reference, Sentence
from pacsym.read.latex.qualities import SIGNS, Quality, qualities
from pacsym.read.latex.reasons import reasons_in
from pacsym.read.latex.record import Record
from pacsym.read.latex.said import Said, conditions_of, said_by
from pacsym.read.latex.scopes import Frame, Scope, Shown, View
from pacsym.read.latex.statements import Link, Skipped
from pacsym.read.latex.steps import PaperClaim
from pacsym.read.latex.tokens import Token, source
from pacsym.read.notation import Notation
from pacsym.terms import InputError, Relation, Variable
from pacsym.terms import number as as_term
from pacsym.terms.parts import calls_in

_MOST_UNCLAIMED = 4
_SHORTEST_CALCULATION = 3
_CONDITIONS = (Role.IF, Role.ALL)
_CLAIMS = (Role.PLAIN, Role.CLAIM, Role.REASON)
_LISTED = (Role.LET, Role.GOAL, Role.IF, Role.DEFINE)
# As it is typed inside a formula: over a relation sign, beside a row, or as a symbol.
_INDEPENDENCE = re.compile(r"(?i)indep|\bi\.?i\.?d\b|\\perp")
_SET_OF_SIGNS = re.compile(r"\\\{ ?(- ?1 ?, ?\+? ?1|\+? ?1 ?, ?- ?1|\\pm ?1) ?\\\}")
_WHY_NO_STEP = {
    Role.GOAL: "the text sets it as a goal",
    Role.MENTION: "the text does not claim it",
    Role.WITNESS: "it says that something exists",
    Role.SOME: "it says that something exists",
}


class SentenceReader:
    """`notations` gives the paper's notation, together with what comments have declared."""

    def __init__(
        self,
        sentence: Sentence,
        scope: Scope,
        record: Record,
        notations: Callable[[Notation, Sequence[Token]], Notation],
    ) -> None:
        self.sentence, self.scope, self.record = sentence, scope, record
        self.notations = notations
        self.notation = notations(record.comments.at(sentence.position).declared, ())
        self.text = sentence.text.lower()
        self.qualities = qualities(self.with_sets())
        self.properties = properties(self.text, self.is_whole_domain)
        self.speaker = Speaker(scope, self.notation, self.text)
        # The frames that it has opened, and whether the last still takes conditions.
        self.frames: list[Frame] = []
        self.is_supposing = False
        self._said: dict[int, Said] = {}

    def with_sets(self) -> str:
        text = self.text
        for number, item in self.sentence.items.items():
            if not isinstance(item, Reference) and _SET_OF_SIGNS.fullmatch(
                source(item.tokens[:20])
            ):
                text = text.replace(f"{{{number}}}", SIGNS)
        return text

    def is_whole_domain(self, number: int) -> bool:
        item, usage = self.sentence.items[number], self.notation.usage
        with suppress(InputError):
            if (
                not isinstance(item, Reference)
                and usage
                and (lone := shape(tidied(item.tokens)).lone)
            ):
                return lone.text == "R_bb" or (lone.is_bare and lone.text in usage.paper.domains)
        return False

    def read(self) -> None:
        scope, text = self.scope, self.text
        is_item = self.sentence.opens is Opening.ITEM and scope.list_role in _LISTED
        role = Role.LET if scope.kind is Kind.ASSUMPTION else Role.PLAIN
        if scope.was_sought and wording.RESTATES_GOAL.search(text[:60]):
            role = Role.GOAL
        parsed = clauses(text, scope.list_role if is_item else role, scope.is_setup)
        if text and self.sentence.opens is not Opening.ITEM:
            is_open = text.endswith(":") or not text.endswith(".")
            scope.list_role = parsed.last_role if is_open else Role.PLAIN
        scope.begin(self.sentence, text, any(c.role in _CONDITIONS for c in parsed.clauses))
        scope.sentences_since += bool(text)
        if wording.UNSURE.search(text) or self.record.cites_unsure(self.sentence.cited):
            scope.is_sure = False
        if wording.EXAMPLE.search(text) and not scope.is_statement:
            self.speaker.gap((), self.open(Role.IF))
        typed = (
            source(x.tokens) for x in self.sentence.items.values() if not isinstance(x, Reference)
        )
        if wording.INDEPENDENT.search(text) or any(map(_INDEPENDENCE.search, typed)):
            self.speaker.note_independence()
        met = {clause.mark for clause in _with_conditions(parsed.clauses)}
        for clause in _in_order(parsed.clauses):
            self.clause(clause)
        for number, item in self.sentence.items.items():
            if isinstance(item, Display) and f"[{number}]" not in met:
                self.clause(Clause(Role.MENTION, f"[{number}]"))
        scope.end(text)

    def open(self, role: Role) -> Frame:
        self.frames.append(self.scope.open(lingers=role is Role.IF, is_branch=role is Role.IF))
        self.scope.branches += role is Role.IF
        return self.frames[-1]

    def said(self, number: int) -> Said:
        if isinstance(item := self.sentence.items[number], Reference):
            return Said()
        if number not in self._said:
            shown = self.record.comments.displays[item] if isinstance(item, Display) else None
            notation = self.notations(shown.scope.declared if shown else self.notation, item.tokens)
            self._said[number] = said_by(item, notation)
        return self._said[number]

    def clause(self, clause: Clause) -> None:
        if clause.role is Role.PLAIN and clause.mark[:1] == "$" and self.names_an_index(clause):
            clause.role, clause.cue = Role.ALL, "for"
        if clause.role not in _CONDITIONS:
            self.is_supposing &= not clause.is_relation or clause.role not in _CLAIMS
            with self.under(clause.conditions):
                self.stated(clause, None)
            return
        if clause.is_alternative:
            for frame in self.frames[:1]:
                self.scope.close(frame)
            self.frames, self.is_supposing = [], False
            return
        if not self.is_supposing or self.frames[-1] not in self.scope.frames:
            self.open(clause.role)
        frame, self.is_supposing = self.frames[-1], True
        frame.lingers |= clause.role is Role.IF
        frame.is_branch |= clause.role is Role.IF
        self.condition(clause, frame)

    def names_an_index(self, clause: Clause) -> bool:
        """As "in round t > 1" does. That is no assumption on t."""
        said = self.said(clause.number)
        are_indices = all(isinstance(x, Variable) and is_index(x.name) for x in said.subjects)
        are_ranges = all(is_plain_range(link.relation) for link in said.links)
        return bool(said.subjects and said.links) and are_indices and are_ranges

    def condition(self, clause: Clause, frame: Frame) -> None:
        before = self.scope.context
        with self.under(clause.conditions):
            self.stated(clause, None if clause.conditions else frame)
        if clause.conditions:
            self.scope.confine(before, frame)

    @contextmanager
    def under(self, conditions: Sequence[Clause]) -> Iterator[None]:
        frame = self.scope.open() if conditions else None
        for condition in conditions:
            assert frame is not None
            self.condition(condition, frame)
        yield
        if frame:
            self.scope.close(frame)

    def stated(self, clause: Clause, frame: Frame | None) -> None:
        """With a frame, the clause is one of its conditions."""
        if not clause.mark:
            self.speaker.words(clause, [self.said(number) for number in clause.about], frame)
            return
        item = self.sentence.items[clause.number]
        if isinstance(item, Display):
            self.display(clause, item, frame)
        elif not isinstance(item, Reference) and self.scope.kind is not Kind.FLOAT:
            said = self.said(clause.number)
            self.speaker.introduce(clause, said, frame)
            self.links(clause, said, frame, lambda link, is_step: None)
            described = list(self.qualities.get(clause.number, []))
            described += [Quality.RANDOM] * clause.trail.startswith("almost surely")
            self.speaker.describe(clause, said, described, item.place, frame)
            if self.speaker.takes_for_granted(clause):
                found = self.properties_of(clause.number)
                self.speaker.state(clause, said, found, item.place, frame)

    def properties_of(self, number: int) -> Iterator[Relation]:
        for found, written in self.properties.get(number, ()):
            if isinstance(written, int):
                constants = self.said(written).subjects
                if len(constants) != 1:
                    continue
            else:
                constants = (as_term(int(written)),) if written else ()
            yield from (found.of(function, *constants) for function in self.said(number).subjects)

    def display(self, clause: Clause, display: Display, frame: Frame | None) -> None:
        declared = self.record.comments.displays[display]
        self.record.show(display)
        if declared.is_settled:
            for row in declared.rows.values():
                self.record.keep_declared(row)
            return
        said = self.said(clause.number)
        is_sought = wording.STILL_SOUGHT.search(self.text)
        if clause.role is Role.GOAL and _is_calculation(said.links) and not is_sought:
            clause.role = Role.PLAIN
        keys = keyed(said.readings)
        rows = {id(reading): declared.rows.get(key) for key, reading in keys.items()}
        reader = _DisplayReader(self, clause, display, said, rows)
        if not said.links and any(isinstance(x.claim, PaperClaim) for x in declared.rows.values()):
            for row in declared.rows.values():
                self.record.keep_declared(row, clause.role not in _CLAIMS)
        else:
            for reading in said.readings:
                if isinstance(reading, Skipped):
                    reader.unread(reading)
        self.speaker.introduce(clause, said, frame)
        self.links(clause, said, frame, reader.keep, reader.labels)

    def links(
        self,
        clause: Clause,
        said: Said,
        frame: Frame | None,
        keep: Callable[[Link, bool], int | Shown | None],
        labels: Callable[[Link], frozenset[str]] = lambda link: frozenset(),
    ) -> None:
        """`keep` is told of each link, and whether it is claimed, before it becomes a fact."""
        scope, speaker = self.scope, self.speaker
        if not said.is_whole and clause.role in (*_CONDITIONS, Role.LET):
            speaker.gap([said], frame)
        for _, group in groupby(said.links, lambda link: (link.hypotheses, link.supposed)):
            links, before = list(group), scope.context
            own = self.own_conditions(links[0], said)
            ends: Relation | None = None
            steps: frozenset[int] = frozenset()
            for link in links:
                sort = speaker.sort_of(clause, link)
                kept = keep(link, sort is Sort.FINDING and clause.role is not Role.WITNESS)
                position = frozenset([kept] if isinstance(kept, int) else [])
                ends = link.relation if link.first else references.joined(ends, link.relation)
                steps = position if link.first else steps | position
                if sort is None:
                    continue
                found = [(link, position)]
                is_longer = not link.first and sort is Sort.FINDING
                if ends is not None and is_longer and not is_numeric(ends.left):
                    found.append((replace(link, relation=ends), steps))
                for one, positions in found:
                    shown = kept if isinstance(kept, Shown) and one is link else None
                    entry = speaker.say(
                        sort,
                        clause,
                        one,
                        said,
                        labels(link),
                        positions,
                        shown,
                        None if own else frame,
                    )
                    if not scope.is_statement or sort is not Sort.FINDING:
                        self.record.label(entry, scope.context)
                if clause.is_display and sort is Sort.FINDING:
                    scope.last_chain, scope.sentences_since = ends, 0
            if own:
                scope.close(own)
                if frame:
                    scope.confine(before, frame)
        if said.links:
            scope.was_sought = clause.role is Role.GOAL
        if clause.role is Role.GOAL:
            goals = [link.relation for link in said.links]
            scope.withheld |= {*goals, *(goal.mirrored() for goal in goals)} - _found(scope)

    def own_conditions(self, link: Link, said: Said) -> Frame | None:
        """Those that stand in the formula itself, as after a "for all"."""
        conditions = [*conditions_of(link.hypotheses.domain), *link.supposed]
        if not conditions and not said.quantified:
            return None
        frame = self.scope.open()
        for name in sorted(said.quantified):
            self.speaker.quantify(Variable(name), frame, is_universal=True)
        for condition in conditions:
            self.speaker.suppose(condition, link.place, frame)
        return frame


class _DisplayReader:
    def __init__(
        self,
        reader: SentenceReader,
        clause: Clause,
        display: Display,
        said: Said,
        rows: dict[int, Row | None],
    ) -> None:
        self.reader, self.record, self.clause, self.display = reader, reader.record, clause, display
        self.declared, self.rows = reader.record.comments.displays[display], rows
        self.tokens = references.rows(said.links, display)
        self.last_line = max((link.place.line or 0 for link in said.links), default=0)
        self.ends = list(_chain_ends(said.links))
        self.first = said.links[0] if said.links else None

    def labels(self, link: Link) -> frozenset[str]:
        """A label on the last row is often meant for the whole display."""
        return frozenset(references.labels_in(self.display.tokens))

    def unread(self, reading: Skipped) -> None:
        row = self.rows[id(reading)]
        if row and isinstance(row.claim, PaperClaim):
            self.record.keep_declared(row, self.clause.role not in _CLAIMS)
        else:
            self.record.skipped.append(reading)

    def keep(self, link: Link, is_claimed: bool) -> int | Shown | None:
        scope, row = self.reader.scope, self.rows[id(link)]
        directives = self.declared.at(link.place.line, self.last_line)
        is_annotated = bool(self.record.comments.facts(directives))
        if directives.role == "skip":
            self.record.skipped.append(Skipped(link.place, SKIPPED))
            return None
        if not is_claimed:
            scope.unclaimed.append(link.relation)
            if is_annotated and row and isinstance(row.claim, PaperClaim):
                self.record.keep_declared(row, is_supposed=True)
            else:
                self.record.skipped.append(Skipped(link.place, self.why_no_step(link)))
            return None
        tokens, sentence = self.tokens[link.place.line], self.reader.sentence
        cited = [*sentence.cited, *references.cited_in(tokens)]
        before, _, after = sentence.text.partition(self.clause.mark)
        words = " ".join([source(tokens), before * (link is self.first), after])
        notation = self.reader.notations(directives.declared, ())
        own = self.reader.notations(directives.declared, self.display.tokens)
        reasons = (said_by(formula, own) for formula in reasons_in(tokens, link.place))
        context = scope.context.adding(*self.reader.speaker.reasons(reasons))
        view = View(scope, context, directives, cited, references.outside_result(words), self.ends)
        view.appealed = [*_appealed(sentence), *references.cited_in(tokens)]
        is_asserted = self.clause.role is Role.CLAIM and self.clause.cue != ","
        if row and isinstance(claim := row.claim, PaperClaim):
            limited = "" if is_asserted else claim.limited
            near = (x for x in scope.unclaimed[-_MOST_UNCLAIMED:] if not calls_in([x]))
            near = (x for x in near if x.variables & claim.claim.variables)
            row = row._replace(claim=replace(claim, limited=limited, may_rest_on=tuple(near)))
        if scope.is_statement and not is_annotated:
            return Shown(link, self.display, row, notation, view)
        return self.record.keep(link, row, notation, view)

    def why_no_step(self, link: Link) -> str:
        if link.defines or self.reader.speaker.sort_of(self.clause, link) is Sort.DEFINITION:
            return "it is a definition"
        if self.reader.scope.kind is Kind.DEFINITION:
            return "it is part of a definition"
        return _WHY_NO_STEP.get(self.clause.role, "the text supposes it")


def _appealed(sentence: Sentence) -> Iterator[str]:
    for found in wording.APPEALS.finditer(sentence.text.lower()):
        for number in MARK.findall(found[0]):
            if isinstance(reference := sentence.items[int(number)], Reference):
                yield from reference.labels


def _is_calculation(links: Sequence[Link]) -> bool:
    """A long chain on several rows after "to show" is no goal: it is the way to one."""
    is_one_chain = sum(link.first for link in links) == 1
    return is_one_chain and len({link.place.line for link in links}) >= _SHORTEST_CALCULATION


def _found(scope: Scope) -> set[Relation]:
    facts = (entry.fact for entry in scope.context if entry.fact)
    found = [fact.relation for fact in facts if fact.source is not Source.REMARK]
    return {*found, *(link.mirrored() for link in found)}


def _chain_ends(links: Iterable[Link]) -> Iterator[Relation]:
    ends: Relation | None = None
    for link in links:
        ends = link.relation if link.first else references.joined(ends, link.relation)
        yield from [ends] if ends is not None else []


def _with_conditions(found: Iterable[Clause]) -> Iterator[Clause]:
    for clause in found:
        yield clause
        yield from _with_conditions(clause.conditions)


def _in_order(found: Sequence[Clause]) -> list[Clause]:
    """What explains or restricts a claim comes before it, even if it is written after it."""
    is_claim = [
        one.is_relation and (one.role in (Role.CLAIM, Role.GOAL) or _is_shown_claim(one))
        for one in found
    ]
    last = max((n for n, claims in enumerate(is_claim) if claims), default=-1)
    ordered: list[Clause] = []
    # Where the latest run of claims starts, and whether something has been put before it.
    start, is_explained = -1, False
    for n, clause in enumerate(found):
        is_afterword = n > last and clause.role not in (Role.PLAIN, Role.CLAIM, Role.LET)
        if is_claim[n] and (start < 0 or is_explained):
            start, is_explained = len(ordered), False
        elif (
            start >= 0 and not clause.is_alternative and (clause.role is Role.WHERE or is_afterword)
        ):
            ordered.insert(start, clause)
            start, is_explained = start + 1, True
            continue
        elif clause.role in _CONDITIONS:
            start = -1 if n < last else start
        ordered.append(clause)
    return ordered


def _is_shown_claim(clause: Clause) -> bool:
    return clause.is_display and clause.role in (*_CLAIMS, Role.WITNESS)
