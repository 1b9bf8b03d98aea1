"""`pacsym export`: certificates as files that Coq checks."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from pacsym import kernel
from pacsym.cli import common
from pacsym.cli.coq_folder import SECONDS, Folder, coq_option
from pacsym.cli.replay import MAX_BYTES, certificate_files
from pacsym.cli.status import BAD_INPUT, FAILED, PASSED, UNDECIDED, complain, printable, worst
from pacsym.coq.errors import NotExported
from pacsym.coq.files import Writer, writer
from pacsym.read.files import read_text
from pacsym.terms import InputError, Place
from pacsym.workers import Stopped, guarded, in_order

if TYPE_CHECKING:
    from pacsym.coq.audits import Item
    from pacsym.decide import Outcome
    from pacsym.verify.findings import Checked

_STATUS = {"exported": PASSED, "refused": UNDECIDED, "unknown": UNDECIDED, "rejected": FAILED}


class _Export(NamedTuple):
    verdict: str
    # The text of the file, or the reason why there is none.
    text: str
    seconds: float = 0.0


@click.command("export")
@click.argument(
    "paths", nargs=-1, required=True, metavar="CERTIFICATE ...", type=click.Path(path_type=Path)
)
@coq_option("Write a Coq file for each certificate there.", required=True)
@common.json_option
@common.jobs_option
@common.time_guard("certificate", SECONDS)
def command(
    paths: tuple[Path, ...], folder: Path, as_json: bool, jobs: int | None, seconds: float
) -> None:
    """Write certificates, or folders of them, as proofs that Coq checks. This needs no Coq.

    The exit status is 0 if all are written, 1 if one is rejected, 2 if a file is no certificate,
    and 3 if one is not covered, or could not be written within the limits.
    """
    files = [file for path in paths for file in certificate_files(path)]
    target, statuses = Folder(folder), set()
    exports = in_order(partial(_of_file, seconds=seconds), files, jobs)
    for file, export in zip(files, common.progress(exports, len(files)), strict=True):
        if isinstance(export, InputError):
            complain(export)
            statuses.add(BAD_INPUT)
            continue
        statuses.add(_STATUS[export.verdict])
        is_written = export.verdict == "exported"
        said = str(target.save(file.stem, export.text)) if is_written else export.text
        if as_json:
            record = {
                "file": str(file),
                "verdict": export.verdict,
                "seconds": round(export.seconds, 3),
            }
            common.print_json(record | {"coq" if is_written else "reason": said})
        else:
            click.echo(printable(f"{file}: {export.verdict}: {said}"))
    click.get_current_context().exit(worst(statuses))


def export_all(items: Sequence["Item"], target: Folder, jobs: int | None) -> tuple[int, int]:
    """Names on standard error what is not written. Gives the numbers written and not written."""
    prepared = [_prepared(subject) for _, subject in items]
    exports = in_order(
        lambda job: job if isinstance(job, _Export) else _guarded(job), prepared, jobs
    )
    written = 0
    for (name, _), export in zip(items, common.progress(exports, len(items)), strict=True):
        if export.verdict == "exported":
            target.save(name, export.text)
            written += 1
        else:
            complain(f"{name}: {export.verdict}: {export.text}")
    return written, len(items) - written


def _prepared(subject: "Outcome | Checked | str") -> Writer | _Export:
    try:
        return _Export("refused", subject) if isinstance(subject, str) else writer(subject)
    except NotExported as error:
        return _Export("refused", str(error))


def _of_file(path: Path, seconds: float) -> _Export | InputError:
    try:
        return _guarded(partial(_from_text, read_text(path, MAX_BYTES)), seconds)
    except InputError as error:
        return error.at(Place(str(path)))


def _from_text(certificate: str) -> str:
    try:
        write = writer(certificate)
    except kernel.Rejected as error:
        raise InputError(str(error)) from None
    return write()


def _guarded(write: Writer, seconds: float = SECONDS) -> _Export:
    try:
        return guarded(_timed, write, seconds)
    except Stopped as error:
        return _Export("unknown", f"the export did not finish: {error}")


def _timed(write: Writer) -> _Export:
    start = time.monotonic()
    try:
        verdict, text = "exported", write()
    except NotExported as error:
        verdict, text = "refused", str(error)
    except kernel.Rejected as error:
        verdict, text = "rejected", str(error)
    return _Export(verdict, text, time.monotonic() - start)
