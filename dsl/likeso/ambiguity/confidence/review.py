"""The review: one row for each kind of row that no example shows, riskiest first."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from likeso.ambiguity.confidence.signs import Signs
from likeso.ambiguity.differences.aspects import ASPECTS, Place, Trait, clause
from likeso.ambiguity.differences.survey import Difference
from likeso.ambiguity.rivals.witnesses import LEAST_DISSENT
from likeso.language.printer import show_value
from likeso.language.tree import Row
from likeso.result import MOST_KINDS, Kind
from likeso.rows import is_blank
from likeso.synthesis.synthesize import Hypothesis

# Where fewer rows than this share are like an example, and the others have more values than there
# is room to show, the text is free: it makes a kind only at a high risk.
FREE_SHARE, FREE_RISK = 0.5, 0.1
# What the program copies whole or never looks at makes a kind only at this risk.
UNSEEN_RISK = 0.03
# A further kind of one difference, such as one more mark, counts for this much of the last.
AGAIN = 0.6


class _Candidate(NamedTuple):
    cause: Hashable
    """What it has in common with kinds that differ from it only in a value."""
    difference: str
    members: set[int]


def _is_free(difference: Difference) -> bool:
    return difference.usual < FREE_SHARE and difference.values > MOST_KINDS


class Reviewer:
    def __init__(
        self, best: Hypothesis, signs: Signs, objections: Mapping[Row, str], counts: Counter[Row]
    ) -> None:
        self.best, self.signs, self.objections, self.counts = best, signs, objections, counts
        ranked = enumerate(signs.comparison.differences)
        # What sets a row apart from most of the table says more than what most rows share.
        self.differences = sorted(
            ranked, key=lambda pair: (pair[1].usual < FREE_SHARE, ASPECTS[pair[1].aspect])
        )
        self.free = {
            each.aspect.place
            for each in signs.comparison.differences
            if each.aspect.trait in (Trait.GIST, Trait.MARKS) and _is_free(each)
        }

    def kinds(self, risks: Sequence[float], doubted: Sequence[int]) -> tuple[Kind, ...]:
        """`risks` has one for each group. The `doubted` groups make a kind in any case."""
        groups, members = self.signs.groups, self.signs.members
        left = {group: list(own) for group, own in enumerate(groups)}
        scores, in_doubt = dict(enumerate(risks)), set(doubted)
        taken, kinds, causes = set[int](), list[Kind](), Counter[Hashable]()
        discounted = Counter[int]()
        while scores and len(kinds) < MOST_KINDS:
            group = doubted[0] if doubted and not kinds else max(scores, key=scores.__getitem__)
            left[group] = [index for index in left[group] if index not in taken]
            found = left[group] and self._kind(left[group], group, risks[group], group in in_doubt)
            if not found:
                del scores[group]
            elif discounted[group] < causes[found.cause]:
                discounted[group] = causes[found.cause]
                scores[group] = risks[group] * AGAIN ** discounted[group]
            else:
                own = found.members - taken
                size = sum(self.counts[row] for index in own for row in members[index])
                kinds.append(Kind(members[left[group][0]][0], size, found.difference, risks[group]))
                taken |= own
                causes[found.cause] += 1
        return tuple(sorted(kinds, key=lambda kind: -kind.risk))

    def _kind(self, own: list[int], group: int, risk: float, doubted: bool) -> _Candidate | None:
        """The kind of a group's first row: the first thing that can be said against it."""
        signs, index = self.signs, own[0]
        rows, examples = signs.comparison.rows, signs.comparison.examples
        others, row = range(examples, len(rows)), rows[index]
        if reason := self.objections.get(row):
            alike = {at for at in others if self.objections.get(rows[at]) == reason}
            return _Candidate("objection", reason, alike)
        if not self.best.on(row) and not is_blank(row) and all(map(self.best.on, rows[:examples])):
            alike = {at for at in others if not self.best.on(rows[at]) and not is_blank(rows[at])}
            return _Candidate("no value", "it gets no value, and every example gets one", alike)
        masks, more_telling = signs.comparison.masks, 0
        for bit, each in self.differences:
            if masks[index] >> bit & 1 and self._counts(each, risk):
                value, listed = next(pair for pair in each.rows.items() if index in pair[1])
                words = clause(each.aspect, each.subject, value, each.text(index))
                alike = {at for at in listed if at == index or not masks[at] & more_telling}
                return _Candidate((each.aspect, each.subject), words, alike)
            # What most rows have must not hide a rare flaw in one of them.
            more_telling |= (each.aspect.trait is Trait.UNTIDY and not _is_free(each)) << bit
        if rivals := [each for each in signs.dissent[group] if each.mass >= LEAST_DISSENT]:
            split = (g for g, against in enumerate(signs.dissent) if rivals[0] in against)
            alike = {at for g in split for at in signs.groups[g]}
            other = show_value(rivals[0].on(row))
            return _Candidate("rival", f"another program that fits gives {other}", alike)
        if doubted:
            alike = set(others)
            return _Candidate("unproven", "the examples are too few to vouch for it", alike)
        return None

    def _counts(self, difference: Difference, risk: float) -> bool:
        trait, place = difference.aspect
        if trait is Trait.LABEL and difference.usual < FREE_SHARE and difference.values > 2:
            return False  # It is one of the table's values, such as a first name, and no label.
        if trait is Trait.UNTIDY and not _is_free(difference):
            return True  # A stray space is a flaw even in free text.
        is_common_word = trait is Trait.WORDS and place is not Place.READ
        if is_common_word or place in self.free or _is_free(difference):
            return risk >= FREE_RISK
        copied = place is Place.OUTPUT and self.signs.comparison.copies_whole
        return risk >= UNSEEN_RISK or not (copied or place is Place.INPUT)
