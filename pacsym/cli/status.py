"""Exit statuses, and the one line that goes with bad input."""

from collections.abc import Collection, Iterable

import click

from pacsym.write.text import printable as printable

PASSED, FAILED, BAD_INPUT, UNDECIDED = range(4)
# What a shell reports for a command that SIGINT or SIGPIPE ended.
INTERRUPTED, CLOSED_PIPE = 130, 141


def exit_status(verdicts: Iterable[str], require_proof: bool = False) -> int:
    seen = set(verdicts)
    if seen & {"refuted", "undefined"}:
        return FAILED
    return PASSED if seen <= ({"proved"} if require_proof else {"proved", "tested"}) else UNDECIDED


def worst(statuses: Collection[int]) -> int:
    return next((status for status in (BAD_INPUT, FAILED, UNDECIDED) if status in statuses), PASSED)


def complain(problem: object) -> None:
    click.echo(f"pacsym: {printable(str(problem))}", err=True)
