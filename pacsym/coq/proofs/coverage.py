"""What can be exported, and the name of what cannot."""

from collections.abc import Iterable, Iterator

from pacsym.coq.errors import NotExported
from pacsym.coq.library import paragraphs
from pacsym.coq.proofs.script import Step
from pacsym.coq.proofs.trees import COQ_NAMES, OPERATIONS
from pacsym.kernel.certificates import steps_in
from pacsym.terms import FUNCTIONS, Apply, Claim
from pacsym.terms.binders import Over
from pacsym.terms.functions import slots
from pacsym.terms.parts import calls_in, parts_of

SIGN_RULES = (
    *("arithmetic", "resolve", "instance", "rewrite", "enclose", "mean_value", "induction"),
    *("empty_sum", "last_term", "specialise"),
)
CLAIM_RULES = (
    *("establish", "axiom", "assume", "instantiate", "cut", "join", "cases", "congruence"),
    "intermediate_value",
)
# These stand in the statement as hypotheses. The library proves the other axioms that are covered.
ASSUMED_AXIOMS = ("stirling_lower", "stirling_upper")


def steps_under(last: Step, done: Iterable[Step] = ()) -> list[Step]:
    """The steps that one rests on and that are not done, each after its own, and then that one."""
    seen, found, waiting = set(done), [], [(last, False)]
    while waiting:
        step, is_ready = waiting.pop()
        if is_ready:
            found.append(step)
        elif step not in seen:
            seen.add(step)
            waiting += [(step, True), *((s, False) for s in reversed(steps_in(step.arguments)))]
    return found


def require_covered(claims: Iterable[Claim], steps: Iterable[Step] = ()) -> None:
    if lacking := dict.fromkeys(name for claim in claims for name in _lacking_in(claim)):
        raise NotExported(f"the export does not cover {', '.join(lacking)}")
    if lacking := dict.fromkeys(name for step in steps for name in _lacking_for(step)):
        raise NotExported(f"the export does not cover {', '.join(lacking)}, which the proof uses")


def is_plain(last: Step) -> bool:
    """Whether a proof is covered, and would add no hypothesis to the statement."""
    steps = steps_under(last)
    return not (assumed_axioms(steps) or any(name for s in steps for name in _lacking_for(s)))


def assumed_axioms(steps: Iterable[Step]) -> list[str]:
    used = {step.arguments[0] for step in steps if step.rule == "axiom"}
    return [name for name in ASSUMED_AXIOMS if name in used]


def _lacking_for(step: Step) -> Iterator[str]:
    if step.rule not in SIGN_RULES + CLAIM_RULES:
        yield f"the rule {step.rule}"
    elif step.rule == "axiom":
        [name] = step.arguments
        if name not in ASSUMED_AXIOMS and f"axiom_{name}" not in paragraphs("axioms"):
            yield f"the axiom {name}"


def _lacking_in(claim: Claim) -> Iterator[str]:
    relations = claim.relations + claim.domain.conditions
    for part in parts_of(relations):
        if isinstance(part, Over):
            operator = part.operator.split()[-1]
            yield {"Sum": "series", "all": '"for all"'}.get(operator, operator)
        elif isinstance(part, Apply) and not _is_covered(part):
            yield FUNCTIONS[part.function].infix[0]
    for call in calls_in(relations):
        if call.name in claim.domain.integers:
            yield f"the family of integers {call.name}"


def _is_covered(term: Apply) -> bool:
    expansion = FUNCTIONS[term.function].expansion(*slots(len(term.args)))
    if expansion is None:
        return OPERATIONS.get(term.function, term.function) in COQ_NAMES
    return all(_is_covered(part) for part in expansion.subterms() if isinstance(part, Apply))
