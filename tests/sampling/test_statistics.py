"""Frequencies and means against exact enumeration, over fixed seeds."""

from collections import Counter
from itertools import permutations
from math import sqrt
from statistics import fmean, stdev

import pytest

from likeso.sampling import SamplingError, UniqueRandomizer, draw, draw_batch, estimate

RUNS = 6000
SIGMAS = 4


@pytest.fixture(params=[(3, 0), (0, 3), (1, 2)], ids=["singles", "batch", "mixed"])
def three(request, bits):
    """Draws three samples: some one by one, and the rest as a batch."""
    singles, batch = request.param

    def run(seed):
        sampler = UniqueRandomizer(seed)
        samples = list(draw(sampler, bits, count=singles))
        return samples + draw_batch(sampler, bits, batch) if batch else samples

    return run


def test_the_order_of_samples_is_that_of_sampling_without_replacement(three, exact):
    seen = Counter(tuple(sample.value for sample in three(seed)) for seed in range(RUNS))
    assert set(seen) <= set(permutations(exact, 3))
    for order in permutations(exact, 3):
        a, b, c = map(exact.get, order)
        expected = RUNS * a * b / (1 - a) * c / (1 - a - b)
        assert abs(seen[order] - expected) < SIGMAS * sqrt(expected) + 1, order


@pytest.mark.parametrize("function", [len, lambda value: value == ()], ids=["length", "empty"])
def test_the_estimator_is_unbiased(three, exact, function):
    estimates = [estimate(three(seed), function, seed=seed) for seed in range(RUNS)]
    truth = sum(p * function(value) for value, p in exact.items())
    error = stdev(estimates) / sqrt(RUNS)
    assert error < 0.02 * truth
    assert fmean(estimates) == pytest.approx(truth, abs=SIGMAS * error)


def test_the_estimate_is_exact_once_nothing_is_left(bits):
    assert estimate(list(draw(UniqueRandomizer(), bits)), len) == pytest.approx(0.6)


def test_the_normalized_estimate_of_a_constant_is_exact(three):
    assert estimate(three(0), lambda value: 7, normalize=True) == pytest.approx(7)


def test_the_estimator_holds_at_depth_1000():
    def program(choose):
        return sum(choose([0.1] * 10) for _ in range(1000))

    samples = list(draw(UniqueRandomizer(), program, count=30))
    assert estimate(samples, float, normalize=True) == pytest.approx(4500, rel=0.02)


def test_an_estimate_needs_a_sample():
    with pytest.raises(SamplingError, match="at least one sample"):
        estimate([], len)
