"""Runs a file's transforms over a table."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from likeso.ambiguity.novelty import Familiar
from likeso.cli.tabular.reports import counted, list_rows, say, shown, shown_row, with_progress
from likeso.cli.tabular.streams import destination, source
from likeso.errors import LikesoError
from likeso.language.loading import Transforms, error_at, read_source
from likeso.language.mistakes import quoted
from likeso.language.parser import parse
from likeso.language.program import Program
from likeso.language.tree import Row
from likeso.rows import is_blank
from likeso.tables.formats import open_table
from likeso.tables.header import same_name
from likeso.tables.running import Findings, Outcome, run_rows
from likeso.tables.saving import save
from likeso.tables.table import KEEP, Batch, Changes, Edit, Reading, Table

# A batch makes many lists and no cycles. At Python's usual 700, collecting takes a fifth of a run.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


@dataclass(frozen=True)
class Job:
    """One transform, and what running it has found."""

    name: str
    program: Program
    familiar: Familiar | None
    """`None` where there is no example to compare with, or the author allows any row."""
    on_failure: str | None
    """`empty`, `copy` or `stop`; `None` where the user has not said."""
    inputs: Sequence[int] = ()
    target: int = 0
    replaces: bool = False
    failed: Findings = field(default_factory=Findings)
    unfamiliar: Findings = field(default_factory=Findings)


def read_jobs(path: Path, names: Sequence[str], on_failure: str | None) -> list[Job]:
    """The named transforms, or all. Refuses one with a hole, an error or a failing example."""
    document = parse(read_source(path))
    if document.problems and not names:
        raise error_at(path, document, document.problems[0].span, document.problems[0].message)
    programs, jobs = Transforms(path, document), []
    transforms = {transform.name: transform for transform in document.transforms}
    for name in dict.fromkeys(names or programs):
        program, transform = programs[name], transforms[name]
        allowed = {word.value for word in transform.allowed}
        examples = [example.inputs for example in transform.examples]
        compared = examples and "unfamiliar-input" not in allowed
        policy = on_failure or ("empty" if "no-value" in allowed else None)
        jobs.append(Job(name, program, Familiar(program, examples) if compared else None, policy))
    if not jobs:
        raise LikesoError(f"{path} has no transform to run.")
    return jobs


def run_jobs(
    jobs: Sequence[Job], path: Path, reading: Reading, output: Path | None, *, overwrite: bool
) -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    reading = replace(reading, wanted=[name for job in jobs for name in job.program.parameters])
    with (
        source(path) as file,
        destination(output) as out,
        open_table(file, reading) as table,
        ExitStack() as stack,
    ):
        if table.note:
            say(table.note)
        bound = list(_bind(jobs, table, overwrite))
        edit = Edit(
            _changes(bound, with_progress(table, stack, to_file=bool(output))),
            added=[job.name for job in bound if not job.replaces],
            retyped=[job.target for job in bound if job.replaces],
        )
        save(table, edit, out, output)


def _bind(jobs: Sequence[Job], table: Table[Any], overwrite: bool) -> Iterator[Job]:
    free = len(table.names)
    for job in jobs:
        inputs = [table.column(name) for name in job.program.parameters]
        if not any(same_name(job.name, name) for name in table.names):
            yield replace(job, inputs=inputs, target=free)
            free += 1
        elif overwrite:
            yield replace(job, inputs=inputs, target=table.column(job.name), replaces=True)
        else:
            raise LikesoError(
                f"{table.path.name} already has a column {quoted(job.name)}. "
                "Rename the transform, or give --overwrite."
            )


def _changes(jobs: Sequence[Job], batches: Iterable[Batch]) -> Iterator[tuple[Batch, Changes]]:
    for batch in batches:
        yield batch, {job.target: _cells(job, batch) for job in jobs}


def _cells(job: Job, batch: Batch) -> Sequence[Any]:
    rows = batch.rows(job.inputs)
    outcome = run_rows(job.program, rows, batch.numbers)
    _note_unfamiliar(job, rows, batch.numbers, outcome)
    cells: list[Any] = outcome.outputs
    for index, cause in outcome.failures.items():
        number, row = batch.numbers[index], rows[index]
        if job.on_failure == "stop":
            raise LikesoError(f"{job.name} fails on row {number}: {shown_row(row)} ({cause})")
        job.failed.add(number, row, f"({cause})")
        if job.on_failure == "copy":
            cells[index] = row[0]
        elif job.replaces and job.on_failure is None:
            cells[index] = KEEP
    return cells


def _note_unfamiliar(job: Job, rows: list[Row], numbers: Sequence[int], outcome: Outcome) -> None:
    if job.familiar is None:
        return
    for index, row in enumerate(rows):
        if not (job.familiar.is_familiar(row) or index in outcome.failures or is_blank(row)):
            job.unfamiliar.add(numbers[index], row, f"-> {shown(outcome.outputs[index])}")


def report(job: Job, *, strict: bool) -> bool:
    """Says what the job has found, and gives whether the run counts as a success."""
    unhandled = job.failed.count > 0 and job.on_failure is None
    if job.failed.count:
        list_rows(f"{job.name} fails on {counted(job.failed.count, 'row')}:", job.failed)
    if unhandled:
        say("No output is written for them. Add an example, or choose with --on-failure.")
    if job.unfamiliar.count:
        rows = counted(job.unfamiliar.count, "row")
        list_rows(f"{job.name} meets {rows} unlike every example:", job.unfamiliar)
    return not (unhandled or (strict and job.unfamiliar.count))
