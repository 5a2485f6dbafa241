"""A parsed file.

A `Transform` knows only its own text, so its spans count from the start of that text, and it is
the same object, and a cheap cache key, wherever it moves. A `Block` places it in the file.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from likeso.language.problem import Problem, Slip
from likeso.language.program import Program, Programs
from likeso.language.tree import Example, Expr, Hole, Row, Span


def moved(span: Span, by: int) -> Span:
    return Span(span.start + by, span.end + by)


class Word(NamedTuple):
    """A name, a path or a code, decoded."""

    value: str
    span: Span


class Data(NamedTuple):
    """A `@data` statement."""

    value: str
    """The path, decoded."""
    span: Span
    """The path's."""
    sheet: str | None = None
    separator: str | None = None
    encoding: str | None = None


class Labelled(NamedTuple):
    """An `@example`. `span_in_string` finds a piece within one of its values."""

    row: Row
    outputs: Row
    span: Span
    input_spans: tuple[Span, ...]
    output_spans: tuple[Span, ...]

    @property
    def example(self) -> Example:
        """For a transform with one output."""
        return Example(self.row, self.outputs[0])

    @property
    def output_span(self) -> Span:
        """From the first output to the last."""
        return Span(self.output_spans[0].start, self.output_spans[-1].end)

    def only(self, index: int) -> "Labelled":
        """The example of one output."""
        one = slice(index, index + 1)
        return self._replace(outputs=self.outputs[one], output_spans=self.output_spans[one])

    def moved(self, by: int) -> "Labelled":
        if not by:
            return self
        inputs = tuple(moved(span, by) for span in self.input_spans)
        outputs = tuple(moved(span, by) for span in self.output_spans)
        return Labelled(self.row, self.outputs, moved(self.span, by), inputs, outputs)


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
    """From its first annotation to the end of its last line. With `output_index`, the key."""
    name: str = field(compare=False)
    name_span: Span = field(compare=False)
    parameters: tuple[str, ...] = field(compare=False)
    parameter_spans: tuple[Span, ...] = field(compare=False)
    named_outputs: tuple[Word, ...] = field(compare=False)
    """The names after `->`, if the header has one."""
    header_span: Span = field(compare=False)
    """From `transform` up to the `=`."""
    bodies: tuple[Expr, ...] = field(compare=False)
    """A program for each output, or one hole. None after a syntax error in the statement."""
    body_span: Span = field(compare=False)
    """From the first body to the last."""
    labelled: tuple[Labelled, ...] = field(compare=False)
    unlabelled: tuple[Unlabelled, ...] = field(compare=False)
    data: tuple[Data, ...] = field(compare=False)
    allowed: tuple[Word, ...] = field(compare=False)
    problems: tuple[Problem, ...] = field(compare=False, default=())
    """With any, even in one annotation, the transform must be neither learned nor run."""
    output_index: int | None = None
    """Which output this stands for, if it came from `by_output`."""

    @property
    def span(self) -> Span:
        return Span(0, self.body_span.end)

    @property
    def columns(self) -> tuple[Word, ...]:
        """The outputs' names. Without `->`, the one output has the transform's name."""
        return self.named_outputs or (Word(self.name, self.name_span),)

    @cached_property
    def outputs(self) -> tuple[str, ...]:
        return tuple(word.value for word in self.columns)

    @property
    def body(self) -> Expr | None:
        """The hole or the one program. `None` for several, and after a syntax error."""
        return self.bodies[0] if len(self.bodies) == 1 else None

    @property
    def examples(self) -> tuple[Example, ...]:
        """For a transform with one output."""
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
        """`None` for a hole, for several outputs, and where there are problems."""
        return self.programs[0] if self.programs and len(self.programs) == 1 else None

    @cached_property
    def programs(self) -> Programs | None:
        """One for each output, however many. `None` for a hole, and where there are problems."""
        if not self.bodies or self.is_hole or self.problems:
            return None
        each = tuple(Program(self.parameters, body) for body in self.bodies)
        return Programs(each, self.outputs)

    @cached_property
    def by_output(self) -> tuple["Transform", ...]:
        """Each output as a transform of its own, with the same source and spans.

        A transform with one output, or with problems, gives only itself.
        """
        if len(self.columns) == 1 or self.problems:
            return (self,)
        bodies = self.bodies * len(self.columns) if self.is_hole else self.bodies
        return tuple(
            replace(
                self,
                named_outputs=(column,),
                bodies=(body,),
                body_span=body.span or self.body_span,
                labelled=tuple(each.only(index) for each in self.labelled),
                output_index=index,
            )
            for index, (column, body) in enumerate(zip(self.columns, bodies, strict=True))
        )


class Parsed(NamedTuple):
    """A transform's text or a stray paragraph, read by itself."""

    source: str
    transform: Transform | None
    """`None` where not even its name can be read."""
    problems: tuple[Problem, ...]
    slips: tuple[Slip, ...] = ()
    adrift: Slip | None = None
    """A slip if the text stands right below another transform."""


class Block(NamedTuple):
    """A transform at its place in a file."""

    offset: int
    transform: Transform
    problems: tuple[Problem, ...]
    """The transform's own and a name used twice, with spans in the file."""
    slips: tuple[Slip, ...] = ()
    """With spans in the transform."""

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
