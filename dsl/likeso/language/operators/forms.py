"""What a regex, `let` and `for` mean, both in running and in an exported module."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from time import monotonic, process_time
from typing import Any

from likeso.language.operators.failure import check_length
from likeso.language.operators.patterns import Pattern, literal

# A loop that needs longer than this on one row is taken to have run away.
LOOP_SECONDS = 1.0
# The processor's clock, which load does not move, is slow to read; nearly all loops end sooner.
_UNTIMED_SECONDS = 0.01


@lru_cache(maxsize=4096)
def pattern(source: str) -> Pattern:
    return Pattern(source)


def as_pattern(value: Any) -> Any:
    return literal(value) if isinstance(value, str) else value


def as_index(value: Any) -> Any:
    return int(value) if isinstance(value, Decimal) else value


def named(value: Any) -> Any:
    if isinstance(value, str):
        check_length(len(value))
    return value


def for_each(items: list[Any] | None, body: Callable[[Any], Any]) -> list[Any] | None:
    """Fails once its texts are too long together. Raises `TimeoutError` if it runs away."""
    if items is None:
        return None
    texts, length = [], 0
    timed_from, due = monotonic() + _UNTIMED_SECONDS, 0.0
    for item in items:
        texts.append(text := body(item))
        check_length(length := length + len(text or ""))
        if monotonic() > timed_from:
            due = due or process_time() + LOOP_SECONDS
            if process_time() > due:
                raise TimeoutError("a loop ran away")
    return texts
