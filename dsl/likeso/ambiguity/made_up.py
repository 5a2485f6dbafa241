"""Makes up rows that each break one property of a piece, and otherwise look like the example."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from likeso.ambiguity.properties import Finding, Place
from likeso.language.tree import Example, Row, Span

MOST_PIECES = 4

_VOWELS, _CONSONANTS = "aeiou", "bcdfghklmnprstvwz"
# Each character's successor is of its own kind, and a vowel's is a vowel, so a word stays sayable.
_NEXT = str.maketrans(
    {
        character: ring[(index + step) % len(ring)]
        for ring, step in (
            (digits, 3), (ascii_lowercase, 1), (ascii_uppercase, 1),
            (_VOWELS, 1), (_VOWELS.upper(), 1), (_CONSONANTS, 3), (_CONSONANTS.upper(), 3),
        )
        for index, character in enumerate(ring)
    }
)  # fmt: skip
_RUN = re.compile(r"[^\W_]+")
_DIGITS = re.compile(r"\d+")


class MadeUp(NamedTuple):
    kind: str
    row: Row
    place: Place
    """The piece in the example from which the row was made."""


def made_up_rows(
    examples: Sequence[Example], findings: Mapping[str, Finding], read: Sequence[Place]
) -> list[MadeUp]:
    """`read` has the dates and numbers that the best program reads. They keep their own form."""
    found = [
        MadeUp(kind, _with(examples[place.example].inputs, place.column, text), place)
        for kind, finding in findings.items()
        for place, *_ in finding.pieces[:MOST_PIECES]
        if kind == "exact-match" or not _is_whole_cell(examples, place)
        if not any(each.output.start <= place.output.start < each.output.end for each in read)
        for text in _BREAKS[kind](examples[place.example].inputs[place.column] or "", place.input)
    ]
    found += [
        MadeUp("ambiguous", _with(examples[place.example].inputs, place.column, text), place)
        for place in read[:MOST_PIECES]
        for text in _other_values(examples[place.example].inputs[place.column] or "", place.input)
    ]
    shown = {example.inputs for example in examples}
    return [each for each in found if each.row not in shown]


def variations(example: Example, columns: Sequence[int]) -> Iterator[Row]:
    """Rows with a field more, longer words or another case. They only tell programs apart."""
    for column in columns[:MOST_PIECES]:
        text = example.inputs[column] or ""
        changed = [_RUN.sub(lambda run: run[0] + _more(run[0]), text), text.swapcase()]
        runs = list(_RUN.finditer(text))
        if runs:
            gaps = [text[a.end() : b.start()] for a, b in pairwise(runs)] or [" "]
            first, last = runs[0], runs[-1]
            changed += [
                text[: first.start()] + _other(first[0]) + gaps[0] + text[first.start() :],
                text[: last.end()] + gaps[-1] + _other(last[0]) + text[last.end() :],
            ]
        yield from (_with(example.inputs, column, each) for each in changed if each != text)


def _is_whole_cell(examples: Sequence[Example], place: Place) -> bool:
    return place.input == (0, len(examples[place.example].inputs[place.column] or ""))


def _with(row: Row, column: int, text: str) -> Row:
    return (*row[:column], text, *row[column + 1 :])


def _other(text: str) -> str:
    """Another text of the same shape."""
    changed = text.translate(_NEXT)
    if changed == text:  # Another script, or only marks.
        changed = text[1:] + text[:1] if text.isalnum() else text
    return re.sub(r"\b0(?=\d)", "4", changed) if text[:1] != "0" else changed


def _more(text: str) -> str:
    """One or two characters that could go on where a run ends."""
    last = text[-2:] if text[-2:].isalpha() else text[-1]
    return _other(last if text[-2:].isupper() and len(text) > 1 else last.lower())


def _another_value(text: str, piece: Span) -> Iterator[str]:
    value = text[slice(*piece)]
    yield text.replace(value, _other(value))


def _longer(text: str, piece: Span) -> Iterator[str]:
    runs = list(_RUN.finditer(text, *piece))
    at = runs[-1].end() if runs else piece.end
    yield text[:at] + (_more(runs[-1][0]) if runs else text[at - 1]) + text[at:]


def _shifted(text: str, piece: Span) -> Iterator[str]:
    runs = list(_RUN.finditer(text, 0, piece.start))
    for run in runs[:1] + runs[1:][-1:]:
        yield text[: run.end()] + _more(run[0]) + text[run.end() :]


def _another_type(text: str, piece: Span) -> Iterator[str]:
    value = text[slice(*piece)]
    if value.isdigit():
        yield text[: piece.start] + "B" + text[piece.start + 1 :]
    yield text[: piece.end - 1] + ("B" if value.isdigit() else "7") + text[piece.end :]


def _unequal(text: str, piece: Span) -> Iterator[str]:
    value = text[slice(*piece)]
    for at in dict.fromkeys([text.rfind(value), text.find(value)]):
        yield text[:at] + _other(value) + text[at + len(value) :]


def _other_values(text: str, piece: Span) -> Iterator[str]:
    """Other numbers for a date or an amount: a day past the 12th, a lone digit, a last 9."""
    for run in list(_DIGITS.finditer(text, *piece))[:5]:
        short = len(run[0]) <= 2
        for value in ("25", "7") if short else (run[0][:-1] + "9",):
            yield text[: run.start()] + value.zfill(len(run[0])) + text[run.end() :]


_BREAKS = {
    "exact-match": _another_value,
    "similar-length": _longer,
    "exact-position": _shifted,
    "similar-token-type": _another_type,
    "repeating-characters": _unequal,
}
