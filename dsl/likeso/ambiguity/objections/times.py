"""Objects where a program that reads times passes over a new zone, or over a whole time."""

import re
from collections.abc import Iterable, Iterator, Sequence

from likeso.ambiguity.objections.batch import Batch
from likeso.ambiguity.objections.check import Check
from likeso.ambiguity.objections.probing import Part, ignores
from likeso.language.printer import show_value
from likeso.language.program import Program
from likeso.language.tree import Example, Row
from likeso.synthesis.shapes import row_text

_CLOCK = re.compile(r"\d?\d(?=:\d\d)")
_WHOLE_CLOCK = re.compile(r"\d?\d(?::\d\d)+")
# A minus counts only after seconds, a space or a `T`: `10:00-11:30` is a range.
_OFFSET = re.compile(
    r":\d\d(?:\.\d+)?(?:\s?[AaPp][Mm])?\s?(?P<zone>"
    r"(?:\+|(?:UTC|GMT) ?[-+−–])\d\d?(?::?\d\d)?"
    r"|(?:(?<=:\d\d:\d\d)|(?<=T\d\d:\d\d)|(?<=\.\d\d\d)|(?<=\d{6}))-\d\d(?::?\d\d)?|(?<=\s)-\d{4}"
    r"|(?<=:\d\d:\d\d\s)-\d\d:\d\d"
    r"|Z|UTC|GMT|[A-Z]{1,2}[SD]T|[CEW]ET|MSK|HKT|SGT)(?![\w:])"
)
_MIDNIGHT = re.compile(r"(?<![\d:])(?:0?0:00|12:00(?::00)? ?[Aa])")
# Each midnight has this. A pattern that starts with a plain text is far quicker to look for.
_ZERO_MINUTES = re.compile(r":00(?<=[02]:00)")
_LATE_HOUR = re.compile(r"(?<![\d:])(?:2[4-9]|[3-9]\d):\d\d")
_UTC = re.compile(r"Z|(?:UTC|GMT)?(?:[-+]0+)?")


def _zone_name(written: str) -> str:
    name = written.replace(":", "").replace(" ", "")
    return "UTC" if _UTC.fullmatch(name) else name


def _zones(row: Row) -> Iterator[tuple[str, Part]]:
    for column, cell in enumerate(row):
        for found in _OFFSET.finditer(cell or ""):
            yield _zone_name(found["zone"]), Part(column, *found.span("zone"))


def _reads_hour(program: Program, row: Row, output: str | None, zone: Part) -> bool:
    """Whether the output depends on the hour of the last time that stands before a place."""
    cell = (row[zone.column] or "")[: zone.start]
    times = list(re.finditer(r"\d?\d(?::\d\d){1,2}(?![:\d])", cell))
    return bool(times) and not ignores(program, row, output, Part(zone.column, *times[-1].span()))


def _reads_a_time(program: Program, row: Row, output: str | None) -> bool:
    return any(
        not ignores(program, row, output, Part(column, *hour.span()))
        for column, cell in enumerate(row)
        for hour in _CLOCK.finditer(cell or "")
    )


def _needs_no_time(program: Program, row: Row, output: str) -> bool:
    return program.output(tuple(cell and _WHOLE_CLOCK.sub("", cell) for cell in row)) == output


def midnight_check(program: Program, examples: Sequence[Example]) -> Check | None:
    """A program that knows dates with and without a time takes an unknown spelling for none."""

    def objection(row: Row, output: str) -> str | None:
        if not (_MIDNIGHT.search(output) and _CLOCK.search(row_text(row))):
            return None
        if _MIDNIGHT.search(row_text(row)) or not _needs_no_time(program, row, output):
            return None
        # With a lower hour, `24:00` would be read, though it is not as it stands.
        if _reads_a_time(program, row, output) and not _LATE_HOUR.search(row_text(row)):
            return None
        return "it has a time of day that the program ignores, though it reads the examples'"

    def suspects(batch: Batch) -> Iterable[int]:
        return batch.output.matching(_ZERO_MINUTES)

    timed = [each for each in examples if _CLOCK.search(row_text(each.inputs))]
    applies = timed and all(_reads_a_time(program, *each) for each in timed)
    writes_one = all(_CLOCK.search(each.output or "") for each in timed)
    return Check(objection, suspects) if applies and writes_one else None


def offset_check(program: Program, examples: Sequence[Example]) -> Check | None:
    reads_a_time = any(_reads_a_time(program, *each) for each in examples)
    shown = [(each, *zone) for each in examples for zone in _zones(each.inputs)]
    names = {name for _, name, _ in shown}
    ignored = {name for each, name, part in shown if ignores(program, *each, part)}
    # Examples that pass over different zones have shown that the local time is wanted.
    if not reads_a_time or len(ignored) > 1:
        return None

    def objection(row: Row, output: str) -> str | None:
        for name, part in _zones(row):
            if name in names or not ignores(program, row, output, part):
                continue
            if _reads_hour(program, row, output, part):
                zone = show_value(part.of(row))
                return f"it has a time zone, {zone}, that no example has and the program ignores"
        return None

    def is_new(zone: str) -> bool:
        return _zone_name(zone) not in names

    def suspects(batch: Batch) -> Iterable[int]:
        columns = map(batch.input, range(len(program.parameters)))
        return {index for column in columns for index in column.with_odd(_OFFSET, is_new)}

    return Check(objection, suspects)
