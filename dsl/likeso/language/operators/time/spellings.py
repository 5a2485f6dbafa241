"""Finds the formats in which some dates are written in the outputs."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.rules import Choice
from likeso.language.operators.time.arrangements import LONGEST_DATE_GAP
from likeso.language.operators.time.calendar import FIELDS, Moment, quote_letters
from likeso.language.operators.time.month_names import LANGUAGES, names
from likeso.language.tree import Expr, call

ONE_FIELD = Choice("one date field", 0.5)
RARE_FIELD = Choice("rare date field", 2.5)
ODD_FIELD_ORDER = Choice("odd order of date fields", 2.0)
MIXED_PADDING = Choice("mixed date padding", 1.2)
LESS_USUAL_PADDING = Choice("less usual date padding", 0.3)
ODD_HOUR = Choice("hour at odds with its half of the day", 2.0)
WORD_IN_FORMAT = Choice("word in a date format", 0.3)
WEEK_FROM_SUNDAY = Choice("week from Sunday", 0.7)
OTHER_LANGUAGE = Choice("other language", 1.5)

_MOST_SPELLINGS = 6
"""For each span."""
_MOST_SPELLING_STEPS = 600
_MOST_ODDITIES = 3
# A spelling is dropped if another of its span is this much cheaper.
_RIVAL_MARGIN = 2.4
# One within a wider spelling is kept only if it is this much cheaper.
_INNER_MARGIN = 2.0

# A format shows each family once. Most are named by their fields' letter.
_FAMILY_OF_LETTER = {"h": "H", "Y": "y", "L": "M", "e": "E", "U": "w", "x": "z", "X": "z"}
_FIELD_FAMILY = {field: _FAMILY_OF_LETTER.get(field[0], field[0]) for field in FIELDS}
_USUAL_NEXT_FAMILY = {
    "y": "MHQwDE", "M": "ydH", "d": "MyHE", "E": "dMHF", "H": "ma", "m": "sadMz", "s": "SaMdzy",
    "S": "az", "a": "EMdz", "Q": "y", "w": "yE", "D": "y", "F": "M", "z": "y",
}  # fmt: skip
_RARE_FIELDS = ("w", "ww", "D", "DDD", "F", "Q", "SSS", "SSSSSS", "m", "s", "e", "U")
# The letter in front of such a field says what it is, so that it is no longer rare.
_FIELD_LABELS = {"Q": ("q", "quarter"), "w": ("w", "wk", "week", "kw"), "S": (".", ",")}
_CASES: dict[str, Callable[[str], str]] = {
    "": str,
    "upper": str.upper,
    "lower": str.lower,
    "title": str.title,
}
_OUTPUT_WORD = lazy_re(r"[^\W\d]{3,}")


class DateSpelling(NamedTuple):
    start: int
    stop: int
    """In the first output."""
    fields: tuple[str, ...]
    format: str
    language: str
    case: str
    choices: tuple[Choice, ...]

    @property
    def cost(self) -> float:
        return sum(choice.cost for choice in self.choices)

    @property
    def needs(self) -> set[str]:
        """The parts of a date that it shows, with `H` for any part of the clock."""
        return {part for field in self.fields for part in FIELDS[field].needs or "H"}

    def of(self, value: Expr) -> Expr:
        language = [self.language] * (self.language != "en")
        written = call("format_date", value, self.format, *language)
        return call(self.case, written) if self.case else written


class _FieldRun(NamedTuple):
    start: int
    fields: tuple[str, ...]
    gaps: tuple[str, ...]
    """The plain text before each field."""
    texts: list[str]
    """What it writes for each example, in lower case."""


@lru_cache(maxsize=4096)
def _field_choices(fields: tuple[str, ...], before: tuple[str, ...]) -> tuple[Choice, ...]:
    """`before` has the plain text in front of each field."""
    families, used = [_FIELD_FAMILY[field] for field in fields], set(fields)
    named = bool(used & {"MMM", "MMMM", "LLL", "LLLL"})
    plain = bool(used & {"M", "d", "H", "h", "w", "D"})
    uneven = {"d", "MM"} <= used or {"dd", "M"} <= used
    choices = [Choice(f"date field {field}", 0.0) for field in fields]
    choices += [ODD_FIELD_ORDER for a, b in pairwise(families) if b not in _USUAL_NEXT_FAMILY[a]]
    choices += [
        RARE_FIELD
        for field, text in zip(fields, before, strict=True)
        if field in _RARE_FIELDS and not text.endswith(_FIELD_LABELS.get(_FIELD_FAMILY[field], ()))
    ]
    run_together = any(
        not text and family not in "az"
        for text, family in zip(before[1:], families[1:], strict=True)
    )
    for choice, applies in (
        (ONE_FIELD, len(fields) == 1),
        (MIXED_PADDING, uneven or {"MM", "H"} <= used),
        (MIXED_PADDING, uneven and fields[0] == "yyyy"),
        (MIXED_PADDING, plain and run_together and not named),
        (MIXED_PADDING, len(fields) > 1 and bool(used & {"m", "s"})),
        (LESS_USUAL_PADDING, "hh" in used or "DDD" in used or (named and "dd" in used)),
        (LESS_USUAL_PADDING, plain and fields[0] == "yyyy"),
        (ODD_HOUR, "H" in families and bool(used & {"h", "hh"}) != ("a" in families)),
        (RARE_FIELD, {"H", "s"} <= set(families) and "m" not in families),
        (RARE_FIELD, "y" in families and ("YYYY" in used) != bool(used & {"w", "ww"})),
        (WEEK_FROM_SUNDAY, "U" in used),
        (WORD_IN_FORMAT, any(map(_OUTPUT_WORD.search, before[1:]))),
        (ODD_FIELD_ORDER, "d" in families and bool(used & {"LLL", "LLLL"})),
    ):
        choices += [choice] * applies
    return tuple(choices)


@cache
def _names_of_day(language: str, month: int, weekday: int) -> frozenset[str]:
    months = [names(field, language)[month - 1] for field in ("MMM", "MMMM", "LLLL")]
    weekdays = [names(field, language)[weekday] for field in ("EEEE", "EEE")]
    return frozenset(name.lower().rstrip(".") for name in months + weekdays)


def _language_shown(moment: Moment, output: str) -> str:
    """English, or the first language that has the month's or the day's name in the output."""
    words = set(_OUTPUT_WORD.findall(output))
    if "M" in moment.known and words:
        is_prose = len(words) > 1 and not any(map(str.isdigit, output))
        for language in LANGUAGES[:1] if is_prose else LANGUAGES:
            if words & _names_of_day(language, moment.when.month, moment.when.weekday()):
                return language
    return "en"


@cache
def _writable_fields(known: str, language: str) -> list[str]:
    usable = [
        field
        for field in FIELDS
        if field != "y"
        and (set(FIELDS[field].needs or "H") <= set(known) or (field[0] in "Ee" and "E" in known))
    ]
    return [
        field
        for field in usable
        if field[0] != "L" or names(field, language) != names("M" * len(field), language)
    ]


def is_token_edge(text: str, at: int) -> bool:
    """Whether an offset is outside any run of digits or of letters."""
    pair = text[max(at - 1, 0) : at + 1]
    return len(pair) < 2 or not (pair.isdigit() or pair.isalpha())


@lru_cache(maxsize=8192)
def _may_follow(fields: tuple[str, ...], field: str, touches_digit: bool) -> bool:
    """Without this, the zeros and ones of `2021-01-01 00:00` could be taken in countless ways."""
    families = [_FIELD_FAMILY[each] for each in (*fields, field)]
    odd = sum(b not in _USUAL_NEXT_FAMILY[a] for a, b in pairwise(families))
    odd += sum(each in _RARE_FIELDS for each in (*fields, field))
    is_lost = touches_digit and len(field) == 1 and field in _RARE_FIELDS and families[-2] != "y"
    return families[-1] not in families[:-1] and odd <= _MOST_ODDITIES and not is_lost


def _field_runs(
    moments: Sequence[Moment], outputs: Sequence[str], language: str
) -> Iterator[_FieldRun]:
    """The runs of fields that are in every output, which is in lower case."""
    output = outputs[0]
    lead, *rest = [each.when.replace(tzinfo=each.zone) for each in moments]
    texts: dict[str, list[str]] = {}
    at: dict[int, list[str]] = {}
    known = max((each.known for each in moments), key=len)
    for field in _writable_fields(known, language):
        write = FIELDS[field].write
        if (text := write(lead, language).lower()) in output and text:
            texts[field] = [text, *[write(when, language).lower() for when in rest]]
            if all(map(str.__contains__, outputs, texts[field])):
                start = -1
                while (start := output.find(text, start + 1)) >= 0:
                    at.setdefault(start, []).append(field)
    # A name that a field could write is never plain text.
    word_ends = {
        start + len(text): len(text)
        for start, fields in at.items()
        for text in [texts[field][0] for field in fields if field[0] in "MLEa"]
        if text.isalpha() and is_token_edge(output, start + len(text))
    }
    stack = [
        _FieldRun(start, (field,), ("",), texts[field])
        for start in sorted(at, reverse=True)
        if is_token_edge(output, start)
        for field in at[start]
    ]
    for _ in range(_MOST_SPELLING_STEPS):
        if not stack:
            return
        run = stack.pop()
        stop = run.start + len(run.texts[0])
        if ends_cleanly := is_token_edge(output, stop):
            yield run
        for start in range(stop, stop + LONGEST_DATE_GAP + 1):
            gap = output[stop:start]
            if gap[-1:].isdigit() or (start in word_ends and len(gap) >= word_ends[start]):
                break
            if start in at and (not gap or (ends_cleanly and is_token_edge(output, start))):
                for field in at[start]:
                    if _may_follow(run.fields, field, not gap and output[stop - 1].isdigit()):
                        longer = [a + gap + b for a, b in zip(run.texts, texts[field], strict=True)]
                        if all(map(str.__contains__, outputs, longer)):
                            fields, gaps = (*run.fields, field), (*run.gaps, gap)
                            stack.append(_FieldRun(run.start, fields, gaps, longer))


def _spelled(
    run: _FieldRun, choices: tuple[Choice, ...], lead: Moment, output: str, language: str
) -> DateSpelling | None:
    """The run with its plain text as the output has it, if some case makes its fields so too."""
    when, format, written = lead.when.replace(tzinfo=lead.zone), "", ""
    for gap, field in zip(run.gaps, run.fields, strict=True):
        at = run.start + len(written)
        plain = output[at : at + len(gap)]
        format += quote_letters(plain) + field
        written += plain + FIELDS[field].write(when, language)
    stop = run.start + len(written)
    for case, change in _CASES.items():
        if change(written) == output[run.start : stop]:
            if case and run.fields[-1][0] == "a" and not {"M", "E"} & set(format):
                return None  # The half of the day has a field for each case.
            return DateSpelling(run.start, stop, run.fields, format, language, case, choices)
    return None


@lru_cache(maxsize=512)
def date_spellings(
    moments: tuple[Moment, ...], outputs: tuple[str, ...]
) -> tuple[DateSpelling, ...]:
    """The longest runs of fields that are in every output, and those within that cost far less."""
    lowered = [output.lower() for output in outputs]
    if len(lowered[0]) != len(outputs[0]):
        return ()
    language = _language_shown(moments[0], lowered[0])
    foreign = (OTHER_LANGUAGE,) * (language != "en")
    spans: dict[tuple[int, int], list[tuple[float, _FieldRun, tuple[Choice, ...]]]] = {}
    for run in _field_runs(moments, lowered, language):
        label = lowered[0][max(run.start - LONGEST_DATE_GAP - 1, 0) : run.start].rstrip()
        is_rare = run.fields[0] in _RARE_FIELDS
        choices = _field_choices(run.fields, (label * is_rare, *run.gaps[1:])) + foreign
        cost = sum([choice.cost for choice in choices])
        spans.setdefault((run.start, run.start + len(run.texts[0])), []).append(
            (cost, run, choices)
        )
    found: list[DateSpelling] = []
    for (start, stop), ways in sorted(spans.items(), key=lambda each: each[0][0] - each[0][1]):
        ways.sort(key=lambda way: way[0])
        least = ways[0][0]
        wider = (each for each in found if each.start <= start and stop <= each.stop)
        if all(each.cost > least + _INNER_MARGIN for each in wider):
            near = [way for way in ways if way[0] < least + _RIVAL_MARGIN]
            spelled = [_spelled(*way[1:], moments[0], outputs[0], language) for way in near]
            found += [each for each in spelled if each][:_MOST_SPELLINGS]
    return tuple(found)
