"""From a formula as written to its value, and to what it takes for the formula to be defined."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from pacsym.kernel import functions
from pacsym.kernel.atoms import built
from pacsym.kernel.closures import Closure
from pacsym.kernel.errors import Rejected, require
from pacsym.kernel.facts import NONNEGATIVE, NONZERO, NULL, SIGN, Fact, together
from pacsym.kernel.values import ONE, Atom, Value, atom, constant
from pacsym.terms import (
    Apply,
    Call,
    Claim,
    Number,
    Relation,
    Sum,
    Term,
    Variable,
    apply,
    fresh_name,
)
from pacsym.terms.binders import FINITE, Over
from pacsym.terms.claims import asserted
from pacsym.terms.functions import FUNCTIONS, slots

_ARITHMETIC: Mapping[str, Callable[..., Value]] = {
    "neg": operator.neg,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


class Goal(NamedTuple):
    """A fact to be proved, with the facts that may be assumed for it alone."""

    fact: Fact
    given: tuple[Fact, ...] = ()
    # The indices that it speaks of. It is owed for all their values.
    indices: tuple[Atom, ...] = ()


def variables_of(claim: Claim) -> dict[str, Value]:
    return {
        name: atom("integer" if name in claim.domain.integers else "real", label=name).value
        for name in sorted(claim.variables)
    }


class Translation:
    """Translates formulas, and keeps their `needs` and what it `owes` for them: see `facts`."""

    def __init__(self, names: Mapping[str, Value], hidden: frozenset[Atom] = frozenset()) -> None:
        self.names = names
        self._hidden = hidden
        self.needs: list[Fact] = []
        self.owes: list[Goal] = []
        # Like the needs, these follow if the formulas are defined. The values do not rely on them.
        self.convergence: list[Fact] = []

    @cached_property
    def _in_use(self) -> frozenset[Atom]:
        """The variables of enclosing sums count too, even where an index has taken their name."""
        return self._hidden.union(*(value.atoms for value in self.names.values()))

    def fact(self, relation: Relation) -> Fact:
        left, right = self.value(relation.left), self.value(relation.right)
        return Fact(left - right if right.top else left, sum(SIGN[sign] for sign in relation.signs))

    def facts(self, event: Term) -> list[Fact]:
        """Where an event is defined, it holds just if all these do."""
        return list(map(self.fact, asserted(event)))

    def value(self, term: Term) -> Value:
        match term:
            case Number(number):
                return constant(number)
            case Variable(name):
                return self.names[name]
            case Apply(function, args):
                return self._apply(function, [self.value(arg) for arg in args])
            case Call(name, args):
                return atom("call", *map(self.value, args), label=name).value
            case Sum(body, index, low, high):
                return self._bound("Sum", body, index, low, high)
            case Over("Inf" | "finite Inf", body, index, low, high):
                highest = self._bound(term.operator.replace("Inf", "Sup"), -body, index, low, high)
                return highest if term.is_event else -highest
            case Over("Exists", body, index, low, high):
                return ONE - self._bound("all", apply("not", body), index, low, high, is_owed=True)
            case Over("Pr", body, index):
                # An event is bounded, so nothing is owed for its convergence.
                return self._bound("E", body, index, None, None, may_diverge=False)
            case Over(name, body, index, low, high):
                return self._bound(name, body, index, low, high)
        raise Rejected(f"{term} is not a term of the kernel")

    def _apply(self, name: str, args: list[Value]) -> Value:
        if name in _ARITHMETIC:
            return _ARITHMETIC[name](*args)
        if name == "**":
            return self._power(*args)
        function, holders = FUNCTIONS[name], slots(len(args))
        inner = at(args, self._in_use)
        if not (name == "binomial" and args[1].is_integer):
            domain = list(map(at(args).fact, function.conditions(holders)))
            inner.needs += domain
            inner.owes += map(Goal, domain)
        if (expansion := function.expansion(*holders)) is not None:
            value = inner.value(expansion)
        else:
            value = args[0] / args[1] if name == "/" else built(name, *args)
        self.owes += inner.owes
        # Where a function has values beyond its plain domain, being defined implies nothing.
        self.needs += [] if function.also else inner.needs
        return value

    def _power(self, base: Value, exponent: Value) -> Value:
        if not exponent.is_integer:
            self.owes.append(Goal(Fact(base, NONNEGATIVE)))
        if exponent.rational is None:
            self.owes.append(Goal(Fact(exponent, NONNEGATIVE), (Fact(base, NULL),)))
        elif exponent.rational < 0:
            self.owes.append(Goal(Fact(base, NONZERO)))
        return functions.power(base, exponent, self.needs)

    def _bound(
        self,
        name: str,
        body: Term,
        index: str,
        low: Term | None,
        high: Term | None,
        is_owed: bool = False,
        may_diverge: bool = True,
    ) -> Value:
        closed, parameters = in_slots(body, index)
        first, last = (None if end is None else self.value(end) for end in (low, high))
        arguments = [self.names[name] for name in parameters]
        whole = Closure(name, first, last, closed, arguments)
        # A statement about a body has a value whether or not the body has.
        if is_owed or not (name in ("all", "independent") or name.startswith(FINITE)):
            self._owe_throughout(whole, body, index)
        if may_diverge:
            self.convergence += whole.convergence
            self.owes += map(Goal, whole.convergence)
        return whole.value

    def _owe_throughout(self, whole: Closure, body: Term, name: str) -> None:
        """The body is owed at every index, and tells us nothing: the range may be empty."""
        if whole.is_discrete:
            self.owes += [Goal(Fact(end - functions.floor(end), NULL)) for end in whole.limits]
        elif whole.operator == "Integral":
            # Reversed limits would make it 0 here, and change its sign in a textbook.
            self.owes += map(Goal, whole.width(NONNEGATIVE))
        taken = {str(a.label) for a in self._in_use if a.is_variable}
        index = atom("integer" if whole.is_discrete else "real", label=fresh_name(name, taken))
        inner = Translation({**self.names, name: index.value}, self._in_use)
        inner.value(body)
        span = tuple(whole.span(index.value))
        self.owes += [Goal(fact, span + given, (index, *more)) for fact, given, more in inner.owes]


def in_slots(body: Term, index: str) -> tuple[Term, list[str]]:
    """The body as a closure holds it, and the names that its parameters stand for."""
    written = (part.name for part in body.subterms() if isinstance(part, Variable))
    free = body.variables - {index}
    parameters = [name for name in dict.fromkeys(written) if name in free]
    holders = dict(zip([index, *parameters], slots(1 + len(parameters)), strict=True))
    return body.substitute(holders), parameters


def at(args: Sequence[Value], hidden: frozenset[Atom] = frozenset()) -> Translation:
    """A translation of formulas in the `slots` of these arguments."""
    return Translation({f"#{place}": value for place, value in enumerate(args)}, hidden)


def plain(owes: Sequence[Goal]) -> list[Fact]:
    """What is owed, as facts. It must not depend on a case or an index."""
    open_goals = [goal for goal in owes if together([goal.fact])]
    require(not any(g.given or g.indices for g in open_goals), "a condition may be undefined")
    return [goal.fact for goal in open_goals]


def domain_of(inner: Atom) -> list[Fact]:
    """Facts under which the atom is a value of its function, and not the 0 that stands for none."""
    if inner.kind not in FUNCTIONS:
        return []
    return list(map(at(inner.args).fact, FUNCTIONS[inner.kind].conditions(slots(len(inner.args)))))


def opened(whole: Closure, index: Value) -> tuple[Value, list[Fact]]:
    """The body at an index, and the facts under which that is its value."""
    translation = at([index, *whole.parameters])
    return translation.value(whole.body), translation.needs
