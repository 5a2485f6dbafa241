"""The searches that one problem needs, each made once."""

from collections.abc import Sequence
from dataclasses import replace

from likeso.language.program import Program
from likeso.language.tree import Example, Row
from likeso.synthesis.assembling.drawing import Drawing, candidate
from likeso.synthesis.assembling.pieces import Effort
from likeso.synthesis.assembling.space import Space
from likeso.synthesis.candidates import Candidate
from likeso.synthesis.generator import Generator
from likeso.synthesis.problem import Problem
from likeso.synthesis.straight import QUICK, Search, with_lead


class Subproblems:
    def __init__(self, problem: Problem, generator: Generator) -> None:
        self.problem, self.generator = problem, generator
        self._made: dict[Problem, Search] = {}
        self._at_odds: list[set[Example]] = []
        """Examples for which a quick search found no program."""

    def space(self, problem: Problem, most: Effort) -> Space:
        if problem not in self._made:
            self._made[problem] = Search(problem, self.generator)
        return self._made[problem].space(most)

    def cheapest(self, examples: Sequence[Example], most: Effort = QUICK) -> Candidate | None:
        """For some of the examples, with no other rows."""
        space = self.space(with_lead(self.problem.only(tuple(sorted(examples, key=repr)))), most)
        if not space.edges and examples[1:]:
            self._at_odds.append(set(examples))
        return candidate(space, space.cheapest[1], 1.0) if space.edges else None

    def predictions(self, examples: Sequence[Example], row: Row) -> list[Candidate]:
        """Programs for some of the examples that differ on one more row, the likeliest first."""
        if any(some.issubset(examples) for some in self._at_odds):
            return []
        problem = replace(self.problem.only(tuple(examples)), inputs=(row,))
        space = self.space(with_lead(problem), QUICK)
        return Drawing(space, self.generator).ranked if space.edges else []

    def fits(self, found: Candidate, example: Example) -> bool:
        return Program(self.problem.names, found.expr).output(example.inputs) == example.output

    def ranked(self, part: Problem, most: Effort) -> list[Candidate]:
        """For a part of the problem, with their outputs on all the rows of the whole."""
        rows, known = self.problem.rows, set(part.rows[: part.to_refuse.stop])
        probes = tuple(row for row in rows if row not in known)
        space = self.space(with_lead(replace(part, probes=probes)), most)
        place = {row: at for at, row in enumerate(space.problem.rows)}
        order = [place[row] for row in rows]
        return [
            replace(each, outputs=tuple([each.outputs[at] for at in order]))
            for each in (Drawing(space, self.generator).ranked if space.edges else ())
        ]
