"""The sources to copy from: the columns, and rewrites of them that bring the output nearer."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise, permutations

from likeso.language import tree
from likeso.language.evaluate import Run, build
from likeso.language.tree import Expr, Value, call
from likeso.synthesis.pieces.piece import each
from likeso.synthesis.pieces.source import Source
from likeso.synthesis.pieces.tokens import NAMED, escape
from likeso.synthesis.prior import Prior, prior
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import kinds

MOST_REWRITES = 4
MOST_REWRITTEN_COLUMNS = 3
MOST_SEPARATORS = 5
# What one more run of the output costs, against the prior of a rewrite that saves it.
RUN_COST = 2.5

_IT = tree.Name("")
"""Stands for the text being rewritten."""
_SEPARATOR = re.compile(r"[^Aa9]+")
_WORD_OR_MARK = re.compile(r"\w+|\W")
Rewrite = tuple[Prior, Expr]


def sources(problem: Problem, wide: bool) -> list[Source]:
    columns = [
        Source(problem, tree.Name(name), values, prior())
        for name, values in zip(problem.names, zip(*problem.rows, strict=True), strict=True)
    ]
    found = [*columns, *_joins(problem, columns), *_affixes(problem, columns)]
    count = len(problem.examples)
    plain = _runs(["\0".join(cell or "" for cell in row) for row in problem.rows[:count]], problem)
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
        return (
            text if expr == _IT else NAMED[expr.name].spell(names) if expr.name in NAMED else expr
        )
    return tree.map_children(expr, lambda child: _fill(child, text, names))


def _helpful(column: Source, wide: bool, again: bool = True) -> list[Source]:
    problem = column.problem
    shown = column.values[: min(len(problem.examples), 3)]
    before, least = _runs(shown, problem), sum(map(bool, problem.outputs[:3]))
    ranked = []
    for cost, expr in _candidates(column):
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
            (prior("keep", "of class"), _join(call("matches", _IT, tree.Name("digits")), "")),
            (prior("squeeze"), call("squeeze", _IT)),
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


def _separators(texts: Sequence[str]) -> list[str]:
    found = [
        text[run.start() : run.end()]
        for text in texts[:3]
        for run in _SEPARATOR.finditer(kinds(text[:500]))
    ]
    singles = [mark for run in found for mark in run]
    return list(dict.fromkeys(run for run in [*found, *singles] if len(run) < 4))[:MOST_SEPARATORS]


def _join(items: Expr, separator: str) -> Expr:
    return call("join", items, separator)


def _candidates(column: Source) -> Iterator[Rewrite]:
    outputs = column.problem.outputs
    olds = _separators(column.texts[: len(outputs)])
    news = ["", *_separators(outputs)[:3]]
    for new in news:
        for old in olds:
            if old != new:
                yield _substitution(old, new)
        yield from _by_class(new)
    yield from _fixed()
    for opening, closing in ("()", "[]", "<>", "{}"):
        if opening in column.lead:
            inside = f"[^{escape(opening + closing)}]*"
            both = escape(opening) + inside + escape(closing)
            only = f"(?<={escape(opening)}){inside}(?={escape(closing)})"
            yield prior("brackets"), call("remove", _IT, tree.Regex(both))
            yield prior("brackets"), call("remove", _IT, tree.Regex(r"\s*" + both))
            for new in news:
                yield prior("brackets"), _join(call("matches", _IT, tree.Regex(only)), new)
    for old in olds[:2]:
        for new in news:
            yield prior("reverse"), _join(call("reverse", call("parts", _IT, old)), new)
    for outer, inner in permutations(olds[:4], 2):
        if column.lead.count(inner) > 1 and inner not in outer.strip() and outer in column.lead:
            yield from (rewrite for new in news[1:] for rewrite in _each_field(outer, inner, new))
    if len(olds) < 3:
        yield from _chunks(column.lead, outputs[0], news)
    yield from _word_changes(column.lead, outputs[0])


@lru_cache(maxsize=1024)
def _substitution(old: str | Expr, new: str, *tags: str) -> Rewrite:
    if new:
        return prior("replace", *tags), call("replace", _IT, old, new)
    return prior("remove", *tags), call("remove", _IT, old)


@lru_cache(maxsize=256)
def _by_class(new: str) -> list[Rewrite]:
    found = [
        _substitution(tree.Name(name), new, "of class")
        for name in ("spaces", "symbols", "digits", "lowercase", "letters")
    ]
    for name in ("digits", "alphanumeric", "letters", "uppercase", "number"):
        found.append((prior("keep", "of class"), _join(call("matches", _IT, tree.Name(name)), new)))
    found.append((prior("words"), _join(call("words", _IT), new)))
    initial: Expr = call("substring", tree.Name("part"), 0, 1)
    for name in ("letters", "nonspaces", "capitalized"):
        items = call("matches", _IT, tree.Name(name))
        found.append((prior("initials"), _join(tree.Each("part", items, initial), new)))
    return found


@lru_cache(maxsize=1024)
def _each_field(outer: str, inner: str, new: str) -> list[Rewrite]:
    """The first or the last part of each item in a list."""
    items = call("parts", _IT, outer)
    bodies = [call("split", tree.Name("item"), inner, n) for n in (0, -1)]
    return [(prior("each field"), _join(tree.Each("item", items, body), new)) for body in bodies]


@lru_cache(maxsize=1)
def _fixed() -> list[Rewrite]:
    named = {"squeeze": "squeeze", "camel": "words", "unaccent": "accents", "compose": "accents"}
    found: list[Rewrite] = [(prior(tag), call(name, _IT)) for name, tag in named.items()]
    capitals = tree.Each("part", call("words", _IT), call("capitalize", tree.Name("part")))
    found.append((prior("words"), _join(capitals, "")))
    # Upper case can change a text's length, which a copy cannot follow.
    found.append((prior("upper", "accents"), call("upper", _IT)))
    found.append(
        (prior("reverse"), _join(call("reverse", call("matches", _IT, tree.Regex(r"\X"))), ""))
    )
    return found


def _chunks(text: str, output: str, news: list[str]) -> Iterator[Rewrite]:
    """Loops over groups of a fixed size."""
    if len(output) < 3:
        return
    for size in range(2, 9):
        groups = call("matches", _IT, tree.Regex(f".{{1,{size}}}"))
        for new in news[1:]:
            if output[size : size + len(new)] == new:
                yield prior("chunks"), _join(groups, new)
        if abs(len(text) / size - len(output)) < 1:
            for skipped in range(size):
                source = rf"(?:^.{{{skipped}}}|\G.{{{size - 1}}})\K."
                yield prior("chunks"), _join(call("matches", _IT, tree.Regex(source)), "")
        if abs(len(text) * (size - 1) / size - len(output)) < 1:
            for skipped in range(size):
                source = rf"(?:^.{{{skipped}}}|\G.{{{size - 1}}})\K."
                yield prior("chunks"), call("remove", _IT, tree.Regex(source))


def _word_changes(text: str, output: str) -> Iterator[Rewrite]:
    """A word that is replaced or removed wherever it stands, such as `Street` by `St`."""
    if not 0.6 < len(output) / max(len(text), 1) < 1.6 or len(text) > 200:
        return
    old, new = _WORD_OR_MARK.findall(text), _WORD_OR_MARK.findall(output)
    changes = [op for op in SequenceMatcher(None, old, new).get_opcodes() if op[0] != "equal"]
    pairs = {("".join(old[a:b]), "".join(new[c:d])) for _, a, b, c, d in changes}
    if len(pairs) == 1:
        [(before, after)] = pairs
        if before and before != text:
            yield _substitution(before, after, "of word")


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
        expr = _join(tree.Items(tuple(column.expr for column in order)), gap)
        yield Source(problem, expr, each(build(expr, problem.names), problem.rows), prior("join"))
