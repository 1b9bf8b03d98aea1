"""The definitions and lemmas of one file, each written once and named."""

import re
from collections.abc import Callable, Iterable
from itertools import count

from pacsym.coq.errors import NotExported
from pacsym.coq.proofs.trees import (
    COQ_NAMES,
    Node,
    Tree,
    applied,
    definition,
    letter,
    numeral,
    spelled,
    summand,
    variables_in,
)
from pacsym.kernel.functions import lone_atom
from pacsym.kernel.theorems import Proved, Theorem
from pacsym.kernel.values import Atom, Value
from pacsym.terms import Variable, fresh_name

# Indexed by the kernel's sets of signs.
SIGNS = ("NoSign", "Neg", "Zero", "NonPos", "Pos", "NonZero", "NonNeg", "Any")
_HAVING = ("False", "{} < 0", "{} = 0", "{} <= 0", "0 < {}", "{} <> 0", "0 <= {}", "has Any {}")
_LONGEST_UNNAMED, _LONGEST_NUMERAL = 32, 14

Step = Theorem | Proved


class Script:
    def __init__(self, write_step: Callable[["Script", Step], str]) -> None:
        self.definitions: dict[str, str] = {}
        self.lemmas: dict[str, str] = {}
        self.steps: dict[Step, str] = {}
        # The name and the number of arguments of each declared function.
        self.functions: dict[str, tuple[str, int]] = {}
        # Those whose values are in Z.
        self.whole_functions: set[str] = set()
        self.variables: dict[str, Atom] = {}
        self._write_step = write_step
        self._numbers = count(1)
        self._names: dict[object, str] = {}
        self._texts: dict[Tree, str] = {}

    def step(self, step: Step) -> str:
        """The name of the lemma for a step, which is written first if need be."""
        return self.steps.get(step) or self._write_step(self, step)

    def fresh(self, stem: str) -> str:
        return f"{stem}{next(self._numbers)}"

    def lemma(self, stem: str, statement: str, proof: str) -> str:
        """A lemma that many steps may share. The proof is a list of tactics."""
        if statement not in self._names:
            self._names[statement] = self.new_lemma(stem, statement, proof)
        return self._names[statement]

    def new_lemma(self, stem: str, statement: str, proof: str) -> str:
        name = self.fresh(f"{stem}_")
        self.lemmas[name] = f"Lemma {name} : {statement}.\nProof. {proof} Qed."
        return name

    def define(self, stem: str, parameters: Iterable[str], body: str) -> str:
        key = (listed := " ".join(parameters)), body
        if key not in self._names:
            name = self._names[key] = self.fresh(stem)
            binder = f" ({listed} : R)" if listed else ""
            self.definitions[name] = f"Definition {name}{binder} := {body}."
        return self._names[key]

    def variable(self, inner: Atom) -> str:
        if isinstance(inner.label, Variable):
            return inner.label.name
        if inner not in self._names:
            stem = ("n_" if inner.is_integer else "r_") + _plain(str(inner.label))
            self._names[inner] = name = fresh_name(stem, self.variables)
            self.variables[name] = inner
        return self._names[inner]

    def variables_of(self, trees: Iterable[Tree]) -> list[Atom]:
        found = frozenset().union(*map(variables_in, trees))
        return sorted(found, key=lambda inner: (inner.key, isinstance(inner.label, Variable)))

    def function(self, name: str, arity: int) -> str:
        new = f"f'{len(self.functions) + 1}_{_plain(name)}", arity
        if self.functions.setdefault(name, new)[1] != arity:
            raise NotExported(f"the function {name} is given different numbers of arguments")
        return self.functions[name][0]

    def text(self, tree: Tree) -> str:
        return spelled(tree, self.named, self.head)

    def in_digits(self, tree: Tree) -> str:
        """The text of a tree in letters, with its numbers written out for a tactic to read."""

        def leaf(value: Value) -> str:
            return self.named(value) if value.rational is None else numeral(value.rational)

        return spelled(tree, leaf, self.head)

    def named(self, tree: Tree) -> str:
        """The text of a tree or, if that is long, a name for it."""
        if tree not in self._texts:
            self._texts[tree] = self._named(tree)
        return self._texts[tree]

    def _named(self, tree: Tree) -> str:
        if isinstance(tree, Value) and (inner := lone_atom(tree)) and inner.is_variable:
            return self.variable(inner)
        if isinstance(tree, Value) and tree.rational is not None:
            # Coq is slow to read a long numeral, so it is given each once.
            text = numeral(tree.rational)
            return text if len(text) <= _LONGEST_NUMERAL else self.define("c", (), text)
        text = self.text(definition(tree) if isinstance(tree, Value) else tree)
        if len(text) <= _LONGEST_UNNAMED:
            return text
        parameters = list(map(self.variable, self.variables_of([tree])))
        return applied(self.define("v", parameters, text), *parameters)

    def head(self, tree: Node) -> str:
        """The function that a node applies to its arguments."""
        if tree.operation == "call":
            function = self.function(str(tree.label), len(tree.args))
            if tree.label not in self.whole_functions:
                return function
            parameters = [self.text(letter(f"a{place}")) for place in range(len(tree.args))]
            return self.define("as_real_", parameters, f"IZR {applied(function, *parameters)}")
        if tree.operation == "root":
            return f"(root {tree.degree})"
        if tree.operation != "sum":
            return COQ_NAMES[tree.operation]
        if tree.label not in self._names:
            general = tree.on(letter(f"a{place}") for place in range(len(tree.args)))
            parameters = list(map(self.text, general.args))
            body = f"real_sum {self.summand(general)} {parameters[0]} {parameters[1]}"
            self._names[tree.label] = self.define("sum_", parameters, body)
        return self._names[tree.label]

    def summand(self, total: Node) -> str:
        """The term of a sum, as a function of its index."""
        taken = set(map(self.variable, self.variables_of([total])))
        index = letter(fresh_name("i", taken))
        return self.abstraction(index, summand(total, index))

    def abstraction(self, variable: Value, body: Tree) -> str:
        return f"(fun {self.text(variable)} : R => {self.text(body)})"

    def has(self, tree: Tree, signs: int) -> str:
        return _HAVING[signs].format(self.text(tree))


def integrality(variable: str) -> str:
    """The name of the hypothesis that a variable is an integer."""
    return f"{variable}'int"


def _plain(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", "_", name)
