"""UniqueRandomizer (Shi, Bieber and Sutton, 2020): sampling without replacement, one at a time."""

from bisect import bisect
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate
from math import expm1, inf
from random import Random
from typing import TypeAlias

from likeso.sampling.trie import Node, SamplingError, Step, checked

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
        self._new: list[Step] = []  # the choices since `_node`, where no sample has been before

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
            values, bounds = checked(probabilities() if callable(probabilities) else probabilities)
            total = bounds[-1]
            index = (
                values.index(max(values))
                if greedy
                else bisect(bounds, self.random.random() * total)
            )
            self._new.append((values, total, index))
            return index
        weights = node.weights
        if not weights or not (callable(probabilities) or len(probabilities) == len(weights)):
            raise SamplingError(f"this choice had {len(weights)} options: {_SAME_CHOICES}")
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
        node, path, new = self._node, self._path, self._new
        self._node, self._path, self._new = self.root, [], []
        return self.remove(node, path, new)

    def abandon(self) -> None:
        """Drops an unfinished sample. Its mass stays in the trie."""
        self.settle()
        self._node, self._path = self.root, []

    def settle(self) -> None:
        """Enters the states of an unfinished sample in the trie."""
        for probabilities, total, index in self._new:
            self._node.expand(probabilities, total)
            self._path.append((self._node, index))
            self._node = self._node.child(index)
        self._new = []

    def remove(self, last: Node, path: list[tuple[Node, int]], new: Sequence[Step] = ()) -> float:
        """Takes a sample's mass from the nodes on its way, and gives its log probability."""
        if self.exhausted:
            raise ExhaustedError
        if last.probabilities:
            raise SamplingError(f"the sample ended where it once made a choice: {_SAME_CHOICES}")
        log_probability = last.end_with(new)
        for node, index in reversed(path):
            node.update(index)
        self.root.unfold()
        self.count += 1
        return log_probability
