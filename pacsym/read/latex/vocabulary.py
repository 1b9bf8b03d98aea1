"""The commands that the reader knows, and why it refuses some others."""

from collections.abc import Mapping

from pacsym import terms


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def _each(names: str, value: str) -> dict[str, str]:
    return dict.fromkeys(sorted(commands(names)), value)


# Every spelling on the left is tidied into the one on the right.
SPELLINGS: Mapping[str, str] = {
    **_each("le leq leqslant leqq eqslantless ngtr", r"\le"),
    **_each("ge geq geqslant geqq eqslantgtr nless", r"\ge"),
    **_each("lt ngeq lneq", "<"),
    **_each("gt nleq gneq", ">"),
    **_each("neq", r"\ne"),
    **_each("coloneqq coloneq eqqcolon triangleq equiv defeq", ":="),
    **_each("Rightarrow Longrightarrow", r"\implies"),
    **_each("Leftarrow Longleftarrow", r"\impliedby"),
    **_each("Leftrightarrow Longleftrightarrow", r"\iff"),
    **_each("dfrac tfrac cfrac nicefrac sfrac", r"\frac"),
    **_each("dbinom tbinom", r"\binom"),
    **_each("times ast cdotp centerdot", r"\cdot"),
    **_each("div slash", "/"),
    **_each("vert mid", "|"),
    **_each("lbrace", r"\{"),
    **_each("rbrace", r"\}"),
    **_each("lbrack", "["),
    **_each("rbrack", "]"),
    **_each("lparen", "("),
    **_each("rparen", ")"),
    **_each("colon", ":"),
    **_each("ldots cdots dotsb dotsc dotsm dotso dotsi vdots", r"\dots"),
    **_each(": ; > enspace enskip thinspace medspace thickspace space", r"\,"),
    **_each("qquad hfill", r"\quad"),
    **_each("newline cr", "\\\\"),
    **_each("textrm textnormal textup textit textsf textsc texttt textbf emph mbox hbox", r"\text"),
    **_each("operatorname mathsf mathtt", r"\mathrm"),
    **_each("mathnormal", r"\mathit"),
    **_each("mathscr mathfrak", r"\mathcal"),
    **_each("mathbbm mathds Bbb", r"\mathbb"),
    **_each("boldsymbol bm vec pmb", r"\mathbf"),
    **_each("widehat", r"\hat"),
    **_each("overline", r"\bar"),
    **_each("widetilde", r"\tilde"),
    **_each("varepsilon upepsilon", r"\epsilon"),
    "~": r"\,",
}
# Two characters, typed together.
PAIRS: Mapping[str, str] = {
    **{"<=": r"\le", ">=": r"\ge", "==": "=", ":=": ":=", "=:": ":=", r"\not=": r"\ne"},
    **{"<<": r"\ll", ">>": r"\gg", "=>": r"\implies", "->": r"\to"},
}
FONT_SWITCHES: Mapping[str, str] = {
    **_each("rm it sf tt", r"\mathrm"),
    **{r"\cal": r"\mathcal", r"\bf": r"\mathbf"},
}

# Layout, which changes nothing that a formula says.
IGNORED = commands(
    "nonumber notag qedhere qed displaystyle textstyle scriptstyle scriptscriptstyle limits "
    "nolimits ! / negthinspace negmedspace negthickspace allowbreak nobreak relax xspace par "
    "protect strut mathstrut small footnotesize scriptsize normalsize large centering "
    "allowdisplaybreaks IEEEnonumber IEEEyesnumber qedsymbol square blacksquare Box"
)
IGNORED_WITH_ARGUMENT = commands(
    "label tag phantom hphantom vphantom vspace color intertext shortintertext noalign footnote"
)
WRAPPERS = commands(
    "ensuremath boxed smash lefteqn shoveleft shoveright mathop mathord mathrel mathbin "
    "mathopen mathclose mathinner mathclap mathllap mathrlap"
)
# Each has so many lengths before the text that it moves or scales.
BOXES = {r"\raisebox": 1, r"\scalebox": 1, r"\resizebox": 2}
SIZES = commands(
    "left right mleft mright middle big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr Biggr "
    "bigm Bigm biggm Biggm"
)

DISPLAYS = frozenset(
    {"equation", "displaymath", "align", "flalign", "alignat", "eqnarray", "IEEEeqnarray"}
    | {"multline", "gather", "dmath"}
)
INNER_DISPLAYS = frozenset({"split", "aligned", "alignedat", "gathered", "multlined"})

RELATIONS: Mapping[str, str] = {
    **{"<": "<", r"\le": "<=", "=": "==", ":=": "==", r"\ne": "!=", r"\ge": ">=", ">": ">"},
}
ASYMPTOTIC = "hides a constant: there is no inequality to check"
# Signs that stand between two sides, and say nothing that can be checked.
LOOSE_RELATIONS: Mapping[str, str] = {
    **_each("lesssim gtrsim asymp propto ll gg", ASYMPTOTIC),
    **_each(
        "approx simeq cong sim doteq lessapprox gtrapprox",
        "does not say how close: there is no inequality to check",
    ),
    **_each("to rightarrow longrightarrow mapsto gets leftarrow", "is a limit or a map"),
    **_each("subset subseteq supset supseteq notin ni", "is about sets"),
    **_each(
        "prec preceq succ succeq preccurlyeq succcurlyeq", "is not the order of the real numbers"
    ),
}
ARROWS = commands("implies impliedby iff")

OPENING: Mapping[str, str] = {
    **{"(": ")", "[": "]", r"\{": r"\}", r"\lceil": r"\rceil", r"\lfloor": r"\rfloor"},
    **{r"\lvert": r"\rvert", r"\langle": r"\rangle"},
}
CLOSING = frozenset(OPENING.values())
OPERATORS: Mapping[str, str] = {
    **{"+": "SIGN", "-": "SIGN", r"\cdot": "TIMES", "*": "TIMES", "/": "SLASH"},
}
EXTREMA: Mapping[str, str] = {r"\wedge": "min", r"\vee": "max"}
STACKED = commands("frac dfrac tfrac cfrac nicefrac sfrac binom dbinom tbinom")
_SPELT = {spelling: name for name, row in terms.FUNCTIONS.items() for spelling in row.latex}
ACCENTS = commands("hat bar tilde")
LETTERS = commands(
    "alpha beta gamma delta epsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi "
    "rho varrho sigma varsigma tau upsilon phi varphi chi psi omega ell "
    "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)

BINDING = commands("int prod sup inf")
# The commands that are functions, each with its name in the table of functions.
FUNCTIONS = {word: name for word, name in _SPELT.items() if word[0] == "\\" and word not in LETTERS}
# Names that are functions before a bracket, unless the author has another use for them.
NAMED_FUNCTIONS = {
    word.lstrip("\\").replace("{-1}", "minus_1"): name
    for word, name in _SPELT.items()
    if word not in FUNCTIONS
}
# In italics these are more often a weight.
UPRIGHT_ONLY = ("W", "W_0")
# What parts the arguments of a divergence, besides two bars.
DIVERGENCE_BARS = commands("| Vert parallel")

RANDOM = (
    "is a probability or an expectation: declare what is random in it, "
    "as with --random or `% pacsym: random X`"
)
OF_VECTORS = (
    "is about vectors or matrices: declare the vectors, as with --vector or `% pacsym: vector x`"
)
# The subscript of a norm that may be any norm.
ANY_NORM = r"\bullet"
UNCHECKABLE: Mapping[str, str] = {
    **_each("Pr", RANDOM),
    **_each("dots", "leaves the general term unstated: write it with \\sum, \\binom or a power"),
    **_each("iint oint partial nabla", "is calculus, which pacsym does not read"),
    **_each("lim limsup liminf arg", "ranges over a set or to a limit"),
    **_each("infty", "is not a real number"),
    **_each("pm mp", "stands for two formulas: give each by itself"),
    **_each("lg", "has base 2 for some authors and 10 for others: write \\log_2 or \\log_{10}"),
    **_each("| Vert lVert rVert langle top intercal mathbf", OF_VECTORS),
    **_each("cup cap bigcup bigcap setminus emptyset varnothing in exists", "is about sets"),
    **_each("tan arcsin arccos det mod bmod pmod gcd", "is not one of pacsym's functions"),
    **_each("%", "is not read: write the number as a decimal"),
    **_each("wedge vee", "is read only in round brackets, as a minimum or a maximum"),
    **_each("over choose", "needs braces around both of its parts"),
    r"\quad": "parts two terms with no operator between them",
    "\\\\": "parts two terms with no operator between them",
}

# Files of a TeX distribution. They are no part of a paper, and a copy beside it is not read:
# the tables above give what their commands mean.
STANDARD_FILES = frozenset(
    {"amsmath", "amsopn", "amstext", "amsbsy", "amssymb", "amsfonts", "amssym", "mathtools"}
    | {"bm", "nicefrac", "xfrac", "xspace", "breqn", "IEEEtrantools", "import", "subfiles"}
    | {"glyphtounicode", "epsf", "psfig", "xy", "xypic", "pdfcolor"}
)


def is_typesetting(command: str) -> bool:
    r"""Whether a style that redefines this with TeX's internals only changes how it looks."""
    tables = (IGNORED_WITH_ARGUMENT, WRAPPERS, FONT_SWITCHES, SPELLINGS.values(), OPERATORS)
    others = commands("[ ] ( ) # sum sqrt ne overset underset stackrel underbrace overbrace")
    is_listed = any(command in table for table in (*tables, others, LOOSE_RELATIONS))
    return (is_listed or is_known(command)) and command not in FUNCTIONS


def is_known(command: str) -> bool:
    """Whether LaTeX or a standard package defines this, as far as the reader is concerned."""
    tables = (SPELLINGS, IGNORED, SIZES, RELATIONS, OPENING, CLOSING, STACKED, FUNCTIONS, LETTERS)
    return any(command in table for table in (*tables, ACCENTS, UNCHECKABLE, ARROWS, BINDING))
