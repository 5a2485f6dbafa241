"""Fits the judge's calibration on real tasks: `python -m benchmarks.calibration TASKS...`.

Each task is played once, with questions until the judge is nearly certain. A threshold stops
somewhere along that run, or else counts as still asking, so all can be tried on it.
The figures that are printed come from cross-validation: each task is scored with a calibration that
was fitted on the other folds.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from math import log
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks import report
from benchmarks.learners import LEARNERS
from benchmarks.scoring import Call, Record, score
from benchmarks.tasks import Task, read_tasks
from likeso.ambiguity.confidence import doubt
from likeso.ambiguity.confidence.calibration import Calibration, Evidence, largeness
from likeso.ambiguity.confidence.signs import Signs

FOLDS = 5
UNRECORDED = -1
"""Stands for the question that would have been asked where the recorded run stopped."""
RAW = Calibration((1.0, 0.0, 0.0, 0.0, 0.0), (0.96, 0.98))
THRESHOLDS = [percent / 100 for percent in range(74, 95)]
# What a run costs, in questions: a silent error on a small table and on a large one, and a run
# that is still asking when the user has had enough.
SILENT_SMALL, SILENT_LARGE, UNFINISHED = 12, 40, 4


class Run(NamedTuple):
    suite: str
    rows: int
    record: Record
    foresaw_two: frozenset[int] = frozenset()
    """The numbers of examples at which the last two were foreseen."""


def play(suite: str, task: Task) -> Run:
    foresaw_two = set[int]()

    def ask_always(seen: Signs, foresaw: Callable[[int], bool]) -> int | None:
        examples = seen.comparison.examples
        if examples > 2 and foresaw(2):
            foresaw_two.add(examples)
            return 2
        return int(foresaw(1)) if examples > 1 else None

    with patch.multiple(doubt, CALIBRATION=RAW, count_foreseen=ask_always):
        record = score(task, LEARNERS["likeso"], correcting=False)
    if crash := next((call.crash for call in record.calls if call.crash), None):
        raise SystemExit(f"likeso crashed on {task.name}: {crash}")
    return Run(suite, len(task.rows), record, frozenset(foresaw_two))


def _given(run: Run, call: Call) -> Evidence | None:
    """What the calibration is given, unless a rule and not the judge set the confidence."""
    if call.confidence is None or call.confidence in (0, 1, doubt.UNSURE, 1 - doubt.OBJECTED):
        return None
    examples = len(call.examples)
    odds = log(call.confidence / (1 - call.confidence))
    return Evidence(odds, run.rows - examples, examples, examples in run.foresaw_two)


def stopped(run: Run, calibration: Calibration) -> Record:
    """The run as it would have gone under another calibration."""
    calls = []
    for call in run.record.guided:
        if given := _given(run, call):
            confidence = calibration.confidence(given)
            is_sure = confidence >= calibration.threshold(given.rows)
            question = UNRECORDED if call.question is None else call.question
            call = replace(call, confidence=confidence, question=None if is_sure else question)
        calls.append(call)
        if call.question is None:
            break
    return replace(run.record, guided=tuple(calls))


def cost(run: Run, calibration: Calibration) -> float:
    record = stopped(run, calibration)
    silent = SILENT_SMALL + (SILENT_LARGE - SILENT_SMALL) * largeness(run.rows)
    ending = {"right": 0, "silent": silent}.get(record.ending, UNFINISHED)
    return len(record.guided) + ending


def fit_weights(runs: Sequence[Run]) -> tuple[float, ...]:
    """Logistic regression by Newton's method, drawn slightly towards the judge's own word."""
    known = [(_given(run, call), call.right) for run in runs for call in run.record.guided]
    features = np.array([given.terms for given, _ in known if given])
    right = np.array([is_right for given, is_right in known if given])
    weights = np.array(RAW.weights)
    for _ in range(50):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chance * (1 - chance)) @ features + np.eye(len(weights))
        slope = features.T @ (chance - right) + weights - RAW.weights
        weights -= np.linalg.solve(curvature, slope) / 2  # A whole step can overshoot.
    return tuple(np.round(weights, 2).tolist())


def fit(runs: Sequence[Run]) -> Calibration:
    weights = fit_weights(runs)
    pairs = [(small, large) for small, large in product(THRESHOLDS, repeat=2) if small <= large]
    tried = [Calibration(weights, pair) for pair in pairs]
    return min(tried, key=lambda calibration: sum(cost(run, calibration) for run in runs))


def cross_validated(runs: Sequence[Run]) -> list[Record]:
    folds = [[run for at, run in enumerate(runs) if at % FOLDS != fold] for fold in range(FOLDS)]
    fitted = list(map(fit, folds))
    return [stopped(run, fitted[at % FOLDS]) for at, run in enumerate(runs)]


def show(runs: Sequence[Run]) -> None:
    whole, held_out = fit(runs), cross_validated(runs)
    print(f"CALIBRATION = Calibration({whole.weights}, {whole.sure})", end="\n\n")
    for suite in dict.fromkeys(run.suite for run in runs):
        own = [at for at, run in enumerate(runs) if run.suite == suite]
        columns = {
            "cross-validated": [held_out[at] for at in own],
            "fitted on all": [stopped(runs[at], whole) for at in own],
        }
        print(report.table(suite, columns, leaving_out=["solved"]), end="\n\n")


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("tasks", nargs="+", type=Path)
    show([play(path.name, task) for path in parser.parse_args().tasks for task in read_tasks(path)])


if __name__ == "__main__":
    main()
