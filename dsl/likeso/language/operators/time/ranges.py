"""The rules that put a time or a duration in a range, such as `9:30-10:00`."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import lru_cache, partial
from typing import NamedTuple

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.rounding import add, round_down, round_up
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.operators.time.calendar import Moment, quote_letters
from likeso.language.operators.time.duration_writing import format_duration
from likeso.language.operators.time.durations import spelled_duration
from likeso.language.operators.time.goals import ONE_DAY
from likeso.language.operators.time.rounded import ROUNDINGS_OF_TIME, TIME_STEPS, rounding_of_it
from likeso.language.operators.time.writing import format_date
from likeso.language.tree import Concat, Expr, Text, call

RARE_TIME_STEP = Choice("rare step of time", 3.0)
TIME_RANGE = Choice("range of times", -1.0)
RANGE_WITH_GAP = Choice("range that ends just before the next", 0.2)
RANGE_WITH_ODD_GAP = Choice("range that ends well before the next", 1.5)
RANGE_FROM_THE_MIDDLE = Choice("range that starts half a step in", 1.2)
RANGE_FROM_ELSEWHERE = Choice("range that starts elsewhere", 2.5)
PADDED_RANGE = Choice("range with padded hours", 0.1)

_RANGE_END = r"(?<![\d:])(\d\d?)((?:[:.h]\d\d){0,2})(\s?[AaPp][Mm])?"
_TIME_RANGE = lazy_re(
    rf"{_RANGE_END}(\s?(?:[-–—~,;<]{{1,2}}|\.{{2,3}}|(?<=\s)[^\W\d]{{1,7}}(?=\s))\s?){_RANGE_END}(?!\d)"
)


class _RangeEnd(NamedTuple):
    hour: str
    rest: str
    half: str | None

    @property
    def since_midnight(self) -> timedelta:
        hour = int(self.hour)
        if self.half:
            hour = hour % 12 + 12 * ("p" in self.half.lower())
        minute, second, *_ = [*map(int, re.findall(r"\d+", self.rest)), 0, 0]
        return timedelta(hours=hour, minutes=minute, seconds=second)

    @property
    def unit(self) -> timedelta:
        return timedelta(seconds=(3600, 60, 1)[len(self.rest) // 3])

    def format(self, padded: bool) -> str:
        format = ("h" if self.half else "H") * (1 + padded)
        for mark, field in zip(self.rest[::3], ("mm", "ss"), strict=False):
            format += quote_letters(mark) + field
        if self.half:
            format += self.half[:-2] + ("a" if self.half.isupper() else "aaa")
        return format


class _TimeBucket(NamedTuple):
    """One end is the time, rounded; the other end is a fixed distance from it."""

    rounding: str
    size: timedelta
    start: timedelta
    width: timedelta
    choices: tuple[Choice | None, ...]

    def ends(self, value: Moment) -> tuple[Moment, Moment]:
        near = ROUNDINGS_OF_TIME[self.rounding](value, self.size, self.start)
        if self.rounding == "round_down":
            return near, add(near, self.width)
        return add(near, -self.width), near

    def spelled_ends(self) -> tuple[Expr, Expr]:
        near = rounding_of_it(self.rounding, self.size, self.start)
        if self.rounding == "round_down":
            return near, call("add", near, spelled_duration(self.width))
        return call("add", near, spelled_duration(-self.width)), near


@lru_cache(maxsize=256)
def _time_buckets(first: _RangeEnd, last: _RangeEnd) -> list[_TimeBucket]:
    low, high = first.since_midnight, last.since_midnight
    width = (high - low) % ONE_DAY
    if not width or max(low, high) > ONE_DAY:
        return []
    wider = sorted(size for size in TIME_STEPS if width < size <= 2 * width)[:2]
    gaps = {width: None, width + last.unit: RANGE_WITH_GAP}
    found = []
    for size in dict.fromkeys([*gaps, *wider]):
        for rounding, end in ("round_down", low), ("round_up", high):
            start = end % size
            offset = (
                RANGE_FROM_THE_MIDDLE if start in (size / 2, last.unit) else RANGE_FROM_ELSEWHERE
            )
            choices = (
                TIME_STEPS.get(size, RARE_TIME_STEP),
                gaps.get(size, RANGE_WITH_ODD_GAP),
                offset if start else None,
            )
            if not ONE_DAY % size:
                found.append(_TimeBucket(rounding, size, start, width, choices))
    return found


@solver(round_down, round_up)
def _ranges_of_times(values: Sequence[Moment], wanted: Sequence[str]) -> Iterator[Step]:
    if "H" not in values[0].known or not (shown := _TIME_RANGE.search(wanted[0])):
        return
    first, last = _RangeEnd(*shown.group(1, 2, 3)), _RangeEnd(*shown.group(5, 6, 7))
    for bucket in _time_buckets(first, last):
        try:
            ends = [bucket.ends(value) for value in values]
        except Failure:
            continue
        for padded in False, True:
            formats = first.format(padded), last.format(padded)
            texts = [shown[4].join(map(format_date, pair, formats)) for pair in ends]
            if texts[0] == shown[0] and all(map(str.__contains__, wanted, texts)):
                low, high = map(partial(call, "format_date"), bucket.spelled_ends(), formats)
                both = Concat((low, Text(shown[4]), high))
                yield step(both, TIME_RANGE, *bucket.choices, PADDED_RANGE if padded else None)


@solver(round_down, format_duration)
def _ranges_of_durations(values: Sequence[timedelta], wanted: Sequence[str]) -> Iterator[Step]:
    """Such as `20:00-39:00`, whose ends are whole minutes."""
    shown = _TIME_RANGE.search(wanted[0])
    if not shown or not shown[2] == shown[6] == ":00" or shown[3] or shown[7]:
        return
    low, width = int(shown[1]), int(shown[5]) - int(shown[1])
    format = "mm:ss" if shown[1] != str(low) else "m:ss"
    for size, gap in (width, None), (width + 1, RANGE_WITH_GAP):
        if width > 0 and not low % size:
            starts = [size * (each // timedelta(minutes=size)) for each in values]
            ends = [[timedelta(minutes=n) for n in (start, start + width)] for start in starts]
            texts = [shown[4].join(format_duration(end, format) for end in pair) for pair in ends]
            if texts[0] == shown[0] and all(map(str.__contains__, wanted, texts)):
                start = call("round_down", call("duration_in", IT, "minutes"), size)
                first, last = (
                    call("format_duration", call("minutes", end), format)
                    for end in (start, call("add", start, width))
                )
                choice = TIME_STEPS.get(timedelta(minutes=size), RARE_TIME_STEP)
                yield step(Concat((first, Text(shown[4]), last)), TIME_RANGE, choice, gap)
