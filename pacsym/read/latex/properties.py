r"""What words say of a function, as "f is convex" and "an $L$-Lipschitz function g" do.

Such a fact is written `is_convex(f) == 1`. So it has a scope, and may be a condition of a lemma.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from pacsym.read.latex.prose import MARK
from pacsym.terms import Call, Relation, Term
from pacsym.terms.claims import compared


class Property(Enum):
    CONVEX = "is_convex"
    CONCAVE = "is_concave"
    INCREASING = "is_nondecreasing"
    DECREASING = "is_nonincreasing"
    DISTRIBUTION = "is_a_distribution"
    # These have a constant.
    STRONGLY_CONVEX = "is_strongly_convex"
    SMOOTH = "is_smooth"
    LIPSCHITZ = "is_Lipschitz"
    # Its constant is a set.
    PROJECTION = "is_projection"

    def in_words(self, function: Term, *constant: Term) -> str:
        if self is Property.PROJECTION:
            return f"{function} projects onto {constant[0]}"
        name = self.value.removeprefix("is_").replace("_", " ")
        return f"{function} is {'-'.join([*map(str, constant), name])}"

    def of(self, function: Term, *constant: Term) -> Relation:
        return compared(Call(self.value, (function, *constant)), "==", 1)


class Described(NamedTuple):
    property: Property
    # The number of the formula that is its constant, or the constant itself if that is in digits.
    constant: int | str = ""


_CONSTANT = r"(?:\{\d+\}|\d+) ?- ?"
_MONOTONE = r"(?:monoton(?:e|ic|ically) |strictly )?"
_PHRASES = {
    Property.STRONGLY_CONVEX: rf"{_CONSTANT}strongly[ -]convex",
    Property.SMOOTH: rf"{_CONSTANT}(?:smooth|lipschitz(?:[ -]continuous)? gradients?)",
    Property.LIPSCHITZ: rf"{_CONSTANT}lipschitz(?:[ -]continuous)?(?![ -](?:grad|hess|smooth|deriv|cont))",
    Property.CONVEX: r"(?:strictly |strongly[ -])?convex",
    Property.CONCAVE: r"(?:strictly |strongly[ -])?concave",
    Property.INCREASING: rf"{_MONOTONE}(?:increasing|non-?decreasing)",
    Property.DECREASING: rf"{_MONOTONE}(?:decreasing|non-?increasing)",
    Property.DISTRIBUTION: r"(?:probability|discrete) (?:vector|distribution|mass function)s?",
}
_PROPERTY = re.compile(
    "|".join(rf"(?<![\w-])(?P<{one.name}>{words})(?![\w-])" for one, words in _PHRASES.items())
)
_FILLERS = (
    r"an?|both|also|and|has|with|twice|continuously|differentiable|continuous|closed|proper|bounded"
    r"|smooth|compact|set|non-?negative|positive|loss|objective|functions?|losses|assumed|to be|fixed|any|two"
)
_WORDS = rf"(?P<words>(?:(?:{'|'.join(_PHRASES.values())}|{_FILLERS})(?![\w-]),? ?){{1,12}})"
_SUBJECTS = r"(?P<subjects>[${]\d+[$}](?:(?:,| and|, and) [${]\d+[$}]){0,9})(?! ?-)"
_SAID_AFTER = re.compile(
    rf"{_SUBJECTS} (?:that |which )?(?P<verb>is|are|be|being|(?=has )) ?{_WORDS}"
)
_SAID_BEFORE = re.compile(rf"(?<![\w-]){_WORDS}(?<=[nrst] ){_SUBJECTS}")
_PROJECTION = re.compile(
    r"\{(?P<subject>\d+)\} (is|denotes?|be) the ((euclidean|orthogonal) )?projection( operator)?"
    r" (on ?to|on|to) (?P<words>((the|a|closed|convex|compact|set|domain) )*)\{(?P<set>\d+)\}"
    r"(?! (with|wrt|in|under))"
)
# After these it is said of a part of the domain, of another norm, or not for sure.
_QUALIFIED = re.compile(
    r"""[ ,(]*(in|with|wrt|on|over|for|near|around|at|under|up|if|iff|when\w*|provided|only|or|unless
    |as\ a|w\.|away|outside|except|relative|inside|within|along|between|after|beyond)\b""",
    re.VERBOSE,
)
_DOMAIN = re.compile(
    r" ?(on|over) (((the|its|an?) (\w+,? ){0,3}domain)|(the (\w+ ){1,2})?\{(?P<set>\d+)\}(?! (with|wrt)))"
    r"|[ ,]*for (all|every|each)\b"
)
_OVER = re.compile(r" ?(over|on)\b")
_OF_ANOTHER = re.compile(r"\b(of|on|in|to|at|from|by|over|under|not|nor|locally|almost|non)[ -]$")


def properties(text: str, is_whole: Callable[[int], bool]) -> dict[int, list[Described]]:
    """What a sentence in lower case says of each formula, by its number.

    `is_whole` tells a formula that is all of a function's domain, such as R^d.
    """
    found: dict[int, list[Described]] = defaultdict(list)
    for match in (*_SAID_AFTER.finditer(text), *_SAID_BEFORE.finditer(text)):
        before, after = text[: match.start()], text[match.end() :]
        is_after = match.re is _SAID_AFTER
        is_qualified = _QUALIFIED.match(after) or match["words"].rstrip().endswith("with")
        is_qualified = is_qualified and not (
            re.search("probability|discrete", match["words"]) and _OVER.match(after)
        )
        domain = _DOMAIN.match(after)
        if (
            is_qualified
            and is_after
            and not (domain and (not domain["set"] or is_whole(int(domain["set"]))))
        ):
            continue
        if _OF_ANOTHER.search(before) and (is_after or not before.endswith(("of ", "to "))):
            continue
        numbers = list(map(int, MARK.findall(match["subjects"])))
        is_plural = match.groupdict().get("verb") == "are" or re.search(
            r"(ions|vectors)\b", match["words"]
        )
        for number in numbers if is_plural else numbers[-1:] if is_after else numbers[:1]:
            found[number] += _described(match["words"])
    for match in _PROJECTION.finditer(text):
        found[int(match["subject"])].append(Described(Property.PROJECTION, int(match["set"])))
        found[int(match["set"])] += [Described(Property.CONVEX)] * ("convex" in match["words"])
    return found


def _described(words: str) -> Iterator[Described]:
    for match in _PROPERTY.finditer(words):
        marked, digits = re.match(r"(?:\{(\d+)\}|(\d+))?", match[0]).groups("")  # type: ignore[union-attr]
        yield Described(Property[str(match.lastgroup)], int(marked) if marked else digits)
