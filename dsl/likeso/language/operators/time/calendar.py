"""The fields of a date format: how each is written. The letters are Unicode's (LDML)."""

from collections.abc import Callable
from datetime import datetime
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from likeso.language.operators.failure import Failure

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "ru", "tr")

_ENGLISH = {
    "M": "January February March April May June July August September October November December",
    "E": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
}


class Moment(NamedTuple):
    """A date or a time. `known` holds the letters of the date parts that were read: y, M, d."""

    when: datetime
    known: str


@cache
def names(field: str, language: str) -> tuple[str, ...]:
    """The months from January for `MMM` or `MMMM`; the days from Monday for `EEE` or `EEEE`."""
    short = len(field) < 4
    if language == "en":
        return tuple(name[:3] if short else name for name in _ENGLISH[field[0]].split())
    from babel import Locale, UnknownLocaleError  # Slow to load, and English does not need it.

    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise Failure("that language is not known") from None
    table = locale.months if field[0] == "M" else locale.days
    found = table["format"]["abbreviated" if short else "wide"]
    return tuple(found[key] for key in sorted(found))


@cache
def _months(language: str) -> dict[str, int]:
    return {
        name.casefold().rstrip("."): month
        for field in ("MMM", "MMMM")
        for month, name in enumerate(names(field, language), 1)
    } | {"sept": 9}


def month_named(name: str) -> int | None:
    folded = name.casefold()
    for language in LANGUAGES:
        if month := _months(language).get(folded):
            return month
    return None


def _ordinal(day: int) -> str:
    return f"{day}{'th' if 3 < day < 21 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"


class Field(NamedTuple):
    needs: str
    write: Callable[[datetime, str], str]


FIELDS = {
    "y": Field("y", lambda when, _: str(when.year)),
    "yy": Field("y", lambda when, _: f"{when.year % 100:02}"),
    "yyyy": Field("y", lambda when, _: f"{when.year:04}"),
    "YYYY": Field("yMd", lambda when, _: f"{when.isocalendar().year:04}"),
    "Q": Field("M", lambda when, _: str((when.month + 2) // 3)),
    "M": Field("M", lambda when, _: str(when.month)),
    "MM": Field("M", lambda when, _: f"{when.month:02}"),
    "MMM": Field("M", lambda when, language: names("MMM", language)[when.month - 1]),
    "MMMM": Field("M", lambda when, language: names("MMMM", language)[when.month - 1]),
    "w": Field("yMd", lambda when, _: str(when.isocalendar().week)),
    "ww": Field("yMd", lambda when, _: f"{when.isocalendar().week:02}"),
    "d": Field("d", lambda when, _: str(when.day)),
    "dd": Field("d", lambda when, _: f"{when.day:02}"),
    "do": Field("d", lambda when, _: _ordinal(when.day)),
    "D": Field("yMd", lambda when, _: str(when.timetuple().tm_yday)),
    "DDD": Field("yMd", lambda when, _: f"{when.timetuple().tm_yday:03}"),
    "F": Field("d", lambda when, _: str((when.day + 6) // 7)),
    "EEE": Field("yMd", lambda when, language: names("EEE", language)[when.weekday()]),
    "EEEE": Field("yMd", lambda when, language: names("EEEE", language)[when.weekday()]),
    "H": Field("", lambda when, _: str(when.hour)),
    "HH": Field("", lambda when, _: f"{when.hour:02}"),
    "h": Field("", lambda when, _: str(when.hour % 12 or 12)),
    "hh": Field("", lambda when, _: f"{when.hour % 12 or 12:02}"),
    "m": Field("", lambda when, _: str(when.minute)),
    "mm": Field("", lambda when, _: f"{when.minute:02}"),
    "s": Field("", lambda when, _: str(when.second)),
    "ss": Field("", lambda when, _: f"{when.second:02}"),
    "SSS": Field("", lambda when, _: f"{when.microsecond // 1000:03}"),
    "a": Field("", lambda when, _: "AM" if when.hour < 12 else "PM"),
    "aaa": Field("", lambda when, _: "am" if when.hour < 12 else "pm"),
}

_TOKEN = regex.compile(r"(?P<field>do|([A-Za-z])\2*)|(?:'[^']*')+|[^A-Za-z']+|(?P<open>')")


@lru_cache(maxsize=4096)
def tokens(format: str) -> tuple[tuple[str, str], ...]:
    """A format as pairs of a field and a literal, one of which is empty."""
    found = []
    for token in _TOKEN.finditer(format):
        if token["open"]:
            raise Failure("the date format has a ' that is not closed")
        if field := token["field"]:
            if field not in FIELDS:
                raise Failure(f"{field} is not a date field; put plain letters in single quotes")
            found.append((field, ""))
        else:
            found.append(("", regex.sub("'('?)", r"\1", token[0])))
    return tuple(found)


def quote(text: str) -> str:
    """Plain text as it is written inside a format."""
    return regex.sub("[A-Za-z]+(?:(?:'')+[A-Za-z]+)*", r"'\g<0>'", text.replace("'", "''"))
