"""The rules for writing a duration: they find its formats in the outputs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from likeso.language.operators.failure import Failure
from likeso.language.operators.rules import IT, Choice, Step, solver, step
from likeso.language.operators.time.calendar import quote_letters
from likeso.language.operators.time.duration_reading import (
    CLOCK_OF_HOURS,
    HALF_DAY_WORDS,
    ISO_DURATION,
    TIME_UNIT_OF,
    duration,
    duration_runs,
    run_span,
)
from likeso.language.operators.time.duration_writing import (
    DURATION_LETTERS,
    duration_fields,
    format_duration,
)
from likeso.language.operators.time.durations import (
    DURATION_MAKERS,
    MICROSECOND,
    lasting,
    milliseconds,
)
from likeso.language.tree import Expr, call

ZERO_PARTS_LEFT_OUT = Choice("zero parts left out", 0.2)
UNSEEN_LARGER_UNIT = Choice("larger unit that no example shows", 0.5)
PADDED_DURATION = Choice("padded duration", 0.1)
ONE_UNIT_SHOWN = Choice("duration shown in one unit", 2.0)
OTHER_TIME_ROUNDING = Choice("less usual rounding of a duration", 0.6)
ISO_WITH_ZEROS = Choice("ISO with zero parts", 2.0)

_ISO_FORMATS = {
    "ISO": None,
    "'PT'[h'H'][m'M'][s'S']": Choice("ISO without days", 0.3),
    "'PT'h'H'm'M's'S'": ISO_WITH_ZEROS,
    "'P'd'DT'h'H'm'M's'S'": ISO_WITH_ZEROS,
}
_LETTER_OF_UNIT = {unit: letter for letter, unit in DURATION_LETTERS.items()}
# The labels of days, hours, minutes and seconds that go together.
_LABEL_STYLES = (
    ("d", "h", "m", "s"),
    ("d", "h", "min", "s"),
    ("day(s)", "hour(s)", "minute(s)", "second(s)"),
    ("day(s)", "hr(s)", "min(s)", "sec(s)"),
    ("day(s)", "hr", "min", "sec"),
)
_MOST_DURATIONS_IN_OUTPUT = 2
_ALWAYS_COUNTED = ("week", "day", "hour", "minute", "second")


class _ShownField(NamedTuple):
    letter: str
    before: str
    digits: str
    label: str
    """With any space in front of it. It is empty in a clock."""


class _DurationSpelling(NamedTuple):
    format: str
    choices: tuple[Choice | None, ...]


def _shown_fields(run: list[re.Match[str]], short_clock: str) -> Iterator[_ShownField]:
    """`short_clock` has the letters for a clock of two numbers."""
    for index, part in enumerate(run):
        before = part.string[run[index - 1].end() : part.start()] if index else ""
        word = part["word"] or ""
        if part["clock"]:
            head, _, tail = part["clock"].rpartition(":")
            numbers, (last, *fraction) = re.split("[:.]", head), re.split("([.,])", tail)
            two = "hm" if index else short_clock
            letters = {1: two, 2: "hms", 3: "dhms"}.get(len(numbers), "")
            marks = [before, *re.findall("[:.]", part["clock"])]
            for letter, mark, digits in zip(letters, marks, [*numbers, last], strict=False):
                yield _ShownField(letter, mark, digits, "")
            if fraction:
                yield _ShownField("S", fraction[0], fraction[1], "")
        elif letter := _LETTER_OF_UNIT.get(TIME_UNIT_OF.get(word.lower(), ""), ""):
            yield _ShownField(letter, before, part["count"], part["space"] + word)
        elif not word:  # As in `1h30`.
            yield _ShownField("m" if "h" in run[0][0].lower() else "s", "", part["count"], "")


def _label_of(shown: Sequence[_ShownField]) -> str:
    """With `(s)`, unless a count of one has the plural or a larger count lacks it."""
    label = max((each.label for each in shown), key=len)
    plural = len(label.strip()) > 2 and label.endswith("s")
    agrees = all(each.label.endswith("s") != (each.digits.lstrip("0") == "1") for each in shown)
    if agrees and (plural or label.strip() in _ALWAYS_COUNTED):
        return label.removesuffix("s") + "(s)"
    return label


def _label_in_style(labels: dict[str, str], letter: str) -> str | None:
    for style in _LABEL_STYLES:
        of_letter = dict(zip("dhms", style, strict=True))
        if all(of_letter.get(each) == label.strip() for each, label in labels.items()):
            return " " * any(label[0] == " " for label in labels.values()) + of_letter[letter]
    return None


def _quoted_label(label: str) -> str:
    stem = label.removesuffix("(s)")
    return f"{quote_letters(stem)[:-1]}(s)'" if stem != label else quote_letters(label)


def _duration_format(
    shown: dict[str, list[_ShownField]], labels: dict[str, str], optional: str, padded: bool
) -> str:
    """`labels` has a field for each letter in the format, which `shown` may lack."""
    separators = [each.before for fields in shown.values() for each in fields if each.before]
    format = ""
    for letter, label in labels.items():
        seen = shown.get(letter, [])
        before = max((each.before for each in seen), key=len, default="")
        if format.endswith(":]") or not format:
            before = ""
        elif label and not before:
            before = separators[0] if separators else ""
        zero_led = any(len(each.digits) > 1 and each.digits[0] == "0" for each in seen)
        short = any(len(each.digits) == 1 for each in seen)
        wide = bool(seen) and not short and (zero_led or (not label and (padded or bool(before))))
        field = "S" * len(seen[0].digits) if letter == "S" else letter * (1 + wide)
        field += _quoted_label(label)
        if letter in optional:
            field = f"[{field}]" if label else f"[{field}:]"
        format += quote_letters(before) + field
    return format


def _spellings_of(rows: list[list[_ShownField]]) -> Iterator[_DurationSpelling]:
    """The formats with every field that any row shows, and with the next larger one."""
    shown = {letter: [f for row in rows for f in row if f.letter == letter] for letter in "wdhmsS"}
    shown = {letter: fields for letter, fields in shown.items() if fields}
    if not shown:
        return
    labels = {letter: _label_of(fields) for letter, fields in shown.items()}
    first, labelled = next(iter(labels)), "".join(each for each in labels if labels[each])
    base = (ONE_UNIT_SHOWN if len(labels) == 1 else None,)
    ways: list[tuple[dict[str, str], str, tuple[Choice | None, ...]]] = [(labels, "", base)]
    if labelled and len(labels) > 1:
        ways.append((labels, labelled, (ZERO_PARTS_LEFT_OUT,)))
        ways.append((labels, labelled[:-1] or labelled, (ZERO_PARTS_LEFT_OUT, ZERO_PARTS_LEFT_OUT)))
    elif first == "h" and "s" in labels:
        ways.append((labels, "h", (UNSEEN_LARGER_UNIT, ZERO_PARTS_LEFT_OUT)))
    larger = {"h": "d", "m": "h", "s": "m"}.get(first, "")
    if not labelled and first == "m":
        ways.append(({"h": "", **labels}, "h", (UNSEEN_LARGER_UNIT,)))
    elif larger and len(labelled) == len(labels) and (label := _label_in_style(labels, larger)):
        for optional in larger + labelled, larger:
            ways.append(({larger: label, **labels}, optional, (*base, UNSEEN_LARGER_UNIT)))
    for own, optional, choices in ways:
        for padded in False, True:
            format = _duration_format(shown, own, optional, padded)
            yield _DurationSpelling(format, (*choices, PADDED_DURATION if padded else None))


class _ShownDuration(NamedTuple):
    text: str
    length: timedelta
    finest: timedelta
    """The length of its last field."""
    spellings: list[_DurationSpelling]


def _shown_duration(text: str, clock: str, spellings: list[_DurationSpelling]) -> _ShownDuration:
    format = spellings[0].format
    finest = MICROSECOND * (1 if format == "ISO" else duration_fields(format)[0][-1].size)
    return _ShownDuration(text, abs(duration(text, clock)), finest, spellings)


@lru_cache(maxsize=256)
def _durations_shown(outputs: tuple[str, ...]) -> list[_ShownDuration]:
    """Each way to read each duration in the first output, with the formats that it may have."""
    found: list[_ShownDuration] = []
    with suppress(Failure):
        if iso := ISO_DURATION.search(outputs[0]):
            spellings = [_DurationSpelling(format, (c,)) for format, c in _ISO_FORMATS.items()]
            return [_shown_duration(iso[0], "m:ss", spellings)]
    runs = [duration_runs(output) for output in outputs]
    for index, lead in enumerate(runs[0][:_MOST_DURATIONS_IN_OUTPUT]):
        if (lead[-1]["word"] or "").lower() in HALF_DAY_WORDS:
            continue
        text, formats = outputs[0][slice(*run_span(lead))], set()
        for clock, letters, choices in ("m:ss", "ms", ()), ("h:mm", "hm", (CLOCK_OF_HOURS,)):
            rows = [list(_shown_fields(own[index], letters)) for own in runs if own[index:]]
            spellings = []
            for way in _spellings_of(rows):
                if way.format not in formats:
                    formats.add(way.format)
                    spellings.append(way._replace(choices=way.choices + choices))
            with suppress(Failure):
                found += [_shown_duration(text, clock, spellings)] if spellings else []
    return found


def _written_durations(
    lengths: Sequence[timedelta], wanted: Sequence[str], made: Expr, grain: timedelta | None
) -> Iterator[Step]:
    """`grain` is what the lengths are whole numbers of. Those without one are usually rounded."""
    for shown in _durations_shown(tuple(wanted)):
        if abs(abs(lengths[0]) - shown.length) >= shown.finest:
            continue
        roundings = ["down", "nearest"] if grain else ["nearest", "down"]
        if shown.finest == MICROSECOND or (grain and grain >= shown.finest):
            roundings = ["down"]
        for (format, choices), rounding in product(shown.spellings, roundings):
            try:
                texts = [format_duration(length, format, rounding) for length in lengths]
            except Failure:
                continue
            if texts[0].lstrip("-") == shown.text.lstrip("-") and all(
                map(str.__contains__, wanted, texts)
            ):
                written = call("format_duration", made, format, *[rounding] * (rounding != "down"))
                rare = OTHER_TIME_ROUNDING if rounding != roundings[0] else None
                yield step(written, *choices, rare)


@solver(format_duration)
def _durations_as_they_are(values: Sequence[timedelta], wanted: Sequence[str]) -> Iterator[Step]:
    whole = not any(value.microseconds for value in values)
    return _written_durations(values, wanted, IT, timedelta(seconds=1) if whole else MICROSECOND)


@solver(format_duration, milliseconds)
def _numbers_as_durations(values: Sequence[Decimal], wanted: Sequence[str]) -> Iterator[Step]:
    if not _durations_shown(tuple(wanted)):
        return
    for unit in DURATION_MAKERS:
        whole = unit not in ("days", "hours") and all(each == int(each) for each in values)
        try:
            lengths = [lasting(value, unit) for value in values]
        except Failure:
            continue
        grain = lasting(Decimal(1), unit) if whole else None
        yield from _written_durations(lengths, wanted, call(unit, IT), grain)
