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


class Evidence(NamedTuple):
    odds: float
    """The judge's log odds that the program is right on every row."""
    rows: int
    examples: int
    foresaw_two: bool
    """Whether the last two examples came out as those before them had foreseen."""

    @property
    def terms(self) -> tuple[float, ...]:
        further = min(self.examples, MOST_EXAMPLES) - 1.0
        return self.odds, 1.0, largeness(self.rows), further, self.foresaw_two


class Calibration(NamedTuple):
    weights: tuple[float, ...]
    """One for each of the evidence's `terms`."""
    sure: tuple[float, float]
    """Below this confidence there is a question: on a small table, and on a large one."""

    def confidence(self, evidence: Evidence) -> float:
        pairs = zip(self.weights, evidence.terms, strict=True)
        return probability(sum(weight * term for weight, term in pairs))

    def threshold(self, rows: int) -> float:
        """A question costs the same on any table, but an error is harder to spot in a large one."""
        return self.sure[0] + (self.sure[1] - self.sure[0]) * largeness(rows)


CALIBRATION = Calibration((0.84, -0.09, 0.71, 0.09, 1.03), (0.78, 0.94))
"""From `python -m benchmarks.calibration`."""
