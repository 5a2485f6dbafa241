"""Spells Python: names, strings, and brackets that break when they are too long."""

import keyword
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from likeso.language.layout import INDENT, WIDTH


@dataclass(frozen=True)
class Group:
    opener: str
    items: list["Code"]
    closer: str
    separator: str = ","

    @cached_property
    def flat(self) -> str:
        return self.opener + f"{self.separator} ".join(map(str, self.items)) + self.closer

    def __str__(self) -> str:
        return self.flat


Code: TypeAlias = str | Group


def prefixed(lead: str, code: Code) -> Code:
    if isinstance(code, str):
        return lead + code
    return Group(lead + code.opener, code.items, code.closer, code.separator)


def render(code: Code, depth: int, tail: str = "") -> list[str]:
    """Its lines at a depth of indentation, followed by `tail`."""
    indent = INDENT * depth
    flat = f"{indent}{code}{tail}"
    if isinstance(code, str) or len(flat) <= WIDTH:
        return [flat]
    inner = [line for item in code.items for line in render(item, depth + 1, code.separator)]
    return [indent + code.opener, *inner, indent + code.closer + tail]


def string(value: str | None) -> str:
    """A literal, in double quotes and raw where that reads better."""
    if value is None or '"' in value or not value.isprintable() or value.endswith("\\"):
        return repr(value)
    return f'r"{value}"' if "\\" in value else f'"{value}"'


def identifiers(names: Iterable[str], reserved: Iterable[str]) -> dict[str, str]:
    """A distinct Python name for each. One that Python allows stays as it is."""
    taken = {*keyword.kwlist, *reserved}
    wanted = {name: _identifier(name) for name in names}
    chosen = {}
    for name in sorted(wanted, key=lambda name: wanted[name] != name or name in taken):
        new = wanted[name]
        while new in taken:
            new += "_"
        taken.add(new)
        chosen[name] = new
    return chosen


def _identifier(name: str) -> str:
    """Python folds names to NFKC, and gives those that start with `__` meanings of its own."""
    folded = unicodedata.normalize("NFKC", name)
    word = "".join(each if f"_{each}".isidentifier() else "_" for each in folded)
    return word if word.isidentifier() and not word.startswith("__") else f"x_{word}"
