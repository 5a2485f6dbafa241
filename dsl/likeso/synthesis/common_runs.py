"""The runs that two texts have in common, in any case."""

from collections.abc import Iterator

import numpy as np

from likeso.networks.spelling import longest_run

# Up to this many pairs of characters, every run is found. Past it, only the longest at each place.
MOST_PAIRS = 250_000
MOST_FOUND = 1_000

Run = tuple[int, int, int]
"""Its start in the wanted text, its start in the given one, and its length."""


def common_runs(wanted: str, given: str) -> Iterator[Run]:
    find = _every_run if len(wanted) * len(given) <= MOST_PAIRS else _greedy_runs
    return find(_folded(wanted), _folded(given))


def _folded(text: str) -> str:
    """In lower case, with every offset as it was."""
    lowered = text.lower()
    if len(lowered) != len(text):
        lowered = "".join(character.lower()[0] for character in text)
    return lowered.replace("ς", "σ")


def _every_run(wanted: str, given: str) -> Iterator[Run]:
    down, across = (
        np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        for text in (wanted, given)
    )
    # Each row of the table is shifted by one, so that a run is a stretch of one column.
    height, width = len(down), len(down) + len(across) + 1
    table = np.zeros((height + 2) * width, bool)
    shifted = table[width : width + height * (width - 1)].reshape(height, width - 1)
    np.equal(down[:, None], across, out=shifted[:, height:])
    columns = table.reshape(-1, width).T
    diagonals, rows = np.nonzero(columns[:, 1:] != columns[:, :-1])
    starts, lengths = rows[::2], rows[1::2] - rows[::2]
    found = np.stack([starts, diagonals[::2] + starts - height, lengths], 1)
    if len(found) > MOST_FOUND:
        found = found[np.argsort(-lengths, kind="stable")[:MOST_FOUND]]
    return map(tuple, found.tolist())


def _greedy_runs(wanted: str, given: str) -> Iterator[Run]:
    """From left to right, the longest run that starts where the last one ended, at each end."""
    start = 0
    for _ in range(MOST_FOUND):
        length = longest_run(wanted, start, given)
        run = wanted[start : start + length]
        for offset in dict.fromkeys([given.find(run), given.rfind(run)]) if run else ():
            yield start, offset, length
        if (start := start + max(length, 1)) >= len(wanted):
            break
