"""Code actions."""

from lsprotocol import types

from likeso.analysis.assists.menu import actions
from likeso.analysis.assists.menu.action import Action, MorePrograms, SelectAnswer
from likeso.language.document import Block
from likeso_server.diagnostics import translated
from likeso_server.features.commands import APPLY, MORE, SELECT
from likeso_server.files import OpenFile
from likeso_server.server import Server

_FIX, _REWRITE = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite


def register(server: Server) -> None:
    kinds = types.CodeActionOptions(code_action_kinds=[_FIX, _REWRITE])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(code_actions)


async def code_actions(
    ls: Server, params: types.CodeActionParams
) -> list[types.CodeAction] | list[types.Command]:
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
    found = [each for each in actions(document, block, analysed, selected) if _kind(each) in kinds]
    if ls.can("text_document.code_action.code_action_literal_support"):
        return [_action(ls, file, block, each) for each in found]
    return [command for each in found if (command := _as_command(ls, file, block, each))]


def _is_under(kind: str, wanted: str) -> bool:
    return not wanted or kind == wanted or kind.startswith(wanted + ".")


def _kind(action: Action) -> types.CodeActionKind:
    return _FIX if action.fixes else _REWRITE


def _action(ls: Server, file: OpenFile, block: Block, action: Action) -> types.CodeAction:
    fixed = (each.placed(block.offset, file.positions.lines) for each in action.fixes)
    return types.CodeAction(
        title=action.title,
        kind=_kind(action),
        diagnostics=[translated(each, file.positions) for each in fixed] or None,
        is_preferred=action.preferred or None,
        edit=ls.workspace_edit(file, action.edits) if action.edits else None,
        command=_follow_up(ls, file, block, action),
    )


def _follow_up(ls: Server, file: OpenFile, block: Block, action: Action) -> types.Command | None:
    name = block.transform.name
    match action.then:
        case MorePrograms(output):
            return types.Command(
                title=action.title, command=MORE, arguments=[file.uri, name, output]
            )
        case SelectAnswer(row, output) if ls.can("window.show_document.support"):
            arguments = [file.uri, name, list(row), output]
            return types.Command(title=action.title, command=SELECT, arguments=arguments)
    return None


def _as_command(ls: Server, file: OpenFile, block: Block, action: Action) -> types.Command | None:
    """For a client that knows no code actions with edits. It must be able to apply one."""
    if not action.edits:
        return _follow_up(ls, file, block, action)
    if not ls.can("workspace.apply_edit"):
        return None
    arguments = [file.uri, file.version, ls.workspace_edit(file, action.edits)]
    return types.Command(title=action.title, command=APPLY, arguments=arguments)
