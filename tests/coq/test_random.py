"""Coq confirms the kernel's normal form of random terms, and the bounds on their values."""

from contextlib import suppress
from fractions import Fraction

from pacsym import NotExported, Rejected
from pacsym.coq.conditions import to_define
from pacsym.coq.layout import assembled
from pacsym.coq.proofs.bounds import enclosed
from pacsym.coq.proofs.claim_steps import binders_for
from pacsym.coq.proofs.definedness import grant, read_signs, said
from pacsym.coq.proofs.normal import equation
from pacsym.coq.proofs.scope import Scope
from pacsym.coq.proofs.steps import new_script
from pacsym.coq.proofs.trees import from_term
from pacsym.kernel.facts import NEGATIVE, POSITIVE
from pacsym.kernel.translation import Translation
from pacsym.terms import number

from ..kernel import oracle
from ..kernel.samples import ATOMS, NAMES, chances, random_point, random_term
from .compiler import accepted, needs_coq
from .samples import COVERED


def file_of(script, lemmas):
    last = "\n".join(f"Definition used_{name} := {name}." for name in lemmas)
    return assembled(script, "", [], last, {"nothing": ("True", "I")})


def normal_form(script, term):
    """The lemma that the term has the kernel's value wherever it is defined."""
    variables = list(ATOMS.values())
    scope, (statement, binders) = Scope(script, variables), binders_for(script, variables)
    for condition in to_define(term):
        statement += f"{said(script, condition, NAMES, variables)} -> "
        binders.append(scope.fresh())
        grant(scope, condition, NAMES, binders[-1])
    read_signs(scope)
    tree = from_term(term, NAMES)
    value, proof = equation(scope, tree, Translation(NAMES).value(term))
    statement += f"{script.text(tree)} = {script.text(value)}"
    return script.new_lemma("normal", statement, scope.whole_proof(proof, binders))


@needs_coq
def test_the_normal_form(tmp_path):
    script, lemmas = new_script(), []
    for chance in chances(150):
        term = random_term(chance, 3, COVERED)
        # The kernel has no value for a term such as 1/0, and then no certificate has that term.
        with suppress(Rejected):
            Translation(NAMES).value(term)
            lemmas.append(normal_form(script, term))
    assert len(lemmas) > 120
    accepted(file_of(script, lemmas), tmp_path)


@needs_coq
def test_bounds(tmp_path):
    script, lemmas, tried = new_script(), [], 0
    for chance in chances(70):
        point = {name: number(value) for name, value in random_point(chance).items()}
        term = random_term(chance, 3, COVERED).substitute(point)
        with suppress(oracle.Undefined, oracle.OutOfRange):
            value = Fraction(str(oracle.mp.nstr(oracle.term_at(term, {}), 20)))
            signs, side = chance.choice([(POSITIVE, -1), (NEGATIVE, 1)])
            tree = from_term(term - number(value + side * (1 + abs(value)) / 10**6), {})
            tried, scope = tried + 1, Scope(script)
            with suppress(NotExported):
                proof = scope.whole_proof(enclosed(scope, tree, signs), ())
                lemmas.append(script.new_lemma("bounded", script.has(tree, signs), proof))
    # The others need Gamma between the integers, or have a tie such as floor(log(e)).
    assert len(lemmas) > 0.8 * tried > 25
    accepted(file_of(script, lemmas), tmp_path)
