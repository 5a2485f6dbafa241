"""Intents that read a number, compute with it and write it out."""

from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, Decimal

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.records import column, embed

EMBEDDED_SHARE = 0.12
UNITS = (("$", ""), ("$", ""), ("€", ""), ("£", ""), ("", " EUR"), ("", " kg"), ("USD ", ""))


@dataclass(frozen=True, slots=True)
class Style:
    """A way to write numbers. Without `places`, as many decimals as the number needs."""

    places: int | None = None
    width: int = 0
    group: str = ""
    point: str = "."
    prefix: str = ""
    suffix: str = ""
    negative: str = "-{}"

    def __call__(self, value: Decimal) -> str:
        if self.places is not None:
            value = value.quantize(Decimal(1).scaleb(-self.places), ROUND_HALF_UP)
        size = abs(value.normalize() if self.places is None else value)
        whole, _, fraction = f"{size:,f}".partition(".")
        digits = whole.replace(",", self.group).zfill(self.width)
        text = self.prefix + digits + (self.point + fraction if fraction else "") + self.suffix
        return self.negative.format(text) if value < 0 else text


def draw_values(dice: Dice, count: int, digits: int, places: int) -> list[Decimal]:
    """Numbers of up to so many digits before and after the point."""
    fewest_digits = max(0, digits - dice.pick(0, 1, 1, 2, 3))
    fewest_places = dice.pick(places, places, min(1, places), 0)
    negative = dice.pick(0, 0, 0, 0, dice.oddity())
    values = []
    for _ in range(count):
        after = dice.randint(fewest_places, places)
        size = max(1, dice.randint(fewest_digits, digits) + after)
        value = Decimal(dice.randrange(10 ** (size - 1), 10**size)).scaleb(-after)
        values.append(-value if dice.chance(negative) else value)
    return values


def _draw_style(dice: Dice) -> Style:
    """An ornate style, as in a report."""
    group, point = dice.pick(*[(",", ".")] * 5, ("", "."), (".", ","), (" ", ","), ("", ","))
    prefix, suffix = dice.choice(UNITS) if dice.chance(0.45) else ("", "")
    negative = "({})" if dice.chance(0.15) else "-{}"
    return Style(None, 0, group, point, prefix, suffix, negative)


def _texts(dice: Dice, values: list[Decimal], *, ornate: float = 0.1) -> list[str]:
    style = _draw_style(dice) if dice.chance(ornate) else Style()
    texts = [replace(style, places=_places(value))(value) for value in values]
    return embed(dice, texts) if dice.chance(EMBEDDED_SHARE) else texts


def _places(value: Decimal) -> int:
    return len(f"{value:f}".partition(".")[2])


def _rounded(value: Decimal, step: Decimal, rounding: str) -> Decimal:
    return (value / step).to_integral_value(rounding) * step


def fix_decimals(dice: Dice, count: int) -> list[Example]:
    """Round, cut or fill to so many decimals."""
    places = dice.pick(0, 0, 1, 1, 2, 2, 2, 2, 3, 4)
    values = draw_values(dice, count, dice.randint(1, 4), max(1, places + dice.randint(-1, 4)))
    rounding = dice.weighted({ROUND_HALF_UP: 16, ROUND_DOWN: 2, ROUND_CEILING: 1})
    style = Style(places if dice.chance(0.85) else None, dice.weighted({0: 12, 2: 1, 3: 1}))
    step = Decimal(1).scaleb(-places)
    return column(_texts(dice, values), (style(_rounded(v, step, rounding)) for v in values))


def round_to_step(dice: Dice, count: int) -> list[Example]:
    power = dice.pick(-2, -1, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4)
    factor = "5" if power <= 0 else dice.pick("1", "1", "1", "1", "5", "2.5")
    step = Decimal(factor).scaleb(power).normalize()
    places = max(0, dice.randint(0, 1) - power) if power < 0 else dice.pick(0, 0, 1, 2)
    values = draw_values(dice, count, max(1, power + dice.randint(2, 3)), places)
    rounding = dice.weighted({ROUND_HALF_UP: 6, ROUND_FLOOR: 2, ROUND_CEILING: 2})
    style = Style(dice.pick(None, _places(step), places))
    return column(_texts(dice, values), (style(_rounded(v, step, rounding)) for v in values))


def scale_number(dice: Dice, count: int) -> list[Example]:
    """By a power of ten: percentages, cents, thousands, metric units."""
    power, suffixes = dice.pick(
        (2, ("%", "%", "")),
        (-2, ("",)),
        (3, ("", "", " g", " ms")),
        (-3, ("", "K", "k", " km")),
        (-6, ("M", " million", " MB")),
        (dice.pick(1, -1), ("",)),
    )
    digits = dice.randint(0, 2) if power > 0 else dice.randint(1, 3) - power
    places = dice.randint(2, 4) if power > 0 else dice.pick(0, 0, 1, 2)
    values = draw_values(dice, count, digits, places)
    style = Style(dice.pick(None, None, None, 0, 1, 2), suffix=dice.choice(suffixes))
    if power < 0 and dice.chance(0.15) and not style.suffix.startswith(" "):
        style = replace(style, prefix="$")
    return column(_texts(dice, values), (style(value.scaleb(power)) for value in values))


def format_number(dice: Dice, count: int) -> list[Example]:
    """Grouping, decimal comma, currency and brackets, put on or taken off."""
    places = dice.pick(0, 0, 2, 2, 3)
    values = draw_values(dice, count, dice.randint(4, 8), places)
    plain = dice.chance(0.4)
    style = Style() if plain else _draw_style(dice)
    fixed = dice.pick(None, None, 2, 0 if places else None)
    outputs = [replace(style, places=_places(v) if fixed is None else fixed)(v) for v in values]
    return column(_texts(dice, values, ornate=1 if plain else 0.15), outputs)


def pad_number(dice: Dice, count: int) -> list[Example]:
    """Leading zeros, put on or taken off."""
    digits = dice.randint(2, 6)
    values = draw_values(dice, count, digits, dice.pick(0, 0, 0, 1, 2))
    padded = list(map(Style(width=digits + dice.randint(0, 3)), values))
    if dice.chance(0.25):
        return column(padded, map(Style(), values))
    return column(_texts(dice, values, ornate=0), padded)


def bucket_number(dice: Dice, count: int) -> list[Example]:
    step = Decimal(dice.pick(5, 10, 10, 10, 20, 25, 50, 100, 100, 500, 1000))
    places = dice.pick(0, 0, 0, 1, 2)
    values = list(map(abs, draw_values(dice, count, len(str(step * 5)), places)))
    first, gap = (0, 0) if places else dice.pick((0, 0), (0, 0), (0, 1), (0, 1), (1, 1))
    form = dice.pick("{}-{}", "{}-{}", "{}-{}", "{} - {}", "{} to {}", "[{}, {}]")
    starts = [_rounded(value - first, step, ROUND_FLOOR) + first for value in values]
    outputs = (form.format(int(start), int(start + step - gap)) for start in starts)
    return column(_texts(dice, values, ornate=0), outputs)


def several_numbers(dice: Dice, count: int) -> list[Example]:
    """Each number of a row, rounded or padded alike."""
    padding = dice.chance(0.45)
    style = Style(width=dice.pick(2, 3, 4)) if padding else Style(dice.pick(0, 1, 2, 2))
    shape = (style.width, 0) if padding else (dice.randint(1, 3), dice.randint(3, 5))
    columns = [draw_values(dice, count, *shape) for _ in range(dice.pick(2, 2, 3))]
    rows = [list(map(abs, row)) if padding else row for row in zip(*columns, strict=True)]
    between = dice.choice("-.:/ " if padding else (", ", " ", ";", " x "))
    joiner, apart = dice.pick(between, between, ", ", " / "), dice.chance(0.4)
    texts = [tuple(map(Style(), row)) for row in rows]
    inputs = texts if apart else [(between.join(row),) for row in texts]
    return list(map(Example, inputs, (joiner.join(map(style, row)) for row in rows)))
