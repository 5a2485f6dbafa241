"""The signs that the best program is wrong on a row. Rows that show the same signs are grouped."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import log, log1p

import numpy as np
from numpy.typing import NDArray

from likeso.ambiguity.confidence.representatives import alike, joined
from likeso.ambiguity.confidence.salience import salience
from likeso.ambiguity.differences.aspects import ASPECTS
from likeso.ambiguity.differences.comparison import Comparison
from likeso.ambiguity.differences.evaluation import columns_read
from likeso.ambiguity.rivals.breaches import surprises
from likeso.ambiguity.rivals.explaining import Explainer
from likeso.language import tree
from likeso.language.operators import OPERATORS
from likeso.language.tree import Example, Row, Value
from likeso.language.types import Type, parameter_type, result_type
from likeso.rows import is_blank
from likeso.synthesis.shapes import row_text
from likeso.synthesis.synthesize import Hypothesis, Synthesis

MOST_COMPARED = 200
"""Examples with which rows are compared; the last ones."""

PER_ASPECT = 9
"""A table starts with this many signs for each aspect."""

Table = NDArray[np.float32]


@dataclass(frozen=True)
class Signs:
    members: list[list[Row]]
    """For each row that was compared, the rows that it stands for, itself first."""
    comparison: Comparison
    groups: list[list[int]]
    """Indices into `members`, which are also those of the comparison's rows."""
    dissent: list[list[Hypothesis]]
    """For each group, the rivals that give another value."""
    table: Table
    """[groups, signs]"""

    def table_if(self, predicted: bool | None) -> Table:
        """With one more sign: whether the last example came out as foreseen, if that is known."""
        sign = np.full((len(self.table), 1), 0 if predicted is None else 2 * predicted - 1, "f4")
        return np.hstack([self.table, sign])

    def rows(self, group: int) -> list[Row]:
        return [row for index in self.groups[group] for row in self.members[index]]


def signs(
    found: Synthesis, rows: Sequence[Row], objections: Mapping[Row, str], detector: Explainer | None
) -> Signs:
    """Without an explainer for the `detector` to go by, no broken property is a surprise."""
    best, *rivals = found.hypotheses
    shown = found.examples[-MOST_COMPARED:]
    members = [[each.inputs] for each in shown] + _members(found, rows, objections)
    compared = [own[0] for own in members]
    comparison = Comparison(best.program, compared, len(shown), list(map(len, members)))
    against = _against(found, compared)
    outputs = {each.output for each in shown}
    grouped: dict[tuple[Hashable, ...], list[int]] = {}
    for index in range(len(shown), len(compared)):
        row = compared[index]
        output = best.on(row)
        outcome = output is None, output == "", is_blank(row), output in row, output in outputs
        key = outcome, comparison.support[index], comparison.masks[index], objections.get(row)
        is_halfway = index in comparison.halfway
        grouped.setdefault((*key, is_halfway, *against.get(row, ())), []).append(index)
    groups = list(grouped.values())
    dissent = [[rivals[at] for at in against.get(compared[own[0]], ())] for own in groups]
    total = sum(each.mass for each in found.hypotheses) or 1.0
    whole = [*_of_the_whole(found, compared, len(rows), len(against)), comparison.encloses]
    whole += [comparison.least_changed <= 1, comparison.least_changed / len(shown)]
    table = [
        [
            *outcome,  # type: ignore[misc]
            1 / max(comparison.support[own[0]], 0.5),
            *_of_dissent(compared[own[0]], rivals, total),
            *whole,
        ]
        for (outcome, *_), own, rivals in zip(grouped, groups, dissent, strict=True)
    ]
    firsts = [compared[own[0]] for own in groups]
    surprise = np.array(surprises(detector, firsts) if detector else [0] * len(groups))[:, None]
    novelty = _of_differences(comparison, [comparison.masks[own[0]] for own in groups])
    every = np.hstack([novelty, table, surprise], dtype="f4")
    return Signs(members, comparison, groups, dissent, every)


def _members(
    found: Synthesis, rows: Sequence[Row], objections: Mapping[Row, str]
) -> list[list[Row]]:
    """In a large table, rows that look alike and get alike outputs are taken together."""
    best, columns = found.hypotheses[0], list(zip(*rows, strict=True))
    read = columns_read(best.program)
    texts = joined([*(columns[at] for at in read), map(best.on, rows)])
    filled = [map(bool, cells) for at, cells in enumerate(columns) if at not in read]
    alone = {**objections, **{row: row for row in found.problem.rows}}
    groups = alike(texts, list(zip(map(alone.get, rows), *filled, strict=True)))
    return [[rows[index] for index in own] for own in groups]


def _against(found: Synthesis, rows: Sequence[Row]) -> dict[Row, list[int]]:
    """The rivals that differ on each row. An unlikely one is known only on the search's rows."""
    best, *rivals = found.hypotheses
    contenders, against = found.contenders, dict[Row, list[int]]()
    for at, rival in enumerate(rivals):
        for row in rows if rival in contenders else found.problem.rows:
            if (rival.on(row) or None) != (best.on(row) or None):
                against.setdefault(row, []).append(at)
    return against


def _of_dissent(row: Row, rivals: Sequence[Hypothesis], total: float) -> list[float]:
    masses: dict[Value, float] = {}
    for rival in rivals:
        output = rival.on(row) or None
        masses[output] = masses.get(output, 0.0) + rival.mass / total
    against, failing = sum(masses.values()), masses.pop(None, 0.0)
    valued = max(masses.values(), default=0.0)
    return [against, _log_share(against), failing, valued, _log_share(valued)]


def _log_share(share: float) -> float:
    """From 0, for one in ten thousand or less, to 1."""
    return 1 + log(max(share, 1e-4), 1e4)


def _of_differences(comparison: Comparison, masks: Sequence[int]) -> Table:
    """For each aspect: whether a row differs, how rarely rows do, how alike the examples are, how
    many rows differ in just this row's way, how few other ways there are, what the new marks or
    words are like, and how often it differs.

    A rare difference in what the examples agree on says much; one more form of free text, little.
    """
    differences = comparison.differences
    size = len(differences) // 8 + 1
    packed = np.frombuffer(b"".join([mask.to_bytes(size, "little") for mask in masks]), np.uint8)
    has = np.unpackbits(packed.reshape(len(masks), size), axis=1, bitorder="little")
    given = " ".join(map(row_text, comparison.rows[: comparison.examples])).lower()
    table = np.zeros((len(ASPECTS), len(masks), PER_ASPECT), np.float32)
    for bit, each in enumerate(differences):
        own = table[ASPECTS[each.aspect]]
        facts = 1.0, each.usual, 1 / max(each.variety, 1), _log_share(each.share), each.values**-0.5
        np.maximum(
            own[:, :-1], has[:, bit, None] * (*facts, *salience(each, given)), out=own[:, :-1]
        )
        own[:, -1] += has[:, bit]
    table[..., -1] = np.log1p(table[..., -1]) / 2
    return table.transpose(1, 0, 2).reshape(len(masks), -1)


def _of_the_whole(found: Synthesis, compared: Sequence[Row], rows: int, split: int) -> list[float]:
    """Signs that are the same on every row. Most say whether the program has predicted anything."""
    best, examples = found.hypotheses[0], found.examples
    outputs = {best.on(row) for row in compared}
    size = sum(1 for _ in tree.walk(best.program.body))
    written = sum(len(each.output or "") for each in examples[:MOST_COMPARED])
    return [
        len(examples) == 1, len(examples) == 2, min(len(examples), 8) / 8, min(log1p(rows), 6) / 6,
        min(best.mass, 1), min(sum(each.mass for each in found.hypotheses), 1),
        min(size, 60) / 30, min(size / len(examples), 30) / 15, min(size / max(written, 1), 4) / 2,
        min(split / len(compared), 1), len(outputs) / len(compared),
        all(each.output in each.inputs for each in examples), not found.complete,
        any(not each.output for each in examples), min(log1p(written / len(examples)), 5) / 4,
        min(best.cost, 40) / 20, min(best.cost / len(examples), 16) / 8,
        *_of_the_program(best.program.body, examples[0]),
    ]  # fmt: skip


def _goes_by_name(call: tree.Call) -> bool:
    """Whether it is told in words what to take, as with a key, and so knows the text's format."""
    operator = OPERATORS[call.operator]
    types = {result_type(operator), *map(parameter_type, operator.parameters)}
    return len(call.arguments) > 1 and types == {Type.TEXT}


def _of_the_program(body: tree.Expr, example: Example) -> list[float]:
    nodes = list(tree.walk(body))
    calls = [node for node in nodes if isinstance(node, tree.Call)]
    arguments = [
        (parameter_type(OPERATORS[call.operator].parameter(index)), given)
        for call in calls
        for index, given in enumerate(call.arguments)
    ]
    types = {result_type(OPERATORS[call.operator]) for call in calls}
    forms = {type(node) for node in nodes}
    written = [part for node in nodes if isinstance(node, tree.Concat) for part in node.parts]
    constants = [each.value for each in [body, *written] if isinstance(each, tree.Text)]
    sought = [e.value for kind, e in arguments if kind is Type.PATTERN and isinstance(e, tree.Text)]
    numbers = [(kind, abs(e.value)) for kind, e in arguments if isinstance(e, tree.Number)]
    given = row_text(example.inputs).lower()
    return [
        min(len(calls), 12) / 6, min(len(written), 12) / 6, tree.Name not in forms,
        *(form in forms for form in (tree.If, tree.Fallback, tree.Each, tree.Table, tree.Regex)),
        *(kind in types for kind in (Type.NUMBER, Type.DATE, Type.DURATION, Type.LIST)),
        # A constant that the input could have given: a word, a count, a piece of the cell.
        any(map(str.isalpha, "".join(constants))), any(map(str.isdigit, "".join(constants))),
        any(text.strip().isalnum() and text.strip().lower() in given for text in constants),
        any(map(str.isalnum, "".join(sought))),
        any(map(_goes_by_name, calls)), any(kind is Type.PATTERN for kind, _ in arguments),
        any(kind is Type.POSITION and size > 1 for kind, size in numbers),
        any(kind is Type.INTEGER and size > 1 for kind, size in numbers),
        any(kind not in (Type.POSITION, Type.INTEGER) for kind, _ in numbers),
        max((OPERATORS[call.operator].cost for call in calls), default=0) / 3,
    ]  # fmt: skip
