"""Finds the piece on which two programs part, and the property that explains why."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from os.path import commonprefix
from typing import NamedTuple

from likeso.ambiguity.properties import Finding, Place
from likeso.language import tree
from likeso.language.program import Program
from likeso.language.trace import Traced, trace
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


def places(program: Program, examples: Sequence[Example], index: int) -> list[tuple[Expr, Place]]:
    """The pieces that a program reads in one example."""
    return [
        (piece.expr, Place(index, piece.output, piece.column, piece.source))
        for piece in trace(program, examples[index].inputs)
        if piece.column is not None and piece.source and piece.source.start < piece.source.end
    ]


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


_TRAITS: dict[str, list[Callable[[_Read], Hashable]]] = {
    "exact-match": [lambda read: read.text],
    "similar-length": [lambda read: len(read.text)],
    "exact-position": [
        lambda read: (read.source and read.source.start) or None,
        lambda read: read.source and read.source.end,
    ],
    "similar-token-type": [lambda read: _type(read.text)],
}


def _usual(trait: Callable[[_Read], Hashable], shown: list[_Read]) -> set[Hashable]:
    """The one value that a trait has in all the examples, or else nothing."""
    values = set(map(trait, shown))
    return values - {None} if len(values) == 1 else set()


def _repeats(shown: list[_Read]) -> bool:
    return all(read.cell.lower().count(read.text.lower()) > 1 for read in shown)


class Explainer:
    def __init__(
        self, best: Program, examples: Sequence[Example], findings: Mapping[str, Finding]
    ) -> None:
        self.best, self.examples = best, examples[:MOST_EXAMPLES]
        # Where the outputs can be cut, only the properties that the exact check finds are named.
        holding = [kind for kind in PRECEDENCE if findings[kind].holds]
        self.kinds = holding or list(PRECEDENCE)
        self._traces: dict[tuple[int, Row], list[Traced]] = {}

    def _trace(self, program: Program, row: Row) -> list[Traced]:
        if (id(program), row) not in self._traces:
            self._traces[id(program), row] = trace(program, row)
        return self._traces[id(program), row]

    def _read(self, program: Program, expr: Expr, row: Row) -> _Read | None:
        """What one piece of a program does on a row, even if another piece fails there."""
        alone = Program(program.parameters, expr)
        if (text := alone.output(row)) is None:
            return None
        [piece, *_] = trace(alone, row)
        return _Read(text, piece.source, "" if piece.column is None else row[piece.column] or "")

    def properties_of_pieces(self, index: int) -> dict[str, Finding]:
        """For outputs that cannot be cut: the properties of the pieces that the program reads."""
        found: dict[str, list[tuple[Place, ...]]] = {kind: [] for kind in PRECEDENCE}
        for expr, place in places(self.best, self.examples, min(index, len(self.examples) - 1)):
            shown = [] if is_computed(expr) else self._shown(expr)
            for kind, traits in _TRAITS.items():
                if any(_usual(trait, shown) for trait in traits):
                    found[kind].append((place,))
            if shown and _repeats(shown):
                found[PRECEDENCE[0]].append((place,))
        return {kind: Finding(tuple(pieces), True) for kind, pieces in found.items()}

    def _shown(self, expr: Expr) -> list[_Read]:
        reads = (self._read(self.best, expr, each.inputs) for each in self.examples if each.output)
        return [read for read in reads if read]

    def parting(self, rival: Program, row: Row) -> Parting:
        index, ours, theirs = self._pieces(rival, row)
        if ours is None or theirs is None:
            span = Span(0, len(self.examples[index].output or ""))
            return Parting(index, span, self.best.body, rival.body, "ambiguous")
        piece = theirs if ours.column is None else ours
        return Parting(
            index, piece.output, ours.expr, theirs.expr, self._kind(rival, ours, theirs, row)
        )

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
        agreed = len(commonprefix([self.best.output(row) or "", rival.output(row) or ""]))
        written = 0
        for piece in ours:
            own = self._read(self.best, piece.expr, row)
            written += len(own.text) if own else 0
            start, end = piece.output
            overlapping = [t for t in theirs if t.output.start < end and start < t.output.end]
            other = max(overlapping, key=lambda t: t.column is not None, default=None)
            if other is None or (piece.column is None and other.column is None):
                continue
            their = self._read(rival, other.expr, row)
            if other.output == piece.output:
                if (own and own.text) != (their and their.text):
                    return index, piece, other
            elif own is None or their is None or written >= agreed:
                return index, piece, other
        return index, None, None

    def _kind(self, rival: Program, ours: Traced, theirs: Traced, row: Row) -> str:
        constant = ours.column is None or theirs.column is None
        if not constant and (is_computed(ours.expr) or is_computed(theirs.expr)):
            return "ambiguous"
        if constant:
            return "exact-match" if "exact-match" in self.kinds else "ambiguous"
        shown = self._shown(ours.expr)
        if ours.source != theirs.source and ours.output == theirs.output:
            return PRECEDENCE[0] if _repeats(shown) and PRECEDENCE[0] in self.kinds else "ambiguous"
        pair = self._read(self.best, ours.expr, row), self._read(rival, theirs.expr, row)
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
