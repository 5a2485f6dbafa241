"""Makes up rows that each break one property of a piece, and otherwise look like the example.

They are made before the search, from the examples alone. The search keeps only programs that some
row tells apart, so these rows decide which rivals it finds.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from likeso.ambiguity.invented.lookalikes import (
    RUN,
    another,
    could_be_real,
    is_from_the_calendar,
    is_word,
    longer,
)
from likeso.ambiguity.properties import Place, check
from likeso.language.tree import Example, Row, Span
from likeso.networks.detector import coincidence

# Each row slows the search, so only the likeliest coincidences get one, and only a few numbers.
MOST_SUSPECTS = 6
MOST_OF_A_KIND = 2
MOST_NUMBERS = 5
MOST_COLUMNS = 3
MOST_PIECES = 8
"""For each property, the pieces that are considered."""

_DIGITS = re.compile(r"\d+")


class Suspect(NamedTuple):
    """A property of a piece that may be a coincidence."""

    kind: str
    place: Place
    """The piece, in the example from which the rows are made."""
    rows: tuple[Row, ...]
    """Each breaks the property."""
    controls: tuple[Row, ...]
    """These keep it. A rival that differs on one of them has some other cause."""


class MadeUp(NamedTuple):
    suspects: list[Suspect]
    numbers: list[Row]
    """Rows with another number, for doubts about dates and amounts."""
    probes: list[Row]
    """All of those rows, and some that only tell programs apart."""


def made_up(examples: Sequence[Example], *, detector: bool = True) -> MadeUp:
    found = suspects(examples)
    if detector and found:
        read = as_copies(examples)
        found.sort(key=lambda each: -coincidence(read, each.kind, each.place.output))
    return with_probes(examples, _first_few(found))


def _first_few(found: Sequence[Suspect]) -> list[Suspect]:
    taken, counts = [], Counter[str]()
    for each in found:
        counts[each.kind] += 1
        if counts[each.kind] <= MOST_OF_A_KIND:
            taken.append(each)
    return taken[:MOST_SUSPECTS]


def suspects(examples: Sequence[Example]) -> list[Suspect]:
    """Each property of each piece that a row which could be real breaks."""
    findings, shown, found = check(as_copies(examples)), dict(examples), []
    for kind, (breaking, *keeping) in _CHANGES.items():
        for place, *_ in findings[kind].pieces[:MOST_PIECES]:
            row, column = examples[place.example].inputs, place.column
            cell = row[column] or ""
            is_whole = place.input == (0, len(cell))
            if not RUN.search(cell, *place.input) or (is_whole and kind != "exact-match"):
                continue
            texts = (text for text in breaking(cell, place.input) if could_be_real(text, cell))
            rows = tuple(new for text in texts if (new := _with(row, column, text)) not in shown)
            kept = (text for change in keeping for text in change(cell, place.input))
            if rows:
                controls = tuple(_with(row, column, text) for text in kept)
                found.append(Suspect(kind, place, rows, controls))
    return found


def with_probes(examples: Sequence[Example], chosen: list[Suspect]) -> MadeUp:
    first, shown = next((each for each in examples if each.output), examples[0]), dict(examples)
    filled = (column for column, cell in enumerate(first.inputs) if cell)
    columns = list(dict.fromkeys([*(each.place.column for each in chosen), *filled]))
    numbers = [row for row in _other_numbers(first, columns) if row not in shown]
    rows = [row for each in chosen for row in (*each.rows, *each.controls)]
    rows += [*numbers, *_variations(first.inputs, columns[:MOST_COLUMNS])]
    return MadeUp(chosen, numbers, [row for row in dict.fromkeys(rows) if row not in shown])


def as_copies(examples: Sequence[Example]) -> list[Example]:
    """In lower case if an output has a letter only in another case than its input."""

    def lower(text: str | None) -> str | None:
        return text and (text.lower() if len(text.lower()) == len(text) else text)

    def changes_case(example: Example) -> bool:
        given = set().union(*filter(None, example.inputs))
        return any(each.swapcase() in given for each in set(example.output or "") - given)

    if not all(changes_case(each) for each in examples if each.output):
        return list(examples)
    return [Example(tuple(map(lower, row)), lower(output)) for row, output in examples]


def _with(row: Row, column: int, text: str) -> Row:
    return (*row[:column], text, *row[column + 1 :])


def _replaced(text: str, span: tuple[int, int], new: str) -> str:
    return text[: span[0]] + new + text[span[1] :]


def _runs_in(text: str, piece: Span) -> list[re.Match[str]]:
    """The whole words and numbers that a piece touches."""
    return [
        run for run in RUN.finditer(text) if piece.start < run.end() and run.start() < piece.end
    ]


def _whole_words(text: str, piece: Span) -> Span:
    """A part of a word cannot change alone and leave a word."""
    words = [run for run in _runs_in(text, piece) if is_word(run[0])]
    edges = [*piece, *(edge for word in words for edge in word.span())]
    return Span(min(edges), max(edges))


def _another_value(text: str, piece: Span) -> Iterator[str]:
    """Its repeats change with it. Only as much changes as still leaves a real date or address."""
    whole = _whole_words(text, piece)
    value = text[slice(*whole)]
    changed = [text.replace(value, another(value)), _replaced(text, whole, another(value))]
    changed += [_replaced(text, run.span(), another(run[0])) for run in _runs_in(text, piece)[-3:]]
    yield next((each for each in changed if could_be_real(each, text)), changed[0])


def _longer(text: str, piece: Span) -> Iterator[str]:
    last = _runs_in(text, piece)[-1]
    yield _replaced(text, last.span(), longer(last[0]))


def _shifted(text: str, piece: Span) -> Iterator[str]:
    before = [run for run in RUN.finditer(text) if run.end() <= piece.start]
    changed = (_replaced(text, run.span(), longer(run[0])) for run in reversed(before))
    yield from islice((each for each in changed if each != text and could_be_real(each, text)), 1)


def _another_type(text: str, piece: Span) -> Iterator[str]:
    """A double name, a code with a digit, or a letter after the number of a code or a house."""
    last = _runs_in(text, piece)[-1]
    run, end = last[0], last.end()
    if end != piece.end or text[end : end + 1].isalnum() or is_from_the_calendar(run):
        return
    if is_word(run):
        yield f"{text[:end]}-{another(run)}{text[end:]}"
    elif run.isupper():
        yield f"{text[:end]}7{text[end:]}"
    elif run.isdecimal() and any(map(str.isalpha, text)) and not _is_amount(text, last):
        yield f"{text[:end]}B{text[end:]}"


def _is_amount(text: str, run: re.Match[str]) -> bool:
    before, after = text[: run.start()], text[run.end() :]
    return bool(re.search(r"(\d[.,]|[$€£¥] ?)$", before) or re.match(r"[.,]\d| ?[%°]", after))


def _unequal(text: str, piece: Span) -> Iterator[str]:
    value = text[slice(*piece)]
    for at in dict.fromkeys([text.rfind(value), text.find(value)]):
        whole = _whole_words(text, Span(at, at + len(value)))
        yield _replaced(text, whole, another(text[slice(*whole)]))


# For each property, the change that breaks it, and then milder ones that do not.
# Without the detector, suspects stay in this order.
_CHANGES: dict[str, list[Callable[[str, Span], Iterator[str]]]] = {
    "exact-match": [_another_value],
    "repeating-characters": [_unequal, _another_value],
    "exact-position": [_shifted, _another_value],
    "similar-length": [_longer, _another_value],
    "similar-token-type": [_another_type, _another_value, _longer],
}


def _other_numbers(example: Example, columns: Sequence[int]) -> Iterator[Row]:
    """Unless the output is a plain copy: a day past the 12th, a lone digit, a last 9."""
    cells = [cell or "" for cell in example.inputs]
    if any((example.output or "") in cell for cell in cells):
        return
    runs = ((column, run) for column in columns for run in _DIGITS.finditer(cells[column]))
    for column, run in islice(runs, MOST_NUMBERS):
        for value in ("25", "7") if len(run[0]) <= 2 else (run[0][:-1] + "9",):
            text = _replaced(cells[column], run.span(), value.zfill(len(run[0])))
            if could_be_real(text, cells[column]):
                yield _with(example.inputs, column, text)


def _variations(row: Row, columns: Sequence[int]) -> Iterator[Row]:
    """Rows with longer words, another case or a field more."""
    for column in columns:
        text = row[column] or ""
        changed = [RUN.sub(lambda run: longer(run[0]), text), text.swapcase()]
        if runs := list(RUN.finditer(text)):
            gaps = [gap for a, b in pairwise(runs) if (gap := text[a.end() : b.start()])] or [" "]
            first, last = runs[0], runs[-1]
            changed += [
                _replaced(text, first.span(), another(first[0]) + gaps[0] + first[0]),
                _replaced(text, last.span(), last[0] + gaps[-1] + another(last[0])),
            ]
        yield from (_with(row, column, each) for each in changed)
