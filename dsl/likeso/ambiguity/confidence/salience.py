"""What a row's new marks or words are like. A new `(` says more than a new apostrophe."""

from typing import NamedTuple

from likeso.ambiguity.differences.aspects import Plain, Trait
from likeso.ambiguity.differences.survey import Difference
from likeso.language.characters import WORD_OR_NUMBER

LONGEST_SHORT_WORD = 3

_IN_NAMES = frozenset("'’-.&")
_SETTING_APART = frozenset('([{<|/;?#*†%"')


class Salience(NamedTuple):
    is_slight: bool = False
    """A mark that names have, or a short word such as `Jr` or `www`."""
    stands_apart: bool = False
    """A mark that starts an aside, or a word at one end of its text."""
    is_known: bool = False
    """Whether the examples' inputs have it too, though not in this place."""


def salience(difference: Difference, given: str) -> Salience:
    """`given` has the examples' inputs, in lower case."""
    value, (row, *_) = next(iter(difference.rows.items()))
    if not isinstance(value, str) or isinstance(value, Plain):
        return Salience()
    if difference.aspect.trait in (Trait.MARKS, Trait.EDGE):
        mark = value.strip()
        return Salience(mark in _IN_NAMES, mark in _SETTING_APART, bool(mark) and mark in given)
    if difference.aspect.trait is Trait.WORDS:
        words = WORD_OR_NUMBER.findall(str(difference.text(row)).lower())
        at_an_end = bool(words[1:]) and value in (words[0], words[-1])
        return Salience(len(value) <= LONGEST_SHORT_WORD, at_an_end, value in given)
    return Salience()
