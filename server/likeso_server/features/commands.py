"""The commands behind code actions. They use standard requests, so clients need no code."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from lsprotocol import types

from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists import edits
from likeso.analysis.assists.menu.programs import titled
from likeso.analysis.jobs import run
from likeso.analysis.jobs.report import Alternative
from likeso.language.formatter import line_ending
from likeso.language.tree import Span
from likeso_server.files import OpenFile
from likeso_server.pool import Failed
from likeso_server.server import Server

MORE, SELECT, APPLY = "likeso.more", "likeso.selectAnswer", "likeso.apply"
# How many more programs are drawn at a time.
_PAGE = 6
# A client may run an action's command before it has sent the text with the action's edit.
_EDIT_SECONDS = 3.0
_GONE = "That transform has changed in the meantime. Try again."


def register(server: Server) -> None:
    server.command(MORE)(more)
    server.command(SELECT)(select_answer)
    server.command(APPLY)(apply)


def _named(file: OpenFile, name: str) -> AnalysedTransform | None:
    found = file.analysis.named(name)
    return found[1] if found else None


async def fetch_more(
    ls: Server, uri: str, name: str, output: int
) -> tuple[Alternative, ...] | None:
    """Adds further programs for an output to its report, and gives them. `None` if it cannot."""
    if not (file := ls.files.get(uri)):
        return None
    await file.until(lambda: not ((it := _named(file, name)) and (it.is_pending or it.is_checking)))
    analysed = _named(file, name)
    if not (analysed and (job := analysed.job) and (report := analysed.report)):
        return None
    if not 0 <= output < len(outputs := list(report.outputs)):
        return None
    known = len(outputs[output].alternatives)
    try:
        found = await ls.scheduler.call(run.alternatives, job, output, known + _PAGE)
    except Failed:
        return None
    is_exhausted = len(found) < known + _PAGE
    outputs[output] = replace(outputs[output], alternatives=found, exhausted=is_exhausted)
    return (
        found[known:]
        if file.analysis.record(job, replace(report, outputs=tuple(outputs)))
        else None
    )


async def more(ls: Server, uri: str, name: str, *which: int) -> list[str]:
    """Gives the new programs' source. They join the code actions, and the user may pick one now."""
    output = int(which[0]) if which else 0
    new = await fetch_more(ls, uri, name, output)
    if new is None:
        ls.say("The search for more programs was stopped. Try again.", types.MessageType.Warning)
    elif not new:
        ls.say("No other program fits these examples.")
    elif ls.can("workspace.apply_edit"):
        ls.tasks.start(_offer(ls, ls.files[uri], name, output, len(new)))
    else:
        ls.say("There are more programs among the code actions now.")
    return [str(each.program) for each in new or ()]


async def _offer(ls: Server, file: OpenFile, name: str, output: int, new: int) -> None:
    if not (analysed := _named(file, name)):
        return
    offered = titled(analysed, output, analysed.outputs[output].alternatives)
    choices = [types.MessageActionItem(title) for title in list(offered)[-new:]]
    question = types.ShowMessageRequestParams(
        types.MessageType.Info, "More programs that fit the examples:", choices
    )
    picked = await ls.window_show_message_request_async(question)
    if not (picked and picked.title in offered):
        return
    found = file.analysis.named(name)
    if file.is_closed or not found or found[1].job != analysed.job:
        ls.say(_GONE)
        return
    change = edits.choose(found[0], analysed, output, offered[picked.title], line_ending(file.text))
    edit = ls.workspace_edit(file, change)
    await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, "Use a program"))


async def select_answer(
    ls: Server, uri: str, name: str, row: list[str | None], output: int
) -> None:
    """Selects the text of an output in the row's example, so that typing replaces it."""
    if not (file := ls.files.get(uri)):
        return

    def answer() -> Span | None:
        if found := file.analysis.named(name):
            for each in found[0].transform.labelled:
                if list(each.row) == row and 0 <= output < len(each.output_spans):
                    start, end = found[0].at(each.output_spans[output])
                    return Span(start + 1, end - 1)
        return None

    with suppress(TimeoutError):
        await asyncio.wait_for(file.until(answer), _EDIT_SECONDS)
    if span := answer():
        selection = file.positions.range(span)
        ls.window_show_document(types.ShowDocumentParams(uri, take_focus=True, selection=selection))


def apply(ls: Server, uri: str, version: int, edit: types.WorkspaceEdit) -> None:
    """A code action, for a client that knows only commands."""
    if (file := ls.files.get(uri)) and file.version == version:
        ls.workspace_apply_edit(types.ApplyWorkspaceEditParams(edit))
    else:
        ls.say(_GONE)
