"""Learns outputs in several units at once, such as `6 ft 2 in` or an angle in minutes."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.format_rules import NumberFormat, formats_for
from likeso.language.operators.numbers.intervals import Interval
from likeso.language.operators.numbers.unit_formats import format_compound
from likeso.language.operators.numbers.units import unit_of_kind
from likeso.language.operators.numbers.written import Aligned, Written, aligned_numbers
from likeso.language.operators.rules import IT, Step, inverse, step
from likeso.language.tree import call

# The kind, the units, and how many of each make the one before.
_COMPOUNDS = [
    ("length", ("ft", "in"), 12),
    ("mass", ("lb", "oz"), 16),
    ("mass", ("st", "lb"), 14),
    ("angle", ("°", "arcmin", "arcsec"), 60),
    ("angle", ("°", "arcmin"), 60),
]
_HEMISPHERE = lazy_re(r"( ?)([NSEW])(?!\w)")


@inverse(format_compound)
def _in_several_units(wanted: Sequence[str]) -> Iterator[tuple[Step, list[Interval | None]]]:
    reading = (aligned_numbers(tuple(wanted)) or [[]])[0]
    taken = 0
    for start in range(len(reading) - 1):
        is_open = start >= taken and reading[start].shown[0].word
        for kind, names, ratio in _COMPOUNDS if is_open else ():
            parts = reading[start : start + len(names)]
            words = [part.shown[0].word.rstrip("NSEW-") for part in parts]
            units = [unit_of_kind(word, kind) for word in words]
            found = tuple(unit.name if unit else "" for unit in units)
            if found == names or (found == (*names[:-1], "") and not words[-1]):
                yield from _compound(wanted, parts, words[-1], Decimal(ratio), names[-1])
                taken = start + len(names)
                break


def _compound(
    outputs: Sequence[str], parts: list[Aligned], last_word: str, ratio: Decimal, unit: str
) -> Iterator[tuple[Step, list[Interval | None]]]:
    first = [part.shown[0] for part in parts]
    end = outputs[0].index(last_word, first[-1].stop) + len(last_word)
    between = [outputs[0][left.stop : right.start] for left, right in pairwise(first)]
    options = [formats_for(part.shown) for part in parts]
    ending = outputs[0][first[-1].stop : end]
    if not all(options) or re.search("[#?;]", "".join(between)):
        return
    leading = [
        each[0].format.partition(".")[0] + text
        for each, text in zip(options, between, strict=False)
    ]
    hemisphere = _HEMISPHERE.match(outputs[0], end) if unit.startswith("arc") else None
    letters = ("NS" if hemisphere[2] in "NS" else "EW") if hemisphere else ""
    endings = [ending + hemisphere[1] + letter for letter in letters] if hemisphere else [ending]
    for format in options[-1]:
        if format.places.marks.endswith(("*", "~")):
            continue
        goals = [
            _whole_amount(output, list(filter(None, row)), format, ratio, endings[1:])
            for output, *row in zip(outputs, *(part.each for part in parts), strict=True)
        ]
        goals = [goal and goal.counted_in(unit) for goal in goals]
        last = ";".join(format.format + each for each in endings)
        yield step(call("format_compound", IT, ratio, *leading, last), *format.choices), goals


def _whole_amount(
    output: str, parts: list[Written], last: NumberFormat, ratio: Decimal, negative: list[str]
) -> Interval | None:
    """What one output allows, in its last unit. `negative` is any ending that makes it so."""
    if not parts:
        return None
    larger = Decimal(0)
    for part in parts[:-1]:
        larger = (larger + abs(part.value)) * ratio
    goal = last.allows(parts[-1]).plus(larger)
    is_below_zero = "-" in parts[0].frame or output.startswith(tuple(negative), parts[-1].stop)
    return goal.times(Decimal(-1)) if is_below_zero else goal
