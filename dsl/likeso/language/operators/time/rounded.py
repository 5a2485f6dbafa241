"""The rules that round a time, and that put it in a range such as `9:30-10:00`."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import NamedTuple

from likeso.language.operators.failure import Failure
from likeso.language.operators.rounding import add, round_, round_down, round_up
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.operators.time.calendar import Moment, quote_letters
from likeso.language.operators.time.durations import spelled_duration
from likeso.language.operators.time.goals import ONE_DAY, KnownParts, all_allowed, changed_to_fit
from likeso.language.operators.time.writing import format_date
from likeso.language.tree import Concat, Expr, Text, call

# Each is less the cost of the goal that it is met through.
STEP_OF_AN_HOUR = Choice("step of an hour", -1.0)
QUARTER_OR_HALF_HOUR = Choice("quarter or half hour", -0.3)
ODD_TIME_STEP = Choice("odd step of time", 1.0)
RARE_TIME_STEP = Choice("rare step of time", 3.0)
WEEK_FROM_SUNDAY = Choice("week from Sunday", -0.3)
ODD_WEEK = Choice("week from another day", 2.0)
TIME_RANGE = Choice("range of times", -1.0)
RANGE_WITH_GAP = Choice("range that ends just before the next", 0.2)
RANGE_WITH_ODD_GAP = Choice("range that ends well before the next", 1.5)
RANGE_FROM_THE_MIDDLE = Choice("range that starts half a step in", 1.2)
RANGE_FROM_ELSEWHERE = Choice("range that starts elsewhere", 2.5)
PADDED_RANGE = Choice("range with padded hours", 0.1)

_TIME_STEPS = {
    **{timedelta(minutes=n): ODD_TIME_STEP for n in (1, 5, 10, 20, 45, 90)},
    **{timedelta(minutes=n): QUARTER_OR_HALF_HOUR for n in (15, 30)},
    timedelta(hours=1): STEP_OF_AN_HOUR,
    **{timedelta(hours=n): ODD_TIME_STEP for n in (2, 3, 4, 6, 8, 12)},
}
_ONE_WEEK = timedelta(days=7)
_FRIDAY, _SATURDAY, _SUNDAY = 4, 5, 6
_ROUNDINGS_OF_TIME: dict[str, Callable[..., Moment]] = {
    "round": round_,
    "round_down": round_down,
    "round_up": round_up,
}


def _rounding_of_it(name: str, size: timedelta, start: timedelta) -> Expr:
    return call(name, IT, *map(spelled_duration, (size, start) if start else (size,)))


@solver(round_, round_down, round_up)
def _rounded_times(values: Sequence[Moment], wanted: Sequence[KnownParts]) -> Iterator[Step]:
    """A step must divide the time that is shown, and be longer than the way there."""
    value, goal = values[0], wanted[0]
    if goal.unit is None or all_allowed(values, wanted):
        return
    target = goal.start_near(value.when)
    steps: list[tuple[timedelta, timedelta, Choice]] = []
    if "H" in goal.shown.known and "H" in value.known:
        steps = [
            (size, timedelta(0), choice)
            for size, choice in _TIME_STEPS.items()
            if size >= goal.unit and not (target - datetime.min) % size
        ]
    elif "H" not in goal.shown.known and value.known.startswith("yMd"):
        weekday = target.weekday()
        if weekday in (_FRIDAY, _SATURDAY, _SUNDAY) or len(set(wanted)) > 1:
            choice = WEEK_FROM_SUNDAY if weekday >= _SATURDAY else ODD_WEEK
            steps = [(_ONE_WEEK, weekday * ONE_DAY, choice)]
    for size, start, choice in steps:
        for name, rounding in _ROUNDINGS_OF_TIME.items() if abs(target - value.when) < size else ():
            if size == _ONE_WEEK and name == "round":
                continue
            if changed_to_fit(partial(rounding, step=size, start=start), values, wanted):
                yield step(_rounding_of_it(name, size, start), choice)


_RANGE_END = r"(?<![\d:])(\d\d?)((?:[:.h]\d\d){0,2})(\s?[AaPp][Mm])?"
_TIME_RANGE = re.compile(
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
        near = _ROUNDINGS_OF_TIME[self.rounding](value, self.size, self.start)
        if self.rounding == "round_down":
            return near, add(near, self.width)
        return add(near, -self.width), near

    def spelled_ends(self) -> tuple[Expr, Expr]:
        near = _rounding_of_it(self.rounding, self.size, self.start)
        if self.rounding == "round_down":
            return near, call("add", near, spelled_duration(self.width))
        return call("add", near, spelled_duration(-self.width)), near


@lru_cache(maxsize=256)
def _time_buckets(first: _RangeEnd, last: _RangeEnd) -> list[_TimeBucket]:
    low, high = first.since_midnight, last.since_midnight
    width = (high - low) % ONE_DAY
    if not width or max(low, high) > ONE_DAY:
        return []
    wider = sorted(size for size in _TIME_STEPS if width < size <= 2 * width)[:2]
    gaps = {width: None, width + last.unit: RANGE_WITH_GAP}
    found = []
    for size in dict.fromkeys([*gaps, *wider]):
        for rounding, end in ("round_down", low), ("round_up", high):
            start = end % size
            offset = (
                RANGE_FROM_THE_MIDDLE if start in (size / 2, last.unit) else RANGE_FROM_ELSEWHERE
            )
            choices = (
                _TIME_STEPS.get(size, RARE_TIME_STEP),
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
