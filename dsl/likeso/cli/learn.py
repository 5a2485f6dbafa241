"""What `likeso learn` does: lists programs for each `?` in a file, and writes the best in."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import typer

from likeso.analysis import wording
from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists.edits import applied, use_programs
from likeso.analysis.assists.summary import summary
from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Report
from likeso.analysis.jobs.run import run_job
from likeso.atomic import Stamp
from likeso.cli.diagnostics import Located, as_text, echo
from likeso.cli.learn_dialogue import Dialogue, review_of
from likeso.cli.questions import review_lines, someone_to_ask
from likeso.errors import LikesoError
from likeso.language.english import describe
from likeso.language.formatter import line_ending
from likeso.language.lines import Lines
from likeso.language.loading import read_source
from likeso.language.messages import counted, printable
from likeso.language.printer import show_example, show_name
from likeso.language.program import Programs
from likeso.language.saving import write_source


def learn_file(path: Path, *, write: bool, guess: bool) -> bool:
    """Whether the file has no error, and no `?` is left that was to be replaced."""
    stamp, text = Stamp.of(path), read_source(path)
    file = AnalysedFile(text, path.parent).finish(_search_where_wanted)
    errors, lines = list(filter(_is_error, file.diagnostics())), Lines(text)
    for error in errors:
        echo(as_text(Located(str(path), lines, error)))
    wanted = [index for index, each in enumerate(file.transforms) if each.transform.is_hole]
    if not wanted:
        name = printable(str(path))
        echo(f"Each transform in {name} has its program. Write ? for one to learn it again.")
        return not errors
    dialogue = Dialogue(file, _search_where_wanted)
    asks = write and not guess and someone_to_ask()
    chosen: dict[int, Programs] = {}
    for index in wanted:
        analysed = file.finish(_search_where_wanted).transforms[index]
        if file.document.blocks[index].problems or any(map(_is_error, analysed.diagnostics)):
            continue
        echo("\n".join([*_report(analysed), *([] if asks else _what_to_look_at(analysed)), ""]))
        is_open = analysed.report is None or analysed.report.question is not None
        if asks:
            programs = dialogue.settle(index)
        else:
            programs = None if write and is_open and not guess else analysed.programs
        if programs:
            chosen[index] = programs
    if write:
        _write(stamp, text, dialogue, chosen)
        asking = any(file.transforms[index].programs for index in set(wanted) - chosen.keys())
        advice = " Answer each question with an @example, or add --guess." * asking
        echo(f"Wrote {len(chosen):,} of {counted(len(wanted), 'program')}.{advice}")
    return not errors and len(chosen) == len(wanted)


def _search_where_wanted(job: Job) -> Report:
    return Report() if job.written else run_job(job)


def _is_error(diagnostic: Diagnostic) -> bool:
    return diagnostic.severity is Severity.ERROR


def _write(stamp: Stamp, before: str, dialogue: Dialogue, chosen: Mapping[int, Programs]) -> None:
    document, newline = dialogue.file.document, line_ending(before)
    edits = [
        edit
        for index, programs in chosen.items()
        for edit in use_programs(document.blocks[index], programs, newline)
    ]
    if (text := applied(document.text, edits)) == before:
        return
    try:
        write_source(stamp.path, text, stamp)
    except LikesoError:
        if dialogue.added:
            echo("\n".join(["Your answers, to paste into the file:", *dialogue.added]))
        raise


def _report(analysed: AnalysedTransform) -> Iterator[str]:
    transform = analysed.transform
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


def _what_to_look_at(analysed: AnalysedTransform) -> Iterator[str]:
    """The question, and then the review."""
    if analysed.report and (question := analysed.report.question) and analysed.programs:
        yield f"  Question: what should {wording.row(question)} give? The first program says"
        yield f"    {show_example(question, analysed.programs.output(question))}"
    yield from (f"  {printable(line)}" for line in review_lines(review_of(analysed)))
