"""What the checks have in common."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from likeso.language.tree import Row


def _all(rows: Sequence[Row]) -> Iterable[int]:
    return range(len(rows))


class Check(NamedTuple):
    objection: Callable[[Row, str], str | None]
    """Takes a row and its output."""
    suspects: Callable[[Sequence[Row]], Iterable[int]] = _all
    """The rows of a batch that it might object to, found a whole column at a time."""
