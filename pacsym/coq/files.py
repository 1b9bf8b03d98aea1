"""From what pacsym decided to the text of a Coq file."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from pacsym import kernel
from pacsym.coq.errors import NotExported
from pacsym.coq.refutations import gap_file, refutation_file
from pacsym.coq.theorems import theorem_file
from pacsym.read.lookalikes import stated
from pacsym.terms import InputError

if TYPE_CHECKING:
    from pacsym.decide import Outcome
    from pacsym.verify.findings import Checked

# Gives the text of one file. It can be sent to a worker.
Writer = Callable[[], str]


def to_coq(subject: str | Outcome | Checked) -> str:
    """A Coq file for a certificate, for a proved or refuted outcome, or for a checked derivation.

    Raises `Rejected` for a damaged certificate, and `NotExported` for what is not covered.
    """
    return writer(subject)()


def writer(subject: str | Outcome | Checked) -> Writer:
    if isinstance(subject, str):
        return partial(_from_certificate, subject, stated(subject))
    # A certificate needs neither of these, and they load the whole search.
    from pacsym.decide import Outcome
    from pacsym.verify.findings import Checked

    if isinstance(subject, Outcome):
        return _for_outcome(subject)
    if not isinstance(subject, Checked):
        kind = type(subject).__name__
        raise InputError(f"to_coq takes a certificate, an outcome or result.check(), and no {kind}")
    if (certificate := subject.certificate()) is None:
        raise NotExported(f"{subject.result.name} is {subject.status}, so it has no proof")
    return partial(_from_certificate, certificate, kernel.stated(certificate))


def _for_outcome(outcome: Outcome) -> Writer:
    claim, verdict = outcome.claim, outcome.verdict
    if outcome.certificate and verdict in ("proved", "vacuous"):
        statement = (
            kernel.Statement(claim) if verdict == "proved" else kernel.stated(outcome.certificate)
        )
        return partial(_from_certificate, outcome.certificate, statement)
    if verdict == "refuted" and outcome.relation is not None:
        return partial(
            _within_limits, refutation_file, claim, dict(outcome.witness or {}), outcome.relation
        )
    if verdict == "undefined" and outcome.part is not None:
        return partial(_within_limits, gap_file, claim, dict(outcome.witness or {}), outcome.part)
    raise NotExported(f"the claim is {verdict}, with neither a certificate nor a witness")


def _from_certificate(certificate: str, statement: kernel.Statement) -> str:
    return _within_limits(theorem_file, statement, kernel.replay(certificate, statement))


def _within_limits(write: Callable[..., str], *args: Any) -> str:
    """The exporter's own arithmetic may pass a limit of the kernel. That rejects no certificate."""
    try:
        return write(*args)
    except kernel.Rejected as error:
        raise NotExported(f"the proof was not translated: {error}") from error
    except RecursionError:
        raise NotExported("the proof was not translated: a formula is too deep") from None
