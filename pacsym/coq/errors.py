"""The two ways in which an export ends without a file."""

from pacsym.terms import PacsymError


class NotExported(PacsymError):
    """Something that cannot be written for Coq. The message names it."""


class Missing(NotExported):
    """No Coq proof was found of a fact that a step takes for granted."""
