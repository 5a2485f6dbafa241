"""Which sheet of a workbook is meant."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from likeso.language.printer import show_value
from likeso.tables.cells import as_text
from likeso.tables.errors import TableError, UnreadableTable
from likeso.tables.header import HEAD_ROWS, find_header, matching
from likeso.tables.table import Reading
from likeso.tables.workbook.package import Package, Sheet
from likeso.tables.workbook.rows import EMPTY, SheetRow, read_rows


class _Merit(NamedTuple):
    """Of two sheets, the one with the greater is meant."""

    wanted_names: int
    has_cells: bool
    visible: bool
    looks_like_a_table: bool
    active: bool


def head_of(rows: Iterable[SheetRow]) -> list[list[str]]:
    """The texts of the first rows, each up to its last that is not blank."""
    head: list[list[str]] = []
    for number, cells in takewhile(lambda row: row[0] <= HEAD_ROWS, rows):
        width = max((column for column, cell in cells.items() if cell.is_filled), default=0)
        head.extend([] for _ in range(number - 1 - len(head)))
        head.append([as_text(cells.get(n, EMPTY).value) or "" for n in range(1, width + 1)])
    return head


def choose_sheet(package: Package, reading: Reading, file: str) -> tuple[Sheet, str | None]:
    """The sheet, and a note that names it where the choice was a guess."""
    sheets = list(package.sheets.values())
    if not sheets:
        raise UnreadableTable(f"{file} has no sheet of cells.")
    if reading.sheet is not None:
        if found := matching([sheet.title for sheet in sheets], reading.sheet):
            return sheets[found[0]], None
        titles = ", ".join(show_value(sheet.title) for sheet in sheets)
        raise TableError(f"{file} has no sheet {show_value(reading.sheet)}. It has {titles}.")
    if len(sheets) == 1:
        return sheets[0], None
    merits = {sheet: _merit(package, sheet, reading.wanted) for sheet in sheets}
    best = max(merits, key=merits.__getitem__)
    likely = [merit for merit in merits.values() if merit[:2] == merits[best][:2]]
    if best.visible and len(likely) == 1:
        return best, None
    noun = "sheet" if best.visible else "hidden sheet"
    return best, f"Read the {noun} {show_value(best.title)}. For another, give --sheet."


def _merit(package: Package, sheet: Sheet, wanted: Sequence[str]) -> _Merit:
    head = head_of(read_rows(package, sheet.part))
    names = head[find_header(head, wanted).row] if any(head) else []
    return _Merit(
        wanted_names=sum(bool(matching(names, name)) for name in wanted),
        has_cells=any(head),
        visible=sheet.visible,
        looks_like_a_table=bool(wanted) or (any(head[1:]) and sum(map(bool, names)) > 1),
        active=sheet.active,
    )
