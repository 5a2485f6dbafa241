"""The one rule for the text that a transform sees in a typed cell."""

import json
import math
import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from likeso.language.tree import Value

# Every float can be written out within this many places; JSON's `1e999999999` cannot.
_MOST_PLACES = 400


def as_text(cell: object) -> Value:
    """The cell's value as it is plainly written, whatever format it is displayed in."""
    match cell:
        case None | str():
            return cell
        case bool():
            return "true" if cell else "false"
        case float() if math.isfinite(cell):
            return f"{Decimal(str(cell)):f}".removesuffix(".0")
        case float() if math.isnan(cell):
            return None
        case Decimal() if abs(cell.adjusted()) < _MOST_PLACES:
            return f"{cell:f}"
        case timedelta():
            return _duration_text(cell)
        case int():
            return str(cell)
        case bytes():
            return cell.decode(errors="backslashreplace")
        case list() | tuple() | dict():
            return as_json(cell)
        case datetime():  # Its own way, since pandas' kind of moment prints nanoseconds too.
            return datetime.isoformat(cell, " ")
        case _ if hasattr(cell, "tolist"):  # From NumPy.
            return as_text(cell.tolist())
    return str(cell)


def as_texts(cells: Iterable[object]) -> list[Value]:
    """A column's texts. Most cells are text already, and need no call."""
    return [cell if type(cell) is str else as_text(cell) for cell in cells]


def _duration_text(cell: timedelta) -> str:
    """From its parts, since pandas' own kind of duration prints in another way."""
    length = abs(cell)
    minutes, seconds = divmod(length.days * 86_400 + length.seconds, 60)
    sign = "-" if cell < timedelta() else ""
    fraction = f".{length.microseconds:06}" if length.microseconds else ""
    return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}{fraction}"


def _duration(text: str) -> timedelta:
    hours, minutes, seconds = map(float, text.removeprefix("-").split(":"))
    length = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    return -length if text.startswith("-") else length


def short_float(number: object) -> float:
    """One of NumPy's floats of 16 or 32 bits, as the number it was typed as, not its widening."""
    return float(str(number))


_PARSERS: dict[type, Callable[[str], Any]] = {
    bool: "true".__eq__,
    Decimal: Decimal,
    int: int,
    float: float,
    date: date.fromisoformat,
    datetime: datetime.fromisoformat,
    time: time.fromisoformat,
    timedelta: _duration,
}
_NUMBERS = {int, float, Decimal}
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


def as_typed(text: Value, kinds: set[type]) -> Any:
    """The cell of one of these types whose text this is; the text itself where there is none.

    Among numbers alone, any plain number is one, such as `3.50` beside `1.25` or beside `4`.
    """
    for kind, parse in _PARSERS.items():
        try:
            if text and kind in kinds and as_text(cell := parse(text)) == text:
                return cell
        except (ValueError, ArithmeticError):
            pass
    if text and kinds & _NUMBERS and str not in kinds and _PLAIN_NUMBER.fullmatch(text):
        return float(text) if Decimal(str(float(text))) == Decimal(text) else Decimal(text)
    return text


def as_json(cell: object) -> str:
    """The cell in JSON. What JSON has no type for, such as a date, is its text."""
    match cell:
        case list() | tuple():
            return f"[{', '.join(map(as_json, cell))}]"
        case dict():
            pairs = (f"{as_json(as_text(key))}: {as_json(item)}" for key, item in cell.items())
            return f"{{{', '.join(pairs)}}}"
        case float() if math.isfinite(cell):
            return str(cell)
        case int() | Decimal():
            return str(as_text(cell))
        case _ if hasattr(cell, "tolist"):  # From NumPy.
            return as_json(cell.tolist())
    return _encode(as_text(cell))


_encode = json.JSONEncoder(ensure_ascii=False).encode
