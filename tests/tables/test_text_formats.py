"""CSV and JSON Lines come through `likeso run` byte for byte."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from likeso.tables import text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            'id,ref,x\n007,"a_1",1.10\n12345678901234567890,b_2,NA\n',
            'id,ref,x,number\n007,"a_1",1.10,1\n12345678901234567890,b_2,NA,2\n',
        ),
        ("ref;x\r\na_1,5;1,0\r\na_b;2", "ref;x;number\r\na_1,5;1,0;1,5\r\na_b;2;b"),
        ('"ref","x"\n"a_1",""\n', '"ref","x","number"\n"a_1","","1"\n'),
        ('ref, x\n"a_1,", "p, q"\n', 'ref, x, number\n"a_1,", "p, q", "1,"\n'),
        ('ref,x\n"a_""1\n",\n', 'ref,x,number\n"a_""1\n",,"""1\n"\n'),
        ("Title\n\nref,x\na_1,1\n\n,\n", "Title\n\nref,x,number\na_1,1,1\n\n,,\n"),
        ("ref,x\na_1\na_2,2,,\n", "ref,x,number\na_1,,1\na_2,2,2,,\n"),
        ("ref,x\na_1,1\r\na_2,2\n", "ref,x,number\na_1,1,1\r\na_2,2,2\n"),
        ("ref,x,x\na_1,1,2\n", "ref,x,x,number\na_1,1,2,1\n"),
        ('ref\tx\na_"1"\t"Big" Al\n', 'ref\tx\tnumber\na_"1"\t"Big" Al\t"1"\n'),
        ("ref,x\n", "ref,x,number\n"),
        ("ref,x\n,1\n", "ref,x,number\n,1,\n"),
    ],
)
@pytest.mark.parametrize("large_bytes", [0, 10**9])
def test_only_the_new_cells_differ(likeso, monkeypatch, large_bytes, before, after):
    monkeypatch.setattr("likeso.tables.delimited.table.LARGE_BYTES", large_bytes)
    Path("t.csv").write_bytes(before.encode())
    assert likeso("run", "id.likeso", "t.csv") == (0, after, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding_and_standard_output_is_utf_8(likeso, encoding):
    Path("t.csv").write_bytes("ref,x\na_José,Müller €\n".encode(encoding))
    wanted = "ref,x,number\na_José,Müller €,José\n"
    assert likeso("run", "id.likeso", "t.csv", "-o", "o.csv").status == 0
    assert Path("o.csv").read_bytes() == wanted.encode(encoding)
    assert likeso("run", "id.likeso", "t.csv").out == wanted


def test_an_output_that_the_encoding_lacks(likeso):
    Path("t.csv").write_bytes("ref\nJoão\nInês\nSão Tomé\n".encode("cp1252"))
    Path("p.likeso").write_text('transform p(ref) = ref + "\\u2192"')
    ran = likeso("run", "p.likeso", "t.csv", "-o", "o.csv")
    assert ran.status == 1 and "cp1252" in ran.err and not Path("o.csv").exists()


def test_options_override_what_is_found(likeso):
    Path("t.txt").write_bytes("ref:x\na_é:1\n".encode("cp850"))
    ran = likeso("run", "id.likeso", "t.txt", "--separator", ":", "--encoding", "cp850")
    assert ran == (0, "ref:x:number\na_é:1:é\n", "")
    assert "not an encoding" in likeso("run", "id.likeso", "t.txt", "--encoding", "zip").err
    assert "not all utf-8" in likeso("run", "id.likeso", "t.txt", "--encoding", "utf8").err


CELLS = st.text('a ,;"\r\n\té', max_size=4)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    rows=st.lists(st.tuples(CELLS, CELLS, st.just("z")), max_size=7),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    replace=st.booleans(),
    large=st.booleans(),
)
def test_any_cell_survives(likeso, monkeypatch, rows, separator, quoting, replace, large):
    monkeypatch.setattr(text, "BATCH_CHARACTERS", 9)
    monkeypatch.setattr("likeso.tables.delimited.table.LARGE_BYTES", 0 if large else 10**9)
    with open("t.csv", "w", newline="", encoding="utf-8") as file:
        header = ("ref", "same" if replace else "x", "z")
        csv.writer(file, delimiter=separator, quoting=quoting).writerows([header, *rows])
    ran = likeso("run", "same.likeso", "t.csv", "--overwrite")
    written = list(csv.reader(io.StringIO(ran.out, newline=""), delimiter=separator))
    wanted = [[a, b if b.strip() and not a.strip() else a, z] for a, b, z in rows]
    assert written[1:] == (wanted if replace else [[a, b, z, a] for a, b, z in rows])


def test_json_lines_keep_their_source(likeso):
    before = '{"n": 1.10, "ref": "a_\\u00e9", "e": 1E5}\r\n\r\n{"ref":null}\r\n{ }'
    Path("t.jsonl").write_bytes(before.encode())
    assert likeso("run", "id.likeso", "t.jsonl").out == (
        '{"n": 1.10, "ref": "a_\\u00e9", "e": 1E5, "number": "é"}\r\n\r\n'
        '{"ref":null,"number":null}\r\n{"number":null }'
    )


def test_overwriting_a_key_leaves_nested_ones(likeso):
    line = '{"in": {"number": 0.10}, "number" : [1], "ref": "a_%s"}\n'
    Path("t.jsonl").write_text(line % "\\ud800")
    ran = likeso("run", "id.likeso", "t.jsonl", "--overwrite")
    assert ran.out == line.replace("[1]", '"%s"') % ("\\ud800", "\\ud800")


def test_a_key_that_first_shows_late_is_not_overwritten(likeso):
    Path("t.jsonl").write_text('{"ref": "a_1"}\n' * 3000 + '{"ref": "a_1", "number": 5}\n')
    assert "already has a column" in likeso("run", "id.likeso", "t.jsonl").err


def test_between_text_formats(likeso):
    Path("t.csv").write_text("ref;;ref 2;ref 2\na_1;007;x;y\n")
    likeso("run", "id.likeso", "t.csv", "-o", "o.jsonl")
    assert list(json.loads(Path("o.jsonl").read_text()).values()) == ["a_1", "007", "x", "y", "1"]
    likeso("run", "id.likeso", "t.csv", "-o", "o.tsv")
    assert Path("o.tsv").read_text() == "ref\t\tref 2\tref 2\tnumber\na_1\t007\tx\ty\t1\n"


@pytest.mark.parametrize(("depth", "status"), [(99, 0), (100, 1), (700, 1), (100_000, 1)])
def test_deep_json(likeso, depth, status):
    Path("t.jsonl").write_text('{"ref": ' + "[" * depth + "]" * depth + ', "more": [[]]}\n')
    assert likeso("run", "same.likeso", "t.jsonl").status == status
