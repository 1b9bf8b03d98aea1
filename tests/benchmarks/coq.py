"""How many certificates Coq accepts, how long it takes, and what the export itself costs.

Each claim of the files is checked, by default those of the bundled derivations, and so are three
whole derivations. Each certificate is exported by a `pacsym export` of its own, and then given to
`coqc`. One process runs at a time.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import claims

from pacsym import NotExported, check, to_coq

DERIVATIONS = ["a91-3.15", "a91-5.9", "all-errors-closed"]
PACSYM = [sys.executable, "-c", "from pacsym.cli import main; main()"]
AXIOMS = Path(__file__).parent.parent / "coq" / "axioms.txt"


def measured(command, folder):
    """The status, the output, the seconds and the megabytes of the largest process."""
    start = time.monotonic()
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, output, time.monotonic() - start, usage.ru_maxrss / 1024


def compiled(path, limit):
    """The seconds that `coqc` took, and what is wrong, if anything is."""
    status, output, seconds, _ = measured(["timeout", str(limit), "coqc", path.name], path.parent)
    if status:
        return seconds, " ".join(output.split())[-200:] or f"no answer in {limit} s"
    listed = {line.split()[0] for line in output.splitlines()[1:] if line[:1].isalpha()}
    return seconds, " ".join(sorted(listed - set(AXIOMS.read_text().split())))


def of_certificate(name, certificate, folder, limit):
    (folder / f"{name}.json").write_text(certificate, encoding="utf-8")
    command = [*PACSYM, "export", f"{name}.json", "--coq", ".", "--json", "--jobs", "1"]
    _, output, seconds, memory = measured(command, folder)
    record = json.loads(output)
    row = {"command": seconds, "export": record["seconds"], "memory": memory}
    if "coq" not in record:
        return row | {"fault": record["reason"]}
    return row | dict(zip(("coqc", "fault"), compiled(folder / record["coq"], limit), strict=True))


def of_refutation(name, outcome, folder, limit):
    try:
        (path := folder / f"{name}.v").write_text(to_coq(outcome), encoding="utf-8")
    except NotExported as error:
        return {"fault": str(error)}
    return dict(zip(("coqc", "fault"), compiled(path, limit), strict=True))


def certificates_of(names):
    from pacsym.derivations import find

    return [find(name).check().certificate() for name in names]


def summary(title, rows):
    print(f"{title}: Coq accepts {sum(not row['fault'] for row in rows)} of {len(rows)}")
    for key, unit in ("coqc", "s"), ("export", "s"), ("command", "s"), ("memory", "MB"):
        if len(found := [row[key] for row in rows if key in row]) > 1:
            most = quantiles(found, n=10, method="inclusive")[-1]
            figures = f"median {median(found):7.2f}  90% {most:7.2f}  most {max(found):7.2f}"
            print(f"  {key:<8} {figures} {unit}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="claims, or folders of certificates")
    parser.add_argument("--most", type=int, help="take so many of each file, evenly spaced")
    parser.add_argument("--limit", type=int, default=300, help="seconds for each run of coqc")
    parser.add_argument("--no-derivations", action="store_true")
    options = parser.parse_args()
    groups = {"certificates": [], "refutations": [], "derivations": []}
    with TemporaryDirectory() as scratch:

        def note(group, measure, subject, title):
            row = measure(f"{group}_{len(groups[group])}", subject, Path(scratch), options.limit)
            groups[group].append(row)
            seconds = f"{row['coqc']:6.1f} s" if "coqc" in row else " " * 8
            print(f"{seconds}  {title[:60]:<60}  {row['fault']}", file=sys.stderr, flush=True)

        names = [] if options.no_derivations else DERIVATIONS
        for name, certificate in zip(names, certificates_of(names), strict=True):
            note("derivations", of_certificate, certificate, name)
        for file in options.files or [None]:
            if file and file.is_dir():
                for path in sorted(file.glob("*.json")):
                    note("certificates", of_certificate, path.read_text("utf-8"), path.stem)
                continue
            for claim in claims.load(argparse.Namespace(file=file, most=options.most)):
                outcome = check(claim)
                if outcome.certificate:
                    note("certificates", of_certificate, outcome.certificate, claim.reading)
                elif outcome.verdict.failed:
                    note("refutations", of_refutation, outcome, claim.reading)
    for title, rows in groups.items():
        summary(title, rows)


if __name__ == "__main__":
    main()
