"""Turns a generated task into a lesson: a version space, and the part of it that is right."""

from random import Random
from sys import intern
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from likeso.synthesis.assembling.space import Edges
from likeso.synthesis.features import piece_features
from likeso.synthesis.generator import Generator, network_chances, prior_scores
from likeso.synthesis.straight import QUICK
from likeso.training.problems import known_problem, realistic_rows
from likeso.training.tasks.programs import drawn_task

MOST_NODES = 40
MOST_PIECES = 600
SEVERAL_EXAMPLES = 0.25
FROM_THE_GRAMMAR = 0.03
"""Few, since the ranker is to learn what people mean."""

GUIDED = Generator(network_chances, prior_scores)
"""Without the ranker, so that its lessons do not depend on its own last weights."""


class Lesson(NamedTuple):
    measures: NDArray[np.float16]
    tags: list[tuple[str, ...]]
    fitting: NDArray[np.int16]
    """[edges, 3]: piece, from, to. The paths that fit the examples."""
    right: NDArray[np.int16]
    """The same for the paths that are right on every row."""


def lessons(seed: int) -> list[Lesson]:
    """None where no program in the space is right, or where all are."""
    random = Random(f"ranker {seed}")
    rows = drawn_task(seed).rows if random.random() < FROM_THE_GRAMMAR else realistic_rows(seed)
    count = random.choice((2, 2, 2, 3, 4)) if random.random() < SEVERAL_EXAMPLES else 1
    if not (known := known_problem(rows, count, random)):
        return []
    space = known.search(GUIDED).space(QUICK)
    right = known.right(space)
    if not right or sum(map(len, right)) == sum(map(len, space.edges)):
        return []
    if len(space.pieces) > MOST_PIECES or max(len(right), len(space.edges)) > MOST_NODES:
        return []
    tags = [tuple(map(intern, dict.fromkeys(each.term.tags))) for each in space.pieces]
    measures = piece_features.measures(space).astype(np.float16)
    return [Lesson(measures, tags, _table(space.edges), _table(right))]


def _table(edges: Edges) -> NDArray[np.int16]:
    """The last node gets the same number in every graph."""
    last = len(edges) - 1
    rows = [
        (piece, node, MOST_NODES - 1 if to == last else to)
        for node, out in enumerate(edges)
        for piece, to in out
    ]
    return np.array(rows, np.int16)
