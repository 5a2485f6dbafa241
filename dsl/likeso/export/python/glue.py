"""What `+`, `or`, `let` and a call mean in an exported module, which gets this source."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from likeso.language.operators.failure import Failure, check_length
from likeso.language.operators.forms import named

end = len


def as_number(value: Any) -> Any:
    return Decimal(value) if isinstance(value, int) else value


def adapt(function: Callable[..., Any], *conversions: Any) -> Callable[..., Any]:
    """The operator with its first arguments converted, and with `None` passing through."""

    def call(*values: Any) -> Any:
        if None in values:
            return None
        pairs = zip(conversions, values, strict=False)
        converted = [convert(value) if convert else value for convert, value in pairs]
        return function(*converted, *values[len(conversions) :])

    return call


def concat(*texts: Any) -> str | None:
    if None in texts:
        return None
    check_length(sum(map(len, texts)))
    return "".join(texts)


def first_value(*options: Callable[[], Any]) -> Any:
    """The first option that has a value, or else whatever the last one does."""
    for option in options[:-1]:
        try:
            if (value := option()) is not None:
                return value
        except Failure:
            pass
    return options[-1]()


def let(value: Any, body: Callable[[Any], Any]) -> Any:
    return body(named(value))
