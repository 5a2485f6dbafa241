"""The ways in which a row can differ from every example, and the words for each."""

from collections.abc import Hashable
from enum import Enum
from typing import NamedTuple

from likeso.language.printer import show, show_value
from likeso.language.tree import Expr, Name, Text


class Place(Enum):
    """Where a difference lies."""

    READ = "the text that is read"
    BESIDE = "beside the part that is taken"
    TAKEN = "the part that is taken"
    REWRITTEN = "the text that is rewritten"
    OUTPUT = "the output"
    INPUT = "the input"


class Trait(Enum):
    """What differs, as a clause over a `place`, a `subject`, and a row's `value` and `text`."""

    WAY = "it takes a branch of the program that no example takes"
    FILLED = "it has something in {subject}, which is blank in every example"
    BLANK = "{subject} is blank, as in no example"
    WORDS = "{place} has the word {value}, which no example has there"
    NEAR = "its number, {text}, is nearer to the limit of {subject} than any example's"
    MORE = "it has more {subject} than any example"
    FEWER = "it has fewer {subject} than any example"
    SIGN = "a number that is worked with is {value}, as in no example"
    MARKS = "{place} has {value}, which no example has there"
    EDGE = "{value} stands {subject} the part that is taken, as in no example"
    CHARACTERS = "{place} has {value}, as in no example"
    ACCENTS = "{place} has accented or foreign letters, as in no example"
    UNTIDY = "{place} is untidy as in no example, with {value}"
    LACKS = "{place} lacks {value}, which every example has there"
    SHORT = "{place}, {text}, has a shorter number than any example"
    ITEMS = "a list that is worked on has {value}, as in no example"
    COUNT = "a step finds {value} {subject}, as in no example"
    CHANGE = "a step {value} its text, as in no example"
    GIST = "{place}, {text}, is laid out as in no example"
    CLOCK = "a date or time that is read has {value}, as in no example"
    NEIGHBOUR = "no example has a word like {text} {subject} the part that is taken"
    LABEL = "{value} stands {subject} the part that is taken, and in no example"
    OTHER_CELL = "{subject} is {value}, and is something else in every example"
    OUTLINE = "{place}, {text}, has another number of words than in any example"
    CASE = "{place}, {text}, has its capitals elsewhere than in any example"
    SIZE = "no example works with a number of the size of {text}"
    ZEROS = "a number in {place} {value}, as in no example"
    WIDTH = "{place}, {text}, has more or fewer digits or capitals than in any example"


class Aspect(NamedTuple):
    trait: Trait
    place: Place


_LOOKS = (
    Trait.MARKS, Trait.CHARACTERS, Trait.LACKS, Trait.GIST, Trait.OUTLINE, Trait.CASE, Trait.WIDTH
)  # fmt: skip
_OF_TEXTS = (Place.READ, Place.TAKEN, Place.REWRITTEN, Place.OUTPUT, Place.INPUT)
_PLACES = dict.fromkeys(_LOOKS, _OF_TEXTS) | {
    Trait.WAY: (Place.READ,),
    Trait.FILLED: (Place.READ, Place.INPUT),
    Trait.BLANK: (Place.READ,),
    Trait.WORDS: (Place.READ, Place.REWRITTEN, Place.OUTPUT),
    Trait.NEAR: (Place.READ,),
    Trait.MORE: (Place.BESIDE,),
    Trait.FEWER: (Place.BESIDE,),
    Trait.SIGN: (Place.READ,),
    Trait.EDGE: (Place.BESIDE,),
    Trait.ACCENTS: (Place.REWRITTEN,),
    Trait.UNTIDY: (Place.TAKEN, Place.OUTPUT),
    Trait.SHORT: (Place.OUTPUT,),
    Trait.ITEMS: (Place.READ,),
    Trait.COUNT: (Place.REWRITTEN,),
    Trait.CHANGE: (Place.REWRITTEN,),
    Trait.CLOCK: (Place.READ,),
    Trait.NEIGHBOUR: (Place.BESIDE,),
    Trait.LABEL: (Place.BESIDE,),
    Trait.OTHER_CELL: (Place.INPUT,),
    Trait.SIZE: (Place.READ,),
    Trait.ZEROS: (Place.READ, Place.OUTPUT),
}
ASPECTS = {
    aspect: rank
    for rank, aspect in enumerate(
        Aspect(trait, place) for trait in Trait for place in _PLACES[trait]
    )
}
"""Each with its rank: a row's first difference is the one that says the most to a reader."""


class Plain(str):
    """A value that is words of our own, and so is not put in quotes."""


_MOST_NAMED = 3
_LONGEST_NAMED = 30
_MARKS = {
    " ": "spaces", ",": "commas", ";": "semicolons", ":": "colons", ".": "full stops", "\t": "tabs",
    "-": "hyphens", "_": "underscores", "/": "slashes", '"': "quotes", "\n": "line breaks",
}  # fmt: skip
_KINDS = {"A": "capitals", "a": "lower-case letters", "9": "digits", " ": "a space"}


def clause(aspect: Aspect, subject: str, value: Hashable, text: object) -> str:
    values = sorted(map(_words, value)) if isinstance(value, frozenset) else [_words(value)]
    if aspect.trait in (Trait.CHARACTERS, Trait.LACKS) and isinstance(value, frozenset):
        values = sorted(_KINDS.get(each) or _words(each) for each in value)
    named = " and ".join(values[:_MOST_NAMED])
    own = str(text) if len(str(text)) <= _LONGEST_NAMED else f"{str(text)[:_LONGEST_NAMED]}…"
    return aspect.trait.value.format(
        place=aspect.place.value, subject=subject, value=named, text=show_value(own)
    )


def plural(pattern: Expr) -> str:
    """A constant pattern in the plural: `commas`, `runs of digits`."""
    if isinstance(pattern, Text):
        mark = pattern.value.strip() or pattern.value
        return _MARKS.get(mark) or f"copies of {show(pattern)}"
    return f"{'runs' if isinstance(pattern, Name) else 'matches'} of {show(pattern)}"


def _words(value: object) -> str:
    return value if isinstance(value, Plain) else show_value(str(value))
