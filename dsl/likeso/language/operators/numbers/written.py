"""Finds the numbers that the outputs show, and lines them up from one example to the next."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.formats import POWER_MARK
from likeso.language.operators.numbers.signs import COMMON_CURRENCY_SIGNS

MOST_WRITTEN = 8
"""Numbers in one output. More are a list, which a loop writes."""
LONGEST_WRITTEN = 24
"""Digits. A longer run is a code, not a quantity."""

_SYMBOLS = f"[{COMMON_CURRENCY_SIGNS}]"
_SPACES_AND_TICKS = "' \u00a0\u202f’"
_NEXT_WORD = lazy_re(r" ?((?:(?:sq|cu|fl|square|cubic)\.? )?(?:[^\s\d,;()]|[²³])+)")
_COMMA_AS_POINT = lazy_re(r"\d,(?!\d{3}(?!\d))\d+(?![\d,])|\d\.\d{3}(?:[.,]\d|(?![\d.]))|\d,\d{3}$")
_JOINED_INTEGERS = lazy_re(r"(?<![\d.,])\d+([.,])\d+\1\d+(?![.\d]*\.\d\d?$)|\d \d{3}")


class Written(NamedTuple):
    """One number in an output."""

    start: int
    stop: int
    text: str
    value: Decimal
    frame: str
    """Its sign and symbols, with `_` for the digits: `-$_`."""
    whole: str
    """Its digits before the point."""
    places: int
    point: str
    groups: str
    """Its part before the point, as it stands."""
    power_mark: str
    power: str
    word: str
    """What follows it, which may be a unit."""

    @property
    def last_place(self) -> int:
        """The power of ten of its last digit."""
        return int(self.power or 0) - self.places


class Aligned(NamedTuple):
    """The same number in each output, or `None` where it cannot be told. The first is known."""

    each: tuple[Written | None, ...]
    shown: tuple[Written, ...]
    """Those that are known."""


class _Style(NamedTuple):
    point: str
    """Empty where every run of digits is a number of its own."""
    symbols: bool
    brackets: bool


@cache
def _written_pattern(style: _Style) -> re.Pattern[str]:
    symbol = f"{_SYMBOLS}?" if style.symbols else ""
    bracket = rf"|(?P<open>{symbol}\({symbol})(?=[\d.,]+%?\))" if style.brackets else ""
    prefix = rf"(?P<prefix>(?<![\w)])[-−+]{symbol}{bracket}|{symbol}(?:(?<={_SYMBOLS})-)?)"
    suffix = r"(?P<suffix>%?(?(open)\)|(?:-$)?))" if style.brackets else r"(?P<suffix>%?(?:-$)?)"
    if not style.point:
        return re.compile(r"(?P<prefix>)(?P<groups>[0-9]+)(?P<fraction>)(?P<suffix>)")
    marks = ",."[style.point == ","] + _SPACES_AND_TICKS
    grouped = rf"[1-9][0-9]{{0,2}}(?P<mark>[{marks}])[0-9]{{3}}(?:(?P=mark)[0-9]{{3}})*"
    indian = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" * (style.point == ".")
    return re.compile(
        rf"{prefix}(?P<groups>(?:{grouped}{indian})(?![0-9])|[0-9]+)"
        rf"(?:[{style.point}](?P<fraction>[0-9]+))?"
        rf"(?:(?P<power_mark>{POWER_MARK})(?P<power>[-+]?[0-9]{{1,2}})(?!\w))?{suffix}"
    )


def _written_in(output: str, style: _Style) -> Iterator[Written]:
    for found in _written_pattern(style).finditer(output):
        parts = found.groupdict("")
        whole, fraction = re.sub(r"\D", "", parts["groups"]), parts["fraction"]
        if len(whole + fraction) > LONGEST_WRITTEN:
            continue
        frame, power = f"{parts['prefix']}_{parts['suffix']}", parts.get("power", "")
        sign = "-" if re.search("[-−(]", frame) else ""
        word = _NEXT_WORD.match(output, found.end())
        yield Written(
            start=found.start(),
            stop=found.end(),
            text=found[0],
            value=Decimal(f"{sign}{whole}.{fraction}e{power or 0}"),
            frame=frame,
            whole=whole,
            places=len(fraction),
            point=style.point if fraction or whole != parts["groups"] else "",
            groups=parts["groups"],
            power_mark=parts.get("power_mark", ""),
            power=power,
            word="%" if "%" in frame else word[1] if word else "",
        )


def _styles(outputs: Sequence[str]) -> Iterator[_Style]:
    """A currency sign is part of a format only if every output has the same."""
    symbols = len({tuple(re.findall(_SYMBOLS, output)) for output in outputs}) == 1
    points = ".," if any(map(_COMMA_AS_POINT.search, outputs)) else "."
    for point in points:
        yield _Style(point, symbols, brackets=False)
        if any("(" in output for output in outputs):
            yield _Style(point, symbols, brackets=True)
    if any(map(_JOINED_INTEGERS.search, outputs)):
        yield _Style("", symbols=False, brackets=False)


@lru_cache(maxsize=256)
def aligned_numbers(outputs: tuple[str, ...]) -> list[list[Aligned]]:
    """For each way to read the outputs, the first one's numbers in order."""
    readings: list[list[Aligned]] = []
    for style in _styles(outputs) if re.search("[0-9]", outputs[0]) else ():
        first, *rest = (list(islice(_written_in(out, style), MOST_WRITTEN)) for out in outputs)
        reading = []
        for index, written in enumerate(first):
            each = (written, *(row[index] if len(row) == len(first) else None for row in rest))
            reading.append(Aligned(each, tuple(filter(None, each))))
        if reading not in readings:
            readings.append(reading)
    return readings


def numbers_shown(output: str) -> Iterator[Written]:
    """Each number of one output, in each way that it can be read."""
    for reading in aligned_numbers((output,)):
        for aligned in reading:
            yield aligned.shown[0]


def is_shown(value: Decimal, output: str) -> bool:
    """Whether the output has the value, but for its sign and a last digit that may be rounded."""
    return any(
        abs(abs(value) - abs(written.value)) < Decimal(1).scaleb(written.last_place)
        for written in numbers_shown(output)
        if written.value or not value
    )
