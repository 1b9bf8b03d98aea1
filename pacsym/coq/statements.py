"""The statement of a claim or a premise: which hypotheses it shows, and its text."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from pacsym.coq.conditions import Condition, in_full, side_conditions
from pacsym.coq.printer import RELATION, Function, Printer
from pacsym.coq.proofs.claim_steps import all_names, atoms_for, values_of
from pacsym.coq.proofs.definedness import grant
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.script import Script
from pacsym.coq.reading import Place, reading
from pacsym.coq.words import coq_name, wrapped
from pacsym.terms import Claim, Relation


class Line(NamedTuple):
    """A condition as the statement has it, and the name or the text of its proof."""

    text: str
    proof: str


def to_show(
    place: Place, relations: Iterable[Relation], may_reorder: bool = True
) -> Iterator[Condition]:
    """The relations, each after those of its side conditions that the earlier ones do not imply.

    The caller must make each known at the place before it asks for the next.
    """
    waiting = list(dict.fromkeys(relations))
    while waiting:
        ready = (r for r in waiting if may_reorder and all(map(place.shows, side_conditions([r]))))
        waiting.remove(relation := next(ready, waiting[0]))
        yield from (side for side in side_conditions([relation]) if not place.shows(side))
        yield relation


def taken(printer: Printer[Place], conditions: Iterable[Condition]) -> list[Line]:
    """Assumes conditions in their printed form. The caller must bind the names of their proofs."""
    place, lines = printer.place, []
    for condition in conditions:
        phrase = printer.condition(condition)
        lines.append(Line(phrase.within(RELATION), place.scope.fresh()))
        grant(place.scope, condition, place.names, f"(proj1 {reading(phrase)} {lines[-1].proof})")
    return lines


def given(printer: Printer[Place], condition: Condition, proof: str) -> list[Line]:
    """Learns a condition from a proof, and prints it unless it is evident."""
    place, phrase = printer.place, printer.condition(condition)
    grant(place.scope, condition, place.names, proof)
    line = Line(phrase.within(RELATION), f"(proj2 {reading(phrase)} {proof})")
    return [] if phrase.is_evident else [line]


def implied(script: Script, claim: Claim) -> list[Relation]:
    """Conditions that can go, as the others imply them. Each follows from those that stay and
    from those before it in this list."""
    atoms = atoms_for(claim, all_names(claim))

    def tried(relations: Sequence[Relation]) -> tuple[Place, int]:
        place, count = Place(Scope(script, atoms.values()), values_of(atoms), {}), 0
        for condition in to_show(place, relations):
            grant(place.scope, condition, place.names, "assumed")
            count += 1
        return place, count

    kept, gone = list(dict.fromkeys(claim.domain.conditions)), []
    fewest = tried(kept)[1]
    for relation in [*kept]:
        place, count = tried(others := [other for other in kept if other != relation])
        if count < fewest and all(map(place.shows, in_full([relation]))):
            kept, fewest = others, count
            gone.append(relation)
    return gone[::-1]


def typed(
    names: Collection[str], integers: frozenset[str], functions: Iterable[Function] = ()
) -> str:
    """Binders, such as `(f : R -> R) (d m : Z) (eps : R)`, for the names `in_order`."""
    groups = [f"({function.name} : {function.kind})" for function in functions]
    for kind in "ZR":
        if same := [
            coq_name(n) for n in in_order(names, integers) if (n in integers) == (kind == "Z")
        ]:
            groups.append(f"({' '.join(same)} : {kind})")
    return " ".join(groups)


def in_order(names: Iterable[str], integers: frozenset[str]) -> list[str]:
    return sorted(names, key=lambda name: (name not in integers, name))


def proposition(binders: str, hypotheses: Iterable[str], conclusions: Sequence[str]) -> str:
    """The body of a definition, with a line for each hypothesis and each conclusion."""
    lines = [f"forall {binders},"] if binders else []
    lines += (f"{hypothesis} ->" for hypothesis in hypotheses)
    lines += [f"{part} /\\" for part in conclusions[:-1]] + [*conclusions[-1:]] or ["True"]
    return "\n".join(map(wrapped, lines))


def texts(lines: Iterable[Line]) -> list[str]:
    return [line.text for line in lines]


def proofs(lines: Iterable[Line]) -> list[str]:
    return [line.proof for line in lines]
