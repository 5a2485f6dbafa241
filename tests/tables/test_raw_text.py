"""Text that is no table has one column, `line`, and a transform can give it several more."""

from pathlib import Path

import pytest

import likeso as library
from likeso.atomic import FileChanged
from likeso.filling import NewColumn, apply_to_table
from likeso.tables import UnknownColumn, read_header, read_table

LINES = [
    '192.0.2.7 GET /a.css 200 "Reader/1.0 (X11; line, like)',
    "198.51.100.23 POST /login 302 -",
    "203.0.113.114 GET /b/c.js 404 a,b;c",
]
LOG = f"{LINES[0]}\r\n\r\n{LINES[1]}\n{LINES[2]}"
REQUEST = 'transform request(line) -> ip, status = split(line, " ", 0), split(line, " ", 3)\n'
FIELDS = [("192.0.2.7", "200"), ("198.51.100.23", "302"), ("203.0.113.114", "404")]


@pytest.mark.parametrize("name", ["t.log", "t.txt", "access.log.1", "messages"])
def test_each_line_is_a_row_with_its_own_number(name):
    Path(name).write_bytes(LOG.encode())
    assert read_header(name) == ["line"]
    assert read_table(name, ["line"])[:2] == ([1, 3, 4], [(line,) for line in LINES])
    with pytest.raises(UnknownColumn, match='whose one column is "line"'):
        read_table(name, ["text"])


@pytest.mark.parametrize(
    "content",
    [
        "2024-05-06 09:00:01,120 INFO up\n2024-05-06 09:00:02,007 WARN slow\n",
        "Holt, Mina\nReed, Omar\n",
        "Mina Holt\nOmar Reed\n",
    ],
)
def test_a_separator_alone_makes_no_table(content):
    Path("t.txt").write_text(content)
    assert read_header("t.txt") == ["line"]


def test_a_table_stays_one_whatever_it_is_called():
    Path("t.log").write_text("line\tstop\n7\tMill Lane\n")
    assert read_header("t.log") == ["line", "stop"]
    assert read_table("t.log", ["line"]).rows == [("7",)]
    Path("t.txt").write_text("name\nMina Holt\n")
    assert read_table("t.txt", ["name"]).rows == [("Mina Holt",)]
    Path("t.csv").write_text("name\nMina Holt\n")
    with pytest.raises(UnknownColumn):
        read_table("t.csv", ["line"])


@pytest.mark.parametrize("output", ["o.csv", "o.jsonl", "o.parquet", "o.xlsx"])
def test_run_makes_a_table_of_it(likeso, output):
    Path("p.likeso").write_text(REQUEST)
    assert likeso("run", "p.likeso", "-", "-o", output, stdin=LOG.encode()) == (0, "", "")
    rows = read_table(output, ["line", "ip", "status"]).rows
    assert rows == [(line, *fields) for line, fields in zip(LINES, FIELDS, strict=True)]


def test_each_output_fails_alone(likeso):
    Path("p.likeso").write_text(REQUEST)
    ran = likeso("run", "p.likeso", "-", stdin=b"192.0.2.7 GET\n")
    assert (ran.status, ran.out) == (1, "line,ip,status\n192.0.2.7 GET,192.0.2.7,\n")
    assert "status fails on 1 row" in ran.err and "ip fails" not in ran.err


def test_its_lines_can_be_replaced_but_it_takes_no_column(likeso):
    Path("t.log").write_text("a b\n\nc\n")
    Path("p.likeso").write_text(REQUEST)
    assert "Write a .csv" in likeso("run", "p.likeso", "t.log", "-o", "t.log").err
    Path("p.likeso").write_text('transform line(line) = split(line, " ", 1)')
    likeso("run", "p.likeso", "t.log", "-o", "t.log", "--overwrite")
    assert Path("t.log").read_text() == "b\n\nc\n"


def test_fill_splits_it_into_columns_and_saves_one_transform(likeso):
    Path("t.log").write_bytes(LOG.encode())
    examples = [("-e", line, ",".join(fields)) for line, fields in zip(LINES, FIELDS, strict=True)]
    options = *sum(examples, ()), "--save", "p.likeso", "-o", "o.csv"
    assert likeso("fill", "t.log", "-c", "ip", "-c", "status", *options).status == 0
    assert read_table("o.csv", ["ip", "status"]).rows == FIELDS
    assert library.load("p.likeso")["ip_status"](LINES[1]) == FIELDS[1]
    assert likeso("run", "p.likeso", "t.log").out == Path("o.csv").read_text()
    assert Path("p.likeso").read_text().startswith('@data "t.log"\n')


def test_new_starts_a_transform_with_several_outputs(likeso):
    Path("t.log").write_text(LINES[1])
    options = "--name", "ip", "--becomes", FIELDS[1][0], "--name", "status", "--becomes", "302"
    assert likeso("new", "t.log", *options).out == "t.likeso\n"
    assert Path("t.likeso").read_text() == (
        f'@data "t.log"\n@example "{LINES[1]}" -> "198.51.100.23", "302"\n'
        "transform clean_line(line) -> ip, status = ?\n"
    )
    assert likeso("new", "t.log", *options[2:]).status == 2


def test_a_log_may_grow_while_it_is_read_but_is_then_not_replaced():
    def grow(share):
        if "more" not in log.read_text():
            log.write_text("a\nmore\n")

    Path("p.likeso").write_text("transform line(line) = upper(line)")
    columns, log = [NewColumn("line", library.load("p.likeso")["line"])], Path("t.log")
    options = {"replace_file": True, "replace_columns": True, "progress": grow}
    log.write_text("a\n")
    apply_to_table(columns, log, Path("o.csv"), **options)
    assert Path("o.csv").read_text().startswith("line\nA\n")
    log.write_text("a\n")
    with pytest.raises(FileChanged):
        apply_to_table(columns, log, log, **options)
    assert log.read_text() == "a\nmore\n"
