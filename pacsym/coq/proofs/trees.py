"""Expressions as Coq sees them: operations on values, with nothing simplified.

A value stands for its `definition`. Coq unfolds one into the other by itself, so two trees that
differ only in that need no proof of their equality.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from typing import TypeVar

from flint import fmpq

from pacsym.coq.errors import NotExported
from pacsym.coq.words import MAX_PLAIN_EXPONENT, digits
from pacsym.kernel.functions import lone_atom
from pacsym.kernel.translation import in_slots
from pacsym.kernel.values import (
    ONE,
    UNIT,
    ZERO,
    Atom,
    Exponent,
    Monomial,
    Polynomial,
    Value,
    atom,
    constant,
)
from pacsym.terms import FUNCTIONS, Apply, Call, Number, Sum, Term, Variable
from pacsym.terms.caching import hashed_once
from pacsym.terms.functions import slots

# The Coq function of each operation. All but "inv", "ln" and "root" have the kernel's names.
COQ_NAMES: Mapping[str, str] = {
    "+": "Rplus",
    "-": "Rminus",
    "*": "Rmult",
    "/": "Rdiv",
    "neg": "Ropp",
    "inv": "Rinv",
    "pi": "PI",
    "exp": "exp",
    "ln": "ln",
    "log": "ln_abs",
    "pow": "power",
    "root": "root",
    "floor": "real_floor",
    "max": "Rmax",
    ">": "exceeds",
    "factorial": "real_factorial",
    "binomial": "real_choose",
    "sin": "sin",
    "cos": "cos",
    "atan": "atan",
}
# The functions of the formula language whose operation has another name.
OPERATIONS: Mapping[str, str] = {"**": "pow", "log": "ln"}
ARITHMETIC: Mapping[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
    "inv": ONE.__truediv__,
}
_LONGEST_CHAIN = 4

Item = TypeVar("Item")


@hashed_once
@dataclass(frozen=True)
class Node:
    """One of the `COQ_NAMES`; or "^", "sum" or "call"."""

    operation: str
    args: tuple[Tree, ...] = ()
    # The exponent of "^", or the order of a root.
    degree: int = 0
    # The body of a sum, as the kernel's closures hold it, or the name of a declared function.
    label: str | Term = ""

    def on(self, args: Iterable[Tree]) -> Node:
        return Node(self.operation, tuple(args), self.degree, self.label)


Tree = Node | Value
Names = Mapping[str, Tree]
Power = Callable[[Atom, Exponent], Tree]


def node(operation: str, *args: Tree, degree: int = 0) -> Node:
    return Node(operation, args, degree)


def paired(items: Sequence[Item], join: Callable[[Item, Item], Item]) -> Item:
    """All joined into one. A long list goes by halves, which keeps its proofs shallow."""
    if len(items) <= _LONGEST_CHAIN:
        return reduce(join, items)
    half = len(items) // 2
    return join(paired(items[:half], join), paired(items[half:], join))


def folded(operation: str, trees: Iterable[Tree], empty: Tree) -> Tree:
    return paired([*trees] or [empty], lambda left, right: node(operation, left, right))


def raised(tree: Tree, exponent: Exponent) -> Tree:
    if exponent.denominator > 1:
        tree = node("root", tree, degree=exponent.denominator)
    if exponent < 0:
        tree = node("inv", tree)
    count = abs(exponent.numerator)
    return tree if count == 1 else node("^", tree, degree=count)


def fraction(number: fmpq) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def from_term(term: Term, names: Names) -> Tree:
    """A formula as it is written, but for the expansions that the kernel makes too."""
    match term:
        case Number(number):
            return constant(number)
        case Variable(name):
            return names[name]
        case Call(name, args):
            return Node("call", tuple(from_term(arg, names) for arg in args), label=name)
        case Sum(body, index, low, high):
            closed, parameters = in_slots(body, index)
            limits = from_term(low, names), from_term(high, names)
            return Node("sum", (*limits, *(names[name] for name in parameters)), label=closed)
        case Apply(function, args):
            trees = tuple(from_term(arg, names) for arg in args)
            expansion = FUNCTIONS[function].expansion(*slots(len(args)))
            if expansion is not None:
                return at_slots(expansion, trees)
            if (operation := OPERATIONS.get(function, function)) in COQ_NAMES:
                return Node(operation, trees)
    raise NotExported(f"Coq's libraries have nothing for {term}")


def at_slots(term: Term, args: Iterable[Tree]) -> Tree:
    return from_term(term, {f"#{place}": arg for place, arg in enumerate(args)})


def summand(total: Node, index: Tree) -> Tree:
    if not isinstance(total.label, Term):
        raise TypeError(f"{total.operation} is not a sum")
    return at_slots(total.label, [index, *total.args[2:]])


def from_atom(inner: Atom, args: Iterable[Tree] | None = None) -> Tree:
    trees = tuple(inner.args if args is None else args)
    if inner.is_variable:
        return inner.value
    if inner.kind == "base":
        return trees[0]
    if inner.kind not in (*COQ_NAMES, "sum", "call"):
        raise NotExported(f"the proof uses {inner.kind}, which Coq's libraries lack")
    return Node(inner.kind, trees, label=inner.label)


def own_power(inner: Atom, exponent: Exponent) -> Tree:
    return raised(inner.value, exponent)


def from_monomial(m: Monomial, power: Power = own_power) -> Tree:
    return folded("*", (power(*pair) for pair in m.powers.items()), ONE)


def from_polynomial(polynomial: Polynomial, part: Callable[[Monomial], Tree]) -> Tree:
    terms = (
        constant(c) if m is UNIT else part(m) if c == 1 else node("*", constant(c), part(m))
        for m, c in polynomial.items()
    )
    return folded("+", terms, ZERO)


def from_value(value: Value, power: Power) -> Tree:
    top, bottom = (
        from_polynomial(side, lambda m: from_monomial(m, power))
        for side in (value.top, value.bottom)
    )
    return top if len(value.bottom) == 1 else node("*", top, node("inv", bottom))


@lru_cache(maxsize=20_000)
def definition(value: Value) -> Tree:
    """One level of a value. A number and a variable are their own definitions."""
    inner = lone_atom(value)
    return from_atom(inner) if inner else from_value(value, own_power)


def replaced(value: Value, new: Mapping[Atom, Callable[[Exponent], Tree]]) -> Tree:
    """The value, unfolded as far as these atoms, with a tree for each of their powers."""

    def power(inner: Atom, exponent: Exponent) -> Tree:
        if inner in new:
            return new[inner](exponent)
        if inner.inside.isdisjoint(new):
            return own_power(inner, exponent)
        return raised(from_atom(inner, (replaced(arg, new) for arg in inner.args)), exponent)

    return value if value.atoms.isdisjoint(new) else from_value(value, power)


def substituted(value: Value, new: Mapping[Atom, Tree]) -> Tree:
    return replaced(value, {inner: _powers_of(tree) for inner, tree in new.items()})


def _powers_of(tree: Tree) -> Callable[[Exponent], Tree]:
    return lambda exponent: raised(tree, exponent)


def letter(name: str) -> Value:
    """A real variable of the exporter's own. No certificate can label a variable with a term."""
    return atom("real", label=Variable(name)).value


@lru_cache(maxsize=50_000)
def variables_in(tree: Tree) -> frozenset[Atom]:
    if isinstance(tree, Value):
        return frozenset(inner for inner in tree.atoms if inner.is_variable)
    return frozenset().union(*map(variables_in, tree.args))


def evaluated(tree: Tree) -> Value:
    """The kernel's value of a tree that is all arithmetic."""
    if isinstance(tree, Value):
        return tree
    args = list(map(evaluated, tree.args))
    return args[0] ** tree.degree if tree.operation == "^" else ARITHMETIC[tree.operation](*args)


def numeral(number: Exponent) -> str:
    if number.denominator > 1:
        return f"({digits(number.numerator)} / {digits(number.denominator)})"
    return digits(number.numerator) if number >= 0 else f"({digits(number.numerator)})"


def spelled(tree: Tree, leaf: Callable[[Value], str], function: Callable[[Node], str]) -> str:
    """Coq's text, in brackets unless it is one word."""
    if isinstance(tree, Value):
        return leaf(tree)
    args = [spelled(arg, leaf, function) for arg in tree.args]
    if tree.operation == "^":
        prefix = "" if tree.degree <= MAX_PLAIN_EXPONENT else "Pos.to_nat "
        return f"({args[0]} ^ {prefix}{tree.degree})"
    if tree.operation in ("+", "-", "*", "/"):
        first = tree.args[0]
        is_chain = isinstance(first, Node) and first.operation == tree.operation
        return f"({args[0][1:-1] if is_chain else args[0]} {tree.operation} {args[1]})"
    return applied(function(tree), *args)


def applied(function: str, *args: object) -> str:
    return f"({' '.join([function, *map(str, args)])})" if args else function
