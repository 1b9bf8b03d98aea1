"""Whether a claim seems to hold, in worlds that are bent to meet its conditions.

This takes milliseconds, where the search for a proof takes seconds to give up. It only chooses
what the checker is asked.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from pacsym.referee.worlds import (
    Cell,
    Indices,
    Rule,
    Setting,
    World,
    are_close,
    compiled,
    points_of,
)
from pacsym.terms import Apply, Binder, Call, Claim, Relation, Term, Variable
from pacsym.terms.binders import Over, conjuncts, implication, is_over
from pacsym.terms.claims import SIGNS
from pacsym.terms.parts import parts_of

_ENOUGH = 40
_MOST_WORLDS = 70
# After so many worlds of which none met the conditions, no more are tried.
_HOPELESS = 14
# How many numbers one trial may read.
_MOST_WORK = 40_000
_PASSES = 5
_MOST_TRIES = 3
_SECANT_STEPS = 12
_DOUBT = 4e-9
# Far more than the doubt, or a step could fail at a point that only seems to meet its conditions.
_LEAST_SLACK = 1e-4
_DENIED = {"<": ">", "<=": ">", ">=": "<", ">": "<"}
_NO_VALUE = (ArithmeticError, ValueError)


@dataclass
class Trial:
    # In how many worlds the conditions and the claim held, and one in which only the former did.
    held: int = 0
    failure: World | None = None
    # How often each condition could not be met.
    unmet: Counter[Relation] = field(default_factory=Counter)

    @property
    def has_worlds(self) -> bool:
        return bool(self.held or self.failure)

    @property
    def is_convincing(self) -> bool:
        return self.failure is None and self.held >= _ENOUGH // 2

    @property
    def passed(self) -> bool:
        return self.failure is None and self.held >= _ENOUGH // 10


@lru_cache(maxsize=256)
def tried(claim: Claim) -> Trial:
    setting, random, trial = _setting(claim), Random(0), Trial()
    # Equations go first, since they leave no choice.
    conditions = sorted(claim.domain.conditions, key=lambda link: not _is_equation(link))
    denials = [_denial(link) for link in claim.relations if link.op in _DENIED]
    world, work = World(setting, random), 0
    for count in range(_MOST_WORLDS):
        work += world.work
        if trial.held >= _ENOUGH or work > _MOST_WORK or (count >= _HOPELESS and not trial.held):
            break
        world = World(setting, random)
        bending = _Bending(world)
        # Every other world is also bent towards a failure.
        if denials and count % 2:
            bending.meet([*conditions, random.choice(denials)], _PASSES - 2)
        if (unmet := bending.meet(conditions, _PASSES)) is not None:
            trial.unmet[unmet] += 1
            continue
        with suppress(*_NO_VALUE):
            if not all(holds_in(link, world) for link in claim.relations):
                trial.failure = world
                break
            trial.held += 1
    return trial


def _denial(link: Relation) -> Relation:
    return Relation(link.left, _DENIED[link.op], link.right)


def holds_in(link: Relation, world: World) -> bool:
    return _test(link.event)(world, {}, None)


Test = Callable[[World, Indices, "_Bending | None"], bool]


class _Bending:
    """Changes the numbers of a world, one at a time, to meet conditions."""

    def __init__(self, world: World) -> None:
        self.world, self.random = world, world.random
        # The cells that an equation has set.
        self.settled: set[Cell] = set()
        # A step most often fails where the facts leave no slack.
        self.tightens = self.random.random() < 0.5

    def meet(self, conditions: Sequence[Relation], passes: int) -> Relation | None:
        """A condition that still fails, if there is one."""
        unmet = None
        for _ in range(passes):
            unmet = None
            for link in conditions:
                try:
                    is_met = _test(link.event)(self.world, {}, self)
                except _NO_VALUE:
                    is_met = False
                unmet = unmet if is_met else link
            self.tightens = False
            if unmet is None:
                break
        return unmet

    def mend(self, left: Term, op: str, right: Term, at: Indices, read: list[list[Cell]]) -> None:
        """`read` has the cells that each side depends on."""
        world, first, second = self.world, compiled(left), compiled(right)
        is_tight = op == "==" or (len(op) == 2 and self.random.random() < 0.6)
        slack = 0.0 if is_tight else max(self.random.random() ** 3, _LEAST_SLACK)
        slack *= -1 if "<" in op else 1
        for cell in self._choices(read, op == "==")[:_MOST_TRIES]:
            share = slack / 10 if cell[0] in world.setting.sizes else slack
            target = share * (abs(second(world, at)) + 0.1)
            if self._solve(cell, lambda: first(world, at) - second(world, at) - target):  # noqa: B023
                self.settled.update([cell] * (op == "=="))
                return

    def _choices(self, read: list[list[Cell]], is_equation: bool) -> list[Cell]:
        """Mostly a side that has one cell, and whole numbers last."""
        setting = self.world.setting
        sides = [list(dict.fromkeys(side)) for side in read]
        lone = [side[0] for side in sides if len(side) == 1 and side[0][0] not in setting.sizes]
        cells = list(dict.fromkeys([*sides[0], *sides[1]]))
        self.random.shuffle(cells)
        if is_equation or self.random.random() < 0.8:
            cells = list(
                dict.fromkeys(
                    [*(lone if is_equation else self.random.sample(lone, len(lone))), *cells]
                )
            )
        is_free = {c: c in lone or c[0] not in setting.integers for c in cells}
        return sorted(
            cells, key=lambda c: (not is_free[c], c in self.settled and c not in lone[:1])
        )

    def _solve(self, cell: Cell, gap: Callable[[], float]) -> bool:
        """By secants, which take one step if the gap is linear in the cell."""
        start = self.world.cells[cell]
        x, at_x, y = start, gap(), start * 1.1 + 0.01
        with suppress(*_NO_VALUE):
            for _ in range(_SECANT_STEPS):
                self.world.put(cell, y)
                if abs(at_y := gap()) < 1e-12 * (1 + abs(y)):
                    if cell[0] in self.world.setting.integers:
                        # Away from where it failed.
                        y = float(math.ceil(y - 1e-9) if y > start else math.floor(y + 1e-9))
                    self.world.put(cell, y if abs(y) < 1e6 else start)
                    return abs(y) < 1e6
                x, at_x, y = y, at_y, y - at_y * (y - x) / (at_y - at_x)
        self.world.put(cell, start)
        return False


@lru_cache(maxsize=20_000)
def _test(event: Term) -> Test:
    """Whether the event holds. With a bending, what fails is mended for the next pass."""
    guard, said = implication(event)
    if guard is not None:
        supposed, then = _test(guard), _test(said)
        return lambda world, at, bending: not supposed(world, at, None) or then(world, at, bending)
    if len(parts := list(map(_test, conjuncts(event))) if _is_and(event) else []) > 1:
        return lambda world, at, bending: min([part(world, at, bending) for part in parts])
    if isinstance(event, Over) and event.operator == "all":
        points, body, index = points_of(event), _test(event.body), event.index
        return lambda world, at, bending: min(
            [body(world, {**at, index: x}, bending) for x in points(world, at)], default=True
        )
    if isinstance(event, Apply) and event.function in SIGNS:
        return _comparison(event.args[0], event.function, event.args[1])
    value = compiled(event)
    return lambda world, at, bending: value(world, at) > 0.5


def _is_and(event: Term) -> bool:
    return isinstance(event, Apply) and event.function == "and"


def _comparison(left: Term, op: str, right: Term) -> Test:
    first, second, signs = compiled(left), compiled(right), SIGNS[op]

    def test(world: World, at: Indices, bending: _Bending | None) -> bool:
        read: list[list[Cell]] = [[], []]
        world.read = read[0]
        x = first(world, at)
        world.read = read[1]
        y = second(world, at)
        if not math.isfinite(x - y):
            raise OverflowError
        # What has been bent to meet one condition is not quite exact in the next.
        doubt = 0.0 if bending else _DOUBT + 1e-6 * abs(x) * (op == "==")
        is_level = are_close(x, y) or abs(x - y) < doubt
        sign = 0 if is_level else 1 if x > y else -1
        if bending is None:
            # Whether a step is strict is left to the checker.
            return sign in signs or (sign == 0 and op != "!=")
        is_loose = sign and len(op) == 2 and bending.tightens and world.random.random() < 0.4
        if sign in signs and not (is_loose and op != "!="):
            return True
        world.read = []
        bending.mend(left, op, right, at, read)
        return False

    return test


def comparisons(link: Relation) -> Iterator[Relation]:
    """What a condition says, whatever indices it says it for."""
    event = link.event
    while is_over(event, "all"):
        event = implication(event.children[0])[1]
    for part in conjuncts(event):
        if isinstance(part, Apply) and part.function in SIGNS:
            yield Relation(part.args[0], part.function, part.args[1])


def _is_equation(link: Relation) -> bool:
    return any(part.op == "==" for part in comparisons(link))


def _setting(claim: Claim) -> Setting:
    parts = parts_of((*claim.relations, *claim.domain.conditions))
    ends = [end for part in parts if isinstance(part, Binder) for end in part.limits]
    sizes = {p.name for end in ends for p in end.subterms() if isinstance(p, Variable | Call)}
    draws = [part for whole in parts if is_over(whole, "independent") for part in whole.subterms()]
    bounds: dict[str, tuple[float, float]] = {}
    for link in claim.domain.conditions:
        for name, op, value in _bounds(link):
            low, high = bounds.get(name, (-math.inf, math.inf))
            step = float(len(op) == 1 and name in claim.domain.integers and value.is_integer())
            bounds[name] = (
                (max(low, value + step), high) if ">" in op else (low, min(high, value - step))
            )
    rules: dict[Hashable, list[Rule]] = {}
    for rule in filter(None, (Rule.of(link.event) for link in claim.domain.conditions)):
        if rule.head.name not in sizes:
            rules.setdefault(rule.head.name, []).append(rule)
    return Setting(
        claim.domain.integers,
        frozenset(sizes) & claim.domain.integers,
        frozenset(part.name for part in draws if isinstance(part, Call)),
        {name: (low, high) for name, (low, high) in bounds.items() if low <= high},
        rules,
    )


def _bounds(link: Relation) -> Iterator[tuple[str, str, float]]:
    for said in comparisons(link):
        for way in (said, said.mirrored()) if said.op not in ("==", "!=") else ():
            is_number = not any(
                isinstance(p, Variable | Call | Binder) for p in way.right.subterms()
            )
            if is_number and isinstance(way.left, Variable | Call):
                with suppress(*_NO_VALUE):
                    yield way.left.name, way.op, compiled(way.right)(None, {})  # type: ignore[arg-type]
