"""A file's diagnostics in the protocol's terms."""

from bisect import bisect_right

from lsprotocol import types

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso_server.positions import Positions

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


class Translations:
    """Each edit must send all diagnostics again, so those that have not moved are kept."""

    def __init__(self) -> None:
        self._kept: dict[tuple[AnalysedTransform, int, str], list[types.Diagnostic]] = {}

    def of(
        self, analysis: AnalysedFile, positions: Positions, uri: str | None
    ) -> list[types.Diagnostic]:
        before, self._kept = self._kept, {}
        problems = analysis.document.problems[:_MOST_PROBLEMS]
        found = [translated(Diagnostic.of(each), positions) for each in problems]
        text, starts = positions.lines.text, positions.lines.starts
        for block, analysed in analysis.placed():
            line = bisect_right(starts, block.offset) - 1
            place = analysed, line, text[starts[line] : block.offset]
            self._kept[place] = before.get(place) or [
                translated(each.placed(block.offset, positions.lines), positions, uri)
                for each in analysed.diagnostics
            ]
            found += self._kept[place]
        return found
