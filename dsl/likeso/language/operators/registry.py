"""The table of operators. A function's name is its spelling, and its annotations its type."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, signature
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


@dataclass(frozen=True)
class Operator:
    name: str
    function: Callable[..., Any]
    english: str
    """A template over the parameters' names. `{n:nth}` reads 0 as "first" and -1 as "last"."""
    takes_null: bool

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(signature(self.function).parameters.values())

    def parameter(self, index: int) -> Parameter:
        """The parameter that receives an argument; the last one may take several."""
        return self.parameters[min(index, len(self.parameters) - 1)]


OPERATORS: dict[str, Operator] = {}


def operator(english: str, *, takes_null: bool = False) -> Callable[[Function], Function]:
    """Registers an operator. A trailing `_` keeps its function from hiding a Python built-in."""

    def register(function: Function) -> Function:
        name = function.__name__.rstrip("_")
        OPERATORS[name] = Operator(name, function, english, takes_null)
        return function

    return register
