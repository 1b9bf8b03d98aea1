"""Derivatives and continuity of a tree in one variable, node by node."""

from fractions import Fraction

from pacsym.coq.errors import Missing
from pacsym.coq.proofs.definedness import power_is_defined
from pacsym.coq.proofs.normal import holds, learn
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.trees import Node, Tree, node, variables_in
from pacsym.kernel.facts import NONZERO, POSITIVE
from pacsym.kernel.values import ONE, ZERO, Value, constant


class Calculus:
    """At one point. The variable must stand in the trees by itself, and not inside a value."""

    def __init__(self, scope: Scope, variable: Value, point: Tree) -> None:
        self.scope, self.variable, self.point = scope, variable, point
        self.text = scope.script.text

    def at_point(self, tree: Tree) -> Tree:
        if isinstance(tree, Node):
            return tree.on(map(self.at_point, tree.args))
        return self.point if tree is self.variable else tree

    def slope(self, tree: Tree) -> tuple[Tree, str]:
        """The derivative, and a proof that it is that."""
        if isinstance(tree, Value) or not self._moves(tree):
            if tree is self.variable:
                return ONE, f"(slope_identity {self.text(self.point)})"
            return ZERO, f"(slope_constant {self.text(tree)} {self.text(self.point)})"
        if tree.operation == "*" and not self._moves(scale := tree.args[0]):
            slope, proof = self.slope(tree.args[1])
            return node("*", scale, slope), f"(slope_scale {self.text(scale)} {proof})"
        slopes, proofs = zip(*map(self.slope, tree.args), strict=True)
        if tree.operation == "+":
            return node("+", *slopes), f"(slope_add {' '.join(proofs)})"
        args = list(map(self.at_point, tree.args))
        if tree.operation == "*":
            terms = node("*", slopes[0], args[1]), node("*", args[0], slopes[1])
            return node("+", *terms), f"(slope_mul {' '.join(proofs)})"
        outer, proof = self._outer(tree, args[0])
        return node("*", outer, slopes[0]), f"(slope_chain {proofs[0]} {proof})"

    def continuity(self, tree: Tree) -> str:
        if isinstance(tree, Value) or not self._moves(tree):
            return f"(smooth {self.slope(tree)[1]})"
        if tree.operation in ("-", "/"):
            first, second = tree.args
            whole, inverse = ("+", "neg") if tree.operation == "-" else ("*", "inv")
            return self.continuity(node(whole, first, node(inverse, second)))
        proofs = " ".join(map(self.continuity, tree.args))
        lemma = {"+": "continuous_add", "*": "continuous_mul", "max": "continuous_max"}
        if tree.operation in lemma:
            return f"({lemma[tree.operation]} {proofs})"
        x = self.at_point(tree.args[0])
        if tree.operation == "pow":
            if self._moves(tree.args[1]):
                return f"(continuous_power {proofs} {holds(self.scope, x, POSITIVE)})"
            outer = f"(continuous_base _ _ {power_is_defined(self.scope, x, tree.args[1])})"
        elif tree.operation == "root":
            outer = f"(continuous_root {tree.degree} {self.text(x)})"
        else:
            outer = f"(smooth {self._outer(tree, x)[1]})"
        return f"(continuous_chain {self.continuity(tree.args[0])} {outer})"

    def _moves(self, tree: Tree) -> bool:
        return not variables_in(tree).isdisjoint(self.variable.atoms)

    def _outer(self, tree: Node, x: Tree) -> tuple[Tree, str]:
        """The derivative at x of the function of one argument that a node applies."""
        scope, text, degree = self.scope, self.text(x), tree.degree
        match tree.operation:
            case "neg":
                return node("neg", ONE), f"(slope_opp {text})"
            case "^":
                lower = node("^", x, degree=degree - 1)
                return node("*", constant(degree), lower), f"(slope_pow {degree - 1} {text})"
            case "inv":
                square = node("^", node("inv", x), degree=2)
                return node("neg", square), f"(slope_inv {holds(scope, x, NONZERO)})"
            case "root":
                scaled = node("*", constant(Fraction(1, degree)), tree.on([x]))
                proof = f"(slope_root {degree} {holds(scope, x, POSITIVE)})"
                return node("*", scaled, node("inv", x)), proof
            case "log":
                return node("inv", x), f"(slope_ln_abs {holds(scope, x, NONZERO)})"
            case "ln":
                return node("inv", x), f"(derivable_pt_lim_ln {text} {holds(scope, x, POSITIVE)})"
            case "exp":
                return node("exp", x), f"(derivable_pt_lim_exp {text})"
            case "sin":
                return node("cos", x), f"(derivable_pt_lim_sin {text})"
            case "cos":
                return node("neg", node("sin", x)), f"(derivable_pt_lim_cos {text})"
            case "atan":
                divisor = node("+", ONE, node("^", x, degree=2))
                learn(scope, divisor, POSITIVE, f"(one_plus_square {text})")
                return node("inv", divisor), f"(derivable_pt_lim_atan {text})"
        raise Missing(f"the proof needs {tree.operation} to be smooth between the integers")
