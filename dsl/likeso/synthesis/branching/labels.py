"""A label is an output that names a class of rows, such as `unknown`, and copies nothing."""

from collections.abc import Iterable

from likeso.language.characters import WORD_OR_NUMBER
from likeso.language.tree import Row, Value
from likeso.synthesis.shapes import row_text

LONGEST_LABEL = 20
SHORTEST_WORD = 3


def is_label(output: Value, rows: Iterable[Row]) -> bool:
    """Whether it is short, is no number, and shares no word with any of these inputs."""
    if not output or len(output) > LONGEST_LABEL or output[1:].isdecimal():
        return False
    words = [word for word in WORD_OR_NUMBER.findall(output.lower()) if len(word) >= SHORTEST_WORD]
    return not any(word in text for text in map(str.lower, map(row_text, rows)) for word in words)
