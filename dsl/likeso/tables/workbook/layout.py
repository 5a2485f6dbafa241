"""What a sheet declares about its cells: merges, array formulas, tables and a filter."""

from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers.expat import ParserCreate

from likeso.tables.workbook.areas import Area
from likeso.tables.workbook.package import Package


class DeclaredTable(NamedTuple):
    """A range that was made a table, with Insert Table."""

    name: str
    part: str
    area: Area
    header: int
    """The number of the row above its data."""
    totals: range
    is_linked: bool
    """Its columns come from a query or another source outside the sheet."""


@dataclass
class Layout:
    merges: list[Area] = field(default_factory=list)
    arrays: list[Area] = field(default_factory=list)
    """The cells of each formula that gives several. Only the first of them holds it."""
    tables: list[DeclaredTable] = field(default_factory=list)
    filters: list[Area] = field(default_factory=list)
    height: int = 1


def read_layout(package: Package, part: str) -> Layout:
    """A pass of its own over the sheet, since merges are listed after the cells."""
    layout = Layout(tables=[_table(package, t) for t in package.related(part, "table").values()])

    def see(name: str, attributes: dict[str, str]) -> None:
        if "ref" in attributes:
            tag = name.rpartition(":")[2]
            if tag == "mergeCell":
                layout.merges.append(Area.parse(attributes["ref"]))
            elif tag == "autoFilter":
                layout.filters.append(Area.parse(attributes["ref"]))
            elif tag == "f" and attributes.get("t") in ("array", "dataTable"):
                layout.arrays.append(Area.parse(attributes["ref"]))
        elif name.endswith("row"):
            layout.height = int(attributes.get("r") or layout.height + 1)

    parser = ParserCreate()
    parser.StartElementHandler = see
    with package.zip.open(part) as content:
        parser.ParseFile(content)
    return layout


def _table(package: Package, part: str) -> DeclaredTable:
    table = package.tree(part)
    area = Area.parse(table.attrib["ref"])
    return DeclaredTable(
        name=table.attrib["displayName"],
        part=part,
        area=area,
        header=area.top + int(table.get("headerRowCount", 1)) - 1,
        totals=range(area.bottom + 1 - int(table.get("totalsRowCount", 0)), area.bottom + 1),
        is_linked=table.get("tableType", "worksheet") != "worksheet",
    )
