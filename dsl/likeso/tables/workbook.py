"""Excel workbooks, read with openpyxl. `sheet_xml` writes the changed cells."""

import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from io import BytesIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO
from xml.sax import SAXException
from zipfile import BadZipFile

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.styles.numbers import is_datetime
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel

from likeso.language.printer import show_value
from likeso.tables.cells import as_text
from likeso.tables.errors import TableError, TableTooLarge, UnreadableTable, read_as
from likeso.tables.header import HEAD_ROWS, find_header
from likeso.tables.sheet_xml import Cell, unescaped, write_changed
from likeso.tables.table import BATCH_ROWS, KEEP, Batch, Columns, Edit, Reading, Table

# Excel's own limits.
MOST_ROWS = 1_048_576
EXACT_DIGITS = 15
_NUMBER_FORMATS = {
    date: "yyyy-mm-dd",
    datetime: "yyyy-mm-dd hh:mm:ss",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}

# It warns of what it would lose in saving a workbook that it has read, which it never does here.
warnings.filterwarnings("ignore", module="openpyxl")


def _value(cell: Any) -> Any:
    """An empty cell is `""`, as in CSV. A date is stored as a moment; its format tells which."""
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        return value.date() if is_datetime(cell.number_format.lower()) == "date" else value
    return unescaped(value) if isinstance(value, str) else "" if value is None else value


@dataclass(frozen=True)
class Rows(Batch):
    numbers: Sequence[int]
    data: list[tuple[Any, ...]]
    see: Callable[[Any], None]

    def cells(self, column: int) -> Sequence[Any]:
        cells = [row[column] if column < len(row) else EMPTY_CELL for row in self.data]
        for cell in cells:
            self.see(cell)
        return list(map(_value, cells))


class Workbook(Table[Rows]):
    def __init__(self, path: Path, file: BinaryIO, reading: Reading) -> None:
        super().__init__(path, file)
        with read_as("a workbook", path):
            sheets = self._sheets(formulas=False)
            heads = {
                title: [
                    [as_text(_value(cell)) or "" for cell in row]
                    for row in sheet.iter_rows(1, HEAD_ROWS)
                ]
                for title, sheet in sheets.items()
            }
        title = self._choose(heads, reading)
        self.sheet, self.done = sheets[title], 0
        self.date_styles: dict[int, int] = {}
        self.header = find_header(heads[title], reading.wanted).row + 1
        if not any(map(any, heads[title])):
            raise UnreadableTable(f"{path.name} is empty. It needs a row of column names.")
        names = heads[title][self.header - 1]
        width = max(map(_used, heads[title][self.header - 1 :]))
        self.names = [*names, *[""] * width][:width]

    def _sheets(self, *, formulas: bool) -> dict[str, Any]:
        book = openpyxl.load_workbook(self.file, read_only=True, data_only=not formulas)
        sheets: list[Any] = book.worksheets
        self.heights = {sheet.title: sheet.max_row or MOST_ROWS for sheet in sheets}
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs state too small a size.
        return {sheet.title: sheet for sheet in sheets}

    def _choose(self, heads: dict[str, list[list[str]]], reading: Reading) -> str:
        if reading.sheet is not None:
            for title in heads:
                if title.casefold() == reading.sheet.casefold():
                    return title
            titles = ", ".join(map(show_value, heads))
            raise TableError(f"{self.path.name} has no such sheet. It has {titles}.")
        merits = {title: find_header(rows, reading.wanted).merit for title, rows in heads.items()}
        if not merits:
            raise UnreadableTable(f"{self.path.name} has no sheet of cells.")
        best = max(merits, key=merits.__getitem__)
        if sum(merit[0] == merits[best][0] for merit in merits.values()) > 1:
            self.note = f"Read the sheet {show_value(best)}. For another, give --sheet."
        return best

    @cached_property
    def _formulas(self) -> set[str]:
        with read_as("a workbook", self.path):
            rows = self._sheets(formulas=True)[self.sheet.title].iter_rows()
            return {cell.coordinate for row in rows for cell in row if cell.data_type == "f"}

    def _uncomputed(self, cell: Any) -> bool:
        unset = cell is not EMPTY_CELL and cell.value is None and cell.data_type == "n"
        return unset and cell.coordinate in self._formulas

    def _see(self, cell: Any) -> None:
        """Notes how a column shows its dates, and refuses a formula that was never worked out."""
        if cell.data_type == "d":
            self.date_styles.setdefault(cell.column - 1, cell._style_id)
        if self._uncomputed(cell):
            raise UnreadableTable(
                f"The formula in cell {cell.coordinate} of {self.path.name} has no saved value. "
                "Open the workbook in a spreadsheet and save it."
            )

    def share_read(self) -> float:
        return min(self.done / self.heights[self.sheet.title], 1)

    def batches(self) -> Iterator[Rows]:
        with read_as("a workbook", self.path):
            rows = enumerate(self.sheet.iter_rows(self.header + 1), self.header + 1)
            filled = (
                (n, row)
                for n, row in rows
                if any(map(_holds, row)) or any(map(self._uncomputed, row))
            )
            while found := dict(islice(filled, BATCH_ROWS)):
                self.done = max(found)
                for number, row in found.items():
                    if any(map(_holds, row[len(self.names) :])):
                        raise UnreadableTable(
                            f"Row {number} of {self.path.name} has a cell to the right of "
                            f"column {get_column_letter(len(self.names))}. Give that column a name."
                        )
                yield Rows(list(found), list(found.values()), self._see)

    def rewrite(self, out: BinaryIO, edit: Edit[Rows]) -> None:
        width = len(self.names) + len(edit.added)
        with (
            self.path.open("rb") as source,  # The rows are read from `self.file` meanwhile.
            read_as("a workbook", self.path, (SAXException, BadZipFile, zlib.error)),
        ):
            write_changed(source, out, self.sheet._worksheet_path, self._new_cells(edit), width)

    def _new_cells(self, edit: Edit[Rows]) -> Iterator[tuple[int, dict[int, Cell]]]:
        yield self.header, dict(enumerate(map(Cell, edit.added), len(self.names) + 1))
        for batch, changes in edit.batches:
            for number, *values in zip(batch.numbers, *changes.values(), strict=True):
                cells = {
                    index + 1: _stored(value, self.date_styles.get(index), self.sheet.parent.epoch)
                    for index, value in zip(changes, values, strict=True)
                    if value is not KEEP
                }
                yield number, cells


def _holds(cell: Any) -> bool:
    return cell.value is not None and bool(str(cell.value).strip())


def _used(row: Sequence[str]) -> int:
    return max((place for place, cell in enumerate(row, 1) if cell.strip()), default=0)


def _fits(value: Any) -> bool:
    """Whether Excel has a type that holds the value exactly."""
    if isinstance(value, int | Decimal):
        number = Decimal(value)
        return len(number.as_tuple().digits) <= EXACT_DIGITS and abs(number.adjusted()) < 300
    if isinstance(value, float):
        return abs(value) < 1e300
    if isinstance(value, date | time):
        return getattr(value, "tzinfo", None) is None and getattr(value, "year", 1900) >= 1900
    return isinstance(value, timedelta)


def _stored(value: Any, date_style: int | None, epoch: datetime) -> Cell:
    """A date is stored as a number, which its style makes a date."""
    if not _fits(value):
        return Cell(as_text(value) or None)
    if isinstance(value, date | time | timedelta):
        return Cell(to_excel(value, epoch), date_style)  # type: ignore[no-untyped-call]
    return Cell(value)


def write(out: BinaryIO, names: Sequence[str], batches: Iterable[Columns]) -> None:
    """A new workbook of one sheet."""
    blank, book = BytesIO(), openpyxl.Workbook()
    sheet = book.worksheets[0]
    styles = {}
    for column, (kind, shown) in enumerate(_NUMBER_FORMATS.items(), 1):
        sheet.cell(1, column).number_format = shown
        styles[kind] = sheet.cell(1, column).style_id
    sheet.delete_rows(1)
    book.save(blank)

    def rows() -> Iterator[tuple[int, dict[int, Cell]]]:
        data = chain([names], (row for each in batches for row in zip(*each, strict=True)))
        for number, row in enumerate(data, 1):
            if number > MOST_ROWS:
                raise TableTooLarge(f"A sheet holds {MOST_ROWS:,} rows. Write CSV or Parquet.")
            cells = (_stored(value, styles.get(type(value)), book.epoch) for value in row)
            yield number, dict(enumerate(cells, 1))

    write_changed(blank, out, sheet.path[1:], rows(), len(names))
