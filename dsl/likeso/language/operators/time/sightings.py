"""Finds what may be dates and times in a text, with the format of each. It compiles no regex."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re, lazy_regex
from likeso.language.operators.time.arrangements import (
    LONGEST_DATE_GAP,
    Arrangement,
    arrangements,
)
from likeso.language.operators.time.calendar import Moment, tokens
from likeso.language.operators.time.month_names import month_named, months_in
from likeso.language.operators.time.offsets import ZONE_SOURCE, zone_named
from likeso.language.operators.time.reading import HALF_DAY_SOURCE, moment_read

# Only so much of a text is looked at.
_LONGEST_SIGHTED = 1000
# A year outside these is taken for some other number.
_LIKELY_YEARS = range(1000, 3000)

_DATE_TOKEN = lazy_regex(
    r"(?P<digits>\d+)(?i:st\b|nd\b|rd\b|th\b)?|(?<!\p{L})(?:Q(?P<q>[1-4])(?!\d)|W(?P<w>\d\d?)(?!\d)"
    rf"|(?P<p>{HALF_DAY_SOURCE})|(?P<m>\p{{L}}[\p{{L}}\p{{M}}]{{2,}}))"
)
_ZONE_AFTER_CLOCK = lazy_re(rf" ?({ZONE_SOURCE})(?!:\d| ?[AaPp]\.?[Mm])")
# Other languages' months are slow to load, so only a word in such a place is looked up in them.
_LIKE_A_DATE = lazy_regex(
    r"(?:^|\b\d\d?\.?[ -](?:de )?)[\p{L}\p{M}]{3,}\.?[ -](?:de )?(?:19|20)\d\d\b"
    r"|^\d\d?\.?[ -](?:de )?[\p{L}\p{M}]{3,}\.?[ -]\d\d$"
)


class _DateToken(NamedTuple):
    kind: str
    """As `arrangements` takes it."""
    text: str
    start: int
    stop: int


@dataclass(frozen=True)
class Sighting:
    way: Arrangement
    texts: tuple[str, ...]
    start: int
    stop: int

    @cached_property
    def moment(self) -> Moment | None:
        """`None` if there is no such date."""
        read: dict[str, str] = {}
        for field, text in zip(self.way.fields, self.texts, strict=True):
            for name, digits in _field_slices(field):
                read[name] = text[digits]
        try:
            found = moment_read(read)
        except (ValueError, OverflowError):
            return None
        return found if found.when.year in _LIKELY_YEARS else None


@lru_cache(maxsize=256)
def _field_slices(packed: str) -> tuple[tuple[str, slice], ...]:
    """Where each field of `Mddyyyy` is in its digits. The first takes what the others leave."""
    found, stop = [], 0
    fields = [field for field, _ in tokens(packed) if field]
    for field in reversed(fields):
        name = field if field in ("yy", "MMM") else "z" if field == "XXX" else field[0]
        start = None if field is fields[0] else stop - len(field)
        found.append((name, slice(start, stop or None)))
        stop -= len(field)
    return tuple(found)


def _zone_token(text: str, clock_start: int, at: int) -> _DateToken | None:
    """The zone that follows a time of day. In `10:00-11:00` there is none."""
    if not (found := _ZONE_AFTER_CLOCK.match(text, at)):
        return None
    has_seconds = text.count(":", clock_start, at) > 1
    if found[0][0] == "-" and not has_seconds and text[clock_start - 1 : clock_start] != "T":
        return None
    try:
        zone_named(found[1])
    except Failure:
        return None
    return _DateToken("z", found[1], *found.span(1))


_CLOCK_AT_END = lazy_re(r"(?:\d\d?(?::\d\d){1,2}|(?<=T)\d{6})(?:[.,]\d+)?(?: ?[AaPp][Mm])?$")
_LONGEST_CLOCK = len("12:00:00.000000000 PM")


def _date_tokens(text: str) -> Iterator[_DateToken]:
    foreign, timed = _LIKE_A_DATE.search(text), ":" in text or "T" in text
    english, after = months_in("en"), 0
    for found in _DATE_TOKEN.finditer(text):
        kind, (start, stop) = found.lastgroup or "", found.span()
        word = found[kind]
        if start < after:
            continue
        if kind == "m":
            if word.lower() in english or (foreign and month_named(word)):
                yield _DateToken(kind, word, start, stop)
            continue
        yield _DateToken(f"{min(len(word), 15):x}" if kind == "digits" else kind, word, start, stop)
        if (
            timed
            and _ZONE_AFTER_CLOCK.match(text, stop)
            and (clock := _CLOCK_AT_END.search(text, max(stop - _LONGEST_CLOCK, 0), stop))
            and (zone := _zone_token(text, clock.start(), stop))
        ):
            after = zone.stop
            yield zone


def _token_clusters(found: Sequence[_DateToken]) -> Iterator[Sequence[_DateToken]]:
    """The runs of tokens that stand close enough together to be one date."""
    first = 0
    for index in range(1, len(found) + 1):
        if index == len(found) or found[index].start - found[index - 1].stop > LONGEST_DATE_GAP:
            yield found[first:index]
            first = index


@lru_cache(maxsize=2048)
def sightings(text: str) -> tuple[Sighting, ...]:
    """Those with the most parts come first, and then those that start first."""
    text = text[:_LONGEST_SIGHTED]
    found = []
    for cluster in _token_clusters(list(_date_tokens(text))):
        kinds, texts, starts, stops = zip(*cluster, strict=True)
        gaps = tuple([text[a:b] for a, b in zip(stops, starts[1:], strict=False)])
        whole = not (text[: starts[0]].strip() or text[stops[-1] :].strip(" ."))
        for way in arrangements("".join(kinds), gaps, whole):
            own = texts[way.first : way.last + 1]
            found.append(Sighting(way, own, starts[way.first], stops[way.last]))
    return tuple(sorted(found, key=lambda each: (-len(each.way.parts), each.start)))


@lru_cache(maxsize=4096)
def dates_in(text: str, half: str, order: str) -> tuple[Sighting, ...]:
    """The real dates that do not overlap, the fullest first. Their `half` may be `"any"`."""
    kept: list[Sighting] = []
    for found in sightings(text):
        if (
            half in (found.way.half, "any")
            and found.way.order in ("", order)
            and all(found.stop <= each.start or each.stop <= found.start for each in kept)
            and found.moment
        ):
            kept.append(found)
    return tuple(kept)


def orders_in(texts: Sequence[str]) -> list[str]:
    """The orders of day and month that any of the texts may have; `""` if none is in question."""
    orders = (found.way.order for text in texts for found in sightings(text))
    return sorted(set(orders) - {""}) or [""]
