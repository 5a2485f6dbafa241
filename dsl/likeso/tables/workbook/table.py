"""One sheet of a workbook, as a table."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from openpyxl.utils import get_column_letter

from likeso.language.printer import show_value
from likeso.tables.errors import UnreadableTable, read_as
from likeso.tables.header import find_header, matching
from likeso.tables.table import BATCH_ROWS, Batch, Edit, Reading, Table
from likeso.tables.workbook.areas import MOST_ROWS, address
from likeso.tables.workbook.choosing import choose_sheet, head_of
from likeso.tables.workbook.growing import Growth, growth_for
from likeso.tables.workbook.layout import DeclaredTable, Layout, read_layout
from likeso.tables.workbook.new_cells import NewCells, note_styles
from likeso.tables.workbook.package import Package, open_zip
from likeso.tables.workbook.rewriting import copy_workbook
from likeso.tables.workbook.rows import EMPTY, Cell, SheetRow, as_merged, read_rows
from likeso.tables.workbook.sheet_xml import NewCell, NewRow


@dataclass(frozen=True)
class Rows(Batch):
    numbers: Sequence[int]
    data: Sequence[dict[int, Cell]]
    table: "Workbook"

    def cells(self, column: int) -> Sequence[Any]:
        cells = [row.get(column + 1, EMPTY) for row in self.data]
        formulas = {n: cell for n, cell in zip(self.numbers, cells, strict=True) if cell.is_formula}
        self.table.check_saved(formulas, column)
        return [cell.value for cell in cells]


class Workbook(Table[Rows]):
    def __init__(self, path: Path, file: BinaryIO, reading: Reading) -> None:
        super().__init__(path, file)
        with read_as("a workbook", path):
            self.package = Package(open_zip(file, path.name))
            self.chosen, self.note = choose_sheet(self.package, reading, path.name)
            self.guessed = {"sheet": self.chosen.title} if self.note else {}
            part = self.chosen.part
            self.layout = Layout() if reading.glance else read_layout(self.package, part)
            head = head_of(as_merged(read_rows(self.package, part), self.layout.merges))
        if not any(head):
            raise UnreadableTable(f"{path.name} is empty. It needs a row of column names.")
        self.header = find_header(head, reading.wanted).row + 1
        # A name that is merged down is no cell of the rows below it.
        self.merges = [merge for merge in self.layout.merges if merge.top > self.header]
        width = max(map(len, head[self.header - 1 :]), default=0)
        self.names = [*head[self.header - 1], *[""] * width][:width]
        self.wanted = {index for name in reading.wanted for index in matching(self.names, name)}
        sheets = self.package.sheets.values()
        self.sheet = self.chosen.title if len(sheets) > 1 else None
        self.sheets = [sheet.title for sheet in sheets if sheet.visible]
        self.declared = self._declared_table()
        self.last, self.done = self._last_row(), 0
        self._styles: dict[int, dict[type, int]] = {index: {} for index in self.wanted}
        """Of the wanted columns' cells. They are noted in reading, which spares a pass for them."""

    def _declared_table(self) -> DeclaredTable | None:
        """The one that stands under the header, and holds a wanted column."""
        columns = [index + 1 for index in self.wanted or range(len(self.names))]
        for table in self.layout.tables:
            if table.header == self.header and any(n in table.area.columns for n in columns):
                return table
        return None

    def _last_row(self) -> int:
        """Rows under a declared table count too, unless they are another such table's."""
        if not self.declared:
            return MOST_ROWS
        area, name = self.declared.area, show_value(self.declared.name)
        others = [table.area for table in self.layout.tables if table.area.top > area.bottom]
        if not any(other.left <= area.right and area.left <= other.right for other in others):
            return MOST_ROWS
        self.note = f"{self.note or ''} Read the table {name}, and not those below it.".lstrip()
        return area.bottom

    def check_saved(self, formulas: dict[int, Cell], column: int) -> None:
        """Refuses formulas that were never worked out, given by row."""
        unset = [number for number, cell in formulas.items() if cell.value is None]
        # XlsxWriter saves 0 for each. As that may be true, only a column asked for is refused.
        if self.package.is_from_a_library and column in self.wanted:
            unset = unset or _if_all_zero(formulas)
        if unset:
            raise UnreadableTable(
                f"The formula in cell {address(unset[0], column + 1)} of {self.path.name} has no "
                "saved value. Open the workbook in a spreadsheet, recalculate it and save it."
            )

    def share_read(self) -> float:
        return min(self.done / self.layout.height, 1)

    def batches(self) -> Iterator[Rows]:
        with read_as("a workbook", self.path):
            rows = self._data_rows()
            while found := dict(islice(rows, BATCH_ROWS)):
                self.done = max(found)
                for index, styles in self._styles.items():
                    note_styles(styles, (row.get(index + 1, EMPTY) for row in found.values()))
                yield Rows(list(found), list(found.values()), self)

    def _data_rows(self) -> Iterator[SheetRow]:
        totals = self.declared.totals if self.declared else ()
        for number, cells in as_merged(read_rows(self.package, self.chosen.part), self.merges):
            if number in totals:
                self.totals = [cells.get(n + 1, EMPTY).value for n in range(len(self.names))]
            if not self.header < number <= self.last or number in totals:
                continue
            filled = [column for column, cell in cells.items() if cell.is_filled]
            if filled and max(filled) > len(self.names):
                raise UnreadableTable(
                    f"Row {number} of {self.path.name} has a cell to the right of "
                    f"column {get_column_letter(len(self.names))}. Give that column a name."
                )
            if filled:
                yield number, cells

    def rewrite(self, out: BinaryIO, edit: Edit[Rows]) -> None:
        growth = growth_for(self.layout, self.declared, self.header, len(self.names), edit.added)
        with read_as("a workbook", self.path, (ExpatError, BadZipFile, zlib.error)):
            rows = chain(self._new_header(growth), self._new_rows(edit, growth))
            copy_workbook(self.package, out, self.chosen, rows, growth)

    def _new_header(self, growth: Growth) -> list[NewRow]:
        """The new columns' names, in the style of the name before them."""
        if not growth.names:
            return []
        style = 0
        with read_as("a workbook", self.path):
            for number, cells in read_rows(self.package, self.chosen.part):
                filled = sorted(column for column, cell in cells.items() if cell.is_filled)
                if self.header <= number <= self.last and growth.names.keys() & filled:
                    raise growth.no_room()
                before = [column for column in filled if column < growth.columns[0]]
                if number == self.header and before:
                    style = cells[before[-1]].style
                if number >= self.header and growth.columns[0] > len(self.names):
                    break  # Reading refuses a cell that far to the right.
        return [(self.header, {n: NewCell(name, style) for n, name in growth.names.items()})]

    def _new_rows(self, edit: Edit[Rows], growth: Growth) -> Iterator[NewRow]:
        places = [*range(1, len(self.names) + 1), *growth.columns]
        writers: dict[int, NewCells] = {}
        for batch, changes in edit.batches:
            for index in changes.keys() - writers.keys():
                keeps_type = index < len(self.names) and index not in edit.retyped
                styles = self._styles[index] if keeps_type else {}
                writers[index] = NewCells(self.package, self.layout, places[index], styles)
            for number, old, *row in zip(batch.numbers, batch.data, *changes.values(), strict=True):
                cells = {
                    places[index]: writers[index].cell(number, old, value)
                    for index, value in zip(changes, row, strict=True)
                }
                yield number, {column: cell for column, cell in cells.items() if cell}


def _if_all_zero(formulas: dict[int, Cell]) -> list[int]:
    zeros = (type(cell.value) is int and cell.value == 0 for cell in formulas.values())
    return list(formulas) if all(zeros) else []
