"""The Hindsight Gumbel estimator: expectations from samples drawn without replacement."""

from collections.abc import Callable, Sequence
from math import exp, fsum
from random import Random

from likeso.sampling.drawing import Sample, T
from likeso.sampling.gumbel import gumbel, log_survival
from likeso.sampling.trie import SamplingError


def hindsight_weights(samples: Sequence[Sample[T]], *, seed: int | None = 0) -> list[float]:
    """A weight for each sample. Give all of one sampler's samples, in the order drawn."""
    if not samples:
        raise SamplingError("an estimate needs at least one sample")
    # A stream of its own: the sampler's seed must not give the numbers that chose the samples.
    random = Random(None if seed is None else f"hindsight {seed}")
    threshold = gumbel(random, 0.0)
    for sample in samples:
        threshold = gumbel(random, sample.log_left, below=threshold)
    return [
        exp(sample.log_probability - log_survival(sample.log_probability, threshold))
        for sample in samples
    ]


def estimate(
    samples: Sequence[Sample[T]],
    function: Callable[[T], float],
    *,
    normalize: bool = False,
    seed: int | None = 0,
) -> float:
    """The expectation of `function`: unbiased if the number of samples was fixed beforehand.

    `normalize` divides by the sum of the weights, which trades a small bias for less variance.
    """
    weights = hindsight_weights(samples, seed=seed)
    total = fsum(w * function(sample.value) for w, sample in zip(weights, samples, strict=True))
    return total / fsum(weights) if normalize else total
