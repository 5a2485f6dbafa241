"""Pieces of SQL.

No text or name of a user's stands in them. Each is a marker such as `‹3›`, which only the export
spells out, so a piece can be searched and pasted freely.
"""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeAlias

Dialect: TypeAlias = Literal["duckdb", "postgres", "spark"]
Use: TypeAlias = Literal["test", "find", "capture", "split", "replace", "remove"]
"""What a regex is for. Where only a match's existence counts, engines agree on more."""

MARKER = re.compile(r"‹\d+›")
NULL = "NULL"

_NESTING = re.compile(r"\bCASE\b|\bEND\b|[()\[\]]| |^-")


class Inexpressible(Exception):
    """The dialect cannot say this faithfully. The message says why."""

    operator: str | None = None


class Term(NamedTuple):
    """An expression. In an f-string it has brackets wherever it might need them."""

    sql: str
    constant: Any = None
    """Its value, if that is the same on every row."""
    facts: Mapping[str, str] = MappingProxyType({})
    """SQL for what likeso knows of a value and the engine's type does not hold.

    A number may have its written `places`, and a date the minutes that its `zone` is ahead. A
    date's `y`, `M` and `d` are not `NULL` on the rows where that part was read, and its `c` where
    the year had no century. A fact that is missing counts as `NULL`.
    """
    is_date: bool = False
    is_rounded: bool = False
    """A quotient, of which the engine has fewer digits than likeso."""
    fails: str | None = None
    """For an operator that can give `null`: the condition on which it fails instead."""

    def __str__(self) -> str:
        return bracketed(self.sql)


Code: TypeAlias = str | Term


class Search(NamedTuple):
    """A pattern, as a regex in likeso's own syntax."""

    source: str
    literal: Term | None = None
    """The one text that matches, if there is one. Where that is no constant, `source` is empty."""
    lead: str = ""
    """A regex that must match just before it."""
    tail: str = ""
    """A regex that must match just after it."""
    has_groups: bool = False
    """Whether its groups capture."""

    def between(self, lead: str, tail: str = "") -> "Search":
        return self._replace(lead=lead, tail=tail)


def bare(code: Code) -> str:
    return code.sql if isinstance(code, Term) else code


def bracketed(code: Code) -> str:
    """In brackets, unless it is one name, call or `CASE`."""
    sql, depth = bare(code), 0
    for mark in _NESTING.findall(sql):
        depth += (mark in ("(", "[", "CASE")) - (mark in (")", "]", "END"))
        if mark in (" ", "-") and not depth:
            return f"({sql})"
    return sql


def plus(sql: str, amount: int) -> str:
    """A sum with its constants added up: `n - 1` plus 3 is `n + 2`."""
    if re.fullmatch(r"-?\d+", sql):
        return str(int(sql) + amount)
    if found := re.search(r" ([-+]) (\d+)$", sql):
        sql, amount = sql[: found.start()], amount + int(found[1] + found[2])
    return f"{sql} {'+' if amount > 0 else '-'} {abs(amount)}" if amount else sql
