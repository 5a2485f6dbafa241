"""What `+`, `or`, `let`, `for` and a call mean in an exported module, which gets this source."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import Any

from likeso.language.operators.failure import Failure, check_length
from likeso.language.operators.patterns import Pattern, literal

end = len


@lru_cache(maxsize=4096)
def pattern(source: str) -> Pattern:
    return Pattern(source)


def as_pattern(value: Any) -> Any:
    return literal(value) if isinstance(value, str) else value


def as_index(value: Any) -> Any:
    return int(value) if isinstance(value, Decimal) else value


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


def named(value: Any) -> Any:
    if isinstance(value, str):
        check_length(len(value))
    return value


def let(value: Any, body: Callable[[Any], Any]) -> Any:
    return body(named(value))


def for_each(items: list[Any] | None, body: Callable[[Any], Any]) -> list[Any] | None:
    return None if items is None else [body(item) for item in items]
