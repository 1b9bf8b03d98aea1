r"""What words say of a function, as "f is convex" and "an $L$-Lipschitz function g" do.

Such a fact is written `is_convex(f) == 1`. So it has a scope, and may be a condition of a lemma.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from pacsym.read.latex.prose import MARK
from pacsym.read.latex.wording import pattern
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
_LIPSCHITZ = rf"{_CONSTANT}lipschitz(?:[ -]continuous)?"
_MONOTONE = r"(?:monoton(?:e|ic|ically) |strictly )?"
_PHRASES = {
    Property.STRONGLY_CONVEX: rf"{_CONSTANT}strongly[ -]convex",
    Property.SMOOTH: rf"{_CONSTANT}smooth|(?:has|have|with) (?:an? )?{_LIPSCHITZ} gradients?",
    Property.LIPSCHITZ: rf"{_LIPSCHITZ}(?![ -](?:smooth|cont|diff))",
    Property.CONVEX: r"(?:strictly |strongly[ -])?convex",
    Property.CONCAVE: r"(?:strictly |strongly[ -])?concave",
    Property.INCREASING: rf"{_MONOTONE}(?:increasing|non-?decreasing)",
    Property.DECREASING: rf"{_MONOTONE}(?:decreasing|non-?increasing)",
    Property.DISTRIBUTION: r"(?:probability|discrete) (?:vector|distribution|mass function)s?",
}
_PROPERTY = re.compile(
    "|".join(rf"(?<![\w-])(?P<{one.name}>{words})(?![\w-])" for one, words in _PHRASES.items())
)
# Any word that is not listed here may change the meaning, as "weakly" and "on average" do.
_ARTICLES = r"an?|the|any|each|every|all|two|both"
_HARMLESS = r"""twice|continuously|differentiable|continuous|smooth|closed|compact|proper|bounded
    |non-?negative|positive|fixed|loss(?:es)?|objective|regulari[sz]er|functions?|set"""
_WORDS = rf"""(?P<words>(?:(?:{"|".join(_PHRASES.values())}|{_HARMLESS}|{_ARTICLES}|also|and
    |assumed|to be)(?![\w-]),? ?){{1,12}})"""
_SUBJECTS = r"(?P<subjects>[${]\d+[$}](?:(?:,| and|, and) [${]\d+[$}]){0,9})(?! ?-)"
_OPENING = r"""(?:^|(?<=[,:;] )|\b(?:let|assum(?:e|ing)|suppose|that|if|since|because|as|where|and
    |when(?:ever)?|have|consider|fix|given|for) )"""
_NOUN_PHRASE = rf"(?:(?:{_ARTICLES}|{_HARMLESS}) ){{0,4}}"
_SAID_AFTER = pattern(
    rf"""{_OPENING}{_NOUN_PHRASE}{_SUBJECTS} (?:that |which )?
    (?P<verb>is|are|be|(?=has |have )) ?{_WORDS}"""
)
_SAID_BEFORE = pattern(rf"(?:{_OPENING}|\b(?=(?:{_ARTICLES}) )){_WORDS}(?<=[nrst] ){_SUBJECTS}")
_OF_GRADIENT = pattern(
    rf"{_OPENING}the gradients? of {_NOUN_PHRASE}{_SUBJECTS} (?:is|are) (?P<words>{_LIPSCHITZ})"
)
_PROJECTION = pattern(
    r"""\{(?P<subject>\d+)\} (is|denotes?|be) the ((euclidean|orthogonal) )?projection( operator)?
    [ ](on ?to|on|to) (?P<words>((the|a|closed|convex|compact|set|domain) )*)\{(?P<set>\d+)\}
    (?! (with|wrt|in|under))"""
)
# What may come after the words. The second kind follows a comma or an "and".
_ENDS = pattern(
    r""" ?([.,;:]|$|(then|we|so|and|that attains)\b|with \$
    |(on|over) (the|its|an?) (\w+,? ){0,3}domain
    |\((this follows|since|because|by (assumption|lemma))\b
    |for (all|every|each) \{\d+\}(\.|$|, | and))"""
)
_GOES_ON = pattern(r"[$\[{]|(let|that|the|its?|assume|suppose|attains|hence|thus|there|for all)\b")
_ON_A_SET = pattern(r" ?(on|over) (?:the (?:\w+ ){1,2})?\{(?P<set>\d+)\}(?! (with|wrt))")
_NARROWED = pattern(r"[ ,(]*(on|over|in|with respect|wrt|near|around|under|relative)\b")
_IN_DOUBT = pattern(
    r"""\b(or|either|at least one|previous|prior|existing|typically|usually|often|with (\w+ )?prob)
    (\b|ability)|^(on|over|near|within|outside)\b"""
)


def properties(text: str, is_whole: Callable[[int], bool]) -> dict[int, list[Described]]:
    """What a sentence in lower case says of each formula, by its number.

    `is_whole` tells a formula that is all of a function's domain, such as R^d.
    """
    found: dict[int, list[Described]] = defaultdict(list)
    if _IN_DOUBT.search(text):
        return found
    for match in _SAID_AFTER.finditer(text):
        numbers = _numbers(match) if _is_unlimited(match, is_whole) else []
        for number in numbers if match["verb"] == "are" or _is_plural(match) else numbers[-1:]:
            found[number] += _described(match["words"])
    for match in _SAID_BEFORE.finditer(text):
        is_narrowed = _NARROWED.match(text, match.end()) and not _is_unlimited(match, is_whole)
        numbers = [] if is_narrowed else _numbers(match)
        for number in numbers if _is_plural(match) else numbers[:1]:
            found[number] += _described(match["words"])
    for match in _OF_GRADIENT.finditer(text):
        for number in _numbers(match) if _is_unlimited(match, is_whole) else ():
            found[number] += _described(f"has {match['words']} gradient")
    for match in _PROJECTION.finditer(text):
        found[int(match["subject"])].append(Described(Property.PROJECTION, int(match["set"])))
        found[int(match["set"])] += [Described(Property.CONVEX)] * ("convex" in match["words"])
    return found


def _numbers(match: re.Match[str]) -> list[int]:
    return list(map(int, MARK.findall(match["subjects"])))


def _is_plural(match: re.Match[str]) -> bool:
    return re.search(r"(ions|vectors)\b", match["words"]) is not None


def _is_unlimited(match: re.Match[str], is_whole: Callable[[int], bool]) -> bool:
    after, words = match.string[match.end() :], match["words"].rstrip()
    if re.search(_PHRASES[Property.DISTRIBUTION], words) and re.match(r" ?(on|over)\b", after):
        return True
    if within := _ON_A_SET.match(after):
        return is_whole(int(within["set"]))
    if _NARROWED.match(after) and after.lstrip()[:1] in ",(":
        return False
    is_listed = re.search(r"(,|\band)( an?| the| each| every)?$", words)
    return bool(_ENDS.match(after) or (is_listed and (is_listed[2] or _GOES_ON.match(after))))


def _described(words: str) -> Iterator[Described]:
    for match in _PROPERTY.finditer(words):
        marked, digits = next(iter(re.findall(r"\{(\d+)\}|(\d+)", match[0])), ("", ""))
        yield Described(Property[str(match.lastgroup)], int(marked) if marked else digits)
