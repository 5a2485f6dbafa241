"""The two commands. Both reach the user by standard requests, so clients need no code for them."""

from dataclasses import replace

from lsprotocol import types

from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.assists import actions, edits, summary
from likeso.analysis.jobs import run
from likeso.analysis.jobs.job import Job
from likeso.analysis.jobs.report import Alternative
from likeso.analysis.jobs.search import PAGE
from likeso.language.formatter import line_ending
from likeso.language.printer import PLAIN_NAME
from likeso_server.files import OpenFile
from likeso_server.pool import Failed
from likeso_server.scheduler import time_limit
from likeso_server.server import Server

MORE, PREVIEW = "likeso.more", "likeso.preview"
_GONE = "That transform has changed in the meantime. Try again."
_LONGEST_FILE_NAME = 50


def register(server: Server) -> None:
    server.command(MORE)(more)
    server.command(PREVIEW)(preview)


async def _reported(ls: Server, uri: str, name: str) -> AnalysedTransform | None:
    if not (file := ls.files.get(uri)):
        return None
    await file.until(lambda: not ((found := file.analysis.named(name)) and found[1].is_pending))
    found = file.analysis.named(name)
    return found and found[1]


async def more(ls: Server, uri: str, name: str) -> list[str]:
    """Gives the new programs' source. They join the code actions, and the user may pick one now."""
    analysed = await _reported(ls, uri, name)
    if not (analysed and (job := analysed.job) and (report := analysed.report)):
        ls.say(_GONE)
        return []
    wanted = len(report.alternatives) + PAGE
    try:
        found = await ls.pool.run(time_limit(job), run.alternatives, job, wanted)
    except Failed:
        ls.say("The search for more programs was stopped.", types.MessageType.Warning)
        return []
    new = found[len(report.alternatives) :]
    if file := ls.files.get(uri):
        file.analysis.record(
            job, replace(report, alternatives=found, exhausted=len(found) < wanted)
        )
        if new:
            ls.tasks.start(_offer(ls, file, name, job, found, len(new)))
        else:
            ls.say("No other program fits these examples.")
    return [str(each.program) for each in new]


async def _offer(
    ls: Server, file: OpenFile, name: str, job: Job, offered: tuple[Alternative, ...], new: int
) -> None:
    titled = dict(list(actions.titled(offered).items())[-new:])
    choices = [types.MessageActionItem(title) for title in titled]
    question = types.ShowMessageRequestParams(
        types.MessageType.Info, "More programs that fit the examples:", choices
    )
    picked = await ls.window_show_message_request_async(question)
    if not (picked and picked.title in titled):
        return
    found = file.analysis.named(name)
    if file.is_closed or not found or found[1].job != job:
        ls.say(_GONE)
        return
    change = edits.use_program(found[0], titled[picked.title].body, line_ending(file.text))
    edit = ls.workspace_edit(file, change)
    await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, "Use a program"))


async def preview(ls: Server, uri: str, name: str) -> str | None:
    """Gives the address of the file that it has written."""
    if not (analysed := await _reported(ls, uri, name)):
        ls.say(_GONE)
        return None
    stem = "_".join(PLAIN_NAME.findall(name))[:_LONGEST_FILE_NAME]
    path = ls.scratch() / f"preview-{stem}.txt"
    path.write_text(summary.preview(analysed), encoding="utf-8")
    if ls.can("window.show_document.support"):
        ls.window_show_document(types.ShowDocumentParams(path.as_uri(), take_focus=True))
    else:
        ls.say(f"The preview is in {path}")
    return path.as_uri()
