"""The tables that a file's grid can show, each with the transforms that read it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.grid.replies import Column
from likeso.analysis.jobs.job import DataFile, data_files
from likeso.language.document import Transform
from likeso.language.messages import printable
from likeso.language.tree import Row


@dataclass(frozen=True, kw_only=True)
class Place:
    """What the user is looking at. Whatever is not given, or has gone, is the first of its kind."""

    table: str | None = None
    transform: str | None = None
    output: int = 0


@dataclass
class Table:
    name: str
    rows: DataFile | tuple[Row, ...]
    """A file, or the rows that are written above one transform."""
    transforms: list[AnalysedTransform] = field(default_factory=list)

    def named(self, name: str | None) -> AnalysedTransform | None:
        return next((each for each in self.transforms if each.transform.name == name), None)

    def attended(self, place: Place) -> tuple[AnalysedTransform, int]:
        """The transform and the output at a place."""
        analysed = self.named(place.transform) or self.transforms[0]
        return analysed, place.output if 0 <= place.output < len(analysed.outputs) else 0

    def columns(self) -> tuple[Column, ...]:
        """For each transform, the inputs that are not there yet, and then its outputs."""
        columns: list[Column] = []
        places: dict[str, int] = {}
        for transform in (each.transform for each in self.transforms):
            for name in transform.parameters:
                if name not in places:
                    places[name] = len(columns)
                    columns.append(Column(name))
            inputs = tuple(places[name] for name in transform.parameters)
            outputs = tuple(range(len(columns), len(columns) + len(transform.outputs)))
            columns += (Column(name, transform.name, inputs, outputs) for name in transform.outputs)
        return tuple(columns)


def tables_of(analysis: AnalysedFile) -> list[Table]:
    tables: dict[str, Table] = {}
    for analysed in analysis.transforms:
        transform = analysed.transform
        sources: dict[str, DataFile | tuple[Row, ...]] = {
            name_of(file): file for file in data_files(transform, analysis.folder)
        }
        if transform.unlabelled or not sources:
            sources[f"rows of {printable(transform.name)}"] = _written_rows(transform)
        for name, rows in sources.items():
            table = tables.setdefault(name, Table(name, rows))
            if transform.parameters and not table.named(transform.name):
                table.transforms.append(analysed)
    return [table for table in tables.values() if table.transforms]


def table_at(tables: list[Table], place: Place) -> Table | None:
    named = [table for table in tables if table.name == place.table]
    reading = [table for table in tables if table.named(place.transform)]
    return next(iter(named + reading + tables), None)


def name_of(file: DataFile) -> str:
    """Two `@data` lines with the same name give the same rows."""
    reading = file.reading
    options = {"sheet": reading.sheet, "separator": reading.separator, "in": reading.encoding}
    given = (f"{key} {value}" for key, value in options.items() if value is not None)
    return printable(", ".join([os.path.normpath(file.written), *given]))


def is_same_path(one: Path | None, other: Path) -> bool:
    return one is not None and Path(os.path.normpath(one)) == Path(os.path.normpath(other))


def _written_rows(transform: Transform) -> tuple[Row, ...]:
    in_order = sorted(transform.rows, key=lambda each: each.span)
    return tuple(each.row for each in in_order if len(each.row) == len(transform.parameters))
