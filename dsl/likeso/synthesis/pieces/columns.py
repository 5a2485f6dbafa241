"""The texts to copy from: the columns, and rewrites of them that bring the output nearer."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, permutations

from likeso.language import tree
from likeso.language.evaluate import Run, build
from likeso.language.tree import Expr, Value, call
from likeso.synthesis.pieces.piece import each
from likeso.synthesis.pieces.rewrites import IT, joined, rewrites
from likeso.synthesis.pieces.source import Source
from likeso.synthesis.pieces.tokens import NAMED, escape
from likeso.synthesis.prior import prior
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import row_text

MOST_REWRITES = 4
MOST_REWRITTEN_COLUMNS = 3
# What one more run of the output costs, against the prior of a rewrite that saves it.
RUN_COST = 2.5


def sources(problem: Problem, wide: bool) -> list[Source]:
    columns = [
        Source(problem, tree.Name(name), values, prior())
        for name, values in zip(problem.names, zip(*problem.rows, strict=True), strict=True)
    ]
    found = [*columns, *_joins(problem, columns), *_affixes(problem, columns)]
    count = len(problem.examples)
    plain = _runs([row_text(row) for row in problem.rows[:count]], problem)
    if plain > sum(map(bool, problem.outputs)) or wide:
        nearest = sorted(columns, key=lambda column: _runs(column.texts, problem))
        for column in nearest[:MOST_REWRITTEN_COLUMNS]:
            found += _helpful(column, wide)
    return [source for source in found if source.lead]


def runs(text: str, output: str) -> int:
    """How many runs it takes to spell an output: copied from a text in any case, or new marks.

    A letter or digit that the text lacks is a run by itself.
    """
    text, output = text.lower(), output.lower()
    if output in text:
        return bool(output)
    count = start = 0
    while start < len(output):
        stop = start + 1
        if output[start] in text:
            while stop < len(output) and output[start : stop + 1] in text:
                stop += 1
        elif not output[start].isalnum():
            while stop < len(output) and not (output[stop] in text or output[stop].isalnum()):
                stop += 1
        count, start = count + 1, stop
    return count


def _runs(texts: Sequence[Value], problem: Problem) -> int:
    pairs = zip(texts, problem.outputs[:3], strict=False)
    return sum(runs((text or "")[:500], output[:200]) for text, output in pairs)


@lru_cache(maxsize=4096)
def _compiled(expr: Expr) -> Run:
    return build(expr, ("",))


def _apply(expr: Expr, values: Sequence[Value]) -> list[Value]:
    return each(_compiled(expr), [(value,) for value in values])


def _fill(expr: Expr, text: Expr, names: tuple[str, ...]) -> Expr:
    """The rewrite of a text, in a transform whose parameters may hide a class."""
    if isinstance(expr, tree.Name):
        return text if expr == IT else NAMED[expr.name].spell(names) if expr.name in NAMED else expr
    return tree.map_children(expr, lambda child: _fill(child, text, names))


def _helpful(column: Source, wide: bool, again: bool = True) -> list[Source]:
    problem = column.problem
    shown = column.values[: min(len(problem.examples), 3)]
    before, least = _runs(shown, problem), sum(map(bool, problem.outputs[:3]))
    ranked = []
    for cost, expr in rewrites(column):
        values = _apply(expr, shown)
        if values != list(shown):
            after = _runs(values, problem)
            if after < before and (after <= least or before - after > least or wide):
                exact = problem.outputs[0] in (values[0] or "")
                ranked.append((after * RUN_COST + cost.cost - exact, after, cost, expr))
    ranked.sort(key=lambda entry: entry[0])
    chosen = [entry[2:] for entry in ranked if entry[0] < ranked[0][0] + 2 * RUN_COST]
    if wide and again:
        chosen[MOST_REWRITES - 2 : 0] = [
            (prior("keep", "of class"), joined(call("matches", IT, tree.Name("digits")), "")),
            (prior("squeeze"), call("squeeze", IT)),
        ]
    kept: dict[tuple[Value, ...], Source] = {tuple(column.values): column}
    for cost, expr in chosen[: 3 * MOST_REWRITES]:
        values = _apply(expr, column.values)
        if tuple(values) not in kept and len(kept) <= MOST_REWRITES:
            spelled = _fill(expr, column.expr, problem.names)
            kept[tuple(values)] = Source(problem, spelled, values, column.prior.plus(cost))
    found = list(kept.values())[1:]
    if again and found and ranked and ranked[0][1] > least:
        found += _helpful(found[0], wide=False, again=False)[:2]
    return found


def _affixes(problem: Problem, columns: list[Source]) -> Iterator[Source]:
    """A column without a start or an end that one example adds and another has already."""
    for column in columns if len(problem.examples) > 1 else ():
        pairs = list(zip(column.texts, problem.outputs, strict=False))
        whole = [text for text, output in pairs if text == output]
        added = [output.partition(text) for text, output in pairs if text and text in output]
        found = [f"^{escape(a)}" for a, _, _ in added if a and any(t.startswith(a) for t in whole)]
        found += [f"{escape(b)}$" for _, _, b in added if b and any(t.endswith(b) for t in whole)]
        if found:
            expr = call("remove", column.expr, tree.Regex("|".join(dict.fromkeys(found))))
            values = each(build(expr, problem.names), problem.rows)
            yield Source(problem, expr, values, prior("affix"))


def _joins(problem: Problem, columns: list[Source]) -> Iterator[Source]:
    """Columns joined without the blank ones, if some are blank."""
    if len(columns) < 2 or all(map(all, problem.rows)):
        return
    shown = range(len(problem.examples))
    used = [
        column
        for column in columns
        if all(column.texts[row].lower() in problem.outputs[row].lower() for row in shown)
    ]
    if not 1 < len(used) <= 6:
        return
    lead = problem.outputs[0].lower()
    known = sorted((c for c in used if c.lead), key=lambda column: lead.find(column.lead.lower()))
    gaps = [
        problem.outputs[0][lead.find(a.lead.lower()) + len(a.lead) : lead.rfind(b.lead.lower())]
        for a, b in pairwise(known)
    ]
    orders = [used] if len(used) > 3 else map(list, permutations(used))
    order = next((o for o in orders if [c for c in o if c.lead] == known), known)
    for gap in list(dict.fromkeys(gaps or [" "]))[:2]:
        expr = joined(tree.Items(tuple(column.expr for column in order)), gap)
        yield Source(problem, expr, each(build(expr, problem.names), problem.rows), prior("join"))
