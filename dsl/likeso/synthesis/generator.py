"""The generator: a probability for each choice in the version space."""

from collections.abc import Callable, Sequence
from math import exp, log

import numpy as np

from likeso.networks.generator import corrections
from likeso.synthesis import features
from likeso.synthesis.features import Floats
from likeso.synthesis.space import Space

# What a piece loses for failing on every real row, and for values unlike the examples'.
FAILURE_COST = 9.0
UNLIKENESS_COST = 6.0

Scorer = Callable[[Space], Sequence[float]]
"""Gives each piece a score. A program's probability goes with the sum of its pieces' scores."""


def plain(measures: Floats) -> Floats:
    """The grammar prior, ranked with the unlabelled rows."""
    coverage, likeness, cost = (
        measures[..., column] for column in (features.COVERAGE, features.LIKENESS, features.COST)
    )
    failure = FAILURE_COST * (1 - coverage) ** 0.5
    scores: Floats = -10 * cost - failure - UNLIKENESS_COST * (1 - likeness)
    return scores


def prior_scores(space: Space) -> list[float]:
    scores: list[float] = plain(features.measures(space)).tolist()
    return scores


def network_scores(space: Space) -> list[float]:
    """The plain scores with the network's correction, for all pieces in one pass."""
    measures = features.measures(space)
    scores = plain(measures) + corrections(measures, features.tags(space))
    # Rounded, so that the last bits of a processor's arithmetic decide no tie.
    rounded: list[float] = np.round(scores.astype(np.float64), 3).tolist()
    return rounded


def probabilities(space: Space, scores: Sequence[float]) -> list[list[float]]:
    """For each node, the probability of each edge from it."""
    totals = [0.0] * len(space.edges)
    found: list[list[float]] = [[] for _ in space.edges]
    for node in reversed(range(len(space.edges) - 1)):
        weights = [scores[piece] + totals[to] for piece, to in space.edges[node]]
        top = max(weights)
        weights = [exp(max(weight - top, -200)) for weight in weights]
        total = sum(weights)
        totals[node], found[node] = top + log(total), [weight / total for weight in weights]
    return found
