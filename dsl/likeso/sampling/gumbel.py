"""Gumbel variables, in forms that hold for masses too small for a float."""

from math import exp, expm1, inf, log, log1p
from random import Random
from sys import float_info

# Past this, exp(-x) is lost in the rounding of 1 + exp(-x).
_NEGLIGIBLE = 40.0


def gumbel(random: Random, location: float, below: float = inf) -> float:
    """A draw from Gumbel(location), truncated to lie under `below`."""
    if location == -inf:
        return -inf
    value = location - log(random.expovariate(1) or float_info.min)
    return -_log_add(-value, -below)


def gumbels_with_maximum(random: Random, locations: list[float], maximum: float) -> list[float]:
    """A Gumbel at each location, given that the largest of them is `maximum`."""
    free = [gumbel(random, location) for location in locations]
    winner = free.index(max(free))
    return [
        maximum if index == winner else gumbel(random, location, below=maximum)
        for index, location in enumerate(locations)
    ]


def log_survival(location: float, threshold: float) -> float:
    """The log of P(Gumbel(location) > threshold)."""
    gap = location - threshold
    if gap < -_NEGLIGIBLE:
        return gap
    return log(-expm1(-exp(min(gap, _NEGLIGIBLE))))


def _log_add(a: float, b: float) -> float:
    return max(a, b) + log1p(exp(-abs(a - b)))
