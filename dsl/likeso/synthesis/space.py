"""The version space: a graph in which each path spells a program that fits every example.

A node is how much of each output has been written. An edge is a piece.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import NamedTuple

from likeso.language.tree import Text, Value
from likeso.synthesis import alignment
from likeso.synthesis.pieces.copies import copies, padded
from likeso.synthesis.pieces.dates import date_pieces
from likeso.synthesis.pieces.numbers import number_pieces
from likeso.synthesis.pieces.piece import Piece
from likeso.synthesis.pieces.rewrites import sources
from likeso.synthesis.prior import Prior, prior
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import token_edges

MOST_EDGES = 20_000
# What the prior charges for each letter or digit of a constant, and at most for all of them.
CONSTANT_CHARACTER = 1.6
CONSTANT_WORD = 5.0
# And for each end of a copy that cuts a word, in the input or in the output.
CUT_WORD = 1.2
# And for a constant that is the whole output of the only example.
MEMORISED = 6.0


class Placed(NamedTuple):
    """A piece, and the span of the lead's output that it writes."""

    start: int
    stop: int
    piece: Piece
    constant: bool = False


@dataclass(frozen=True)
class Space:
    problem: Problem
    pieces: list[Placed]
    edges: list[list[tuple[int, int]]]
    """For each node, its pieces and where each leads. Paths go from the first node to the last."""
    complete: bool

    def least_cost(self) -> float:
        """The prior cost of the cheapest program."""
        costs = [0.0] * len(self.edges)
        for node in reversed(range(len(self.edges) - 1)):
            costs[node] = min(
                self.pieces[p].piece.prior.cost + costs[to] for p, to in self.edges[node]
            )
        return costs[0] if costs else inf


def version_space(problem: Problem, wide: bool = False) -> Space:
    """The first example must have some output. A wide search cuts finer, and costs more."""
    placed, complete = _propose(problem, wide)
    count, avoided = len(problem.examples), len(problem.rows) - len(problem.avoid)
    values = [each.piece.values(count) for each in placed]
    failures = [
        sum(1 << row for row, start in enumerate(each.piece.starts[avoided:]) if start < 0)
        for each in placed
    ]
    edges = connect(placed, values, problem.outputs, failures, (1 << len(problem.avoid)) - 1)
    used = {
        piece: new for new, piece in enumerate(sorted({p for out in edges or () for p, _ in out}))
    }
    renumbered = [[(used[piece], to) for piece, to in out] for out in edges or ()]
    return Space(
        problem, [placed[piece] for piece in used], renumbered, complete and edges is not None
    )


def connect(
    placed: list[Placed],
    values: list[list[Value]],
    outputs: Iterable[str],
    failures: list[int],
    must_fail: int,
) -> list[list[tuple[int, int]]] | None:
    """The graph of all ways to write the outputs, without dead ends; `None` if it is too large."""
    wanted = tuple(outputs)
    starting: dict[int, dict[tuple[tuple[Value, ...], int, bool], list[int]]] = {}
    for index, each in enumerate(placed):
        if None not in values[index]:
            key = tuple(values[index]), failures[index], each.constant
            starting.setdefault(each.start, {}).setdefault(key, []).append(index)
    # Two constants never follow each other, so a node also says whether one has just ended.
    first, last = ((0,) * len(wanted), 0, False), (tuple(map(len, wanted)), must_fail, False)
    graph: dict[
        tuple[tuple[int, ...], int, bool], list[tuple[list[int], tuple[tuple[int, ...], int, bool]]]
    ] = {}
    pending, size = [first], 0
    while pending:
        if (node := pending.pop()) in graph:
            continue
        offsets, failed, after_constant = node
        graph[node] = out = []
        for (texts, fails, constant), indices in starting.get(offsets[0], {}).items():
            if not (constant and after_constant) and all(map(_starts, wanted, texts, offsets)):
                moved = tuple(
                    [at + len(text or "") for at, text in zip(offsets, texts, strict=True)]
                )
                out.append((indices, to := (moved, failed | fails, constant and moved != last[0])))
                pending.append(to)
                size += len(indices)
        if size > MOST_EDGES:
            return None
    alive = {last} & graph.keys()
    for node in sorted(graph, reverse=True):
        if any(to in alive for _, to in graph[node]):
            alive.add(node)
    number = {node: index for index, node in enumerate(sorted(alive))}
    return [
        [(piece, number[to]) for indices, to in graph[node] if to in alive for piece in indices]
        for node in number
    ]


_starts: Callable[..., bool] = str.startswith


def _propose(problem: Problem, wide: bool) -> tuple[list[Placed], bool]:
    output = problem.outputs[0]
    texts = sources(problem, wide)
    columns = [source for source in texts if not source.prior.cost]
    placed = [
        Placed(*found)
        for found in (*date_pieces(problem, columns), *number_pieces(problem, columns))
    ]
    rough: dict[tuple[int, int], float] = {}
    for start, stop, piece, _ in placed:
        rough[start, stop] = min(rough.get((start, stop), inf), 0.6 + piece.prior.cost / 6)
    effort = alignment.SEVERAL_EXAMPLES if len(problem.examples) > 1 else alignment.ONE_EXAMPLE
    effort = alignment.WIDE if wide else effort
    aligned = alignment.align(
        problem, texts, [(*span, cost) for span, cost in rough.items()], effort
    )
    edges = token_edges(output)
    constants = set(aligned.constants)
    for waste, (start, stop, _, source, offset) in aligned.copies:
        end = offset + stop - start
        breadth = effort.breadth if waste < 0.5 else effort.breadth // 2
        found = copies(source, offset, end, output[start:stop], breadth)
        cuts = (offset not in source.edges) + (end not in source.edges and stop - start > 1)
        cuts += ((start not in edges) + (stop not in edges)) // 2
        cuts += (start > 0 and output[start].isspace()) + (
            stop < len(output) and output[stop - 1].isspace()
        )
        for piece in found if cuts else ():
            piece.prior = piece.prior.plus(Prior(CUT_WORD * cuts, 0))
        placed += [Placed(start, stop, piece) for piece in found]
        for piece in padded(found, problem.outputs, start, stop) if waste < 0.5 else ():
            at = output.index(piece.texts[0], max(stop - len(piece.texts[0]), 0))
            placed.append(Placed(at, at + len(piece.texts[0]), piece))
    placed += [
        Placed(start, stop, _constant(problem, output[start:stop]), True)
        for start, stop in sorted(constants)
    ]
    return placed, aligned.complete


def _constant(problem: Problem, text: str) -> Piece:
    charged = 0.0
    for word in "".join(c if c.isalnum() else " " for c in text).split():
        copied = any(word.lower() in (cell or "").lower() for cell in problem.rows[0])
        charged += min(CONSTANT_CHARACTER * (len(word) + 2 * copied), CONSTANT_WORD + 1.5 * copied)
        charged += 2 * (word.isdigit() or (word.isupper() and len(word) > 1))
    charged += MEMORISED * ((text,) == problem.outputs)
    rows = len(problem.rows)
    cost = prior("constant").plus(Prior(charged, 0))
    return Piece(cost, partial(Text, text), [text] * rows, (0,) * rows, (len(text),) * rows)
