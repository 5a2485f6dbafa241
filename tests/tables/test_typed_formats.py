"""Parquet and workbooks keep their types, and one rule gives a typed cell's text."""

import json
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from tests.tables.columns import read_columns
from tests.tables.workbooks import values, workbook

from likeso.tables.cells import as_typed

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


@pytest.mark.parametrize(("cell", "text"), TEXTS)
def test_a_typed_cell_has_the_same_text_in_both(cell, text):
    workbook([["a"], [cell]])
    pq.write_table(pa.table({"a": [cell]}), "t.parquet")
    assert [read_columns(name, ["a"])[0].cells for name in ("t.xlsx", "t.parquet")] == [(text,)] * 2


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


def test_a_column_of_numbers_takes_any_plain_number():
    assert [as_typed(text, {int}) for text in ("3.50", "-4", "007", "1,5")] == [
        3.5,
        -4,
        "007",
        "1,5",
    ]
    assert as_typed("3.50", {int, str}) == "3.50"
    assert as_typed("-26:00:05", {timedelta}) == -timedelta(hours=26, seconds=5)


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.parquet"])
def test_every_command_reads_the_same_table(likeso, name):
    refs = ["ORD_12", "RET_345", "ORD_6", "X_78"]
    frame = pd.DataFrame({"ref": refs, "n": [1.5, 2, 3, 4], "id": ["12", "345", None, None]})
    writers = {".csv": frame.to_csv, ".xlsx": frame.to_excel, ".parquet": frame.to_parquet}
    writers[Path(name).suffix](name, index=False)
    ran = likeso("run", "id.likeso", name, "-o", "run.jsonl")
    filled = likeso("fill", name, "-c", "id", "--guess", "-o", "fill.jsonl")
    assert (ran.status, filled.status) == (0, 0)
    for made, column in ("run.jsonl", "number"), ("fill.jsonl", "id"):
        assert [row.cells[0] for row in read_columns(made, [column])] == ["12", "345", "6", "78"]
    assert [row.cells[0] for row in read_columns(name, ["ref"])] == refs
    firsts = {each["name"]: each["first"] for each in json.loads(likeso("new", name, "--list").out)}
    assert firsts == {"ref": "ORD_12", "n": "1.5", "id": "12"}
