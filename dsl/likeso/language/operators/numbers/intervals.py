"""What an example allows of a number: `2.5` may be anything that rounds to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar

from likeso.language.operators.numbers.exact import EXACT, plain_number


def digits_of(value: Decimal) -> int:
    """How many digits it has, without the zeros at either end."""
    return len(value.normalize(EXACT).as_tuple().digits) if value else 0


@dataclass(frozen=True, slots=True)
class Interval:
    """The numbers from `low` to `high`. Unless it says otherwise, both ends are in it."""

    holds: ClassVar[type] = Decimal

    low: Decimal
    high: Decimal
    has_low: bool = True
    has_high: bool = True
    unit: str = ""
    """The word that the output has after the number, which hints at how it was computed."""

    @staticmethod
    def exactly(value: Decimal, unit: str = "") -> "Interval":
        return Interval(value, value, unit=unit)

    @staticmethod
    def around(value: Decimal, step: Decimal, unit: str = "") -> "Interval":
        """What rounds to the value, where a half goes away from zero."""
        half = step / 2
        return Interval(value - half, value + half, value > 0, value < 0, unit)

    def __contains__(self, value: Decimal) -> bool:
        if self.low < value < self.high:
            return True
        return (self.has_low and value == self.low) or (self.has_high and value == self.high)

    @property
    def middle(self) -> Decimal:
        """For one made by `exactly` or `around`, the number as it was written."""
        return self.low if self.low == self.high else (self.low + self.high) / 2

    @property
    def width(self) -> Decimal:
        return self.high - self.low

    @property
    def digits(self) -> int:
        """How many digits it pins down: the more, the less a fit can be chance."""
        if self.low == self.high:
            return digits_of(self.low)
        return max(0, self.middle.adjusted() - self.width.adjusted() + 1) if self.middle else 0

    def counted_in(self, unit: str) -> "Interval":
        return Interval(self.low, self.high, self.has_low, self.has_high, unit)

    def plus(self, amount: Decimal) -> "Interval":
        return Interval(self.low + amount, self.high + amount, self.has_low, self.has_high)

    def times(self, factor: Decimal) -> "Interval":
        """The factor is not zero."""
        return self._between(self.low * factor, self.high * factor)

    def over(self, divisor: Decimal) -> "Interval":
        """The divisor is not zero."""
        return self._between(self.low / divisor, self.high / divisor)

    def dividing(self, dividend: Decimal) -> "Interval":
        """The dividend over each of its numbers, none of which is zero."""
        return self._between(dividend / self.low, dividend / self.high)

    def _between(self, from_low: Decimal, from_high: Decimal) -> "Interval":
        if from_low <= from_high:
            return Interval(from_low, from_high, self.has_low, self.has_high)
        return Interval(from_high, from_low, self.has_high, self.has_low)

    def meet(self, other: "Interval") -> "Interval | None":
        """The numbers in both, if there are any."""
        low, high = max(self.low, other.low), min(self.high, other.high)
        has_low, has_high = low in self and low in other, high in self and high in other
        return Interval(low, high, has_low, has_high) if low < high or has_low else None

    def shortest(self) -> Decimal:
        """The number in it with the fewest digits, and of those the nearest to its middle."""
        if self.low == self.high:
            return plain_number(self.low)
        if Decimal(0) in self:
            return Decimal(0)
        middle = self.middle
        if middle not in self:  # The ends are so near that it was rounded to one of them.
            middle = EXACT.divide(EXACT.add(self.low, self.high), 2)
        unit = Decimal(1).scaleb(max(abs(self.low), abs(self.high)).adjusted())
        while (nearest := EXACT.quantize(middle, unit)) not in self:
            unit = unit.scaleb(-1)
        return plain_number(nearest)


@dataclass(frozen=True, slots=True)
class Directly:
    """An interval that a number must be in as it is. No solver tries to bring one there."""

    holds: ClassVar[type] = Decimal

    interval: Interval

    def __contains__(self, value: Decimal) -> bool:
        return value in self.interval


def all_within(values: Iterable[Decimal], wanted: Sequence[Interval]) -> bool:
    return all(map(Interval.__contains__, wanted, values))


def shared_part(intervals: Iterable[Interval]) -> Interval | None:
    """The numbers in all of them. It stops at the first that leaves none."""
    common = None
    for interval in intervals:
        common = interval if common is None else common.meet(interval)
        if common is None:
            break
    return common


def digits_shown(values: Sequence[Decimal], wanted: Sequence[Interval]) -> int:
    """The evidence for a rule that fits. A value that comes twice adds none."""
    return sum(goal.digits for goal in dict(zip(values, wanted, strict=True)).values())
