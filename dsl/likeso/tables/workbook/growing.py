"""Where new columns go, and which ranges must take them in so that sorting keeps rows whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from likeso.language.printer import show_value
from likeso.tables.errors import TableError
from likeso.tables.workbook.areas import Area, check_room
from likeso.tables.workbook.layout import DeclaredTable, Layout


@dataclass(frozen=True)
class Growth:
    names: Mapping[int, str] = field(default_factory=dict)
    """The name of each new column, by its number."""
    table: DeclaredTable | None = None
    filters: Sequence[Area] = ()

    @property
    def columns(self) -> list[int]:
        return list(self.names)

    def widened(self, area: Area) -> Area:
        return area.widened(max(self.names, default=0))

    def no_room(self) -> TableError:
        name = show_value(self.table.name) if self.table else "that is read"
        return TableError(
            f"The table {name} cannot grow: the cells to its right are in use. "
            "Insert an empty column there for each new one, or write CSV."
        )


def growth_for(
    layout: Layout, table: DeclaredTable | None, header: int, width: int, added: Sequence[str]
) -> Growth:
    """New columns follow a declared table directly, and else the first free place to the right."""
    if not added:
        return Growth()
    if table and table.is_linked:
        raise TableError(
            f"The table {show_value(table.name)} takes its columns from a query, and likeso "
            "cannot add one. Convert it to a range, or write CSV."
        )
    taken = [*layout.merges, *layout.arrays, *(each.area for each in layout.tables)]
    start = first = (table.area.right if table else width) + 1
    for area in sorted(taken):
        is_beside = area.bottom >= header and (not table or area.top <= table.area.bottom)
        if is_beside and area.left < first + len(added) and area.right >= first:
            first = area.right + 1
    check_room(header, first + len(added) - 1)
    filters = [area for area in layout.filters if area.bottom >= header and not table]
    growth = Growth(dict(enumerate(added, first)), table, filters)
    if table and first != start:
        raise growth.no_room()
    return growth
