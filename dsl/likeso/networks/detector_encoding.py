"""Turns up to three examples into the detector's arrays, for training and for use alike.

The hints come from one greedy cut, which the exact check has no part in. Each piece gets a *slot*:
columns that are the same in all three outputs, and a closing column.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, takewhile
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from likeso.language.tree import Example
from likeso.networks.spelling import (
    SEPARATOR,
    SHORTEST_COPY,
    Spelling,
    longest_run,
    occurrences,
    spell,
    token_type,
)

EXAMPLES = 3
# These bound the time of a call, and leave data by the paper's recipe whole.
MAX_INPUT = 96
MAX_OUTPUT = 64
# A wider slot keeps its head and its last column, which shows whether the runs are equally long.
_MAX_SLOT = 20
_MAX_OCCURRENCES = 8
# Positions in different columns lie this far apart, so that they rarely coincide.
_COLUMN_STRIDE = 137

# Symbols. Printable ASCII stands for itself; other characters share buckets by token type.
PAD, _GAP, _CLOSE, _BETWEEN_COLUMNS = range(4)
_BUCKETS = 32
_FIRST_BUCKET = {"letter": 128, "digit": 128 + _BUCKETS, "special": 128 + 2 * _BUCKETS}
SYMBOLS = 128 + 3 * _BUCKETS

# What the greedy cut knows of a run. A stray one is not in its input, but every output has its
# characters: it may be a constant that the greedy cut missed.
_NOWHERE, _STRAY, _CONSTANT, _ONCE, _TWICE = range(5)
FLAGS = 5
# And of its characters: that they are of several token types, or of which one.
_TYPES = {"letter": 1, "digit": 2, "special": 3}
TYPES = 4

_Array: TypeAlias = NDArray[Any]


class Encoded(NamedTuple):
    """Three examples. `stack` adds a first axis."""

    inputs: _Array  # [3, n] symbols
    positions: _Array  # [3, n]
    outputs: _Array  # [3, m] symbols
    flags: _Array  # [3, m] a run's flag + FLAGS * its type
    occurs: _Array  # [3, m, n] whether the output's column is this character of the input
    ends: _Array  # [3, m] in a closing column, where its run ends in the output


def encode(examples: Sequence[Example], *, hints: bool = True) -> Encoded:
    """One to three distinct examples that have outputs. The last is repeated to make three."""
    spelling = spell(examples)
    symbols = {ord(code): _symbol(character) for code, character in spelling.characters.items()}
    symbols[ord(SEPARATOR)] = _BETWEEN_COLUMNS
    count = len(examples)
    n = min(max(1, *map(len, spelling.inputs)), MAX_INPUT)
    rows = _slotted(spelling, symbols) if hints else _plain(spelling, symbols)
    m = min(max(len(row.symbols) for row in rows), MAX_OUTPUT)
    encoded = _blank((count,), n, m)
    for number, (source, row) in enumerate(zip(spelling.inputs, rows, strict=True)):
        text = np.frombuffer(source.translate(symbols).encode("latin-1"), np.uint8)
        positions = _positions(source)
        columns, places = np.array(row.columns, np.intp), np.array(row.places, np.intp)
        if len(source) > n:
            kept = _most_telling(len(source), places)
            text, positions, shown = text[kept], positions[kept], np.isin(places, kept)
            columns, places = columns[shown], np.searchsorted(kept, places[shown])
        encoded.inputs[number, : len(text)] = text
        encoded.positions[number, : len(text)] = positions
        encoded.outputs[number, : len(row.symbols)] = row.symbols[:m]
        encoded.flags[number, : len(row.flags)] = row.flags[:m]
        encoded.ends[number, : len(row.ends)] = row.ends[:m]
        encoded.occurs[number, columns[columns < m], places[columns < m]] = True
    if count == EXAMPLES:
        return encoded
    order = [min(number, count - 1) for number in range(EXAMPLES)]
    return Encoded(*(array[order] for array in encoded))


def stack(triples: Sequence[Encoded]) -> Encoded:
    """Pads triples to one size, and makes a batch of them."""
    m, n = (max(triple.occurs.shape[axis] for triple in triples) for axis in (1, 2))
    batch = _blank((len(triples), EXAMPLES), n, m)
    for number, triple in enumerate(triples):
        for padded, array in zip(batch, triple, strict=True):
            padded[number][tuple(map(slice, array.shape))] = array
    return batch


def _blank(rows: tuple[int, ...], n: int, m: int) -> Encoded:
    inputs, positions, outputs, flags, ends = (
        np.zeros((*rows, size), np.int32) for size in (n, n, m, m, m)
    )
    return Encoded(inputs, positions, outputs, flags, np.zeros((*rows, m, n), np.bool_), ends)


def closing_column(encoded: Encoded, end: int) -> int:
    """The column that speaks for the piece which ends at this offset of the first output."""
    ends = encoded.ends[0]
    return int(np.argmax(ends >= min(end, ends.max())))


class _Row(NamedTuple):
    """One output. Its column `columns[k]` occurs at offset `places[k]` of the input."""

    symbols: list[int]
    flags: list[int]
    columns: list[int]
    places: list[int]
    ends: list[int]


def _plain(spelling: Spelling, symbols: dict[int, int]) -> list[_Row]:
    spelled = ([symbols[ord(code)] for code in text] for text in spelling.outputs)
    return [_Row(own, [], [], [], []) for own in spelled]


def _slotted(spelling: Spelling, symbols: dict[int, int]) -> list[_Row]:
    rows = [_Row([], [], [], [], []) for _ in spelling.outputs]
    everywhere = set.intersection(*map(set, spelling.outputs))
    for runs, constant in _greedy_cut(spelling):
        if (first := len(rows[0].symbols)) >= MAX_OUTPUT:
            break
        width = 1 if constant else max(map(len, runs))
        offsets = [*range(min(width, _MAX_SLOT) - 1), width - 1]
        for row, run, source in zip(rows, runs, spelling.inputs, strict=True):
            copied = run and not constant
            starts = list(islice(occurrences(run, source), _MAX_OCCURRENCES)) if copied else []
            lacking = _STRAY if everywhere.issuperset(run) else _NOWHERE
            flag = _CONSTANT if constant else (lacking, _ONCE, _TWICE)[min(len(starts), 2)]
            shown = [offset for offset in offsets if offset < len(run)]
            row.symbols.extend([symbols[ord(run[offset])] for offset in shown])
            row.symbols.extend([_GAP] * (len(offsets) - len(shown)) + [_CLOSE])
            types = {token_type(spelling.characters[code]) for code in set(run)}
            flag += FLAGS * (_TYPES[types.pop()] if len(types) == 1 else 0)
            row.flags.extend([flag] * (len(offsets) + 1))
            written = sum(len(spelling.characters[code]) for code in run)
            row.ends.extend([0] * len(offsets) + [max(row.ends, default=0) + written])
            for start in starts:
                row.columns.extend([*range(first, first + len(shown)), first + len(offsets)])
                row.places.extend([start + offset for offset in (*shown, len(run) - 1)])
    return rows


def _greedy_cut(spelling: Spelling) -> Iterator[tuple[list[str], bool]]:
    """For each piece, its run in each output and whether it is a constant.

    A run is the longest text that the input holds, unless the outputs share a longer one. Where
    there is neither, it is the characters that the input lacks.
    """
    rests = spelling.outputs
    while any(rests):
        pairs = list(zip(rests, spelling.inputs, strict=True))
        lengths = [longest_run(rest, 0, source) for rest, source in pairs]
        shared = _shared(rests) if len(rests) > 1 else _lacking(*pairs[0])
        constant = shared > min(lengths) and not _is_copies(rests[0][:shared], spelling.inputs)
        if constant:
            lengths = [shared] * len(rests)
        lengths = [length or _lacking(*pair) for length, pair in zip(lengths, pairs, strict=True)]
        yield [rest[:length] for rest, length in zip(rests, lengths, strict=True)], constant
        rests = [rest[length:] for rest, length in zip(rests, lengths, strict=True)]


def _is_copies(text: str, sources: list[str]) -> bool:
    """Whether the longest runs that every source holds cut the text into copies."""
    at = 0
    while at < len(text):
        if (length := min(longest_run(text, at, source) for source in sources)) < SHORTEST_COPY:
            return False
        at += length
    return True


def _shared(texts: list[str]) -> int:
    """How many characters the texts have in common at their start."""
    return sum(1 for _ in takewhile(lambda each: len(set(each)) == 1, zip(*texts, strict=False)))


def _lacking(text: str, source: str) -> int:
    """How many characters at the start of the text the source lacks."""
    present = set(source)
    return sum(1 for _ in takewhile(lambda code: code not in present, text))


def _positions(source: str) -> _Array:
    cells = source.split(SEPARATOR)
    ranges = [np.arange(len(cell) + 1) + _COLUMN_STRIDE * k for k, cell in enumerate(cells)]
    return np.concatenate(ranges)[:-1]


def _most_telling(length: int, places: _Array) -> _Array:
    """The offsets to keep of a long input: where the runs occur, and then its head."""
    unmarked = np.ones(length, np.bool_)
    unmarked[places] = False
    return np.sort(np.argsort(unmarked, kind="stable")[:MAX_INPUT])


@lru_cache(maxsize=4096)
def _symbol(character: str) -> int:
    if character.isascii() and character.isprintable():
        return ord(character)
    return _FIRST_BUCKET[token_type(character)] + sum(map(ord, character)) % _BUCKETS
