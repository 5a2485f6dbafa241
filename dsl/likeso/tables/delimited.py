"""CSV and TSV. Each record is kept as it was typed, and new cells are spliced into it."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, count, islice, tee
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from likeso.language.lines import split_lines
from likeso.language.tree import Value
from likeso.tables.cells import as_text
from likeso.tables.dialect import LONGEST_ROW, ColumnAt, Dialect, find_layout
from likeso.tables.errors import TableError, TableTooLarge, UnreadableTable
from likeso.tables.header import HEAD_ROWS, matching
from likeso.tables.table import KEEP, Batch, Changes, Columns, Edit, Reading
from likeso.tables.text import TextTable, encoded, split_end

# A batch is about this many characters, so that wide rows take no more memory than narrow ones.
BATCH_CHARACTERS = 500_000
# From this size on, Arrow's faster reading makes up for the time that it takes to load.
LARGE_BYTES = 20_000_000


class Lines(NamedTuple):
    bodies: list[str]
    end: str


def _ending_alike(source: str) -> Lines | None:
    end = "\r\n" if "\r" in source else "\n"
    *bodies, rest = source.split(end)
    mixed = end == "\r\n" and not source.count("\r") == source.count("\n") == len(bodies)
    return None if rest or mixed else Lines(bodies, end)


@dataclass(frozen=True)
class Records(Batch):
    numbers: Sequence[int]
    column: ColumnAt
    span: range
    """The numbers of all the records, empty or not."""
    source: str
    even: Lines | None
    """The lines, if they end alike and each is a row with just one cell for each column."""

    def cells(self, column: int) -> Sequence[str]:
        return self.column(column)

    def texts(self, column: int) -> Sequence[str]:
        return self.column(column)


class Delimited(TextTable[Records]):
    def __init__(self, path: Path, file: BinaryIO, reading: Reading, usual: str) -> None:
        """`usual` is the separator that the file's extension suggests."""
        super().__init__(path, file, reading)
        with self.lines() as text:
            lines = list(islice(self._lines(text), 2 * HEAD_ROWS))
        if not any(map(str.strip, lines)):
            raise UnreadableTable(f"{path.name} is empty. It needs a row of column names.")
        if "\0" in lines[0]:
            raise UnreadableTable(
                f"{path.name} is not CSV text. Give it its format's extension, such as .xlsx."
            )
        self.dialect, above = find_layout(lines, reading.wanted, reading.separator, usual)
        self.header = above + 1
        with self.lines() as text:
            rows, self.head = self._parse([*islice(text, self.header)], text, 1)
        self.names = rows[-1]
        self.wanted = sorted({i for name in reading.wanted for i in matching(self.names, name)})
        *_, (_, header) = self.dialect.records(self.head)
        self.quoted = all(cell[:1] == '"' for cell in self.dialect.as_typed(header, self.names))

    def _lines(self, text: TextIO) -> Iterator[str]:
        while line := text.readline(LONGEST_ROW):
            if len(line) == LONGEST_ROW:
                raise TableTooLarge(
                    f"A row of {self.path.name} has over {LONGEST_ROW:,} characters. Is it CSV?"
                )
            yield line

    def batches(self) -> Iterator[Records]:
        large, first = self.path.stat().st_size >= LARGE_BYTES, self.header + 1
        with self.lines() as text:
            text.read(len(self.head))
            while source := text.read(BATCH_CHARACTERS) + next(self._lines(text), ""):
                batch = (large and self._even(source, first)) or self._any(source, text, first)
                yield batch
                first = batch.span.stop

    def _even(self, source: str, first: int) -> Records | None:
        from likeso.tables.even_rows import even_columns

        if lines := _ending_alike(source):
            span = range(first, first + len(lines.bodies))
            shape = len(span), len(self.names)
            if column := even_columns(source, self.dialect, shape, self.wanted):
                return Records(span, column, span, source, lines)
        return None

    def _any(self, source: str, text: TextIO, first: int) -> Records:
        rows, source = self._parse(split_lines(source), text, first)
        filled = list(map(str.strip, map("".join, rows)))
        span, numbers = range(first, first + len(rows)), list(compress(count(first), filled))
        even = None
        if not all(filled) or set(map(len, rows)) != {len(self.names)}:
            rows = list(map(self._padded, numbers, compress(rows, filled)))
        elif (lines := _ending_alike(source)) and len(lines.bodies) == len(rows):
            even = lines
        return Records(numbers, lambda index: [row[index] for row in rows], span, source, even)

    def _parse(self, lines: list[str], text: TextIO, first: int) -> tuple[list[list[str]], str]:
        """The cells and source of as many records as there are lines, reading on if need be."""
        parsed, kept = tee(chain(lines, self._lines(text)))
        reader = self.dialect.reader(parsed)
        rows: list[list[str]] = []
        try:
            rows.extend(islice(reader, len(lines)))
        except csv.Error as error:
            raise UnreadableTable(
                f"Row {first + len(rows)} of {self.path.name} has a quote that is not closed "
                f'where its cell ends ({error}). Inside quotes, write " twice.'
            ) from None
        return rows, "".join(islice(kept, reader.line_num))

    def _padded(self, number: int, row: list[str]) -> list[str]:
        width = len(self.names)
        if len(row) > width and "".join(row[width:]).strip():
            raise UnreadableTable(
                f"Row {number} of {self.path.name} has {len(row)} cells, but its header, row "
                f"{self.header}, has {width}. Put quotes round a cell that holds "
                f"{self.dialect.separator!r}, or name the extra column."
            )
        return row + [""] * (width - len(row))

    def rewrite(self, out: BinaryIO, edit: Edit[Records]) -> None:
        head, end = split_end(self.head)
        head = self.dialect.joint.join([head, *self._written(edit.added)]) + end
        out.write(self.mark + encoded(head, self.saved_as))
        for batch, changes in edit.batches:
            if batch.even and min(changes) >= len(self.names):
                text = self._append(batch.even, changes)
            else:
                text = self._splice(batch, changes, len(edit.added))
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

    def _append(self, lines: Lines, changes: Changes) -> str:
        """The usual case, with no Python step for each row."""
        row = [*["", self.dialect.joint] * len(changes), "", lines.end]
        parts = row * len(lines.bodies)
        parts[:: len(row)] = lines.bodies
        for place, index in enumerate(sorted(changes), 1):
            parts[2 * place :: len(row)] = self._written(changes[index])
        return "".join(parts)

    def _splice(self, batch: Records, changes: Changes, added: int) -> str:
        width, joint = len(self.names), self.dialect.joint
        written = (self._written(batch.merged(index, cells)) for index, cells in changes.items())
        columns = list(zip(changes, changes.values(), written, strict=True))
        places = dict(zip(batch.numbers, count()))
        records = []
        for number, (old, record) in enumerate(
            self.dialect.records(batch.source), batch.span.start
        ):
            body, end = split_end(record)
            if (at := places.get(number)) is None:
                body += joint * added * (len(old) > 1)
            elif new := {
                index: text[at] for index, cells, text in columns if cells[at] is not KEEP
            }:
                typed = self.dialect.as_typed(body, self._padded(number, old))
                typed[width:width] = [""] * added
                for index, cell in new.items():
                    typed[index] = cell
                body = joint.join(typed)
            records.append(body + end)
        return "".join(records)


def write(out: BinaryIO, names: Sequence[str], batches: Iterable[Columns], separator: str) -> None:
    """A new file, in UTF-8."""
    dialect = Dialect(separator)
    for columns in chain([[[name] for name in names]], batches):
        written = [dialect.written([as_text(cell) or "" for cell in cells]) for cells in columns]
        lines = (separator.join(row) + "\n" for row in zip(*written, strict=True))
        out.write(encoded("".join(lines), "utf-8"))
