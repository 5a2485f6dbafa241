"""The rules that move a date by a fixed duration, or by one that another column gives."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal

from likeso.language.operators.failure import Failure
from likeso.language.operators.rounding import add
from likeso.language.operators.rules import IT, OTHER, Choice, Seen, Step, forward, solver, step
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.durations import (
    days,
    hours,
    lasting,
    minutes,
    seconds,
    spelled_duration,
)
from likeso.language.operators.time.goals import ONE_DAY, KnownParts, changed_to_fit, dates_shown
from likeso.language.operators.time.periods import add_months
from likeso.language.tree import Expr, call

USUAL_SHIFT = Choice("usual shift", 0.0)
SHIFT_OF_MINUTES = Choice("shift of minutes", 1.5)
ODD_SHIFT = Choice("odd shift", 2.5)
UNCONFIRMED_SHIFT = Choice("odd shift of one example", 4.0)
# Moving the clock of a time that has an offset passes over the offset.
SHIFT_DESPITE_OFFSET = Choice("shift despite an offset", 3.0)
TAKEN_OFF = Choice("time taken off", 0.5)

# One example is enough to believe in these.
_USUAL_SHIFTS = {
    **{timedelta(days=n): USUAL_SHIFT for n in (1, 2, 3, 5, 7, 10, 14, 15, 21, 28, 30, 45, 60, 90)},
    **{timedelta(hours=n): USUAL_SHIFT for n in (*range(1, 15), 3.5, 4.5, 5.5, 9.5)},
    **{timedelta(minutes=n): SHIFT_OF_MINUTES for n in (5, 10, 15, 20, 30, 45, 90)},
}
_LONGEST_UNCONFIRMED_SHIFT = timedelta(days=366)
_SHIFT_SIZES = [timedelta(seconds=n) for n in (86_400, 3600, 1800, 900, 60, 1, 0.001)]


def shift_to(values: Sequence[Moment], wanted: Sequence[KnownParts]) -> timedelta | None:
    """The roundest shift that takes the clock of each value to its goal."""
    unit, known = wanted[0].unit, wanted[0].shown.known
    if unit is None or not set(known) & set("yMd") <= set(values[0].known):
        return None
    lows = [goal.start_near(v.when) - v.when for v, goal in zip(values, wanted, strict=True)]
    if "d" not in known:  # A clock shows the same a day later.
        lows = [low + round((lows[0] - low) / ONE_DAY) * ONE_DAY for low in lows]
    low, high = max(lows), min(lows) + unit
    for size in _SHIFT_SIZES if low < high else ():
        least, most = -(-low // size), -(-high // size) - 1
        if least <= most:
            return min(max(0, least), most) * size
    return None


@solver(add, days, hours, minutes, seconds)
def _dates_apart(values: Sequence[Moment], wanted: Sequence[KnownParts]) -> Iterator[Step]:
    shift, goal = shift_to(values, wanted), wanted[0]
    if not shift or (shift % ONE_DAY and "H" not in values[0].known):
        return
    confirmations = len(set(wanted)) - 1 - (goal.is_vague or KnownParts(values[0]).is_vague)
    choice = _USUAL_SHIFTS.get(abs(shift))
    if confirmations > 0:
        choice = choice or ODD_SHIFT
    elif not choice and not shift % ONE_DAY and abs(shift) <= _LONGEST_UNCONFIRMED_SHIFT:
        choice = UNCONFIRMED_SHIFT if goal.shown.known.startswith("yMd") else None
    if choice and confirmations >= 0 and changed_to_fit(lambda v: add(v, shift), values, wanted):
        one_offset = values[0].zone and len({each.zone for each in values}) == 1
        hidden = one_offset and shift % ONE_DAY and not goal.shown.zone
        despite = SHIFT_DESPITE_OFFSET if hidden else None
        yield step(call("add", IT, spelled_duration(shift)), choice, despite)


def _is_shown(moved: Moment, seen: Seen[Moment]) -> bool:
    """Whether the first output has the moved date, and not just as it has the date itself."""
    value = seen.values[0]
    return any(moved in goal and value not in goal for goal in dates_shown(seen.outputs[0]))


@forward(add, add_months)
def _date_and_count(seen: Seen[Moment], other: Seen[Decimal]) -> Iterator[Step]:
    value, count = seen.values[0], other.values[0]
    if not dates_shown(seen.outputs[0]):
        return
    units = ["days", "months"] * ("d" in value.known)
    units += ["hours", "minutes", "seconds"] * ("H" in value.known)
    for sign in 1, -1:
        amount: Expr = OTHER if sign > 0 else call("multiply", OTHER, -1)
        for unit in units:
            try:
                if unit == "months":
                    moved, expr = add_months(value, sign * count), call("add_months", IT, amount)
                else:
                    moved = add(value, lasting(sign * count, unit))
                    expr = call("add", IT, call(unit, amount))
            except Failure:
                continue
            if _is_shown(moved, seen):
                yield step(expr, None if sign > 0 else TAKEN_OFF)


@forward(add)
def _date_and_duration(seen: Seen[Moment], other: Seen[timedelta]) -> Iterator[Step]:
    try:
        if _is_shown(add(seen.values[0], other.values[0]), seen):
            yield step(call("add", IT, OTHER))
    except Failure:
        return
