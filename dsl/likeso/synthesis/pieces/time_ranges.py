"""Pieces that put a time in a bucket, such as `9:30-10:00`."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial

from likeso.language.operators.time.calendar import Moment, quote
from likeso.language.operators.time.writing import format_date
from likeso.language.tree import Concat, Expr, Text, Value
from likeso.synthesis.pieces.date_reading import Reading
from likeso.synthesis.pieces.date_steps import (
    DAY,
    HOUR,
    MINUTE,
    STEPS,
    Step,
    apply_steps,
    spell_date,
)
from likeso.synthesis.pieces.piece import Piece, appear, computed, each
from likeso.synthesis.pieces.steps import THROUGH, buckets
from likeso.synthesis.prior import prior
from likeso.synthesis.problem import Problem

_CLOCK = r"(?<![\d:])(\d\d?)((?:[:.h]\d\d){0,2})(\s?[AaPp][Mm])?"
RANGE = re.compile(rf"{_CLOCK}({THROUGH}){_CLOCK}(?!\d)")


def _clock(hour: str, rest: str, half: str | None) -> int:
    hours = int(hour) % 12 + 12 * ("p" in half.lower()) if half else int(hour)
    parts = [hours, *map(int, re.findall(r"\d+", rest)), 0, 0]
    return parts[0] * HOUR + parts[1] * MINUTE + parts[2]


def _clock_formats(rest: str, half: str | None) -> list[str]:
    fields = "".join(
        quote(mark) + field for mark, field in zip(rest[::3], ("mm", "ss"), strict=False)
    )
    tail = fields + (half[:-2] + ("a" if half.isupper() else "aaa") if half else "")
    return [hour + tail for hour in (("h", "hh") if half else ("H", "HH"))]


def time_ranges(problem: Problem, reading: Reading, ends: re.Match[str]) -> Iterator[Piece]:
    """`ends` is a match of `RANGE` in the lead's output."""
    first, last = ends.group(1, 2, 3), ends.group(5, 6, 7)
    low, high = _clock(*first), _clock(*last)
    high += DAY * (high <= low)
    if not 0 < high - low < DAY:
        return
    unit = (HOUR, MINUTE, 1)[len(last[1]) // 3]
    formats = list(zip(_clock_formats(*first[1:]), _clock_formats(*last[1:]), strict=True))
    count = len(problem.examples)
    for rounding, step, start, width, cost in buckets(
        Decimal(low), Decimal(high), Decimal(unit), map(Decimal, STEPS)
    ):
        end: Step = (rounding, (int(step), int(start)) if start else (int(step),))
        down = rounding == "round_down"
        steps = [(end,), (end, ("add", (int(width if down else -width),)))][:: 1 if down else -1]
        for pair in formats:
            write: Callable[[Sequence[Moment | None]], list[Value]]
            write = partial(_write_range, steps, pair, ends[4])
            shown = write(reading.moments[:count])
            if shown[0] == ends[0] and appear(shown, problem.outputs):
                tags = prior("padded field" if pair[0][:2] in ("HH", "hh") else "plain field")
                spell = partial(_spell_range, reading, steps, pair, ends[4])
                yield computed(reading.prior.plus(cost).plus(tags), spell, write(reading.moments))


def _write_range(
    steps: list[tuple[Step, ...]],
    formats: tuple[str, str],
    between: str,
    moments: Sequence[Moment | None],
) -> list[Value]:
    lows, highs = (
        each(format_date, apply_steps(moments, steps[n]), formats[n]) for n in (0, 1)
    )
    return [low and high and low + between + high for low, high in zip(lows, highs, strict=True)]


def _spell_range(
    reading: Reading, steps: list[tuple[Step, ...]], formats: tuple[str, str], between: str
) -> Expr:
    low, high = (spell_date(reading, steps[n], "", formats[n]) for n in (0, 1))
    return Concat((low, Text(between), high))
