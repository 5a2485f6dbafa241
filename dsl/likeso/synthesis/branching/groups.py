"""Splits the examples into groups that each have a program without a branch."""

from dataclasses import dataclass
from math import inf

from likeso.language.tree import Example
from likeso.synthesis.branching.labels import LABEL_COST, is_label
from likeso.synthesis.candidates import Candidate, constant
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import likeness, outline, row_shape
from likeso.synthesis.straight import THOROUGH
from likeso.synthesis.subproblems import Subproblems

BRANCH_COST = 5.0
MOST_GROUPS = 8
# More examples than this reach one search only as the entries of a table.
MOST_EXAMPLES = 32
MOST_TRIED = 3
"""Groups that an example is searched together with, if none of their programs fits it yet."""


@dataclass
class Group:
    examples: tuple[Example, ...]
    program: Candidate | None
    """Its cheapest; `None` if its output is `""` or `null`."""

    @property
    def cost(self) -> float:
        return self.program.cost if self.program else 0.0


def empty_groups(examples: tuple[Example, ...]) -> list[Group]:
    found = (tuple(each for each in examples if each.output == nothing) for nothing in ("", None))
    return [Group(members, None) for members in found if members]


def label_groups(problem: Problem) -> list[Group] | None:
    """One for each output, if all are labels and some recur. A label such as `A` may be in its
    input by chance, and so hide from `partition` that it is one."""
    valued = [each for each in problem.examples if each.output]
    labels = dict.fromkeys(each.output for each in valued)
    if not 1 < len(labels) < min(len(valued), MOST_GROUPS + 1):
        return None
    if not all(is_label(output, [inputs]) for inputs, output in valued):
        return None
    return [
        Group(tuple(e for e in valued if e.output == label), constant(problem, label, LABEL_COST))
        for label in labels
    ]


def partition(subproblems: Subproblems) -> list[Group] | None:
    """Each example with an output joins the group that it makes least dearer, or starts its own.

    It gives `None` where there would be too many.
    """
    examples = subproblems.problem.examples
    if len(examples) > MOST_EXAMPLES:
        return None
    groups: list[Group] = []
    for example in _alike_first([each for each in examples if each.output]):
        fitting = (g for g in groups if g.program and subproblems.fits(g.program, example))
        if home := next(fitting, None):
            home.examples += (example,)
            continue
        nearest = sorted(groups, key=lambda g: -max(_alike(example, each) for each in g.examples))
        rise, joined = inf, None
        for group in nearest[:MOST_TRIED]:
            both = subproblems.cheapest((*group.examples, example))
            if not both and _outline(example) in map(_outline, group.examples):
                both = subproblems.cheapest((*group.examples, example), THOROUGH)
            if both and both.cost - group.cost < rise:
                rise, joined = both.cost - group.cost, (group, both)
            if rise <= BRANCH_COST:
                break
        alone = subproblems.cheapest((example,)) if rise > BRANCH_COST else None
        if joined and (not alone or rise <= alone.cost + BRANCH_COST):
            group, group.program = joined
            group.examples += (example,)
        elif len(groups) == MOST_GROUPS or not alone:
            return None
        else:
            groups.append(Group((example,), alone))
    return groups


def _outline(example: Example) -> object:
    return row_shape((*example.inputs, example.output), outline)


def _alike(one: Example, other: Example) -> float:
    return likeness((*one.inputs, one.output), (*other.inputs, other.output))


def _alike_first(examples: list[Example]) -> list[Example]:
    """An order in which each example is as like an earlier one as can be."""
    if len(examples) < 3:
        return examples
    ordered = [max(examples[:8], key=lambda a: max(_alike(a, b) for b in examples[:8] if a != b))]
    nearest = {each: 0.0 for each in examples if each != ordered[0]}
    while nearest:
        nearest = {each: max(most, _alike(each, ordered[-1])) for each, most in nearest.items()}
        ordered.append(max(nearest, key=nearest.__getitem__))
        del nearest[ordered[-1]]
    return ordered
