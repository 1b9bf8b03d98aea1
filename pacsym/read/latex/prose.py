r"""The text of a paper as sentences, between its headings and the edges of its environments.

In a sentence's text each item has a mark with its number: $3$ for an inline relation, {3} for any
other inline formula, [3] for a display, @3@ for a \ref, and § for a \cite.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from pacsym.read.latex.displays import EDGES, Display
from pacsym.read.latex.layout import RELATION_SIGNS
from pacsym.read.latex.tokens import DIRECTIVE, Token, source
from pacsym.read.latex.vocabulary import ARROWS, CLOSING, OPENING, SPELLINGS
from pacsym.terms import Place

MARK = re.compile(r"[$@{\[](\d+)[$@}\]]")
REFERENCE = re.compile(r"\\(?!href|hyperref|pageref)[a-zA-Z]*ref(?:range)?")
LEVELS = {
    rf"\{name}": level
    for level, names in enumerate(
        ["part chapter", "section", "subsection", "subsubsection", "paragraph subparagraph"]
    )
    for name in names.split()
}
# Longer formulas, titles and sentences are cut off, so that a missing brace or stop costs little.
_LONGEST = 2_000
_LABEL = re.compile(r"\\[a-z]*label")
_LETTERED = re.compile(r"\((?:\\[a-z]+ ?\{)?([a-h]|[ivx]+|\d|\*)\}?\)")
_CITATION = re.compile(r"\\[a-zA-Z]*[cC]ite[a-z]*")
# Their arguments are not printed, or not in the sentence that they interrupt.
_UNSPOKEN = re.compile(
    r"\\(footnote(text)?|thanks|caption|marginpar|todo[a-z]*|index|[vh]space|(text)?color"
    r"|includegraphics|bibliography(style)?|(set|add|step|new)(to)?(counter|length))"
)
# In an algorithm, what follows these is not done in every round.
_BRANCH = re.compile(
    r"\\(IF|[uel]?(Else|Els)?If|[ul]?Else|ELS(E|IF)|Switch|Case|Until|UNTIL|Comment|COMMENT|tc[cp])"
)
_END_OF_PROOF = (r"\qed", r"\blacksquare", r"\Box", r"\square", r"\qedsymbol", r"\endproof")
_LISTS = re.compile(r".*(itemize|enum|description|list).*|compactitem")
_INNER = re.compile(
    r"@.*|subequations|small|footnotesize|center|flushleft|minipage|it|em|sloppypar"
)
_ABBREVIATION = re.compile(
    r"(?i)\b(i\. ?e|e\. ?g|w\. ?r\. ?t|s\. ?t|w\. ?l\. ?o\. ?g|w\. ?p|cf|eqn?s?|thm|lem|prop|cor"
    r"|def|sec|fig|app|ch|al|resp|vs|pp?|(?:[lr])\. ?h\. ?s)\."
)
# These may end a sentence, too.
_LAST_ABBREVIATION = re.compile(r"\b(i\. ?i\. ?d|a\. ?[se]|w\. ?h\. ?p|r\. ?v)\.( *[A-Z¶])?")
_STOP = re.compile(
    r"""(?<=[.?!])[)'"]?\ +(?=[^a-z\s]) | (?<=\d\])\ +(?=[A-Z]) | \ *(?=¶\ *[^a-z\[\s]|[•◦∎])
    | (?<=[.?!])\ *(?=¶) | (?<=∎)""",
    re.VERBOSE,
)
# A sentence that gives the reasons for the display before it counts as part of that one.
_EXPLAINS = re.compile(
    r"""(?ix) (here|where|above)\b | (in\ |step\ |inequality\ |equality\ )?\(([a-h]|[ivx]+|\*)\)
    | ((in|for|to\ get|to\ obtain|note\ that)\ )?(the|this|both)
      (\ (first|second|third|fourth|fifth|last|final|penultimate|above|two|and|to)){1,3}
      \ ((in)?equalit|step|line|equation|transition)"""
)
_PUNCTUATED = re.compile(
    r"([.,;])(\s|[{}&~$]|\\[^a-zA-Z]|\\(label|tag\*?|end|[vh]space) ?\{[^{}]*\}"
    r"|\\(nonumber|notag|qedhere|qed|q?quad|right\.))*$"
)


@dataclass(eq=False)
class Inline:
    tokens: list[Token]
    place: Place


@dataclass(eq=False)
class Reference:
    labels: tuple[str, ...]


Item = Inline | Display | Reference


class Opening(Enum):
    NOTHING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    AFTER_LIST = auto()


@dataclass(eq=False)
class Sentence:
    text: str = ""
    items: dict[int, Item] = field(default_factory=dict)
    # Where it starts among the paper's parts.
    position: int = 0
    opens: Opening = Opening.NOTHING
    labels: tuple[str, ...] = ()
    ends_proof: bool = False

    @property
    def cited(self) -> list[str]:
        found = (item for item in self.items.values() if isinstance(item, Reference))
        return [label for reference in found for label in reference.labels]


@dataclass
class Edge:
    r"""A \begin or an \end, or a heading. The name of a heading is its command."""

    name: str
    opens: bool
    position: int
    title: Sentence = field(default_factory=Sentence)


def prose(parts: Sequence[Display | Token], own: re.Pattern[str]) -> Iterator[Sentence | Edge]:
    """Of the author's environments, only those whose names match `own` end a sentence."""
    return _Prose(parts, 0, len(parts), own).read()


class _Prose:
    def __init__(
        self, parts: Sequence[Display | Token], start: int, end: int, own: re.Pattern[str]
    ) -> None:
        self.parts, self.at, self.end, self.own = parts, start, end, own
        self.text: list[str] = []
        # Each item or label, with its position.
        self.marked: list[tuple[Item | str, int]] = []
        self.start = start

    def read(self) -> Iterator[Sentence | Edge]:
        while self.at < self.end:
            if edge := self.step():
                yield from self.sentences()
                yield edge
        yield from self.sentences()

    def step(self) -> Edge | None:
        part, position = self.parts[self.at], self.at
        self.at += 1
        if isinstance(part, Display):
            self.mark(part, "[]", part.tokens, position)
        elif (text := part.text) in ("$", r"\(", r"\begin{math}", r"\ensuremath"):
            self.inline(part, position)
        elif len(text) == 1:
            self.text.append(" " * part.spaced + _printed(text))
        elif text in LEVELS:
            self.taken("*", "[")
            return Edge(text, True, position, self.title("{"))
        elif text.startswith(EDGES):
            return self.edge(text, position)
        elif not text.startswith(DIRECTIVE):
            self.command(part, position)
        return None

    def edge(self, text: str, position: int) -> Edge | None:
        name, opens = text.partition("{")[2][:-1], text.startswith(r"\begin")
        if _LISTS.fullmatch(name):
            self.taken("[")
            self.text.append(" " if opens else " ◦")
        elif self.own.search(name) or not _INNER.fullmatch(name):
            title = self.title("[") if opens else Sentence()
            if opens and name == "restatable":
                name += " " + source(self.taken("{"))
                self.taken("{")
            elif opens and not title.text and re.fullmatch(r"(?!@|proof$).*proof.*", name):
                title = self.title("{")
            return Edge(name, opens, position, title)
        return None

    def command(self, token: Token, position: int) -> None:
        text = token.text
        if REFERENCE.fullmatch(text):
            labels = source(self.taken("*", "{")).split(",")
            self.mark(Reference(tuple(map(str.strip, labels))), "@@", [], position)
        elif _LABEL.fullmatch(text):
            self.taken("[")
            self.mark(source(self.taken("{")).strip(), "<>", [], position)
        elif _CITATION.fullmatch(text):
            self.taken("*", "[", "[", "{")
            self.text.append(" § ")
        elif text == r"\hyperref":
            self.taken("[")
            self.text.append(" ")
        elif _UNSPOKEN.fullmatch(text):
            self.taken("*", "[", "{")
        elif text == r"\item":
            self.text.append(" •")
            self.text.append(f" {self.title('[', is_inside=True).text} ")
        elif text in _END_OF_PROOF:
            self.text.append(" ∎")
        elif _BRANCH.fullmatch(text):
            self.text.append(" If ")
        elif text == r"\par":
            self.text.append(" ¶")
        else:
            is_accent = text[1] in "\"'`^~=." or text in (r"\-", r"\/", r"\@")
            self.text.append(" " * (token.spaced or not is_accent))

    def inline(self, opening: Token, position: int) -> None:
        end = {"$": "$", r"\(": r"\)", r"\begin{math}": r"\end{math}"}.get(opening.text)
        tokens = self.up_to(end) if end else self.taken("{")
        if tokens and all(token.text in _END_OF_PROOF for token in tokens):
            self.text.append(" ∎")
        elif len(tokens) < 9 and (label := _LETTERED.fullmatch(source(tokens))):
            self.text.append(f" ({label[1]})")
        elif tokens:
            self.mark(
                Inline(tokens, opening.place), "$$" if _relates(tokens) else "{}", tokens, position
            )

    def mark(self, item: Item | str, marks: str, tokens: list[Token], position: int) -> None:
        ending = _PUNCTUATED.search(source(tokens[-60:]).replace(r"\right.", ""))
        is_spacing = ending and ending.string[: ending.start()].endswith("\\")
        punctuation = ending[1] if ending and not is_spacing else ""
        self.text.append(f" {marks[0]}{len(self.marked)}{marks[1]}{punctuation}")
        self.text.append(" " * (marks == "[]"))
        self.marked.append((item, position))

    def up_to(self, end: str) -> list[Token]:
        """The tokens before the next `end` outside braces. If there is none, nothing is taken."""
        tokens, depth, options = list[Token](), 0, 0
        for position in range(self.at, min(self.end, self.at + _LONGEST)):
            part = self.parts[position]
            if isinstance(part, Display) or (part.text == r"\par" and end != "}"):
                break
            if part.text == end and depth <= 0 and not options:
                self.at = position + 1
                return tokens
            depth += (part.text == "{") - (part.text == "}")
            # TeX has found the end of a title before a macro in it gives such brackets.
            is_option = part.text == "[" and bool(tokens) and tokens[-1].text == r"\hyperref"
            options = int(is_option or bool(options and part.text != "]"))
            if not part.text.startswith(DIRECTIVE):
                tokens.append(part)
        return []

    def taken(self, *openings: str) -> list[Token]:
        """Pass over a star and arguments, if they come next, and give the last argument."""
        tokens: list[Token] = []
        for opening in openings:
            part = self.parts[self.at] if self.at < self.end else None
            if isinstance(part, Token) and part.text == opening:
                self.at += 1
                tokens = [] if opening == "*" else self.up_to("]" if opening == "[" else "}")
        return tokens

    def title(self, opening: str, is_inside: bool = False) -> Sentence:
        """An argument as one sentence. If it `is_inside` this text, it shares its marks."""
        start = self.at
        if not self.taken(opening):
            return Sentence(position=start)
        inner = _Prose(self.parts, start + 1, self.at - 1, self.own)
        inner.marked = self.marked if is_inside else []
        while inner.at < inner.end:
            inner.step()
        text = " ".join("".join(inner.text).split())
        return Sentence(text) if is_inside else inner.sentence(text)

    def sentences(self) -> Iterator[Sentence]:
        text = _ABBREVIATION.sub(_without_stops, " ".join("".join(self.text).split()))
        text = _LAST_ABBREVIATION.sub(_without_stops, text)
        text = re.sub(r"(?i)\b(case \(?\w{1,3}\)?)\.", r"\1:", text)
        text = re.sub(r" *<(\d+)>", r"<\1>", text)
        pieces: list[str] = []
        for piece in filter(str.strip, _STOP.split(re.sub(r"([.?!])((?:<\d+>)+)", r"\2\1", text))):
            has_display = bool(pieces) and "[" in pieces[-1] and len(pieces[-1]) < _LONGEST
            if has_display and _EXPLAINS.match(piece.lstrip("¶ ")):
                pieces[-1] = f"{pieces[-1].rstrip('. ')}; {piece.lstrip('¶ ')}"
            else:
                pieces += _cut(piece)
        opens = Opening.NOTHING
        for piece in pieces:
            sentence = self.sentence(piece)
            sentence.opens = opens = max(opens, sentence.opens, key=lambda one: one.value)
            yield sentence
            opens = Opening.NOTHING if sentence.text else opens
        self.text, self.marked, self.start = [], [], self.at

    def sentence(self, text: str) -> Sentence:
        found = {int(n): self.marked[int(n)] for n in re.findall(r"[$@{\[<](\d+)[$@}\]>]", text)}
        self.start = min((position for _, position in found.values()), default=self.start)
        openings = {"•": Opening.ITEM, "◦": Opening.AFTER_LIST, "¶": Opening.PARAGRAPH}
        return Sentence(
            " ".join(re.sub(r"<\d+>|[¶•◦∎]", " ", text).split()).replace(" ,", ","),
            {n: item for n, (item, _) in found.items() if not isinstance(item, str)},
            self.start,
            openings.get(text.lstrip()[:1], Opening.NOTHING),
            tuple(item for item, _ in found.values() if isinstance(item, str)),
            "∎" in text,
        )


def _printed(character: str) -> str:
    """Brackets and the like are kept for the marks."""
    if character in "{}":
        return ""
    return {"[": "(", "]": ")"}.get(character, " " if character in "~&@<>¶•◦∎" else character)


def _without_stops(match: re.Match[str]) -> str:
    next_sentence = match[2] if match.re.groups > 1 else None
    return re.sub(r"[. ]", "", match[1]) + (f".{next_sentence}" if next_sentence else "")


def _cut(text: str) -> list[str]:
    return [piece[0] for piece in re.finditer(rf".{{1,{_LONGEST}}}(?: |$)|\S+", text.strip())]


def _relates(tokens: Sequence[Token]) -> bool:
    r"""Whether a relation stands outside all brackets, as it does not in \Pr[X > 0]."""
    depth = 0
    for token in tokens:
        text = SPELLINGS.get(token.text, token.text)
        if depth <= 0 and (text in RELATION_SIGNS or text in ARROWS):
            return True
        if depth <= 0 and text in (r"\overset", r"\stackrel"):
            return True
        depth += (text in OPENING or text == "{") - (text in CLOSING or text == "}")
    return False
