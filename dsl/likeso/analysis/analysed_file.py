"""One file under analysis. An edit redoes only the transforms that it touches."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from cachetools import LRUCache

from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.diagnostics import from_text
from likeso.analysis.diagnostics.diagnostic import Diagnostic
from likeso.analysis.jobs.job import Job, data_files, job_of
from likeso.analysis.jobs.report import Report
from likeso.language.document import Block, Transform
from likeso.language.parser import parse
from likeso.language.tree import Span

# Reports kept beside those in use, so that an undo or a slip of the keys costs no new search.
_RECENT_REPORTS = 16


class AnalysedFile:
    def __init__(self, text: str, folder: Path | None) -> None:
        """`folder` is where `@data` paths count from."""
        self.folder = folder
        self._recent: LRUCache[Job, Report] = LRUCache(_RECENT_REPORTS)
        self.document = parse(text)
        self.transforms = [self._analysed(block.transform) for block in self.document.blocks]
        """One for each block of the document."""
        self._edited: Job | None = None

    def edit(self, text: str) -> None:
        before = {analysed.transform.source: analysed for analysed in self.transforms}
        self.document = parse(text, self.document)
        transforms = self.document.transforms
        kept = [before.get(transform.source) for transform in transforms]
        for gone in set(self.transforms).difference(kept):
            if gone and gone.job and gone.report and not gone.report.stopped:
                self._recent[gone.job] = gone.report
        self.transforms = [s or self._analysed(t) for s, t in zip(kept, transforms, strict=True)]
        if None in kept:
            self._edited = self.transforms[kept.index(None)].job

    def _analysed(self, transform: Transform) -> AnalysedTransform:
        if transform.problems or any(from_text.conflicts(transform)):
            return AnalysedTransform(transform, None)
        job = job_of(transform, self.folder)
        return AnalysedTransform(transform, job, self._recent.get(job))

    def reread_data(self) -> bool:
        """Drops the reports whose tables have changed, and says whether there were any."""
        changed = False
        for index, analysed in enumerate(self.transforms):
            job, transform = analysed.job, analysed.transform
            if job and job.data and job.data != data_files(transform, self.folder):
                self.transforms[index], changed = self._analysed(transform), True
        return changed

    def pending(self) -> list[Job]:
        """The jobs that still need a report, that of the last edit first."""
        jobs = [each.job for each in self.transforms if each.report is None and each.job]
        return sorted(jobs, key=lambda job: job is not self._edited)

    def record(self, job: Job, report: Report) -> bool:
        """Says whether a transform still has that job."""
        wanted = False
        for index, analysed in enumerate(self.transforms):
            if analysed.job and analysed.job.examples == job.examples and analysed.job == job:
                self.transforms[index], wanted = replace(analysed, report=report), True
        return wanted

    def finish(self, run_job: Callable[[Job], Report]) -> "AnalysedFile":
        """Does all pending jobs here and now."""
        reports: dict[Job, Report] = {}
        for index, analysed in enumerate(self.transforms):
            if analysed.job and analysed.report is None:
                if analysed.job not in reports:
                    reports[analysed.job] = run_job(analysed.job)
                self.transforms[index] = replace(analysed, report=reports[analysed.job])
        return self

    def placed(self) -> Iterator[tuple[Block, AnalysedTransform]]:
        return zip(self.document.blocks, self.transforms, strict=True)

    def index_in(self, span: Span) -> int | None:
        """Which is the first transform whose lines touch a span."""
        blocks = self.document.blocks
        index = bisect_left(blocks, span.start, key=lambda b: b.offset + len(b.transform.source))
        return index if index < len(blocks) and blocks[index].offset <= span.end else None

    def at(self, offset: int) -> tuple[Block, AnalysedTransform] | None:
        index = self.index_in(Span(offset, offset))
        return None if index is None else (self.document.blocks[index], self.transforms[index])

    def named(self, name: str) -> tuple[Block, AnalysedTransform] | None:
        return next((pair for pair in self.placed() if pair[0].transform.name == name), None)

    def diagnostics(self) -> list[Diagnostic]:
        """Of the whole file, in order, with spans in the file."""
        found = list(map(Diagnostic.of, self.document.problems))
        for block, analysed in self.placed():
            found += (each.moved(block.offset) for each in analysed.diagnostics)
        return sorted(found, key=lambda each: each.span)
