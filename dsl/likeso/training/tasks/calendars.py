"""Intents that count with dates: shifts, periods, fiscal years, centuries and differences."""

from calendar import monthrange
from datetime import datetime, timedelta

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.moments import date_form, draw_moments, stamp_form, time_form, write
from likeso.training.tasks.records import column, embed

SAME_FORM_SHARE = 0.7


def _dates(dice: Dice, count: int) -> tuple[list[str], list[datetime], str]:
    """The texts, their days, and the form in which the answer is wanted."""
    day_first = dice.chance(0.45)
    form = date_form(dice, day_first=day_first)
    days = [each.replace(hour=0) for each in draw_moments(dice, count, form)]
    texts = [write(day, form) for day in days]
    wanted = form if dice.chance(SAME_FORM_SHARE) else date_form(dice, day_first=day_first)
    return embed(dice, texts) if dice.chance(0.1) else texts, days, wanted


def _months_on(day: datetime, count: int) -> datetime:
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    return datetime(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def shift_date(dice: Dice, count: int) -> list[Example]:
    """A due date, an expiry, the day before."""
    texts, days, form = _dates(dice, count)
    sign = dice.pick(1, 1, 1, -1)
    if dice.chance(0.4):
        months = sign * dice.pick(1, 1, 1, 2, 3, 6, 6, 12, 12, 24, 60, dice.randint(4, 30))
        return column(texts, (write(_months_on(day, months), form) for day in days))
    shift = timedelta(sign * dice.pick(1, 1, 3, 7, 7, 14, 28, 30, 30, 90, dice.randint(2, 400)))
    return column(texts, (write(day + shift, form) for day in days))


def edge_of_period(dice: Dice, count: int) -> list[Example]:
    """The last day of the month, the first of the quarter, the Friday of the week."""
    texts, days, form = _dates(dice, count)
    months, later = dice.pick(1, 1, 1, 3, 3, 12, 0), dice.pick(0, 0, 0, 0, 1)
    last, weekday = dice.chance(0.6), dice.pick(4, 5, 6)

    def edge(day: datetime) -> datetime:
        if not months:
            ahead = (weekday - day.weekday()) % 7 if last else -(day.isoweekday() % 7)
            return day + timedelta(ahead)
        first = _months_on(day.replace(day=1), later * months - (day.month - 1) % months)
        return _months_on(first, months) - timedelta(1) if last else first

    return column(texts, (write(edge(day), form) for day in days))


def fiscal_period(dice: Dice, count: int) -> list[Example]:
    texts, days, _ = _dates(dice, count)
    start = dice.pick(10, 10, 7, 7, 7, 4, 4, 4, 9, 2)
    label = dice.pick(
        *("FY{end}", "FY{end}", "FY {end}", "FY{short_end}", "FY{begin}", "{begin}-{short_end}"),
        *("{begin}/{short_end}", "{begin}-{end}", "FY{short_end} Q{quarter}", "Q{quarter} FY{end}"),
        *("FY{end}-Q{quarter}", "Q{quarter}"),
    )

    def named(day: datetime) -> str:
        begin, quarter = day.year - (day.month < start), (day.month - start) % 12 // 3 + 1
        short_end = f"{(begin + 1) % 100:02}"
        return label.format(begin=begin, end=begin + 1, short_end=short_end, quarter=quarter)

    return column(texts, map(named, days))


def widen_year(dice: Dice, count: int) -> list[Example]:
    """Birthdays and the like, whose years have two digits and are not all of this century."""
    first, years = dice.pick((1935, 70), (1950, 50), (1940, 80), (1960, 60), (1995, 40))
    form = dice.pick(
        *("{day:02}/{month:02}/{yy}", "{month}/{day}/{yy}", "{day}-{name:.3}-{yy}"),
        *("{day:02}.{month:02}.{yy}", "{name:.3}-{yy}"),
    )
    wanted = date_form(dice, day_first=dice.chance(0.5)).replace("{yy}", "{year}")
    if "day" not in form or dice.chance(0.15):
        wanted = dice.pick("{year}-{month:02}", "{name} {year}", "{year}")
    days = [datetime(first, 1, 1) + timedelta(dice.randrange(years * 365)) for _ in range(count)]
    return [Example((write(day, form),), write(day, wanted)) for day in days]


def refuse_impossible(dice: Dice, count: int) -> list[Example]:
    """Dates to rewrite, among which a day that its month lacks has no value."""
    mark = dice.choice("//.-")
    form = mark.join(dice.pick(("{d:02}", "{m:02}", "{y}"), ("{m:02}", "{d:02}", "{y}")))
    wanted = dice.pick("{year}-{month:02}-{day:02}", date_form(dice, day_first=True))
    rows = []
    for index, day in enumerate(draw_moments(dice, count, "{year}")):
        if index == 1 or dice.chance(0.03):
            d, m = dice.pick((30, 2), (31, 2), (31, 4), (31, 6), (31, 9), (31, 11), (0, 0))
            rows.append(Example((form.format(d=d, m=m, y=day.year),), None))
        else:
            text = form.format(d=day.day, m=day.month, y=day.year)
            rows.append(Example((text,), write(day, wanted)))
    return rows


def _paired(dice: Dice, pairs: list[tuple[str, str]], outputs: list[str]) -> list[Example]:
    """In two columns, in either order, or in one cell."""
    style, between = dice.pick("both", "both", "both", "swapped", "one"), dice.pick(" to ", " - ")
    if style == "one":
        return column([between.join(pair) for pair in pairs], outputs)
    ordered = [pair[::-1] if style == "swapped" else pair for pair in pairs]
    return [Example(pair, output) for pair, output in zip(ordered, outputs, strict=True)]


def days_apart(dice: Dice, count: int) -> list[Example]:
    """Nights stayed, days open, an age."""
    form = date_form(dice, day_first=dice.chance(0.45)).replace("{yy}", "{year}")
    unit = dice.weighted({"days": 6, "both days": 1, "years": 2, "months": 1})
    longest = {"years": 25_000, "months": 2500}.get(unit) or dice.pick(20, 90, 400, 3000)
    starts = [each.replace(hour=0) for each in draw_moments(dice, count, form)]
    spans = [(start, start + timedelta(dice.randint(1, longest))) for start in starts]
    suffix = f" {unit.split()[-1]}" if dice.chance(0.15) else ""

    def apart(start: datetime, stop: datetime) -> int:
        if "days" in unit:
            return (stop - start).days + (unit == "both days")
        months = (stop.year - start.year) * 12 + stop.month - start.month
        months -= _months_on(start, months) > stop
        return months if unit == "months" else months // 12

    pairs = [(write(start, form), write(stop, form)) for start, stop in spans]
    return _paired(dice, pairs, [f"{apart(*span)}{suffix}" for span in spans])


def time_apart(dice: Dice, count: int) -> list[Example]:
    """The length of a shift or of a call."""
    dated = dice.chance(0.5)
    form = stamp_form(dice, day_first=False, seconds=0) if dated else time_form(dice, seconds=0)
    starts = [each.replace(second=0) for each in draw_moments(dice, count, form)]
    lengths = [dice.randint(5, 2500 if dated else 700) for _ in starts]
    pairs = [
        (write(start, form), write(start + timedelta(minutes=length), form))
        for start, length in zip(starts, lengths, strict=True)
    ]
    shown = dice.pick("{all}", "{all}", "{h}:{m:02}", "{h:02}:{m:02}", "{hours:.2f}", "{h}h {m}m")
    outputs = [shown.format(all=n, h=n // 60, m=n % 60, hours=n / 60) for n in lengths]
    return _paired(dice, pairs, outputs)


def date_plus_column(dice: Dice, count: int) -> list[Example]:
    """An invoice's date and its terms."""
    texts, days, form = _dates(dice, count)
    monthly, rows = dice.chance(0.25), []
    for text, day in zip(texts, days, strict=True):
        n = dice.pick(3, 6, 12, 24, 36) if monthly else dice.pick(14, 30, 60, dice.randint(1, 99))
        due = _months_on(day, n) if monthly else day + timedelta(n)
        rows.append(Example((text, str(n)), write(due, form)))
    return rows
