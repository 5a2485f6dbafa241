"""How a CSV file is laid out: its separator, its quoting and where its header is."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

import regex

from likeso.language.lines import split_lines
from likeso.tables.header import HEAD_ROWS, find_header

if TYPE_CHECKING:
    from _csv import Reader

# Above any real row. A quote that is never closed stops here, and not at the end of the memory.
LONGEST_ROW = 10_000_000
csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))

_SEPARATORS = ",;\t|"
_EXCEL_HINT = regex.compile(r'(?i)"?sep=([^"\r\n])"?\s*')


ColumnAt: TypeAlias = Callable[[int], Sequence[str]]
"""Gives the cells of the column with an index."""


@dataclass(frozen=True)
class Dialect:
    separator: str
    spaced: bool = False
    """A space follows each separator."""
    quotes: bool = True
    """False for tab-separated files in which a quote is a character like any other."""

    def reader(self, lines: Iterable[str]) -> "Reader":
        return csv.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self.spaced,
            quoting=csv.QUOTE_MINIMAL if self.quotes else csv.QUOTE_NONE,
            strict=True,
        )

    def records(self, source: str) -> Iterator[tuple[list[str], str]]:
        """The cells of each record, and its source with its line end."""
        lines, start = split_lines(source), 0
        reader = self.reader(lines)
        for cells in reader:
            yield cells, "".join(lines[start : reader.line_num])
            start = reader.line_num

    @property
    def joint(self) -> str:
        return self.separator + " " * self.spaced

    def written(self, cells: Sequence[str], *, quoted: bool = False) -> Sequence[str]:
        """The cells as they stand in a file: in quotes where they need them, or all of them."""
        special = self.separator + "\r\n" + '"' * self.quotes
        together = "".join(cells)
        if not (quoted or self.spaced or any(mark in together for mark in special)):
            return cells
        marks = frozenset(special)
        return [
            '"' + cell.replace('"', '""') + '"'
            if quoted or not marks.isdisjoint(cell) or (self.spaced and cell[:1] == " ")
            else cell
            for cell in cells
        ]

    def as_typed(self, record: str, cells: Sequence[str]) -> list[str]:
        """The source of each cell that was read from the record, with its quotes."""
        start = 0
        typed: list[str] = []
        for cell in cells:
            if self.spaced and typed and record.startswith(" ", start):
                start += 1
            first = len(record) - len(record[start:].lstrip(" ")) if self.spaced else start
            stop = first + len(cell)
            if self.quotes and record.startswith('"', first):
                stop += cell.count('"') + 2
            typed.append(record[start:stop])
            start = stop + 1
        return typed


def _first_rows(dialect: Dialect, lines: Sequence[str]) -> tuple[list[list[str]], bool]:
    """The rows up to the first fault in the quoting, and whether there was none."""
    rows: list[list[str]] = []
    reader = dialect.reader(lines)
    try:
        rows.extend(islice(reader, HEAD_ROWS))
    except csv.Error as error:
        return rows, "end of data" in str(error) and len(lines) > HEAD_ROWS
    return rows, True


def find_layout(
    lines: Sequence[str], wanted: Sequence[str], separator: str | None, usual: str
) -> tuple[Dialect, int]:
    """The dialect that best makes a table of the first lines, and the count of rows above it."""
    hint = _EXCEL_HINT.fullmatch(lines[0])
    separators = separator or (hint[1] if hint else usual + _SEPARATORS.replace(usual, ""))
    dialects = [Dialect(each) for each in separators]
    if "\t" in separators and (usual == "\t" or any("\t" in line for line in lines)):
        dialects.append(Dialect("\t", quotes=False))
    dialects += [replace(each, spaced=True) for each in dialects]
    layouts = []
    for dialect in dialects:
        rows, sound = _first_rows(dialect, ["\n", *lines[1:]] if hint else lines)
        if not rows:
            layouts.append(((0, False, False, 0.0, 0, False), dialect, 0))
            continue
        header = find_header(rows, wanted)
        names, body = rows[header.row], rows[header.row :]
        spaces = sum(line.count(dialect.separator + " ") for line in lines[header.row :][:1])
        fitting = sum(not any(row[len(names) :]) for row in body) / len(body)
        as_spaced = dialect.spaced == (0 < len(names) - 1 <= spaces)
        merit = (*header.merit[:2], sound, fitting, len(names), as_spaced)
        layouts.append((merit, dialect, header.row))
    _, dialect, above = max(layouts, key=lambda layout: layout[0])
    return dialect, above
