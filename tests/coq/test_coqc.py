"""Coq accepts what is exported, from a fixed list of axioms, and rejects it once it is altered."""

import gzip
import json
from functools import cache, reduce
from operator import add
from pathlib import Path

import pytest
from pacsym.derivations import find

from pacsym import check, kernel, to_coq
from pacsym.cli.store import Store
from pacsym.coq import library, words
from pacsym.coq.proofs.coverage import ASSUMED_AXIOMS, CLAIM_RULES, SIGN_RULES, is_plain
from pacsym.kernel import Premise, Statement, logic
from pacsym.kernel.axioms import AXIOMS
from pacsym.read import read_claim
from pacsym.terms import Claim, Relation, Variable, number
from pacsym.terms.names import is_name
from pacsym.verify.checking import check_results

from . import compiler, samples
from .compiler import accepted, axioms, needs_coq, opening

DERIVATIONS = ["a91-3.15", "a91-5.9", "all-errors-closed"]
FIXTURES = Path(__file__).parent.parent / "kernel" / "fixtures"
REFUTED = [
    ("2**n >= n**2", "n >= 1"),
    ("0 <= x < exp(x) < 1 + x + x**2", "0 <= x < 1"),
    ("ceil(log(n)/x) < ceil(log(n + 1)/x)", "n >= 2, 1/2 <= x <= 1"),
    ("Sum(binomial(n, i)*x**i*(1 - x)**(n - i), (i, 0, 3)) <= 1/10**8", "n >= 2000, x == 1/100"),
    ("x**2 != 2", "x < 0"),
    ("y > 1 + n", "exp(x) + log(x) == 2, y == sqrt(x), n == ceil(x)"),
    ("log(x) <= x - 1", "x >= 0"),
]


@cache
def bundled(name):
    [checked] = check_results([find(name)], decide=Store.bundled().decide, notes=False, jobs=1)
    return checked


def test_the_samples_use_every_exported_rule():
    certificates = [
        *map(samples.group, samples.GROUPS),
        samples.congruence(),
        bundled("a91-3.15").certificate(),
    ]
    used = {step[0] for certificate in certificates for step in json.loads(certificate)["steps"]}
    assert used == {*SIGN_RULES, *CLAIM_RULES}


@needs_coq
@pytest.mark.parametrize("name", DERIVATIONS)
def test_a_whole_derivation(name, tmp_path):
    text = to_coq(checked := bundled(name))
    statement = " ".join(opening(text).split())
    assert all(premise.cite in statement for premise in checked.premises)
    assert ("stirling_lower ->" in statement) == ('"stirling_lower"' in checked.certificate())
    accepted(text, tmp_path)


@needs_coq
@pytest.mark.parametrize("name", samples.GROUPS)
def test_claims(name, tmp_path):
    assert axioms(to_coq(samples.group(name)), tmp_path) <= compiler.OF_THE_REALS


@needs_coq
def test_only_pi_and_the_circle_need_the_interval_library(tmp_path):
    text = to_coq(check("sin(10) + cos(1) + atan(3) + 1/1000 < pi*0.3968"))
    assert axioms(text, tmp_path) == set(compiler.AXIOMS)


@needs_coq
def test_congruence(tmp_path):
    accepted(to_coq(samples.congruence()), tmp_path)


@needs_coq
def test_a_certificate_of_the_first_format(tmp_path):
    accepted(
        to_coq(gzip.decompress((FIXTURES / "version-1-cases.json.gz").read_bytes()).decode()),
        tmp_path,
    )


@needs_coq
@pytest.mark.parametrize(
    ("claim", "where"),
    [
        ("floor(Sum(i/2, (i, 1, 3))) <= n", "n >= 3"),
        ("floor(f(1)) <= n", "f(1) <= n"),
        ("S <= 1/2", "S*exp(S) == 1"),
        ("premise_é**2 + premise_u00e9**2 >= 0", "premise_é > 0"),
        ("factorial(n) > 0", "n >= -1"),
    ],
)
def test_what_coq_could_take_for_something_else(claim, where, tmp_path):
    names = {"integers": ["n"] * ("n" in where), "functions": ["f"] * ("f(" in where)}
    accepted(to_coq(check(claim, where, **names)), tmp_path)


@needs_coq
def test_an_empty_domain(tmp_path):
    text = to_coq(check("x > 5", "x < 0, x**3 > 1"))
    assert "0 = 1." in opening(text)
    accepted(text, tmp_path)


@needs_coq
def test_the_whole_library_compiles_and_proves_each_axiom_that_is_covered(tmp_path):
    covered = [name for name in AXIOMS if is_plain(logic.axiom(name))]
    assert {f"axiom_{name}" for name in covered} == set(library.paragraphs("axioms"))
    lacking = ("basel", "half", "gamma_", "erfc", "lambert", "stirling")
    assert covered == [name for name in AXIOMS if not any(word in name for word in lacking)]
    whole = logic.axiom(covered[0])
    for name in (*covered[1:], *ASSUMED_AXIOMS):
        apart = {
            old: read_claim(f"{old}_{name} > 0").relations[0].left for old in AXIOMS[name].variables
        }
        integers = frozenset(str(apart[old]) for old in AXIOMS[name].domain.integers)
        whole = kernel.join(whole, kernel.instantiate(logic.axiom(name), apart, integers))
    text = to_coq(
        kernel.certify(Statement(Claim(whole.claim.relations[:1], whole.claim.domain)), whole)
    )
    assert all(f"axiom_{name}" in text for name in (*covered, *ASSUMED_AXIOMS))
    unused = (paragraph for paragraph in library.paragraphs().values() if paragraph not in text)
    accepted(
        text.replace("Definition theorems", "\n\n".join([*unused, "Definition theorems"])), tmp_path
    )


@needs_coq
@pytest.mark.parametrize(("text", "where"), REFUTED)
def test_a_refutation(text, where, tmp_path):
    outcome = check(text, where, integers=read_claim(text, where).variables & {"n"}, seconds=60)
    assert outcome.verdict.failed
    accepted(to_coq(outcome), tmp_path)


@needs_coq
def test_a_fixed_variable_has_the_type_that_the_claim_gives_it(tmp_path):
    stated = read_claim("f(n, x) >= 1/k", "k >= 1, x > 0", ["n", "k"], functions=["f"])
    premise = Premise(stated, "a premise", frozenset("nx"))
    other = Premise(read_claim("y >= 0", integers=["y"]), "another", frozenset("y"))
    found = kernel.assume(premise)
    claim = read_claim("f(n, x) >= 1/k", "k >= 1, x > 0", ["n", "k", "x"], functions=["f"])
    text = to_coq(kernel.certify(Statement(claim, (premise, other)), found))
    assert (
        "(f : R -> R -> R) (n x : Z) : Prop" in text
        and "(y : R) : Prop :=\n  is_integer y ->" in text
    )
    accepted(text, tmp_path)


@needs_coq
def test_a_function_is_in_z_only_if_all_its_values_are_whole(tmp_path):
    def premise(text, where=()):
        return Premise(read_claim(text, where, functions=["f", "g"]), text)

    whole, partly = premise("f(x, y) == floor(f(x, y))"), premise("g(x, x) == floor(g(x, x))")
    bound = premise("factorial(f(2*x, 1)) <= g(x, f(x/2, -x))", "f(2*x, 1) >= 0")
    found = reduce(kernel.join, map(kernel.assume, (bound, whole, partly)))
    text = to_coq(kernel.certify(Statement(found.claim, found.premises), found))
    assert "forall (f : R -> R -> Z) (g : R -> R -> R) (x y : R)," in text
    accepted(text, tmp_path)


@needs_coq
@pytest.mark.parametrize(
    ("subject", "old", "new"),
    [
        (lambda: check("log(x) <= x - 1", "x > 0"), "ln x <= x - 1.", "ln x < x - 1."),
        (lambda: check("log(x) <= x - 1", "x > 0"), "  x > 0 ->\n", "  x >= 0 ->\n"),
        (lambda: check("1/x > 0", "x > 0"), "x <> 0.", "x = 0."),
        (lambda: check("ceil(x) >= x"), "(- Int_part (- x))%Z", "Int_part x"),
        (samples.derivation, "<= powerRZ (1 - eps) m.", "<= powerRZ (1 + eps) m."),
        (lambda: check("2**n >= n**2", "n >= 1", integers=["n"]), "(n >= 1)%Z ->", "(n >= 4)%Z ->"),
        (lambda: check("2**n >= n**2", "n >= 1", integers=["n"]), "n := 3%Z", "n := 4%Z"),
    ],
)
def test_an_altered_statement_fails(subject, old, new, tmp_path):
    text = to_coq(subject())
    assert old in opening(text)
    done = compiler.run(text.replace(old, new, 1), tmp_path)
    assert done.returncode == 1 and "Syntax error" not in done.stderr


@needs_coq
def test_an_admitted_lemma_would_be_seen(tmp_path):
    text = to_coq(check("exp(x) > 0")).replace("Proof. apply exp_pos. Qed.", "Admitted.")
    assert axioms(text, tmp_path) - compiler.OF_THE_REALS == {"axiom_exp_positive"}


@needs_coq
def test_no_name_captures_one_of_coq(tmp_path):
    """Each word of the library is a variable, in a premise that has each function."""
    names = {*library.words(" ".join(library.paragraphs().values())), *words.RESERVED}
    names |= {"é", "变量", "premise_a", "r_x", "h1", "a0", "both", "theorems"}
    variables = [Variable(name) for name in sorted(names) if is_name(name)]
    sums = [reduce(add, variables[start : start + 50]) for start in range(0, len(variables), 50)]
    each = read_claim(
        "Sum(binomial(n, i) + binomial(x, i) + x**i, (i, 0, n)) + factorial(n) + x**x + 2**x + pi"
        " >= abs(ceil(x)) + min(floor(x), max(sqrt(x), log(x + 1))) + Indicator(sin(x) > cos(x))"
        " + atan(sinh(cosh(tanh(exp(x)))))",
        "n >= 0, x >= 0",
        ["n"],
    )
    claim = Claim(
        (*each.relations, *(Relation(total, ">", number(0)) for total in sums)), each.domain
    )
    found = logic.axiom("exp_positive")
    text = to_coq(kernel.certify(Statement(found.claim, (Premise(claim, "a"),)), found))
    assert len(variables) > 500
    accepted(text, tmp_path)


@needs_coq
def test_a_citation_stays_a_comment(tmp_path):
    cite = 'x *) Axiom cheat : False. (* "Erdős (*) \n Goal False. \u202e'
    text = to_coq(samples.derivation(cite, function="fix", integer="Z"))
    accepted(
        text.replace("Definition theorems", "Fail Check cheat.\nDefinition theorems"), tmp_path
    )
