r"""The commands with which authors define macros: \newcommand, \def and their kin."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pacsym.read.latex.choices import NO_VALUE
from pacsym.read.latex.tokens import Token, Tokens, source, tokenize


@dataclass(frozen=True)
class Macro:
    body: tuple[Token, ...]
    parameters: int = 0
    default: tuple[Token, ...] | None = None  # of the first parameter, if that is optional
    sized: bool = False  # takes a star or a size first, as in \abs*{x} and \abs[\big]{x}
    final: bool = False  # the body is not expanded again
    of_style: bool = False  # a .sty or .cls file defined it

    def __reduce__(self) -> tuple[Any, ...]:
        """A term takes its passage to a worker, and the preamble need not go with it."""
        body, default = (
            part and tuple(token._replace(origin=None) for token in part)
            for part in (self.body, self.default)
        )
        return Macro, (body, self.parameters, default, self.sized, self.final, self.of_style)

    def same_as(self, other: "Macro") -> bool:
        return (source(self.body), self.parameters) == (source(other.body), other.parameters)

    def expansion(self, call: Token, tokens: Tokens) -> list[Token]:
        """The body at this call, with the arguments that follow it in `tokens`."""
        if passage := call.passage:
            passage.macros[call.text] = self
        if self.sized and not tokens.take("*"):
            tokens.option()
        arguments = []
        if self.default is not None:
            given = tokens.option()
            arguments.append(_placed(self.default, call) if given is None else given)
        arguments += [tokens.argument() for _ in range(self.parameters - len(arguments))]
        numbered = {str(number): argument for number, argument in enumerate(arguments, 1)}
        result: list[Token] = []
        body = Tokens(_placed(self.body, call))
        while body:
            token = body.pop()
            if token.text == "#" and body.peek() in numbered:
                result += _apart(numbered[body.pop().text])
            else:
                result.append(body.take("#") or token if token.text == "#" else token)
        return _apart(result)


Definition = tuple[str, Macro]


def opaque(name: Token) -> Macro:
    """A macro that we cannot follow. It stays as it is, and a formula with it is refused."""
    return Macro((name._replace(opaque=True),), final=True)


def _placed(tokens: Iterable[Token], call: Token) -> list[Token]:
    return [Token(t.text, call.place, t.spaced, (), t.opaque, t.typed, call.origin) for t in tokens]


def _apart(tokens: list[Token]) -> list[Token]:
    """Letters that only a macro brings together do not spell a word."""
    return [tokens[0]._replace(spaced=True), *tokens[1:]] if tokens else []


def _signature(tokens: Tokens) -> tuple[int, tuple[Token, ...] | None]:
    count, default = source(tokens.option() or []), tokens.option()
    parameters = int(count) if count in tuple("123456789") else 0
    return parameters, None if default is None else tuple(default)


def _command(tokens: Tokens) -> Iterator[Definition]:
    tokens.take("*")
    name, signature = source(tokens.argument()), _signature(tokens)
    yield name, Macro(tuple(tokens.argument()), *signature)


def _environment(tokens: Tokens) -> Iterator[Definition]:
    tokens.take("*")
    name, signature = source(tokens.argument()), _signature(tokens)
    yield rf"\begin{{{name}}}", Macro(tuple(tokens.argument()), *signature)
    yield rf"\end{{{name}}}", Macro(tuple(tokens.argument()))


def _def(tokens: Tokens) -> Iterator[Definition]:
    name, pattern = tokens.pop(), ""
    while tokens and tokens.peek() != "{":
        pattern += tokens.pop().text
    body = tuple(tokens.argument())
    is_plain = len(pattern) % 2 == 0 and "#1#2#3#4#5#6#7#8#9".startswith(pattern)
    yield name.text, Macro(body, len(pattern) // 2) if is_plain else opaque(name)


def _operator(tokens: Tokens) -> Iterator[Definition]:
    tokens.take("*")
    name = source(tokens.argument())
    yield name, Macro((*tokenize(r"\operatorname{"), *tokens.argument(), *tokenize("}")))


def _delimiters(tokens: Tokens) -> Iterator[Definition]:
    name, left, right = source(tokens.argument()), tokens.argument(), tokens.argument()
    body = (*tokenize(r"\left"), *left, *tokenize(r"#1\right"), *right)
    yield name, Macro(body, 1, sized=True)


def _delimiters_with_body(tokens: Tokens) -> Iterator[Definition]:
    name, (parameters, _) = source(tokens.argument()), _signature(tokens)
    left, right, inside = tokens.argument(), tokens.argument(), tokens.argument()
    inside = [token for token in inside if token.text != r"\delimsize"]
    body = (*tokenize(r"\left"), *left, *inside, *tokenize(r"\right"), *right)
    yield name, Macro(body, parameters, sized=True)


def _document_command(tokens: Tokens) -> Iterator[Definition]:
    """Of xparse's kinds of argument, only those that \\newcommand has too."""
    names, signature, body = tokens.argument(), Tokens(tokens.argument()), tokens.argument()
    default = None
    if optional := signature.take("o", "O"):
        default = NO_VALUE if optional.text == "o" else tuple(signature.argument())
    others = signature.drain()
    macro = Macro(tuple(body), len(others) + bool(optional), default)
    for name in names[:1]:
        yield name.text, macro if all(token.text == "m" for token in others) else opaque(name)


def _unfollowed(tokens: Tokens) -> Iterator[Definition]:
    for name in tokens.argument()[:1]:
        yield name.text, opaque(name)


DEFINERS: Mapping[str, Callable[[Tokens], Iterator[Definition]]] = {
    **dict.fromkeys([r"\newcommand", r"\renewcommand", r"\providecommand"], _command),
    **dict.fromkeys([r"\DeclareRobustCommand", r"\newrobustcmd", r"\renewrobustcmd"], _command),
    **dict.fromkeys([r"\newenvironment", r"\renewenvironment"], _environment),
    **dict.fromkeys([r"\def", r"\gdef"], _def),
    **dict.fromkeys([r"\NewDocumentCommand", r"\RenewDocumentCommand"], _document_command),
    **dict.fromkeys([r"\DeclareDocumentCommand", r"\ProvideDocumentCommand"], _document_command),
    **dict.fromkeys([r"\edef", r"\xdef", r"\DeclareMathSymbol", r"\mathchardef"], _unfollowed),
    r"\DeclarePairedDelimiterXPP": _unfollowed,
    r"\DeclarePairedDelimiterX": _delimiters_with_body,
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _delimiters,
}
