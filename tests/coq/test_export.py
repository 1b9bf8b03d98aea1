"""The command and the function, as far as they need no Coq."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from pacsym.derivations import find

from pacsym import InputError, NotExported, Rejected, Verdict, check, kernel, to_coq
from pacsym.cli import main
from pacsym.coq import library
from pacsym.coq.words import comment, coq_name, module_name
from pacsym.kernel import logic
from pacsym.kernel.axioms import AXIOMS

from . import compiler, reader, samples
from .compiler import needs_coq, opening


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(main, [*args, "--jobs", "1"], catch_exceptions=False)


def saved(name, *claim, **options):
    (path := Path(name)).parent.mkdir(exist_ok=True)
    path.write_text(check(*claim, **options).certificate, "utf-8")
    return name


def written(folder="coq"):
    return sorted(path.name for path in Path(folder).iterdir())


def damaged():
    document = json.loads(check("exp(x) >= 1 + x").certificate)
    del document["steps"][-1]
    return json.dumps(document)


def test_a_file_opens_with_its_statement_and_admits_nothing(run):
    done = run("export", saved("log.json", "log(x) <= x - 1", "x > 0"), "--coq", "new/coq")
    assert (done.exit_code, done.stdout) == (0, "log.json: exported: new/coq/log.v\n")
    text = Path("new/coq/log.v").read_text("utf-8")
    assert text == to_coq(Path("log.json").read_text("utf-8"))
    assert (
        "Definition claim : Prop :=\n  forall (x : R),\n  x > 0 ->\n  ln x <= x - 1." in text[:300]
    )
    assert text.endswith("Print Assumptions theorems.\n")
    for code in (text, *library.paragraphs().values()):
        assert not re.search(
            r"\b([Aa]dmit|Axiom|Parameter|Conjecture)", library.without_comments(code)
        )


def test_what_is_not_covered_is_named_and_the_rest_is_written(run):
    saved("in/a.json", "erfc(x) <= exp(-x**2)", "x >= 0")
    saved("in/b.json", "Pr[X >= a] <= E[X]/a", "X >= 0, a > 0", random=["X"])
    saved("in/c.json", "factorial(x) > 0", "x > 0")
    saved("in/d.json", "exp(x) > 0")
    done = run("export", "in", "--coq", "coq", "--json")
    records = list(map(json.loads, done.stdout.splitlines()))
    assert (done.exit_code, written()) == (3, ["d.v"])
    assert [record["verdict"] for record in records] == ["refused"] * 3 + ["exported"]
    for record, name in zip(records, ("erfc", "Pr, E", "Gamma between the integers"), strict=False):
        assert name in record["reason"]
    assert records[3].keys() == {"file", "verdict", "seconds", "coq"}


def test_a_special_function_that_only_the_proof_uses_is_named():
    half = kernel.join(logic.axiom("exp_positive"), logic.axiom("factorial_half"))
    with pytest.raises(NotExported, match="the axiom factorial_half, which the proof uses"):
        to_coq(kernel.certify(kernel.Statement(AXIOMS["exp_positive"]), half))


@pytest.mark.parametrize(("text", "status"), [(damaged, 1), (lambda: "{}", 2), (lambda: "", 2)])
def test_a_damaged_certificate_is_rejected_as_by_replay(text, status, run):
    Path("bad.json").write_text(text(), "utf-8")
    replayed, done = run("replay", "bad.json"), run("export", "bad.json", "--coq", "coq")
    assert (done.exit_code, done.stdout, done.stderr) == (status, replayed.stdout, replayed.stderr)
    assert (
        run("export", "bad.json", saved("good.json", "exp(x) > 0"), "--coq", "coq").exit_code
        == status
    )
    assert written() == ["good.v"]
    with pytest.raises(Rejected):
        to_coq(text())


def test_no_file_is_lost(run):
    names = ["a/claim.json", "b/claim.json", "b/Claim.json", "a/3.1-x.json", "a/3-1.x.json"]
    files = [saved(name, f"exp(x) > -{place}") for place, name in enumerate(names)]
    Path("coq").mkdir()
    Path("coq/claim.v").write_text("my own work", "utf-8")
    first = run("export", *files, "--coq", "coq")
    assert Path("coq/claim.v").read_text("utf-8") == "my own work"
    assert len({path.read_text("utf-8") for path in Path("coq").iterdir()}) == 6
    assert len({name.lower() for name in written()}) == 6
    assert run("export", *files, "--coq", "coq").stdout == first.stdout and len(written()) == 6


@pytest.mark.parametrize(
    "args",
    [
        ["a.json"],
        ["a.json", "--coq", "a.json"],
        ["a.json", "--coq", "a.json/in"],
        ["none.json", "--coq", "coq"],
    ],
)
def test_bad_arguments(args, run):
    saved("a.json", "exp(x) > 0")
    done = run("export", *args)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_an_export_that_runs_out_of_time(run):
    Path("long.json").write_text(samples.group("calculus"), "utf-8")
    done = run("export", "long.json", "--coq", "coq", "--seconds", "0.001")
    assert (done.exit_code, written()) == (3, [])
    assert "long.json: unknown: the export did not finish" in done.stdout


def test_the_text_does_not_depend_on_the_process(tmp_path):
    (path := tmp_path / "sums.json").write_text(samples.group("sums"), "utf-8")
    program = f"import pacsym; print(pacsym.to_coq(open({str(path)!r}).read()), end='')"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    done = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, text=True
    )
    assert done.stdout == to_coq(samples.group("sums"))


@pytest.mark.parametrize(
    ("subject", "cause"),
    [
        (
            lambda: check("Sum(a(i), (i, 1, 2)) >= 0", functions=["a"]),
            "a counterexample that gives a",
        ),
        (lambda: check("Sum(1/i, (i, 0, 2)) > 0"), "the reason why 1/i has no value"),
        (
            lambda: check("Sum(1/x, (i, 1, n)) <= n + 9", "n >= 0, x == 0", integers=["n"]),
            "why 1/x",
        ),
        (lambda: check("Sum(1/i, (i, 0, 2)) >= i", "0 <= i <= 1", integers=["i"]), "why 1/i"),
        (lambda: check("Gamma(x)**2 >= 0", "-1 < x < 1"), "the reason why Gamma"),
        (lambda: check("erf(x) > 0"), "erf"),
        (lambda: replace(check("x > 0"), verdict=Verdict.TESTED), "the claim is tested"),
        (lambda: find("a91-5.9-printed").check(), "a91-5.9-printed is refuted"),
    ],
)
def test_what_has_no_file(subject, cause):
    with pytest.raises(NotExported, match=cause):
        to_coq(subject())


def test_a_result_must_be_checked_first():
    with pytest.raises(InputError, match=r"result\.check\(\)"):
        to_coq(samples.derivation().result)


def test_a_premise_is_a_named_hypothesis_with_its_citation():
    statement = opening(to_coq(samples.derivation()))
    assert (
        "(* independence *)\nDefinition premise_independence (P : R -> R -> R) : Prop :="
        in statement
    )
    kinds, hypotheses, _ = reader.parts(reader.definition(statement, "claim"))
    assert kinds == {"P": "R -> R -> R", "m": "Z", "eps": "R"}
    assert hypotheses[0] == ("apply", ("name", "premise_independence"), ("name", "P"))


@pytest.mark.parametrize(
    "text",
    [
        "*)",
        "(*",
        "(*)",
        '"',
        "a*",
        "(",
        "x\n*) Axiom a : False. (*",
        "(**))*)",
        "*)" * 200,
        "\ud800",
    ],
)
def test_text_cannot_leave_a_comment(text):
    assert reader.without_comments(f"{comment(text)}.{comment('a', text, text)}") == "."
    comment(text).encode()


def test_no_two_names_get_the_same_one():
    names = ["C", "C_", "é", "u00e9", "éu00e9", "u00e9é", "premise_a", "premise_", "_", "fun", "x"]
    assert len({coq_name(name) for name in names}) == len(names)
    assert all(re.fullmatch(r"[A-Za-z_][\w']*", coq_name(name), re.ASCII) for name in names)


@pytest.mark.parametrize(
    "text", ["a91-3.15", "3.15", "", "é", "fun", "Coq", "../x", "_", "x" * 400]
)
def test_a_file_is_named_as_a_module(text):
    name = module_name(text)
    assert re.fullmatch(r"[A-Za-z]\w{0,110}", name, re.ASCII) and name not in ("fun", "Coq")


def test_an_audit_writes_proofs_errata_and_repairs(run):
    done = run("audit", "a91-3.14", "--coq", "coq")
    assert done.exit_code == 0 and done.stdout.endswith(
        f"Coq files in coq: {len(written())} written\n"
    )
    assert {"a91_3_14.v", "a91_3_14_erratum_1.v", "a91_3_14_repair_1.v"} <= set(written())


def test_a_repair_with_no_proof_of_its_own_is_not_left_out_in_silence(run):
    done = run("audit", "a91-3.8", "--coq", "coq")
    assert done.exit_code == 3
    assert "a91-3.8 repair 1" in done.stderr and "only repeats a fact" in done.stderr


def test_an_audit_names_what_it_leaves_out(run):
    done = run("audit", "a91-3.6", "--coq", "coq", "--json")
    assert done.exit_code == 3 and "a91_3_6.v" in written()
    assert "a91-3.6 erratum 1: refused: the export does not cover a test on small" in done.stderr
    assert all(json.loads(line) for line in done.stdout.splitlines())


@needs_coq
def test_coq_takes_a_file_under_the_name_that_it_is_given(run):
    run(
        "export",
        saved("Reals.json", "exp(x) > 0"),
        saved("1.2-é.json", "exp(x) > -1"),
        "--coq",
        "coq",
    )
    assert [compiler.coqc(Path("coq", name)).returncode for name in written()] == [0, 0]
