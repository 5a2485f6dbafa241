"""Hover, symbols, semantic tokens, inlay hints and lenses."""

import asyncio
from contextlib import suppress

from lsprotocol import types

from likeso.analysis.assists import highlighting, summary
from likeso.analysis.assists.hover import hover as hover_at
from likeso.language.printer import show_name
from likeso_server.features.grid import OPEN_GRID
from likeso_server.files import OpenFile
from likeso_server.server import Server

_TOKEN_TYPES: dict[highlighting.Role, str] = {
    "comment": "comment",
    "annotation": "decorator",
    "keyword": "keyword",
    "string": "string",
    "number": "number",
    "regex": "regexp",
    "mark": "operator",
    "code": "enumMember",
    "transform": "function",
    "parameter": "parameter",
    "output": "property",
    "variable": "variable",
    "operator": "function",
    "class": "type",
    "option": "property",
}
_LEGEND = types.SemanticTokensLegend(
    list(dict.fromkeys(_TOKEN_TYPES.values())), ["declaration", "defaultLibrary"]
)
_MODIFIERS = {"transform": 1, "operator": 2, "class": 2}
# Hints and lenses wait this long for reports, so that they neither flicker nor stay away.
_WAIT_SECONDS = 3.0


def register(server: Server) -> None:
    server.feature(types.TEXT_DOCUMENT_HOVER)(hover)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(symbols)
    server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, _LEGEND)(semantic_tokens)
    server.feature(types.TEXT_DOCUMENT_INLAY_HINT)(inlay_hints)
    server.feature(types.TEXT_DOCUMENT_CODE_LENS)(lenses)


def hover(ls: Server, params: types.HoverParams) -> types.Hover | None:
    if file := ls.files.get(params.text_document.uri):
        offset = file.positions.offset(params.position)
        kind, markup = ls.markup("text_document.hover.content_format")
        if (placed := file.analysis.at(offset)) and (found := hover_at(*placed, offset, markup)):
            content = types.MarkupContent(kind, found.text)
            return types.Hover(content, file.positions.range(found.span))
    return None


def symbols(
    ls: Server, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    if not (file := ls.files.get(params.text_document.uri)):
        return None
    found = [
        types.DocumentSymbol(
            name=block.transform.name if block.transform.name.strip() else "?",
            kind=types.SymbolKind.Function,
            range=file.positions.range(block.span),
            selection_range=file.positions.range(block.at(block.transform.name_span)),
            detail=f"({', '.join(map(show_name, block.transform.parameters))})",
        )
        for block in file.analysis.document.blocks
    ]
    if ls.can("text_document.document_symbol.hierarchical_document_symbol_support"):
        return found
    return [
        types.SymbolInformation(types.Location(file.uri, s.range), s.name, s.kind) for s in found
    ]


def semantic_tokens(ls: Server, params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    if not (file := ls.files.get(params.text_document.uri)):
        return None
    data: list[int] = []
    last_line = last_column = 0
    for (start, end), role in highlighting.roles(file.analysis.document):
        line, column = file.positions.place(start)
        data += (
            line - last_line,
            column - last_column * (line == last_line),
            file.positions.units(file.text[start:end]),
            _LEGEND.token_types.index(_TOKEN_TYPES[role]),
            _MODIFIERS.get(role, 0),
        )
        last_line, last_column = line, column
    return types.SemanticTokens(data)


async def inlay_hints(ls: Server, params: types.InlayHintParams) -> list[types.InlayHint]:
    if not (ls.settings["inlayHints"] and (file := ls.files.get(params.text_document.uri))):
        return []
    await _reports(file)
    start, end = file.positions.span(params.range)
    return [
        types.InlayHint(file.positions.position(offset), label, padding_left=True)
        for block, analysed in file.analysis.placed()
        for offset, label in summary.input_hints(block, analysed)
        if start <= offset <= end
    ]


async def lenses(ls: Server, params: types.CodeLensParams) -> list[types.CodeLens]:
    if not (ls.settings["codeLens"] and (file := ls.files.get(params.text_document.uri))):
        return []
    await _reports(file)
    return [
        types.CodeLens(
            file.positions.range(block.at(block.transform.name_span)),
            types.Command(
                title=summary.summary(analysed),
                command=OPEN_GRID,
                arguments=[file.uri, block.transform.name],
            ),
        )
        for block, analysed in file.analysis.placed()
    ]


async def _reports(file: OpenFile) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(file.until(lambda: not file.analysis.pending()), _WAIT_SECONDS)
    file.needs_refresh |= not file.is_finished
