"""One transform with its job, its report and its diagnostics. Spans count from its start."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from likeso.analysis.diagnostics import from_report, from_text
from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Outcome, OutputReport, Report
from likeso.language.document import Transform
from likeso.language.problem import Slip
from likeso.language.program import Programs

# Without real rows there is always something to doubt, and a longer list goes unread.
_MOST_MADE_UP = 3


@dataclass(frozen=True, eq=False)
class AnalysedTransform:
    transform: Transform
    slips: tuple[Slip, ...]
    job: Job | None
    """`None` where the transform has an error that rules out a job."""
    report: Report | None = None
    quick: tuple[tuple[Outcome, ...], ...] | None = None
    """For each output, the outcomes of the examples and inputs, if there was time for them."""

    @property
    def is_pending(self) -> bool:
        """There is no report yet."""
        return self.job is not None and self.report is None

    @property
    def is_checking(self) -> bool:
        """The report is from a sample, and the other rows are still being checked."""
        return self.report is not None and not self.report.is_checked

    @cached_property
    def outputs(self) -> tuple[OutputReport, ...]:
        """What is known of each output: from the report, or else from the text."""
        if self.report and self.report.outputs and not self.report.stopped:
            return self.report.outputs
        count = len(self.transform.labelled)
        written = self.transform.programs or [None] * len(self.transform.by_output)
        return tuple(
            OutputReport(program, outcomes[:count], outcomes[count:])
            for program, outcomes in zip(written, self.quick or [()] * len(written), strict=True)
        )

    @property
    def programs(self) -> Programs | None:
        """The written programs; or for `?` the best ones, once each output has one."""
        found = tuple(each.program for each in self.outputs if each.program)
        return Programs(found, self.transform.outputs) if len(found) == len(self.outputs) else None

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """All but the parser's errors, less those that are allowed, in order of place."""
        allowed = {word.value for word in self.transform.allowed}
        found = [d for d in self._all() if d.severity is Severity.ERROR or d.code not in allowed]
        made_up = [each for each in found if each.doubt and each.doubt.origin is None]
        surplus = set(map(id, made_up[_MOST_MADE_UP:]))
        return tuple(sorted((d for d in found if id(d) not in surplus), key=lambda each: each.span))

    def _all(self) -> Iterator[Diagnostic]:
        transform = self.transform
        yield from from_text.bad_allows(transform)
        yield from map(from_text.slip, self.slips)
        if self.job is None:
            yield from from_text.conflicts(transform) if not transform.problems else ()
            return
        for output, known in zip(transform.by_output, self.outputs, strict=True):
            yield from from_text.mismatches(output, known.examples)
        if self.report:
            yield from from_report.diagnostics(transform, self.report)
        if transform.is_hole and not any(
            each.obstacle and not each.program for each in self.outputs
        ):
            yield from_text.unfilled(transform, self.programs)
