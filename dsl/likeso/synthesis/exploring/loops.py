"""Loops over a list. A body is a single step that is tried on each item, or is learned by a search
of its own, with each item as an example."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from likeso.language import tree
from likeso.language.operators.rules import IT, ITEM, Choice, Rule, Seen, Step
from likeso.language.operators.text.extract import counted_step
from likeso.language.operators.text.landmarks import NAMED, literal_landmark, separators_among
from likeso.language.operators.text.lists.making import present
from likeso.language.operators.text.positions import end_characters
from likeso.language.tree import Example
from likeso.synthesis.candidates import PIECE_COST, Candidate
from likeso.synthesis.exploring.rulebook import gives, proposed, rules_for
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import varied
from likeso.synthesis.terms import steps
from likeso.synthesis.terms.view import View

FOR_EACH = Choice("for each", 0.8)
LEARNED_BODY = Choice("learned body", 0.6)
MOST_LOOPS = 2
"""Inside one another."""
MOST_ITEMS, MOST_OTHER_ITEMS = 8, 12
MOST_BODIES = 3

Learner: TypeAlias = Callable[[Problem], Sequence[Candidate]]


@lru_cache(maxsize=1024)
def _on_each(body: Step) -> Step:
    expr = tree.Each(ITEM.name, IT, steps.substitute(body.expr, {IT: ITEM}))
    return Step(expr, body.cost + FOR_EACH.cost, (FOR_EACH.name, *body.tags))


def _single_steps(seen: Seen[list[str]]) -> Iterator[Step]:
    items = [item for each in seen.values for item in present(each)[:MOST_ITEMS]]
    if len(items) <= len(seen.values):
        return
    bodies = [end_characters(count) for count in (1, 2, 3, -1)]
    for mark in separators_among(items[:2], 2):
        bodies += [counted_step("split", literal_landmark(mark), n) for n in (0, -1)]
    bodies += [counted_step("match", NAMED[name], 0) for name in ("digits", "letters")]
    for rule in rules_for("forward", str, frozenset()):
        if rule.name in rule.operators and gives(rule) == [str]:  # It needs no constant.
            bodies += rule.propose()
    yield from map(_on_each, bodies)


EACH_ITEM = Rule("each item", (), _single_steps, (list,))


def looped(view: View, rule: Rule, learn: Learner) -> Iterator[Step]:
    """The steps of a loop rule, with their bodies learned."""
    problem = view.problem
    for outline, pairs in (
        proposed(rule, problem.without, view) if problem.loops < MOST_LOOPS else ()
    ):
        wanted = dict(pairs)
        if len(wanted) < len(set(pairs)):
            continue
        [loop] = [each for each in tree.walk(outline.expr) if isinstance(each, tree.Each)]
        lists = steps.run(Step(loop.value, 0.0, ()), view.others)
        others = {
            (item,): None for each in lists for item in present(each or []) if item not in wanted
        }
        shown = varied([(item,) for item in wanted], MOST_ITEMS)
        inner = Problem(
            (ITEM.name,),
            tuple(Example(row, wanted[row[0] or ""]) for row in shown),
            tuple(varied(list(others), MOST_OTHER_ITEMS)),
            without=problem.without,
            loops=problem.loops + 1,
        )
        for body in learn(inner)[:MOST_BODIES]:
            cost = outline.cost + LEARNED_BODY.cost + body.cost - PIECE_COST * len(body.read) / 2
            if body.read:
                expr = steps.substitute(outline.expr, {ITEM: body.expr})
                yield Step(expr, cost, (*outline.tags, LEARNED_BODY.name))
