"""The grammar prior: what each choice in a program costs, in nats.

The names are also the generator's vocabulary. Add new ones at the end: a network that was
trained without them ignores them.
"""

from functools import cache
from typing import NamedTuple

from likeso.language.operators.time.calendar import FIELDS

PATTERNS = {
    "mark": 0.5,  # One character, such as ",".
    "space": 0.6,
    "separator": 0.6,  # Several, such as ", ".
    "label": 1.4,  # A word with its separator, such as "id: ".
    "letter": 3.0,  # One letter or digit as a delimiter.
    "digits": 0.7,
    "letters": 0.9,
    "word": 1.0,
    "number": 0.9,
    "alphanumeric": 1.1,
    "phrase": 1.3,
    "uppercase": 1.3,
    "lowercase": 1.6,
    "capitalized": 1.4,
    "spaces": 0.8,
    "nonspaces": 1.3,
    "symbols": 1.8,
    "email": 0.4,
    "either": 1.8,  # One of two or three characters.
    "context": 2.2,  # A separator with the kind of character beside it.
    "width": 2.0,  # So many digits, or so many capitals.
    "form": 2.4,  # The shape of the whole piece.
}
INDICES = {"first": 0.0, "last": 0.2, "second": 0.6, "second last": 0.9, "on": 1.0, "back": 1.4}
FAMILIES = ("literal", "class", "regex")

_POSITIONS = {
    "edge": 0.0,
    "offset": 2.2,
    "offset back": 2.4,
    **{f"{edge} {name}": cost for edge in ("before", "after") for name, cost in PATTERNS.items()},
    **{f"{family} {name}": cost for family in FAMILIES for name, cost in INDICES.items()},
}
_SELECTORS = {
    **{f"{verb} {name}": cost for verb in ("split", "match") for name, cost in PATTERNS.items()},
    **{f"{verb} {name}": cost for verb in ("split", "match") for name, cost in INDICES.items()},
}

COSTS = {
    "constant": 0.6,
    "copy": 2.0,
    "whole": 0.0,
    "between": 0.8,
    "fields": 1.2,
    "after start": 1.0,
    "before stop": 1.3,
    "in field": 1.0,
    "length": 1.3,
    "initial": 0.3,
    **_SELECTORS,
    **{f"inner {name}": cost for name, cost in _SELECTORS.items()},
    **{f"{side} {name}": cost for side in ("start", "stop") for name, cost in _POSITIONS.items()},
    # Around a copy
    "trim": 0.4,
    "upper": 0.8,
    "lower": 0.8,
    "title": 0.9,
    "capitalize": 1.3,
    "swap_case": 2.5,
    "pad": 2.0,
    # Rewrites of a whole column
    "remove": 1.8,
    "replace": 2.0,
    "keep": 2.0,
    "of class": 0.2,
    "of word": 2.5,
    "brackets": 2.5,
    "squeeze": 1.0,
    "words": 2.6,
    "accents": 1.0,
    "initials": 2.0,
    "each field": 3.5,
    "affix": 1.5,
    "chunks": 4.0,
    "reverse": 4.5,
    "join": 2.0,
    # Numbers
    "number": 3.0,
    "one of several": 1.5,
    "counted back": 0.3,
    "decimal comma": 1.0,
    "scale": 1.5,
    "scale oddly": 3.0,
    "shift": 4.0,
    "round": 1.5,
    "round_down": 2.0,
    "round_up": 2.6,
    "step of one": 0.0,
    "step of five": 0.7,
    "odd step": 2.0,
    "long step": 1.2,
    "bucket": 1.0,
    "bucket gap": 0.2,
    "odd gap": 1.5,
    "bucket offset": 1.2,
    "odd offset": 2.5,
    "fixed places": 0.0,
    "some places": 1.0,
    "all places": 0.5,
    "places as written": 0.8,
    "sign before symbol": 0.5,
    "bracketed": 1.0,
    "zero padded": 0.8,
    "space padded": 1.0,
    "grouped": 0.8,
    "unseen": 1.5,  # A padding or a grouping that no example shows.
    "unseen rounding": 1.5,
    "places vary": 0.0,
    "like the input": -0.5,
    # Dates
    "date": 3.0,
    "day first": 0.1,
    "month first": 0.0,
    "year first": 1.0,
    "bare date": 1.5,
    "several formats": 0.3,
    "refuted order": 6.0,
    "later date": 1.5,
    "one field": 0.5,
    "odd order": 2.0,
    "mixed padding": 1.2,
    "rare field": 2.5,
    **{f"field {name}": {"m": 2.0, "s": 2.0, "DDD": 0.7}.get(name, 0.0) for name in [*FIELDS][:30]},
    "padded field": 0.0,
    "plain field": 0.0,
    "odd hour": 2.0,
    "other language": 1.5,
    # Whole programs
    "branch": 5.0,
    "fallback": 0.0,
    "lookup": 9.0,
}
_BITS = {name: 1 << index for index, name in enumerate(COSTS)}


class Prior(NamedTuple):
    """The cost of some choices, and a bit for each of them."""

    cost: float
    tags: int

    def plus(self, other: "Prior") -> "Prior":
        return Prior(self.cost + other.cost, self.tags | other.tags)


@cache
def prior(*names: str) -> Prior:
    """The prior of these choices together. Empty names are skipped."""
    chosen = [name for name in names if name]
    return Prior(sum(COSTS[name] for name in chosen), sum(_BITS[name] for name in set(chosen)))


@cache
def index_name(n: int) -> str:
    named = {0: "first", -1: "last", 1: "second", -2: "second last"}
    return named.get(n, "on" if n > 0 else "back")
