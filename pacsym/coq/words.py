"""A user's names, numbers and text, in a form that Coq can take for nothing else."""

import re
import textwrap

from flint import fmpz

from pacsym.write.text import printable

WIDTH = 100
# Coq counts an exponent out in ones, unless it is written in binary.
MAX_PLAIN_EXPONENT = 100

_KEYWORDS = (
    "_ Axiom CoFixpoint Definition Eval Fixpoint Hypothesis IF Inline Parameter Prop SProp Set "
    "Theorem Type Variable as at by cofix else end exists exists2 fix for forall fun if in is let "
    "match mod nosimpl of return then using where with"
)
# All that a statement can mention. A variable of such a name would take its place.
_MENTIONED = (
    "C INR IZR PI R Rabs Rmax Rmin Rpower Sum True Z atan ceil choose claim claim_is_defined cos "
    "cosh counterexample exceeds exp fact floor is_integer ln power power_is_defined powerRZ sin "
    "sinh sqrt stirling_lower stirling_upper tanh part_is_defined proj1 proj2"
)
RESERVED = frozenset(f"{_KEYWORDS} {_MENTIONED}".split())
PREMISE = "premise_"


def coq_name(name: str) -> str:
    """The name itself if Coq leaves it free. No two names get the same, as none has a prime."""
    plain = re.sub(r"^\d|[^A-Za-z0-9_]", lambda found: f"u{ord(found[0]):04x}'", name)
    if name.startswith(PREMISE):
        return f"premise'{plain.removeprefix(PREMISE)}"
    return f"{name}'" if name in RESERVED else plain


def digits(number: int) -> str:
    # Python itself refuses to print a long integer.
    return str(fmpz(number))


def as_identifier(text: str, longest: int) -> str:
    """The plain letters and digits of the first words of some text, joined by underscores."""
    found = " ".join(re.findall(r"[A-Za-z0-9]+", text))
    return "".join(textwrap.wrap(found, longest)[:1]).replace(" ", "_")


def module_name(text: str) -> str:
    """A name that `coqc` takes for a file, and that `Require` can load."""
    name = as_identifier(text, 100) or "claim"
    # A file called Coq or Interval could hide the library of that name.
    is_free = name[0].isalpha() and name not in (*_KEYWORDS.split(), "Coq", "Interval")
    return name if is_free else f"claim_{name}"


def comment(*paragraphs: str, indent: str = "") -> str:
    """Coq reads brackets and quotation marks even in a comment, so those are taken apart."""
    lines = []
    for paragraph in paragraphs:
        text = printable(paragraph).replace("(*", "( *").replace("*)", "* )").replace('"', "''")
        lines += textwrap.wrap(text, WIDTH - 6 - len(indent), break_on_hyphens=False) or [""]
    body = f"\n{indent}   ".join(lines)
    return re.sub(r" +\n", "\n", f"{indent}(* {body} *)")


def wrapped(code: str, indent: str = "  ") -> str:
    """One line of a definition, folded at its spaces."""
    return textwrap.fill(
        code,
        WIDTH,
        initial_indent=indent,
        subsequent_indent="      ",
        break_long_words=False,
        break_on_hyphens=False,
    )
