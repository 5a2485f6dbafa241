"""Plays a user on a generated task, and notes at each step where the best program was wrong."""

from collections import Counter
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from likeso.ambiguity.doubt import judged
from likeso.ambiguity.signs import signs
from likeso.language.tree import Example
from likeso.rows import to_names
from likeso.synthesis.generator import NETWORK
from likeso.synthesis.synthesize import synthesize
from likeso.training.tasks import generate_task

MOST_EXAMPLES = 5
# Once the program is right, how often the user labels one more row all the same.
GOES_ON = 0.25
# How often a table has only a few rows.
FEW_ROWS = 0.08


class Verdict(NamedTuple):
    signs: NDArray[np.float16]
    wrong: NDArray[np.bool_]
    """For each group of rows."""


def verdicts(seed: int) -> list[Verdict]:
    random = Random(seed)
    rows = generate_task(seed).rows
    return play(rows[: random.randint(2, 3)] if random.random() < FEW_ROWS else rows, random)


def play(rows: tuple[Example, ...], random: Random) -> list[Verdict]:
    truth = dict(rows)
    examples: tuple[Example, ...] = (next(row for row in rows if row.output),)
    names = to_names(None, len(rows[0].inputs))
    found: list[Verdict] = []
    while len(examples) <= MOST_EXAMPLES and len(examples) < len(rows):
        rest = [row.inputs for row in rows if row not in examples]
        synthesis = synthesize(names, examples, Counter(rest), (), NETWORK)
        if not synthesis.hypotheses or not (asked := judged(synthesis, rest)):
            break
        best = synthesis.hypotheses[0]
        wrong = [row for row in asked if (best.on(row) or "") != (truth[row] or "")]
        groups, table = signs(synthesis, asked)
        labels = np.array([any(row in wrong for row in group) for group in groups])
        found.append(Verdict(table.astype(np.float16), labels))
        if not wrong and random.random() > GOES_ON:
            break
        # A user labels the question, which is often a wrong row but not always.
        row = random.choice(wrong if wrong and random.random() > GOES_ON else asked)
        examples += (Example(row, truth[row]),)
    return found
