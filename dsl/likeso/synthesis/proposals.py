"""Gathers the pieces of every family, by where they start in the lead's output."""

from collections.abc import Iterator
from functools import partial
from math import inf
from typing import NamedTuple

from likeso.language.tree import Text
from likeso.synthesis import alignment
from likeso.synthesis.pieces.columns import sources
from likeso.synthesis.pieces.copies import copies, padded, paddings
from likeso.synthesis.pieces.dates import date_pieces
from likeso.synthesis.pieces.numbers import number_pieces
from likeso.synthesis.pieces.piece import Piece
from likeso.synthesis.prior import Prior, prior
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import token_edges

# What the prior charges for each letter or digit of a constant, and at most for a word of it.
CONSTANT_CHARACTER = 1.6
CONSTANT_WORD = 5.0
# And for a constant that is the whole output of the only example.
MEMORISED = 6.0
# And for each end of a copy that cuts a word or takes a space along.
ODD_CUT = 1.2
# A span with less waste than this is among the best ways to spell the output.
LITTLE_WASTE = 0.5


class Placed(NamedTuple):
    """A piece, and the span of the lead's output that it writes."""

    start: int
    stop: int
    piece: Piece
    constant: bool = False


class Proposals:
    def __init__(self, problem: Problem, wide: bool) -> None:
        self.problem, self.output = problem, problem.outputs[0]
        texts = sources(problem, wide)
        columns = [source for source in texts if not source.prior.cost]
        found = (*date_pieces(problem, columns), *number_pieces(problem, columns))
        self._computed = [Placed(*each) for each in found]
        rough: dict[tuple[int, int], float] = {}
        for start, stop, piece, _ in self._computed:
            rough[start, stop] = min(rough.get((start, stop), inf), 0.6 + piece.prior.cost / 6)
        usual = alignment.SEVERAL_EXAMPLES if problem.examples[1:] else alignment.ONE_EXAMPLE
        self._effort = alignment.WIDE if wide else usual
        spans = [(*span, cost) for span, cost in rough.items()]
        self._aligned = alignment.align(problem, texts, spans, self._effort)
        self._edges = token_edges(self.output)
        self._copied: dict[alignment.Copy, list[Piece]] = {}
        self.complete = self._aligned.complete

    def starting(self, offset: int) -> Iterator[Placed]:
        yield from (each for each in self._computed if each.start == offset)
        for waste, copy in self._aligned.copies:
            if copy.start == offset:
                yield from (Placed(*copy[:2], piece) for piece in self._copies(copy, waste))
            for padding in paddings(self.output, *copy[:2]) if waste < LITTLE_WASTE else ():
                if padding.start == offset:
                    pieces = padded(self._copies(copy, waste), padding, self.problem.outputs)
                    yield from (Placed(*padding[:2], piece) for piece in pieces)
        for start, stop in self._aligned.constants:
            if start == offset:
                yield Placed(start, stop, self._constant(self.output[start:stop]), constant=True)

    def _copies(self, copy: alignment.Copy, waste: float) -> list[Piece]:
        if copy not in self._copied:
            start, stop, _, source, offset = copy
            wanted, end = self.output[start:stop], offset + stop - start
            thorough = waste < LITTLE_WASTE or len(wanted) == 1
            breadth = self._effort.breadth if thorough else self._effort.breadth // 2
            self._copied[copy] = found = copies(source, offset, end, wanted, breadth, thorough)
            cuts = (offset not in source.edges) + (end not in source.edges and len(wanted) > 1)
            cuts += start not in self._edges and stop not in self._edges
            cuts += (start > 0 and wanted[0].isspace()) + (
                stop < len(self.output) and wanted[-1].isspace()
            )
            for piece in found if cuts else ():
                piece.prior = piece.prior.plus(Prior(ODD_CUT * cuts, 0))
        return self._copied[copy]

    def _constant(self, text: str) -> Piece:
        charged = MEMORISED * ((text,) == self.problem.outputs)
        for word in "".join(c if c.isalnum() else " " for c in text).split():
            copied = any(word.lower() in (cell or "").lower() for cell in self.problem.rows[0])
            charged += min(
                CONSTANT_CHARACTER * (len(word) + 2 * copied), CONSTANT_WORD + 1.5 * copied
            )
            charged += 2 * (word.isdigit() or (word.isupper() and len(word) > 1))
        rows, cost = len(self.problem.rows), prior("constant").plus(Prior(charged, 0))
        return Piece(cost, partial(Text, text), [text] * rows, (0,) * rows, (len(text),) * rows)
