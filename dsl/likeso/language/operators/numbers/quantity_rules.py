"""Learns to read a cell that is one number, with the unit or word that the examples show."""

from collections.abc import Iterator, Sequence

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.conversion import converted
from likeso.language.operators.numbers.quantities import Figures, figures, quantity, scale_and_label
from likeso.language.operators.numbers.reading import number
from likeso.language.operators.numbers.signs import is_currency
from likeso.language.operators.numbers.units import (
    COUNT,
    Unit,
    unit_key,
    unit_named,
    unit_of_kind,
    units_of,
    units_spelled,
)
from likeso.language.operators.numbers.written import is_shown, numbers_shown
from likeso.language.operators.rules import IT, Choice, Seen, Step, forward, step
from likeso.language.tree import Expr, Fallback, call

# Money or a measure is a number for certain, so reading it must beat cutting its digits out.
SURELY_AN_AMOUNT = Choice("surely an amount", -1.5)
ANY_CURRENCY = Choice("any currency", 0.3)
IN_ITS_OWN_SCALE = Choice("in its own scale", 0.3)
IN_ANOTHER_UNIT = Choice("in another unit", 0.6)
RATHER_A_SCALE = Choice("unit that is more often a scale", 2.0)  # The `K` of kelvin.
UNIT_BY_VALUE = Choice("unit told by value alone", 1.2)
WORD_AFTER = Choice("word after the number", 1.0)
WORD_BEFORE = Choice("word before the number", 3.5)
ANOTHER_WORD = Choice("another word", 0.8)
SIGN_BY_A_WORD = Choice("sign by a word", -1.8)  # It pays for `multiply`.
ANY_WORD = Choice("any word", 2.5)
READS_DECIMAL_COMMA = Choice("reads a decimal comma", 0.8)
FEET_DASH_INCHES = Choice("feet, dash, inches", 0.5)

_LONGEST_AMOUNT = 60
_MOST_WORDS = 4

ANY_FIGURE = lazy_re(r"[\d¼-¾⅐-⅞]")
_MAY_BE_DECIMAL_COMMA = lazy_re(r",\d|\d\.\d{3}(?!\d)")
_HEIGHT = lazy_re(r"[4-7]-(?:\d|1[01])")


def _reader(unit: str, point: str, text: Expr = IT) -> Expr:
    arguments = (unit, point) if point == "," else (unit,) if unit else ()
    return call("quantity", text, *arguments)


def read_as(unit: str, point: str, *choices: Choice | None) -> Step:
    return step(_reader(unit, point), READS_DECIMAL_COMMA if point == "," else None, *choices)


def units_to_read(
    text: str, own: Unit, point: str, output: str
) -> Iterator[tuple[str, Choice | None]]:
    """The text's own unit, and those of its kind that the output names or has the value in."""
    name = own.name if unit_named(own.name) is own else None
    try:
        value = quantity(text, name or units_of(own.kind)[0].name, point)
    except Failure:
        return
    source = own if name else units_of(own.kind)[0]
    if name:
        yield name, IN_ITS_OWN_SCALE if own.kind == COUNT else None
    words = [written.word.rstrip("NSEW") or written.word for written in numbers_shown(output)]
    named = {unit_of_kind(word, own.kind) for word in words if word}
    for unit in units_of(own.kind) if words else ():
        if unit is not own and unit.name and unit_named(unit.name) is unit:
            if unit in named:
                yield unit.name, IN_ANOTHER_UNIT
            elif own.kind != COUNT and value and is_shown(converted(value, source, unit), output):
                yield unit.name, UNIT_BY_VALUE


def _label(read: Figures) -> str:
    """The word that stands with a number, other than a scale; or else its currency."""
    words = [word for word in (scale_and_label(read.terms[-1][1])[1], read.before) if word]
    return min(words, key=is_currency, default="")


def _is_a_code(read: Figures) -> bool:
    """The dash in `INV-41` is no sign."""
    return read.negative and _label(read) == read.before != "" and not is_currency(read.before)


def _own_units(read: Figures) -> Sequence[Unit]:
    """A compound such as `6'2"` is told by its first word, and counted in its last."""
    first, last = read.terms[0][1].rstrip(","), read.terms[-1][1]
    spelled = units_spelled(first.rstrip("NSEW ") if "°" in first else first) if first else ()
    spelled = spelled or (units_spelled(_label(read)) if _label(read) else ())
    if len(read.terms) == 1:
        return spelled
    return [unit_of_kind(last, unit.kind) or unit for unit in spelled if unit.kind != COUNT]


def _one_kind_of_amount(seen: Seen[str], reads: list[Figures], point: str) -> Iterator[Step]:
    """Readers that suit the first example with a word. The search tries them on the others."""
    at = next((n for n, read in enumerate(reads) if read.before or read.terms[0][1]), None)
    if at is None:
        if len(reads[0].terms) == 1:
            yield read_as("", point)
        return
    read, label = reads[at], _label(reads[at])
    units = _own_units(read)
    is_a_scale = read.terms[0][1].isupper() and any(unit.kind == COUNT for unit in units)
    for own in units:
        unlikely = RATHER_A_SCALE if is_a_scale and own.kind != COUNT else None
        for name, choice in units_to_read(seen.values[at], own, point, seen.outputs[at]):
            yield read_as(name, point, SURELY_AN_AMOUNT, choice or unlikely)
    if len(read.terms) > 1:
        return
    if not label or unit_key(label) in ("st", "nd", "rd", "th"):
        yield read_as("", point, SURELY_AN_AMOUNT)
    elif is_currency(label):
        yield read_as(label, point, SURELY_AN_AMOUNT)
        yield read_as("", point, SURELY_AN_AMOUNT, ANY_CURRENCY)
    elif not units and not _is_a_code(read):
        yield read_as(label, point, WORD_BEFORE if label == read.before else WORD_AFTER)


def _is_negated(read: Figures, output: str) -> bool:
    value = -read.terms[0][0] if read.negative else read.terms[0][0]
    shown = [written.value for written in numbers_shown(output)]
    return bool(value and shown) and all(each * value < 0 for each in shown)


def _a_reader_for_each_word(seen: Seen[str], reads: list[Figures], point: str) -> Iterator[Step]:
    """Words that differ between the examples may give the sign, as `CR` and `DR` do."""
    negated: dict[str, bool] = {}
    for read, output in zip(reads, seen.outputs, strict=True):
        label = _label(read)
        negated["" if is_currency(label) else label] = _is_negated(read, output)
    signed = any(is_negated for label, is_negated in negated.items() if label)
    if (len(negated) < 2 and not signed) or any(len(read.terms) > 1 for read in reads):
        return
    if len(negated) <= _MOST_WORDS and not any(map(_is_a_code, reads)):
        # A reader with a word takes a bare number too, so the one without goes first.
        readers = [
            call("multiply", _reader(label, point), -1) if negated[label] else _reader(label, point)
            for label in sorted(negated, key=bool)
        ]
        kinds = [{unit.kind for unit in units_spelled(label)} for label in negated if label]
        if not (len(kinds) > 1 and set.intersection(*kinds)):
            expr = Fallback(tuple(readers)) if readers[1:] else readers[0]
            yield step(expr, SIGN_BY_A_WORD if signed else None, *[ANOTHER_WORD] * len(readers[1:]))
    if sum(map(bool, negated)) > 1:
        yield step(call("number", IT, *[point] * (point == ",")), ANY_WORD)


@forward(quantity, number)
def _the_whole_cell(seen: Seen[str]) -> Iterator[Step]:
    first = seen.values[0]
    if len(first) > _LONGEST_AMOUNT or not ANY_FIGURE.search(first):
        return
    for point in ".," if any(map(_MAY_BE_DECIMAL_COMMA.search, seen.values)) else ".":
        try:
            reads = [figures(text, point) for text in seen.values]
        except Failure:
            continue
        yield from _one_kind_of_amount(seen, reads, point)
        yield from _a_reader_for_each_word(seen, reads, point)


@forward(quantity)
def _a_height_with_a_dash(seen: Seen[str]) -> Iterator[Step]:
    """Rosters write six feet two as `6-2`."""
    pairs = zip(seen.values, seen.outputs, strict=True)
    for height, output in [pair for pair in pairs if _HEIGHT.fullmatch(pair[0])][:1]:
        for unit in ("in", "cm", "m", "ft"):
            if is_shown(quantity(height.replace("-", "'"), unit), output):
                expr = _reader(unit, ".", call("replace", IT, "-", "'"))
                yield step(expr, FEET_DASH_INCHES)
