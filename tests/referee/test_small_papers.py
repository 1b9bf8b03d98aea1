"""What words, notation and boxes give, and the many ways in which they give less."""

import pickle
from pathlib import Path

import pytest

from pacsym import Verdict


def papers(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    numbered = ((n, line) for n, line in enumerate(lines, 1) if line and not line.startswith("#"))
    return [pytest.param(line.replace("¶", "\n"), id=f"{name}:{n}") for n, line in numbered]


@pytest.mark.parametrize("text", papers("proved.txt"))
def test_the_last_step_is_proved(last, text):
    assert last(text).verdict is Verdict.PROVED


@pytest.mark.parametrize("text", papers("left_open.txt"))
def test_the_last_step_is_left_to_the_reader(outcomes, text):
    assert all(x.verdict is Verdict.UNKNOWN and not x.suspect for x in outcomes(text)[-1:])


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(r"\[ \lim_{t \to \infty} \Pr(X_t = i) = \pi_i \]", id="limit"),
        *papers("proved.txt"),
    ],
)
def test_a_step_can_be_sent_to_another_process(document, text):
    relations = [step.relation for step in document(text).steps]
    assert pickle.loads(pickle.dumps(relations)) == relations


def test_a_fact_from_words_shows_them(last):
    outcome = last(
        r"""Let $x, y \in \mathbb{R}^d$.
        Let $f$ be convex. Then \[ f(x) - f(y) \le \nabla f(x)^\top (x - y). \]"""
    )
    (fact,) = outcome.facts
    assert fact.reading.startswith("f is convex, so ")
    assert (fact.source, fact.place.line) == ("assumption", 2)


def test_a_shorter_sum_of_coordinates_is_not_the_norm(last):
    assert last(r"Let $v \in \mathbb{R}^n$. Then \[ \|v\|_2^2 = \sum_{i=1}^k v_i^2. \]").suspect


def test_a_false_reason_hides_no_error(last):
    assert last(
        r"\begin{align*} (a+b)^2 &\le a^2+b^2 \tag{since $(x+y)^2 \le x^2+y^2$} \end{align*}"
    ).suspect


@pytest.mark.parametrize(("bound", "is_used"), [("4uv", True), ("5uv", False)])
def test_a_later_lemma_counts_unless_it_is_suspect(outcomes, bound, is_used):
    first, later = outcomes(
        rf"""\begin{{proof}} By Lemma~\ref{{l}}, \[ (u+v)^2 \ge h, \]
        where $h = {bound}$. \end{{proof}}
        \begin{{lemma}}\label{{l}} We have \[ (u+v)^2 \ge {bound}. \] \end{{lemma}}"""
    )
    assert later.suspect is not is_used
    assert (first.verdict is Verdict.PROVED) is is_used


def test_a_membership_after_a_definition_is_not_about_what_is_defined(document):
    text = r"\[ N_{i,j} := |\{ t : (X_t, X_{t+1}) = (i,j) \}|, \quad (i,j) \in [d]^2 \]"
    assert not document(text).steps
