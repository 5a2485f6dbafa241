import os
import subprocess
import sys
from pathlib import Path

import pytest
from tests.tables.columns import read_columns

from likeso import tables
from likeso.tables import columns, read_header

CLEAN = "id,Full Name,city\n007,José Müller,Köln\n1.10,NA,Zürich\n"
ROWS = [("José Müller", "007"), ("NA", "1.10")]
TITLE = "People report,,\n,,\n"


def read(content, *names, name="t.csv"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [row.cells for row in read_columns(name, names)]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",\n", "\n,,\n", "\n \n")),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        CLEAN.rstrip(),
        TITLE + CLEAN,
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("city", "city\0\0"),
        "id\n\n" + CLEAN,
        "Made on 3 May, 2024\n\n" + CLEAN.replace(",", ";"),
        "# source: a, b, c, d\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("id,Full Name", " ID ,full_name"),
        CLEAN.replace("Köln", '"Köln,\n""Süd"""'),
        CLEAN.replace(",Köln", ""),
        CLEAN.replace("Köln", 'a 5" disk'),
        CLEAN.replace(",", "\t").replace("Köln", '"Big" Apple'),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(content):
    assert read(content, "Full Name", "id") == ROWS


def test_an_encoding_that_shows_late_in_the_file():
    content = ("name\n" + "Ada Lovelace\n" * 20_000 + "Jürgen Weiß\n").encode("cp1252")
    assert read(content, "name")[-1] == ("Jürgen Weiß",)


def test_commas_in_a_lone_column_are_text():
    assert read("name\nLovelace, Ada\nTuring, Alan\n", "name")[0] == ("Lovelace, Ada",)


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    Path("t.csv").write_text('Title\n\na,b\n"x\ny",1\n\nz,2\n')
    assert read_columns("t.csv", ["a"]) == [(4, ("x\ny",)), (6, ("z",))]


def test_json_values_are_read_as_typed():
    lines = '{"a": 1.10}\n{"a": null}\n\n{"b": 1}\n{"a": true}\n{"a": [1.50, "é"]}\n'
    found = read(lines, "a", name="t.jsonl")
    assert found == [("1.10",), (None,), (None,), ("true",), ('[1.50, "é"]',)]


@pytest.mark.parametrize("above", ["", TITLE, "Report\n", "# a, b\n", "sep=,\n"])
def test_the_header_alone(above):
    Path("t.csv").write_text(above + CLEAN, encoding="utf-8")
    assert read_header("t.csv") == ["id", "Full Name", "city"]


def test_an_exact_name_wins_over_one_in_another_case():
    assert read("Name,name\nA,b\n", "name", "Name") == [("b", "A")]


def test_a_cell_that_holds_a_missing_columns_name_is_no_header():
    with pytest.raises(tables.UnknownColumn):
        read("id,channel\n1,post\n2,email\n3,post\n", "email")


def test_an_unknown_column_has_a_suggestion():
    with pytest.raises(tables.UnknownColumn, match='Did you mean "city"') as raised:
        read(TITLE + CLEAN, "citty")
    assert raised.value.name == "citty" and 'Did you mean "city"?' in str(raised.value)


@pytest.mark.parametrize(
    ("name", "content", "error", "message"),
    [
        ("t.csv", "a,b,a\n1,2,3\n", tables.AmbiguousColumn, "Columns 1 and 3"),
        ("t.csv", "a,b\n1,2\n1,2,3\n", tables.UnreadableTable, "Row 3 .* has 3 cells"),
        ("t.csv", 'a,b\n1,2\n"1,2\n3,4\n', tables.UnreadableTable, "Row 3 .* quote"),
        ("t.csv", '"a,b\n', tables.UnreadableTable, "Row 1 .* quote"),
        ("t.csv", "", tables.UnreadableTable, "empty"),
        ("t.csv", "\ufeff\n", tables.UnreadableTable, "empty"),
        ("t.csv", b"PK\3\4\0\0", tables.UnreadableTable, "not CSV"),
        ("t.jsonl", '{"a": 1}\n{"a": }\n', tables.UnreadableTable, "Line 2"),
        ("t.jsonl", '[{"a": 1}]\n', tables.UnreadableTable, "Line 1"),
        ("t.jsonl", '{"a": ' + "[" * 9999 + "]" * 9999 + "}", tables.UnreadableTable, "deep"),
        ("t.xlsx", "a\n1\n", tables.UnreadableTable, "workbook"),
        ("t.parquet", "a\n1\n", tables.UnreadableTable, "Parquet"),
        ("t.xls", "a\n1\n", tables.UnreadableTable, "Use .xlsx"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gives_its_cause(name, content, error, message):
    with pytest.raises(error, match=message):
        read(content, "a", name=name)


def test_a_path_names_one_local_file():
    assert read("a\n1\n", "a", name="[t].csv") == [("1",)]
    for path in "*.csv", "gone/t.csv", "a\0b":
        with pytest.raises(tables.MissingTable):
            read_header(path)


@pytest.mark.parametrize("make", [os.mkdir, getattr(os, "mkfifo", os.mkdir)])
def test_only_a_regular_file_is_opened(make):
    make("t.csv")
    with pytest.raises(tables.NotARegularFile):
        read_columns("t.csv", ["a"])


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_ROWS"])
def test_a_table_past_a_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(columns, limit, 1)
    with pytest.raises(tables.TableTooLarge):
        read(CLEAN, "id")


def test_an_endless_row_is_refused():
    with pytest.raises(tables.TableTooLarge, match="A row"):
        read("a," * 6_000_000, "a")


def test_a_csv_loads_no_other_formats_library():
    Path("t.csv").write_text("a\n1\n")
    code = "import sys, likeso.tables as t; t.read_table('t.csv', 'a'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pyarrow", "openpyxl", "polars", "pandas", "numpy"} & set(loaded)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("José Müller de São Tomé", "cp1252"),
        ("Jānis Bērziņš", "cp1257"),
        ("Łukasz Żółć i Małgorzata Wiśniewska", "cp1250"),
        ("Иван Петров", "cp1251"),
        ("Zoë", "utf-8"),
    ],
)
def test_a_short_file_in_a_code_page(name, encoding):
    assert read(f"name,n\n{name},1\n".encode(encoding), "name") == [(name,)]


@pytest.mark.parametrize("header", ["name\u200b", "\u200ename", "\ufeff\ufeffname"])
def test_invisible_characters_in_a_header(header):
    assert read(f"{header},n\nAda,1\n", "name") == [("Ada",)]
