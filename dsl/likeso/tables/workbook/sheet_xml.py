"""Copies a sheet's XML, with new cells in their places."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TextIO, TypeAlias
from xml.sax.saxutils import escape

from likeso.tables.errors import TableTooLarge
from likeso.tables.workbook.areas import Area, address
from likeso.tables.workbook.growing import Growth
from likeso.tables.workbook.rows import column_of
from likeso.tables.workbook.values import escaped
from likeso.tables.workbook.xml_copier import Attributes, Copier

# Excel's own limit. It counts UTF-16 units, so an emoji is two.
LONGEST_CELL = 32_767
# In characters. A hidden column's own width is often 0.
_SHOWN_WIDTH = "12"


class NewCell(NamedTuple):
    value: str | float | None
    style: int = 0


NewRow: TypeAlias = tuple[int, dict[int, NewCell]]
"""A row's number, and its new cells by column. Both count from 1."""


@dataclass
class TextUse:
    """What copying a sheet shows of the shared texts."""

    kept: set[int] = field(default_factory=set)
    any_replaced: bool = False


class SheetCopier(Copier):
    def __init__(self, out: TextIO, rows: Iterator[NewRow], growth: Growth, use: TextUse) -> None:
        super().__init__(out)
        self.use = use
        self.shared_index: str | None = None
        """Within a cell that refers to a shared text: its value so far."""
        self.rows, self.growth, self.coming = rows, growth, next(rows, None)
        self.row, self.column = 0, 0
        self.pending: dict[int, NewCell] = {}
        """The new cells of this row that are not written yet."""
        self.within_filter = False

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            is_shared = attributes.get("t") == "s"
            if self.pending and self._replaces(attributes.get("r")):
                self.use.any_replaced |= is_shared
                return self.leave_out()
            self.shared_index = "" if is_shared else None
        elif tag == "v" and self.shared_index:
            self.shared_index = ""
        elif tag == "row":
            number = int(attributes.get("r") or self.row + 1)
            self._add_rows(number - 1)
            self._start_row(number)
            attributes.pop("spans", None)
        elif tag == "dimension":
            area = self.growth.widened(Area.parse(attributes["ref"]))
            if area.bottom == 1:  # The height is not known yet, and this element is optional.
                return self.leave_out()
            attributes["ref"] = str(area)
        elif tag == "col" and attributes.get("hidden") in ("1", "true") and self.growth.names:
            self._unhide(attributes)
            return self.leave_out()
        elif tag == "autoFilter" and "ref" in attributes:
            self.within_filter = Area.parse(attributes["ref"]) in self.growth.filters
        if self.within_filter and tag in ("autoFilter", "sortState"):
            attributes["ref"] = str(self.growth.widened(Area.parse(attributes["ref"])))
        return super().start(tag, attributes)

    def text(self, content: str) -> None:
        if self.shared_index is not None:
            self.shared_index += content
        super().text(content)

    def end(self, tag: str) -> None:
        if tag == "v" and self.shared_index:
            self.use.kept.add(int(self.shared_index))
        elif tag == "c":
            self.shared_index = None
        elif tag == "row" and self.pending:
            self._add_cells(max(self.pending))
        elif tag == "sheetData":
            self._add_rows(None)
        super().end(tag)

    def _start_row(self, number: int) -> None:
        self.row, self.column = number, 0
        if self.coming and self.coming[0] == number:
            self.pending, self.coming = self.coming[1], next(self.rows, None)

    def _replaces(self, place: str | None) -> bool:
        """Writes the new cells up to an old one. Gives whether one of them takes its place."""
        self.column = column_of(place, self.column)
        is_replaced = self.column in self.pending
        self._add_cells(self.column)
        return is_replaced

    def _add_rows(self, last: int | None) -> None:
        """Writes the rows that the sheet lacks, up to one or to the end."""
        while self.coming and (last is None or self.coming[0] <= last):
            self._start_row(self.coming[0])
            super().start("row", {"r": str(self.row)})
            self.end("row")

    def _add_cells(self, last: int) -> None:
        for column in sorted(column for column in self.pending if column <= last):
            cell = self.pending.pop(column)
            self.write(_cell_xml(self.prefix, address(self.row, column), cell))

    def _unhide(self, hidden: Attributes) -> None:
        """People hide all columns beyond their table, and a new one must not be among them."""
        low, high = int(hidden["min"]), int(hidden["max"])
        first, last = self.growth.columns[0], self.growth.columns[-1]
        for start, stop, attributes in (
            (low, min(high, first - 1), hidden),
            (max(low, first), min(high, last), {"width": _SHOWN_WIDTH}),
            (max(low, last + 1), high, hidden),
        ):
            if start <= stop:
                self.add("col", {**attributes, "min": str(start), "max": str(stop)})


def _cell_xml(ns: str, place: str, cell: NewCell) -> str:
    value, style = cell
    attributes = f'r="{place}" s="{style}"' if style else f'r="{place}"'
    if value is None:
        return f"<{ns}c {attributes}/>"
    if isinstance(value, str):
        if len(value.encode("utf-16-le", "surrogatepass")) > 2 * LONGEST_CELL:
            raise TableTooLarge(
                f"Cell {place} is longer than a workbook's {LONGEST_CELL:,} characters. Write CSV."
            )
        text = f'<{ns}t xml:space="preserve">{escape(escaped(value))}</{ns}t>'
        return f'<{ns}c {attributes} t="inlineStr"><{ns}is>{text}</{ns}is></{ns}c>'
    if isinstance(value, bool):
        attributes, value = f'{attributes} t="b"', int(value)
    return f"<{ns}c {attributes}><{ns}v>{value}</{ns}v></{ns}c>"
