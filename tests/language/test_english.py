import pytest

from likeso.language.english import describe, ordinal, phrase
from likeso.language.operators import OPERATORS
from likeso.language.parser import parse_expression
from likeso.language.types import signature


@pytest.mark.parametrize(
    ("source", "short", "long"),
    [
        (
            'split(x, "_", -1)',
            'the part after the last "_"',
            'the last field of x, split at each "_"',
        ),
        (
            'date(x, "d/M/y")',
            "the date, read day first",
            'the date in x, read day first as "d/M/y"',
        ),
        ('name_part(x, "last")', "the last name", "the last name in x"),
        ("substring(x, -3, end)", "the last 3 characters", "the last 3 characters of x"),
        ("substring(x, 0, -1)", "all but the last character", "all but the last character of x"),
        (
            "substring(x, 2, 5)",
            "the third to the fifth character",
            "the third to the fifth character of x",
        ),
        ('"11"', 'the constant "11"', '"11"'),
        ("x", "the whole text", "x"),
        ("match(x, digits, 1)", "the second run of digits", "the second run of digits in x"),
        (
            'substring(x, after(":", 0), end)',
            'everything after the first ":"',
            'everything after the first ":" in x',
        ),
        (
            'substring(x, after("(", 0), before(" ", -1))',
            'everything after the first "(" and before the last space',
            'everything after the first "(" and before the last space in x',
        ),
        (
            "upper(match(x, word, 0))",
            "the first word, in upper case",
            "the first word in x, in upper case",
        ),
        (
            "match(trim(x), /a/, -2)",
            "the second-to-last match of /a/ in (the text without spaces at its ends)",
            "the second-to-last match of /a/ in (x without spaces at its ends)",
        ),
        (
            'format_number(number(x, ","), "0")',
            'the number (with point ","), written as "0"',
            'the number in x (with point ","), written as "0"',
        ),
    ],
)
def test_programs_read_aloud(source, short, long):
    expr = parse_expression(source)
    assert (phrase(expr, ["x"]), describe(expr, ["x"])) == (short, long)


def test_the_column_is_named_where_there_are_several():
    assert phrase(parse_expression("substring(b, 0, 1)"), "ab") == "the first character of b"


def test_a_parameter_is_not_read_as_the_class_that_it_hides():
    said = describe(parse_expression("remove(x, digits)"), ["x", "digits"])
    assert said == "x without any match of digits"


def test_ordinals():
    assert [ordinal(n) for n in (0, 10, 20, 111)] == ["first", "11th", "21st", "112th"]


def test_signature():
    assert signature(OPERATORS["number"]) == 'number(text: text, point: text = ".") -> number'
