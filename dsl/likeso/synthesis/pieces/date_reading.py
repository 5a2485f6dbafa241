"""Works out the formats in which a column's dates are written."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from likeso.language.operators.text import compose
from likeso.language.operators.time.calendar import Moment, quote
from likeso.language.operators.time.month_names import month_named
from likeso.language.operators.time.reading import date
from likeso.language.tree import Expr, Value, call
from likeso.synthesis.pieces.piece import each
from likeso.synthesis.prior import Prior, prior
from likeso.synthesis.shapes import kinds

ORDERS = ("month first", "day first", "year first")
MOST_FORMATS = 24
LONGEST_GAP = 7
# Years outside this are taken for other numbers when a format is guessed.
YEARS = range(1000, 3000)

_TOKEN = regex.compile(
    r"(\d+)(?i:st\b|nd\b|rd\b|th\b)?|(?<!\p{L})(?:([AaPp]\.?[Mm])(?!\p{L})|(\p{L}[\p{L}\p{M}]{2,}))"
)
_ENGLISH_MONTH = re.compile(
    r"(?i)(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?"
    r"|oct(?:ober)?|(?:sept|nov|dec)ember|nov|dec)$"
)
# Other languages' months are slow to load, so only a word in such a place is looked up in them.
_LIKE_A_DATE = regex.compile(
    r"(?:^|\b\d\d?\.?[ -](?:de )?)[\p{L}\p{M}]{3,}\.?[ -](?:de )?(?:19|20)\d\d\b"
)


class Template(NamedTuple):
    """Fields for a sequence of tokens: a digit for a number's length, `m` a month, `p` AM or PM."""

    tokens: re.Pattern[str]
    fields: tuple[str, ...]
    order: str
    gives: str
    alone: bool
    """Whether it must be the whole cell, since it does not look like a date."""


def _templates(*rows: str) -> list[Template]:
    found = []
    for row in rows:
        tokens, fields, *flags = row.split("|")
        letters = fields.replace("D", "Md").replace("h", "H").replace("a", "")
        gives = "".join(letter for letter in "yMdHms" if letter in letters)
        order = next((order for order in ORDERS if order in flags), "")
        pattern = re.compile(f"(?={tokens.replace('n', '[12]')})")
        found.append(Template(pattern, tuple(fields.split()), order, gives, "alone" in flags))
    return found


_DATES = _templates(
    "4nn|y M d", "nm4|d MMM y", "mn4|MMM d y", "4mn|y MMM d",
    "nn4|M d y|month first", "nn4|d M y|day first",
    "nn2|M d yy|month first", "nn2|d M yy|day first", "2nn|yy M d|year first",
    "nm2|d MMM yy", "mn2|MMM d yy",
    "8|yyyyMMdd", "8|MMddyyyy|month first", "8|ddMMyyyy|day first",
    "7|Mddyyyy|month first|alone", "7|dMMyyyy|day first|alone",
    "6|MMddyy|month first|alone", "6|ddMMyy|day first|alone", "6|yyMMdd|year first|alone",
    "m4|MMM y", "4m|y MMM", "nm|d MMM", "mn|MMM d", "43|y D|alone", "4n|y M|alone", "4n|y D|alone",
    "n4|M y|alone", "nn|M d|month first", "nn|d M|day first",
    "m|MMM", "4|y|alone", "n|M|alone",
)  # fmt: skip
_TIMES = _templates(
    "nnnp|h mm ss a", "n2p|h mm a", "np|h a", "nnn3|H mm ss SSS", "nnn|H mm ss", "nn|H mm",
    "6|HHmmss|alone", "[34]|Hmm|alone", "n|H|alone",
)  # fmt: skip


class _Token(NamedTuple):
    start: int
    stop: int


class Found(NamedTuple):
    format: str
    gives: str
    order: str
    bare: bool
    start: int
    stop: int


@lru_cache(maxsize=512)
def guesses(text: str) -> list[Found]:
    """The formats that fit somewhere in a text, those that give the most first."""
    tokens, signature = [], ""
    foreign = _LIKE_A_DATE.search(text[:1000])
    for token in _TOKEN.finditer(text[:1000]):
        name = token[3]
        if name and not ((foreign or _ENGLISH_MONTH.match(name)) and month_named(compose(name))):
            continue
        tokens.append(_Token(*token.span()))
        signature += str(min(len(token[1]), 9)) if token[1] else "p" if token[2] else "m"
    days = list(_fit(_DATES, text, tokens, signature))
    times = list(_fit(_TIMES, text, tokens, signature))
    both = [
        Found(
            first.format + _gap(text[first.stop : last.start]) + last.format,
            day.gives + time.gives, day.order, False, first.start, last.stop,
        )
        for day in days[:8]
        for time in times[:6]
        for first, last in ((day, time), (time, day))
        if 0 < last.start - first.stop <= LONGEST_GAP
        and not any(map(str.isdigit, text[first.stop : last.start]))
    ]  # fmt: skip
    return sorted([*both, *days, *times], key=lambda found: (-len(found.gives), found.start))


def _gap(text: str) -> str:
    return quote(re.sub(r"\s+", " ", text))


def _fit(
    templates: list[Template], text: str, tokens: list[_Token], signature: str
) -> Iterator[Found]:
    for template in templates:
        count = len(template.fields)
        if template.alone and len(tokens) != count:
            continue
        for place in template.tokens.finditer(signature):
            own = tokens[place.start() : place.start() + count]
            gaps = [text[a.stop : b.start] for a, b in pairwise(own)]
            start, stop = own[0].start, own[-1].stop
            whole = not (text[:start].strip() or text[stop:].strip())
            if (template.alone and not whole) or not _plausible(template, gaps, whole):
                continue
            years = [
                text[a:b]
                for (a, b), field in zip(own, template.fields, strict=True)
                if field == "y"
            ]
            if years and not (years[0].isdecimal() and int(years[0]) in YEARS):
                continue
            written = [
                field + _gap(gap) for field, gap in zip(template.fields, [*gaps, ""], strict=True)
            ]
            numeric = "MMM" not in template.fields and "H" not in template.gives
            bare = template.alone or (numeric and count < 3 and not whole)
            yield Found("".join(written), template.gives, template.order, bare, start, stop)


def _plausible(template: Template, gaps: list[str], whole: bool) -> bool:
    """Whether these are separators that a date or a time would have."""
    if any(len(gap) > LONGEST_GAP for gap in gaps):
        return False
    if "H" in template.gives:
        marks = gaps[: len(template.gives) - 1]
        rest = gaps[len(marks) :]
        joined = all(mark == ":" or (whole and mark in (".", "h")) for mark in marks)
        return joined and all(gap.strip() in ("", ".", ",") for gap in rest)
    if "MMM" in template.fields or template.alone:
        return not any(":" in gap for gap in gaps)
    if len(gaps) == 1:
        return gaps[0] == "/" or (whole and gaps[0] == "-")
    return ":" not in "".join(gaps) and (whole or len(set(gaps)) <= 1)


class Reading:
    """The formats that give some fields of the dates in a column, in one day and month order."""

    def __init__(
        self, text: Expr, values: Sequence[Value], order: str, needs: str, real: int
    ) -> None:
        """Only the first `real` rows may add a format."""
        self.text, self.values, self.order = text, values, order
        chosen: dict[str, Found] = {}
        settled: set[str] = set()
        for value in filter(None, values[:real]):
            if (key := kinds(value)) not in settled and (found := self._format(value, needs)):
                settled.add(key)
                chosen.setdefault(found.format, found)
        # A format that gives less, or is bare, could find its date inside another's.
        ranked = sorted(chosen.values(), key=lambda found: (-len(found.gives), found.bare))
        self.formats = [found.format for found in ranked[:MOST_FORMATS]]
        self.bare = any(found.bare for found in list(chosen.values())[:1])
        self.ordered = any(found.order for found in ranked)

    @cached_property
    def moments(self) -> list[Moment | None]:
        if not self.formats:
            return [None] * len(self.values)
        return each(date, self.values, *self.formats)

    def _format(self, text: str, needs: str) -> Found | None:
        """The first guess that gives what is needed. A missing time of day is midnight."""
        dated, timed = set(needs) & set("yMd"), "H" in needs
        for found in guesses(text):
            if (
                found.order in ("", self.order)
                and dated <= set(found.gives)
                and ("H" in found.gives or dated or not timed)
                and (timed or "H" not in found.gives)
                and (dated or not set(found.gives) & set("yMd"))
                and each(date, [text], found.format)[0]
            ):
                return found
        return None

    @cached_property
    def expr(self) -> Expr:
        return call("date", self.text, *self.formats)

    @cached_property
    def read(self) -> frozenset[int]:
        return frozenset(row for row, moment in enumerate(self.moments) if moment)

    @property
    def prior(self) -> Prior:
        several = "several formats" * (len(self.formats) > 1)
        return prior("date", self.order * self.ordered, "bare date" * self.bare, several)
