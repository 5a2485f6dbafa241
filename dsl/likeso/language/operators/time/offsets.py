"""How a time zone is written: as an offset from UTC, an abbreviation or a name."""

from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re

# Hours from UTC. Those of North America are RFC 5322's. `IST` is three zones, so it is left out.
ZONE_ABBREVIATIONS = {
    "UTC": 0, "GMT": 0, "UT": 0, "Z": 0,
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "AKST": -9, "AKDT": -8, "HST": -10,
    "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "SAST": 2,
    "HKT": 8, "SGT": 8, "JST": 9, "KST": 9,
    "AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}  # fmt: skip
# `UTC - 5 errors` has no offset, and `UTC–11:00 UTC` is the end of a range.
_UTC_AND_SIGN = r"(?:UTC|GMT)(?: ?\+ ?| ?[-−–](?![\d:]+ ?(?:UTC|GMT)))"
# `+5.30` may be decimal hours or hours and minutes, so it is no zone.
ZONE_SOURCE = (
    rf"(?:{_UTC_AND_SIGN}\d\d?(?![.,]\d)|[-+−]\d\d(?!\.\d))(?::?\d\d)?(?!\d)"
    r"|[A-Z][a-z]+(?:/[A-Z][A-Za-z_-]+)+"
    rf"|(?!{_UTC_AND_SIGN}\d)(?:[A-Z]{{2,4}}|Z)(?![A-Za-z])"
)
_OFFSET = lazy_re(r"(?:UTC|GMT)? ?([-+−–]) ?(\d\d?)(?::?([0-5]\d))?")
# The offsets in use go from -12 to +14 hours.
FARTHEST_OFFSET = timedelta(hours=14)


@lru_cache(maxsize=1024)
def zone_named(name: str) -> tzinfo:
    if name in ZONE_ABBREVIATIONS:
        return UTC if name == "Z" else timezone(timedelta(hours=ZONE_ABBREVIATIONS[name]), name)
    if found := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        if offset <= FARTHEST_OFFSET:
            return timezone(offset if found[1] == "+" else -offset)
    elif "/" in name:
        from zoneinfo import ZoneInfo  # Slow to load.

        try:
            return ZoneInfo(name)
        except (LookupError, ValueError, OSError, ImportError, TypeError):
            pass
    raise Failure('that is not a time zone, such as "UTC", "+05:30" or "Europe/Paris"')


def zone_at(when: datetime) -> timezone:
    """The offset and abbreviation that a time's zone has just then."""
    return timezone(when.utcoffset() or timedelta(0), when.tzname() or "")


def offset_text(offset: timedelta | None, separator: str) -> str:
    ahead = round((offset or timedelta(0)) / timedelta(minutes=1))
    return f"{'-' if ahead < 0 else '+'}{abs(ahead) // 60:02}{separator}{abs(ahead) % 60:02}"
