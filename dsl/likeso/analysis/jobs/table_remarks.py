"""Says why a table cannot be used, or what was guessed about it, and what might mend that."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path, PurePath

from likeso.analysis.jobs.job import DataFile
from likeso.analysis.jobs.profiles import Profile
from likeso.analysis.jobs.report import Remark
from likeso.analysis.table_files import header, tables_in
from likeso.analysis.wording import clipped
from likeso.language.messages import printable, quoted
from likeso.language.printer import show_value
from likeso.tables import MissingTable, TableError, UnknownColumn
from likeso.tables.header import matching

_MOST_SUGGESTED = 3
# The tables that are opened in search of one that has moved.
_MOST_OPENED = 10


def remarks(
    index: int, file: DataFile, table: Profile | TableError, parameters: tuple[str, ...]
) -> Iterator[Remark]:
    name = f"`{clipped(file.written)}`"
    match table:
        case Profile():
            for option, value in table.guessed.items():
                written = f"{option} = {show_value(value)}"
                message = (
                    f"{name} is read with the {option} {quoted(value)}, which is a guess."
                    f" To be sure, write `, {printable(written)}` after the path."
                )
                yield Remark("guessed-reading", message, index, suggestions=(written,))
        case MissingTable() if file.path is None:
            message = f"This file is not saved yet, so {name} cannot be found. Save it beside that."
            yield Remark("missing-data", message, index)
        case MissingTable():
            message = (
                f"There is no file {name}, so no row of the table is checked."
                " Its path counts from this file."
            )
            yield Remark("missing-data", message, index, suggestions=_tables(file, parameters))
        case UnknownColumn():
            # A table without a header has values where its names should be.
            discreet = f"{name} has no column {quoted(table.name)}."
            at, others = parameters.index(table.name), _columns(file, parameters, table.name)
            yield Remark("unknown-name", printable(str(table)), index, at, discreet, others)
        case _:
            discreet = f"{name} cannot be read as a table. `likeso check` at a terminal says why."
            message = str(table).replace("give --encoding", "give `@data` its `encoding`")
            yield Remark("bad-data", printable(message), index, None, discreet)


def _tables(file: DataFile, parameters: tuple[str, ...]) -> tuple[str, ...]:
    """Tables near the missing one that have its columns, the most alike in name first."""
    assert file.path
    parent = PurePath(file.written).parent
    nearby = {(parent / each).as_posix(): file.path.parent / each for each in _near(file.path)}
    by_likeness = _closest(file.written, list(nearby), _MOST_OPENED)
    fitting = []
    for written in by_likeness:
        names = header(file._replace(path=nearby[written]), parameters)
        if all(matching(names, each) for each in parameters):
            fitting.append(written)
    return tuple(fitting[:_MOST_SUGGESTED])


def _near(missing: Path) -> Iterator[PurePath]:
    """The tables in its folder, and those of its name one folder up or down."""
    listed = tables_in(missing.parent)
    yield from map(PurePath, listed.tables)
    for folder in "..", *listed.folders:
        with suppress(OSError, ValueError):
            if (missing.parent / folder / missing.name).is_file():
                yield PurePath(folder, missing.name)


def _columns(file: DataFile, parameters: tuple[str, ...], unknown: str) -> tuple[str, ...]:
    names = header(file, parameters)
    taken = {at for each in parameters for at in matching(names, each)}
    free = [name for at, name in enumerate(names) if at not in taken]
    return tuple(_closest(unknown, free, _MOST_SUGGESTED))


def _closest(wanted: str, names: Sequence[str], count: int) -> list[str]:
    folded = {name.casefold(): name for name in names}
    return [folded[each] for each in get_close_matches(wanted.casefold(), folded, count, cutoff=0)]
