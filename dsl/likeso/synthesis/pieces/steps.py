"""Rounding and buckets, in plain numbers. Both numbers and times are learned with these."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from likeso.synthesis.prior import Prior, prior

ROUNDINGS = ("round", "round_down", "round_up")
THROUGH = r"\s?(?:[-–—~,;<]{1,2}|\.{2,3}|(?<=\s)[^\W\d]{1,7}(?=\s))\s?"
"""A regex for what stands between the ends of a range."""


class Bucket(NamedTuple):
    """One end is the value, rounded; the other end is a fixed distance from it."""

    rounding: str
    step: Decimal
    start: Decimal
    width: Decimal
    prior: Prior


def buckets(
    low: Decimal, high: Decimal, unit: Decimal, usual_steps: Iterable[Decimal]
) -> Iterator[Bucket]:
    """The ways to get a range. `unit` is the least difference that its ends can show."""
    width, usual = high - low, sorted(usual_steps)
    wider = [step for step in usual if width < step <= 2 * width][:2]
    for step in dict.fromkeys([width, width + unit, *wider]):
        gap = "" if step == width else "bucket gap" if step == width + unit else "odd gap"
        for rounding, end in ("round_down", low), ("round_up", high):
            start = (end % step + step) % step
            offset = "bucket offset" if start in (step / 2, unit) else "odd offset"
            tags = ("" if step in usual else "odd step", offset if start else "")
            yield Bucket(rounding, step, start, width, prior("bucket", rounding, gap, *tags))
