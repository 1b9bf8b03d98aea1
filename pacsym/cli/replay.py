"""`pacsym replay`: certificates, checked by the kernel alone."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from pacsym import kernel
from pacsym.cli import common
from pacsym.cli.status import BAD_INPUT, FAILED, PASSED, UNDECIDED, complain, printable, worst
from pacsym.kernel.certificates import shadowed
from pacsym.read.files import read_text
from pacsym.read.lookalikes import stated
from pacsym.report.claims import claim_fields, claim_lines
from pacsym.terms import InputError, Place
from pacsym.workers import Stopped, guarded, in_order

MAX_BYTES = 50_000_000
SECONDS = 30.0
_STATUS = {"accepted": PASSED, "unknown": UNDECIDED, "rejected": FAILED}


@dataclass(frozen=True)
class _Replay:
    path: Path
    verdict: str
    statement: kernel.Statement | None = None
    reason: str = ""
    seconds: float = 0.0


@click.command("replay")
@click.argument(
    "paths", nargs=-1, required=True, metavar="CERTIFICATE ...", type=click.Path(path_type=Path)
)
@common.json_option
@common.jobs_option
@common.time_guard("certificate", SECONDS)
def command(paths: tuple[Path, ...], as_json: bool, jobs: int | None, seconds: float) -> None:
    """Check certificates, or folders of them, with no search, and print what each proves.

    The exit status is 0 if all are accepted, 1 if one is rejected, 2 if a file is no certificate,
    and 3 if one could not be replayed within the limits.
    """
    files = [file for path in paths for file in certificate_files(path)]
    statuses = set()
    replays = in_order(partial(_guarded, seconds=seconds), files, jobs)
    for replay in common.progress(replays, len(files)):
        if isinstance(replay, InputError):
            complain(replay)
            statuses.add(BAD_INPUT)
            continue
        statuses.add(_STATUS[replay.verdict])
        if as_json:
            common.print_json(_record(replay))
        else:
            click.echo("\n    ".join(map(printable, _lines(replay))))
    click.get_current_context().exit(worst(statuses))


def certificate_files(path: Path) -> list[Path]:
    files = sorted(path.glob("*.json")) if path.is_dir() else [path]
    if not files:
        raise InputError("the folder holds no .json files", Place(str(path)))
    return files


def _guarded(path: Path, seconds: float) -> _Replay | InputError:
    try:
        return guarded(_replayed, (path, read_text(path, MAX_BYTES)), seconds)
    except Stopped as error:
        return _Replay(path, "unknown", reason=f"the replay did not finish: {error}")
    except InputError as error:
        return error.at(Place(str(path)))


def _replayed(file: tuple[Path, str]) -> _Replay:
    (path, certificate), start = file, time.monotonic()
    try:
        statement = stated(certificate)
    except kernel.Rejected as error:
        raise InputError(str(error)) from None
    verdict, reason = "accepted", ""
    try:
        kernel.replay(certificate, statement)
    except kernel.Rejected as error:
        verdict, reason = "rejected", str(error)
    return _Replay(path, verdict, statement, reason, time.monotonic() - start)


def _lines(replay: _Replay) -> Iterator[str]:
    if replay.statement is None or replay.verdict != "accepted":
        yield f"{replay.path}: {replay.verdict}: {replay.reason}"
        return
    claim = replay.statement.claim
    yield f"{replay.path}: accepted: {claim.reading}"
    yield from claim_lines(claim)
    for name in sorted(shadowed(replay.statement)):
        yield f"where {name} is a declared function, not the built-in one"
    for premise in replay.statement.premises:
        fixed = f", with {', '.join(sorted(premise.fixed))} fixed" if premise.fixed else ""
        yield f"assuming {premise.claim}{fixed} ({premise.citation})"


def _record(replay: _Replay) -> dict[str, object]:
    record = {
        "file": str(replay.path),
        "verdict": replay.verdict,
        "seconds": round(replay.seconds, 3),
    }
    if replay.statement is None or replay.verdict != "accepted":
        return record | {"reason": replay.reason}
    premises = [
        claim_fields(premise.claim) | {"fixed": sorted(premise.fixed), "citation": premise.citation}
        for premise in replay.statement.premises
    ]
    return record | claim_fields(replay.statement.claim) | {"premises": premises}
