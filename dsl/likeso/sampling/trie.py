"""The trie of unsampled probability mass.

Most states are visited only once. So the new part of a sample is stored as a *tail*: one flat
array of numbers, which is small and which the garbage collector need not walk. A state becomes a
`Node` only when a second sample comes to it.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import exp, inf, log
from typing import TypeAlias

from likeso.errors import LikesoError

# Room for a softmax in half precision; a sum further from 1 is a mistake, not rounding.
SUM_TOLERANCE = 1e-3
# Weights are scaled up again below this sum, long before those that matter could underflow.
RESCALE_BELOW = 1e-100


class SamplingError(LikesoError):
    """Invalid probabilities, or a program that does not follow from its choices."""


Step: TypeAlias = tuple[list[float], float, int]
"""The probabilities of one choice, their sum, and the index that was taken."""
_FACTS = 4
"""In a tail, the numbers that follow the probabilities of a step."""


class Node:
    """A state of the program between two choices.

    Masses are shares of this node's own, so depth makes none of them small. They are summed
    afresh, so `log_left` is -inf just when every sample below is drawn.
    """

    __slots__ = (
        "children",
        "log_left",
        "log_probability",
        "log_scale",
        "log_share",
        "log_total",
        "probabilities",
        "tail",
        "weights",
    )

    def __init__(self, log_share: float = 0.0, log_probability: float = 0.0) -> None:
        self.log_share = log_share  # the probability of coming here from the parent
        self.log_probability = log_probability  # and from the root
        self.log_left = 0.0  # the share of this node's mass that is unsampled
        self.probabilities: Sequence[float] | None = None  # None until visited; empty at a leaf
        self.log_total = 0.0  # their sum, which is 1 but for rounding
        self.weights: list[float] = []  # each child's unsampled mass, over exp(log_scale)
        self.log_scale = 0.0
        self.children: dict[int, Node] = {}
        self.tail: array[float] | None = None  # the one sample below, its last step first

    def expand(self, probabilities: list[float], total: float) -> None:
        self.probabilities, self.weights = tuple(probabilities), probabilities
        self.log_total = log(total)
        self.log_scale = -self.log_total

    def child(self, index: int) -> Node:
        child = self.children.get(index)
        if child is None:
            assert self.probabilities
            log_share = log(self.probabilities[index]) - self.log_total
            child = self.children[index] = Node(log_share, self.log_probability + log_share)
        elif child.tail:
            child.unfold()
        return child

    def end_with(self, steps: Sequence[Step]) -> float:
        """Takes out the first sample to come here, given its further steps, and gives its log
        probability."""
        left, log_probability = 0.0, self.log_probability
        tail: list[float] = []
        for probabilities, total, index in reversed(steps):
            taken = probabilities[index]
            others = total - taken
            if others < taken:  # Then the subtraction may have lost them.
                others = sum(probabilities[:index]) + sum(probabilities[index + 1 :])
            tail += probabilities
            tail += len(probabilities), total, index, left
            left = (others + taken * left) / total
            log_probability += log(taken / total)
        self.tail, self.log_left = array("d", tail), log(left) if left else -inf
        return log_probability

    def unfold(self) -> None:
        """Makes the tail's first step this node's choice, and hands the rest to a child."""
        if tail := self.tail:
            options, total, index, left = tail[-_FACTS:]
            start = -_FACTS - int(options)
            self.expand(tail[start:-_FACTS].tolist(), total)
            del tail[start:]
            child = self.child(int(index))
            self.tail, child.tail, child.log_left = None, tail, log(left) if left else -inf
            self.update(int(index))

    def log_masses(self) -> list[float]:
        """Each child's unsampled mass."""
        masses = [log(p) - self.log_total if p else -inf for p in self.probabilities or ()]
        for index, child in self.children.items():
            masses[index] += child.log_left
        return masses

    def update(self, index: int) -> None:
        """Takes in that a sample was drawn below this child."""
        child = self.children[index]
        self.weights[index] = exp(child.log_share + child.log_left - self.log_scale)
        total = sum(self.weights)
        if total < RESCALE_BELOW:
            masses = self.log_masses()
            self.log_scale = max(masses)
            if self.log_scale == -inf:
                self.log_left = -inf
                return
            self.weights = [exp(mass - self.log_scale) for mass in masses]
            total = sum(self.weights)
        self.log_left = log(total) + self.log_scale


def checked(probabilities: Iterable[float]) -> tuple[list[float], list[float]]:
    """A copy of the probabilities, and their running sums."""
    try:
        # An array's `tolist` is several times as fast as going through its items.
        tolist = getattr(probabilities, "tolist", None)
        values: list[float] = tolist() if tolist else list(map(float, probabilities))
        bounds = list(accumulate(values))
        is_valid = bool(values) and min(values) >= 0 and abs(bounds[-1] - 1) <= SUM_TOLERANCE
    except (TypeError, ValueError) as error:
        raise SamplingError(f"probabilities must be a flat sequence of numbers: {error}") from None
    if is_valid:
        return values, bounds
    if not values:
        raise SamplingError("no probabilities were given: a choice needs at least one option")
    if min(values) < 0:
        raise SamplingError(
            f"a probability is negative ({min(values)}): if these are logits, apply a softmax"
        )
    raise SamplingError(f"probabilities must be finite and sum to 1, but their sum is {bounds[-1]}")
