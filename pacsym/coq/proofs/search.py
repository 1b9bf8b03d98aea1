"""Asking pacsym's own prover for a fact that no certificate holds. Coq checks the answer too."""

from collections.abc import Sequence
from functools import lru_cache

from pacsym.coq.proofs.coverage import is_plain
from pacsym.coq.proofs.trees import variables_in
from pacsym.kernel import Rejected
from pacsym.kernel.facts import Fact
from pacsym.kernel.precision import precision
from pacsym.kernel.theorems import Theorem

STEPS = 250


def searched(facts: Sequence[Fact], goal: Fact) -> Theorem | None:
    """A theorem that gives the goal from some of the facts."""
    if _has_call(goal):
        return None
    usable = [fact for fact in facts if not _has_call(fact)]
    reached, size = set(variables_in(goal.value)), -1
    while size < len(reached):
        size = len(reached)
        for fact in usable:
            if not reached.isdisjoint(variables_in(fact.value)):
                reached |= variables_in(fact.value)
    return _searched(tuple(f for f in usable if variables_in(f.value) <= reached), goal)


def _has_call(fact: Fact) -> bool:
    return any(inner.kind == "call" for inner in fact.value.atoms)


@lru_cache(maxsize=4_096)
def _searched(facts: tuple[Fact, ...], goal: Fact) -> Theorem | None:
    # Many exports need no search, and loading it takes longer than they do.
    from pacsym.prove.attempt import prove_fact
    from pacsym.prove.state.budget import Budget, OutOfSteps
    from pacsym.prove.state.points import BITS

    try:
        with precision(BITS):
            theorem, _ = prove_fact(facts, goal, Budget(2 * STEPS, None), STEPS)
    except (OutOfSteps, Rejected, RecursionError):
        return None
    return theorem if theorem and is_plain(theorem) else None
