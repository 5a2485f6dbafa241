"""Checks examples and inputs as callers give them, and puts them in one form."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from types import NoneType
from typing import Any, TypeAlias, cast

from likeso.errors import LikesoError
from likeso.language.tree import Example, Row, Value

Input: TypeAlias = str | Sequence[Value] | None

MOST_EXAMPLES = 5_000
MOST_COLUMNS = 500
LONGEST_EXAMPLE = 20_000
"""Characters in one cell of an example."""


def to_row(given: Input, columns: int | None = None) -> Row:
    row = tuple(given) if isinstance(given, tuple | list) else (given,)
    for cell in row:
        if cell is not None and not isinstance(cell, str):
            raise LikesoError(f"a cell must be a string or None, and {cell!r} is neither")
    if columns is not None and len(row) != columns:
        raise LikesoError(f"{given!r} has {len(row)} cells, but the first example has {columns}")
    return row


def to_examples(given: Iterable[tuple[Input, Value]]) -> tuple[Example, ...]:
    examples: list[Example] = []
    for pair in given:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise LikesoError(f"an example is a pair of an input and an output, not {pair!r}")
        row = to_row(pair[0], len(examples[0].inputs) if examples else None)
        if pair[1] is not None and not isinstance(pair[1], str):
            raise LikesoError(f"an output must be a string or None, and {pair[1]!r} is neither")
        if not 0 < len(row) <= MOST_COLUMNS:
            raise LikesoError(f"an example needs from 1 to {MOST_COLUMNS} inputs")
        if any(len(cell or "") > LONGEST_EXAMPLE for cell in (*row, pair[1])):
            raise LikesoError(
                f"a cell of an example may have {LONGEST_EXAMPLE:,} characters at most"
            )
        examples.append(Example(row, pair[1]))
        if len(examples) > MOST_EXAMPLES:
            raise LikesoError(f"a transform may have {MOST_EXAMPLES:,} examples at most")
    if not examples:
        raise LikesoError("at least one example is needed")
    return tuple(examples)


def by_output(pairs: Sequence[Any]) -> list[list[tuple[Input, Value]]] | None:
    """The examples of each output, where every example has a tuple of outputs; else `None`."""
    outputs = [pair[1] for pair in pairs if isinstance(pair, tuple | list) and len(pair) == 2]
    if len(outputs) < len(pairs) or not any(isinstance(each, tuple | list) for each in outputs):
        return None
    counts = {len(each) if isinstance(each, tuple | list) else 0 for each in outputs}
    if len(counts) > 1 or 0 in counts:
        raise LikesoError("every example must have the same number of outputs, and at least one")
    return [[(given, output[at]) for given, output in pairs] for at in range(counts.pop())]


def to_counts(given: Iterable[Input] | None, columns: int) -> Counter[Row]:
    """How often each input is given. A `Counter` has said so already."""
    if isinstance(given, str):
        raise LikesoError("inputs must be a list of inputs, not one string")
    if not isinstance(given, Counter):
        listed = [] if given is None else list(given)
        if columns == 1 and set(map(type, listed)) == {str}:  # The usual case, at once.
            return Counter(zip(cast(list[str], listed)))
        if _are_rows(listed, columns):
            return Counter(cast(list[Row], listed))
        return Counter(to_row(each, columns) for each in listed)
    counts = Counter[Row]()
    for each, times in given.items():
        counts[to_row(each, columns)] += times
    return counts


def _are_rows(given: list[Any], columns: int) -> bool:
    """What `to_row` checks, for all at once."""
    is_table = set(map(type, given)) == {tuple} and set(map(len, given)) == {columns}
    return is_table and set(map(type, chain.from_iterable(given))) <= {str, NoneType}


def to_names(given: Iterable[str] | None, columns: int) -> tuple[str, ...]:
    if given is None:
        return ("text",) if columns == 1 else tuple(f"column{n + 1}" for n in range(columns))
    return _distinct_names(given, columns, "names", "column")


def to_output_names(given: Iterable[str], outputs: int) -> tuple[str, ...]:
    """None may be given."""
    names = _listed(given)
    return names and _distinct_names(names, outputs, "outputs", "output")


def _listed(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def _distinct_names(given: Iterable[str], count: int, option: str, thing: str) -> tuple[str, ...]:
    names = _listed(given)
    if not all(isinstance(name, str) and name for name in names):
        raise LikesoError("each name must be a string that is not empty")
    if len(set(names)) != len(names) or len(names) != count:
        raise LikesoError(f"{option} must hold {count} different names, one for each {thing}")
    return names


def is_blank(row: Row) -> bool:
    for cell in row:  # noqa: SIM110 (`any` takes four times as long, on every row of a table)
        if cell and not cell.isspace():
            return False
    return True
