"""What the generator sees of each piece: its choices, its place in the example, and how its
values and their surroundings on the unlabelled rows compare with those on the examples."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from likeso.synthesis.features import strip as kind
from likeso.synthesis.features.strip import Array, Spans, Strip, kinds_of, lay_out
from likeso.synthesis.shapes import row_shape, row_text

if TYPE_CHECKING:
    from likeso.synthesis.assembling.space import Space

Floats = NDArray[np.float32]

COVERAGE, LIKENESS, COST = 0, 1, 2
"""The columns that the plain prior reads too. The cost is in tens."""
MOST_COMPARED = 8
"""Examples with which each row is compared."""

FEW_ROWS = 4
"""Among so few, even most may be no real date. Among more, at most half may."""
LONGEST = 200
"""Characters. Training has few longer texts, so the network sees none as longer."""


def measures(space: Space) -> Floats:
    """[pieces, measures], each roughly between 0 and 1."""
    shown, rows = len(space.problem.examples), space.problem.real.stop
    strip, spans = lay_out([each.term for each in space.pieces], rows)
    inside = strip.counts[spans.stop] - strip.counts[spans.start]  # [pieces, rows, kinds]
    traits = _traits(strip, spans, inside)
    stacked, names = np.stack(list(traits.values())), list(traits)  # [traits, pieces, rows]
    known, real = stacked[..., : min(shown, MOST_COMPARED)], stacked[..., shown:]
    length, valid, count = traits["length"], spans.valid[:, shown:], max(rows - shown, 1)
    alike = (real[..., None] == known[:, :, None, :]).any(-1) & valid & (length[:, shown:] > 0)
    always: Array = np.all(alike | ~valid, -1)
    steady = (known == known[..., :1]).all(-1) & (shown > 1)
    odd = _oddities(strip, spans, inside, traits["kinds"], shown)
    growth = np.log((length[:, shown:] + 1) / (length[:, :shown].mean(1)[:, None] + 1)) * valid
    varying = real[[names.index(name) for name in ("value", "outline", "length", "kinds")]]
    variety = (np.diff(np.sort(varying * valid, -1)) != 0).sum(-1) / count
    shape = alike[[names.index(name) for name in ("outline", "kinds", "first", "last")]]

    same = np.ones(len(space.pieces))
    coverage, likeness = (valid.mean(1), shape.mean((0, 2))) if rows > shown else (same, same)
    # Any sign, decimals and grouping are as good as the examples' own.
    is_number = np.array(["format_number" in each.term.tags for each in space.pieces])
    likeness = np.where(is_number, coverage, likeness)
    coverage = np.minimum(coverage + _unreal_dates(space, valid) / count, 1)
    if space.problem.refused:  # Then to fail on a real row may well be right.
        likeness = np.where(coverage > 0, likeness / np.maximum(coverage, 1e-6), 0.5)
        failing, coverage = 1 - coverage, same
    else:
        failing = 0 * same
    costs = np.array([each.term.cost for each in space.pieces]) / 10
    columns = [
        coverage, likeness, costs, coverage == 1, failing, same * bool(space.problem.refused),
        *(alike.sum(-1) / count), *always, *steady,
        *(odd[..., shown:].sum(-1) / count), *np.any(odd[..., shown:], -1),
        *odd[..., :shown].mean(-1), *variety, np.abs(growth).sum(1) / count,
        growth.max(1, initial=0) / 2, growth.min(1, initial=0) / 2,
        *_in_the_lead(space, strip, spans),
        *(same * each for each in (shown > 1, shown > 2, rows > shown, np.log1p(rows - shown) / 3)),
        *(inside[:, 0] > 0).T, *_neighbours(space, traits).T,
    ]  # fmt: skip
    return np.ascontiguousarray(np.array(columns, np.float32).T)


def _unreal_dates(space: Space, valid: Array) -> Array:
    """[pieces]: for those that read a date, the rows that look like an example and are no date in
    any of their formats. To fail on those is right."""
    problem = space.problem
    reads = np.array(["date" in each.term.tags for each in space.pieces])
    if not reads.any():
        return reads
    unread = np.flatnonzero(~valid[reads].any(0))
    usual = {row_shape(example.inputs) for example in problem.examples}
    count = sum(row_shape(problem.inputs[at]) in usual for at in unread)
    excused: Array = reads * count * (2 * count <= max(len(problem.inputs), FEW_ROWS))
    return excused


def _traits(strip: Strip, spans: Spans, inside: Array) -> dict[str, Array]:
    """[pieces, rows] each: numbers that are equal where two rows are alike in some way."""
    start, stop, low, high, _ = spans
    present = (inside > 0) @ (1 << np.arange(kind.KINDS))
    left, right = strip.kind[start - 1], strip.kind[stop]
    behind, ahead = strip.previous[start - 1], strip.following[stop]
    numbers = strip.counts[:, kind.DIGIT]
    return {
        "outline": strip.outline[stop] - strip.outline[start],
        "length": stop - start,
        "kinds": present,
        "kinds of mark": present >> kind.SPACE,
        "other kinds": present % (1 << kind.SPACE),
        "marks": strip.marks[stop] - strip.marks[start],
        "spaces": inside[..., kind.SPACE],
        "numbers": inside[..., kind.DIGIT],
        "capitals": inside[..., kind.UPPER],
        "value": strip.content[stop] - strip.content[start],
        "first": strip.kind[start],
        "last": strip.kind[stop - 1],
        "left": left,
        "right": right,
        "roughly left": np.minimum(left, kind.OTHER),
        "roughly right": np.minimum(right, kind.OTHER),
        "behind": strip.kind[behind],
        "ahead": strip.kind[ahead],
        "gap behind": start - behind,
        "gap ahead": ahead - stop,
        "word behind": strip.word[behind],
        "word ahead": strip.word[ahead],
        "length behind": strip.word_length[behind],
        "length ahead": strip.word_length[ahead],
        "first length": strip.word_length[start],
        "last length": strip.word_length[stop - 1],
        "starts a token": strip.opens[start],
        "ends a token": strip.opens[stop],
        "offset": start - low,
        "offset back": high - stop,
        "outline before": strip.outline[start] - strip.outline[low],
        "outline after": strip.outline[high] - strip.outline[stop],
        "marks before": strip.marks[start] - strip.marks[low],
        "marks after": strip.marks[high] - strip.marks[stop],
        "numbers before": numbers[start] - numbers[low],
        "numbers after": numbers[high] - numbers[stop],
        "whole outline": strip.outline[high] - strip.outline[low],
    }


def _oddities(strip: Strip, spans: Spans, inside: Array, present: Array, shown: int) -> Array:
    """[oddities, pieces, rows]: things that a value seldom has, if it is the one meant."""
    start, stop, low, high, valid = spans
    new = present & ~np.bitwise_or.reduce(present[:, :shown], axis=1)[:, None]
    lacking = ~present & np.bitwise_and.reduce(present[:, :shown], axis=1)[:, None]
    first, last = strip.kind[start], strip.kind[stop - 1]

    def holds_its_delimiter(beside: Array) -> Array:
        counts = np.take_along_axis(inside, beside[..., None].astype(np.int64), 2)[..., 0]
        return (counts > 0) & (beside > kind.DIGIT)

    found: Array = valid & np.stack([
        start == stop, new > 0, new >> kind.OTHER > 0, lacking > 0,
        inside[..., kind.OPENING] != inside[..., kind.CLOSING],
        first == kind.SPACE, last == kind.SPACE, first > kind.SPACE, last > kind.SPACE,
        ~strip.opens[start], ~strip.opens[stop], start == low, stop == high,
        holds_its_delimiter(strip.kind[start - 1]), holds_its_delimiter(strip.kind[stop]),
    ])  # fmt: skip
    return found


def _in_the_lead(space: Space, strip: Strip, spans: Spans) -> list[Array]:
    """How large the piece is in the lead, where it stands, and how common its text is."""
    problem, output = space.problem, space.problem.outputs[0]
    start, stop, low, high = (each[:, 0] for each in spans[:4])
    real = problem.rows[: problem.real.stop]
    lead, *others = [row_text(row).lower() for row in real]
    facts = {}
    for first, last in {each[:2] for each in space.pieces}:
        text = output[first:last].lower()
        elsewhere = sum(text in row for row in others) / max(len(others), 1)
        facts[first, last] = not first, last == len(output), min(lead.count(text), 3) / 3, elsewhere
    length = stop - start
    return [
        _size(length) / 3, length == 1, length / len(output),
        _size(strip.tokens[stop] - strip.tokens[start], LONGEST // 3) / 2, _size(high - low) / 4,
        *np.array([facts[each[:2]] for each in space.pieces]).T,
    ]  # fmt: skip


def _size(counts: Array, most: int = LONGEST) -> Array:
    sizes: Array = np.log1p(np.minimum(counts, most))
    return sizes


def _neighbours(space: Space, traits: dict[str, Array]) -> Array:
    """[pieces, one-hot]: the kinds at and around its ends, in the lead's input and output."""
    around = kinds_of(f"\0{space.problem.outputs[0]}\0")
    at = np.array([each[:2] for each in space.pieces])
    sides = [traits[name][:, 0] for name in ("first", "last", "left", "right", "behind", "ahead")]
    found = np.minimum(np.stack([*sides, around[at[:, 0]], around[at[:, 1] + 1]], 1), kind.OTHER)
    one_hot: Array = kind.ONE_HOT[found, : kind.OTHER + 1]
    return one_hot.reshape(len(at), -1)
