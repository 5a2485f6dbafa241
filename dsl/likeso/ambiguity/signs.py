"""The signs that the best program is wrong on a row. Rows that show the same signs are grouped."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from likeso.ambiguity.novelty import Usual, columns_read, gist, joined, looks, setting
from likeso.language import tree
from likeso.language.tree import Example, Row, Value
from likeso.rows import is_blank
from likeso.synthesis.shapes import kinds, shape
from likeso.synthesis.synthesize import Hypothesis, Synthesis

# With more groups than this, as in free text, rows are grouped more coarsely.
MOST_GROUPS = 1_000

_KINDS_OF_PROGRAM = (
    "copy", "constant", "whole", "number", "date", "bucket", "round", "round_down", "round_up",
    "branch", "fallback", "lookup", "upper", "lower", "title", "remove", "replace", "keep",
    "initials", "pad", "several formats", "bare date", "scale", "fixed places", "initial",
    "length", "fields", "words", "trim",
)  # fmt: skip


class Signs(NamedTuple):
    groups: list[list[Row]]
    table: NDArray[np.float32]
    """[groups, signs]"""


def signs(found: Synthesis, rows: Sequence[Row]) -> Signs:
    best, *rivals = found.hypotheses
    for contender in found.contenders:
        for row in rows:
            contender.on(row)
    columns = columns_read(best.program)
    groups = _groups(best, rivals, rows, lambda row: shape(joined(row, columns)), kinds)
    if len(groups) > MOST_GROUPS:
        groups = _groups(
            best, rivals, rows, lambda row: frozenset(kinds(joined(row, columns))), gist
        )
    inputs = [joined(group[0], columns) for group in groups]
    outputs = [best.known[group[0]] for group in groups]
    shown = found.examples[-50:]
    table = np.concatenate(
        [
            [_dissent(best, rivals, group[0]) for group in groups],
            _novelty([joined(each.inputs, columns) for each in shown], inputs, groups),
            _novelty(
                [each.output or "" for each in shown], [each or "" for each in outputs], groups
            ),
            [
                _outcome(found, group[0], output)
                for group, output in zip(groups, outputs, strict=True)
            ],
            _settings(shown, columns, inputs, outputs),
            [_whole(found, len(rows))] * len(groups),
        ],
        axis=1,
        dtype=np.float32,
    )
    return Signs(groups, table)


def _groups(
    best: Hypothesis,
    rivals: list[Hypothesis],
    rows: Sequence[Row],
    of_input: Callable[[Row], Hashable],
    of_output: Callable[[str], Hashable],
) -> list[list[Row]]:
    dissent: dict[Row, list[int]] = {}
    for number, rival in enumerate(rivals):
        for row, output in rival.known.items():
            if best.known.get(row, output) != output:
                dissent.setdefault(row, []).append(number)
    grouped: dict[Hashable, list[Row]] = {}
    for row in rows:
        output = best.known[row]
        key = of_input(row), output and of_output(output), output in row, *dissent.get(row, ())
        grouped.setdefault(key, []).append(row)
    return list(grouped.values())


def _dissent(best: Hypothesis, rivals: list[Hypothesis], row: Row) -> list[float]:
    """The mass of the programs that say otherwise."""
    output = best.known[row] or None
    masses: dict[Value, float] = {}
    for rival in rivals:
        if (other := rival.known.get(row, output) or None) != output:
            masses[other] = masses.get(other, 0.0) + rival.mass
    total = best.mass + sum(rival.mass for rival in rivals) or 1.0
    against = sum(masses.values()) / total
    failing = masses.get(None, 0.0) / total
    return [
        against,
        1 + log(against + 1e-4) / 9,
        failing,
        max(masses.values(), default=0.0) / total,
    ]


def _novelty(known: list[str], texts: list[str], groups: list[list[Row]]) -> list[list[float]]:
    """How each text compares with the examples', and how rare it is among the rows."""
    shapes = list(map(shape, texts))
    usual = Usual(map(shape, known))
    total = sum(map(len, groups))
    outlines, gists = Counter[str](), Counter[str]()
    for each, group in zip(shapes, groups, strict=True):
        outlines[looks(each).outline] += len(group)
        gists[looks(each).gist] += len(group)
    shortest, longest = min(map(len, known)), max(map(len, known))
    exact = set(map(kinds, known))
    return [
        [
            *usual.compare(each),
            kinds(text) not in exact,
            min(max(log((len(text) + 1) / (longest + 1)), 0), 2),
            min(max(log((shortest + 1) / (len(text) + 1)), 0), 2),
            outlines[looks(each).outline] / total,
            gists[looks(each).gist] / total,
        ]
        for text, each in zip(texts, shapes, strict=True)
    ]


def _settings(
    examples: Sequence[Example], columns: list[int], inputs: list[str], outputs: list[Value]
) -> list[list[bool]]:
    """Whether what the program keeps of each row stands among other things than in the examples."""
    known = [setting(joined(each.inputs, columns), each.output or "") for each in examples]
    seen = [set(column) for column in zip(*known, strict=True)]
    dropped = frozenset().union(*(each.dropped_words for each in known))
    counts = [each.dropped for each in known]
    return [
        [
            *(trait not in usual for trait, usual in zip(own, seen, strict=True)),
            not own.dropped_words <= dropped,
            own.dropped > max(counts),
            own.dropped < min(counts),
        ]
        for own in (
            setting(text, output or "") for text, output in zip(inputs, outputs, strict=True)
        )
    ]


def _outcome(found: Synthesis, row: Row, output: Value) -> list[float]:
    repeated = any(output == each.output for each in found.examples[-50:])
    return [output is None, output == "", is_blank(row), output in row, repeated]


def _whole(found: Synthesis, rows: int) -> list[float]:
    """Signs that are the same on every row."""
    best, examples = found.hypotheses[0], found.examples
    nodes = list(tree.walk(best.program.body))
    parts = [part for node in nodes if isinstance(node, tree.Concat) for part in node.parts]
    constants = "".join(p.value for p in parts or nodes[:1] if isinstance(p, tree.Text))
    sampled = sum(candidate.mass for candidate in found.solution.candidates)
    kept = sum(each.mass for each in found.hypotheses)
    return [
        len(examples) == 1, len(examples) == 2, len(examples) > 3, min(log1p(rows), 4.6) / 4,
        1 - sampled, sampled - kept, min(best.mass, 1), min(best.cost, 60) / 20,
        min(len(parts), 12) / 6,
        any(map(str.isalpha, constants)), any(map(str.isdigit, constants)),
        not any(isinstance(node, tree.Name) for node in nodes),
        all(each.output in each.inputs for each in examples),
        any(not each.output for each in examples),
        min(log1p(len(shape(joined(examples[0].inputs, columns_read(best.program))))), 5) / 3,
        len({gist(joined(each.inputs, columns_read(best.program))) for each in examples[:8]}) > 1,
        *(False for kind in _KINDS_OF_PROGRAM),
    ]  # fmt: skip
