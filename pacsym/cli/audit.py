"""`pacsym audit`: the bundled sources, with their verdicts, errata and repairs."""

from importlib import import_module
from pathlib import Path
from typing import Any

import click

from pacsym.bounds import stored_slack
from pacsym.cli import common
from pacsym.cli.coq_folder import Folder, coq_option
from pacsym.cli.reports import report_option, write_report
from pacsym.cli.status import FAILED, UNDECIDED, printable, worst
from pacsym.cli.store import Store
from pacsym.report.audit import Audit, touched_by
from pacsym.report.documents import as_terminal, contents
from pacsym.report.steps import step_records
from pacsym.verify.checking import check_results


@click.command("audit")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@report_option
@coq_option("Also write each proof, erratum and repair there, as a Coq file.")
@common.json_option
@common.jobs_option
@common.seconds_option
def command(
    names: tuple[str, ...], report: Path | None, folder: Path | None, as_json: bool, **settings: Any
) -> None:
    """Check the bundled sources, or the results that are named, step by step.

    Proved steps about numbers are tested numerically as well. The exit status is 0 if every
    repaired result stands and every erratum reproduces, 1 if one does not, and 3 if that is left
    undecided, or if --coq left something out.
    """
    target = Folder(folder) if folder else None
    audit = run(Store.bundled(), names, **settings)
    if as_json:
        for checked in audit.results:
            for record in step_records(checked):
                common.print_json(record)
    else:
        blocks = contents.detail(audit) if names else contents.screen(audit)
        click.echo(as_terminal.render(blocks))
    if report:
        sources = dict.fromkeys(checked.result.source for checked in audit.results)
        title = f"Audit of {'; '.join(filter(None, names or sources))}"
        slack = stored_slack.replayed(audit.results, settings["seconds"])
        write_report(report, title, results=audit.results, related=audit.related, slack=slack)
    statuses = {FAILED if surprise.is_failure else UNDECIDED for surprise in audit.surprises}
    if target and not _export(audit, target, as_json, settings["jobs"]):
        statuses.add(UNDECIDED)
    click.get_current_context().exit(worst(statuses))


def _export(audit: Audit, target: Folder, is_quiet: bool, jobs: int | None) -> bool:
    """Whether everything was written."""
    from pacsym.cli.export import export_all
    from pacsym.coq.audits import audited

    written, left_out = export_all([*audited(audit.results, audit.related)], target, jobs)
    if not is_quiet:
        rest = f", {left_out} left out" if left_out else ""
        click.echo(printable(f"Coq files in {target.path}: {written} written{rest}"))
    return not left_out


def run(store: Store, names: tuple[str, ...] = (), **settings: Any) -> Audit:
    """Check the results of these names, or all. The settings are those of `check_many`."""
    bundled = import_module("pacsym.derivations")
    named = list(dict.fromkeys(map(bundled.find, names))) or bundled.results()
    has_errata = any(result.errata for result in named)
    related = touched_by(named, bundled.results()) if has_errata else []
    with common.progress_bar() as bar:
        checked = check_results(
            [*named, *related], decide=store.decide, progress=bar, cross_check=True, **settings
        )
    return Audit(checked[: len(named)], checked[len(named) :])
