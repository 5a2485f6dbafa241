"""UniqueRandomizer (Shi, Bieber and Sutton, 2020): sampling without replacement, one at a time."""

from bisect import bisect
from collections.abc import Callable, Collection
from itertools import accumulate
from math import expm1, inf
from random import Random
from typing import TypeAlias

from likeso.sampling.trie import Node, SamplingError

Probabilities: TypeAlias = Collection[float] | Callable[[], Collection[float]]

_SAME_CHOICES = "a program must do the same whenever its choices are the same"


class ExhaustedError(SamplingError):
    """Every sample has been drawn."""

    def __init__(self, message: str = "every sample has been drawn: check `exhausted` first"):
        super().__init__(message)


class UniqueRandomizer:
    """Makes a program's random choices so that no sequence of them comes twice."""

    def __init__(self, seed: int | None = 0) -> None:
        self.random = Random(seed)
        self.root = Node()
        self.count = 0  # samples drawn
        self._node = self.root
        self._path: list[tuple[Node, int]] = []

    @property
    def exhausted(self) -> bool:
        """Whether every sample with a probability above zero has been drawn."""
        return self.root.log_left == -inf

    @property
    def log_left(self) -> float:
        """The log of the probability mass not yet drawn."""
        return min(self.root.log_left, 0.0)

    @property
    def explored(self) -> float:
        """The probability mass drawn so far. It may round to 1 before `exhausted` holds."""
        return abs(expm1(self.log_left))

    def choose(self, probabilities: Probabilities, *, greedy: bool = False) -> int:
        """An index, drawn in proportion to the mass still unsampled below it.

        A callable is called only the first time that the program comes to this state.
        `greedy` takes the index with the most such mass.
        """
        node = self._node
        if node.log_left == -inf:
            raise ExhaustedError
        if node.probabilities is None:
            node.expand(probabilities() if callable(probabilities) else probabilities)
        elif not node.weights or not (
            callable(probabilities) or len(probabilities) == len(node.weights)
        ):
            raise SamplingError(f"this choice had {len(node.weights)} options: {_SAME_CHOICES}")
        weights = node.weights
        if greedy:
            index = weights.index(max(weights))
        else:
            bounds = list(accumulate(weights))
            index = bisect(bounds, self.random.random() * bounds[-1])
        self._path.append((node, index))
        self._node = node.child(index)
        return index

    def process_termination(self) -> float:
        """Ends the sample, so that it never comes again, and gives its log probability."""
        leaf, path = self._node, self._path
        self.abandon()
        return self.remove(leaf, path)

    def abandon(self) -> None:
        """Drops an unfinished sample. Its mass stays in the trie."""
        self._node, self._path = self.root, []

    def remove(self, leaf: Node, path: list[tuple[Node, int]]) -> float:
        """Takes a leaf's mass from the nodes on the way to it, and gives its log probability."""
        if self.exhausted:
            raise ExhaustedError
        if leaf.probabilities:
            raise SamplingError(f"the sample ended where it once made a choice: {_SAME_CHOICES}")
        leaf.log_left = -inf
        for node, index in reversed(path):
            node.update(index)
        self.count += 1
        return leaf.log_probability
