"""Running `coqc`, for the tests that need it."""

import shutil
import subprocess
from pathlib import Path

import pytest

needs_coq = pytest.mark.skipif(not shutil.which("coqc"), reason="coqc is not installed")
DIVIDER = "(* Coq checks all that follows."
# Those of the real numbers come first. The rest are the machine integers of the Interval library.
AXIOMS = Path(__file__).with_name("axioms.txt").read_text("utf-8").split()
OF_THE_REALS = set(AXIOMS[:4])


def coqc(path):
    return subprocess.run(
        ["coqc", "-noglob", path.name], cwd=path.parent, capture_output=True, encoding="utf-8"
    )


def run(text, folder, lists_axioms=False):
    """Listing the axioms takes longer than most proofs do, so it is done only on request."""
    if not lists_axioms:
        text = text.removesuffix("Print Assumptions theorems.\n")
    (path := folder / "sample.v").write_text(text, "utf-8")
    return coqc(path)


def accepted(text, folder):
    done = run(text, folder)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[-2000:]


def axioms(text, folder):
    done = run(text, folder, lists_axioms=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[-2000:]
    heading, *lines = done.stdout.splitlines()
    assert heading == "Axioms:"
    return {line.split()[0] for line in lines if not line.startswith(" ")}


def opening(text):
    """The part of a file that a referee reads."""
    return text[: text.index(DIVIDER)]
