"""One transform with its job, its report and its diagnostics. Spans count from its start."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from likeso.analysis import wording
from likeso.analysis.diagnostics import from_report, from_text
from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Outcome, Report
from likeso.analysis.outcomes import quick_outcomes
from likeso.language.document import Transform
from likeso.language.program import Program


@dataclass(frozen=True, eq=False)
class AnalysedTransform:
    transform: Transform
    job: Job | None
    """`None` where the transform has a problem that rules out a report."""
    report: Report | None = None

    @property
    def is_pending(self) -> bool:
        return self.job is not None and self.report is None

    @property
    def program(self) -> Program | None:
        """The written program, or the best one for a hole once that is known."""
        return self.transform.program or (self.report.program if self.report else None)

    @cached_property
    def _quick(self) -> tuple[Outcome, ...] | None:
        return quick_outcomes(self.transform)

    @property
    def quick_program(self) -> Program | None:
        """The written program, if it may be run here and now."""
        return None if self._quick is None else self.transform.program

    @property
    def examples(self) -> tuple[Outcome, ...]:
        """What the written program gives for each example; nothing until that is known."""
        if self.report and self.report.examples:
            return self.report.examples
        return (self._quick or ())[: len(self.transform.labelled)]

    @property
    def inputs(self) -> tuple[Outcome, ...]:
        if self.report and self.report.inputs:
            return self.report.inputs
        return (self._quick or ())[len(self.transform.labelled) :]

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """All but the parser's own, less those that are allowed."""
        allowed = {word.value for word in self.transform.allowed}
        found = [*from_text.bad_allows(self.transform), *self._findings()]
        kept = (d for d in found if d.severity is Severity.ERROR or d.code not in allowed)
        return tuple(sorted(kept, key=lambda each: each.span))

    def _findings(self) -> Iterator[Diagnostic]:
        transform, report = self.transform, self.report
        if transform.problems:
            return
        if conflicts := list(from_text.conflicts(transform)):
            yield from conflicts
            return
        yield from from_text.mismatches(transform, self.examples)
        if report:
            yield from from_report.findings(transform, report)
        if transform.is_hole and not (report and report.obstacle):
            yield Diagnostic("unfilled-hole", self._hole(), transform.body_span)

    def _hole(self) -> str:
        if not self.transform.examples:
            return "This hole needs an `@example` above it to learn from."
        if self.program is None:
            return "This hole has no program yet."
        source = wording.value(str(self.program))
        return f"This hole can be {source}. Fill it by a quick fix or `likeso learn --write`."
