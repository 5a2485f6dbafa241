"""A parsed file.

A `Transform` knows only its own text, so its spans count from the start of that text, and it is
the same object, and a cheap cache key, wherever it moves. A `Block` places it in the file.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from likeso.language.problem import Problem
from likeso.language.program import Program
from likeso.language.tree import Example, Expr, Hole, Row, Span


def moved(span: Span, by: int) -> Span:
    return Span(span.start + by, span.end + by)


class Word(NamedTuple):
    """A name, a path or a code, decoded."""

    value: str
    span: Span


class Labelled(NamedTuple):
    """An `@example`. `span_in_string` finds a piece within one of its values."""

    example: Example
    span: Span
    input_spans: tuple[Span, ...]
    output_span: Span

    def moved(self, by: int) -> "Labelled":
        if not by:
            return self
        inputs = tuple(moved(span, by) for span in self.input_spans)
        return Labelled(self.example, moved(self.span, by), inputs, moved(self.output_span, by))


class Unlabelled(NamedTuple):
    """An `@input`."""

    row: Row
    span: Span
    input_spans: tuple[Span, ...]

    def moved(self, by: int) -> "Unlabelled":
        inputs = tuple(moved(span, by) for span in self.input_spans)
        return Unlabelled(self.row, moved(self.span, by), inputs)


@dataclass(frozen=True)
class Transform:
    source: str
    """From its first annotation to the end of its last line. It alone decides equality."""
    name: str = field(compare=False)
    name_span: Span = field(compare=False)
    parameters: tuple[str, ...] = field(compare=False)
    parameter_spans: tuple[Span, ...] = field(compare=False)
    header_span: Span = field(compare=False)
    """From `transform` to the bracket after the parameters."""
    body: Expr | None = field(compare=False)
    """`None` after a syntax error in the `transform` statement."""
    body_span: Span = field(compare=False)
    labelled: tuple[Labelled, ...] = field(compare=False)
    unlabelled: tuple[Unlabelled, ...] = field(compare=False)
    data: tuple[Word, ...] = field(compare=False)
    allowed: tuple[Word, ...] = field(compare=False)
    problems: tuple[Problem, ...] = field(compare=False, default=())
    """With any, even in one annotation, the transform must be neither learned nor run."""

    @property
    def span(self) -> Span:
        return Span(0, self.body_span.end)

    @property
    def examples(self) -> tuple[Example, ...]:
        return tuple(each.example for each in self.labelled)

    @property
    def inputs(self) -> tuple[Row, ...]:
        return tuple(each.row for each in self.unlabelled)

    @property
    def rows(self) -> tuple[Labelled | Unlabelled, ...]:
        return *self.labelled, *self.unlabelled

    @property
    def is_hole(self) -> bool:
        return isinstance(self.body, Hole)

    @cached_property
    def program(self) -> Program | None:
        """`None` for a hole, and where there are problems."""
        if self.body is None or self.is_hole or self.problems:
            return None
        return Program(self.parameters, self.body)


class Parsed(NamedTuple):
    """A transform's text or a stray paragraph, read by itself."""

    source: str
    transform: Transform | None
    """`None` where not even its name can be read."""
    problems: tuple[Problem, ...]


class Block(NamedTuple):
    """A transform at its place in a file."""

    offset: int
    transform: Transform
    problems: tuple[Problem, ...]
    """The transform's own and a name used twice, with spans in the file."""

    def at(self, span: Span) -> Span:
        """A span of the transform as a span of the file."""
        return moved(span, self.offset)

    @property
    def span(self) -> Span:
        return self.at(self.transform.span)


@dataclass(frozen=True)
class Document:
    text: str
    blocks: tuple[Block, ...]
    """Every transform whose name can be read, in order."""
    problems: tuple[Problem, ...]
    """Those of every block and of the text outside them, in order, with spans in the file."""
    parts: tuple[tuple[int, Parsed], ...] = ()
    """The blocks and the stray paragraphs, each with its offset."""

    @property
    def transforms(self) -> tuple[Transform, ...]:
        return tuple(block.transform for block in self.blocks)

    def block_at(self, offset: int) -> Block | None:
        """The block whose lines hold an offset."""
        return next(
            (b for b in self.blocks if 0 <= offset - b.offset <= len(b.transform.source)), None
        )
