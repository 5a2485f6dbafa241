"""Reads a CSV or TSV file in batches, each by the fastest way that is sure to read it right."""

import csv
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, compress, count, islice, tee
from pathlib import Path
from typing import BinaryIO, TextIO

from likeso.language.lines import split_lines
from likeso.tables.delimited.dialect import Record, StrayQuote
from likeso.tables.delimited.layout import find_layout
from likeso.tables.delimited.quoting import find_quoting
from likeso.tables.delimited.records import Records, ending_alike
from likeso.tables.delimited.splicing import Splicer
from likeso.tables.errors import UnreadableTable
from likeso.tables.header import matching
from likeso.tables.table import Edit, Reading
from likeso.tables.text import TextTable, encoded

# From this size on, Arrow's faster reading makes up for the time that it takes to load.
LARGE_BYTES = 20_000_000
# A table copied from Markdown comes between two lines of this.
_FENCE = "```"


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
        from likeso.tables.delimited.even_rows import even_columns

        if self.dialect.is_standard(source) and (lines := ending_alike(source)):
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
        elif (lines := ending_alike(source)) and len(lines.bodies) == len(rows):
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
        splicer = Splicer(self.dialect, len(self.names), self.quoted, self.path.name)
        out.write(self.mark + encoded(splicer.header(self.head, edit.added), self.saved_as))
        for batch, changes in edit.batches:
            out.write(encoded(splicer.changed(batch, changes, len(edit.added)), self.saved_as))
