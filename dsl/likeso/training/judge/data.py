"""Plays a user on a generated task, and notes at each step where the best program was wrong."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from likeso.ambiguity.confidence.doubt import judged, objected
from likeso.ambiguity.confidence.signs import signs
from likeso.ambiguity.rivals.explaining import Explainer
from likeso.language.operators import OPERATORS
from likeso.language.tree import Example, Row, Value
from likeso.rows import to_names
from likeso.synthesis.generator import NETWORK
from likeso.synthesis.synthesize import Synthesis, synthesize
from likeso.training.tasks import generate_task, noise
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.large_tables import generate_large_task, generate_wild_task
from likeso.training.tasks.written import draw_written_task

SOURCES = {generate_task: 28, generate_wild_task: 5, generate_large_task: 17, draw_written_task: 50}
MOST_EXAMPLES = 6
# Once the program is right, how often the user labels one more row all the same.
GOES_ON = 0.45
# How often the user gives up on a wrong program that costs this much. Such runs are slow to play,
# and soon teach nothing new.
GIVES_UP, PATCHWORK = 0.5, 20.0
# While it is wrong, how often the row that is labelled is a wrong one, as the question mostly is.
HITS = 0.7
# How often the user labels a row of their own choosing.
ANY_ROW = 0.12
# How often the judge is not told whether the last example was predicted.
UNASKED = 0.25
# How often half of the families of operators are switched off, and those that never are.
BEYOND = 0.25
KEPT_FAMILIES = {"text.extract", "text.positions", "text.conditions"}
# How often a table has only a few rows.
FEW_ROWS = 0.06
# How often the first example is mistyped.
SLIPS = 0.02
# How often a table holds rows more than once, has an empty row, or has stray spaces; and on how
# many of its rows.
REPEATS, BLANK_ROW, STRAY_SPACES, STRAY_ROWS = 0.15, 0.06, 0.08, 0.02


class Lesson(NamedTuple):
    signs: NDArray[np.float16]
    wrong: NDArray[np.float16]
    """For each group of rows, the share of them that are wrong."""


def lessons(seed: int) -> list[Lesson]:
    return [lesson for _, _, lesson in play(seed)]


def play(seed: int) -> Iterator[tuple[Synthesis, Mapping[Row, Value], Lesson]]:
    dice = Dice(~seed * 2)  # Another stream than the task's own.
    rows = _table(dice, seed)
    times = {row.inputs: dice.randint(1, 3) for row in rows} if dice.chance(REPEATS) else {}
    truth, names = dict(rows), to_names(None, len(rows[0].inputs))
    examples = noise.mislabel(dice, [rows[0]]) if dice.chance(SLIPS) else [rows[0]]
    predicted, without = None, _switched_off(dice)
    while len(examples) <= min(MOST_EXAMPLES, len(rows) - 1):
        rest = [row for row in truth if row not in dict(examples)]
        counts = Counter({row: times.get(row, 1) for row in rest})
        found = synthesize(names, tuple(examples), counts, (), NETWORK, without)
        if not found.hypotheses or not (asked := judged(found, rest)):
            return
        lesson, groups = judge(found, asked, truth, None if dice.chance(UNASKED) else predicted)
        yield found, truth, lesson
        if not lesson.wrong.any() and not dice.chance(GOES_ON):
            return
        if lesson.wrong.any() and found.hypotheses[0].cost > PATCHWORK and dice.chance(GIVES_UP):
            return
        # Odd rows are asked about sooner than usual ones.
        oddness = (lesson.signs - lesson.signs.min(0)).sum(1, dtype=float)
        weights = np.square(oddness + 0.1)
        if lesson.wrong.any() and dice.chance(HITS):
            weights *= lesson.wrong
        row = dice.choice(asked) if dice.chance(ANY_ROW) else dice.choices(groups, [*weights])[0][0]
        predicted = found.hypotheses[0].on(row) == truth[row]
        examples.append(Example(row, truth[row]))


def _table(dice: Dice, seed: int) -> list[Example]:
    first, *rest = dice.weighted(SOURCES)(seed).rows
    rest = rest[: dice.randint(1, 2)] if dice.chance(FEW_ROWS) else rest
    rest = noise.stray_spaces(dice, rest, STRAY_ROWS) if dice.chance(STRAY_SPACES) else rest
    rest = noise.blank_row(dice, rest) if dice.chance(BLANK_ROW) else rest
    return list({row.inputs: row for row in [first, *rest]}.values())


def _switched_off(dice: Dice) -> frozenset[str]:
    """Now and then some families of operators, so that nothing on offer may be right."""
    families = sorted({each.family for each in OPERATORS.values()} - KEPT_FAMILIES)
    off = dice.sample(families, len(families) // 2) if dice.chance(BEYOND) else []
    return frozenset(name for name, each in OPERATORS.items() if each.family in off)


def judge(
    found: Synthesis, rows: list[Row], truth: Mapping[Row, Value], predicted: bool | None
) -> tuple[Lesson, list[list[Row]]]:
    best = found.hypotheses[0]
    seen = signs(found, rows, objected(found, rows), Explainer(best.program, found.examples))
    groups = [seen.rows(group) for group in range(len(seen.groups))]
    wrong = [np.mean([(best.on(row) or "") != (truth[row] or "") for row in own]) for own in groups]
    return Lesson(seen.table_if(predicted).astype(np.float16), np.array(wrong, np.float16)), groups
