"""The requests that show a grid."""

from dataclasses import replace
from pathlib import Path
from time import monotonic

from likeso.analysis.grid import from_table, overview, pieces, views
from likeso.analysis.grid.edits import CHANGED
from likeso.analysis.grid.from_reports import plan_of
from likeso.analysis.grid.plan import Counts, Plan
from likeso.analysis.grid.replies import Grid, Page, Trace
from likeso.analysis.grid.tables import Table, table_at, tables_of
from likeso.errors import LikesoError
from likeso_server.features.commands import fetch_more
from likeso_server.files import OpenFile, local_path
from likeso_server.grid import params
from likeso_server.server import Server

# While rows are being counted, a client hears of the counts this often.
_NEWS_SECONDS = 0.5
# Far more than the first rows of a table take, even in a large workbook.
_GLANCE_SECONDS = 120.0


def open_file(ls: Server, uri: str) -> OpenFile:
    if file := ls.files.get(uri):
        return file
    raise LikesoError("The .likeso file of this grid is not open.")


def path_of(uri: str) -> Path:
    if path := local_path(uri):
        return path
    raise LikesoError("likeso reads and writes only files on this computer.")


def shown_table(file: OpenFile, at: params.At) -> Table:
    if found := table_at(tables_of(file.analysis), at):
        return found
    raise LikesoError(CHANGED)


def _plan(ls: Server, file: OpenFile, at: params.At) -> Plan | None:
    found = table_at(tables_of(file.analysis), at)
    return plan_of(found, at, ls.grids.memory(file).history) if found else None


async def table(ls: Server, given: params.OfTable) -> dict[str, object]:
    paths = {local_path(uri): file.text for uri, file in ls.files.items()}
    texts = {path: text for path, text in paths.items() if path}
    found = await ls.pool.run(_GLANCE_SECONDS, from_table.start, path_of(given.uri), texts)
    return {"file": found.file.as_uri(), "transform": found.transform, "sheets": found.sheets}


async def grid(ls: Server, given: params.Watch) -> Grid:
    """Waits until the grid is not the one that the client has seen."""
    due = monotonic() + _NEWS_SECONDS
    with ls.grids.in_use():
        while True:
            file = open_file(ls, given.uri)
            revision = _revision(file)
            found, is_counting = await _grid(ls, file, given)
            if revision != _revision(file):
                continue
            is_same_edition = (given.seen or "").startswith(f"{found.edition}:")
            if is_counting and is_same_edition and monotonic() < due:
                continue
            if found.stamp != given.seen:
                return found
            if not is_counting:
                await file.until(lambda: revision != _revision(file))  # noqa: B023


def _revision(file: OpenFile) -> object:
    """It changes with the text, with a table on disk, and with each report."""
    return file.version, tuple(file.analysis.transforms)


async def _grid(ls: Server, file: OpenFile, at: params.At) -> tuple[Grid, bool]:
    """The grid as it is now, and whether there are more rows to count."""
    version, memory, tables = file.version, ls.grids.memory(file), tables_of(file.analysis)
    if not (shown := table_at(tables, at)):
        return replace(overview.NOTHING, stamp=str(version), version=version), False
    plan, is_counting = plan_of(shown, at, memory.history), False
    if any(each.is_pending for each in shown.transforms):
        counts = memory.counts.get(shown.name, Counts())._replace(choices=())
    else:
        counts = await ls.grids.run(plan, views.count_more, plan, background=True)
        memory.counts[shown.name] = counts
        is_counting = not counts.is_checked or len(counts.choices) < len(plan.choices)
    found = replace(overview.overview(shown, at, counts), tables=[each.name for each in tables])
    edition = f"{hash((version, plan)):x}"
    stamp = f"{edition}:{hash(repr(found)):x}"
    return replace(found, stamp=stamp, edition=edition, version=version), is_counting


async def rows(ls: Server, given: params.Rows) -> Page:
    if not (plan := _plan(ls, open_file(ls, given.uri), given)):
        return Page(0, [])
    return await ls.grids.run(plan, views.page, plan, given.view, given.start, given.count)


async def trace(ls: Server, given: params.OfCell) -> Trace:
    plan = _plan(ls, open_file(ls, given.uri), given)
    output = plan.output_at(given.column) if plan else None
    program = output.formula.program if output and not output.is_stale else None
    if not (plan and program and len(program.parameters) == len(given.inputs)):
        return Trace([], [])
    return await ls.grids.run(plan, pieces.traced, program, given.inputs)


async def more(ls: Server, given: params.At) -> None:
    file = open_file(ls, given.uri)
    analysed, output = shown_table(file, given).attended(given)
    await fetch_more(ls, given.uri, analysed.transform.name, output)
    file.wake()
