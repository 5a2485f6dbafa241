"""Changes cells in a workbook, and copies all else as it is.

Saving through a workbook library would drop what that library does not know, such as shapes and
slicers, and the saved value of every formula.
"""

import shutil
from collections.abc import Mapping
from typing import IO, BinaryIO, TypeAlias
from xml.sax import parse
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import regex
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries

from likeso.tables.errors import TableError, TableTooLarge

Cells: TypeAlias = Mapping[int, Mapping[int, str | None]]
"""New texts by row and then column, each counted from 1."""

# Excel's own limit.
LONGEST_CELL = 32_767

_UNSTORABLE = regex.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def cell_text(text: str) -> str:
    """The text with Excel's escapes for what XML cannot hold."""
    stored = _UNSTORABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(stored) > LONGEST_CELL:
        raise TableTooLarge(f"A workbook's cell holds {LONGEST_CELL:,} characters. Write CSV.")
    return stored


class _Sheet(XMLGenerator):
    """Copies a sheet's XML, with the new cells in their places."""

    def __init__(self, out: IO[bytes], cells: Cells) -> None:
        super().__init__(out, "utf-8", short_empty_elements=True)
        self.cells = cells
        self.row = self.column = 0
        self.pending: dict[int, str | None] = {}
        self.prefix = ""
        self.replacing = False

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag, kept = name.rpartition(":")[2], dict(attrs.items())
        if self.replacing:
            if tag == "f":
                raise TableError(
                    f"Cell {get_column_letter(self.column)}{self.row} holds a formula, which "
                    "likeso never overwrites. Write to another column."
                )
            return
        if tag == "dimension":
            _, _, right, bottom = range_boundaries(kept["ref"])
            right = max(right or 1, *(max(row, default=1) for row in self.cells.values()))
            kept["ref"] = f"A1:{get_column_letter(right)}{max(bottom or 1, *self.cells)}"
        elif tag == "row" and not name.startswith("xdr:"):
            self.prefix = name.removesuffix(tag)
            self.row, self.column = int(kept.get("r", self.row + 1)), 0
            self.pending = dict(sorted(self.cells.get(self.row, {}).items()))
            kept.pop("spans", None)
        elif tag == "c" and self.pending:
            self.column = coordinate_to_tuple(kept["r"])[1] if "r" in kept else self.column + 1
            self.replacing = self.column in self.pending
            self._add_up_to(self.column, kept.get("s"))
            if self.replacing:
                return
        super().startElement(name, AttributesImpl(kept))

    def endElement(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if self.replacing:
            self.replacing = tag != "c"
            return
        if tag == "row" and self.pending:
            self._add_up_to(max(self.pending), None)
        super().endElement(name)

    def characters(self, content: str) -> None:
        if not self.replacing:
            super().characters(content)

    def _add_up_to(self, last: int, style: str | None) -> None:
        """Writes the new cells up to a column. One that replaces a cell keeps its style."""
        for column in [column for column in self.pending if column <= last]:
            attributes = {"r": f"{get_column_letter(column)}{self.row}"}
            if style and column == last:
                attributes["s"] = style
            text = self.pending.pop(column)
            tags = {"c": attributes}
            if text:
                tags = {
                    "c": attributes | {"t": "inlineStr"},
                    "is": {},
                    "t": {"xml:space": "preserve"},
                }
            for tag, given in tags.items():
                super().startElement(self.prefix + tag, AttributesImpl(given))
            super().characters(cell_text(text or ""))
            for tag in reversed(tags):
                super().endElement(self.prefix + tag)


class _Book(XMLGenerator):
    """Copies the workbook's XML, and asks for its formulas to be worked out again on opening."""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if name.rpartition(":")[2] == "calcPr":
            attrs = AttributesImpl({**dict(attrs.items()), "fullCalcOnLoad": "1"})
        super().startElement(name, attrs)


def write_changed(source: BinaryIO, out: BinaryIO, sheet: str, cells: Cells) -> None:
    """Copies a workbook. `sheet` is the path, inside it, of the sheet that gets the cells."""
    with ZipFile(source) as old, ZipFile(out, "w") as new:
        for part in old.infolist():
            copy = ZipInfo(part.filename, part.date_time)
            copy.compress_type, copy.file_size = ZIP_DEFLATED, 2 * part.file_size
            with old.open(part) as content, new.open(copy, "w") as target:
                if part.filename == sheet:
                    parse(content, _Sheet(target, cells))
                elif part.filename == "xl/workbook.xml":
                    parse(content, _Book(target, "utf-8", short_empty_elements=True))
                else:
                    shutil.copyfileobj(content, target)
