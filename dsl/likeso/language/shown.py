"""How a message at a terminal shows a cell."""

from likeso.language.printer import show_value
from likeso.language.tree import Row, Value

_LONGEST_SHOWN = 60


def shown(value: Value) -> str:
    if value is None:
        return "no value"
    if len(value) > _LONGEST_SHOWN:
        return show_value(value[:_LONGEST_SHOWN]) + "…"
    return show_value(value)


def shown_row(row: Row) -> str:
    return ", ".join(map(shown, row))
