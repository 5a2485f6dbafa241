"""A table in the worker's memory, with what has been found out about its rows."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import compress, count

from cachetools import LRUCache

from likeso.analysis.grid.cells import Evaluator, differs
from likeso.analysis.grid.plan import Change, Formula
from likeso.analysis.jobs.job import DataFile
from likeso.language.tree import Row
from likeso.tables import TableError, UnknownColumn, read_table

DOUBTFUL, FAILED, DIFFERS = 1, 2, 1
"""A row's marks: the first two under a `Formula`, and the last under a `Change`."""
_MARKS = {"doubtful": DOUBTFUL, "failed": FAILED, "unmet": FAILED}
# Rows that are looked at in one go: a few milliseconds of work, in which equal rows run once.
_STEP_ROWS = 1024
# A scan takes a byte for each row. This is room for the outputs and alternatives of a wide grid.
_SCANS_KEPT = 256


class Scan:
    """A mark for each row, found step by step so that the worker can answer in between."""

    def __init__(self, total: int, mark: Callable[[Row], int] | None) -> None:
        """Without `mark`, no row has one."""
        self.marks, self._mark = bytearray(total), mark
        self.done = 0 if mark else total

    @property
    def is_finished(self) -> bool:
        return self.done == len(self.marks)

    def add(self, rows: Sequence[Row]) -> None:
        assert self._mark
        found = {row: self._mark(row) for row in set(rows)}
        self.marks[self.done : self.done + len(rows)] = bytes(map(found.__getitem__, rows))
        self.done += len(rows)


class HeldTable:
    def __init__(self, names: Sequence[str], numbers: Sequence[int], rows: Sequence[Row]) -> None:
        self.numbers, self.rows = numbers, rows
        self._places = {name: place for place, name in enumerate(names)}
        self._scans: LRUCache[Formula | Change, Scan] = LRUCache(_SCANS_KEPT)
        self._found: dict[tuple[tuple[str, ...], Row], int | None] = {}

    def cells(self, names: Sequence[str], rows: Sequence[Row]) -> Sequence[Row]:
        """Some columns of some rows. A column that the table lacks has no values."""
        places = list(map(self._places.get, names))
        if places == list(range(len(self._places))):
            return rows
        columns = ([None if at is None else row[at] for row in rows] for at in places)
        return list(zip(*columns, strict=True))

    def find(self, names: tuple[str, ...], wanted: Iterable[Row]) -> list[int | None]:
        """Where each row first stands, if it does."""
        keys = [(names, row) for row in wanted]
        missing = {row for _, row in keys if (names, row) not in self._found}
        for start in range(0, len(self.rows), _STEP_ROWS):
            if not missing:
                break
            rows = self.cells(names, self.rows[start : start + _STEP_ROWS])
            for index in compress(count(), map(missing.__contains__, rows)):
                missing.remove(rows[index])
                self._found[names, rows[index]] = start + index
        self._found.update(((names, row), None) for row in missing)
        return [self._found[key] for key in keys]

    def scan(self, test: Formula | Change) -> Scan:
        if test not in self._scans:
            self._scans[test] = Scan(len(self.rows), _marking(test))
        return self._scans[test]

    def advance(self, scan: Scan, names: Sequence[str]) -> None:
        scan.add(self.cells(names, self.rows[scan.done : scan.done + _STEP_ROWS]))


def _marking(test: Formula | Change) -> Callable[[Row], int] | None:
    if isinstance(test, Change):
        return None if test.old == test.new else partial(differs, test)
    cell = Evaluator(test).cell
    return (lambda row: _MARKS.get(cell(row)[0], 0)) if test.program else None


@lru_cache(maxsize=2)
def held(rows: DataFile | tuple[Row, ...], names: tuple[str, ...]) -> HeldTable:
    """What cannot be read is left out. The transform's own diagnostics say why."""
    if not isinstance(rows, DataFile):
        return HeldTable(names, range(1, len(rows) + 1), rows)
    wanted = list(names)
    while rows.path and wanted:
        try:
            table = read_table(rows.path, wanted, rows.reading)
        except UnknownColumn as error:
            wanted.remove(error.name)
        except TableError:
            break
        else:
            return HeldTable(wanted, table.numbers, table.rows)
    return HeldTable((), (), ())
