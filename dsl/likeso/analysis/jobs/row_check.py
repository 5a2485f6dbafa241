"""Runs a transform's programs on real rows, and judges each row as `likeso run` does."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

from likeso.ambiguity.objections import Objector
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.real_rows import Chunk
from likeso.analysis.jobs.report import Origin, Outcome
from likeso.analysis.outcomes import Runner
from likeso.language.characters import kinds
from likeso.language.program import Program
from likeso.language.tree import Row, Value
from likeso.rows import is_blank

# An output has this many traits at most. With more, its text is free and they tell nothing.
_MOST_TRAITS = 200


@dataclass
class Witness:
    """The first row with some trait."""

    row: Row
    origin: Origin
    count: int = 0


@dataclass
class OddRows:
    """Rows that an output fails on, or is not to be trusted on."""

    code: str
    output: int
    row: Row
    """The first of them."""
    origin: Origin
    value: Value
    reason: str | None
    count: int = 0


class RowCheck:
    def __init__(self, job: Job, programs: Sequence[Program | None]) -> None:
        """`programs` has one for each output, or `None`."""
        self.programs, self._labelled = tuple(programs), job.labelled
        self._outputs = {
            output: (Runner(program), Objector(program, job.examples[output]))
            for output, program in enumerate(programs)
            if program
        }
        self._odd: dict[object, OddRows] = {}
        self._witnesses: list[dict[Hashable, Witness]] = [{} for _ in programs]
        """For each output, by trait: a reason that a row is odd, or the look of its value."""
        self.inputs: list[list[Outcome]] = [[] for _ in programs]
        """For each output, the outcome of each `@input`."""
        self.valued = 0
        """The rows that are not blank, and have a value for every output."""

    @property
    def odd(self) -> list[OddRows]:
        """Those of each table together, and each `@input` by itself."""
        return list(self._odd.values())

    def beyond(self, other: "RowCheck") -> Iterator[Witness]:
        """Rows with a trait that the other check has not met."""
        for own, known in zip(self._witnesses, other._witnesses, strict=True):
            yield from (witness for trait, witness in own.items() if trait not in known)

    def add(self, chunk: Chunk) -> None:
        """Raises `TimeoutError` if a program runs away."""
        lacking: set[int] = set()
        for output, (runner, objector) in self._outputs.items():
            outcomes = runner.outcomes(chunk.rows)
            values = [each.value for each in outcomes]
            if chunk.data is None:
                self.inputs[output] += outcomes
            for at in (at for at, value in enumerate(values) if value is None):
                lacking.add(at)
                row, failure = chunk.rows[at], outcomes[at].failure
                # To have no value is right for a blank row, and an example has said what is right.
                if failure and not is_blank(row) and row not in self._labelled:
                    self._note("no-value", output, chunk, at, Outcome(None, failure))
            for at, reason in objector.objections(chunk.rows, values).items():
                self._note("unfamiliar-input", output, chunk, at, Outcome(values[at], reason))
            self._note_looks(output, chunk, values)
        counts = enumerate(zip(chunk.rows, chunk.counts, strict=True))
        self.valued += sum(n for at, (row, n) in counts if not (at in lacking or is_blank(row)))

    def _note(self, code: str, output: int, chunk: Chunk, at: int, outcome: Outcome) -> None:
        row, origin, count = chunk.rows[at], chunk.origin(at), chunk.counts[at]
        source = origin if chunk.data is None else chunk.data
        first = OddRows(code, output, row, origin, *outcome)
        self._odd.setdefault((code, output, source), first).count += count
        # However many traits there are, the first row of each code is kept.
        witnesses = self._witnesses[output]
        trait = (code, outcome.failure) if len(witnesses) < _MOST_TRAITS else (code,)
        witnesses.setdefault(trait, Witness(row, origin)).count += count

    def _note_looks(self, output: int, chunk: Chunk, values: Sequence[Value]) -> None:
        witnesses = self._witnesses[output]
        for at, value in enumerate(values):
            if len(witnesses) >= _MOST_TRAITS:
                return
            if (look := value and kinds(value)) not in witnesses:
                witnesses[look] = Witness(chunk.rows[at], chunk.origin(at), chunk.counts[at])
