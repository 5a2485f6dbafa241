"""Holds the tables of the language's pages to the code, and runs the example in each row."""

import re
from pathlib import Path

import pytest

from likeso.language import limits
from likeso.language.checker import check
from likeso.language.loading import runnable
from likeso.language.operators import CLASSES, OPERATORS, Failure
from likeso.language.operators.time.calendar import FIELDS
from likeso.language.parser import parse, parse_expression
from likeso.language.printer import KEYWORDS
from likeso.language.program import Program
from likeso.language.types import signature

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "language.md").read_text(encoding="utf-8")
OPERATOR_PAGES = [page.read_text(encoding="utf-8") for page in sorted(DOCS.glob("operators/*.md"))]
MOMENT = 'date("2024-02-03 17:05:09.250 CET", "yyyy-MM-dd HH:mm:ss.SSS z")'


def rows(last_heading):
    text = "\n".join([PAGE, *OPERATOR_PAGES])
    tables = re.findall(rf"(?m)\| {last_heading} \|\n.*\n((?:\|.*\n)+)", text)
    lines = "".join(tables).splitlines()
    return [[cell.strip().strip("`") for cell in line.split("|")[1:-1]] for line in lines]


EXAMPLES = [(row[-2], row[-1]) for row in rows("gives")] + [
    (f'format_date({MOMENT}, "{row[0]}")', row[-1]) for row in rows("written")
]


@pytest.mark.parametrize(("source", "result"), EXAMPLES)
def test_an_example_gives_what_the_page_says(source, result):
    body = parse_expression(source)
    assert not check(body, ())
    if result == "fails":
        with pytest.raises(Failure):
            Program((), body).run(())
    else:
        assert Program((), body).run(()) == Program((), parse_expression(result))()


@pytest.mark.parametrize("name", OPERATORS)
def test_each_operator_has_an_entry_with_an_example(name):
    assert any(row[0] == signature(OPERATORS[name]) and name in row[2] for row in rows("gives"))


def test_the_index_names_each_operator_once():
    listed = [name.strip("`") for _, names in rows("operators") for name in names.split()]
    assert sorted(listed) == sorted(OPERATORS)


def test_each_class_date_field_keyword_and_limit_is_listed():
    assert set(CLASSES) <= {row[0] for row in rows("gives")}
    assert set(FIELDS) == {field for row in rows("written") for field in row[0].split()}
    assert all(f"`{keyword}`" in PAGE for keyword in KEYWORDS)
    stated = PAGE[PAGE.index("## Limits") :]
    assert all(f" {value:,} " in stated for name, value in vars(limits).items() if name.isupper())


def test_the_sample_file_is_sound():
    [sample] = re.findall(r"(?s)```likeso\n(.*?)```", PAGE)
    document = parse(sample)
    assert not document.problems
    assert all(runnable("page", document, b) for b in document.blocks if not b.transform.is_hole)
