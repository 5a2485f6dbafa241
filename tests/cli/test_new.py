"""`likeso new`."""

import json

import pytest
from tests.tables.columns import read_columns
from typer.testing import CliRunner

from likeso.cli.app import app
from likeso.errors import LikesoError
from likeso.language.parser import parse


def new(table, *arguments):
    return CliRunner().invoke(app, ["new", str(table), *arguments], catch_exceptions=False)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "my orders.csv"
    text = 'Orders\r\n\r\nid;end;Size `in` "cm";Unused\r\n007;;"3;4 ""é""";\r\n008;x\\y;5;\r\n'
    path.write_text(text, encoding="utf-8-sig", newline="")
    return path


def test_it_lists_each_column_that_has_a_value(table):
    assert json.loads(new(table, "--list").stdout) == [
        {"name": "id", "first": "007"},
        {"name": "end", "first": "x\\y"},
        {"name": 'Size `in` "cm"', "first": '3;4 "é"'},
    ]


def test_each_listed_column_gives_a_sound_file_that_binds_to_it(table):
    for column in json.loads(new(table, "--list").stdout):
        written = new(table, f"--column={column['name']}", '--becomes=--"😀"').stdout.rstrip()
        document = parse((table.parent / written).read_text(encoding="utf-8"))
        assert not document.problems
        [transform] = document.transforms
        assert list(transform.examples) == [((column["first"],), '--"😀"')]
        assert (column["first"],) in [
            row.cells for row in read_columns(table, transform.parameters)
        ]


def test_it_never_overwrites(table):
    mine = table.with_suffix(".likeso")
    mine.write_text("# mine\n")
    written = new(table, "--column=id", "--becomes=7").stdout
    assert written == f"{table.with_name('my orders-2.likeso')}\n"
    assert mine.read_text() == "# mine\n"


@pytest.mark.parametrize(("column", "message"), [("Unused", "no value"), ("idd", "Did you mean")])
def test_a_column_of_no_use_is_refused(table, column, message):
    with pytest.raises(LikesoError, match=message):
        new(table, f"--column={column}", "--becomes=7")
    assert list(table.parent.iterdir()) == [table]


def test_half_a_call_is_refused(table):
    assert new(table, "--column=id").exit_code == 2
