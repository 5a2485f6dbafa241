"""Writes a file's diagnostics as JSON.

Each edit must send them all again. So those of a transform are spelled once, with places that count
from its start, and an edit elsewhere only adds the line on which it now stands.
"""

import json
from typing import NamedTuple

from likeso.analysis.analysis import Analysis
from likeso.analysis.diagnostic import Diagnostic, Severity
from likeso.analysis.subject import Subject
from likeso_server.positions import Positions

SOURCE = "likeso"
SEVERITIES = {Severity.ERROR: 1, Severity.WARNING: 2, Severity.INFORMATION: 3}
# An editor shows no more than this, and a file with more is not likeso at all.
_MOST_PROBLEMS = 1_000


class _Spelled(NamedTuple):
    start: tuple[int, int]
    end: tuple[int, int]
    rest: str


class _Placed(NamedTuple):
    spelled: list[_Spelled]
    place: tuple[int, int]
    json: str


class DiagnosticsWriter:
    def __init__(self) -> None:
        self._placed: dict[Subject, _Placed] = {}

    def json(self, analysis: Analysis, positions: Positions) -> str:
        before, self._placed = self._placed, {}
        problems = map(Diagnostic.of, analysis.document.problems[:_MOST_PROBLEMS])
        pieces = [_at([_spell(each, positions) for each in problems], 0, 0)]
        for block, subject in analysis.placed():
            if subject.diagnostics:
                place, known = positions.place(block.offset), before.get(subject)
                if known is None or known.place != place:
                    spelled = known.spelled if known else _spell_all(subject, positions.encoding)
                    known = _Placed(spelled, place, _at(spelled, *place))
                self._placed[subject] = known
                pieces.append(known.json)
        return f"[{','.join(filter(None, pieces))}]"


def _spell_all(subject: Subject, encoding: str) -> list[_Spelled]:
    own = Positions(subject.transform.source, encoding)
    return [_spell(each, own) for each in subject.diagnostics]


def _spell(diagnostic: Diagnostic, positions: Positions) -> _Spelled:
    rest = (
        f'"severity":{SEVERITIES[diagnostic.severity]},"code":"{diagnostic.code}",'
        f'"source":"{SOURCE}","message":{json.dumps(diagnostic.message)}'
    )
    start, end = map(positions.place, diagnostic.span)
    return _Spelled(start, end, rest)


def _at(spelled: list[_Spelled], line: int, indent: int) -> str:
    return ",".join(
        [
            f'{{"range":{{"start":{{"line":{line + a},"character":{b if a else b + indent}}},'
            f'"end":{{"line":{line + c},"character":{d if c else d + indent}}}}},{rest}}}'
            for (a, b), (c, d), rest in spelled
        ]
    )
