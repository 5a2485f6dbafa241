"""The generator: a chance for each rule before it is run, and a score for each piece that fits."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import exp
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from likeso.language.operators import OPERATORS
from likeso.language.operators.rules import Rule
from likeso.networks import generator as network
from likeso.synthesis.features import piece_features, view_features
from likeso.synthesis.features.piece_features import COST, COVERAGE, LIKENESS, Floats
from likeso.synthesis.terms.view import View

if TYPE_CHECKING:
    from likeso.synthesis.assembling.space import Space

# What a piece loses for failing on every real row, and for values unlike the examples'.
FAILING_PIECE = 9.0
UNLIKE_PIECE = 6.0
TRUST_WITHOUT_ROWS = 0.15
"""The network goes mostly by the real rows. Without any, this share of its correction counts."""
# Without the network, a rule that costs nothing has this chance, and it falls with the cost.
PRIOR_CHANCE, PRIOR_SLOPE = 0.08, 0.4


class Generator(NamedTuple):
    chances: Callable[[View, Sequence[Rule]], Sequence[float]]
    """For each rule, the probability that the right program uses it on this view."""
    scores: Callable[[Space], Sequence[float]]
    """A program's probability goes with the sum of its pieces' scores."""


def prior_chances(view: View, rules: Sequence[Rule]) -> list[float]:
    return list(map(_prior_chance, rules))


def _prior_chance(rule: Rule) -> float:
    cost = min((OPERATORS[name].cost for name in rule.operators), default=0.0)
    return PRIOR_CHANCE * exp(-PRIOR_SLOPE * cost)


def network_chances(view: View, rules: Sequence[Rule]) -> list[float]:
    """A rule that is newer than the network keeps its prior."""
    known = network.rule_chances(view_features.measures(view), view_features.tags(view))
    return [known.get(rule.name) or _prior_chance(rule) for rule in rules]


def plain(measures: Floats) -> Floats:
    """The grammar prior, ranked with the unlabelled rows."""
    coverage, likeness, cost = (measures[..., column] for column in (COVERAGE, LIKENESS, COST))
    failure = FAILING_PIECE * (1 - coverage) ** 0.5
    scores: Floats = -10 * cost - failure - UNLIKE_PIECE * (1 - likeness)
    return scores


def prior_scores(space: Space) -> list[float]:
    scores: list[float] = plain(piece_features.measures(space)).tolist()
    return scores


def network_scores(space: Space) -> list[float]:
    """The plain scores with the network's correction, for all pieces in one pass."""
    measures = piece_features.measures(space)
    corrections = network.corrections(measures, [each.term.tags for each in space.pieces])
    scores = plain(measures) + corrections * (1.0 if space.problem.inputs else TRUST_WITHOUT_ROWS)
    # Rounded, so that the last bits of a processor's arithmetic decide no tie.
    rounded: list[float] = np.round(scores.astype(np.float64), 3).tolist()
    return rounded


PRIOR = Generator(prior_chances, prior_scores)
NETWORK = Generator(network_chances, network_scores)
