"""What the generator sees of each piece: its choices, its place in the example, and how its
values and their surroundings on the unlabelled rows compare with those on the examples."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from likeso.synthesis.prior import COSTS
from likeso.synthesis.shapes import kinds
from likeso.synthesis.space import Space

Floats = NDArray[np.float32]

COVERAGE, LIKENESS, COST = 0, 1, 2
"""The columns that the plain prior reads too."""

_EDGE, _LOWER, _UPPER, _DIGIT, _SPACE, _OTHER = range(6)
_MARKS = (",", ".", "-–", "/\\", ":", "([{<", ")]}>", "_", "@#", "\"'’", ";|\t\n")
_KINDS = _OTHER + 1 + len(_MARKS)
_KIND_OF = np.full(256, _OTHER, np.int8)
_KIND_OF[[0, ord("a"), ord("A"), ord("9"), ord(" ")]] = _EDGE, _LOWER, _UPPER, _DIGIT, _SPACE
for _index, _group in enumerate(_MARKS):
    _KIND_OF[[code for code in map(ord, _group) if code < 256]] = _OTHER + 1 + _index
_COARSE = np.minimum(np.arange(_KINDS), _OTHER)
_RUN_KIND = np.where(np.arange(_KINDS) == _UPPER, _LOWER, np.arange(_KINDS))
_ONE_HOT = np.eye(_KINDS, dtype=np.int16)
_TAG_BYTES = (len(COSTS) + 7) // 8
_PAD = "\0\0\0"


def _kinds_of(text: str) -> NDArray[np.int8]:
    return _KIND_OF[np.frombuffer(kinds(text).encode("latin-1", "replace"), np.uint8)]


def tags(space: Space) -> NDArray[np.uint8]:
    """[pieces, choices]: which of the prior's choices can spell each piece."""
    packed = b"".join(each.piece.prior.tags.to_bytes(_TAG_BYTES, "little") for each in space.pieces)
    rows = np.frombuffer(packed, np.uint8).reshape(-1, _TAG_BYTES)
    return np.unpackbits(rows, axis=1, count=len(COSTS), bitorder="little")


def measures(space: Space) -> Floats:
    """[pieces, measures], each roughly between 0 and 1."""
    problem, pieces = space.problem, [each.piece for each in space.pieces]
    shown, rows = len(problem.examples), problem.real.stop

    # All texts are laid end to end, so that every value is a span of one array.
    blocks = {id(piece.texts): piece.texts[:rows] for piece in pieces}
    texts = [text for block in blocks.values() for text in block]
    whole = _PAD + _PAD.join(texts) + _PAD
    bounds = np.fromiter(accumulate((len(text) + 3 for text in texts), initial=3), np.int64)
    number = {key: index for index, key in enumerate(blocks)}
    cells = np.array([number[id(piece.texts)] for piece in pieces])[:, None] * rows + np.arange(
        rows
    )
    low, high = bounds[cells], bounds[cells + 1] - 3  # [pieces, rows]
    starts = np.array([piece.starts[:rows] for piece in pieces])
    valid = starts >= 0
    start = low + starts * valid
    stop = low + np.array([piece.stops[:rows] for piece in pieces]) * valid

    kind = _kinds_of(whole)
    codes = np.frombuffer(whole.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.int64)
    run_kind = _RUN_KIND[kind]
    opens = np.ones(len(kind), bool)
    opens[1:] = (run_kind[1:] != run_kind[:-1]) | (kind[1:] > _DIGIT)
    # Counts before each offset: of runs of letters and digits, and of each other kind.
    counted = _ONE_HOT[kind] * (opens | (kind == _UPPER))[:, None]
    counted[:, _EDGE] = kind == _LOWER
    counted[:, _LOWER] = opens & (run_kind == _LOWER)
    before = np.zeros((len(kind) + 1, _KINDS), np.int16)
    np.cumsum(counted, axis=0, out=before[1:])
    inside = before[stop] - before[start]  # [pieces, rows, kinds]
    present = (inside > 0) @ (1 << np.arange(_KINDS))
    weights = np.arange(_KINDS) ** 5 % 9973 + 1
    weights[[_EDGE, _UPPER]] = 0
    outline = np.concatenate(([0], np.cumsum(weights[run_kind] * opens)))
    marks = np.concatenate(([0], np.cumsum(weights[kind] * (kind > _SPACE))))
    runs = np.concatenate(([0], np.cumsum(opens)))
    content = np.concatenate(([0], np.cumsum(codes * codes % 1009 * codes)))
    heads = np.flatnonzero(opens)
    # The nearest letter or digit at or before each offset, and at or after it.
    index = np.arange(len(kind))
    solid = kind <= _DIGIT
    previous = np.maximum.accumulate(np.where(solid, index, 0))
    following = np.minimum.accumulate(np.where(solid, index, len(kind) - 1)[::-1])[::-1]
    word = content[np.append(heads[1:], len(kind))] - content[heads]
    word_length = np.diff(heads, append=len(kind))

    length = stop - start
    filled = valid & (length > 0)
    first, last, left, right = kind[start], kind[stop - 1], kind[start - 1], kind[stop]
    behind, ahead = previous[start - 1], following[stop]
    value = content[stop] - content[start]
    compared = np.stack([
        outline[stop] - outline[start],
        length, present, present >> _SPACE, present & 15, marks[stop] - marks[start],
        inside[..., _SPACE], inside[..., _DIGIT], inside[..., _UPPER], value,
        first, last, left, right, _COARSE[left], _COARSE[right],
        kind[behind], kind[ahead], start - behind, ahead - stop,
        word[runs[behind + 1] - 1], word[runs[ahead + 1] - 1],
        word_length[runs[behind + 1] - 1], word_length[runs[ahead + 1] - 1],
        word_length[runs[start + 1] - 1], word_length[runs[stop] - 1],
        opens[start], opens[stop], start - low, high - stop,
        outline[start] - outline[low], outline[high] - outline[stop],
        marks[start] - marks[low], marks[high] - marks[stop],
        before[start, _DIGIT] - before[low, _DIGIT], before[high, _DIGIT] - before[stop, _DIGIT],
        outline[high] - outline[low],
    ])  # fmt: skip
    known, real = compared[:, :, : min(shown, 8)], compared[:, :, shown:]
    alike = (real[..., None] == known[:, :, None, :]).any(-1) & filled[:, shown:]
    steady = (known == known[:, :, :1]).all(-1)

    seen = np.bitwise_or.reduce(present[:, :shown], axis=1)[:, None]
    always = np.bitwise_and.reduce(present[:, :shown], axis=1)[:, None]
    gather = np.take_along_axis
    odd = np.stack([
        ~filled, (present & ~seen) > 0, (present & ~seen) >> _SPACE + 1 > 0, (always & ~present) > 0,
        inside[..., _OTHER + 6] != inside[..., _OTHER + 7],
        first == _SPACE, last == _SPACE, first > _SPACE, last > _SPACE,
        ~opens[start], ~opens[stop], start == low, stop == high,
        (gather(inside, left[..., None].astype(np.int64), 2)[..., 0] > 0) & (left > _DIGIT),
        (gather(inside, right[..., None].astype(np.int64), 2)[..., 0] > 0) & (right > _DIGIT),
    ]) & valid  # fmt: skip
    count = max(rows - shown, 1)
    ratio = np.log((length[:, shown:] + 1) / (length[:, :shown].mean(1, keepdims=True) + 1))
    ratio = ratio * valid[:, shown:]
    ordered = np.sort(
        np.stack([value, compared[0], length, present])[:, :, shown:] * valid[:, shown:], -1
    )
    variety = (ordered[..., 1:] != ordered[..., :-1]).sum(-1) / count

    output = problem.outputs[0]
    around = _COARSE[_kinds_of(f"\0{output}\0")]
    at = np.array([each[:2] for each in space.pieces])
    lead = "\0".join(cell or "" for cell in problem.rows[0]).lower()
    others = ["\0".join(cell or "" for cell in row).lower() for row in problem.rows[1:rows]]
    wanted = {
        span: output[span[0] : span[1]].lower() for span in {each[:2] for each in space.pieces}
    }
    found = {
        span: (
            min(lead.count(text), 3) / 3,
            sum(text in row for row in others) / max(len(others), 1),
        )
        for span, text in wanted.items()
    }
    coverage = valid[:, shown:].mean(1) if rows > shown else np.ones(len(pieces))
    likeness = alike[[0, 2, 10, 11]].mean((0, 2)) if rows > shown else np.ones(len(pieces))
    same = np.ones(len(pieces))
    columns = [
        coverage, likeness, np.array([piece.prior.cost for piece in pieces]) / 10,
        coverage == 1, *(alike.sum(-1) / count), *(alike | ~valid[:, shown:]).all(-1),
        *(steady & (shown > 1)), *(odd[:, :, shown:].sum(-1) / count),
        *odd[:, :, shown:].any(-1), *odd[:, :, :shown].mean(-1), *variety,
        np.abs(ratio).sum(1) / count, ratio.max(1, initial=0) / 2, ratio.min(1, initial=0) / 2,
        np.log1p(length[:, 0]) / 3, length[:, 0] == 1, length[:, 0] / len(output),
        np.log1p(runs[stop[:, 0]] - runs[start[:, 0]]) / 2, np.log1p(high - low)[:, 0] / 4,
        at[:, 0] == 0, at[:, 1] == len(output),
        *np.array([found[each[:2]] for each in space.pieces]).T,
        same * (shown > 1), same * (shown > 2), same * (rows > shown), same * np.log1p(rows - shown) / 3,
        *(inside[:, 0] > 0).T,
    ]  # fmt: skip
    sides = [
        first[:, 0],
        last[:, 0],
        left[:, 0],
        right[:, 0],
        kind[behind[:, 0]],
        kind[ahead[:, 0]],
    ]
    beside = np.stack([*_COARSE[np.stack(sides)], around[at[:, 0]], around[at[:, 1] + 1]], 1)
    one_hot = _ONE_HOT[beside, : _OTHER + 1].reshape(len(pieces), -1)
    return np.concatenate([np.array(columns, np.float32).T, one_hot], 1, dtype=np.float32)
