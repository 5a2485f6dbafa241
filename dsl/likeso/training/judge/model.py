"""The judge's network, and its loss.

Each way in which a row differs from the examples is a hazard, and hazards add up: the chance of
being right is `exp(-sum)`. One small network weighs every aspect, so what it learns of rarity and
variety on the common aspects holds for the rare ones.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from likeso.ambiguity.confidence.signs import PER_ASPECT
from likeso.ambiguity.differences.aspects import ASPECTS, Place, Trait
from likeso.training.fitting import Config
from likeso.training.judge.data import Lesson

OF_ASPECTS = len(ASPECTS) * PER_ASPECT
# Before training, a hazard is about e to this power.
FIRST_HAZARD = -3.5
MOST_HAZARD = 12.0
MEMBERS = 4
"""From different starts, networks agree on generated tasks and differ on real ones."""


class Seen(NamedTuple):
    """A group differs in few aspects, so only those are worked on."""

    has: Tensor
    """[groups, aspects]"""
    others: Tensor
    """[groups, other signs]"""
    group: Tensor
    """[differences]"""
    aspect: Tensor
    facts: Tensor
    """[differences, PER_ASPECT]"""


class Member(nn.Module):
    def __init__(self, signs: int, config: Config) -> None:
        super().__init__()
        size, others = config.hidden, signs - OF_ASPECTS
        names = [[*(t is a.trait for t in Trait), *(p is a.place for p in Place)] for a in ASPECTS]
        self.names = nn.Buffer(torch.tensor(names).float())
        self.name = nn.Linear(len(names[0]), size)
        self.facts = nn.Linear(PER_ASPECT, size)
        self.context = nn.Linear(others + len(ASPECTS), size)
        self.drop = nn.Dropout(config.dropout)
        self.hazard = nn.Linear(size, 2)
        self.rest = nn.Sequential(nn.Linear(others, size), nn.ReLU(), nn.Linear(size, 2))

    def forward(self, seen: Seen) -> Tensor:
        """[groups, aspects + 1, 2]: hazards for the group, and for the whole table.

        The last comes from the other signs alone, such as dissent.
        """
        has, others, group, aspect, facts = seen
        context = self.context(self.drop(torch.cat([others, has], -1)))  # [groups, hidden]
        hidden = (self.name(self.names)[aspect] + self.facts(facts) + context[group]).relu()
        own = torch.zeros_like(has)[..., None].repeat(1, 1, 2)
        own[group, aspect] = softplus(self.hazard(hidden) + FIRST_HAZARD)
        return torch.cat([own, softplus(self.rest(others) + FIRST_HAZARD)[:, None]], 1)


class Judge(nn.Module):
    def __init__(self, signs: int, config: Config) -> None:
        super().__init__()
        self.members = nn.ModuleList(Member(signs, config) for _ in range(MEMBERS))

    def hazards(self, signs: Tensor) -> Tensor:
        """[groups, signs] to [members, groups, aspects + 1, 2]."""
        facts = signs[:, :OF_ASPECTS].reshape(-1, len(ASPECTS), PER_ASPECT)
        group, aspect = facts[..., 0].nonzero().unbind(1)
        seen = Seen(facts[..., 0], signs[:, OF_ASPECTS:], group, aspect, facts[group, aspect])
        return torch.stack([member(seen) for member in self.members])

    def forward(self, signs: Tensor) -> tuple[Tensor, Tensor]:
        """The log odds that each group is wrong, and that none is."""
        hazards = self.hazards(signs)
        worst = hazards[..., 1].amax(1, keepdim=True)
        return _odds(hazards[..., 0]).mean(0), -_odds(worst).mean(0)


def _odds(hazards: Tensor) -> Tensor:
    """[..., hazards] to the log odds that one of them strikes."""
    total = hazards.sum(-1) + 1e-4
    return total + (1 - (-total.clamp(max=MOST_HAZARD)).exp()).log()


def collate(lessons: Sequence[Lesson]) -> list[Tensor]:
    """All groups in one list, each with the index of its table."""
    tables = np.repeat(np.arange(len(lessons)), [len(each.wrong) for each in lessons])
    columns = [np.concatenate(column) for column in zip(*lessons, strict=True)]
    return [torch.from_numpy(each) for each in (*columns, tables)]


def _worst(values: Tensor, tables: Tensor) -> Tensor:
    """[groups, n] to [tables, n]."""
    empty = values.new_zeros(int(tables[-1]) + 1, values.shape[1])
    index = tables[:, None].expand_as(values)
    return empty.scatter_reduce(0, index, values, "amax", include_self=False)


def loss(model: Judge, signs: Tensor, wrong: Tensor, tables: Tensor) -> Tensor:
    """Each member learns by itself, and only their answers are averaged."""
    each = [_loss(hazards, wrong.float(), tables) for hazards in model.hazards(signs.float())]
    return torch.stack(each).mean()


def _loss(hazards: Tensor, wrong: Tensor, tables: Tensor) -> Tensor:
    # A table of many groups counts for more than one of few, but not in proportion.
    weights = tables.bincount()[tables] ** -0.5
    each = binary_cross_entropy_with_logits(_odds(hazards[..., 0]), wrong, weights / weights.mean())
    any_wrong = _worst(wrong[:, None], tables)[:, 0] > 0
    whole = _odds(_worst(hazards[..., 1], tables))
    return each + binary_cross_entropy_with_logits(whole, any_wrong.float())
