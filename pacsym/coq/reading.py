"""Proofs that what the printer wrote is the same as the form that the steps use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pacsym.coq.conditions import Condition, Property, Throughout, is_integer
from pacsym.coq.errors import Missing
from pacsym.coq.printer import Phrase, count_in
from pacsym.coq.proofs.definedness import allowed, prove, ranging, said
from pacsym.coq.proofs.normal import congruence
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import SIGNS
from pacsym.coq.proofs.trees import COQ_NAMES, Names, applied, from_term
from pacsym.kernel import Rejected
from pacsym.terms import Apply, Call, Relation, Sum, Term, Variable
from pacsym.terms.claims import compared

# The forms that the library reads with one lemma from the readings of their parts.
_LEMMAS = {
    "sqrt": "read_sqrt",
    "Rabs": "read_abs",
    "Rmin": "read_min",
    "tanh": "read_tanh",
    "powerRZ": "read_powerRZ",
    "fact": "read_factorial",
    "choose": "read_choose",
    "Z+": "read_add",
    "Z-": "read_sub",
    "Z*": "read_mul",
    "Zneg": "read_opp",
    "Zfloor": "read_floor",
    "Zceil": "read_ceil",
    "is_integer": "read_property is_integer",
    "power_is_defined": "read_relation power_is_defined",
}


@dataclass
class Place:
    """A scope, with the variables of the statement as it knows them."""

    scope: Scope
    names: Names
    # For each variable, a proof that its value in the statement is that in `names`.
    equations: Mapping[str, str]
    # Inside a range, what opens it.
    binders: Sequence[str] = field(default_factory=list)

    def prove(self, condition: Condition) -> str:
        return prove(self.scope, condition, self.names)

    def shows(self, condition: Condition) -> bool:
        try:
            self.prove(condition)
        except (Missing, Rejected):
            return False
        return True

    def inside(self, index: str, low: Term, high: Term) -> Place:
        scope, names, (variable, *facts) = ranging(self.scope, index, low, high, self.names)
        same = scope.fresh()
        return Place(
            scope, names, {**self.equations, index: same}, [scope.fresh(), variable, same, *facts]
        )

    def text(self, term: Term) -> str:
        return self.scope.script.named(from_term(term, self.names))


def reading(phrase: Phrase[Place]) -> str:
    """For a term, that the two forms are equal. For a condition, that they are equivalent."""
    place, source, form = phrase.place, phrase.source, phrase.form
    if form in ("Sum", "throughout"):
        return _of_range(phrase)
    parts = list(map(reading, phrase.parts))
    if form in _LEMMAS:
        return applied(_LEMMAS[form], *parts)
    match form, source:
        case "IZR", _:
            return parts[0]
        case "number", Term():
            return f"(@eq_refl R {place.text(source)})"
        case "variable", Variable(name):
            return place.equations[name]
        case "call" | "Zcall", Call(name, args):
            same = congruence(place.scope.script.function(name, len(args)), parts)
            return same if form == "call" else f"(f_equal IZR {same})"
        case "^" | "Z^", Apply(_, (_, exponent)):
            lemma = "read_pow" if form == "^" else "read_integer_pow"
            return applied(lemma, count_in(exponent), *parts)
        case "Rpower", Apply(_, (base, _)):
            return applied("read_Rpower", *parts, place.prove(compared(base, ">", 0)))
        case "C", Apply(_, (x, y)):
            bounds = compared(y, ">=", 0), compared(y, "<=", x)
            return applied("read_C", *parts, *map(place.prove, bounds))
        case "Zwhole", Term():
            return applied("read_whole", *parts, place.prove(is_integer(source)))
        case "relation", Relation():
            return applied(f"read_relation (compares {SIGNS[allowed(source)]})", *parts)
        case "Z relation", Relation():
            return applied("read_integer_relation", SIGNS[allowed(source)], *parts)
        case "positive base", Property(_, (base, exponent)):
            positive = place.prove(compared(base, ">", 0))
            return applied("read_positive_base", place.text(exponent), *parts, positive)
        case "evident", Relation() | Property() | Throughout():
            return f"(read_evident {place.prove(source)})"
    return congruence(COQ_NAMES.get(form, form), parts)


def _of_range(phrase: Phrase[Place]) -> str:
    inner, source = phrase.place, phrase.source
    script, (first, last, *each) = inner.scope.script, phrase.parts
    index = inner.binders[1]
    proof, is_evident = reading(each[-1]), each[-1].is_evident
    for part in reversed(each[:-1]):
        lemma = "read_second" if part.is_evident else "read_first" if is_evident else "read_both"
        proof, is_evident = applied(lemma, reading(part), proof), is_evident and part.is_evident
    if isinstance(source, Sum):
        start = f"read_sum (fun {index} => {inner.text(source.term)})"
    elif isinstance(source, Throughout):
        texts = (said(script, c, inner.names, inner.scope.variables) for c in source.inner)
        start = "read_throughout (fun {} => {})".format(index, " /\\ ".join(texts))
    return applied(start, reading(first), reading(last), inner.scope.closed(proof, inner.binders))
