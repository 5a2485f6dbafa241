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
from likeso.analysis.outcomes import Deadline, quick_outcomes
from likeso.language.document import Block
from likeso.language.lines import Lines
from likeso.language.parser import parse
from likeso.language.tree import Span

# Reports kept beside those in use, so that an undo or a slip of the keys costs no new search.
_RECENT_REPORTS = 16


class AnalysedFile:
    def __init__(self, text: str, folder: Path | None) -> None:
        """`folder` is where `@data` paths count from."""
        self.folder = folder
        self._recent: LRUCache[Job, Report] = LRUCache(_RECENT_REPORTS)
        self.document = parse("")
        self.transforms: list[AnalysedTransform] = []
        """One for each block of the document."""
        self._edited: Job | None = None
        self.edit(text)

    def edit(self, text: str) -> None:
        before = {(each.transform.source, each.slips): each for each in self.transforms}
        self.document = parse(text, self.document)
        blocks = self.document.blocks
        kept = [before.get((block.transform.source, block.slips)) for block in blocks]
        for gone in set(self.transforms).difference(kept):
            if gone and gone.job and gone.report and not gone.report.stopped:
                self._recent[gone.job] = gone.report
        due = Deadline()
        pairs = zip(kept, blocks, strict=True)
        self.transforms = [analysed or self._analysed(block, due) for analysed, block in pairs]
        if None in kept:
            self._edited = self.transforms[kept.index(None)].job

    def _analysed(self, block: Block, due: Deadline) -> AnalysedTransform:
        transform = block.transform
        if transform.problems or any(from_text.conflicts(transform)):
            return AnalysedTransform(transform, block.slips, None)
        job = job_of(transform, self.folder)
        quick = quick_outcomes(transform, due)
        return AnalysedTransform(transform, block.slips, job, self._recent.get(job), quick)

    def reread_data(self) -> bool:
        """Drops the reports whose tables have changed, and says whether there were any."""
        changed = False
        for index, analysed in enumerate(self.transforms):
            if (job := analysed.job) and job.data:
                data = data_files(analysed.transform, self.folder)
                if data != job.data:
                    job, changed = replace(job, data=data), True
                    self.transforms[index] = replace(analysed, job=job, report=None)
        return changed

    def pending(self) -> list[Job]:
        """The jobs that have no report yet, that of the last edit first."""
        return self._jobs(lambda each: each.is_pending)

    def checking(self) -> list[Job]:
        """The jobs that have a first report, and rows left to check."""
        return self._jobs(lambda each: each.is_checking)

    def _jobs(self, wanted: Callable[[AnalysedTransform], bool]) -> list[Job]:
        jobs = [each.job for each in self.transforms if each.job and wanted(each)]
        return sorted(jobs, key=lambda job: job is not self._edited)

    def record(self, job: Job, report: Report) -> bool:
        """Says whether a transform still has that job."""
        wanted = False
        for index, analysed in enumerate(self.transforms):
            if analysed.job and analysed.job.examples == job.examples and analysed.job == job:
                self.transforms[index], wanted = replace(analysed, report=report), True
        return wanted

    def finish(self, run_job: Callable[[Job], Report]) -> "AnalysedFile":
        """Does all jobs here and now."""
        reports = {job: run_job(job) for job in dict.fromkeys(self.pending() + self.checking())}
        self.transforms = [
            replace(each, report=reports[each.job]) if each.job in reports else each
            for each in self.transforms
        ]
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
        found, lines = list(map(Diagnostic.of, self.document.problems)), Lines(self.document.text)
        for block, analysed in self.placed():
            found += (each.placed(block.offset, lines) for each in analysed.diagnostics)
        return sorted(found, key=lambda each: each.span)
