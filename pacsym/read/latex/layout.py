"""Tidies away what only affects the look of a formula, and leaves one spelling of each sign."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pacsym.read.latex import vocabulary as words
from pacsym.read.latex.tokens import GROUP, Token, Tokens, source
from pacsym.terms import InputError
from pacsym.terms.origins import spanning

# Words among the mathematics. The token holds their characters.
PROSE = r"\text"
ROW_END = "\\\\"
GAP = r"\quad"
THIN = r"\,"
# What parts two relations that both hold. If a word does, the token holds it.
AND = ";"
SPACE = ("&", GAP, THIN)
PUNCTUATION = (",", ".", ";")
RELATION_SIGNS = frozenset({*words.RELATIONS, *words.LOOSE_RELATIONS, r"\in"})

_INFIX = frozenset({*RELATION_SIGNS, *words.ARROWS, *words.OPERATORS})
_GLUE = (THIN, "&")
_LENGTH = re.compile(r"[-+]?[\d.]*\s*(pt|em|ex|mm|cm|in|mu|\\[a-z]*(skip|jot|amount))")
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(@?)(.*?)\*?\}")
_CONNECTIVES = re.compile(r"(?i)(and|or|iff?|for|when|where|with|so|then|thus|hence|since|by|as)\b")


def tidied(tokens: Iterable[Token]) -> list[Token]:
    r"""Grouped tokens, without layout. A relation holds the label that \overset gave it."""
    rest = Tokens(tokens)
    result: list[Token] = []
    while rest:
        token = rest.pop()
        if token.opaque or token.text.isalnum():
            result.append(token)
        else:
            before = next((part for part in reversed(result[-9:]) if part.text not in _GLUE), None)
            result += _tidy(token, rest, before)
    return result


def _tidy(token: Token, rest: Tokens, before: Token | None) -> Iterator[Token]:
    after_script = before is not None and before.text in ("^", "_")
    text = words.SPELLINGS.get(token.text, token.text)
    if text == GROUP:
        inner = tidied(token.inner)
        is_sign = all(is_infix(part) or part.text in (THIN, PROSE) for part in inner)
        # {} and {-} only adjust the spacing, but {}^{14} is something else.
        if is_sign and not after_script and rest.peek() not in ("^", "_"):
            yield from inner
        else:
            yield token.reading(GROUP, inner)
    elif (pair := text + rest.touching) in words.PAIRS and rest.touching:
        both = spanning([token.origin, rest.pop().origin])
        yield token._replace(origin=both).reading(words.PAIRS[pair])
    elif text == "!" and rest.touching == "=":
        if not token.spaced:
            raise InputError(r"!= may be a factorial and =, or mean \ne: write ! = or \ne")
        yield rest.pop().reading(r"\ne")
    elif text in ("^", "_") and before and is_relation(before) and _is_label(rest):
        rest.pop()
    elif text in words.SIZES:
        yield from _sized(token, rest)
    elif text in (r"\overset", r"\stackrel", r"\underset"):
        yield from _labelled(token, rest)
    elif text == PROSE or (token.text == r"\mathrm" and not after_script and _is_words(rest)):
        inner = rest.argument()
        if after_script or _is_name(inner, before, rest):
            yield from (token.reading(r"\mathrm"), token.reading(GROUP, inner))
        else:
            yield from _prose(token, inner)
    elif text in words.FONT_SWITCHES:
        covered = []
        while rest and rest.peek() not in words.FONT_SWITCHES:
            covered.append(rest.pop())
        rest.push([token.reading(words.FONT_SWITCHES[text]), token.reading(GROUP, covered)])
    elif not _skip_layout(token.reading(text), rest, after_script):
        if text == r"\mathrm":
            rest.take("*")
        spelt = token.reading(GAP if text == r"\hspace" else text, token.inner)
        # A paper may tell \mathfrak from \mathcal, and \times from \cdot.
        yield spelt if text == token.text else spelt._replace(typed=token.text)


def _skip_layout(token: Token, rest: Tokens, after_script: bool) -> bool:
    """Drop the arguments that are layout, and say whether the command itself is."""
    text = token.text
    if text in words.IGNORED_WITH_ARGUMENT or text in (r"\hspace", r"\textcolor"):
        rest.take("*")
        rest.option()
        rest.argument()
    if text in words.BOXES:
        rest.take("*")
        for _ in range(words.BOXES[text]):
            rest.argument()
            rest.option()
        inner = rest.argument()
        is_formula = [token.text for token in inner[:1] + inner[-1:]] == ["$", "$"]
        rest.push(
            inner[1:-1] if is_formula else [token.reading(PROSE), token.reading(GROUP, inner)]
        )
    elif text in words.WRAPPERS or text == r"\textcolor":
        if text == r"\smash":
            rest.option()
        if not after_script:
            inner = rest.argument()
            switches = any(part.text in words.FONT_SWITCHES for part in inner)
            rest.push([token.reading(GROUP, inner)] if switches else inner)
    elif text in (r"\underbrace", r"\overbrace"):
        braced = token.reading(GROUP, rest.argument())
        if rest.take("_" if text == r"\underbrace" else "^"):
            rest.argument()
        rest.push([braced])
    elif text in (r"\eqno", r"\leqno"):
        rest.drain()
    elif text in (r"\MoveEqLeft", r"\displaybreak"):
        rest.option()
    elif text == ROW_END:
        rest.take("*")
        if rest.peek() == "[" and _LENGTH.fullmatch(source(rest.stack[-2:-20:-1]).split("]")[0]):
            rest.option()
        return False
    elif environment := _ENVIRONMENT.fullmatch(text):
        edge, own, name = environment.groups()
        if rest.peek() + rest.peek(1) + rest.peek(2) in ("[t]", "[b]", "[c]"):
            rest.option()
        if edge == "begin" and name in ("alignat", "alignedat", "IEEEeqnarray"):
            rest.argument()
        return bool(own) or name in words.INNER_DISPLAYS or name in words.DISPLAYS
    else:
        return text in words.IGNORED or text in words.IGNORED_WITH_ARGUMENT
    return True


def _sized(size: Token, rest: Tokens) -> Iterator[Token]:
    """A size says nothing, except that it may tell an opening bar from a closing one."""
    if rest.take("."):
        return
    opens, closes = size.text.endswith(("left", "l")), size.text.endswith(("right", "r"))
    if (opens or closes) and (bar := rest.take("|", r"\vert")):
        yield bar.reading(r"\lvert" if opens else r"\rvert")
    elif (opens or closes) and (angle := rest.take("<", ">")):
        yield angle.reading(r"\langle" if opens else r"\rangle")


def _labelled(token: Token, rest: Tokens) -> Iterator[Token]:
    label, below = rest.argument(), tidied(rest.argument())
    if len(below) == 1 and is_infix(below[0]):
        sign = token._replace(origin=below[0].origin)
        yield sign.reading(below[0].text, [*label, *below[0].inner])
    else:
        yield token.reading(token.text, [token.reading(GROUP, part) for part in (label, below)])


def _is_label(rest: Tokens) -> bool:
    return rest.peek() == GROUP and plain_words(rest.stack[-1].inner).startswith("(")


def _is_words(rest: Tokens) -> bool:
    said = plain_words(rest.stack[-1].inner) if rest.peek() == GROUP else ""
    return bool(re.match(r"[A-Za-z]{4}|.*[ .]", said) or _CONNECTIVES.match(said))


def _is_name(inner: list[Token], before: Token | None, rest: Tokens) -> bool:
    r"""Whether a word in \text is a term, as in \text{err}(h), and no remark after one."""
    word = source(inner)
    if not re.fullmatch("[A-Za-z][A-Za-z0-9]*", word) or _CONNECTIVES.match(word):
        return False
    after = rest.peek(rest.peek() == "&")
    starts = before is None or before.text in (*words.OPENING, *words.FUNCTIONS, ",", ROW_END)
    beside_sign = words.SPELLINGS.get(after, after) in _INFIX or (before and is_infix(before))
    takes_more = rest.touching in ("(", "[", "_", "^", r"\left", r"\!")
    return bool(starts or beside_sign or takes_more or len(word) == 1)


def _prose(token: Token, inner: list[Token]) -> Iterator[Token]:
    r"""\text{for $x > 0$} is words and then mathematics."""
    for position, part in enumerate(split(inner, ("$", r"\(", r"\)"), anywhere=True)[0]):
        if position % 2 or all(mark.text in ",.;" for mark in part):
            yield from tidied(part)
        else:
            yield token.reading(PROSE, part)


def plain_words(tokens: Iterable[Token]) -> str:
    """Prose or a label as the reader of the paper sees it, without commands."""
    return " ".join(re.sub(r"\\[a-zA-Z]+|\\.|[{}$~]", " ", source(tokens)).split())


def is_relation(token: Token) -> bool:
    return token.text in RELATION_SIGNS


def is_infix(token: Token) -> bool:
    """Whether the token needs a term on both of its sides."""
    return token.text in _INFIX


def trim_end(tokens: list[Token]) -> list[Token]:
    end = len(tokens)
    while end and tokens[end - 1].text in SPACE + PUNCTUATION:
        end -= 1
    return tokens[:end]


def depths(tokens: Iterable[Token]) -> Iterator[tuple[int, Token]]:
    """Each token with the number of brackets around it. A bracket is outside of itself."""
    depth = 0
    for token in tokens:
        depth -= token.text in words.CLOSING or token.text.startswith(r"\end{")
        yield depth, token
        depth += token.text in words.OPENING or token.text.startswith(r"\begin{")


def split(
    tokens: Sequence[Token], marks: Iterable[str], anywhere: bool = False
) -> tuple[list[list[Token]], list[Token]]:
    """The stretches between the marks that stand outside all brackets, and those marks."""
    parts: list[list[Token]] = [[]]
    found: list[Token] = []
    marks = frozenset(marks)
    for depth, token in depths(tokens):
        if token.text in marks and (anywhere or depth == 0):
            parts.append([])
            found.append(token)
        else:
            parts[-1].append(token)
    return parts, found
