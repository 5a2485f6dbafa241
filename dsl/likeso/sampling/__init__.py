"""Sampling without replacement from any discrete randomized program."""

from likeso.sampling.batches import beam_search, draw_batch
from likeso.sampling.drawing import Choose, Sample, draw
from likeso.sampling.estimator import estimate, hindsight_weights
from likeso.sampling.randomizer import ExhaustedError, UniqueRandomizer
from likeso.sampling.trie import SamplingError

__all__ = [
    "Choose",
    "ExhaustedError",
    "Sample",
    "SamplingError",
    "UniqueRandomizer",
    "beam_search",
    "draw",
    "draw_batch",
    "estimate",
    "hindsight_weights",
]
