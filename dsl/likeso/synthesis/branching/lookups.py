"""Small look-up tables. A table counts only where its keys recur: otherwise it just memorises."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import exp

from likeso.language import tree
from likeso.language.evaluate import build
from likeso.language.tree import Expr, Value, call
from likeso.synthesis.candidates import Candidate
from likeso.synthesis.pieces.piece import each
from likeso.synthesis.pieces.tokens import NAMED
from likeso.synthesis.prior import prior
from likeso.synthesis.problem import Problem

MOST_KEYS = 8
ENTRY_COST = 1.5
# What a key costs for being new on every row.
UNKNOWN_COST = 6.0


def lookups(problem: Problem) -> list[Candidate]:
    """Their masses add up to 1."""
    wanted = [example.output for example in problem.examples]
    found = []
    for cost, key in _keys(problem):
        keys: list[Value] = each(build(key, problem.names), problem.rows)
        table = dict(zip(keys, wanted, strict=False))
        entries = tuple((name, value) for name, value in table.items() if name is not None)
        outputs = tuple([None if name is None else table.get(name) for name in keys])
        if list(outputs[: len(wanted)]) == wanted and _recur(problem, keys, whole=cost < 1):
            unknown = [name not in table for name in keys[problem.real]]
            cost += prior("lookup").cost + ENTRY_COST * len(entries)
            mass = exp(-min(cost + UNKNOWN_COST * sum(unknown) / max(len(unknown), 1), 500))
            spell = partial(call, "lookup", key, tree.Table(entries))
            found.append(Candidate(mass, spell, outputs, cost, prior("lookup").tags))
    total = sum(candidate.mass for candidate in found)
    for candidate in found:
        candidate.mass /= total
    return found


def _recur(problem: Problem, keys: list[Value], whole: bool) -> bool:
    """Whether the keys look like a few categories."""
    shown, real = keys[: problem.real.start], keys[: problem.real.stop]
    counts = Counter(real)
    counts.update(
        key for key, row in zip(real, problem.rows, strict=False) if row in problem.repeated
    )
    again = sum(count for key, count in counts.items() if count > 1 and key)
    valued = [key for key, each in zip(shown, problem.outputs, strict=True) if each]
    if whole or len(set(valued)) < len(valued):
        return any(counts[key] > 1 for key in shown if key) and again >= 0.4 * counts.total()
    # No two examples share a key, so the keys must be few, and no output may copy from its row.
    copies = any(
        len(word) > 2 and word in "".join(filter(None, inputs)) and word not in (key or "")
        for key, (inputs, output) in zip(shown, problem.examples, strict=True)
        for word in re.findall(r"\w+", output or "")
    )
    return not copies and len(counts) <= MOST_KEYS and again >= 0.6 * counts.total()


def _keys(problem: Problem) -> Iterator[tuple[float, Expr]]:
    for column, name in enumerate(problem.names):
        text = tree.Name(name)
        yield 0.0, text
        yield 0.6, call("lower", call("trim", text))
        lead = problem.rows[0][column] or ""
        for mark in list(dict.fromkeys(c for c in lead if not c.isalnum()))[:4]:
            for n in 0, -1, 1, 2:
                yield 1.5 + 0.3 * abs(n), call("split", text, mark, n)
        for kind in "letters", "digits":
            for n in 0, -1:
                yield 2.0, call("match", text, NAMED[kind].spell(problem.names), n)
        if len(set(valued := list(filter(None, problem.outputs)))) < len(valued):
            for length in 1, 2, 3:
                yield 3.0, call("substring", text, 0, length)
