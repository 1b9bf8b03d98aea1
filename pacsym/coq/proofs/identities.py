"""The identities of the normal form, each as a lemma about plain letters that `field` proves.

`field` knows nothing of roots. So all powers of an atom are written in one root of it, its
generator, and where the kernel used sqrt(u)**2 = u, the lemma is told how.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import lcm

from pacsym.coq.errors import Missing
from pacsym.coq.proofs.scope import LONGEST_FOR_LRA, Scope
from pacsym.coq.proofs.trees import (
    Node,
    Power,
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
from pacsym.kernel import Rejected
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
Text = Callable[[Tree], str]
# The parts of a tree that are no arithmetic, each with its value and a proof that it has it.
Parts = Mapping[Tree, tuple[Value, str]]


def identity(scope: Scope, left: Tree, right: Tree, need: Need, parts: Parts | None = None) -> str:
    """A proof that two trees are equal, given that the kernel's arithmetic makes them so."""
    text, letters = scope.script.in_digits, _Letters(parts or {})
    letters.note(left)
    letters.note(right)
    length = len(text(letters.general(letters.without_parts(node("-", left, right)))))
    is_plain = length <= LONGEST_FOR_LRA and letters.is_plain(left, right)
    cofactors, multiplier = ({}, ONE) if is_plain else letters.cofactors(left, right)
    goal = f"{text(letters.general(left))} = {text(letters.general(right))}"
    facts = [] if is_plain else letters.nonzero(text, need)
    for inner in cofactors:
        equation = f"{text(letters.general(inner.args[0]))} = {text(letters.whole(inner))}"
        facts.append(
            (equation, f"(root_whole {letters.order(inner)} {need(inner.args[0], NONNEGATIVE)})")
        )
    hypotheses = letters.equations(text, need) + facts
    names = [f"H{place}" for place in range(len(hypotheses))]

    defined = " ".join(map(text, [*letters.of_parts.values(), *letters.of_roots.values()]))
    tactic = f"subst {defined}; " * bool(defined) + ("polynomials" if is_plain else "fractions")
    if cofactors:
        of_roots = names[-len(cofactors) :]
        terms = (
            node(
                "*",
                from_value(c, own_power),
                node("-", letters.whole(a), letters.general(a.args[0])),
            )
            for a, c in cofactors.items()
        )
        vanish = "".join(f"rewrite (Rminus_diag_eq _ _ (eq_sym {name})); " for name in of_roots)
        tactic = (
            f"apply (by_cofactors _ _ {text(multiplier)} {text(folded('+', terms, ZERO))}); "
            f"[nonzero_product | {vanish}rewrite !Rmult_0_r; ring "
            f"| clear {' '.join(of_roots)}; {tactic}]"
        )
    bound = {text(name): scope.script.text(tree) for name, tree in letters.meanings().items()}
    statement = f"forall {' '.join(bound)} : R, " if bound else ""
    statement += "".join(f"{hypothesis} -> " for hypothesis, _ in hypotheses) + goal
    introduce = f"intros {' '.join([*bound, *names])}. " if bound or names else ""
    lemma = scope.script.lemma("identity", statement, f"{introduce}{tactic}.")
    proof = applied(lemma, *bound.values(), *(proof for _, proof in hypotheses))
    return scope.have(" = ".join(map(scope.script.text, (left, right))), proof)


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

    def nonzero(self, text: Text, need: Need) -> list[tuple[str, str]]:
        """That no divisor is zero: each hypothesis, with its proof at the letters' meanings."""
        found = [(self.general(divisor), need(divisor, NONZERO)) for divisor in self.divisors]
        for inner in self.inverted:
            if (order := self.order(inner)) == 1:
                proof = need(inner.value, NONZERO)
            else:
                proof = f"(root_nonzero {order} {need(inner.value, POSITIVE)})"
            found.append((self.generator(inner), proof))
        return [(f"{text(tree)} <> 0", proof) for tree, proof in found]

    def equations(self, text: Text, need: Need) -> list[tuple[str, str]]:
        """In the same way, what the parts and the coarser roots are."""
        found = [
            (name, self.general(self.parts[part][0]), self.parts[part][1])
            for part, name in self.of_parts.items()
        ]
        for (inner, order), name in self.of_roots.items():
            finer = self.order(inner) // order
            if order == 1:
                proof = f"(root_whole {finer} {need(inner.value, NONNEGATIVE)})"
            else:
                proof = f"(root_finer {order} {finer} {text(inner.value)})"
            found.append((name, raised(self.generator(inner), finer), proof))
        return [(f"{text(name)} = {text(tree)}", proof) for name, tree, proof in found]

    def is_plain(self, left: Tree, right: Tree) -> bool:
        """Whether the identity holds with nothing known of inverses, as Coq checks those faster."""
        inverses: dict[Tree, Value] = {}

        def power(inner: Atom, exponent: Exponent) -> Tree:
            coarse = raised(self.generator(inner), self.order(inner) // exponent.denominator)
            return raised(coarse, exponent.numerator)

        def opaque(tree: Tree) -> Tree:
            if isinstance(tree, Value):
                return tree
            if tree.operation == "inv":
                return inverses.setdefault(tree, letter(f"i{len(inverses)}"))
            return tree.on(map(opaque, tree.args))

        try:
            gap = node(
                "-", *(self._spread(self.without_parts(side), power) for side in (left, right))
            )
            return evaluated(opaque(gap)) is ZERO
        except Rejected:
            return False

    def _spread(self, tree: Tree, power: Power) -> Tree:
        if isinstance(tree, Node):
            return tree.on(self._spread(arg, power) for arg in tree.args)
        return from_value(tree, power)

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

        return evaluated(self._spread(self.without_parts(tree), power))

    def without_parts(self, tree: Tree) -> Tree:
        if tree in self.parts:
            return self.parts[tree][0]
        if isinstance(tree, Node):
            return tree.on(map(self.without_parts, tree.args))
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
