r"""The commands that choose between two arguments, as \ifthenelse does."""

import re
from collections.abc import Container, Iterator, Sequence

from pacsym.read.latex.tokens import Token, Tokens, source, tokenize

# What an optional argument of xparse is when it is left out.
NO_VALUE = tuple(tokenize("-NoValue-"))
# For each test: how many arguments it takes, and the outcome on which each branch is taken.
CHOICES = {
    **dict.fromkeys([r"\ifthenelse", r"\ifstrempty", r"\ifblank"], (1, "TF")),
    r"\ifstrequal": (2, "TF"),
    **{rf"\If{no}Value{way}": (1, way) for no in ("No", "") for way in ("TF", "T", "F")},
}
_PLAIN_TEST = re.compile(r"\{(\\isempty\{#\d\}|\\equal(\{#\d\}\{\}|\{\}\{#\d\}))\}")


def chosen(command: Token, tokens: Tokens, macros: Container[str]) -> list[Token] | None:
    """The branch that TeX takes, or None, with nothing consumed, if only TeX could tell."""
    count, branches = CHOICES[command.text]
    arguments = [tokens.argument() for _ in range(count)]
    if (holds := _holds(command.text, arguments, macros)) is None:
        tokens.push([command.reading("{"), *arguments[0], command.reading("}")])
        return None
    found = {branch: tokens.argument() for branch in branches}
    return found.get("T" if holds else "F", [])


def without_choices(body: Sequence[Token]) -> Iterator[Token]:
    """Without the tests that can be followed whatever the arguments of the macro are."""
    for place, token in enumerate(body):
        ahead = "".join(_texts(body[place + 1 : place + 30]))
        is_plain = token.text != r"\ifthenelse" or _PLAIN_TEST.match(ahead)
        if not (token.text in CHOICES and is_plain):
            yield token


def _holds(test: str, arguments: Sequence[list[Token]], macros: Container[str]) -> bool | None:
    first = arguments[0]
    if test.startswith(r"\If"):
        return (source(first).strip() == source(NO_VALUE)) == ("NoValue" in test)
    if test != r"\ifthenelse":
        return _texts(first) == (_texts(arguments[1]) if arguments[1:] else [])
    inner = Tokens(first)
    if not (kind := inner.take(r"\equal", r"\isempty")):
        return None
    sides = _texts(inner.argument()), _texts(inner.argument()) if kind.text == r"\equal" else []
    # \equal expands its arguments. One that turns out to be empty gives an empty script at worst.
    may_change = all(sides) and any(text in macros for side in sides for text in side)
    return None if inner or (may_change and sides[0] != sides[1]) else sides[0] == sides[1]


def _texts(tokens: Sequence[Token]) -> list[str]:
    return [token.text for token in tokens]
