"""Several columns as one list."""

from collections.abc import Iterator, Sequence

from likeso.language import tree
from likeso.language.operators.text.conditions import MARKER
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms.term import Term, term_of
from likeso.synthesis.terms.view import View

MOST_LISTED = 12
LIST_OF_COLUMNS = 1.0


def lists_of_columns(problem: Problem, every: list[View]) -> Iterator[Term]:
    """The columns as a list, so that those which are blank can be skipped: as they stand in the
    table, and as they do in the outputs."""
    if not 1 < len(every) <= MOST_LISTED or (len(every) < 3 and all(map(_is_full, problem.rows))):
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
    for order in dict.fromkeys([tuple(places), tuple(sorted(places, key=places.__getitem__))]):
        if len(order) > 1:
            expr = tree.Items(tuple(map(tree.Name, order)))
            yield term_of(expr, LIST_OF_COLUMNS, "list of columns", problem)


def _is_full(row: Sequence[str | None]) -> bool:
    return all(cell and cell.strip() and not MARKER.fullmatch(cell) for cell in row)
