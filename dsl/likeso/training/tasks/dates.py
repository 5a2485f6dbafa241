"""Intents that read a date or a time, and write it in another way."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.moments import (
    DATE_PARTS,
    TIME_PARTS,
    date_form,
    draw_moments,
    stamp_form,
    time_form,
    write,
)
from likeso.training.tasks.records import column, embed

MIXED_FORMS_SHARE = 0.22
EMBEDDED_SHARE = 0.15
MONTH_FIRST_SHARE = 0.55


def _draw_column(
    dice: Dice, count: int, draw_form: Callable[[], str]
) -> tuple[list[str], list[datetime], str]:
    """The texts, the moments that they mean, and their usual form."""
    forms = [draw_form() for _ in range(dice.pick(2, 2, 3, 4))]
    odd = dice.oddity() if dice.chance(MIXED_FORMS_SHARE) else 0
    used = [dice.choice(forms[1:]) if dice.chance(odd) else forms[0] for _ in range(count)]
    drawn = {form: iter(draw_moments(dice, used.count(form), form)) for form in forms}
    moments = [next(drawn[form]) for form in used]
    texts = list(map(write, moments, used))
    return embed(dice, texts) if dice.chance(EMBEDDED_SHARE) else texts, moments, forms[0]


def _draw_dates(dice: Dice, count: int, *, timed: bool) -> tuple[list[str], list[datetime], str]:
    day_first, draw = not dice.chance(MONTH_FIRST_SHARE), stamp_form if timed else date_form
    return _draw_column(dice, count, lambda: draw(dice, day_first=day_first))


def _draw_times(dice: Dice, count: int) -> tuple[list[str], list[datetime], str]:
    if dice.chance(0.35):
        return _draw_dates(dice, count, timed=True)
    return _draw_column(dice, count, lambda: time_form(dice))


def _written(texts: Sequence[str], moments: Sequence[datetime], form: str) -> list[Example]:
    return column(texts, (write(moment, form) for moment in moments))


def reformat_date(dice: Dice, count: int) -> list[Example]:
    timed, day_first = dice.chance(0.35), dice.chance(0.5)
    texts, moments, source = _draw_dates(dice, count, timed=timed)
    form = date_form(dice, day_first=day_first)
    if timed and dice.chance(0.45):
        form = stamp_form(dice, day_first=day_first, seconds=0.4 * ("second" in source))
    return _written(texts, moments, form)


def take_date_part(dice: Dice, count: int) -> list[Example]:
    """The year, the month's name, the weekday, the quarter and the like."""
    timed = dice.chance(0.4)
    texts, moments, _ = _draw_dates(dice, count, timed=timed)
    form = dice.weighted(DATE_PARTS)
    if timed and dice.chance(0.12):
        form += " " + time_form(dice, seconds=0)
    return _written(texts, moments, form)


def partial_dates(dice: Dice, count: int) -> list[Example]:
    """Dates of which some lack the day or the month: the year, or all that is known."""
    full = date_form(dice, day_first=dice.chance(0.5)).replace("{yy}", "{year}")
    month = dice.pick("{name} {year}", "{name:.3} {year}", "{month:02}/{year}")
    known = {full: "{year}-{month:02}-{day:02}", month: "{year}-{month:02}", "{year}": "{year}"}
    year_only, odd, rows = dice.chance(0.6), dice.oddity(), []
    for moment in draw_moments(dice, count, full):
        form = dice.pick(month, "{year}") if dice.chance(odd) else full
        output = write(moment, "{year}" if year_only else known[form])
        rows.append(Example((write(moment, form),), output))
    return rows


def date_from_columns(dice: Dice, count: int) -> list[Example]:
    month = dice.pick("{month}", "{month:02}", "{name}", "{name:.3}")
    parts = dice.pick(("{year}", month, "{day}"), ("{day}", month, "{year}"))
    form = date_form(dice, day_first=dice.chance(0.5))
    moments = draw_moments(dice, count, form)
    return [Example(tuple(write(m, part) for part in parts), write(m, form)) for m in moments]


def reformat_time(dice: Dice, count: int) -> list[Example]:
    """Between 12 and 24 hours, or one field."""
    texts, moments, source = _draw_times(dice, count)
    form = dice.weighted(TIME_PARTS) if dice.chance(0.4) else time_form(dice)
    return [] if "second" in form and "second" not in source else _written(texts, moments, form)


def round_time(dice: Dice, count: int) -> list[Example]:
    """To a step of minutes or hours, or to the bucket that holds it."""
    texts, moments, _ = _draw_times(dice, count)
    minutes = dice.weighted({5: 1, 10: 2, 15: 4, 20: 1, 30: 6, 60: 6, 120: 3, 180: 1, 360: 0.5})
    step, form = timedelta(minutes=minutes), time_form(dice, seconds=0.1)
    offset = step / 2 if minutes in (30, 60, 120) and dice.chance(0.2) else timedelta()
    if minutes >= 60 and not offset.seconds % 3600 and dice.chance(0.4):
        form = dice.pick("{clock}{HALF}", "{clock} {HALF}", "{clock}{half}", "{hour}")

    def floor(moment: datetime, origin: datetime = datetime.min) -> datetime:
        return moment - (moment - origin) % step

    if dice.chance(0.45):
        shift = dice.pick(timedelta(), timedelta(), step / 2, step / 2, step - timedelta.resolution)
        return _written(texts, [floor(moment + shift) for moment in moments], form)
    last = timedelta(seconds=1) if "minute" in form and dice.chance(0.3) else timedelta()
    dash = dice.pick("-", "-", " - ", " to ")
    starts = [floor(moment, datetime.min + offset) for moment in moments]
    return column(texts, (write(s, form) + dash + write(s + step - last, form) for s in starts))


def round_date(dice: Dice, count: int) -> list[Example]:
    """To the start of its week, month or decade."""
    texts, moments, _ = _draw_dates(dice, count, timed=dice.chance(0.2))
    form, unit = date_form(dice, day_first=dice.chance(0.5)), dice.pick("week", "month", "decade")
    if unit == "decade":
        return column(texts, (f"{moment.year // 10}0s" for moment in moments))
    days = [moment.weekday() if unit == "week" else moment.day - 1 for moment in moments]
    return _written(texts, [m - timedelta(d) for m, d in zip(moments, days, strict=True)], form)
