"""All the steps of a paper, in order. One that looks wrong is no fact for those after it."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

from pacsym.decide.batch import decide_guarded, repaired, within_limits
from pacsym.decide.outcome import Outcome, Task
from pacsym.decide.settings import REPAIR_TIMES, Settings
from pacsym.read.glossary import Glossary
from pacsym.read.latex.document import Document
from pacsym.read.latex.facts import Fact
from pacsym.read.latex.steps import PaperStep
from pacsym.read.letters import Habits
from pacsym.referee.annotated import as_declared, declared_grounds, is_annotated
from pacsym.referee.sites import names
from pacsym.referee.verdicts import Judgement, judged, unjudged
from pacsym.repair import slips
from pacsym.terms import Claim
from pacsym.verify.pages import proved_steps
from pacsym.workers import in_order

# How far a fact may lie from a step, counted in facts that share a name, and how many are kept.
_REACH = 3
_MOST_FACTS = 120
_REPAIR_STEPS = 700


def check_paper(
    document: Document,
    *,
    conventions: bool = True,
    jobs: int | None = None,
    executor: Executor | None = None,
    **options: Any,
) -> Iterator[Outcome]:
    """One outcome for each step. The options are those of `check_many`."""
    settings, steps = Settings.read(**options), document.steps
    declared = {n: step.declared for n, step in enumerate(steps) if step.declared}
    argued = proved_steps(declared, jobs=jobs, executor=executor, **options | {"repair": False})
    seen, withdrawn = set[int](), set[int]()

    def questions(positions: Sequence[int]) -> Iterator[PaperStep]:
        for step in (steps[n] for n in positions if n not in argued):
            facts = [fact for fact in step.facts if withdrawn.isdisjoint(fact.steps)]
            yield _trimmed(replace(step, conventions=conventions and step.conventions), facts)

    def note(position: int, outcome: Outcome) -> None:
        seen.add(position)
        if outcome.suspect or outcome.verdict.failed:
            withdrawn.add(position)

    def again(position: int, judgement: Judgement) -> Judgement:
        if judgement.rests_on & withdrawn:
            (judgement,) = in_order(check, questions([position]), 1, executor)
        return judgement

    # The steps are checked side by side, and so some before a step that they use is withdrawn.
    check = partial(_checked, settings=settings)
    judgements = in_order(check, questions(range(len(steps))), jobs, executor)
    for position, (step, name) in enumerate(zip(steps, _ids(steps), strict=True)):
        if position in argued:
            judgement = Judgement(replace(argued[position], facts=declared_grounds(step)))
        else:
            judgement = next(judgements)
            # A lemma that is stated later is looked at before it is relied on.
            while later := sorted(
                {n for n in judgement.rests_on if n > position} - seen - {*argued}
            ):
                for n, ahead in zip(
                    later, in_order(check, questions(later), 1, executor), strict=True
                ):
                    note(n, ahead.outcome)
                judgement = again(position, judgement)
            judgement = again(position, judgement)
        note(position, judgement.outcome)
        yield replace(judgement.outcome, id=name, place=step.place)


def _checked(step: PaperStep, settings: Settings) -> Judgement:
    def on_facts() -> Judgement:
        judge = partial(judged, settings=settings)
        return within_limits(judge, step, settings.seconds, partial(unjudged, step.relation))

    start = time.monotonic()
    if is_annotated(step):
        judgement = as_declared(step, partial(decide_guarded, settings=settings), on_facts)
    else:
        judgement = on_facts()
    outcome = _with_repair(judgement.outcome, settings)
    return judgement._replace(outcome=replace(outcome, seconds=time.monotonic() - start))


def _with_repair(outcome: Outcome, settings: Settings) -> Outcome:
    """A suspect step gets a short search for one small edit, or a full one if that is asked."""
    if not (outcome.suspect and settings.prove):
        return outcome
    task = Task(outcome.claim, cited=outcome.claim.domain.conditions)
    if settings.repair:
        return repaired(task, outcome, settings)
    brief = replace(settings, seconds=settings.seconds / REPAIR_TIMES)
    found = repaired(task, outcome, brief, steps=_REPAIR_STEPS, largest=slips.DROPPED)
    return replace(outcome, repairs=found.repairs[:1])


def _trimmed(step: PaperStep, facts: Sequence[Fact]) -> PaperStep:
    """The step with what can bear on it, so that its cost does not grow with the paper."""
    known, kept = set(names(step.relation)), set[int]()
    whole = step.notation.glossary or Glossary()
    known |= _functions(known, whole)
    for _ in range(_REACH):
        near = [n for n, fact in enumerate(facts) if n not in kept and _touches(fact, known)]
        near.sort(key=lambda n: (not facts[n].is_cited, len(names(facts[n].relation) - known), -n))
        near = near[: _MOST_FACTS - len(kept)]
        kept.update(near)
        known.update(*(names(facts[n].relation) for n in near))
    facts = [facts[n] for n in sorted(kept)]
    links = [link for fact in facts for link in (fact.relation, *fact.given.conditions)]
    used, notation = Claim((step.relation, *links)).names, step.notation
    glossary = whole.part(used)
    habits = notation.usage.section if notation.usage else Habits()
    sizes, glossary.signs = habits.dimensions, habits.signs
    counts = Counter(name for name, _ in sizes)
    glossary.dimensions = {name: size for name, size in sizes if counts[name] == 1}
    vectors = frozenset(name for name in used if name in notation.vectors or whole.is_vector(name))
    notation = type(notation)(vectors=vectors, random=notation.random & used, glossary=glossary)
    return replace(
        step,
        facts=tuple(facts),
        notation=notation,
    )


def _functions(known: set[str], glossary: Glossary) -> set[str]:
    """Words speak of f and p_t, where a formula has f(x) and p_{t,i}."""
    bases = {glossary.members[name].form.base for name in known if name in glossary.members}
    members = glossary.members.items()
    found = (name for name, x in members if x.form.base in bases and not x.form.bracket)
    return {*found, *bases, *(f"{base}_vec" for base in bases)}


def _touches(fact: Fact, known: set[str]) -> bool:
    """A fact with no name of the paper's own, such as 1 + x <= exp(x), may bear on anything."""
    own = names(fact.relation) - fact.general
    return not own or not own.isdisjoint(known)


def _ids(steps: Sequence[PaperStep]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for step in steps:
        name = f"{step.place} {step.label.strip('()')}".strip()
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} #{seen[name]}"
