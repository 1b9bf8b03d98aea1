"""The normal form of the search: sums are split by linearity, and equal bodies are written alike.

An expectation, a series or an integral is split only into parts that are proved to converge.
"""

from functools import partial

from pacsym.calculus.bodies import closure_of, closures, families, is_event, is_opaque, unit_on
from pacsym.calculus.convergence import is_finite
from pacsym.calculus.frames import Frame, Rewrite
from pacsym.calculus.lifting import (
    body_of,
    bounded_above,
    by_induction,
    dominated,
    element,
    enclosing,
    equal_to,
    mass,
)
from pacsym.calculus.matching import instances
from pacsym.calculus.norms import triangle
from pacsym.calculus.primitives import closed_form
from pacsym.calculus.ranges import cancellation, without_last, written_out
from pacsym.calculus.scalar import by_schema
from pacsym.calculus.swapping import inner_factor, pulled
from pacsym.kernel import functions
from pacsym.kernel.closures import Closure
from pacsym.kernel.facts import NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE, Fact
from pacsym.kernel.functionals import LINEAR
from pacsym.kernel.translation import opened
from pacsym.kernel.values import ONE, ZERO, Atom, Value, total
from pacsym.prove.algebra import all_atoms, factor_list
from pacsym.prove.antiderivatives import pieces
from pacsym.prove.state.proofs import by_axiom
from pacsym.terms.binders import is_over


def next_rewrite(frame: Frame, value: Value) -> Rewrite | None:
    """The innermost atom that has a simpler form, and that form. The frame has the proof."""
    for inner in all_atoms(value):
        may_change = inner.kind in _LOCAL or inner.kind == "call" or closure_of(inner)
        if may_change and (new := _simpler(frame, inner)) is not None:
            return inner.value, new
    return cancellation(frame, value)


def _simpler(frame: Frame, inner: Atom) -> Value | None:
    if is_event(inner):
        return next((x for x in (ZERO, ONE) if frame.proofs.known(inner.value - x) == NULL), None)
    if inner.kind in _LOCAL:
        return frame.once((_LOCAL[inner.kind], inner), lambda: _LOCAL[inner.kind](frame, inner))
    whole = closure_of(inner)
    if whole and whole.operator in ("Sum", "Product") and whole.high is not None:
        ahead = ((whole.high - counter.value).rational for counter in frame.counters)
        is_long = (whole.high - whole.limits[0]).rational is None
        is_ahead = is_long and any(step is not None and step > 0 for step in ahead)
        shorten = partial(without_last, frame, whole)
        if is_ahead and (shorter := frame.once((without_last, inner), shorten)):
            return shorter
    home = frame.home(inner.value)
    if whole and (whole.body in frame.search.unfinished):
        return written_out(home, whole)
    return home.once(
        (_simpler, inner), lambda: _expanded(home, whole) if whole else _defined(home, inner)
    )


def _by_axiom(frame: Frame, inner: Atom, name: str, new: Value) -> Value | None:
    fact = Fact(inner.value - new, NULL)
    x, y = inner.args
    return (
        new if frame.proofs.knows(fact) or frame.conclude(by_axiom(name, x=x, y=y), fact) else None
    )


def _indicator(frame: Frame, inner: Atom) -> Value | None:
    if frame.plainly(Fact(inner.args[0], POSITIVE)):
        return _by_axiom(frame, inner, "indicator_holds", ONE)
    if frame.plainly(Fact(inner.args[0], NONPOSITIVE)):
        return _by_axiom(frame, inner, "indicator_fails", ZERO)
    return None


def _maximum(frame: Frame, inner: Atom) -> Value | None:
    x, y = inner.args
    is_positive = (
        x == -y and (power := functions.lone_power(x)) and power[0].kind in ("exp", "base")
    )
    if frame.plainly(Fact(x - y, NONNEGATIVE)) or (
        is_positive and frame.holds(Fact(x, NONNEGATIVE))
    ):
        return _by_axiom(frame, inner, "max_is_first", x)
    if frame.plainly(Fact(y - x, NONNEGATIVE)):
        return _by_axiom(frame, inner, "max_is_second", y)
    return _absolute(frame, x) if x == -y and any(map(is_opaque, x.atoms)) else None


def _absolute(frame: Frame, value: Value) -> Value | None:
    """The absolute value of a product is the product of those of its factors."""
    number, parts = factor_list(value)
    first, exponent = parts[0]
    first = number if number != ONE else first if exponent > 0 else ONE / first
    if first == value and exponent > 0:
        return None
    rest = value / first
    sizes = [functions.maximum(part, -part) for part in (value, first, rest)]
    if rest == ONE:
        new, theorem = (
            ONE / functions.maximum(ONE / value, -ONE / value),
            by_schema("abs(1/a) == 1/abs(a)", "a != 0", a=ONE / value),
        )
    else:
        new, theorem = (
            sizes[1] * sizes[2],
            by_schema("abs(a*b) == abs(a)*abs(b)", "", a=first, b=rest),
        )
    fact = Fact(sizes[0] - new, NULL)
    return new if frame.proofs.knows(fact) or frame.conclude(theorem, fact) else None


def _power(frame: Frame, inner: Atom) -> Value | None:
    x, y = inner.args
    if not frame.holds(Fact(x, POSITIVE)):
        return None
    return _by_axiom(frame, inner, "power_is_exp", functions.exp(y * functions.log(x)))


_LOCAL = {">": _indicator, "max": _maximum, "pow": _power}


def _defined(frame: Frame, member: Atom) -> Value | None:
    """What a hypothesis says the member is. A recursion is unrolled only from the next index."""
    is_next = any(
        (argument.top and list(argument.top.values())[-1] > 0 and len(argument.top) > 1)
        for argument in member.args
    )
    for found in instances(frame, [member.value]):
        for left, right in found.definitions:
            is_recursive = any(member.label in families(inner) for inner in right.atoms)
            if left == member.value and member not in right.atoms and (is_next or not is_recursive):
                return right
    return None


def _expanded(frame: Frame, whole: Closure) -> Value | None:
    if whole.operator in ("Sum", "Product") and (short := written_out(frame, whole)) is not None:
        return short
    if whole.operator in LINEAR:
        return _linear(frame, whole)
    return {"Sup": _supremum, "Norm": _norm, "Product": _product}[whole.operator](frame, whole)


def _linear(frame: Frame, whole: Closure) -> Value | None:
    if whole == unit_on(whole):
        found = mass(frame, whole)
        return found and whole.value - found.value
    inner, index, body = body_of(frame, whole)
    terms, rest = [], ZERO
    for piece, coefficient in pieces(body, index).items():
        part = enclosing(inner, whole, piece, index)
        if part.atom is whole.atom and coefficient == ONE and piece == body:
            return _mean(frame, whole) if families(whole.atom) else closed_form(frame, whole)
        if is_finite(frame, part):
            terms.append((coefficient, part))
        else:
            rest += coefficient * piece
    if rest != ZERO:
        scale = rest / rest.monic[0]
        part = enclosing(inner, whole, rest / scale, index)
        if part.atom is whole.atom or not is_finite(frame, whole):
            return None
        others = ((-c / scale, other.value) for c, other in terms)
        if not dominated(frame, part, ((ONE / scale, whole.value), *others)):
            return None
        if not families(part.atom):
            frame.remember((_simpler, part.atom), None)
        terms.append((scale, part))
    if any(part.atom is whole.atom for _, part in terms) or not equal_to(frame, whole, terms):
        return None
    for _, part in terms:
        if families(part.atom):
            home = frame.home(part.value)
            home.once((_simpler, part.atom), partial(_mean, home, part))
    return total(coefficient * part.value for coefficient, part in terms)


def _mean(frame: Frame, whole: Closure) -> Value | None:
    """What a hypothesis says the mean of a member is, also inside an inner product."""
    if whole.operator != "E":
        return None
    for found in instances(frame, [whole.value]):
        for left, right in found.definitions:
            if left == whole.value:
                return right
    for part, _ in inner_factor(frame, whole):
        if part.operator == "dot" and (moved := pulled(frame, whole, part)) is not None:
            value = frame.normal(moved.value)
            if not any(_has_mean(inner) for inner in closures(value)):
                return moved.value
    return None


def _has_mean(whole: Closure) -> bool:
    return whole.operator == "E" or any(is_over(part, "E") for part in whole.body.subterms())


def _leading(parts: dict[Value, Value]) -> Value:
    """The coefficient of one piece, which is the same piece however the index is named."""
    return parts[
        min(
            parts,
            key=lambda piece: sorted(map(str, (sorted(families(a)) for a in all_atoms(piece)))),
        )
    ]


def _supremum(frame: Frame, whole: Closure) -> Value | None:
    """What does not move comes out of a supremum, and so does a positive factor."""
    inner, index, body = body_of(frame, whole)
    parts = pieces(body, index)
    still = parts.pop(ONE, ZERO)
    if not is_finite(frame, whole):
        return None
    if not parts:
        point = index.value if whole.low is None else whole.low
        return None if whole.low is None else _between(frame, whole, still, point)
    lead = _leading(parts)
    scale = next((side for side in (lead, -lead) if frame.holds(Fact(side, POSITIVE))), ONE)
    core = enclosing(inner, whole, (body - still) / scale, index)
    if core.atom is whole.atom:
        return None
    frame.remember((_simpler, core.atom), None)
    new, found = still + scale * core.value, []
    for upper, lower, bound, factor in (
        (whole, core, (whole.value - still) / scale, ONE / scale),
        (core, whole, new, scale),
    ):
        if (fact := element(inner, upper, index.value)) is None:
            return None
        inner.combine(Fact(bound - opened(lower, index.value)[0], NONNEGATIVE), [(factor, fact)])
        if not bounded_above(frame, lower, bound, NONNEGATIVE, 0):
            return None
        found.append(Fact(bound - lower.value, NONNEGATIVE))
    frame.combine(Fact(whole.value - new, NONNEGATIVE), [(scale, found[0])])
    return new if frame.proofs.known(whole.value - new) == NULL else None


def _between(frame: Frame, whole: Closure, constant_body: Value, point: Value) -> Value | None:
    fact = element(frame, whole, point)
    if fact and frame.combine(Fact(whole.value - constant_body, NONNEGATIVE), [(ONE, fact)]):
        return constant_body if bounded_above(frame, whole, constant_body, NONNEGATIVE, 0) else None
    return None


def _norm(frame: Frame, whole: Closure) -> Value | None:
    """A factor of known sign comes out of a norm."""
    inner, index, body = body_of(frame, whole)
    lead = _leading(pieces(body, index)) if body != ZERO else ONE
    size = next((side for side in (lead, -lead) if frame.holds(Fact(side, POSITIVE))), None)
    lead, size = (ONE, ONE) if size is None else (lead, size)
    core = enclosing(inner, whole, body / lead, index)
    if core.atom is whole.atom:
        return None
    frame.remember((_simpler, core.atom), None)
    below = triangle(frame, whole, ((lead, core.value),))
    above = triangle(frame, core, ((ONE / lead, whole.value),))
    gap = whole.value - size * core.value
    if below and above:
        frame.combine(Fact(-gap, NONNEGATIVE), [(ONE, below)])
        frame.combine(Fact(gap, NONNEGATIVE), [(size, above)])
    return size * core.value if frame.proofs.known(gap) == NULL else None


def _product(frame: Frame, whole: Closure) -> Value | None:
    """A product of positive factors is the exponential of a sum. Any other is written one way."""
    inner, index, body = body_of(frame, whole)
    low, high = whole.limits
    if inner.holds(Fact(body, POSITIVE)):
        other = enclosing(inner, whole._replace(operator="Sum"), functions.log(body), index)
    elif (other := enclosing(inner, whole, body, index)).atom is whole.atom:
        return None

    def new(last: Value) -> Value:
        value = other._replace(high=last).value
        return functions.exp(value) if other.operator == "Sum" else value

    def agree(last: Value) -> Fact:
        return Fact(whole._replace(high=last).value - new(last), NULL)

    bodies = {whole.body, other.body} - frame.search.unfinished
    frame.search.unfinished |= bodies
    try:
        is_proved = by_induction(frame, agree, low - ONE, high, 0)
    finally:
        frame.search.unfinished -= bodies
    if other.operator == "Product":
        frame.remember((_simpler, other.atom), None)
    return new(high) if is_proved else None
