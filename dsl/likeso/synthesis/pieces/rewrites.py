"""The rewrites of a whole text that are worth trying: replacements, removals and loops."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import permutations

from likeso.language import tree
from likeso.language.tree import Expr, call
from likeso.synthesis.pieces.source import Source
from likeso.synthesis.pieces.tokens import escape
from likeso.synthesis.prior import Prior, prior
from likeso.synthesis.shapes import kinds

MOST_SEPARATORS = 5

IT = tree.Name("")
"""Stands for the text being rewritten."""
_SEPARATOR = re.compile(r"[^Aa9]+")
_WORD_OR_MARK = re.compile(r"\w+|\W")
Rewrite = tuple[Prior, Expr]


def _separators(texts: Sequence[str]) -> list[str]:
    found = [
        text[run.start() : run.end()]
        for text in texts[:3]
        for run in _SEPARATOR.finditer(kinds(text[:500]))
    ]
    singles = [mark for run in found for mark in run]
    return list(dict.fromkeys(run for run in [*found, *singles] if len(run) < 4))[:MOST_SEPARATORS]


def joined(items: Expr, separator: str) -> Expr:
    return call("join", items, separator)


def rewrites(column: Source) -> Iterator[Rewrite]:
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
            yield prior("brackets"), call("remove", IT, tree.Regex(both))
            yield prior("brackets"), call("remove", IT, tree.Regex(r"\s*" + both))
            for new in news:
                yield prior("brackets"), joined(call("matches", IT, tree.Regex(only)), new)
    for old in olds[:2]:
        for new in news:
            yield prior("reverse"), joined(call("reverse", call("parts", IT, old)), new)
    for outer, inner in permutations(olds[:4], 2):
        if column.lead.count(inner) > 1 and inner not in outer.strip() and outer in column.lead:
            yield from (rewrite for new in news[1:] for rewrite in _each_field(outer, inner, new))
    if len(olds) < 3:
        yield from _chunks(column.lead, outputs[0], news)
    yield from _word_changes(column.lead, outputs[0])


@lru_cache(maxsize=1024)
def _substitution(old: str | Expr, new: str, *tags: str) -> Rewrite:
    if new:
        return prior("replace", *tags), call("replace", IT, old, new)
    return prior("remove", *tags), call("remove", IT, old)


@lru_cache(maxsize=256)
def _by_class(new: str) -> list[Rewrite]:
    found = [
        _substitution(tree.Name(name), new, "of class")
        for name in ("spaces", "symbols", "digits", "lowercase", "letters")
    ]
    for name in ("digits", "alphanumeric", "letters", "uppercase", "number"):
        found.append((prior("keep", "of class"), joined(call("matches", IT, tree.Name(name)), new)))
    found.append((prior("words"), joined(call("words", IT), new)))
    initial: Expr = call("substring", tree.Name("part"), 0, 1)
    for name in ("letters", "nonspaces", "capitalized"):
        items = call("matches", IT, tree.Name(name))
        found.append((prior("initials"), joined(tree.Each("part", items, initial), new)))
    return found


@lru_cache(maxsize=1024)
def _each_field(outer: str, inner: str, new: str) -> list[Rewrite]:
    """The first or the last part of each item in a list."""
    items = call("parts", IT, outer)
    bodies = [call("split", tree.Name("item"), inner, n) for n in (0, -1)]
    return [(prior("each field"), joined(tree.Each("item", items, body), new)) for body in bodies]


@lru_cache(maxsize=1)
def _fixed() -> list[Rewrite]:
    named = {"squeeze": "squeeze", "camel": "words", "unaccent": "accents", "compose": "accents"}
    found: list[Rewrite] = [(prior(tag), call(name, IT)) for name, tag in named.items()]
    capitals = tree.Each("part", call("words", IT), call("capitalize", tree.Name("part")))
    found.append((prior("words"), joined(capitals, "")))
    # Upper case can change a text's length, which a copy cannot follow.
    found.append((prior("upper", "accents"), call("upper", IT)))
    found.append(
        (prior("reverse"), joined(call("reverse", call("matches", IT, tree.Regex(r"\X"))), ""))
    )
    return found


def _chunks(text: str, output: str, news: list[str]) -> Iterator[Rewrite]:
    """Loops over groups of a fixed size."""
    if len(output) < 3:
        return
    for new in news[1:]:
        if output[1 : 1 + len(new)] == new:
            yield prior("chunks"), joined(call("matches", IT, tree.Regex(r"\X")), new)
    for size in range(2, 9):
        groups = call("matches", IT, tree.Regex(f".{{1,{size}}}"))
        for new in news[1:]:
            if output[size : size + len(new)] == new:
                yield prior("chunks"), joined(groups, new)
        if abs(len(text) / size - len(output)) < 1:
            for skipped in range(size):
                source = rf"(?:^.{{{skipped}}}|\G.{{{size - 1}}})\K."
                yield prior("chunks"), joined(call("matches", IT, tree.Regex(source)), "")
        if abs(len(text) * (size - 1) / size - len(output)) < 1:
            for skipped in range(size):
                source = rf"(?:^.{{{skipped}}}|\G.{{{size - 1}}})\K."
                yield prior("chunks"), call("remove", IT, tree.Regex(source))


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
