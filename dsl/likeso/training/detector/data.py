"""An endless stream of labelled batches. A step's batch depends only on the seed and the step."""

from collections.abc import Iterator, Sequence
from random import Random

import torch
from torch import Tensor
from torch.utils.data import Dataset

from likeso.ambiguity.properties import check
from likeso.language.tree import Example
from likeso.networks.detector_encoding import encode, stack
from likeso.networks.spelling import informative
from likeso.training.detector.config import Config
from likeso.training.detector.recipe import recipe, varied_style
from likeso.training.tasks import generate_task

# One example is the easiest case, and three also stand in for more.
_EXAMPLE_COUNTS = (1, 2, 2, 2, 3, 3, 3, 3)
# A column task costs several times as much to generate as to draw from.
_DRAWS_A_TASK = 3


def labels(examples: Sequence[Example]) -> list[bool]:
    return [finding.holds for finding in check(examples).values()]


def realistic(random: Random) -> Iterator[list[Example]]:
    """Rows of generated column tasks, and the recipe in other styles."""
    while True:
        rows = informative(generate_task(random.getrandbits(63)).rows)
        for count in random.choices(_EXAMPLE_COUNTS, k=_DRAWS_A_TASK):
            yield random.sample(rows, min(count, len(rows)))
        yield informative(recipe(random, varied_style(random, random.choice(_EXAMPLE_COUNTS))))


class Batches(Dataset[tuple[list[Tensor], Tensor]]):
    def __init__(self, config: Config) -> None:
        self.config = config

    def __getitem__(self, step: int) -> tuple[list[Tensor], Tensor]:
        config = self.config
        random = Random(f"train {config.seed} {step}")
        real = realistic(random)
        groups = [
            next(real) if random.random() < config.realistic else recipe(random)
            for _ in range(config.batch)
        ]
        batch = stack([encode(group, hints=config.hints) for group in groups])
        return list(map(torch.from_numpy, batch)), torch.tensor(list(map(labels, groups))).long()
