"""Finds the faults in regexes and in constant arguments, before any row is run."""

from collections.abc import Callable
from functools import lru_cache

import regex

from likeso.language.limits import LARGEST_REGEX, LONGEST_REGEX
from likeso.language.operators import Failure, calendar, dates, numbers, text
from likeso.language.printer import show_value
from likeso.language.problem import Code

# In verbose mode, white space and comments may stand even between a count's digits.
_COUNT = regex.compile(r"(?s)(?<=(?P<before>.))\{(?P<count>(?:[\d\s]|#[^\n]*+\n)++)[,}]")

_ARGUMENTS: dict[tuple[str, str], Callable[[str], object]] = {
    ("date", "formats"): dates.reader,
    ("format_date", "format"): calendar.tokens,
    ("format_date", "language"): lambda language: calendar.names("MMM", language),
    ("format_number", "format"): numbers.layouts,
    ("number", "point"): lambda point: numbers.number("1", point),
    ("pad_left", "fill"): lambda fill: text.pad_left("", 1, fill),
    ("pad_right", "fill"): lambda fill: text.pad_right("", 1, fill),
}


def argument_fault(operator: str, parameter: str, value: str) -> str | None:
    """Why the operator would fail on every row, given this text for this parameter."""
    try:
        if attempt := _ARGUMENTS.get((operator, parameter)):
            attempt(value)
    except Failure as failure:
        return str(failure)
    return None


def _unrolled(source: str) -> int:
    """An upper bound: it takes every repeated group to hold all the others."""
    size, times = len(source), 1
    for repeat in _COUNT.finditer(source):
        digits = regex.sub(r"#.*|\s", "", repeat["count"]).lstrip("0")
        count = int(digits[: len(str(LARGEST_REGEX)) + 1] or 1)
        if repeat["before"] == ")" or repeat["before"].isspace():
            times *= count
        else:
            size += count
    return size * times


@lru_cache(maxsize=1024)
def regex_fault(source: str) -> tuple[Code, str] | None:
    if len(source) > LONGEST_REGEX:
        return "too-large", f"this regex is longer than {LONGEST_REGEX:,} characters"
    if _unrolled(source) > LARGEST_REGEX:
        return "too-large", "this regex repeats too much to compile; use `+` or `*` for a count"
    try:
        regex.compile(source)
    except RecursionError:
        return "too-large", "this regex is nested too deeply"
    except Exception as error:  # Besides its own error, the package raises several built-in ones.
        return "syntax-error", f"this regex is not valid: {show_value(str(error))[1:-1]}"
    return None
