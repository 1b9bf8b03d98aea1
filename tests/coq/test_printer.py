"""Coq cannot tell whether a statement is the one meant. So it is read back, and evaluated."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest

from pacsym import NotExported, check, read_claim, to_coq
from pacsym.coq.premises import declared, hypothesis
from pacsym.coq.proofs.coverage import require_covered
from pacsym.coq.proofs.steps import new_script
from pacsym.coq.words import coq_name
from pacsym.kernel import Premise, Rejected, Statement
from pacsym.terms import Claim, Domain, Relation, Variable
from pacsym.terms.claims import SIGNS

from ..kernel import oracle
from ..kernel.samples import SMALL, WHOLE, chances, random_point, random_term
from . import reader
from .compiler import opening
from .samples import COVERED


def printed(claim):
    """As a premise, which needs no proof, and which says that its parts are defined."""
    require_covered([claim])
    statement = Statement(claim)
    found = hypothesis(
        new_script(), Premise(claim, ""), "premise", frozenset(), declared(statement)
    )
    return found.definition


def in_coq(point):
    return {coq_name(name): oracle.real(number) for name, number in point.items()}


def agreement(claim, text, points):
    """How often the claim holds and how often it fails, given that the text always agrees."""
    tree, seen = reader.definition(text, "premise"), Counter()
    for point in points:
        with suppress(oracle.OutOfRange):
            holds = not oracle.refutes(point, claim)
            assert reader.value(tree, in_coq(point)) == holds, f"{claim} at {point}:\n{text}"
            seen[holds] += 1
    return seen


def grid(claim):
    names = sorted(claim.variables)
    ranges = (WHOLE if name in claim.domain.integers else SMALL for name in names)
    return [dict(zip(names, values, strict=True)) for values in product(*ranges)]


def test_a_random_term_has_its_value_just_where_it_is_defined():
    seen, forms = Counter(), set()
    for chance in chances(250):
        term = random_term(chance, 2 + (chance.random() < 0.3), COVERED)
        claim = Claim(
            (Relation(term, "==", Variable("z")),), Domain((), frozenset("nk") & term.variables)
        )
        try:
            text = printed(claim)
        except (NotExported, Rejected):
            continue
        points = []
        for point in (random_point(chance) for _ in range(8)):
            with suppress(oracle.OutOfRange):
                value = oracle.term_at(term, point, lenient=True)
                points += [point | {"z": value}, point | {"z": value + Fraction(1, 1000)}]
        seen += agreement(claim, text, points)
        forms |= {getattr(part, "function", type(part).__name__) for part in term.subterms()}
    assert min(seen[True], seen[False]) > 1_000
    assert forms >= set(COVERED)


def test_a_random_claim_keeps_its_domain():
    seen = Counter()
    for chance in chances(80):
        first, *others = (
            Relation(
                random_term(chance, 2, COVERED), chance.choice([*SIGNS]), random_term(chance, 0)
            )
            for _ in range(3)
        )
        names = first.variables.union(*(other.variables for other in others))
        claim = Claim((first,), Domain(tuple(others), frozenset("nk") & names))
        with suppress(NotExported, Rejected):
            seen += agreement(claim, printed(claim), (random_point(chance) for _ in range(30)))
    assert min(seen[True], seen[False]) > 100


@pytest.mark.parametrize(
    ("text", "where", "expected"),
    [
        ("x**y > 1", "x > 0", "Rpower x y > 1"),
        ("x**y > 1", "x >= 0, y > 0", "power x y > 1"),
        ("x**(n - 1) > 1", "x != 0", "powerRZ x (n - 1) > 1"),
        ("-x**2 < (-x)**3 - -1", (), "- x ^ 2 < (- x) ^ 3 - (-1)"),
        ("x - (y - 1) < x/(2*y)/3", "y > 0", "x - (y - 1) < x / (2 * y) / 3"),
        ("(x**2)**3 < 0.05*x", (), "(x ^ 2) ^ 3 < 1 / 20 * x"),
        ("x/0.5 < 1", (), "x / (1 / 2) < 1"),
        ("n**2 - k >= ceil(x)", (), "(n ^ 2 - k >= ceil x)%Z"),
        ("n/2 == floor(n/2)", (), "IZR n / 2 = IZR (floor (IZR n / 2))"),
        ("binomial(n, k) > 1", "0 <= k <= n", "C (Z.to_nat n) (Z.to_nat k) > 1"),
        ("binomial(n, k) > 0", "n >= 0, k >= 0", "choose (IZR n) k > 0"),
        ("factorial(x) > 1", "x == floor(x), x >= 0", "INR (fact (Z.to_nat (floor x))) > 1"),
        ("log(x, 2) < e/2", "x > 0", "ln x / ln 2 < exp 1 / 2"),
        ("Sum(1/n, (n, k, n)) > 0", (), "(k <= n_1 <= n)%Z -> (n_1 <> 0)%Z"),
        ("Sum(i**x, (i, 1, n)) > 1", (), "Sum 1 n (fun i : Z => Rpower (IZR i) x) > 1"),
        ("Sum(i**x, (i, 0, n)) > 1", (), "Sum 0 n (fun i : Z => power (IZR i) x) > 1"),
        ("C + fun > R", (), "C' + fun' > R'"),
    ],
)
def test_a_standard_function_stands_where_the_domain_allows(text, where, expected):
    integers = sorted(read_claim(text).variables & {"n", "k"})
    claim = read_claim(text, where, integers)
    found = printed(claim)
    assert expected in " ".join(found.split())
    seen = agreement(claim, found, grid(claim)[:: 1 + len(claim.variables) ** 3 // 9])
    assert seen[True] and seen[False]


@pytest.mark.parametrize(
    ("text", "where", "hypotheses"),
    [
        ("log(1/x) > 0", "log(1/x) > 1, 0 < x < 1", 2),
        ("y > 0", "y >= 1/(1 - sqrt(x)), 0 < x < 1", 3),
        ("x > 1", "log(x) > 0", 2),
        ("x != 0", "1/x > y", 2),
        ("n*x >= 2", "n >= 1, n >= 2, x >= 1, x > 0", 2),
        ("x > 0", "x > 0, 1/x > 2", 2),
    ],
)
def test_a_theorem_has_the_domain_of_its_claim_and_no_implied_hypothesis(text, where, hypotheses):
    outcome = check(text, where, integers=["n"] if "n*" in text else [])
    statement, claim = opening(to_coq(outcome)), outcome.claim
    kinds, listed, conclusion = reader.parts(reader.definition(statement, "claim"))
    assert kinds == {name: "Z" if name == "n" else "R" for name in claim.variables}
    assert len(listed) == hypotheses
    assert reader.parts(reader.definition(statement, "claim_is_defined"))[:2] == (kinds, listed)
    inside = [point for point in grid(claim) if oracle.is_inside(claim.domain, point)]
    assert inside == [p for p in grid(claim) if all(reader.value(h, in_coq(p)) for h in listed)]
    assert inside and all(reader.value(conclusion, in_coq(point)) for point in inside)


def test_the_second_theorem_fails_just_where_a_part_has_no_value():
    outcome = check(
        "Sum(log(i + x), (i, 1, n))/x + sqrt(x) > 0", "x > 0, 1 <= n <= 1", integers=["n"]
    )
    *_, conditions = reader.parts(reader.definition(opening(to_coq(outcome)), "claim_is_defined"))
    [left] = (relation.left for relation in outcome.claim.relations)
    defined = Claim((Relation(left, "==", left),))
    found = [
        (not oracle.refutes(p, defined), reader.value(conditions, in_coq(p)))
        for p in grid(outcome.claim)
    ]
    assert set(found) == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("text", "where", "integers"),
    [
        ("2**n >= n**2", "n >= 1", ["n"]),
        ("0 < log(x) < x - 2", "1/x < 1/2", []),
        ("x**2 != 2", "x < 0", []),
    ],
)
def test_a_counterexample_reads_back_as_the_witness(text, where, integers):
    outcome = check(text, where, integers=integers)
    statement = opening(to_coq(outcome))
    assert reader.value(reader.definition(statement, "counterexample"), {})
    point = {name: oracle.term_at(value, {}) for name, value in outcome.witness.items()}
    assert not reader.value(reader.definition(statement, "claim"), in_coq(point))
    renamed = statement.replace("Definition claim ", "Definition premise ")
    assert agreement(outcome.claim, renamed, grid(outcome.claim))[True]


def test_the_reader_would_see_a_wrong_function():
    claim = read_claim("x**y == 0", "x == 0, y > 0")
    with pytest.raises(AssertionError):
        agreement(claim, printed(claim).replace("power x y", "Rpower x y"), grid(claim))
