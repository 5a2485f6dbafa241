"""Copies an XML part as it streams by, with its prefixes as they are. Excel needs them so."""

from typing import IO, TextIO, TypeAlias
from xml.parsers.expat import ParserCreate
from xml.sax.saxutils import escape, quoteattr

Attributes: TypeAlias = dict[str, str]


class Copier:
    """A subclass overrides `start`, `text` and `end` to change what it wants to.

    They meet the elements of the part's own namespace, by the name without its prefix.
    """

    def __init__(self, out: TextIO) -> None:
        self.write = out.write
        self.prefix = ""
        self.depth = 0
        """The elements that are open around the one at hand."""
        self._left_out_at: int | None = None

    def copy(self, content: IO[bytes]) -> None:
        parser = ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._started, self._ended
        parser.CharacterDataHandler = self._characters
        self.write('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n')
        parser.ParseFile(content)

    def start(self, tag: str, attributes: Attributes) -> None:
        self._open(self.prefix + tag, attributes)

    def text(self, content: str) -> None:
        self.write(escape(content).replace("\r", "&#13;"))

    def end(self, tag: str) -> None:
        self.write(f"</{self.prefix}{tag}>")

    def add(self, tag: str, attributes: Attributes) -> None:
        """Writes an empty element."""
        self._open(self.prefix + tag, attributes, "/>")

    def leave_out(self) -> None:
        """In `start`: the element at hand is not copied, nor what it holds."""
        self._left_out_at = self.depth

    def _open(self, name: str, attributes: Attributes, close: str = ">") -> None:
        pairs = [
            f' {key}="{value}"' if value.isalnum() else f" {key}={quoteattr(value)}"
            for key, value in attributes.items()
        ]
        self.write(f"<{name}{''.join(pairs)}{close}")

    def _started(self, name: str, attributes: Attributes) -> None:
        tag = name.rpartition(":")[2]
        if self.depth == 0:
            self.prefix = name.removesuffix(tag)
        if self._left_out_at is None:
            if name == self.prefix + tag:
                self.start(tag, attributes)
            else:
                self._open(name, attributes)
        self.depth += 1

    def _characters(self, content: str) -> None:
        if self._left_out_at is None:
            self.text(content)

    def _ended(self, name: str) -> None:
        self.depth -= 1
        tag = name.rpartition(":")[2]
        if self._left_out_at is not None:
            if self._left_out_at == self.depth:
                self._left_out_at = None
        elif name == self.prefix + tag:
            self.end(tag)
        else:
            self.write(f"</{name}>")
