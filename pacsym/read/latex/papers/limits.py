r"""A limit or an \arg\min: an unknown function of its body, at a point that may be any.

So two of them are equal if their bodies are equal at every point.
"""

from collections.abc import Callable
from contextlib import suppress

from pacsym.read.glossary import Glossary, Opaque, Optimum
from pacsym.read.latex.papers import trees
from pacsym.read.latex.papers.binders import Listed, Reading, chain, constraints, listed, set_of
from pacsym.read.latex.syntax import Factor
from pacsym.terms import Call, InputError, Relation, Term, Variable

LIMITS = ("lim", "limsup", "liminf")
OPTIMA = {"argmin": "<=", "argmax": ">="}


def at_any_point(reader: Reading, head: Factor, read_body: Callable[[Reading], Term]) -> Term:
    said = listed(script) if (script := trees.lower(head)) else Listed([], [])
    letters, glossary = trees.bound_by(head), reader.glossary
    if head.above or not letters or letters != [trees.letter(said.parts[0])]:
        raise InputError("it is not clear what runs")
    (letter,), whole = letters, set_of(reader, said, letters)
    kind = reader.algebra.kind(reader.within({}).letter(letter))
    point = Variable(glossary.name(("any", letter, kind, len(reader.bound)), kind, f"{letter}_any"))
    inner = reader.within({letter: point})
    body = read_body(inner)
    # By name: the point's origin leads back to the glossary, and such a key cannot be unpickled.
    role = head.text, point.name, reader.algebra.kind(body)
    found = whole.call(glossary, role, kind if head.text in OPTIMA else role[2], head.text, body)
    assert isinstance(found, Call)
    written = rf"\mathrm{{{head.text}}}_{{{whole.written}}} a"
    glossary.opaque.setdefault(found.name, Opaque(written, (*whole.letters, "a")))
    if head.text in OPTIMA and reader.bound.keys().isdisjoint(whole.letters):
        with suppress(InputError):
            within = _constraints(inner, said, point)
            glossary.optima[found.name] = Optimum(point.name, OPTIMA[head.text], within)
    return found


def one_optimum(member: Term, optima: Term, glossary: Glossary) -> Relation:
    r"""That it lies in an \arg\min. Another that does may differ, so each gets a name."""
    if not isinstance(optima, Call) or optima.name not in glossary.optima:
        raise InputError("it is not clear what is made least or greatest")
    thing = "one of", optima.name, str(member)
    name, entry = (
        glossary.name(thing, glossary.kinds[optima.name], optima.name),
        glossary.opaque[optima.name],
    )
    glossary.opaque[name] = Opaque(rf"\text{{one of }} {entry.written}", entry.parameters)
    glossary.optima[name] = glossary.optima[optima.name]
    return Relation(member, "==", Call(name, (*member.children, *optima.args)))


def _constraints(reader: Reading, said: Listed, point: Term) -> tuple[Relation, ...]:
    if list(said.marks) != [r"\in"]:
        return tuple(chain(reader, said)) if said.marks else ()
    return tuple(constraints(reader, point, said.parts[1]))
