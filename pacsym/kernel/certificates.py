"""Certificates: the steps of a proof as JSON, and their replay through the rules.

A step is a rule's name and its arguments. The rule's own annotations say how each argument is
written and read, so a certificate cannot pass one kind of thing for another.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, get_args, get_origin, get_type_hints

from flint import fmpq

from pacsym.kernel import families, functionals, logic, rules  # noqa: F401  (importing them fills RULES)
from pacsym.kernel.atoms import KINDS
from pacsym.kernel.closures import FORMS
from pacsym.kernel.errors import Rejected, require
from pacsym.kernel.facts import ANY, Fact
from pacsym.kernel.theorems import RULES, Proved, Statement, Theorem
from pacsym.kernel.values import Atom, Monomial, Polynomial, Value, atom, monomial, quotient
from pacsym.terms import Apply, Call, Claim, InputError, Number, Sum, Term, Variable
from pacsym.terms.binders import Over, hides_a_coordinate, is_coordinate
from pacsym.terms.functions import FUNCTIONS, INFIX_NAMES
from pacsym.terms.names import is_name
from pacsym.terms.parts import parts_of

FORMAT = "pacsym-certificate"
# Steps name values in normal form, so that form, down to the order of atoms, is part of the format.
# Version 2 only adds functions, atoms and axioms, so the same reader gives version 1 its meaning.
VERSION = 2

_TERMS = {kind.__name__: kind for kind in (Number, Variable, Apply, Call, Sum, Over)}
_TERM_OR_NONE = Term | None
_ATOM_ARITY = {"real": 0, "integer": 0} | {name: kind.arity for name, kind in KINDS.items()}
# What malformed data raises, in the reader or in a rule that is handed nonsense.
_DAMAGE = (LookupError, TypeError, ValueError, ArithmeticError, RecursionError, InputError)


def certify(statement: Statement, proved: Proved) -> str:
    """The certificate of a statement, replayed once before it is handed out."""
    writer = _Writer()
    writer.write(Proved, proved)
    document = {
        "format": FORMAT,
        "version": VERSION,
        "statement": writer.write(Statement, statement),
        "values": writer.values,
        "steps": writer.steps,
    }
    certificate = json.dumps(document, separators=(",", ":"))
    replay(certificate, statement)
    return certificate


def stated(certificate: str) -> Statement:
    """What a certificate says that it proves. Only `replay` shows that it does."""
    try:
        statement: Statement = _Reader().read(Statement, _document(certificate)["statement"])
    except _DAMAGE as error:
        raise Rejected(f"the statement is damaged: {error}") from error
    # The statement is shown to a reader, to whom a variable named "-x" or "e" would be a lie,
    # and so would "epsilon" beside "eps".
    for claim in _claims(statement):
        require(bool(claim.relations), "the statement has no relation")
        for name in sorted(claim.names.union(*(p.fixed for p in statement.premises))):
            require(is_name(name), f"{name!r} is not a name as pacsym spells it")
    for name in sorted(shadowed(statement) & _built_in(statement)):
        raise Rejected(f"{name} is both a declared function and a built-in one")
    # Version 1 has no operators, and there these are names like any other.
    if any(isinstance(part, Over) for part in _parts(statement)):
        free = (name for claim in _claims(statement) for name in claim.variables)
        misread = [Variable(name) for name in free if is_coordinate(name)]
        for part in _parts(statement):
            is_clear = not (part in misread or part == Variable("oo") or hides_a_coordinate(part))
            require(is_clear, "a variable would be misread, as a coordinate or as infinity")
    return statement


def _claims(statement: Statement) -> list[Claim]:
    return [statement.claim, *(premise.claim for premise in statement.premises)]


def _parts(statement: Statement) -> list[Term]:
    return parts_of(link for c in _claims(statement) for link in c.relations + c.domain.conditions)


def shadowed(statement: Statement) -> set[str]:
    """The declared functions that have the name of a built-in one, as a growth function Gamma."""
    return {part.name for part in _parts(statement) if isinstance(part, Call)} & INFIX_NAMES.keys()


def _built_in(statement: Statement) -> set[str]:
    used = (part.function for part in _parts(statement) if isinstance(part, Apply))
    return {spelling for name in used for spelling in FUNCTIONS[name].infix[:1]}


def replay(certificate: str, statement: Statement) -> Proved:
    """Runs every step again, and checks that the last one proves the caller's statement.

    The certificate's own statement plays no part.
    """
    document, reader, place = _document(certificate), _Reader(), "the list of values"
    try:
        for entry in document["values"]:
            place = f"value {len(reader.values)}"
            reader.values.append(reader.value(*entry))
        place = "the list of steps"
        for entry in document["steps"]:
            place = f"step {len(reader.steps)}"
            name, *arguments = entry
            require(name in RULES, f"there is no rule {name!r}")
            place += f" ({name})"
            pairs = zip(_parameters(RULES[name]), arguments, strict=True)
            reader.steps.append(_step(RULES[name], *(reader.read(*pair) for pair in pairs)))
        proved: Proved = reader.read(Proved, len(reader.steps) - 1)
    except Rejected as error:
        raise Rejected(f"{place}: {error}") from error
    except _DAMAGE as error:
        raise Rejected(f"{place} is damaged: {error}") from error
    require_implies(proved, statement)
    return proved


@lru_cache(maxsize=10_000)
def _step(rule: Callable[..., Any], *arguments: Any) -> Any:
    """Each certificate holds the proofs of its lemmas, which one process need run only once.

    Only a replay comes here, so each theorem among the arguments was itself made here.
    """
    return rule(*arguments)


def require_implies(proved: Proved, statement: Statement) -> None:
    """What was proved may say more, or assume less, than the statement."""
    found, wanted = proved.claim, statement.claim
    for relation in wanted.relations:
        require(relation in found.relations, f"the steps prove {found.reading}, not {relation}")
    for condition in found.domain.conditions:
        require(condition in wanted.domain.conditions, f"the steps also assume {condition}")
    for name in sorted(found.domain.integers - wanted.domain.integers):
        raise Rejected(f"the steps also assume that {name} is an integer")
    for premise in proved.premises:
        require(premise in statement.premises, f"the steps also assume {premise.citation}")


def _document(certificate: str) -> dict[str, Any]:
    try:
        document = json.loads(certificate)
    except (ValueError, RecursionError) as error:
        raise Rejected(f"not a certificate: {error}") from error
    require(isinstance(document, dict) and document.get("format") == FORMAT, "not a certificate")
    version = document.get("version")
    require(
        type(version) is int and 1 <= version <= VERSION,
        f"the format is version {version!r}, and this pacsym reads versions 1 to {VERSION}",
    )
    return dict(document)


@cache
def _parameters(function: Any) -> list[Any]:
    return [kind for name, kind in get_type_hints(function).items() if name != "return"]


@cache
def _fields(record: Any) -> dict[str, Any]:
    return {field.name: get_type_hints(record)[field.name] for field in fields(record)}


@cache
def _shape(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


def _members(parts: tuple[Any, ...], count: int) -> tuple[Any, ...]:
    """The kind of each member of a tuple or set."""
    return parts[:1] * count if len(parts) == 1 or parts[1] is ... else parts


class _Writer:
    """Values and steps go into tables, each after all that it mentions, and are named by row."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.steps: list[Any] = []
        self._rows: dict[Any, int] = {}

    def write(self, kind: Any, item: Any) -> Any:
        if kind in (Theorem, Proved):
            return self._step(item)
        if kind is Value:
            return self._row(item)
        if kind is Fact:
            return [self._row(item.value), item.signs]
        if kind is int or kind is str:
            return item
        if kind is Fraction:
            return str(fmpq(item.numerator, item.denominator))
        if kind == _TERM_OR_NONE:
            return None if item is None else self.write(Term, item)
        if kind is Term:
            return [type(item).__name__, *self.write(type(item), item)]
        if isinstance(kind, type) and is_dataclass(kind):
            return [self.write(part, getattr(item, name)) for name, part in _fields(kind).items()]
        origin, parts = _shape(kind)
        if origin is Mapping:
            return {name: self.write(parts[1], item[name]) for name in sorted(item)}
        if origin is None:
            return item
        members = sorted(item) if origin is frozenset else item
        return [self.write(*pair) for pair in zip(_members(parts, len(item)), members, strict=True)]

    def _step(self, last: Theorem | Proved) -> int:
        # A proof can be thousands of steps deep, so this keeps its own stack.
        waiting = [last]
        while waiting:
            step = waiting.pop()
            if step in self._rows:
                continue
            if earlier := [s for s in steps_in(step.arguments) if s not in self._rows]:
                waiting += [step, *earlier]
                continue
            pairs = zip(_parameters(RULES[step.rule]), step.arguments, strict=True)
            entry = [step.rule, *(self.write(*pair) for pair in pairs)]
            self._rows[step] = self._rows.setdefault(repr(entry), len(self.steps))
            if self._rows[step] == len(self.steps):
                self.steps.append(entry)
        return self._rows[last]

    def _row(self, item: Value | Atom | Monomial) -> int:
        if item not in self._rows:
            self.values.append(self._entry(item))
            self._rows[item] = len(self.values) - 1
        return self._rows[item]

    def _entry(self, item: Value | Atom | Monomial) -> list[Any]:
        if isinstance(item, Atom):
            label = self.write(Term, item.label) if item.kind in FORMS else item.label
            return [item.kind, label, [self._row(argument) for argument in item.args]]
        if isinstance(item, Monomial):
            return ["*", [[self._row(a), str(e)] for a, e in item.powers.items()]]
        sides = (item.top, item.bottom) if len(item.bottom) > 1 else (item.top,)
        return ["/", *([[self._row(m), str(c)] for m, c in side.items()] for side in sides)]


def steps_in(item: Any) -> list[Theorem | Proved]:
    if type(item) in (Theorem, Proved):
        return [item]
    return [step for part in item for step in steps_in(part)] if type(item) is tuple else []


class _Reader:
    def __init__(self) -> None:
        self.values: list[Value | Atom | Monomial] = []
        self.steps: list[Theorem | Proved] = []

    def read(self, kind: Any, data: Any) -> Any:
        if kind is Value:
            return _row(self.values, Value, data)
        if kind is Theorem or kind is Proved:
            return _row(self.steps, kind, data)
        if kind is int or kind is str:
            return _exactly(kind, data)
        if kind is Fact:
            value, signs = data
            require(0 <= _exactly(int, signs) <= ANY, "not a set of signs")
            return Fact(_row(self.values, Value, value), signs)
        if kind is Fraction:
            return _fraction(_exactly(str, data))
        if kind == _TERM_OR_NONE:
            return None if data is None else self.read(Term, data)
        if kind is Term:
            return self.read(_TERMS[data[0]], data[1:])
        if isinstance(kind, type) and is_dataclass(kind):
            pairs = zip(_fields(kind).values(), _exactly(list, data), strict=True)
            return kind(*(self.read(*pair) for pair in pairs))
        origin, parts = _shape(kind)
        if origin is Mapping:
            items = _exactly(dict, data).items()
            return _Table({name: self.read(parts[1], item) for name, item in items})
        if origin is None:
            return _exactly(kind, data)
        members = zip(_members(parts, len(data)), _exactly(list, data), strict=True)
        return origin(self.read(*pair) for pair in members)

    def value(self, kind: str, *parts: Any) -> Value | Atom | Monomial:
        if kind == "/":
            return quotient(*map(self._polynomial, parts))
        if kind == "*":
            [powers] = parts
            return monomial({_row(self.values, Atom, a): self.read(Fraction, e) for a, e in powers})
        label, rows = parts
        args = [self.read(Value, row) for row in rows]
        if kind == "call":
            return atom(kind, *args, label=_exactly(str, label))
        if kind not in FORMS:
            require(len(args) == _ATOM_ARITY[kind], f"{kind} has the wrong number of arguments")
            require(not label or kind in ("real", "integer"), f"{kind} has no name")
            return atom(kind, *args, label=_exactly(str, label))
        term, count = self.read(Term, label), len(args) - FORMS[kind].has_low - FORMS[kind].has_high
        slots = {f"#{i}" for i in range(count + 1)}
        require(count >= 0 and term.variables <= slots, f"a {kind} lacks an argument")
        return atom(kind, *args, label=term)

    def _polynomial(self, terms: Any) -> Polynomial:
        polynomial = {_row(self.values, Monomial, m): _number(_exactly(str, c)) for m, c in terms}
        require(all(polynomial.values()), "a coefficient is zero")
        return polynomial


class _Table(dict[str, Any]):
    """A mapping that can be among the arguments by which a step is remembered."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))


_number = lru_cache(maxsize=1_000)(fmpq)


@lru_cache(maxsize=1_000)
def _fraction(text: str) -> Fraction:
    number = fmpq(text)
    return Fraction(int(number.p), int(number.q))


def _row(table: list[Any], kind: type, place: Any) -> Any:
    if not (type(place) is int and 0 <= place < len(table)):
        raise Rejected("it names a row that is not before it")
    return _exactly(kind, table[place])


def _exactly(kind: Any, item: Any) -> Any:
    if type(item) is not kind:
        raise Rejected(f"expected {kind.__name__}, found {type(item).__name__}")
    return item
