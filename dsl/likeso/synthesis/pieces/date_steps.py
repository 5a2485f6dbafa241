"""What is done to a date between reading and writing it: rounding and shifting."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from likeso.language.operators import OPERATORS
from likeso.language.operators.time.calendar import Moment
from likeso.language.tree import Expr, call
from likeso.synthesis.pieces.date_reading import Reading
from likeso.synthesis.pieces.piece import each
from likeso.synthesis.pieces.steps import ROUNDINGS
from likeso.synthesis.prior import Prior, prior

MINUTE, HOUR, DAY = 60, 3600, 86400
STEPS = {
    **{n * MINUTE: "step of five" for n in (15, 30)},
    **{n * MINUTE: "odd step" for n in (1, 5, 10, 20, 45, 90)},
    HOUR: "step of one",
    **{n * HOUR: "odd step" for n in (2, 3, 4, 6, 8, 12)},
}

Step = tuple[str, tuple[int, ...]]
"""An operator on a date, and its durations in seconds."""


def adjustments(timed: bool, dated: bool, examples: int) -> Iterator[tuple[Step, Prior]]:
    for seconds, name in STEPS.items() if timed else ():
        for rounding in ROUNDINGS:
            yield (rounding, (seconds,)), prior(rounding, name)
    if dated:
        yield ("round_down", (7 * DAY,)), prior("round_down", "odd step")
    if examples > 1:
        shifts = [n * HOUR for n in range(1, 13) if timed] + [n * DAY for n in (1, 7, 30) if dated]
        for seconds in shifts:
            yield ("add", (seconds,)), prior("shift")
            yield ("add", (-seconds,)), prior("shift")


def apply_steps(
    moments: Sequence[Moment | None], steps: tuple[Step, ...]
) -> Sequence[Moment | None]:
    for operator, amounts in steps:
        durations = [timedelta(seconds=amount) for amount in amounts]
        moments = each(OPERATORS[operator].function, moments, *durations)
    return moments


def spell_date(reading: Reading, steps: tuple[Step, ...], case: str, *format: str) -> Expr:
    expr = reading.expr
    for operator, amounts in steps:
        expr = call(operator, expr, *map(_duration, amounts))
    expr = call("format_date", expr, *format)
    return call(case, expr) if case else expr


def _duration(seconds: int) -> Expr:
    units = {"days": DAY, "hours": HOUR, "minutes": MINUTE, "seconds": 1}
    return next(call(name, seconds // size) for name, size in units.items() if not seconds % size)
