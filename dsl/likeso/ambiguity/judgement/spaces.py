"""Objects to stray or odd white space that leads the program astray, as at the end of a name."""

import re
from collections.abc import Iterable, Sequence

from likeso.ambiguity.differences.steps import columns_read
from likeso.ambiguity.judgement.check import Check
from likeso.language.program import Program
from likeso.language.tree import Example, Row

# Each flaw with its pattern and its mend. In a batch, the cells stand between NULs.
_FLAWS = {
    "a special space, such as a no-break one": ("[\u00a0\u2000-\u200a\u202f\u3000]", " "),
    "two spaces in a row": ("  +", " "),
    "a space at an end": (" (?:(?<![^\0] )|(?![^\0]))", ""),
}


def space_check(program: Program, examples: Sequence[Example]) -> Check | None:
    read = columns_read(program)
    shown = "\0".join(each.inputs[column] or "" for each in examples for column in read)
    flaws = [
        (name, re.compile(source), mend)
        for name, (source, mend) in _FLAWS.items()
        if not re.search(source, shown)
    ]

    def objection(row: Row, output: str) -> str | None:
        for name, flaw, mend in flaws:
            mended = tuple([cell and flaw.sub(mend, cell) for cell in row])
            other = program.output(mended) if mended != row else None
            if other and "".join(other.split()) != "".join(output.split()):
                return f"it has {name}, which no example has and which changes the output"
        return None

    def suspects(rows: Sequence[Row]) -> Iterable[int]:
        columns = [[row[column] or "" for row in rows] for column in read]
        return {
            index
            for cells, whole in zip(columns, map("\0".join, columns), strict=True)
            for _, flaw, _ in flaws
            if flaw.search(whole)
            for index, found in enumerate(map(flaw.search, cells))
            if found
        }

    return Check(objection, suspects) if flaws else None
