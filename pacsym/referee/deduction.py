"""The fewest facts from which the kernel derives a step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from pacsym import kernel
from pacsym.kernel import Proved, logic
from pacsym.prove import Attempt, prove
from pacsym.read.latex.facts import Source
from pacsym.referee.atoms import Known, atoms
from pacsym.referee.givens import Given, bearing_on, claim_on, with_ranges
from pacsym.referee.residuals import residual
from pacsym.referee.trials import Trial, holds_in, tried
from pacsym.referee.worlds import World, is_worked_out
from pacsym.terms import Claim, Relation, Sum, Term
from pacsym.terms.parts import calls_in, has_operators, parts_of

_MOST_ADDED = 9
# How many facts that turn out not to apply may be put aside before the step is left open.
_MOST_SET_ASIDE = 3
_FEW = 6
_MOST_HOPES = 2
_EFFORT, _BLIND_EFFORT = 0.6, 0.2


@dataclass(frozen=True)
class Selection:
    """Facts that have a common world, and how the step fared on them."""

    givens: tuple[Given, ...]
    trial: Trial
    # Others under which it did not fail, but in too few worlds to tell.
    hopes: tuple[tuple[Given, ...], ...] = ()


@dataclass(frozen=True)
class Deduction:
    attempt: Attempt
    # Those of the claim that was proved, and those that show the facts to apply.
    used: tuple[Given, ...]
    supporting: tuple[Given, ...] = ()


def selected(
    goal: Sequence[Relation], givens: Sequence[Given], most: int = _MOST_ADDED
) -> Selection:
    """The ranges, and then one fact after another that rules out a world where the step fails."""
    ranges = [given for given in givens if given.is_range]
    trial = tried(claim_on(goal, with_ranges(goal, [], ranges)))
    for _ in range(_MOST_SET_ASIDE):
        if trial.has_worlds or not trial.unmet:
            break
        ((unmet, _),) = trial.unmet.most_common(1)
        ranges = [given for given in ranges if unmet not in given.conditions]
        trial = tried(claim_on(goal, with_ranges(goal, [], ranges)))
    facts, waiting = list[Given](), [given for given in givens if not given.is_range]
    if trial.failure and (found := _by_notation(goal, waiting, ranges)):
        return found
    hopes = []
    for _ in range(most):
        failure = trial.failure
        promising = sorted(waiting, key=partial(_promise, mentions := _mentions(goal, facts)))
        broken = (given for given in promising if failure and not _is_met(given, failure))
        if (added := next(broken, None)) is None:
            break
        waiting.remove(added)
        if not may_apply(added, givens):
            continue
        wider = tried(claim_on(goal, with_ranges(goal, [*facts, added], ranges)))
        if wider.failure or wider.is_convincing:
            facts, trial = [*facts, added], wider
        elif wider.passed or _promise(mentions, added)[:3] < (False, True, True):
            hopes.append(tuple(with_ranges(goal, [*facts, added], ranges)))
    return Selection(tuple(with_ranges(goal, facts, ranges)), trial, tuple(hopes[:_MOST_HOPES]))


def _by_notation(
    goal: Sequence[Relation], facts: Sequence[Given], ranges: Sequence[Given]
) -> Selection | None:
    """What is evident, and then the definitions too, may be needed all at once."""
    chosen: list[Given] = []
    for source in (Source.EVIDENT, Source.DEFINITION):
        more = [x for x in facts if x.fact and x.fact.source is source and not x.owed]
        chosen += more
        if more and 1 < len(chosen) <= _MOST_ADDED:
            givens = with_ranges(goal, chosen, ranges)
            if (trial := tried(claim_on(goal, givens))).is_convincing:
                kept = fewest(goal, givens, chosen[::-1])
                return Selection(
                    tuple(with_ranges(goal, [x for x in kept if not x.is_range], ranges)), trial
                )
    return None


def may_apply(given: Given, givens: Sequence[Given]) -> bool:
    """Whether trials leave hope that the fact's own conditions hold."""
    others = [other for other in givens if not other.owed]
    open_ones = (link for link in given.owed if not any(link in x.conditions for x in others))
    return all(
        selected([link], bearing_on([link], others)).trial.failure is None for link in open_ones
    )


def _mentions(goal: Sequence[Relation], givens: Sequence[Given]) -> Counter[Term]:
    """In how many sides of the step, and in how many of these facts, each unknown stands."""
    sides = [side for link in map(residual, goal) for side in (link.left, link.right)]
    counts = Counter(atom for side in sides for atom in atoms(side))
    counts.update(atom for given in givens if not given.is_range for atom in given.atoms)
    return counts


def _promise(mentions: Counter[Term], given: Given) -> tuple[bool, bool, bool, int]:
    """Least for a fact that ties up what stands only once, and brings in little."""
    lonely = sum(mentions[atom] == 1 for atom in given.atoms)
    new = sum(not mentions[atom] for atom in given.atoms)
    defines = given.fact is not None and given.fact.source is Source.DEFINITION
    names = given.defined_names if defines else frozenset()
    unfolds = any(mentions[x] == 1 and getattr(x, "name", "") in names for x in given.atoms)
    return not lonely, new > 0, not unfolds, new - 2 * lonely


def _is_met(given: Given, world: World) -> bool:
    is_whole = not any(link.statement and link.left.is_lenient for link in given.conditions)  # type: ignore[attr-defined]
    world.work = 0
    with suppress(ArithmeticError, ValueError):
        return is_whole and all(holds_in(link, world) for link in given.conditions)
    return False


def deduced(
    goal: Sequence[Relation], givens: Sequence[Given], selection: Selection, deadline: float
) -> Deduction | None:
    for _ in range(_MOST_SET_ASIDE):
        if (found := _proved(goal, givens, selection, deadline)) is None:
            return None
        supporting: list[Given] = []
        for given in found.used:
            if (reasons := _applies(given, givens, deadline)) is None:
                givens = [other for other in givens if other != given]
                selection = selected(goal, givens)
                break
            supporting += reasons
        else:
            others = (given for given in dict.fromkeys(supporting) if given not in found.used)
            return replace(found, supporting=tuple(others))
    return None


def _applies(given: Given, givens: Sequence[Given], deadline: float) -> tuple[Given, ...] | None:
    """What shows that a fact's own conditions hold. No fact may help to show its own."""
    others = [other for other in givens if other != given and (not other.owed or other.is_range)]
    reasons: list[Given] = []
    for link in given.owed:
        if stating := [x for x in others if link in x.conditions and not x.owed]:
            reasons += stating[:1]
        elif found := deduced([link], others, selected([link], others), deadline):
            reasons += found.used + found.supporting
        else:
            return None
    return tuple(reasons)


def _proved(
    goal: Sequence[Relation], givens: Sequence[Given], selection: Selection, deadline: float
) -> Deduction | None:
    for chosen in _candidates(goal, givens, selection):
        if found := _attempted(goal, chosen, deadline):
            # The search uses what comes to hand, so it is asked again without what seems idle.
            fewer = (
                fewest(goal, found.used, found.used[::-1])
                if is_judged_by_trials(goal)
                else found.used
            )
            return (len(fewer) < len(found.used) and _attempted(goal, fewer, deadline)) or found
    return None


def _candidates(
    goal: Sequence[Relation], givens: Sequence[Given], selection: Selection
) -> Iterator[list[Given]]:
    """The sets of facts on which the prover is asked."""
    if not (selection.trial.passed or is_judged_by_trials(goal)):
        yield with_ranges(goal, [], givens)
        if facts := [given for given in givens if not given.is_range][:_FEW]:
            yield with_ranges(goal, facts, givens)
        return
    for hope in [selection.givens] * selection.trial.passed + [*selection.hopes]:
        kept = fewest(goal, hope, [given for given in hope[:-1] if not given.is_range])
        facts = [given for given in kept if not given.is_range]
        yield with_ranges(goal, facts, hope)
        # A trial may pass by luck, where a fact that it did without is needed.
        if more := _nearest(goal, facts, givens):
            yield with_ranges(goal, [*facts, *more], givens)


def _nearest(
    goal: Sequence[Relation], chosen: Sequence[Given], givens: Sequence[Given]
) -> list[Given]:
    """A few more facts, which bring in nothing new."""
    known = Known(frozenset().union(*map(atoms, goal), *(given.atoms for given in chosen)))
    others = [given for given in givens if not (given.is_range or given.owed or given in chosen)]
    assumed = (x.atoms for x in others if x.fact and x.fact.source is Source.ASSUMPTION)
    known.add(atom for found in assumed if found & atoms(goal[0]) for atom in found)
    return [given for given in others if next(known.lacking(given.atoms), None) is None][:3]


def is_judged_by_trials(goal: Sequence[Relation]) -> bool:
    """Not if its sides differ in an integral or a series, since trials do not work those out."""
    for link in goal:
        left, right = (
            {p for p in x.subterms() if not is_worked_out(p)} for x in (link.left, link.right)
        )
        if left != right:
            return False
    return True


def fewest(
    goal: Sequence[Relation], givens: Sequence[Given], doubtful: Sequence[Given]
) -> list[Given]:
    kept = list(givens)
    for given in doubtful:
        fewer = [other for other in kept if other != given]
        if not _only_defines(given) and tried(claim_on(goal, fewer)).passed:
            kept = fewer
    return kept


def _only_defines(given: Given) -> bool:
    """Trials pass over the worlds in which a term has no value, so they cannot miss this."""
    return any(link.op == "!=" or "finite" in str(link) for link in given.conditions)


def _attempted(
    goal: Sequence[Relation], givens: Sequence[Given], deadline: float
) -> Deduction | None:
    attempt = attempted(claim_on(goal, givens), deadline)
    if (proved := attempt.proved) is None:
        return None
    kept = list(givens)
    # Conventions go first, since a fact of the paper is the better reason.
    for given in sorted(givens, key=lambda given: given.fact is not None):
        fewer = [other for other in kept if other != given]
        if (leaner := on_less(proved, claim_on(goal, fewer))) is not None:
            proved, kept = leaner, fewer
    present = proved.claim.names
    kept = [given for given in kept if given.conditions or given.integers & present]
    return Deduction(replace(attempt, proved=proved), tuple(kept))


def on_less(proved: Proved, claim: Claim) -> Proved | None:
    """The same proof, if it also does for a claim with fewer conditions."""
    if claim == proved.claim:
        return proved
    with suppress(kernel.Rejected):
        return logic.establish(claim, proved.arguments[1]) if proved.rule == "establish" else None
    return None


def attempted(claim: Claim, deadline: float) -> Attempt:
    # Without the word of a trial, most searches are in vain.
    effort = _EFFORT if is_judged_by_trials(claim.relations) else _BLIND_EFFORT
    links = claim.relations + claim.domain.conditions
    if not (has_operators(links) or calls_in(links)):
        attempt = prove(claim, effort=effort, deadline=deadline)
        if attempt.proved or not any(isinstance(part, Sum) for part in parts_of(links)):
            return attempt
    # Imported here, so that scalar papers do not wait for it.
    from pacsym import calculus

    return calculus.prove(claim, effort=effort, deadline=deadline)
