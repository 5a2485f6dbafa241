"""A label is an output that names a class of rows, such as `unknown`, and copies nothing."""

import re
from collections.abc import Iterable

from likeso.language.characters import WORD_OR_NUMBER
from likeso.language.tree import Row, Value
from likeso.synthesis.shapes import row_text

LONGEST_LABEL = 20
SHORTEST_WORD = 3
LABEL_COST = 5.0
"""A branch that gives a label, such as `unknown`, does not pay for each of its words."""

_NUMBER = re.compile(r"[\W\d]\d|.\d{2,}")
"""A single digit may well be a class, and so may `P1`."""


def is_label(output: Value, rows: Iterable[Row]) -> bool:
    """Whether it is short, is no number, and shares no word with any of these inputs."""
    if not output or len(output) > LONGEST_LABEL or _NUMBER.fullmatch(output):
        return False
    words = {word for word in _words(output) if len(word) >= SHORTEST_WORD and word.isalpha()}
    return all(words.isdisjoint(_words(row_text(row))) for row in rows)


def _words(text: str) -> list[str]:
    return WORD_OR_NUMBER.findall(text.lower())
