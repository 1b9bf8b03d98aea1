"""What a sentence does with each of its formulas: the nearest cue before one decides its role."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from pacsym.read.latex import wording
from pacsym.read.latex.prose import MARK


class Role(Enum):
    PLAIN = auto()  # no cue says
    CLAIM = auto()  # "hence", "we have"
    REASON = auto()  # "since", "using": it also counts for a display before it
    LET = auto()  # "assume", "fix": it lasts
    DEFINE = auto()
    WHERE = auto()
    CHOICE = auto()  # "setting", for one calculation
    IF = auto()
    ALL = auto()
    SOME = auto()  # the x of "there is an x"
    WITNESS = auto()  # what is said of that x
    GOAL = auto()
    MENTION = auto()  # as in "the event that ...", or after a negation


@dataclass(eq=False)
class Clause:
    """One item of a sentence or, with no mark, a condition in words."""

    role: Role
    mark: str
    cue: str = ""
    # The words between it and the cue or item before, and all that follows it.
    lead: str = ""
    trail: str = ""
    # Those that hold for it alone, as a "for all" after it does.
    conditions: list[Clause] = field(default_factory=list)
    # For words: the numbers of the formulas among them.
    about: tuple[int, ...] = ()
    # It is a condition that takes the place of those before it, as in "..., and if x < 0".
    is_alternative: bool = False
    # It follows "such that" or the like, and so introduces nothing.
    is_restriction: bool = False

    @property
    def number(self) -> int:
        return int(self.mark[1:-1])

    @property
    def is_display(self) -> bool:
        return self.mark.startswith("[")

    @property
    def is_relation(self) -> bool:
        return self.mark.startswith(("[", "$"))


class Parsed(NamedTuple):
    clauses: list[Clause]
    # The role that the items of a list after it would have.
    last_role: Role


def clauses(text: str, role: Role = Role.PLAIN, is_setup: bool = False) -> Parsed:
    """The text is in lower case. Its formulas have this role until a cue gives another.

    In the setup of a paper, what something "satisfies" is assumed of it.
    """
    return _Parser(text, role, is_setup).parse()


@dataclass
class _Mood:
    role: Role
    cue: str
    # The lists that its clauses go to.
    sinks: list[list[Clause]]
    # Its relations so far, and the conditions that stood before them.
    run: list[Clause] = field(default_factory=list)
    pending: list[Clause] = field(default_factory=list)
    has_content: bool = False
    is_trailing: bool = False
    is_sticky: bool = False
    is_restricting: bool = False
    # The mood that a negation has interrupted.
    before: _Mood | None = None


_NESTING = (Role.LET, Role.DEFINE, Role.REASON, Role.WITNESS, Role.GOAL, Role.MENTION, Role.WHERE)
_SUPPOSING = (Role.LET, Role.IF, Role.ALL)


class _Parser:
    def __init__(self, text: str, role: Role, is_setup: bool) -> None:
        self.text, self.default, self.is_setup = text, role, is_setup
        self.found: list[Clause] = []
        # The mood of the main clause, and the conditions that are open within it.
        self.moods = [_Mood(role, "assume" * (role is Role.LET), [self.found])]
        self.moods[0].is_sticky = role is Role.GOAL
        self.outside: list[list[_Mood]] = []  # one for each open bracket
        self.joint = ""  # the kind of the cue that was read last
        self.is_adjacent = False  # no words have come since the last relation
        self.has_claimed = False
        # Where the last cue starts, and the stretch from it to the next.
        self.cue_start = self.start = self.end = 0

    @property
    def mood(self) -> _Mood:
        return self.moods[-1]

    @property
    def words(self) -> str:
        return self.text[self.start : self.end].strip()

    @property
    def rest(self) -> str:
        return self.text[self.start :].lstrip()

    def parse(self) -> Parsed:
        cues = list(wording.CUES.finditer(self.text))
        starts = [*(cue.start() for cue in cues), len(self.text)]
        self.end = starts[0]
        self.phrase()
        for cue, self.end in zip(cues, starts[1:], strict=True):
            self.cue_start, self.start = cue.span()
            self.turn(kind := str(cue.lastgroup), cue[0].strip())
            self.joint = kind
            self.phrase()
        is_open = self.mood.role is Role.IF and not self.mood.run
        return Parsed(self.found, Role.IF if is_open else self.moods[0].role)

    def turn(self, kind: str, cue: str) -> None:
        base = self.moods[0]
        if self.is_part_of_supposing(kind, cue):
            return
        if kind in ("open", "close"):
            self.bracket(kind == "open")
        elif kind in ("comma", "and"):
            self.join(kind)
        elif kind in ("all", "if", "case"):
            self.condition(Role.ALL if kind == "all" else Role.IF, cue)
        elif kind == "some" or (kind == "exists" and len(self.moods) > 1 and not self.is_closing):
            self.condition(Role.SOME, cue)
        elif kind in ("such", "with") and (len(self.moods) > 1 or base.role in _NESTING):
            self.restrict(cue)
        elif kind in ("or", "not", "never", "mention"):
            self.doubt(kind, cue)
        elif kind == "stop":
            self.stop(cue)
        elif self.mood.role is Role.IF and (kind == "verb" or not self.mood.has_content):
            return  # as in "if we have", "if we set" and "if x satisfies"
        elif kind == "where" and self.mood.role is Role.ALL and not self.mood.is_trailing:
            return
        else:
            self.govern(kind, cue)

    def is_part_of_supposing(self, kind: str, cue: str) -> bool:
        """As the last words are in "suppose that we have", "fix any" and "consider the case"."""
        before = self.text[: self.cue_start]
        if self.mood.role is not Role.LET:
            return False
        if kind == "then":
            return wording.JUST_SUPPOSED.search(before) is not None
        return wording.PICKS.search(before + cue) is not None

    @property
    def is_closing(self) -> bool:
        return self.mood.role is Role.ALL or bool(self.mood.run)

    def govern(self, kind: str, cue: str) -> None:
        base = self.moods[0]
        is_governed = len(self.moods) > 1 and not base.run and base.role in _NESTING
        del self.moods[1:]
        is_over = base.run and (kind == "where" or (cue == "then" and base.role is Role.GOAL))
        if base.is_sticky and kind != "reason" and not is_over:
            return
        if base.role is Role.SOME and kind in ("such", "with", "where", "verb"):
            self.become(Role.LET if base.cue == "assume" else Role.WITNESS, base.cue)
        elif kind == "verb" and base.role in (*_NESTING, Role.CHOICE) and self.continues(cue):
            base.is_restricting = True
        elif self.is_setup and base.role is Role.PLAIN and wording.SATISFIES.fullmatch(cue):
            self.become(Role.LET, "assume")
        elif kind in ("then", "verb") and is_governed:
            return  # as in "assume that if x > 0 then ..."
        elif (
            kind == "reason" and base.role in (Role.DEFINE, Role.GOAL) and cue in ("by", "as")
        ) or (kind == "reason" and base.role is Role.LET and cue in ("by", "as") and not base.run):
            return
        elif kind == "exists":
            is_supposed = base.role is Role.LET and (not base.run or self.default is Role.LET)
            self.become(Role.SOME, "assume" if is_supposed else cue)
        elif (
            kind in ("then", "verb", "reason") and self.default is Role.LET and base.cue == "assume"
        ):
            self.become(Role.CLAIM if wording.INFERS.fullmatch(cue) else Role.LET, base.cue)
        else:
            self.become(Role.CLAIM if cue == "so that" else _ROLES[kind], cue)
            # In "To show A, note that B" the goal ends at the comma.
            is_purpose = wording.PURPOSE.search(self.text[: self.cue_start]) is not None
            self.mood.is_sticky = kind == "goal" and not is_purpose

    def continues(self, verb: str) -> bool:
        """Whether the verb is inside what the mood governs, as in "assume that x satisfies"."""
        if self.mood.role in (Role.REASON, Role.CHOICE, Role.WHERE):
            return bool(wording.SATISFIES.fullmatch(verb)) and self.mood.role is not Role.CHOICE
        return not self.mood.run or bool(wording.SATISFIES.fullmatch(verb))

    def become(self, role: Role, cue: str) -> None:
        self.moods = [_Mood(role, cue, self.moods[0].sinks)]

    def restrict(self, cue: str) -> None:
        """After "such that" or "with", what follows has the role of what it restricts."""
        mood = self.mood
        mood.is_restricting = True
        is_set = mood.role is Role.DEFINE or (mood.run and self.joint == "comma")
        if cue == "so that" and ((len(self.moods) == 1 and is_set) or mood.role is Role.REASON):
            self.become(Role.CLAIM, cue)
        elif mood.role is Role.REASON and len(self.moods) == 1:
            self.become(Role.CHOICE if cue == "with" else Role.MENTION, cue)

    def condition(self, role: Role, cue: str) -> None:
        is_trailing = self.is_adjacent and bool(self.mood.run)
        if self.joint == "comma":
            is_trailing &= wording.ENDS_AFTER_CONDITION.match(self.rest) is not None
        if not is_trailing and len(self.moods) > 1 and self.mood.role is not Role.IF:
            # As in "for all x and for all y".
            sinks, is_trailing = self.mood.sinks, self.mood.is_trailing
            self.moods.pop()
        elif is_trailing:
            sinks = [clause.conditions for clause in self.mood.run]
        elif (
            len(self.moods) > 1
            or (self.mood.role in _NESTING and not self.mood.run)
            or (self.mood.role is Role.LET and self.default is Role.LET)
        ):
            sinks = [self.mood.pending]
        else:
            if not self.mood.is_sticky:
                self.become(self.default, "")
            sinks = [self.mood.pending] if self.mood.is_sticky else self.mood.sinks
        self.moods.append(_Mood(role, cue, sinks, is_trailing=is_trailing))
        if role is Role.IF and self.has_claimed and sinks[0] is self.found:
            self.found.append(Clause(role, "", cue, is_alternative=True))
        if wording.UNSTATED.fullmatch(cue):
            self.add(Clause(role, "", cue))

    def join(self, kind: str) -> None:
        while len(self.moods) > 1:
            if self.goes_on(kind):
                return
            closed = self.moods.pop()
            if self.mood.role is Role.PLAIN and not closed.is_trailing:
                self.become(Role.CLAIM, ",")
            if not (self.mood.run or closed.is_trailing):
                return
        mood, first = self.mood, self.words[:1]
        if kind == "and" and mood.before and first != "$":
            self.moods = [mood.before]
            return
        if self.joint in ("such", "with") and not self.text[: self.cue_start].rstrip().endswith(
            "$"
        ):
            return
        if re.match(r"that\b(?! is)", self.rest) and not mood.run:
            return  # as in "suppose, for a contradiction, that"
        if kind == "and" or mood.is_sticky or not mood.has_content or mood.role is Role.SOME:
            return
        is_listed = first in ("$", "{") or (
            not first and self.rest.startswith(("and", "such", "so"))
        )
        if mood.role is Role.CHOICE:
            is_listed &= wording.LISTED.match(self.rest) is not None or not first
        if mood.role is Role.REASON and self.has_claimed and is_listed:
            return
        if (
            mood.role in (Role.LET, Role.DEFINE, Role.WHERE, Role.CHOICE, Role.WITNESS)
            and is_listed
        ):
            return
        if self.default is Role.LET:
            self.become(Role.LET, "assume")
        elif not (mood.role is Role.MENTION and is_listed and mood.run):
            self.become(Role.CLAIM if first in ("$", "[") else Role.PLAIN, ",")

    def goes_on(self, kind: str) -> bool:
        """Whether the condition goes on after this comma or "and"."""
        mood, words = self.mood, self.words
        if not mood.has_content:
            return True
        if kind == "and":
            if mood.role is Role.IF and not mood.is_trailing:
                return True
            is_next = wording.NEXT_CONDITION.match(self.rest) is not None
            return is_next and not (mood.is_trailing and wording.LISTED.match(self.rest) is None)
        if not words:
            has_then = re.search(r"\bthen\b", self.rest) and not mood.is_trailing
            is_listed = has_then or mood.run[1:] or not (mood.run or mood.is_trailing)
            is_listed = is_listed and self.rest.startswith("and")
            return self.rest.startswith(("such that", "with ")) or bool(is_listed)
        if not re.fullmatch(r"[${]\d+[$}]", words):
            return False
        has_more = wording.MAIN_CLAUSE_LATER.match(self.rest) is not None
        return words[0] == "{" or has_more or (mood.is_trailing and not self.is_adjacent_to_and)

    @property
    def is_adjacent_to_and(self) -> bool:
        return self.text[self.end :].startswith((", and", "and"))

    def stop(self, cue: str) -> None:
        base, before = self.moods[0], self.text[: self.cue_start]
        if cue == ":" and (base.role is Role.DEFINE or wording.LEADS_ON.search(before)):
            if self.mood.role is Role.ALL:
                self.moods.pop()
            return
        if cue == ":" and len(self.moods) > 1 and base.role in _NESTING and not base.run:
            del self.moods[1:]
            return
        role = Role.CLAIM if cue == ":" and self.default is Role.PLAIN else self.default
        self.become(role, "assume" if role is Role.LET else ",")

    def bracket(self, opens: bool) -> None:
        if opens:
            self.outside.append(self.moods)
            if re.match(r"(for|if|when|provided)\b", self.rest) and self.is_adjacent:
                self.moods = list(self.moods)
            else:
                self.moods = [_Mood(Role.MENTION, "(", [self.found])]
        elif self.outside:
            self.moods = self.outside.pop()

    def doubt(self, kind: str, cue: str) -> None:
        """Alternatives, negations and descriptions state none of their formulas."""
        mood = self.mood
        if kind == "or":
            if not (self.is_adjacent or re.match(r"[^,;]{0,40}[$\[]", self.rest)):
                return
            for clause in mood.run:
                clause.role = (
                    clause.role
                    if clause.is_display and mood.role not in _SUPPOSING
                    else Role.MENTION
                )
        if mood.role in (*_SUPPOSING, Role.SOME) and not self.outside:
            self.add(Clause(mood.role, "", cue, about=self.numbers(self.text[: self.end])))
        if cue in ("would", "might", "we had"):
            del self.moods[1:]
        if len(self.moods) > 1:
            self.moods[-1] = _Mood(Role.MENTION, cue, mood.sinks, is_trailing=mood.is_trailing)
            self.mood.has_content = True
        elif not self.mood.is_sticky:
            is_defining = kind == "mention" and mood.role is Role.DEFINE
            self.become(Role.MENTION, "define" if is_defining else cue)
            self.mood.is_sticky, self.mood.has_content = kind == "never", True
            self.mood.before = mood if kind == "not" else None

    def numbers(self, words: str) -> tuple[int, ...]:
        return tuple(int(found[1]) for found in MARK.finditer(words) if found[0][0] in "${")

    def phrase(self) -> None:
        """The words and formulas up to the next cue."""
        at, mood = self.start, self.mood
        for found in MARK.finditer(self.text, self.start, self.end):
            lead = self.text[at : found.start()].strip()
            self.item(found[0], lead, self.text[found.end() :].strip(), at == self.start)
            at = found.end()
        is_plain = wording.is_plain(self.words, mood.role is Role.IF, mood.role is Role.ALL)
        if mood.role in _SUPPOSING and not is_plain:
            words = Clause(mood.role, "", mood.cue, about=self.numbers(self.words))
            # They come before a display that ends the phrase, and after the letters they are about.
            for sink in mood.sinks:
                sink.insert(
                    len(sink) - sum(one.is_display for one in sink[-1:] if one.mark in self.words),
                    words,
                )
        if (left := self.text[at : self.end].strip()) and not wording.AFTERWORD.fullmatch(left):
            self.is_adjacent = False
        self.mood.has_content |= bool(self.words)
        if self.joint == "and" and not self.words:
            self.is_adjacent = False

    def item(self, mark: str, lead: str, trail: str, is_first: bool) -> None:
        while len(self.moods) > 1 and self.ends_condition(mark, lead, trail, is_first):
            self.moods.pop()
            if self.mood.role is Role.PLAIN and not lead:
                self.become(Role.CLAIM, ",")
        mood = self.mood
        clause = Clause(mood.role, mark, mood.cue, lead, trail, list(mood.pending))
        is_next = not clause.is_display or self.joint in ("such", "with", "verb")
        clause.is_restriction = mood.is_restricting and is_next
        if clause.is_relation:
            clause.role = self.role_of(clause)
            mood.run.append(clause)
            self.has_claimed |= len(self.moods) == 1 and clause.role in _CLAIMING
        self.add(clause)
        self.is_adjacent = clause.is_relation
        mood.has_content = True

    def ends_condition(self, mark: str, lead: str, trail: str, is_first: bool) -> bool:
        mood = self.mood
        is_joined = is_first and self.joint in ("such", "with", "and", "or", "where", "verb")
        if mark[0] == "[" and mood.role is Role.IF:
            is_due = not mood.run and (not lead or wording.LEADS_ON.search(lead))
            return not (is_due or (is_joined and not lead) or re.match(r"[, ]*then\b", trail))
        if mark[0] == "[":
            return not (is_joined and self.joint != "and" and not lead)
        if mood.role is Role.IF:
            return bool(mood.run) and not is_first and mark[0] == "$" and not lead
        is_restriction = wording.RESTRICTS.match(lead) and not wording.PREDICATE.match(lead)
        return not is_first and not is_restriction

    def role_of(self, clause: Clause) -> Role:
        """The words beside a relation may overrule the cue."""
        role, lead, trail = clause.role, clause.lead, clause.trail
        if wording.DENIED.match(trail) or (self.outside and role not in _IN_BRACKETS):
            if role in _SUPPOSING:
                self.add(Clause(role, "", about=(clause.number,)))
            return role if clause.is_display and self.outside else Role.MENTION
        if wording.SUFFICES.match(trail) and role in (Role.PLAIN, Role.CLAIM, Role.MENTION):
            return Role.GOAL
        if clause.is_display:
            return self.role_of_display(clause)
        if role in (Role.PLAIN, Role.CLAIM, Role.REASON) and wording.IMPLIES.match(trail):
            return role if wording.GRANTED.search(lead) else Role.IF
        is_stated = wording.DIRECTLY.fullmatch(lead) and not wording.IS_SUBJECT.match(trail)
        return Role.PLAIN if role in (Role.CLAIM, Role.REASON) and not is_stated else role

    def role_of_display(self, clause: Clause) -> Role:
        """A display is claimed, unless the words that lead right up to it say otherwise."""
        role, lead, mood = clause.role, clause.lead, self.mood
        is_led = not lead or wording.LEADS_ON.search(lead) is not None
        if role is Role.GOAL and not lead and self.text[self.cue_start :].startswith("update"):
            return Role.DEFINE
        if role is Role.MENTION and not mood.is_sticky:
            is_named = wording.NAMES_A_CONDITION.search(mood.cue) and len(lead.split()) < 3
            is_restricted = self.joint in ("such", "with") and not lead
            if mood.cue in ("define", "or"):
                return Role.DEFINE if mood.cue == "define" else role
            return role if is_named or is_restricted or len(self.moods) > 1 else Role.PLAIN
        if role is Role.LET and not is_led and not wording.SUPPOSES.match(mood.cue):
            return Role.PLAIN
        if role is Role.LET and mood.run and self.joint not in ("and", "such", "with", "verb"):
            return role if lead or self.default is Role.LET else Role.CLAIM
        if role is Role.CHOICE and (lead or (mood.run and self.joint != "and")):
            return Role.CLAIM
        return Role.WITNESS if role is Role.SOME else role

    def add(self, clause: Clause) -> None:
        for sink in self.mood.sinks:
            sink.append(clause)


_CLAIMING = (Role.PLAIN, Role.CLAIM)
_IN_BRACKETS = (Role.REASON, Role.WHERE, Role.IF, Role.ALL, Role.SOME)
_ROLES = {
    **dict.fromkeys(["then", "verb"], Role.CLAIM),
    **dict.fromkeys(["where", "with"], Role.WHERE),
    "such": Role.MENTION,
    "reason": Role.REASON,
    "let": Role.LET,
    "define": Role.DEFINE,
    "choice": Role.CHOICE,
    "goal": Role.GOAL,
}
