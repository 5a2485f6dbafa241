"""Objects to a sign, a leading point or a unit that is new, and that the program passes over."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from likeso.ambiguity.objections.batch import Batch, indices_of, skeleton_of
from likeso.ambiguity.objections.check import Check
from likeso.ambiguity.objections.probing import Part, ignores
from likeso.ambiguity.objections.units import CURRENCY_CODES, CURRENCY_MARKS, SCALES, unit_named
from likeso.language.printer import show_value
from likeso.language.program import Program
from likeso.language.tree import Example, Row

_MINUS_MARKS = "-−–‑－"
_MINUS = f"[{_MINUS_MARKS}]"
_CURRENCY = rf"(?:[{CURRENCY_MARKS}]|\b(?:{'|'.join(CURRENCY_CODES.split())}))"
_WORD = rf"[AaPp]\.\s?[Mm]\b\.?|°?[^\W\d_]+|[%‰{CURRENCY_MARKS}]"
# Looking for these first spares `re` trying the whole pattern at every letter.
_STARTS = rf"[{_MINUS_MARKS}{CURRENCY_MARKS}.\d{''.join(c[0] for c in CURRENCY_CODES.split())}]"
_AMOUNT = re.compile(
    rf"(?={_STARTS})"
    rf"(?P<minus>(?<![\w)\]]){_MINUS})?(?:(?P<currency>{_CURRENCY})\s*(?P<inner>{_MINUS})?)?"
    r"(?P<point>(?<![\w.,)\]])\.)?(?P<number>\d+(?:[.,:]\d+)*)"
    rf"(?:(?P<trailing>{_MINUS}|\s?CR)(?=\s*{_CURRENCY}?\s*$)|(?P<gap>\s?)(?P<word>{_WORD}))?"
)
_IN_BRACKETS = re.compile(rf"\s*{_CURRENCY}?\s*(\([^()\d]*\d[^()]*\))\s*{_CURRENCY}?\s*")
_NUMBER = re.compile(r"\d+(?:[.,:]\d+)*")
# These two search long skeletons. Each starts with one set of characters, which `re` finds quickly.
_AFTER_A_NUMBER = re.compile(rf"9(?![9.,:/])\s?({_WORD})")
_SIGN_OR_CURRENCY = re.compile(
    rf"[{_MINUS_MARKS}{CURRENCY_MARKS}]"
    rf"(?:(?<!{_MINUS})|(?<![\w)\]].)(?:9|[^\W\d]{{2,3}}\s*9)|(?<=9.)\W*(?:\0|$))"
)
# The qualifiers that those two do not find.
_RARER = re.compile("|".join([r"\(", r"\.(?<![\w.].)9", "CR", *CURRENCY_CODES.split()]))
# A longer cell, such as a line of a log, is not searched for the rarer qualifiers alone.
_LONGEST_SEARCHED = 60
_SKELETONS_KEPT = 10_000
# A word this short, standing alone before another, is seldom a unit: `100 S Main Street`.
_SHORT_WORD = 2
# A number that the output holds with this many characters before it is just part of a text.
_CARRIED = 2
# These are part of the number, whatever the examples do with units.
_NEVER_SKIPPED = ("sign", "leading point")


class Qualifier(NamedTuple):
    """Something beside a number that may change its worth."""

    kind: Literal["sign", "leading point", "unit", "short unit", "word"]
    name: str
    part: Part
    number: Part


def _qualifiers(row: Row) -> Iterator[Qualifier]:
    for column, cell in enumerate(row):
        yield from _in_cell(cell or "", column)


def _in_cell(cell: str, column: int) -> Iterator[Qualifier]:
    brackets = _IN_BRACKETS.fullmatch(cell)
    for found in _AMOUNT.finditer(cell):
        if brackets or found[0] != found["number"]:
            yield from _beside(found, brackets, column)


def _beside(
    amount: re.Match[str], brackets: re.Match[str] | None, column: int
) -> Iterator[Qualifier]:
    def part(group: str) -> Part:
        return Part(column, *amount.span(group))

    number = part("number")
    for group in "minus", "inner", "trailing":
        if amount[group]:
            yield Qualifier("sign", amount[group].strip(), part(group), number)
    if amount["point"]:
        yield Qualifier("leading point", ".", part("point"), number)
    if brackets:
        opening = brackets.start(1)
        yield Qualifier("sign", "(", Part(column, opening, opening + 1), number)
    for group in "currency", "word":
        if not (word := amount[group]):
            continue
        if not (unit := unit_named(word)):
            yield Qualifier("word", word.lower(), part(group), number)
            continue
        if group == "word" and _is_in_a_code(amount):
            continue
        rest = amount.string[amount.end() :].lstrip(". ")
        is_short = group == "word" and amount["gap"] and len(word) <= _SHORT_WORD
        is_weak = is_short and word.isalpha() and rest[:1].isalnum()
        yield Qualifier("short unit" if is_weak else "unit", unit, part(group), number)


def _is_in_a_code(amount: re.Match[str]) -> bool:
    """As the `d` is in `8c50d309`, and the `S` in `AI7 S7L`. The `m` of `5m30s` is a unit."""
    text, (start, stop) = amount.string, amount.span()
    follows_a_letter = text[start - 1 : start].isalpha() and not amount["currency"]
    return follows_a_letter and text[stop : stop + 1].isdecimal()


def _values(program: Program, example: Example) -> list[Part]:
    """The numbers of an example that the program reads for their own sake."""
    row, output = example.inputs, example.output or ""
    numbers = [
        Part(column, *found.span())
        for column, cell in enumerate(row)
        for found in _NUMBER.finditer(cell or "")
        if found[0].count(".") < 2 or "," in found[0]  # Not a version, or an address.
        if found.start() < _CARRIED
        or found.string[found.start() - _CARRIED : found.end()] not in output
    ]
    return [each for each in numbers if not ignores(program, row, output, each)]


def _figures(number: str) -> str:
    return re.sub(r"\D", "", number).lstrip("0")


def qualifier_check(program: Program, examples: Sequence[Example]) -> Check | None:
    values = {each: _values(program, each) for each in examples}
    if not any(values.values()):
        return None
    check = _Qualifiers(program, values)
    return Check(check.objection, check.suspects)


class _Qualifiers:
    def __init__(self, program: Program, values: dict[Example, list[Part]]) -> None:
        self.program = program
        shown = {
            example: [each for each in _qualifiers(example.inputs) if each.number in numbers]
            for example, numbers in values.items()
        }
        self.names = {each.name for own in shown.values() for each in own}
        self.has_units = any("unit" in each.kind for own in shown.values() for each in own)
        if not self.has_units:  # Then none that stands elsewhere is new, as in `20 to 24 years`.
            anywhere = (each for example in values for each in _qualifiers(example.inputs))
            self.names |= {each.name for each in anywhere if each.kind not in _NEVER_SKIPPED}
        ignored = [
            [
                each
                for each in own
                if each.kind not in _NEVER_SKIPPED and ignores(program, *example, each.part)
            ]
            for example, own in shown.items()
        ]
        # Examples that pass over different units have shown that units do not matter.
        self.skips_units = len({frozenset(each.name for each in own) for own in ignored if own}) > 1
        self.assumed = None if self.skips_units else self._assumed(values, shown, ignored)
        self.unit_columns = self._unit_columns(list(values))
        read = {number.column for numbers in values.values() for number in numbers}
        self.columns = sorted(read | self.unit_columns.keys())
        self._suspects = lru_cache(_SKELETONS_KEPT)(self._find_suspects)

    def _assumed(
        self,
        values: dict[Example, list[Part]],
        shown: dict[Example, list[Qualifier]],
        ignored: list[list[Qualifier]],
    ) -> str | None:
        """A unit that the program takes for granted as it computes: the `M` of `$1.5M`."""
        computes = any(
            _figures(number.of(row)) not in map(_figures, _NUMBER.findall(output or ""))
            for (row, output), numbers in values.items()
            for number in numbers
        )
        followed = all(any(q.part > q.number for q in own) for own in shown.values())
        after = [
            (example, each)
            for example, own in zip(shown, ignored, strict=True)
            for each in own
            if each.part > each.number
        ]
        for example, each in after if computes and followed else ():
            # Any word may be a unit, once several examples have shown no other.
            if each.kind != "word" or len(after) == len(shown) > 1:
                return each.part.of(example.inputs)
        return None

    def _unit_columns(self, examples: list[Example]) -> dict[int, str]:
        """Columns that hold one unit in every example, and nothing else."""
        found = {}
        for column, cells in enumerate(zip(*(each.inputs for each in examples), strict=True)):
            units = {unit_named(cell) if cell and len(cell) > 1 else None for cell in cells}
            if len(units) == 1 and (unit := units.pop()):
                found[column] = unit
        return found

    def _is_suspect(self, each: Qualifier) -> bool:
        if each.name in self.names or each.kind == "word":
            return False
        if each.kind == "short unit" and not self.has_units:
            return False
        return each.kind in _NEVER_SKIPPED or each.name in SCALES or not self.skips_units

    def _find_suspects(self, column: int, skeleton: str) -> tuple[list[Qualifier], bool]:
        """For all cells that differ only in digits: their new qualifiers, and if any is a unit."""
        if column in self.unit_columns:
            unit, whole = unit_named(skeleton), Part(column, 0, len(skeleton))
            is_new = unit not in (None, self.unit_columns[column])
            return [Qualifier("unit", unit or "", whole, whole)] if is_new else [], False
        if self._is_plain(skeleton, is_thorough=len(skeleton) <= _LONGEST_SEARCHED):
            return [], False
        own = list(_in_cell(skeleton, column))
        after = [each for each in own if each.part > each.number]
        has_unit = any(each.name in self.names or "unit" in each.kind for each in after)
        return [each for each in own if self._is_suspect(each)], has_unit

    def _is_plain(self, skeleton: str, *, is_thorough: bool) -> bool:
        """A quick test that a cell, or a joined column, has no new qualifier and needs no unit."""
        if self.assumed or (is_thorough and _RARER.search(skeleton)):
            return False
        units = set(map(unit_named, _AFTER_A_NUMBER.findall(skeleton)))
        return units <= {None, *self.names} and not _SIGN_OR_CURRENCY.search(skeleton)

    def suspects(self, batch: Batch) -> set[int]:
        found = set[int]()
        for column in self.columns:
            skeletons = batch.input(column).skeletons
            distinct = set(skeletons)
            is_plain = self._is_plain("\0".join(distinct), is_thorough=True)
            if is_plain and column not in self.unit_columns:
                continue
            seen = {each: self._suspects(column, each) for each in distinct}
            odd = {each for each, (new, unit) in seen.items() if new or (self.assumed and not unit)}
            found.update(indices_of(odd, skeletons))
        return found

    def objection(self, row: Row, output: str) -> str | None:
        seen = [self._suspects(at, skeleton_of(row[at] or "")) for at in self.columns]
        for kind, _, part, number in chain.from_iterable(new for new, _ in seen):
            if ignores(self.program, row, output, part) and (
                part == number or not ignores(self.program, row, output, number)
            ):
                what, text = kind.removeprefix("short "), show_value(part.of(row).strip())
                return f"it has a {what}, {text}, that no example has and the program ignores"
        if self.assumed and output and not any(has_unit for _, has_unit in seen):
            return f"it lacks the {show_value(self.assumed)} that the program takes for granted"
        return None
