"""Intents that compute: with a constant, with a sign, or with the numbers of two columns."""

from decimal import Decimal

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.numbers import Style, draw_values
from likeso.training.tasks.records import column

SIGN_WORDS = (("{} DR", "{} CR"), ("{} CR", "{}"), ("down {}", "up {}"), ("{} loss", "{} gain"))
KINDS_OF_ENTRY = (("debit", "credit"), ("out", "in"), ("D", "C"), ("refund", "sale"))


def _positive_values(dice: Dice, count: int, digits: int, places: int) -> list[Decimal]:
    return list(map(abs, draw_values(dice, count, digits, places)))


def _signed_values(dice: Dice, count: int, places: int) -> list[Decimal]:
    values, share = _positive_values(dice, count, dice.randint(2, 5), places), dice.oddity()
    return [-value if dice.chance(share) else value for value in values]


def apply_constant(dice: Dice, count: int) -> list[Example]:
    """A tax, a rate, an offset, or a price with a fixed part."""
    factor, offset = dice.pick(
        (dice.pick("1.2", "1.19", "0.85", "1.075", "2", "12", "0.5"), 0),
        (dice.pick("1.2", "0.92", "1.27", "7", "60"), 0),
        ("1", dice.pick(1, 1, -1, 10, 100, 1900)),
        (dice.pick("2", "1.5", "2.5"), dice.pick(1, 5, 20)),
    )
    places = dice.pick(0, 0, 2)
    values = _positive_values(dice, count, dice.randint(2, 4), places)
    style = Style(2 if places else dice.pick(None, None, 2))
    return column(map(Style(places), values), (style(v * Decimal(factor) + offset) for v in values))


def change_sign(dice: Dice, count: int) -> list[Example]:
    """A sign read from brackets or a word, dropped, or always written."""
    places = dice.pick(0, 1, 2, 2)
    values, plain = _signed_values(dice, count, places), Style(places)
    match dice.pick("brackets", "brackets", "word", "column", "drop", "plus"):
        case "brackets":
            negative = dice.pick("({})", "({})", "-{}", "{}-")
            money = Style(places, group=",", prefix=dice.pick("$", "€", ""), negative=negative)
            return column(map(money, values), map(plain, values))
        case "word":
            forms = dice.choice(SIGN_WORDS)
            return column((forms[v > 0].format(plain(abs(v))) for v in values), map(plain, values))
        case "column":
            kinds = dice.choice(KINDS_OF_ENTRY)
            return [Example((plain(abs(v)), kinds[v > 0]), plain(v)) for v in values]
        case "drop":
            return column(map(plain, values), map(plain, map(abs, values)))
    return column(map(plain, values), ("+" * (v > 0) + plain(v) for v in values))


def combine_numbers(dice: Dice, count: int) -> list[Example]:
    digits, places = dice.randint(2, 6), dice.pick(0, 0, 2)
    firsts, seconds = (_positive_values(dice, count, digits, places) for _ in range(2))
    given = Style(places, group=dice.pick("", "", ","), prefix=dice.pick("", "", "$"))
    style, second_style = dice.pick(given, Style(places)), given
    pairs = list(zip(firsts, seconds, strict=True))
    match dice.pick("sum", "difference", "difference", "product", "ratio", "share", "change"):
        case "sum":
            outputs = [style(a + b) for a, b in pairs]
        case "difference":
            outputs = [style(a - b) for a, b in pairs]
        case "product":
            pairs, second_style = [(a, Decimal(dice.randint(1, 24))) for a in firsts], Style()
            outputs = [style(a * b) for a, b in pairs]
        case "ratio":
            outputs = [Style(2)(a / b) for a, b in pairs]
        case "share":
            pairs = [(a, a + b) for a, b in pairs]
            outputs = [Style(1, suffix="%")(100 * a / b) for a, b in pairs]
        case _:
            outputs = [Style(1, suffix="%")(100 * (b - a) / a) for a, b in pairs]
    return list(map(Example, ((given(a), second_style(b)) for a, b in pairs), outputs))


def compare_numbers(dice: Dice, count: int) -> list[Example]:
    """A label by a limit, or by which of two columns is the larger."""
    labels = dice.pick(("fail", "pass"), ("low", "high"), ("no", "yes"), ("under", "over"))
    values = [dice.randint(1, 100) for _ in range(count)]
    if dice.chance(0.5):
        limit = dice.pick(18, 40, 50, 50, 60)
        return column(map(str, values), (labels[value >= limit] for value in values))
    pairs = [(value, dice.randint(1, 100)) for value in values]
    return [Example((str(a), str(b)), labels[a > b]) for a, b in pairs]
