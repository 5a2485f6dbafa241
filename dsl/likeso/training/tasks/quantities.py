"""Intents on amounts with a scale or a unit: read them, convert them and write them."""

from decimal import Decimal

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.numbers import EMBEDDED_SHARE, Style, draw_values
from likeso.training.tasks.records import column, embed

SUFFIXES = (
    ("", "K", "M", "B"),
    ("", "K", "M", "B"),
    ("", "k", "m", "bn"),
    ("", " thousand", " million", " billion"),
)
BYTE_SUFFIXES = (" B", " KB", " MB", " GB")
MEASURES = (
    {"mm": "0.001", "cm": "0.01", "m": "1", "km": "1000"},
    {"in": "0.0254", "cm": "0.01", "ft": "0.3048", "m": "1"},
    {"km": "1000", "miles": "1609.344", "m": "1"},
    {"mg": "0.001", "g": "1", "kg": "1000"},
    {"oz": "28.349523125", "lbs": "453.59237", "kg": "1000", "g": "1"},
    {"ml": "0.001", "L": "1", "gal": "3.785411784"},
    {"sq ft": "0.09290304", "m²": "1", "acres": "4046.8564224"},
    {"km/h": "1", "mph": "1.609344", "knots": "1.852"},
    {"KB": "1024", "MB": "1048576", "GB": "1073741824"},
    {"sec": "1", "min": "60", "hours": "3600"},
)


def _with_suffix(value: Decimal, ratio: int, suffixes: tuple[str, ...], places: int) -> str:
    rung = 0
    while rung < len(suffixes) - 1 and abs(Decimal(Style(places)(value))) >= ratio:
        value, rung = value / ratio, rung + 1
    return Style(places if rung else 0)(value) + suffixes[rung]


def _sizes(dice: Dice, count: int) -> list[Decimal]:
    """Whole numbers over several orders of magnitude."""
    least = dice.uniform(2, 6)
    return [Decimal(int(10 ** dice.uniform(least, least + 4))) for _ in range(count)]


def expand_suffix(dice: Dice, count: int) -> list[Example]:
    suffixes, currency = dice.choice(SUFFIXES), dice.pick("", "", "$", "$", "£")
    noun = "" if currency else dice.pick("", "", "", " views", " followers")
    style, rows = Style(group=dice.pick("", "", "", ",")), []
    usual, other, places = dice.pick(1, 1, 2), dice.oddity(), dice.pick(0, 1, 1, 2)
    for value in map(abs, draw_values(dice, count, 3, places)):
        rung = dice.randrange(len(suffixes)) if dice.chance(other) else usual
        text = f"{currency}{Style()(value)}{suffixes[rung]}{noun}"
        rows.append(Example((text,), style(value * 1000**rung)))
    return rows


def shorten_with_suffix(dice: Dice, count: int) -> list[Example]:
    values, places = _sizes(dice, count), dice.pick(0, 1, 1, 1, 2)
    in_bytes = dice.chance(0.35)
    ratio, suffixes = (1024, BYTE_SUFFIXES) if in_bytes else (1000, dice.choice(SUFFIXES))
    currency = "" if in_bytes else dice.pick("", "", "$")
    outputs = (currency + _with_suffix(value, ratio, suffixes, places) for value in values)
    return column(map(Style(group=dice.pick("", "", ",")), values), outputs)


def read_percentage(dice: Dice, count: int) -> list[Example]:
    values = draw_values(dice, count, 2, dice.pick(0, 1, 2))
    texts = list(map(Style(suffix=dice.pick("%", "%", " %")), values))
    return column(texts, (Style()(value / 100) for value in values))


def convert_unit(dice: Dice, count: int) -> list[Example]:
    """From bare numbers, from one unit, or from a mixture."""
    sizes = dice.choice(MEASURES)
    usual, target = dice.sample(list(sizes), 2)
    bare, space = dice.chance(0.4), dice.pick(" ", " ", "")
    mixed = 0 if bare else dice.pick(0, dice.oddity())
    style = Style(dice.pick(0, 1, 1, 2, 2, 3), suffix=dice.pick("", f" {target}"))
    texts, outputs = [], []
    for value in map(abs, draw_values(dice, count, dice.randint(2, 3), dice.pick(0, 0, 1))):
        unit = dice.choice(list(sizes)) if dice.chance(mixed) else usual
        texts.append(Style()(value) + ("" if bare else space + unit))
        outputs.append(style(value * Decimal(sizes[unit]) / Decimal(sizes[target])))
    if sum(output == style(Decimal(0)) for output in outputs) > count / 4:
        return []
    embedded = not bare and not mixed and dice.chance(EMBEDDED_SHARE)
    return column(embed(dice, texts) if embedded else texts, outputs)


def convert_temperature(dice: Dice, count: int) -> list[Example]:
    values = [Decimal(dice.randint(-150, 1000)) / 10 for _ in range(count)]
    source, target = dice.sample(("°C", "°F"), 2)
    results = [v * 9 / 5 + 32 if source == "°C" else (v - 32) * 5 / 9 for v in values]
    style = Style(dice.pick(0, 1, 1, 2), suffix=dice.pick("", target))
    return column(map(Style(suffix=dice.pick("", source)), values), map(style, results))


def feet_and_inches(dice: Dice, count: int) -> list[Example]:
    form = dice.pick("{}'{}\"", "{}'{}\"", "{}' {}\"", "{} ft {} in")
    inches = [dice.randint(58, 84) for _ in range(count)]
    heights = [form.format(*divmod(each, 12)) for each in inches]
    factor = Decimal(dice.pick("1", "2.54"))
    numbers = [Style(0)(each * factor) for each in inches]
    return column(heights, numbers) if dice.chance(0.6) else column(numbers, heights)


def degrees_and_minutes(dice: Dice, count: int) -> list[Example]:
    form = dice.pick("{}°{}'{}\"{}", "{}° {}' {}\" {}", "{}°{:02}′{:02}″{}")
    letters, angles, decimals = dice.pick("NS", "EW"), [], []
    style = Style(dice.pick(4, 5, 6))
    for _ in range(count):
        seconds, negative = dice.randrange(3600, 90 * 3600), dice.chance(0.3)
        parts = seconds // 3600, seconds // 60 % 60, seconds % 60
        angles.append(form.format(*parts, letters[negative]))
        decimals.append(style(Decimal(-seconds if negative else seconds) / 3600))
    return column(angles, decimals) if dice.chance(0.65) else column(decimals, angles)
