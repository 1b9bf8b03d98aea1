"""Goes through the blocks of a paper: what each one is given, and what is left when it ends."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pacsym.read.latex import wording
from pacsym.read.latex.algorithms import updates
from pacsym.read.latex.comments import Comments
from pacsym.read.latex.context import Context, Entry, Reach, Sort
from pacsym.read.latex.facts import Source
from pacsym.read.latex.generality import carried
from pacsym.read.latex.outline import Block, Kind, Outline
from pacsym.read.latex.papers.lexicon import Formula, Lexicon
from pacsym.read.latex.prose import Inline, Reference, Sentence
from pacsym.read.latex.qualities import Quality, qualities
from pacsym.read.latex.record import Record
from pacsym.read.latex.scopes import Conclusion, Scope
from pacsym.read.latex.sentences import SentenceReader
from pacsym.read.latex.tokens import Token, source
from pacsym.read.letters import Sign

_BARS = r"(\\left|\\right|[{} ]|\\,)*(\\[lr]?Vert|\\\||\|\|)(\\left|\\right|[{} ]|\\,)*"
_BARE_NORM = re.compile(rf"{_BARS}\\cdot{_BARS}")
_TIMED_MEAN = re.compile(r"\{*\\math(bb|bf|rm) ?\{?E\}* ?_ ?\{?[tk]")
_GAMMA = re.compile(r"(?i)(?<!incomplete )(?<!multivariate )\bgamma function")
# A proof's last display is its last line only if so few sentences follow it.
_MOST_CLOSING_SENTENCES = 2


def walked(outline: Outline, comments: Comments) -> Record:
    walk = _Walk(outline, comments)
    walk.through(Scope(outline.root, Context()), 0)
    walk.finish()
    return walk.record


class _Walk:
    def __init__(self, outline: Outline, comments: Comments) -> None:
        self.outline, self.record = outline, Record(comments)
        roots = (block for block in outline.root.blocks() if 0 <= block.level <= outline.unit)
        self.units = {block: n for n, block in enumerate([outline.root, *roots])}
        self.lexicon = Lexicon([list(self.formulas(block)) for block in self.units])
        self.updates = updates(outline.root)
        # Each statement that has been read, as it stood at its end.
        self.stated: dict[Block | None, Scope] = {}

    def formulas(self, block: Block) -> Iterator[Formula]:
        for part in (block.title, *block.parts):
            if isinstance(part, Sentence):
                said = qualities(part.text.lower())
                for number, item in part.items.items():
                    if not isinstance(item, Reference):
                        is_vector = Quality.VECTOR in said.get(number, ())
                        yield Formula(item.tokens, is_vector, _sign(item.tokens, part))
            elif part not in self.units:
                yield from self.formulas(part)

    def through(self, scope: Scope, unit: int) -> None:
        for part in scope.block.parts:
            if isinstance(part, Sentence):
                self.record.reach(part.position - 1)
                self.adopt_settings(scope, part)
                self.read(part, scope, unit)
            else:
                scope.close_conditions()
                scope.is_setup &= part.kind is not Kind.STATEMENT
                inner = self.entering(part, scope)
                before = inner.context
                self.through(inner, self.units.get(part, unit))
                self.leaving(inner, before, scope)
                for rule in self.updates.get(part, ()):
                    self.adopt_rule(rule, scope, unit)

    def adopt_rule(self, rule: Sentence, scope: Scope, unit: int) -> None:
        before = scope.context
        self.read(rule, scope, unit)
        new = scope.context.since(before)
        scope.context = scope.context.without(new)
        for entry in new:
            scope.add(
                replace(entry, fact=entry.fact and replace(entry.fact, source=Source.ALGORITHM))
            )

    def read(self, sentence: Sentence, scope: Scope, unit: int) -> None:
        SentenceReader(sentence, scope, self.record, partial(self.lexicon.notation, unit)).read()

    def finish(self) -> None:
        self.record.reach(self.outline.root.end)
        for statement in self.stated.values():
            self.conclude(statement, None, statement.context)
        self.record.add_later_results()

    def entering(self, block: Block, outer: Scope) -> Scope:
        title = block.title.text.lower()
        is_lasting = block.kind in (Kind.SECTION, Kind.ASSUMPTION, Kind.DEFINITION)
        is_lasting |= block.is_proof and not block.name
        scope = Scope(
            block,
            outer.context,
            farthest=outer.farthest if is_lasting else Reach.BLOCK,
            statement=outer.statement,
            goals=outer.goals,
            banned=outer.banned,
            is_sure=outer.is_sure or outer.kind is Kind.SECTION,
        )
        if block.kind is Kind.SECTION:
            is_minor = block.level > outer.block.level >= 0 and not outer.is_local
            scope.is_setup = bool(wording.SETUP.search(title))
            scope.is_overview = bool(wording.OVERVIEW.search(title)) or (
                is_minor and outer.is_overview
            )
        elif scope.is_statement:
            scope.statement = block
            scope.banned |= self.outline.resting_on(block)
            scope.context = self.under_cited_assumptions(block, scope.context)
        elif block.proves:
            self.enter_proof(scope, block.proves)
        return scope

    def under_cited_assumptions(self, block: Block, context: Context) -> Context:
        """A statement that names some of the paper's assumptions does without the others."""
        labels = (label for sentence in block.sentences() for label in sentence.cited)
        cited = filter(None, map(self.outline.labelled.get, labels))
        starts = [other.start for other in cited if other.kind is Kind.ASSUMPTION]
        if not starts:
            return context
        return context.without(
            entry
            for entry in context
            if entry.origin and entry.origin.kind is Kind.ASSUMPTION
            if entry.sort is Sort.PREMISE and not min(starts) <= entry.origin.start <= max(starts)
        )

    def enter_proof(self, scope: Scope, proved: Block) -> None:
        scope.statement = proved
        scope.banned |= self.outline.resting_on(proved)
        if (statement := self.stated.get(proved)) is None:
            scope.add(Entry(Sort.GAP, frozenset()))
            return
        goals = [one.entry.fact.relation for one in statement.conclusions if one.entry.fact]
        scope.goals |= {*goals, *(goal.mirrored() for goal in goals)}
        here = self.under_cited_assumptions(proved, scope.context)
        scope.context = here.adding(*statement.hypotheses().since(here))

    def adopt_settings(self, scope: Scope, sentence: Sentence) -> None:
        """As in "Under the hypotheses of Lemma 2"."""
        for label in _settings(sentence) if scope.is_statement else ():
            if other := self.stated.get(self.outline.labelled.get(label)):
                adopted = other.hypotheses().since(scope.context)
                bound = {entry.letter for entry in adopted if entry.is_quantifier}
                for entry in adopted:
                    if entry.sort is not Sort.FINDING and bound.isdisjoint(entry.names):
                        scope.add(entry)

    def leaving(self, inner: Scope, before: Context, outer: Scope) -> None:
        block = inner.block
        if inner.is_statement:
            self.leave_statement(inner, outer)
            return
        inner.close_all()
        if block.is_proof and (statement := self.stated.get(block.proves)):
            self.conclude(statement, inner, before)
        if block in self.units:
            return
        new = inner.context.since(outer.context)
        lost = [entry for entry in new if entry.reach < Reach.PAPER]
        for entry in new:
            if entry.reach is Reach.PAPER and entry not in before.entries:
                found = carried(entry, inner.context, [] if entry.letter else lost, outer.context)
                if found and not found.is_partial:
                    outer.add(found.entry)

    def leave_statement(self, statement: Scope, outer: Scope) -> None:
        block = statement.block
        self.stated[block] = statement
        for conclusion in statement.conclusions if block.kind is Kind.STATEMENT else ():
            entry, context = conclusion.entry, conclusion.context
            self.record.label(entry, context)
            found = carried(entry, context, context.since(outer.context), outer.context)
            # What holds only with high probability counts where it is cited.
            if found and not found.is_partial and entry.fact and entry.fact.is_sure:
                outer.add(replace(found.entry, reach=Reach.PAPER))
        if not block.has_proof:
            self.conclude(statement, None, outer.context)

    def conclude(self, statement: Scope, proof: Scope | None, before: Context) -> None:
        """Each displayed conclusion is a step, on what the proof has found."""
        positions = set()
        for conclusion in statement.conclusions:
            if (shown := conclusion.shown) is None:
                continue
            conclusion.shown, view = None, shown.view
            view.is_conclusion = True
            if proof:
                view.scope = replace(proof, withheld=set())
                found = _established(proof.context, before, conclusion)
                view.context = Context((*conclusion.context, *found))
                is_last = proof.sentences_since <= _MOST_CLOSING_SENTENCES
                view.concludes = proof.last_chain if is_last else None
            self.record.show(shown.display)
            positions.add(self.record.keep(shown.link, shown.row, shown.notation, view))
        if positions:
            self.record.concluded[statement.block] = frozenset(positions)


def _sign(formula: Sequence[Token], sentence: Sentence) -> Sign | None:
    written = source(formula[:12])
    if _BARE_NORM.fullmatch(written) and not _is_euclidean(sentence):
        return Sign.OTHER_NORM
    is_given = "condition" in sentence.text.lower() or re.search(r"\||\\mid", source(formula))
    if _TIMED_MEAN.match(written) and is_given:
        return Sign.MEAN_GIVEN_PAST
    is_gamma = written.startswith(r"\Gamma") and _GAMMA.search(sentence.text)
    return Sign.GAMMA_FUNCTION if is_gamma else None


def _is_euclidean(sentence: Sentence) -> bool:
    formulas = (x.tokens for x in sentence.items.values() if isinstance(x, Inline))
    is_two = any(re.search(r"(^|_\{?)2\}?$", source(tokens[:12])) for tokens in formulas)
    return is_two or re.search(r"(?i)euclid|\b(l?2|two)-norm", sentence.text) is not None


def _settings(sentence: Sentence) -> Iterator[str]:
    for found in re.finditer(r"@(\d+)@", text := sentence.text.lower()):
        reference = sentence.items[int(found[1])]
        if isinstance(reference, Reference) and wording.SETTING_OF.search(text[: found.start()]):
            yield from reference.labels


def _established(end: Context, start: Context, conclusion: Conclusion) -> Iterator[Entry]:
    """What a proof has found. If it took one case of the statement's letters, that is a proviso."""
    new, stated = end.since(start), conclusion.context
    letters = conclusion.entry.names.union(*(e.names for e in stated if e.sort is Sort.PREMISE))
    lost = [
        entry
        for entry in new
        if entry.sort in (Sort.PREMISE, Sort.DEFINITION) and entry.fact
        if (entry.letter in letters and stated.knows(entry.letter))
        or (not entry.letter and entry.names <= letters)
    ]
    for entry in new:
        found = carried(entry, end, [] if entry.letter else lost, stated)
        if found and entry not in lost:
            yield found.entry
