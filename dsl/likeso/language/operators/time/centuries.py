"""The century of a year that is written with two digits."""

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.reading import year_from


@operator("{value} with two-digit years counted from {first}", cost=0.0)
def century(value: Moment, first: int) -> Moment:
    """The date with a two-digit year put among the hundred years from `first`."""
    if "c" not in value.known:
        return value
    try:
        return value.at(value.when.replace(year=year_from(first, value.when.year)))
    except (ValueError, OverflowError):
        raise Failure("that century has no such date") from None
