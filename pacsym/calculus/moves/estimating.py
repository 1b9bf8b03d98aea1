"""An atom gives way to a bound on it, or a multiple of a fact is taken off the goal."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from pacsym.calculus.bodies import (
    closure_of,
    closures,
    is_opaque,
    letters,
    linear_closures,
    slope_in,
)
from pacsym.calculus.convergence import is_finite
from pacsym.calculus.frames import Frame, statement
from pacsym.calculus.gathering import gathered
from pacsym.calculus.independence import factorised
from pacsym.calculus.lifting import body_of, bounded_above, by_positivity, enclosing
from pacsym.calculus.matching import instance_facts
from pacsym.calculus.scalar import implication
from pacsym.kernel.closures import Closure
from pacsym.kernel.facts import NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact, conditions
from pacsym.kernel.rules import replacing
from pacsym.kernel.values import ONE, Value, atom
from pacsym.prove.algebra import (
    mentions,
    of_monomial,
    outer_atoms,
    put,
    solutions,
)
from pacsym.prove.explanation.outline import tell
from pacsym.prove.state.budget import Move


def suprema(frame: Frame, goal: Fact, depth: int) -> Iterator[Move]:
    for whole in closures(goal.value, "Sup"):
        slope = slope_in(goal.value, whole.atom)
        if slope is not None and frame.holds(Fact(-slope, POSITIVE)):
            yield partial(_by_least, frame, goal, whole, -slope, depth)


def _by_least(frame: Frame, goal: Fact, whole: Closure, factor: Value, depth: int) -> bool:
    bound = goal.value / factor + whole.value
    if not bounded_above(frame, whole, bound, goal.signs, depth - 1):
        return False
    fact = Fact(bound - whole.value, goal.signs)
    return frame.proofs.knows(goal) or frame.combine(
        goal, [(factor, fact)], 0, *frame.notes(fact.value)
    )


def by_way_of(frame: Frame, goal: Fact, steps: list[Fact], depth: int) -> bool:
    """If the goal follows from these steps and what is known, proves them."""
    theorem = implication(frame, goal, [*steps, *gathered(frame, goal.value)])
    if theorem is None or not all(frame.holds(step, depth) for step in steps):
        return False
    notes = (tell("It is enough that {}.", step, parts=frame.notes(step.value)) for step in steps)
    return frame.conclude(theorem, goal, *notes)


def isolations(frame: Frame, goal: Fact, depth: int) -> Iterator[Move]:
    """An atom under an exponential, a logarithm or a root is brought to one side."""
    name = atom("real", label="?")
    for whole in closures(goal.value):
        if slope_in(goal.value, whole.atom) is not None and whole.operator != "Sup":
            continue
        if moved := put(goal.value, whole.value, name.value):
            for end in solutions(moved[0], name)[:1]:
                for side in (end - whole.value, whole.value - end):
                    if side.monic[0] != goal.value.monic[0] and all(
                        map(frame.holds, conditions(side))
                    ):
                        yield partial(by_way_of, frame, goal, [Fact(side, goal.signs)], depth - 1)


def independence(frame: Frame, goal: Fact, depth: int) -> Iterator[Move]:
    for whole in closures(goal.value, "E"):
        if (new := factorised(frame.home(whole.value), whole)) is not None:
            notes = frame.notes(whole.value - new)
            yield partial(frame.through, goal, [(whole.value, new)], depth - 1, *notes)


def unfoldings(frame: Frame, goal: Fact, depth: int) -> Iterator[Move]:
    """A letter that names a sum or an expectation gives way to it."""
    for fact in frame.facts:
        for letter in letters(fact.value) if fact.signs == NULL and closures(fact.value) else ():
            is_bound = any(
                letter in whole.atom.inside for whole in closures(goal.value + fact.value)
            )
            slope = slope_in(fact.value, letter)
            if (
                letter.is_variable
                and letter in goal.value.atoms
                and not is_bound
                and slope
                and slope.rational
            ):
                step = letter.value, letter.value - fact.value / slope
                yield partial(frame.through, goal, [step], depth - 1, tell("Here {} is {}.", *step))


def equal_arguments(frame: Frame, goal: Fact, depth: int) -> Iterator[Move]:
    """Two values of one function are equal if its arguments are."""
    for first, second in combinations(outer_atoms(goal.value), 2):
        is_alike = (first.kind, first.label) == (second.kind, second.label) and not closure_of(
            first
        )
        gaps = [x - y for x, y in zip(first.args, second.args, strict=False) if x != y]
        for whole in closures(gaps[0]) if is_alike and len(gaps) == 1 else ():
            if (slope := slope_in(gaps[0], whole.atom)) and slope.rational:
                step = whole.value, whole.value - gaps[0] / slope
                yield partial(_by_equation, frame, goal, step, depth - 1)
                break


def _by_equation(frame: Frame, goal: Fact, step: tuple[Value, Value], depth: int) -> bool:
    equation = Fact(step[0] - step[1], NULL)
    if not frame.holds(equation, depth):
        return False
    note = tell("First, {}.", equation, parts=frame.notes(equation.value))
    return frame.through(goal, [step], depth, note)


def majorants(frame: Frame, goal: Fact, depth: int) -> Iterator[Move]:
    """Under a binder, a family gives way to what a hypothesis bounds it by, or to a chord."""
    for whole in linear_closures(goal.value):
        inner, index, body = body_of(frame, whole)
        stated = [inner.normal_fact(f) for f in instance_facts(inner, [body]) if not statement(f)]
        for letter in letters(body):
            if letter.is_variable or not mentions(letter, index):
                continue
            lines = (
                (fact, slope_in(fact.value, letter)) for fact in stated if fact.signs != NONZERO
            )
            ends = dict.fromkeys(
                letter.value - fact.value / slope for fact, slope in lines if slope
            )
            moved = {end: found[0] for end in ends if (found := put(body, letter.value, end))}
            bodies = list(moved.values())
            still = [end for end in moved if index not in end.atoms]
            if len(still) == 2 and slope_in(body, letter) is None:
                a, b = still
                bodies.insert(0, moved[a] + (letter.value - a) * (moved[b] - moved[a]) / (b - a))
            for new in bodies:
                yield partial(_by_majorant, frame, goal, whole, new, depth)


def _by_majorant(frame: Frame, goal: Fact, whole: Closure, new: Value, depth: int) -> bool:
    inner, index, body = body_of(frame, whole)
    slope = slope_in(goal.value, whole.atom)
    for side in (ONE, -ONE):
        if slope is not None and not frame.holds(Fact(-side * slope, NONNEGATIVE)):
            continue
        if not inner.holds(Fact(side * (new - body), NONNEGATIVE)):
            continue
        other = enclosing(inner, whole, new, index)
        terms = ((side, other.value), (-side, whole.value))
        if (
            not is_finite(frame, other)
            or (fact := by_positivity(frame, terms, NONNEGATIVE)) is None
        ):
            return False
        if slope is not None:
            note = tell("First, {}.", fact, parts=frame.notes(fact.value))
            return frame.combine(goal, [(-side * slope, fact)], depth - 1, note)
        changed = Fact(frame.normal(replacing(whole.value, other.value)(goal.value)), goal.signs)
        return by_way_of(frame, goal, [frame.normal_fact(fact), changed], depth - 1)
    return False


def subtractions(frame: Frame, goal: Fact, depth: int) -> Iterator[Move]:
    """The multiple is one that makes a term of the fact cancel one of the goal."""
    for fact in gathered(frame, goal.value):
        if (
            fact.signs == NONZERO
            or not closures(fact.value)
            or (len(fact.value.top) == 1 and fact.signs != NULL)
        ):
            continue
        if (subtractions, fact) in frame.search.unfinished:
            continue
        multiples = []
        for ours, c in goal.value.top.items():
            for theirs, d in fact.value.top.items():
                shared = {a for a in theirs.powers if a.is_variable or a.inside or is_opaque(a)}
                main = {a for a in shared if not a.is_variable} or shared
                if (main and main <= ours.powers.keys()) or (
                    not theirs.powers and not any(map(is_opaque, letters(of_monomial(ours))))
                ):
                    multiples.append(
                        Value({ours: c})
                        / Value({theirs: d})
                        * Value(fact.value.bottom)
                        / Value(goal.value.bottom)
                    )
        for multiple in dict.fromkeys(multiples):
            if all(map(frame.holds, conditions(multiple))):
                yield partial(_subtract, frame, goal, multiple, fact, depth)


def _subtract(frame: Frame, goal: Fact, multiple: Value, fact: Fact, depth: int) -> bool:
    frame.search.unfinished.add(key := (subtractions, fact))
    try:
        note = tell("Use that {}.", fact, parts=frame.notes(fact.value))
        return frame.combine(goal, [(multiple, fact)], depth - 1, note)
    finally:
        frame.search.unfinished.discard(key)
