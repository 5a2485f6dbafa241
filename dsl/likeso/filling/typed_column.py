"""A column being filled: its typed cells, what is learned from them, and the rows in doubt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from likeso.errors import LikesoError
from likeso.filling.wording import shown
from likeso.language import tree
from likeso.language.program import Program
from likeso.language.tree import Example, Row, Value
from likeso.learning import learn
from likeso.result import Result
from likeso.rows import is_blank
from likeso.tables.running import Outcome, run_rows

# Learning starts from this many typed cells. Any later one that it gets wrong is then added.
FIRST_EXAMPLES = 30
MOST_EXAMPLES = 60
# So many programs offer their output as a choice.
_RIVALS = 5


class NothingFits(LikesoError):
    """No program gives every typed cell."""


@dataclass(frozen=True)
class Filling:
    names: Sequence[str]
    rows: Mapping[int, Row]
    """The inputs of each row whose cell is empty, by the row's number."""
    typed: Mapping[str, Example]
    """The examples, by where each came from: "row 3"."""
    answers: Mapping[int, Value] = field(default_factory=dict)
    """What the user has said of rows that were empty."""

    def answered(self, number: int, answer: Value, *, as_example: bool = True) -> "Filling":
        rows = dict(self.rows)
        example = {f"row {number}": Example(rows.pop(number), answer)}
        typed = {**self.typed, **example} if as_example else self.typed
        return replace(self, rows=rows, typed=typed, answers={**self.answers, number: answer})

    @cached_property
    def learned(self) -> tuple[Result, Program, list[Example]]:
        """The result, its best program, and the examples that it took."""
        places = {example: place for place, example in self.typed.items()}
        distinct = list(places)
        answered = [self.typed.get(f"row {number}") for number in self.answers]
        taken = list(dict.fromkeys([*distinct[:FIRST_EXAMPLES], *filter(None, answered)]))
        inputs = [row for row in self.rows.values() if not is_blank(row)]
        while True:
            result = learn(taken, inputs=inputs, names=self.names)
            if (best := result.best) is None:
                raise NothingFits(_why_not(result, taken, places))
            wrong = next((each for each in distinct if best.output(each[0]) != each[1]), None)
            if wrong is None:
                return result, best, taken
            if len(taken) >= MOST_EXAMPLES + len(answered):
                raise NothingFits(f"No program gives all typed cells; check {places[wrong]}.")
            taken.append(wrong)

    @property
    def result(self) -> Result:
        return self.learned[0]

    @property
    def program(self) -> Program:
        return self.learned[1]

    @cached_property
    def columns(self) -> list[int]:
        """The columns that matter: those that the program, or a rival on a real row, reads."""
        rivals = [each.rival for each in self.result.ambiguities if each.real]
        bodies = [program.body for program in (self.program, *rivals)]
        read = {e.name for body in bodies for e in tree.walk(body) if isinstance(e, tree.Name)}
        return [index for index, name in enumerate(self.names) if name in read] or [0]

    def narrowed(self, row: Row) -> Row:
        return tuple(row[index] for index in self.columns)

    @cached_property
    def _open(self) -> dict[int, Row]:
        """The rows to fill. One with nothing to go on stays empty, unless an example is so too."""
        if any(is_blank(self.narrowed(inputs)) and output for inputs, output in self.learned[2]):
            return dict(self.rows)
        return {n: row for n, row in self.rows.items() if not is_blank(self.narrowed(row))}

    @cached_property
    def _outcome(self) -> Outcome:
        return run_rows(self.program, list(self._open.values()), list(self._open))

    @cached_property
    def guesses(self) -> dict[int, Value]:
        return dict(zip(self._open, self._outcome.outputs, strict=True))

    @cached_property
    def doubtful(self) -> list[int]:
        """The rows in doubt and those on which the program fails, in the table's order."""
        return [
            number
            for index, (number, row) in enumerate(self._open.items())
            if row in self.result.doubtful or index in self._outcome.failures
        ]

    def question(self) -> tuple[int, Sequence[Value]] | None:
        """The row most worth asking about, and its likely outputs."""
        numbers = {self.rows[number]: number for number in reversed(self.doubtful)}
        if (row := self.result.question) in numbers:
            return numbers[row], self.result.answers
        for row in (*self.result.doubtful, *reversed(numbers)):
            if row in numbers:
                return numbers[row], [each.output(row) for each in self.result.programs[:_RIVALS]]
        return None

    def cells(self, *, guess: bool) -> Iterator[tuple[int, Value]]:
        """The new cells, by row number."""
        left_out = set() if guess else set(self.doubtful)
        yield from ((n, cell) for n, cell in self.guesses.items() if n not in left_out)
        yield from self.answers.items()


def _why_not(result: Result, examples: Sequence[Example], places: Mapping[Example, str]) -> str:
    obstacle = result.obstacle
    blamed = [examples[index] for index in obstacle.examples] if obstacle else []
    where = " and ".join(places[example] for example in blamed)
    if obstacle and obstacle.kind == "conflict":
        return f"The outputs in {where} differ, but their inputs are the same. Correct one."
    if obstacle and obstacle.kind == "typo":
        return (
            f"No program gives all the examples. Is {shown(blamed[0].output)} in {where} a typo? "
            f"The others suggest {shown(obstacle.expected)}."
        )
    if obstacle and obstacle.kind == "nowhere" and obstacle.span:
        part = (blamed[0].output or "")[obstacle.span.start : obstacle.span.end]
        return f"No program gives all the examples: {shown(part)} in {where} is in no input."
    return "No program gives all the examples. Check them for typos, or start with fewer."
