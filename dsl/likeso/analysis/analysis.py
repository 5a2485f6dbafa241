"""One file under analysis. An edit redoes only the transforms that it touches."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from cachetools import LRUCache

from likeso.analysis import quick
from likeso.analysis.diagnostic import Diagnostic
from likeso.analysis.job import Job, data_files, job_of
from likeso.analysis.study import Study
from likeso.analysis.subject import Subject
from likeso.language.document import Block, Transform
from likeso.language.parser import parse
from likeso.language.tree import Span

# Studies kept beside those in use, so that an undo or a slip of the keys costs no new search.
_RECENT_STUDIES = 16


class Analysis:
    def __init__(self, text: str, folder: Path | None) -> None:
        """`folder` is where `@data` paths count from."""
        self.folder = folder
        self._recent: LRUCache[Job, Study] = LRUCache(_RECENT_STUDIES)
        self.document = parse(text)
        self.subjects = [self._subject(block.transform) for block in self.document.blocks]
        """One for each block of the document."""
        self._edited: Job | None = None

    def edit(self, text: str) -> None:
        before = {subject.transform.source: subject for subject in self.subjects}
        self.document = parse(text, self.document)
        transforms = self.document.transforms
        kept = [before.get(transform.source) for transform in transforms]
        for gone in set(self.subjects).difference(kept):
            if gone and gone.job and gone.study and not gone.study.stopped:
                self._recent[gone.job] = gone.study
        self.subjects = [s or self._subject(t) for s, t in zip(kept, transforms, strict=True)]
        if None in kept:
            self._edited = self.subjects[kept.index(None)].job

    def _subject(self, transform: Transform) -> Subject:
        if transform.problems or any(quick.conflicts(transform)):
            return Subject(transform, None)
        job = job_of(transform, self.folder)
        return Subject(transform, job, self._recent.get(job))

    def reread_data(self) -> bool:
        """Drops the studies whose tables have changed, and says whether there were any."""
        changed = False
        for index, subject in enumerate(self.subjects):
            job, transform = subject.job, subject.transform
            if job and job.data and job.data != data_files(transform, self.folder):
                self.subjects[index], changed = self._subject(transform), True
        return changed

    def pending(self) -> list[Job]:
        """The jobs that still need a study, that of the last edit first."""
        jobs = [each.job for each in self.subjects if each.study is None and each.job]
        return sorted(jobs, key=lambda job: job is not self._edited)

    def record(self, job: Job, study: Study) -> bool:
        """Says whether a transform still has that job."""
        wanted = False
        for index, subject in enumerate(self.subjects):
            if subject.job and subject.job.examples == job.examples and subject.job == job:
                self.subjects[index], wanted = replace(subject, study=study), True
        return wanted

    def finish(self, study: Callable[[Job], Study]) -> "Analysis":
        """Does all pending jobs here and now."""
        studies: dict[Job, Study] = {}
        for index, subject in enumerate(self.subjects):
            if subject.job and subject.study is None:
                if subject.job not in studies:
                    studies[subject.job] = study(subject.job)
                self.subjects[index] = replace(subject, study=studies[subject.job])
        return self

    def placed(self) -> Iterator[tuple[Block, Subject]]:
        return zip(self.document.blocks, self.subjects, strict=True)

    def index_in(self, span: Span) -> int | None:
        """Which is the first transform whose lines touch a span."""
        blocks = self.document.blocks
        index = bisect_left(blocks, span.start, key=lambda b: b.offset + len(b.transform.source))
        return index if index < len(blocks) and blocks[index].offset <= span.end else None

    def at(self, offset: int) -> tuple[Block, Subject] | None:
        index = self.index_in(Span(offset, offset))
        return None if index is None else (self.document.blocks[index], self.subjects[index])

    def named(self, name: str) -> tuple[Block, Subject] | None:
        return next((pair for pair in self.placed() if pair[0].transform.name == name), None)

    def diagnostics(self) -> list[Diagnostic]:
        """Of the whole file, in order, with spans in the file."""
        found = list(map(Diagnostic.of, self.document.problems))
        for block, subject in self.placed():
            found += (each.moved(block.offset) for each in subject.diagnostics)
        return sorted(found, key=lambda each: each.span)
