"""Writes a table of another format as a workbook of one sheet."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from io import BytesIO
from itertools import chain
from typing import Any, BinaryIO
from zipfile import ZipFile

import openpyxl

from likeso.tables.table import Columns
from likeso.tables.workbook.areas import check_room
from likeso.tables.workbook.growing import Growth
from likeso.tables.workbook.package import Package
from likeso.tables.workbook.rewriting import copy_workbook
from likeso.tables.workbook.sheet_xml import NewCell, NewRow
from likeso.tables.workbook.values import stored

# A datetime is a date too, so it comes first.
_NUMBER_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def write(out: BinaryIO, names: Sequence[str], batches: Iterable[Columns]) -> None:
    blank, book = BytesIO(), openpyxl.Workbook()
    sheet = book.worksheets[0]
    styles = {}
    for column, (kind, shown) in enumerate(_NUMBER_FORMATS.items(), 1):
        sheet.cell(1, column).number_format = shown
        styles[kind] = sheet.cell(1, column).style_id
    sheet.delete_rows(1)
    book.save(blank)
    package = Package(ZipFile(blank))

    def cell(value: Any) -> NewCell:
        style = next((style for kind, style in styles.items() if isinstance(value, kind)), 0)
        return NewCell(stored(value, package.epoch), style)

    def rows() -> Iterator[NewRow]:
        data = chain([names], (row for each in batches for row in zip(*each, strict=True)))
        for number, row in enumerate(data, 1):
            check_room(number, len(row))
            yield number, dict(enumerate(map(cell, row), 1))

    copy_workbook(package, out, package.sheets[0], rows(), Growth())
