"""The types of values, and how an operator's Python annotations map to them."""

from datetime import timedelta
from decimal import Decimal
from enum import Enum
from inspect import Parameter
from typing import Any

from likeso.language.operators import Operator, Pattern
from likeso.language.operators.rounding import Amount, Quantity
from likeso.language.operators.text.positions import Anchor, Position
from likeso.language.operators.time.calendar import Moment
from likeso.language.printer import show_value


class Type(Enum):
    NULL = "null"
    """Also the type of anything already reported, since it fits everywhere."""
    TEXT = "text"
    PATTERN = "pattern"
    INTEGER = "integer"
    NUMBER = "number"
    POSITION = "position"
    DATE = "date"
    DURATION = "duration"
    CONDITION = "condition"
    LIST = "list"
    TABLE = "table"
    QUANTITY = "number or date"
    AMOUNT = "number or duration"

    def __str__(self) -> str:
        article = {Type.NULL: "", Type.TEXT: "", Type.INTEGER: "an "}.get(self, "a ")
        return article + self.value


_ANNOTATIONS: dict[Any, Type] = {
    str: Type.TEXT,
    str | None: Type.TEXT,
    Pattern: Type.PATTERN,
    int: Type.INTEGER,
    Decimal: Type.NUMBER,
    Position: Type.POSITION,
    Anchor: Type.POSITION,
    Moment: Type.DATE,
    timedelta: Type.DURATION,
    bool: Type.CONDITION,
    list[str]: Type.LIST,
    dict[str, str | None]: Type.TABLE,
    Quantity: Type.QUANTITY,
    Amount: Type.AMOUNT,
    Amount | None: Type.AMOUNT,
}
_ALSO = {
    Type.PATTERN: (Type.TEXT,),
    Type.NUMBER: (Type.INTEGER,),
    Type.POSITION: (Type.INTEGER,),
    Type.QUANTITY: (Type.INTEGER, Type.NUMBER, Type.DATE),
    Type.AMOUNT: (Type.INTEGER, Type.NUMBER, Type.DURATION),
}


def fits(found: Type, wanted: Type) -> bool:
    return found in (wanted, Type.NULL, *_ALSO.get(wanted, ()))


def parameter_type(parameter: Parameter) -> Type:
    return _ANNOTATIONS[parameter.annotation]


def result_type(operator: Operator) -> Type:
    return _ANNOTATIONS[operator.function.__annotations__["return"]]


def parameter_label(parameter: Parameter) -> str:
    """A parameter as it stands in `signature`: `n: integer`."""
    label = f"{parameter.name}: {parameter_type(parameter).value}"
    if parameter.kind is Parameter.VAR_POSITIONAL:
        return label + "…"
    if parameter.default is Parameter.empty:
        return label
    return f"{label} = {'0' if parameter.default is None else show_value(parameter.default)}"


def signature(operator: Operator) -> str:
    """For hover and signature help: `split(text: text, pattern: pattern, n: integer) -> text`."""
    labels = ", ".join(map(parameter_label, operator.parameters))
    return f"{operator.name}({labels}) -> {result_type(operator).value}"
