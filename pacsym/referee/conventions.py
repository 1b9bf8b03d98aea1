"""What every reader takes for granted: the usual signs, and that the author's terms have values."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce

from pacsym.kernel import is_integer
from pacsym.read.convergence import convergence, throughout
from pacsym.referee import usual
from pacsym.referee.givens import Given
from pacsym.referee.sites import Site, indices, sites
from pacsym.terms import (
    FUNCTIONS,
    Apply,
    Binder,
    Call,
    Number,
    Relation,
    Sum,
    Term,
    Variable,
    number,
)
from pacsym.terms.binders import Over, implication, is_over
from pacsym.terms.claims import asserted, compared


def usual_ranges(
    relations: Sequence[Relation],
    letters: Iterable[str],
    ranged: Collection[str],
    subscripts: Collection[str],
) -> Iterator[Given]:
    """For these letters, which are plain numbers. Those that the paper has `ranged` get no sign."""
    found = [site.term for link in relations for site in sites(link)]
    arguments = {n for x in found if isinstance(x, Call) for arg in x.args for n in arg.variables}
    operands = {name for term in found for name in _operands(term)}
    for name in sorted(letters):
        # The k of x_k is no count, and may well be 0.
        is_index = usual.is_index(name) and name in arguments and name in subscripts
        if is_index or usual.is_count(name):
            yield Given(integers=frozenset([name]))
        is_positive = usual.is_positive(name) or (usual.is_constant(name) and name in operands)
        if is_index and name not in ranged:
            yield Given((compared(Variable(name), ">=", 0),))
        elif is_positive and name not in ranged:
            yield Given((compared(Variable(name), ">", 0),))
            if usual.is_confidence(name):
                yield Given((compared(Variable(name), "<", 1),))


def later_indices(step: Relation, letters: Iterable[str]) -> Iterator[Given]:
    """If the step has x_{t-1}, or a sum from 1 to t - 1, then t is not 0."""
    for name in sorted(filter(usual.is_index, letters)):
        before = Variable(name) - 1
        terms = [term for term, around in sites(step) if name not in indices(around)]
        is_subscript = any(isinstance(x, Call) and before in x.args for x in terms)
        if is_subscript or any(
            isinstance(x, Sum) and x.limits == (number(1), before) for x in terms
        ):
            yield Given((compared(Variable(name), ">=", 1),))


def _operands(term: Term) -> Iterator[str]:
    """The letters that are factors of what it divides by, or takes the root or logarithm of."""
    match term:
        case Apply("/", (_, operand)) | Apply("sqrt" | "log", (operand, *_)):
            yield from _factors(operand)


def _factors(term: Term) -> Iterator[str]:
    match term:
        case Variable(name):
            yield name
        case Apply("*" | "/", (first, second)):
            yield from (*_factors(first), *_factors(second))


def definedness(relations: Sequence[Relation], integers: frozenset[str]) -> Iterator[Given]:
    """That each part has a value, for every index of the sums around it."""
    for link in relations:
        for site in sites(link):
            if any(implication(binder.body)[0] is not None for binder in site.around):
                continue
            whole = integers | {binder.index for binder in site.around if _is_discrete(binder)}
            for need in _needs(site.term, whole):
                yield from _given(need, site)
            # Limits in the other order turn an inequality round, and seldom spoil an equation.
            limits = site.term.children[1:] if is_over(site.term, "Integral") else ()
            if link.op == "==" and len(limits) == 2:
                yield from _given(Relation(limits[0], "<=", limits[1]), site)


def finiteness(relations: Sequence[Relation]) -> Iterator[Given]:
    """That each expectation, series and supremum is finite, as it is taken to be in any claim."""
    return (Given((link,)) for link in convergence(relations))


def _given(need: Relation, site: Site) -> Iterator[Given]:
    if not any(isinstance(part.term, Variable | Call) for part in sites(need)):
        return
    is_letter = isinstance(need.left, Variable) and bool(Site(need.left, site.around).name)
    if (
        need.op == "!="
        and need.right == number(0)
        and isinstance(need.left, Apply)
        and need.left.function == "*"
    ):
        for factor in need.left.args:
            yield from _given(compared(factor, "!=", 0), site)
    elif need.op == "==" and is_letter:
        yield Given(integers=need.left.variables)
    else:
        yield Given(asserted(reduce(throughout, reversed(site.around), need.event)))


def _is_discrete(binder: Binder) -> bool:
    return isinstance(binder, Sum) or (isinstance(binder, Over) and binder.range == "integers")


def _needs(term: Term, integers: frozenset[str]) -> Iterator[Relation]:
    match term:
        case Apply("**", (base, exponent)):
            yield from _needs_of_power(base, exponent, integers)
        case Apply("sqrt", (radicand,)):
            if not is_over(radicand, "dot"):
                yield compared(radicand, ">=", 0)
        case Apply("log", (argument, base)):
            yield from (compared(x, ">", 0) for x in (argument, base))
            yield compared(base, "!=", 1)
        case Apply("binomial"):
            return
        case Apply(name, args):
            yield from FUNCTIONS[name].conditions(args)
        case Binder() if _is_discrete(term):
            letters = (p for end in term.limits for p in end.subterms() if isinstance(p, Variable))
            loose = [end for end in term.limits if not is_integer(end, integers)]
            for part in [*letters] if all(map(_is_shift, loose)) else loose:
                yield Relation(part, "==", Apply("floor", (part,)))
            if is_over(term, "Sup", "Inf") and len(term.limits) == 2:
                yield Relation(term.limits[0], "<=", term.limits[1])


def _is_shift(limit: Term) -> bool:
    """Whether it is an integer just if its one letter is, as n - 1 is."""
    is_sum = isinstance(limit, Apply) and limit.function in ("+", "-")
    are_plain = all(isinstance(part, Variable | Number) for part in limit.children)
    return isinstance(limit, Variable) or (is_sum and are_plain)


def _needs_of_power(base: Term, exponent: Term, integers: frozenset[str]) -> Iterator[Relation]:
    is_negative = any(
        isinstance(p, Apply) and p.function in ("neg", "-") for p in exponent.subterms()
    )
    if not is_integer(exponent, integers):
        is_plainly_positive = not (is_negative or exponent.variables)
        yield compared(base, ">=" if is_plainly_positive else ">", 0)
    elif isinstance(exponent, Apply) and exponent.function == "neg":
        yield compared(base, "!=", 0)
