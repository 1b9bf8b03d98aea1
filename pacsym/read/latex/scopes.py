"""How long a supposition lasts within one block, and what is left of what was derived under it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pacsym.read.latex import wording
from pacsym.read.latex.comments import Row
from pacsym.read.latex.context import EVERY_LETTER, Context, Entry, Reach, Sort, is_plain_range
from pacsym.read.latex.cues import Role
from pacsym.read.latex.directives import Directives
from pacsym.read.latex.displays import Display
from pacsym.read.latex.facts import Source
from pacsym.read.latex.generality import carried
from pacsym.read.latex.outline import Block, Kind
from pacsym.read.latex.prose import Opening, Sentence
from pacsym.read.latex.statements import Link
from pacsym.read.notation import Notation
from pacsym.terms import Relation


@dataclass(eq=False)
class Frame:
    """A stretch of text under some conditions."""

    outside: Context
    conditions: list[Entry] = field(default_factory=list)
    # It goes on through "Hence ...", as after "if".
    lingers: bool = False
    # Another case may follow, so what is defined in it ends with it.
    is_branch: bool = False
    # It was opened by "suppose" or "Case 1". It lasts until the next, and nothing is left of it.
    is_case: bool = False
    is_absurd: bool = False


@dataclass
class View:
    """Where a step stands, and what its row and its sentence say in support of it."""

    scope: Scope
    context: Context
    directives: Directives
    cited: Sequence[str]
    outside: str
    # The comparisons of the two ends of its display's chains.
    ends: Sequence[Relation]
    # Of what it cites, what it gives as a reason.
    appealed: Sequence[str] = ()
    is_conclusion: bool = False
    concludes: Relation | None = None


class Shown(NamedTuple):
    """A link of a statement's display. It becomes a step once the proof has been read."""

    link: Link
    display: Display
    row: Row | None
    notation: Notation
    view: View


@dataclass
class Conclusion:
    """What a statement claims, with all that is in force at that point."""

    entry: Entry
    context: Context
    shown: Shown | None = None


@dataclass
class Scope:
    """The state of the text in one block."""

    block: Block
    context: Context
    is_setup: bool = False
    is_overview: bool = False
    # The farthest that anything said here can reach.
    farthest: Reach = Reach.PAPER
    # The statement that this is, or is in a proof of.
    statement: Block | None = None
    # What is being proved, in both directions, and the statements that rest on it.
    goals: frozenset[Relation] = frozenset()
    banned: frozenset[Block] = frozenset()
    is_sure: bool = True
    frames: list[Frame] = field(default_factory=list)
    conclusions: list[Conclusion] = field(default_factory=list)
    # The ends of the last display's chain, if it is a claim, and the sentences since.
    last_chain: Relation | None = None
    sentences_since: int = 0
    # What the last sentence asserted, and what the text is now giving reasons for.
    asserted: list[Relation] = field(default_factory=list)
    withheld: set[Relation] = field(default_factory=set)
    # The displays so far that were no claims.
    unclaimed: list[Relation] = field(default_factory=list)
    # Whether the last relation was a goal or a condition.
    was_sought: bool = False
    # How many times the paragraph has said "if".
    branches: int = 0
    # What the items of a list are, as after "assume the following:".
    list_role: Role = Role.PLAIN

    @property
    def kind(self) -> Kind:
        return self.block.kind

    @property
    def is_local(self) -> bool:
        return self.kind not in (Kind.SECTION, Kind.ASSUMPTION)

    @property
    def is_statement(self) -> bool:
        return self.kind in (Kind.STATEMENT, Kind.CONJECTURE)

    def hypotheses(self) -> Context:
        """Of a statement: what all its conclusions are given. The rest is a gap."""
        first, *others = [one.context for one in self.conclusions] or [self._unquantified()]
        shared = first.without(entry for other in others for entry in first.since(other))
        apart = [e for one in (first, *others) for e in one.since(shared)]
        # A name that a later part of the statement defines has that meaning in the whole proof.
        named = list(dict.fromkeys(e for e in apart if e.sort is Sort.DEFINITION))
        named = [e for e in named if sum(e.letter == other.letter for other in named) == 1]
        names = frozenset().union(*(e.names for e in apart if e not in named))
        return shared.adding(*named, *([Entry(Sort.GAP, names)] if names else []))

    def _unquantified(self) -> Context:
        """A conclusion that was not recognised may hide among the conditions of a "for all"."""
        frames = (frame for frame in self.frames if not frame.is_branch)
        conditions = (entry for frame in frames for entry in frame.conditions if entry.fact)
        return self.context.without(
            entry for entry in conditions if entry.fact and not is_plain_range(entry.fact.relation)
        )

    def add(self, entry: Entry, frame: Frame | None = None) -> None:
        """With a frame, it is one of its conditions."""
        reach = Reach.BLOCK if frame else min(entry.reach, self.farthest)
        entry = entry if reach is entry.reach else replace(entry, reach=reach)
        self.context = self.context.adding(entry)
        if frame:
            frame.conditions.append(entry)

    def confine(self, before: Context, frame: Frame) -> None:
        """All that has come since then is among the frame's conditions."""
        new = self.context.since(before)
        self.context = self.context.without(new)
        for entry in new:
            if entry.fact and entry.fact.source is Source.ASSUMPTION:
                entry = replace(entry, fact=replace(entry.fact, source=Source.SUPPOSITION))
            self.add(entry, frame)

    def open(self, **settings: bool) -> Frame:
        self.frames.append(Frame(self.context, [], **settings))
        return self.frames[-1]

    def close(self, frame: Frame) -> None:
        """Close the frame, and those within it."""
        while frame in self.frames:
            self._close(self.frames.pop())

    def close_conditions(self) -> None:
        while self.frames and not self.frames[-1].is_case:
            self._close(self.frames.pop())

    def close_all(self) -> None:
        if self.frames:
            self.close(self.frames[0])

    def _close(self, frame: Frame) -> None:
        inside, self.context = self.context, frame.outside
        if frame.is_case:
            return
        new = inside.since(frame.outside)
        lost = [e for e in new if e in frame.conditions or (frame.is_branch and e.letter)]
        lost += [e for e in frame.conditions if e not in new]
        for entry in new:
            if entry in lost:
                continue
            # What is assumed "for all i" does not limit i.
            beside = [e for e in new if e.sort is Sort.PREMISE and e not in lost]
            origin = inside if entry.sort is Sort.FINDING else inside.without(beside)
            found = carried(entry, origin, [] if entry.letter else lost, frame.outside)
            if found and not found.is_partial:
                self.context = self.context.adding(found.entry)
            elif entry.sort is Sort.PREMISE:
                self.context = self.context.adding(Entry(Sort.GAP, frozenset()))

    def begin(self, sentence: Sentence, text: str, has_condition: bool) -> None:
        """End what does not reach into this sentence, and open a case if it starts one."""
        is_break = sentence.opens is not Opening.NOTHING
        if self.is_statement:
            is_apart = has_condition and not wording.GOES_ON.match(text)
            goes_on = not is_apart and sentence.opens in (Opening.NOTHING, Opening.PARAGRAPH)
        else:
            goes_on = bool(wording.GOES_ON.match(text)) and not (is_break or has_condition)
            # Of two cases in one paragraph, neither reaches the "Hence" that joins them.
            goes_on &= self.branches < 2
        while self.frames and not self.frames[-1].is_case:
            if goes_on and self.frames[-1].lingers:
                break
            self._close_keeping_ranges(self.frames.pop())
        if is_break:
            self.withheld, self.branches = set(), 0
            self.is_sure |= self.kind is Kind.SECTION
        if wording.JUSTIFIES.match(text):
            self.withheld |= {*self.asserted, *(link.mirrored() for link in self.asserted)}
        self.asserted = []
        if not self.is_statement and self.kind not in (Kind.ASSUMPTION, Kind.DEFINITION):
            self._follow_cases(sentence, text)
        if "induct" in text and self.is_local and EVERY_LETTER not in self.context.names(Sort.GAP):
            gap = Entry(Sort.GAP, frozenset([EVERY_LETTER]))
            self.context = self.context.adding(gap)
            for frame in self.frames:
                frame.outside = frame.outside.adding(gap)

    def _close_keeping_ranges(self, frame: Frame) -> None:
        """After "for any x > 0" in a proof, a later x is that one."""
        self._close(frame)
        if self.is_local and not frame.is_branch and not frame.lingers:
            letters = {e.letter for e in frame.conditions if e.is_quantifier and e.is_new}
            kept = [e for e in frame.conditions if e.names & letters or e.sort is Sort.GAP]
            self.context = self.context.adding(*kept) if letters else self.context

    def _follow_cases(self, sentence: Sentence, text: str) -> None:
        case = next((frame for frame in reversed(self.frames) if frame.is_case), None)
        is_absurd = wording.FOR_CONTRADICTION.search(text)
        is_new = wording.NEW_CASE.match(text) and not wording.WITHOUT_LOSS.search(text)
        is_new = is_new and not (self.is_setup or wording.THROUGHOUT.search(text))
        if self.kind is Kind.SECTION and text.startswith(("assume", "we assume")):
            is_new = None
        is_item = sentence.opens in (Opening.ITEM, Opening.AFTER_LIST)
        if case and case.is_absurd:
            is_over = self.kind is Kind.SECTION and sentence.opens is not Opening.NOTHING
        else:
            is_over = bool(is_new or wording.CASES_END.search(text))
            is_over |= is_item and bool(case and case.lingers)
        if case and is_over:
            self.close(case)
        if is_absurd or is_new:
            self.close_conditions()
            # A case that an item has opened ends with that item.
            self.open(
                is_case=True, is_absurd=bool(is_absurd), lingers=sentence.opens is Opening.ITEM
            )

    def end(self, text: str) -> None:
        is_opening = wording.FOR_CONTRADICTION.search(text)
        if wording.CONTRADICTS.search(text) and not is_opening:
            cases = [frame for frame in self.frames if frame.is_case]
            if ended := (cases or self.frames)[-1:]:
                ended[0].is_case = True
                self.close(ended[0])
