"""Reads an exported statement back, and evaluates it as Coq would. No code of the exporter is used.

Coq's functions are total: 1/0, ln 0 and sqrt (-1) are 0, and Rpower x y is exp (y * ln x).
"""

import operator
import re

from ..kernel.oracle import NOISE, OutOfRange, mp

_TOKEN = re.compile(r"[A-Za-z_][\w']*(?:\.to_nat)?|\d+|:=|=>|->|<=|>=|<>|/\\|%[ZR]|\S")
_INDICES = range(-70, 71)


def _settled(x):
    if abs(x) > 1e60:
        raise OutOfRange
    return mp.nint(x) if abs(x - mp.nint(x)) < NOISE * 1e20 else x


def _divide(x, y):
    return x / y if y else mp.zero


def _ln(x):
    return mp.log(x) if x > 0 else mp.zero


def _integer_power(x, n):
    assert mp.isint(n)
    return x**n if n >= 0 else _divide(1, x**-n)


def _power(x, y):
    return x**y if x > 0 else _integer_power(x, y) if mp.isint(y) else mp.zero


def _whole(n):
    assert mp.isint(n), "Coq would not take this for an integer"
    if abs(n) > 1_000:
        raise OutOfRange
    return int(n)


def _choose(x, k):
    return mp.fprod((x - i) / (i + 1) for i in range(_whole(k))) if k >= 0 else mp.zero


def _fact(n):
    return mp.factorial(_whole(n))


_FUNCTIONS = {
    "PI": +mp.pi,
    "True": True,
    "IZR": lambda n: mp.mpf(_whole(n)),
    "INR": lambda n: n,
    "Z.to_nat": lambda n: mp.mpf(max(_whole(n), 0)),
    "fact": _fact,
    "C": lambda n, k: _fact(n) / _fact(k) / _fact(max(n - k, 0)),
    "choose": _choose,
    "ln": _ln,
    "sqrt": lambda x: mp.sqrt(max(x, 0)),
    "Rpower": lambda x, y: mp.exp(y * _ln(x)),
    "powerRZ": _integer_power,
    "power": _power,
    "power_is_defined": lambda x, y: x > 0 or (x == 0 and y >= 0) or (x < 0 and mp.isint(y)),
    "is_integer": mp.isint,
    "exceeds": lambda x, y: mp.mpf(_settled(x - y) > 0),
    "Sum": lambda low, high, term: mp.fsum(
        term(mp.mpf(i)) for i in range(_whole(low), _whole(high) + 1)
    ),
    "Rabs": abs,
    "Rmax": max,
    "Rmin": min,
    **{name: getattr(mp, name) for name in "exp floor ceil sin cos atan sinh cosh tanh".split()},  # noqa: SIM905
}
_ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "^": _integer_power,
}
_RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
# Coq's levels, and whether the operator groups to the right.
_LEVELS = {"^": (30, True), "*": (40, False), "/": (40, False), "+": (50, False), "-": (50, False)}
_LEVELS |= dict.fromkeys(_RELATIONS, (70, False)) | {"/\\": (80, True), "->": (99, True)}


def without_comments(text):
    """As Coq takes them out: they nest, and a quotation mark in one opens a string."""
    kept, depth, is_string = [], 0, False
    for piece in re.split(r'(\(\*|\*\)|")', text):
        is_string ^= piece == '"'
        depth += piece == "(*" and not is_string
        kept += [] if depth else [piece]
        depth -= piece == "*)" and not is_string
    assert (depth, is_string) == (0, False)
    return "".join(kept)


def definition(text, name):
    """The tree of a proposition, with its parameters as one more `forall`."""
    found = re.search(
        rf"^Definition {name}\b(.*?): Prop :=(.*?)\.$", without_comments(text), re.M | re.S
    )
    tokens = _TOKEN.findall(f"forall {found[1]}, {found[2]}" if found[1].strip() else found[2])[
        ::-1
    ]
    tree = _expression(tokens, 200)
    assert not tokens
    return tree


def _until(tokens, end):
    return list(iter(tokens.pop, end))


def _expression(tokens, level):
    left = _start(tokens)
    while tokens and tokens[-1] in _LEVELS and _LEVELS[tokens[-1]][0] <= level:
        own, to_the_right = _LEVELS[sign := tokens.pop()]
        right = _expression(tokens, own if to_the_right else own - 1)
        is_chain = sign == "<=" == left[0]
        left = ("/\\", left, (sign, left[2], right)) if is_chain else (sign, left, right)
    return left


def _start(tokens):
    match tokens[-1]:
        case "forall":
            groups = re.findall(r"([^():]+) : ([^()]+)", " ".join(_until(tokens, ",")[1:]))
            kinds = {name: kind.strip() for names, kind in groups for name in names.split()}
            return "forall", kinds, _expression(tokens, 200)
        case "fun":
            return "fun", _until(tokens, "=>")[1], _expression(tokens, 200)
        case "let":
            name, value = _until(tokens, ":=")[1], _expression(tokens, 200)
            assert tokens.pop() == "in"
            return "let", name, value, _expression(tokens, 200)
        case "-" | "~":
            sign = tokens.pop()
            return f"unary {sign}", _expression(tokens, 35 if sign == "-" else 75)
    words = []
    while tokens and tokens[-1] != "in" and re.match(r"[\w(]", tokens[-1]):
        words.append(_word(tokens))
    return ("apply", *words) if len(words) > 1 else words[0]


def _word(tokens):
    if (token := tokens.pop()) == "(":
        tree = "brackets", _expression(tokens, 200)
        assert tokens.pop() == ")"
    else:
        tree = ("number", int(token)) if token.isdigit() else ("name", token)
    if tokens and tokens[-1] in ("%Z", "%R"):
        tokens.pop()
    return tree


def value(tree, point):
    """The outer `forall` is taken at the point, and one in brackets at each value of its index."""
    match tree:
        case "number", number:
            return mp.mpf(number)
        case "name", name:
            return point[name] if name in point else _FUNCTIONS[name]
        case "brackets", ("forall", kinds, body):
            [index] = kinds
            return all(value(body, {**point, index: mp.mpf(i)}) for i in _INDICES)
        case "brackets", inner:
            return value(inner, point)
        case "forall", kinds, body:
            assert all(mp.isint(point[name]) for name in kinds if kinds[name] == "Z")
            return value(body, point)
        case "fun", name, body:
            return lambda x: value(body, {**point, name: x})
        case "let", name, bound, body:
            return value(body, {**point, name: value(bound, point)})
        case "apply", *words:
            function, *args = (value(word, point) for word in words)
            return result if isinstance(result := function(*args), bool) else _settled(result)
        case "unary -", operand:
            return -value(operand, point)
        case "unary ~", operand:
            return not value(operand, point)
        case "->", left, right:
            return not value(left, point) or value(right, point)
        case "/\\", left, right:
            return value(left, point) and value(right, point)
    sign, left, right = tree[0], value(tree[1], point), value(tree[2], point)
    if sign in _RELATIONS:
        return _RELATIONS[sign](_settled((left - right) / (1 + abs(left))), 0)
    return _settled(_ARITHMETIC[sign](left, right))


def parts(tree):
    """The type of each variable, the hypotheses, and the conclusion."""
    kinds, hypotheses = {}, []
    while tree[0] in ("forall", "->"):
        if tree[0] == "forall":
            kinds |= tree[1]
        else:
            hypotheses.append(tree[1])
        tree = tree[2]
    return kinds, hypotheses, tree
