"""Turns a generated task into a lesson: a version space, and the part of it that is right."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from likeso.language.tree import Example
from likeso.rows import is_blank, to_names
from likeso.synthesis import features
from likeso.synthesis.problem import Problem
from likeso.synthesis.search import straight_space
from likeso.synthesis.shapes import varied
from likeso.synthesis.space import Space, Step, connect
from likeso.synthesis.synthesize import FIRST_INPUTS
from likeso.training.tasks import generate_task

MOST_NODES = 40
MOST_PIECES = 600
# How often a lesson has more than one example, only a few unlabelled rows, or none to see.
SEVERAL_EXAMPLES, FEW_INPUTS, NO_INPUTS = 0.3, 0.12, 0.12

# The share kept of the tasks in which some row is meant to get no value. They teach that a
# program may fail, and with all of them the generator prefers failing programs too readily.
WITH_NO_VALUE = 0.3


class Lesson(NamedTuple):
    measures: NDArray[np.float16]
    tags: NDArray[np.uint8]
    """Packed, eight to a byte."""
    fitting: NDArray[np.int16]
    """[edges, 3]: piece, from, to. The paths that fit the examples."""
    right: NDArray[np.int16]
    """The same for the paths that are right on every row."""


def lessons(seed: int) -> list[Lesson]:
    random = Random(seed)
    rows = [row for row in generate_task(seed).rows if not is_blank(row.inputs)]
    if not all(row.output for row in rows) and random.random() > WITH_NO_VALUE:
        return []
    count = random.choice((2, 2, 2, 3, 4)) if random.random() < SEVERAL_EXAMPLES else 1
    examples = tuple(row for row in rows[: len(rows) - 1] if row.output)[:count]
    rest = [row.inputs for row in rows if row not in examples]
    if random.random() < FEW_INPUTS:
        rest = rest[: random.randint(1, 3)]
    if not examples:
        return []
    others, names = tuple(varied(rest, FIRST_INPUTS)), to_names(None, len(examples[0].inputs))
    hidden = random.random() < NO_INPUTS
    problem = Problem(names, examples, () if hidden else others, others if hidden else ())
    space = straight_space(problem)
    found = lesson(space if space.edges else straight_space(problem, wide=True), rows)
    return [found] if found else []


def lesson(space: Space, rows: list[Example]) -> Lesson | None:
    """`None` where no program in the space is right, or where all are."""
    truth = [dict(rows)[row] for row in space.problem.rows]
    valued = [index for index, output in enumerate(truth) if output]
    empty = [index for index, output in enumerate(truth) if not output]

    def starting(offset: int) -> Iterator[Step]:
        for number, each in enumerate(space.pieces):
            if each.start == offset:
                values = each.piece.values()
                fails = sum(1 << index for index in empty if not values[index])
                yield Step(number, tuple(values[index] for index in valued), each.constant, fails)

    right = connect(starting, list(filter(None, truth)), sum(1 << index for index in empty))
    if (
        not right
        or sum(map(len, right)) == sum(map(len, space.edges))
        or len(space.pieces) > MOST_PIECES
    ):
        return None
    if max(len(right), len(space.edges)) > MOST_NODES:
        return None
    measures, tags = features.measures(space), np.packbits(features.tags(space), axis=1)
    return Lesson(measures.astype(np.float16), tags, _table(space.edges), _table(right))


def _table(edges: list[list[tuple[int, int]]]) -> NDArray[np.int16]:
    """The last node gets the same number in every graph."""
    last = len(edges) - 1
    rows = [
        (piece, node, MOST_NODES - 1 if to == last else to)
        for node, out in enumerate(edges)
        for piece, to in out
    ]
    return np.array(rows, np.int16)
