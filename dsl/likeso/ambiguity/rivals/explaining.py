"""Finds the piece on which two programs part, and the property that explains why."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from likeso.ambiguity.properties import Place, check
from likeso.ambiguity.properties.definitions import PROPERTIES, Copy, Traits, shared_traits
from likeso.language import tree
from likeso.language.program import Program
from likeso.language.trace import Traced, origin, trace
from likeso.language.tree import Example, Expr, Row, Span
from likeso.networks.spelling import characters_of

MOST_EXAMPLES = 20
_NO_COLUMN = -1
_REPEAT = "repeating-characters"
PRECEDENCE = (
    "repeating-characters", "exact-match", "similar-length", "exact-position", "similar-token-type"
)  # fmt: skip


class Parting(NamedTuple):
    example: int
    span: Span
    """In that example's output."""
    ours: Expr
    theirs: Expr
    kind: str


class Regularity(NamedTuple):
    """A property that a piece of the best program has in every example."""

    kind: str
    expr: Expr
    place: Place
    traits: Traits


def is_computed(expr: Expr) -> bool:
    """Whether it writes a number, a date or a duration, or an entry of a table."""
    calls = tree.operators(expr)
    return any(name.startswith("format_") or name == "lookup" for name in calls)


def _text(copy: Copy | None) -> str | None:
    return "".join(copy.characters) if copy else None


class Explainer:
    def __init__(self, best: Program, examples: Sequence[Example]) -> None:
        self.best, self.all_examples, self.examples = best, examples, examples[:MOST_EXAMPLES]
        self._traces: dict[tuple[Program, Row], list[Traced]] = {}
        self._alone: dict[int, Program] = {}

    def _trace(self, program: Program, row: Row) -> list[Traced]:
        if (found := self._traces.get((program, row))) is None:
            found = self._traces[program, row] = trace(program, row)
        return found

    def _read(self, expr: Expr, row: Row) -> Copy | None:
        """What one piece of a program does on a row, even if another piece fails there."""
        alone = self._alone.setdefault(id(expr), Program(self.best.parameters, expr))
        if (text := alone.output(row)) is None:
            return None
        if (source := origin(expr, alone.parameters, row)) is None:
            return Copy(characters_of(text), _NO_COLUMN, 0, 0, is_repeated=False)
        column, span = source
        cell = row[column] or ""
        start, end = (len(characters_of(cell[:edge])) for edge in span)
        read = cell[slice(*span)]
        is_repeated = sum(each.count(read) for each in row if each) > 1
        return Copy(characters_of(text), column, start, end, is_repeated)

    @cached_property
    def pieces(self) -> list[tuple[Expr, Place]]:
        """The pieces that the best program reads in the first example with an output."""
        index = next((index for index, each in enumerate(self.examples) if each.output), 0)
        return [
            (piece.expr, Place(index, piece.output, piece.column, piece.source))
            for piece in self._trace(self.best, self.examples[index].inputs)
            if piece.column is not None and piece.source and piece.source.start < piece.source.end
        ]

    @cached_property
    def kinds(self) -> list[str]:
        """The properties that hold by the exact check; or, if it finds none, as where the case
        changes, those of the best program's pieces."""
        holding = {kind for kind, finding in check(self.all_examples).items() if finding.holds}
        holding = holding or {each.kind for each in self.regularities}
        return [kind for kind in PRECEDENCE if kind in holding]

    @cached_property
    def regularities(self) -> list[Regularity]:
        found = []
        for expr, place in self.pieces:
            shown = [] if is_computed(expr) else self._shown(expr)
            if len(shown) == sum(bool(each.output) for each in self.examples):
                traits = {kind: shared_traits(kind, shown) for kind in PRECEDENCE}
                found += [Regularity(kind, expr, place, own) for kind, own in traits.items() if own]
        return found

    def breaches(self, row: Row) -> list[Regularity]:
        """Those that a row breaks."""
        exprs = {id(each.expr): each.expr for each in self.regularities}
        copies = {key: self._read(expr, row) for key, expr in exprs.items()}
        return [
            each
            for each in self.regularities
            if (copy := copies[id(each.expr)]) and not each.traits & PROPERTIES[each.kind](copy)
        ]

    def _shown(self, expr: Expr) -> list[Copy]:
        reads = (self._read(expr, each.inputs) for each in self.examples if each.output)
        return [read for read in reads if read]

    def parting(self, rival: Program, row: Row) -> Parting:
        index, ours, theirs = self._pieces(rival, row)
        if ours is None or theirs is None:
            span = Span(0, len(self.examples[index].output or ""))
            return Parting(index, span, self.best.body, rival.body, "ambiguous")
        piece = theirs if ours.column is None else ours
        return Parting(index, piece.output, ours.expr, theirs.expr, self._kind(ours, theirs, row))

    def _pieces(self, rival: Program, row: Row) -> tuple[int, Traced | None, Traced | None]:
        """An example, and in it the first pair of overlapping pieces that differ on the row."""
        valued = [index for index, example in enumerate(self.examples) if example.output] or [0]
        used = [piece.expr for piece in self._trace(self.best, row)]
        index = next(
            (
                i
                for i in valued
                if [p.expr for p in self._trace(self.best, self.examples[i].inputs)] == used
            ),
            valued[0],
        )
        ours, theirs = (
            self._trace(each, self.examples[index].inputs) for each in (self.best, rival)
        )
        agreed = sum(takewhile(bool, map(eq, self.best.output(row) or "", rival.output(row) or "")))
        written = 0
        for piece in ours:
            own = self._read(piece.expr, row)
            written += len(_text(own) or "")
            start, end = piece.output
            overlapping = [t for t in theirs if t.output.start < end and start < t.output.end]
            other = max(overlapping, key=lambda t: t.column is not None, default=None)
            if other is None or (piece.column is None and other.column is None):
                continue
            their = self._read(other.expr, row)
            if other.output == piece.output:
                if _text(own) != _text(their):
                    return index, piece, other
            elif own is None or their is None or written >= agreed:
                return index, piece, other
        return index, None, None

    def _kind(self, ours: Traced, theirs: Traced, row: Row) -> str:
        constant = ours.column is None or theirs.column is None
        if not constant and (is_computed(ours.expr) or is_computed(theirs.expr)):
            return "ambiguous"
        if constant:
            return "exact-match" if "exact-match" in self.kinds else "ambiguous"
        shown = self._shown(ours.expr)
        if ours.source != theirs.source and ours.output == theirs.output:
            return (
                _REPEAT if _REPEAT in self.kinds and shared_traits(_REPEAT, shown) else "ambiguous"
            )
        pair = self._read(ours.expr, row), self._read(theirs.expr, row)
        broken: dict[str, list[bool]] = {}
        for kind in self.kinds:
            if kind != _REPEAT and (usual := shared_traits(kind, shown)):
                sides = [not usual & PROPERTIES[kind](copy) for copy in pair if copy]
                if any(sides):
                    broken[kind] = sides
        # A property explains the rival if one program keeps it and the other does not.
        explains = [kind for kind, sides in broken.items() if not all(sides)]
        return next(
            iter(explains or [k for k in broken if k != "exact-match"] or broken), "ambiguous"
        )
