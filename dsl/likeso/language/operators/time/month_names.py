"""The names of months and weekdays. Babel has them from CLDR, for all languages but English."""

from functools import cache, lru_cache
from unicodedata import combining, normalize

from likeso.language.operators.failure import Failure

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl", "ru", "tr")

_ENGLISH_NAMES = {
    "M": "January February March April May June July August September October November December",
    "E": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
}
_MONTHS_NOT_IN_CLDR = {"en": {"sept": 9}, "de": {"mrz": 3, "maerz": 3, "janner": 1}}


@cache
def names(field: str, language: str) -> tuple[str, ...]:
    """The months from January for `MMM` and `LLL`; the days from Monday for `EEE`.

    A fourth letter gives the full names. `LLL` is for a month that stands without a day.
    """
    short = len(field) < 4
    if language == "en":
        full = _ENGLISH_NAMES["E" if field[0] == "E" else "M"].split()
        return tuple(name[:3] if short else name for name in full)
    from babel import Locale, UnknownLocaleError  # Slow to load, and English does not need it.

    try:
        locale = Locale.parse(language.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise Failure("that language is not known") from None
    table = locale.days if field[0] == "E" else locale.months
    found = table["stand-alone" if field[0] == "L" else "format"]
    spelled = found["abbreviated" if short else "wide"]
    return tuple(spelled[key] for key in sorted(spelled))


def _name_key(name: str) -> str:
    """Capitals often lose their accents, and Turkish pairs `İ` with `i` and `I` with `ı`."""
    letters = normalize("NFD", name.casefold().replace("ı", "i").rstrip("."))
    return "".join(letter for letter in letters if not combining(letter))


@cache
def months_in(language: str) -> dict[str, int]:
    return {
        _name_key(name): month
        for field in ("MMM", "MMMM", "LLL", "LLLL")
        for month, name in enumerate(names(field, language), 1)
    } | _MONTHS_NOT_IN_CLDR.get(language, {})


@lru_cache(maxsize=4096)
def month_named(name: str) -> int | None:
    key = _name_key(name)
    for language in LANGUAGES:
        if month := months_in(language).get(key):
            return month
    return None


@cache
def weekdays_in(language: str) -> dict[str, int]:
    """From 1 for Monday. English also has `Mo`, `Tues` and `Thurs`."""
    full, short = names("EEEE", language), names("EEE", language)
    cut = [[name[:count] for name in full] for count in (2, 4, 5)] if language == "en" else []
    return {
        _name_key(name): day for each in (*cut, short, full) for day, name in enumerate(each, 1)
    }


def weekday_named(name: str) -> int | None:
    found = (weekdays_in(language).get(_name_key(name)) for language in LANGUAGES)
    return next(filter(None, found), None)
