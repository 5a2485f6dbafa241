"""The table of the operators' SQL forms."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


class Form(NamedTuple):
    write: Callable[..., Any]
    can_fail: bool


FORMS: dict[Callable[..., Any], Form] = {}
"""By the function that is the operator's meaning. An operator without one is refused."""


def in_sql(meaning: Callable[..., Any], *, can_fail: bool = True) -> Callable[[Function], Function]:
    """For `(sql: Sql, ...) -> str | Term`, with the operator's parameters after `sql`.

    A parameter annotated `Term` gets SQL, which may be used any number of times, and one annotated
    `Search` gets a pattern. Any other gets its plain value, and so must be a constant.

    The SQL gives `NULL` where an argument is `NULL` or the operator fails, and never an error.
    """

    def register(write: Function) -> Function:
        FORMS[meaning] = Form(write, can_fail)
        return write

    return register
