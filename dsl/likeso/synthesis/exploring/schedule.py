"""Decides where the work of exploring goes.

The generator gives each rule its chance on a view before the rule is run. UniqueRandomizer then
draws paths of views and rules, none of them twice, and only what it draws is worked out. Each draw
follows the most mass that is left, so the likeliest paths are not left to chance.
"""

from collections.abc import Sequence
from functools import partial
from math import exp, pow
from operator import eq
from typing import NamedTuple

from likeso.language.operators.rules import RULES, Rule
from likeso.sampling import UniqueRandomizer
from likeso.synthesis.exploring.explorer import CUT, Explorer
from likeso.synthesis.exploring.goals import DEAREST
from likeso.synthesis.exploring.rulebook import gives
from likeso.synthesis.terms.view import View

DEEPEST = 5
"""Steps from a column to a piece, not counting the last selection."""
MOST_READ = 3
"""Numbers, dates or lists of each type that the first round goes on from."""
MOST_FIELDS = 6
MOST_NEAR_MISSES = 2
SHORT_CELL = 24
LIKELY_ENOUGH = 5
"""The rule that made a view needs this many times the least chance, or the view a gain."""
# A view's weight in the draw falls with its cost and with each run by which it is further from the
# outputs, and rises with the chance of the rule that made it.
COST_WEIGHT, RUN_WEIGHT, CHANCE_WEIGHT = 0.5, 1.0, 0.3
FARTHEST = 6.0
ENDING = 0.4
"""How often a draw ends at the rule that it has just expanded."""


class Bounds(NamedTuple):
    """What is not worth exploring."""

    dearest: float = DEAREST
    unlikely: float = 0.0

    def allow(self, view: View, explorer: Explorer) -> bool:
        if not view.depth:
            return view in explorer.roots
        is_likely = view.gain > 0 or view.chance >= self.unlikely * LIKELY_ENOUGH
        return is_likely and view.cost < self.dearest and view.depth < DEEPEST


def weight(view: View, explorer: Explorer) -> float:
    behind = min(view.distance - explorer.nearest, FARTHEST)
    return exp(-COST_WEIGHT * view.cost - RUN_WEIGHT * behind) * pow(view.chance, CHANCE_WEIGHT)


def first_round(explorer: Explorer, unlikely: float) -> None:
    """Every rule with at least this chance, on every column and on what is read from them."""

    def expand_all(view: View) -> None:
        for rule, chance in explorer.chances(view).items():
            if (chance >= unlikely or _is_never_skipped(view, rule)) and rule not in RULES["loop"]:
                explorer.expand(view, rule)

    for column in explorer.roots:
        expand_all(column)
    found = [v for v in explorer.views.values() if v.depth <= 2 and not isinstance(v.shown[0], str)]
    for held in dict.fromkeys(type(view.shown[0]) for view in found):
        alike = sorted((v for v in found if type(v.shown[0]) is held), key=lambda v: v.cost)
        for view in alike[:MOST_READ] if held is not list or not unlikely else ():
            expand_all(view)
    combine_gains(explorer)


def _is_never_skipped(view: View, rule: Rule) -> bool:
    """Reading a short cell as a number or a date, and computing on from a whole cell. A copy often
    fits in their place, and then passes over signs and units in silence."""
    if view.depth:
        return view.depth == 1 and not isinstance(view.shown[0], list) and len(rule.types) == 1
    is_short = len(view.shown[0]) <= SHORT_CELL
    return (
        is_short
        and bool(rule.operators)
        and rule.name not in rule.operators
        and gives(rule)[0] not in (str, list)
    )


def combine_gains(explorer: Explorer) -> None:
    """Rewrites that each bring the outputs nearer are likely to be wanted together."""
    gaining = [
        rule
        for (view, rule), reached in explorer.expanded.items()
        if not view.depth and len(rule.types) == 1 and any(each.gain > 0 for each in reached)
    ]
    for _ in range(DEEPEST - 1) if gaining[1:] else ():
        texts = (v for v in explorer.views.values() if v.gain > 0 and isinstance(v.shown[0], str))
        nearest = min(texts, key=lambda view: view.distance + COST_WEIGHT * view.cost, default=None)
        if not nearest or nearest.distance <= 0:
            return
        for rule in gaining:
            explorer.expand(nearest, rule)


def try_loops(explorer: Explorer) -> None:
    """Learns bodies for the cheapest lists, and for the columns."""
    lists = [view for view in explorer.views.values() if isinstance(view.shown[0], list)]
    for view in [*sorted(lists, key=lambda each: each.cost)[:MOST_READ], *explorer.roots]:
        for rule in explorer.chances(view):
            if rule in RULES["loop"]:
                explorer.expand(view, rule)


def try_fields(explorer: Explorer) -> None:
    """Runs each operator that needs no constant on the fields that are nearest the outputs."""
    fields = [view for root in explorer.roots for view in explorer.expand(root, CUT)]
    for view in sorted(fields, key=lambda each: -weight(each, explorer))[:MOST_FIELDS]:
        for rule in explorer.chances(view):
            if rule.name in rule.operators:
                explorer.expand(view, rule)


def try_near_misses(explorer: Explorer) -> None:
    """A text that is the output of some examples may need only one more step for the others."""
    outputs = explorer.problem.outputs
    near = [
        view
        for view in explorer.views.values()
        if view.depth
        and None not in view.shown
        and 0 < sum(map(eq, view.shown, outputs)) < len(outputs)
    ]
    near.sort(key=lambda view: (-sum(map(eq, view.shown, outputs)), view.cost))
    for view in near[:MOST_NEAR_MISSES]:
        for rule in explorer.chances(view):
            if rule.operators and gives(rule) == [str] and rule not in RULES["loop"]:
                explorer.expand(view, rule)


def explore(explorer: Explorer, work: int, bounds: Bounds) -> None:
    """Draws until so much more work is done. It starts afresh whenever a view comes nearer."""
    end, before = explorer.work + work, -1
    while before < explorer.work < end:
        before, nearest = explorer.work, explorer.nearest
        views = [view for view in explorer.views.values() if bounds.allow(view, explorer)]
        shares = partial(_shares, [weight(view, explorer) for view in views])
        sampler = UniqueRandomizer(seed=0)
        while (
            views and explorer.work < end and nearest == explorer.nearest and not sampler.exhausted
        ):
            _draw(explorer, sampler, views[sampler.choose(shares, greedy=True)], bounds)
            sampler.process_termination()


def _draw(explorer: Explorer, sampler: UniqueRandomizer, view: View, bounds: Bounds) -> None:
    """A rule for the view, then one of the views that it leads to, and so on. The last option of
    each choice is to stop."""
    rules = list(explorer.chances(view))
    chosen = sampler.choose(partial(_rule_shares, explorer, view, bounds), greedy=True)
    if chosen < len(rules):
        reached = explorer.expand(view, rules[chosen])
        chosen = sampler.choose(partial(_view_shares, explorer, reached, bounds), greedy=True)
        if chosen < len(reached):
            _draw(explorer, sampler, reached[chosen], bounds)


def _rule_shares(explorer: Explorer, view: View, bounds: Bounds) -> list[float]:
    left = [
        chance * (chance >= bounds.unlikely and (view, rule) not in explorer.expanded)
        for rule, chance in explorer.chances(view).items()
    ]
    return _shares([*left, max(1 - sum(left), 1e-6)])


def _view_shares(explorer: Explorer, views: list[View], bounds: Bounds) -> list[float]:
    weights = [weight(view, explorer) * bounds.allow(view, explorer) for view in views]
    return _shares([*weights, ENDING / (1 - ENDING) * sum(weights) or 1.0])


def _shares(weights: Sequence[float]) -> list[float]:
    total = sum(weights)
    return [each / total for each in weights]
