"""The operator that writes a date or a time."""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.operators.time.calendar import (
    FIELDS,
    FORMATS_KEPT,
    Moment,
    Tokens,
    format_runs,
    remember_part,
    tokens,
)


def _clock_and_zone(when: datetime) -> object:
    return when.time(), when.utcoffset(), when.tzname()


def _run_writer(found: Tokens, half: str, span: slice, language: str) -> Callable[[Moment], str]:
    needs = {part for field, _ in found if field for part in FIELDS[field].needs}
    zoned = "z" in needs
    key_of = datetime.toordinal if half == "day" else _clock_and_zone if zoned else datetime.time
    run = found[span]
    texts: dict[object, str] = {}
    enough: str | None = None

    def write(value: Moment) -> str:
        nonlocal enough
        when, known, zone = value
        if known != enough:
            if not needs.issubset(known):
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


@operator("{value} written as {format}", cost=1.7)
def format_date(value: Moment, format: str, language: str = "en") -> str:
    """The date or time as text. It fails if the format needs a part that was not read."""
    return date_writer(format, language)(value)
