"""Writes a file's diagnostics as JSON.

Each edit must send them all again. So those of a transform are spelled once, with blanks for their
lines, and an edit elsewhere at most fills in the blanks again.
"""

import json
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from likeso.analysis.analysed_file import AnalysedFile
from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.analysis.diagnostics.diagnostic import Diagnostic, Severity
from likeso_server.positions import Positions

SOURCE = "likeso"
SEVERITIES = {Severity.ERROR: 1, Severity.WARNING: 2, Severity.INFORMATION: 3}
# An editor shows no more than this, and a file with more is not likeso at all.
_MOST_PROBLEMS = 1_000


@dataclass(slots=True)
class _Spelled:
    template: bytes
    lines: list[int]
    """What goes in the blanks, counted from the transform's first line."""
    indent: str
    """What stood before the transform on that line."""
    line: int = -1
    json: bytes = b""

    def at(self, line: int) -> bytes:
        if line != self.line:
            self.line, self.json = line, self.template % tuple([line + n for n in self.lines])
        return self.json


class DiagnosticsWriter:
    def __init__(self) -> None:
        self._spelled: dict[AnalysedTransform, _Spelled] = {}

    def json(self, analysis: AnalysedFile, positions: Positions) -> bytes:
        """The items of the list, without its brackets."""
        before, self._spelled = self._spelled, {}
        problems = analysis.document.problems[:_MOST_PROBLEMS]
        pieces = [_spell(map(Diagnostic.of, problems), positions, 0, "").at(0)] if problems else []
        text, starts = positions.lines.text, positions.lines.starts
        for (offset, _, _), analysed in analysis.placed():
            if analysed.diagnostics:
                line = bisect_right(starts, offset) - 1
                spelled, indent = before.get(analysed), text[starts[line] : offset]
                if spelled is None or spelled.indent != indent:
                    moved = (each.moved(offset) for each in analysed.diagnostics)
                    spelled = _spell(moved, positions, line, indent)
                self._spelled[analysed] = spelled
                pieces.append(spelled.at(line))
        return b",".join(pieces)


def _spell(
    diagnostics: Iterable[Diagnostic], positions: Positions, first_line: int, indent: str
) -> _Spelled:
    items: list[str] = []
    lines: list[int] = []
    for each in diagnostics:
        (start_line, start), (end_line, end) = map(positions.place, each.span)
        lines += start_line - first_line, end_line - first_line
        items.append(
            f'{{"range":{{"start":{{"line":%d,"character":{start}}},'
            f'"end":{{"line":%d,"character":{end}}}}},'
            f'"severity":{SEVERITIES[each.severity]},"code":"{each.code}","source":"{SOURCE}",'
            f'"message":{json.dumps(each.message).replace("%", "%%")}}}'
        )
    return _Spelled(",".join(items).encode(), lines, indent)
