"""The steps that have been found so far, and what a label may be cited for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pacsym.read.latex.comments import Comments, Row
from pacsym.read.latex.context import Context, Entry, Sort
from pacsym.read.latex.directives import Directives
from pacsym.read.latex.displays import Display
from pacsym.read.latex.facts import Fact, Source
from pacsym.read.latex.generality import carried
from pacsym.read.latex.outline import Block
from pacsym.read.latex.rounding import rounding
from pacsym.read.latex.scopes import View
from pacsym.read.latex.statements import Link, Skipped
from pacsym.read.latex.steps import PaperClaim, PaperStep
from pacsym.read.notation import Notation
from pacsym.terms import Relation


class Record:
    def __init__(self, comments: Comments) -> None:
        self.comments = comments
        self.steps: list[PaperStep] = []
        self.skipped: list[Skipped] = []
        # For each statement, the steps that its conclusions are.
        self.concluded: dict[Block | None, frozenset[int]] = {}
        self._shown = {display: n for n, display in enumerate(comments.displays)}
        self._display = 0
        self._citable: dict[str, list[tuple[Entry, Context]]] = defaultdict(list)
        # The steps that cite what has not come yet, each with those labels alone.
        self._early: dict[int, View] = {}
        self._goals = comments.met[::-1]

    def reach(self, position: int) -> None:
        """Keep the goals that comments have declared met before this point."""
        while self._goals and self._goals[-1][0] <= position:
            self.keep_declared(self._goals.pop()[1])

    def show(self, display: Display) -> None:
        self._display = self._shown[display]

    def keep_declared(self, row: Row, is_supposed: bool = False) -> None:
        """A step on the comments alone."""
        if isinstance(claim := row.claim, Skipped):
            self.skipped.append(claim)
            return
        step = PaperStep(claim.claim.relations[0], claim.place, claim.label, claim.rounding)
        step = replace(step, declared=replace(claim, supposed=is_supposed))
        self._keep(step, row.scope, row.scope.notation, ())

    def keep(self, link: Link, row: Row | None, notation: Notation, view: View) -> int:
        """The position of the new step."""
        declared = row.claim if row and isinstance(row.claim, PaperClaim) else None
        step = PaperStep(
            link.relation,
            link.place,
            link.label,
            rounding(link.relation, link.decimals),
            fixed=view.context.names(Sort.FIXED),
            unread=view.context.unread,
            is_conclusion=view.is_conclusion,
            concludes=view.concludes,
            cites_outside=view.outside,
            declared=declared,
        )
        notation = replace(notation, random=notation.random | view.context.names(Sort.RANDOM))
        facts = self._facts(link.relation, view, [*view.context, *self._recalled(view)])
        self._keep(step, view.directives, notation, facts)
        later = [label for label in view.appealed if label not in self._citable]
        if later and view.scope.block.is_proof:
            self._early[len(self.steps) - 1] = replace(view, cited=later)
        return len(self.steps) - 1

    def add_later_results(self) -> None:
        """A proof may cite a lemma that is stated after it."""
        for position, view in self._early.items():
            step, later = self.steps[position], self._recalled(view, only_whole=True)
            results = [x for x in later if x.fact and x.fact.source is Source.RESULT]
            found = (
                replace(x, source=Source.LATER) for x in self._facts(step.relation, view, results)
            )
            self.steps[position] = replace(step, facts=(*found, *step.facts))

    def _keep(
        self, step: PaperStep, directives: Directives, notation: Notation, facts: Iterable[Fact]
    ) -> None:
        step = replace(step, facts=(*self.comments.facts(directives), *facts), notation=notation)
        conventions = directives.conventions is not False
        self.steps.append(replace(step, display=self._display, conventions=conventions))

    def label(self, entry: Entry, context: Context) -> None:
        for label in entry.labels:
            self._citable[label].append((entry, context))

    def cites_unsure(self, labels: Iterable[str]) -> bool:
        """Whether one of them is of something that holds only with high probability."""
        entries = (entry for label in labels for entry, _ in self._citable.get(label, ()))
        return any(entry.fact and not entry.fact.is_sure for entry in entries)

    def _facts(self, link: Relation, view: View, entries: Iterable[Entry]) -> Iterator[Fact]:
        scope = view.scope
        # The text may announce what a display then shows.
        announced = {link, link.mirrored(), *view.ends, *(ends.mirrored() for ends in view.ends)}
        for entry in entries:
            if (fact := entry.fact) is None:
                continue
            is_result = fact.source is Source.RESULT
            if is_result and entry.origin in scope.banned:
                continue
            if fact.source is not Source.STEP and fact.relation in scope.goals:
                continue
            if fact.source is Source.REMARK and fact.relation in announced:
                continue
            if fact.relation in scope.withheld:
                continue
            if is_result and entry.origin in self.concluded:
                fact = replace(fact, steps=self.concluded[entry.origin])
            yield fact if entry.labels.isdisjoint(view.cited) else replace(fact, is_cited=True)

    def _recalled(self, view: View, only_whole: bool = False) -> Iterator[Entry]:
        """What is cited and no longer in force, on the conditions under which it was said."""
        here, scope = view.context, view.scope
        present = {entry.fact.place for entry in here if entry.fact and entry.labels}
        for entry, origin in (one for label in view.cited for one in self._citable.get(label, ())):
            is_own = entry.origin is scope.statement
            is_circular = entry.origin in scope.banned and not is_own
            if entry.fact is None or entry.fact.place in present or is_circular:
                continue
            if found := carried(entry, origin, origin.since(here), here):
                renamed = {new.letter for new in here.since(origin) if new.is_anew}
                if renamed.isdisjoint(found.entry.names) and not (only_whole and found.is_partial):
                    yield found.entry
