"""What a condition may ask about, and a table be keyed on: whatever exploring reaches in a step."""

from dataclasses import replace

from likeso.language.operators import OPERATORS
from likeso.language.operators.rules import Rule
from likeso.language.tree import Example, Row
from likeso.synthesis.exploring.explorer import CUT, Explorer
from likeso.synthesis.exploring.rulebook import gives
from likeso.synthesis.generator import PRIOR
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import row_text
from likeso.synthesis.terms.term import WIDEST_MARGIN, Distinct, Term

MOST_SUBJECTS = 48
MOST_OF_A_VIEW = 3
DEAREST_SUBJECT = 4.0
_TAKING_FAMILIES = ("text.keys", "text.names")


def subjects(problem: Problem) -> list[Term]:
    """Fields, values under keys, numbers, dates and counts, with a value on each example that has
    the column. The cheapest come first, and the columns themselves are not among them."""
    lead = max(problem.rows[: problem.real.start], key=_richness)
    # Rules look to the output for what is worth trying; here everything is.
    inner = Problem(
        problem.names, (Example(lead, row_text(lead)),), problem.rows, without=problem.without
    )
    explorer = Explorer(inner, PRIOR, lambda problem: (), goals=None)
    for column in explorer.roots:
        for rule in filter(_reads, explorer.chances(column)):
            for view in explorer.expand(column, rule):
                if isinstance(view.shown[0], list) and rule.operators == ("parts",):
                    for counting in filter(_reads, explorer.chances(view)):
                        explorer.expand(view, counting)
    found = [
        replace(term, values=term.values[1:], whole=None, starts=(), stops=(), index={})
        for view in explorer.views.values()
        if view.depth and view.cost < DEAREST_SUBJECT and not isinstance(view.shown[0], list)
        for term in view.terms_within(WIDEST_MARGIN)[:MOST_OF_A_VIEW]
    ]
    shown = problem.rows[: problem.real.start]
    valued = (
        term
        for term in found
        if all(
            value is not None or not all(row)
            for value, row in zip(term.values, shown, strict=False)
        )
    )
    return sorted(Distinct(valued).kept.values(), key=lambda term: term.cost)[:MOST_SUBJECTS]


def _richness(row: Row) -> tuple[int, int]:
    return sum(map(bool, row)), len(set(row_text(row)))


def _reads(rule: Rule) -> bool:
    if rule is CUT or not rule.operators or len(rule.types) > 1:
        return rule is CUT
    taking = OPERATORS[rule.operators[0]].family in _TAKING_FAMILIES
    return taking or rule.operators == ("parts",) or gives(rule)[0] not in (str, list)
