"""Many samples at once, by stochastic beam search over the unsampled masses."""

from collections.abc import Callable, Collection, Iterable, Iterator
from heapq import nlargest
from math import inf
from typing import NamedTuple, TypeAlias

from likeso.sampling.drawing import Choose, Sample, T
from likeso.sampling.gumbel import gumbel, gumbels_with_maximum
from likeso.sampling.randomizer import ExhaustedError, Probabilities, UniqueRandomizer
from likeso.sampling.trie import Node, SamplingError, checked

Choices: TypeAlias = tuple[int, ...]
Model: TypeAlias = Callable[[list[Choices]], Iterable[Collection[float] | None]]


class _Entry(NamedTuple):
    score: float  # the largest Gumbel among the unsampled leaves below
    choices: Choices
    node: Node


def beam_search(sampler: UniqueRandomizer, model: Model, size: int) -> list[Sample[Choices]]:
    """Up to `size` new sequences of choices, distributed as if drawn one after another.

    `model` is called at most once a level, with the prefixes that it has not seen. For each it
    gives the probabilities of the next choice, or `None` where the sequence is complete.
    """
    if size < 1:
        raise SamplingError(f"a batch needs a size of at least 1, not {size}")
    if sampler.exhausted:
        raise ExhaustedError
    sampler.settle()
    beam = [_Entry(gumbel(sampler.random, sampler.log_left), (), sampler.root)]
    while True:
        _expand([entry for entry in beam if entry.node.probabilities is None], model)
        if not any(entry.node.probabilities for entry in beam):
            return [_take(sampler, entry.choices) for entry in beam]
        candidates = (step for entry in beam for step in _steps(sampler, entry))
        beam = [
            entry
            if index is None
            else _Entry(score, (*entry.choices, index), entry.node.child(index))
            for score, entry, index in nlargest(size, candidates, key=lambda step: step[0])
        ]


def draw_batch(
    sampler: UniqueRandomizer, program: Callable[[Choose], T], size: int
) -> list[Sample[T]]:
    """`beam_search` for any randomized program, which is run again up to each new prefix."""

    def next_choice(choices: Choices) -> Collection[float] | None:
        try:
            program(_replaying(choices))
        except _Pause as pause:
            given = pause.probabilities
            return given() if callable(given) else given
        return None

    batch = beam_search(sampler, lambda prefixes: map(next_choice, prefixes), size)
    return [Sample(program(_replaying(s.value)), s.log_probability, s.log_left) for s in batch]


def _expand(entries: list[_Entry], model: Model) -> None:
    if not entries:
        return
    answers = list(model([entry.choices for entry in entries]))
    if len(answers) != len(entries):
        raise SamplingError(f"the model gave {len(answers)} answers for {len(entries)} prefixes")
    for entry, probabilities in zip(entries, answers, strict=True):
        if probabilities is None:
            entry.node.probabilities = ()
        else:
            values, bounds = checked(probabilities)
            entry.node.expand(values, bounds[-1])


def _steps(sampler: UniqueRandomizer, entry: _Entry) -> Iterator[tuple[float, _Entry, int | None]]:
    """The entry's children that have mass left, with their scores. A leaf stands for itself."""
    if not entry.node.probabilities:
        yield entry.score, entry, None
        return
    locations = [entry.node.log_probability + mass for mass in entry.node.log_masses()]
    for index, score in enumerate(gumbels_with_maximum(sampler.random, locations, entry.score)):
        if score > -inf:
            yield score, entry, index


def _take(sampler: UniqueRandomizer, choices: Choices) -> Sample[Choices]:
    node, path = sampler.root, []
    for index in choices:
        path.append((node, index))
        node = node.child(index)
    return Sample(choices, sampler.remove(node, path), sampler.log_left)


class _Pause(BaseException):
    """Stops a program at its first new choice, past any `except Exception` of its own."""

    def __init__(self, probabilities: Probabilities) -> None:
        self.probabilities = probabilities


def _replaying(choices: Choices) -> Choose:
    remaining = iter(choices)

    def choose(probabilities: Probabilities) -> int:
        index = next(remaining, None)
        if index is None:
            raise _Pause(probabilities)
        return index

    return choose
