"""The normal forms of logarithms, exponentials, powers, floors and the like.

A function that is right only under some facts adds them to the list `needs`.
"""

from fractions import Fraction
from functools import lru_cache
from math import factorial as exact_factorial
from math import floor as exact_floor

from flint import fmpq

from pacsym.kernel.errors import require
from pacsym.kernel.facts import NONNEGATIVE, NONZERO, Fact
from pacsym.kernel.values import (
    ZERO,
    Atom,
    Exponent,
    Value,
    atom,
    constant,
    factors,
    is_small,
    product,
    total,
)

MAX_FOLDED_FACTORIAL = 2_000
MAX_FOLDED_BINOMIAL = 16
MAX_FACTORED_BITS = 4_000
PRIME_BITS = 16


def divide(top: Value, bottom: Value, needs: list[Fact]) -> Value:
    needs.append(Fact(bottom, NONZERO))
    return top / bottom


def prime_powers(number: fmpq) -> list[tuple[Value, int]]:
    """|number| as powers of primes, except that a large factor may stay composite."""
    return [
        (constant(int(prime)), side * int(exponent))
        for part, side in ((abs(number.p), 1), (number.q, -1))
        for prime, exponent in (
            part.factor_smooth(PRIME_BITS, proved=0)
            if part.bit_length() <= MAX_FACTORED_BITS
            else [(part, 1)]
        )
    ]


@lru_cache(maxsize=10_000)
def log(value: Value) -> Value:
    """log|value|, split over the factors. Right wherever the value is not zero."""
    number, shift, polynomials = factors(value)
    parts = [(atom("log", p).value, n) for p, n in (*prime_powers(number), *polynomials)]
    of_atoms = [(_log_of_atom(a), exponent) for a, exponent in shift.powers.items()]
    return total(part * constant(n) for part, n in (*parts, *of_atoms))


def _log_of_atom(inner: Atom) -> Value:
    if inner.kind == "exp":
        return inner.args[0]
    return log(inner.args[0]) if inner.kind == "base" else atom("log", inner.value).value


@lru_cache(maxsize=10_000)
def exp(value: Value) -> Value:
    """exp, split over the terms, with exp(c*log|u|) written as |u|**c."""
    parts = []
    for m, c in value.top.items():
        exponent, term = Fraction(int(c.p), int(c.q)), Value({m: fmpq(1)}, value.bottom)
        if not is_small(exponent):
            exponent, term = Fraction(1), term.scaled(c)
        inner = lone_atom(term)
        if inner and inner.kind == "log" and inner.args[0].can_expand(exponent):
            # Nothing is needed: the logarithm is defined, so |u| is positive.
            parts.append(power(maximum(inner.args[0], -inner.args[0]), constant(exponent), []))
        else:
            parts.append(atom("exp", term).raised(exponent))
    return product(parts)


def lone_power(value: Value) -> tuple[Atom, Exponent] | None:
    """The atom and exponent of a value that is just one power of one atom."""
    if len(value.top) == len(value.bottom) == 1:
        [(m, c)] = value.top.items()
        if c == 1 and len(m.powers) == 1:
            return next(iter(m.powers.items()))
    return None


def lone_atom(value: Value) -> Atom | None:
    found = lone_power(value)
    return found[0] if found and found[1] == 1 else None


def power_needs(base: Value, exponent: Value) -> list[Fact]:
    rational = exponent.rational
    if rational is None or not base.can_expand(rational):
        return []
    wanted = ((NONZERO, rational < 0), (NONNEGATIVE, rational.denominator > 1))
    return [Fact(base, signs) for signs, is_needed in wanted if is_needed]


def power(base: Value, exponent: Value, needs: list[Fact]) -> Value:
    rational = exponent.rational
    if rational is None or not base.can_expand(rational):
        return atom("pow", base, exponent).value
    needs += power_needs(base, exponent)
    if rational.denominator == 1:
        return base**rational.numerator
    if base.rational is not None:
        require(base.rational > 0 or base.rational == 0 < rational, "a power has no real value")
        primes = prime_powers(*base.top.values()) if base.top else None
        return ZERO if primes is None else _roots(primes, rational)
    # (a**e)**r is a**(e*r) only if a is known not to be negative.
    if (lone := lone_power(base)) and (
        lone[1] == 1 or lone[1].denominator > 1 or lone[0].kind == "exp"
    ):
        return lone[0].raised(lone[1] * rational)
    return atom("base", base).raised(rational)


def _roots(primes: list[tuple[Value, int]], exponent: Fraction) -> Value:
    return product(atom("base", prime).raised(n * exponent) for prime, n in primes)


def floor(value: Value) -> Value:
    if value.rational is not None:
        return constant(exact_floor(value.rational))
    return value if value.is_integer else atom("floor", value).value


def maximum(first: Value, second: Value) -> Value:
    gap = (first - second).rational
    if gap is None:
        return atom("max", first, second).value
    return first if gap >= 0 else second


def factorial(value: Value) -> Value:
    n = value.rational
    if n is not None and n.denominator == 1 and 0 <= n <= MAX_FOLDED_FACTORIAL:
        return constant(exact_factorial(n.numerator))
    return atom("factorial", value).value


def binomial(top: Value, bottom: Value) -> Value:
    k = bottom.rational
    limit = MAX_FOLDED_BINOMIAL if top.rational is None else MAX_FOLDED_FACTORIAL
    if k is None or k.denominator > 1 or k > limit or not top.can_expand(k):
        return atom("binomial", top, bottom).value
    if k < 0:
        return ZERO
    return product((top - constant(i)) / constant(i + 1) for i in range(k.numerator))
