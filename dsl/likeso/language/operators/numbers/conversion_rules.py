"""Learns the conversion of a bare number, whose unit only the outputs can tell."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from itertools import permutations
from math import log10

from likeso.language.operators.numbers.arithmetic_rules import (
    THIN_EVIDENCE,
    power_between,
    unconfirmed,
)
from likeso.language.operators.numbers.conversion import convert, converted
from likeso.language.operators.numbers.intervals import Interval, all_within, digits_shown
from likeso.language.operators.numbers.units import COUNT, Unit, units_of, units_spelled
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.tree import call

UNIT_NAMED = Choice("unit that the output names", 0.0)
RARER_UNIT = Choice("rarer unit", 0.15)
KNOWN_FACTOR = Choice("known factor", 2.8)

# With no unit named, only the commonest units of these kinds are tried: the more factors there
# are, the likelier one is to fit by chance.
_COMMONEST = {
    "length": 9, "mass": 7, "volume": 9, "area": 6, "speed": 4, "time": 5, "calendar time": 2,
    "binary data": 5, "angle": 2, "pressure": 5, "energy": 2, "power": 2,
}  # fmt: skip
# How many digits the outputs must pin down, for an unnamed conversion to be tried.
_DIGITS_TO_TRY = 3
# Picking one of the known factors is like choosing a constant of this many digits.
_DIGITS_OF_A_FACTOR = 2
# A larger number is not tried as a temperature.
_HOTTEST = 10_000
# Floats only find the factors worth checking, and must miss none.
_FLOAT_SLACK = 1e-9


@cache
def _known_factors() -> tuple[list[float], list[tuple[Unit, Unit]]]:
    """In order of size. Powers of ten are left to `multiply`."""
    found: dict[float, tuple[Unit, Unit]] = {}
    for kind, count in _COMMONEST.items():
        for source, target in permutations(units_of(kind)[:count], 2):
            factor = float(f"{float(source.size) / float(target.size):.12g}")
            if log10(factor) % 1:
                found.setdefault(factor, (source, target))
    factors = sorted(found)
    return factors, [found[factor] for factor in factors]


def _converts(
    source: Unit, target: Unit, values: Sequence[Decimal], wanted: Sequence[Interval]
) -> bool:
    return all_within((converted(value, source, target) for value in values), wanted)


def _unnamed(source: Unit, target: Unit, thin: Choice | None) -> Step:
    """A whole factor, such as 60, does not tell which units it is between."""
    factor = source.size / target.size
    if source.zero != target.zero or 1 not in (factor.numerator, factor.denominator):
        expr = call("convert", IT, source.name, target.name)
    elif factor > 1:
        expr = call("multiply", IT, factor.numerator)
    else:
        expr = call("divide", IT, factor.denominator)
    return step(expr, KNOWN_FACTOR, thin)


@solver(convert)
def _to_the_unit_named(values: Sequence[Decimal], wanted: Sequence[Interval]) -> Iterator[Step]:
    targets = units_spelled(wanted[0].unit) if wanted[0].unit else ()
    if not targets or all_within(values, wanted):
        return
    thin = THIN_EVIDENCE if wanted[0].width and digits_shown(values, wanted) < 2 else None
    for target in targets if any(goal.middle for goal in wanted) else ():
        for rank, source in enumerate(units_of(target.kind) if target.kind != COUNT else ()):
            if _converts(source, target, values, wanted):
                expr = call("convert", IT, source.name, target.name)
                yield step(expr, UNIT_NAMED, *[RARER_UNIT] * rank, thin)
                break


@solver(convert)
def _by_a_known_factor(values: Sequence[Decimal], wanted: Sequence[Interval]) -> Iterator[Step]:
    evidence = digits_shown(values, wanted)
    if evidence + (not wanted[0].width) < _DIGITS_TO_TRY or all_within(values, wanted):
        return
    several = len(set(values)) > 1
    thin = unconfirmed(evidence - _DIGITS_OF_A_FACTOR + several)
    value, goal = max(zip(values, wanted, strict=True), key=lambda pair: abs(pair[0]))
    power = power_between(value, goal.middle)
    if all(abs(v.scaleb(power) - g.middle) < g.width for v, g in zip(values, wanted, strict=True)):
        return  # The outputs just cut digits off, which a factor such as 1/101 would mimic.
    pairs = list(permutations(units_of("temperature"), 2)) if abs(value) < _HOTTEST else []
    if value and (several or not goal.width or evidence > _DIGITS_TO_TRY):
        factors, units = _known_factors()
        ratios = goal.over(value)
        first = bisect_left(factors, float(ratios.low) * (1 - _FLOAT_SLACK))
        pairs += units[first : bisect_right(factors, float(ratios.high) * (1 + _FLOAT_SLACK))]
    for source, target in pairs:
        if _converts(source, target, values, wanted):
            yield _unnamed(source, target, thin)
