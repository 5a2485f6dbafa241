"""The little that a grid remembers: what the last edit changed, and what to show meanwhile."""

from collections.abc import Sequence

from likeso.analysis.analysed_transform import AnalysedTransform
from likeso.language.program import Program


class History:
    def __init__(self) -> None:
        self._latest: dict[str, AnalysedTransform] = {}
        self._before: dict[str, AnalysedTransform] = {}

    def note(self, transforms: Sequence[AnalysedTransform]) -> None:
        """Takes in a file's transforms. An edit counts once it has no error and is learned from."""
        latest: dict[str, AnalysedTransform] = {}
        for each in transforms:
            name = each.transform.name
            if known := each if each.report else self._latest.get(name):
                latest.setdefault(name, known)
        if any(
            name in self._latest and self._latest[name].job != latest[name].job for name in latest
        ):
            self._before = self._latest
        self._latest = latest

    def latest(self, analysed: AnalysedTransform) -> AnalysedTransform | None:
        """The transform as it last had a report, if it had the same columns then."""
        return analysed if analysed.report else _alike(self._latest, analysed)

    def program_before(self, analysed: AnalysedTransform, output: int) -> Program | None:
        """An output's program before the last edit."""
        before = _alike(self._before, analysed) or self.latest(analysed)
        return program_of(before, output)


def program_of(analysed: AnalysedTransform | None, output: int) -> Program | None:
    """Only one that has come through its job, on a table that has its columns."""
    report = analysed.report if analysed else None
    if (
        not report
        or not report.outputs
        or any(each.parameter is not None for each in report.remarks)
    ):
        return None
    return report.outputs[output].program


def _alike(known: dict[str, AnalysedTransform], now: AnalysedTransform) -> AnalysedTransform | None:
    earlier = known.get(now.transform.name)
    if earlier is None or earlier.transform.parameters != now.transform.parameters:
        return None
    return earlier if earlier.transform.outputs == now.transform.outputs else None
