"""The trie of unsampled probability mass."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import exp, inf, log

from likeso.errors import LikesoError

# Room for a softmax in half precision; a sum further from 1 is a mistake, not rounding.
SUM_TOLERANCE = 1e-3
# Weights are scaled up again below this sum, long before those that matter could underflow.
RESCALE_BELOW = 1e-100


class SamplingError(LikesoError):
    """Invalid probabilities, or a program that does not follow from its choices."""


class Node:
    """A state of the program between two choices.

    Masses are shares of this node's own, so depth makes none of them small. They are summed
    afresh and never subtracted, so `log_left` is -inf just when every sample below is drawn.
    """

    __slots__ = (
        "children",
        "log_left",
        "log_probability",
        "log_scale",
        "log_share",
        "log_total",
        "probabilities",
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

    def expand(self, probabilities: Iterable[float]) -> None:
        self.weights, total = _checked(probabilities)
        self.probabilities = tuple(self.weights)
        self.log_total = log(total)
        self.log_scale = -self.log_total

    def child(self, index: int) -> Node:
        child = self.children.get(index)
        if child is None:
            assert self.probabilities
            log_share = log(self.probabilities[index]) - self.log_total
            child = self.children[index] = Node(log_share, self.log_probability + log_share)
        return child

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


def _checked(probabilities: Iterable[float]) -> tuple[list[float], float]:
    """The probabilities as a list of their own, and their sum."""
    try:
        # An array's `tolist` is several times as fast as going through its items.
        tolist = getattr(probabilities, "tolist", None)
        values: list[float] = tolist() if tolist else list(map(float, probabilities))
        total = sum(values)
    except (TypeError, ValueError) as error:
        raise SamplingError(f"probabilities must be a flat sequence of numbers: {error}") from None
    if not values:
        raise SamplingError("no probabilities were given: a choice needs at least one option")
    if min(values) < 0:
        raise SamplingError(
            f"a probability is negative ({min(values)}): if these are logits, apply a softmax"
        )
    if not abs(total - 1) <= SUM_TOLERANCE:  # so written to catch NaN too
        raise SamplingError(f"probabilities must be finite and sum to 1, but their sum is {total}")
    return values, total
