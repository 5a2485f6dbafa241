"""Learns outputs such as `1.2M` and `6'2"`, where the number chooses its own units."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from likeso.language.operators.numbers.format_rules import NumberFormat, formats_for
from likeso.language.operators.numbers.intervals import Interval
from likeso.language.operators.numbers.unit_formats import format_compound, format_scaled
from likeso.language.operators.numbers.units import unit_of_kind
from likeso.language.operators.numbers.written import Aligned, Written, aligned_numbers
from likeso.language.operators.rules import IT, Choice, Step, inverse, step
from likeso.language.tree import call

# One suffix in all the examples is more often a fixed unit, which has to pay for its constant.
ONE_SUFFIX_SHOWN = Choice("one suffix shown", 2.6)
BYTES_IN_THOUSANDS = Choice("bytes in thousands", 0.3)
PLACES_BY_SUFFIX = Choice("places by suffix", 1.5)

_COUNTING_LADDERS = ["_ K M B T", "_ k M B T", "_ K M bn tn", "_ k m bn tn", "_ k m b t"]
_COUNTING_LADDERS += ["_ thousand million billion trillion", "_ K M G T", "_ k M G T"]
_BYTE_LADDERS = ["B KB MB GB TB PB", "B kB MB GB TB PB", "B KiB MiB GiB TiB PiB", "_ K M G T"]
_BYTE_LADDERS += ["bytes KB MB GB TB PB", "Bytes KB MB GB TB PB", "b kb mb gb tb pb"]
_COMPOUNDS = [
    ("length", ("ft", "in"), 12),
    ("mass", ("lb", "oz"), 16),
    ("mass", ("st", "lb"), 14),
    ("angle", ("°", "arcmin", "arcsec"), 60),
    ("angle", ("°", "arcmin"), 60),
]
_HEMISPHERE = re.compile(r"( ?)([NSEW])(?!\w)")


def _ladders(words: set[str]) -> Iterator[tuple[list[str], int, Choice | None]]:
    """The usual run of suffixes that has these words, with its ratio. `_` is no suffix."""
    counting = next((each for each in _COUNTING_LADDERS if words <= set(each.split())), None)
    sizes = next((each for each in _BYTE_LADDERS if words <= set(each.split())), None)
    if counting:
        yield counting.split(), 1000, None
    if sizes and (not counting or "G" in words):
        yield sizes.split(), 1024, None
        yield sizes.split(), 1000, BYTES_IN_THOUSANDS


def _formats_by_rung(rungs: list[list[Written]]) -> Iterator[list[NumberFormat]]:
    """A format for each suffix: the same for all but the first, or else one of its own."""
    scaled = [written for rung in rungs[1:] for written in rung]
    shared = formats_for(scaled, significant_too=True)
    for format in shared:
        if rungs[0] and not all(map(format.writes, rungs[0])):
            yield from ([plain, *[format] * len(rungs[1:])] for plain in formats_for(rungs[0])[:1])
        else:
            whole = format._replace(format=re.sub(r"\.[0#*~]+", "", format.format))
            yield [format if rungs[0] else whole, *[format] * len(rungs[1:])]
    own = {index: formats_for(rung) for index, rung in enumerate(rungs) if rung}
    if len(own) > 1 and all(own.values()):
        nearest = [own[min(own, key=lambda index: abs(index - at))] for at in range(len(rungs))]
        rounding = [min(each, key=lambda one: "*" in one.format) for each in nearest]
        yield [each._replace(choices=(*each.choices, PLACES_BY_SUFFIX)) for each in rounding]


@inverse(format_scaled)
def _with_a_suffix(wanted: Sequence[str]) -> Iterator[tuple[Step, list[Interval | None]]]:
    for each, shown in (aligned_numbers(tuple(wanted)) or [[]])[0]:
        words = {written.word or "_" for written in shown}
        for ladder, ratio, choice in _ladders(words) if words != {"_"} else ():
            rungs = [[one for one in shown if (one.word or "_") == word] for word in ladder]
            if not any(rungs[1:]) or any(abs(one.value) < 1 for rung in rungs[1:] for one in rung):
                continue
            spaced = any(
                out[one.stop :][:1] == " "
                for out, one in zip(wanted, each, strict=True)
                if one and one.word
            )
            suffixes = ["" if word == "_" else " " * spaced + word for word in ladder]
            for formats in _formats_by_rung(rungs):
                texts = [
                    ";".join(side + suffix for side in format.format.split(";"))
                    for format, suffix in zip(formats, suffixes, strict=True)
                ]
                goals = [one and _unscaled(one, ladder, ratio, formats) for one in each]
                expr = call("format_scaled", formats[1].rounded(IT), ratio, *texts)
                lone = ONE_SUFFIX_SHOWN if len(words) == 1 else None
                if not formats[1].marks and (ratio == 1000 or not formats[1].places.digits):
                    yield step(expr, choice, lone, *formats[1].choices), goals


def _unscaled(
    written: Written, ladder: list[str], ratio: int, formats: list[NumberFormat]
) -> Interval:
    rung = ladder.index(written.word or "_")
    return formats[rung].allows(written).times(Decimal(ratio) ** rung)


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
        goals: list[Interval | None] = []
        for output, *row in zip(outputs, *(part.each for part in parts), strict=True):
            larger = sum(
                abs(one.value) * ratio**power
                for power, one in enumerate(row[::-1])
                if one and power
            )
            goal = row[-1] and format.allows(row[-1]).plus(Decimal(larger))
            if goal and (
                "-" in row[0].frame or (letters and output.startswith(endings[1], row[-1].stop))
            ):
                goal = goal.times(Decimal(-1))
            goals.append(goal and goal.counted_in(unit))
        last = ";".join(format.format + each for each in endings)
        yield step(call("format_compound", IT, ratio, *leading, last), *format.choices), goals
