"""The version space: a graph in which each path spells a program that fits every example.

A node is how much of each output has been written. An edge is a piece.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple, TypeAlias

from likeso.language.tree import Value
from likeso.synthesis.assembling.pieces import Pieces, Placed
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms.term import TROUBLE_WEIGHT, Distinct, Term, margin
from likeso.synthesis.terms.view import STEP_MARGIN

MOST_EDGES = 20_000
MOST_PIECES = 32
"""For one span."""

Edges: TypeAlias = list[list[tuple[int, int]]]
"""For each node, its pieces and where each leads. Paths go from the first node to the last."""


class Piece(NamedTuple):
    """A term, and the span of the lead's output that it writes."""

    start: int
    stop: int
    term: Term
    constant: bool


@dataclass(frozen=True)
class Space:
    problem: Problem
    pieces: list[Piece]
    edges: Edges
    complete: bool

    @cached_property
    def cheapest(self) -> tuple[float, list[int]]:
        """The cheapest program: its cost and its pieces."""
        ways: list[tuple[float, list[int]]] = [(0.0, [])] * len(self.edges)
        for node in reversed(range(len(self.edges) - 1)):
            cost, piece, to = min(
                (self.pieces[piece].term.cost + ways[to][0], piece, to)
                for piece, to in self.edges[node]
            )
            ways[node] = cost, [piece, *ways[to][1]]
        return ways[0] if ways else (inf, [])


def version_space(pieces: Pieces) -> Space:
    """First the graph of views, on the examples alone; then that of the terms of those in it."""
    problem = pieces.problem
    placed, outline = _outline(pieces)
    wastes = _wastes(outline or [], [each.view.cost + each.extra for each in placed])
    alike: dict[tuple[int, int, tuple[Value, ...], bool], list[tuple[float, Placed]]] = {}
    for index, waste in sorted(wastes.items(), key=lambda pair: pair[1]):
        start, stop, view, *_, constant = placed[index]
        alike.setdefault((start, stop, view.shown, constant), []).append((waste, placed[index]))
    found = _pieces(problem, list(alike.values()))
    refused = (1 << len(problem.refused)) - 1

    def terms_from(offset: int) -> Iterator[Move]:
        for number, each in enumerate(found):
            if each.start == offset:
                values = each.term.values
                fails = sum(1 << at for at, v in enumerate(values[problem.to_refuse]) if v is None)
                yield Move(number, tuple(values[: len(problem.examples)]), each.constant, fails)

    edges = connect(terms_from, problem.outputs, refused) if outline else outline
    used = sorted({piece for out in edges or () for piece, _ in out})
    number = {piece: index for index, piece in enumerate(used)}
    kept = [[(number[piece], to) for piece, to in out] for out in edges or ()]
    return Space(problem, [found[at] for at in used], kept, pieces.complete and edges is not None)


def _outline(pieces: Pieces) -> tuple[list[Placed], Edges | None]:
    placed: list[Placed] = []

    def views_from(offset: int) -> Iterator[Move]:
        for each in pieces.starting(offset):
            yield Move(len(placed), each.view.shown, each.constant)
            placed.append(each)

    return placed, connect(views_from, pieces.problem.outputs)


def _wastes(edges: Edges, costs: Sequence[float]) -> dict[int, float]:
    """For each piece in a graph, how much dearer the cheapest path through it is than the best."""
    ahead, behind = [0.0] + [inf] * len(edges), [0.0] * len(edges)
    for node, out in enumerate(edges):
        for piece, to in out:
            ahead[to] = min(ahead[to], ahead[node] + costs[piece])
    for node in reversed(range(len(edges) - 1)):
        behind[node] = min(costs[piece] + behind[to] for piece, to in edges[node])
    found: dict[int, float] = {}
    for node, out in enumerate(edges):
        for piece, to in out:
            waste = round(ahead[node] + costs[piece] + behind[to] - behind[0], 6)
            found[piece] = min(found.get(piece, inf), waste)
    return found


def _pieces(problem: Problem, groups: list[list[tuple[float, Placed]]]) -> list[Piece]:
    """For each group of views that write the same, one piece for each behaviour.

    The least wasteful come first. The others are worked out only as far as the real rows are
    unhappy with the best.
    """
    found: list[Piece] = []
    surprise = 0.0
    for alike in groups:
        terms = Distinct()
        for waste, (_, _, view, extra, computed, constant) in alike:
            if (
                waste <= margin(problem, surprise + terms.surprise) + STEP_MARGIN * computed
                or constant
            ):
                for term in view.terms_within(0.0 if problem.refused else waste):
                    terms.add(term.but(term.cost + extra, term.tags))
        waste, (start, stop, *_, constant) = alike[0]
        if not waste:  # Until views are worked out their costs are estimates, and may be too low.
            surprise += terms.surprise + _underestimate(alike[0][1], terms) / TROUBLE_WEIGHT
        found += [Piece(start, stop, term, constant) for term in terms.best(MOST_PIECES)]
    return found


def _underestimate(placed: Placed, terms: Distinct) -> float:
    return max(terms.least - terms.surprise - placed.view.cost - placed.extra, 0)


class Move(NamedTuple):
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
    starting: Callable[[int], Iterable[Move]], outputs: Sequence[str], must_fail: int = 0
) -> Edges | None:
    """The graph of all ways to write the outputs, without dead ends; `None` if it is too large.

    `starting` gives the moves from an offset in the first output. It is asked only about offsets
    that can be reached, and once for each.
    """
    last = _Node(tuple(map(len, outputs)), must_fail, False)
    moves: dict[int, dict[tuple[tuple[str, ...], bool, int], list[int]]] = {}
    graph: dict[_Node, list[tuple[list[int], _Node]]] = {}
    pending, size = [_Node((0,) * len(outputs), 0, False)], 0
    while pending and size <= MOST_EDGES:
        if (node := pending.pop()) in graph:
            continue
        offsets, graph[node] = node.offsets, []
        if offsets[0] not in moves:
            moves[offsets[0]] = _alike(starting(offsets[0]))
        for (writes, constant, fails), pieces in moves[offsets[0]].items():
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


def _alike(moves: Iterable[Move]) -> dict[tuple[tuple[str, ...], bool, int], list[int]]:
    found: dict[tuple[tuple[str, ...], bool, int], list[int]] = {}
    for piece, writes, constant, fails in moves:
        if len(texts := tuple([text for text in writes if text is not None])) == len(writes):
            found.setdefault((texts, constant, fails), []).append(piece)
    return found
