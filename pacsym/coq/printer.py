"""Formulas as a mathematician writes them in Coq: integers in Z, and the standard functions.

Coq cannot tell whether a statement is the one that was meant, so this file is trusted, unless you
read the statement yourself. Coq does check each choice that rests on the domain, such as Rpower.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from pacsym.coq.conditions import COQ_RELATIONS, Condition, Property, Throughout, is_integer
from pacsym.coq.errors import NotExported
from pacsym.coq.words import MAX_PLAIN_EXPONENT, coq_name, digits
from pacsym.terms import FUNCTIONS, Apply, Call, Number, Relation, Sum, Term, Variable
from pacsym.terms.claims import compared

# Coq's own levels. The lower binds the tighter.
WORD, APPLICATION, POWER, NEGATION, PRODUCT, SUM, RELATION, QUANTIFIER = (
    0,
    10,
    30,
    35,
    40,
    50,
    70,
    200,
)
_OPERATORS = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT}
_STANDARD: Mapping[str, str] = {
    "pi": "PI",
    "exp": "exp",
    "sqrt": "sqrt",
    "abs": "Rabs",
    "max": "Rmax",
    "min": "Rmin",
    "sin": "sin",
    "cos": "cos",
    "atan": "atan",
    "sinh": "sinh",
    "cosh": "cosh",
    "tanh": "tanh",
    ">": "exceeds",
}


class Function(NamedTuple):
    """A declared function, by its name in Coq."""

    name: str
    arity: int
    is_whole: bool

    @property
    def kind(self) -> str:
        return "R -> " * self.arity + ("Z" if self.is_whole else "R")


class Domain(Protocol):
    """What is known at the place where a formula stands."""

    def shows(self, condition: Condition) -> bool: ...

    def inside(self, index: str, low: Term, high: Term) -> Self: ...


Place = TypeVar("Place", bound=Domain)


@dataclass(frozen=True)
class Phrase(Generic[Place]):
    """Coq's text for a term or a condition, with what the proof needs in order to follow it."""

    text: str
    level: int
    # The outermost operation. It begins with "Z" if its result is in Z.
    form: str
    parts: tuple[Phrase[Place], ...]
    source: Term | Condition
    # For a sum and for a condition on a range, the place inside it.
    place: Place

    def within(self, level: int) -> str:
        return self.text if self.level <= level else f"({self.text})"

    @property
    def is_evident(self) -> bool:
        return self.form == "evident"


@dataclass(frozen=True)
class Printer(Generic[Place]):
    integers: frozenset[str]
    functions: Mapping[str, Function]
    place: Place

    def real(self, term: Term) -> Phrase[Place]:
        match term:
            case Number(value):
                text = digits(value.numerator)
                if value.denominator > 1:
                    return self._phrase(
                        f"{text} / {digits(value.denominator)}", PRODUCT, "number", term
                    )
                return self._phrase(text, NEGATION if value < 0 else WORD, "number", term)
            case Variable(name) if name not in self.integers:
                return self._phrase(coq_name(name), WORD, "variable", term)
            case Call(name) if not self.functions[name].is_whole:
                return self._declared(term, "call")
            case Variable() | Call() | Apply("floor" | "ceil"):
                return self._call("IZR", term, self._whole(term))
            case Sum(body, index, low, high):
                first, last, inner = self._range(index, low, high)
                each = inner.real(body)
                limits = f"{first.within(WORD)} {last.within(WORD)}"
                text = f"Sum {limits} (fun {coq_name(index)} : Z => {each.text})"
                return inner._phrase(text, APPLICATION, "Sum", term, first, last, each)
            case Apply():
                return self._apply(term)
        raise NotExported(f"the export does not cover {term}")

    def _apply(self, term: Apply) -> Phrase[Place]:
        match term.function, term.args:
            case name, args if name in _OPERATORS or name == "neg":
                return self._arithmetic(term, name, *map(self.real, args))
            case name, args if name in _STANDARD:
                return self._call(_STANDARD[name], term, *map(self.real, args))
            case "log", (x,):
                return self._call("ln", term, self.real(x))
            case "**", (base, exponent):
                return self._power(term, base, exponent)
            case "factorial", (x,):
                count = self._whole(x, term)
                text = f"INR (fact (Z.to_nat {count.within(WORD)}))"
                return self._phrase(text, APPLICATION, "fact", term, count)
            case "binomial", (x, y):
                return self._binomial(term, x, y)
        if (expansion := FUNCTIONS[term.function].expansion(*term.args)) is None:
            raise NotExported(f"the export does not cover {term}")
        return self.real(expansion)

    def _declared(self, call: Call, form: str) -> Phrase[Place]:
        parts = list(map(self.real, call.args))
        if form == "Zcall":
            # Coq would read the signs and numerals in the arguments of a variable as those of Z.
            parts = [_marked_real(part) for part in parts]
        return self._call(self.functions[call.name].name, call, *parts, form=form)

    def _arithmetic(self, term: Term, form: str, *parts: Phrase[Place]) -> Phrase[Place]:
        sign = form.removeprefix("Z")
        if sign == "neg":
            # Coq takes -0 for the numeral 0, which is not the same term.
            operand = "(0)" if parts[0].text == "0" else parts[0].within(POWER)
            return self._phrase(
                f"-{operand}" if operand.isdigit() else f"- {operand}", NEGATION, form, term, *parts
            )
        (left, right), level = parts, _OPERATORS[sign]
        second = f"({right.text})" if right.text.startswith("-") else right.within(level - 1)
        return self._phrase(f"{left.within(level)} {sign} {second}", level, form, term, *parts)

    def _power(self, term: Term, base: Term, exponent: Term) -> Phrase[Place]:
        x = self.real(base)
        if count := count_in(exponent):
            return self._phrase(f"{x.within(APPLICATION)} ^ {count}", POWER, "^", term, x)
        if whole := self.integer(exponent):
            return self._call("powerRZ", term, x, whole)
        # Rpower x y is 1 wherever x is not positive.
        name = "Rpower" if self.place.shows(compared(base, ">", 0)) else "power"
        return self._call(name, term, x, self.real(exponent))

    def _binomial(self, term: Term, x: Term, y: Term) -> Phrase[Place]:
        top, bottom = self.integer(x), self._whole(y, term)
        if (
            top
            and self.place.shows(compared(y, ">=", 0))
            and self.place.shows(compared(y, "<=", x))
        ):
            text = f"C (Z.to_nat {top.within(WORD)}) (Z.to_nat {bottom.within(WORD)})"
            return self._phrase(text, APPLICATION, "C", term, top, bottom)
        return self._call("choose", term, self.real(x), bottom)

    def integer(self, term: Term) -> Phrase[Place] | None:
        """The term in Z, if it is written with integers alone."""
        match term:
            case Number(value) if value.denominator == 1:
                return self.real(term)
            case Variable(name) if name in self.integers:
                return self._phrase(coq_name(name), WORD, "variable", term)
            case Call(name) if self.functions[name].is_whole:
                return self._declared(term, "Zcall")
            case Apply("floor" | "ceil" as name, (x,)):
                return self._call(name, term, self._inside_integer(x), form=f"Z{name}")
            case Apply("+" | "-" | "*" | "neg" as name, args):
                parts = [part for arg in args if (part := self.integer(arg))]
                if len(parts) == len(args):
                    return self._arithmetic(term, f"Z{name}", *parts)
            case Apply("**", (base, exponent)) if count_in(exponent) and (n := self.integer(base)):
                text = f"{n.within(APPLICATION)} ^ {count_in(exponent)}"
                return self._phrase(text, POWER, "Z^", term, n)
        return None

    def _inside_integer(self, term: Term) -> Phrase[Place]:
        """Coq would read a summand, or the argument of a variable, as a term of Z."""
        is_unscoped = any(isinstance(part, Sum | Call) for part in term.subterms())
        return _marked_real(self.real(term)) if is_unscoped else self.real(term)

    def _whole(self, term: Term, user: Term | None = None) -> Phrase[Place]:
        """The term in Z, if the domain makes it an integer."""
        if found := self.integer(term):
            return found
        if self.place.shows(is_integer(term)):
            return self._call("floor", term, self._inside_integer(term), form="Zwhole")
        needed = (
            f"Gamma between the integers, which {user} may need" if user else f"the limit {term}"
        )
        raise NotExported(f"the export does not cover {needed}")

    def condition(self, condition: Condition) -> Phrase[Place]:
        """The text is True for what holds by the way in which the formula is printed."""
        evident = self._phrase("True", WORD, "evident", condition)
        match condition:
            case Relation(left, op, right):
                first, second = self.integer(left), self.integer(right)
                if first and second and condition.variables:
                    text = f"({first.text} {COQ_RELATIONS[op]} {second.text})%Z"
                    return self._phrase(text, WORD, "Z relation", condition, first, second)
                first, second = self.real(left), self.real(right)
                text = f"{first.text} {COQ_RELATIONS[op]} {second.text}"
                return self._phrase(text, RELATION, "relation", condition, first, second)
            case Throughout(index, low, high) if index in low.variables | high.variables:
                # In print the limits stand under the "forall", where the index would capture them.
                return self.condition(condition.substitute({}))
            case Throughout(index, low, high, conditions):
                first, last, inner = self._range(index, low, high)
                each = tuple(map(inner.condition, conditions))
                body = " /\\ ".join(part.within(RELATION) for part in each if not part.is_evident)
                i = coq_name(index)
                text = f"forall {i} : Z, ({first.text} <= {i} <= {last.text})%Z -> {body}"
                return (
                    inner._phrase(text, QUANTIFIER, "throughout", condition, first, last, *each)
                    if body
                    else evident
                )
            case Property("is_integer", (x,)) if self.integer(x):
                return evident
            case Property("choose_is_defined", args):
                self._whole(args[1], Apply("binomial", args))
                return evident
            case Property("power_is_defined", (x, _)) if self.place.shows(compared(x, ">", 0)):
                base = self.real(x)
                return self._phrase(f"{base.text} > 0", RELATION, "positive base", condition, base)
        return self._call(condition.name, condition, *map(self.real, condition.args))

    def _range(
        self, index: str, low: Term, high: Term
    ) -> tuple[Phrase[Place], Phrase[Place], Printer[Place]]:
        inner = Printer(
            self.integers | {index}, self.functions, self.place.inside(index, low, high)
        )
        return self._whole(low), self._whole(high), inner

    def _call(
        self, name: str, source: Term | Condition, *parts: Phrase[Place], form: str = ""
    ) -> Phrase[Place]:
        text = " ".join([name, *(part.within(WORD) for part in parts)])
        return self._phrase(text, APPLICATION if parts else WORD, form or name, source, *parts)

    def _phrase(
        self, text: str, level: int, form: str, source: Term | Condition, *parts: Phrase[Place]
    ) -> Phrase[Place]:
        return Phrase(text, level, form, parts, source, self.place)


def _marked_real(phrase: Phrase[Place]) -> Phrase[Place]:
    if phrase.form in ("variable", "IZR"):
        return phrase
    return replace(phrase, text=f"{phrase.within(WORD)}%R", level=WORD)


def count_in(term: Term) -> str:
    """The digits of a small natural number, and nothing for any other term."""
    if isinstance(term, Number) and term.value in range(MAX_PLAIN_EXPONENT + 1):
        return digits(term.value.numerator)
    return ""
