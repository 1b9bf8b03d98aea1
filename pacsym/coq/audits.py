"""All that an audit found, as things to export."""

from collections.abc import Iterable, Iterator, Sequence

from pacsym.decide import Outcome
from pacsym.results.facts import Step
from pacsym.results.small_tests import SmallTest
from pacsym.verify.findings import Checked, Finding

# A name, and what to export or else why there is nothing.
Item = tuple[str, Outcome | Checked | str]


def audited(results: Sequence[Checked], related: Iterable[Checked] = ()) -> Iterator[Item]:
    """Each proved result and aside, each false step, and each erratum with its repair."""
    repairs = {found.repair.subject for checked in results for found in checked.errata}
    for checked in related:
        if checked.result in repairs and checked.proof:
            yield checked.result.name, checked
    printed = {found.printed.subject for checked in results for found in checked.errata}
    for checked in results:
        name = checked.result.name
        if checked.proof:
            yield name, checked
        for found in checked.asides:
            yield from _of_finding(f"{name} aside", found)
        for found in checked.steps:
            if found.verdict.failed and found.subject not in printed:
                yield from _of_finding(f"{name} false step", found)
        for number, erratum in enumerate(checked.errata, 1):
            yield from _of_finding(f"{name} erratum {number}", erratum.printed)
            yield from _of_finding(f"{name} repair {number}", erratum.repair)


def _of_finding(name: str, found: Finding) -> Iterator[Item]:
    """A repair that is a whole result has its own file."""
    if isinstance(found.subject, SmallTest):
        yield name, "the export does not cover a test on small instances"
    elif isinstance(found.subject, Step):
        outcome = found.outcome
        yield name, "it only repeats a fact that it cites" if outcome is None else outcome
