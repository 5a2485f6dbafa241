"""The judge's network, and its loss."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from likeso.training.fitting import Config
from likeso.training.judge.data import Verdict

MOST_GROUPS = 32


class Judge(nn.Module):
    """Judges each row, and the whole from the worst that any row shows."""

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

    def forward(self, signs: Tensor) -> tuple[Tensor, Tensor]:
        """[..., rows, signs] to the log odds that each row is wrong, and that none is."""
        hidden = self.encode(signs)
        wrong = self.row(hidden)  # [..., rows, 1]
        worst = torch.cat([hidden, wrong], -1).amax(-2)
        return wrong[..., 0], self.whole(worst) - worst[..., -1:]


def collate(verdicts: Sequence[Verdict]) -> list[Tensor]:
    """Each task's rows are repeated to one length, which leaves their worst as it is."""
    orders = [np.resize(np.argsort(~each.wrong, kind="stable"), MOST_GROUPS) for each in verdicts]
    return [
        torch.from_numpy(
            np.stack([each.signs[order] for each, order in zip(verdicts, orders, strict=True)])
        ),
        torch.from_numpy(
            np.stack([each.wrong[order] for each, order in zip(verdicts, orders, strict=True)])
        ),
    ]


def loss(model: Judge, signs: Tensor, wrong: Tensor) -> Tensor:
    rows, whole = model(signs.float())
    each = binary_cross_entropy_with_logits(rows, wrong.float())
    return each + binary_cross_entropy_with_logits(whole[:, 0], (~wrong.any(1)).float())
