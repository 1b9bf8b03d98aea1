"""The author's macros, conditionals and included files, expanded without running TeX."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from pacsym.read.latex.choices import CHOICES, chosen, without_choices
from pacsym.read.latex.definitions import DEFINERS, Macro, opaque
from pacsym.read.latex.inclusions import END_OF_FILE, INPUTS, STYLES, Inclusions
from pacsym.read.latex.tokens import Token, Tokens
from pacsym.read.latex.vocabulary import (
    DISPLAYS,
    IGNORED_WITH_ARGUMENT,
    INNER_DISPLAYS,
    SIZES,
    STACKED,
    is_known,
    is_typesetting,
)
from pacsym.terms import InputError, Place

# Tokens that one use of a macro may give, and that all uses may give for each one of the text.
MAX_EXPANSION = 50_000
_EXPANSION_PER_TOKEN = 20

_NESTED_STYLES = 20
# The reader follows a paper by these, whatever a style makes of them.
_STRUCTURE = frozenset(
    {*INPUTS, *STYLES, *DEFINERS, "{", "}", "$", r"\let", r"\newif", r"\else", r"\fi", r"\par"}
    | {r"\begin", r"\end", r"\endinput", r"\csname", r"\expandafter", r"\relax", "\\\\"}
    | {*IGNORED_WITH_ARGUMENT, *SIZES, r"\text"}
    | {
        rf"\{edge}{{{name}{star}}}"
        for edge in ("begin", "end")
        for name in (*DISPLAYS, *INNER_DISPLAYS, "document")
        for star in ("", "*")
    }
)
# A body with one of these is a program, and to expand it blindly may never end.
_PROGRAM = re.compile(r"\\(if(?!(x|f|mmode|true|false|defined)$).*|.*@.+|loop|futurelet|If.*TF?)")
_COUNTING = re.compile(
    r"\\((sp)?newtheorem|declaretheorem|newaliascnt|(new|set)counter|(number|counter)with(in|out)"
    r"|@addtoreset|mathtoolsset)"
)
# As what was typed for a command, it says that TeX may never come to it.
UNSURE = "?"


class Expander:
    """Expands tokens, and remembers the definitions that it meets on the way.

    It reads files only for a `paper`.
    """

    def __init__(self, macros: Mapping[str, Macro] | None = None) -> None:
        self.files: Inclusions | None = None
        self.unfollowed: list[tuple[Place, str]] = []  # each says why a style was given up
        self._macros = dict(macros or {})
        self.counting: list[Token] = []  # the styles' commands that bear on numbers
        self._switches = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}
        self._shadowed: list[dict[str, Macro | None]] = []  # one for each open group
        self._decided: list[bool] = []  # one for each open conditional
        self._styles: list[Path] = []  # those that are being read
        self._in_preamble = False
        self._allowance = MAX_EXPANSION

    @property
    def is_decided(self) -> bool:
        """Whether TeX would surely come here, through the conditionals that are open."""
        return all(self._decided)

    def copy(self) -> "Expander":
        """One with the macros as they are now."""
        other = Expander(self._macros)
        other._switches = dict(self._switches)
        return other

    def body_of(self, name: str) -> tuple[Token, ...] | None:
        return self._macros[name].body if name in self._macros else None

    def paper(self, files: Inclusions) -> Iterator[Token]:
        """The expanded tokens of the main file, and of all that it includes."""
        self.files = files
        tokens = files.opened(files.main, files.main.parent)
        self._allowance += MAX_EXPANSION + _EXPANSION_PER_TOKEN * len(tokens)
        return self.expand(tokens)

    def expand(self, unexpanded: Iterable[Token]) -> Iterator[Token]:
        r"""The tokens that remain. `\begin{name}` and `\end{name}` come as one token each."""
        tokens = Tokens(unexpanded)
        unread, produced = len(tokens.stack), 0
        while tokens:
            token = tokens.pop()
            if len(tokens.stack) < unread:
                unread, produced = len(tokens.stack), 0
            if token.text[0] != "\\" and token.text not in ("{", "}", END_OF_FILE):
                yield token
                continue
            try:
                if token.text in INPUTS and token.text not in self._macros:
                    included = self._included(token, tokens)
                    tokens.push(included)
                    unread = len(tokens.stack) if included else unread
                    continue
                allowance = self._allowance
                yield from self._command(token, tokens)
                produced += allowance - self._allowance
                if produced > MAX_EXPANSION and self._give_up(token):
                    del tokens.stack[unread:]
                    self._allowance, produced = self._allowance + produced, 0
                    yield token._replace(opaque=True)
                if produced > MAX_EXPANSION or self._allowance < 0:
                    raise InputError(
                        f"{token.text} does not finish expanding: is a macro defined by itself?"
                    )
            except InputError as error:
                raise error.at(token.place if token.place.file else None) from None

    def _give_up(self, name: Token) -> bool:
        """Stop following a macro that runs away, if a style defined it and not the paper."""
        macro = self._macros.get(name.text)
        if macro is None or not macro.of_style or macro.final:
            return False
        self._macros[name.text] = replace(opaque(name), of_style=True)
        return True

    def _command(self, token: Token, tokens: Tokens) -> Iterator[Token]:
        """Obey one command, and give what is left of it."""
        if token.text in (r"\begin", r"\end") and tokens.peek() == "{":
            name = "".join(part.text for part in tokens.argument())
            token = token.reading(f"{token.text}{{{name}}}")
        text = token.text
        if (macro := self._macros.get(text)) and not self._has_opaque_edge(text):
            expansion = macro.expansion(token, tokens)
            self._allowance -= 1 + len(expansion) + len(macro.body)
            if macro.final:
                for part in expansion:
                    yield from self._built_in(part, tokens)
            elif text.startswith((r"\begin{", r"\end{")):
                # The author's own environment encloses comments like any other.
                mark = token.reading(text.replace("{", "{@", 1))
                tokens.push([mark, *expansion] if text[1] == "b" else [*expansion, mark])
            else:
                tokens.push(expansion)
        else:
            yield from self._built_in(token, tokens)

    def _has_opaque_edge(self, text: str) -> bool:
        """Both edges of an environment are expanded or neither, so that they still match."""
        if not text.startswith((r"\begin{", r"\end{")):
            return False
        name = text.partition("{")[2]
        edges = (self._macros.get(rf"\{edge}{{{name}") for edge in ("begin", "end"))
        return any(macro is None or macro.final for macro in edges)

    def _built_in(self, token: Token, tokens: Tokens) -> Iterator[Token]:
        text = token.text
        if text == END_OF_FILE:
            if self.files:
                self.files.close()
        elif text in STYLES:
            self._follow_groups(text)
            self._load_styles(token, tokens)
        elif text == r"\endinput":
            while tokens and tokens.peek() != END_OF_FILE:
                tokens.pop()
        elif text in CHOICES and (branch := chosen(token, tokens, self._macros)) is not None:
            tokens.push(branch)
        elif text == r"\csname":
            tokens.push([self._named(token, tokens)])
        elif text == r"\expandafter" and tokens.peek(1):
            first = tokens.pop()
            if tokens.peek() in (r"\csname", r"\fi", r"\else"):
                tokens.push(list(self._built_in(tokens.pop(), tokens)))
            tokens.push([first])
        elif not (self._definition(token, tokens) or self._conditional(text, tokens)):
            self._follow_groups(text)
            if text in STACKED:
                self._brace_arguments(tokens)
            yield token

    def _named(self, token: Token, tokens: Tokens) -> Token:
        return token.reading("\\" + "".join(part.text for part in tokens.until(r"\endcsname")))

    def _brace_arguments(self, tokens: Tokens) -> None:
        r"""In `\frac\half x` the macro is one argument, however long its body."""
        arguments: list[Token] = []
        for _ in range(2):
            if opening := tokens.take("{"):
                arguments += [opening, *tokens.through("}")]
            elif tokens.peek() in self._macros:
                first = tokens.stack[-1]
                arguments += [first.reading("{"), *tokens.argument(), first.reading("}")]
            else:
                arguments += tokens.argument()
        self._allowance -= len(arguments)
        tokens.push(arguments)

    def _definition(self, token: Token, tokens: Tokens) -> bool:
        """Record the definition that starts with this token, if one does."""
        if token.text in DEFINERS and tokens:
            for name, macro in DEFINERS[token.text](tokens):
                if not (token.text[1:8].lower() == "provide" and self._is_defined(name)):
                    self._define(token.reading(name or "\\"), macro, token.text)
        elif token.text == r"\let" and tokens.peek(1):
            new = tokens.pop()
            tokens.take("=")
            for old in tokens.argument()[:1]:
                self._define(new, self._macros.get(old.text, Macro((old,), final=True)), r"\let")
        elif token.text == r"\newif" and tokens.peek().startswith(r"\if"):
            self._switches[tokens.pop().text] = False
        else:
            return False
        return True

    def _is_defined(self, name: str) -> bool:
        return name in self._macros or is_known(name)

    def _uses_internals(self, macro: Macro) -> bool:
        if [token.text for token in macro.body] == [r"\relax"]:
            return True  # it frees a name, or silences a command for a while
        if macro.body and macro.body[0].text in (r"\begin", r"\end"):
            return True  # as when \[ is made to open an environment of the style's own
        called = (self._macros[token.text] for token in macro.body if token.text in self._macros)
        parts = (token for other in called for token in other.body)
        return any(token.opaque or token.text == r"\csname" for token in parts)

    def _define(self, name: Token, macro: Macro, definer: str) -> None:
        old = self._macros.get(name.text)
        is_program = any(
            _PROGRAM.fullmatch(token.text) and token.text not in self._switches
            for token in without_choices(macro.body)
        )
        is_program |= any(token.opaque for token in macro.body)
        is_look = is_typesetting(name.text) and (is_program or self._uses_internals(macro))
        if self._styles and (name.text in _STRUCTURE or is_look):
            return
        # One of two rival definitions is in force, and only TeX could tell which. But if the
        # paper can make a new command of a name, no style has defined it.
        is_new = definer == r"\newcommand" and bool(self._styles or not (old and old.of_style))
        if is_program or (old and (is_new or not all(self._decided)) and not old.same_as(macro)):
            macro = opaque(name)
        macro = replace(macro, of_style=bool(self._styles))
        if self._shadowed and not self._in_preamble and definer != r"\gdef":
            self._shadowed[-1].setdefault(name.text, old)
        self._macros[name.text] = macro

    def _follow_groups(self, text: str) -> None:
        """A definition made inside a group or an environment ends with it."""
        if text in (r"\documentclass", r"\begin{document}"):
            self._in_preamble = text == r"\documentclass"
        if text in ("{", r"\begingroup") or text.startswith(r"\begin{"):
            self._shadowed.append({})
        elif self._shadowed and (text in ("}", r"\endgroup") or text.startswith(r"\end{")):
            for name, old in self._shadowed.pop().items():
                if old:
                    self._macros[name] = old
                else:
                    del self._macros[name]

    def _is_conditional(self, text: str, tokens: Tokens) -> bool:
        r"""Whether a \fi belongs to this command. Those like \ifthenelse take braces instead."""
        is_named_so = text.startswith(r"\if") and text != r"\iff" and text not in self._macros
        return text in self._switches or (is_named_so and tokens.peek() != "{")

    def _conditional(self, text: str, tokens: Tokens) -> bool:
        """Follow a conditional. Of one that only TeX could decide, both branches are read."""
        if self._is_conditional(text, tokens):
            holds = self._test(text, tokens)
            if holds is not False or self._skip_branch(tokens) == r"\else":
                self._decided.append(holds is not None)
            return holds is not None
        if (switch := _switch_set_by(text)) in self._switches:
            self._switches[switch] = text.endswith("true")
            return True
        if text == r"\else" and self._decided[-1:] == [True]:
            self._skip_branch(tokens)
            return self._decided.pop()
        return text == r"\fi" and bool(self._decided) and self._decided.pop()

    def _test(self, text: str, tokens: Tokens) -> bool | None:
        if text == r"\ifdefined" and tokens:
            return self._is_defined(tokens.pop().text)
        if text == r"\ifx" and tokens.peek(1):
            first, second = tokens.pop().text, tokens.pop().text
            if first in self._macros and second in self._macros:
                return self._macros[first].same_as(self._macros[second])
            return first == second or not any(
                name[0] != "\\" or name == r"\relax" or self._is_defined(name)
                for name in (first, second)
            )
        return self._switches.get(text)

    def _skip_branch(self, tokens: Tokens) -> str:
        depth = 0
        while tokens and tokens.peek() != END_OF_FILE:
            text = tokens.pop().text
            if depth == 0 and text in (r"\else", r"\fi"):
                return text
            depth += self._is_conditional(text, tokens) - (text == r"\fi")
        return ""

    def _included(self, token: Token, tokens: Tokens) -> list[Token]:
        if self.files is None:
            raise InputError(f"{token.text} can be used only in a .tex file")
        included = self.files.included(token, tokens, self._macros)
        self._allowance += _EXPANSION_PER_TOKEN * len(included)
        return included

    def _load_styles(self, token: Token, tokens: Tokens) -> None:
        """Take the definitions from the paper's own styles. A fault in one costs only the rest."""
        if self.files is None:
            tokens.option()
            tokens.argument()
            return
        for path in self.files.styles(token, tokens, self._macros):
            if path in self.files.read or len(self._styles) >= _NESTED_STYLES:
                continue
            decided = list(self._decided)
            self._styles.append(path)
            try:
                self._read_style(Tokens(self.files.tokens(path)))
            except InputError as error:
                reason = f"{path.name} could not be followed to its end ({error.cause})"
                self.unfollowed.append((token.place, f"{reason}: its later macros are unknown"))
            self._styles.pop()
            self._decided = decided
        if not self._styles:
            self._stop_cycles(token)

    def _read_style(self, style: Tokens) -> None:
        outside, depth = len(self._decided), 0
        while style:
            token = style.pop()
            text = token.text
            if text in ("{", "}"):
                depth = max(0, depth + (1 if text == "{" else -1))
            elif text == r"\endinput" and not depth and len(self._decided) <= outside:
                return
            elif text in STYLES or text == r"\input":
                self._load_styles(token, style)
            elif _COUNTING.fullmatch(text):
                self._keep_counting(token, style, is_sure=not depth and self.is_decided)
            elif depth:
                # Braces may hold the code of an option that was not chosen.
                self._decided.append(False)
                if not self._definition(token, style):
                    self._switches.pop(_switch_set_by(text), None)
                self._decided.pop()
            elif not self._definition(token, style):
                self._conditional(text, style)

    def _keep_counting(self, command: Token, style: Tokens, is_sure: bool) -> None:
        self.counting.append(command if is_sure else command._replace(typed=UNSURE))
        while style.peek() in ("*", "[", "{"):
            end = {"[": "]", "{": "}"}.get(style.peek())
            self.counting += [style.pop(), *(style.through(end) if end else ())]

    def _stop_cycles(self, at: Token) -> None:
        """A style's macro that leads back to itself ends by means that only TeX could follow."""
        calls = {
            name: {token.text for token in macro.body}
            for name, macro in self._macros.items()
            if macro.of_style and not macro.final
        }
        while ending := [name for name, called in calls.items() if calls.keys().isdisjoint(called)]:
            for name in ending:
                del calls[name]
        for name in calls:
            self._macros[name] = replace(opaque(at.reading(name)), of_style=True)


def _switch_set_by(command: str) -> str:
    r"""\iflong, for \longtrue or \longfalse."""
    setting = re.fullmatch(r"\\(?!if(?:true|false)$)(.+)(?:true|false)", command)
    return rf"\if{setting[1]}" if setting else ""
