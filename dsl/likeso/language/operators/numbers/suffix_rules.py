"""Learns outputs such as `1.2M` and `1.5 KB`, where the size of the number picks a suffix."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from likeso.language.operators.numbers.format_rules import NumberFormat, formats_for
from likeso.language.operators.numbers.intervals import Interval
from likeso.language.operators.numbers.unit_formats import format_scaled
from likeso.language.operators.numbers.written import Written, aligned_numbers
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
