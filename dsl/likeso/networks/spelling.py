"""Examples spelled with one code point a character, so that `str` methods never split one."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Literal

from likeso.language.operators.patterns import boundaries, is_simple
from likeso.language.tree import Example

SEPARATOR = "\0"
"""Stands between columns. No character is spelled so."""
SHORTEST_COPY = 2
"""Copies this long, side by side, are no constant. Nearly any text is made of shorter ones."""


@dataclass(frozen=True)
class Spelling:
    inputs: list[str]
    """For each example, its cells joined by `SEPARATOR`. A null cell is empty."""
    outputs: list[str]
    characters: dict[str, str]
    """The character that each code point stands for."""


def informative(examples: Iterable[Example]) -> list[Example]:
    """The distinct examples that have an output to cut. The others settle none of the doubts."""
    return [example for example in dict.fromkeys(examples) if example.output]


def spell(examples: Sequence[Example]) -> Spelling:
    rows = [[characters_of(cell or "") for cell in (*row, output)] for row, output in examples]
    distinct = dict.fromkeys(chain.from_iterable(chain.from_iterable(rows)))
    codes = {character: chr(number) for number, character in enumerate(distinct, start=1)}
    spelled = [["".join(map(codes.__getitem__, cell)) for cell in row] for row in rows]
    return Spelling(
        inputs=[SEPARATOR.join(row[:-1]) for row in spelled],
        outputs=[row[-1] for row in spelled],
        characters={code: character for character, code in codes.items()},
    )


def characters_of(text: str) -> Sequence[str]:
    """Its grapheme clusters."""
    return text if is_simple(text) else [text[a:b] for a, b in pairwise(boundaries(text))]


def token_type(character: str) -> Literal["letter", "digit", "special"]:
    base = character[0]
    return "letter" if base.isalpha() else "digit" if base.isdecimal() else "special"


def longest_run(text: str, start: int, source: str) -> int:
    """The length of the longest text from `start` on that the source holds."""
    ends = range(start + 1, min(len(text), start + len(source)) + 1)
    return bisect_left(ends, True, key=lambda end: text[start:end] not in source)


def occurrences(run: str, source: str) -> Iterator[int]:
    """Where the run starts in the source, overlaps included."""
    at = -1
    while (at := source.find(run, at + 1)) >= 0:
        yield at


def locate(source: str, at: int) -> tuple[int, int]:
    """The column of an offset in joined cells, and the index within that cell."""
    return source.count(SEPARATOR, 0, at), at - source.rfind(SEPARATOR, 0, at) - 1
