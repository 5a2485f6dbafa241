"""Draws programs without a branch from the version space, none of them twice."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial, reduce
from math import exp
from operator import or_

from likeso.language.tree import Concat, Example, Expr, Value
from likeso.sampling import UniqueRandomizer
from likeso.synthesis.candidates import Candidate, rank
from likeso.synthesis.generator import Scorer, probabilities
from likeso.synthesis.pieces.columns import runs
from likeso.synthesis.pieces.piece import Piece
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import row_text
from likeso.synthesis.space import Space, version_space

# The first round ends at this many programs, or once it has this much of the mass and a few
# programs to offer.
MOST_SAMPLES = 48
ENOUGH_MASS = 0.985
FEWEST_SAMPLES = 10
# These first draws follow the most mass, so that the likeliest programs are not left to chance.
GREEDY_SAMPLES = 4
MOST_NEIGHBOURS = 600


def straight_space(problem: Problem, wide: bool = False) -> Space:
    """The version space, with the example whose output has the most parts as the lead."""

    def parts(example: Example) -> tuple[int, int]:
        output = example.output or ""
        return runs(row_text(example.inputs)[:500], output[:200]), len(output)

    examples = problem.examples
    if len(examples) > 1:
        examples = tuple(sorted(examples, key=parts, reverse=True))
    return version_space(replace(problem, examples=examples), wide)


class Search:
    def __init__(self, space: Space, scorer: Scorer) -> None:
        self.space = space
        self.probabilities = probabilities(space, scorer(space))
        self.sampler = UniqueRandomizer(seed=0)
        self._values: dict[int, list[Value]] = {}

    def draw(self) -> Candidate:
        greedy = self.sampler.count < GREEDY_SAMPLES
        node, path = 0, []
        while out := self.space.edges[node]:
            piece, node = out[self.sampler.choose(self.probabilities[node], greedy=greedy)]
            path.append(piece)
        return self.candidate(path, exp(self.sampler.process_termination()))

    def candidate(self, path: list[int], mass: float) -> Candidate:
        pieces = [self.space.pieces[index].piece for index in path]
        for index, piece in zip(path, pieces, strict=True):
            if index not in self._values:
                self._values[index] = piece.values()
        rows = zip(*(self._values[index] for index in path), strict=True)
        outputs = tuple([None if None in row else "".join(row) for row in rows])
        cost = sum(piece.prior.cost for piece in pieces)
        tags = reduce(or_, (piece.prior.tags for piece in pieces))
        return Candidate(mass, partial(_spell, pieces), outputs, cost, tags)

    @cached_property
    def ranked(self) -> list[Candidate]:
        sampler, drawn = self.sampler, []
        while not sampler.exhausted and sampler.count < MOST_SAMPLES:
            drawn.append(self.draw())
            if sampler.count >= FEWEST_SAMPLES and sampler.explored >= ENOUGH_MASS:
                break
        return rank(self.space.problem, drawn)

    def neighbours(self) -> list[Candidate]:
        """For each piece, the best program that uses it, likeliest first. Many are rarely drawn."""
        edges, chances = self.space.edges, self.probabilities
        ahead: dict[int, tuple[float, list[int]]] = {0: (1.0, [])}
        behind: dict[int, tuple[float, list[int]]] = {len(edges) - 1: (1.0, [])}
        steps = [
            (node, piece, to, chance)
            for node, out in enumerate(edges)
            for (piece, to), chance in zip(out, chances[node], strict=True)
        ]
        for node, piece, to, chance in steps:
            way = ahead[node][0] * chance, [*ahead[node][1], piece]
            ahead[to] = max(ahead.get(to, way), way)
        for node, piece, to, chance in reversed(steps):
            way = chance * behind[to][0], [piece, *behind[to][1]]
            behind[node] = max(behind.get(node, way), way)
        paths = {
            (*ahead[node][1], piece, *behind[to][1]): ahead[node][0] * chance * behind[to][0]
            for node, piece, to, chance in steps[:MOST_NEIGHBOURS]
        }
        likeliest = sorted(paths.items(), key=lambda pair: -pair[1])
        return [self.candidate(list(path), mass) for path, mass in likeliest]

    def more(self) -> Iterator[Candidate]:
        while not self.sampler.exhausted:
            yield self.draw()


def _spell(pieces: list[Piece]) -> Expr:
    parts = tuple(piece.spell() for piece in pieces)
    return Concat(parts) if len(parts) > 1 else parts[0]
