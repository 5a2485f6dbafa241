"""Rivals that take a property for the rule: "the last 3 characters", "from index 5", "the digits".

People seldom mean these, so the search often leaves them out. They follow from the best program.
"""

from collections.abc import Iterator
from functools import partial
from math import inf

from likeso.ambiguity.rivals.explaining import Regularity
from likeso.language import tree
from likeso.language.tree import Expr
from likeso.networks.spelling import characters_of
from likeso.synthesis.candidates import Candidate
from likeso.synthesis.synthesize import Hypothesis, Synthesis


def keepers(found: Synthesis, kept: Regularity) -> Iterator[Hypothesis]:
    """The best program with that one piece read otherwise, wherever it still fits the examples."""
    body = found.hypotheses[0].program.body
    for piece in _pieces(found, kept):
        operators = set(tree.operators(piece))
        candidate = Candidate(0.0, partial(_replaced, body, kept.expr, piece), (), inf)
        if operators.isdisjoint(found.problem.without) and (rival := found.check(candidate)):
            yield rival


def _pieces(found: Synthesis, kept: Regularity) -> list[Expr]:
    example, place = found.examples[kept.place.example], kept.place
    text = (example.output or "")[slice(*place.output)]
    cell, column = example.inputs[place.column] or "", tree.Name(found.problem.names[place.column])
    length, start = len(characters_of(text)), len(characters_of(cell[: place.input.start]))
    match kept.kind:
        case "exact-match":
            return [tree.Text(text)]
        case "similar-length":
            return [
                tree.call("substring", column, -length, tree.End()),
                tree.call("substring", column, 0, length),
                tree.call("substring", kept.expr, 0, length),
            ]
        case "exact-position":
            rest = tree.call("substring", column, start, tree.End())
            mark = cell[place.input.end : place.input.end + 1]
            fixed = tree.call("substring", column, start, start + length)
            return [tree.call("split", rest, mark, 0), fixed] if mark else [rest]
        case "similar-token-type" if text.isalnum():
            kind = tree.Name("digits" if text.isdecimal() else "letters")
            return [tree.call("match", kept.expr, kind, 0)]
    return []


def _replaced(expr: Expr, old: Expr, new: Expr) -> Expr:
    if expr == old:
        return new
    return tree.map_children(expr, lambda child: _replaced(child, old, new))
