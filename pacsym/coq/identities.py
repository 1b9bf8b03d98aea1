"""The identities of the normal form, each as a lemma about plain letters that `field` proves.

`field` knows nothing of roots. So all powers of an atom are written in one root of it, its
generator, and where the kernel used sqrt(u)**2 = u, the lemma is told how.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm

from pacsym.coq.errors import Missing
from pacsym.coq.scope import Scope, weakened
from pacsym.coq.trees import (
    Node,
    Tree,
    applied,
    evaluated,
    folded,
    from_value,
    letter,
    node,
    own_power,
    raised,
)
from pacsym.kernel.facts import NONNEGATIVE, NONZERO, POSITIVE
from pacsym.kernel.values import (
    ONE,
    ZERO,
    Atom,
    Exponent,
    Value,
    content,
    monomial,
    times,
    total,
)

# Gives a proof that a value has one of these signs.
Need = Callable[[Value, int], str]
# The parts of a tree that are no arithmetic, each with its value and a proof that it has it.
Parts = Mapping[Tree, tuple[Value, str]]


def identity(scope: Scope, left: Tree, right: Tree, need: Need, parts: Parts | None = None) -> str:
    """A proof that two trees are equal, given that the kernel's arithmetic makes them so."""
    script, letters = scope.script, _Letters(parts or {})
    letters.note(left)
    letters.note(right)
    cofactors, multiplier = letters.cofactors(left, right)
    text = script.text
    goal = f"{text(letters.general(left))} = {text(letters.general(right))}"
    equations = [
        (f"{text(name)} = {text(letters.general(letters.parts[part][0]))}", letters.parts[part][1])
        for part, name in letters.of_parts.items()
    ]
    roots = [
        (f"{text(letters.general(inner.args[0]))} = {text(letters.whole(inner))}", inner)
        for inner in cofactors
    ]
    facts = [(f"{text(letters.general(d))} <> 0", need(d, NONZERO)) for d in letters.divisors]
    for inner in letters.inverted:
        facts.append((f"{text(letters.generator(inner))} <> 0", letters.nonzero(inner, need)))
    for (inner, order), name in letters.of_roots.items():
        finer = letters.order(inner) // order
        proof = (
            f"(root_whole {finer} {need(inner.value, NONNEGATIVE)})"
            if order == 1
            else f"(root_finer {order} {finer} {text(inner.value)})"
        )
        equations.append((f"{text(name)} = {text(raised(letters.generator(inner), finer))}", proof))
    facts += [
        (equation, f"(root_whole {letters.order(inner)} {need(inner.args[0], NONNEGATIVE)})")
        for equation, inner in roots
    ]
    defined = " ".join(map(text, [*letters.of_parts.values(), *letters.of_roots.values()]))
    tactic = f"{f'subst {defined}; ' if defined else ''}identity"
    names = [f"H{place}" for place in range(len(equations) + len(facts))]
    if cofactors:
        used = names[-len(roots) :]
        terms = (
            node(
                "*",
                from_value(c, own_power),
                node("-", letters.whole(a), letters.general(a.args[0])),
            )
            for a, c in cofactors.items()
        )
        vanish = "".join(f"rewrite (Rminus_diag_eq _ _ (eq_sym {name})); " for name in used)
        tactic = (
            f"apply (by_cofactors _ _ {text(multiplier)} {text(folded('+', terms, ZERO))}); "
            f"[nonzero_product | {vanish}rewrite !Rmult_0_r; ring | clear {' '.join(used)}; {tactic}]"
        )
    bound = {text(name): text(tree) for name, tree in letters.meanings().items()}
    hypotheses = equations + facts
    statement = f"forall {' '.join(bound)} : R, " if bound else ""
    statement += "".join(f"{hypothesis} -> " for hypothesis, _ in hypotheses) + goal
    introduce = f"intros {' '.join([*bound, *names])}. " if bound or names else ""
    lemma = script.lemma("identity", statement, f"{introduce}{tactic}.")
    proof = applied(lemma, *bound.values(), *(proof for _, proof in hypotheses))
    return scope.have(f"{text(left)} = {text(right)}", proof)


class _Letters:
    """A letter for each generator, for each coarser root, and for each part."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.of_parts: dict[Tree, Value] = {}
        self.of_roots: dict[tuple[Atom, int], Value] = {}
        self.divisors: dict[Value, None] = {}
        self.inverted: dict[Atom, None] = {}
        self._orders: dict[Atom, int] = {}
        self._generators: dict[Atom, Value] = {}

    def order(self, inner: Atom) -> int:
        return self._orders[inner]

    def generator(self, inner: Atom) -> Value:
        return self._generators[inner]

    def whole(self, inner: Atom) -> Tree:
        return raised(self.generator(inner), self.order(inner))

    def nonzero(self, inner: Atom, need: Need) -> str:
        if self.order(inner) == 1:
            return need(inner.value, NONZERO)
        positive = f"(root_pos {self.order(inner)} {need(inner.value, POSITIVE)})"
        return str(weakened((POSITIVE, positive), NONZERO))

    def meanings(self) -> dict[Value, Tree]:
        generators = self._generators.items()
        return {
            **{name: own_power(a, Fraction(1, self.order(a))) for a, name in generators},
            **{name: own_power(a, Fraction(1, q)) for (a, q), name in self.of_roots.items()},
            **{name: part for part, name in self.of_parts.items()},
        }

    def note(self, tree: Tree) -> None:
        """Finds the atoms of a tree, and what it divides by."""
        if tree in self.parts:
            self.of_parts.setdefault(tree, letter(f"x{len(self.of_parts)}"))
            tree = self.parts[tree][0]
        if isinstance(tree, Node):
            for arg in tree.args:
                self.note(arg)
            if tree.operation == "inv" and isinstance(divisor := tree.args[0], Value):
                if len(divisor.top) > 1:
                    self.divisors[divisor] = None
                else:
                    self.inverted |= dict.fromkeys(a for m in divisor.top for a in m.powers)
            return
        if len(tree.bottom) > 1:
            self.divisors[Value(tree.bottom)] = None
        for m in (*tree.top, *tree.bottom):
            for inner, exponent in m.powers.items():
                self._generators.setdefault(inner, letter(f"g{len(self._generators)}"))
                self._orders[inner] = lcm(self._orders.get(inner, 1), exponent.denominator)
                if exponent < 0:
                    self.inverted[inner] = None

    def general(self, tree: Tree) -> Tree:
        """The tree in letters."""
        if tree in self.parts:
            return self.of_parts[tree]
        if isinstance(tree, Node):
            return tree.on(map(self.general, tree.args))
        return from_value(tree, self._power)

    def _power(self, inner: Atom, exponent: Exponent) -> Tree:
        order = exponent.denominator
        if order == self.order(inner):
            return raised(self.generator(inner), exponent.numerator)
        name = self.of_roots.setdefault((inner, order), letter(f"t{len(self.of_roots)}"))
        return raised(name, exponent.numerator)

    def _in_generators(self, tree: Tree) -> Value:
        def power(inner: Atom, exponent: Exponent) -> Tree:
            return _atom(self.generator(inner)).raised(exponent * self.order(inner))

        return evaluated(self._without_parts(tree), lambda v: evaluated(from_value(v, power)))

    def _without_parts(self, tree: Tree) -> Tree:
        if tree in self.parts:
            return self.parts[tree][0]
        if isinstance(tree, Node):
            return tree.on(map(self._without_parts, tree.args))
        return tree

    def cofactors(self, left: Tree, right: Tree) -> tuple[dict[Atom, Value], Tree]:
        """Polynomials c and a product m with m*(left - right) = the sum of c*(g**order - base)."""
        bases: list[Atom] = []
        while any(inner.kind == "base" for inner in self._orders):
            gap = self._in_generators(left) - self._in_generators(right)
            if gap is ZERO:
                break
            new = [a for a in self._orders if a.kind == "base" and a not in bases]
            if not new:
                return self._cleared(self._divided(gap, bases))
            bases += new
            for inner in new:
                self.note(inner.args[0])
        return {}, ONE

    def _divided(self, gap: Value, bases: list[Atom]) -> dict[Atom, Value]:
        """Long division by the equation of each root, from the outermost in."""
        found = {}
        for inner in sorted(bases, key=lambda a: -len(a.inside)):
            generator, order = _atom(self.generator(inner)), self.order(inner)
            base = self._in_generators(inner.args[0])
            lowest = min(0, content(gap.top).powers.get(generator, 0))
            quotient, remainder = [], []
            for m, c in gap.top.items():
                degree = m.powers.get(generator, 0) - lowest
                rest = Value({times(m, monomial({generator: degree + lowest}), -1): c})
                while degree >= order:
                    degree -= order
                    quotient.append(rest * generator.raised(degree))
                    rest *= base
                remainder.append(rest * generator.raised(degree))
            scale = generator.raised(lowest) / Value(gap.bottom)
            found[inner], gap = total(quotient) * scale, total(remainder) * scale
        if gap is not ZERO:
            raise Missing("an identity between roots was not proved")
        return {inner: cofactor for inner, cofactor in found.items() if cofactor is not ZERO}

    def _cleared(self, cofactors: dict[Atom, Value]) -> tuple[dict[Atom, Value], Tree]:
        """Without denominators, which `field` could not tell from zero."""
        multipliers = []
        for divisor in self.divisors:
            factor = self._in_generators(divisor)
            while any((c * factor).bottom != c.bottom for c in cofactors.values()):
                cofactors = {inner: c * factor for inner, c in cofactors.items()}
                multipliers.append(self.general(divisor))
        for inner, name in self._generators.items():
            lowest = min(content(c.top).powers.get(_atom(name), 0) for c in cofactors.values())
            if lowest < 0:
                self.inverted[inner] = None
                cofactors = {a: c * _atom(name).raised(-lowest) for a, c in cofactors.items()}
                multipliers.append(raised(name, -lowest))
        if any(len(c.bottom) > 1 for c in cofactors.values()):
            raise Missing("an identity between roots has a divisor that may be zero")
        return cofactors, folded("*", multipliers, ONE)


def _atom(name: Value) -> Atom:
    [inner] = name.atoms
    return inner
