"""A paper as a tree of sections, statements and proofs, and what each proof is a proof of."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from pacsym.read.latex.displays import Display
from pacsym.read.latex.prose import LEVELS, MARK, Edge, Opening, Reference, Sentence, prose
from pacsym.read.latex.references import cited_in, labels_in
from pacsym.read.latex.tokens import Token


class Kind(Enum):
    SECTION = auto()
    PROOF = auto()
    ASSUMPTION = auto()
    DEFINITION = auto()
    ALGORITHM = auto()
    # A remark or an example: what is said in it stays in it.
    ASIDE = auto()
    # A table, a figure or the abstract: its words give no facts.
    FLOAT = auto()
    CONJECTURE = auto()
    STATEMENT = auto()


# By the name that an environment prints, or else by its own.
_KINDS = {
    Kind.PROOF: r"proof|^pf$|^solution",
    Kind.ASSUMPTION: r"assum|^as+m?p?$|^condition|^hypothesis|^axiom",
    Kind.DEFINITION: r"definition|^defi?n?$|^dfn$|^notation",
    Kind.ALGORITHM: r"algorithm|^algo?$|^protocol|^procedure",
    Kind.ASIDE: r"remark|example|exercise|problem|^(re?m|rmk|ex|note|comment|discussion)$",
    Kind.FLOAT: r"abstract|figure|table|tabular|picture|bibliography|keywords|biography",
    Kind.CONJECTURE: r"conjecture|question|^conj$|^open",
    Kind.STATEMENT: r"theorem|lemma|proposition|corollary|claim|observation|property"
    r"|^(thm|theo|lem|prop|coro?|fact|result|obs|clm)$",
}
_OWN = re.compile("|".join(words.replace("^", "^@") for words in _KINDS.values()), re.IGNORECASE)
_DEEPEST = 40
# A text with more sections before its appendix is a course or a book: each stands by itself.
_MOST_SECTIONS = 12
_HEADS_PROOF = re.compile(r"(?i)(\w+ ){0,2}proofs?\b(?! (techniques?|ideas?|overview|outline))")
_NAMED = r"(\w+ ){0,3}(@\d+@|[\dA-Z][\d.]*)"
_OPENS_PROOF = re.compile(rf"Proof( sketch)?( \(?of {_NAMED}\)?)? ?([.:]|$)")
_TITLES_PROOF = re.compile(rf"(?i)\(?(proof |sketch )*of {_NAMED}|\({_NAMED}\)")
_KIND_IN_TITLE = re.compile("theorem|lemma|proposition|corollary|claim")
_PREVIOUS = re.compile(
    r"(?i)\b(previous|preceding|above|last) (lemma|theorem|prop|result|claim)|(lemma|theorem) above"
)
_ANNOUNCES = re.compile(r"(?i)\b(prove|proof of) (\w+ ){0,2}@(\d+)@")


@dataclass(eq=False)
class Block:
    kind: Kind
    # Of its environment. A heading opens a block that has none.
    name: str
    title: Sentence
    start: int
    level: int = len(LEVELS)
    end: int = 0
    parts: list[Sentence | Block] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    # For a proof: the labels in "Proof of ...", and the statement, if that is known.
    aims: list[str] = field(default_factory=list)
    proves: Block | None = None
    has_proof: bool = False

    @property
    def is_proof(self) -> bool:
        return self.kind is Kind.PROOF

    def sentences(self) -> Iterator[Sentence]:
        yield self.title
        for part in self.parts:
            yield from part.sentences() if isinstance(part, Block) else [part]

    def blocks(self) -> Iterator[Block]:
        yield self
        for part in self.parts:
            if isinstance(part, Block):
                yield from part.blocks()


class Outline:
    r"""`titles` has the name that each environment of \newtheorem prints."""

    def __init__(self, parts: Sequence[Display | Token], titles: Mapping[str, str]) -> None:
        self.root = Block(Kind.SECTION, "", Sentence(), 0, level=-1)
        self.labelled: dict[str, Block] = {}
        self._titles = titles
        self._open = [self.root]
        self._last: Sentence | None = None
        for part in prose(parts, _OWN):
            if isinstance(part, Sentence):
                self._sentence(part)
            elif part.name in LEVELS:
                self._heading(part)
            elif part.opens:
                self._begin(part)
            else:
                self._end(part)
        self._close(1, len(parts))
        self.root.end = len(parts)
        self._pair(self.root, None)
        self._note_uses()
        ends = (n for n, x in enumerate(parts) if isinstance(x, Token) and x.text == r"\appendix")
        appendix = next(ends, len(parts))
        levels = [block.level for block in self.root.blocks() if block.start < appendix]
        # The level of the largest parts that share their setting. For a paper it is the whole.
        chapters = sum(isinstance(x, Token) and x.text == r"\chapter" for x in parts[:appendix])
        self.unit = 0 if chapters > 1 else 1 if levels.count(1) > _MOST_SECTIONS else -1

    def resting_on(self, statement: Block) -> set[Block]:
        """The statement, and those whose proofs lead to it."""
        found, waiting = {statement}, [statement]
        while waiting:
            users = self._users.get(waiting.pop(), set()) - found
            found |= users
            waiting += users
        return found

    def _sentence(self, sentence: Sentence) -> None:
        top = self._open[-1]
        is_first = not any(isinstance(part, Block) or part.text for part in top.parts[:9])
        if top.is_proof and is_first and (match := _TITLES_PROOF.match(sentence.text)):
            top.aims += _labels(sentence, match[0])
        elif top.kind is Kind.SECTION and (match := _OPENS_PROOF.match(sentence.text)):
            top = self._push(Block(Kind.PROOF, "", Sentence(match[0]), sentence.position))
            top.aims += _labels(sentence, match[0])
        top.parts.append(sentence)
        self._label(top, sentence.labels)
        for item in sentence.items.values():
            if isinstance(item, Display):
                self.labelled |= dict.fromkeys(labels_in(item.tokens), top)
        self._last = sentence if sentence.text else self._last
        if sentence.ends_proof:
            self._close_unmarked(sentence.position + 1)

    def _label(self, block: Block, labels: Sequence[str]) -> None:
        block.labels += labels
        self.labelled |= dict.fromkeys(labels, block)

    def _heading(self, heading: Edge) -> None:
        level, title = LEVELS[heading.name], heading.title
        is_inside = any(block.name for block in self._open) and level > LEVELS[r"\section"]
        is_case = level >= LEVELS[r"\paragraph"] and re.match(r"(?i)case\b", title.text)
        is_minor = level >= LEVELS[r"\paragraph"] > self._open[-1].level and self._open[-1].is_proof
        if is_inside or is_case or is_minor:
            title.opens = Opening.PARAGRAPH
            self._sentence(title)
            return
        kept = next((n for n, block in enumerate(self._open) if block.level >= level), _DEEPEST)
        self._close(kept, heading.position)
        # "Proofs" and "Proofs for Section 3" only hold other proofs.
        is_proof = bool(_HEADS_PROOF.match(title.text)) and "proofs" not in title.text.lower()
        block = Block(Kind.PROOF if is_proof else Kind.SECTION, "", title, heading.position, level)
        block.aims += title.cited if is_proof else ()
        self._label(self._push(block), title.labels)

    def _begin(self, edge: Edge) -> None:
        kind, top = self._kind(edge.name.split()[-1] if edge.name.strip() else ""), self._open[-1]
        if kind is None or len(self._open) >= _DEEPEST:
            return
        is_empty = not any(isinstance(part, Block) or part.items for part in top.parts[:9])
        if kind is top.kind and top.name.startswith("@") and is_empty:
            # The author's environment only wraps this one.
            top.aims += edge.title.cited if top.is_proof else ()
            top.title = top.title if top.title.items else edge.title
            return
        if kind is Kind.STATEMENT:
            self._close_unmarked(edge.position)
        block = self._push(Block(kind, edge.name.split()[0], edge.title, edge.position))
        self._label(block, edge.title.labels)
        if block.is_proof:
            announced = _ANNOUNCES.search(self._last.text) if self._last else None
            block.aims += edge.title.cited
            if self._last and announced and not block.aims:
                block.aims += _labels(self._last, announced[0])
        self._last = None

    def _end(self, edge: Edge) -> None:
        names = [block.name for block in self._open]
        if edge.name and edge.name in names:
            self._close(len(names) - 1 - names[::-1].index(edge.name), edge.position)
            self._last = None

    def _kind(self, name: str) -> Kind | None:
        for word in (self._titles.get(name, ""), name.strip("@*")):
            for kind, pattern in _KINDS.items():
                if re.search(pattern, word.lower()):
                    return kind
        return Kind.ASIDE if name in self._titles else None

    def _push(self, block: Block) -> Block:
        self._open[-1].parts.append(block)
        self._open.append(block)
        return block

    def _close(self, kept: int, position: int) -> None:
        while len(self._open) > kept:
            self._open.pop().end = position

    def _close_unmarked(self, position: int) -> None:
        """A proof that only the word "Proof" has opened ends with a box, or the next statement."""
        top = self._open[-1]
        if top.is_proof and not top.name and top.level >= LEVELS[r"\paragraph"]:
            self._close(len(self._open) - 1, position)

    def _pair(self, block: Block, last: Block | None) -> None:
        """`last` is the statement that a proof with no title would be about."""
        announced = block.proves if not block.name else None
        for part in block.parts:
            if not isinstance(part, Block):
                continue
            if part.is_proof:
                part.proves = self._proved_by(part, last or announced)
                if part.proves:
                    part.proves.has_proof = True
                last = None
            elif part.kind is Kind.STATEMENT:
                last = part
            self._pair(part, None)

    def _proved_by(self, proof: Block, last: Block | None) -> Block | None:
        named = (self.labelled.get(label) for label in proof.aims)
        found = [block for block in named if block and block.kind is Kind.STATEMENT]
        if found:
            return found[0]
        is_other = proof.aims or (not proof.name and proof.level < LEVELS[r"\paragraph"])
        # "Proof of the main theorem" is not that of the lemma before it.
        kind = _KIND_IN_TITLE.search(proof.title.text.lower())
        printed = self._titles.get(last.name, last.name).lower().lstrip("@") if last else ""
        is_other = is_other or bool(
            kind and _KIND_IN_TITLE.search(printed) and kind[0] not in printed
        )
        return None if is_other else last

    def _note_uses(self) -> None:
        self._users: dict[Block, set[Block]] = {}
        statements = [block for block in self.root.blocks() if block.kind is Kind.STATEMENT]
        previous = dict(zip(statements[1:], statements, strict=False))
        for block in self.root.blocks():
            user = block if block.kind is Kind.STATEMENT else block.proves
            if user is None:
                continue
            labels = [label for sentence in block.sentences() for label in _all_cited(sentence)]
            for used in filter(None, map(self.labelled.get, labels)):
                self._users.setdefault(used.proves or used, set()).add(user)
            if user in previous and any(_PREVIOUS.search(x.text) for x in block.sentences()):
                self._users.setdefault(previous[user], set()).add(user)
            # One that names another in its title restates it, and one proof may serve two.
            same = block.aims if block.is_proof else block.title.cited
            for other in filter(None, map(self.labelled.get, same)):
                self._users.setdefault(user, set()).add(other)


def _labels(sentence: Sentence, words: str) -> list[str]:
    items = (sentence.items[int(number)] for number in MARK.findall(words))
    return [label for item in items if isinstance(item, Reference) for label in item.labels]


def _all_cited(sentence: Sentence) -> list[str]:
    displays = (item for item in sentence.items.values() if isinstance(item, Display))
    return [*sentence.cited, *(label for item in displays for label in cited_in(item.tokens))]
