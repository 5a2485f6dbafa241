"""What `likeso learn` does: lists programs for a file's holes, and fills them."""

from collections.abc import Iterator
from pathlib import Path

import typer

from likeso.analysis import wording
from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists.edits import Edit, applied, use_programs
from likeso.analysis.assists.summary import review_lines, summary
from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso.analysis.jobs.report import Report
from likeso.analysis.jobs.run import run_job
from likeso.cli.diagnostics import Located, as_text, echo
from likeso.errors import LikesoError
from likeso.language.english import describe
from likeso.language.formatter import line_ending
from likeso.language.lines import Lines
from likeso.language.loading import read_source
from likeso.language.messages import counted, printable
from likeso.language.printer import show_example, show_name
from likeso.language.saving import write_source


def learn_holes(path: Path, *, write: bool, guess: bool) -> bool:
    """Whether the file has no error, and no hole is left that was to be filled."""
    text = read_source(path)
    analysis = AnalysedFile(text, path.parent).finish(
        lambda job: Report() if job.written else run_job(job)
    )
    errors = list(filter(_is_error, analysis.diagnostics()))
    lines = Lines(text)
    for error in errors:
        echo(as_text(Located(str(path), lines, error)))
    holes = [
        (block, analysed) for block, analysed in analysis.placed() if analysed.transform.is_hole
    ]
    edits: list[Edit] = []
    filled = []
    for block, analysed in holes:
        if block.problems or any(map(_is_error, analysed.diagnostics)):
            continue
        echo("\n".join(_report(analysed)) + "\n")
        if analysed.programs and analysed.report and (guess or analysed.report.question is None):
            edits += use_programs(block, analysed.programs, line_ending(text))
            filled.append(analysed)
    if not holes:
        echo(f"{printable(str(path))} has no hole. Write ? for a program to learn it again.")
    elif write:
        _write(path, text, edits)
        asking = any(each.report and each.report.question for _, each in holes) and not guess
        advice = " Answer each question with an @example, or add --guess." * asking
        echo(f"Filled {len(filled):,} of {counted(len(holes), 'hole')}.{advice}")
    return not errors and (len(filled) == len(holes) if write else all(s.programs for _, s in holes))


def _is_error(diagnostic: Diagnostic) -> bool:
    return diagnostic.severity is Severity.ERROR


def _write(path: Path, text: str, edits: list[Edit]) -> None:
    if edits:
        if read_source(path) != text:
            raise LikesoError(f"{path} was changed in the meantime, so nothing is written")
        write_source(path, applied(text, edits))


def _report(analysed: AnalysedTransform) -> Iterator[str]:
    transform, found = analysed.transform, analysed.report or Report()
    name = typer.style(printable(show_name(transform.name)), bold=True)
    yield f"{name}: {summary(analysed, ', ')}"
    for output, known in enumerate(analysed.outputs):
        if len(analysed.outputs) > 1:
            yield f"  {printable(show_name(transform.outputs[output]))}:"
        for rank, alternative in enumerate(known.alternatives, 1):
            program, differs = alternative.program, wording.difference(alternative, output)
            yield f"  {rank}. {printable(str(program))}"
            yield f"     {printable(differs or describe(program.body, program.parameters))}"
    for each in analysed.diagnostics:
        if each.code != "unfilled-hole" or not analysed.programs:
            yield f"  {each.severity}[{each.code}] {each.message}"
    if review := review_lines(analysed):
        yield "  To review, one row of each kind that no example shows:"
        yield from (f"    {line}" for line in review)
    if found.question and analysed.programs:
        yield f"  Question: what should {wording.row(found.question)} give? The first program says"
        yield f"    {show_example(found.question, analysed.programs.output(found.question))}"
