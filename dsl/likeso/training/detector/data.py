"""Examples with their labels: the exact check's, and what the rest of their task bears out."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from likeso.ambiguity.properties import Finding, check
from likeso.ambiguity.properties.cuts import Budget, Cuts
from likeso.ambiguity.properties.exact_check import WORK
from likeso.language.tree import Example, Span
from likeso.networks.detector import CODES
from likeso.networks.detector_encoding import Encoded, closing_column, encode, stack
from likeso.networks.spelling import informative, occurrences, spell
from likeso.training.detector.config import Config
from likeso.training.detector.recipe import recipe, varied_style
from likeso.training.tasks import generate_task
from likeso.training.tasks.large_tables import generate_wild_task

UNKNOWN = -1
# What one seed gives: so many draws from a generated task, one triple by the recipe in another
# style, and the rest by the paper's recipe.
LESSONS = 7
DRAWS_A_TASK = 4
EXAMPLE_COUNTS = (1, 1, 2, 2, 2, 3, 3, 3)
WILD_SHARE = 0.2
# The rows that say whether a property is a coincidence, and the work that their cut may take.
TELLING_ROWS = 12
TELLING_WORK = 10_000


class Lesson(NamedTuple):
    encoded: Encoded
    holds: list[bool]
    broken: NDArray[np.int8]
    """[5, m] In a piece's closing column, whether the task's other rows break the property."""


def lessons(config: Config, seed: int) -> list[Lesson]:
    random = Random(f"train {seed}")
    made: list[Lesson] = []
    if config.coincidence:
        made += _of_a_task(random)
        style = varied_style(random, random.choice(EXAMPLE_COUNTS))
        made.append(lesson(informative(recipe(random, style))))
    while len(made) < LESSONS:
        examples = recipe(random)
        made.append(lesson(examples) if config.hints else raw_lesson(examples))
    return made


def lesson(examples: Sequence[Example], rules: Mapping[str, set[Span]] | None = None) -> Lesson:
    """`rules` has the spans of the first output that have each property in the whole task."""
    encoded, found = encode(examples), check(examples)
    broken = np.full((len(CODES), encoded.outputs.shape[1]), UNKNOWN, np.int8)
    for code, kept in (rules or {}).items():
        for place, *_ in found[code].pieces:
            column = closing_column(encoded, place.output.end)
            broken[CODES.index(code), column] = place.output not in kept
    return Lesson(encoded, [found[code].holds for code in CODES], broken)


def _of_a_task(random: Random) -> Iterator[Lesson]:
    generate = generate_wild_task if random.random() < WILD_SHARE else generate_task
    rows = informative(generate(random.getrandbits(63)).rows)[:TELLING_ROWS]
    whole = check(rows, TELLING_WORK)
    tells = _tells(rows, whole)
    # A task that tells nothing of coincidences is worth fewer draws.
    for count in random.choices(EXAMPLE_COUNTS, k=DRAWS_A_TASK if tells else 2):
        drawn = random.sample(range(len(rows)), min(count, len(rows)))
        rules = {code: {piece[drawn[0]].output for piece in whole[code].pieces} for code in CODES}
        yield lesson([rows[at] for at in drawn], rules if tells and count < len(rows) else None)


def _tells(rows: Sequence[Example], found: Mapping[str, Finding]) -> bool:
    """Rows that have no cut, such as dates in another format, do not show where a piece is."""
    if not all(finding.complete for finding in found.values()):
        return False
    if any(finding.holds for finding in found.values()):
        return True
    return any(Cuts(spell(rows), Budget(WORK)).copied_pieces())


def raw_lesson(examples: Sequence[Example]) -> Lesson:
    """Without hints. `occurs` has the exact check's alignment, which only the loss may see."""
    encoded, spelling = encode(examples, hints=False), spell(examples)
    for _, spans in Cuts(spelling, Budget(WORK)).copied_pieces():
        for number, aligned in enumerate(encoded.occurs):
            example = min(number, len(examples) - 1)  # The last is repeated to make three.
            source, output = spelling.inputs[example], spelling.outputs[example]
            for start, end in spans[example]:
                for at in occurrences(output[start:end], source):
                    np.fill_diagonal(aligned[start:end, at : at + end - start], True)
    broken = np.full((len(CODES), encoded.outputs.shape[1]), UNKNOWN, np.int8)
    return Lesson(encoded, [finding.holds for finding in check(examples).values()], broken)


def by_size(each: Lesson) -> tuple[int, int]:
    """Batches of about one size waste little on padding. Coarse, so that they stay mixed."""
    _, m, n = each.encoded.occurs.shape
    return m // 8, n // 24


def collate(some: Sequence[Lesson]) -> list[Tensor]:
    """The network's five arrays, then `holds` [b, 5] and `broken` [b, 5, m]."""
    batch = stack([each.encoded for each in some])
    broken = np.full((len(some), len(CODES), batch.outputs.shape[2]), UNKNOWN, np.int8)
    for padded, each in zip(broken, some, strict=True):
        padded[:, : each.broken.shape[1]] = each.broken
    holds = np.array([each.holds for each in some], np.int64)
    given = batch.inputs, batch.positions, batch.outputs, batch.flags, batch.occurs
    return [torch.from_numpy(array) for array in (*given, holds, broken)]
