"""The ways in which people arrange the parts of a date, and which of them some tokens may be.

A token's *kind* is one character: a number's length in hexadecimal, `m` for a month's name, `p`
for AM or PM, `q` for a quarter, `w` for a week and `z` for a zone.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from likeso.language.operators.time.calendar import quote_letters, tokens

# The most characters between two parts of a date: room for a short word and its spaces.
LONGEST_DATE_GAP = 7

# In each list, the likelier of two that fit the same tokens comes first.
_DAYS_ANYWHERE = (
    *("y M d", "d MMM y", "MMM d y", "y MMM d", "M d y", "d M y"),
    *("M d yy", "d M yy", "yy M d", "d MMM yy", "MMM d yy"),
    *("yyyyMMdd", "MMddyyyy", "ddMMyyyy", "yyyyMMddHHmmss"),
    *("MMM y", "y MMM", "d MMM", "MMM d", "MMM yy", "M d", "d M", "MMM"),
    *("'Q'Q y", "y 'Q'Q", "y 'W'w"),
)
# These look like any other number, so they must be the whole text.
_DAYS_ALONE = (
    *("Mddyyyy", "dMMyyyy", "MMddyy", "ddMMyy", "yyMMdd", "yyyyMMddHHmm"),
    *("y M", "y DDD", "y D", "M y", "yyyyMM", "yyyyDDD", "yyDDD", "y", "M"),
)
_CLOCKS_ANYWHERE = (
    *("h mm ss SSS a", "h mm ss a", "h mm a", "h a"),
    *("H mm ss SSS", "H mm ss", "H mm"),
)
_CLOCKS_ALONE = ("HHmmss", "HHmm", "Hmm", "H")
_KINDS_OF_FIELD = {
    **dict.fromkeys(("M", "d", "H", "h", "mm", "ss"), "[12]"),
    "y": "4",
    "yy": "2",
    "D": "[12]",
    "SSS": "[1-9]",
    "MMM": "m",
    "a": "p",
    "'Q'Q": "q",
    "'W'w": "w",
}
_PARTS_OF_LETTER = {"D": "Md", "w": "Md", "Q": "M", "h": "H", "X": "z"}
_ORDER_OF_LETTER = {"M": "month first", "d": "day first", "y": "year first"}
_ORDER_OF_PARTS = {"Md": "month first", "yM": "month and year"}


class Arrangement(NamedTuple):
    format: str
    fields: tuple[str, ...]
    """One for each token, from `first` to `last`."""
    first: int
    last: int
    parts: str
    """As in `Moment.known`."""
    half: str
    """`"day"`, `"clock"` or `"both"`."""
    order: str
    """Empty unless some of its numbers could be taken for each other."""
    bare: bool
    """Whether it hardly looks like a date."""


@cache
def _known_layouts() -> list[tuple[tuple[str, ...], re.Pattern[str], bool]]:
    """The fields of each, a regex over kinds of token, and whether it must stand alone."""
    found = []
    for layout in (*_DAYS_ANYWHERE, *_DAYS_ALONE, *_CLOCKS_ANYWHERE, *_CLOCKS_ALONE):
        fields = tuple(layout.split())
        kinds = "".join(_KINDS_OF_FIELD.get(field) or f"{len(field):x}" for field in fields)
        found.append((fields, re.compile(f"(?={kinds})"), layout in _DAYS_ALONE + _CLOCKS_ALONE))
    return found


@lru_cache(maxsize=512)
def _traits(fields: tuple[str, ...]) -> tuple[str, str, str]:
    """The parts, the half and the order."""
    single = [field for each in fields for field, _ in tokens(each) if field]
    given = "".join(_PARTS_OF_LETTER.get(field[0], field[0]) for field in single)
    parts = "".join(part for part in "yMdHmsSz" if part in given)
    half = "day" if "H" not in parts else "clock" if parts[0] == "H" else "both"
    day = [field for field in single if field[0] in "yMd"]
    in_question = {"M", "d"} <= {field[0] for field in day} and "MMM" not in day
    order = _ORDER_OF_LETTER[day[0][0]] if in_question and day[0] not in ("y", "yyyy") else ""
    return parts, half, order


def _arranged(
    fields: tuple[str, ...], first: int, gaps: tuple[str, ...], bare: bool
) -> Arrangement:
    last = first + len(fields) - 1
    between = [quote_letters(re.sub(r"\s+", " ", gap)) for gap in gaps[first:last]]
    format = "".join(field + gap for field, gap in zip(fields, [*between, ""], strict=True))
    return Arrangement(format, fields, first, last, *_traits(fields), bare)


def _joins_clock(fields: tuple[str, ...], gaps: tuple[str, ...], whole: bool) -> bool:
    for field, gap in zip(fields[1:], gaps, strict=True):
        if field == "a":
            allowed = gap.strip() in ("", ".", ",")
        elif field == "SSS":
            allowed = gap in (".", ",")
        else:
            allowed = gap == ":" or (gap in (".", "h") and (whole or "a" in fields))
        if not allowed:
            return False
    return True


def _joins_day(fields: tuple[str, ...], gaps: tuple[str, ...], whole: bool) -> bool:
    if any(":" in gap for gap in gaps):
        return False
    if "D" in fields:  # `2024-05` is a month.
        return gaps == (" ",)
    if "MMM" in fields or (len(fields) == 2 and "y" in fields):
        return True
    if len(gaps) == 1:
        return gaps[0] == "/" or (whole and gaps[0] == "-")
    return whole or len(set(gaps)) <= 1 or gaps == ("年", "月")


def _is_cut_out(fields: tuple[str, ...], first: int, kinds: str, gaps: tuple[str, ...]) -> bool:
    """Whether numbers go on at either side, as they do round `09:37` in `13:09:37`."""
    last = first + len(fields) - 1
    marks = {gap for gap in gaps[first:last] if gap in ("/", "-", ".")}
    before = gaps[first - 1] if first and kinds[first - 1].isdigit() else ""
    after = gaps[last] if kinds[last + 1 : last + 2].isdigit() else ""
    if before == ":" and kinds[first - 1] != "4":  # A web server's log has `2015:10:05:03`.
        return True
    if "H" in fields or "h" in fields:
        return "a" not in fields and kinds[last + 1 : last + 2] == "p" and not gaps[last].strip()
    return before in marks or after in marks or (after == ":" and fields[-1] != "y")


def _simple_arrangements(kinds: str, gaps: tuple[str, ...], whole: bool) -> Iterator[Arrangement]:
    for fields, pattern, alone in _known_layouts():
        half = _traits(fields)[1]
        for place in pattern.finditer(kinds):
            first = place.start()
            own = gaps[first : first + len(fields) - 1]
            all_of_it = whole and len(fields) == len(kinds)
            after_date = fields == ("HHmmss",) and gaps[first - 1 : first] in (("T",), ("_",))
            joins = _joins_clock if half == "clock" else _joins_day
            if (
                (all_of_it or after_date or not alone)
                and joins(fields, own, all_of_it)
                and not _is_cut_out(fields, first, kinds, gaps)
            ):
                two_numbers = fields in (("M", "d"), ("d", "M"))
                decimal = fields[0] == "H" and own[:1] == (".",)
                bare = alone or decimal or (two_numbers and not all_of_it)
                yield _arranged(fields, first, gaps, bare)


@lru_cache(maxsize=4096)
def arrangements(kinds: str, gaps: tuple[str, ...], whole: bool) -> tuple[Arrangement, ...]:
    """For tokens with these texts between them, which are or are not the `whole` text."""
    found = list(_simple_arrangements(kinds, gaps, whole))
    if kinds == "m2":  # `Apr-05` is a day or a month, and a column is all one or all the other.
        return tuple(way._replace(order=_ORDER_OF_PARTS.get(way.parts, "")) for way in found)
    clocks = [way for way in found if way.half == "clock"]
    for clock in list(clocks):
        if kinds[clock.last + 1 : clock.last + 2] == "z":
            zoned = _arranged((*clock.fields, "XXX"), clock.first, gaps, False)
            found.append(zoned)
            clocks.append(zoned)
    for day in [way for way in found if way.half == "day"]:
        for clock in clocks:
            if clock.last + 1 == day.first:
                found.append(_arranged(clock.fields + day.fields, clock.first, gaps, False))
            elif day.last + 1 == clock.first:
                fields = day.fields + clock.fields
                if "y" not in day.parts and kinds[clock.last + 1 : clock.last + 2] == "4":
                    found.append(_arranged((*fields, "y"), day.first, gaps, False))  # As in C.
                found.append(_arranged(fields, day.first, gaps, False))
    return tuple(found)
