"""The statement, the dbt files and the command."""

import subprocess
import sys

import jinja2
import pytest
import sqlglot
from typer.testing import CliRunner

from likeso.cli.app import app
from likeso.errors import LikesoError
from likeso.export.sql import checking
from likeso.export.sql.dbt import dbt_files
from likeso.export.sql.select import select
from likeso.export.sql.spelling import table_name
from likeso.language.english import describe
from likeso.language.parser import parse
from likeso.language.printer import show_example, show_header, show_name, show_value

REQUEST = """\
@example "GET /a.css" -> "GET", "/a.css"
@example "GET" -> "GET", null
transform request(line) -> method, path = split(line, " ", 0), split(line, " ", 1)
"""
AWKWARD = [
    *("it's", 'say "hi"', "back\\", "a\nb\r", "`x`", "-- */ ;", "${spark.app.name}", "é😀", "‹0›"),
    *("{{ 1 }}{% x %}{#", "%s $1 ?", "CASE", ")", "\u2028\x1b"),
]


def exported(text, dialect="duckdb", table="log", path="a.likeso"):
    return select(parse(text), path, dialect, table)


def awkward_file(names):
    """Each text is a constant, a delimiter, a name and a part of a comment."""
    lines = []
    for index, text in enumerate(AWKWARD):
        name, constant = names[index % len(names)], show_value(text)
        lines += [
            show_example([f"1{text}2"], [f"2{text}"]),
            show_header(f"{index} {name}", [name]),
            f"    split({show_name(name)}, {constant}, 1) + {constant}",
        ]
    return "\n".join(lines)


def test_it_reads_as_a_person_would_write_it():
    statement = exported(REQUEST)
    assert statement[statement.index("SELECT") :] == (
        "SELECT\n"
        "  *,\n"
        f"  -- method: {english(0)}.\n"
        """  split_part(CAST("line" AS TEXT), ' ', 1) AS "method",\n"""
        f"  -- path: {english(1)}.\n"
        """  string_split(CAST("line" AS TEXT), ' ')[2] AS "path"\n"""
        'FROM "log"\n'
    )
    assert "the 4 values" in statement and "combining accents" in statement


def english(output):
    return describe(parse(REQUEST).transforms[0].bodies[output], ["line"])


def test_texts_and_names_stay_text(engine):
    names = [each for each in AWKWARD if "${" not in each] + ["select", "Line"]
    table = 'my "table"; --'
    text = awkward_file(names)
    statement = exported(text, engine.dialect, table, "x\n'.likeso")
    assert len(sqlglot.parse(statement, engine.dialect)) == 1
    rows = [tuple(f"1{each}2" for _ in names) for each in AWKWARD]
    engine.load(table, names, rows)
    programs = [each.program for each in parse(text).transforms]
    wanted = [(*row, *(program(row[0]) for program in programs)) for row in rows]
    assert engine.query(statement) == wanted


SHARED = """\
transform f(day, _date) -> month, year =
    format_date(date(day, "d MMM y"), "MM"), format_date(date(day, "d MMM y"), "y") + _date
transform size(_1_found) = if is_above(quantity(_1_found), 100) then "big" else "small"
"""


def test_a_long_value_is_written_once_under_a_name_and_its_english(engine):
    statement = exported(SHARED, engine.dialect)
    assert statement.count("january") == 1 and statement.count("'thousand'") == 1
    assert '-- the date in day, read as "d MMM y".' in statement
    rows = [(f"{n} Feb 2024", "!", f"{n}0", "kept") for n in range(28, 0, -1)]
    engine.load("log", ["day", "_date", "_1_found", "_found"], rows)
    wanted = [(*row, "02", "2024!", "big" if int(row[2]) > 100 else "small") for row in rows]
    assert engine.query(statement) == wanted


def test_a_date_in_digits_is_one_expression_in_duckdb():
    statement = exported('transform f(x) = format_date(date(x, "y-M-d"), "dd.MM.yyyy")')
    assert (
        "try_strptime(" in statement and statement.count("regexp_") == statement.count("FROM") == 1
    )


def test_a_long_chain_of_steps_runs_as_a_query_and_as_a_macro(engine):
    body = "x"
    for _ in range(3):
        body = f'format_number(add(quantity({body}), number(x)), "#,##0")'
    text = f"transform f(x) = {body}"
    [macro] = dbt_files(parse(text), "a.likeso", engine.dialect).values()
    call = jinja2.Template(macro + "SELECT *, {{ likeso_f('x') }} FROM log").render()
    engine.load("log", ["x"], [("1000",)])
    for statement in exported(text, engine.dialect), call:
        assert engine.query(statement) == [("1000", "4,000")]


def test_a_column_of_numbers_is_read_as_text(engine):
    statement = exported('transform code(zip) = pad_left(zip, 5, "0")', engine.dialect, "t")
    assert engine.query(f"WITH t AS (SELECT 501 AS zip)\n{statement}") == [(501, "00501")]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("shop.Order Lines", '"shop"."Order Lines"'),
        ('shop."a.b"', '"shop"."a.b"'),
        ('a"b', '"a""b"'),
    ],
)
def test_table_names(name, written):
    assert table_name(name, "postgres") == written


@pytest.mark.parametrize(
    ("body", "dialect", "words"),
    [
        ("upper(match(x, /a(?!b)/, 0))", "duckdb", "`match`: its regexes cannot look ahead"),
        ("match(x, /a|ab/, 0)", "postgres", "`match`: its regexes take the longest"),
        ("split(x, /,*/, 0)", "spark", "`split`: the pattern can match an empty text"),
        (r"remove(x, /(a)\1/)", "spark", "`remove`: its regexes have no"),
        ("compose(x)", "spark", "`compose`: it has no function"),
        ("headline(x)", "duckdb", "`headline`: likeso has no SQL for it"),
        ('format_numeral(number(x), "words")', "spark", "`format_numeral`: .* binary, hex"),
        ('json_value(x, "a")', "postgres", "`json_value`: a text that is not JSON"),
        ('decode(x, "mojibake")', "duckdb", "`decode`"),
        ("split(x, x, 0)", "duckdb", "`split`: here its pattern must be a constant"),
        ('format_number(divide(number(x), 3), "0.*")', "duckdb", "`format_number`: it keeps fewer"),
        ("remove(x, if is_blank(x) then digits else letters)", "duckdb", "`if`"),
    ],
)
def test_a_refusal_names_the_operator(body, dialect, words):
    with pytest.raises(LikesoError, match=f"a.likeso:1:18: `f` cannot be exported .* of {words}"):
        exported(f"transform f(x) = {body}", dialect)


@pytest.mark.parametrize(
    ("text", "dialect", "words"),
    [
        ("transform Line(line) = line", "duckdb", "name of the column `line`"),
        (f"transform {'a' * 64}(x) = x", "postgres", "63 bytes"),
        ("transform f(`${a}`) = `${a}`", "spark", "cannot use the name"),
        ("transform f(x) = ?", "duckdb", "likeso learn"),
    ],
)
def test_other_refusals(text, dialect, words):
    with pytest.raises(LikesoError, match=words):
        exported(text, dialect)


@pytest.mark.parametrize("dialect", ["duckdb", "postgres", "spark"])
def test_a_row_on_which_sql_would_differ_is_named(tmp_path, dialect, monkeypatch):
    text = '@data "t.txt", separator = ";"\ntransform initial(name) = substring(name, 0, 1)'
    path = tmp_path / "a.likeso"
    assert '"t.txt", which is missing' in exported(text, dialect, path=path)
    (tmp_path / "t.txt").write_text("id;name\n1;Ada\n2;E\u0301mile\n", "utf-8")
    with pytest.raises(LikesoError, match=r'row 3 of `t.txt`.* gives "E" in DuckDB'):
        exported(text, dialect, path=path)
    monkeypatch.setattr(checking, "find_spec", lambda _: None)
    assert "Not checked: DuckDB is not installed" in exported(text, dialect, path=path)


def test_a_table_that_could_be_on_another_machine_is_not_read(tmp_path):
    (table := tmp_path / "t.csv").write_text("name\nAda\n")
    text = f'@data "/{table.as_posix()}"\ntransform loud(name) = upper(name)'
    assert "missing" in exported(text, "duckdb", path=tmp_path / "a.likeso")


def test_what_only_duckdb_gets_wrong_stops_no_other_export():
    text = '@example "é1" -> null\ntransform f(x) = match(x, /\\b1/, 0)'
    assert "0 of the 1 value" in exported(text, "postgres")


def test_the_tables_decide_which_languages_and_currencies_it_knows(engine):
    text = (
        '@input "3 März 2024", "zł 5"\ntransform f(x, y) -> day, cost ='
        ' format_date(date(x, "d MMM y"), "y-MM-dd"), format_number(quantity(y), "0.0")'
    )
    engine.load("log", ["x", "y"], [("9 Dezember 2023", "-7 zł")])
    assert engine.query(exported(text, engine.dialect))[0][2:] == ("2023-12-09", "-7.0")


def test_dbt_tests_pass_until_a_macro_is_wrong(engine):
    text = REQUEST + awkward_file(["in", "Order Date", "{{ x }}"])
    files = dbt_files(parse(text), "a.likeso", engine.dialect)
    macros = "".join(text for path, text in files.items() if path.parent.name == "macros")
    tests = [text for path, text in files.items() if path.parent.name == "tests"]

    def failures(macros, test):
        return engine.query(jinja2.Template(macros + test).render())

    assert len(tests) == 2 + len(AWKWARD) and not any(failures(macros, test) for test in tests)
    assert failures(macros.replace("' '", "'/'"), tests[0]) == [("GET /a.css", "GET")]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o a.SQL", "--to duckdb"),
        ("--table log", "--to duckdb"),
        ("--dbt", "--to duckdb"),
        ("--to spark", "--table"),
        ("--to spark --table log -o a.py", ".sql file"),
        ("--to spark --table log --dbt", "leave out --table"),
        ("--to spark --dbt -o .", "dbt_project.yml"),
    ],
)
def test_options_that_do_not_go_together(tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.likeso").write_text(REQUEST)
    done = CliRunner().invoke(app, ["export", "a.likeso", *options.split()])
    assert done.exit_code == 1 and words in f"{done.output}{done.exception}"
    assert [each.name for each in tmp_path.iterdir()] == ["a.likeso"]


def test_the_command_writes_a_query_or_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.likeso").write_text(REQUEST)
    (tmp_path / "dbt_project.yml").touch()
    for options in "--table log -o a.sql", "--dbt -o .":
        arguments = ["export", "a.likeso", "--to", "duckdb", *options.split()]
        assert CliRunner().invoke(app, arguments).exit_code == 0
    assert (tmp_path / "a.sql").read_text("utf-8") == exported(REQUEST)
    assert "{% macro likeso_path(line)" in (tmp_path / "macros/likeso_path.sql").read_text("utf-8")
    assert (tmp_path / "tests/likeso_path_examples.sql").exists()


def test_running_a_program_loads_nothing_for_sql(tmp_path):
    (tmp_path / "a.likeso").write_text(REQUEST)
    script = (
        "import likeso, sys; likeso.load('a.likeso')['request']('a b');"
        "sys.exit(bool({'sqlglot', 'duckdb', 'likeso.language.sql.regexes'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 0
