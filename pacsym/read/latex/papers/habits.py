"""What the formulas of a paper show of their letters, before any is given a meaning."""

from collections.abc import Iterable, Sequence

from pacsym.read.latex.papers import trees
from pacsym.read.latex.papers.signs import INEQUALITIES
from pacsym.read.latex.papers.spelling import is_word
from pacsym.read.latex.syntax import Addition, Factor
from pacsym.read.letters import Habits, Shape, Sign

_HOLDS = (r"\in", r"\notin", r"\subset", r"\subseteq")
_ITERATED = ("x", "y", "z", "u", "v", "w", "g", "theta", "alpha", "beta", "mu", "phi")


def habits_of(formulas: Iterable[Addition]) -> Habits:
    habits = Habits()
    for formula in formulas:
        # A letter that is only mentioned, as in "the function $f$", shows nothing.
        if name := trees.letter(formula):
            habits.bare.add(name)
        else:
            _side(habits, formula, is_number=False)
    return habits


def stem(factor: Factor) -> Shape:
    return Shape(factor.text, bool(factor.below))


def is_argument(bracket: Factor | None) -> bool:
    """Whether a bracket holds a list or one short term. Nobody writes those to multiply them."""
    if bracket is None or not bracket.is_round:
        return False
    if bracket.marks:
        return True
    inside = bracket.parts[0]
    if bracket.text != "(" or inside.signs not in (("",), ("-",)) or len(inside.products[0]) > 1:
        return False
    first, *others = inside.products[0][0].factors
    is_call = len(others) == 1 and is_argument(others[0])
    kinds = ("NAME",) if inside.signs[0] else ("NAME", "NUMBER")
    return first.kind in kinds and (is_call or not (others or bracket.above))


def _side(habits: Habits, side: Addition, is_number: bool) -> None:
    """`is_number` says whether whatever is all of this side is used as a number."""
    for run in trees.runs_of(side):
        for place, factor in enumerate(run):
            after = run[place + 1] if place + 1 < len(run) else None
            if factor.kind == "NAME":
                _name(habits, factor, after, is_number or side.lone is None)
            elif factor.kind == "FUNCTION":
                _head(habits, factor, after)
            is_called = place > 0 and run[place - 1].kind == "NAME" and is_argument(factor)
            _inside(habits, factor, is_called)


def _name(habits: Habits, factor: Factor, after: Factor | None, is_number: bool) -> None:
    name, script = factor.text, trees.lower(factor)
    if script and any(inner.kind == "NAME" for inner in trees.factors_in(script)):
        habits.families.add(name)
    is_next = factor.above and factor.above.signs == ("", "+") and name.split("_")[0] in _ITERATED
    # Nobody raises a number to the power 0.
    if is_next or trees.numeral(factor.above) == "0":
        habits.iterates.add(name)
    if script and trees.numeral(factor.above) == "2":
        habits.squared.add(name)
    if is_argument(after):
        habits.called[stem(factor)] += 1
    elif after is None or not after.is_round:
        habits.numbers[stem(factor)] += is_number
        habits.bare |= set() if script else {name}
    if name.startswith("pi") and (name != "pi" or script or is_argument(after)):
        habits.signs.add(Sign.OWN_PI)
    if "cal" in name.split("_"):
        habits.sets.add(name)


def _head(habits: Habits, head: Factor, after: Factor | None) -> None:
    habits.passed.update(trees.bound_by(head))
    if head.text == "E" and after is not None:
        is_round = after.is_round and after.text == "(" and after.is_bare
        habits.signs.add(Sign.ROUND_EXPECTATION if is_round else Sign.OTHER_EXPECTATION)
    if head.text in ("sum", "prod") and (script := trees.lower(head)):
        parts, marks = trees.listed(script)
        habits.counted.update(map(_set_name, parts[-1:] if r"\in" in marks else ()))


def _inside(habits: Habits, factor: Factor, is_called: bool) -> None:
    marks = [mark.text for mark in factor.marks]
    if factor.kind in ("list", "bracket"):
        _sets(habits, factor.parts, marks)
    if factor.kind == "bracket" and factor.text in (r"\langle", r"\|"):
        lone = (run[0] for part in factor.parts for run in trees.runs_of(part) if len(run) == 1)
        raised = (x for x in lone if x.kind == "NAME" and x.above and x.text[0].islower())
        habits.iterates.update(x.text for x in raised if trees.letter(x.above) in ("t", "k", "s"))
    if is_called:
        habits.passed.update(map(trees.letter, factor.parts))
    if factor.kind == "bracket" and factor.text == "|":
        habits.counted.add(_set_name(factor.parts[0]))
    if factor.text == r"\|" and trees.marked(trees.lower(factor)) in ("*", r"\star", r"\times"):
        habits.signs.add(Sign.OTHER_NORM)
    is_arithmetic = factor.kind in ("fraction", "root", "binomial")
    for part in factor.parts:
        is_compared = any(mark in INEQUALITIES for mark in marks)
        _side(habits, part, is_arithmetic or is_compared)
    for script in filter(None, (trees.lower(factor), factor.above)):
        _side(habits, script, script is factor.above and factor.kind == "FUNCTION")
        if factor.kind != "FUNCTION" and trees.letter(script) == "pi":
            habits.signs.add(Sign.OWN_PI)
    if habits.passed.intersection(("e", "pi")):
        habits.signs |= {Sign.OWN_E} if "e" in habits.passed and not is_called else set()
        habits.signs |= {Sign.OWN_PI} if "pi" in habits.passed and not is_called else set()
        habits.passed -= {"e", "pi"}


def _sets(habits: Habits, parts: Sequence[Addition], marks: list[str]) -> None:
    for place, (left, mark, right) in enumerate(zip(parts, marks, parts[1:], strict=False)):
        if mark == r"\in" and right.lone and (size := trees.letter(right.lone.above)):
            start = max((n + 1 for n in range(place) if marks[n] != ","), default=0)
            is_cube = right.lone.text == "R_bb" or right.lone.kind == "bracket"
            members = (part.lone for part in parts[start : place + 1] if is_cube)
            habits.dimensions |= {(x.text, size) for x in members if x and x.kind == "NAME"}
        if mark == ":" and marks[place + 1 : place + 2] in ([r"\to"], [r"\rightarrow"]):
            habits.domains.add(trees.letter(right))
        if mark in _HOLDS:
            _add_set(habits, right)
            if right.lone and right.lone.text == "C_bb" and right.lone.above:
                habits.signs.add(Sign.COMPLEX)
            if "subset" in mark:
                _add_set(habits, left)
            habits.passed.add(trees.letter(left))
        elif mark in ("=", ":=") and right.lone and right.lone.text == r"\{":
            _add_set(habits, left)


def _add_set(habits: Habits, side: Addition) -> None:
    habits.sets.add(_set_name(side))
    if side.lone and side.lone.below:
        habits.indexed_sets.add(_set_name(side))


def _set_name(side: Addition) -> str:
    lone = side.lone
    return lone.text if lone and lone.kind == "NAME" and not lone.above else ""


def is_call(factor: Factor, bracket: Factor, section: Habits, paper: Habits) -> bool:
    """Whether a name before a bracket is called.

    To take a product for a call only loses proofs. So a name is a factor only if it is plainly a
    number somewhere, or stands in its own bracket, or is never plainly called.
    """
    name = factor.text
    if is_argument(bracket) or is_word(name) or "cal" in name.split("_"):
        return True
    # A projection onto a set is not linear.
    is_onto = name[0] == "P" and trees.letter(trees.lower(factor))[:1].isupper()
    if (is_onto or name.partition("_")[0] == "Pi") and not section.numbers[stem(factor)]:
        return not bracket.above
    if bracket.text == "[" and trees.letter(bracket.parts[0]):
        return True
    inside = [inner for inner in trees.factors_in(bracket.parts[0]) if inner.kind == "NAME"]
    if bracket.text != "(" or factor.above:
        return not factor.above and section.called[stem(factor)] > section.numbers[stem(factor)]
    if any(stem(inner) == stem(factor) for inner in inside) and not section.called[stem(factor)]:
        return False
    for habits in (section, paper):
        called, numbers = habits.called[stem(factor)], habits.numbers[stem(factor)]
        if called or numbers:
            return 2 * called >= numbers
    return name in ("f", "g", "h", "F", "G", "phi", "psi", "varphi", "Phi", "Psi", "ell", "Gamma")
