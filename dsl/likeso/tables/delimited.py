"""CSV and TSV. Each record is kept as it was typed, and new cells are spliced into it."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat, tee
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO

from likeso.language.tree import Value
from likeso.tables.cells import as_text
from likeso.tables.dialect import Dialect, find_layout
from likeso.tables.errors import TableError, UnreadableTable
from likeso.tables.header import HEAD_ROWS
from likeso.tables.table import BATCH_ROWS, KEEP, Batch, Changes, Columns, Edit, Reading
from likeso.tables.text import TextTable, encoded, split_end


@dataclass(frozen=True)
class Records(Batch):
    numbers: Sequence[int]
    data: list[list[str]]
    """The cells of each row that is not empty: at least one for each column."""
    first: int
    records: list[str]
    """The source of every row from number `first` on, empty or not, with its line end."""
    even: bool
    """Whether each record is in `data` and has just one cell for each column."""

    def cells(self, column: int) -> Sequence[str]:
        return list(map(itemgetter(column), self.data))

    def texts(self, column: int) -> Sequence[str]:
        return self.cells(column)


class Delimited(TextTable[Records]):
    def __init__(self, path: Path, file: BinaryIO, reading: Reading, usual: str) -> None:
        """`usual` is the separator that the file's extension suggests."""
        super().__init__(path, file, reading)
        with self.lines() as text:
            lines = list(islice(text, 2 * HEAD_ROWS))
        if not any(map(str.strip, lines)):
            raise UnreadableTable(f"{path.name} is empty. It needs a row of column names.")
        if "\0" in lines[0]:
            raise UnreadableTable(
                f"{path.name} is not CSV text. Give it its format's extension, such as .xlsx."
            )
        self.dialect, above = find_layout(lines, reading.wanted, reading.separator, usual)
        rows, self.head = next(self._read(above + 1))
        self.names = rows[-1]
        self.quoted = all(c[:1] == '"' for c in self.dialect.as_typed(self.head[-1], self.names))

    def _read(self, count: int) -> Iterator[tuple[list[list[str]], list[str]]]:
        """The cells and the source of the first `count` records, and then of each batch."""
        with self.lines() as text:
            parsed, kept = tee(text)
            reader, lines_done, rows_done = self.dialect.reader(parsed), 0, 0
            while True:
                rows: list[list[str]] = []
                try:
                    rows.extend(islice(reader, count))
                except csv.Error as error:
                    raise UnreadableTable(
                        f"Row {rows_done + len(rows) + 1} of {self.path.name} has a quote that is "
                        f'not closed where its cell ends ({error}). Inside quotes, write " twice.'
                    ) from None
                if not rows:
                    return
                lines = list(islice(kept, reader.line_num - lines_done))
                yield rows, lines if len(lines) == len(rows) else list(self._joined(lines))
                lines_done, rows_done, count = reader.line_num, rows_done + len(rows), BATCH_ROWS

    def _joined(self, lines: list[str]) -> Iterator[str]:
        """The records, where some hold a line break in quotes."""
        reader, start = self.dialect.reader(lines), 0
        for _ in reader:
            yield "".join(lines[start : reader.line_num])
            start = reader.line_num

    def batches(self) -> Iterator[Records]:
        width, first = len(self.names), len(self.head) + 1
        for rows, records in islice(self._read(len(self.head)), 1, None):
            numbers = range(first, first + len(rows))
            same_width = set(map(len, rows)) == {width}
            if same_width and (
                all(map(str.strip, map(itemgetter(0), rows)))
                or all(map(str.strip, map("".join, rows)))
            ):
                yield Records(numbers, rows, first, records, even=True)
            else:
                filled = {n: row for n, row in enumerate(rows, first) if "".join(row).strip()}
                data = [self._padded(number, row) for number, row in filled.items()]
                yield Records(list(filled), data, first, records, even=False)
            first = numbers.stop

    def _padded(self, number: int, row: list[str]) -> list[str]:
        width = len(self.names)
        if "".join(row[width:]).strip():
            raise UnreadableTable(
                f"Row {number} of {self.path.name} has {len(row)} cells, but its header, row "
                f"{len(self.head)}, has {width}. Put quotes round a cell that holds "
                f"{self.dialect.separator!r}, or name the extra column."
            )
        return row + [""] * (width - len(row))

    def rewrite(self, out: BinaryIO, edit: Edit[Records]) -> None:
        header, end = split_end(self.head[-1])
        header = self.dialect.joint.join([header, *self._written(edit.added)])
        out.write(self.mark + encoded("".join([*self.head[:-1], header, end]), self.saved_as))
        for batch, changes in edit.batches:
            text = self._append(batch, changes) or self._splice(batch, changes, len(edit.added))
            out.write(encoded(text, self.saved_as))

    def _written(self, cells: Sequence[Value]) -> Sequence[str]:
        texts = [cell or "" for cell in cells]
        written = self.dialect.written(texts, quoted=self.quoted and self.dialect.quotes)
        if not self.dialect.quotes and written != texts:
            raise TableError(
                f"An output holds a tab or a line break, which {self.path.name} has no way to "
                "quote. Write a .csv file instead."
            )
        return written

    def _append(self, batch: Records, changes: Changes) -> str | None:
        """The usual case, in bulk: only new columns, after even rows that all end alike."""
        if not batch.even or min(changes) < len(self.names):
            return None
        end = split_end(batch.records[0])[1]
        bodies = list(map(str.rstrip, batch.records, repeat("\r\n")))
        if end.join(bodies) + end != "".join(batch.records):
            return None
        columns = (self._written(changes[index]) for index in sorted(changes))
        return end.join(map(self.dialect.joint.join, zip(bodies, *columns, strict=True))) + end

    def _splice(self, batch: Records, changes: Changes, added: int) -> str:
        width, joint = len(self.names), self.dialect.joint
        rows = dict(
            zip(batch.numbers, zip(batch.data, *changes.values(), strict=True), strict=True)
        )
        records = []
        for number, record in enumerate(batch.records, batch.first):
            body, end = split_end(record)
            if number in rows:
                old, *new = rows[number]
                cells = {i: cell for i, cell in zip(changes, new, strict=True) if cell is not KEEP}
                if cells:
                    typed = self.dialect.as_typed(body, old)
                    typed[width:width] = [""] * added
                    for index, cell in zip(cells, self._written([*cells.values()]), strict=True):
                        typed[index] = cell
                    body = joint.join(typed)
            elif self.dialect.separator in body:
                body += joint * added
            records.append(body + end)
        return "".join(records)


def write(out: BinaryIO, names: Sequence[str], batches: Iterable[Columns], separator: str) -> None:
    """A new file, in UTF-8."""
    dialect = Dialect(separator)
    for columns in chain([[[name] for name in names]], batches):
        written = [dialect.written([as_text(cell) or "" for cell in cells]) for cells in columns]
        lines = (separator.join(row) + "\n" for row in zip(*written, strict=True))
        out.write(encoded("".join(lines), "utf-8"))
