"""The facts about the atoms of a goal: hypotheses at the right points, signs, and bounds."""

from collections.abc import Iterator

from pacsym.calculus.bodies import (
    arguments,
    closure_of,
    closures,
    is_opaque,
    letters,
    linear_closures,
    points,
    unit_on,
)
from pacsym.calculus.convergence import is_finite
from pacsym.calculus.frames import Frame, statement, upright
from pacsym.calculus.lifting import body_of, by_induction, by_positivity, element, enclosing, mass
from pacsym.calculus.matching import instance_facts
from pacsym.calculus.norms import cauchy_schwarz, norm_facts
from pacsym.calculus.ranges import term_of
from pacsym.calculus.scalar import by_schema, related
from pacsym.kernel.closures import Closure
from pacsym.kernel.facts import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact
from pacsym.kernel.functionals import LINEAR
from pacsym.kernel.values import ONE, Value
from pacsym.prove.algebra import all_atoms, exponents_of, linear_in, outer_atoms
from pacsym.prove.antiderivatives import pieces
from pacsym.prove.explanation.outline import tell

MOST_POINTS = 3


def gathered(frame: Frame, goal: Value) -> list[Fact]:
    """Each is proved in the frame, and in normal form."""
    key = (gathered, frozenset(goal.atoms), len(frame.facts))
    return frame.once(key, lambda: _gather(frame, goal), related(goal, frame.facts))


def _gather(frame: Frame, goal: Value) -> list[Fact]:
    facts = dict.fromkeys(frame.facts)

    def add(found: Iterator[Fact] | list[Fact]) -> None:
        plain = (upright(frame.normal_fact(fact)) for fact in found if not statement(fact))
        facts.update(dict.fromkeys(fact for fact in plain if fact.value.rational is None))

    # A root cannot be rewritten before the sign of what it holds is known, which may come later.
    add([fact for fact in frame.facts if frame.rewrites(fact.value)[1]])

    def live() -> list[Value]:
        return [goal, *(fact.value for fact in related(goal, facts))]

    def atoms(*operators: str) -> list[Closure]:
        return list({w.atom: w for value in live() for w in closures(value, *operators)}.values())

    if not any(is_opaque(letter) for value in live() for letter in letters(value)) and not closures(
        goal
    ):
        return related(goal, facts)
    add(instance_facts(frame, live()))
    for whole in linear_closures(goal):
        add(_of(frame, lifted, whole))
    wanted = arguments([goal, *(fact.value for fact in frame.cases)])
    for whole in atoms("Sup"):
        own = [index.value for index in frame.indices if index.is_integer == whole.is_discrete]
        candidates = list(dict.fromkeys([*points(whole, wanted)[:MOST_POINTS], *own]))
        add([fact for point in candidates if (fact := element(frame, whole, point))])
    for whole in closures(goal, "Sum"):
        candidates = [
            p for p in points(whole, wanted)[:MOST_POINTS] if p.atoms and p not in whole.limits[1:]
        ]
        add([fact for point in candidates if (fact := term_of(frame, whole, point))])
    everywhere = {w.atom: w for fact in facts for w in closures(fact.value, "Norm")}
    for whole in atoms("Norm"):
        add(
            norm_facts(
                frame, whole, list(({w.atom: w for w in atoms("Norm")} | everywhere).values())
            )
        )
    add(_inner_products(frame, goal, [goal, *(fact.value for fact in facts)]))
    add(instance_facts(frame, live()))
    add([square for fact in related(goal, facts) for square in _squared(frame, fact, goal)])
    add([square for fact in related(goal, facts) for square in _without_root(frame, fact, goal)])
    for whole in atoms():
        add(_of(frame, signs, whole))
    for radicand in _radicands(live()):
        if (
            radicand != goal
            and closures(radicand)
            and frame.proofs.knows(Fact(radicand, NONNEGATIVE))
        ):
            add([Fact(radicand, frame.proofs.known(radicand))])
    return related(goal, facts)


def _of(frame: Frame, find, whole: Closure) -> list[Fact]:  # type: ignore[no-untyped-def]
    home = frame.home(whole.value)
    return home.once((find, whole.atom), lambda: list(find(home, whole)), [])


def _squared(frame: Frame, fact: Fact, goal: Value) -> Iterator[Fact]:
    """A bound on an absolute value is one on the square, for a goal that has no absolute value."""
    for size in outer_atoms(fact.value):
        line = (
            linear_in(fact.value, size) if size.kind == "max" and size not in goal.atoms else None
        )
        if line and line[0] == 1 and line[1].rational and size.args[0] == -size.args[1]:
            for op, side in ((">=", ONE), ("<=", -ONE)):
                a, b = size.args[0], line[2]
                square = Fact(side * (a * a - b * b), NONNEGATIVE)
                if frame.proofs.knows(Fact(side * (size.value - b), NONNEGATIVE)):
                    theorem = by_schema(f"a**2 {op} b**2", f"abs(a) {op} b, b >= 0", a=a, b=b)
                    if frame.proofs.knows(square) or frame.conclude(theorem, square):
                        yield square


def _without_root(frame: Frame, fact: Fact, goal: Value) -> Iterator[Fact]:
    """A bound on a norm is one on its square, for a goal that has only the square."""
    if len(fact.value.top) != 2 or fact.signs in (NULL, NONZERO):
        return
    gap = -fact.value if fact.signs & NEGATIVE else fact.value
    for monomial, coefficient in gap.top.items():
        roots = [a for a, power in monomial.powers.items() if power % 1 and closures(a.value)]
        is_wanted = not any(power % 1 for a in roots for power in exponents_of(goal, a))
        a = -Value({monomial: coefficient}) / Value(gap.bottom)
        if coefficient < 0 and roots and is_wanted and frame.holds(Fact(a, NONNEGATIVE)):
            square = Fact((gap + a) ** 2 - a * a, NONNEGATIVE)
            theorem = by_schema("a**2 <= b**2", "0 <= a <= b", a=a, b=gap + a)
            if frame.proofs.knows(square) or frame.conclude(theorem, square):
                yield square


def _radicands(values: list[Value]) -> list[Value]:
    found = (
        inner.args[0] for value in values for inner in all_atoms(value) if inner.kind == "base"
    )
    return list(dict.fromkeys(found))


def _inner_products(frame: Frame, goal: Value, values: list[Value]) -> Iterator[Fact]:
    rooted = [
        whole.value
        for value in values
        for whole in linear_closures(value)
        if any(exponent != 1 for exponent in exponents_of(value, whole.atom))
        or any(
            whole.atom in m.powers and len([a for a in m.powers if closure_of(a)]) > 1
            for m in value.top
        )
    ]
    sums = [
        value for value in dict.fromkeys([*_radicands(values), *rooted]) if linear_closures(value)
    ]
    if not sums:
        return
    wanted = {whole.atom for value in values for whole in closures(value)}
    sums += [
        w.value for w in linear_closures(goal) if w.value not in sums and not _radicands(values)
    ]
    ranges = {(w.form, *w.limits): w for w in linear_closures(goal)}
    for like in ranges.values():
        yield from cauchy_schwarz(frame, like, sums, wanted)


def signs(frame: Frame, whole: Closure) -> Iterator[Fact]:
    """The sign that the body gives an atom, and that a probability is at most 1."""
    if whole.operator not in (*LINEAR, "Product", "Sup") or (
        whole.operator == "Sum" and not is_opaque(whole.atom)
    ):
        return
    inner, _index, body = body_of(frame, whole)
    for side in (ONE, -ONE):
        if not inner.holds(Fact(side * body, NONNEGATIVE)):
            continue
        is_strict = all(
            map(frame.plainly, whole.width(NONNEGATIVE if whole.is_discrete else POSITIVE))
        )
        found = POSITIVE if is_strict and inner.holds(Fact(side * body, POSITIVE)) else NONNEGATIVE
        if whole.operator in LINEAR:
            if fact := by_positivity(frame, ((side, whole.value),), found):
                yield fact
        elif whole.operator == "Sup" and side == ONE:
            point = whole.low if whole.low is not None else ONE
            if (fact := element(frame, whole, point)) and frame.combine(
                goal := Fact(whole.value, found), [(ONE, fact)]
            ):
                yield goal
        elif side == ONE:
            low, high = whole.limits
            if by_induction(
                frame,
                lambda last: Fact(whole._replace(high=last).value, NONNEGATIVE),
                low - ONE,
                high,
                0,
            ):
                yield Fact(whole.value, NONNEGATIVE)
        break
    is_chance = whole.operator == "E" and all(
        a.kind == ">" or a.kind.startswith(("all", "Product")) for a in outer_atoms(body)
    )
    if (
        is_chance
        and mass(frame, whole)
        and (
            fact := by_positivity(
                frame, ((-ONE, whole.value), (ONE, unit_on(whole).value)), NONNEGATIVE
            )
        )
    ):
        yield fact


def lifted(frame: Frame, whole: Closure) -> Iterator[Fact]:
    """The hypotheses that are linear in the atom's body, summed or averaged over its range."""
    inner, index, body = body_of(frame, whole)
    for fact in map(inner.normal_fact, instance_facts(inner, [body])):
        if (
            fact.signs == NONZERO
            or statement(fact)
            or body.monic[0] not in pieces(fact.value, index)
        ):
            continue
        total = enclosing(inner, whole, fact.value, index)
        if is_finite(frame, total) and (
            found := by_positivity(frame, ((ONE, total.value),), fact.signs | NULL)
        ):
            frame.proofs.annotate(found.value, tell("From the hypothesis, {}.", found))
            yield found
