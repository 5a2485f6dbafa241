"""Makes workbooks, and looks into them."""

from contextlib import contextmanager
from zipfile import ZipFile

import openpyxl
import xlsxwriter

SHEET = "xl/worksheets/sheet1.xml"


@contextmanager
def one_sheet(rows):
    """Writes `t.xlsx` with XlsxWriter, when the block ends."""
    with xlsxwriter.Workbook("t.xlsx") as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
        yield book, sheet


def workbook(rows, name="t.xlsx"):
    """With openpyxl, which saves no value for a formula."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)


def values(name):
    return list(openpyxl.load_workbook(name).active.values)


def parts(name):
    with ZipFile(name) as book:
        return {part: book.read(part).decode() for part in book.namelist()}


def change_parts(change):
    """Rewrites each part of `t.xlsx`, given its name and its XML."""
    old = parts("t.xlsx")
    with ZipFile("t.xlsx", "w") as book:
        for part, xml in old.items():
            book.writestr(part, change(part, xml))
