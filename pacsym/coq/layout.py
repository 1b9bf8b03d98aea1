"""The parts of a file, in the order in which a referee wants them."""

from collections.abc import Iterable, Mapping, Sequence

from pacsym.coq import library
from pacsym.coq.library import reached, words
from pacsym.coq.printer import Function
from pacsym.coq.proofs.script import Script
from pacsym.coq.words import WIDTH, comment, coq_name
from pacsym.terms import Claim

_DIVIDER = "Coq checks all that follows. You need read only the last lines of the file."
# Coq should unfold these last when it compares two terms: each hides much that would not help.
_STANDARD_LAST = (
    "pow",
    "IZR",
    "Rmax",
    "Rdiv",
    "Rminus",
    "exp",
    "ln",
    "sin",
    "cos",
    "atan",
    "PI",
    "fact",
    "INR",
)
_OWN_LAST = (
    "floor",
    "power",
    "root",
    "ln_abs",
    "real_floor",
    "real_factorial",
    "real_choose",
    "real_sum",
    "exceeds",
)


def described(claim: Claim) -> list[str]:
    """The claim as pacsym prints it, for a comment."""
    return [claim.reading, *([f"where {domain}"] if (domain := str(claim.domain)) else [])]


def renamed(names: Iterable[str], functions: Mapping[str, Function]) -> list[str]:
    """A remark on the names that Coq would not take as they are, if there are any."""
    changes = [f"{name} as {coq_name(name)}" for name in sorted(names) if coq_name(name) != name]
    changes += (
        f"the function {n} as {f.name}" for n, f in functions.items() if f.name != coq_name(n)
    )
    return [f"The statement writes {', '.join(changes)}."] if changes else []


def assembled(
    script: Script,
    heading: str,
    statement: Sequence[str],
    last: str,
    theorems: Mapping[str, tuple[str, str]],
    section: Sequence[str] = (),
    functions: Iterable[str] = (),
) -> str:
    """The text of a file.

    `last` is a lemma, which with those of the script stands under the assumptions of `section`.
    Each of the theorems has a proposition of the statement, and a term that proves it.
    """
    ending = [
        f"Theorem {name} : {what}.\nProof. exact ({proof}). Qed."
        for name, (what, proof) in theorems.items()
    ]
    entries = {**script.definitions, **script.lemmas}
    used = reached(entries, words(" ".join([last, *ending])))
    named = [name for name in used if name in script.definitions]
    proof = ["\n".join(entries[name] for name in named), _strategy("expand", named)]
    proof += [*(entries[name] for name in used if name in script.lemmas), last]
    if section:
        proof = ["\n".join(["Section Steps.", *section]), *proof, "End Steps."]
    mentioned = words(" ".join([*proof, *ending]))
    opening, shown = _with_definitions(statement)
    support = [name for name in library.needed_for(mentioned) if name not in shown]
    unsaid = (
        f"Definition {name}{' (_ : R)' * arity} : R := 0."
        for own, (name, arity) in script.functions.items()
        if own not in functions and name in mentioned
    )
    parts = [
        heading,
        library.OPENING,
        *opening,
        f"(*{'*' * (WIDTH - 4)}*)\n{comment(_DIVIDER)}",
        library.PREAMBLE,
        *(library.paragraphs()[name] for name in support),
        "From Interval Require Import Tactic." if "interval" in mentioned else "",
        _strategy("100", [*_STANDARD_LAST, *(n for n in _OWN_LAST if n in shown + support)]),
        *unsaid,
        *proof,
        *ending,
        f"Definition theorems := ({', '.join(theorems)}).\nPrint Assumptions theorems.",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _with_definitions(statement: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each part after the definitions that it is the first to use; and the names of those."""
    parts: list[str] = []
    shown: list[str] = []
    for part in statement:
        used = words(library.without_comments(part)) & library.paragraphs("statement").keys()
        new = [name for name in library.needed_for(used) if name not in shown]
        parts += [*(library.paragraphs()[name] for name in new), part]
        shown += new
    return parts, shown


def _strategy(level: str, names: Sequence[str]) -> str:
    return f"Strategy {level} [{' '.join(names)}]." if names else ""
