"""Plays a user against a learner on one task, and records what happens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from time import perf_counter
from typing import Literal, TypeAlias

from benchmarks.learners import Answer, Learner
from benchmarks.tasks import Task
from likeso.errors import LikesoError
from likeso.language.tree import Example, Row, Value

Ending: TypeAlias = Literal["right", "silent", "asking", "no-program"]


@dataclass(frozen=True)
class Mistake:
    row: int
    inputs: Row
    wanted: Value
    got: Value


@dataclass(frozen=True)
class Call:
    """One call of a learner. Rows are given by their index in the task."""

    examples: tuple[int, ...]
    program: str | None
    mistake: Mistake | None
    """The first wrong row."""
    question: int | None
    confidence: float | None
    seconds: float
    peer_seconds: float | None = None
    """What the peer took on the same call, straight afterwards."""
    crash: str | None = None
    reviewed: int = 0
    """How many rows the review has."""
    review_shows_mistake: bool = False

    @property
    def right(self) -> bool:
        return self.program is not None and self.mistake is None


@dataclass(frozen=True)
class Record:
    task: str
    features: tuple[str, ...]
    corrected: tuple[Call, ...]
    """The run in which the user adds the first wrong row, again and again."""
    guided: tuple[Call, ...]
    """The run in which the user labels the question, and nothing else."""

    @property
    def first(self) -> Call:
        return self.guided[0]

    @property
    def solved(self) -> bool:
        return self.corrected[-1].right

    @property
    def ending(self) -> Ending:
        """How the guided run ends. To say that no program fits is not to be silent."""
        last = self.guided[-1]
        if last.program is None:
            return "no-program"
        if last.question is not None:
            return "asking"
        return "right" if last.right else "silent"

    @property
    def unseen_error(self) -> bool:
        """Whether it ends silently wrong, and with no wrong row in the review."""
        return self.ending == "silent" and not self.guided[-1].review_shows_mistake

    @property
    def calls(self) -> list[Call]:
        """The distinct calls of both runs."""
        return list({call.examples: call for call in self.corrected + self.guided}.values())


def score(
    task: Task, learner: Learner, peer: Learner | None = None, *, correcting: bool = True
) -> Record:
    """Both runs on a task, or the guided one alone. A `peer` is timed on each of their calls."""
    first = next((index for index, row in enumerate(task.rows) if row.output), None)
    limit = min(task.most, len(task.rows) - 1)
    if first is None or limit < 1:
        raise LikesoError(f"task {task.name} needs at least two rows, one of them with an output")

    @cache
    def call(examples: tuple[int, ...]) -> Call:
        return _call(task.rows, examples, learner, peer)

    def run(next_row: Callable[[Call], int | None]) -> tuple[Call, ...]:
        calls = [call((first,))]
        while len(calls) < limit:
            row = next_row(last := calls[-1])
            if row is None or row in last.examples:
                break
            calls.append(call((*last.examples, row)))
        return tuple(calls)

    return Record(
        task.name,
        task.features,
        corrected=run(lambda last: last.mistake.row if last.mistake and correcting else None),
        guided=run(lambda last: last.question),
    )


def _call(
    rows: Sequence[Example], labelled: tuple[int, ...], learner: Learner, peer: Learner | None
) -> Call:
    examples = [rows[index] for index in labelled]
    inputs = [row.inputs for index, row in enumerate(rows) if index not in labelled]
    answer, seconds, crash = _timed(learner, examples, inputs)
    asked = answer.question
    return Call(
        examples=labelled,
        program=None if answer.program is None else str(answer.program),
        mistake=_first_mistake(answer, rows),
        question=None if asked is None else [row.inputs for row in rows].index(asked),
        confidence=answer.confidence,
        seconds=seconds,
        peer_seconds=_timed(peer, examples, inputs)[1] if peer else None,
        crash=crash,
        reviewed=len(answer.review),
        review_shows_mistake=bool(
            _first_mistake(answer, [row for row in rows if row.inputs in answer.review])
        ),
    )


def _timed(
    learner: Learner, examples: list[Example], inputs: list[Row]
) -> tuple[Answer, float, str | None]:
    """A crash counts as no program and is reported, so that it does not hide the other tasks."""
    start = perf_counter()
    try:
        answer, crash = learner(examples, inputs), None
    except Exception as error:
        answer, crash = Answer(None), repr(error)
    return answer, perf_counter() - start, crash


def _first_mistake(answer: Answer, rows: Sequence[Example]) -> Mistake | None:
    if answer.program is None:
        return None
    for index, (inputs, wanted) in enumerate(rows):
        got = answer.program.output(inputs)
        if (got or "") != (wanted or ""):
            return Mistake(index, inputs, wanted, got)
    return None
