"""A job under way: a first report from a sample, and then the check of every row, step by step."""

from collections.abc import Generator, Iterator
from dataclasses import replace

from likeso.analysis.jobs.alternatives import Alternatives
from likeso.analysis.jobs.doubts import OutputDoubts
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.real_rows import RealRows
from likeso.analysis.jobs.report import Doubt, OutputReport, Report
from likeso.analysis.jobs.row_check import RowCheck
from likeso.analysis.jobs.search import Search
from likeso.language.trace import trace
from likeso.networks.detector import probabilities

_FIRST_ALTERNATIVES = 3
_MOST_TRACED = 100


class Progress:
    """Its methods raise `LikesoError` past a limit, and `TimeoutError` if a program runs away."""

    def __init__(self, job: Job) -> None:
        self._job, rows = job, RealRows(job)
        self._search = Search(job, rows.sample(), is_sampled=rows.is_sampled)
        # A written program meets the rows before the search does, in case it runs away on them.
        check = RowCheck(job, self._search.programs)
        for chunk in rows.sampled():
            check.add(chunk)
        is_checked = not (rows.is_sampled and any(check.programs))
        self._write_report(rows, check, is_checked=is_checked)
        self.steps: Iterator[None] = iter(()) if is_checked else self._check(rows, check)
        """Each takes a few milliseconds, or one search. After the last, `report` is final."""

    def _check(self, rows: RealRows, sampled: RowCheck) -> Iterator[None]:
        """Where a row has a trait that no row of the sample had, it searches again with it."""
        check = yield from self._check_every_row(rows)
        sample = rows.sample()
        if news := [each for each in check.beyond(sampled) if each.row not in sample.counts]:
            for each in news:
                sample.add(each.row, each.origin, each.count)
            self._search = Search(self._job, sample, is_sampled=True)
            if self._search.programs != check.programs:
                check = yield from self._check_every_row(rows)
        self._write_report(rows, check, is_checked=True)

    def _check_every_row(self, rows: RealRows) -> Generator[None, None, RowCheck]:
        check = RowCheck(self._job, self._search.programs)
        for chunk in rows.every():
            yield
            check.add(chunk)
        return check

    def _write_report(self, rows: RealRows, check: RowCheck, *, is_checked: bool) -> None:
        search, outputs = self._search, range(len(self._job.examples))
        self.alternatives = [Alternatives(search, output) for output in outputs]
        self.report = Report(
            outputs=tuple(self._output_report(output, check) for output in outputs),
            remarks=rows.remarks,
            doubts=self._doubts(check, is_checked=is_checked),
            rows=rows.total,
            blank=rows.blank,
            valued=check.valued,
            is_sampled=rows.is_sampled,
            is_checked=is_checked,
        )
        # What is learned about a program that fails an example would be about another program.
        if all(search.programs) and not search.failing:
            result = search.result
            answers = result.answers if result.outputs else [(each,) for each in result.answers]
            self.report = replace(
                self.report,
                question=result.question,
                answers=tuple(answers),
                kinds=result.kinds,
                review=tuple(map(search.outputs, result.review)),
                confidence=result.confidence if is_checked else None,
            )

    def _output_report(self, output: int, check: RowCheck) -> OutputReport:
        search, examples = self._search, self._job.examples[output]
        program, result = search.programs[output], search.results[output]
        traced = examples[:_MOST_TRACED]
        return OutputReport(
            program=program,
            examples=search.examples[output] if search.examples else (),
            inputs=tuple(check.inputs[output]),
            traces=tuple(tuple(trace(program, each.inputs)) for each in traced) if program else (),
            obstacle=result.obstacle,
            alternatives=self.alternatives[output].at_hand(_FIRST_ALTERNATIVES),
            exhausted=not result.programs,
            doubtful=frozenset(result.doubtful),
            complete=result.complete,
            hints={} if result.complete else probabilities(examples),
        )

    def _doubts(self, check: RowCheck, *, is_checked: bool) -> tuple[Doubt, ...]:
        """In the order of the rows to ask about. Among made-up ones, the outputs take turns."""
        ranks = {row: rank for rank, row in enumerate(self._search.result.doubtful)}
        ranked = [
            (ranks.get(doubt.row, len(ranks)), turn, doubt)
            for output, alternatives in enumerate(self.alternatives)
            if self._search.programs[output] and output not in self._search.failing
            for turn, doubt in enumerate(
                OutputDoubts(self._search, output, alternatives).all(check, is_checked=is_checked)
            )
        ]
        return tuple(doubt for *_, doubt in sorted(ranked, key=lambda each: each[:2]))
