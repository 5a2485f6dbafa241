"""Runs a transform's programs on real rows, and judges each row as `likeso run` does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from likeso.ambiguity.judgement import Judgement
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.real_rows import Chunk
from likeso.analysis.jobs.report import Origin, Outcome
from likeso.analysis.outcomes import Runner
from likeso.language.program import Program
from likeso.language.tree import Row, Value
from likeso.rows import is_blank

# A reason may quote its row, and so there may be as many as rows.
_MOST_REASONS = 100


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
            output: (Runner(program), Judgement(program, job.examples[output]))
            for output, program in enumerate(programs)
            if program
        }
        self._odd: dict[object, OddRows] = {}
        self.witnesses: dict[object, OddRows] = {}
        """The same rows, by output and reason."""
        self.inputs: list[list[Outcome]] = [[] for _ in programs]
        """For each output, the outcome of each `@input`."""
        self.valued = 0
        """The rows that are not blank, and have a value for every output."""

    @property
    def odd(self) -> list[OddRows]:
        """Those of each table together, and each `@input` by itself."""
        return list(self._odd.values())

    def add(self, chunk: Chunk) -> None:
        """Raises `TimeoutError` if a program runs away."""
        lacking: set[int] = set()
        for output, (runner, judgement) in self._outputs.items():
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
            for at, reason in judgement.objections(chunk.rows, values).items():
                self._note("unfamiliar-input", output, chunk, at, Outcome(values[at], reason))
        counts = enumerate(zip(chunk.rows, chunk.counts, strict=True))
        self.valued += sum(n for at, (row, n) in counts if not (at in lacking or is_blank(row)))

    def _note(self, code: str, output: int, chunk: Chunk, at: int, outcome: Outcome) -> None:
        origin, reason = chunk.origin(at), (output, outcome.failure)
        first = OddRows(code, output, chunk.rows[at], origin, *outcome)
        source = origin if chunk.data is None else chunk.data
        self._odd.setdefault((code, output, source), first).count += chunk.counts[at]
        if reason in self.witnesses or len(self.witnesses) < _MOST_REASONS:
            self.witnesses.setdefault(reason, replace(first, count=0)).count += chunk.counts[at]
