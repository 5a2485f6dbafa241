"""How sure likeso is, and which row it should ask about."""

from collections.abc import Sequence
from math import exp, log1p
from typing import NamedTuple

from likeso.ambiguity.breaches import breaches
from likeso.ambiguity.cautions import Cautions
from likeso.ambiguity.explaining import Explainer
from likeso.ambiguity.signs import signs
from likeso.language.tree import Row
from likeso.networks.judge import log_odds
from likeso.rows import is_blank
from likeso.synthesis.shapes import likeness, varied
from likeso.synthesis.synthesize import Hypothesis, Synthesis

# The judge learns from generated tasks. These carry its log odds over to real ones; they come
# from `python -m benchmarks.calibration`.
SLOPE, SHIFT = 0.71, -0.21
# Below this confidence there is a question. It balances silent errors and needless questions.
SURE = 0.76
# The most confidence there can be where a rule calls for a question, or a budget cut the search.
UNSURE = 0.7
# Beside the question, a row is in doubt if it is this likely to be wrong, or half as likely.
DOUBTFUL = 0.1
# How much the number of rows like a row adds to what its answer tells.
REACH = 0.05


class Doubts(NamedTuple):
    confidence: float
    rows: dict[Row, float]
    """The rows in doubt, with the probability that each is wrong; the one to ask about first."""
    rivals: dict[Row, Hypothesis]
    """For a row that is in doubt because it breaks a property, the rival that keeps it."""


def _probability(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -50)))


def judged(found: Synthesis, rows: Sequence[Row]) -> list[Row]:
    """That empty cells give nothing is no doubt; nor that missing ones do, once one is shown."""
    shown = any(is_blank(example.inputs) for example in found.examples)
    best = found.hypotheses[0]
    return [
        row
        for row in rows
        if not is_blank(row) or not is_blank((best.on(row),)) or (not shown and set(row) == {None})
    ]


def doubts(found: Synthesis, explainer: Explainer, rows: Sequence[Row]) -> Doubts:
    """`rows` are the distinct inputs that are not examples."""
    if not (rows := judged(found, rows)):
        return Doubts(1.0, {}, {})
    groups, table = signs(found, rows)
    wrong, right = log_odds(table)
    confidence = _probability(SLOPE * right + SHIFT)
    if not found.complete:
        confidence = min(confidence, UNSURE)
    chances = list(map(_probability, wrong))
    least = min(DOUBTFUL, max(chances) / 2) if confidence < SURE else 1
    cautions = Cautions(found)
    doubted = [
        (chance, group)
        for chance, group in zip(chances, groups, strict=True)
        if chance >= least or cautions.apply_to(group[0])
    ]
    doubted.sort(key=lambda pair: -pair[0] * (1 + REACH * log1p(len(pair[1]))))
    doubtful = {row: chance for chance, group in doubted for row in group}
    rivals = {} if doubtful else breaches(found, explainer, rows)
    doubtful |= dict.fromkeys(rivals, 1 - UNSURE)
    return Doubts(UNSURE if doubtful and confidence >= SURE else confidence, doubtful, rivals)


def without_a_program(found: Synthesis, rows: Sequence[Row]) -> dict[Row, float]:
    """Every row is in doubt, and one like the last example tells the most."""
    last = found.examples[-1].inputs
    some = varied([row for row in rows if not is_blank(row)], 50)
    return dict.fromkeys([*sorted(some, key=lambda row: -likeness(row, last)), *rows], 1.0)
