"""Finds the piece on which two programs part, and the property that explains why."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from likeso.ambiguity.properties import Finding, Place, check
from likeso.language import tree
from likeso.language.program import Program
from likeso.language.trace import Traced, origin, trace
from likeso.language.tree import Example, Expr, Row, Span

MOST_EXAMPLES = 20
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


class _Read(NamedTuple):
    """What a piece takes from one row."""

    text: str
    source: Span | None
    cell: str


def is_computed(expr: Expr) -> bool:
    calls = (node.operator for node in tree.walk(expr) if isinstance(node, tree.Call))
    return any(name in ("format_date", "format_number", "lookup") for name in calls)


def _type(text: str) -> str | None:
    special = not any(map(str.isalnum, text))
    return (
        "letters"
        if text.isalpha()
        else "digits"
        if text.isdigit()
        else "other"
        if special
        else None
    )


def _end(read: _Read) -> int | None:
    return read.source and read.source.end


_Trait = Callable[[_Read], Hashable]
_TRAITS: dict[str, list[_Trait]] = {
    "exact-match": [lambda read: read.text],
    "similar-length": [lambda read: len(read.text)],
    "exact-position": [lambda read: (read.source and read.source.start) or None, _end],
    "similar-token-type": [lambda read: _type(read.text)],
}


def _usual(trait: _Trait, shown: list[_Read]) -> set[Hashable]:
    """The one value that a trait has in all the examples, or else nothing."""
    values = set(map(trait, shown))
    return values - {None} if len(values) == 1 else set()


def _repeats(shown: list[_Read]) -> bool:
    return all(read.cell.lower().count(read.text.lower()) > 1 for read in shown)


class Explainer:
    def __init__(self, best: Program, examples: Sequence[Example]) -> None:
        self.best, self.all_examples, self.examples = best, examples, examples[:MOST_EXAMPLES]
        self._traces: dict[tuple[Program, Row], list[Traced]] = {}
        self._alone: dict[int, Program] = {}

    def _trace(self, program: Program, row: Row) -> list[Traced]:
        if (found := self._traces.get((program, row))) is None:
            found = self._traces[program, row] = trace(program, row)
        return found

    def _read(self, expr: Expr, row: Row) -> _Read | None:
        """What one piece of a program does on a row, even if another piece fails there."""
        alone = self._alone.setdefault(id(expr), Program(self.best.parameters, expr))
        if (text := alone.output(row)) is None:
            return None
        column, source = origin(expr, alone.parameters, row) or (None, None)
        return _Read(text, source, "" if column is None else row[column] or "")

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
    def findings(self) -> Mapping[str, Finding]:
        """The exact check's; or, if it finds nothing, those of the pieces that are read."""
        exact = check(self.all_examples)
        if any(finding.holds for finding in exact.values()):
            return exact
        found: dict[str, list[tuple[Place, ...]]] = {kind: [] for kind in PRECEDENCE}
        for expr, place in self.pieces:
            shown = [] if is_computed(expr) else self._shown(expr)
            for kind, traits in _TRAITS.items():
                if any(_usual(trait, shown) for trait in traits):
                    found[kind].append((place,))
            if shown and _repeats(shown):
                found[PRECEDENCE[0]].append((place,))
        return {kind: Finding(tuple(pieces), True) for kind, pieces in found.items()}

    @cached_property
    def kinds(self) -> list[str]:
        """The properties that hold."""
        return [kind for kind in PRECEDENCE if self.findings[kind].holds]

    def breaches(self, row: Row) -> list[str]:
        """The properties that the best program's pieces have in every example and lack on a row."""
        return [
            kind
            for expr, usuals in self._usuals
            if (read := self._read(expr, row))
            for kind, trait, usual in usuals
            if trait(read) not in usual
        ]

    @cached_property
    def _usuals(self) -> list[tuple[Expr, list[tuple[str, _Trait, set[Hashable]]]]]:
        found = []
        for expr, _ in self.pieces:
            shown = [] if is_computed(expr) else self._shown(expr)
            if len(shown) == len(self.examples):
                pairs = [(kind, trait) for kind in self.kinds for trait in _TRAITS.get(kind, ())]
                # A piece keeps its position if either of its ends does.
                pairs = [(kind, trait) for kind, trait in pairs if trait is not _end]
                found.append(
                    (expr, [(*pair, u) for pair in pairs if (u := _usual(pair[1], shown))])
                )
        return found

    def _shown(self, expr: Expr) -> list[_Read]:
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
            written += len(own.text) if own else 0
            start, end = piece.output
            overlapping = [t for t in theirs if t.output.start < end and start < t.output.end]
            other = max(overlapping, key=lambda t: t.column is not None, default=None)
            if other is None or (piece.column is None and other.column is None):
                continue
            their = self._read(other.expr, row)
            if other.output == piece.output:
                if (own and own.text) != (their and their.text):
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
            return PRECEDENCE[0] if _repeats(shown) and PRECEDENCE[0] in self.kinds else "ambiguous"
        pair = self._read(ours.expr, row), self._read(theirs.expr, row)
        broken: dict[str, list[bool]] = {}
        for kind in self.kinds:
            for trait in _TRAITS.get(kind, ()):
                if usual := _usual(trait, shown):
                    sides = [trait(read) not in usual for read in pair if read]
                    if any(sides) and (kind not in broken or not all(sides)):
                        broken[kind] = sides
        # A property explains the rival if one program keeps it and the other does not.
        explains = [kind for kind, sides in broken.items() if not all(sides)]
        return next(
            iter(explains or [k for k in broken if k != "exact-match"] or broken), "ambiguous"
        )
