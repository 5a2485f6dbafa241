"""One job's search for programs, which can go on later for more alternatives."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain, islice

import likeso
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.real_rows import Rows, real_rows
from likeso.analysis.jobs.report import Alternative, Answer
from likeso.analysis.outcomes import outcomes
from likeso.errors import LikesoError
from likeso.language.program import Program
from likeso.language.tree import Example, Row
from likeso.result import Result

PAGE = 6
"""Alternatives offered at a time: as many as a menu shows beside the other actions."""
# Real rows on which an alternative is tried, to say how it differs.
_MOST_COMPARED = 300


class Search:
    """Raises `LikesoError` past a limit, and `TimeoutError` if the written program runs away."""

    def __init__(self, job: Job) -> None:
        self.job, self.written = job, job.program
        self.rows: Rows = real_rows(job)
        inputs = [example.inputs for example in job.examples]
        self.examples = outcomes(self.written, inputs) if self.written else ()
        self.fits = all(
            got.value == wanted
            for got, (_, wanted) in zip(self.examples, job.examples, strict=False)
        )
        self._drawn: list[Alternative] = []

    @cached_property
    def result(self) -> Result:
        job = self.job
        if not job.examples:
            return Result((), None, None, (), complete=True)
        leader = self.written if self.fits else None
        return likeso.learn(job.examples, self.rows.every, job.parameters, program=leader)

    @property
    def program(self) -> Program | None:
        return self.written or self.result.best

    def alternatives(self, count: int) -> tuple[Alternative, ...]:
        """The first `count`, or all if there are fewer. They are the same in every process."""
        self._drawn += islice(self._stream, max(count - len(self._drawn), 0))
        return tuple(self._drawn[:count])

    @cached_property
    def _stream(self) -> Iterator[Alternative]:
        result, seen = self.result, set()
        rivals = (each.rival for each in result.ambiguities)
        for program in chain(result.programs[:1], rivals, result.programs, result.more()):
            if program not in seen:
                seen.add(program)
                yield self._contrast(program)

    def _contrast(self, program: Program) -> Alternative:
        """With a row that tells it apart, and if possible one for which both have a value."""
        if not (self.fits and self.program) or program == self.program:
            return Alternative(program)
        own = [each.input for each in self.result.ambiguities if each.rival == program]
        found = None
        for row in chain(own, self._compared):
            output, instead_of = program.output(row), self.program.output(row)
            if output != instead_of:
                if output and instead_of:
                    return Alternative(program, row, output, instead_of)
                found = found or Alternative(program, row, output, instead_of)
        return found or Alternative(program)

    @cached_property
    def _compared(self) -> list[Row]:
        from likeso.ambiguity.made_up import made_up_rows
        from likeso.ambiguity.properties import check

        result, examples = self.result, self.job.examples
        witnesses = (each.input for each in result.ambiguities)
        real = islice(chain(witnesses, result.doubtful, self.rows.origins), _MOST_COMPARED)
        return [*real, *(each.row for each in made_up_rows(examples, check(examples), []))]

    def answers(self, row: Row, programs: tuple[Program, ...]) -> tuple[Answer, ...]:
        """Each output that the programs give for a row, with the first that gives it."""
        found = {program.output(row): program for program in reversed(programs)}
        ordered = dict.fromkeys(program.output(row) for program in programs)
        return tuple(Answer(output, found[output]) for output in ordered)

    def leaving_out(self, row: Row) -> tuple[Program, ...]:
        """The best program that gives the row no value, if there is one."""
        others = [each for each in islice(self.rows.origins, _MOST_COMPARED) if each != row]
        try:
            examples = (*self.job.examples, Example(row, None))
            return likeso.learn(examples, others, self.job.parameters).programs[:1]
        except LikesoError:
            return ()


@lru_cache(maxsize=2)
def search(job: Job) -> Search:
    """The latest searches are kept with their samplers. Any other is replayed from its seed."""
    return Search(job)
