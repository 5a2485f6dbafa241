"""A program: an expression with its parameters, ready to call."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from likeso.language.evaluate import Run, build
from likeso.language.operators import Failure
from likeso.language.printer import show
from likeso.language.tree import Expr, Row, Value


@dataclass(frozen=True)
class Program:
    parameters: tuple[str, ...]
    body: Expr

    @cached_property
    def run(self) -> Run:
        """Takes a row. Raises `Failure` where the program does not apply; `None` is `null`."""
        return build(self.body, self.parameters)

    def output(self, row: Row) -> Value:
        """The output for a row, or `None` for no value."""
        try:
            value: Value = self.run(row)
        except Failure:
            return None
        return value

    def __call__(self, *row: Value) -> Value:
        if len(row) != len(self.parameters):
            raise TypeError(f"expected one value for each of {self.parameters}, got {len(row)}")
        if not all(cell is None or isinstance(cell, str) for cell in row):
            raise TypeError("each input must be a string or None")
        return self.output(row)

    def __str__(self) -> str:
        return show(self.body)

    def __repr__(self) -> str:
        return f"<Program {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.parameters, self.body)
