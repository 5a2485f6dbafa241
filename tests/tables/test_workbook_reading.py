"""A workbook reads as a spreadsheet shows it."""

import re
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
from tests.tables.columns import read_columns
from tests.tables.workbooks import SHEET, change_parts, one_sheet

from likeso.tables import UnreadableTable


def texts(column="a", name="t.xlsx"):
    return [row.cells[0] for row in read_columns(name, [column])]


@pytest.mark.parametrize(
    ("number", "shown", "text"),
    [
        *[(45325, builtin, "2024-02-03") for builtin in (14, 27, 31, 55, 57, 58, 71)],
        (0.5, 32, "12:00:00"),
        (45325, 'mmmm d"th"', "2024-02-03"),
        (45325, "[$-x-sysdate]dddd, mmmm dd, yyyy", "2024-02-03"),
        (45325, '[$-411]ggge"年"m"月"d"日"', "2024-02-03"),
        (45325, "yyyy-mm-dd hh:mm", "2024-02-03 00:00:00"),
        (45325.5, "yyyy-mm-dd", "2024-02-03 12:00:00"),
        (1.25, "[H]:MM", "30:00:00"),
        (5, '0 "days"', "5"),
        (5, r"[Red]0.0\h;0_m", "5"),
        (-5, "yyyy-mm-dd", "-5"),
        (1e9, "yyyy-mm-dd", "1000000000"),
        (0.1 + 0.7, "General", "0.8"),
    ],
)
def test_a_number_is_what_its_format_makes_it(number, shown, text):
    with one_sheet([["a"]]) as (book, sheet):
        sheet.write("A2", number, book.add_format({"num_format": shown}))
    assert texts() == [text]


def test_days_may_count_from_1904():
    with xlsxwriter.Workbook("t.xlsx", {"date_1904": True, "default_date_format": "d/m/y"}) as book:
        book.add_worksheet().write_column("A1", ["a", date(2024, 2, 3)])
    assert texts() == ["2024-02-03"]


def test_texts_and_saved_values():
    cells = ["a_x000D_b", "Order_x0020_Date", "ax005F_b", "a\rb\x01", " a "]
    with one_sheet([["a"], *([cell] for cell in cells)]) as (book, sheet):
        sheet.write_rich_string("A7", "in ", book.add_format({"bold": True}), "runs")
        sheet.write_formula("A8", "=1/0", None, "#DIV/0!")
        sheet.write_formula("A9", "=1.1*3", None, 1.1 * 3)
    guide = '<rPh sb="0" eb="1"><t>guide</t></rPh></si>'
    change_parts(lambda _, xml: xml.replace("</si>", guide).replace("> a <", ">_x0020_a <"))
    assert texts() == [*cells, "in runs", "#DIV/0!", "3.3"]


def strict(_, xml):
    xml = re.sub(
        r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
        r"purl.oclc.org/ooxml/\1",
        xml,
    )
    return xml.replace('s="1"><v>45325<', 's="1" t="d"><v>2024-02-03<')


def prefixed(name, xml):
    return (
        re.sub("<(/?)(?=[a-z])", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")
        if name == SHEET
        else xml
    )


def without_addresses(name, xml):
    return re.sub(r' r="\w+"', "", xml) if name == SHEET else xml


def with_absolute_links(name, xml):
    return xml.replace('Target="', 'Target="/xl/') if name.endswith("workbook.xml.rels") else xml


@pytest.mark.parametrize("spelling", [strict, prefixed, without_addresses, with_absolute_links])
def test_other_spellings_of_the_xml_are_read_and_written(likeso, spelling):
    with one_sheet([["ref", "a"], ["r_1"]]) as (book, sheet):
        sheet.write("B2", 45325, book.add_format({"num_format": 14}))
    change_parts(spelling)
    assert likeso("run", "id.likeso", "t.xlsx", "-o", "t.xlsx").status == 0
    assert read_columns("t.xlsx", ["a", "number"]) == [(2, ("2024-02-03", "1"))]


def test_a_merged_cell_counts_for_each_of_its_rows():
    with one_sheet([["a"]]) as (_, sheet):
        sheet.merge_range("A2:A4", "north", None)
        sheet.write("A3", "hidden")
        sheet.merge_range("A6:A7", "south", None)
    rows = [(number, cell) for number, (cell,) in read_columns("t.xlsx", ["a"])]
    assert rows == [(2, "north"), (3, "north"), (4, "north"), (6, "south"), (7, "south")]


def test_a_name_that_is_merged_down_is_no_value():
    with one_sheet([["", "sales"], ["", "Q1"], ["x", 1]]) as (_, sheet):
        sheet.merge_range("A1:A2", "a", None)
    assert texts() == ["", "x"]
    assert read_columns("t.xlsx", ["a", "Q1"]) == [(3, ("x", "1"))]


@pytest.mark.parametrize(
    ("active", "column", "title"),
    [("Feb", "ref", "Feb"), ("Notes", "ref", "Jan"), ("Feb", "secret", "Old")],
)
def test_the_visible_and_active_sheet_comes_first_and_is_named(likeso, active, column, title):
    with xlsxwriter.Workbook("t.xlsx") as book:
        for name in "Old", "Jan", "Feb":
            book.add_worksheet(name).write_column("A1", ["ref", name])
        book.add_worksheet("Notes").write("A1", "Exported by hand")
        book.get_worksheet_by_name("Old").write_column("B1", ["secret", "Old"])
        book.get_worksheet_by_name(active).activate()
        book.get_worksheet_by_name("Old").hide()
    Path("p.likeso").write_text(f"transform same({column}) = {column}")
    assert f'sheet "{title}"' in likeso("run", "p.likeso", "t.xlsx").err
    assert texts(column) == [title]


def test_a_formula_that_xlsxwriter_never_worked_out_is_no_zero():
    with one_sheet([["a", "b"], ['="x"', "y"]]):
        pass
    assert texts("b") == ["y"]
    with pytest.raises(UnreadableTable, match=r"A2 of t\.xlsx has no saved value"):
        texts("a")


def test_a_password_is_named():
    Path("t.xlsx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(508))
    with pytest.raises(UnreadableTable, match="password"):
        texts()
