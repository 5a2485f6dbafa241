"""A CSV is read as the table that a person sees, and in one way at every size."""

import csv
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from likeso.language.lines import split_lines
from likeso.tables import UnreadableTable, read_header, read_table, text
from likeso.tables.delimited.dialect import Dialect
from likeso.tables.delimited.even_rows import even_columns

PEOPLE = "id,name,town\n1,Mina Holt,Bath\n2,Omar Reed,Hull\n"
PHONES = "name,phone\nMina Holt,555.0101\nOmar Reed,555.0102\n"


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Ware;Preis;Menge\nTee;3,50;1,5\nReis;2,10;2,0\n", "Ware Preis Menge"),
        ("Liste\n\nWare;Preis\nTee, grün;3,50\nReis, wild;2,10\n", "Ware Preis"),
        ("Ware\tPreis\nTee\t3,50\nReis\t2,10\n", "Ware Preis"),
        ("Ware;Preis,netto\nTee;3,50\nReis;2,10\n", "Ware Preis,netto"),
        ("id,tags\n1,a;b;c\n2,d;e;f\n", "id tags"),
        ("id,path\n1,a|b\n2,c|d\n", "id path"),
        ("name\nHolt, Mina\nReed, Omar\n", "name"),
        ("name\nMina\nReed,Omar\nLi\nBo\n", "name"),
        ("price\n3,50\n2,10\n", "price"),
        ("price\n7\n\n3,50\n", "price"),
        ("Prices\ncoin,24h\nAlpha,2\n", "coin 24h"),
        ("Source:,Survey\nid,name,town,1st\n1,Mina,Bath,7\n", "id name town 1st"),
        ("Sales\ncountry,2023,2024\nPeru,1,2\n", "country 2023 2024"),
        ("Source:,Survey\nTaken:,2024-05-06\n\n" + PEOPLE, "id name town"),
        ("Source:,Survey\n" + PHONES, "name phone"),
        ("Source,Survey\nTaken,2024-05-06\n\n" + PHONES, "name phone"),
        ("Source,Survey,\nSeason,Autumn,\n,,\n" + PEOPLE, "id name town"),
        ("Source,Survey\n" + PEOPLE, "id name town"),
        (",name,town\n0,Mina,Bath\n1,Omar,Hull\n", "name town"),
        ("name,town,\nMina,Bath,new\nOmar,Hull,old\n", "name town"),
        ("name,age\nMina,31\n\nOmar,unknown\nLi,45\n", "name age"),
        ("Name:,Town:\nMina,Bath\nOmar,Hull\n", "Name: Town:"),
    ],
)
def test_the_header_that_a_person_sees(content, names):
    Path("t.csv").write_text(content, encoding="utf-8")
    assert read_header("t.csv") == names.split()


@pytest.mark.parametrize("table", [PEOPLE, PHONES])
@pytest.mark.parametrize(
    "notes", ["Name,Survey,\nSeason,Autumn,\n,,\n", "Name,Survey\n\n", '"Draft" copy\n\n']
)
def test_a_note_that_holds_the_wanted_name_is_no_header(notes, table):
    Path("t.csv").write_text(notes + table)
    assert read_table("t.csv", ["name"]).rows == [("Mina Holt",), ("Omar Reed",)]


def test_a_row_of_data_that_holds_the_wanted_name_is_no_header():
    Path("t.csv").write_text("name,type\nid,number\ntown,text\n,\nname,text\nage,number\n")
    assert len(read_table("t.csv", ["name"]).rows) == 4


QUOTES = [
    ("t.tsv", 'a\t"\nb\t"\nc\t7\n', ['"', '"', "7"]),
    ("t.tsv", 'a\t"Big Al\nb\t5"\n', ['"Big Al', '5"']),
    ("t.tsv", 'a\t"two\nlines"\nb\t"x ""y"""\n', ["two\nlines", 'x "y"']),
    ("t.csv", 'a,"\nb,"\nc,7\n', ['"', '"', "7"]),
    ("t.csv", 'a,"Mill Lane\nBath, Avon"\n', ["Mill Lane\nBath, Avon"]),
    ("t.csv", 'a,"Mina" Holt\nb,"x, y"\n', ['"Mina" Holt', "x, y"]),
    ("t.csv", 'a,"x, y" \nb,5" disk\n', ["x, y", '5" disk']),
    ("t.csv", 'a,"say \\"hi\\", ok"\nb,C:\\temp\nc,"\\\\"\n', ['say "hi", ok', "C:\\temp", "\\"]),
    ("t.csv", 'a,"x\\", y"\n', ['x", y']),
    ("t.csv", 'a,"C:\\temp\\"\nb,"\\""x"\n', ["C:\\temp\\", '\\"x']),
]


@pytest.fixture(params=["small", "large"])
def above(request, monkeypatch):
    """Plain rows to stand first: none, or more than one batch of a file that counts as large."""
    if request.param == "small":
        return 0
    monkeypatch.setattr("likeso.tables.delimited.table.LARGE_BYTES", 0)
    monkeypatch.setattr(text, "BATCH_CHARACTERS", 500)
    return 600


@pytest.mark.parametrize(("name", "rows", "cells"), QUOTES)
def test_quotes_read_alike_at_every_size_and_in_every_command(likeso, above, name, rows, cells):
    content = ("k,ref\n" + "z,z\n" * above).replace(",", "\t" if "tsv" in name else ",") + rows
    Path(name).write_text(content)
    assert [cell for (cell,) in read_table(name, ["ref"]).rows[above:]] == cells
    assert likeso("run", "same.likeso", name, "-o", "o.jsonl").status == 0
    lines = Path("o.jsonl").read_text().splitlines()[above:]
    assert [json.loads(line)["same"] for line in lines] == cells
    assert likeso("run", "same.likeso", name, "-o", name).status == 0
    assert read_table(name, ["ref", "same"]).rows[above:] == [(cell, cell) for cell in cells]


@pytest.mark.parametrize("row", ['a,"say "hi" now"', 'a,"Holt, Mina" (Dr)', 'a,"open\nb,"x, y"'])
def test_quotes_that_could_mean_two_things_are_refused_at_every_size(above, row):
    Path("t.csv").write_text("k,ref\n" + "z,z\n" * above + row + "\n")
    with pytest.raises(UnreadableTable, match=f"Row {above + 2} .* quote"):
        read_table("t.csv", ["ref"])


PIECES = ["a", ",", '"', '""', '"a"', '"a,"', "\n", " "]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.booleans())
def test_csv_and_arrow_agree_with_the_grammar_wherever_they_are_used(body, spaced):
    dialect, source = Dialect(",", spaced), f"x,{body}\n"
    lines = split_lines(source)
    with suppress(csv.Error):
        rows = [row or [""] for row in dialect.reader(lines)]
        assert rows == [record.cells for record in dialect.records(lines)]
    if dialect.is_standard(source) and (
        column := even_columns(source, dialect, (len(lines), 2), [])
    ):
        rows = [list(row) for row in zip(column(0), column(1), strict=True)]
        assert rows == [record.cells for record in dialect.records(lines)]


@pytest.mark.parametrize("encoding", ["cp1257", "cp1251", "mac_roman", "cp850"])
def test_bytes_survive_a_wrong_guess_which_every_command_names(likeso, monkeypatch, encoding):
    monkeypatch.setattr("chardet.detect", lambda *_, **__: {"encoding": "ISO-8859-2"})
    word = {"cp1257": "Bērziņš", "cp1251": "Петров"}.get(encoding, "Müller")
    Path("t.csv").write_bytes(f"ref,out\na_Holt,Holt\nbc_Li,Li\nd_{word},\n".encode(encoding))
    Path("t.txt").write_bytes(f"d_{word}\n".encode(encoding))
    for command in (
        ("run", "id.likeso", "t.csv", "-o", "t.csv"),
        ("new", "t.csv", "--list"),
        ("fill", "t.csv", "-c", "out", "--guess"),
        (
            "fill",
            "t.txt",
            "-e",
            "a_Holt",
            "a_Holt!",
            "-e",
            "b_Li",
            "b_Li!",
            "--guess",
            "-o",
            "t.txt",
        ),
    ):
        assert "as iso8859-2" in likeso(*command).err
    assert Path("t.csv").read_bytes().endswith(f"d_{word},,{word}\n".encode(encoding))
    assert Path("t.txt").read_bytes() == f"d_{word}!\n".encode(encoding)
    assert read_table("t.csv", ["ref"]).guessed == {"encoding": "iso8859-2"}
