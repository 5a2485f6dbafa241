"""Parquet and workbooks keep their types, and one rule gives a typed cell's text."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from likeso.tables import read_columns

TEXTS = [
    (12, "12"),
    (12.0, "12"),
    (1.1, "1.1"),
    (1e-7, "0.0000001"),
    (1e21, "1000000000000000000000"),
    (True, "true"),
    (date(2024, 2, 3), "2024-02-03"),
    (datetime(2024, 2, 3), "2024-02-03 00:00:00"),
    (datetime(2024, 2, 3, 9, 5), "2024-02-03 09:05:00"),
    (time(9, 5), "09:05:00"),
    (timedelta(hours=26, seconds=5), "26:00:05"),
]


def workbook(rows, name="t.xlsx"):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)


def values(name, **options):
    return list(openpyxl.load_workbook(name, **options).active.values)


@pytest.mark.parametrize(("cell", "text"), TEXTS)
def test_a_typed_cell_has_the_same_text_in_both(cell, text):
    workbook([["a"], [cell]])
    pq.write_table(pa.table({"a": [cell]}), "t.parquet")
    assert [read_columns(name, ["a"])[0].cells for name in ("t.xlsx", "t.parquet")] == [(text,)] * 2


@pytest.mark.parametrize(
    ("array", "text"),
    [
        (pa.array([1.1], pa.float32()), "1.1"),
        (pa.array([float("nan")]), None),
        (pa.array([Decimal("1.10")]), "1.10"),
        (pa.array([1_000_000_001], pa.timestamp("ns", "UTC")), "1970-01-01 00:00:01+00:00"),
        (pa.array(["x"]).dictionary_encode(), "x"),
        (pa.array([{"k": [1]}]), '{"k": [1]}'),
    ],
)
def test_parquets_other_types(array, text):
    pq.write_table(pa.table({"a": array}), "t.parquet")
    assert read_columns("t.parquet", ["a"])[0].cells == (text,)


def test_parquet_keeps_types_and_metadata(likeso):
    before = pa.table(
        {
            "ref": pa.array(["a_1", None]).dictionary_encode(),
            "small": pa.array([1, None], pa.uint8()),
            "money": pa.array([Decimal("1.10"), None]),
            "when": pa.array([1, 2], pa.timestamp("ns", "Europe/Paris")),
            "map": pa.array([[("k", 1)], []], pa.map_(pa.string(), pa.int8())),
        },
        metadata={"origin": "test"},
    )
    pq.write_table(before, "t.parquet")
    before = pq.read_table("t.parquet")
    assert likeso("run", "id.likeso", "t.parquet", "-o", "t.parquet").status == 0
    after = pq.read_table("t.parquet")
    assert after.drop_columns("number").equals(before, check_metadata=True)
    assert after["number"].to_pylist() == ["1", None]


@pytest.mark.parametrize("numbers", [[7, 8], []])
def test_an_overwritten_parquet_column_becomes_text(likeso, numbers):
    refs = pa.array(["a_x", "b"][: len(numbers)], pa.string())
    pq.write_table(pa.table({"number": pa.array(numbers, pa.int8()), "ref": refs}), "t.parquet")
    likeso("run", "id.likeso", "t.parquet", "-o", "o.parquet", "--overwrite")
    column = pq.read_table("o.parquet")["number"]
    assert (column.type, column.to_pylist()) == (pa.string(), ["x", "8"][: len(numbers)])


def test_a_workbook_keeps_all_else(likeso):
    with xlsxwriter.Workbook("t.xlsx") as book:
        book.add_worksheet("Notes").write("A1", "Exported by hand")
        sheet = book.add_worksheet("Data")
        sheet.write("A1", "Orders")
        sheet.write_row("B3", ["Ref ", "n", "twice"])
        sheet.write_row("B4", ["a_=1+1", 2])
        sheet.write_formula("D4", "=C4*2", None, 4)
        sheet.write_formula("B6", '="b_"&C6', None, "b_ 007\x01")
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
        (6, ("", " 007\x01")),
    ]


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
        ([["ref", "number"], ["a_1", "=1"]], "B2 holds a formula"),
        ([["ref"], *[["a_1"]] * 200, ["a_1", "stray"]], "Row 202"),
    ],
)
def test_a_workbook_that_would_lose_something(likeso, rows, message):
    workbook(rows)
    ran = likeso("run", "id.likeso", "t.xlsx", "-o", "o.xlsx", "--overwrite")
    assert ran.status == 1 and message in ran.err and not Path("o.xlsx").exists()


def test_csv_cells_stay_text_in_other_formats(likeso):
    Path("t.csv").write_text("ref,id\na_=1+1,007\n")
    for name in "o.xlsx", "o.parquet":
        likeso("run", "id.likeso", "t.csv", "-o", name)
        assert read_columns(name, ["id", "number"])[0].cells == ("007", "=1+1")


def test_types_cross_between_parquet_and_a_workbook(likeso):
    cells = ["a_1", 1.5, datetime(2024, 2, 3, 9), 10**18 + 1, datetime(2024, 2, 3, tzinfo=UTC)]
    pq.write_table(pa.table([[cell] for cell in cells], ["ref", *"bcde"]), "t.parquet")
    likeso("run", "id.likeso", "t.parquet", "-o", "o.xlsx")
    wanted = (*cells[:3], "1000000000000000001", "2024-02-03 00:00:00+00:00", "1")
    assert values("o.xlsx")[1] == wanted
    likeso("run", "same.likeso", "o.xlsx", "-o", "o.parquet")
    assert tuple(pq.read_table("o.parquet").to_pylist()[0].values()) == (*wanted, "a_1")


def test_a_column_of_mixed_types_is_text_in_parquet(likeso):
    workbook([["ref", "x", "y"], ["a_1", 1, date(2024, 2, 3)], ["a_2", "n/a", 5]])
    likeso("run", "id.likeso", "t.xlsx", "-o", "o.parquet")
    written = pq.read_table("o.parquet").to_pydict()
    assert (written["x"], written["y"]) == (["1", "n/a"], ["2024-02-03", "5"])
