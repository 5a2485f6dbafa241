"""Gathers a job's real rows, from `@input` and `@data`."""

from dataclasses import dataclass, field
from functools import lru_cache

from likeso.analysis.jobs.job import DataFile, Job
from likeso.analysis.jobs.report import Fault, Origin
from likeso.analysis.wording import clipped
from likeso.language.messages import printable, quoted
from likeso.language.tree import Row
from likeso.tables import DataRow, MissingTable, TableError, UnknownColumn, read_columns


@dataclass
class Rows:
    every: list[Row] = field(default_factory=list)
    """In order, with duplicates."""
    origins: dict[Row, Origin] = field(default_factory=dict)
    """Each distinct row, and where it first stands."""
    faults: list[Fault] = field(default_factory=list)

    def add(self, data: int | None, rows: list[DataRow]) -> None:
        for number, cells in rows:
            self.every.append(cells)
            if cells not in self.origins:
                self.origins[cells] = Origin(data, number)


def real_rows(job: Job) -> Rows:
    rows = Rows()
    rows.add(None, [DataRow(*each) for each in enumerate(job.inputs)])
    for index, file in enumerate(job.data):
        name = f"`{clipped(file.written)}`"
        try:
            rows.add(index, _read(file, job.parameters))
        except MissingTable:
            why = f"There is no file {name}" if file.path else "This file is not saved yet"
            message = f"{why}, so no row of the table is checked. Its path counts from this file."
            rows.faults.append(Fault("missing-data", message, index))
        except UnknownColumn as error:
            # A table without a header has values where its names should be.
            discreet = f"{name} has no column {quoted(error.name)}."
            parameter = job.parameters.index(error.name)
            rows.faults.append(
                Fault("unknown-name", printable(str(error)), index, parameter, discreet)
            )
        except TableError as error:
            discreet = f"{name} cannot be read as a table. `likeso check` at a terminal says why."
            rows.faults.append(Fault("bad-data", printable(str(error)), index, None, discreet))
    return rows


# A transform gets a new job at each edit, and its table seldom changes.
@lru_cache(maxsize=2)
def _read(file: DataFile, names: tuple[str, ...]) -> list[DataRow]:
    if file.is_remote:
        raise TableError("`@data` takes a local file, not an address. Download the table first.")
    if file.path is None:
        raise MissingTable
    return read_columns(file.path, names)
