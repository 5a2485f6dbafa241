"""Large, skewed tables: nearly all rows are usual, and a few are not.

The judge learns from these which rare rows go wrong and which are only different.
"""

from collections.abc import Sequence

from likeso.training.tasks import FAMILIES, Task, draw_task, exceptions, wild_text
from likeso.training.tasks.dice import Dice, Family

ROW_COUNTS = {40: 2, 80: 3, 150: 3, 300: 2}
SMALL_ROW_COUNTS = {6: 1, 9: 2, 12: 2, 20: 1}

WILD_FAMILIES: dict[Family, float] = {
    exceptions.amounts: 5,
    exceptions.measures: 4,
    exceptions.lengths_of_time: 3,
    exceptions.shifted_dates: 3,
    exceptions.short_years: 1,
    exceptions.two_figures: 3,
    exceptions.graded: 2,
    exceptions.optional_columns: 3,
    wild_text.people: 6,
    wild_text.titles_with_tails: 7,
    wild_text.keyed_values: 8,
    wild_text.long_records: 7,
    wild_text.short_forms: 2,
    wild_text.encoded: 3,
    wild_text.handles: 3,
    wild_text.lists: 5,
    wild_text.repeated_keys: 3,
    wild_text.rare_tails: 14,
    wild_text.mostly_clean: 6,
}
"""Intents that are met in real tables, with about their percentage of the large ones."""
_FAMILIES = {family: 0.4 * weight for family, weight in FAMILIES.items()} | WILD_FAMILIES

_NAME_QUIRKS = (
    "O'{0}", "{0}-{1}", "Mc{0}", "St. {0}", "{0}'s", "{0} {1}", "de {0}", "{0}é", "{0} & {1}",
    "{2}",
)  # fmt: skip
_WORD_QUIRKS = ("{0}-{1}", "{0}2", "{0}'s", "{2}")


class SkewedDice(Dice):
    """Odd rows are rare, a few words are common, and now and then one is spelled oddly."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.quirks = self.pick(0, 0.01, 0.02, 0.05)
        self.skew = self.pick(1, 1, 3)

    def oddity(self) -> float:
        return self.pick(0.01, 0.02, 0.02, 0.04, 0.08, 0.2, 0.4)

    def word(self, pool: Sequence[str]) -> str:
        word = pool[int(len(pool) * self.random() ** self.skew)]
        if not (self.chance(self.quirks) and word.isalpha()) or word.isupper():
            return word
        quirk = self.choice(_NAME_QUIRKS if word[0].isupper() else _WORD_QUIRKS)
        return quirk.format(word, self.choice(pool), word.upper())


def generate_large_task(seed: int) -> Task:
    return draw_task(SkewedDice(seed), _FAMILIES, ROW_COUNTS)


def generate_wild_task(seed: int) -> Task:
    """The intents of large tables on a few rows, where the odd ones are not rare."""
    return draw_task(Dice(seed), WILD_FAMILIES, SMALL_ROW_COUNTS)
