"""What the generator's two networks learn from: a problem whose right outputs are all known."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from likeso.language.tree import Example, Row, Value
from likeso.rows import is_blank, to_names
from likeso.synthesis.assembling.space import Edges, Move, Space, connect
from likeso.synthesis.generator import Generator
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import varied
from likeso.synthesis.straight import Search, with_lead
from likeso.synthesis.synthesize import FIRST_INPUTS
from likeso.training.tasks import FAMILIES, ROW_COUNTS, draw_task
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.large_tables import WILD_FAMILIES
from likeso.training.tasks.written import draw_written_task

WRITTEN_SHARE, WILD_SHARE = 0.2, 0.22
WILD_ROW_COUNTS = {12: 1.0, 30: 2.0, 80: 1.0}
# How often a problem has only a few unlabelled rows, or none to see.
FEW_INPUTS, NO_INPUTS = 0.1, 0.1
# Of the tasks in which some row is meant to get no value: the share in which an example shows it,
# and the share of the others that is kept. Those teach that a program may fail, and with all of
# them the generator prefers failing programs too readily.
REFUSAL_SHOWN, WITH_NO_VALUE = 0.5, 0.3


def realistic_rows(seed: int) -> tuple[Example, ...]:
    """Of a task such as people set: a puzzle on clean rows, or a column of a real table."""
    dice = Dice(seed)
    if dice.chance(WRITTEN_SHARE):
        return draw_written_task(dice.getrandbits(40)).rows
    if dice.chance(WILD_SHARE):
        return draw_task(dice, WILD_FAMILIES, WILD_ROW_COUNTS).rows
    return draw_task(dice, FAMILIES, ROW_COUNTS).rows


class Known(NamedTuple):
    problem: Problem
    truth: dict[Row, Value]

    def search(self, generator: Generator) -> Search:
        return Search(self.problem, generator)

    def right(self, space: Space) -> Edges | None:
        """The paths of a space that are right on every row of the problem."""
        truth = [self.truth[row] for row in space.problem.rows]
        valued = [index for index, output in enumerate(truth) if output]
        empty = [index for index, output in enumerate(truth) if not output]

        def starting(offset: int) -> Iterator[Move]:
            for number, each in enumerate(space.pieces):
                if each.start == offset:
                    values = each.term.values
                    fails = sum(1 << index for index in empty if not values[index])
                    yield Move(number, tuple(values[at] for at in valued), each.constant, fails)

        return connect(starting, list(filter(None, truth)), sum(1 << index for index in empty))


def known_problem(rows: Sequence[Example], count: int, random: Random) -> Known | None:
    """With the first `count` rows that have an output as its examples."""
    rows = [row for row in rows if not is_blank(row.inputs)]
    examples = tuple(row for row in rows[:-1] if row.output)[:count]
    empty = [row.inputs for row in rows if not row.output]
    refused = tuple(empty[:1]) if random.random() < REFUSAL_SHOWN else ()
    if not examples or (empty and not refused and random.random() > WITH_NO_VALUE):
        return None
    rest = [row.inputs for row in rows if row not in examples and row.inputs not in refused]
    if random.random() < FEW_INPUTS:
        rest = rest[: random.randint(1, 3)]
    others, names = tuple(varied(rest, FIRST_INPUTS)), to_names(None, len(examples[0].inputs))
    inputs, probes = ((), others) if random.random() < NO_INPUTS else (others, ())
    return Known(with_lead(Problem(names, examples, inputs, refused, probes)), dict(rows))
