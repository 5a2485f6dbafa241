"""Several columns as one list."""

import re
from collections.abc import Iterator, Sequence

from likeso.language import tree
from likeso.language.operators.numbers.totals import totals_shown
from likeso.language.operators.rules import IT
from likeso.language.operators.text.conditions import MARKER
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms.term import Term, term_of
from likeso.synthesis.terms.view import View

MOST_LISTED = 12
LIST_OF_COLUMNS = 1.0

_NUMBER = re.compile(r"(?:\W*\d[\d.,]*%?)?")
"""Or an empty cell."""


def lists_of_columns(problem: Problem, every: list[View]) -> Iterator[Term]:
    if 1 < len(every) <= MOST_LISTED:
        for names in dict.fromkeys([*_copied(problem, every), *_totalled(problem, every)]):
            if names[1:]:
                expr = tree.Items(tuple(map(tree.Name, names)))
                yield term_of(expr, LIST_OF_COLUMNS, "list of columns", problem)


def _totalled(problem: Problem, every: list[View]) -> Iterator[tuple[str, ...]]:
    """The columns of numbers, where the outputs have a total of them."""
    numeric = {
        name: column.shown
        for name, column in zip(problem.names, every, strict=True)
        if all(map(_NUMBER.fullmatch, column.values))
    }
    lists = [list(cells) for cells in zip(*numeric.values(), strict=True)]
    if lists and any(totals_shown(lists, problem.outputs, IT)):
        yield tuple(numeric)


def _copied(problem: Problem, every: list[View]) -> Iterator[tuple[str, ...]]:
    """So that blank columns can be skipped: as they stand in the table, and in the outputs."""
    if len(every) < 3 and all(map(_is_full, problem.rows)):
        return
    places: dict[str, float] = {}
    for name, column in zip(problem.names, every, strict=True):
        found = [
            output.lower().find(text.strip().lower()) / len(output)
            for text, output in zip(column.values, column.outputs, strict=True)
            if output and _is_full([text])
        ]
        if not found or max(found) >= 0:
            places[name] = max(found, default=1.0)
    yield tuple(places)
    yield tuple(sorted(places, key=places.__getitem__))


def _is_full(row: Sequence[str | None]) -> bool:
    return all(cell and cell.strip() and not MARKER.fullmatch(cell) for cell in row)
