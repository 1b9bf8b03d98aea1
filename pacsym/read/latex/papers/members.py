"""What a name stands for in a paper, with its indices and arguments: a letter, or a member."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pacsym.read.glossary import Glossary, Member, Opaque
from pacsym.read.latex import vocabulary as words
from pacsym.read.latex.meaning import Reader
from pacsym.read.latex.papers import trees
from pacsym.read.latex.papers.habits import is_call, stem
from pacsym.read.latex.papers.opaque import Skeleton, is_asymptotic
from pacsym.read.latex.papers.signs import Unreadable
from pacsym.read.latex.papers.spelling import is_word
from pacsym.read.latex.papers.vectors import Algebra
from pacsym.read.latex.syntax import Addition, Factor, Run
from pacsym.read.letters import Kind, Shape, Sign, Usage
from pacsym.terms import Apply, Call, InputError, Term, Variable
from pacsym.terms.claims import compared
from pacsym.terms.names import is_counter
from pacsym.terms.origins import located

_COUNTS = ("d", "m", "n", "N", "T")
_CONSTANTS = {"e": Sign.OWN_E, "pi": Sign.OWN_PI}
# Letters that nobody transposes.
RATES = ("alpha", "gamma", "delta", "eps", "eta", "lambda", "rho", "kappa", "tau", "e", "pi")


@dataclass(frozen=True)
class MemberReader(Reader):
    # What each bound letter stands for.
    bound: Mapping[str, Term] = field(default_factory=dict)

    @cached_property
    def glossary(self) -> Glossary:
        assert self.notation.glossary is not None
        return self.notation.glossary

    @cached_property
    def usage(self) -> Usage:
        assert self.notation.usage is not None
        return self.notation.usage

    @cached_property
    def algebra(self) -> Algebra:
        return Algebra(self.glossary)

    def _is_vector(self, factor: Factor) -> bool:
        sorts = self.usage.sorts
        return factor.kind == "NAME" and Shape(factor.text, bool(factor.below)) in sorts

    def transposed(self, term: Term, before: Sequence[Factor]) -> Term:
        return self.algebra.transposed(term)

    def _is_transposed(self, factor: Factor, rest: Sequence[Factor]) -> bool:
        if trees.is_transposed(factor):
            return True
        if trees.letter(factor.above) != "T" or factor.kind == "NUMBER":
            return False
        if factor.text in RATES and not self._is_vector(factor):
            after = (x for one in rest[:1] for x in trees.factors_in(trees.alone(one)))
            if any(map(self._is_vector, after)):
                raise InputError("a T above a letter may be a power or a transpose")
            return False
        names = list(trees.factors_in(trees.alone(factor._replace(above=None))))
        if any(map(self._is_vector, names)):
            return True
        is_followed = bool(rest) and (rest[0].kind != "FUNCTION" or rest[0].text == "nabla")
        has_number = factor.is_round and any(x.kind == "NUMBER" for x in names[1:2])
        is_number = "T" in self.bound or "T" in self.notation.variables
        return is_followed and not has_number and not is_number

    def named(self, factor: Factor, rest: list[Factor], derivative: str = "") -> Term:
        """A name with its indices and arguments, and then its power."""
        name, usage = factor.text, self.usage
        bracket = rest[0] if rest and rest[0].is_round and not factor.factorial else None
        if bracket and is_asymptotic(factor) and name not in self.notation.variables:
            raise Unreadable(f"{name.partition('_')[0]}(...) {words.ASYMPTOTIC}")
        may_be_difference = name == "Delta" and usage.section.numbers[Shape(name)] <= 2
        if may_be_difference and factor.is_bare and rest and rest[0].kind == "NAME":
            raise InputError(r"\Delta before a letter may be a difference")
        if self._is_transposed(factor, rest):
            return self.transposed(self.named(factor._replace(above=None), []), rest)
        if bracket and not derivative and not self._is_called(factor, bracket):
            bracket = None
        if bracket and not derivative and self._may_multiply(factor, bracket):
            # As a call it would have the sign of a square.
            raise InputError("a power may be of a bracket, or of a call")
        if bracket and factor.is_bare and (function := self._built_in(name, bracket)):
            return self.call(factor, rest.pop(0), function)
        may_act = usage.section.numbers[stem(factor)] <= 1 or name in ("tr", "Tr", "det", "lg")
        if (
            may_act
            and rest
            and not bracket
            and is_word(name)
            and name not in self.notation.variables
        ):
            raise InputError(f"{name} may be a factor or an operator")
        if bracket and any(trees.marked(part) == r"\dots" for part in bracket.parts):
            raise InputError("the number of its arguments is left open")
        name, lower = self._subscripts(factor)
        upper = self._superscripts(factor, name, bool(lower), bracket is not None)
        marks = bracket.text + "".join(mark.text for mark in bracket.marks) if bracket else ""
        arguments = list(map(self.addition, bracket.parts)) if bracket else []
        self.glossary.subscripts.update(*(index.variables for index in (*lower, *upper)))
        form = Shape(name, len(lower), len(upper), marks)
        term = self._member(form, [*lower, *upper, *arguments], derivative)
        own = factor._replace(below=(), above=None if upper else factor.above)
        if bracket is None:
            return self.scripted(located(term, factor.origin if not factor.below else None), own)
        rest.pop(0)
        if self._is_transposed(bracket, rest):
            return self.transposed(self.scripted(term, own), rest)
        return self.scripted(self.scripted(term, own), bracket)

    def _is_called(self, factor: Factor, bracket: Factor) -> bool:
        name, notation = factor.text, self.notation
        if name in notation.functions or bracket.marks:
            return True
        is_index = isinstance(self.bound.get(name), Variable) and not factor.below
        if (name in notation.variables and not factor.below) or is_index or name == "e":
            return False
        return is_call(factor, bracket, self.usage.section, self.usage.paper)

    def _may_multiply(self, factor: Factor, bracket: Factor) -> bool:
        """Whether x(...)^2 may be a product, as x is a number no less often than it is called."""
        inside, habits, form = bracket.parts[0].lone, self.usage.section, stem(factor)
        if not bracket.above or bracket.marks or (inside and inside.kind == "NAME"):
            return False
        is_number = habits.numbers[form] >= max(habits.called[form], 1)
        return is_number and factor.text not in self.notation.functions

    def _built_in(self, name: str, bracket: Factor) -> str | None:
        """Of the named functions, only those that no author uses for something else, or names."""
        is_gamma = name == "Gamma" and Sign.GAMMA_FUNCTION in self.usage.section.signs
        function = (
            words.NAMED_FUNCTIONS.get(name) if is_gamma or name in ("erf", "erfc", "abs") else None
        )
        return function if not bracket.marks and name not in self.notation.functions else None

    def _subscripts(self, factor: Factor) -> tuple[str, list[Term]]:
        """The name, and its indices. The 0 of m_0 is part of the name, unless there is an m_i."""
        name, script = factor.text, trees.lower(factor)
        if script is None:
            return name, []
        label = trees.numeral(script) or trees.letter(script)
        is_declared = f"{name}_{label}" in self.notation.variables and label not in self.bound
        is_family = name in self.usage.paper.families or name in self.notation.functions
        if label and (is_declared or not is_family) and label.isalnum():
            return f"{name}_{label}", []
        if script.lone and trees.is_group(script.lone) and script.lone.is_bare:
            # As in the order statistic X_{(i)}.
            return f"{name}_nth", [self.addition(script.lone.parts[0])]
        parts, marks = trees.listed(script)
        if (
            set(marks) - {","}
            or any(x.lone and x.lone.is_round for x in parts)
            or script.signs == ("-",)
        ):
            raise InputError("a subscript is no list of indices")
        sides = [side for part in parts for side in _juxtaposed(part)]
        return name, list(map(self.addition, sides))

    def _superscripts(
        self, factor: Factor, name: str, has_index: bool, is_called: bool
    ) -> list[Term]:
        """The upper indices. To take a power for one only loses proofs."""
        above = factor.above
        if above is None or (name in ("e", "pi") and not is_called and not has_index):
            return []
        lone = above.lone
        if lone and lone.is_round and lone.is_bare and lone.text == "(":
            is_number = name in self.notation.variables or (
                name in _COUNTS and not (has_index or is_called)
            )
            is_power = is_number and not lone.marks and not lone.parts[0].lone
            is_power &= name in self.notation.variables or _has_greek(lone.parts[0])
            return [] if is_power else list(map(self.addition, lone.parts))
        is_numeral = not any(x.kind == "NAME" for x in trees.factors_in(above))
        letter = trees.letter(above)
        is_index = is_counter(letter) or letter in ("s", "t") or letter in self.bound
        is_iterate = name in self.usage.section.iterates and name not in self.notation.variables
        if is_called and not (is_numeral and above.signs == ("",)):
            return [self.addition(above)]
        if is_numeral:
            return (
                [self.addition(above)] if is_iterate and trees.numeral(above) in ("0", "1") else []
            )
        is_vector = self._is_vector(factor)
        is_index &= name not in self.usage.section.squared or letter == "t"
        return [self.addition(above)] if is_iterate or is_vector or (has_index and is_index) else []

    def _member(self, form: Shape, args: list[Term], derivative: str) -> Term:
        base, usage = form.base, self.usage
        if not args:
            return self.letter(base)
        kind = {"grad": Kind.VECTOR, "hessian": Kind.MATRIX}.get(derivative) or self._kind(form)
        # What may itself be chosen, or be a number, is an argument of its own values.
        is_chosen = base in usage.paper.passed or bool(usage.section.numbers[Shape(base)])
        is_chosen = is_chosen and not form.lower and base not in self.notation.functions
        if is_chosen := is_chosen or base in self.bound:
            args = [self.letter(base), *args]
        name = f"{derivative}_{base}" if derivative else base
        is_taken = is_chosen or (not derivative and base in usage.paper.bare)
        is_taken &= base not in self.notation.functions
        suffix = "at" if form.bracket else "up" if form.upper else "sub"
        wishes = [*([] if is_taken else [name]), f"{name}_{suffix}"]
        kinds = tuple(map(self.algebra.is_number, args))
        thing = form, derivative, kind, is_chosen, kinds
        name = self.glossary.name(thing, kind, *wishes)
        self.glossary.members[name] = Member(form, derivative, is_chosen)
        return Call(name, tuple(args))

    def _kind(self, form: Shape) -> Kind:
        if form.base in self.notation.vectors:
            return Kind.VECTOR
        if form.base in self.notation.variables and form == Shape(form.base):
            return Kind.NUMBER
        return self.usage.sorts.get(form, Kind.NUMBER)

    def letter(self, name: str) -> Term:
        if name in self.bound:
            return self.bound[name]
        signs = self.usage.section.signs
        if name in _CONSTANTS and _CONSTANTS[name] not in signs:
            return Apply(name)
        kind = self._kind(Shape(name))
        is_taken = kind is not Kind.NUMBER and name in self.usage.plain
        wishes = [
            *([] if is_taken else [name]),
            f"{name}_{'own' if kind is Kind.NUMBER else 'vec'}",
        ]
        return Variable(self.glossary.name((name, kind), kind, *wishes))

    def skeleton(self, own: Sequence[str] = ()) -> Skeleton:
        def is_letter(name: str, has_more: bool) -> bool:
            is_chosen = name in self.bound or name in self.usage.paper.passed
            is_value = is_chosen or not (has_more or is_word(name))
            return is_value and (name in self.bound or name not in ("e", "pi", "d_rm"))

        return Skeleton(is_letter, own)

    def opaque(self, runs: Sequence[Run], kind: Kind = Kind.NUMBER, is_size: bool = False) -> Term:
        skeleton = self.skeleton()
        key = skeleton.runs(runs)
        args = tuple(map(self.letter, skeleton.letters))
        name = self.glossary.name((key, kind, *map(self.algebra.is_number, args)), kind, "term")
        if name not in self.glossary.opaque:
            letters = tuple(f"a_{place}" for place in range(len(args)))
            general = Call(name, tuple(map(Variable, letters))) if args else Variable(name)
            evident = (compared(general, ">=", 0),) * is_size
            self.glossary.opaque[name] = Opaque(skeleton.written(key), letters, evident)
        return Call(name, args) if args else Variable(name)


def _has_greek(side: Addition) -> bool:
    """Nobody counts steps by 1 - alpha."""
    return any(
        factor.text in ("alpha", "beta", "gamma", "eps") for factor in trees.factors_in(side)
    )


def _juxtaposed(side: Addition) -> list[Addition]:
    """The i and the j of a_{ij}."""
    factors = (
        side.products[0][0].factors if side.signs == ("",) and len(side.products[0]) == 1 else ()
    )
    are_letters = all(factor.kind == "NAME" for factor in factors[1:]) and len(factors) > 1
    return list(map(trees.alone, factors)) if are_letters and factors[0].kind == "NAME" else [side]
