"""The conditions that could tell some examples from the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any, NamedTuple

from likeso.language.operators.rules import Step
from likeso.language.tree import Expr
from likeso.synthesis.branching.subjects import subjects
from likeso.synthesis.exploring.rulebook import conditions_for, held_by, proposed, takes_second
from likeso.synthesis.problem import Problem
from likeso.synthesis.terms import steps
from likeso.synthesis.terms.term import Term, spelling
from likeso.synthesis.terms.view import columns

ON_A_PART = 1.0
"""What a condition costs more for not being about a whole column."""
MOST_PAIRED = 8


@dataclass(eq=False)
class Condition:
    problem: Problem
    step: Step
    about: tuple[Term, ...]
    cost: float

    def _holds(self, count: int | None) -> int:
        answers = steps.run(self.step, *(each.values[:count] for each in self.about))
        return sum(1 << index for index, answer in enumerate(answers) if answer)

    @cached_property
    def examples(self) -> int:
        """A bit for each example on which it holds."""
        return self._holds(len(self.problem.examples))

    @cached_property
    def rows(self) -> int:
        return self._holds(None)

    @property
    def expr(self) -> Expr:
        return spelling(self.step, self.about, self.problem.names)


class _Seen(NamedTuple):
    values: Sequence[Any]
    outputs: Sequence[str]
    others: Sequence[Any]


class Conditions:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.columns = [term for column in columns(problem) for term in column.terms]

    @cached_property
    def subjects(self) -> list[Term]:
        return subjects(self.problem)

    def parting(self, holding: int, failing: int, by_parts: bool) -> list[Condition]:
        """Those that hold on some examples and not on others, given as bits; the cheapest first."""
        known = [*self._on_columns, *(self._on_parts if by_parts else ())]
        found = [each for each in known if each.examples & (holding | failing) == holding]
        return sorted(found, key=lambda each: each.cost)

    @cached_property
    def _on_columns(self) -> list[Condition]:
        return self._about(self.columns, 0.0)

    @cached_property
    def _on_parts(self) -> list[Condition]:
        return self._about(self.subjects, ON_A_PART)

    def _about(self, terms: list[Term], extra: float) -> list[Condition]:
        seen = {term: self._seen(term) for term in terms}
        typed = [term for term in terms if not extra or not isinstance(_sample(term), str)]
        groups = [*((term,) for term in terms), *permutations(typed[:MOST_PAIRED], 2)]
        return [
            Condition(self.problem, step, about, step.cost + extra + max(t.cost for t in about))
            for about in groups
            for step in dict.fromkeys(self._steps(about, [seen[term] for term in about]))
        ]

    def _steps(self, about: tuple[Term, ...], seen: list[_Seen]) -> Iterator[Step]:
        without, held = self.problem.without, [held_by([_sample(term)]) for term in about]
        for rule in conditions_for(held[0], without):
            if len(rule.types) == len(about) and (not held[1:] or takes_second(rule, held[1])):
                yield from (
                    proposed(rule, without, *seen) if all(each.values for each in seen) else ()
                )

    def _seen(self, term: Term) -> _Seen:
        problem = self.problem
        shown = [
            pair for pair in zip(term.values, problem.outputs, strict=False) if pair[0] is not None
        ]
        again = [
            value
            for value, row in zip(term.values, problem.rows, strict=True)
            if row in problem.repeated
        ]
        others = [value for value in (*term.values[problem.real], *again) if value is not None]
        return _Seen([value for value, _ in shown], [output for _, output in shown], others)


def _sample(term: Term) -> Any:
    return next((value for value in term.values if value is not None), "")
