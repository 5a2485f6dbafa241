"""Figures and dates with exceptions: a rare unit, a sign, a zero, a placeholder, a blank cell."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import TypeVar

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.templates import draw_texts

T = TypeVar("T")

PLACEHOLDERS = ("n/a", "-", "unknown", "?", "none", "tbc", "#VALUE!")
SCALES = ({"K": 3, "M": 6, "B": 9, "": 0}, {"k": 3, "m": 6, "": 0}, {" million": 6, " billion": 9})
GRADES = (
    ("low", "fair", "high", "peak"), ("S", "M", "L", "XL"), ("Bronze", "Silver", "Gold", "Elite"),
)  # fmt: skip
UNITS = (
    {"kg": 1000, "g": 1, "t": 10**6}, {"m": 100, "cm": 1, "km": 10**5}, {"GB": 1024, "MB": 1},
    {"hours": 60, "minutes": 1, "hour": 60}, {"weeks": 7, "days": 1, "week": 7}, {"l": 10, "dl": 1},
    {"crates": 24, "bottles": 1},
)  # fmt: skip


def usually(dice: Dice, options: Sequence[T], *, plain: float = 0.3) -> Callable[[], T]:
    """Draws the first option on most rows; in a share of `plain` columns, on all."""
    rates = [0 if dice.chance(plain) else dice.oddity() for _ in options[1:]]
    return lambda: dice.choices(options, [1, *rates])[0]


def with_placeholders(dice: Dice, rows: list[Example]) -> list[Example]:
    if not rows or dice.chance(0.6):
        return rows
    spare = [Example((*dice.choice(rows).inputs[:-1], dice.choice(PLACEHOLDERS)), "") for _ in "ab"]
    return rows + spare[: dice.pick(1, 2)]


def _figure(dice: Dice, digits: int, places: int) -> Decimal:
    """Spread over magnitudes, as real figures are."""
    return round(Decimal(10 ** dice.uniform(dice.pick(0, digits / 2), digits)), places)


def _plain(value: Decimal) -> str:
    return f"{value.normalize():f}"


def _fixed(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def amounts(dice: Dice, count: int) -> list[Example]:
    """Money or counts as plain numbers, where some rows have a sign or another scale."""
    scales = dice.choice(SCALES) if dice.chance(0.4) else {"": 0}
    scale = usually(dice, dice.sample(list(scales), len(scales)))
    sign = usually(dice, ["{}", dice.pick("-{}", "-{}", "({})", "{}-")], plain=0.5)
    form = dice.pick("${}", "£{}", "{} EUR", "{}", "€ {}", "{}%" if len(scales) == 1 else "{}")
    remark = usually(dice, ["", " ", "*", " (est.)", "+"], plain=0.75)
    digits, places = dice.pick(2, 3) if len(scales) > 1 else dice.pick(3, 5, 7), dice.pick(0, 1, 2)
    write: Callable[[Decimal], str] = dice.pick(
        _plain, _plain, "{:,.2f}".format, "{:.0f}".format, lambda v: _plain(v / 100)
    )
    rows = []
    for _ in range(count):
        value, suffix, signed = _figure(dice, digits, places), scale(), sign()
        worth = value.scaleb(scales[suffix]) * (1 if signed == "{}" else -1)
        text = signed.format(form.format(f"{value:,}{suffix}")) + remark()
        rows.append(Example((text,), write(worth)))
    return with_placeholders(dice, rows)


def measures(dice: Dice, count: int) -> list[Example]:
    """A measure in one unit, or just its number, alone or at the start of a remark."""
    units = dice.choice(UNITS)
    unit = usually(dice, dice.sample(list(units), len(units)), plain=0.4)
    gap, places = usually(dice, [" ", ""], plain=0.7), dice.pick(0, 0, 1)
    tails = draw_texts(dice, dice.pick("", "", " {words}", "; {sentence}", " ({place})"), count)
    factor = Decimal(dice.pick("1", "1", "1", "0.3048", "2.54", "0.45359"))
    converts, form = dice.chance(0.65), dice.pick("{}", "{}", "{} u")
    rows = []
    for tail in tails:
        value, own = _figure(dice, 3, places), unit()
        worth = _fixed(value * units[own] * factor, places) if converts else value
        rows.append(Example((f"{value}{gap()}{own}{tail}",), form.format(worth)))
    return with_placeholders(dice, rows)


def _in_parts(seconds: int, names: Sequence[str], *, zeros: bool) -> str:
    parts = zip((seconds // 3600, seconds // 60 % 60, seconds % 60), names, strict=True)
    written = [f"{n}{name}" for n, name in parts if n or (zeros and name != names[0])]
    return " ".join(written) or f"0{names[-1]}"


def lengths_of_time(dice: Dice, count: int) -> list[Example]:
    """From one spelling of a duration to another; a zero or an hour is the rare case."""
    spellings: list[Callable[[int], str]] = [
        str,
        lambda s: f"{s // 60}:{s % 60:02}",
        lambda s: f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}",
        lambda s: f"{s // 3600}:{s // 60 % 60:02}:{s % 60:02}".removeprefix("0:"),
        lambda s: _in_parts(s, "hms", zeros=True),
        lambda s: _in_parts(s, (" hr", " min", " sec"), zeros=False),
    ]
    given, wanted = dice.sample(spellings, 2)
    longest = usually(dice, [dice.pick(600, 3000), 20_000])
    lengths = [dice.randrange(longest()) for _ in range(count)]
    return [Example((given(each),), wanted(each)) for each in lengths]


def shifted_dates(dice: Dice, count: int) -> list[Example]:
    """A later date, or a time in UTC. Few rows cross a month or midnight, or have another zone."""
    first, span = datetime(dice.randint(1990, 2030), dice.randint(1, 12), 1), dice.pick(3, 40, 900)
    moments = [first + timedelta(seconds=dice.randrange(span * 86_400)) for _ in range(count)]
    if dice.chance(0.35):
        form, step = dice.pick("%Y-%m-%d", "%d/%m/%Y"), timedelta(dice.pick(1, 2, 7, 30))
        return [Example((f"{each:{form}}",), f"{each + step:{form}}") for each in moments]
    offset, in_utc = usually(dice, dice.sample(range(-8, 9), 2)), dice.chance(0.6)
    given = dice.pick("{:%Y-%m-%dT%H:%M:%S}{:+03}:00", "{:%a, %d %b %Y %H:%M:%S} {:+03}00")
    wanted = dice.pick("%Y-%m-%d %H:%M", "%H:%M", "%d.%m.%Y %H:%M:%S", "%Y-%m-%d")
    return [
        Example((given.format(each, hours),), f"{each - timedelta(hours=hours * in_utc):{wanted}}")
        for each, hours in ((each, offset()) for each in moments)
    ]


def short_years(dice: Dice, count: int) -> list[Example]:
    first = dice.randint(1925, 2005)
    days = min(dice.pick(10, 30, 80), 2030 - first) * 365
    given, wanted = dice.pick("%d/%m/%y", "%b %y", "%d-%b-%y"), dice.pick("%Y", "%m/%Y", "%Y-%m")
    dates = [datetime(first, 1, 1) + timedelta(dice.randrange(days)) for _ in range(count)]
    return [Example((f"{each:{given}}",), f"{each:{wanted}}") for each in dates]


def two_figures(dice: Dice, count: int) -> list[Example]:
    """A sum, difference or ratio of two columns, which is now and then negative or zero."""
    rule: Callable[[Decimal, Decimal], Decimal] = dice.pick(
        Decimal.__sub__, Decimal.__sub__, Decimal.__add__, Decimal.__mul__, Decimal.__truediv__
    )
    write: Callable[[Decimal], str] = dice.pick(
        str,
        str,
        "{:,}".format,
        "{:+}".format,
        lambda value: f"{abs(value)} {'over' if value >= 0 else 'under'}",
        lambda value: f"{value} point{'s' * (value != 1)}",
    )
    places, digits = dice.pick(0, 0, 2), dice.pick(2, 3, 5)
    pairs = [(_figure(dice, digits + 1, places), _figure(dice, digits, 0)) for _ in range(count)]
    rows = [Example((str(a), str(b)), write(_fixed(rule(a, b), places))) for a, b in pairs]
    return with_placeholders(dice, rows)


def graded(dice: Dice, count: int) -> list[Example]:
    """A label for the band that a number lies in; or for a code, where no order will do."""
    labels = dice.choice(GRADES)[: dice.pick(2, 3, 3, 4)]
    top, places = dice.pick(10, 20, 100, 100, 1000), dice.pick(0, 0, 1)
    step = dice.pick(top // 10, top // 10, max(top // 20, 1), 1)
    limits = sorted(dice.sample(range(step, top, step), len(labels) - 1))
    values = [round(Decimal(dice.uniform(0, top)), places) for _ in range(count)]
    is_code, place = dice.chance(0.2), dice.pick(bisect_left, bisect_right, bisect_right)
    codes = {value: dice.choice(labels) for value in values}
    rows = [Example((str(v),), codes[v] if is_code else labels[place(limits, v)]) for v in values]
    return with_placeholders(dice, rows)


def optional_columns(dice: Dice, count: int) -> list[Example]:
    """A column that is seldom filled, or seldom other than usual. It may or may not be wanted."""
    slots = dice.pick(["{first}", "{last}"], ["{street}", "{city}"], ["{product}"], ["{work}"])
    cells = list(zip(*(draw_texts(dice, slot, count) for slot in slots), strict=True))
    extras = draw_texts(dice, dice.pick("{title}", "{words}", "{id}", "{level}", "{int}"), count)
    usual, rate = dice.pick("", "", "", None, extras[0]), dice.pick(dice.oddity(), 0.5)
    joiner, wanted = dice.pick(" ", ", ", " - "), dice.chance(0.7)
    form = dice.pick(" {}", " ({})", ", {}") if wanted else ""
    rows = []
    for own, other in zip(cells, extras, strict=True):
        extra = other if dice.chance(rate) else usual
        added = form.format(extra) if extra != usual else ""
        rows.append(Example((*own, extra), joiner.join(own[::-1]) + added))
    return rows
