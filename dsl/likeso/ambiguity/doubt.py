"""How sure likeso is, and which row it should ask about."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from likeso.ambiguity.signs import signs
from likeso.language.tree import Row
from likeso.networks.judge import log_odds
from likeso.rows import is_blank
from likeso.synthesis.shapes import likeness, varied
from likeso.synthesis.synthesize import Synthesis

# The judge learns from generated tasks. These two numbers carry its log odds over to real ones.
SLOPE, SHIFT = 1.0, 0.0
# Below this confidence there is a question.
SURE = 0.85
# Then a row is in doubt if it is at least this share as likely to be wrong as the worst.
SHARE_OF_WORST = 0.4
# A search that a budget cut short is never reported as surer than this.
CUT_SHORT = 0.8


class Doubts(NamedTuple):
    confidence: float
    rows: dict[Row, float]
    """The rows in doubt, with the probability that each is wrong; the one to ask about first."""


def _probability(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -50)))


def judged(found: Synthesis, rows: Sequence[Row]) -> list[Row]:
    """That empty cells give nothing is no doubt; nor that missing ones do, once one is shown."""
    shown = any(is_blank(example.inputs) for example in found.examples)
    best = found.hypotheses[0]
    return [
        row
        for row in rows
        if not is_blank(row) or best.on(row) or (not shown and set(row) == {None})
    ]


def doubts(found: Synthesis, rows: Sequence[Row]) -> Doubts:
    """`rows` are the distinct inputs that are not examples."""
    if not found.hypotheses:
        return Doubts(0.0, dict.fromkeys(_nearest_first(found, rows), 1.0))
    if not (rows := judged(found, rows)):
        return Doubts(1.0, {})
    groups, table = signs(found, rows)
    wrong, right = log_odds(table)
    confidence = _probability(SLOPE * right + SHIFT)
    if not found.complete:
        confidence = min(confidence, CUT_SHORT)
    if confidence >= SURE:
        return Doubts(confidence, {})
    chances = list(map(_probability, wrong))
    least = max(chances) * SHARE_OF_WORST
    ranked = sorted(zip(chances, groups, strict=True), key=lambda pair: -pair[0])
    return Doubts(
        confidence, {row: chance for chance, group in ranked if chance >= least for row in group}
    )


def _nearest_first(found: Synthesis, rows: Sequence[Row]) -> list[Row]:
    """With no program every row is in doubt, and one like the last example tells the most."""
    last = found.examples[-1].inputs
    first = sorted(
        varied([row for row in rows if not is_blank(row)], 50), key=lambda row: -likeness(row, last)
    )
    return [*first, *rows]
