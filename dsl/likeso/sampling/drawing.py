"""Runs a randomized program again and again, until a rule says stop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Generic, TypeAlias, TypeVar

from likeso.sampling.randomizer import Probabilities, UniqueRandomizer

T = TypeVar("T")
Choose: TypeAlias = Callable[[Probabilities], int]


@dataclass(frozen=True)
class Sample(Generic[T]):
    value: T
    log_probability: float
    log_left: float
    """The log of the mass that was left once this sample had been drawn."""


def draw(
    sampler: UniqueRandomizer,
    program: Callable[[Choose], T],
    *,
    until: Callable[[T], bool] | None = None,
    count: float = inf,
    seconds: float = inf,
    mass: float = 1.0,
) -> Iterator[Sample[T]]:
    """Distinct runs of `program`, drawn lazily until none is left or one of the rules is met.

    The sample that satisfies `until` is the last one given. `count` and `seconds` are for this
    call; `mass` is for all that the sampler has explored. Call again to go on.
    """
    deadline = monotonic() + seconds
    drawn = 0
    while not sampler.exhausted and drawn < count and monotonic() < deadline:
        if mass < 1 and sampler.explored >= mass:
            return
        try:
            value = program(sampler.choose)
            log_probability = sampler.process_termination()
        finally:
            sampler.abandon()
        drawn += 1
        yield Sample(value, log_probability, sampler.log_left)
        if until is not None and until(value):
            return
