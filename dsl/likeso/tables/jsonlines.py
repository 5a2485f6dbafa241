"""JSON Lines: one object a line. Each line is kept as it was typed, and new keys are spliced in."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, compress, count, islice
from json.encoder import encode_basestring
from pathlib import Path
from typing import Any, BinaryIO

import regex

from likeso.tables.cells import as_json
from likeso.tables.errors import UnreadableTable
from likeso.tables.table import KEEP, Batch, Columns, Edit, Reading
from likeso.tables.text import BATCH_CHARACTERS, TextTable

# Keeps the writing of a cell well inside Python's stack.
DEEPEST = 100
_DECODER = json.JSONDecoder(parse_float=Decimal)
_BETWEEN_VALUES = regex.compile(r"\s*[{:,]\s*")


@dataclass(frozen=True)
class Objects(Batch):
    numbers: Sequence[int]
    objects: list[dict[str, Any]]
    names: Sequence[str]
    first: int
    source: list[str]
    """Every line, empty or not."""

    def cells(self, column: int) -> Sequence[Any]:
        name = self.names[column]
        return [each.get(name) for each in self.objects]


class JsonLines(TextTable[Objects]):
    def __init__(self, path: Path, file: BinaryIO, reading: Reading) -> None:
        super().__init__(path, file, reading)
        self.names = ()
        batches = islice(self.batches(), 1 if reading.glance else None)
        objects = chain.from_iterable(batch.objects for batch in batches)
        self.names = list(dict.fromkeys(chain.from_iterable(objects)))
        if not self.names:
            raise UnreadableTable(f"{path.name} is empty. It needs a JSON object on each line.")

    def batches(self) -> Iterator[Objects]:
        first = 1
        with self.lines() as text:
            while source := text.readlines(BATCH_CHARACTERS):
                filled = list(map(str.strip, source))
                numbers = list(compress(count(first), filled))
                lines = list(compress(source, filled))
                objects = _at_once(lines) or list(map(self._parse, numbers, lines))
                yield Objects(numbers, objects, self.names, first, source)
                first += len(source)

    def _parse(self, number: int, line: str) -> dict[str, Any]:
        try:
            found = _DECODER.decode(line)
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        except (ValueError, ArithmeticError, RecursionError):
            cause = "a number is too long, or the nesting too deep"
        else:
            if not isinstance(found, dict):
                cause = "it is another kind of value"
            elif line.count("[") + line.count("{") > DEEPEST and _depth(found) > DEEPEST:
                cause = f"it nests over {DEEPEST} deep"
            else:
                return found
        raise UnreadableTable(
            f"Line {number} of {self.path.name} is not a JSON object ({cause}). "
            "JSON Lines has one whole object on each line."
        )

    def rewrite(self, out: BinaryIO, edit: Edit[Objects]) -> None:
        names = [*self.names, *edit.added]
        out.write(self.mark)
        for batch, changes in edit.batches:
            lines = list(batch.source)
            places = [number - batch.first for number in batch.numbers]
            for index, cells in changes.items():
                name, key = names[index], as_json(names[index])
                for at, old, cell in zip(places, batch.objects, cells, strict=True):
                    if cell is not KEEP and name in old:
                        lines[at] = _replaced(lines[at], name, _as_json(cell))
                    elif cell is not KEEP:
                        lines[at] = _appended(lines[at], key, _as_json(cell))
            out.write(_encoded("".join(lines), self.saved_as))


def _at_once(lines: Sequence[str]) -> list[dict[str, Any]] | None:
    """Sound lines are read twice as fast by one call. `None` if one of them needs a closer look."""
    long = (line for line in lines if len(line) > 2 * DEEPEST)
    if any(line.count("[") + line.count("{") > DEEPEST for line in long):
        return None
    try:
        objects = [each for (each,) in _DECODER.decode(f"[[{'],['.join(lines)}]]")]
    except (ValueError, TypeError, ArithmeticError, RecursionError):
        return None
    return objects if len(objects) == len(lines) and set(map(type, objects)) == {dict} else None


def _as_json(cell: Any) -> str:
    return encode_basestring(cell) if type(cell) is str else as_json(cell)


def _depth(value: Any) -> int:
    level, depth = [value], 0
    while level := [each for each in level if isinstance(each, list | dict)]:
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level, depth = list(chain.from_iterable(inner)), depth + 1
    return depth


def _appended(line: str, key: str, value: str) -> str:
    start = line[: line.rindex("}")].rstrip()
    space = " " * ('": ' in line)
    comma = "" if start.endswith("{") else "," + space
    return f"{start}{comma}{key}:{space}{value}{line[len(start) :]}"


def _replaced(line: str, name: str, value: str) -> str:
    stop, items = 0, []
    while gap := _BETWEEN_VALUES.match(line, stop):
        item, stop = _DECODER.raw_decode(line, gap.end())
        items.append((item, gap.end(), stop))
    # Of two equal keys, the last one counts.
    _, start, stop = {key[0]: old for key, old in zip(items[::2], items[1::2], strict=True)}[name]
    return line[:start] + value + line[stop:]


def _encoded(text: str, encoding: str) -> bytes:
    """What the encoding cannot hold is in a string, where it can stand as an escape."""
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        return regex.sub(r"[^\0-\x7f]", lambda found: json.dumps(found[0])[1:-1], text).encode(
            encoding
        )


def write(out: BinaryIO, names: Sequence[str], batches: Iterable[Columns]) -> None:
    """A new file, in UTF-8."""
    keys = (as_json(name).replace("%", "%%") for name in names)
    line = "{" + ", ".join(f"{key}: %s" for key in keys) + "}\n"
    for columns in batches:
        rows = zip(*(map(_as_json, cells) for cells in columns), strict=True)
        out.write(_encoded("".join(map(line.__mod__, rows)), "utf-8"))
