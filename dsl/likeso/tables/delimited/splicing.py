"""Puts new cells into records, and keeps every other character as it was typed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from likeso.language.lines import split_lines
from likeso.language.tree import Value
from likeso.tables.delimited.dialect import Dialect
from likeso.tables.delimited.records import EvenLines, Records
from likeso.tables.errors import TableError
from likeso.tables.table import KEEP, Changes
from likeso.tables.text import split_end


@dataclass(frozen=True)
class Splicer:
    dialect: Dialect
    width: int
    """How many columns the table has of its own."""
    quoted: bool
    """The file puts every cell in quotes."""
    file: str

    def header(self, head: str, added: Sequence[str]) -> str:
        body, end = split_end(head)
        return self.dialect.joint.join([body, *self._written(added)]) + end

    def changed(self, batch: Records, changes: Changes, added: int) -> str:
        if batch.even and min(changes) >= self.width:
            return self._append(batch.even, changes)
        if batch.even and self.width > 1 and self.dialect.is_standard(batch.source):
            return self._replace(batch.even, changes)
        return self._splice(batch, changes, added)

    def _written(self, cells: Sequence[Value]) -> Sequence[str]:
        texts = [cell or "" for cell in cells]
        written = self.dialect.written(texts, quoted=self.quoted)
        if self.dialect.quoting == "none" and written != texts:
            raise TableError(
                f"An output holds a separator or a line break, and {self.file} does not put "
                "cells in quotes. Write another format, which the extension of -o names."
            )
        return written

    def _append(self, lines: EvenLines, changes: Changes) -> str:
        """The usual case, with no Python step for each row."""
        row = [*["", self.dialect.joint] * len(changes), "", lines.end]
        parts = row * len(lines.bodies)
        parts[:: len(row)] = lines.bodies
        for place, index in enumerate(sorted(changes), 1):
            parts[2 * place :: len(row)] = self._written(changes[index])
        return "".join(parts)

    def _replace(self, lines: EvenLines, changes: Changes) -> str:
        """Works column by column, which is several times as fast as `_splice`."""
        width, typed = self.width, self.dialect.typed_cells(lines.bodies)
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
        width, separator = self.width, self.dialect.separator
        places = dict(zip(batch.numbers, count()))
        columns = [(index, self._typed(index, cells)) for index, cells in changes.items()]
        records = self.dialect.records(split_lines(batch.source))
        lines = []
        for number, (_, typed, end) in enumerate(records, batch.span.start):
            if (at := places.get(number)) is None:
                # An empty row that has cells gets more; a blank line stays as it is.
                typed += [" " * self.dialect.spaced] * added * (len(typed) > 1 or '"' in typed[0])
            elif new := [(i, cell) for i, cells in columns if (cell := cells[at]) is not None]:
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
