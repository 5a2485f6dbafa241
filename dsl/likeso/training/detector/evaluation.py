"""Scores a network against the exact check. Needs no torch."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

import numpy as np

from likeso.ambiguity.properties import check
from likeso.language.tree import Example
from likeso.networks.detector import CODES
from likeso.training.detector.recipe import recipe

# The size of the paper's test set.
TEST_SIZE = 6_667


def fresh_recipe(count: int = TEST_SIZE) -> list[list[Example]]:
    """From a seed that no training step has."""
    random = Random("test")
    return [recipe(random) for _ in range(count)]


def score(
    predict: Callable[[Sequence[Example]], Mapping[str, float]],
    groups: Iterable[Sequence[Example]],
) -> dict[str, dict[str, float]]:
    """For each code, in percent: how often it holds, and the accuracy, precision and recall."""
    results = [(check(group), predict(group)) for group in groups]
    scores = {}
    for code in CODES:
        holds = np.array([exact[code].holds for exact, _ in results])
        said = np.array([network[code] > 0.5 for _, network in results])
        shares = {
            "holds": holds.mean(),
            "accuracy": (holds == said).mean(),
            "precision": (holds & said).sum() / max(said.sum(), 1),
            "recall": (holds & said).sum() / max(holds.sum(), 1),
        }
        scores[code] = {name: round(100 * float(share), 2) for name, share in shares.items()}
    return scores
