"""How unlike the examples a text is."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from likeso.language import tree
from likeso.language.program import Program
from likeso.language.tree import Row
from likeso.synthesis.shapes import kinds, outline, shape

_WORDS = re.compile(r"a(?:[ '’\-]a)+")
_NUMBER = re.compile(r"9(?:[.,]9)+")


class Looks(NamedTuple):
    """A text's shape, from the finest to the coarsest."""

    shape: str
    outline: str
    gist: str
    """The outline, with any number of words as one, and a number with its marks as one."""
    marks: str
    """Its punctuation in order."""
    kinds: frozenset[str]
    ends: str
    pairs: frozenset[str]


@lru_cache(maxsize=8192)
def looks(text_shape: str) -> Looks:
    coarse = outline(text_shape)
    gist = _NUMBER.sub("9", _WORDS.sub("a", coarse))
    marks = coarse.translate({ord(kind): None for kind in "a9 "})
    bounded = f"^{coarse}$"
    pairs = frozenset(map(str.__add__, bounded, bounded[1:]))
    ends = text_shape[:1] + text_shape[-1:]
    return Looks(text_shape, coarse, gist, marks, frozenset(text_shape), ends, pairs)


class Usual:
    """The shapes of some texts, to compare others with."""

    def __init__(self, shapes: Iterable[str]) -> None:
        self.known = [looks(each) for each in dict.fromkeys(shapes)]
        self.seen = [set(column) for column in zip(*self.known, strict=True)]
        self.any_kind = frozenset().union(*(each.kinds for each in self.known))
        self.every_kind = self.any_kind.intersection(*(each.kinds for each in self.known))
        self.any_pair = frozenset().union(*(each.pairs for each in self.known))
        self._compared: dict[str, list[float]] = {}

    def compare(self, text_shape: str) -> list[float]:
        """Signs of novelty, each from 0 to 1."""
        if text_shape not in self._compared:
            own = looks(text_shape)
            new, lacking = own.kinds - self.any_kind, self.every_kind - own.kinds
            nearest = max(
                len(own.pairs & k.pairs) / len(own.pairs | k.pairs) for k in self.known[:20]
            )
            spaces = [each.outline.count(" ") for each in self.known[:20]]
            self._compared[text_shape] = [
                *(trait not in seen for trait, seen in zip(own[:6], self.seen, strict=False)),
                bool(new - {"A", "a", "9", " "}), "9" in new, "a" in new, "A" in new, " " in new,
                bool(lacking - {"A", "a", "9", " "}), "9" in lacking, "a" in lacking, "A" in lacking,
                " " in lacking, 1 - nearest, min(len(own.pairs - self.any_pair), 6) / 6,
                own.outline.count(" ") > max(spaces), own.outline.count(" ") < min(spaces),
                own.outline != own.outline.strip(), "  " in own.outline,
            ]  # fmt: skip
        return self._compared[text_shape]


def columns_read(program: Program) -> list[int]:
    """The columns that a program reads, or all if it reads none."""
    used = {node.name for node in tree.walk(program.body) if isinstance(node, tree.Name)}
    everything = range(len(program.parameters))
    return [column for column in everything if program.parameters[column] in used] or [*everything]


def joined(row: Row, columns: list[int]) -> str:
    return "\x1f".join([row[column] or "" for column in columns])


class Familiar:
    """Says whether a row is roughly like one of the examples, in the columns that matter."""

    def __init__(self, program: Program, example_rows: Iterable[Row]) -> None:
        self._columns = columns_read(program)
        self._gists = {self._gist(kinds(joined(row, self._columns))) for row in example_rows}

    @staticmethod
    @lru_cache(maxsize=8192)
    def _gist(text_kinds: str) -> str:
        return looks(shape(text_kinds)).gist

    def is_familiar(self, row: Row) -> bool:
        return self._gist(kinds(joined(row, self._columns))) in self._gists
