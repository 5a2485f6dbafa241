"""Learns a job's outputs on a sample of its rows."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import likeso
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.real_rows import Sample
from likeso.analysis.outcomes import Runner
from likeso.language.program import Program
from likeso.language.tree import Row
from likeso.result import Result


class Search:
    """Raises `LikesoError` past a limit, and `TimeoutError` if a written program runs away."""

    def __init__(self, job: Job, sample: Sample, *, is_sampled: bool) -> None:
        self.job, self.sample, self.is_sampled = job, sample, is_sampled
        rows = [example.inputs for example in job.examples[0]]
        self.examples = [Runner(program).outcomes(rows) for program in job.written]
        """What each written program gives for the examples."""
        self.failing = {
            output
            for output, outcomes in enumerate(self.examples)
            if [each.value for each in outcomes] != [each.output for each in job.examples[output]]
        }
        """The outputs whose written program fails an example."""

    @cached_property
    def result(self) -> Result[Any, Any]:
        """For all outputs together."""
        from likeso.learning import combined

        job = self.job
        if not job.labelled:
            nothing: Result = Result((), None, None, (), complete=True)
            return combined([nothing] * len(job.examples))
        if len(job.examples) == 1:
            return self._alone(0)
        return combined(list(map(self._alone, range(len(job.examples)))), job.output_names)

    def _alone(self, output: int) -> Result:
        job = self.job
        leader = job.written[output] if job.written and output not in self.failing else None
        return likeso.learn(
            job.examples[output], self.sample.counts, job.parameters, program=leader
        )

    @property
    def results(self) -> Sequence[Result]:
        """For each output."""
        return self.result.outputs or (self.result,)

    @cached_property
    def programs(self) -> tuple[Program | None, ...]:
        """For each output, the written program or else the best."""
        return self.job.written or tuple(each.best for each in self.results)

    def outputs(self, row: Row) -> Row:
        return tuple(program.output(row) if program else None for program in self.programs)
