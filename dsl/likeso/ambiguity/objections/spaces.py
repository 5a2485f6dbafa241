"""Objects to stray or odd white space that leads the program astray, as at the end of a name."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from likeso.ambiguity.differences.evaluation import columns_read
from likeso.ambiguity.objections.batch import Batch, Column
from likeso.ambiguity.objections.check import Check
from likeso.language.program import Program
from likeso.language.tree import Example, Row

_SPECIAL_SPACES = "\u00a0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_LINE_BREAK = re.compile("\r?\n")
_OTHER_BREAKS = {"\n": ("CR LF", re.compile("\r\n")), "\r\n": ("LF", re.compile("\n(?<!\r\n)"))}


class _Flaw(NamedTuple):
    name: str
    pattern: re.Pattern[str]
    mend: str
    marks: Sequence[str]
    """A joined column with this flaw holds one of these, which are quicker to look for."""

    def is_in(self, column: Column) -> bool:
        return any(mark in column.joined for mark in self.marks)


_FLAWS = (
    _Flaw(
        "a special space, such as a no-break one",
        re.compile(f"[{_SPECIAL_SPACES}]"),
        mend=" ",
        marks=_SPECIAL_SPACES,
    ),
    _Flaw("two spaces in a row", re.compile("  +"), mend=" ", marks=["  "]),
    _Flaw(
        "a space at an end",
        re.compile(" (?:(?<![^\0] )|(?![^\0]))"),
        mend="",
        marks=["\0 ", " \0"],
    ),
)


def space_check(program: Program, examples: Sequence[Example]) -> Check | None:
    read = columns_read(program)
    shown = Column(each.inputs[column] for each in examples for column in read)
    flaws = [flaw for flaw in _FLAWS if not flaw.is_in(shown)]

    def objection(row: Row, output: str) -> str | None:
        for flaw in flaws:
            mended = tuple([cell and flaw.pattern.sub(flaw.mend, cell) for cell in row])
            other = program.output(mended) if mended != row else None
            if other and "".join(other.split()) != "".join(output.split()):
                return f"it has {flaw.name}, which no example has and which changes the output"
        return None

    def suspects(batch: Batch) -> Iterable[int]:
        return {
            index
            for column in map(batch.input, read)
            for flaw in flaws
            if flaw.is_in(column)
            for index in column.matching(flaw.pattern)
        }

    return Check(objection, suspects) if flaws else None


def line_break_check(program: Program, examples: Sequence[Example]) -> Check | None:
    """CR LF is one character, so a pattern for either kind of line break misses the other."""
    read = columns_read(program)
    shown = Column(each.inputs[column] for each in examples for column in read)
    if len(kinds := set(_LINE_BREAK.findall(shown.joined))) != 1:
        return None
    [usual] = kinds
    name, other = _OTHER_BREAKS[usual]

    def objection(row: Row, output: str) -> str | None:
        mended = tuple([cell and other.sub(usual, cell) for cell in row])
        if mended == row or program.output(mended) in (None, output, other.sub(usual, output)):
            return None
        return f"it has {name} as a line break, which no example has and which changes the output"

    def suspects(batch: Batch) -> Iterable[int]:
        return {index for column in map(batch.input, read) for index in column.matching(other)}

    return Check(objection, suspects)
