"""Intents that turn one way of writing a length of time into another."""

from collections.abc import Callable
from typing import TypeAlias

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.records import column, embed

Style: TypeAlias = Callable[[int], str]
"""Writes a count of seconds."""

LABELS = (
    ("d", "h", "m", "s"),
    ("d", "h", "min", "s"),
    (" days", " hr", " min", " sec"),
    (" days", " hours", " minutes", " seconds"),
)
SIZES = (86400, 3600, 60, 1)


def _counts(seconds: int, sizes: tuple[int, ...]) -> list[int]:
    counts = []
    for size in sizes:
        count, seconds = divmod(seconds, size)
        counts.append(count)
    return counts


def _clock(dice: Dice, sizes: tuple[int, ...]) -> Style:
    sizes = tuple(size for size in sizes if size <= 3600)
    width, short = dice.pick(1, 2), len(sizes) == 3 and dice.chance(0.3)

    def style(seconds: int) -> str:
        first, *rest = _counts(seconds, sizes[1:] if short and seconds < 3600 else sizes)
        return ":".join([f"{first:0{width}}", *(f"{count:02}" for count in rest)])

    return style


def _words(dice: Dice, sizes: tuple[int, ...]) -> Style:
    labels = dict(zip(SIZES, dice.choice(LABELS), strict=True))
    between = dice.pick(" ", " ", ", ") if labels[1][0] == " " else dice.pick(" ", " ", "")
    keeps_zeros = dice.chance(0.45)

    def style(seconds: int) -> str:
        parts = []
        for size, count in zip(sizes, _counts(seconds, sizes), strict=True):
            singular = count == 1 and len(labels[size]) > 4
            if count or keeps_zeros:
                parts.append(f"{count}{labels[size][:-1] if singular else labels[size]}")
        return between.join(parts)

    return style


def _iso(dice: Dice, sizes: tuple[int, ...]) -> Style:
    def style(seconds: int) -> str:
        days, *rest = _counts(seconds, SIZES)
        clock = "".join(f"{n}{letter}" for n, letter in zip(rest, "HMS", strict=True) if n)
        return f"P{f'{days}D' if days else ''}{'T' * bool(clock)}{clock}"

    return style


def _lengths(dice: Dice, count: int) -> tuple[list[int], tuple[int, ...]]:
    """Songs, shifts, races or uptimes, in seconds, with the units that suit them."""
    longest, sizes = dice.pick(
        *((900, SIZES[2:]), (900, SIZES[2:]), (40_000, SIZES[1:3]), (40_000, SIZES[1:3])),
        *((9000, SIZES[1:]), (9000, SIZES[1:]), (200_000, SIZES[1:]), (900_000, SIZES)),
    )
    steps = [sizes[-1] * (dice.pick(15, 30, 60) if dice.chance(0.2) else 1) for _ in range(count)]
    return [step * dice.randint(1, longest // step) for step in steps], sizes


def _style(dice: Dice, sizes: tuple[int, ...]) -> Style:
    return dice.weighted({_clock: 5, _words: 4, _iso: 0.8})(dice, sizes)


def read_duration(dice: Dice, count: int) -> list[Example]:
    """As a number of its smallest unit, as decimal hours or minutes, or in another style."""
    lengths, sizes = _lengths(dice, count)
    texts = list(map(_style(dice, sizes), lengths))
    intent = dice.weighted({"count": 6, "decimal": 2, "restyle": 2})
    if intent == "restyle":
        return column(texts, map(_style(dice, sizes), lengths))
    texts = embed(dice, texts) if dice.chance(0.1) else texts
    if intent == "count":
        return column(texts, (str(length // sizes[-1]) for length in lengths))
    size = min(sizes[0], 3600)
    hundredths = [(200 * length + size) // (2 * size) for length in lengths]
    return column(texts, (f"{n // 100}.{n % 100:02}" for n in hundredths))


def write_duration(dice: Dice, count: int) -> list[Example]:
    lengths, sizes = _lengths(dice, count)
    if sizes[-1] == 60 and dice.chance(0.3):
        texts = [f"{length / 3600:.2f}" for length in lengths]
    elif sizes[-1] == 1 and dice.chance(0.15):
        texts = [str(length * 1000 + dice.randrange(1000)) for length in lengths]
    else:
        texts = [str(length // sizes[-1]) for length in lengths]
    return column(texts, map(_style(dice, sizes), lengths))
