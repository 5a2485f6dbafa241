"""The tags that a network knows: those that its lessons have often enough."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import torch
from torch import Tensor

RAREST_SHARE = 4e-4
"""Of the lessons."""


def vocabulary(lessons: Sequence[Iterable[str]]) -> dict[str, int]:
    counts = Counter(tag for lesson in lessons for tag in set(lesson))
    kept = sorted(tag for tag, count in counts.items() if count >= RAREST_SHARE * len(lessons))
    return {tag: index for index, tag in enumerate(kept)}


def places(tags: Sequence[Iterable[str]], known: Mapping[str, int]) -> Tensor:
    """Where the ones stand in [things, known tags], laid flat. That takes far less memory."""
    size = len(known)
    found = [row * size + known[tag] for row, own in enumerate(tags) for tag in own if tag in known]
    return torch.tensor(found, dtype=torch.int32)


def ones_at(flat: Tensor, rows: int, size: int) -> Tensor:
    ones = torch.zeros(rows * size, device=flat.device)
    return ones.index_fill(0, flat.long(), 1).view(rows, size)
