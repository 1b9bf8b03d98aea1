"""The words in a row: remarks are left out, conditions set apart, and hedges cast doubt."""

import re
from enum import Enum, auto

from pacsym.read.latex.layout import (
    AND,
    GAP,
    PROSE,
    SPACE,
    THIN,
    depths,
    is_infix,
    is_relation,
    plain_words,
    trim_end,
)
from pacsym.read.latex.tokens import GROUP, Token, source
from pacsym.read.latex.vocabulary import RELATIONS

_AND = re.compile(r"(and )?(and|so|so that|hence|thus|therefore|then|we have|i\.e|that is)")
_FOR = re.compile(
    r"(and )?(for( all| every| any| each)?|if|when(ever)?|where|with|provided( that)?|assuming"
    r"|as long as|given( that)?)"
)
_REASON = re.compile(r"(by|since|because|using|from|due|see|cf|as (in|above|before|required))\b")
# Words that may limit what a display claims, so that they cannot be passed over as a remark.
_HEDGE = re.compile(
    r"\b(iff?|when(ever)?|where|provided|unless|assum\w+|suppose|otherwise|or|not|some|all|s\.t"
    r"|such|subject|probability|w\.?h?\.?p|a\.[se]|almost|large|small|eventually|only|up to|mod"
    r"|integers?|even|odd|false|wrong|holds|valid|true)\b|^(for|with|as)\b|\b(for|with|as)$"
)
# These limit it even within a reason, as in "by Hoeffding, with probability 1 - delta".
_STRONG_HEDGE = re.compile(
    r"\b(with (high )?probability|w\.h\.p|w\.p|a\.s|almost)\b|, (for|if|when|provided)\b"
)
_EQUATION_NUMBER = re.compile(r"[\d.]+[a-z]?|[a-z]|[ivx]+|(\*|\\star|\\dagger|\\cdot| )+")
_REFERENCE = (r"\ref", r"\eqref", r"\cref", r"\Cref", r"\cite", r"\because")


class _Role(Enum):
    MATHEMATICS = auto()
    FOR = auto()  # conditions follow
    AND = auto()
    THEN = auto()  # the conditions are over
    ASIDE = auto()  # these words say nothing about the claim
    REMARK = auto()  # nor does the rest of the row
    HEDGE = auto()


def set_apart(row: list[Token], outer: int) -> tuple[list[Token], list[Token], str]:
    """What a row states, its conditions, and any doubt. `outer` brackets are open around it."""
    row = _without_bracket(row)
    body: list[Token] = []
    conditions: list[Token] = []
    target, leading = body, False
    for position, (depth, token) in enumerate(depths(row)):
        role = _role(row, position) if depth + outer <= 0 else _Role.MATHEMATICS
        if role is _Role.FOR:
            leading = leading or not trim_end(body)
            target = conditions
            # Which words these were tells a quantifier from a plain condition.
            words = plain_words(token.inner).lower().strip("([ ,.:;") or token.text
            target.append(token.reading(AND)._replace(typed=words))
        elif leading and (role is _Role.THEN or (depth == 0 and _ends_preface(conditions, token))):
            target, leading = body, False
        elif role in (_Role.AND, _Role.THEN):
            target.append(token.reading(AND, [token]))
        elif role is _Role.REMARK:
            break
        elif role is _Role.HEDGE:
            target.append(token)
            words = plain_words(token.inner) or "s.t."
            return body, conditions, f"the words '{words}' may change what is claimed"
        elif role is _Role.MATHEMATICS:
            target.append(token)
    return body, conditions, ""


def _ends_preface(conditions: list[Token], token: Token) -> bool:
    stated = trim_end(conditions) if token.text in (":", GAP, "&") else []
    return bool(stated) and not is_infix(stated[-1])


def _without_bracket(row: list[Token]) -> list[Token]:
    """A bracket set off at the end of a row holds an equation number, words or conditions."""
    marked = list(depths(trim_end(row)))
    if not marked or marked[-1][1].text not in (")", "]"):
        return row
    outside = [i for i, (depth, _) in enumerate(marked[:-1]) if depth == marked[-1][0]]
    start = outside[-1] if outside else 0
    before, inside = trim_end(row[:start]), row[start + 1 : len(marked) - 1]
    if not before or not inside or is_infix(before[-1]) or row[start].text not in ("(", "["):
        return row
    gap = {token.text for token in row[len(before) : start]}
    is_far = bool(gap & {"&", GAP})
    if is_far and [token.text for token in inside[:2]] == [r"\mathrm", GROUP]:
        inside = [inside[0].reading(PROSE, inside[1].inner), *inside[2:]]
    if inside[0].text == PROSE or (is_far and inside[0].text == r"\forall"):
        return [*row[:start], *inside]
    if is_far and (inside[0].text in _REFERENCE or _EQUATION_NUMBER.fullmatch(source(inside))):
        return row[:start]
    if (is_far or THIN in gap) and any(d == 0 and is_relation(t) for d, t in depths(inside)):
        is_event = not is_far and before[-1].text in (GROUP, r"\Pr", "P")
        return row if is_event else [*before, row[start].reading(r"\forall"), *inside]
    return row


def _role(row: list[Token], position: int) -> _Role:
    token = row[position]
    if token.text in (r"\forall", r"\land"):
        return _Role.FOR if token.text == r"\forall" else _Role.AND
    if [part.text for part in row[position : position + 3]] == ["s", ".", "t"]:
        return _Role.HEDGE  # "subject to", typed as if it were mathematics
    if token.text not in (PROSE, r"\mathrm", *_REFERENCE):
        return _Role.MATHEMATICS
    before = trim_end(row[:position])
    if before and is_infix(before[-1]):
        return _Role.MATHEMATICS  # as in b + \text{(smaller terms)}
    is_far = bool(before) and any(gap.text in ("&", GAP) for gap in row[len(before) : position])
    after = [part for part in row[position + 1 :] if part.text not in SPACE]
    if token.text == PROSE:
        is_spaced = len(before) < position or any(part.spaced for part in token.inner[:1])
        return _role_of_words(token, after, bool(before), is_spaced, is_far)
    said = plain_words(after[0].inner) if len(after) == 1 else ""
    is_word = token.text in _REFERENCE or (len(said) > 2 and not _HEDGE.search(said))
    return _Role.REMARK if is_far and is_word else _Role.MATHEMATICS


def _role_of_words(
    prose: Token, after: list[Token], follows_term: bool, is_spaced: bool, is_far: bool
) -> _Role:
    written = plain_words(prose.inner)
    said = written.lower().strip("([ ,.:;")
    if _FOR.fullmatch(said):
        return _Role.FOR
    if _AND.fullmatch(said):
        return _Role.THEN if said in ("then", "we have") else _Role.AND
    if written in ("(", ")", ").", "),") or not written:
        return _Role.ASIDE if is_far or written != "(" else _Role.MATHEMATICS
    is_bracketed = written.startswith(("(", "["))
    # "as x > 0" gives a reason, but "as x \to 0" a limit.
    if _REASON.match(said) or (said == "as" and any(part.text in RELATIONS for part in after)):
        is_remark = not _STRONG_HEDGE.search(said)
    elif is_bracketed:
        is_remark = (is_far or (follows_term and is_spaced)) and not _HEDGE.search(said)
    else:
        # Unknown words with a relation after them may be a way of saying "for".
        is_remark = is_far and not _HEDGE.search(said) and not any(map(is_relation, after))
    if not is_remark:
        return _Role.HEDGE if is_far or _HEDGE.search(said) else _Role.MATHEMATICS
    goes_on = is_bracketed and written.endswith((")", "]")) and after and is_infix(after[0])
    return _Role.ASIDE if goes_on or not follows_term else _Role.REMARK
