"""Apply to Table: fills a table as `likeso run` does, and says what is still in doubt."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from likeso.analysis.grid.replies import Applied, Confirmation
from likeso.analysis.jobs.job import DataFile
from likeso.language.messages import counted, printable, quoted
from likeso.language.parser import parse
from likeso.workers import tell

if TYPE_CHECKING:
    from likeso.filling import Summary


def apply(
    path: Path,
    text: str,
    transforms: Sequence[str],
    table: DataFile,
    target: Path,
    confirmed: Collection[str],
) -> Applied:
    """`text` is the file at `path`, with its programs written. It `tell`s its progress."""
    # The server imports this module only to name this function to a worker.
    from likeso.filling import ColumnExists, OutputExists, apply_to_table, new_columns

    assert table.path
    name = printable(target.name)
    tell(0.0)  # From now on, a cancelled call is given the time to remove its draft.
    try:
        summary = apply_to_table(
            new_columns(path, parse(text), transforms),
            table.path,
            target,
            table.reading,
            replace_file="file" in confirmed,
            replace_columns="columns" in confirmed,
            progress=tell,
        )
    except OutputExists:
        return Applied(Confirmation("file", f"{name} is there already. Replace it?"))
    except ColumnExists as error:
        question = f"In {name}, replace each column that has the name of a new one?"
        return Applied(Confirmation("columns", f"{printable(str(error))} {question}"))
    message = f"Wrote {counted(summary.rows, 'row')} to {name}."
    return Applied(message=message, doubts=list(_findings(summary)))


def _findings(summary: "Summary") -> Iterator[str]:
    for tally in summary.columns:
        for found, what in (tally.failed, "failed"), (tally.doubted, "is in doubt"):
            if found.count:
                first = found.first[0]
                yield (
                    f"{quoted(tally.name)} {what} in {counted(found.count, 'row')},"
                    f" and has no value there. Row {first.number}: {printable(first.reason)}."
                )
