"""One transform under analysis: both tiers together, with spans that count from its start."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from likeso.analysis import quick, slow, wording
from likeso.analysis.diagnostic import Diagnostic, Severity
from likeso.analysis.job import Job
from likeso.analysis.running import quick_outcomes
from likeso.analysis.study import Outcome, Study
from likeso.language.document import Transform
from likeso.language.program import Program


@dataclass(frozen=True, eq=False)
class Subject:
    transform: Transform
    job: Job | None
    """`None` where the transform has a problem that rules out a study."""
    study: Study | None = None

    @property
    def is_pending(self) -> bool:
        return self.job is not None and self.study is None

    @property
    def program(self) -> Program | None:
        """The written program, or the best one for a hole once that is known."""
        return self.transform.program or (self.study.program if self.study else None)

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
        if self.study and self.study.examples:
            return self.study.examples
        return (self._quick or ())[: len(self.transform.labelled)]

    @property
    def inputs(self) -> tuple[Outcome, ...]:
        if self.study and self.study.inputs:
            return self.study.inputs
        return (self._quick or ())[len(self.transform.labelled) :]

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """All but the parser's own, less those that are allowed."""
        allowed = {word.value for word in self.transform.allowed}
        found = [*quick.bad_allows(self.transform), *self._findings()]
        kept = (d for d in found if d.severity is Severity.ERROR or d.code not in allowed)
        return tuple(sorted(kept, key=lambda each: each.span))

    def _findings(self) -> Iterator[Diagnostic]:
        transform, study = self.transform, self.study
        if transform.problems:
            return
        if conflicts := list(quick.conflicts(transform)):
            yield from conflicts
            return
        yield from quick.mismatches(transform, self.examples)
        if study:
            yield from slow.findings(transform, study)
        if transform.is_hole and not (study and study.obstacle):
            yield Diagnostic("unfilled-hole", self._hole(), transform.body_span)

    def _hole(self) -> str:
        if not self.transform.examples:
            return "This hole needs an `@example` above it to learn from."
        if self.program is None:
            return "This hole has no program yet."
        source = wording.value(str(self.program))
        return f"This hole can be {source}. Fill it by a quick fix or `likeso learn --write`."
