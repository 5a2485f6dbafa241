"""Tasks that a language model wrote one by one, each after a kind of real column that it knew.

They have the long tail of odd rows that the generated families lack. Their values are made up, and
their outputs are model-labelled. `written.jsonl.xz` has one task a line, as the benchmarks read
them, with its rule in a sentence.
"""

import json
import lzma
from functools import cache
from pathlib import Path

from likeso.language.tree import Example
from likeso.training.tasks import Task
from likeso.training.tasks.dice import Dice

# How often only a few of a table's rows are taken, and how many.
FEW_ROWS, ROW_COUNTS = 0.35, (5, 8, 10, 10, 12, 20, 30)


@cache
def written_tasks() -> list[Task]:
    with lzma.open(Path(__file__).with_name("written.jsonl.xz")) as lines:
        return [
            Task(
                task["name"], tuple(Example(tuple(r["inputs"]), r["output"]) for r in task["rows"])
            )
            for task in map(json.loads, lines)
        ]


def draw_written_task(seed: int) -> Task:
    """Its rows come in a new order each time, so that any of them may be the first example."""
    dice = Dice(seed)
    task = dice.choice(written_tasks())
    first = dice.choice([row for row in task.rows if row.output])
    rest = [row for row in dice.sample(task.rows, len(task.rows)) if row is not first]
    count = dice.choice(ROW_COUNTS) if dice.chance(FEW_ROWS) else len(task.rows)
    return Task(task.family, (first, *rest[: count - 1]))
