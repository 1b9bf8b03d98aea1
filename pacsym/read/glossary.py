"""What the names stand for that the reader of a paper has made up."""

from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

from pacsym.read.constants import why_no_variable
from pacsym.read.letters import Kind, Shape, Sign
from pacsym.terms import Relation
from pacsym.terms.binders import OPERATORS
from pacsym.terms.functions import INFIX_NAMES
from pacsym.terms.names import RESERVED

_NOT_FREE = frozenset({*RESERVED, *INFIX_NAMES, *OPERATORS, "Var", "norm", "Indicator", "finite"})


@dataclass(frozen=True)
class Opaque:
    """A function, or with no parameters a number, of which pacsym knows only what is evident."""

    # In LaTeX, with the parameters where its arguments stand.
    written: str
    parameters: tuple[str, ...] = ()
    # Relations in the parameters that hold whatever they are, as that a norm is not negative.
    evident: tuple[Relation, ...] = ()
    # For a member of a set: whether every thing that meets `evident` is one.
    is_any: bool = False


@dataclass(frozen=True)
class Optimum:
    r"""An \arg\min. Its last argument is the objective at a point of which nothing is known."""

    point: str
    # "<=" for a minimiser.
    op: str
    # What the point must meet.
    within: tuple[Relation, ...]


@dataclass(frozen=True)
class Law:
    r"""What an expectation or a probability is taken over, as in \mathbb{E}_{x \sim D_t}."""

    written: str
    # The names that it says are drawn: x. It names none if it is conditional.
    drawn: frozenset[str] = frozenset()
    # The other names in it, on which it depends: D and t.
    letters: frozenset[str] = frozenset()
    # Those of them that surely do not vary under it: t. The X of E[Y | X > 0] does.
    fixed: frozenset[str] = frozenset()
    # It is the plain law given some random quantities, so that its mean is the plain mean.
    is_conditional: bool = False


@dataclass(frozen=True)
class Member:
    """How a family is written. Its arguments are its indices, and then those in its bracket."""

    form: Shape
    # "grad" or "hessian".
    derivative: str = ""
    # Its letter comes before all those arguments.
    has_letter: bool = False


@dataclass
class Glossary:
    """It grows as the paper is read."""

    opaque: dict[str, Opaque] = field(default_factory=dict)
    # By the index of the `E` or `Pr`. A plain one has the index ANY_OUTCOME, and is not listed.
    laws: dict[str, Law] = field(default_factory=dict)
    members: dict[str, Member] = field(default_factory=dict)
    optima: dict[str, Optimum] = field(default_factory=dict)
    # The name of each thing that has one, and the sort of each name.
    names: dict[Hashable, str] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    # The things that are functions of their arguments' values, such as a product of matrices.
    functions: set[Hashable] = field(default_factory=set)
    # The letters that stand in a subscript.
    subscripts: set[str] = field(default_factory=set)
    # In the glossary of one step: the letter that counts the coordinates of each vector, and the
    # author's habits there.
    dimensions: dict[str, str] = field(default_factory=dict)
    signs: set[Sign] = field(default_factory=set)
    _numbered: Counter[str] = field(default_factory=Counter)

    def name(self, thing: Hashable, kind: Kind, *wishes: str) -> str:
        """Its name. A new thing gets the first wish that is free, or the last with a number."""
        if thing not in self.names:
            name = next(filter(self._is_free, wishes), "")
            while not name or not self._is_free(name):
                self._numbered[wishes[-1]] += 1
                name = f"{wishes[-1]}_{self._numbered[wishes[-1]] + 1}"
            self.names[thing], self.kinds[name] = name, kind
        return self.names[thing]

    def part(self, used: Collection[str]) -> "Glossary":
        """What it says of these names, and of products, transposes and powers of matrices."""
        shared = {thing: self.names[thing] for thing in self.functions}
        kept = sorted({*used, *shared.values()})
        opaque = {name: self.opaque[name] for name in kept if name in self.opaque}
        kinds = {name: self.kinds.get(name, Kind.NUMBER) for name in kept}
        members = {name: self.members[name] for name in kept if name in self.members}
        optima = {name: self.optima[name] for name in kept if name in self.optima}
        subscripts = self.subscripts & {*used}
        return Glossary(opaque, self.laws, members, optima, shared, kinds, {*shared}, subscripts)

    def is_vector(self, name: str) -> bool:
        return self.kinds.get(name, Kind.NUMBER) is not Kind.NUMBER

    def _is_free(self, name: str) -> bool:
        return not (name in self.kinds or name in _NOT_FREE or why_no_variable(name))
