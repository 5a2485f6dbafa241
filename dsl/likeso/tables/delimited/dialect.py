"""The grammar of a CSV or TSV file's cells.

`Dialect.records` defines it. Python's `csv` and Arrow are faster, but each has its own way with a
stray quote, so they are given only text that all three read alike.
"""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from likeso.tables.text import LONGEST_ROW, split_end

if TYPE_CHECKING:
    from _csv import Reader

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))

ColumnAt: TypeAlias = Callable[[int], Sequence[str]]
"""Gives the cells of the column with an index."""
Quoting: TypeAlias = Literal["doubled", "backslash", "none"]
"""How a quote is written inside quotes; or `none`, where a quote is a character like any other."""

_INSIDE_QUOTES = {
    "doubled": re.compile(r'[^"]*+(?:""[^"]*+)*+'),
    "backslash": re.compile(r'[^"\\]*+(?:(?:""|\\.)[^"\\]*+)*+', re.DOTALL),
}
_ESCAPE = re.compile(r'\\(["\\])|"(")')


class StrayQuote(Exception):
    """A quote opens a cell, and is not closed where that cell ends."""


class Record(NamedTuple):
    cells: list[str]
    typed: list[str]
    """The source of each cell, with its quotes and spaces."""
    end: str


@dataclass(frozen=True)
class Dialect:
    separator: str
    spaced: bool = False
    """A space follows each separator."""
    quoting: Quoting = "doubled"

    def records(self, source: Iterable[str]) -> Iterator[Record]:
        """Takes lines with their ends, and no more of them than each record needs."""
        lines = iter(source)
        for line in lines:
            if '"' in line and self.quoting != "none":
                yield self._quoted_record(line, lines)
            else:
                body, end = split_end(line)
                typed = body.split(self.separator)
                yield Record([c.lstrip(" ") for c in typed] if self.spaced else typed, typed, end)

    def _quoted_record(self, text: str, lines: Iterator[str]) -> Record:
        cells, typed, start = [], [], 0
        while True:
            if not (found := self._cell.match(text, start)):
                text += self._rest_of_cell(text, text.index('"', start) + 1, lines)
                if not (found := self._cell.match(text, start)):
                    raise StrayQuote
            cells.append(self._value(found))
            typed.append(found[0])
            if not text.startswith(self.separator, found.end()):
                return Record(cells, typed, text[found.end() :])
            start = found.end() + 1

    @cached_property
    def _cell(self) -> re.Pattern[str]:
        ends = rf"{re.escape(self.separator)}\r\n"
        quoted = f'"(?P<quoted>{_INSIDE_QUOTES[self.quoting].pattern})" *'
        bare = f'(?!")[^{ends}]*+'
        # Such as `"Ada" Lovelace`: its quotes are in pairs, and do not enclose it.
        quotation = f'(?:"[^"{ends}]*+"[^"{ends}]*+)++(?<!")'
        spaces = " *+" * self.spaced
        return re.compile(f"{spaces}(?:{quoted}|(?P<bare>{bare}|{quotation}))(?![^{ends}])", re.S)

    def _value(self, found: re.Match[str]) -> str:
        quoted, bare = found.group("quoted", "bare")
        if self.quoting == "backslash":
            return bare.replace('\\"', '"') if quoted is None else _ESCAPE.sub(r"\1\2", quoted)
        return bare if quoted is None else quoted.replace('""', '"')

    def _rest_of_cell(self, text: str, start: int, lines: Iterator[str]) -> str:
        """The further lines up to the one that closes a quote, which was opened before `start`."""
        inside, more, length = _INSIDE_QUOTES[self.quoting], [], 0
        while inside.fullmatch(text, start):
            text, start = next(lines, ""), 0
            more.append(text)
            length += len(text)
            if not text or length > LONGEST_ROW:
                raise StrayQuote
        return "".join(more)

    def reader(self, lines: Iterable[str], *, strict: bool = True) -> "Reader":
        """If `strict`, it reads as `records` does or raises `csv.Error`. It knows no backslash."""
        return csv.reader(
            lines,
            delimiter=self.separator,
            skipinitialspace=self.spaced,
            quoting=csv.QUOTE_NONE if self.quoting == "none" else csv.QUOTE_MINIMAL,
            strict=strict,
        )

    def is_standard(self, source: str) -> bool:
        """Whether these are whole records, in which each quote is where RFC 4180 allows one."""
        if self.quoting == "none" or '"' not in source:
            return True
        return self.quoting == "doubled" and self._standard.fullmatch(source) is not None

    @cached_property
    def _standard(self) -> re.Pattern[str]:
        other = rf"[^{re.escape(self.separator)}\r\n]"
        quoted = f'(?<!{other})"{_INSIDE_QUOTES["doubled"].pattern}"(?!{other})'
        return re.compile(f'[^"]*+(?:{quoted}[^"]*+)*+')

    def typed_cells(self, bodies: Sequence[str]) -> list[str]:
        """The source of every cell in some lines of standard CSV, in one list."""
        source = self.separator.join(bodies)
        if self.quoting == "none" or '"' not in source:
            return source.split(self.separator)
        separator = re.escape(self.separator)
        cell = f'((?:"[^"]*+")++|[^{separator}]*+){separator}'
        return re.findall(cell, source + self.separator)

    @property
    def joint(self) -> str:
        return self.separator + " " * self.spaced

    def written(self, cells: Sequence[str], *, quoted: bool = False) -> Sequence[str]:
        """The cells as they stand in a file: in quotes where they need them, or all of them."""
        special = self.separator + "\r\n" + '"' * (self.quoting != "none")
        together = "".join(cells)
        if not (quoted or self.spaced or any(mark in together for mark in special)):
            return cells
        needs_quotes = re.compile(f"[{re.escape(special)}]" + "|^ " * self.spaced).search
        return [self._in_quotes(cell) if quoted or needs_quotes(cell) else cell for cell in cells]

    def _in_quotes(self, cell: str) -> str:
        if self.quoting == "backslash":
            return '"' + cell.replace("\\", "\\\\").replace('"', '\\"') + '"'
        return '"' + cell.replace('"', '""') + '"'
