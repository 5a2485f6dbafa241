"""Compares rows with the examples, trait by trait, and notes which rows differ in which."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from likeso.ambiguity.differences.aspects import Aspect

# Of the new marks or words at one place, this many are each a difference of their own.
MOST_APART = 6

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Difference:
    """One aspect of one part of the program, in which some rows are like no example."""

    aspect: Aspect
    subject: str
    text: Callable[[int], object]
    """What was looked at in a row."""
    rows: Mapping[Hashable, list[int]]
    """Those rows, by the value that they have."""
    usual: float
    """The share of the table that is like an example in this."""
    share: float
    """The share of the table that has the commonest of these rows' values."""
    variety: int
    """How many values the examples have shown."""
    values: int
    """How many more the table has."""


class Survey:
    """The first rows are the examples. Each row stands for as many as its weight says."""

    def __init__(self, examples: int, weights: Sequence[int]) -> None:
        self.examples, self.weights = examples, weights
        self._total = sum(weights)
        self.differences: list[Difference] = []
        self.masks = [0] * len(weights)
        """For each row, a bit for each of the differences that it has."""

    def of(
        self, owners: Sequence[int], keys: Iterable[Key | None], texts: Sequence[object] = ()
    ) -> "Observed[Key]":
        """Takes note of one thing about each of some rows. `None` stands for nothing to note.

        `texts` are what the keys were made from, for a reader.
        """
        rows: defaultdict[Any, list[int]] = defaultdict(list)
        for owner, key in zip(owners, keys, strict=True):
            rows[key].append(owner)
        rows.pop(None, None)
        return Observed(self, rows, lambda row: texts[bisect_left(owners, row)] if texts else "")

    def add(
        self,
        aspect: Aspect,
        subject: str,
        text: Callable[[int], object],
        rows: dict[Any, list[int]],
        variety: int,
        apart: int = 0,
    ) -> None:
        """The commonest values stand `apart`, and the others make one difference together."""
        weigh, masks = self.weights.__getitem__, self.masks
        sizes = {value: sum(map(weigh, own)) for value, own in rows.items()}
        usual = 1 - sum(map(weigh, set().union(*rows.values()))) / self._total
        values = sorted(rows, key=lambda value: (-sizes[value], value)) if apart else list(rows)
        for some in filter(None, [*([value] for value in values[:apart]), values[apart:]]):
            bit = 1 << len(self.differences)
            for value in some:
                for row in rows[value]:
                    masks[row] |= bit
            share = min(max(map(sizes.__getitem__, some)) / self._total, 1)
            own = {value: rows[value] for value in some}
            self.differences.append(
                Difference(aspect, subject, text, own, usual, share, variety, len(rows))
            )


class Observed(Generic[Key]):
    """Rows grouped by a key, so that a trait is worked out once for each key."""

    def __init__(
        self, survey: Survey, rows: dict[Key, list[int]], text: Callable[[int], object]
    ) -> None:
        self.survey, self.rows, self.text = survey, rows, text
        self.shown = [key for key, own in rows.items() if own[0] < survey.examples]
        self.unshown = [key for key, own in rows.items() if own[0] >= survey.examples]

    def compare(self, aspect: Aspect, trait: Callable[[Key], Hashable], subject: str = "") -> None:
        """Notes the rows with a value that no example has; or, for sets, with such a member."""
        if not (self.shown and self.unshown):
            return
        shown: set[Any] = set(map(trait, self.shown))
        values: list[Any] = list(map(trait, self.unshown))
        if isinstance(values[0], frozenset):
            members = frozenset[str]().union(*shown)
            self.note(aspect, [value - members or None for value in values], len(shown), subject)
        else:
            self.note(aspect, [None if v in shown else v for v in values], len(shown), subject)

    def compare_members(self, aspect: Aspect, trait: Callable[[Key], frozenset[str]]) -> None:
        """Notes the rows with each member that no example has. A common one may have a rule."""
        shown = set(map(trait, self.shown))
        members, rows = frozenset[str]().union(*shown), dict[str, list[int]]()
        for key in self.unshown if shown else ():
            for member in trait(key) - members:
                rows.setdefault(member, []).extend(self.rows[key])
        if rows:
            self.survey.add(aspect, "", self.text, rows, len(shown), MOST_APART)

    def note(
        self, aspect: Aspect, new: Iterable[Hashable], variety: int, subject: str = ""
    ) -> None:
        """`new` has what is new about each unshown key, or `None`."""
        rows: dict[Hashable, list[int]] = {}
        for key, value in zip(self.unshown, new, strict=True):
            if value is not None:
                rows.setdefault(value, []).extend(self.rows[key])
        if rows:
            self.survey.add(aspect, subject, self.text, rows, variety)
