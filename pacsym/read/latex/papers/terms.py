"""The term that a side stands for in a paper. A product that has no sure meaning is opaque."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from pacsym.read.latex import vocabulary as words
from pacsym.read.latex.meaning import negated, refuse_hidden_sum, refuse_open_sum, unbraced
from pacsym.read.latex.papers import binders, chances, limits, trees
from pacsym.read.latex.papers.factors import shape
from pacsym.read.latex.papers.members import RATES, MemberReader
from pacsym.read.latex.papers.signs import CHANCES, Unreadable
from pacsym.read.latex.papers.vectors import POWER
from pacsym.read.latex.syntax import Addition, Factor, Run
from pacsym.read.latex.tokens import Token, source
from pacsym.read.letters import Kind, Sign
from pacsym.read.notation import Notation
from pacsym.read.sorts import norm
from pacsym.terms import Apply, InputError, Relation, Term, apply
from pacsym.terms.binders import COORDINATE, Over

_SPACE = re.compile(r"\\math(bb|bf)\{?R\}?\^.*")


def paper_term(tokens: Sequence[Token], notation: Notation) -> Term:
    return PaperReader(notation, bool).side(shape(tokens))


def membership(member: Term, tokens: Sequence[Token], notation: Notation) -> list[Relation]:
    """That a term lies in a set of which nothing is known."""
    if _SPACE.fullmatch(source(tokens).replace(" ", "")) and "+" not in source(tokens):
        return []
    return [binders.lies_in(PaperReader(notation, bool), member, shape(tokens))]


@dataclass(frozen=True)
class PaperReader(MemberReader):
    def within(self, values: Mapping[str, Term]) -> PaperReader:
        """With no values, as outside all binders."""
        return replace(self.deeper(), bound={**self.bound, **values} if values else {})

    def side(self, side: Addition) -> Term:
        lone = side.lone
        if lone and (lone.kind == "list" or lone.text.startswith(r"\begin")):
            raise InputError("a list, an array or a split into cases is no number")
        if lone and lone.kind == "bracket" and lone.is_round and lone.marks:
            raise InputError("a list in brackets is a point, a set or an interval, not a number")
        if any(item.text in (r"\cup", r"\cap", r"\setminus") for item in trees.items_of(side)):
            raise InputError("it is about sets")
        return self.addition(side)

    def addition(self, addition: Addition) -> Term:
        if found := _optimised(addition):
            head, objective = found
            with suppress(InputError):
                return limits.at_any_point(self, head, lambda inner: inner.addition(objective))
            return self.opaque([Run("", "", (_braced(addition),))])
        try:
            is_extremum = addition.extremum()
        except InputError:
            is_extremum = ""
            addition = trees.alone(Factor("jumble", "", (trees.alone(_braced(addition)),)))
        if not is_extremum and self._has_stray_index(addition):
            return self.opaque([Run("", "", (_braced(addition),))])
        term = super().addition(addition)
        if is_extremum:
            self.algebra.require_numbers(*term.children)
        return term

    def _has_stray_index(self, addition: Addition) -> bool:
        r"""As \sum_i a_i + b_i has. It is then not clear where the sum ends."""
        open_letters: set[str] = set()
        for product in addition.products:
            if open_letters & _free_letters(trees.stretch(product)):
                return True
            for factor in (x for run in product for x in run.factors if x.kind == "FUNCTION"):
                open_letters.update(set(trees.bound_by(factor)) - self.bound.keys())
        return False

    def product(self, runs: Sequence[Run]) -> Term:
        try:
            return self._product(runs)
        except Unreadable:
            raise
        except InputError:
            outer = [factor for run in runs for factor in run.factors]
            for factor in outer:
                if factor.kind == "MARK" and factor.text in (r"\dots", r"\infty"):
                    raise Unreadable(f"{factor.text} {words.UNCHECKABLE[factor.text]}") from None
            if count := self._coefficients(runs[0].factors):
                rest = runs[0]._replace(factors=runs[0].factors[count:])
                with suppress(InputError):
                    numbers = self.run(runs[0].factors[:count], [])
                    return self.multiplied([*numbers, self.product([rest, *runs[1:]])])
            is_vector = outer[0].kind != "FUNCTION" or outer[0].text == "nabla"
            is_vector &= outer[0].text == "nabla" or any(map(self._is_vector, outer))
            is_vector |= self._has_function_of_matrix(runs)
            return self.opaque(runs, Kind.MATRIX if is_vector else Kind.NUMBER)

    def _has_function_of_matrix(self, runs: Sequence[Run]) -> bool:
        """As the exponential, the logarithm or a root of a matrix is a matrix."""
        for run in runs:
            for factor, after in zip_longest(run.factors, run.factors[1:]):
                takes_next = factor.kind == "FUNCTION" and factor.text in ("exp", "log", "ln")
                inside = [trees.alone(after)] if takes_next and after else []
                inside += factor.parts if factor.kind == "root" or trees.is_group(factor) else ()
                inside += [factor.above] if factor.text == "e" and factor.above else []
                for side in inside:
                    with suppress(InputError):
                        if not self.algebra.is_number(self.deeper().addition(side)):
                            return True
        return False

    def _coefficients(self, factors: Sequence[Factor]) -> int:
        """How many factors at the start are plainly numbers that multiply the rest."""
        count = 0
        for factor, after in pairwise(factors):
            is_letter = factor.kind == "NAME" and factor.text in (*RATES, "n", "m")
            is_letter &= not after.is_round and not self._is_vector(factor) and not factor.above
            if after.kind == "MARK" or not (is_letter or factor.kind in ("NUMBER", "fraction")):
                break
            count += 1
        return count

    def _product(self, runs: Sequence[Run]) -> Term:
        rest = list(runs)
        total = self.multiplied(self.run(rest.pop(0).factors, rest))
        while rest:
            run = rest.pop(0)
            if run.operator == "/":
                refuse_open_sum(run.factors, rest)
            first, *others = self.run(run.factors, rest)
            first = negated(first) if run.sign == "-" else first
            if run.operator == "*":
                total = self.dotted(total, [first, *others], run.cross)
            elif others:
                raise InputError("it is not clear how far the denominator reaches")
            else:
                self.algebra.require_numbers(first)
                total = total / first
        return total

    def multiplied(self, terms: Sequence[Term]) -> Term:
        return self.algebra.product(terms)

    def dotted(self, left: Term, right: list[Term], is_cross: bool) -> Term:
        kinds = [self.algebra.kind(term) for term in (left, self.multiplied(right))]
        if is_cross and kinds[0] is Kind.VECTOR and kinds[1] is not Kind.NUMBER:
            return self.algebra.function(
                "cross", r"a \times b", Kind.VECTOR, [left, self.multiplied(right)]
            )
        if kinds == [Kind.VECTOR, Kind.VECTOR]:
            return self.dot(left, self.multiplied(right))
        return self.multiplied([left, *right])

    def dot(self, first: Term, second: Term) -> Term:
        if Sign.COMPLEX in self.usage.section.signs:
            raise InputError("an inner product may be complex")
        return self.algebra.dot(first, second)

    def run(self, factors: Sequence[Factor], later: list[Run]) -> list[Term]:
        if len(factors) > 1:
            refuse_hidden_sum(factors)
        rest, terms = [unbraced(factor) for factor in factors], list[Term]()
        before: Factor | None = None
        while rest:
            factor, count = rest[0], len(rest)
            if before is not None and not before.above:
                self.refuse_neighbours(before, factor, terms[-1])
            terms.append(self.operand(rest, later))
            before = factor if len(rest) == count - 1 else None
        return terms

    def unlocated_operand(self, rest: list[Factor], later: list[Run]) -> Term:
        factor = rest.pop(0)
        if factor.kind == "FUNCTION":
            return self.deeper().headed(factor, rest, later)
        if factor.kind == "NAME":
            return self.named(factor, rest)
        if factor.kind == "HELD":
            return binders.integral(self, factor)
        if self._is_transposed(factor, rest):
            return self.transposed(self.factor(factor._replace(above=None)), rest)
        return self.factor(factor)

    def headed(self, head: Factor, rest: list[Factor], later: list[Run]) -> Term:
        if head.text == "indicator":
            return chances.indicator(self, head, rest)
        if not rest or head.factorial:
            raise InputError(f"{head.text} lacks its argument")
        if head.text in binders.REACHING:
            return binders.reaching(self, head, rest, later)
        if head.text in limits.LIMITS:
            runs = [Run("", "", tuple(rest)), *later]
            del rest[:], later[:]
            return limits.at_any_point(self, head, lambda inner: inner.product(runs))
        if head.text in CHANCES:
            return chances.chance(self, head, rest)
        if head.text == "nabla" and rest[0].kind == "NAME" and not head.below:
            order = trees.numeral(head.above) or ("1" if head.above is None else "")
            if order in ("1", "2") and rest[1:] and rest[1].is_round and not rest[0].above:
                return self.named(rest.pop(0), rest, "grad" if order == "1" else "hessian")
        if f"\\{head.text}" not in words.FUNCTIONS:
            raise InputError(f"{head.text} is not one of pacsym's functions")
        if rest[0].is_round and any(mark.text != "," for mark in rest[0].marks):
            raise InputError("a function is taken of a set")
        value = self.function(head, rest, later)
        inner = value.children[0] if isinstance(value, Apply) and value.function == "**" else value
        self.algebra.require_numbers(*inner.children)
        return value

    def factor(self, factor: Factor) -> Term:
        is_positive_part = "+" in (trees.marked(trees.lower(factor)), trees.marked(factor.above))
        if factor.kind == "bracket" and is_positive_part:
            bare = factor._replace(below=(), above=None)
            inside = self.addition(bare.parts[0]) if trees.is_group(bare) else self.factor(bare)
            self.algebra.require_numbers(inside)
            is_above = trees.marked(factor.above) == "+"
            left = factor._replace(above=None) if is_above else factor._replace(below=())
            return self.scripted(apply("max", inside, 0), left)
        if factor.kind == "bracket" and factor.text == r"\|" and not factor.marks:
            return self.scripted(self.norm(factor), factor._replace(below=()))
        if factor.kind == "bracket" and factor.text == r"\langle":
            if [mark.text for mark in factor.marks] != [","]:
                raise InputError("angle brackets are read only as an inner product")
            return self.scripted(self.dot(*map(self.addition, factor.parts)), factor)
        if factor.kind == "bracket" and factor.text == "|" and factor.parts[0].lone:
            inside_bars = factor.parts[0].lone
            if self._is_set(inside_bars):
                return self.scripted(binders.size_of(self, factor.parts[0]), factor)
        if factor.kind == "bracket" and factor.text == "[" and trees.letter(factor.parts[0]):
            raise InputError("a letter in square brackets may be a set")
        return super().factor(factor)

    def _is_set(self, factor: Factor) -> bool:
        is_named = factor.kind == "NAME" and factor.text in self.usage.paper.sets
        is_named &= (
            not factor.below or "cal" in factor.text or factor.text in self.usage.paper.indexed_sets
        )
        is_declared = f"card_{factor.text}" in self.notation.variables
        return is_named or is_declared or (factor.text == r"\{" and bool(factor.marks))

    def norm(self, factor: Factor) -> Term:
        inside, script = self.addition(factor.parts[0]), trees.lower(factor)
        if self.algebra.kind(inside) is Kind.VECTOR:
            if (
                script is None
                and Sign.OTHER_NORM in self.usage.paper.signs & self.usage.section.signs
            ):
                return Over("Norm", inside, COORDINATE)
            if script is None or trees.numeral(script) == "2":
                return norm(inside)
        skeleton = self.skeleton()
        key = "" if script is None else skeleton.side(script)
        if (label := source(factor.lower).strip()) in ("F", "op") and label not in self.bound:
            return self.algebra.norm(label, inside)
        if script is None or not skeleton.letters:
            return self.algebra.norm(key, inside)
        with suppress(InputError):
            return self.algebra.weighted_norm(self.addition(script), inside)
        return self.opaque([Run("", "", (factor._replace(above=None),))], is_size=True)

    def unlocated_atom(self, factor: Factor) -> Term:
        if factor.kind == "NAME":
            return self.letter(factor.text)
        is_known = factor.kind in ("NUMBER", "fraction", "binomial", "root", "braces")
        is_fence = factor.kind == "bracket" and factor.text in ("|", r"\lceil", r"\lfloor")
        if not (is_known or trees.is_group(factor) or (is_fence and not factor.marks)):
            raise InputError("this has no meaning that pacsym knows")
        if factor.kind == "fraction" and _is_derivative(factor):
            raise InputError("a derivative is not read")
        term = super().unlocated_atom(factor)
        if factor.kind == "fraction":
            self.algebra.require_numbers(term.children[1])
        elif factor.text == "|" and not self.algebra.is_number(term.children[0]):
            return self.algebra.function("size", "|a|", Kind.NUMBER, term.children, is_size=True)
        elif is_fence or factor.kind in ("binomial", "root"):
            self.algebra.require_numbers(*term.children)
        return term

    def between_bars(self, lone: Factor | None, inside: Term) -> Term:
        return apply("abs", inside)

    def scripted(self, term: Term, factor: Factor) -> Term:
        if factor.above is not None and not factor.below and not self.algebra.is_number(term):
            power = self.addition(factor.above)
            return self.algebra.function("power", POWER, Kind.MATRIX, [term, power])
        whole = super().scripted(term, factor)
        if whole is not term:
            self.algebra.require_numbers(*whole.children)
        return whole


def _optimised(side: Addition) -> tuple[Factor, Addition] | None:
    r"""The \arg\min that a side starts with, and all the rest, which it takes."""
    (first, *runs), *products = side.products
    head, *factors = first.factors
    if side.signs[0] or head.kind != "FUNCTION" or head.text not in limits.OPTIMA or not factors:
        return None
    return head, side._replace(
        products=((first._replace(factors=tuple(factors)), *runs), *products)
    )


def _braced(side: Addition) -> Factor:
    return Factor("braces", "", (side,), origin=side.origin, extent=side.origin)


def _free_letters(side: Addition) -> set[str]:
    """The names that stand in it before anything binds them. A binder may reach to its end."""
    free: set[str] = set()
    bound: set[str] = set()
    for run in trees.runs_of(side):
        for factor in run:
            own = set(trees.bound_by(factor))
            inside = {name for part in trees.sides_in(factor) for name in _free_letters(part)}
            free |= (inside | ({factor.text} if factor.kind == "NAME" else set())) - own - bound
            if factor.kind == "FUNCTION":
                bound |= own
    return free


def _is_derivative(fraction: Factor) -> bool:
    top, bottom = (next(trees.runs_of(part), ()) for part in fraction.parts)
    signs = (r"\partial", "d", "d_rm")
    is_short = len(bottom) == 2 and fraction.parts[1].signs == ("",)
    return bool(top) and is_short and top[0].text in signs and bottom[0].text in signs
