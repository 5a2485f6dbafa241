"""Intents that change how a number is spelled: bases, Roman numerals, fractions, powers of ten."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.numbers import Style, draw_values
from likeso.training.tasks.records import column

ROMAN_DIGITS = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")
ROMAN_PLACES = ("M  ", "CDM", "XLC", "IVX")


def _either_way(dice: Dice, one: Iterable[str], other: Iterable[str]) -> list[Example]:
    return column(one, other) if dice.chance(0.5) else column(other, one)


def change_base(dice: Dice, count: int) -> list[Example]:
    forms = dice.pick(
        *(("{}", form) for form in ("{:b}", "{:b}", "{:08b}", "{:X}", "{:X}", "0x{:x}", "{:o}")),
        ("{:X}", "{:b}"),
    )
    most = 256 if "08" in forms[1] else dice.pick(256, 5000, 70000)
    values = [dice.randrange(1, most) for _ in range(count)]
    return _either_way(dice, *(map(form.format, values) for form in forms))


def respell_colour(dice: Dice, count: int) -> list[Example]:
    colours = [
        [dice.pick(0, 255, *dice.sample(range(256), 4)) for _ in "rgb"] for _ in range(count)
    ]
    forms = (
        dice.pick("#{:02X}{:02X}{:02X}", "#{:02x}{:02x}{:02x}"),
        dice.pick("rgb({}, {}, {})", "{}, {}, {}", "{},{},{}"),
    )
    return _either_way(dice, *([form.format(*each) for each in colours] for form in forms))


def roman_numerals(dice: Dice, count: int) -> list[Example]:
    most = dice.pick(30, 100, 2100)
    values = [dice.randint(1, most) for _ in range(count)]
    romans = [
        "".join(
            ROMAN_DIGITS[int(digit)].translate(str.maketrans("abc", letters))
            for digit, letters in zip(f"{value:04}", ROMAN_PLACES, strict=True)
        )
        for value in values
    ]
    return _either_way(dice, map(str, values), romans)


def write_ordinal(dice: Dice, count: int) -> list[Example]:
    most, tail = dice.pick(12, 31, 150), dice.pick("", "", "", " place", " floor")
    values = [dice.randint(1, most) for _ in range(count)]
    endings = ("th", "st", "nd", "rd", *["th"] * 6)
    outputs = (f"{n}{'th' if n // 10 % 10 == 1 else endings[n % 10]}{tail}" for n in values)
    return column(map(str, values), outputs)


def respell_fraction(dice: Dice, count: int) -> list[Example]:
    below, most = dice.pick(4, 8, 16), dice.pick(1, 4, 12)
    parts = [dice.randint(1, below * most) for _ in range(count)]
    mixed = (divmod(Fraction(each, below), 1) for each in parts)
    fractions = [" ".join(str(part) for part in pair if part) for pair in mixed]
    return _either_way(dice, (Style()(Decimal(each) / below) for each in parts), fractions)


def _wide_values(dice: Dice, count: int) -> list[Decimal]:
    least = dice.randint(-6, 3)
    return [v.scaleb(dice.randint(least, least + 4)) for v in draw_values(dice, count, 1, 4)]


def scientific_notation(dice: Dice, count: int) -> list[Example]:
    places, mark = dice.pick(1, 2, 2, 3), dice.pick("E", "E", "e")
    values = _wide_values(dice, count)
    rounded = list(map(Context(places + 1, ROUND_HALF_UP).plus, values))
    texts = [f"{float(value):.{places}{mark}}" for value in rounded]
    if dice.chance(0.5):
        return column(texts, map(Style(), rounded))
    return column(map(Style(), values), texts)


def keep_significant_digits(dice: Dice, count: int) -> list[Example]:
    values, context = _wide_values(dice, count), Context(dice.pick(2, 3, 3, 4), ROUND_HALF_UP)
    return column(map(Style(), values), map(Style(), map(context.plus, values)))
