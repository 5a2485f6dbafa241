"""The version space: a graph in which each path spells a program that fits every example.

A node is how much of each output has been written. An edge is a piece.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple, TypeAlias

from likeso.language.tree import Value
from likeso.synthesis.problem import Problem
from likeso.synthesis.proposals import Placed, Proposals

MOST_EDGES = 20_000

Edges: TypeAlias = list[list[tuple[int, int]]]
"""For each node, its pieces and where each leads. Paths go from the first node to the last."""


@dataclass(frozen=True)
class Space:
    problem: Problem
    pieces: list[Placed]
    edges: Edges
    complete: bool

    def least_cost(self) -> float:
        """The prior cost of the cheapest program."""
        costs = [0.0] * len(self.edges)
        for node in reversed(range(len(self.edges) - 1)):
            ways = (
                self.pieces[piece].piece.prior.cost + costs[to] for piece, to in self.edges[node]
            )
            costs[node] = min(ways)
        return costs[0] if costs else inf


def version_space(problem: Problem, wide: bool = False) -> Space:
    """The first example must have some output. A wide search cuts finer, and costs more."""
    proposals = Proposals(problem, wide)
    placed: list[Placed] = []

    def starting(offset: int) -> Iterable[Step]:
        for each in proposals.starting(offset):
            yield Step(len(placed), tuple(each.piece.values(len(problem.examples))), each.constant)
            placed.append(each)

    edges = connect(starting, problem.outputs)
    used = sorted({piece for out in edges or () for piece, _ in out})
    number = {piece: index for index, piece in enumerate(used)}
    kept = [[(number[piece], to) for piece, to in out] for out in edges or ()]
    return Space(
        problem, [placed[piece] for piece in used], kept, proposals.complete and edges is not None
    )


class Step(NamedTuple):
    piece: int
    writes: tuple[Value, ...]
    constant: bool
    fails: int = 0
    """A bit for each row, of those that should get no value, on which it gives none."""


class _Node(NamedTuple):
    offsets: tuple[int, ...]
    failed: int
    after_constant: bool
    """Two constants never follow each other."""


def connect(
    starting: Callable[[int], Iterable[Step]], outputs: Sequence[str], must_fail: int = 0
) -> Edges | None:
    """The graph of all ways to write the outputs, without dead ends; `None` if it is too large.

    `starting` gives the steps from an offset in the first output. It is asked only about offsets
    that can be reached, and once for each.
    """
    last = _Node(tuple(map(len, outputs)), must_fail, False)
    steps: dict[int, dict[tuple[tuple[str, ...], bool, int], list[int]]] = {}
    graph: dict[_Node, list[tuple[list[int], _Node]]] = {}
    pending, size = [_Node((0,) * len(outputs), 0, False)], 0
    while pending and size <= MOST_EDGES:
        if (node := pending.pop()) in graph:
            continue
        offsets, graph[node] = node.offsets, []
        if offsets[0] not in steps:
            steps[offsets[0]] = _alike(starting(offsets[0]))
        for (writes, constant, fails), pieces in steps[offsets[0]].items():
            fits = all(map(str.startswith, outputs, writes, offsets))
            if fits and not (constant and node.after_constant):
                moved = tuple([at + len(text) for at, text in zip(offsets, writes, strict=True)])
                to = _Node(moved, node.failed | fails, constant and moved != last.offsets)
                graph[node].append((pieces, to))
                pending.append(to)
                size += len(pieces)
    if size > MOST_EDGES:
        return None
    alive = {last} & graph.keys()
    for node in sorted(graph, reverse=True):
        if any(to in alive for _, to in graph[node]):
            alive.add(node)
    number = {node: index for index, node in enumerate(sorted(alive))}
    return [
        [(piece, number[to]) for pieces, to in graph[node] if to in alive for piece in pieces]
        for node in number
    ]


def _alike(steps: Iterable[Step]) -> dict[tuple[tuple[str, ...], bool, int], list[int]]:
    found: dict[tuple[tuple[str, ...], bool, int], list[int]] = {}
    for piece, writes, constant, fails in steps:
        if len(texts := tuple([text for text in writes if text is not None])) == len(writes):
            found.setdefault((texts, constant, fails), []).append(piece)
    return found
