"""Draws programs from a version space, none of them twice."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from math import exp, log

from likeso.language.tree import Concat, Expr
from likeso.sampling import UniqueRandomizer
from likeso.synthesis.assembling.space import Space
from likeso.synthesis.candidates import Candidate, rank
from likeso.synthesis.generator import Generator
from likeso.synthesis.terms.term import Term

# The first round ends at this many programs, or once it has this much of the mass and a few
# programs to offer.
MOST_SAMPLES = 40
ENOUGH_MASS = 0.98
FEWEST_SAMPLES = 8
# These first draws follow the most mass, so that the likeliest programs are not left to chance.
GREEDY_SAMPLES = 4
MOST_NEIGHBOURS = 600


def probabilities(space: Space, scores: Sequence[float]) -> list[list[float]]:
    """For each node, the probability of each edge from it."""
    totals = [0.0] * len(space.edges)
    found: list[list[float]] = [[] for _ in space.edges]
    for node in reversed(range(len(space.edges) - 1)):
        weights = [scores[piece] + totals[to] for piece, to in space.edges[node]]
        top = max(weights)
        weights = [exp(max(weight - top, -200)) for weight in weights]
        total = sum(weights)
        totals[node], found[node] = top + log(total), [weight / total for weight in weights]
    return found


def candidate(space: Space, path: Sequence[int], mass: float) -> Candidate:
    terms = [space.pieces[index].term for index in path]
    rows = zip(*(term.values for term in terms), strict=True)
    joined = [None if None in row else "".join(row) for row in rows] if terms[1:] else None
    cost = sum(term.cost for term in terms)
    return Candidate(mass, partial(_spell, terms), tuple(joined or terms[0].values), cost)


def _spell(terms: list[Term]) -> Expr:
    parts = tuple(term.spell() for term in terms)
    return Concat(parts) if len(parts) > 1 else parts[0]


class Drawing:
    def __init__(self, space: Space, generator: Generator) -> None:
        self.space = space
        is_choice = any(len(out) > 1 for out in space.edges)
        scores = generator.scores(space) if is_choice else [0.0] * len(space.pieces)
        self.probabilities = probabilities(space, scores)
        self.sampler = UniqueRandomizer(seed=0)

    def draw(self) -> Candidate:
        greedy = self.sampler.count < GREEDY_SAMPLES
        node, path = 0, []
        while out := self.space.edges[node]:
            piece, node = out[self.sampler.choose(self.probabilities[node], greedy=greedy)]
            path.append(piece)
        return candidate(self.space, path, exp(self.sampler.process_termination()))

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
        moves = [
            (node, piece, to, chance)
            for node, out in enumerate(edges)
            for (piece, to), chance in zip(out, chances[node], strict=True)
        ]
        for node, piece, to, chance in moves:
            way = ahead[node][0] * chance, [*ahead[node][1], piece]
            ahead[to] = max(ahead.get(to, way), way)
        for node, piece, to, chance in reversed(moves):
            way = chance * behind[to][0], [piece, *behind[to][1]]
            behind[node] = max(behind.get(node, way), way)
        paths = {
            (*ahead[node][1], piece, *behind[to][1]): ahead[node][0] * chance * behind[to][0]
            for node, piece, to, chance in moves[:MOST_NEIGHBOURS]
        }
        likeliest = sorted(paths.items(), key=lambda pair: -pair[1])
        return [candidate(self.space, path, mass) for path, mass in likeliest]

    def more(self) -> Iterator[Candidate]:
        while not self.sampler.exhausted:
            yield self.draw()
