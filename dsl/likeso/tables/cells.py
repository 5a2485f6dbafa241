"""The one rule for the text that a transform sees in a typed cell."""

import json
import math
from collections.abc import Callable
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
            minutes, seconds = divmod(abs(cell), timedelta(minutes=1))
            sign = "-" if cell < timedelta() else ""
            return f"{sign}{minutes // 60}:{minutes % 60:02}:{str(seconds)[5:]}"
        case bytes():
            return cell.decode(errors="backslashreplace")
        case list() | tuple() | dict():
            return as_json(cell)
    return str(cell)


_PARSERS: dict[type, Callable[[str], Any]] = {
    bool: "true".__eq__,
    int: int,
    float: float,
    Decimal: Decimal,
    date: date.fromisoformat,
    datetime: datetime.fromisoformat,
    time: time.fromisoformat,
}


def as_typed(text: Value, kinds: set[type]) -> Any:
    """The cell of one of these types whose text this is; the text itself where there is none."""
    for kind, parse in _PARSERS.items():
        try:
            if text and kind in kinds and as_text(cell := parse(text)) == text:
                return cell
        except (ValueError, ArithmeticError):
            pass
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
    return _encode(as_text(cell))


_encode = json.JSONEncoder(ensure_ascii=False).encode
