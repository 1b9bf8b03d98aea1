"""The English of mathematical writing, as far as it bears on the role of a formula.

The patterns are for a sentence in lower case, with the marks of `prose`.
"""

import re


def pattern(words: str) -> re.Pattern[str]:
    """A space stands for itself, and a line break for nothing."""
    return re.compile(re.sub(r"\n *", "", words))


_FORMULA = r"[${]\d+[$}]"
_ITEM = r"[$@{\[]\d"
_WE = r"(?:we|one|you)(?: (?:can|may|also|then|thus|now|further|finally|still|easily|must))*"
_SHOW = r"(?:show|prove|establish|verify|check|argue|demonstrate|ensure|(?<=to )guarantee)"
_WHAT = r"(?=(?: \w+)? (?:that\b|the following)|[ ,:]*[$\[]|(?: \w+){0,2} @| by induction)"

# At one position, the first that matches wins.
_CUES = {
    "open": r"\(",
    "close": r"\)",
    "comma": ",",
    "stop": r"[;:]|--+|\b(?:but|while|whereas|however)\b",
    "never": r"""\b(?:(?:not|cannot|never|no longer)|\w+n't)(?! (?:hard|difficult
        |only))(?: \w+){0,2}
        [ ](?:true|imply|conclude|have|follow|guarantee|expect|mean|the case|say|ensure
        |claim|assume)\b
        |\b(?:would|might|hope|ideally|imagine|tempt\w+|conjectur\w+|false that|whether|iff)\b
        |\bif,? and only if\b|(?:^(?:let us |let's )?say|(?<=if )we had)\b""",
    "then": rf"""\b(?:(?:then|hence|thus|therefore|consequently|clearly|obviously|whence|indeed
        |moreover|furthermore|in particular|similarly|likewise|it (?:follows|holds)|that is(?=,)|ie
        |namely|in other words|from which|in fact)\b
        |so\b(?! (?:that|large|small|long|far|as))
        |(?:{_WE}|to) (?:have(?! to)|get|obtain|see|find|conclude|deduce|arrive at|know|infer
        |compute|derive|can show|can check|can verify|can prove|may check|have shown|showed
        |proved)\b
        |(?:easy|easily|hard|difficult|straightforward|simple)(?: to)? (?:{_SHOW}|see)\w*
        |can be (?:\w+ )?(?:shown|seen|checked|verified|proved|written|rewritten|bounded))""",
    "goal": rf"""\b(?:(?:{_SHOW}|showing|proving|claim|(?<!in the )(?<!from the )proof of){_WHAT}
        |(?:want|wish|need|require|requiring|aim|seek|impose|postulate)s?
        (?: to (?:have|get|obtain|ensure|be))?{_WHAT}
        |^find(?= {_FORMULA})
        |(?:suffices?|sufficient|enough)(?: that| to (?:have|take|choose|set|pick|get|find|require))
        |(?:goal|aim|claim|objective) is
        |solv(?:e|ing)
        |(?:reduces|amounts|boils down) to{_WHAT}
        |(?:will|shall) (?:see|get|obtain|have shown))\b""",
    "exists": rf"""\bthere (?:\w+ )?(?:exists?|must be
        |(?:is|are)(?= (?:an?|some|constants?)\b| {_FORMULA},? (?:such|with|for|so|satisf)))\b""",
    "some": r"\bfor (?:some|a suitable|suitable|an? (?:universal|absolute)|at least one)\b",
    "mention": r"""\b(?:(?<!on )(?<!under )(?:the|an?|this) (?:\w+ )?event(?: that| where
        | in which)?
        |(?:set|class|family|collection|number|fraction|probability|chance|indicator) (?:of|that)
        |(?:be|is|denote|denotes|at|consider|choose|pick|take) the
        [ ](?:first|last|smallest|largest|least|greatest|unique|minimal|maximal|minimum|maximum)
        |those(?! in| of| used)|until|of the form|says?(?= that)(?<=we say)|called
        |instead of|rather than|(?:the|our) (?:\w+ )?(?:assumption|hypothesis) (?:is that|reads)
        |(?<!by )(?<!using )(?<!from )(?<!under )(?<!use )(?<!used )(?:the|a|this) (?:\w+ )?
        (?:condition|constraint|requirement|regime|criterion|test)s?
        (?! @| gives| yields| impl))\b""",
    "such": r"""\b(?:such that|st|so that|so (?:large|small) that|enough that|for which|satisfying
        |subject to|with the property that)\b""",
    "all": rf"""\b(?:(?:simultaneously |uniformly )?(?:for|over) (?:all|any|every|each|arbitrary)\b
        |(?:in|at|on|given|against) (?:all|any|every|each)\b(?= (?:[\w-]+ ){{0,2}}{_FORMULA})
        |(?:each|every|any)\b(?= (?:[\w-]+ ){{0,2}}{_FORMULA})(?! (?:\w+ )?\{{\d+\}} (?:is|be) )
        |for(?= (?:an? |fixed |given )(?:[\w-]+ ){{0,2}}{_FORMULA})
        |for(?= (?!the )(?:[\w-]+ ){{0,2}}\$)|for(?= (?:\w+ly )?(?:large|small)\b)
        |for(?= \{{\d+\}} (?:\w+ly )?(?:large|small)\b))""",
    "case": r"""\b(?:in (?:the|this) (?:[\w-]+ ){0,2}case(?<!this case)(?: (?:that|where|when|of))?
        |in case|(?:the )?case(?: \(?\w{1,3}\)? ?:| where| when| that|(?= \$))|otherwise|unless
        |(?:on|under) the (?:\w+ )?event(?: that)?|conditioned on|conditionally on
        |^for(?! (?:the|this|that|these|example|instance|\w+ity|\w+ence|now|ease|\w+ness)\b))
        (?![\w-])""",
    "if": r"""\b(?:(?:only )?if|when(?:ever)?|provided(?: that)?|(?:as|so) (?:long|soon) as
        |once(?= [$\[])
        |assuming(?: that)?|supposing|given(?= that| \$)|at(?= \$)
        |under the (?:\w+ )?(?:assumption|condition|hypothesis)(?! of))\b""",
    "define": rf"""\b(?:defin(?:e|es|ed|ing)|denot(?:e|es|ed|ing)|abbreviat\w+|writ(?:e|ing)
        |introduc(?:e|ing)|given by|(?<!the )(?<!a )(?<!any )(?:sets?|put)(?= (?:{_ITEM}|the ))
        |updates?(?: rule)?|recursion|iteration(?= [$\[]))\b""",
    "let": rf"""\b(?:let(?! us|'s| me)|assum(?:e|es|ed)|suppose|fix|consider|choose|pick|select
        |take(?= (?:an?y? )?(?:[\w-]+ ){{0,2}}{_ITEM})(?! (?:the )?(?:expect|log|sup|inf|lim|sum))
        |(?:work|condition) on the event(?: that)?|wlog|without loss of generality)\b""",
    "choice": r"""\b(?:setting|taking|choosing|picking|letting|putting|substitut(?:e|ing)
        |plug(?:ging)?(?: in)?|inserting|(?:the|our) choice(?: of)?)\b(?= [$\[])""",
    "reason": r"""\b(?:since|because|as(?! (?:in|follows|above|before|well|an?|the)\b)|by
        |using|uses?
        |used|due to|thanks to|from|apply(?:ing)?|applied|recall(?:ing)?|not(?:e|ing)|notic(?:e|ing)
        |observ(?:e|ing)|the facts? that|in view of)\b""",
    "verb": r"""\b(?:gives?|yields?|impl(?:y|ies|ying)|shows?|means|leads? to|becomes|ensures
        |guarantees|tells us|says|states|proves|entails|giving|yielding|satisf(?:y|ies)
        |obeys?)\b""",
    "where": r"\b(?:where|here)\b",
    "with": r"\bwith\b(?! (?:\w+ )?probability| respect)",
    "or": r"\b(?:or|either|neither|nor)\b",
    "not": r"\b(?:not|no|never|cannot|without|except|fails?|violat\w+)\b",
    "and": r"\band\b",
}
CUES = pattern("|".join(f"(?P<{kind}>{words})" for kind, words in _CUES.items()))

# Of a cue.
INFERS = pattern(r"hence|thus|therefore|consequently|so|in particular|it follows|impl(y|ies)")
SATISFIES = pattern(r"satisf(y|ies)|obeys?")
SUPPOSES = pattern(r"assum|suppos|wlog|without loss|(work|condition) on")
RECALLS = pattern(r"since|because|as|using|recall(ing)?|the facts? that")
UNSTATED = pattern(r"otherwise|unless")
NAMES_A_CONDITION = pattern(
    r"""event|condition|constraint|requirement|regime|criterion|test|until|say|such
    |for which|subject|satisfying|st$|form|enough|assumption|hypothesis"""
)

# Of the words before a cue or a formula.
PURPOSE = pattern(r"(^|[,;:] |\b(now|next|first|finally|and|so|then) )(in order )?to (\w+ )?$")
JUST_SUPPOSED = pattern(
    r"""\b(assume|suppose)( now| then| further| also| first)? $|\b(so|such) that $
    |\b(assume|suppose)( [a-z]+){0,4} that( (at|for|after)( [a-z]+){1,3})? $"""
)
PICKS = pattern(
    r"""\b((fix|pick|choose|take|select|consider) any|(assume|suppose)( that)? we are given
    |^((first|now|next|finally),? )?(we |let us )?consider the case( where| when| that)?
    |assume the condition)$"""
)
LEADS_ON = pattern(
    r"\b(that|following( [\w-]+){0,2}|follows|be|by|as|is|are|have|holds?|satisf\w+)[ ,:]*$"
)
DIRECTLY = pattern(
    r"""(\b(that|us|also|now|then|first|further|again|still|already|always|only|both
    |in turn|of course
    |\w+ly|the|an?|our|facts?|inequality|inequalities|bounds?|identity|estimate|relation|assumption
    |hypothesis|elementary|simple|standard|basic|well-known|trivial|crude|numerical|upper|lower
    |almost|with probability (one|1))\b[ ,:]*)*"""
)
OF_EACH = pattern(r"\b(each|every)( \w+)?$")
GRANTED = pattern(r"\b(assumption|hypothesis|fact|inequality|bound|choice|definition)( that)?$")
RESTRICTS = pattern(
    r"""(that|which|whose|in|on|of|from|at|before|after|between|near|outside|except|other|until|up
    |not|close|large|small|big|sufficiently|even|odd|distinct|different|having|\w+ing)\b"""
)

PREDICATE = pattern(r".*\b(has|have|is|are|satisf(y|ies)|obeys?|gives|yields|holds)( that)?$")

# Of the words after a cue or a formula.
AFTERWORD = pattern(r"((which )?(holds?|is true|is valid|valid)|almost surely|as|[ .])*")
DENIED = pattern(
    r"[ ,]*((does|do|need|may|can) ?not|cannot|fails?|is (false|violated|not|impossible))\b"
)
SUFFICES = pattern(
    r"((?!which|th)\w+ ){0,2}(suffices?|(is|are) (enough|sufficient|needed|required))"
)
IMPLIES = pattern(r"(implies|ensures|guarantees|gives|yields|entails|leads to|means)\b")
IS_SUBJECT = pattern(
    r"(is|are|has|have|occurs|happens|can|may|will|would|corresponds|makes)\b(?! true| valid)"
)
LISTED = pattern(rf"{_FORMULA} ?(,|and\b|\.|$|we\b|gives|yields|in\b)")
NEXT_CONDITION = pattern(rf"((all|any|every|each|an?) )?((?!we|the)[\w-]+ ){{0,2}}{_FORMULA}|for\b")
MAIN_CLAUSE_LATER = pattern(
    rf"{_FORMULA}(,? (and )?{_FORMULA})*[ ,:]*(\[|then\b|we\b|it\b|the\b|there\b|with\b|such that)"
    rf"|{_FORMULA}(, {_FORMULA})+[ ,.]*$"
)
ENDS_AFTER_CONDITION = pattern(
    rf"[^,;\[]*(, {_FORMULA})*([.;]|$|, (and|where|which|so|since|because|as|by|while|but|with)\b)"
)

# Of a whole sentence.
UNSURE = pattern(
    r"""\bwith (\w+ )?probability(?! (one|1)\b(?! ?-))|\b(whp|wp)\b|\b(on|under) (the|this
    |that|an?) (\w+ )?event
    |\bcondition(ed|ally|al)? on\b|\bevent \S+ (holds|occurs)"""
)
APPEALS = pattern(
    r"\b(by|from|using|apply(ing)?|invok(e|ing)|via)( \w+)? @\d+@((,| and)( \w+)? @\d+@)*"
)
STILL_SOUGHT = pattern(
    r"\b(need|want|wish|requir|suffic|enough|aim|goal|remain|left|will|shall|must)"
)
CONSTRAINED = pattern(r"\b(subject to|st|such that|constrain\w+|among|over|feasible)\b")
# An equation in such a sentence may be about one point.
SINGLES_OUT = pattern(
    r"""\b(at|satisf\w+|solv\w+|solution|points?|critical|stationar\w+|optim\w+|\w+mi[sz]\w+|root
    |equilibri\w+|eigen\w+|equation|on the|near|unique|some|when|if)\b"""
)
EXAMPLE = pattern(r"\b(for (example|instance)|eg|as an example|to illustrate)\b(?![^(]*\))")
GOES_ON = pattern(
    r"""(then|hence|thus|therefore|so|consequently|it follows|this|that|in (this|that) case|there,
    |in particular|moreover|furthermore|as a (result|consequence)|we (then|thus|therefore
    |get|obtain))\b"""
)
JUSTIFIES = pattern(
    r"""(indeed|to (see|prove|show|verify|check) (this|that|it|why|the claim)|the reason
    |(this|that|it|which) (\w+ )?(is because|follows|holds|is true|can be seen|is due
    |comes from))\b"""
)
NEW_CASE = pattern(
    r"""(\(?\w{1,3}\) )?((the )?([\w-]+ )?case\b(?<!this case)(?<!that case)
    |(in|for) (the ([\w-]+,? ){0,2}|[\w-]+ )?case\b(?<!this case)(?<!that case)
    |otherwise|conversely
    |(now|next|finally|(first|second)(ly)?|on the other hand|alternatively)?,? ?
    (we |let us )?(now |next |first )?
    (if instead|suppose|assume|consider the case|turn to the case)\b
    (?! (further|also|in addition|additionally|moreover|without|wlog))
    |(now|next|finally),? (if|when)|on the other hand,? (if|when|fix|let|take)
    |for the (converse|other direction)|(for the )?(induct\w+|base) (step|case))"""
)
CASES_END = pattern(
    r"""\b(in (both|all|either|any|each)( \w+)? cases?|(combining|putting)( \w+){0,3} cases
    |in general|for general|(other|remaining|general|opposite) case
    |if (not|(this|that) (fails|does not|is not))|remains to( \w+){1,2} the case
    |(remove|drop|lift|relax)\w* (this|that|the) (\w+ )?(assumption|restriction))\b"""
)
WITHOUT_LOSS = pattern(r"\b(wlog|without loss|(may|can) (\w+ )?(assume|suppose))\b")
FOR_CONTRADICTION = pattern(
    r"""\b((by|for|towards?|of|seeking|(to|ing) (reach|derive|get|obtain)) (an? )?contradiction
    |(to|on) the contrary|(suppose|assume) (not|otherwise|the (contrary|opposite)))\b"""
)
CONTRADICTS = pattern(
    r"\b(contradict\w*|impossible|absurd|rules? (this )?out|cannot (be|hold|happen))\b"
)
INDEPENDENT = pattern(
    r"\b(independen(t(ly)?(?! of [{$])|ce)|iid|martingale|uncorrelated|unbiased|symmetri[sz]\w+)\b"
)
THROUGHOUT = pattern(
    r"\b(throughout|from now on|henceforth|hereafter|in what follows|in the sequel)\b"
)
RESTATES_GOAL = pattern(r"\b(equivalent(ly)?|ie|that is|in other words|rearrang\w+|same as)\b")
AS_BEFORE = pattern(
    r"""[^,;.]{0,40}\b(as (in|above|before|defined|given)|(defined|given) (in|by|above)
    |from @|satisf)"""
)
SETTING_OF = pattern(
    r"""\b(setting|setup|assumptions?|conditions?|hypothes[ie]s|notations?
    |premises) (as )?(of|in|from)( \w+)? ?$"""
    r"|(\bbe|\}) as in( \w+)? ?$"
)
# Of a heading.
SETUP = pattern(
    r"""\b(set-?up|settings?|notations?|assumptions?|preliminar\w+|protocol|model|definitions?
    |problem (statement|formulation|definition|description)|framework)\b"""
)
OVERVIEW = pattern(
    r"\b(introduction|related|overview|contributions?|discussion|conclusions?|summary)\b"
)

_FILLER = pattern(
    r"""\b(that|an?|the|is|are|be|both|all|any|some|every|each|also|further|now|first|next
    |we|have|it
    |holds?|fixed|given|arbitrary|two|pairs? of|real|reals|numbers?|integers?|constants?|scalars?
    |parameters?|positive|non-?negative|strictly|in addition|additionally|moreover|almost surely
    |throughout|instead|only|then|true)\b|[^\w${}@\[\]]+"""
)
# What is so called is no arbitrary thing of its kind.
_SPECIAL = pattern(
    r"""\b(\w*(mi[sz]er|mum|solution|root|median|eigen\w+|subgradient|bound|large|small
    |even|odd|prime))s?\b"""
)


def is_plain(words: str, is_clause: bool, is_quantifier: bool) -> bool:
    """Whether the words of a condition say no more than its formulas do.

    Outside a clause, one noun may say what kind of thing a letter is, as in "for each arm $i$".
    """
    head, *others = re.split(r"[$@{\[]\d+[$@}\]]", words)
    if is_quantifier:
        others = [other for other in others[:1] if RESTRICTS.match(other.strip())]
        if others:
            return False
    unknown = _FILLER.sub(" ", " ".join([head, *others])).split()
    is_described = re.search(r"\bbe the\b", words) or _SPECIAL.search(" ".join(unknown))
    is_predicate = is_clause or re.search(r"\b(is|are)\b|\bbe [\w-]+\W*$", words)
    return not unknown or (len(unknown) == 1 and not is_described and not is_predicate)
