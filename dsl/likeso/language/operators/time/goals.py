"""What an example allows of a date: the parts of it that the output shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import ClassVar

from likeso.language.operators.failure import Failure
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.reading import year_from
from likeso.language.operators.time.sightings import dates_in, orders_in

ONE_DAY = timedelta(days=1)
_ATTRIBUTE_OF_PART = {"M": "month", "d": "day", "H": "hour", "m": "minute", "s": "second"}
_LENGTH_OF_PART = {
    "S": timedelta(milliseconds=1),
    "s": timedelta(seconds=1),
    "m": timedelta(minutes=1),
    "H": timedelta(hours=1),
    "d": ONE_DAY,
}


@dataclass(frozen=True)
class KnownParts:
    """The moments that have the known parts of `shown`, where `E` is the weekday."""

    holds: ClassVar[type] = Moment

    shown: Moment

    def __contains__(self, value: Moment) -> bool:
        when, known, zone = self.shown
        for part in known:
            if part in "yMd" and part not in value.known:
                return False
            name = _ATTRIBUTE_OF_PART.get(part)
            if name and getattr(when, name) != getattr(value.when, name):
                return False
        apart = when.year - value.when.year
        return (
            ("y" not in known or not (apart % 100 if "c" in known else apart))
            and ("S" not in known or when.microsecond // 1000 == value.when.microsecond // 1000)
            and ("E" not in known or when.weekday() == value.when.weekday())
            and (zone is None or zone == value.zone)
        )

    @cached_property
    def unit(self) -> timedelta | None:
        """The length of its finest part, if that is a day or less."""
        known = self.shown.known
        return next((size for part, size in _LENGTH_OF_PART.items() if part in known), None)

    @property
    def is_vague(self) -> bool:
        """A single part, such as an hour, is easily hit by chance."""
        return len(self.shown.known.rstrip("cz")) < 2

    def start_near(self, near: datetime) -> datetime:
        """Where it starts, with the parts that it lacks chosen so as to be close to a time."""
        when, known, _ = self.shown
        try:
            if "y" in known and "c" not in known:
                return when
            if "y" in known:
                return when.replace(year=year_from(near.year - 50, when.year))
            if "M" in known:
                return when.replace(year=near.year + round((near.month - when.month) / 12))
            return when + round((near - when) / ONE_DAY) * ONE_DAY
        except (ValueError, OverflowError):
            return when


def all_allowed(values: Sequence[Moment], wanted: Sequence[KnownParts]) -> bool:
    return all(map(KnownParts.__contains__, wanted, values))


def changed_to_fit(
    change: Callable[[Moment], Moment], values: Sequence[Moment], wanted: Sequence[KnownParts]
) -> bool:
    try:
        return all(change(value) in goal for value, goal in zip(values, wanted, strict=True))
    except Failure:
        return False


@lru_cache(maxsize=512)
def dates_shown(output: str) -> tuple[KnownParts, ...]:
    """The dates and times that an output plainly has."""
    found = [each for order in orders_in([output]) for each in dates_in(output, "any", order)]
    goals = [KnownParts(each.moment) for each in found if each.moment]
    return tuple(goal for goal in dict.fromkeys(goals) if not goal.is_vague)
