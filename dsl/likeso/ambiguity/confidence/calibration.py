"""Carries the judge over from generated tasks to real ones, and says how sure is sure enough."""

from math import exp, log
from typing import NamedTuple

# A table counts as small up to the first number of rows, and as large from the second.
SMALL, LARGE = 10, 200
# Examples beyond this many tell the calibration nothing more.
MOST_EXAMPLES = 6


def probability(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -50)))


def largeness(rows: int) -> float:
    """From 0 for a small table to 1 for a large one."""
    return log(min(max(rows, SMALL), LARGE) / SMALL, LARGE / SMALL)


def terms(odds: float, rows: int, examples: int) -> tuple[float, ...]:
    return odds, 1.0, largeness(rows), min(examples, MOST_EXAMPLES) - 1.0


class Calibration(NamedTuple):
    weights: tuple[float, ...]
    """One for each of the `terms`."""
    sure: tuple[float, float]
    """Below this confidence there is a question: on a small table, and on a large one."""

    def confidence(self, odds: float, rows: int, examples: int) -> float:
        pairs = zip(self.weights, terms(odds, rows, examples), strict=True)
        return probability(sum(weight * term for weight, term in pairs))

    def threshold(self, rows: int) -> float:
        """A question costs the same on any table, but an error is harder to spot in a large one."""
        return self.sure[0] + (self.sure[1] - self.sure[0]) * largeness(rows)


CALIBRATION = Calibration((0.87, 0.05, 0.17, 0.17), (0.78, 0.86))
"""From `python -m benchmarks.calibration`."""
