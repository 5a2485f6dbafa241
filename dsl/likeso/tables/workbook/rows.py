"""Reads the cells of a sheet, a row at a time."""

from collections.abc import Iterable, Iterator, Sequence
from string import digits
from typing import Any, NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import from_ISO8601

from likeso.tables.workbook.areas import Area
from likeso.tables.workbook.package import Package, text_of
from likeso.tables.workbook.values import GENERAL, as_shown, read_number, unescaped


class Cell(NamedTuple):
    value: Any
    """An empty cell is `""`, as in CSV. `None` is a formula that has no saved value."""
    style: int = 0
    is_formula: bool = False

    @property
    def is_filled(self) -> bool:
        return not isinstance(self.value, str) or bool(self.value.strip())


EMPTY = Cell("")
SheetRow: TypeAlias = tuple[int, dict[int, Cell]]
"""A row's number, and its cells by column. Both count from 1."""


def read_rows(package: Package, part: str) -> Iterator[SheetRow]:
    number = 0
    for row in package.each(part, "row"):
        if len(row) == 0 and row.text:
            continue  # It is the row number of a control's anchor.
        number = int(row.get("r") or number + 1)
        cells, column = {}, 0
        for cell in row:
            if cell.tag.endswith("}c"):
                column = column_of(cell.get("r"), column)
                cells[column] = _cell(package, cell)
        yield number, cells


def column_of(address: str | None, previous: int) -> int:
    """A cell without an address follows the one before it."""
    return column_index_from_string(address.rstrip(digits)) if address else previous + 1


def _cell(package: Package, cell: Element) -> Cell:
    style, kind = int(cell.get("s") or 0), cell.get("t", "n")
    saved, is_formula = None, False
    for child in cell:
        if child.tag.endswith("}v"):
            saved = child.text
        elif child.tag.endswith("}f"):
            is_formula = True
        elif child.tag.endswith("}is"):
            return Cell(text_of(child), style, is_formula)
    if not saved:
        return Cell(None if is_formula and kind == "n" else "", style, is_formula)
    shown = package.formats.get(style, GENERAL)
    value: Any
    match kind:
        case "s":
            value = package.texts[int(saved)]
        case "n":
            value = read_number(saved, shown, package.epoch)
        case "b":
            value = saved in ("1", "true")
        case "d":
            value = as_shown(from_ISO8601(saved), shown)
        case _:
            value = unescaped(saved)
    return Cell(value, style, is_formula)


def as_merged(rows: Iterable[SheetRow], merges: Sequence[Area]) -> Iterator[SheetRow]:
    """The rows as they look. A merged cell counts for each of its rows, in its first column."""
    coming = sorted(merges, key=lambda merge: merge.top, reverse=True)
    begun: dict[Area, Cell] = {}
    for number, cells in _without_gaps(rows, max((merge.bottom for merge in merges), default=0)):
        while coming and coming[-1].top <= number:
            merge = coming.pop()
            begun[merge] = cells.get(merge.left, EMPTY)
        for merge, cell in list(begun.items()):
            for column in merge.columns:
                cells.pop(column, None)  # LibreOffice keeps what a merge hides.
            cells[merge.left] = cell
            if merge.bottom <= number:
                del begun[merge]
        yield number, cells


def _without_gaps(rows: Iterable[SheetRow], until: int) -> Iterator[SheetRow]:
    """With the rows up to `until` that the file leaves out, having no cells."""
    last = 0
    for number, cells in rows:
        yield from ((missing, {}) for missing in range(last + 1, min(number, until + 1)))
        yield number, cells
        last = number
    yield from ((missing, {}) for missing in range(last + 1, until + 1))
