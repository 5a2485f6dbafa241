"""Splits the examples into groups that each have a program without a branch."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from likeso.language.tree import Example
from likeso.synthesis.prior import COSTS
from likeso.synthesis.problem import Problem
from likeso.synthesis.search import straight_space
from likeso.synthesis.shapes import likeness

MOST_GROUPS = 6
# More examples than this reach one search only as the entries of a table.
MOST_EXAMPLES = 32


@dataclass
class Group:
    examples: tuple[Example, ...]
    cost: float
    """Of its cheapest program."""

    @property
    def is_empty(self) -> bool:
        """Whether its output is `""` or `null`."""
        return not self.examples[0].output


def partition(names: tuple[str, ...], examples: Sequence[Example]) -> list[Group] | None:
    """Each example joins the group that it makes least dearer, or starts its own."""

    def cost(members: tuple[Example, ...]) -> float:
        return straight_space(Problem(names, members)).least_cost()

    if len(examples) > MOST_EXAMPLES:
        return None
    groups: list[Group] = []
    for example in _alike_first([each for each in examples if each.output]):
        rises = [(cost((*group.examples, example)) - group.cost, group) for group in groups]
        rise, nearest = min(rises, key=lambda pair: pair[0], default=(inf, None))
        alone = cost((example,)) if rise > COSTS["branch"] else inf
        if nearest and rise <= alone + COSTS["branch"]:
            nearest.examples += (example,)
            nearest.cost += rise
        elif len(groups) == MOST_GROUPS or alone == inf:
            return None
        else:
            groups.append(Group((example,), alone))
    for nothing in "", None:
        if members := tuple(each for each in examples if each.output == nothing):
            groups.append(Group(members, 0.0))
    return groups


def _alike_first(examples: list[Example]) -> list[Example]:
    """An order in which each example is as like an earlier one as can be."""

    def alike(one: Example, other: Example) -> float:
        return likeness((*one.inputs, one.output), (*other.inputs, other.output))

    if len(examples) < 3:
        return examples
    ordered = [max(examples[:8], key=lambda a: max(alike(a, b) for b in examples[:8] if a != b))]
    nearest = {each: 0.0 for each in examples if each != ordered[0]}
    while nearest:
        nearest = {each: max(most, alike(each, ordered[-1])) for each, most in nearest.items()}
        ordered.append(max(nearest, key=nearest.__getitem__))
        del nearest[ordered[-1]]
    return ordered
