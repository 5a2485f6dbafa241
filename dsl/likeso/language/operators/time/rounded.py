"""The rules that round a time of day, or a date to its week."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from likeso.language.operators.rounding import round_, round_down, round_up
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.durations import spelled_duration
from likeso.language.operators.time.goals import ONE_DAY, KnownParts, all_allowed, changed_to_fit
from likeso.language.tree import Expr, call

# A rounding is found only after `THROUGH_A_GOAL` is paid, so a usual one gives some of that back.
STEP_OF_AN_HOUR = Choice("step of an hour", -1.0)
QUARTER_OR_HALF_HOUR = Choice("quarter or half hour", -0.3)
ODD_TIME_STEP = Choice("odd step of time", 1.0)
USUAL_WEEK = Choice("usual start or end of a week", -0.3)
ODD_WEEK = Choice("week from another day", 2.0)

TIME_STEPS = {
    **{timedelta(minutes=n): ODD_TIME_STEP for n in (1, 5, 10, 20, 45, 90)},
    **{timedelta(minutes=n): QUARTER_OR_HALF_HOUR for n in (15, 30)},
    timedelta(hours=1): STEP_OF_AN_HOUR,
    **{timedelta(hours=n): ODD_TIME_STEP for n in (2, 3, 4, 6, 8, 12)},
}
_ONE_WEEK = timedelta(days=7)
# Counted from Monday: a week starts on Sunday, or ends on Friday, Saturday or Sunday.
_USUAL_WEEKDAYS = {"round_down": (6,), "round_up": (4, 5, 6)}
ROUNDINGS_OF_TIME: dict[str, Callable[..., Moment]] = {
    "round": round_,
    "round_down": round_down,
    "round_up": round_up,
}


def rounding_of_it(name: str, size: timedelta, start: timedelta) -> Expr:
    return call(name, IT, *map(spelled_duration, (size, start) if start else (size,)))


def _roundings_to(
    target: datetime, timed: bool, confirmed: bool
) -> Iterator[tuple[str, timedelta, timedelta, Choice]]:
    """Each with its step and its start. A step of the clock divides the time that is shown."""
    if timed:
        for size, choice in TIME_STEPS.items():
            if not (target - datetime.min) % size:
                yield from ((name, size, timedelta(0), choice) for name in ROUNDINGS_OF_TIME)
        return
    weekday = target.weekday()
    for name, usual in _USUAL_WEEKDAYS.items():
        if weekday in usual or confirmed:
            yield name, _ONE_WEEK, weekday * ONE_DAY, USUAL_WEEK if weekday in usual else ODD_WEEK


@solver(round_, round_down, round_up)
def _rounded_times(values: Sequence[Moment], wanted: Sequence[KnownParts]) -> Iterator[Step]:
    value, goal = values[0], wanted[0]
    timed = "H" in goal.shown.known
    if not goal.unit or ("H" if timed else "yMd") not in value.known or all_allowed(values, wanted):
        return
    target = goal.start_near(value.when)
    for name, size, start, choice in _roundings_to(target, timed, len(set(wanted)) > 1):
        rounding = partial(ROUNDINGS_OF_TIME[name], step=size, start=start)
        if abs(target - value.when) < size and changed_to_fit(rounding, values, wanted):
            yield step(rounding_of_it(name, size, start), choice)
