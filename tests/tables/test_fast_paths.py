"""What makes the operators fast on a column does not change what they give."""

from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from likeso.language.operators import CLASSES, Failure, Pattern
from likeso.language.operators.patterns import literal
from likeso.language.operators.text import extract
from likeso.language.operators.text.lists import making
from likeso.language.operators.time import calendar
from likeso.language.operators.time.reading import date
from likeso.language.operators.time.writing import format_date

WRITTEN = ["a*", r"\b", "(a)b", "(?=a)", r"a\Kb", r"\d{2}-?", "(?r)a.", "."]
PATTERNS = [*CLASSES.values(), *map(Pattern, WRITTEN), *map(literal, ["a", "aa", "é", ""])]
TEXTS = st.lists(st.sampled_from([*"ab12 -é", "e\u0301", "\r\n"]), max_size=7).map("".join)


@settings(derandomize=True, deadline=None)
@given(TEXTS)
def test_each_short_cut_agrees_with_the_spans(text):
    for pattern in PATTERNS:
        spans = pattern.spans(text)
        assert pattern.first(text) == next(iter(spans), None)
        assert making.matches(text, pattern) == [text[a:b] for a, b in spans]
        assert making.parts(text, pattern) == [text[a:b] for a, b in pattern.gaps(text)]
        assert not spans or extract.match(text, pattern, 0) == text[slice(*spans[0])]


@pytest.mark.parametrize("source", ["(a|aa)+$", "a*a*a*a*b", "a{1,9}a?a+a*?", "a{e<=9}"])
def test_a_regex_that_could_run_away_is_always_timed(source):
    assert Pattern(source).safe_length == 0


@pytest.mark.parametrize(
    ("format", "plain"),
    [
        ("dd/MM/yyyy HH:mm", "%d/%m/%Y %H:%M"),
        ("hh:mm a, dd MMM yy", "%I:%M %p, %d %b %y"),
        ("MMM dd HH:mm yyyy", "%b %d %H:%M %Y"),
        ("yyyyMMddHHmm", "%Y%m%d%H%M"),
    ],
)
def test_days_and_times_that_were_seen_before(format, plain, monkeypatch):
    monkeypatch.setattr(calendar, "_MOST_REMEMBERED", 150)
    for step in range(900):
        when = datetime(1999, 1, 1) + timedelta(days=step % 170 // 2 * 9, minutes=step % 48 * 30)
        read = date(text := when.strftime(plain), format)
        assert (read.when, read.known[:5], format_date(read, format)) == (when, "yMdHm", text)
    with pytest.raises(Failure):
        date("31/02/1999 00:00", format)
