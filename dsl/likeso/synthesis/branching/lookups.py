"""Small look-up tables. A table counts only where its keys recur: otherwise it just memorises."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp

from likeso.language import tree
from likeso.language.characters import WORD_OR_NUMBER
from likeso.language.operators import OPERATORS
from likeso.language.operators.rules import IT, step
from likeso.language.operators.text.positions import end_characters
from likeso.language.tree import Row, Value, call
from likeso.synthesis.branching.conditions import ON_A_PART, Conditions
from likeso.synthesis.branching.labels import SHORTEST_WORD
from likeso.synthesis.candidates import PIECE_COST, Candidate
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import row_text
from likeso.synthesis.terms.term import Term, applied, term_of

MOST_KEYS = 8
ENTRY_COST = 1.5
# What a key costs for being new on every row.
UNKNOWN_COST = 6.0
LONGEST_PREFIX = 3
PREFIX_COST = 1.5
WHOLE_CELL = ON_A_PART + 0.3
"""A key that costs less is a cell, or as good as one."""
# The share of the rows whose key must recur: if it is a cell or two examples share it, and if not.
RECURRING_CELLS, RECURRING_PARTS = 0.4, 0.6

_TIDIED = step(call("lower", call("trim", IT)))


def lookups(conditions: Conditions) -> list[Candidate]:
    """Tables of whole outputs. Their masses add up to 1."""
    problem = conditions.problem
    wanted = [example.output for example in problem.examples]
    found = [
        Candidate(exp(-min(t.promise, 500)), t.spell, tuple(t.values), t.cost + PIECE_COST)
        for t in _tables(conditions, wanted)
    ]
    total = sum(candidate.mass for candidate in found)
    for candidate in found:
        candidate.mass /= total
    return found


def tables_of_parts(conditions: Conditions) -> list[Term]:
    """Tables for just the words of each output that come from nowhere, to be joined to the rest."""
    problem = conditions.problem
    common = set.intersection(*(set(WORD_OR_NUMBER.findall(output)) for output in problem.outputs))
    wanted: list[Value] = []
    for row, output in zip(problem.rows, problem.outputs, strict=False):
        given = set(WORD_OR_NUMBER.findall(row_text(row).lower()))
        new = [
            w
            for w in WORD_OR_NUMBER.finditer(output)
            if w[0].lower() not in given and w[0] not in common
        ]
        if not new:
            return []
        wanted.append(output[new[0].start() : new[-1].end()])
    return [] if tuple(wanted) == problem.outputs else list(_tables(conditions, wanted))


def _tables(conditions: Conditions, wanted: Sequence[Value]) -> Iterator[Term]:
    problem = conditions.problem
    for key in _keys(conditions, wanted) if "lookup" not in problem.without else ():
        table = dict(zip(key.values, wanted, strict=False))
        fits = [table[name] for name in key.values[: len(wanted)]] == list(wanted)
        if fits and _recur(problem, key.values, wanted, whole=key.cost < WHOLE_CELL):
            entries = tuple((name, value) for name, value in table.items() if name is not None)
            cost = key.cost + OPERATORS["lookup"].cost + ENTRY_COST * len(entries)
            term = term_of(
                call("lookup", key.spell(), tree.Table(entries)), cost, "lookup", problem
            )
            unknown = [name not in table for name in key.values[problem.real]]
            term.surprise = UNKNOWN_COST * sum(unknown) / max(len(unknown), 1)
            if list(term.values[: len(wanted)]) == list(wanted):
                yield term


def _recur(problem: Problem, keys: Sequence[Value], wanted: Sequence[Value], whole: bool) -> bool:
    """Whether the keys look like a few categories."""
    shown, real = keys[: problem.real.start], keys[: problem.real.stop]
    counts = Counter(real)
    counts.update(
        key for key, row in zip(real, problem.rows, strict=False) if row in problem.repeated
    )
    again = sum(count for key, count in counts.items() if count > 1 and key)
    valued = [key for key, each in zip(shown, wanted, strict=True) if each]
    if len(counts) > MOST_KEYS and _mostly_numbers(valued) and _mostly_numbers(wanted):
        return False  # So many numbers are no categories.
    if whole or len(set(valued)) < len(valued):
        return (
            any(counts[key] > 1 for key in shown if key)
            and again >= RECURRING_CELLS * counts.total()
        )
    if all(name and name.isdecimal() for name in valued) and all(
        not (e or "")[:1].isalpha() for e in wanted
    ):
        return False  # From numbers to numbers there is a rule, whether or not it can be said.
    # No two examples share a key, so the keys must be few, and no entry may copy from its row.
    copies = any(
        len(word) >= SHORTEST_WORD and word in row_text(row) and word not in (key or "")
        for key, row, entry in zip(shown, problem.rows, wanted, strict=False)
        for word in WORD_OR_NUMBER.findall(entry or "")
    )
    return not copies and len(counts) <= MOST_KEYS and again >= RECURRING_PARTS * counts.total()


def _mostly_numbers(texts: Sequence[Value]) -> bool:
    return 2 * sum(any(map(str.isdecimal, text or "")) for text in texts) > len(texts)


def _keys(conditions: Conditions, wanted: Sequence[Value]) -> Iterator[Term]:
    """A key is a whole cell or a whole part of one; or the first letters, but never digits."""
    problem, valued = conditions.problem, list(filter(None, wanted))
    for column in conditions.columns:
        yield column
        yield applied(_TIDIED, [column], problem)
        for length in range(1, LONGEST_PREFIX + 1) if len(set(valued)) < len(valued) else ():
            prefix = applied(end_characters(length), [column], problem)
            if all((each or "").isalpha() for each in prefix.values[: len(wanted)]):
                yield prefix.but(prefix.cost + PREFIX_COST + ON_A_PART, ())
    if _may_have_categories(problem, wanted):
        for subject in conditions.subjects:
            if all(map(_is_whole, subject.values, problem.rows)):
                yield subject.but(subject.cost + ON_A_PART, ())


def _is_whole(key: object, row: Row) -> bool:
    """Whether it is a text that cuts no number in two."""
    if not isinstance(key, str):
        return key is None
    return not key.isdecimal() or key in WORD_OR_NUMBER.findall(row_text(row))


def _may_have_categories(problem: Problem, wanted: Sequence[Value]) -> bool:
    """Whether some entry comes from nowhere, or is given twice."""
    given = (row_text(row).lower() for row in problem.rows)
    pairs = zip(wanted, given, strict=False)
    is_new = any(
        word not in text
        for each, text in pairs
        for word in WORD_OR_NUMBER.findall((each or "").lower())
    )
    return is_new or len(set(wanted)) < len(wanted)
