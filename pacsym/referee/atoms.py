"""The unknowns of a relation: its letters, its members of families and its expectations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from pacsym.referee.sites import Around, indices, is_draw, sites
from pacsym.terms import Apply, Binder, Call, Number, Relation, Term, Variable
from pacsym.terms.slots import with_plain_indices

# It stands for any index that is bound around an atom.
_ANY = Variable("_")
_LABELS = ("name", "function", "operator")


@lru_cache(maxsize=8192)
def atoms(whole: Relation | Term, around: Around = ()) -> frozenset[Term]:
    found: set[Term] = set()
    for site in sites(whole, around):
        if site.name or is_draw(site.term):
            found.add(_generic(site.term, indices(site.around)))
    return frozenset(found)


def as_atom(term: Variable | Call, around: Around) -> Term:
    return _generic(term, indices(around))


def _generic(term: Term, bound: set[str]) -> Term:
    term = term.substitute(dict.fromkeys(bound & term.variables, _ANY))
    if isinstance(term, Binder):
        return Apply("+", (Variable(term.index), with_plain_indices(term)))
    return term


def is_expectation(atom: Term) -> bool:
    return isinstance(atom, Apply)


def head(link: Relation) -> Variable | Call | None:
    """What an equation may be the definition of, as `s(i)**2 == ...` is of s(i)."""
    left = link.left
    if isinstance(left, Apply) and left.function == "**" and isinstance(left.args[1], Number):
        left = left.args[0]
    return left if link.op == "==" and isinstance(left, Variable | Call) else None


class Known:
    """A set of atoms, in which x(i) under a sum over i counts for every member of x."""

    def __init__(self, found: Iterable[Term]) -> None:
        self._by_name: dict[object, set[Term]] = defaultdict(set)
        self.add(found)

    def add(self, found: Iterable[Term]) -> None:
        for atom in found:
            self._by_name[_kind(atom)].add(atom)

    def __contains__(self, atom: Term) -> bool:
        return any(_meet(atom, other) for other in self._by_name.get(_kind(atom), ()))

    def has_name(self, name: str) -> bool:
        return bool(self._by_name.get(name))

    def lacking(self, found: Iterable[Term]) -> Iterator[Term]:
        return (atom for atom in found if atom not in self)


def _kind(atom: Term) -> object:
    return atom.name if isinstance(atom, Variable | Call) else atom.children[0]


def _meet(first: Term, second: Term) -> bool:
    if first == second or any(_is_any(term) for term in (first, second)):
        return True
    is_alike = type(first) is type(second) and len(first.children) == len(second.children)
    is_alike &= all(getattr(first, x, None) == getattr(second, x, None) for x in _LABELS)
    return is_alike and bool(first.children) and all(map(_meet, first.children, second.children))


def _is_any(term: Term) -> bool:
    return _ANY.name in term.variables and not isinstance(term, Call)
