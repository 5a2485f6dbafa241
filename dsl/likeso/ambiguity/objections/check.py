"""What the checks have in common."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from likeso.ambiguity.objections.batch import Batch
from likeso.language.tree import Row


class Check(NamedTuple):
    objection: Callable[[Row, str], str | None]
    """Takes a row and its output."""
    suspects: Callable[[Batch], Iterable[int]]
    """A short cut for many rows: all those that it objects to, and few others."""
