"""The names of a paper: a letter or a word, with its font, its accents and its labels."""

import re
from collections.abc import Iterator, Sequence

from pacsym.read.latex import vocabulary as words
from pacsym.read.latex.arguments import take_argument
from pacsym.read.latex.layout import PROSE, THIN, plain_words, split
from pacsym.read.latex.papers.brackets import flat
from pacsym.read.latex.papers.signs import ACCENTS, BRACKET, FONTS, LETTERS, WORDS
from pacsym.read.latex.tokens import GROUP, Token, Tokens, source
from pacsym.terms.names import canonical_name

TRANSPOSED = r"\top"
_OWN_FONTS = {r"\mathfrak": "frak", r"\mathscr": "scr", r"\vec": "vec", r"\mathsf": "sf"}
_MARKS = {
    **dict.fromkeys(["*", r"\star", r"\ast"], "star"),
    **dict.fromkeys(["'", r"\prime"], "prime"),
    **{"+": "plus", "-": "minus", r"\dagger": "dagger", r"\perp": "perp", r"\circ": "circ"},
    **{r"\sharp": "sharp", r"\#": "sharp", r"\uparrow": "up", r"\downarrow": "down"},
}
# Italic letters that nobody means as a product.
_WORD = re.compile(
    r"log|ln|exp|max|min|sup|inf|sin|cos|tanh?|sgn|err|opt|OPT|[Vv]ar|Cov|Reg|Rad|Bin|Ber|Lip|MSE"
    r"|ERM|det|(?=.*[aeiouy].)[A-Za-z][a-z]{3,}|VCdim"
)
_CALLED_WORD = re.compile(r"Pr|KL|kl|TV|VC|[Tt]r|Poi|dim|abs")
_LABELS = (*words.FUNCTIONS, r"\sup", r"\inf", r"\mathrm", PROSE, *WORDS)


def is_letter(text: str) -> bool:
    return len(text) == 1 and text.isascii() and text.isalpha()


def starts_name(text: str) -> bool:
    return is_letter(text) or text in LETTERS or text in ACCENTS or text in FONTS or text in WORDS


def is_word(name: str) -> bool:
    """Whether a name is spelt with several letters, as an operator's may be."""
    stem = name.partition("_")[0]
    return len(stem) > 1 and stem != "eps" and f"\\{stem}" not in LETTERS


def take_name(token: Token, rest: Tokens) -> tuple[str, list[Token]]:
    """The name that starts with this token, up to its scripts, and the tokens that spell it.

    If a font or an accent covers more than a name, the name is empty and the tokens are those.
    """
    text = token.text
    if is_letter(text):
        return _italic(token, rest)
    if text in LETTERS or text in WORDS:
        return canonical_name(text[1:]), [token]
    inner = _unwrapped(flat(take_argument(rest, text)))
    mark = _OWN_FONTS.get(token.typed or "", FONTS.get(text, text[1:]))
    if text in FONTS and (word := _upright(inner, text)):
        is_plain = len(word) > 1 or text == r"\mathit" or (word in "de" and not mark)
        return word if is_plain and mark in ("", "sf") else f"{word}_{mark or 'rm'}", inner
    inside = Tokens(inner)
    if not starts_name(inside.peek()):
        return "", inner
    name, _ = take_name(inside.pop(), inside)
    scripts = inside.drain()
    if not name or not _are_indices(scripts) or (scripts and rest.peek() == scripts[0].text):
        return "", inner
    rest.push(scripts)
    own = inner[: len(inner) - len(scripts)]
    return f"{name}_{mark}" if mark and mark not in name.split("_") else name, own


def _unwrapped(tokens: list[Token]) -> list[Token]:
    tokens = [token for token in tokens if token.text != THIN or len(tokens) > 2]
    while tokens and tokens[0].text == GROUP and tokens[1:2] != [] and tokens[1].text == "_":
        tokens = [*tokens[0].inner, *tokens[1:]]
    while [token.text for token in tokens] == [GROUP]:
        tokens = list(tokens[0].inner)
    return tokens


def _upright(tokens: Sequence[Token], font: str) -> str:
    texts = [token.text for token in tokens if token.text != THIN]
    if texts == ["1"] and font in (r"\mathbb", r"\mathbf"):
        return "one"
    if any(len(text) > 1 for text in texts):
        return ""
    word = "".join(texts)
    # In bold, two letters are a matrix and a vector.
    is_product = font == r"\mathbf" and len(word) == 2
    is_word = re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(-[A-Za-z]{2,})*", word) and not is_product
    return word.replace("-", "") if is_word else ""


def _are_indices(tokens: list[Token]) -> bool:
    r"""Whether these scripts may be moved out of an accent, as in \hat{x_i}. A power may not."""
    rest = Tokens(tokens)
    while rest:
        mark = rest.pop().text
        script = take_argument(rest, mark) if mark in ("^", "_") and rest else None
        if mark != "'" and (script is None or (mark == "^" and not marks_of(script))):
            return False
    return True


def _italic(first: Token, rest: Tokens) -> tuple[str, list[Token]]:
    run = [first]
    while is_letter(rest.touching):
        run.append(rest.pop())
    word = "".join(token.text for token in run)
    if _WORD.fullmatch(word) or (_CALLED_WORD.fullmatch(word) and rest.peek() == BRACKET):
        return word, run
    # Set apart, so that the tail of a product is not taken for a word in its turn.
    rest.push(part for token in run[1:] for part in (token.reading(""), token))
    return first.text, [first]


def _mark(token: Token) -> str:
    return _MARKS.get(token.typed or token.text, _MARKS.get(token.text, ""))


def marks_of(tokens: Sequence[Token]) -> str:
    """The end of a name that a script such as * or + makes."""
    marks = list(map(_mark, _unwrapped(list(tokens))))
    return "".join(f"_{mark}" for mark in marks) if all(marks) else ""


def is_transpose(tokens: Sequence[Token]) -> bool:
    written = re.sub(r"[{} ]", "", source(tokens))
    return written in (r"\top", r"\intercal", r"\mathrmT", r"\mathrm\top", r"\mathrmt")


def upper_label(tokens: list[Token]) -> tuple[str, list[Token]]:
    """What a superscript adds to a name, and what is left of it."""
    tokens = _unwrapped(tokens)
    if marks := marks_of(tokens):
        return marks, []
    count = next((n for n, t in enumerate(tokens) if _mark(t) not in ("star", "prime")), 0)
    if count:
        return marks_of(tokens[:count]), tokens[count:]
    is_single = len(tokens) == 2 and len(_unwrapped(tokens[1:])) == 1
    if _is_label(tokens) and not is_single and not is_transpose(tokens):
        return f"_up_{_spelt(tokens)}", []
    return "", tokens


def lower_label(tokens: list[Token]) -> tuple[str, list[Token]]:
    r"""What a subscript adds to a name, as in x_{t,\max}, and the indices that are left."""
    parts, commas = split(_unwrapped(tokens), ",")
    label, indices = "", list[Token]()
    for part, comma in zip(parts, [None, *commas], strict=True):
        part = _unwrapped(part)
        if marks := marks_of(part):
            label += f"_sub{marks}"
        elif [token.text for token in part] == [r"\infty"]:
            label += "_infty"
        elif _is_label(part) or re.fullmatch(r"[A-Z]{2}|0-1|op", source(part)):
            label += f"_{_spelt(part)}"
        else:
            indices += [comma, *part] if comma and indices else part
    return label, indices


def _is_label(tokens: list[Token]) -> bool:
    texts = [token.text for token in tokens]
    if len(texts) == 2 and texts[0] == r"\mathrm":
        return not any(starts_name(t.text) and len(t.text) > 1 for t in tokens[1].inner[:1])
    if len(texts) == 1:
        return texts[0] in _LABELS
    word = "".join(texts) if all(map(is_letter, texts)) else ""
    is_indices = re.fullmatch(r"[i-nr-t]+|[a-d]+|[p-s]+", word) and not _WORD.fullmatch(word)
    return len(word) > 2 and not is_indices and bool(re.search("[aeiouy]|^[A-Z]+$", word))


def _spelt(tokens: Sequence[Token]) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "_", "".join(_letters(tokens))).strip("_") or "label"


def _letters(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.inner:
            yield from _letters(token.inner)
        elif token.text not in FONTS:
            yield token.text


def prose_name(token: Token) -> str:
    """Words that stand for a quantity, unless they are about a part that is left unsaid."""
    said = plain_words(token.inner)
    is_vague = re.search(r"(?i)\b(const|terms?\b|order|small|something|other)", said)
    is_name = re.fullmatch(r"[A-Za-z][A-Za-z0-9 -]+", said) and said == source(token.inner).strip()
    return re.sub("[ -]+", "_", said) if is_name and not is_vague else ""
