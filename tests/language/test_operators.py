"""The rules that all operators share. Each one's own examples are in docs/operators."""

import pytest

from likeso.language.checker import check
from likeso.language.operators import Failure
from likeso.language.parser import parse_expression
from likeso.language.program import Program

FAILS = object()
FAMILY = "👩‍👩‍👧"


def run(source, x):
    body = parse_expression(source)
    assert not check(body, ["x"])
    try:
        return Program(("x",), body).run((x,))
    except Failure:
        return FAILS


@pytest.mark.parametrize(
    ("source", "x", "wanted"),
    [
        ("substring(x, 0, 1)", "e\u0301a", "e\u0301"),
        ("substring(x, -1, end)", "a" + FAMILY, FAMILY),
        ("substring(x, 1, 2)", "🇩🇪🇫🇷", "🇫🇷"),
        ("substring(x, 0, 1)", "\r\nb", "\r\n"),
        ("substring(x, 0, 1)", "\u1112\u1161\u11ab글", "\u1112\u1161\u11ab"),
        ('split(x, "e", 0)', "ae\u0301e", "ae\u0301"),
        ('split(x, "é", 1)', "ae\u0301b", "b"),
        ("match(x, /e/, 0)", "e\u0301", FAILS),
        ('pad_left(x, 2, "0")', FAMILY, "0" + FAMILY),
        ("match(x, letters, 0)", "1 हिन्दी 2", "हिन्दी"),
        ("match(x, digits, 0)", "a٣٤", "٣٤"),
        ('format_number(number(x), "0") or "none"', "#DIV/0!", "none"),
        ("squeeze(x)", "\u00a0a\u202f\tb ", "a b"),
        ('lookup(x, {"é": "yes"})', "e\u0301", "yes"),
        ('if ends_with(x, "\\n") then "y" else "n"', "a\n", "y"),
        ('if ends_with(x, "👧") then "y" else "n"', FAMILY, "n"),
        ('if ends_with(x, /aa/) then "y" else "n"', "aa", "y"),
    ],
)
def test_a_character_is_a_grapheme_cluster_of_any_script(source, x, wanted):
    assert run(source, x) == wanted


@pytest.mark.parametrize(
    ("source", "x", "wanted"),
    [
        ('split(x, "_", 2)', "a_b", FAILS),
        ('split(x, "_", -1)', "ab", "ab"),
        ('split(x, "_", 0)', "", ""),
        ("substring(x, 0, 3)", "ab", FAILS),
        ("substring(x, -3, end)", "ab", FAILS),
        ("substring(x, 2, 1)", "ab", FAILS),
        ("substring(x, 2, end)", "ab", ""),
        ('"a" + match(x, digits, 0)', "b", FAILS),
        ('"a" + upper(x)', None, None),
        ('x + match("a", digits, 0)', None, FAILS),
        ('match(x, digits, 0) or "none"', "b", "none"),
        ('x or "none"', None, "none"),
        ('x or "none"', "", ""),
        ('if contains(x, "a") then "y" else "n"', None, "n"),
        ('if is_blank(x) then "y" else "n"', None, "y"),
        ('let a = match(x, digits, 0) in "unused"', "b", FAILS),
        ('join([x, "", "a", " ", "b"], "-")', None, "a-b"),
        ('replace(x, /(a)/, "\\\\1")', "a", "\\1"),
        ('pad_left(x, 1000000000, "0")', "a", FAILS),
    ],
)
def test_failure_and_null_pass_through(source, x, wanted):
    assert run(source, x) == wanted


@pytest.mark.parametrize(
    ("source", "x", "wanted"),
    [
        ('format_number(add(number(x), 0.2), "0.*")', "0.1", "0.3"),
        ('format_number(number(x), "0.00")', "2.675", "2.68"),
        ('format_number(number(x), "0.00")', "-0.001", "0.00"),
        ('format_number(number(x), "0")', "-2.5", "-3"),
        ('format_number(number(x), "0")', "12345678901234567890123456789012", None),
        ('format_number(number(x), "0.*")', "1,5", FAILS),
        ('format_number(number(x), "0.*")', "1 and 2", FAILS),
        ('format_number(round_down(number(x), 10), "0")', "-1", "-10"),
        ('format_number(round(number(x), 0), "0")', "1", FAILS),
        ('format_date(date(x, "yyyy-MM-dd"), "d")', "2023-02-29", FAILS),
        ('format_date(date(x, "d MMM"), "yyyy")', "3 Feb", FAILS),
        ('format_date(date(x, "yyyy-MM-dd"), "YYYY ww")', "2021-01-03", "2020 53"),
        ('format_date(date(x, "h:mm a"), "HH:mm")', "12:05 am", "00:05"),
        ('format_date(add(date(x, "yyyy-MM-dd"), days(1)), "y")', "9999-12-31", FAILS),
    ],
)
def test_numbers_are_decimal_and_dates_are_real(source, x, wanted):
    assert run(source, x) == (wanted or x)


def test_a_regex_that_runs_away_is_stopped(monkeypatch):
    monkeypatch.setattr("likeso.language.operators.patterns.REGEX_SECONDS", 0.05)
    with pytest.raises(TimeoutError):
        run("match(x, /(a|aa|aaa)+$/, 0)", "a" * 80 + "b")


def squared(times):
    return f'let a = number(x) in {"let a = multiply(a, a) in " * times}format_number(a, "0")'


@pytest.mark.parametrize(
    ("source", "x"),
    [
        (squared(5), "1e99"),
        (squared(17), "1e99"),
        ('let a = pad_left(x, 999999, "0") in a + a', "a"),
        ('format_date(date("2024-01-01", "yyyy-MM-dd"), "MMM", x)', "root"),
        ('format_date(date("2024-01-01", "yyyy-MM-dd"), "MMM", x)', "\0"),
    ],
    ids=["quantize", "overflow", "long", "root", "nul"],
)
def test_extremes_give_a_bounded_value_or_fail(source, x):
    value = run(source, x)
    assert value is FAILS or len(value) <= 1_000_000
