"""Between offsets in code points and the client's positions. Nothing else knows the encoding."""

from bisect import bisect_right

from lsprotocol import types

from likeso.language.lines import Lines
from likeso.language.tree import Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    def __init__(self, text: str, encoding: str) -> None:
        self.lines, self.encoding = Lines(text), encoding

    def units(self, text: str) -> int:
        if text.isascii():
            return len(text)
        codec, size = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size

    def place(self, offset: int) -> tuple[int, int]:
        line, column = self.lines.place(offset)
        return line, column and self.units(self.lines.text[offset - column : offset])

    def position(self, offset: int) -> types.Position:
        return types.Position(*self.place(offset))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def offset(self, position: types.Position) -> int:
        """Past its line or the file, a position means their end; inside a character, its start."""
        if position.line >= len(self.lines.starts):
            return len(self.lines.text)
        line = self.lines.line(position.line)
        columns = range(1, len(line) + 1)
        column = bisect_right(columns, position.character, key=lambda n: self.units(line[:n]))
        return self.lines.starts[position.line] + column

    def span(self, range_: types.Range) -> Span:
        return Span(*sorted((self.offset(range_.start), self.offset(range_.end))))
