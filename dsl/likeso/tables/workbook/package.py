"""The parts of a workbook, and what its sheets share: texts, styles and the first day.

Names are matched without their namespace, which is all that sets a Strict workbook apart.
"""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import BinaryIO, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from likeso.tables.errors import UnreadableTable
from likeso.tables.workbook.values import NumberFormat, number_format, unescaped

# XlsxWriter and openpyxl, which work out no formula, both claim this version of Excel.
_LIBRARY_CALCULATION = "124519"
# How Office's older container starts. An encrypted workbook is kept in one too.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"


class Sheet(NamedTuple):
    title: str
    part: str
    visible: bool
    active: bool


def open_zip(file: BinaryIO, name: str) -> ZipFile:
    if file.read(len(_OLD_CONTAINER)) == _OLD_CONTAINER:
        raise UnreadableTable(
            f"{name} has a password, or is a renamed .xls file. "
            "Save it as .xlsx, without a password."
        )
    return ZipFile(file)


class Package:
    def __init__(self, parts: ZipFile) -> None:
        self.zip = parts
        self._parts = {name.lower(): name for name in self.zip.namelist()}
        [self.main] = self.related("", "officeDocument").values()
        self._book = self.tree(self.main)
        from_1904 = self._setting("workbookPr", "date1904") in ("1", "true")
        self.epoch = MAC_EPOCH if from_1904 else WINDOWS_EPOCH
        self.is_from_a_library = self._setting("calcPr", "calcId") == _LIBRARY_CALCULATION

    def _setting(self, element: str, attribute: str) -> str | None:
        found = self._book.iterfind(f".//{{*}}{element}[@{attribute}]")
        return next((each.get(attribute) for each in found), None)

    def tree(self, part: str) -> Element:
        with self.zip.open(part) as content:
            return parse(content).getroot()

    def each(self, part: str, tag: str) -> Iterator[Element]:
        """The elements of one name in a part that may be large, each emptied after its turn."""
        with self.zip.open(part) as content:
            ending = "}" + tag
            for _, element in iterparse(content):
                if element.tag.endswith(ending):
                    yield element
                    element.clear()

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part refers to, by the name of the reference."""
        folder, name = posixpath.split(part)
        listing = self._parts.get(posixpath.join(folder, "_rels", f"{name}.rels").lower())
        found = {}
        for link in self.tree(listing) if listing else ():
            path = posixpath.normpath(posixpath.join("/", folder, unquote(link.attrib["Target"])))
            target = self._parts.get(path.lstrip("/").lower())
            if target and link.attrib["Type"].endswith("/" + kind):
                found[link.attrib["Id"]] = target
        return found

    @cached_property
    def sheets(self) -> dict[int, Sheet]:
        """The sheets of cells, by their place among all sheets."""
        parts = self.related(self.main, "worksheet")
        active = int(self._setting("workbookView", "activeTab") or 0)
        return {
            place: Sheet(
                unescaped(sheet.attrib["name"]),
                parts[link],
                visible=sheet.get("state", "visible") == "visible",
                active=place == active,
            )
            for place, sheet in enumerate(self._book.iterfind("{*}sheets/{*}sheet"))
            for key, link in sheet.items()
            if key.endswith("}id") and link in parts
        }

    @cached_property
    def texts(self) -> list[str]:
        parts = self.related(self.main, "sharedStrings").values()
        return [text_of(item) for part in parts for item in self.each(part, "si")]

    @cached_property
    def formats(self) -> dict[int, NumberFormat]:
        """The number format of each style."""
        formats = {}
        for styles in map(self.tree, self.related(self.main, "styles").values()):
            custom = {
                int(each.attrib["numFmtId"]): each.attrib["formatCode"]
                for each in styles.iterfind("{*}numFmts/{*}numFmt")
            }
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                formats[index] = number_format(int(style.get("numFmtId", 0)), custom)
        return formats


def text_of(item: Element) -> str:
    """A text, which may come in runs of several fonts. Its phonetic guide is no part of it."""
    runs = []
    for child in item:
        if child.tag.endswith("}t"):
            runs.append(unescaped(child.text or ""))
        elif child.tag.endswith("}r"):
            runs.append(text_of(child))
    return "".join(runs)
