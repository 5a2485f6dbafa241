"""A file's diagnostics in the protocol's terms."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lsprotocol import types

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso_server.positions import Positions
from likeso_server.protocol import Json

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFORMATION: types.DiagnosticSeverity.Information,
}
# An editor shows no more than this, and a file with more is not likeso at all.
_MOST_PROBLEMS = 1_000


def translated(
    diagnostic: Diagnostic, positions: Positions, uri: str | None = None
) -> types.Diagnostic:
    """Takes one whose spans count in the file. Given the `uri`, it may link to another place."""
    related = None
    if uri and diagnostic.other_example:
        place = types.Location(uri, positions.range(diagnostic.other_example))
        related = [types.DiagnosticRelatedInformation(place, "The other example")]
    return types.Diagnostic(
        range=positions.range(diagnostic.span),
        message=diagnostic.message,
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        source="likeso",
        related_information=related,
    )


class _Sent(NamedTuple):
    line: int
    """Where their transform started."""
    diagnostics: list[Json]


class Translations:
    """Each edit must send all diagnostics again, so they are kept in the form that is sent."""

    def __init__(self, as_json: Callable[[types.Diagnostic], Json]) -> None:
        self._as_json = as_json
        self._kept: dict[tuple[AnalysedTransform, str], _Sent] = {}
        """By transform, and the text that stands before it on its line."""

    def of(self, analysis: AnalysedFile, positions: Positions, uri: str | None) -> list[Json]:
        def anew(diagnostics: Iterable[Diagnostic]) -> list[Json]:
            return [self._as_json(translated(each, positions, uri)) for each in diagnostics]

        before, self._kept, lines = self._kept, {}, positions.lines
        found = anew(map(Diagnostic.of, analysis.document.problems[:_MOST_PROBLEMS]))
        for block, analysed in analysis.placed():
            line, column = lines.place(block.offset)
            key = analysed, lines.text[block.offset - column : block.offset]
            sent = before.get(key)
            if sent and sent.line == line:
                own = sent.diagnostics
            # One that names another example has that example's line in its message.
            elif sent and not any(each.other_example for each in analysed.diagnostics):
                own = [_moved(each, line - sent.line) for each in sent.diagnostics]
            else:
                own = anew(each.placed(block.offset, lines) for each in analysed.diagnostics)
            self._kept[key] = _Sent(line, own)
            found += own
        return found


def _moved(diagnostic: Json, lines: int) -> Json:
    ends = diagnostic["range"].items()
    return {**diagnostic, "range": {end: {**at, "line": at["line"] + lines} for end, at in ends}}
