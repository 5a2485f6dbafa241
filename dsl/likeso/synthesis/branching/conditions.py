"""The conditions that could tell some examples from the others."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from likeso.language import tree
from likeso.language.evaluate import build
from likeso.language.tree import Expr, call
from likeso.synthesis.pieces.tokens import NAMED, forms
from likeso.synthesis.problem import Problem

MOST_WORDS = 12
_CLASSES = {"digits": 1.5, "letters": 1.5, "email": 1.5, "uppercase": 2.5, "lowercase": 2.5}
_WORD = re.compile(r"[^\W\d_]+|\d+")


@dataclass(eq=False)
class Condition:
    problem: Problem
    expr: Expr
    cost: float

    def _holds(self, count: int | None) -> int:
        test = build(self.expr, self.problem.names)
        return sum(1 << index for index, row in enumerate(self.problem.rows[:count]) if test(row))

    @cached_property
    def examples(self) -> int:
        """A bit for each example on which it holds."""
        return self._holds(len(self.problem.examples))

    @cached_property
    def rows(self) -> int:
        return self._holds(None)


def conditions(problem: Problem) -> list[Condition]:
    """The cheapest first."""
    found: dict[Expr, float] = {}
    for column, name in enumerate(problem.names):
        cells = [(row[column] or "")[:300] for row in problem.rows[: problem.real.stop]]
        repeated = [row[column] or "" for row in problem.repeated]
        for cost, operator, *rest in _tests(problem, cells, repeated):
            found.setdefault(call(operator, tree.Name(name), *rest), cost)
    ranked = sorted(found.items(), key=lambda pair: pair[1])
    return [Condition(problem, expr, cost) for expr, cost in ranked]


def _tests(
    problem: Problem, cells: list[str], repeated: list[str]
) -> Iterator[tuple[float, str, *tuple[Expr | str | int, ...]]]:
    yield 0.0, "is_blank"
    for name, cost in _CLASSES.items():
        pattern = NAMED[name].spell(problem.names)
        yield cost, "contains", pattern
        yield cost + 0.3, "starts_with", pattern
        yield cost + 0.6, "ends_with", pattern
        yield cost + 0.5, "is", pattern
    yield 2.2, "is", NAMED["number"].spell(problem.names)
    for cell in filter(None, cells[: len(problem.examples)]):
        for mark in dict.fromkeys(c for c in cell if not c.isalnum()):
            yield 1.5, "contains", mark
            yield 2.4 + 0.2 * cell.count(mark), "contains_at_least", mark, max(cell.count(mark), 2)
            if cell.startswith(mark):
                yield 1.4, "starts_with", mark
            if cell.endswith(mark):
                yield 1.4, "ends_with", mark
        for name in "digits", "letters":
            if (count := len(NAMED[name].pattern.spans(cell))) > 1:
                yield (
                    2.6 + 0.2 * count,
                    "contains_at_least",
                    NAMED[name].spell(problem.names),
                    count,
                )
        for token in forms(cell):
            yield 3.5, "is", token.spell(problem.names)
        words = _WORD.findall(cell)
        for word in dict.fromkeys([*words[: MOST_WORDS // 2], *words[-MOST_WORDS // 2 :]]):
            if word.isdecimal() and len(word) > 1:
                yield 3.8, "contains", tree.Regex(rf"\d{{{len(word)}}}")
                yield 4.0, "starts_with", tree.Regex(rf"\d{{{len(word)}}}")
            # A word that no other row has would only memorise its example.
            if sum(word in _WORD.findall(other) for other in [*cells, *repeated]) > 1:
                cost = 3.0 + word.isdecimal()
                yield cost + 0.2 + (len(word) < 3), "contains", word
                if cell.startswith(word):
                    yield cost, "is" if cell == word else "starts_with", word
                elif cell.endswith(word):
                    yield cost + 0.1, "ends_with", word
