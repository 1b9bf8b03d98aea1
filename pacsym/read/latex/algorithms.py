r"""The rules of update in the boxes of algorithms, such as x_{t+1} \gets x_t - \eta g_t."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pacsym.read.latex.layout import split
from pacsym.read.latex.outline import Block, Kind
from pacsym.read.latex.prose import MARK, Inline, Sentence
from pacsym.read.latex.tokens import source

_ASSIGNS = (r"\gets", r"\leftarrow", "=")
# A letter with an index of time.
_MEMBER = re.compile(r"(?P<letter>[^_^]+)(_|\^)\{?\(?[tk]([+-]1)?\)?\}?")
# From here on, a line may not be reached in every round.
_BRANCH = re.compile(r"(?i)\b(if|else|otherwise|unless|with probability)\b")


class _Update(NamedTuple):
    letter: str
    formula: Inline
    is_sure: bool


def updates(root: Block) -> dict[Block, list[Sentence]]:
    """Each box's rules, as sentences that define. A letter that two lines assign has none."""
    boxes = [block for block in root.blocks() if block.kind is Kind.ALGORITHM]
    inner = {block for box in boxes for block in box.blocks() if block is not box}
    found = {box: list(_assignments(box)) for box in boxes if box not in inner}
    counts = Counter(update.letter for lines in found.values() for update in lines)
    return {
        box: [
            Sentence("define $0$.", {0: line.formula}, box.end)
            for line in lines
            if line.is_sure and counts[line.letter] == 1
        ]
        for box, lines in found.items()
    }


def _assignments(box: Block) -> Iterator[_Update]:
    is_sure = True
    for sentence in box.sentences():
        # An "if" may also follow what it is a condition of.
        branch = _BRANCH.search(sentence.text)
        for mark in MARK.finditer(sentence.text):
            ends_line = branch and not sentence.text[mark.end() : branch.start()].strip(" ,(")
            is_sure &= not (
                branch and (branch.start() < mark.start() or (ends_line and branch[0].islower()))
            )
            if isinstance(item := sentence.items.get(int(mark[1])), Inline):
                (left, *others), signs = split(item.tokens, _ASSIGNS)
                member = _MEMBER.fullmatch(source(left).replace(" ", "").removesuffix(":"))
                if member and len(signs) == 1:
                    tokens = [*left, signs[0].reading("="), *others[0]]
                    is_anew = source(left).strip() not in source(others[0])
                    yield _Update(member["letter"], Inline(tokens, item.place), is_sure and is_anew)
        is_sure &= branch is None
