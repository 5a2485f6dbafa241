"""What `likeso run` does: applies a file's transforms to a table, and says how it went."""

from collections.abc import Sequence
from pathlib import Path

from likeso.cli.streams import source, standard_output
from likeso.cli.terminal import list_rows, progress_bar, say
from likeso.errors import LikesoError
from likeso.filling import ColumnExists, OnFailure, Tally, apply_to_table, new_columns
from likeso.filling.data_statement import reading_for
from likeso.language.loading import read_source
from likeso.language.messages import counted
from likeso.language.parser import parse
from likeso.language.shown import shown
from likeso.tables.table import Reading


def run_file(
    file: Path,
    names: Sequence[str],
    table: Path,
    reading: Reading,
    output: Path | None,
    on_failure: OnFailure | None,
    overwrite: bool,
    strict: bool,
) -> bool:
    """Gives whether the run counts as a success."""
    document = parse(read_source(file))
    columns = new_columns(file, document, names)
    chosen = [each for each in document.transforms if not names or each.name in names]
    reading = reading_for(table, reading, (d for each in chosen for d in each.data), file.parent)
    with (
        source(table, output) as path,
        standard_output() as out,
        progress_bar(to_file=bool(output)) as bar,
    ):
        try:
            summary = apply_to_table(
                columns,
                path,
                output or out,
                reading,
                replace_file=True,
                replace_columns=overwrite,
                on_failure=on_failure,
                progress=bar,
            )
        except ColumnExists as error:
            raise LikesoError(f"{error} Rename the transform, or give --overwrite.") from None
    if summary.note:
        say(summary.note)
    tallies = list(zip(columns, summary.columns, strict=True))
    for _, tally in tallies:
        _report(tally)
    failed = any(tally.failed.count and not column.may_fail for column, tally in tallies)
    doubted = any(tally.doubted.count for _, tally in tallies)
    if doubted:
        say("Add such a row as an @example, or trust the program with `@allow unfamiliar-input`.")
    if failed and on_failure is None:
        say("Correct the program, or say with --on-failure what to do with such rows.")
    return not (strict and doubted) and (on_failure is not None or not (failed or doubted))


def _report(tally: Tally) -> None:
    if tally.failed.count:
        heading = f"{tally.name} fails on {counted(tally.failed.count, 'row')}:"
        list_rows(heading, tally.failed, lambda found: f"({found.reason})")
    if tally.doubted.count:
        rows = counted(tally.doubted.count, "row")
        list_rows(
            f"{tally.name} is not to be trusted on {rows}, and gives no value there:",
            tally.doubted,
            lambda found: f"(it would be {shown(found.output)}, but {found.reason})",
        )
    if tally.kept:
        cells = counted(tally.kept, "old cell")
        say(f"{tally.name} keeps {cells} that it has no value for. See --on-failure.")
