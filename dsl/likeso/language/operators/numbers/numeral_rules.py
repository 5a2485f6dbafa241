"""Learns to read and write other notations, and fractions."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.arithmetic_rules import THIN_EVIDENCE
from likeso.language.operators.numbers.intervals import Directly, Interval
from likeso.language.operators.numbers.numerals import format_fraction, format_numeral, numeral
from likeso.language.operators.numbers.words import NUMBER_WORDS
from likeso.language.operators.numbers.written import MOST_WRITTEN, numbers_shown
from likeso.language.operators.registry import OPERATORS
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, inverse, step
from likeso.language.tree import Concat, Expr, Name, Regex, call

NOTATION_CHOICES = {
    name: Choice(f"notation {name}", cost)
    for name, cost in {
        "ordinal": -0.5, "roman": 0.0, "words": 0.0, "british words": 0.1, "ordinal words": 0.0,
        "hex": 0.5, "binary": 0.5, "octal": 1.5, "letters": 2.0, "character": 2.0,
        "ipv4": 0.0,
    }.items()
}  # fmt: skip
NUMERAL_PADDED = Choice("numeral padded", 0.5)
# A colour has three parts, and the first has paid for the notation.
COLOUR_PART = Choice("part of a colour", -0.8)
NEAREST_FRACTION = Choice("nearest fraction", 0.5)
FINER_FRACTION = Choice("finer fraction", 0.3)

_LONGEST_NUMERAL_TEXT = 200
_WORD = "(?:" + "|".join(sorted(NUMBER_WORDS, key=lambda word: (-len(word), word))) + r")\b"
_IN_WORDS = lazy_re(rf"(?i)\b(?:minus )?{_WORD}(?:(?:,? and |,? |-){_WORD})*")
# Where a notation may stand in a text. One that much else looks like must be all of the text.
_NUMERAL_PLACES = {
    "ordinal": lazy_re(r"(?i)\b\d+(?:st|nd|rd|th)\b"),
    "roman": lazy_re(r"\b[IVXLCDM]+\b|^[ivxlcdm]+$"),
    "words": _IN_WORDS,
    "british words": _IN_WORDS,
    "ordinal words": _IN_WORDS,
    "hex": lazy_re(r"(?:^#?|\b0[xX]|U\+)(?P<digits>[0-9a-fA-F]+)$|\b0[xX](?P<more>\w+)"),
    "binary": lazy_re(r"(?:^|\b0b)(?P<digits>[01]+)$|\b(?P<more>[01]{8})\b"),
    "octal": lazy_re(r"^(?:0o)?(?P<digits>[0-7]+)$"),
    "letters": lazy_re(r"^[A-Za-z]{1,3}$"),
    "character": lazy_re(r"^\D$"),
    "ipv4": lazy_re(r"^\d+(?:\.\d+){3}$"),
}
_BASES = ("hex", "binary", "octal")
_HEX_PAIR = "[0-9a-fA-F]{2}"
_COLOUR = lazy_re(rf"(?:#|0x|^)((?:{_HEX_PAIR}){{3,4}})\b")
_FRACTION_OUTPUT = lazy_re(r"(-?)(?:(\d{1,9})([ -]))?(\d{1,9})(?:/([1-9]\d{0,8}))? ?([^\d/]*)")
_RULER_DENOMINATORS = (2, 4, 8, 16, 32, 64)
# `format_fraction` takes three decimals for a fraction such as 1/3.
_RECURRING_STEP = Decimal("0.001")


def _numerals_in(text: str, notation: str) -> Iterator[tuple[re.Match[str], str, Decimal]]:
    """Each place, its text without any prefix, and its value."""
    for found in islice(_NUMERAL_PLACES[notation].finditer(text), MOST_WRITTEN):
        digits = found[found.lastgroup or 0]
        try:
            yield found, digits, numeral(digits, notation)
        except Failure:
            continue


def _thin(texts: Sequence[str]) -> Choice | None:
    """A character or two can stand for almost anything."""
    return THIN_EVIDENCE if sum(map(len, set(texts))) < 2 else None


def _comes_out(value: Decimal, digits: str, output: str) -> bool:
    """Whether the output has the value in another notation than the one that was read."""
    if digits.lstrip("0") != str(value) and any(
        written.value == value for written in numbers_shown(output)
    ):
        return True
    return any(
        other == value and shown.lower().lstrip("0") != digits.lower().lstrip("0")
        for base in _BASES
        for _, shown, other in _numerals_in(output, base)
    )


@forward(numeral)
def _in_another_notation(seen: Seen[str]) -> Iterator[Step]:
    text = seen.values[0]
    if len(text) > _LONGEST_NUMERAL_TEXT or not any(re.search(r"\d", out) for out in seen.outputs):
        return
    for notation in (*_BASES, "roman", "words", "letters", "character", "ipv4"):
        for found, digits, value in _numerals_in(text, notation):
            whole = found[0] == text.strip()
            shown = _comes_out(value, digits, seen.outputs[0])
            # A first example below ten reads the same in hex, so any other may show it.
            if shown or (whole and seen.values[1:] and value < 10 and notation in _BASES):
                thin = _thin(seen.values if whole else [digits]) if notation != "roman" else None
                made = step(call("numeral", IT, notation), NOTATION_CHOICES[notation], thin)
                yield made if whole else made.on(*found.span())


@forward(numeral)
def _the_parts_of_a_colour(seen: Seen[str]) -> Iterator[Step]:
    colour = _COLOUR.search(seen.values[0][:_LONGEST_NUMERAL_TEXT])
    if colour is None:
        return
    shown = set(map(int, re.findall(r"\d{1,3}", seen.outputs[0])))
    for index, pair in enumerate(re.findall(_HEX_PAIR, colour[1])):
        if int(pair, 16) in shown and (pair not in seen.outputs[0] or "#" in colour[0]):
            expr = call("numeral", call("match", IT, Regex(_HEX_PAIR), index), "hex")
            made = step(expr, NOTATION_CHOICES["hex"], COLOUR_PART)
            yield made if colour[0] == seen.values[0] else made.on(*colour.span())


def _writers(notation: str, shown: list[tuple[str, Decimal]], width: int) -> Iterator[Expr]:
    """The notation in the first case that gives each text from its value."""
    expr = call("format_numeral", IT, notation, *[width] * bool(width))
    try:
        texts = [format_numeral(value, notation, width) for _, value in shown]
    except Failure:
        return
    wanted = [text for text, _ in shown]
    if texts == wanted:
        yield expr
        return
    for case in ("lower", "upper", "capitalize", "title"):
        if list(map(OPERATORS[case].function, texts)) == wanted:
            yield call(case, expr)
            return


def _just(values: Sequence[Decimal | None]) -> list[Directly | None]:
    return [None if value is None else Directly(Interval.exactly(value)) for value in values]


@inverse(format_numeral)
def _written_in_a_notation(wanted: Sequence[str]) -> Iterator[tuple[Step, list[Directly | None]]]:
    if any(len(output) > _LONGEST_NUMERAL_TEXT for output in wanted):
        return
    for notation, choice in NOTATION_CHOICES.items():
        if not all(map(_NUMERAL_PLACES[notation].search, wanted)):
            continue
        first, *rest = (list(_numerals_in(output, notation)) for output in wanted)
        for index, lead in enumerate(first):
            each = [lead, *(row[index] if len(row) == len(first) else None for row in rest)]
            shown = [(found[1], found[2]) for found in each if found]
            if all(text.lstrip("0") == str(value).lstrip("0") for text, value in shown):
                continue
            padded = [len(text) for text, _ in shown if text[0] == "0" and text[1:]]
            thin = _thin([text for text, _ in shown])
            for expr in _writers(notation, shown, max(padded, default=0)):
                made = step(expr, choice, NUMERAL_PADDED if padded else None, thin)
                yield made, _just([found and found[2] for found in each])


@inverse(format_numeral)
def _written_as_a_colour(wanted: Sequence[str]) -> Iterator[tuple[Step, list[Directly | None]]]:
    colours = [_COLOUR.search(output[:_LONGEST_NUMERAL_TEXT]) for output in wanted]
    if all(colours) and not all(map(str.isdigit, wanted)):
        digits = [colour[1] for colour in colours if colour]
        expr = call("format_numeral", IT, "hex", 2)
        expr = call("lower", expr) if "".join(digits).islower() else expr
        for pairs in zip(*(re.findall(_HEX_PAIR, each) for each in digits), strict=False):
            made = step(expr, NOTATION_CHOICES["hex"], COLOUR_PART)
            yield made, _just([Decimal(int(pair, 16)) for pair in pairs])


@forward(format_numeral)
def _a_colour_from_its_parts(seen: Seen[str]) -> Iterator[Step]:
    """All three parts at once, since any one of them is shorter to write as a constant."""
    parts = re.findall(r"\d+", seen.values[0][:_LONGEST_NUMERAL_TEXT])[:3]
    colour = "".join(f"{int(part):02X}" for part in parts) if len(parts) == 3 else ""
    if len(colour) == len("RRGGBB") and colour in seen.outputs[0].upper():
        read = (call("quantity", call("match", IT, Name("digits"), n)) for n in range(3))
        expr = Concat(tuple(call("format_numeral", each, "hex", 2) for each in read))
        for cased in (expr, call("lower", expr)):
            yield step(cased, NOTATION_CHOICES["hex"])


@inverse(format_fraction)
def _written_as_a_fraction(wanted: Sequence[str]) -> Iterator[tuple[Step, list[Interval]]]:
    found = [each for output in wanted if (each := _FRACTION_OUTPUT.fullmatch(output))]
    if len(found) < len(wanted) or not any(each[5] for each in found):
        return
    sizes = [int(each[2] or 0) + Fraction(int(each[4]), int(each[5] or 1)) for each in found]
    if any(size.denominator != int(each[5] or 1) for size, each in zip(sizes, found, strict=True)):
        return
    improper = any(each[5] and int(each[4]) > int(each[5]) for each in found)
    joiner = () if improper else (next((each[3] for each in found if each[3]), " "),)
    values = [
        Decimal(f"{each[1]}{size.numerator}") / size.denominator
        for size, each in zip(sizes, found, strict=True)
    ]
    unit = found[0][6]
    goals = [Interval.around(value, _RECURRING_STEP, unit) for value in values]
    yield step(call("format_fraction", IT, *joiner)), goals
    fitting = [n for n in _RULER_DENOMINATORS if all(n % size.denominator == 0 for size in sizes)]
    for rank, denominator in enumerate(fitting):
        mark = Decimal(1) / denominator
        expr = call("format_fraction", call("round", IT, mark), *joiner)
        goals = [Interval.around(value, mark, unit) for value in values]
        yield step(expr, NEAREST_FRACTION, *[FINER_FRACTION] * rank), goals
