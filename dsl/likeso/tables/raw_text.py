"""A text file that is no table, such as a log. It has one column, `line`, and no header."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count, repeat
from pathlib import Path
from typing import BinaryIO

from likeso.language.lines import split_lines
from likeso.language.printer import show_value
from likeso.tables.delimited.layout import find_layout
from likeso.tables.errors import UnknownColumn
from likeso.tables.header import matching
from likeso.tables.table import KEEP, Batch, Edit, Reading
from likeso.tables.text import TextTable, encoded, split_end

LINE = "line"


@dataclass(frozen=True)
class RawLines(Batch):
    numbers: Sequence[int]
    bodies: Sequence[str]
    """The lines that are not blank, without their ends."""
    first: int
    source: list[str]
    """All lines, with their ends."""

    def cells(self, column: int) -> Sequence[str]:
        return self.bodies

    def texts(self, column: int) -> Sequence[str]:
        return self.bodies


class RawText(TextTable[RawLines]):
    names = (LINE,)
    holds_only_text = True

    def __init__(self, path: Path, file: BinaryIO, reading: Reading) -> None:
        super().__init__(path, file, reading)
        self.head, self.is_forced = self.first_lines(), reading.as_lines

    def is_meant(self, wanted: Sequence[str]) -> bool:
        """Whether a file whose name says nothing is to be read as lines, and not as a table."""
        only_lines = bool(wanted) and all(matching(self.names, name) for name in wanted)
        if not any(map(str.strip, self.head)):
            return only_lines
        layout = find_layout(self.head, wanted, None, ",")
        if layout.header.named:  # A log can hold the word by chance.
            return only_lines and layout.header.row > 0 and not layout.is_plainly_a_table
        return only_lines or not layout.is_plainly_a_table

    def column(self, name: str) -> int:
        if not matching(self.names, name):
            raise UnknownColumn(
                f"{self.path.name} has no column {show_value(name)}. It has no row of names, "
                f"so it is read as text, whose one column is {show_value(LINE)}.",
                name,
            )
        return 0

    def batches(self) -> Iterator[RawLines]:
        first = 1
        with self.lines() as text:
            for block in self.blocks(text):
                source = split_lines(block)
                bodies = list(map(str.rstrip, source, repeat("\r\n")))
                filled = list(map(str.strip, bodies))
                numbers = list(compress(count(first), filled))
                yield RawLines(numbers, list(compress(bodies, filled)), first, source)
                first += len(source)

    def rewrite(self, out: BinaryIO, edit: Edit[RawLines]) -> None:
        """Replaces lines. New columns need another format."""
        out.write(self.mark)
        for batch, changes in edit.batches:
            lines = list(batch.source)
            for number, cell in zip(batch.numbers, changes[0], strict=True):
                if cell is not KEEP:
                    at = number - batch.first
                    lines[at] = (cell or "") + (split_end(lines[at])[1] or "\n")
            out.write(encoded("".join(lines), self.saved_as))
