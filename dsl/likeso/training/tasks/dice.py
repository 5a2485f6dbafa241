"""The one source of chance in a task."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TypeAlias, TypeVar

from likeso.language.tree import Example

T = TypeVar("T")


class Dice(Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, *options: T) -> T:
        """One of the options; repeat an option to make it likelier."""
        return options[int(self.random() * len(options))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(tuple(weights), tuple(weights.values()))[0]

    def word(self, pool: Sequence[str]) -> str:
        return self.choice(pool)

    def string(self, alphabet: str, length: int) -> str:
        return "".join(self.choices(alphabet, k=length))

    def oddity(self) -> float:
        """The share of rows that differ from the usual one, in a column where some do."""
        return self.pick(0.08, 0.15, 0.25, 0.4, 0.5, 0.7)


Family: TypeAlias = Callable[[Dice, int], list[Example]]
"""Makes up an intent and about so many rows. No rows means: this draw made no sense, try again."""
