"""The judge's network, and its loss."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from likeso.training.fitting import Config
from likeso.training.judge.data import Verdict


class Judge(nn.Module):
    """Judges each group of rows, and the whole table from the worst that any group shows."""

    def __init__(self, signs: int, config: Config) -> None:
        super().__init__()
        size = config.hidden
        self.encode = nn.Sequential(
            nn.Dropout(config.dropout / 2),
            nn.Linear(signs, size),
            nn.ReLU(),
            nn.Dropout(config.dropout),
            nn.Linear(size, size // 2),
            nn.ReLU(),
        )
        self.row = nn.Linear(size // 2, 1)
        self.whole = nn.Sequential(
            nn.Linear(size // 2 + 1, size // 2), nn.ReLU(), nn.Linear(size // 2, 1)
        )

    def groups(self, signs: Tensor) -> Tensor:
        """[groups, signs] to [groups, hidden + 1], which ends with the log odds of being wrong."""
        hidden = self.encode(signs)
        return torch.cat([hidden, self.row(hidden)], -1)

    def table(self, worst: Tensor) -> Tensor:
        """[..., hidden + 1] to [..., 1], the log odds that no row is wrong."""
        right: Tensor = self.whole(worst) - worst[..., -1:]
        return right

    def forward(self, signs: Tensor) -> tuple[Tensor, Tensor]:
        groups = self.groups(signs)
        return groups[:, -1], self.table(groups.amax(0))


def collate(verdicts: Sequence[Verdict]) -> list[Tensor]:
    """All groups in one list, each with the index of its table."""
    tables = np.repeat(np.arange(len(verdicts)), [len(each.wrong) for each in verdicts])
    columns = [np.concatenate(column) for column in zip(*verdicts, strict=True)]
    return [torch.from_numpy(each) for each in (*columns, tables)]


def _worst(values: Tensor, tables: Tensor) -> Tensor:
    """[groups, n] to [tables, n]."""
    empty = values.new_zeros(int(tables[-1]) + 1, values.shape[1])
    index = tables[:, None].expand_as(values)
    return empty.scatter_reduce(0, index, values, "amax", include_self=False)


def loss(model: Judge, signs: Tensor, wrong: Tensor, tables: Tensor) -> Tensor:
    groups, wrong = model.groups(signs.float()), wrong.float()
    # A table of many groups counts for more than one of few, but not in proportion.
    weights = tables.bincount()[tables] ** -0.5
    each = binary_cross_entropy_with_logits(groups[:, -1], wrong, weights / weights.mean())
    right = _worst(wrong[:, None], tables) == 0
    whole = binary_cross_entropy_with_logits(model.table(_worst(groups, tables)), right.float())
    return each + whole
