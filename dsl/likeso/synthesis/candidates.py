"""A sampled program, with the mass of all that behave like it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from likeso.language.tree import Concat, Expr, Null, Text, Value
from likeso.synthesis.problem import Problem

PIECE_COST = 2.0
"""For each piece that reads the input, beside the cost of its steps."""
MUCH_SIMPLER = 3.0
"""In prior cost: about one piece."""
FAR_LIKELIER = 20
"""As a ratio of masses."""


@dataclass(eq=False)
class Candidate:
    mass: float
    spell: Callable[[], Expr]
    outputs: tuple[Value, ...]
    """On the rows of its problem."""
    cost: float
    """Its prior cost."""

    @cached_property
    def expr(self) -> Expr:
        return self.spell()

    @property
    def parts(self) -> tuple[Expr, ...]:
        return self.expr.parts if isinstance(self.expr, Concat) else (self.expr,)

    @property
    def read(self) -> list[Expr]:
        """Its parts that are no constants."""
        return [part for part in self.parts if not isinstance(part, Text | Null)]


def literal(output: Value) -> Expr:
    return Null() if output is None else Text(output)


def constant(problem: Problem, output: Value, cost: float = 0.0) -> Candidate:
    """The program that always gives one text, or always `null`."""
    return Candidate(1.0, partial(literal, output), (output,) * len(problem.rows), cost)


def rank(problem: Problem, sampled: Iterable[Candidate]) -> list[Candidate]:
    """Merges by behaviour. The best is the likeliest of those with the likeliest real outputs."""
    alike: dict[tuple[Value, ...], list[Candidate]] = {}
    for candidate in sampled:
        alike.setdefault(candidate.outputs, []).append(candidate)
    merged = []
    real: dict[tuple[Value, ...], float] = {}
    for outputs, group in alike.items():
        # The simplest spelling stands for them, unless it is far less likely and not much simpler.
        top = max(group, key=lambda each: each.mass)
        fair = (
            e
            for e in group
            if e.mass * FAR_LIKELIER >= top.mass or e.cost < top.cost - MUCH_SIMPLER
        )
        face = min(fair, key=lambda each: each.cost)
        mass = sum(each.mass for each in group)
        merged.append(Candidate(mass, face.spell, outputs, face.cost))
        real[outputs[problem.real]] = real.get(outputs[problem.real], 0) + mass
    return sorted(merged, key=lambda each: (-real[each.outputs[problem.real]], -each.mass))
