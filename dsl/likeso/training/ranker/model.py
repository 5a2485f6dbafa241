"""The ranker's network, and its loss."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from likeso.synthesis.generator import plain
from likeso.training.fitting import Config
from likeso.training.ranker.data import MOST_NODES, Lesson
from likeso.training.vocabulary import ones_at, places

# Holds the correction near zero unless the data asks for more, so the prior rules elsewhere.
RESTRAINT = 1e-3
SCALE = 4
"""Corrections are several nats, and a new layer gives far less."""
MEMBERS = 4
"""Where the lessons say little, each network decides by chance, and their mean hardly at all."""


class Member(nn.Module):
    """Scores each piece from its own features, and from the best that its task's pieces show."""

    def __init__(self, measures: int, tags: int, config: Config) -> None:
        super().__init__()
        size = config.hidden
        self.encode = nn.Sequential(
            nn.Dropout(config.dropout / 2),
            nn.Linear(measures + tags, size),
            nn.ReLU(),
            nn.Dropout(config.dropout),
            nn.Linear(size, size),
            nn.ReLU(),
        )
        self.share = nn.Linear(size, size // 4)
        self.decode = nn.Sequential(
            nn.Linear(size + size // 4, size), nn.ReLU(), nn.Linear(size, 1)
        )

    def forward(self, measures: Tensor, tags: Tensor, task: Tensor | None = None) -> Tensor:
        """[pieces, measures] and [pieces, tags] to [pieces]. In a batch, `task` is [pieces]."""
        own = self.encode(torch.cat([measures, tags], 1))  # [pieces, hidden]
        shared = self.share(own)
        if task is None:
            context = shared.amax(0, keepdim=True).expand_as(shared)
        else:
            index = task[:, None].expand_as(shared)
            best = torch.zeros_like(shared).scatter_reduce(
                0, index, shared, "amax", include_self=False
            )
            context = best[task]
        correction: Tensor = SCALE * self.decode(torch.cat([own, context], 1))[:, 0]
        return correction


class Ranker(nn.Module):
    def __init__(self, measures: int, tags: int, config: Config) -> None:
        super().__init__()
        self.tags = tags
        self.members = nn.ModuleList(Member(measures, tags, config) for _ in range(MEMBERS))

    def forward(self, measures: Tensor, tags: Tensor) -> Tensor:
        return torch.stack([member(measures, tags) for member in self.members]).mean(0)


def collate(known: Mapping[str, int], lessons: Sequence[Lesson]) -> list[Tensor]:
    sizes = [len(each.measures) for each in lessons]
    offsets = np.cumsum([0, *sizes])
    edges = [
        np.column_stack(
            [table[:, 0] + offsets[index], np.full(len(table), 2 * index + side), table[:, 1:]]
        )
        for index, each in enumerate(lessons)
        for side, table in enumerate((each.fitting, each.right))
    ]
    measures = np.concatenate([each.measures for each in lessons])
    arrays = [
        measures,
        places([tags for each in lessons for tags in each.tags], known).numpy(),
        plain(measures.astype(np.float32)),
        np.repeat(np.arange(len(lessons)), sizes),
        np.concatenate(edges),  # [edges, 4]: piece, graph, from, to
        np.zeros(len(lessons), np.float32),
    ]
    return list(map(torch.from_numpy, arrays))


def log_right(scores: Tensor, edges: Tensor, tasks: int) -> Tensor:
    """[pieces] to [tasks]: the log probability of the right programs."""
    weights = scores.double().clamp(-60, 40).exp()
    graphs = weights.new_zeros(2 * tasks, MOST_NODES, MOST_NODES)
    graphs = graphs.index_put((edges[:, 1], edges[:, 2], edges[:, 3]), weights[edges[:, 0]], True)
    # The weight of all paths to the last node solves z = Wz + last, and W is triangular.
    last = weights.new_zeros(len(graphs), MOST_NODES, 1)
    last[:, -1] = 1
    paths = torch.linalg.solve_triangular(-graphs, last, upper=True, unitriangular=True)
    totals = paths[:, 0, 0].clamp_min(1e-300).log()
    right: Tensor = totals[1::2] - totals[::2]
    return right.float()


def loss(
    model: Ranker,
    measures: Tensor,
    tags: Tensor,
    prior: Tensor,
    task: Tensor,
    edges: Tensor,
    slots: Tensor,
) -> Tensor:
    """Each member learns by itself, and only their corrections are averaged."""
    given = measures.float(), ones_at(tags, len(measures), model.tags), task
    corrections = [member(*given) for member in model.members]
    each = [
        RESTRAINT * own.square().mean() - log_right(prior + own, edges, len(slots)).mean()
        for own in corrections
    ]
    return torch.stack(each).mean()
