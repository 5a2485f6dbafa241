"""Turns a generated task into lessons: views, and the rules that its right program uses on them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from likeso.language import tree
from likeso.language.operators.rules import Rule
from likeso.synthesis.exploring.explorer import CUT, SOLVE
from likeso.synthesis.exploring.loops import EACH_ITEM
from likeso.synthesis.features import view_features
from likeso.synthesis.generator import PRIOR, Generator, prior_chances
from likeso.synthesis.straight import THOROUGH
from likeso.synthesis.terms.view import View
from likeso.training.problems import known_problem, realistic_rows
from likeso.training.tasks.programs import drawn_task

FROM_THE_GRAMMAR = 0.35
EXAMPLE_COUNTS = (1, 1, 2, 2, 3, 4)
MOST_ROWS = 9
"""Enough to tell which rules are right, and quicker than all."""
BYSTANDERS = 5
"""Views of a task that its program does not pass through."""
HINTED, UNHINTED = 0.4, 0.1
"""A rule's chance if the drawn program has its operator, and the share of its prior if not."""


class Lesson(NamedTuple):
    measures: list[float]
    tags: tuple[str, ...]
    rules: tuple[str, ...]
    """Those that take the view."""
    used: tuple[str, ...]


def lessons(seed: int) -> list[Lesson]:
    random, generator = Random(f"guide {seed}"), PRIOR
    if random.random() < FROM_THE_GRAMMAR:
        program, rows = drawn_task(seed)
        generator = Generator(partial(_hinted, program.body), PRIOR.scores)
    else:
        rows = realistic_rows(seed)
    if not (known := known_problem(rows[:MOST_ROWS], random.choice(EXAMPLE_COUNTS), random)):
        return []
    search = known.search(generator)
    space = search.space(THOROUGH)
    if not (right := known.right(space)):
        return []
    _, path = replace(space, edges=right).cheapest
    trail = dict.fromkeys(choice for piece in path for choice in space.pieces[piece].term.trail)
    explorer = search.explorer
    passed = dict.fromkeys([*explorer.roots, *(view for view, _ in trail)])
    others = [view for view in explorer.views.values() if view not in passed and view.depth < 4]
    others = sorted(others, key=lambda view: view.cost + view.distance)[: 6 * BYSTANDERS]
    return [
        Lesson(
            view_features.measures(view),
            tuple(sorted(view_features.tags(view))),
            tuple(rule.name for rule in explorer.chances(view)),
            tuple(rule.name for each, rule in trail if each is view),
        )
        for view in (*passed, *random.sample(others, min(BYSTANDERS, len(others))))
    ]


def _hinted(body: tree.Expr, view: View, rules: Sequence[Rule]) -> list[float]:
    """Leads the search to a deep program that the prior alone would take long to find."""
    used = set(tree.operators(body))
    loops = any(isinstance(node, tree.Each) for node in tree.walk(body))
    cuts = not used.isdisjoint(("split", "match", "fields", "substring", "between"))
    return [
        HINTED
        if used.intersection(rule.operators)
        or rule is SOLVE
        or (rule is CUT and cuts)
        or (rule is EACH_ITEM and loops)
        else UNHINTED * chance
        for rule, chance in zip(rules, prior_chances(view, rules), strict=True)
    ]
