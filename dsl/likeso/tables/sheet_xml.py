"""Changes cells in a workbook, and copies all else as it is.

Saving through a workbook library would drop what that library does not know, such as shapes and
slicers, and the saved value of every formula.
"""

import shutil
from collections.abc import Iterator
from io import TextIOWrapper
from typing import BinaryIO, NamedTuple, TypeAlias
from xml.sax import parse
from xml.sax.saxutils import XMLGenerator, escape, quoteattr
from xml.sax.xmlreader import AttributesImpl
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import regex
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries

from likeso.tables.errors import TableError, TableTooLarge


class Cell(NamedTuple):
    value: str | float | None
    style: int | None = None


Rows: TypeAlias = Iterator[tuple[int, dict[int, Cell]]]
"""Row numbers in order, each with its new cells by column. Both count from 1."""

# Excel's own limit.
LONGEST_CELL = 32_767

_UNSTORABLE = regex.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPE = regex.compile(r"_x(00[01][0-9A-F]|005F)_")


def unescaped(text: str) -> str:
    """Undoes the escapes that openpyxl leaves in a text, such as that of a carriage return."""
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def _escaped(text: str) -> str:
    """The text with Excel's escapes for what XML cannot hold."""
    stored = _UNSTORABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(stored) > LONGEST_CELL:
        raise TableTooLarge(f"A workbook's cell holds {LONGEST_CELL:,} characters. Write CSV.")
    return stored


class _Sheet(XMLGenerator):
    """Copies a sheet's XML, with the new cells in their places."""

    def __init__(self, out: TextIOWrapper, rows: Rows, width: int) -> None:
        super().__init__(out, "utf-8", short_empty_elements=True)
        self.rows, self.width, self.coming = rows, width, next(rows, None)
        self.prefix, self.row, self.column = "", 0, 0
        self.pending: dict[int, Cell] = {}
        """The new cells of this row that are not written yet."""
        self.skipping: str | None = None
        """The element that is being left out."""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        tag, kept = name.rpartition(":")[2], dict(attrs.items())
        if self.skipping:
            if tag == "f":
                raise TableError(
                    f"Cell {get_column_letter(self.column)}{self.row} holds a formula, which "
                    "likeso never overwrites. Write to another column."
                )
            return
        if tag == "worksheet":
            self.prefix = name.removesuffix(tag)
        elif tag == "dimension":
            _, _, right, bottom = range_boundaries(kept["ref"])
            if (bottom or 1) == 1:  # The height is not known yet, and this element is optional.
                self.skipping = tag
                return
            kept["ref"] = f"A1:{get_column_letter(max(right or 1, self.width))}{bottom}"
        elif name == self.prefix + "row":
            self._start_row(int(kept.get("r", self.row + 1)))
            kept.pop("spans", None)
        elif tag == "c" and self.pending:
            self.column = coordinate_to_tuple(kept["r"])[1] if "r" in kept else self.column + 1
            self.skipping = tag if self.column in self.pending else None
            self._add_up_to(self.column, kept.get("s"))
            if self.skipping:
                return
        super().startElement(name, AttributesImpl(kept))

    def endElement(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if self.skipping:
            self.skipping = None if tag == self.skipping else self.skipping
            return
        if tag == "row" and self.pending:
            self._add_up_to(max(self.pending), None)
        while tag == "sheetData" and self.coming:
            self.startElement(self.prefix + "row", AttributesImpl({"r": str(self.coming[0])}))
            self.endElement(self.prefix + "row")
        super().endElement(name)

    def characters(self, content: str) -> None:
        if not self.skipping:
            self._raw(escape(content).replace("\r", "&#13;"))

    def _start_row(self, number: int) -> None:
        self.row, self.column = number, 0
        if self.coming and self.coming[0] == number:
            self.pending, self.coming = self.coming[1], next(self.rows, None)

    def _add_up_to(self, last: int, old_style: str | None) -> None:
        """Writes the new cells up to a column. One that replaces a cell keeps its style."""
        for column in sorted(column for column in self.pending if column <= last):
            value, style = self.pending.pop(column)
            shown = style or (column == last and old_style)
            attributes = f'r="{get_column_letter(column)}{self.row}"'
            attributes += f" s={quoteattr(str(shown))}" if shown else ""
            self._raw(_cell_xml(self.prefix, attributes, value))

    _raw = XMLGenerator.ignorableWhitespace
    """The one method that writes its text as it is."""


def _cell_xml(ns: str, attributes: str, value: str | float | None) -> str:
    if value is None:
        return f"<{ns}c {attributes}/>"
    if isinstance(value, str):
        text = f'<{ns}t xml:space="preserve">{escape(_escaped(value))}</{ns}t>'
        return f'<{ns}c {attributes} t="inlineStr"><{ns}is>{text}</{ns}is></{ns}c>'
    if isinstance(value, bool):
        attributes, value = f'{attributes} t="b"', int(value)
    return f"<{ns}c {attributes}><{ns}v>{value}</{ns}v></{ns}c>"


class _Book(XMLGenerator):
    """Copies the workbook's XML, and asks for its formulas to be worked out again on opening."""

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if name.rpartition(":")[2] == "calcPr":
            attrs = AttributesImpl({**dict(attrs.items()), "fullCalcOnLoad": "1"})
        super().startElement(name, attrs)


def write_changed(source: BinaryIO, out: BinaryIO, sheet: str, rows: Rows, width: int) -> None:
    """Copies a workbook. Its part named `sheet` gets the rows, and is then `width` cells wide."""
    with ZipFile(source) as old, ZipFile(out, "w") as new:
        for part in old.infolist():
            copy = ZipInfo(part.filename, part.date_time)
            copy.compress_type, copy.file_size = ZIP_DEFLATED, 2 * part.file_size
            with old.open(part) as content, new.open(copy, "w") as target:
                if part.filename == sheet:
                    with TextIOWrapper(target, "utf-8", newline="") as buffered:
                        parse(content, _Sheet(buffered, rows, width))
                elif part.filename == "xl/workbook.xml":
                    parse(content, _Book(target, "utf-8", short_empty_elements=True))
                else:
                    shutil.copyfileobj(content, target)
