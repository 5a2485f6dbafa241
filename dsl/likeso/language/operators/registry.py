"""The table of operators. A function's name is its spelling, and its annotations its type."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, signature
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

USUAL_COST = 2.0


@dataclass(frozen=True)
class Operator:
    name: str
    function: Callable[..., Any]
    english: str
    """A template over the parameters' names. `{n:nth}` reads 0 as "first" and -1 as "last", and
    `{part:bare}` leaves the quotes off a word."""
    cost: float
    """How surprising it is in a learned program, in nats. Copying one field costs about 3."""
    takes_null: bool
    span: Callable[..., tuple[int, int]] | None
    """For one that gives a part of its text: where that part is, from the same arguments."""

    @cached_property
    def family(self) -> str:
        """The operators of one file or small folder are a family, such as `text.keys`."""
        return ".".join(self.function.__module__.partition(".operators.")[2].split(".")[:2])

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(signature(self.function).parameters.values())

    def parameter(self, index: int) -> Parameter:
        """The parameter that receives an argument; the last one may take several."""
        return self.parameters[min(index, len(self.parameters) - 1)]


OPERATORS: dict[str, Operator] = {}


def name_of(function: Callable[..., Any]) -> str:
    """A trailing `_` keeps an operator's function from hiding a Python built-in."""
    return function.__name__.rstrip("_")


def operator(
    english: str,
    *,
    cost: float = USUAL_COST,
    takes_null: bool = False,
    span: Callable[..., tuple[int, int]] | None = None,
) -> Callable[[Function], Function]:
    """Registers an operator. One that needs only one argument is learned with no more ado."""

    def register(function: Function) -> Function:
        name = name_of(function)
        OPERATORS[name] = Operator(name, function, english, cost, takes_null, span)
        return function

    return register
