"""Completion, signature help, formatting and rename."""

from contextlib import suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from likeso.analysis.assists import columns, completion, edits, names
from likeso.analysis.jobs.job import data_files
from likeso.errors import LikesoError
from likeso_server.files import OpenFile
from likeso_server.pool import Failed
from likeso_server.server import Server

_KINDS = {
    "keyword": types.CompletionItemKind.Keyword,
    "operator": types.CompletionItemKind.Function,
    "class": types.CompletionItemKind.Class,
    "parameter": types.CompletionItemKind.Variable,
    "column": types.CompletionItemKind.Field,
    "code": types.CompletionItemKind.EnumMember,
    "file": types.CompletionItemKind.File,
    "folder": types.CompletionItemKind.Folder,
    "sheet": types.CompletionItemKind.Value,
}
_HEADER_SECONDS = 10.0
# What each of these opens a list for. Any other list would be in the way of Enter.
_TRIGGERS = {"(": ("column",), '"': ("file", "folder", "sheet"), "/": ("file", "folder")}


def register(server: Server) -> None:
    triggers = types.CompletionOptions(trigger_characters=["@", "`", *_TRIGGERS])
    server.feature(types.TEXT_DOCUMENT_COMPLETION, triggers)(complete)
    in_calls = types.SignatureHelpOptions(trigger_characters=["(", ","])
    server.feature(types.TEXT_DOCUMENT_SIGNATURE_HELP, in_calls)(signature_help)
    server.feature(types.TEXT_DOCUMENT_FORMATTING)(format_)
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME)(rename)


def _help(ls: Server, capability: str, text: str) -> types.MarkupContent | str | None:
    """likeso's own help has no markup but backticks, so it reads well either way."""
    kind, _ = ls.markup(f"text_document.{capability}.documentation_format")
    return (
        types.MarkupContent(kind, text)
        if text and kind is types.MarkupKind.Markdown
        else text or None
    )


async def complete(ls: Server, params: types.CompletionParams) -> types.CompletionList | None:
    if not (file := ls.files.get(params.text_document.uri)):
        return None
    offset = file.positions.offset(params.position)
    found = completion.completions(file.analysis.document, offset, file.analysis.folder)
    items, replaces = list(found.items), file.positions.range(found.replaces)
    with suppress(Failed):
        if found.columns_of:
            items += await ls.pool.run(_HEADER_SECONDS, columns.column_names, found.columns_of)
        if found.sheets_of:
            items += await ls.pool.run(_HEADER_SECONDS, columns.sheet_names, found.sheets_of)
    if params.context and (kinds := _TRIGGERS.get(params.context.trigger_character or "")):
        items = [item for item in items if item.kind in kinds]
    return types.CompletionList(
        # In a program, what is offered depends on whether the word so far is a keyword.
        is_incomplete=not (found.columns_of or found.sheets_of),
        items=[
            types.CompletionItem(
                label=item.text,
                kind=_KINDS[item.kind],
                detail=item.detail or None,
                documentation=_help(ls, "completion.completion_item", item.help),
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
    about = _help(ls, "signature_help.signature_information", found.help)
    # Left out, the signature's own would be sent as null, which overrides the other.
    signature = types.SignatureInformation(found.label, about, parameters, found.active)
    return types.SignatureHelp([signature], active_signature=0, active_parameter=found.active)


def format_(ls: Server, params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    file = ls.files.get(params.text_document.uri)
    return file.text_edits(edits.formatting(file.text)) if file else None


def prepare_rename(ls: Server, params: types.PrepareRenameParams) -> types.Range | None:
    if not (file := ls.files.get(params.text_document.uri)):
        return None
    found = names.name_at(file.analysis.document, file.positions.offset(params.position))
    return file.positions.range(found[2]) if found else None


async def rename(ls: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (file := ls.files.get(params.text_document.uri)):
        return None
    document, offset = file.analysis.document, file.positions.offset(params.position)
    name = names.typed_name(params.new_name)
    try:
        edit = ls.workspace_edit(file, names.rename(document, offset, name))
        await _check_columns(ls, file, offset, name)
    except LikesoError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None
    if file.analysis.document is not document:
        raise JsonRpcException("The file has changed.", types.LSPErrorCodes.ContentModified)
    return edit


async def _check_columns(ls: Server, file: OpenFile, offset: int, name: str) -> None:
    found = names.name_at(file.analysis.document, offset)
    if found and found[1].kind == "parameter" and (transform := found[0].transform).data:
        tables = data_files(transform, file.analysis.folder)
        arguments = tables, transform.parameters, found[1].name, name
        try:
            await ls.pool.run(_HEADER_SECONDS, columns.check_same_column, *arguments)
        except Failed:
            raise LikesoError("The `@data` table could not be read in time. Try again.") from None
