"""The order in which the moves are tried."""

from collections.abc import Iterator

from pacsym.calculus.bodies import closure_of, closures, is_opaque
from pacsym.calculus.convergence import converges
from pacsym.calculus.frames import Frame, statement
from pacsym.calculus.gathering import gathered
from pacsym.calculus.independence import are_independent
from pacsym.calculus.lifting import by_positivity, for_every
from pacsym.calculus.moves import cases, counting, estimating, merging
from pacsym.calculus.scalar import follows
from pacsym.kernel import Rejected
from pacsym.kernel.closures import Closure
from pacsym.kernel.facts import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, Fact
from pacsym.kernel.functions import lone_atom
from pacsym.kernel.values import ONE
from pacsym.prove.state.budget import Move
from pacsym.terms.binders import FINITE

# Those that lose nothing, or little, come first.
_MOVES = (
    estimating.suprema,
    cases.unions,
    estimating.independence,
    estimating.unfoldings,
    merging.merges,
    merging.tangents,
    merging.norms_inside,
    counting.cuts,
    cases.on_maxima,
    estimating.majorants,
    estimating.isolations,
    estimating.subtractions,
    counting.inductions,
)
_FOR_EQUATIONS = (
    estimating.equal_arguments,
    estimating.independence,
    merging.merges,
    counting.cuts,
    counting.inductions,
)


def solve(frame: Frame, goal: Fact, depth: int) -> bool:
    if whole := statement(goal):
        return _stated(frame, whole, depth)
    if not closures(goal.value) and frame.plainly(goal):
        return True
    if not any(map(is_opaque, goal.value.atoms)) and _among_numbers(frame, goal):
        return True
    if goal.signs == NONZERO and _is_other_value(frame, goal):
        return True
    if steps := frame.rewrites(goal.value)[1]:
        return frame.through(goal, steps, depth) or _is_squared_length(frame, goal)
    if (by_cases := cases.on_indicator(frame, goal, depth)) is not None:
        return by_cases
    if frame.once(
        (follows, goal, frame.search.scalar_steps),
        lambda: follows(frame, goal, gathered(frame, goal.value)),
    ):
        return True
    if goal.signs == NONZERO:
        return any(frame.holds(Fact(side, POSITIVE), depth) for side in (goal.value, -goal.value))
    if not depth or not closures(goal.value):
        return False
    if goal.signs == NULL:
        sides = (Fact(side, NONNEGATIVE) for side in (goal.value, -goal.value))
        return _any(_moves(frame, goal, depth, _FOR_EQUATIONS)) or all(
            frame.holds(side, depth) for side in sides
        )
    return _any(_moves(frame, goal, depth, _MOVES))


def _among_numbers(frame: Frame, goal: Fact) -> bool:
    """A side condition seldom needs the facts about families, which are dear to gather."""
    plain = [fact for fact in frame.facts if not any(map(is_opaque, fact.value.atoms))]
    return not any(a.kind in (">", "pow", "sum") for a in goal.value.atoms) and follows(
        frame, goal, plain
    )


def _is_squared_length(frame: Frame, goal: Fact) -> bool:
    """Once it is multiplied out, the sign of what stands in a norm is hard to see."""
    whole = closure_of(inner) if (inner := lone_atom(goal.value)) else None
    if whole is None or whole.operator != "dot" or goal.signs != NONNEGATIVE:
        return False
    is_square = len(set(whole.body.children)) == 1
    if not (is_square and by_positivity(frame, ((ONE, whole.value),), NONNEGATIVE)):
        return False
    # Later goals meet it multiplied out.
    frame.normal_fact(goal)
    return True


def _is_other_value(frame: Frame, goal: Fact) -> bool:
    """An indicator that is known to be 0 is not 1, and one that is 1 is not 0."""
    value = goal.value.monic[0]
    for shift, sign in ((ONE, NEGATIVE), (-ONE, POSITIVE)):
        if frame.proofs.known(value + shift) == NULL:
            parts = [[(Fact(value + shift, NULL), 1)], [(Fact(-shift, sign), 1)]]
            return frame.by_sum(Fact(value, sign), parts)
    return False


def _stated(frame: Frame, whole: Closure, depth: int) -> bool:
    if whole.operator == "all":
        return for_every(frame, whole, depth)
    if whole.operator == "independent":
        return are_independent(frame, whole)
    return converges(frame, whole._replace(operator=whole.operator.removeprefix(FINITE)), depth)


def _moves(frame: Frame, goal: Fact, depth: int, kinds) -> Iterator[Move]:  # type: ignore[no-untyped-def]
    for kind in kinds:
        try:
            yield from kind(frame, goal, depth)
        except Rejected:
            continue


def _any(moves: Iterator[Move]) -> bool:
    for move in moves:
        try:
            if move():
                return True
        except Rejected:
            continue
    return False
