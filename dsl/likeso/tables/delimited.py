"""CSV and TSV. Each record is kept as it was typed, and new cells are spliced into it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, compress, count, islice, tee
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TextIO

from likeso.language.lines import split_lines
from likeso.language.tree import Value
from likeso.tables.cells import as_text
from likeso.tables.dialect import ColumnAt, Dialect, Record, StrayQuote
from likeso.tables.errors import TableError, UnreadableTable
from likeso.tables.header import matching
from likeso.tables.layout import find_layout
from likeso.tables.quoting import find_quoting
from likeso.tables.table import KEEP, Batch, Changes, Columns, Edit, Reading
from likeso.tables.text import TextTable, encoded, split_end

# From this size on, Arrow's faster reading makes up for the time that it takes to load.
LARGE_BYTES = 20_000_000
# A table copied from Markdown comes between two lines of this.
_FENCE = "```"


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


class _Kept(Iterator[str]):
    """Passes lines on, and keeps those that were taken."""

    def __init__(self, source: Iterator[str]) -> None:
        self.source = source
        self.lines: list[str] = []

    def __next__(self) -> str:
        self.lines.append(next(self.source))
        return self.lines[-1]


class Delimited(TextTable[Records]):
    holds_only_text = True

    def __init__(self, path: Path, file: BinaryIO, reading: Reading, usual: str) -> None:
        """`usual` is the separator that the file's extension suggests."""
        super().__init__(path, file, reading)
        lines = self.first_lines()
        if not any(map(str.strip, lines)):
            raise UnreadableTable(f"{path.name} is empty. It needs a row of column names.")
        layout = find_layout(lines, reading.wanted, reading.separator, usual)
        self.dialect, self.header = layout.dialect, layout.header.row + 1
        if not reading.glance:
            quoting = find_quoting(self, self.dialect, len(layout.names))
            self.dialect = replace(self.dialect, quoting=quoting)
        with self.lines() as text:
            self.head, header = self._read_head(self.each_line(text))
        self.names = header.cells
        self.wanted = sorted({i for name in reading.wanted for i in matching(self.names, name)})
        all_quoted = all(cell.lstrip(" ")[:1] == '"' for cell in header.typed)
        self.quoted = all_quoted and self.dialect.quoting != "none"

    def _read_head(self, lines: Iterator[str]) -> tuple[str, Record]:
        """The source of all rows down to the header, and the header."""
        above = self.dialect.reader(head := _Kept(lines), strict=False)
        deque(islice(above, self.header - 1), maxlen=0)  # Notes need not be sound CSV.
        try:
            header = next(self.dialect.records(head))
        except (StrayQuote, StopIteration):
            raise self._stray_quote(self.header) from None
        return "".join(head.lines), header

    def batches(self) -> Iterator[Records]:
        large, first = self.path.stat().st_size >= LARGE_BYTES, self.header + 1
        with self.lines() as text:
            text.read(len(self.head))
            for source in self.blocks(text):
                batch = (large and self._even(source, first)) or self._any(source, text, first)
                yield batch
                first = batch.span.stop

    def _even(self, source: str, first: int) -> Records | None:
        from likeso.tables.even_rows import even_columns

        if self.dialect.is_standard(source) and (lines := _ending_alike(source)):
            span = range(first, first + len(lines.bodies))
            shape = len(span), len(self.names)
            if column := even_columns(source, self.dialect, shape, self.wanted):
                return Records(span, column, span, source, lines)
        return None

    def _any(self, source: str, text: TextIO, first: int) -> Records:
        rows, source = self._parse(split_lines(source), text, first)
        filled = list(map(str.strip, map("".join, rows)))
        if self.head.startswith(_FENCE):
            filled = ["" if content == _FENCE else content for content in filled]
        span, numbers = range(first, first + len(rows)), list(compress(count(first), filled))
        even = None
        if not all(filled) or set(map(len, rows)) != {len(self.names)}:
            rows = list(map(self._padded, numbers, compress(rows, filled)))
        elif (lines := _ending_alike(source)) and len(lines.bodies) == len(rows):
            even = lines
        return Records(numbers, lambda index: [row[index] for row in rows], span, source, even)

    def _parse(self, lines: list[str], text: TextIO, first: int) -> tuple[list[list[str]], str]:
        """The cells and source of as many records as there are lines, reading on if need be."""
        for_csv, for_records, kept = tee(chain(lines, self.each_line(text)), 3)
        if self.dialect.quoting != "backslash":
            with suppress(csv.Error):
                reader = self.dialect.reader(for_csv)
                return list(islice(reader, len(lines))), "".join(islice(kept, reader.line_num))
        rows, taken = [], _Kept(for_records)
        try:
            for record in islice(self.dialect.records(taken), len(lines)):
                rows.append(record.cells)
        except StrayQuote:
            raise self._stray_quote(first + len(rows)) from None
        return rows, "".join(taken.lines)

    def _stray_quote(self, number: int) -> UnreadableTable:
        advice = 'Put the cell in quotes, and write each " inside it twice.'
        if self.dialect.quoting == "backslash":
            advice = 'The file writes \\" for a quote, so a backslash before a closing one is \\\\.'
        return UnreadableTable(
            f"Row {number} of {self.path.name} has a quote that is not closed where its cell "
            f"ends. {advice}"
        )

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
            elif batch.even and len(self.names) > 1 and self.dialect.is_standard(batch.source):
                text = self._replace(batch.even, changes)
            else:
                text = self._splice(batch, changes, len(edit.added))
            out.write(encoded(text, self.saved_as))

    def _written(self, cells: Sequence[Value]) -> Sequence[str]:
        texts = [cell or "" for cell in cells]
        written = self.dialect.written(texts, quoted=self.quoted)
        if self.dialect.quoting == "none" and written != texts:
            raise TableError(
                f"An output holds a separator or a line break, and {self.path.name} does not put "
                "cells in quotes. Write another format, which the extension of -o names."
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

    def _replace(self, lines: Lines, changes: Changes) -> str:
        """Works column by column, which is several times as fast as `_splice`."""
        width, typed = len(self.names), self.dialect.typed_cells(lines.bodies)
        columns: list[Sequence[Any]] = [typed[index::width] for index in range(width)]
        for index in sorted(changes):
            new = self._typed(index, changes[index])
            if index >= width:
                columns.append(new)
            else:
                pairs = zip(columns[index], new, strict=True)
                columns[index] = [old if cell is None else cell for old, cell in pairs]
        rows = map(self.dialect.separator.join, zip(*columns, strict=True))
        return lines.end.join(rows) + lines.end

    def _splice(self, batch: Records, changes: Changes, added: int) -> str:
        width, separator = len(self.names), self.dialect.separator
        places = dict(zip(batch.numbers, count()))
        columns = [(index, self._typed(index, cells)) for index, cells in changes.items()]
        records = self.dialect.records(split_lines(batch.source))
        lines = []
        for number, (_, typed, end) in enumerate(records, batch.span.start):
            if (at := places.get(number)) is None:
                # An empty row that has cells gets more; a blank line stays as it is.
                typed += [" " * self.dialect.spaced] * added * (len(typed) > 1 or '"' in typed[0])
            elif new := [(index, cells[at]) for index, cells in columns if cells[at] is not None]:
                typed += [""] * (width - len(typed))
                typed[width:width] = [""] * added
                for index, cell in new:
                    typed[index] = cell
                typed = ['""'] if typed == [""] else typed  # A blank line would be no row.
            lines.append(separator.join(typed) + end)
        return "".join(lines)

    def _typed(self, index: int, cells: Sequence[Any]) -> list[str | None]:
        """A column's new cells as they will stand in the file, with `None` for each to keep."""
        space = " " * (self.dialect.spaced and index > 0)
        written = self._written([None if cell is KEEP else cell for cell in cells])
        return [None if c is KEEP else space + w for c, w in zip(cells, written, strict=True)]


def write(out: BinaryIO, names: Sequence[str], batches: Iterable[Columns], separator: str) -> None:
    """A new file, in UTF-8."""
    dialect = Dialect(separator)
    for columns in chain([[[name] for name in names]], batches):
        written = [dialect.written(_as_texts(cells)) for cells in columns]
        lines = [*map(separator.join, zip(*written, strict=True)), ""]
        out.write(encoded("\n".join(lines), "utf-8"))


def _as_texts(cells: Sequence[Any]) -> list[str]:
    return [cell if type(cell) is str else as_text(cell) or "" for cell in cells]
