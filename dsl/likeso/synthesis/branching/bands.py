"""Labels for the bands of a number: `low` below 10, `medium` below 100, and otherwise `high`."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from operator import eq

from likeso.language.tree import Call, Example, Expr, Fallback, If, Null, Text, walk
from likeso.synthesis.branching.conditions import Conditions
from likeso.synthesis.branching.labels import is_label
from likeso.synthesis.branching.lookups import ENTRY_COST
from likeso.synthesis.candidates import PIECE_COST, Candidate
from likeso.synthesis.terms.term import Term, term_of

MOST_BANDS = 8
FEWEST_ROWS = 3
"""With fewer unlabelled rows, nothing shows that a column is a scale."""
SHORTEST_CODE = 5
"""Whole numbers that all have one length, of at least this, are codes and no amounts."""


def bands(conditions: Conditions) -> list[Candidate]:
    """For the plainest number that, in its order, keeps the examples of each label together."""
    problem = conditions.problem
    valued = tuple(each for each in problem.examples if each.output)
    if len(problem.inputs) < FEWEST_ROWS or not valued[1:] or not all(map(_is_named, valued)):
        return []
    empty = [
        Text(each.output) if each.output == "" else Null()
        for each in problem.examples
        if not each.output
    ]
    conditions = Conditions(replace(problem, examples=valued)) if empty else conditions
    scales = list(_scales(conditions))
    if conditions.columns[1:] and scales[1:] and len(set(problem.outputs)) == len(problem.examples):
        return []  # Any number would do, and the label may well come from comparing two.
    for number in scales:
        if found := _banded(conditions, number):
            chain, cost = found
            term = term_of(Fallback((chain, empty[0])) if empty else chain, cost, "bands", problem)
            if all(map(eq, term.values, (each.output for each in problem.examples))):
                return [Candidate(1.0, term.spell, tuple(term.values), cost)]
    return []


def _is_named(example: Example) -> bool:
    return is_label(example.output, [example.inputs]) and any(
        map(str.isalpha, example.output or "")
    )


def _scales(conditions: Conditions) -> Iterator[Term]:
    """Numbers that are read from a whole cell."""
    shown = len(conditions.problem.examples)
    for subject in conditions.subjects:
        values = subject.values[:shown]
        if all(isinstance(value, Decimal) for value in values) and _reads_a_cell(subject):
            widths = {len(str(value)) * (value == int(value)) for value in values}
            if len(widths) > 1 or widths.pop() < SHORTEST_CODE:
                yield subject


def _reads_a_cell(subject: Term) -> bool:
    calls = [node.operator for node in walk(subject.spell()) if isinstance(node, Call)]
    return calls in (["quantity"], ["number"])


def _banded(conditions: Conditions, number: Term) -> tuple[Expr, float] | None:
    """A chain of conditions from the highest band down, and its cost."""
    outputs = conditions.problem.outputs
    upwards = sorted(range(len(outputs)), key=number.values.__getitem__)
    runs = [
        (label, sum(1 << at for at in own)) for label, own in groupby(upwards, outputs.__getitem__)
    ]
    if not 1 < len(dict(runs)) == len(runs) <= MOST_BANDS:
        return None
    (lowest, below), *higher = runs
    chain: Expr = Text(lowest)
    cost = PIECE_COST + number.cost + ENTRY_COST * len(runs)
    for label, own in higher:
        parting = conditions.parting(own, below, by_parts=True)
        if not (limit := next((each for each in parting if each.about == (number,)), None)):
            return None
        chain, cost, below = If(limit.expr, Text(label), chain), cost + limit.step.cost, below | own
    return chain, cost
