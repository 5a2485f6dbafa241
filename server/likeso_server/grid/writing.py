"""The requests that change a grid's file, or write its table."""

from dataclasses import replace

from lsprotocol import types

from likeso.analysis.assists.edits import difference
from likeso.analysis.grid import apply_to_table, edits
from likeso.analysis.grid.choices import offers
from likeso.analysis.grid.overview import open_doubts
from likeso.analysis.grid.replies import Applied
from likeso.analysis.grid.tables import Table, table_at, tables_of
from likeso.analysis.jobs.job import DataFile
from likeso.errors import LikesoError
from likeso_server.files import OpenFile
from likeso_server.grid import params
from likeso_server.grid.reading import open_file, path_of, shown_table
from likeso_server.server import Server


def _edit(ls: Server, file: OpenFile, text: str) -> types.WorkspaceEdit:
    return ls.workspace_edit(file, difference(file.text, text))


async def set_examples(ls: Server, given: params.SetExamples) -> types.WorkspaceEdit:
    file = open_file(ls, given.uri)
    return _edit(ls, file, edits.set_examples(file.analysis.document, given.examples))


async def add_column(ls: Server, given: params.AddColumn) -> dict[str, object]:
    file, path = open_file(ls, given.uri), path_of(given.source)
    text, name = edits.add_column(file.analysis, path, given.sheet, given.inputs, given.outputs)
    return {"transform": name, "edit": _edit(ls, file, text)}


async def choose(ls: Server, given: params.Choose) -> types.WorkspaceEdit:
    file = open_file(ls, given.uri)
    for offer in offers(shown_table(file, given), given):
        if offer.view == given.view:
            return _edit(ls, file, edits.choose(file.analysis.document, offer))
    raise LikesoError(edits.CHANGED)


async def _learned(file: OpenFile, at: params.At) -> Table:
    """The table, once all its rows are checked: until then, a program may yet change."""

    def is_learned() -> bool:
        table = table_at(tables_of(file.analysis), at)
        return not (table and any(each.is_pending or each.is_checking for each in table.transforms))

    await file.until(is_learned)
    return shown_table(file, at)


async def write_programs(ls: Server, given: params.At) -> types.WorkspaceEdit:
    table = await _learned(file := open_file(ls, given.uri), given)
    return _edit(ls, file, edits.write_programs(file.analysis.document, table))


async def apply(ls: Server, given: params.Apply) -> Applied:
    table = await _learned(file := open_file(ls, given.uri), given)
    if not (isinstance(table.rows, DataFile) and table.rows.path):
        raise LikesoError('There is no table to write. Name one: @data "table.csv"')
    text = edits.write_programs(file.analysis.document, table)
    names = [each.transform.name for each in table.transforms]
    work = path_of(file.uri), text, names, table.rows, path_of(given.target), given.confirmed
    shown = 0

    def report(progress: object) -> None:
        if given.workDoneToken is not None:
            ls.progress(types.ProgressParams(given.workDoneToken, progress))

    def advance(share: float) -> None:
        nonlocal shown
        if shown < (percent := int(share * 100)) <= 100:
            shown = percent
            report(types.WorkDoneProgressReport(message=f"{percent}%", percentage=percent))

    report(types.WorkDoneProgressBegin("Writing the table", percentage=0))
    try:
        applied = await ls.pool.run(None, apply_to_table.apply, *work, on_progress=advance)
    finally:
        shown = 100  # A worker that is being stopped may still tell of its progress.
        report(types.WorkDoneProgressEnd())
    return replace(applied, doubts=[*applied.doubts, *open_doubts(table)])
