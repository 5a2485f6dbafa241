"""Copies a workbook. Only the sheet, its declared table, its texts and the main part change."""

import re
import shutil
import zipfile
from collections.abc import Callable, Iterator
from io import BufferedWriter, RawIOBase, TextIOWrapper
from typing import IO, Any, BinaryIO, TextIO, TypeAlias

from openpyxl.utils.cell import absolute_coordinate

from likeso.tables.errors import TableTooLarge
from likeso.tables.workbook.areas import Area
from likeso.tables.workbook.growing import Growth
from likeso.tables.workbook.package import Package, Sheet
from likeso.tables.workbook.shared_texts import TextsCopier, used_elsewhere
from likeso.tables.workbook.sheet_xml import NewRow, SheetCopier, TextUse
from likeso.tables.workbook.values import escaped
from likeso.tables.workbook.xml_copier import Attributes, Copier

# The children of a workbook that its schema puts after `calcPr`.
_AFTER_CALCULATION = (
    *("oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes"),
    *("webPublishing", "fileRecoveryPr", "webPublishObjects", "extLst"),
)
MOST_PART_BYTES = 2**31 - 1
_RECALCULATE = {"fullCalcOnLoad": "1"}
_RANGE_AT_END = re.compile(r"(?<=!)[$A-Z0-9]+(:[$A-Z0-9]+)?$")

_MakeCopier: TypeAlias = Callable[[TextIO], Copier]


def copy_workbook(
    package: Package, out: BinaryIO, sheet: Sheet, rows: Iterator[NewRow], growth: Growth
) -> None:
    [place] = [place for place, each in package.sheets.items() if each == sheet]
    use = TextUse()
    copiers: dict[str, _MakeCopier] = {
        sheet.part: lambda text: SheetCopier(text, rows, growth, use),
        package.main: lambda text: _BookCopier(text, place, growth),
    }
    if growth.table:
        copiers[growth.table.part] = lambda text: _TableCopier(text, growth)

    def used_texts(text: TextIO) -> Copier:
        return TextsCopier(text, use.kept | used_elsewhere(package, sheet.part))

    texts = package.related(package.main, "sharedStrings").values()
    with zipfile.ZipFile(out, "w") as new:
        for part in package.zip.namelist():
            if part not in texts:
                _copy_part(package.zip, new, part, copiers.get(part))
        for part in texts:  # Last, when it is known which of them are still used.
            _copy_part(package.zip, new, part, used_texts if use.any_replaced else None)


def _copy_part(
    old: zipfile.ZipFile, new: zipfile.ZipFile, name: str, copier: _MakeCopier | None
) -> None:
    part = old.getinfo(name)
    copy = zipfile.ZipInfo(name, part.date_time)
    copy.compress_type, copy.file_size = zipfile.ZIP_DEFLATED, part.file_size
    with old.open(part) as content, new.open(copy, "w") as target:
        if copier:
            with TextIOWrapper(BufferedWriter(_Bounded(target)), "utf-8", newline="") as text:
                copier(text).copy(content)
        else:
            shutil.copyfileobj(content, target)


class _Bounded(RawIOBase):
    """A part that stays within the plain zip format. Not every spreadsheet reads Zip64."""

    def __init__(self, target: IO[bytes]) -> None:
        self.target, self.size = target, 0

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        self.size += len(content)
        if self.size > MOST_PART_BYTES:
            raise TableTooLarge("A sheet holds 2 GiB, unpacked. Write CSV or Parquet.")
        return self.target.write(content)


class _BookCopier(Copier):
    """Widens the name for the sheet's filter, and has formulas worked out again on opening."""

    def __init__(self, out: TextIO, sheet: int, growth: Growth) -> None:
        super().__init__(out)
        self.filter_name = {"name": "_xlnm._FilterDatabase", "localSheetId": str(sheet)}
        self.growth = growth
        self.in_filter_name = self.recalculates = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.in_filter_name = self.filter_name.items() <= attributes.items()
        if tag == "calcPr":
            attributes.update(_RECALCULATE)
            self.recalculates = True
        elif self.depth == 1 and tag in _AFTER_CALCULATION:
            self._ask_to_recalculate()
        super().start(tag, attributes)

    def text(self, content: str) -> None:
        if self.in_filter_name and self.growth.filters and (found := _RANGE_AT_END.search(content)):
            area = self.growth.widened(Area.parse(found[0]))
            content = content[: found.start()] + absolute_coordinate(str(area))
        super().text(content)

    def end(self, tag: str) -> None:
        if self.depth == 0:
            self._ask_to_recalculate()
        super().end(tag)

    def _ask_to_recalculate(self) -> None:
        if not self.recalculates:
            self.add("calcPr", _RECALCULATE)
            self.recalculates = True


class _TableCopier(Copier):
    """Gives a declared table its new columns."""

    def __init__(self, out: TextIO, growth: Growth) -> None:
        super().__init__(out)
        self.growth, self.last_id = growth, 0

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("table", "autoFilter", "sortState") and "ref" in attributes:
            attributes["ref"] = str(self.growth.widened(Area.parse(attributes["ref"])))
        elif tag == "tableColumns" and "count" in attributes:
            attributes["count"] = str(int(attributes["count"]) + len(self.growth.names))
        elif tag == "tableColumn":
            self.last_id = max(self.last_id, int(attributes["id"]))
        super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if tag == "tableColumns":
            for number, name in enumerate(self.growth.names.values(), self.last_id + 1):
                self.add("tableColumn", {"id": str(number), "name": escaped(name)})
        super().end(tag)
