"""Derive PAC sample-size bounds symbolically, and prove or refute every step.

The names here are the public API. Each is imported when it is first used, so that the command
starts quickly and replaying a certificate loads no search.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pacsym.bounds import Bound, NoSolution, catalogue, compare, size, stages, tighten
    from pacsym.coq.errors import NotExported
    from pacsym.coq.files import to_coq
    from pacsym.decide import Outcome, Task, Verdict, check, check_many
    from pacsym.derive import Paper, PrintedResultWarning, Result, SmallTest
    from pacsym.kernel import Rejected, Statement, replay
    from pacsym.read import read_claim
    from pacsym.read.lookalikes import stated
    from pacsym.report.plots import plot
    from pacsym.report.tables import table
    from pacsym.terms import InputError, PacsymError

__all__ = [
    "Bound",
    "InputError",
    "NoSolution",
    "NotExported",
    "Outcome",
    "PacsymError",
    "Paper",
    "PrintedResultWarning",
    "Rejected",
    "Result",
    "SmallTest",
    "Statement",
    "Task",
    "Verdict",
    "catalogue",
    "check",
    "check_many",
    "compare",
    "plot",
    "read_claim",
    "replay",
    "size",
    "stages",
    "stated",
    "table",
    "tighten",
    "to_coq",
]

_HOMES = {
    "terms": ("InputError", "PacsymError"),
    "kernel": ("Rejected", "Statement", "replay"),
    "read": ("read_claim",),
    "read.lookalikes": ("stated",),
    "decide": ("Outcome", "Task", "Verdict", "check", "check_many"),
    "derive": ("Paper", "PrintedResultWarning", "Result", "SmallTest"),
    "bounds": ("Bound", "NoSolution", "catalogue", "compare", "size", "stages", "tighten"),
    "coq.errors": ("NotExported",),
    "coq.files": ("to_coq",),
    "report.tables": ("table",),
    "report.plots": ("plot",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"pacsym.{home}"), name)
    raise AttributeError(f"module 'pacsym' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
