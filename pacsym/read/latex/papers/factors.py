"""Parses whatever a paper writes, to a tree in which every token has a place.

Nothing here depends on what the letters stand for. Only brackets that do not match, and scripts
that TeX would take otherwise than they were meant, are refused.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pacsym.read.latex import vocabulary as words
from pacsym.read.latex.arguments import DIGITS, take_argument, take_number
from pacsym.read.latex.heads import differential
from pacsym.read.latex.layout import PROSE, RELATION_SIGNS, ROW_END, THIN, split
from pacsym.read.latex.papers import spelling
from pacsym.read.latex.papers.brackets import flat, nested, with_bars
from pacsym.read.latex.papers.signs import (
    BRACKET,
    FONTS,
    HEADS,
    PRODUCTS,
    REACHING,
    SEPARATORS,
    Unreadable,
)
from pacsym.read.latex.papers.trees import alone
from pacsym.read.latex.syntax import Addition, Factor, Symbol, parse
from pacsym.read.latex.tokens import GROUP, MAX_NESTING, Token, Tokens, too_deep
from pacsym.terms import InputError
from pacsym.terms.origins import located, spanning

_SAME_BRACKET = {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|"}
_EXTREMES = {"max": "sup", "min": "inf"}
_ALWAYS = {"E_bb": "E", "E_rm": "E", "E_sf": "E"}
_BEFORE_BRACKET = {
    **dict.fromkeys(["Pr", "Prob", "P_bb", "P_rm", "P_sf"], "Pr"),
    **dict.fromkeys(["Var", "var", "V_bb"], "Var"),
    "E_bold": "E",
}
_BEFORE_RELATION = {
    **dict.fromkeys(["P", "P_bold", "P_cal"], "Pr"),
    **dict.fromkeys(["one_bb", "one_bold", "I_bb", "I_bold", "I_rm", "I", "1", "chi"], "indicator"),
}
# What stands between two factors, or a factor.
_Item = Symbol | Factor


def shape(tokens: Sequence[Token]) -> Addition:
    """The tree of tidied tokens. If they are no single side, it is one factor, a `list`."""
    try:
        return _Parser().side(tokens)
    except InputError as error:
        raise Unreadable(error.cause) from None


@dataclass(frozen=True)
class _Parser:
    depth: int = 0

    def deeper(self) -> "_Parser":
        if self.depth > MAX_NESTING:
            raise too_deep()
        return _Parser(self.depth + 1)

    def side(self, tokens: Sequence[Token]) -> Addition:
        parts, marks = self.parts(tokens)
        whole = spanning(part.origin for part in parts)
        listed = Factor("list", "", parts, origin=whole, extent=whole, marks=marks)
        return alone(listed) if marks else parts[0]

    def parts(self, tokens: Sequence[Token]) -> tuple[tuple[Addition, ...], tuple[Token, ...]]:
        inner, rest = self.deeper(), Tokens(with_bars(nested(_whole(tokens))))
        parts, marks = [_arranged(inner.items(rest))], []
        while rest:
            marks.append(rest.pop())
            parts.append(_arranged(inner.items(rest)))
        return tuple(parts), tuple(marks)

    def items(self, rest: Tokens) -> list[_Item]:
        """The factors and the signs between them, up to the next separator."""
        items: list[_Item] = []
        thin = False
        while rest:
            before = items[-1] if items and isinstance(items[-1], Factor) else None
            token = rest.stack[-1]
            is_name = token.text == PROSE and before is None and spelling.prose_name(token)
            if token.text in SEPARATORS and not is_name:
                break
            text = rest.pop().text
            if text in (THIN, "") or (text == GROUP and not token.inner and rest.peek() != "^"):
                thin |= text == THIN
                continue
            if sign := _sign(token):
                items.append(sign)
            else:
                is_argument = before is not None and before.kind == "FUNCTION"
                *first, last = self.atoms(token, rest, is_argument)
                apart = thin or (is_argument and token.spaced and last.is_round)
                last = self.scripted(last._replace(set_off=apart, spaced=token.spaced), rest)
                items += [*first, self.as_head(last, rest)]
            thin = False
        return items

    def atoms(self, token: Token, rest: Tokens, is_argument: bool) -> list[Factor]:
        """The factor that starts with this token. Braces that print nothing may hold several."""
        if token.text != GROUP:
            return [self.atom(token, rest)]
        halves, marks = split(token.inner, (r"\over", r"\choose"))
        if len(marks) == 1:
            kind = "fraction" if marks[0].text == r"\over" else "binomial"
            return [_factor(kind, "", [token], tuple(map(self.side, halves)))]
        inside = self.side(token.inner)
        run = inside.products[0][0].factors
        if inside.signs == ("",) and len(inside.products[0]) == 1:
            last = run[-1]
            clashes = {"^": last.above, "_": last.below, "'": last.above}.get(rest.peek())
            is_head = last.kind == "FUNCTION" or (run[0].text == "nabla" and len(run) == 2)
            is_whole = last.kind == "bracket" or (last.kind == "NAME" and not is_argument)
            is_head |= (
                len(run) == 2 and run[0].kind == "NAME" and bool(last.marks) and last.is_round
            )
            if not clashes and (is_head or (len(run) == 1 and is_whole)):
                return list(run)
        return [_factor("braces", "", [token], (inside,))]

    def atom(self, token: Token, rest: Tokens) -> Factor:
        text = token.text
        if token.opaque:
            return _factor("MARK", text, [token])
        if text in DIGITS or (text == "." and rest.touching in DIGITS):
            before = rest.stack[-40:]
            count = len(rest.stack)
            digits = take_number(text, rest)
            taken = before[len(before) - (count - len(rest.stack)) :]
            return _factor("NUMBER", digits, [token, *taken[::-1]])
        if text == r"\arg" and (extreme := _take_extreme(rest)):
            return _factor("FUNCTION", f"arg{extreme}", [token])
        if spelling.starts_name(text):
            return self.name(token, rest)
        if text == PROSE:
            return _factor("NAME", spelling.prose_name(token), [token])
        if text == BRACKET:
            opening, *inner, closing = token.inner
            parts, marks = self.parts(inner)
            first, last = (_SAME_BRACKET.get(end.text, end.text) for end in (opening, closing))
            return _factor("bracket", first, [token], parts)._replace(marks=marks, closing=last)
        if text in (r"\frac", r"\binom", r"\sqrt"):
            return self.stacked(token, rest)
        if text in words.FUNCTIONS or text in HEADS or text in (r"\Pr", r"\nabla"):
            return _factor("FUNCTION", HEADS.get(text, text[1:]), [token])
        if text == r"\int":
            return self.integral(token, rest)
        return _factor("MARK", token.typed if token.typed in PRODUCTS else text, [token])

    def name(self, token: Token, rest: Tokens) -> Factor:
        name, own = spelling.take_name(token, rest)
        if name in REACHING or f"\\{name}" in words.FUNCTIONS:
            return _factor("FUNCTION", name, [token, *own])
        if name == "arg" and (extreme := _take_extreme(rest)):
            return _factor("FUNCTION", f"arg{extreme}", [token, *own])
        if name:
            return _factor("NAME", name, [token, *own])
        if token.text == r"\mathbf":
            own = _emboldened(token, own)
        if token.text in FONTS and token.text != r"\mathbb":
            inside = self.side(own)
            return inside.lone or _factor("braces", "", own, (inside,))
        covered = alone(_factor("braces", "", own, (self.side(own),)))
        return _factor("jumble", "", [], (alone(_factor("MARK", token.text, [token])), covered))

    def stacked(self, token: Token, rest: Tokens) -> Factor:
        text = token.text
        if text != r"\sqrt":
            scripts = [take_argument(rest, text, is_last=False), take_argument(rest, text)]
        elif _opening(rest) == "[":
            degree = list(rest.pop().inner[1:-1])
            scripts = [take_argument(rest, text), degree]
        else:
            scripts = [take_argument(rest, text)]
        kind = {r"\frac": "fraction", r"\binom": "binomial", r"\sqrt": "root"}[text]
        factor = _factor(kind, "", [token], tuple(map(self.side, scripts)))
        whole = spanning([token.origin, *(part.origin for part in factor.parts)])
        if whole and whole.source.text[whole.end : whole.end + 1] == "}":
            whole = whole._replace(end=whole.end + 1)
        return factor._replace(origin=whole, extent=whole)

    def integral(self, token: Token, rest: Tokens) -> Factor:
        """Its parts are the integrand and the variable. In any other form it is a mere mark."""
        mark = self.scripted(_factor("MARK", token.text, [token]), rest)
        ahead = rest.stack[::-1]
        with suppress(InputError):
            end = differential(ahead)
            after = Tokens(ahead[end + (1 if ahead[end].text == "d" else 2) :])
            after.take(THIN)
            is_plain = after and spelling.starts_name(after.peek())
            if end and is_plain and not any(t.text in SEPARATORS for t in ahead[:end]):
                variable = self.scripted(self.name(after.pop(), after), after)
                if variable.kind == "NAME" and not variable.above and _opening(after) != "(":
                    rest.stack = after.stack
                    parts = self.side(ahead[:end]), alone(variable)
                    whole = spanning([token.origin, variable.extent])
                    return mark._replace(
                        kind="HELD", text="integral", parts=parts, origin=whole, extent=whole
                    )._replace(own=(token, *ahead[end : end + 1 + (ahead[end].text != "d")]))
        return mark

    def scripted(self, factor: Factor, rest: Tokens) -> Factor:
        while mark := rest.take("_", "^", "'", "!"):
            script = _script(mark, rest)
            extent = spanning([factor.extent, mark.origin, *(token.origin for token in script)])
            script = _without_stack(flat(script))
            if factor.kind == "NAME" and mark.text != "!" and script and not factor.factorial:
                labelled = spelling.lower_label if mark.text == "_" else spelling.upper_label
                label, left = labelled(script)
                own = (*factor.own, *(token for token in script if not _is_among(token, left)))
                factor, script = factor._replace(text=factor.text + label, own=own), left
            if mark.text == "!" and not (factor.factorial or factor.above):
                factor = factor._replace(factorial=True)
            elif script:
                is_taken = factor.below if mark.text == "_" else factor.above
                if is_taken or factor.kind == "HELD" or mark.text == "!":
                    factor = _factor("braces", "", [], (alone(factor),))
                if mark.text == "_":
                    factor = factor._replace(below=(self.side(script),), lower=tuple(script))
                else:
                    factor = factor._replace(above=self.script(script), upper=tuple(script))
            factor = factor._replace(extent=extent)
        return factor

    def script(self, tokens: list[Token]) -> Addition:
        if spelling.is_transpose(tokens):
            return alone(_factor("MARK", spelling.TRANSPOSED, tokens))
        if len(tokens) == 1 and tokens[0].text in ("'", "!"):
            return alone(_factor("MARK", tokens[0].text, tokens))
        return self.side(tokens)

    def as_head(self, factor: Factor, rest: Tokens) -> Factor:
        """An operator that its look, its scripts or the bracket after it show to be one."""
        name = factor.text
        if factor.kind == "FUNCTION":
            return factor._replace(text=_EXTREMES.get(name, name) if factor.below else name)
        if factor.kind not in ("NAME", "NUMBER"):
            return factor
        head, opening = _ALWAYS.get(name, ""), _opening(rest)
        if opening in ("(", "[", r"\{"):
            head = head or _BEFORE_BRACKET.get(name, "E" if name + opening == "E[" else "")
            after = rest.stack[-1 - (rest.peek() == THIN)]
            if name in _BEFORE_RELATION and not head and _states(after.inner):
                head = _BEFORE_RELATION[name]
            if name in ("one_bb", "I_bb") or (name == "one_bold" and opening != "("):
                head = "indicator"
        is_one = name in ("one_bb", "I_bb", "1") and bool(factor.below)
        if is_one or (_BEFORE_RELATION.get(name) == "indicator" and _states(factor.lower)):
            head = "indicator"
        return factor._replace(kind="FUNCTION", text=head) if head else factor


def _factor(kind: str, text: str, own: Sequence[Token], parts: tuple[Addition, ...] = ()) -> Factor:
    whole = spanning([*(token.origin for token in own), *(part.origin for part in parts)])
    return Factor(kind, text, parts, origin=whole, extent=whole, own=tuple(own))


def _script(mark: Token, rest: Tokens) -> list[Token]:
    """The minus of w^-(p) is a label, and that of x^-1 a slip."""
    if mark.text not in "_^":
        return [mark]
    is_label = rest.peek() == "-" and not (
        rest.peek(1) in DIGITS or spelling.starts_name(rest.peek(1))
    )
    return [rest.pop()] if is_label else take_argument(rest, mark.text)


def _is_among(token: Token, tokens: Sequence[Token]) -> bool:
    return any(token is other or _is_among_inner(other, token) for other in tokens)


def _is_among_inner(token: Token, group: Token) -> bool:
    return group.text == GROUP and any(token is t or _is_among_inner(token, t) for t in group.inner)


def _whole(tokens: Sequence[Token]) -> Sequence[Token]:
    """Braces around all there is print nothing."""
    while len(tokens) == 1 and tokens[0].text == GROUP:
        if any(token.text in (r"\over", r"\choose") for token in tokens[0].inner):
            break
        tokens = tokens[0].inner
    if any(token.text in (r"\over", r"\choose") for token in tokens):
        return [tokens[0].reading(GROUP, tokens)]
    return tokens


def _without_stack(tokens: list[Token]) -> list[Token]:
    r"""The rows of \substack are a list."""
    tokens = list(_whole(tokens))
    if [token.text for token in tokens] != [r"\substack", GROUP]:
        return tokens
    return [token.reading(",") if token.text == ROW_END else token for token in tokens[1].inner]


def _emboldened(font: Token, tokens: list[Token]) -> list[Token]:
    r"""\mathbf{Ax} is \mathbf{A} \mathbf{x}."""
    result: list[Token] = []
    for token in tokens:
        is_script = bool(result) and result[-1].text in ("^", "_")
        is_letter = spelling.is_letter(token.text) or token.text in words.LETTERS
        result += [font, token] if is_letter and not is_script else [token]
    return result


def _opening(rest: Tokens) -> str:
    """The bracket that comes next, if one does."""
    ahead = rest.peek() == THIN
    if rest.peek(ahead) == GROUP and (inner := _whole(rest.stack[-1 - ahead].inner)):
        return inner[0].text if inner[-1].text in words.CLOSING else ""
    return rest.stack[-1 - ahead].inner[0].text if rest.peek(ahead) == BRACKET else ""


def _states(tokens: Sequence[Token]) -> bool:
    """Whether there is a relation among them, which no product or call would hold."""
    signs = RELATION_SIGNS - {r"\to", r"\rightarrow"}
    return any(token.text in signs or (token.text in (BRACKET, GROUP) and _states(token.inner))
               for token in tokens)  # fmt: skip


def _take_extreme(rest: Tokens) -> str:
    rest.take(THIN)
    token = rest.take(r"\min", r"\max")
    return token.text[1:] if token else ""


def _sign(token: Token) -> Symbol | None:
    text = token.text
    if token.opaque or not (text in words.OPERATORS or text in words.EXTREMA):
        return None
    if text in words.EXTREMA:
        return Symbol("EXTREMUM", words.EXTREMA[text])
    kind = words.OPERATORS[text]
    # Between vectors, only a dot is an inner product.
    is_other = kind == "TIMES" and (token.typed or text) in (r"\times", r"\ast", "*")
    return located(Symbol(kind, r"\times" if is_other else text), token.origin)


def _arranged(items: list[_Item]) -> Addition:
    if len(items) == 1 and isinstance(items[0], Factor):
        return alone(items[0])
    marks = {item.text for item in items if isinstance(item, Factor) and item.kind == "MARK"}
    if items and marks <= PRODUCTS | {r"\dots", r"\infty"}:
        with suppress(InputError):
            return parse([_terminal(item) for item in items])
    factors = (
        item if isinstance(item, Factor) else Factor("MARK", _SIGNS.get(item, str(item)))
        for item in items
    )
    return alone(_factor("jumble", "", [], tuple(map(alone, factors))))


_SIGNS: dict[str, str] = {name: sign for sign, name in words.EXTREMA.items()}


def _terminal(item: _Item) -> Symbol:
    if not isinstance(item, Factor):
        return item
    terminal = Symbol("SHAPED", "")
    terminal.value = item
    return terminal
