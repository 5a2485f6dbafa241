"""Takes overwritten texts out of the list that all sheets share, so that none can be recovered."""

from typing import TextIO

from likeso.tables.workbook.package import Package
from likeso.tables.workbook.xml_copier import Attributes, Copier

_KINDS_WITH_CELLS = ("worksheet", "dialogsheet", "xlMacrosheet", "xlIntlMacrosheet")


def used_elsewhere(package: Package, sheet: str) -> set[int]:
    """The shared texts that cells refer to, in all sheets but one."""
    parts = {p for kind in _KINDS_WITH_CELLS for p in package.related(package.main, kind).values()}
    return {
        int(index)
        for part in parts - {sheet}
        for row in package.each(part, "row")
        for cell in row
        if cell.get("t") == "s" and (index := cell.findtext("{*}v"))
    }


class TextsCopier(Copier):
    """Empties each text that is not used. Cells know the others by their places, which stay."""

    def __init__(self, out: TextIO, used: set[int]) -> None:
        super().__init__(out)
        self.used, self.index = used, -1

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "si":
            self.index += 1
            if self.index not in self.used:
                super().start("si", {})
                self.add("t", {})
                self.end("si")
                return self.leave_out()
        return super().start(tag, attributes)
