"""Labels for the bands of a number: `low` below 10, `medium` below 100, and otherwise `high`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from operator import eq

from likeso.language.tree import Example, Expr, Fallback, If, Name, call, operators, walk
from likeso.rows import is_blank
from likeso.synthesis.branching.conditions import Conditions
from likeso.synthesis.branching.labels import is_label
from likeso.synthesis.branching.lookups import ENTRY_COST
from likeso.synthesis.candidates import PIECE_COST, Candidate, literal
from likeso.synthesis.shapes import row_text
from likeso.synthesis.terms.term import Term, term_of

MOST_BANDS = 8
FEWEST_ROWS = 3
"""With fewer unlabelled rows, nothing shows that a column is a scale."""

_CODE = re.compile(r"\d{5,}(?<!00)")
_NAMED = re.compile(r"[^\W\d_]|[<>≤≥]|\d\+")
"""Words, or an open end. Closed ranges alone, such as `20-29`, are more likely to be computed."""


def bands(conditions: Conditions) -> list[Candidate]:
    """For the plainest number that, in its order, keeps the examples of each label together."""
    problem = conditions.problem
    numeric = tuple(filter(_is_numeric, problem.examples))
    if len(problem.inputs) < FEWEST_ROWS or not _are_labelled(numeric):
        return []
    others = [each for each in problem.examples if each not in numeric]
    conditions = Conditions(replace(problem, examples=numeric)) if others else conditions
    # Until two examples share a label, any number parts them.
    if len({each.output for each in numeric}) == len(numeric) and _is_unclear(numeric):
        return []
    for number in _scales(conditions):
        if found := _banded(conditions, number):
            chain, cost = found
            term = term_of(_with_others(chain, number, others), cost, "bands", problem)
            if all(map(eq, term.values, (each.output for each in problem.examples))):
                return [Candidate(1.0, term.spell, tuple(term.values), cost)]
    return []


def _has_digits(text: str | None) -> bool:
    return any(map(str.isdecimal, text or ""))


def _is_numeric(example: Example) -> bool:
    return bool(example.output) and _has_digits(row_text(example.inputs))


def _are_labelled(examples: Sequence[Example]) -> bool:
    is_named = any(_NAMED.search(each.output or "") for each in examples)
    return is_named and all(is_label(output, [inputs]) for inputs, output in examples)


def _is_unclear(examples: Sequence[Example]) -> bool:
    """Whether there are several numbers to go by, or the one looks like a postcode."""
    columns = zip(*(each.inputs for each in examples), strict=True)
    numeric = [cells for cells in columns if all(map(_has_digits, cells))]
    return len(numeric) != 1 or all(_CODE.fullmatch(cell or "") for cell in numeric[0])


def _scales(conditions: Conditions) -> Iterator[Term]:
    """Numbers that are read from a whole cell."""
    for subject in conditions.subjects:
        shown = subject.values[: len(conditions.problem.examples)]
        is_number = all(isinstance(value, Decimal) for value in shown)
        if is_number and operators(subject.spell()) in (["quantity"], ["number"]):
            yield subject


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
    chain, cost = literal(lowest), PIECE_COST + number.cost + ENTRY_COST * len(runs)
    for label, own in higher:
        parting = conditions.parting(own, below, by_parts=True)
        if not (limit := next((each for each in parting if each.about == (number,)), None)):
            return None
        chain, cost = If(limit.expr, literal(label), chain), cost + limit.step.cost
        below |= own
    return chain, cost


def _with_others(chain: Expr, number: Term, others: Sequence[Example]) -> Expr:
    """With what the examples give for a cell that has no number, and for a blank one."""
    if not others:
        return chain
    ordered = sorted(others, key=lambda each: is_blank(each.inputs))
    unread, blank = ordered[0], ordered[-1]
    either = Fallback((chain, literal(unread.output)))
    if blank.output == unread.output:
        return either
    column = next(node for node in walk(number.spell()) if isinstance(node, Name))
    return If(call("is_blank", column), literal(blank.output), either)
