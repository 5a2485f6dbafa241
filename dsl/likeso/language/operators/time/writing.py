"""The operator that writes a date or a time."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Step, inverse, solver, step
from likeso.language.operators.time.calendar import (
    FIELDS,
    FORMATS_KEPT,
    Moment,
    Tokens,
    format_runs,
    remember_part,
    tokens,
)
from likeso.language.operators.time.goals import KnownParts
from likeso.language.operators.time.month_names import names
from likeso.language.operators.time.sightings import Sighting, dates_in, orders_in
from likeso.language.operators.time.spellings import DateSpelling, date_spellings
from likeso.language.tree import call


def _clock_and_zone(when: datetime) -> object:
    return when.time(), when.utcoffset(), when.tzname()


def _run_writer(found: Tokens, half: str, span: slice, language: str) -> Callable[[Moment], str]:
    needs = {part for field, _ in found if field for part in FIELDS[field].needs}
    only_weekday = all(field[0] in "Ee" for field, _ in found if field and FIELDS[field].needs)
    zoned = "z" in needs
    key_of = datetime.toordinal if half == "day" else _clock_and_zone if zoned else datetime.time
    run = found[span]
    texts: dict[object, str] = {}
    enough: str | None = None

    def write(value: Moment) -> str:
        nonlocal enough
        when, known, zone = value
        if known != enough:
            if not (needs.issubset(known) or (only_weekday and "E" in known)):
                raise Failure("the format needs a part of the date that was not read")
            enough = known
        if zoned:
            when = when.replace(tzinfo=zone)
        if (written := texts.get(key_of(when))) is None:
            written = "".join([text or FIELDS[field].write(when, language) for field, text in run])
            remember_part(texts, key_of(when), written)
        return written

    return write


@lru_cache(maxsize=FORMATS_KEPT)
def date_writer(format: str, language: str = "en") -> Callable[[Moment], str]:
    """`format_date` for this format."""
    found = tokens(format)
    runs = [_run_writer(found, half, span, language) for half, span in format_runs(found)]
    return runs[0] if len(runs) == 1 else lambda value: "".join([run(value) for run in runs])


@operator("{value} written as {format}", cost=0.8)
def format_date(value: Moment, format: str, language: str = "en") -> str:
    """The date or time as text. It fails if the format needs a part that was not read."""
    return date_writer(format, language)(value)


# Where every example is in UTC, they do not show what becomes of another offset.
OFFSET_PASSED_OVER = Choice("offset passed over", 1.0)
PART_OF_NAME = Choice("part of a day's or month's name", 0.5)
# It pays for what is passed over, so that a date which needs no change is written by the solver.
THROUGH_A_GOAL = Choice("changed date", OFFSET_PASSED_OVER.cost)

_MOST_DATES_IN_OUTPUT = 3
_LAST_WORD = lazy_re(r"([A-Za-z]{3,9})[.,]? $")
_LETTER_RUN = lazy_re("[A-Za-z]+")


def _hides_offset(way: DateSpelling, values: Sequence[Moment]) -> bool:
    """Whether a clock is written without its zone, which is UTC in the examples but may vary.

    A timestamp is in UTC on every row, and its zone is the object `UTC`. A zone that was read from
    a text is another object, even where it equals that one.
    """
    shows_clock = "H" in way.needs and "z" not in way.needs
    return shows_clock and all(each.zone == UTC and each.zone is not UTC for each in values)


@solver(format_date)
def _dates_as_they_are(values: Sequence[Moment], wanted: Sequence[str]) -> Iterator[Step]:
    for way in date_spellings(tuple(values), tuple(wanted)):
        if _hides_offset(way, values):
            yield step(way.of(call("in_zone", IT, "UTC")), *way.choices)
            yield step(way.of(IT), *way.choices, OFFSET_PASSED_OVER)
        else:
            yield step(way.of(IT), *way.choices)


@solver(format_date)
def _starts_of_names(values: Sequence[Moment], wanted: Sequence[str]) -> Iterator[Step]:
    """Such as `Mo` or `Sept`. One letter counts only as the whole output."""
    when, known, _ = values[0]
    for field, index in ("EEEE", when.weekday()), ("MMMM", when.month - 1):
        name = names(field, "en")[index]
        for word in (
            _LETTER_RUN.findall(wanted[0]) if set(FIELDS[field].needs) <= set(known) else ()
        ):
            count = len(word)
            if count in (2, 4) or (count == 1 and word == wanted[0]):
                cut = call("substring", call("format_date", IT, field), 0, count)
                if word == name[:count] != name:
                    yield step(cut, PART_OF_NAME)
                elif word in (name[:count].upper(), name[:count].lower()) and count < len(name):
                    yield step(call("upper" if word.isupper() else "lower", cut), PART_OF_NAME)


def _counterpart(lead: Sighting, rank: int, output: str, order: str) -> Moment | None:
    """The same date in another output. A time of day takes in the weekday in front of it."""
    alike = [each for each in dates_in(output, "any", order) if each.way.parts == lead.way.parts]
    if rank >= len(alike) or not (moment := alike[rank].moment):
        return None
    word = _LAST_WORD.search(output, 0, alike[rank].start) if lead.way.half == "clock" else None
    if word and (name := word[1][:3].title()) in names("EEE", "en"):
        ahead = (names("EEE", "en").index(name) - moment.when.weekday()) % 7
        return Moment(moment.when + timedelta(days=ahead), "E" + moment.known, moment.zone)
    return moment


@inverse(format_date)
def _dates_in_outputs(
    wanted: Sequence[str],
) -> Iterator[tuple[Step, Sequence[KnownParts | None]]]:
    """Each date in the outputs, as one that something else must give."""
    offered = set()
    for order in orders_in(wanted[:1]):
        found = dates_in(wanted[0], "any", order)[:_MOST_DATES_IN_OUTPUT]
        for index, lead in enumerate(found):
            rank = sum(each.way.parts == lead.way.parts for each in found[:index])
            moments = tuple(_counterpart(lead, rank, output, order) for output in wanted)
            if moments in offered or not all(moments) or lead.way.parts == "y":
                continue
            offered.add(moments)
            shown = tuple(filter(None, moments))
            goals = [KnownParts(each) for each in shown]
            for way in date_spellings(shown, tuple(wanted)):
                if way.start <= lead.start + 1 and lead.stop - 1 <= way.stop:
                    yield step(way.of(IT), *way.choices, THROUGH_A_GOAL), goals
