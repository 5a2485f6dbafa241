"""Completion, signature help, formatting and rename."""

from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from likeso.analysis.assists import completion, edits, names
from likeso.errors import LikesoError
from likeso_server.pool import Failed
from likeso_server.server import Server

_KINDS = {
    "keyword": types.CompletionItemKind.Keyword,
    "operator": types.CompletionItemKind.Function,
    "class": types.CompletionItemKind.Class,
    "parameter": types.CompletionItemKind.Variable,
    "column": types.CompletionItemKind.Field,
    "code": types.CompletionItemKind.EnumMember,
}
_HEADER_SECONDS = 10.0


def register(server: Server) -> None:
    triggers = types.CompletionOptions(trigger_characters=["@", "(", "`"])
    server.feature(types.TEXT_DOCUMENT_COMPLETION, triggers)(complete)
    in_calls = types.SignatureHelpOptions(trigger_characters=["(", ","])
    server.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, in_calls)(signature_help)
    server.feature(types.TEXT_DOCUMENT_FORMATTING)(format_)
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME)(rename)


def _markdown(text: str) -> types.MarkupContent | None:
    return types.MarkupContent(types.MarkupKind.Markdown, text) if text else None


async def complete(ls: Server, params: types.CompletionParams) -> types.CompletionList | None:
    if not (file := ls.files.get(params.text_document.uri)):
        return None
    offset = file.positions.offset(params.position)
    found = completion.completions(file.analysis.document, offset, file.analysis.folder)
    items, replaces = list(found.items), file.positions.range(found.replaces)
    if found.tables:
        with suppress(Failed):
            items += await ls.pool.run(_HEADER_SECONDS, completion.columns, found.tables)
    return types.CompletionList(
        is_incomplete=False,
        items=[
            types.CompletionItem(
                label=item.text,
                kind=_KINDS[item.kind],
                detail=item.detail or None,
                documentation=_markdown(item.help),
                sort_text=f"{index:04}",
                filter_text=item.text if found.in_backticks else item.text.strip("`"),
                text_edit=types.TextEdit(replaces, item.text),
            )
            for index, item in enumerate(items)
        ],
    )


def signature_help(ls: Server, params: types.SignatureHelpParams) -> types.SignatureHelp | None:
    if not (file := ls.files.get(params.text_document.uri)):
        return None
    found = completion.signature_at(file.analysis.document, file.positions.offset(params.position))
    if found is None:
        return None
    parameters = [types.ParameterInformation(label) for label in found.parameters]
    signature = types.SignatureInformation(found.label, _markdown(found.help), parameters)
    return types.SignatureHelp([signature], active_signature=0, active_parameter=found.active)


def format_(ls: Server, params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    file = ls.files.get(params.text_document.uri)
    return file.text_edits(edits.formatting(file.text)) if file else None


def prepare_rename(ls: Server, params: types.PrepareRenameParams) -> types.Range | None:
    if not (file := ls.files.get(params.text_document.uri)):
        return None
    found = names.name_at(file.analysis.document, file.positions.offset(params.position))
    return file.positions.range(found[2]) if found else None


def rename(ls: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (file := ls.files.get(params.text_document.uri)):
        return None
    offset = file.positions.offset(params.position)
    try:
        return ls.workspace_edit(
            file, names.rename(file.analysis.document, offset, params.new_name)
        )
    except LikesoError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None
