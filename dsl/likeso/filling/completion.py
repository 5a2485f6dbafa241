"""Columns that are partly typed in: what is learned from those cells, and the rows in doubt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from likeso.ambiguity.confidence.representatives import representatives
from likeso.errors import LikesoError
from likeso.filling.summary import Finding
from likeso.filling.wording import why_no_program
from likeso.language import tree
from likeso.language.program import Programs
from likeso.language.tree import Example, Row, Value
from likeso.learning import combined, learn
from likeso.result import Kind, Result
from likeso.rows import MOST_EXAMPLES, is_blank
from likeso.tables.running import run_rows

# The answers to questions come last among the examples, and nobody gives more than this many.
_LATEST_KEPT = 100

Typed: TypeAlias = Mapping[Example, str]
"""One column's examples, each with where it first stands: "row 3"."""


class NothingFits(LikesoError):
    """No program gives every typed cell."""


class Guesses(NamedTuple):
    """What is learned for the empty cells of one column, by row number."""

    cells: dict[int, Value]
    doubts: dict[int, str]
    """In the table's order, each with its reason if it has one of its own."""


@dataclass(frozen=True)
class Completion:
    names: Sequence[str]
    """Of the columns that may be read."""
    outputs: Sequence[str]
    """Of the columns to complete. Each has its entry in `typed`, `empty` and `types`."""
    typed: Sequence[Typed]
    empty: Sequence[Mapping[int, Row]]
    """The inputs of each row whose cell is empty, by the row's number."""
    types: Sequence[set[type]]
    """The types of the typed cells, which new cells take too."""
    answers: Mapping[int, Row] = field(default_factory=dict)
    """What the user has said of rows, for all outputs."""

    def inputs(self, number: int) -> Row:
        return next(rows[number] for rows in self.empty if number in rows)

    def answered(self, number: int, answer: Row, *, as_example: bool = True) -> "Completion":
        typed = [
            {**own, Example(rows[number], cell): f"row {number}"}
            if as_example and number in rows
            else own
            for own, rows, cell in zip(self.typed, self.empty, answer, strict=True)
        ]
        return replace(self, typed=typed, answers={**self.answers, number: answer})

    @cached_property
    def _open(self) -> list[dict[int, Row]]:
        return [{n: row for n, row in own.items() if n not in self.answers} for own in self.empty]

    @cached_property
    def examples(self) -> list[list[Example]]:
        """For each output, those that are learned from."""
        return list(map(_within_limit, self.typed))

    @cached_property
    def result(self) -> Result[Programs, Row]:
        """Raises `NothingFits`."""
        result = self._learn()
        for own, taken, typed in zip(result.outputs, self.examples, self.typed, strict=True):
            if (best := own.best) is None:
                raise NothingFits(why_no_program(own.obstacle, taken, typed))
            if len(taken) < len(typed):
                for (inputs, output), place in typed.items():
                    if best.output(inputs) != output:
                        raise NothingFits(f"No program gives all typed cells; check {place}.")
        return result

    @property
    def is_typed_alike(self) -> bool:
        """Whether all outputs have their examples in the same rows."""
        first, *others = ([each.inputs for each in own] for own in self.examples)
        return all(own == first for own in others)

    def _learn(self) -> Result[Programs, Row]:
        counts = [Counter(row for row in own.values() if not is_blank(row)) for own in self._open]
        apart = [learn(*each, self.names) for each in zip(self.examples, counts, strict=True)]
        return combined(apart, self.outputs)

    @property
    def programs(self) -> Programs:
        return self.result.programs[0]

    @property
    def kinds(self) -> Sequence[Kind]:
        """The review. With one output, it need not say which is meant."""
        return (self.result.outputs[0] if len(self.outputs) == 1 else self.result).kinds

    @cached_property
    def columns(self) -> list[int]:
        """The columns that matter: those that a program, or a rival on a real row, reads."""
        rivals = [each.rival for each in self.result.ambiguities if each.real]
        bodies = [program.body for program in (*self.programs, *rivals)]
        read = {e.name for body in bodies for e in tree.walk(body) if isinstance(e, tree.Name)}
        return [index for index, name in enumerate(self.names) if name in read] or [0]

    @property
    def names_read(self) -> list[str]:
        return [self.names[index] for index in self.columns]

    def narrowed(self, row: Row) -> Row:
        return tuple([row[index] for index in self.columns])

    @cached_property
    def guesses(self) -> list[Guesses]:
        return list(map(self._guess, range(len(self.outputs))))

    def _guess(self, output: int) -> Guesses:
        """A row with nothing to go on stays empty, unless an example is so too."""
        result, rows, labels = self.result.outputs[output], self._open[output], self.typed[output]
        if not any(cell and is_blank(self.narrowed(inputs)) for inputs, cell in labels):
            rows = {n: row for n, row in rows.items() if not is_blank(self.narrowed(row))}
        outputs, failures = run_rows(self.programs[output], list(rows.values()), list(rows))
        shown = {inputs for inputs, _ in labels}
        doubts = {
            number: failures.get(index) or result.objections.get(row, "")
            for index, (number, row) in enumerate(rows.items())
            if (index in failures or row in result.doubtful) and row not in shown
        }
        return Guesses(dict(zip(rows, outputs, strict=True)), doubts)

    @cached_property
    def doubtful(self) -> list[int]:
        """The rows with a cell in doubt or on which a program fails, in the table's order."""
        return sorted({number for each in self.guesses for number in each.doubts})

    def doubt(self, output: int, number: int) -> Finding:
        cells, doubts = self.guesses[output]
        return Finding(number, self.narrowed(self.inputs(number)), cells[number], doubts[number])

    def question(self) -> tuple[int, Sequence[Row]] | None:
        """The row most worth asking about, and its likely outputs."""
        if not self.doubtful:
            return None
        numbers = {self.inputs(number): number for number in reversed(self.doubtful)}
        if (row := self.result.question) in numbers:
            return numbers[row], self.result.answers
        row = next(each for each in (*self.result.doubtful, *reversed(numbers)) if each in numbers)
        return numbers[row], [each.output(row) for each in self.result.programs]

    def number_of(self, row: Row) -> int:
        """Of the first row with these inputs that is still to fill."""
        return next(n for rows in self._open for n, each in rows.items() if each == row)

    def cells(self, output: int, *, guess: bool) -> dict[int, Value]:
        """A column's new cells, by row number. Those in doubt are left out, unless to `guess`."""
        cells, doubts = self.guesses[output]
        sure = {n: cell for n, cell in cells.items() if guess or n not in doubts}
        return sure | {n: row[output] for n, row in self.answers.items() if n in self.empty[output]}


def _within_limit(typed: Typed) -> list[Example]:
    """All examples; or of more than `learn` takes, some of each look and the latest."""
    examples = list(typed)
    if len(examples) <= MOST_EXAMPLES:
        return examples
    looks = representatives(Counter((*inputs, cell) for inputs, cell in examples[:-_LATEST_KEPT]))
    chosen = [Example(row[:-1], row[-1]) for row in looks]
    return chosen[: MOST_EXAMPLES - _LATEST_KEPT] + examples[-_LATEST_KEPT:]
