"""Code actions."""

from lsprotocol import types

from likeso.analysis.assists.actions import Action, actions
from likeso.language.document import Block
from likeso.language.formatter import line_ending
from likeso_server.diagnostics import translated
from likeso_server.features.commands import MORE
from likeso_server.files import OpenFile
from likeso_server.server import Server

_FIX, _REWRITE = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite


def register(server: Server) -> None:
    kinds = types.CodeActionOptions(code_action_kinds=[_FIX, _REWRITE])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(code_actions)


async def code_actions(ls: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    """Waits for the transform's report. After an edit in the meantime, the range means nothing."""
    only = params.context.only
    kinds = [k for k in (_FIX, _REWRITE) if not only or any(_is_under(k, each) for each in only)]
    if not (kinds and (file := ls.files.get(params.text_document.uri))):
        return []
    selected, document = file.positions.span(params.range), file.analysis.document
    if (index := file.analysis.index_in(selected)) is None:
        return []

    def is_stale() -> bool:
        return file.is_closed or file.analysis.document is not document

    await file.until(lambda: is_stale() or not file.analysis.transforms[index].is_pending)
    if is_stale():
        return []
    block, analysed = document.blocks[index], file.analysis.transforms[index]
    found = actions(block, analysed, selected, line_ending(file.text))
    return [_action(ls, file, block, each) for each in found if _kind(each) in kinds]


def _is_under(kind: str, wanted: str) -> bool:
    return not wanted or kind == wanted or kind.startswith(wanted + ".")


def _kind(action: Action) -> types.CodeActionKind:
    return _FIX if action.fixes else _REWRITE


def _action(ls: Server, file: OpenFile, block: Block, action: Action) -> types.CodeAction:
    fixed = [translated(each.moved(block.offset), file.positions) for each in action.fixes]
    more = types.Command(
        title=action.title, command=MORE, arguments=[file.uri, block.transform.name]
    )
    return types.CodeAction(
        title=action.title,
        kind=_kind(action),
        diagnostics=fixed or None,
        is_preferred=action.preferred or None,
        edit=ls.workspace_edit(file, action.edits) if action.edits else None,
        command=None if action.edits else more,
    )
