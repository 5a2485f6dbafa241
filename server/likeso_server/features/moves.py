"""Makes `@data` paths follow a file or folder that is renamed in the editor."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from lsprotocol import types

from likeso.analysis.assists.table_moves import followed, likeso_files
from likeso.errors import LikesoError
from likeso.language.loading import read_source
from likeso.language.parser import parse
from likeso_server.files import local_path, text_edits
from likeso_server.positions import Positions
from likeso_server.server import Server


def register(server: Server) -> None:
    everything = types.FileOperationFilter(types.FileOperationPattern("**"), scheme="file")
    options = types.FileOperationRegistrationOptions([everything])
    server.feature(types.WORKSPACE_WILL_RENAME_FILES, options)(will_rename)


async def will_rename(ls: Server, params: types.RenameFilesParams) -> types.WorkspaceEdit | None:
    pairs = ((local_path(each.old_uri), local_path(each.new_uri)) for each in params.files)
    moves = {old: new for old, new in pairs if old and new}
    uris = [*ls.workspace.folders, ls.workspace.root_uri or ""]
    roots = set(filter(None, map(local_path, uris)))
    saved = await asyncio.to_thread(_in_saved_files, roots, moves, ls.encoding)
    changes = {}
    for file in ls.files.values():
        if path := local_path(file.uri):
            saved.pop(path, None)
            if edits := followed(file.analysis.document, path, moves):
                changes[file.uri] = text_edits(file.positions, edits)
    changes |= {path.as_uri(): edits for path, edits in saved.items()}
    return types.WorkspaceEdit(changes=changes) if changes else None


def _in_saved_files(
    roots: set[Path], moves: Mapping[Path, Path], encoding: str
) -> dict[Path, list[types.TextEdit]]:
    found = {}
    for path in {each for root in roots for each in likeso_files(root) if each.is_file()}:
        with suppress(LikesoError):
            # To an editor, a byte order mark is no part of the text.
            text = read_source(path).removeprefix("\ufeff")
            if "@data" in text and (edits := followed(parse(text), path, moves)):
                found[path] = text_edits(Positions(text, encoding), edits)
    return found
