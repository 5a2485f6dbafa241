"""A workbook takes its new cells where they can be seen, and keeps all else."""

import random
from datetime import date, datetime, time, timedelta
from pathlib import Path
from xml.etree.ElementTree import canonicalize
from zipfile import ZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from tests.tables.columns import read_columns
from tests.tables.varied import SEEDS, numbers_of, some_refs
from tests.tables.workbooks import SHEET, change_parts, one_sheet, parts, values, workbook

from likeso.tables.workbook import rewriting

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RUN = ("run", "id.likeso", "t.xlsx", "-o", "o.xlsx", "--overwrite")
FILL = ("fill", "t.xlsx", "-c", "out", "--guess", "-o", "o.xlsx")


def written():
    return openpyxl.load_workbook("o.xlsx").active


def assert_refused(ran, message):
    assert ran.status == 1 and message in ran.err and not Path("o.xlsx").exists()


def add_table(sheet, area, *names, **options):
    sheet.add_table(area, {"columns": [{"header": name} for name in names], **options})


def test_a_workbook_keeps_all_else(likeso):
    with xlsxwriter.Workbook("t.xlsx") as book:
        book.add_worksheet("Notes").write("A1", "Exported by hand")
        sheet = book.add_worksheet("Data")
        sheet.write("A1", "Orders")
        sheet.write_row("B3", ["Ref ", "n", "twice"])
        sheet.write_row("B4", ["a_=1+1", 2])
        sheet.write_formula("D4", "=C4*2", None, 4)
        sheet.write_formula("B6", '="b_"&C6', None, "b_ 007")
        sheet.write_blank("E6", None, book.add_format({"bold": True}))
        sheet.insert_textbox("H2", "A shape")
    assert likeso("run", "id.likeso", "t.xlsx", "-o", "o.xlsx") == (0, "", "")
    with ZipFile("t.xlsx") as old, ZipFile("o.xlsx") as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert sorted(changed) == ["xl/workbook.xml", "xl/worksheets/sheet2.xml"]
    sheet = openpyxl.load_workbook("o.xlsx")["Data"]
    assert [cell.value for cell in sheet[4]] == [None, "a_=1+1", 2, "=C4*2", "=1+1"]
    assert sheet["E4"].data_type == "s" and sheet["E6"].font.bold
    assert read_columns("o.xlsx", ["twice", "number"]) == [
        (4, ("4", "=1+1")),
        (6, ("", " 007")),
    ]


def test_text_that_xml_cannot_hold_comes_back(likeso):
    cells = ["a\x01\rb", "_x000D_", "_x0041\x02", "\uffff"]
    pq.write_table(pa.table({"ref": cells}), "t.parquet")
    assert likeso("run", "same.likeso", "t.parquet", "-o", "o.xlsx").status == 0
    assert [row.cells[0] for row in read_columns("o.xlsx", ["same"])] == cells


def test_an_overwritten_text_leaves_no_trace(likeso):
    rows = [["ref", "number"], ["r_1", "secret"], ["r_2", "also used"], ["r_3", "r_3"]]
    with one_sheet(rows) as (book, _):
        book.add_worksheet("Other").write("A1", "also used")
    assert likeso(*RUN).status == 0
    assert "secret" not in "".join(parts("o.xlsx").values())
    assert values("o.xlsx")[1:] == [("r_1", "1"), ("r_2", "2"), ("r_3", "3")]
    assert openpyxl.load_workbook("o.xlsx")["Other"]["A1"].value == "also used"


def test_a_sheet_can_be_named(likeso):
    book = openpyxl.Workbook()
    for sheet, ref in (book.active, "a_1"), (book.create_sheet("Later"), "a_2"):
        sheet.append(["ref"])
        sheet.append([ref])
    book.save("t.xlsx")
    first = likeso("run", "id.likeso", "t.xlsx")
    assert first.out == "ref,number\na_1,1\n" and "--sheet" in first.err
    assert likeso("run", "id.likeso", "t.xlsx", "--sheet", "later").out == "ref,number\na_2,2\n"
    assert '"Later"' in likeso("run", "id.likeso", "t.xlsx", "--sheet", "x").err


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["ref"], ['="a_1"']], "A2 of t.xlsx has no saved value"),
        ([["ref", "x"], ['="a_1"', 1]], "A2 of t.xlsx has no saved value"),
        ([["ref", "number"], ["a_1", "=1"]], "B2"),
        ([["ref"], *[["a_1"]] * 200, ["a_1", "stray"]], "Row 202"),
    ],
)
def test_a_workbook_that_would_lose_something(likeso, rows, message):
    workbook(rows)
    assert_refused(likeso(*RUN), message)


@pytest.mark.parametrize(
    ("shown", "texts", "cells"),
    [
        ("0.00", ["1.25", "12.75", "3.50"], [1.25, 12.75, 3.5]),
        ("00000", ["90210", "10001", "07030"], [90210, 10001, 7030]),
        ("0%", ["0.25", "0.5", "0.75"], [0.25, 0.5, 0.75]),
        (
            "d mmm yy",
            ["2024-02-03", "2023-11-30", "2020-01-01"],
            [45325, 45260, datetime(2020, 1, 1)],
        ),
        (
            "[h]:mm:ss",
            ["30:00:00", "6:00:00", "1:00:05"],
            [1.25, 0.25, timedelta(hours=1, seconds=5)],
        ),
        ("@", ["007", "12", "5"], ["007", "12", "5"]),
    ],
)
def test_new_cells_have_the_type_and_format_of_the_typed_ones(likeso, shown, texts, cells):
    with one_sheet([["ref", "out"], *([text] for text in texts)]) as (book, sheet):
        sheet.write_column("B2", cells[:2], book.add_format({"num_format": shown}))
    assert likeso(*FILL).status == 0
    assert (written()["B4"].value, written()["B4"].number_format) == (cells[2], shown)


def test_a_table_grows_and_its_totals_get_nothing(likeso):
    with one_sheet([[], ["r_1", 1, "", "", "A note"], ["r_2", 2], ["r_total"]]) as (_, sheet):
        add_table(sheet, "A1:B4", "ref", "n", total_row=True)
    assert likeso(*RUN) == (0, "", "")
    table = written().tables["Table1"]
    assert (table.ref, table.autoFilter.ref) == ("A1:C4", "A1:C3")
    assert [(each.id, each.name) for each in table.tableColumns][1:] == [(2, "n"), (3, "number")]
    assert [cell.value for cell in written()["C"]] == ["number", "1", "2", None]
    assert likeso("run", "id.likeso", "t.xlsx").out.endswith(",2\nr_total,,,,,\n")


def test_a_table_below_is_left_alone(likeso):
    with one_sheet([[], ["r_1"], [], [], ["r_2"]]) as (_, sheet):
        add_table(sheet, "A1:A2", "ref")
        add_table(sheet, "A4:B5", "other", "n")
    assert '"Table1"' in likeso(*RUN).err
    assert [cell.value for cell in written()["B"]] == ["number", "1", None, "n", None]


@pytest.mark.parametrize("beside", ["B1", "B3"])
def test_a_table_with_no_room_to_grow(likeso, beside):
    with one_sheet([[], ["r_1"], ["r_2"]]) as (_, sheet):
        add_table(sheet, "A1:A3", "ref")
        sheet.write(beside, "mine")
    assert_refused(likeso(*RUN), '"Table1" cannot grow')


def test_a_table_from_a_query(likeso):
    with one_sheet([[], ["r_1"]]) as (_, sheet):
        add_table(sheet, "A1:A2", "ref")
    change_parts(
        lambda _, xml: xml.replace(" displayName=", ' tableType="queryTable" displayName=')
    )
    assert_refused(likeso(*RUN), '"Table1" takes its columns from a query')


def test_a_filter_grows(likeso):
    with one_sheet([["ref"], ["r_1"]]) as (_, sheet):
        sheet.autofilter("A1:A2")
    assert likeso(*RUN).status == 0
    assert written().auto_filter.ref == "A1:B2"
    assert "Sheet1!$A$1:$B$2" in parts("o.xlsx")["xl/workbook.xml"]


@pytest.mark.parametrize(("merged", "column"), [("B1:C1", "D"), ("B3:D3", "E")])
def test_a_new_column_lies_clear_of_merges(likeso, merged, column):
    with one_sheet([["ref", "note"], ["r_1"], ["r_2"]]) as (_, sheet):
        sheet.merge_range(merged, "note", None)
    assert likeso(*RUN).status == 0
    assert [cell.value for cell in written()[column]] == ["number", "1", "2"]


def test_a_merged_output_takes_one_value(likeso):
    for second in "r_2", "r_1":
        with one_sheet([["ref", "number"], ["r_1"], [second]]) as (_, sheet):
            sheet.merge_range("B2:B3", "", None)
        if second == "r_2":
            assert_refused(likeso(*RUN), "B3 would be hidden in the merged cells B2:B3")
    assert likeso(*RUN).status == 0 and written()["B2"].value == "1"


def test_rows_that_only_a_merge_fills_get_their_output(likeso):
    with one_sheet([["ref"], [], [], [], ["r_2"]]) as (_, sheet):
        sheet.merge_range("A2:A4", "r_1", None)
    assert likeso(*RUN).status == 0
    assert [cell.value for cell in written()["B"]] == ["number", "1", "1", "1", "2"]


def test_a_new_column_is_not_hidden(likeso):
    with one_sheet([["ref"], ["r_1"]]) as (_, sheet):
        sheet.set_column("B:XFD", None, None, {"hidden": True})
    assert likeso(*RUN).status == 0
    columns = written().column_dimensions
    assert (columns["B"].hidden, columns["C"].hidden, columns["C"].max) == (False, True, 16_384)


def test_an_array_formula_is_never_overwritten(likeso):
    with one_sheet([["ref", "out"], ["ab"], ["cd"], ["ef"]]) as (_, sheet):
        sheet.write_array_formula("B2:B4", '{=IF(ROW(A2:A4)<4,UPPER(A2:A4),"")}', None, "AB")
        sheet.write("B3", "CD")
        sheet.write_string("B4", "")
    assert_refused(likeso(*FILL), "B4 holds a formula")


@pytest.mark.parametrize(
    ("header", "cell", "message"),
    [
        ("ref" + ",c" * 16_383, "r_1", "16,384 columns"),
        ("ref", "r_" + "👍" * 16_383, "A2 is longer"),
    ],
    ids=["columns", "characters"],
)
def test_past_a_workbooks_limits(likeso, header, cell, message):
    Path("t.csv").write_text(f"{header}\n{cell}\n", encoding="utf-8")
    assert_refused(likeso("run", "id.likeso", "t.csv", "-o", "o.xlsx"), message)


def test_no_room_for_a_column_or_for_the_xml(likeso, monkeypatch):
    with one_sheet([["ref"], ["r_1"]]) as (_, sheet):
        sheet.write("XFD1", "far")
    assert_refused(likeso(*RUN), "16,384 columns")
    workbook([["ref"], *[["r_1"]] * 500])
    monkeypatch.setattr(rewriting, "MOST_PART_BYTES", 20_000)
    assert_refused(likeso(*RUN), "2 GiB")


CELLS = [
    *[
        ("007", "@"),
        (" é\n<&> ", ""),
        (True, ""),
        (None, "0%"),
        (0.1 + 0.2, "0.00"),
        (2134, "00000"),
    ],
    *[(date(2024, 2, 3), 31), (time(9, 5), "h:mm"), (timedelta(hours=30), "[h]:mm")],
    *[("=1+1", ""), ("https://example.org/", "")],
]
FEATURES = [
    lambda sheet, top: sheet.freeze_panes(top + 1, 1),
    lambda sheet, top: sheet.set_row(top + 1, 30, None, {"level": 1, "hidden": True}),
    lambda sheet, top: sheet.write_comment(top, 1, "A comment"),
    lambda sheet, top: sheet.data_validation("B9", {"validate": "list", "source": ["a", "b"]}),
    lambda sheet, top: sheet.conditional_format("B1:B9", {"type": "data_bar", "data_bar_2010": 1}),
    lambda sheet, top: sheet.add_sparkline("K1", {"range": "B1:B9"}),
    lambda sheet, top: sheet.insert_textbox("H2", "A shape"),
    lambda sheet, top: sheet.set_header("&LA header"),
]


def write_varied(dice, refs):
    """Gives the header's row, from 1. The table is four columns wide."""
    top, names = dice.choice([0, 3]), ["a", "b", "c", "ref"]
    options = {"date_1904": dice.random() < 0.3}
    with xlsxwriter.Workbook("t.xlsx", options) as book:
        sheet = book.add_worksheet("It's data")
        book.add_worksheet("Sums").write_formula("A1", "=COUNTA('It''s data'!D:D)", None, 9)
        if top:
            sheet.merge_range("A1:G1", "A report", book.add_format({"bold": True}))
        sheet.write_row(top, 0, names, book.add_format({"italic": True}))
        for row, ref in enumerate(refs, top + 1):
            sheet.write(row, 3, ref)
            for column, (value, shown) in enumerate(dice.sample(CELLS, 3)):
                sheet.write(row, column, value, book.add_format({"num_format": shown}))
        area = f"A{top + 1}:D{top + len(refs) + 1}"
        dice.choice([sheet.autofilter, lambda area: add_table(sheet, area, *names), str])(area)
        for feature in dice.sample(FEATURES, 4):
            feature(sheet, top)
    return top + 1


def all_but_column_e(sheet):
    cells = [cell for row in sheet.iter_rows(max_col=4) for cell in row]
    return [(cell.value, cell.style_id, cell.hyperlink, cell.comment) for cell in cells]


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
@pytest.mark.parametrize("seed", SEEDS)
def test_xlsxwriter_round_trip(likeso, seed):
    dice = random.Random(seed)
    refs = some_refs(dice)
    header = write_varied(dice, refs)
    assert likeso(*RUN).status == 0
    before, after = openpyxl.load_workbook("t.xlsx").active, written()
    assert all_but_column_e(after) == all_but_column_e(before)
    column = [cell.value for cell in after["E"]][header - 1 : header + len(refs)]
    assert column == ["number", *numbers_of(refs)]
    assert after.cell(header, 5).style_id == after.cell(header, 4).style_id
    old, new = parts("t.xlsx"), parts("o.xlsx")
    changed = {name for name in {*old, *new} if old[name] != new[name]}
    assert changed <= {"xl/workbook.xml", SHEET, "xl/tables/table1.xml"}
    assert around_the_cells(new[SHEET]) == around_the_cells(old[SHEET])


def around_the_cells(xml):
    return canonicalize(
        xml, exclude_tags={MAIN + tag for tag in ("sheetData", "dimension", "autoFilter")}
    )
