r"""The rules of update in the boxes of algorithms, such as x_{t+1} \gets x_t - \eta g_t.

A box is a program, in which a name may change. So a line counts only if it is a plain recursion.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pacsym.read.latex.displays import Display
from pacsym.read.latex.outline import Block, Kind
from pacsym.read.latex.prose import MARK, Inline, Reference, Sentence
from pacsym.read.latex.tokens import source

_ASSIGNS = (r"\gets", r"\leftarrow", "=")
_SIGN = re.compile(r":?=|\\(?:gets|leftarrow|coloneqq?|triangleq|sim|in)(?![a-z])")
_LETTER = r"(?:\\[a-z]+\{[^{}]*\}|\\[a-zA-Z]+|[a-zA-Z])"
_IN_TIME = r"[_^]\{?\(?[tk](?:[+-]1)?\)?\}?"
_MEMBER = re.compile(rf"{_LETTER}{_IN_TIME}")
_AT_START = re.compile(r"[_^]\{?\(?\d\)?\}?")
_LOOP = re.compile(r"[tk](=|\\in|\\gets|\\leftarrow)")
# From here on, a line may not be reached in every round, or may be no command.
_BRANCH = re.compile(r"(?i)\b(if|else|otherwise|unless|when|until|with probability|option|eg)\b")
_CHANGES = re.compile(r"(?i)\b(project|reset|clip|normali[sz]e|rescale|truncate|replace|round) $")


class _Line(NamedTuple):
    formula: Inline | Display
    # Without spaces: what it starts with, up to a sign, and all that follows the sign.
    left: str
    right: str
    is_looped: bool
    is_sure: bool
    is_changed_in_words: bool

    @property
    def letter(self) -> str:
        return found[0] if (found := re.match(_LETTER, self.left)) else ""

    @property
    def assigns(self) -> bool:
        is_start = _AT_START.fullmatch(self.left.removeprefix(self.letter))
        return bool(self.right or self.is_changed_in_words) and not is_start


def updates(root: Block) -> dict[Block, list[Sentence]]:
    """Each box's rules, as sentences that define. A letter that two lines assign has none."""
    boxes = [block for block in root.blocks() if block.kind is Kind.ALGORITHM]
    inner = {block for box in boxes for block in box.blocks() if block is not box}
    found = {box: list(_lines(box)) for box in boxes if box not in inner}
    counts = Counter(line.letter for lines in found.values() for line in lines if line.assigns)
    return {
        box: [
            _definition(line)
            for line in lines
            if counts[line.letter] == 1 and _is_rule(line, lines)
        ]
        for box, lines in found.items()
    }


def _lines(box: Block) -> Iterator[_Line]:
    is_looped, is_sure = False, True
    for sentence in box.sentences():
        for mark in MARK.finditer(text := sentence.text):
            if isinstance(item := sentence.items[int(mark[1])], Reference):
                continue
            # An "if" in lower case may also follow what it is a condition of.
            following = _BRANCH.match(text[mark.end() :].lstrip(" ,("))
            is_sure &= not (
                _BRANCH.search(text, 0, mark.start()) or (following and following[0].islower())
            )
            texts = (token.text for token in item.tokens if token.text != r"\relax")
            written = "".join(text + " " * (len(text) > 1) for text in texts)
            left, *others = (part.replace(" ", "") for part in _SIGN.split(written, 1))
            is_changed = _CHANGES.search(text, 0, mark.start()) is not None
            yield _Line(item, left.strip("&"), "".join(others), is_looped, is_sure, is_changed)
            is_looped |= _LOOP.match(written.replace(" ", "")) is not None
        is_sure &= _BRANCH.search(sentence.text) is None


def _is_rule(line: _Line, box: list[_Line]) -> bool:
    """Whether it gives a member by other members, and by letters that the loop leaves alone."""
    signs = [token for token in line.formula.tokens if token.text in _ASSIGNS]
    is_recursion = _MEMBER.fullmatch(line.left) and _MEMBER.search(line.right)
    changing = {other.letter for other in box if other.is_looped and other.left == other.letter}
    letters = re.findall(r"(\\[a-zA-Z]+|[a-zA-Z]) ?(?![a-zA-Z]*[_^])", source(line.formula.tokens))
    is_steady = (changing - {"t", "k"}).isdisjoint(letters) and line.left not in line.right
    is_plain = isinstance(line.formula, Inline) and len(signs) == 1
    return bool(line.is_looped and line.is_sure and is_recursion and is_steady and is_plain)


def _definition(line: _Line) -> Sentence:
    tokens = [x.reading("=") if x.text in _ASSIGNS else x for x in line.formula.tokens]
    return Sentence("define $0$.", {0: Inline(tokens, line.formula.place)})
