"""The support library, of which a file takes only the paragraphs that it needs."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

# Each file uses only those before it.
FILES = (
    "statement",
    "signs",
    "integers",
    "powers",
    "counting",
    "axioms",
    "calculus",
    "bounds",
    "reading",
)
OPENING = "From Coq Require Import Reals.\nOpen Scope R_scope."
# This follows the statement, so that nothing which it loads can change the meaning of that.
PREAMBLE = """From Coq Require Import Bool Lia Lra QArith Qreals.
From Coq Require Ranalysis5.
Open Scope R_scope.
Unset Lia Cache. Unset Nra Cache."""

_DEFINED = re.compile(r"^(?:Lemma|Definition|Fixpoint|Inductive|Ltac|Notation) (\w+)", re.MULTILINE)
_WORD = re.compile(r"[A-Za-z_][\w']*")
_COMMENT = re.compile(r"\(\*.*?\*\)", re.DOTALL)


@cache
def paragraphs(*names: str) -> dict[str, str]:
    """Those of these files, or of all, by the name that each defines."""
    folder = files("pacsym.coq") / "support"
    texts = ((folder / f"{name}.v").read_text(encoding="utf-8") for name in names or FILES)
    split = (paragraph.strip() for text in texts for paragraph in text.split("\n\n"))
    return {found[1]: paragraph for paragraph in split if (found := _DEFINED.search(paragraph))}


@cache
def _code() -> dict[str, str]:
    return {name: _COMMENT.sub("", text) for name, text in paragraphs().items()}


def words(text: str) -> set[str]:
    return set(_WORD.findall(text))


def reached(entries: Mapping[str, str], start: Iterable[str]) -> list[str]:
    """The entries that these words name, and so on, in the order in which they stand."""
    found: set[str] = set()
    waiting = list(start)
    while waiting:
        if (word := waiting.pop()) in entries and word not in found:
            found.add(word)
            waiting += words(entries[word])
    return [name for name in entries if name in found]


def needed_for(start: Iterable[str]) -> list[str]:
    return reached(_code(), start)


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)
