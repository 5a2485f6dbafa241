"""Runs a file's transforms over a table."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from likeso.cli.tabular.helpers import Helpers
from likeso.cli.tabular.reports import list_rows, say, shown, shown_row, with_progress
from likeso.cli.tabular.streams import destination, source
from likeso.cli.tabular.work import Done, Piece, Work
from likeso.errors import LikesoError
from likeso.language.loading import Transforms, read_source, refuse
from likeso.language.messages import counted, quoted
from likeso.language.parser import parse
from likeso.language.program import Program
from likeso.language.tree import Row
from likeso.tables.formats import open_table, size_of
from likeso.tables.header import same_name
from likeso.tables.running import Findings, Outcome
from likeso.tables.saving import save
from likeso.tables.table import KEEP, Batch, Changes, Edit, Reading, Table

# A smaller table is done before other processes have started.
HELPED_BYTES = 10_000_000


@dataclass(frozen=True)
class Job:
    """One transform, and what running it has found."""

    name: str
    program: Program
    examples: Sequence[Row]
    """The inputs that rows should be like; none where the author allows any row."""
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
    if not names:
        refuse(path, document, document.problems)
    programs, jobs = Transforms(path, document), []
    transforms = {transform.name: transform for transform in document.transforms}
    for name in dict.fromkeys(names or programs):
        program, transform = programs[name], transforms[name]
        allowed = {word.value for word in transform.allowed}
        examples = [example.inputs for example in transform.examples]
        policy = on_failure or ("empty" if "no-value" in allowed else None)
        jobs.append(Job(name, program, [] if "unfamiliar-input" in allowed else examples, policy))
    if not jobs:
        raise LikesoError(f"{path} has no transform to run.")
    return jobs


def run_jobs(
    jobs: Sequence[Job], path: Path, reading: Reading, output: Path | None, *, overwrite: bool
) -> None:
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
        if len({job.target for job in bound}) < len(bound):
            raise LikesoError("Two transforms would replace the same column. Rename one of them.")
        work = Work([(job.program, job.examples) for job in jobs])
        helpers = stack.enter_context(Helpers(work, wanted=size_of(file) >= HELPED_BYTES))
        edit = Edit(
            _changes(bound, with_progress(table, stack, to_file=bool(output)), helpers),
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


def _changes(
    jobs: Sequence[Job], batches: Iterable[Batch], helpers: Helpers[Piece, list[Done]]
) -> Iterator[tuple[Batch, Changes]]:
    def piece(batch: Batch) -> Piece:
        return batch.numbers, [list(map(batch.texts, job.inputs)) for job in jobs]

    for batch, done in helpers.map(piece, batches):
        yield (
            batch,
            {job.target: _cells(job, batch, *each) for job, each in zip(jobs, done, strict=True)},
        )


def _cells(job: Job, batch: Batch, outcome: Outcome, unfamiliar: list[int]) -> Sequence[Any]:
    cells: list[Any] = outcome.outputs
    rows = batch.rows(job.inputs) if outcome.failures or unfamiliar else []
    for index in unfamiliar:
        job.unfamiliar.add(batch.numbers[index], rows[index], cells[index])
    for index, cause in outcome.failures.items():
        number, row = batch.numbers[index], rows[index]
        if job.on_failure == "stop":
            raise LikesoError(f"{job.name} fails on row {number}: {shown_row(row)} ({cause})")
        job.failed.add(number, row, cause)
        if job.on_failure == "copy":
            cells[index] = row[0]
        elif job.replaces and job.on_failure is None:
            cells[index] = KEEP
    return cells


def report(job: Job, *, strict: bool) -> bool:
    """Says what the job has found, and gives whether the run counts as a success."""
    unhandled = job.failed.count > 0 and job.on_failure is None
    if job.failed.count:
        list_rows(
            f"{job.name} fails on {counted(job.failed.count, 'row')}:", job.failed, "({})".format
        )
    if unhandled:
        say("Correct the program, or say with --on-failure what to do with such rows.")
    if job.unfamiliar.count:
        rows = counted(job.unfamiliar.count, "row")
        list_rows(
            f"{job.name} meets {rows} unlike every example:",
            job.unfamiliar,
            lambda output: f"-> {shown(output)}",
        )
    return not (unhandled or (strict and job.unfamiliar.count))
