"""Proofs that together use every exported rule, and every law of the normal form."""

from functools import cache, reduce

from pacsym import Paper, check, kernel, read_claim
from pacsym.kernel import Statement
from pacsym.terms import Claim, Domain, Variable

from ..kernel.samples import EVERY

LACKING = ("erf", "erfc", "polygamma", "harmonic", "LambertW", "LambertW_lower")
COVERED = [name for name in EVERY if name not in LACKING]
# Each group is joined into one file, since Coq takes longer to start than to check one of these.
GROUPS = {
    "calculus": [
        ("log(1 + x) >= 2*x/(2 + x)", "x >= 0"),
        ("sqrt(x) <= (1 + x)/2", "x >= 0"),
        ("atan(x) <= x", "x >= 0"),
        ("cos(x) >= 1 - x**2/2", ()),
        ("tanh(x) < 1 <= cosh(x)", ()),
    ],
    "sums": [
        ("Sum(1/i, (i, 1, n)) <= n", "n >= 0"),
        ("Sum(binomial(n, i)*x**i, (i, 0, n)) == (1 + x)**n", "n >= 0"),
        ("factorial(n + 1) == (n + 1)*factorial(n)", "n >= 0"),
        (
            "binomial(x, 2) + binomial(7, 3) + binomial(x, -1) == x*(x - 1)/2 + factorial(4) + 11",
            (),
        ),
    ],
    "laws": [
        ("(1 - x)/(1 - sqrt(x)) == 1 + sqrt(x)", "0 < x < 1"),
        ("sqrt(1 + x)**3*(1 + x)**(-1/2) == x + sqrt(12)/sqrt(3) - 1", "x > 0"),
        ("exp(2*log(x) - y)*log(8/x) == x**2/exp(y)*(3*log(2) - log(x))", "x > 0"),
        ("x**(1/3)*x**(1/2)*x**200 == x**(1205/6)", "x >= 0"),
        ("min(x, x + 1) + floor(n + 2) + ceil(7/2) <= abs(x) + n + 6", ()),
        ("sin(-x) + sin(7*pi/6) + cos(pi/4) + atan(-1) == sqrt(2)/2 - sin(x) - 1/2 - pi/4", ()),
        ("Indicator(2*x > 2) == Indicator(x > 1)", ()),
    ],
    "numbers": [
        ("log(2) + exp(-3/2) + 2**(1/3) < 2.1763", ()),
        ("floor(10*log(10)) + max(e, 2**sqrt(2)) < 25.72", ()),
        ("Sum(log(i)/i, (i, 1, 20)) < 4.5", ()),
        ("x*log(x) > -0.37", "1/10 <= x <= 1"),
    ],
}


def _apart(claim, suffix):
    new = {name: Variable(f"{name}_{suffix}") for name in claim.variables}
    conditions = tuple(link.substitute(new) for link in claim.domain.conditions)
    domain = Domain(conditions, frozenset(str(new[name]) for name in claim.domain.integers))
    return Claim(tuple(link.substitute(new) for link in claim.relations), domain)


def proved(claim):
    outcome = check(claim, seconds=60)
    assert outcome.verdict == "proved", outcome
    return kernel.replay(outcome.certificate, Statement(claim))


@cache
def group(name):
    read = (
        read_claim(text, where, read_claim(text).variables & {"n"}) for text, where in GROUPS[name]
    )
    whole = reduce(kernel.join, (proved(_apart(claim, place)) for place, claim in enumerate(read)))
    return kernel.certify(Statement(whole.claim), whole)


@cache
def derivation(cite="independence", function="P", integer="m"):
    """One premise about a declared function, with any names and citation."""
    paper = Paper(integers=[f"{integer} >= 1"], reals=["0 < eps < 1"])
    paper.probability(f"{function}({integer}, eps)")
    premise = paper.assume(f"{function} <= (1 - eps)**{integer}", cite=cite)
    proof = paper.proof("Lemma")
    proof.step(f"{function} <= (1 - eps)**{integer}", by=premise)
    proof.step("  < 1")
    return proof.conclude().check()


@cache
def congruence():
    left, right = (
        read_claim(f"f({x}, 1) == 0", functions=["f"]).relations[0].left for x in ("x", "1/y")
    )
    found = kernel.congruence(left, right)
    return kernel.certify(Statement(found.claim), found)
