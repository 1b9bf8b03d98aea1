"""Papers: their displays, macros, files and `% pacsym:` comments."""

import pytest

from pacsym.read.latex.document import read_document
from pacsym.read.notation import Hypotheses, Notation
from pacsym.terms import InputError


@pytest.fixture
def read(tmp_path):
    def read(text, **files):
        for name, content in {"paper_tex": text, **files}.items():
            data = content if isinstance(content, bytes) else content.encode()
            (tmp_path / name.replace("_", ".")).write_bytes(data)
        return read_document(tmp_path / "paper.tex", Hypotheses(), Notation())

    return read


def claims(document):
    return [str(step.claim) for step in document.declared]


def reasons(document):
    return " | ".join(skipped.reason for skipped in document.skipped)


PAPER = r"""\documentclass{article}
\newcommand{\eps}{\varepsilon}
\begin{document}
% pacsym: where 0 < \eps < 1, m \ge 1
% pacsym: int m
Inline, $x \le 0$$y \le 0$, is not checked, and costs \$5.
\begin{align}
  (1-\eps)^m &\overset{(i)}{\le} e^{-\eps m} \\
%            &\le 0 \\
             &< 1 - \Pr[A] + 1 \\
             &\le 2m \le 3m.
\end{align}
\end{document}
\[ 1 < 0 \]
"""


def test_each_link_is_a_claim_with_its_line(read):
    document = read(PAPER)
    found = [(step.place.line, step.label, step.claim.reading) for step in document.declared]
    assert found == [(8, "(i)", "(1 - eps)**m <= exp(-eps*m)"), (11, "", "2*m <= 3*m")]
    assert str(document.declared[0].claim.domain) == "0 < eps < 1 and m >= 1; integer m"
    assert str(document.declared[1].claim.domain) == "m >= 1; integer m"
    assert [step.place.line for step in document.steps if not step.declared] == [10, 11]
    assert document.displays == 1


@pytest.mark.parametrize(
    "saved",
    [
        PAPER.replace("\n", "\r\n"),
        PAPER.replace("\n", "\r"),
        "\ufeff" + PAPER,
        PAPER.replace(r"\le", "≤").replace(r"\ge", "≥").replace("-", "−"),
        PAPER.replace(r"\varepsilon", "ε"),
        PAPER.replace(" ", "\u00a0\t").replace("\n", "  \n"),
    ],
    ids=["crlf", "cr", "bom", "signs", "greek", "spaces"],
)
def test_files_as_people_save_them(read, saved):
    assert read(saved).steps == read(PAPER).steps


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_other_encodings(read, encoding):
    with pytest.raises(InputError, match=r"paper\.tex.*not UTF-8"):
        read("Erdös".encode(encoding))


@pytest.mark.parametrize(
    "text",
    [
        r"$$1<2$$",
        r"$a$$$1<2$$",
        r"\begin{displaymath}1<2\end{displaymath}",
        r"\def\be{\begin{equation}}\def\ee{\end{equation}}\be 1<2 \ee",
        r"\newenvironment{eq}{\begin{equation*}}{\end{equation*}}\begin{eq}1<2\end{eq}",
        r"\[1<2\] \verb|\[3<2\]| \begin{verbatim}\[3<2\]\end{verbatim} \url{a%b}",
        r"\iffalse \[3<2\] \ifx ab \else \fi \else \[1<2\] \fi",
        r"\iftrue \ifFromAClass a \else b \fi \[1<2\] \fi",
        r"\newif\iflong \longtrue \iflong \[1<2\] \else \[3<2\] \fi",
        r"\newcommand\c{1}{\renewcommand\c{3}}\begin{proof}\def\c{4}\end{proof}\[\c<2\]",
        r"\newcommand\c{1}\providecommand\c{3}\[\c<2\]",
        r"\def\all#1{\ifx\all#1\else\expandafter\def\csname c#1\endcsname{1}\expandafter\all\fi}"
        r"\all AB\all \[\cB<2\]",
        "\\[1<2\\]\\endinput\n\\[3<2\\]",
    ],
)
def test_displays_that_are_printed_and_no_others(read, text):
    assert claims(read(text)) == ["1 < 2"]


@pytest.mark.parametrize(
    "text",
    [
        r"\ifnum\a>1 \def\c{1}\else\def\c{3}\fi",
        r"\ifthenelse{a}{\gdef\c{\ifnum\a>1 1\fi}}{}",
        r"\newcommand\c{\@ifstar{1}{3}}",
        r"\NewDocumentCommand\c{r()}{1}",
    ],
)
def test_a_macro_that_only_tex_could_follow(read, text):
    assert "cannot follow" in reasons(read(text + r"\[\c<2\]"))


def test_a_display_continues_the_one_just_before(read):
    assert claims(read(r"\[1<2\] \[\overset{(a)}{<}3\]")) == ["1 < 2", "2 < 3"]
    assert "missing" in reasons(read(r"\[1<2\] while the other is \[<3\]"))


def test_implications(read):
    document = read(r"\begin{align} x>1 &\implies x^2>1 \\ &\iff |x|>1 \end{align}")
    assert claims(document) == [
        "x**2 > 1 where x > 1",
        "abs(x) > 1 where x**2 > 1",
        "x**2 > 1 where abs(x) > 1",
    ]


def test_included_files(read):
    document = read(
        r"\usepackage{amsmath,mine}\input{part}\include{gone}\input part.tex \[\c<4\]",
        mine_sty=r"\newcommand{\c}{1}\AtBeginDocument{\[3<2\]}",
        part_tex="\n\\[\\c<2\\]",
    )
    assert claims(document) == ["1 < 2", "1 < 2", "1 < 4"]
    assert str(document.declared[0].place).endswith("part.tex:2")
    assert "gone is not there" in reasons(document)


@pytest.mark.parametrize(
    ("text", "part", "message"),
    [
        (r"\input{part}", "\n\\input{paper}", r"part\.tex:2: .*includes itself"),
        (r"\input{part}" * 1001, "", "more than 1000 files"),
        ("\\def\\a{\\b}\\def\\b{\\a}\n\\a", "", r"paper\.tex:2: .*defined by itself"),
        (r"\def\a{\input{part}\a}\a", "", "more than 1000 files"),
        ("\n\\begin{align} 1<2", "", r"paper\.tex:2: .*never closed"),
        ("\n% pacsym: were x > 0", "", r"paper\.tex:2: .*not understood"),
        ("% pacsym: where x >", "", r"paper\.tex:1: "),
        ("% pacsym: let x + 1 = 2", "", "no definition"),
        ("% pacsym: let x = x + 1", "", "defined by itself"),
        ("% pacsym: let x = 1\n% pacsym: let y = x\n% pacsym: let x = 2", "", "defined already"),
        ("% pacsym: assume\n\\[ x = O(1) \\]", "", r"paper\.tex:2: .*hides a constant"),
    ],
    ids=range(11),
)
def test_refusals(read, text, part, message):
    with pytest.raises(InputError, match=message):
        read(text, part_tex=part)


def test_a_comment_holds_to_the_end_of_its_environment(read):
    document = read(
        r"""\[ x^2 < 2x \]
        \begin{proof} % pacsym: where x > 0
        \begin{align} x^2 &< 3x \\
        % pacsym: where x < 1
        &< 4x \end{align}
        \[ x^2 < 5x \] % pacsym: where x < 5
        \[ x^2 < 6x
        % pacsym: where x < 6
        \]
        \end{proof}
        \[ x^2 < 7x \]"""
    )
    assert [str(step.claim.domain) for step in document.declared] == [
        "",
        "x > 0",
        "x > 0 and x < 1",
        "x > 0 and x < 5",
        "x > 0 and x < 6",
        "",
    ]


def test_skip(read):
    document = read(
        r"""% pacsym: skip (a sketch)
        \[ 3<2 \] then \[ 1<2 \]
        \begin{remark} % pacsym: skip
        \[ 4<2 \] and \[ 5<2 \] \end{remark}
        \[ 6<2
        \] % pacsym: skip
        \[ 1<3 \]"""
    )
    assert claims(document) == ["1 < 2", "1 < 3"]
    assert len(document.skipped) == 4


def test_let_and_assume(read):
    document = read(
        r"""% pacsym: let C(r, k) = rk/{2}
        % pacsym: let unused = log(x)
        % pacsym: let
        \[ k = \lceil x \rceil. \]
        % pacsym: assume
        \[ x \ge 4/\epsilon \]
        \[ C(2, k) \ge 2x - x \]"""
    )
    assert claims(document) == ["2*k/2 >= 2*x - x where x >= 4/eps and k == ceil(x)"]
    assert document.declared[0].unranged == {"eps"}


def test_functions_and_the_base_of_log(read):
    document = read("% pacsym: function \\Pi_H\n% pacsym: log-base 2\n\\[ \\log\\Pi_H(m) < 2m \\]")
    assert claims(document) == ["log2(Pi_H(m)) < 2*m"]


@pytest.mark.parametrize(
    ("display", "reason"),
    [
        (r"k = \lceil x \rceil", "is a definition"),
        (r"2k := x + 1", "is a definition"),
        (r"2k \overset{\text{def}}{=} x + 1", "is a definition"),
        (r"k = \Theta(x)", "hides a constant"),
        (r"k + x", "not compared"),
        (r"{k < x", "never closed"),
    ],
)
def test_what_is_no_claim(read, display, reason):
    document = read(f"% pacsym: where k, x > 0\n\\[ {display} \\]")
    assert not document.declared
    assert reason in reasons(document)


@pytest.mark.parametrize(
    ("display", "reading"),
    [
        (r"m \ge 8/\epsilon", "m >= 8/eps"),
        (r"\beta^{t+1} \le 2\beta^t", "beta_up(beta, t + 1) <= 2*beta_up(beta, t)"),
    ],
)
def test_what_the_comments_leave_open_is_a_step_that_they_cannot_refute(read, display, reading):
    (step,) = read(f"% pacsym: where k, x > 0\n\\[ {display} \\]").steps
    assert (str(step.relation), step.declared) == (reading, None)
