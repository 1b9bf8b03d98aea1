"""What a letter stands for in learning theory, unless the paper says otherwise."""

import re

# A letter may have a number or a mark after it, as n_0 and eps_prime have.
_MARKS = r"(_(\d+|prime|star|bar|min|max|sub_star|own))*"
_COUNT = re.compile(rf"card_.*|[dkmnKNT]{_MARKS}")
_POSITIVE = re.compile(rf"(eps|eta|lambda|lam|sigma){_MARKS}")
_CONFIDENCE = re.compile(rf"delta{_MARKS}")
_PARAMETER = re.compile(rf"(alpha|beta|gamma|kappa|rho|mu|c|C){_MARKS}|[a-zA-Z]+_(inf|min|max)")
_SMALL = re.compile(rf"(eps|delta|eta|gamma|alpha|beta|rho|p|q){_MARKS}")
_OF_FIXED_SET = re.compile(r"(in|card)_[ACFGHKWXY](_\d+)?|[ACFGHKWXY]_member(_\d+)?")
_CONSTANT = re.compile(rf"(alpha|beta|gamma|kappa|mu|rho|tau|[BCDGLMRcprt]){_MARKS}")
_INDEX = re.compile(rf"([ijklst]|ell|tau){_MARKS}")


def is_count(name: str) -> bool:
    return _COUNT.fullmatch(name) is not None


def is_confidence(name: str) -> bool:
    return _CONFIDENCE.fullmatch(name) is not None


def is_positive(name: str) -> bool:
    return is_count(name) or is_confidence(name) or _POSITIVE.fullmatch(name) is not None


def is_parameter(name: str) -> bool:
    """Whether it is seldom random."""
    return is_positive(name) or _PARAMETER.fullmatch(name) is not None


def is_small(name: str) -> bool:
    """Whether it often lies between 0 and 1."""
    return _SMALL.fullmatch(name) is not None


def is_of_fixed_set(name: str) -> bool:
    """A class of hypotheses, of actions or of points is chosen before any sample is drawn."""
    return _OF_FIXED_SET.fullmatch(name) is not None


def is_constant(name: str) -> bool:
    """Whether a reader takes it to be positive, once it stands in a root or a denominator."""
    return _CONSTANT.fullmatch(name) is not None


def is_distribution(name: str) -> bool:
    return name.partition("_")[0] in ("p", "q", "P", "Q", "D", "pi", "rho")


def is_random(name: str) -> bool:
    return name.partition("_")[0] in ("X", "Y", "Z") and not is_of_fixed_set(name)


def is_index(name: str) -> bool:
    return _INDEX.fullmatch(name) is not None


def is_time(name: str) -> bool:
    return name == "t"


def is_estimate(name: str) -> bool:
    """A hat marks what is worked out from the sample."""
    return "hat" in name.split("_")
