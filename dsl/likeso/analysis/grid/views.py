"""The rows of each view, and how many there are. This runs in the worker that holds the table."""

from collections.abc import Iterable, Sequence
from itertools import islice
from time import perf_counter

from likeso.analysis import wording
from likeso.analysis.grid.cells import Evaluator, input_cell, output_cell
from likeso.analysis.grid.held_table import DIFFERS, DOUBTFUL, FAILED, HeldTable, held
from likeso.analysis.grid.plan import Change, Counts, Formula, Notable, Plan
from likeso.analysis.grid.replies import Cell, GridRow, Page
from likeso.language.messages import printable

MOST_ROWS = 1_000
"""In one page."""
# Below its own rows the review shows this many of the table's first, to see them fill.
_FIRST_ROWS = 40
# Rows are counted for this long at a time, which is the most that a page has to wait.
_COUNTING_SECONDS = 0.03


def count_more(plan: Plan) -> Counts:
    """Looks at some more rows: for their states first, and then for each alternative."""
    table = held(plan.rows, plan.inputs)
    own: list[Formula | Change] = [each.formula for each in plan.outputs]
    own += (each.last_edit for each in plan.outputs)
    tests = own + [change for _, change in plan.choices]
    due = perf_counter() + _COUNTING_SECONDS
    finished = []
    for test in tests:
        scan = table.scan(test)
        while not scan.is_finished and perf_counter() < due:
            table.advance(scan, test.parameters)
        if not scan.is_finished:
            break
        finished.append(scan)
    return Counts(
        total=len(table.rows),
        review=len(_notable(plan, table)),
        doubtful=len(_indices(plan, table, "doubtful")),
        failed=len(_indices(plan, table, "failed")),
        changed=len(_indices(plan, table, "changed")),
        is_checked=len(finished) >= len(own),
        choices=tuple(scan.marks.count(DIFFERS) for scan in finished[len(own) :]),
    )


def page(plan: Plan, view: str, start: int, count: int) -> Page:
    table = held(plan.rows, plan.inputs)
    indices = _indices(plan, table, view)
    chosen = indices[max(start, 0) :][: min(max(count, 0), MOST_ROWS)]
    rows = [table.rows[index] for index in chosen]
    columns: list[list[Cell]] = []
    for place, column in enumerate(plan.columns):
        if output := plan.output_at(place):
            evaluator, inputs = (
                Evaluator(output.formula),
                table.cells(output.formula.parameters, rows),
            )
            columns.append([output_cell(output, evaluator, row) for row in inputs])
        else:
            columns.append([input_cell(text) for (text,) in table.cells([column.name], rows)])

    notable = _notable(plan, table) if view == "review" else {}
    choice = dict(plan.choices).get(view)
    drawn = []
    for index, row, *cells in zip(chosen, rows, *columns, strict=True):
        marks = notable.get(index, [])
        note = " · ".join(dict.fromkeys(each.note for each in marks)) or _reasons(plan, cells)
        if choice and choice.new:
            [inputs_of_choice] = table.cells(choice.parameters, [row])
            note = f"would be {wording.value(choice.new.output(inputs_of_choice))}"
        asks = marks[0].asks if marks else None
        size = next((each.size for each in marks if each.size), "")
        drawn.append(GridRow(table.numbers[index], cells, note, asks, size))
    return Page(len(indices), drawn)


def _reasons(plan: Plan, cells: Sequence[Cell]) -> str:
    pairs = zip(plan.columns, cells, strict=True)
    name = "{}: " if len(plan.outputs) > 1 else ""
    notes = (name.format(column.name) + cell.note for column, cell in pairs if cell.note)
    return printable(" · ".join(notes))


def _indices(plan: Plan, table: HeldTable, view: str) -> Sequence[int]:
    """A view that is not known has no rows."""
    if view == "all":
        return range(len(table.rows))
    if view == "review":
        return _review(plan, table)
    if view == "changed":
        return _marked(table, (each.last_edit for each in plan.outputs), DIFFERS)
    if mark := {"doubtful": DOUBTFUL, "failed": FAILED}.get(view):
        return _marked(table, (each.formula for each in plan.outputs), mark)
    return _marked(table, (rows for name, rows in plan.choices if name == view), DIFFERS)


def _marked(table: HeldTable, tests: Iterable[Formula | Change], mark: int) -> Sequence[int]:
    import numpy as np

    has_mark = np.zeros(len(table.rows), dtype=bool)
    for test in tests:
        has_mark |= np.frombuffer(table.scan(test).marks, dtype=np.uint8) == mark
    return memoryview(np.flatnonzero(has_mark).data)


def _notable(plan: Plan, table: HeldTable) -> dict[int, list[Notable]]:
    """The questions and the kinds that this table has, by their rows."""
    places: dict[Notable, int | None] = {}
    for names in {each.parameters for each in plan.review}:
        own = [each for each in plan.review if each.parameters == names]
        places.update(zip(own, table.find(names, (each.row for each in own)), strict=True))
    found: dict[int, list[Notable]] = {}
    for each in plan.review:
        if (index := places[each]) is not None:
            found.setdefault(index, []).append(each)
    return found


def _review(plan: Plan, table: HeldTable) -> list[int]:
    """The questions, the kinds, and then the examples among the table's first rows."""
    others = set(islice(range(len(table.rows)), _FIRST_ROWS))
    for formula in (each.formula for each in plan.outputs):
        places = table.find(formula.parameters, (each.inputs for each in formula.examples))
        others.update(index for index in places if index is not None)
    return list(dict.fromkeys([*_notable(plan, table), *sorted(others)]))
