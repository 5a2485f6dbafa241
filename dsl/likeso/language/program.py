"""A program: an expression with its parameters, ready to call."""

from collections.abc import Iterator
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


@dataclass(frozen=True)
class Programs:
    """A program for each of several outputs. Each can fail without the others."""

    each: tuple[Program, ...]
    """They all have the same parameters."""
    names: tuple[str, ...] = ()
    """The outputs' names, where they have any."""

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.each[0].parameters

    def output(self, row: Row) -> Row:
        """The outputs for a row, each `None` for no value."""
        return tuple(program.output(row) for program in self.each)

    def __call__(self, *row: Value) -> Row:
        return tuple(program(*row) for program in self.each)

    def __len__(self) -> int:
        return len(self.each)

    def __iter__(self) -> Iterator[Program]:
        return iter(self.each)

    def __getitem__(self, output: int | str) -> Program:
        """One output's program, by its place or its name."""
        if isinstance(output, str):
            return dict(zip(self.names, self.each, strict=False))[output]
        return self.each[output]

    def __str__(self) -> str:
        return ", ".join(map(str, self.each))

    def __repr__(self) -> str:
        return f"<Programs {self}>"
