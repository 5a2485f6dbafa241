"""Dates and times, and the ways in which people write them."""

import calendar
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from likeso.training.tasks.dice import Dice


def _ordinal(day: int) -> str:
    return (
        f"{day}{'th' if day in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"
    )


FIELDS: dict[str, Callable[[datetime], int | str]] = {
    "year": lambda t: t.year,
    "yy": lambda t: f"{t.year % 100:02}",
    "quarter": lambda t: (t.month + 2) // 3,
    "month": lambda t: t.month,
    "name": lambda t: calendar.month_name[t.month],
    "NAME": lambda t: calendar.month_name[t.month].upper(),
    "week": lambda t: t.isocalendar().week,
    "day": lambda t: t.day,
    "nth": lambda t: _ordinal(t.day),
    "yearday": lambda t: t.timetuple().tm_yday,
    "weekday": lambda t: calendar.day_name[t.weekday()],
    "hour": lambda t: t.hour,
    "clock": lambda t: t.hour % 12 or 12,
    "minute": lambda t: t.minute,
    "second": lambda t: t.second,
    "half": lambda t: "am" if t.hour < 12 else "pm",
    "HALF": lambda t: "AM" if t.hour < 12 else "PM",
}

NAMED_DATES = (
    "{day} {name} {year}", "{day} {name:.3} {year}", "{day:02} {name:.3} {year}",
    "{name} {day}, {year}", "{name:.3} {day}, {year}", "{name:.3} {day:02} {year}",
    "{day:02}-{name:.3}-{year}", "{day}-{name:.3}-{yy}", "{nth} {name} {year}",
    "{name} {nth}, {year}", "{weekday}, {name} {day}, {year}", "{day:02}{NAME:.3}{year}",
    "{weekday:.3}, {day:02} {name:.3} {year}", "{year} {name:.3} {day}",
)  # fmt: skip
DATE_PARTS = {
    "{year}": 8, "{yy}": 1, "{month}": 2, "{month:02}": 2, "{name}": 4, "{name:.3}": 3, "{day}": 3,
    "{day:02}": 2, "{nth}": 1, "{weekday}": 4, "{weekday:.3}": 2, "{name} {year}": 4,
    "{name:.3} {year}": 2, "{name:.3}-{yy}": 1, "{name:.3} '{yy}": 1, "{year}-{month:02}": 3,
    "{month:02}/{year}": 1, "{month}/{yy}": 1, "{name:.3} {day}": 2, "{day} {name}": 2,
    "{name} {nth}": 1, "{month:02}-{day:02}": 1, "{day}/{month}": 1, "{weekday:.3} {day}": 1,
    "Q{quarter} {year}": 2, "Q{quarter}": 1, "{year}-Q{quarter}": 1, "{week}": 1,
    "Week {week}": 0.5, "wk{week:02}": 0.5, "{yearday}": 1, "{year}-{yearday:03}": 0.5,
}  # fmt: skip
TIME_PARTS = {"{hour}": 3, "{hour:02}": 2, "{clock} {HALF}": 2, "{clock}{half}": 1, "{clock}": 1,
              "{minute}": 1, "{minute:02}": 1, "{second:02}": 0.5, "{HALF}": 0.5}  # fmt: skip


@dataclass(frozen=True, slots=True)
class _Fields:
    moment: datetime

    def __getitem__(self, name: str) -> int | str:
        return FIELDS[name](self.moment)


def write(moment: datetime, form: str) -> str:
    return form.format_map(_Fields(moment))


def draw_moments(dice: Dice, count: int, form: str) -> list[datetime]:
    """Moments that hold no more than this form shows, and that it shows without ambiguity."""
    first, years = dice.pick((1970, 60), (2000, 30), (1995, 30), (dice.randint(2005, 2029), 1))
    if "{yy}" in form:
        first, years = 2000, 30
    elif dice.chance(0.2):
        first, years = 1850, 250
    step = 1 if "second" in form else dice.pick(60, 60, 60, 300) if "minute" in form else 3600
    start, steps = datetime(first, 1, 1), years * 365 * 86400 // step
    return [start + timedelta(seconds=step * dice.randrange(steps)) for _ in range(count)]


def date_form(dice: Dice, *, day_first: bool) -> str:
    style = dice.weighted({"iso": 25, "numeric": 35, "named": 35, "compact": 5})
    if style == "named":
        return dice.choice(NAMED_DATES)
    if style == "compact":
        return "{year}{month:02}{day:02}"
    pad = dice.pick(":02", "") if style == "numeric" or dice.chance(0.15) else ":02"
    day, month = f"{{day{pad}}}", f"{{month{pad}}}"
    if style == "iso":
        return dice.choice("----/.").join(("{year}", month, day))
    year = "{yy}" if dice.chance(0.15) else "{year}"
    if day_first:
        return dice.choice("///..- ").join((day, month, year))
    return dice.choice("/////-").join((month, day, year))


def time_form(dice: Dice, *, seconds: float = 0.35) -> str:
    rest = ":{minute:02}" + (":{second:02}" if dice.chance(seconds) else "")
    if dice.chance(0.45):
        return "{clock}" + rest + dice.pick(" {HALF}", " {HALF}", "{HALF}", " {half}", "{half}")
    if dice.chance(0.1):
        return dice.pick("{hour:02}{minute:02}", "{hour}h{minute:02}", "{hour:02}.{minute:02}")
    return dice.pick("{hour:02}", "{hour:02}", "{hour}") + rest


def stamp_form(dice: Dice, *, day_first: bool, seconds: float = 0.55) -> str:
    if dice.chance(0.2):
        return "{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}" + dice.pick("", "Z")
    between = dice.pick(" ", " ", " ", " ", ", ", " at ")
    return date_form(dice, day_first=day_first) + between + time_form(dice, seconds=seconds)
