"""What goes into the cells of one column: a value as it is stored, and a style."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

from likeso.tables.errors import TableError
from likeso.tables.table import KEEP
from likeso.tables.workbook.areas import Area, address
from likeso.tables.workbook.layout import Layout
from likeso.tables.workbook.package import Package
from likeso.tables.workbook.rows import EMPTY, Cell
from likeso.tables.workbook.sheet_xml import NewCell
from likeso.tables.workbook.values import GENERAL, stored


def _kind(value: object) -> type:
    return float if type(value) in (int, Decimal) else type(value)


def note_styles(styles: dict[type, int], cells: Iterable[Cell]) -> None:
    """Keeps, for each kind of value in a column, the style of the first cell that holds one."""
    for cell in cells:
        if cell.is_filled:
            styles.setdefault(_kind(cell.value), cell.style)


class NewCells:
    """Give it the rows in order. `styles` are those of the column's typed cells."""

    def __init__(
        self, package: Package, layout: Layout, column: int, styles: Mapping[type, int]
    ) -> None:
        self.package, self.column, self.styles = package, column, styles
        self.arrays = self._crossing(layout.arrays)
        self.merges = self._crossing(layout.merges)
        self.shown: dict[Area, Any] = {}
        """The new value of each merged cell."""

    def _crossing(self, areas: Iterable[Area]) -> list[Area]:
        return sorted((a for a in areas if self.column in a.columns), key=lambda area: area.top)

    def cell(self, row: int, cells: Mapping[int, Cell], value: Any) -> NewCell | None:
        """`None` where the row's cell stays as it is."""
        if value is KEEP:
            return None
        old = cells.get(self.column, EMPTY)
        if old.is_formula or _area_at(self.arrays, row):
            raise TableError(
                f"Cell {address(row, self.column)} holds a formula, which likeso never "
                "overwrites. Write to another column."
            )
        if merge := _area_at(self.merges, row):
            if (merge.top, merge.left) != (row, self.column):
                self._check_shown(merge, row, value)
                return None
            self.shown[merge] = value
        value = self._unpadded(value)
        return NewCell(stored(value, self.package.epoch), self._style(old, value))

    def _check_shown(self, merge: Area, row: int, value: Any) -> None:
        if value not in (None, "", self.shown.get(merge)):
            raise TableError(
                f"The output for cell {address(row, self.column)} would be hidden in the merged "
                f"cells {merge}. Unmerge them, or write to another column."
            )

    def _unpadded(self, value: Any) -> Any:
        """`07030` is a number where the typed numbers' format puts that zero back."""
        if isinstance(value, str) and float in self.styles and re.fullmatch("0[0-9]{,14}", value):
            code = self.package.formats.get(self.styles[float], GENERAL).code
            return int(value) if code == "0" * len(value) else value
        return value

    def _style(self, old: Cell, value: Any) -> int:
        """The typed cells', unless the cell has one of its own that shows the value alike."""
        typed = self.styles.get(_kind(value))
        if typed is None:
            return old.style
        own_format, typed_format = (self.package.formats.get(n) for n in (old.style, typed))
        return old.style if old.style and own_format == typed_format else typed


def _area_at(areas: Sequence[Area], row: int) -> Area | None:
    """Of areas that lie one below another, the one that holds the row."""
    index = bisect_right(areas, row, key=lambda area: area.top)
    return areas[index - 1] if index and areas[index - 1].has_row(row) else None
