import json
import sys
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from tests.tables.columns import read_columns

import likeso as library

MAIL = [
    ("007", "ada@example.org", "example.org"),
    ("008", "turing@mail.test", "mail.test"),
    ("009", "grace@navy.example", "navy.example"),
    ("010", "edsger@math.test", "math.test"),
    ("011", "", ""),
    ("012", "kay@parc.example", "parc.example"),
]
# The examples cannot tell the day from the month.
DAYS = "day,iso\n03/03/2024,2024-03-03\n11/11/2023,2023-11-11\n05/05/2021,\n04/07/2022,\n"
# The last row is unlike the examples.
ODD = "ref,n\nab-25-x,25\nc-147-yz,147\ndef-6-w,6\ngh-30-v,\nsoon,\n"


def mail(typed):
    rows = [
        f"{number};{email};{host if place < typed else ''}\r\n"
        for place, (number, email, host) in enumerate(MAIL)
    ]
    return "Members\r\n\r\nid;E-mail;Host \r\n" + "".join(rows)


def column(path, name):
    return [row.cells[0] for row in read_columns(path, [name])]


def test_a_column_comes_back_complete_and_all_else_unchanged(likeso):
    Path("t.csv").write_bytes(mail(3).encode("utf-8-sig"))
    ran = likeso("fill", "t.csv", "--column", "host", "-o", "t.csv")
    assert ran.status == 0 and "Filled 2 cells" in ran.err
    assert Path("t.csv").read_bytes() == mail(9).encode("utf-8-sig")


def test_save_keeps_only_the_columns_that_matter_and_adds_to_a_file(likeso):
    Path("t.csv").write_text(mail(3))
    Path("kept").mkdir()
    Path("kept/p.likeso").write_text("# Mine.\ntransform other(id) = id\n")
    command = "fill", "t.csv", "-c", "host", "--save", "kept/p.likeso"
    assert likeso(*command).status == 0
    programs = library.load("kept/p.likeso")
    assert list(programs) == ["other", "Host"] and programs["Host"].parameters == ("E-mail",)
    assert programs["Host"]("lin@new.test") == "new.test"
    assert '@data "../t.csv"' in Path("kept/p.likeso").read_text()
    assert "already has a transform" in likeso(*command).err


def test_with_nobody_to_ask_doubtful_cells_stay_empty(likeso):
    ran = likeso("fill", "-c", "n", "--save", "p.likeso", stdin=ODD.encode())
    assert ran.status == 1 and 'row 6: "soon"' in ran.err
    assert ran.out.endswith("\ngh-30-v,30\nsoon,\n")
    assert Path("p.likeso").read_text().endswith("transform n(ref) = ?\n")


def test_guess_fills_them(likeso):
    ran = likeso("fill", "-c", "iso", "--guess", stdin=DAYS.encode())
    assert ran.status == 0 and ran.out.endswith((",2022-07-04\n", ",2022-04-07\n"))


def test_a_late_typed_cell_counts_too(likeso):
    for late, wanted in ("2020-09-25", "2022-07-04"), ("2020-25-09", "2022-04-07"):
        table = f"{DAYS}25/09/2020,{late}\n"
        ran = likeso("fill", "-c", "iso", "--guess", stdin=table.encode())
        assert f"04/07/2022,{wanted}\n" in ran.out


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("a,b\nx,\n", "Type its first few cells"),
        ("b\nx\n", "no other column"),
        ("a,c\nx,\n", 'no column "b"'),
        ("a,b\nx,1\ny,\nx,2\n", "row 2 and row 4"),
    ],
)
def test_a_table_that_cannot_be_filled(likeso, table, message):
    ran = likeso("fill", "-c", "b", "-o", "o.csv", stdin=table.encode())
    assert ran.status == 1 and message in ran.err and not Path("o.csv").exists()


@pytest.mark.parametrize("arguments", [[], ["-c", "a", "-e", "x", "y"], ["-e", "x"]])
def test_a_wrong_call(likeso, arguments):
    assert likeso("fill", *arguments).status == 2


REFS = ["a_12", "bc_345", "d_6", "ef_78"]


def test_filled_cells_take_the_type_of_the_typed_ones(likeso):
    pq.write_table(pa.table([REFS, pa.array([12, 345, 6, None], "int16")], "an"), "t.parquet")
    likeso("fill", "t.parquet", "-c", "n", "-o", "t.parquet", "--guess")
    assert pq.read_table("t.parquet")["n"].equals(pa.chunked_array([[12, 345, 6, 78]], "int16"))
    lines = [{"a": "a_12", "n": 12}, {"a": "bc_345", "n": 345}, {"a": "d_6"}]
    Path("t.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert likeso("fill", "t.jsonl", "-c", "n", "--guess").out.endswith('{"a": "d_6", "n": 6}')


def test_a_workbooks_dates_are_filled_as_dates(likeso):
    book = openpyxl.Workbook()
    rows = [("a", "day"), ("25.03.2024", date(2024, 3, 25)), ("14.11.2023", date(2023, 11, 14))]
    for row in [*rows, ("30.01.2022",)]:
        book.active.append(row)
    book.save("t.xlsx")
    likeso("fill", "t.xlsx", "-c", "day", "-o", "t.xlsx", "--guess")
    cell = openpyxl.load_workbook("t.xlsx").active["B4"]
    assert (cell.value, cell.number_format) == (datetime(2022, 1, 30), "yyyy-mm-dd")


def test_as_a_filter(likeso):
    lines = "Alan Turing\r\n\r\nJosé Ortega".encode("utf-16")
    ran = likeso("fill", "-e", "Ada Lovelace", "Lovelace, A.", "--guess", stdin=lines)
    assert (ran.status, ran.out) == (0, "Turing, A.\r\n\r\nOrtega, J.\n")


def test_a_filter_keeps_a_line_for_each_line_in_doubt(likeso):
    ran = likeso("fill", "-e", "03/03/2024", "2024-03-03", stdin=b"04/07/2022\n")
    assert (ran.status, ran.out) == (1, "\n") and "line 1" in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
@pytest.mark.parametrize(
    ("reply", "status", "cell"),
    [("number", 0, ""), ("later", 0, "later"), ("", 1, "")],
)
def test_at_a_terminal_it_asks(command, reply, status, cell):
    import pexpect

    Path("t.csv").write_text(ODD)
    arguments = [*command[1:], "fill", "t.csv", "-c", "n", "-o", "o.csv"]
    terminal = pexpect.spawn(command[0], arguments, encoding="utf-8", timeout=60)
    terminal.expect('"gh-30-v" +"30"')
    terminal.expect(r"(?s)What is n in row 6.*(\d)\) leave it empty.*> ")
    terminal.sendline(terminal.match[1] if reply == "number" else reply)
    replies = {r"this row alone\?": "y", r"(?s)Enter accepts.*> ": "", r"empty\s+> ": "1"}
    while (seen := terminal.expect([*replies, pexpect.EOF])) < len(replies):
        terminal.sendline(list(replies.values())[seen])
    terminal.close()
    assert (terminal.exitstatus, column("o.csv", "n")[3:]) == (status, ["30", cell])


@pytest.mark.parametrize(
    ("typed", "name", "wanted"),
    [
        ("Ada King,King \nBo Li,Li\nEmmy Noether, Noether", "Jo Lee", "Lee"),
        ("a,  a\nbb, bb\nccc,ccc", "d", "  d"),
    ],
)
def test_a_stray_space_in_a_typed_cell_is_no_rule(likeso, typed, name, wanted):
    Path("t.csv").write_text(f"name,out\n{typed}\n{name},\n")
    ran = likeso("fill", "t.csv", "--column", "out", "--guess")
    assert ran.out == f"name,out\n{typed}\n{name},{wanted}\n"


def test_rows_with_nothing_to_go_on_are_counted(likeso):
    Path("t.csv").write_text("a,b,out\nx-1,,1\ny-22,,22\n,z,\n")
    assert "1 row with nothing in" in likeso("fill", "t.csv", "--column", "out", "--guess").err


def test_save_is_checked_before_anything_is_written(likeso):
    Path("t.csv").write_text("a,out\nx-1,1\ny-2,\n")
    ran = likeso("fill", "t.csv", "--column", "out", "--save", "no/a.likeso", "-o", "o.csv")
    assert "no folder" in ran.err and not Path("o.csv").exists()


def test_a_pipe_is_read_no_further_than_the_limit(likeso, monkeypatch):
    monkeypatch.setattr("likeso.cli.fill.MOST_BYTES", 10)
    monkeypatch.setattr("likeso.tables.columns.MOST_BYTES", 10)
    ran = likeso("fill", "-e", "a b", "b", stdin=b"c d\n" * 1_000_000)
    assert (ran.status, ran.out) == (1, "") and sys.stdin.buffer.read(1)


def test_a_column_too_long_to_learn_from_can_be_left_out(likeso):
    Path("t.csv").write_text(f"note,a,out\n{'x' * 30_000},x-1,1\n,y-2,\n")
    assert "--from" in likeso("fill", "t.csv", "-c", "out").err
    assert likeso("fill", "t.csv", "-c", "out", "--from", "a", "--guess").out.endswith(",y-2,2\n")


def test_a_line_in_doubt_is_not_lost_from_its_own_file(likeso):
    Path("t.txt").write_text("04/11/2024\n")
    ran = likeso("fill", "-e", "03/03/2024", "3 March 2024", "t.txt", "-o", "t.txt")
    assert "would be lost" in ran.err and Path("t.txt").read_text() == "04/11/2024\n"


def test_a_line_with_no_guess_stays_in_its_own_file(likeso):
    Path("t.txt").write_text("ab-25-x\n \nsoon\n")
    examples = "-e", "ab-25-x", "25", "-e", "c-147-yz", "147"
    likeso("fill", *examples, "t.txt", "--guess", "-o", "t.txt")
    assert Path("t.txt").read_text() == "25\n \nsoon\n"


def test_columns_that_are_typed_in_different_rows(likeso):
    table = "ref,key,n\na-1,a,\nbc-23,bc,23\ndef-456,,456\ng-7,,\n"
    ran = likeso(
        "fill", "-c", "key", "-c", "n", "--guess", "--save", "p.likeso", stdin=table.encode()
    )
    assert ran.out == "ref,key,n\na-1,a,1\nbc-23,bc,23\ndef-456,def,456\ng-7,g,7\n"
    # No guess is saved as if it had been typed.
    assert list(library.load("p.likeso")) == ["key", "n"]
    assert Path("p.likeso").read_text().count("@example") == 4


def test_the_saved_data_reads_the_table_as_fill_did(likeso):
    Path("t.csv").write_bytes("a:out\nx-1:1\né-22:22\nz-3:\n".encode("cp850"))
    options = "--separator", ":", "--encoding", "cp850", "--save", "p.likeso", "--guess"
    likeso("fill", "t.csv", "-c", "out", *options)
    assert '@data "t.csv", separator = ":", encoding = "cp850"\n' in Path("p.likeso").read_text()
    book = openpyxl.Workbook()
    for sheet in book.active, book.create_sheet("Feb"):
        for row in ("a", "out"), ("x-1", "1"), ("y-22", "22"), ("z-3",):
            sheet.append(row)
    book.save("t.xlsx")
    likeso("fill", "t.xlsx", "-c", "out", "--sheet", "feb", "--save", "q.likeso", "--guess")
    assert '@data "t.xlsx", sheet = "Feb"\n' in Path("q.likeso").read_text()


def test_more_typed_cells_than_learning_takes(likeso, monkeypatch):
    monkeypatch.setattr("likeso.filling.completion.MOST_EXAMPLES", 110)
    table = "a,out\n" + "".join(f"x-{n * 7},{n * 7}\n" for n in range(300)) + "x-5,\n"
    assert likeso("fill", "-c", "out", "--guess", stdin=table.encode()).out.endswith("x-5,5\n")
    slip = table.replace("x-700,700", "x-700,701")
    assert "check row 102" in likeso("fill", "-c", "out", "--guess", stdin=slip.encode()).err
