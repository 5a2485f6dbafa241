"""The rule for reading: it works out the formats in which a column's dates are written."""

from collections.abc import Iterator, Sequence
from string import ascii_letters, digits
from typing import NamedTuple

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.operators.time.calendar import Moment
from likeso.language.operators.time.centuries import century, century_windows
from likeso.language.operators.time.month_names import month_named
from likeso.language.operators.time.reading import date
from likeso.language.operators.time.sightings import Sighting, dates_in, orders_in, sightings
from likeso.language.operators.time.spellings import date_spellings
from likeso.language.tree import Expr, call

DATE_ORDERS = {
    "month first": Choice("month first", 0.0),
    "day first": Choice("day first", 0.1),
    "month and year": Choice("month and year", 0.1),
    "year first": Choice("year first", 1.0),
}
MONTH_FIRST_WITH_DOTS = Choice("month first with dots", 0.8)
REFUTED_ORDER = Choice("refuted order", 6.0)
BARE_DATE = Choice("bare date", 1.5)
SEVERAL_FORMATS = Choice("several formats", 0.3)
DAY_AND_CLOCK = Choice("day and clock", 0.1)
# Examples from the morning look as if the clock were just copied, which would pass over a `PM`.
HALF_DAY_READ = Choice("half of the day read", -1.3)
HALF_NOT_SHOWN = Choice("day or clock alone, which the output does not show", 0.2)
LATER_DATE = Choice("later date", 0.5)

_MOST_DATE_FORMATS = 24
_MOST_DATES_IN_CELL = 4
_DATE_SHAPES = str.maketrans(digits + ascii_letters, "0" * len(digits) + "a" * len(ascii_letters))
_QUARTER_SHOWN = lazy_re(r"(?<![A-Za-z])Q[1-4]")
_OUTPUT_NAME = lazy_re(r"[^\W\d]{3,}")


class _DatePlace(NamedTuple):
    """Which of a cell's dates is read, and how."""

    half: str
    order: str
    rank: int | None
    """Among the cell's dates from the left; `None` for the fullest."""

    def found_in(self, text: str) -> Sighting | None:
        """Where a time of day is missing, it is midnight."""
        found = dates_in(text, self.half, self.order)
        if not found and self.half == "both":
            found = dates_in(text, "day", self.order)
        if self.rank is None:
            return found[0] if found else None
        from_left = sorted(found, key=lambda each: each.start)
        return from_left[self.rank] if self.rank < len(found) else None


def _is_worth_reading(found: Sequence[Sighting], output: str) -> bool:
    """A lone number is a date only if the output says so, and never just a year."""
    way, year = found[0].way, found[0].moment.when.year if found[0].moment else 0
    if not all(each.way.bare for each in found) or (way.half == "day" and way.fields[1:]):
        return True
    plain = [each.way.half for each in sightings(output) if not each.way.bare]
    if way.half == "clock":
        return "clock" in plain
    if way.parts != "M":
        has_word = _OUTPUT_NAME.search(output) or _QUARTER_SHOWN.search(output)
        return way.parts != "y" and bool(plain or has_word or str(year) in output)
    words = _OUTPUT_NAME.findall(output)
    return bool(_QUARTER_SHOWN.search(output) or (len(words) == 1 and month_named(words[0])))


def _day_parts_of(found: Sighting) -> set[str]:
    return set(found.way.parts) & set("yMd")


def _usable_others(
    shown: Sequence[Sighting], others: Sequence[Sighting], outputs: Sequence[str]
) -> list[Sighting]:
    """Those that have all that the outputs need. A zone that is missing is not taken for UTC."""
    needed = set.intersection(*map(_day_parts_of, shown))
    if not all(needed <= _day_parts_of(each) for each in others):
        spellings = date_spellings(_moments_of(shown), tuple(outputs))
        if cheapest := min(spellings, key=lambda each: each.cost, default=None):
            same_cost = [each for each in spellings if each.cost <= cheapest.cost]
            needed &= set().union(*(each.needs for each in same_cost))
    zoned = all("z" in each.way.parts for each in shown)
    return [
        each
        for each in others
        if needed <= _day_parts_of(each)
        and ("z" in each.way.parts or not zoned)
        and not (each.way.bare and each.way.parts in ("M", "H") and not shown[0].way.bare)
    ]


def _moments_of(found: Sequence[Sighting]) -> tuple[Moment, ...]:
    return tuple(each.moment for each in found if each.moment)


def _formats_of(found: Sequence[Sighting]) -> list[str]:
    """One that gives less, or is bare, could find its date inside another's, so it comes later."""
    ways = sorted((each.way for each in found), key=lambda way: (-len(way.parts), way.bare))
    return list(dict.fromkeys(way.format for way in ways))[:_MOST_DATE_FORMATS]


def _refuted_orders(orders: Sequence[str], texts: Sequence[str]) -> set[str]:
    """A column has one order, so one that reads only some of the rows of another is wrong."""
    if len(orders) == 1:
        return set()
    fullest = [
        {
            order: len(found[0].way.parts)
            for order in orders
            if (found := dates_in(text, "day", order))
        }
        for text in texts
    ]
    read = {
        order: {
            row
            for row, parts in enumerate(fullest)
            if parts.get(order) == max(parts.values(), default=0)
        }
        for order in orders
    }
    return {order for order in orders if any(read[order] < rows for rows in read.values())}


def _is_unshown_half(place: _DatePlace, shown: Sequence[Sighting], seen: Seen[str]) -> bool:
    """Where the output is something else, such as a duration, the whole is likelier to count."""
    return (
        place.half != "both"
        and bool(dates_in(seen.values[0], "both", place.order))
        and not any(each.way.half == place.half for each in sightings(seen.outputs[0]))
        and not date_spellings(_moments_of(shown), tuple(seen.outputs))
    )


def _loses_half_day(shown: Sequence[Sighting], output: str) -> bool:
    clocks = dates_in(output, "clock", "") if "a" in shown[0].way.fields else ()
    return any("m" in each.way.parts and "a" not in each.way.fields for each in clocks)


def _readings_of(
    seen: Seen[str],
    rows: Sequence[str],
    place: _DatePlace,
    shown: Sequence[Sighting],
    refuted: bool,
) -> Iterator[Step]:
    others = [each for text in rows if (each := place.found_in(text))]
    found = [*shown, *_usable_others(shown, others, seen.outputs)]
    formats, lead = _formats_of(found), shown[0]
    ordered = next((each.way for each in found if each.way.order), None)
    choices = [
        DATE_ORDERS[ordered.order] if ordered else None,
        MONTH_FIRST_WITH_DOTS if ordered and ordered.format.startswith("M.") else None,
        REFUTED_ORDER if refuted else None,
        BARE_DATE if all(each.way.bare for each in shown) else None,
        SEVERAL_FORMATS if formats[1:] else None,
        DAY_AND_CLOCK if place.half == "both" else None,
        HALF_DAY_READ if _loses_half_day(shown, seen.outputs[0]) else None,
        HALF_NOT_SHOWN if _is_unshown_half(place, shown, seen) else None,
        LATER_DATE if place.rank is not None else None,
    ]
    is_hidden = place.rank is not None and any(
        each.stop <= lead.start and each.way.format in formats and each.moment
        for each in sightings(seen.values[0])
    )
    read: Expr = call("date", IT, *formats)
    unlabelled = _moments_of(found[len(shown) :])
    for first, window in century_windows(_moments_of(shown), seen.outputs, unlabelled):
        reading = step(call("century", read, first) if first else read, *choices, window)
        yield reading.on(lead.start, lead.stop) if is_hidden else reading


def _date_places(lead: str, half: str, order: str) -> Iterator[_DatePlace]:
    found = dates_in(lead, half, order)
    if found or half == "both":
        yield _DatePlace(half, order, None)
    from_left = sorted(found, key=lambda each: each.start)[:_MOST_DATES_IN_CELL]
    for index, each in enumerate(from_left):
        if each is not found[0] and not each.way.bare and len(each.way.parts) > 1:
            yield _DatePlace(half, order, index)


def _examples_at(seen: Seen[str], place: _DatePlace) -> list[Sighting]:
    """The date of each example, or nothing."""
    shown = [found for text in seen.values if (found := place.found_in(text))]
    complete = len(shown) == len(seen.values)
    return shown if complete and _is_worth_reading(shown, seen.outputs[0]) else []


def _telling_rows(others: Sequence[str]) -> list[str]:
    """One row of each shape; or all of them, where their digits settle an order or a century."""
    kept, settled = [], set()
    for text in others:
        if (shape := text.translate(_DATE_SHAPES)) not in settled:
            kept.append(text)
            found = sightings(text)
            if found and not (
                found[0].way.order or "yy" in found[0].way.format.replace("yyyy", "")
            ):
                settled.add(shape)
    return kept


@forward(date, century)
def _dates_of_column(seen: Seen[str]) -> Iterator[Step]:
    """The day, the clock and both are each read: a row may lack the one that is not needed."""
    if not sightings(seen.values[0]):
        return
    present = {found.way.half for text in seen.values for found in sightings(text)}
    halves = [
        half
        for half in ("day", "clock", "both")
        if half in present
        and any(_examples_at(seen, _DatePlace(half, o, None)) for o in orders_in(seen.values))
    ]
    if not halves:
        return
    rows = _telling_rows(seen.others)
    texts = [*seen.values, *rows]
    orders = orders_in(texts)
    refuted = _refuted_orders(orders, texts)
    for half in halves:
        offered: set[tuple[Moment, ...]] = set()
        for order in [""] if half == "clock" else sorted(orders, key=refuted.__contains__):
            for place in _date_places(seen.values[0], half, order):
                shown = _examples_at(seen, place)
                if shown and not (order in refuted and _moments_of(shown) in offered):
                    offered.add(_moments_of(shown))
                    yield from _readings_of(seen, rows, place, shown, order in refuted)
