"""A job's real rows, from `@input` and `@data`: all of them, or a sample to learn on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.profiles import Profile, profiles
from likeso.analysis.jobs.report import Origin, Remark
from likeso.analysis.jobs.table_remarks import remarks
from likeso.language.tree import Row
from likeso.rows import is_blank

# A usual program runs this many rows in a few milliseconds.
_CHUNK_ROWS = 1_000


class Chunk(NamedTuple):
    """Some distinct rows of one table, or one `@input`."""

    data: int | None
    rows: Sequence[Row]
    counts: Sequence[int]
    numbers: Sequence[int]

    def origin(self, index: int) -> Origin:
        return Origin(self.data, self.numbers[index])


@dataclass
class Sample:
    counts: Counter[Row] = field(default_factory=Counter)
    """How many real rows each row stands for."""
    origins: dict[Row, Origin] = field(default_factory=dict)

    def add(self, row: Row, origin: Origin, count: int) -> None:
        self.counts[row] += count
        self.origins.setdefault(row, origin)


class RealRows:
    def __init__(self, job: Job) -> None:
        read = list(enumerate(profiles(job.data, job.parameters)))
        self._inputs = [Chunk(None, [row], [1], [at]) for at, row in enumerate(job.inputs)]
        self._tables = {at: table for at, table in read if isinstance(table, Profile)}
        tables = self._tables.values()
        self.remarks: tuple[Remark, ...] = tuple(
            each for at, table in read for each in remarks(at, job.data[at], table, job.parameters)
        )
        self.total = len(job.inputs) + sum(table.total for table in tables)
        self.blank = sum(map(is_blank, job.inputs)) + sum(table.blank for table in tables)
        self.is_sampled = any(len(table.sample) < len(table.rows) for table in tables)

    def every(self) -> Iterator[Chunk]:
        yield from self._inputs
        for data, table in self._tables.items():
            for start in range(0, len(table.rows), _CHUNK_ROWS):
                part = slice(start, start + _CHUNK_ROWS)
                yield Chunk(data, table.rows[part], table.counts[part], table.numbers[part])

    def sampled(self) -> Iterator[Chunk]:
        """Where the tables are small, these are all rows."""
        yield from self._inputs
        for data, table in self._tables.items():
            rows = [table.rows[at] for at in table.sample]
            numbers = [table.numbers[at] for at in table.sample]
            yield Chunk(data, rows, list(table.sample.values()), numbers)

    def sample(self) -> Sample:
        sample = Sample()
        for chunk in self.sampled():
            for at, row in enumerate(chunk.rows):
                sample.add(row, chunk.origin(at), chunk.counts[at])
        return sample
