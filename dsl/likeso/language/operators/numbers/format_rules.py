"""Learns the format that wrote a number, and what the number could then have been."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.arithmetic import significant
from likeso.language.operators.numbers.formats import INDIAN_GROUPS, format_number
from likeso.language.operators.numbers.intervals import Directly, Interval, digits_of
from likeso.language.operators.numbers.written import (
    LONGEST_WRITTEN,
    Written,
    aligned_numbers,
)
from likeso.language.operators.rules import IT, Choice, Step, inverse, step
from likeso.language.tree import Expr, call

# Where the examples fit both, a format that keeps all decimals is safer than one that rounds.
ALL_PLACES = Choice("all places", -0.3)
FIXED_PLACES = Choice("fixed places", 0.3)
NO_PLACES = Choice("no places", 1.3)
ALWAYS_AS_MANY = Choice("as many places by chance", 0.6)
PLACES_AS_WRITTEN = Choice("places as written", 0.7)
SOME_PLACES = Choice("some places", 1.0)
SIGNIFICANT_DIGITS = Choice("significant digits", 0.8)
ZERO_PADDED = Choice("zero padded", 0.8)
SPACE_PADDED = Choice("space padded", 1.0)
GROUPED = Choice("grouped", 0.3)
UNSEEN_GROUPING = Choice("unseen grouping", 2.3)
INDIAN_GROUPING = Choice("indian grouping", 0.5)
WRITES_DECIMAL_COMMA = Choice("writes a decimal comma", 0.6)
DOTS_BETWEEN_GROUPS = Choice("only dots between groups", 1.5)
PERCENT_SIGN = Choice("percent sign", -0.6)
OWN_SIGNS = Choice("own signs", 0.5)

_CENT_PLACES = 2
_SPACE_ALIGNED = lazy_re(r" *[0-9]+\.[0-9]* *")


class Places(NamedTuple):
    """The part of a format after the point."""

    marks: str
    choices: tuple[Choice, ...]
    digits: int = 0
    """How many significant digits the number is first rounded to, if it is."""


class NumberFormat(NamedTuple):
    format: str
    marks: tuple[str, ...]
    """The decimal and the group mark, as far as they are not the usual ones."""
    places: Places
    choices: tuple[Choice, ...]

    def rounded(self, value: Expr) -> Expr:
        return call("significant", value, self.places.digits) if self.places.digits else value

    def of(self, value: Expr) -> Expr:
        return call("format_number", self.rounded(value), self.format, *self.marks)

    def writes(self, written: Written) -> bool:
        value, digits = written.value, self.places.digits
        value = significant(value, digits) if digits else value
        return format_number(value, self.format, *self.marks) == written.text

    def allows(self, written: Written) -> Interval:
        """The numbers that it writes so."""
        if self.places.digits and written.value:
            last_place = written.value.adjusted() + 1 - self.places.digits
        elif self.places.marks.endswith(("*", "~")):
            return Interval.exactly(written.value, written.word)
        else:
            last_place = int(written.power or 0) - len(self.places.marks)
        return Interval.around(written.value, Decimal(1).scaleb(last_place), written.word)


def _places_for(shown: Sequence[Written], significant_too: bool) -> Iterator[Places]:
    fewest, most = min(each.places for each in shown), max(each.places for each in shown)
    padded = [each.places for each in shown if each.places > _places_needed(each)]
    least = "0" * max(padded, default=0)
    by_chance = fewest == most > 0 and (len(shown) > 1 or most == _CENT_PLACES or bool(padded))
    yield Places(least + "*", (ALWAYS_AS_MANY if by_chance else ALL_PLACES,))
    if fewest == most:
        yield Places("0" * most, (FIXED_PLACES if most else NO_PLACES,))
    if most and not shown[0].power:
        yield Places("~", (PLACES_AS_WRITTEN,))
    if most > len(least):
        yield Places(least.ljust(most, "#"), (SOME_PLACES,))
    if significant_too and not shown[0].power and any(each.value for each in shown):
        digits = max(digits_of(each.value) + each.places - _places_needed(each) for each in shown)
        yield Places("~" if padded else "*", (SIGNIFICANT_DIGITS,), max(digits, 1))


def _places_needed(written: Written) -> int:
    digits = written.value.as_tuple().digits
    zeros = len(digits) - len(bytes(digits).rstrip(b"\0"))
    return max(0, written.places - zeros) if written.value else 0


def _wholes_for(shown: Sequence[Written]) -> Iterator[tuple[str, str, tuple[Choice, ...]]]:
    """The part of a format before the point, with its group mark."""
    grouped = [each.groups for each in shown if each.groups != each.whole]
    padded = [each.whole for each in shown if each.whole[0] == "0" and each.whole[1:]]
    if any(re.search(r",\d\d,", groups) for groups in grouped):
        yield INDIAN_GROUPS, ",", (GROUPED, INDIAN_GROUPING)
    elif grouped:
        yield "#,##0", grouped[0][-4], (GROUPED,)
    elif padded:
        yield "0" * len(padded[0]), ",", (ZERO_PADDED,)
    else:
        yield "0", ",", ()
        if shown[0].frame.strip("-+_%") and not any(each.point == "," for each in shown):
            yield "#,##0", ",", (UNSEEN_GROUPING,)


def _frame_for(shown: Sequence[Written]) -> str:
    """The sides of a format, with `_` for the digits. An unseen side is like the other."""
    above = next((each.frame for each in shown if each.value > 0), "")
    below = next((each.frame for each in shown if each.value < 0), "")
    above = above or re.sub("[-−()]", "", shown[0].frame)
    usual = "-" + above.replace("+", "")
    if "+" not in above:
        return above if below in ("", usual) else f"{above};{below}"
    zero = next((f";{each.text}" for each in shown if not each.value and "+" not in each.text), "")
    return f"{above};{below or usual}{zero}"


def _power_for(shown: Sequence[Written]) -> str:
    """People who write `E-03` write `E+03`."""
    powers = [each.power for each in shown if each.power]
    if not powers:
        return ""
    width = min(len(power.lstrip("+-")) for power in powers)
    signed = "+" in "".join(powers) or (width > 1 and all("-" in power for power in powers))
    return max(each.power_mark for each in shown) + "+" * signed + "0" * width


def formats_for(shown: Sequence[Written], significant_too: bool = False) -> list[NumberFormat]:
    """The formats that write each of these numbers as it stands, the likeliest first."""
    frame, power = _frame_for(shown), _power_for(shown)
    point = next((each.point for each in shown if each.point), ".")
    shared = (OWN_SIGNS,) * (";" in frame) + (WRITES_DECIMAL_COMMA,) * (point == ",")
    if "%" in frame:
        shared += (PERCENT_SIGN,)
    if point == "," and not any(each.places for each in shown):
        shared += (DOTS_BETWEEN_GROUPS,)
    found = []
    for whole, group, choices in _wholes_for(shown):
        marks = (point, group) if group != "," else (point,) * (point == ",")
        for places in _places_for(shown, significant_too):
            digits = whole + (places.marks and "." + places.marks) + power
            made = (*shared, *choices, *places.choices)
            format = NumberFormat(frame.replace("_", digits), marks, places, made)
            if all(map(format.writes, shown)):
                found.append(format)
    return sorted(found, key=lambda format: sum(choice.cost for choice in format.choices))


@inverse(format_number, significant)
def _numbers_as_written(
    wanted: Sequence[str],
) -> Iterator[tuple[Step, Sequence[Interval | Directly | None]]]:
    """Significant digits are rare, and are looked for only where an output has one number."""
    done = set()
    for reading in aligned_numbers(tuple(wanted)):
        for each, shown in reading:
            if each not in done:
                done.add(each)
                yield from _with_goals(each, formats_for(shown, significant_too=len(reading) == 1))


def _with_goals(
    each: Sequence[Written | None], formats: list[NumberFormat]
) -> Iterator[tuple[Step, Sequence[Interval | Directly | None]]]:
    for format in formats:
        made = step(format.of(IT), *format.choices)
        goals = [written and format.allows(written) for written in each]
        # Where another format fits, `~` is only for the decimals of a number that was just read.
        if PLACES_AS_WRITTEN in format.choices and format is not formats[0]:
            yield made, [goal and Directly(goal) for goal in goals]
        else:
            yield made, goals


@inverse(format_number)
def _aligned_on_the_point(wanted: Sequence[str]) -> Iterator[tuple[Step, list[Interval]]]:
    first = wanted[0]
    if len(first) > LONGEST_WRITTEN or not all(map(_SPACE_ALIGNED.fullmatch, wanted)):
        return
    if any(" " in output for output in wanted):
        whole, _, fraction = first.partition(".")
        format = f"{'?' * (len(whole) - 1)}0.{'?' * len(fraction)}"
        unit = Decimal(1).scaleb(-len(fraction))
        goals = [Interval.around(Decimal(output), unit) for output in wanted]
        yield step(call("format_number", IT, format), SPACE_PADDED), goals
