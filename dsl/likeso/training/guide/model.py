"""The guide's network, and its loss."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from likeso.training.fitting import Config
from likeso.training.guide.data import Lesson
from likeso.training.vocabulary import ones_at, places

# A rule starts out with about this log odds, which is what a rare one keeps.
FIRST_LOGIT = -4.0
# To miss a rule costs a wrong answer or a slow one, and to run one in vain only a moment.
WEIGHT_OF_USE = 3.0


class Guide(nn.Module):
    """Gives each rule the log of the probability that the right program uses it on a view."""

    def __init__(self, measures: int, tags: int, rules: int, config: Config) -> None:
        super().__init__()
        self.tags, self.rules = tags, rules
        self.layers = nn.Sequential(
            nn.Dropout(config.dropout),
            nn.Linear(measures + tags, config.hidden),
            nn.ReLU(),
            nn.Dropout(config.dropout),
            nn.Linear(config.hidden, config.hidden),
            nn.ReLU(),
            nn.Linear(config.hidden, rules),
        )

    def logits(self, measures: Tensor, tags: Tensor) -> Tensor:
        """[views, measures] and [views, tags] to [views, rules]."""
        found: Tensor = self.layers(torch.cat([measures, tags], 1)) + FIRST_LOGIT
        return found

    def forward(self, measures: Tensor, tags: Tensor) -> Tensor:
        return -nn.functional.softplus(-self.logits(measures, tags))


def collate(
    tags: Mapping[str, int], rules: Mapping[str, int], lessons: Sequence[Lesson]
) -> list[Tensor]:
    return [
        torch.tensor([each.measures for each in lessons]),
        places([each.tags for each in lessons], tags),
        places([each.rules for each in lessons], rules),
        places([each.used for each in lessons], rules),
    ]


def loss(model: Guide, measures: Tensor, tags: Tensor, offered: Tensor, used: Tensor) -> Tensor:
    count = len(measures)
    logits = model.logits(measures, ones_at(tags, count, model.tags))
    wanted, counted = ones_at(used, count, model.rules), ones_at(offered, count, model.rules)
    weight = counted * (1 + (WEIGHT_OF_USE - 1) * wanted)
    return (
        nn.functional.binary_cross_entropy_with_logits(logits, wanted, weight, reduction="sum")
        / count
    )
