"""What a formula or a few words add to what is in force: a definition, a premise or a finding."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pacsym.read.latex import wording
from pacsym.read.latex.context import (
    INDEPENDENCE,
    Entry,
    Reach,
    Sort,
    is_range_of,
    names_in,
    own_names,
)
from pacsym.read.latex.cues import Clause, Role
from pacsym.read.latex.facts import Fact, Source
from pacsym.read.latex.generality import arguments, free_indices, generalised, is_index
from pacsym.read.latex.outline import Kind
from pacsym.read.latex.qualities import Quality, is_random, relations
from pacsym.read.latex.said import Said
from pacsym.read.latex.scopes import Conclusion, Frame, Scope, Shown
from pacsym.read.latex.statements import Link
from pacsym.read.notation import Notation
from pacsym.terms import Call, Place, Relation, Term, Variable
from pacsym.terms.parts import calls_in

# An equation for one of these, such as Ax = b, defines nothing.
_MADE_UP = re.compile(r"(in|norm|times|transposed|power|size|term)(_.*)?")
# A letter with no star or hat, which would make it one particular point.
_PLAIN = re.compile(r"[a-zA-Z]+(_bold)?(_vec|_own)?")
_NAMING = (Role.LET, Role.DEFINE, Role.WHERE, Role.CHOICE)
_ASSERTING = (Role.CLAIM, Role.REASON, Role.WITNESS)


class Speaker:
    """Adds to a scope on behalf of one sentence, whose text is in lower case."""

    def __init__(self, scope: Scope, notation: Notation, text: str) -> None:
        self.scope, self.notation, self.text = scope, notation, text
        is_general = scope.is_setup or wording.THROUGHOUT.search(text) or "we assume" in text
        self.is_standing = scope.kind is Kind.ASSUMPTION or bool(is_general and not scope.is_local)
        # The letters that this sentence has introduced, and those that were new to the paper.
        self.introduced: set[str] = set()
        self.new: set[str] = set()

    @property
    def reach(self) -> Reach:
        """Of what it supposes."""
        if self.scope.is_local:
            return Reach.BLOCK
        return Reach.PAPER if self.is_standing else Reach.SECTION

    def is_new(self, name: str) -> bool:
        return name in self.new or not self.scope.context.knows(name)

    def sort_of(self, clause: Clause, link: Link) -> Sort | None:
        """None if the text does not say that it holds."""
        role, scope, relation = clause.role, self.scope, link.relation
        if role in (Role.GOAL, Role.MENTION):
            return Sort.DEFINITION if link.defines and _head(link) else None
        optima = self.notation.glossary.optima if self.notation.glossary else {}
        if _name(relation.right) in optima and wording.CONSTRAINED.search(self.text):
            return None
        if _names_a_term(relation) and role not in (Role.IF, Role.ALL, Role.LET):
            return Sort.FINDING if clause.is_display else None
        if self._defines(clause, link):
            return Sort.DEFINITION
        if link.defines:
            return Sort.PREMISE
        if scope.kind is Kind.DEFINITION and role in (Role.PLAIN, *_ASSERTING):
            return None
        if not link.first and relation.op == "==" and role in (*_NAMING, Role.PLAIN):
            # In "let x = a = b" only the first sign defines.
            is_supposed = role is Role.LET and wording.SUPPOSES.match(clause.cue)
            return Sort.PREMISE if is_supposed else Sort.FINDING
        if role in (Role.IF, Role.ALL, Role.LET, Role.SOME, Role.CHOICE):
            return Sort.PREMISE
        if role in _ASSERTING or (clause.is_display and role is Role.PLAIN):
            return Sort.FINDING
        ranged = [name for name in _lone_names(relation) if _is_range(name, relation)]
        if role is not Role.PLAIN:
            is_restricting = ranged or clause.is_restriction or role is Role.DEFINE
            return Sort.PREMISE if is_restricting and link.first else Sort.FINDING
        if scope.is_statement:
            # As in "a step size $h < 1$ gives ...". What ends a sentence is what it claims.
            is_aside = (
                clause.lead and len(clause.trail) > 1 and not wording.PREDICATE.match(clause.lead)
            )
            return Sort.PREMISE if is_aside and any(map(self.is_new, ranged)) else Sort.FINDING
        if scope.is_setup or any(map(self.is_new, ranged)):
            return Sort.PREMISE
        return None

    def _defines(self, clause: Clause, link: Link) -> bool:
        name, role = _head(link), clause.role
        if not name or link.defines:
            return bool(name)
        if clause.is_restriction or wording.SUPPOSES.match(clause.cue):
            return False
        if role is Role.PLAIN and self.scope.is_statement and clause.is_display:
            # As in "the function [F(x) = ...] is even".
            return bool(wording.IS_SUBJECT.match(clause.trail))
        is_number = is_numeric(link.relation.right)
        if is_number and isinstance(link.relation.left, Variable) and not self.is_standing:
            # "Let n = 2" is a case, and no notation.
            return False
        if (
            role is Role.PLAIN
            and not clause.is_display
            and not self.scope.is_local
            and self._is_formula(link.relation)
        ):
            return True
        if role is Role.PLAIN:
            return self.is_new(name) or self.scope.is_setup or self.scope.kind is Kind.DEFINITION
        if role in (Role.LET, Role.CHOICE, Role.WHERE):
            return (
                self.is_new(name) or isinstance(link.relation.left, Call) or not self._is_free(name)
            )
        return role is Role.DEFINE and (self.is_new(name) or not self._is_free(name))

    def _is_formula(self, relation: Relation) -> bool:
        """Whether it gives f(x) in terms of x, for an x of which the text has said nothing."""
        letters = self._parameters(relation)
        return bool(letters) and not any(map(self.scope.context.meanings, letters))

    def _parameters(self, relation: Relation) -> frozenset[str]:
        """The x and the y of f(x, y) = ..., if that is how the equation begins."""
        glossary, left = self.notation.glossary, relation.left
        member = glossary.members.get(_name(left)) if glossary and relation.op == "==" else None
        if member is None or not member.form.bracket or wording.SINGLES_OUT.search(self.text):
            return frozenset()
        inside = left.children[-len(member.form.bracket) :]
        letters = frozenset(
            x.name for x in inside if isinstance(x, Variable) and _PLAIN.fullmatch(x.name)
        )
        return letters & relation.right.variables if len(letters) == len(inside) else frozenset()

    def _is_free(self, name: str) -> bool:
        """Whether something has been said of all its values, of which one may now be chosen."""
        context = self.scope.context
        return context.knows(name) and not context.meanings(name)

    def say(
        self,
        sort: Sort,
        clause: Clause,
        link: Link,
        said: Said,
        labels: frozenset[str],
        steps: frozenset[int],
        shown: Shown | None,
        frame: Frame | None,
    ) -> Entry:
        scope, relation = self.scope, link.relation
        fact = Fact(relation, self._source(sort, clause, frame), link.place, steps=steps)
        if sort is Sort.FINDING or clause.role is Role.LET:
            fact = replace(
                fact, is_sure=scope.is_sure or (scope.is_statement and sort is not Sort.FINDING)
            )
        entry = replace(self._entry(sort, fact), labels=labels | self._own_labels(sort))
        if sort is Sort.DEFINITION:
            entry = self._definition(entry, link, clause)
        elif sort is Sort.FINDING:
            entry = generalised(entry, self._general(relation, clause), scope.context)
        else:
            entry = self._premise(entry, link, clause, frame)
        if sort is Sort.FINDING and scope.is_statement:
            scope.conclusions.append(Conclusion(entry, scope.context, shown))
        else:
            scope.add(entry, frame)
            scope.asserted += [relation] * (sort is Sort.FINDING and not clause.is_display)
        return entry

    def _entry(self, sort: Sort, fact: Fact) -> Entry:
        scope = self.scope
        reach = Reach.SECTION if sort is Sort.FINDING else self.reach
        origin = scope.block if scope.kind is Kind.ASSUMPTION else scope.statement
        names = own_names(fact, self.notation)
        return Entry(sort, names, fact, reach=reach, notation=self.notation, origin=origin)

    def _own_labels(self, sort: Sort) -> frozenset[str]:
        scope = self.scope
        is_cited_for_it = scope.kind in (Kind.ASSUMPTION, Kind.DEFINITION) or (
            scope.is_statement and sort is Sort.FINDING
        )
        return frozenset(scope.block.labels if is_cited_for_it else ())

    def _source(self, sort: Sort, clause: Clause | None, frame: Frame | None) -> Source:
        if sort is Sort.DEFINITION:
            return Source.DEFINITION
        if self.scope.is_statement:
            return Source.RESULT if sort is Sort.FINDING else Source.HYPOTHESIS
        if sort is Sort.FINDING:
            return Source.STEP if clause and clause.is_display else Source.REMARK
        is_case = bool(frame) or any(one.is_case for one in self.scope.frames)
        is_case |= bool(clause and self.scope.is_local and wording.SUPPOSES.match(clause.cue))
        return Source.SUPPOSITION if is_case else Source.ASSUMPTION

    def _definition(self, entry: Entry, link: Link, clause: Clause) -> Entry:
        scope, name, relation = self.scope, _head(link), link.relation
        is_lasting = scope.kind in (Kind.SECTION, Kind.ASSUMPTION, Kind.DEFINITION)
        is_named = link.defines or clause.role is Role.DEFINE
        letters = free_indices(relation, scope.context) & relation.left.variables
        if self.is_new(name) or is_named:
            letters |= arguments(relation) & relation.left.variables & relation.right.variables
        letters |= self._parameters(relation)
        entry = replace(
            entry,
            letter=name,
            reach=Reach.PAPER if is_lasting else Reach.SECTION,
            is_anew=is_named and isinstance(relation.left, Variable),
            keeps_range=True,
        )
        return generalised(entry, letters, scope.context)

    def _premise(self, entry: Entry, link: Link, clause: Clause, frame: Frame | None) -> Entry:
        relation, context = link.relation, self.scope.context
        is_choice = clause.role in _NAMING and not clause.is_restriction
        if is_choice and isinstance(relation.left, Variable) and (name := _head(link)):
            reach = entry.reach if self.is_standing else min(entry.reach, Reach.SECTION)
            return replace(entry, letter=name, reach=reach)
        if frame or clause.role in (Role.IF, Role.ALL) or entry.fact is None:
            return entry
        if entry.fact.source is Source.SUPPOSITION:
            return entry
        return generalised(entry, self._unmet(relation), context)

    def _unmet(self, relation: Relation) -> frozenset[str]:
        """In a paper's setting, what is said of f(x), with no word about x, is said for all x."""
        context = self.scope.context
        letters = free_indices(relation, context, only_unmet=True)
        passed = (arg for call in calls_in([relation]) for arg in call.args)
        plain = {arg.name for arg in passed if isinstance(arg, Variable) and len(arg.name) == 1}
        plain -= {call.name.partition("_")[0] for call in calls_in([relation])}
        unmet = {name for name in plain if name.islower() and not context.knows(name)}
        return letters | (unmet & relation.variables) if self.is_standing else letters

    def _general(self, relation: Relation, clause: Clause) -> frozenset[str]:
        letters = free_indices(relation, self.scope.context)
        if not self.scope.is_local and self._is_formula(relation):
            letters |= self._parameters(relation)
        # "Using 1 + x <= exp(x)", with an x that is none of the paper's.
        is_rule = clause.role is Role.REASON and not clause.is_display and not calls_in([relation])
        is_rule &= not any(map(self.scope.context.knows, relation.variables))
        is_rule &= not any(isinstance(side, Variable) for side in (relation.left, relation.right))
        return relation.variables if is_rule else letters

    def reasons(self, given: Iterable[Said]) -> Iterator[Entry]:
        """Those that one row gives for itself. They do not last."""
        for link in (link for said in given if said.is_whole for link in said.links):
            if not (link.hypotheses.variables or link.supposed):
                fact = Fact(link.relation, Source.REMARK, link.place, is_sure=self.scope.is_sure)
                letters = self._general(link.relation, Clause(Role.REASON, ""))
                yield generalised(self._entry(Sort.FINDING, fact), letters, self.scope.context)

    def suppose(self, relation: Relation, place: Place, frame: Frame | None) -> None:
        fact = Fact(relation, self._source(Sort.PREMISE, None, frame), place)
        self.scope.add(self._entry(Sort.PREMISE, fact), frame)

    def introduce(self, clause: Clause, said: Said, frame: Frame | None) -> None:
        """The letters that the clause brings in, as "let x > 0" and "for every i" do."""
        role = clause.role
        self.new |= {name for name in map(_name, said.subjects) if self.is_new(name)}
        # The L of "L-Lipschitz" is no subject.
        if (
            clause.is_restriction
            or wording.AS_BEFORE.match(clause.trail)
            or clause.trail[:1] == "-"
        ):
            return
        is_equation = any(_head(link) for link in said.links[:1])
        for subject in () if is_equation or clause.is_display else filter(_name, said.subjects):
            if role is Role.ALL:
                self.quantify(subject, frame, is_universal=clause.cue != "for")
            elif role is Role.SOME:
                self._named(Sort.DESCRIBED, _name(subject), frame)
            elif (
                role is Role.LET
                and not wording.SUPPOSES.match(clause.cue)
                and not clause.lead.endswith(("of", "on", "in", "to"))
            ):
                is_own = self.is_standing or isinstance(subject, Call)
                self._named(Sort.OWN if is_own else Sort.ARBITRARY, _name(subject), frame)

    def quantify(self, subject: Term, frame: Frame | None, is_universal: bool) -> None:
        """A bare "for n > 2" is a condition on the paper's own n, if there is one."""
        if isinstance(subject, Variable):
            name = subject.name
            if is_universal or self.is_new(name) or is_index(name):
                self.introduced.discard(name)
                self._named(Sort.ARBITRARY, name, frame, is_quantifier=True)

    def _named(
        self, sort: Sort, name: str, frame: Frame | None, is_quantifier: bool = False
    ) -> None:
        scope = self.scope
        earlier = scope.context.introduction(name)
        is_own = earlier is not None and earlier.sort is Sort.OWN and earlier.reach is Reach.PAPER
        if name in self.introduced or (
            is_own and sort is not Sort.DESCRIBED and not is_index(name)
        ):
            return
        self.introduced.add(name)
        entry = Entry(sort, frozenset([name]), letter=name, reach=self.reach, is_anew=True)
        is_new = name in self.new or not scope.context.knows(name)
        scope.add(replace(entry, is_new=is_new, is_quantifier=is_quantifier), frame)

    def words(self, clause: Clause, about: Sequence[Said], frame: Frame | None) -> None:
        """A condition that no formula states, as in "let x be the minimiser of f"."""
        subjects = [name for said in about[:1] for name in map(_name, said.subjects) if name]
        if clause.role is Role.LET and subjects and not wording.SUPPOSES.match(clause.cue):
            names = _names(about, self.notation) | self._letters_in_use()
            for name in subjects:
                self.scope.add(Entry(Sort.DESCRIBED, names, letter=name, reach=self.reach), frame)
        else:
            self.gap(about, frame)

    def _letters_in_use(self) -> frozenset[str]:
        """What is described in words may depend on any letter that has been fixed."""
        fixed = (e for e in self.scope.context if e.sort is Sort.ARBITRARY)
        return frozenset(entry.letter for entry in fixed if entry.reach is Reach.BLOCK)

    def gap(self, about: Iterable[Said], frame: Frame | None) -> None:
        self.scope.add(Entry(Sort.GAP, _names(about, self.notation), reach=self.reach), frame)

    def note_independence(self) -> None:
        if INDEPENDENCE not in self.scope.context.names(Sort.NOTE):
            self.scope.add(Entry(Sort.NOTE, frozenset([INDEPENDENCE]), reach=self.reach))

    def describe(
        self, clause: Clause, said: Said, found: list[Quality], place: Place, frame: Frame | None
    ) -> None:
        """What words such as "positive" and "independent" say of a formula's subjects."""
        scope, glossary = self.scope, self.notation.glossary
        if not (found and self._takes_words(clause)):
            return
        names = frozenset(map(_name, said.subjects))
        if is_random(found) or Quality.FIXED in found:
            sort = Sort.RANDOM if is_random(found) else Sort.FIXED
            # That x_0 is fixed says nothing of x_t.
            members = [x for x in said.subjects if x.children and not x.variables]
            if sort is Sort.FIXED and members:
                names = frozenset(map(str, members))
            scope.add(Entry(sort, names, reach=self.reach), frame)
        for subject in said.subjects:
            is_vector = bool(glossary and glossary.is_vector(_name(subject)))
            stated = (x for quality in found for x in relations(quality, subject, is_vector))
            self.state(clause, said, stated, place, frame)

    def takes_for_granted(self, clause: Clause) -> bool:
        """Not "note that f is convex", of which the proof may follow."""
        is_recalled = clause.role is Role.REASON and wording.RECALLS.fullmatch(clause.cue)
        is_supposed = clause.role in (Role.LET, Role.IF, Role.ALL, Role.WHERE, Role.DEFINE)
        return bool(is_supposed or is_recalled or (self.is_standing and "[" not in self.text))

    def _takes_words(self, clause: Clause) -> bool:
        is_claimed = self.scope.is_statement and clause.role in _ASSERTING
        return not (is_claimed or clause.role in (Role.GOAL, Role.MENTION))

    def state(
        self,
        clause: Clause,
        said: Said,
        found: Iterable[Relation],
        place: Place,
        frame: Frame | None,
    ) -> None:
        """The relations that the words beside a formula come to."""
        is_of_each = wording.OF_EACH.search(clause.lead) is not None
        for relation in found if self._takes_words(clause) else ():
            self._quality(relation, place, said, frame, is_of_each)

    def _quality(
        self, relation: Relation, place: Place, said: Said, frame: Frame | None, is_of_each: bool
    ) -> None:
        scope = self.scope
        fact = Fact(relation, self._source(Sort.PREMISE, None, frame), place)
        if relation.variables & said.listed.members:
            fact = replace(fact, general=said.listed.members, given=said.listed.domain)
        entry = self._entry(Sort.PREMISE, fact)
        if is_of_each:
            entry = generalised(
                entry, frozenset(filter(is_index, arguments(relation))), scope.context
            )
        elif not frame and fact.source is not Source.SUPPOSITION:
            entry = generalised(entry, self._unmet(relation), scope.context)
        scope.add(entry, frame)


def is_numeric(term: Term) -> bool:
    return not any(isinstance(part, Variable | Call) for part in term.subterms())


def _name(subject: Term) -> str:
    return subject.name if isinstance(subject, Variable | Call) else ""


def _head(link: Link) -> str:
    """The name that is the left side of an equation, unless the right side has that very term."""
    left, right = link.relation.left, link.relation.right
    if not link.first or link.relation.op != "==" or left in right.subterms():
        return ""
    name = _name(left)
    is_plain = not any(isinstance(part, Call) for arg in left.children for part in arg.subterms())
    return name if link.defines or (is_plain and not _MADE_UP.fullmatch(name)) else ""


def _names_a_term(relation: Relation) -> bool:
    """As in "sum from t = 1 to t = T" and "the term j = i"."""
    is_index_set = isinstance(relation.left, Variable) and is_index(relation.left.name)
    return relation.op == "==" and is_index_set and not relation.right.children


def _lone_names(relation: Relation) -> list[str]:
    is_member = _name(relation.left).startswith("in_")
    sides = relation.left.children[-1:] if is_member else (relation.left, relation.right)
    return [name for name in map(_name, sides) if name]


def _is_range(name: str, relation: Relation) -> bool:
    """Of a letter, or of a family between numbers."""
    is_bounded = relation.op != "==" and any(map(is_numeric, (relation.left, relation.right)))
    return is_bounded or is_range_of(name, relation)


def _names(about: Iterable[Said], notation: Notation) -> frozenset[str]:
    found: set[str] = set()
    for said in about:
        relations = [Relation(subject, "==", subject) for subject in said.subjects]
        relations = relations or [link.relation for link in said.links]
        found = found.union(*(names_in(relation, notation) for relation in relations))
    return frozenset(found)
