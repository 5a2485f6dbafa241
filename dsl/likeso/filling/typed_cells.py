"""Reads the cells that are typed into a table's columns, and writes the rest beside them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from likeso.errors import LikesoError
from likeso.filling.completion import Completion, Typed
from likeso.language.tree import Example, Row, Value
from likeso.rows import LONGEST_EXAMPLE, MOST_COLUMNS
from likeso.tables.cells import as_typed
from likeso.tables.columns import table_rows
from likeso.tables.header import unique_names
from likeso.tables.table import KEEP, Batch, Changes, Table

_ADVICE = "Choose the columns to learn from with --from."


def read_typed(table: Table[Any], targets: Sequence[int], sources: Sequence[str]) -> Completion:
    """The `targets` are learned from the named `sources`, or from all other columns."""
    columns = dict.fromkeys(map(table.column, sources) if sources else range(len(table.names)))
    inputs = [index for index in columns if index not in targets]
    if not inputs:
        raise LikesoError(f"{table.path.name} has no other column to fill this one from.")
    if len(inputs) > MOST_COLUMNS:
        raise LikesoError(f"{table.path.name} has over {MOST_COLUMNS} columns. {_ADVICE}")
    read, width = table_rows(table, [*inputs, *targets], typed=targets), len(inputs)
    typed, empty = [], []
    for at in range(width, width + len(targets)):
        examples: dict[Example, str] = {}
        rows: dict[int, Row] = {}
        for number, cells in zip(read.numbers, read.rows, strict=True):
            if (cell := cells[at]) and not cell.isspace():
                examples.setdefault(Example(cells[:width], cell), f"row {number}")
            else:
                rows[number] = cells[:width]
        _check_lengths(examples)
        typed.append(_without_stray_spaces(examples))
        empty.append(rows)
    names = unique_names([name.strip() for name in table.names])
    outputs = [names[index] for index in targets]
    return Completion([names[index] for index in inputs], outputs, typed, empty, read.types)


def _check_lengths(typed: Typed) -> None:
    for (inputs, output), place in typed.items():
        if any(len(cell or "") > LONGEST_EXAMPLE for cell in (*inputs, output)):
            raise LikesoError(
                f"In {place}, a cell has over {LONGEST_EXAMPLE:,} characters. {_ADVICE}"
            )


def _without_stray_spaces(typed: Typed) -> Typed:
    """A space round a typed cell is a slip, unless all have one, it pads them, or it is copied."""

    def is_spaced(cell: Value) -> bool:
        return cell is not None and cell != cell.strip()

    outputs = [output or "" for _, output in typed]
    if all(map(is_spaced, outputs)) or len(set(map(len, outputs))) == 1:
        return typed
    return {
        Example(inputs, output if any(map(is_spaced, inputs)) else output.strip()): place
        for ((inputs, _), place), output in zip(typed.items(), outputs, strict=True)
    }


def filled(
    table: Table[Any],
    columns: Mapping[int, Mapping[int, Value]],
    types: Sequence[set[type]],
    progress: Callable[[float], object],
    *,
    keeps: bool,
) -> Iterator[tuple[Batch, Changes]]:
    """The table with new cells, given by column and row. Each column has its `types`.

    A row with no new cell `keeps` its old one, or else is left empty.
    """
    other = KEEP if keeps else None
    for batch in table.batches():
        changes = {}
        for (index, new), own in zip(columns.items(), types, strict=True):
            texts = map(new.get, batch.numbers)
            if own <= {str}:
                changes[index] = [text or other for text in texts]
            else:
                changes[index] = [as_typed(text, own) if text else other for text in texts]
        yield batch, changes
        progress(table.share_read())
