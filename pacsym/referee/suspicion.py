"""Whether a step that fails is probably an error, and not just short of a fact.

If both sides have the same unknowns, the step is probably pure algebra, and then a fact that
pacsym has missed is seldom the reason why it fails.
"""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from pacsym.read.convergence import throughout
from pacsym.read.latex.context import INDEPENDENCE
from pacsym.read.latex.entries import is_numeric
from pacsym.read.latex.facts import Source
from pacsym.read.latex.steps import PaperStep
from pacsym.referee import usual
from pacsym.referee.deduction import Selection, is_judged_by_trials, may_apply, selected
from pacsym.referee.givens import Given, bearing_on, claim_on, with_ranges
from pacsym.referee.instances import Situation
from pacsym.referee.residuals import is_same, residual, unknowns, unshared
from pacsym.referee.sites import indices, is_draw, names, sites
from pacsym.referee.trials import comparisons, tried
from pacsym.terms import (
    Apply,
    Binder,
    Call,
    Claim,
    Number,
    Relation,
    Sum,
    Term,
    Variable,
    apply,
    number,
)
from pacsym.terms.binders import is_over
from pacsym.terms.claims import asserted, compared
from pacsym.terms.parts import calls_in, on_sides, parts_of, rewritten

_MOST_UNFOLDINGS = 4
_MOST_FACTS = 3
# These hold for all values, so a step that appeals to one of them and fails is wrong all the same.
_UNCONDITIONAL = re.compile(r"Jensen|Cauchy|Schwarz|H(o|ö)e?lder|Minkowski|Young|Triangle|Union|AM")


class Suspicion(NamedTuple):
    """The facts under which a point at which the step fails shows an error."""

    givens: list[Given]
    # The point should meet these too, though nothing says that they hold.
    guesses: list[Given]


def suspicions(situation: Situation, selection: Selection) -> list[Suspicion]:
    """If there are two, the second asks less of the point."""
    step, goal = situation.step, situation.goal
    # An equation for one mean says what that mean is.
    sides = step.relation.left, step.relation.right
    if step.relation.op == "==" and any(is_draw(x) and _is_lone(x.children[0]) for x in sides):
        return []
    is_tried = is_judged_by_trials(goal)
    if is_tried and selection.trial.failure is None:
        return []
    if step.cites_outside and not _UNCONDITIONAL.match(step.cites_outside):
        return []
    if _algebra_in(step, situation.givens) is None:
        return []
    applying = [given for given in situation.givens if may_apply(given, situation.givens)]
    found = _algebra_in(step, applying)
    if found is None or _may_lack_words(step, found[0]) or _is_loosely_read(found[0]):
        return []
    rest = situation.spelling.relations(residual(step.relation))
    givens = list(dict.fromkeys([*bearing_on(rest, applying), *found[1]]))
    if not is_tried:
        return [Suspicion(givens, _guesses(goal, givens))]
    needed = with_ranges(rest, found[1], givens)
    guesses = _guesses(goal, needed)
    if tried(claim_on(goal, [*needed, *guesses])).failure is None:
        return []
    failing = selected(goal, [*givens, *guesses], _MOST_FACTS + 2)
    if failing.trial.failure is None:
        return []
    # The trial has met all that it could, and an exact model of many facts is seldom found in time.
    facts = [x for x in failing.givens if not x.is_range and _is_simple(x)][:_MOST_FACTS]
    wider = with_ranges(rest, list(dict.fromkeys([*found[1], *facts])), givens)
    return [Suspicion(wider, _guesses(goal, wider)), Suspicion(needed, [])]


def _is_simple(given: Given) -> bool:
    """Whether a model is soon found for it, as none is for a supremum over a class."""
    parts = list(parts_of(given.conditions))
    is_endless = any(is_over(x, "Sup", "Inf", "Integral") and not x.children[1:] for x in parts)
    return not is_endless and sum(isinstance(part, Binder) for part in parts) <= 2


def _guesses(goal: Sequence[Relation], givens: Sequence[Given]) -> list[Given]:
    """As many of the usual values as the facts allow: a family whose mean is 0 is not positive."""
    every = _usual_values(claim_on(goal, givens))
    for guesses in (every, [given for given in every if not calls_in(given.conditions)]):
        # Whether a family can add up to 1 is not left to the luck of a trial.
        has_total = any(link.op == "==" for given in guesses for link in given.conditions)
        if has_total or tried(claim_on(goal, [*givens, *guesses])).has_worlds:
            return guesses
    return []


def _algebra_in(step: PaperStep, givens: Sequence[Given]) -> tuple[Relation, list[Given]] | None:
    return as_algebra(step.relation, givens) or _against_last_line(step, givens)


def _against_last_line(
    step: PaperStep, givens: Sequence[Given]
) -> tuple[Relation, list[Given]] | None:
    """A conclusion that bounds what the proof's last line does, but by something else."""
    if step.concludes is None:
        return None
    link = step.relation
    for last in (step.concludes, step.concludes.mirrored()):
        is_along = last.op == "==" or last.op[0] == link.op[0]
        stating = [given for given in givens if given.written == step.concludes]
        if stating and is_along and is_same(last.left, link.left):
            found = as_algebra(Relation(last.right, link.op, link.right), givens)
            return found and (found[0], [*stating[:1], *found[1]])
    return None


def _may_lack_words(step: PaperStep, link: Relation) -> bool:
    """Whether the text says something in words from which the step might follow."""
    rest = residual(link)
    unread = (names(rest) | names(residual(step.relation))) & step.unread
    if any(not (usual.is_count(name) or usual.is_index(name)) for name in unread):
        return True
    # What a hat or a star marks is mostly the best of its kind.
    arguments = (arg for call in calls_in([rest]) for arg in call.args if isinstance(arg, Variable))
    if link.op != "==" and any({"hat", "star"} & {*arg.name.split("_")} for arg in arguments):
        return True
    bodies = (site.term.children[0] for site in sites(rest) if is_draw(site.term))
    return INDEPENDENCE in step.unread and any(map(_mixes, bodies))


def _is_loosely_read(link: Relation) -> bool:
    """Two laws may be one, an unknown norm may be the Euclidean, and a name may hide an index."""
    extrema = (x for x in parts_of([link]) if is_over(x, "Sup", "Inf") and isinstance(x, Binder))
    if any(x.index not in x.body.variables for x in extrema):
        return True
    laws = [{law for site in sites(side) for law in site.laws} for side in (link.left, link.right)]
    has_norm = any(is_over(site.term, "Norm") for site in sites(link))
    return has_norm or (all(laws) and laws[0] != laws[1])


def _mixes(body: Term) -> bool:
    """Whether independence may bear on the expectation of this."""
    atoms = {name for name in unknowns(body)[0] if not usual.is_parameter(name)}
    return len(atoms) > 1 or any(
        is_over(x, "Product") or isinstance(x, Sum) for x in body.subterms()
    )


def _usual_values(claim: Claim) -> list[Given]:
    """Where the names with no stated range lie in most papers. A failure elsewhere says little."""
    stated = [link for condition in claim.domain.conditions for link in comparisons(condition)]
    ways = [way for link in stated for way in (link, link.mirrored())]
    sides = [(way.left, way.op) for way in ways if isinstance(way.left, Variable | Call)]
    has_least = {side.name for side, op in sides if op in (">", ">=")}
    has_most = {side.name for side, op in sides if op in ("<", "<=", "==")}
    centred = {call.name for link in stated if link.op == "==" for call in calls_in([link])}
    guesses = []
    for site in dict.fromkeys(
        s for link in claim.relations + claim.domain.conditions for s in sites(link)
    ):
        name, term = site.name, site.term
        is_coordinate_or_event = any(is_over(b, "dot", "Norm") for b in site.around)
        if (
            not name
            or is_coordinate_or_event
            or (name in centred and site.around and is_over(site.around[-1], "E"))
        ):
            continue
        bounds = [] if name in has_least else [compared(term, ">", 0)]
        if isinstance(term, Variable) and name not in has_most:
            bounds += [compared(term, "<", 1)] * usual.is_small(name)
            bounds += [compared(term, ">=", 2)] * (
                (usual.is_count(name) or name == "t") and not _is_bounded(name, ways)
            )
        for bound in bounds:
            guesses.append(Given(asserted(reduce(throughout, reversed(site.around), bound.event))))
    return list(dict.fromkeys([*guesses, *_distributions(claim)]))


def _distributions(claim: Claim) -> Iterator[Given]:
    """A p or a q that is summed may well add up to 1."""
    for site in (x for link in claim.relations + claim.domain.conditions for x in sites(link)):
        binder = site.around[-1] if site.around else None
        if (
            isinstance(binder, Sum)
            and binder.index in site.term.variables
            and usual.is_distribution(site.name)
        ):
            whole = compared(binder.bound(site.term, list(binder.limits)), "==", 1)
            yield Given(asserted(reduce(throughout, reversed(site.around[:-1]), whole.event)))


def _is_bounded(name: str, ways: Sequence[Relation]) -> bool:
    """Whether the paper itself says how small the count may be."""
    least = (way.right for way in ways if way.left == Variable(name) and way.op == ">=")
    return any(end != number(0) for end in least)


def is_algebra(link: Relation, is_unfolded: bool) -> bool:
    """Once its definitions are put in, an equation should also hold if a letter cancels."""
    link = residual(link)
    if is_unfolded and link.op == "==" and not calls_in([link]):
        left, right = link.left.variables, link.right.variables
        if left and right and (left <= right or right <= left):
            return all(usual.is_parameter(name) for name in left ^ right)
    return not any(map(_is_lone, (link.left, link.right))) and not unshared(link)


def _is_lone(side: Term) -> bool:
    return isinstance(side, Variable | Call | Number)


def as_algebra(link: Relation, givens: Sequence[Given]) -> tuple[Relation, list[Given]] | None:
    """The step with the same unknowns on both sides, and the facts that were put in to get it.

    Those are definitions, and bounds that the step itself cites.
    """
    used: list[Given] = []
    for _ in range(_MOST_UNFOLDINGS + 1):
        if is_algebra(link, bool(used)):
            return link, used
        if (better := next(_substitutions(link, givens, used), None)) is None:
            return None
        link = better[0]
        used.append(better[1])
    return None


def _substitutions(
    link: Relation, givens: Sequence[Given], used: list[Given]
) -> Iterator[tuple[Relation, Given]]:
    odd = unshared(residual(link))
    for given in givens:
        if given in used or given.written is None or given.fact is None:
            continue
        # The text may by now be about a variant of the algorithm.
        if given.fact.source is Source.ALGORITHM:
            continue
        said = _solved(given.written)
        is_definition = said.op == "==" and said.right != apply("floor", said.left)
        if not (is_definition or (given.fact.is_cited and said.op != "!=")):
            continue
        stands = [site for site in sites(link) if is_same(site.term, said.left)]
        if stands and odd & unknowns(_under(stands[0].around, said.left))[0]:
            values = {site.term: said.right for site in stands}
            yield on_sides([link], lambda x: rewritten(x, lambda p: values.get(p, p)))[0], given  # noqa: B023


def _solved(link: Relation) -> Relation:
    """An equation for half of something is one for that."""
    match link.left:
        case Apply("*", (factor, Call() as member)) if link.op == "==" and is_numeric(factor):
            return Relation(member, "==", link.right / factor)
    return link


def _under(around: tuple[Binder, ...], term: Term) -> Term:
    return term.substitute(dict.fromkeys(indices(around), Variable("_")))
