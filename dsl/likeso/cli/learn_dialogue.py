"""At a terminal, `likeso learn --write` asks about rows in doubt and ends with a review."""

from collections.abc import Callable
from dataclasses import dataclass, field

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists.edits import add_example, applied
from likeso.analysis.diagnostics.diagnostic import Severity
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Report
from likeso.cli import questions
from likeso.cli.questions import Correction, Reviewed
from likeso.cli.terminal import say
from likeso.language.formatter import line_ending
from likeso.language.printer import show_example
from likeso.language.program import Programs
from likeso.language.tree import Row


@dataclass
class Dialogue:
    """Each answer becomes an `@example` in the file's text."""

    file: AnalysedFile
    run_job: Callable[[Job], Report]
    added: list[str] = field(default_factory=list)
    """The new `@example` lines."""

    def settle(self, index: int) -> Programs | None:
        """Asks about the transform with that index. Gives its programs, unless a doubt is left."""
        while (analysed := self.file.transforms[index]).programs and (report := analysed.report):
            transform = analysed.transform
            if report.question:
                say(f"What should {transform.name} give for this row?")
                questions.show_cells(transform.parameters, report.question)
                answer = questions.choose(transform.outputs, report.answers, explain=not self.added)
                if answer is None:
                    break
                self._try(index, report.question, answer)
                continue
            if review := review_of(analysed):
                verdict = questions.ask_review(review, transform.outputs, can_save=True)
                if isinstance(verdict, Correction):
                    self._try(index, *verdict)
                    continue
                if verdict == "saved":  # The programs give these already, and need no new search.
                    for each in review:
                        self._add(index, each.kind.row, each.outputs)
            return analysed.programs
        return None

    def _add(self, index: int, row: Row, outputs: Row) -> None:
        document = self.file.document
        edits = add_example(document.blocks[index], row, outputs, line_ending(document.text))
        self.file.edit(applied(document.text, edits))
        self.added.append(show_example(row, outputs))

    def _try(self, index: int, row: Row, outputs: Row) -> None:
        """An answer that no program fits is taken back, unless the user stands by it."""
        before = self.file.document.text
        self._add(index, row, outputs)
        analysed = self.file.finish(self.run_job).transforms[index]
        if analysed.programs is None:
            for each in analysed.diagnostics:
                if each.severity is Severity.ERROR:
                    say(each.message)
            if not questions.agrees("Keep it as an example all the same?"):
                self.added.pop()
                self.file.edit(before)
                self.file.finish(self.run_job)


def review_of(analysed: AnalysedTransform) -> list[Reviewed]:
    report = analysed.report or Report()
    return [
        Reviewed(kind, kind.row, outputs, is_exact=not report.is_sampled)
        for kind, outputs in zip(report.kinds, report.review, strict=True)
    ]
