r"""The formulas that a row gives as its reason, as in \tag{since $a \le b$}."""

import re
from collections.abc import Iterator, Sequence

from pacsym.read.latex.prose import Inline
from pacsym.read.latex.tokens import Token, source, tokenize
from pacsym.terms import Place

_REASON = r"since|because|as|using(?: the fact)?(?: that)?|by|from"
_CHOICE = r"taking|setting|choosing|letting|picking|plugging in|substituting"
_OPENING = r"\\(?:tag\*?|text[a-z]*|mbox) ?\{[ (]*(?:\\text[a-z]* ?\{[ (]*)?"
_IN_WORDS = re.compile(
    rf"(?i)(?:{_OPENING}(?:{_REASON}|{_CHOICE})|\\tag\*? ?\{{for) ?"
    r"(?P<formulas>\$[^$]+\$(?:(?:,|,? and) \$[^$]+\$)*)[ .)]*\}"
)
_AFTER_WORDS = re.compile(
    rf"(?i){_OPENING}(?:since|because|using|{_CHOICE}) ?\}}(?P<formula>[^$&]+?)"
    r"(?=\\\\|\\text ?\{ ?\)|\\(?:label|nonumber|notag|end)\b|$)"
)


def reasons_in(row: Sequence[Token], place: Place) -> Iterator[Inline]:
    text = source(row)
    found = [x for match in _IN_WORDS.finditer(text) for x in match["formulas"].split("$")[1::2]]
    for formula in (*found, *(match["formula"] for match in _AFTER_WORDS.finditer(text))):
        formula = formula.rstrip(" .,")
        formula = formula.removesuffix(")") if formula.count(")") > formula.count("(") else formula
        yield Inline(
            [token._replace(place=place, origin=None) for token in tokenize(formula)], place
        )
