"""Writes a table again with new columns: `likeso run`, and the editors' Apply to Table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from likeso.atomic import Stamp, whole_file
from likeso.errors import LikesoError
from likeso.filling.batch_runner import BatchRunner, Inputs, Ran
from likeso.filling.columns import NewColumn, OnFailure
from likeso.filling.sharing import Sharing
from likeso.filling.summary import Finding, Summary, Tally
from likeso.language.messages import quoted
from likeso.language.shown import shown_row
from likeso.rows import is_blank
from likeso.tables.formats import open_table, size_of
from likeso.tables.header import same_name
from likeso.tables.raw_text import RawText
from likeso.tables.saving import save
from likeso.tables.table import KEEP, Batch, Changes, Edit, Reading, Table

# A smaller table is done before other processes have started.
SHARED_BYTES = 10_000_000


class OutputExists(LikesoError):
    """The file to write is there already, and `replace_file` was not given."""


class ColumnExists(LikesoError):
    """The table has a column of that `name` already, and `replace_columns` was not given."""

    def __init__(self, message: str, name: str = "") -> None:
        super().__init__(message)
        self.name = name


def apply_to_table(
    columns: Sequence[NewColumn],
    table: Path,
    output: Path | BinaryIO,
    reading: Reading | None = None,
    *,
    replace_file: bool = False,
    replace_columns: bool = False,
    on_failure: OnFailure | None = None,
    progress: Callable[[float], object] = lambda share: None,
) -> Summary:
    """Writes the table with the columns added. Anything that goes wrong is a `LikesoError`.

    A path as `output` names the format by its extension, and may be the table itself. The file
    appears whole or not at all, and not if it or the table was changed meanwhile. A stream gets
    UTF-8 text. After each batch of rows, `progress` gets the share that is done, from 0 to 1. It
    may raise an exception to stop the work.
    """
    path = output if isinstance(output, Path) else None
    if path and path.is_file() and not replace_file:
        raise OutputExists(f"{path} is there already.")
    wanted = [name for column in columns for name in column.program.parameters]
    stamp, rows = Stamp.of(table), 0
    with (
        whole_file(output) if isinstance(output, Path) else nullcontext(output) as out,
        Sharing(BatchRunner(columns), wanted=size_of(table) >= SHARED_BYTES) as sharing,
        open_table(table, replace(reading or Reading(), wanted=wanted)) as source,
    ):
        targets = _targets(columns, source, replace_columns, on_failure)

        def inputs(batch: Batch) -> tuple[Sequence[int], list[Inputs]]:
            return batch.numbers, [list(map(batch.texts, each.inputs)) for each in targets]

        def changes() -> Iterator[tuple[Batch, Changes]]:
            nonlocal rows
            for batch, done in sharing.map(inputs, source.batches()):
                pairs = zip(targets, done, strict=True)
                yield batch, {target.index: target.cells(batch, ran) for target, ran in pairs}
                rows += len(batch.numbers)
                progress(source.share_read())

        added = [each.column.name for each in targets if not each.replaces]
        retyped = [each.index for each in targets if each.replaces]
        save(source, Edit(changes(), added, retyped), out, path)
        if not isinstance(source, RawText):  # A log may grow while it is read.
            stamp.check()
    return Summary(rows, [each.tally for each in targets], source.note)


@dataclass(frozen=True)
class _Target:
    """A new column's place in the table."""

    column: NewColumn
    inputs: Sequence[int]
    index: int
    replaces: bool
    on_failure: OnFailure | None
    tally: Tally

    def cells(self, batch: Batch, ran: Ran) -> Sequence[Any]:
        """The column's cells in a batch. The rows that need a look go into the tally."""
        cells: list[Any] = ran.outputs
        reasons = ran.failures | ran.objections
        rows = batch.rows(self.inputs) if reasons else []
        for at in sorted(reasons):
            found = Finding(batch.numbers[at], rows[at], cells[at], reasons[at])
            if self.on_failure == "stop":
                raise LikesoError(
                    f"{self.column.name} fails on row {found.number}: "
                    f"{shown_row(found.row)} ({found.reason})"
                )
            (self.tally.failed if at in ran.failures else self.tally.doubted).add(found)
            cells[at] = found.row[0] if self.on_failure == "copy" else None
        if self.replaces and self.on_failure != "empty":
            self._keep_old(cells, batch)
        return cells

    def _keep_old(self, cells: list[Any], batch: Batch) -> None:
        """An old cell goes only for a value made from some input, or where an example says so."""
        never_blank = (all(c and not c.isspace() for c in batch.texts(i)) for i in self.inputs)
        if None not in cells and any(never_blank):
            return
        old = batch.texts(self.index)
        for at, row in enumerate(batch.rows(self.inputs)):
            if (cells[at] is None or is_blank(row)) and row not in self.column.shown:
                if not is_blank((old[at],)):
                    cells[at] = KEEP
                    self.tally.kept += 1
                elif cells[at] is None:
                    cells[at] = KEEP


def _targets(
    columns: Iterable[NewColumn], table: Table[Any], may_replace: bool, on_failure: OnFailure | None
) -> list[_Target]:
    targets, free = [], len(table.names)
    for column in columns:
        inputs = [table.column(name) for name in column.program.parameters]
        replaces = any(same_name(column.name, name) for name in table.names)
        if replaces and not may_replace:
            message = f"{table.path.name} already has a column {quoted(column.name)}."
            raise ColumnExists(message, column.name)
        index = table.column(column.name) if replaces else free
        free += not replaces
        targets.append(_Target(column, inputs, index, replaces, on_failure, Tally(column.name)))
    added = {each.column.name for each in targets}
    if not len({each.index for each in targets}) == len(added) == len(targets):
        raise LikesoError("Two transforms would write the same column. Rename one of them.")
    return targets
