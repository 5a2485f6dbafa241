"""Finds the faults in regexes and in constant arguments, before any row is run."""

from collections.abc import Callable
from functools import lru_cache

import regex

from likeso.language.limits import LARGEST_REGEX, LONGEST_REGEX
from likeso.language.messages import printable
from likeso.language.operators import Failure, numbers, text
from likeso.language.operators.numbers.numerals import notation_named
from likeso.language.operators.time import calendar
from likeso.language.operators.time.duration_reading import short_clock_unit
from likeso.language.operators.time.duration_writing import duration_fields, rounding_lead
from likeso.language.operators.time.durations import seconds_in
from likeso.language.operators.time.month_names import names
from likeso.language.operators.time.offsets import zone_named
from likeso.language.operators.time.periods import period_needs
from likeso.language.operators.time.reading import reader_source
from likeso.language.operators.time.timestamps import timescale_named
from likeso.language.problem import Code

# In verbose mode, white space and comments may stand even between a count's digits.
_PIECE = regex.compile(
    r"(?s)\\[^\n]|\[\^?+\]?+(?:\\.|[^\]])*+\]|\{(?P<least>(?:[0-9\s]|#[^\n]*+\n)++)[,}]|."
)
# Comments and nested sets, which can hide a bracket or pass for one.
_INTRICATE = regex.compile(r"\(\?(?:#|[\w\-]*[xV])|\[:")
_GROUP_CALL = regex.compile(r"\(\?\s*(?:R|[+\-]?\s*\d|&|P\s*[>&])")

_ARGUMENTS: dict[tuple[str, str], Callable[[str], object]] = {
    ("date", "formats"): reader_source,
    ("format_date", "format"): calendar.tokens,
    ("format_date", "language"): lambda language: names("MMM", language),
    ("in_zone", "zone"): zone_named,
    ("in_zone", "source"): zone_named,
    ("start_of", "period"): period_needs,
    ("end_of", "period"): period_needs,
    ("from_timestamp", "scale"): timescale_named,
    ("timestamp", "scale"): timescale_named,
    ("duration", "clock"): short_clock_unit,
    ("duration_in", "unit"): seconds_in,
    ("format_duration", "format"): lambda format: format == "ISO" or duration_fields(format),
    ("format_duration", "rounding"): lambda rounding: rounding_lead(rounding, 1),
    ("format_number", "format"): numbers.layouts,
    ("number", "point"): lambda point: numbers.number("1", point),
    ("quantity", "point"): lambda point: numbers.number("1", point),
    ("format_scaled", "formats"): numbers.layouts,
    ("format_compound", "formats"): numbers.layouts,
    ("numeral", "notation"): notation_named,
    ("format_numeral", "notation"): notation_named,
    ("decode", "scheme"): lambda scheme: text.decoding.decode("", scheme),
    ("encode", "scheme"): lambda scheme: text.decoding.encode("", scheme),
    ("json_value", "path"): text.keys.json_steps,
    ("json_values", "path"): text.keys.json_steps,
    ("url_part", "part"): lambda part: text.keys.url_part("a://b@c:1/d?e#f", part),
    ("csv_field", "separator"): lambda separator: text.keys.csv_field("a", 0, separator),
    ("name_part", "part"): lambda part: text.names.name_part("Dr A B C Jr", part),
    ("pad_left", "fill"): lambda fill: text.spacing.pad_left("", 1, fill),
    ("pad_right", "fill"): lambda fill: text.spacing.pad_right("", 1, fill),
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
    """Its size with each repeat copied as often as it must match: `+` once, `{3}` three times.

    In an intricate regex, a repeated group is taken to hold all that stands before it.
    """
    intricate = _INTRICATE.search(source)
    size, last, opened = 0, 0, []
    for piece in _PIECE.finditer(source.replace("[", "_") if intricate else source):
        if piece[0] == "+" or piece["least"]:
            digits = regex.sub(r"#.*|\s", "", piece["least"] or "1").lstrip("0")
            size += last * int(digits[: len(str(LARGEST_REGEX)) + 1] or 0)
            last = 0
            continue
        size, last = size + 1, 1
        if intricate and (piece[0] == ")" or piece[0].isspace()):
            last = size
        elif piece[0] == "(":
            opened.append(size)
        elif piece[0] == ")" and opened:
            last = size - opened.pop()
    return size


@lru_cache(maxsize=1024)
def regex_fault(source: str) -> tuple[Code, str] | None:
    if len(source) > LONGEST_REGEX:
        return "too-large", f"this regex is longer than {LONGEST_REGEX:,} characters"
    if _unrolled(source) > LARGEST_REGEX:
        return "too-large", "this regex repeats too much to compile; use smaller counts, or `*`"
    # One that calls itself fills the memory before the time limit can stop it.
    if any(_GROUP_CALL.match(source, piece.start()) for piece in _PIECE.finditer(source)):
        return "too-large", "a regex may not call itself or its groups; write the group out"
    try:
        regex.compile(source)
    except RecursionError:
        return "too-large", "this regex is nested too deeply"
    except Exception as error:  # Besides its own error, the package raises several built-in ones.
        return "syntax-error", f"this regex is not valid: {printable(str(error))}"
    return None
