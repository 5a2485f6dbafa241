"""The operator that reads a duration: `1:02:03`, `1h 30m` or `PT90M`."""

import re
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from itertools import pairwise

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.exact import LONGEST_NUMBER
from likeso.language.operators.numbers.signs import MINUS_MARKS
from likeso.language.operators.numbers.words import NUMBER_WORDS
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.operators.time.durations import SECONDS_IN, lasting
from likeso.language.operators.time.sightings import sightings
from likeso.language.tree import call

_TIME_SPELLINGS = {
    "weeks": "w wk wks week weeks",
    "days": "d day days",
    "hours": "h hr hrs hour hours",
    "minutes": "m mn min mins minute minutes ' ′",
    "seconds": "s sec secs second seconds \" '' ″",
    "milliseconds": "ms msec millisecond milliseconds",
    "microseconds": "us µs μs microsecond microseconds",
}
TIME_UNIT_OF = {word: unit for unit, words in _TIME_SPELLINGS.items() for word in words.split()}
HALF_DAY_WORDS = ("a", "p", "am", "pm")
_TIME_UNITS = list(_TIME_SPELLINGS)
# The unit of the first number, in a clock that has only two.
_SHORT_CLOCKS = {"m:ss": "minutes", "h:mm": "hours"}

DURATION_PART = lazy_re(
    r"(?:(?P<clock>(?:\d+\.)?\d+(?::[0-5]\d){1,3}(?:[.,]\d+)?)(?![\d:])"
    r"|(?P<count>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,]\d+)?|\.\d+))"
    r"(?:(?P<space>\s*)(?P<word>[^\W\d_]+|''|['′\"″]))?"
)
_ISO_COUNT = r"\d{1,20}(?:[.,]\d{1,20})?"
ISO_DURATION = lazy_re(
    rf"(?<!\w)(?P<minus>[{MINUS_MARKS}])?P(?=T?\d)(?:0+Y)?(?:0+M)?(?:(?P<weeks>{_ISO_COUNT})W)?"
    rf"(?:(?P<days>{_ISO_COUNT})D)?(?:T(?:(?P<hours>{_ISO_COUNT})H)?"
    rf"(?:(?P<minutes>{_ISO_COUNT})M)?(?:(?P<seconds>{_ISO_COUNT})S)?)?(?!\w)"
)
_GROUPED_COUNT = lazy_re(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_MINUS_AT_END = lazy_re(rf"(?<!\w)[{MINUS_MARKS}]$")
_UNCOUNTED = lazy_re(r"(?i)\b(?:half|year|month|week|day|hour|minute|second)s?\b")
# As in `2 hours and a quarter` and `2 hours fifteen`, but not `5 min one way`.
_MORE_IN_WORDS = lazy_re(
    r"(?i)\s*(?:and |& )?(?:[¼-¾⅐-⅞]|(?:\w+[ -])?(?:third|quarter)s?\b"
    rf"|(?:(?:{'|'.join(sorted(NUMBER_WORDS))})\b[ -]?)+(?![\w -]))"
)
_ISO_WITH_MONTHS = lazy_re(r"(?<!\w)P\d+[YM]")


def short_clock_unit(clock: str) -> str:
    if clock not in _SHORT_CLOCKS:
        raise Failure('the clock is neither "m:ss" nor "h:mm"')
    return _SHORT_CLOCKS[clock]


def _count_read(text: str) -> Decimal:
    if len(text) > LONGEST_NUMBER:
        raise Failure("the duration is too long")
    return Decimal(text.replace(",", "" if _GROUPED_COUNT.fullmatch(text) else "."))


def _clock_counts(clock: str, short_unit: str) -> Iterator[tuple[str, Decimal]]:
    """A day may stand in front, as in `1.02:03:04` or `1:02:03:04`."""
    head, *rest = clock.split(":")
    counts = [*head.split("."), *rest[:-1], rest[-1].replace(",", ".")]
    first = short_unit if len(counts) == 2 else "hours" if len(counts) == 3 else "days"
    if len(counts) > 4 or (len(counts) < 4 and "." in head) or first not in _TIME_UNITS[1:4]:
        raise Failure("it holds no duration")
    return zip(_TIME_UNITS[_TIME_UNITS.index(first) :], map(_count_read, counts), strict=False)


def _duration_counts(parts: list[re.Match[str]], short_unit: str) -> list[tuple[str, Decimal]]:
    counts: list[tuple[str, Decimal]] = []
    for part in parts:
        word = (part["word"] or "").lower()
        unit = TIME_UNIT_OF.get(word)
        if part["clock"]:
            if word in HALF_DAY_WORDS:
                raise Failure("it holds a time of day, not a duration")
            counts += _clock_counts(part["clock"], unit or ("hours" if counts else short_unit))
        elif unit:
            counts.append((unit, _count_read(part["count"])))
        elif counts and counts[-1][0] in ("hours", "minutes") and len(part[0]) == 2 and not word:
            smaller = _TIME_UNITS[_TIME_UNITS.index(counts[-1][0]) + 1]  # As in `1h30`.
            counts.append((smaller, _count_read(part["count"])))
        else:
            raise Failure("it holds a number without a unit of time that has a fixed length")
    return counts


def _total_length(counts: list[tuple[str, Decimal]]) -> timedelta:
    if any(SECONDS_IN[a] <= SECONDS_IN[b] for (a, _), (b, _) in pairwise(counts)):
        raise Failure("it holds several durations")
    return lasting(sum((count * SECONDS_IN[unit] for unit, count in counts), Decimal(0)), "seconds")


@operator("the duration in {text}", cost=0.9)
def duration(text: str, clock: str = "m:ss") -> timedelta:
    """The one duration in a text. `clock` says what `4:25` is, `"m:ss"` or `"h:mm"`."""
    short_unit = short_clock_unit(clock)
    if "P" in text and (iso := ISO_DURATION.search(text)):
        if DURATION_PART.search(text[: iso.start()] + text[iso.end() :]):
            raise Failure("it holds a number besides the duration")
        sign = -1 if iso["minus"] else 1
        given = [unit for unit in _TIME_UNITS[:5] if iso[unit]]
        return _total_length([(unit, sign * _count_read(iso[unit])) for unit in given])
    if _ISO_WITH_MONTHS.search(text):
        raise Failure("months and years have no fixed length")
    parts = list(DURATION_PART.finditer(text))
    if not parts:
        raise Failure("it holds no duration")
    if _UNCOUNTED.search(DURATION_PART.sub(" ", text)) or _MORE_IN_WORDS.match(
        text, parts[-1].end()
    ):
        raise Failure("a part of the duration is not in digits")
    counts = _duration_counts(parts, short_unit)
    if _MINUS_AT_END.search(text, 0, parts[0].start()):
        # Python and pandas write an hour ago as `-1 day, 23:00:00`: only the days are negative.
        negative = 1 if parts[1:] and parts[-1]["clock"] else len(counts)
        counts[:negative] = [(unit, -count) for unit, count in counts[:negative]]
    return _total_length(counts)


CLOCK_OF_HOURS = Choice("clock of hours and minutes", 0.1)
ONE_TIME_UNIT = Choice("duration with one unit", 1.0)

_MOST_DURATIONS_IN_CELL = 3
_MAYBE_DURATION = lazy_re(r"(?i)\d(?::[0-5]\d|\s*[wdhms'′])")
_SHORT_CLOCK = lazy_re(r"(?<![\d:])\d+:\d\d(?![\d:])")
_PART_SEPARATOR = lazy_re(r"\s*(?:[,:+]|and|, and)?\s*")


def duration_runs(text: str) -> list[list[re.Match[str]]]:
    """The clocks and the counts with a unit of time, grouped where they follow each other."""
    runs: list[list[re.Match[str]]] = []
    for part in DURATION_PART.finditer(text) if _MAYBE_DURATION.search(text) else ():
        follows = runs and _PART_SEPARATOR.fullmatch(text, runs[-1][-1].end(), part.start())
        counts = part["clock"] or (part["word"] or "").lower() in TIME_UNIT_OF
        if follows and not runs[-1][-1]["clock"] and (counts or runs[-1][-1].end() == part.start()):
            runs[-1].append(part)
        elif counts:
            runs.append([part])
    return runs


def run_span(run: list[re.Match[str]]) -> tuple[int, int]:
    """Without a word after a clock."""
    return run[0].start(), run[-1].end("clock") if run[-1]["clock"] else run[-1].end()


def _is_duration(text: str) -> bool:
    try:
        duration(text)
    except Failure:
        return False
    return True


@forward(duration)
def _durations_of_column(seen: Seen[str]) -> Iterator[Step]:
    text = seen.values[0]
    runs = duration_runs(text)
    if not (runs or ISO_DURATION.search(text)) or not any(map(str.isdigit, seen.outputs[0])):
        return
    whole = _is_duration(text)
    if not whole and any(each.way.half == "both" for each in sightings(text)):
        return
    for run in [runs[0] if runs else []] if whole else runs[:_MOST_DURATIONS_IN_CELL]:
        single = len(run) == 1 and not run[0]["clock"] and not ISO_DURATION.search(text)
        readings = [step(call("duration", IT), ONE_TIME_UNIT if single else None)]
        if any(_SHORT_CLOCK.search(each) for each in seen.values):
            readings.append(step(call("duration", IT, "h:mm"), CLOCK_OF_HOURS))
        yield from (each if whole else each.on(*run_span(run)) for each in readings)
