"""Generated tasks, on which the generator is trained and its confidence calibrated."""

from dataclasses import dataclass

from likeso.language.tree import Example
from likeso.training.tasks import extraction
from likeso.training.tasks.dice import Dice, Family
from likeso.training.tasks.records import with_spare_column

__all__ = ["FAMILIES", "Task", "generate_task"]

FAMILIES: dict[Family, float] = {
    extraction.take_part: 24,
    extraction.take_run: 3,
    extraction.cut_at_delimiter: 4,
    extraction.cut_at_class: 2,
    extraction.cut_by_count: 2.5,
}
"""Each family of intents, with its percentage of the tasks."""

ROW_COUNTS = {
    3: 6, 4: 6, 5: 12, 6: 9, 7: 4, 8: 9, 9: 5, 10: 22, 12: 6, 20: 12, 30: 5, 50: 2.5, 100: 1.5,
}  # fmt: skip
FEWEST_ROWS = 3
SPARE_COLUMN_SHARE = 0.06


@dataclass(frozen=True, slots=True)
class Task:
    family: str
    rows: tuple[Example, ...]


def generate_task(seed: int) -> Task:
    """The task of this seed. Its rows are distinct by input, and the first has an output."""
    dice = Dice(seed)
    family, count = dice.weighted(FAMILIES), dice.weighted(ROW_COUNTS)
    rows: list[Example] = []
    while not _worth_asking(rows):
        rows = list({row.inputs: row for row in family(dice, count)}.values())
        dice.shuffle(rows)
    if dice.chance(SPARE_COLUMN_SHARE):
        rows = with_spare_column(dice, rows)
    return Task(family.__name__, tuple(rows))


def _worth_asking(rows: list[Example]) -> bool:
    return (
        len(rows) >= FEWEST_ROWS
        and bool(rows[0].output)
        and len({row.output for row in rows}) > 1
        and any(row.inputs != (row.output,) for row in rows)
    )
