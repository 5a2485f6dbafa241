"""What `likeso run` does: applies a file's transforms to a table, and says how it went."""

from collections.abc import Sequence
from pathlib import Path

from likeso.cli.streams import source, standard_output
from likeso.cli.terminal import list_rows, progress_bar, say
from likeso.errors import LikesoError
from likeso.filling import ColumnExists, OnFailure, Tally, apply_to_table, new_columns
from likeso.filling.wording import shown
from likeso.language.loading import read_source
from likeso.language.messages import counted
from likeso.language.parser import parse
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
    columns = new_columns(file, parse(read_source(file)), names)
    with source(table) as path, standard_output() as out, progress_bar(to_file=bool(output)) as bar:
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
    successes = [
        _report(tally, handled=column.may_fail or on_failure is not None, strict=strict)
        for column, tally in zip(columns, summary.columns, strict=True)
    ]
    return all(successes)


def _report(tally: Tally, *, handled: bool, strict: bool) -> bool:
    unhandled = tally.failed.count > 0 and not handled
    if tally.failed.count:
        heading = f"{tally.name} fails on {counted(tally.failed.count, 'row')}:"
        list_rows(heading, tally.failed, lambda found: f"({found.reason})")
    if unhandled:
        say("Correct the program, or say with --on-failure what to do with such rows.")
    if tally.doubted.count:
        heading = f"{tally.name} meets {counted(tally.doubted.count, 'row')} unlike every example:"
        list_rows(heading, tally.doubted, lambda found: f"-> {shown(found.output)}")
    return not (unhandled or (strict and tally.doubted.count))
