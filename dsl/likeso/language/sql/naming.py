"""Gives names to values, so that a long one is written and computed once.

A value that depends only on the row becomes a *step*, which the export computes ahead of the
expressions that use it. One that depends on a loop's item can only be a variable inside the loop.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from likeso.language.sql.slots import Slot, Slots
from likeso.language.sql.terms import MARKER, Code, Dialect, bare, bracketed
from likeso.language.sql.values import Values

# DuckDB itself writes the argument of these out two or three times, so each one inside another
# multiplies the time that a query takes.
_DUCKDB_MACRO = re.compile(r"\b(?:nullif|split_part|array_to_string)\(")
_MOST_NESTED_MACROS = 2


class Naming(Values):
    def __init__(
        self, dialect: Dialect, samples: Sequence[str] = (), slots: Slots | None = None
    ) -> None:
        """Expressions that are written with the same `slots` share their steps."""
        super().__init__(dialect, samples, slots or Slots())
        self._in_scope: set[str] = set()

    def variable(self, name: str) -> str:
        """For SQL that is written on the spot. Where others write with it, use `scoped`."""
        return self.slots.marker(Slot("variable", "", name))

    @contextmanager
    def scoped(self, name: str) -> Iterator[str]:
        """A variable. While it is in scope, nothing that holds it becomes a step."""
        variable = self.variable(name)
        self._in_scope.add(variable)
        yield variable
        self._in_scope.remove(variable)

    def step(self, name: str, value: Code, about: str = "") -> str:
        """What stands for the value: a step if it can be one, or else the value itself.

        A step is computed on every row, so it must not rely on a `CASE` to keep an error away.
        """
        written = bare(value)
        if MARKER.fullmatch(written) or self._in_scope.intersection(MARKER.findall(written)):
            return written
        return self.slots.marker(Slot("step", written, name, about))

    @contextmanager
    def naming(self, name: str, value: Code, about: str = "") -> Iterator[str]:
        """A marker for the value. What is written with it must then go through `bind`."""
        if MARKER.fullmatch(step := self.step(name, value, about)):
            yield step
        else:
            with self.scoped(name) as variable:
                yield variable

    def is_worth_a_name(self, value: str, uses: int, price: int) -> bool:
        """A name is as hard to read as `price` characters that are written again."""
        is_nested = len(_DUCKDB_MACRO.findall(value)) > _MOST_NESTED_MACROS
        if self.dialect == "duckdb" and is_nested and uses:
            return True
        return (uses - 1) * self.slots.width(value) > price

    def pasted(self, marker: str, value: Code, body: str) -> str:
        """The body with the value written out wherever the marker stands."""
        if body == marker:
            return bare(value)
        indexed = body.replace(f"{marker}[", f"{self._indexable(value)}[")
        return indexed.replace(marker, bracketed(value))

    def _indexable(self, items: Code) -> str:
        is_name = MARKER.fullmatch(bare(items))
        return bare(items) if is_name else self.pick(bracketed(items), postgres=f"({bare(items)})")
