"""Carries the judge over to real tasks: `python -m benchmarks.calibration TASKS...`.

It fits `SLOPE` and `SHIFT` of `likeso.ambiguity.doubt`, on the calls of guided runs.
"""

from argparse import ArgumentParser
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.learners import LEARNERS
from benchmarks.scoring import score
from benchmarks.tasks import read_tasks
from likeso.ambiguity import doubt

FOLDS = 5
Array = NDArray[np.float64]


def fit(odds: Array, right: Array) -> Array:
    """Logistic regression by Newton's method: the slope and the shift."""
    features, weights = np.column_stack([odds, np.ones(len(odds))]), np.zeros(2)
    for _ in range(25):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chance * (1 - chance)) @ features
        weights -= np.linalg.solve(curvature, features.T @ (chance - right))
    return weights


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("tasks", nargs="+", type=Path)
    tasks = [task for path in parser.parse_args().tasks for task in read_tasks(path)]
    calls = [
        (number % FOLDS, call.confidence, call.right)
        for number, task in enumerate(tasks)
        for call in score(task, LEARNERS["likeso"]).guided
        if call.confidence not in (None, 0, 1, doubt.UNSURE)  # Those that the judge did not set.
    ]
    fold, said, right = np.array(calls, np.float64).T
    odds = (np.log(said / (1 - said)) - doubt.SHIFT) / doubt.SLOPE
    held_out = np.zeros(len(odds))
    for each in range(FOLDS):
        slope, shift = fit(odds[fold != each], right[fold != each])
        held_out[fold == each] = slope * odds[fold == each] + shift
    print("SLOPE, SHIFT = {:.2f}, {:.2f}".format(*fit(odds, right)))
    for name, values in ("the judge alone", odds), (f"{FOLDS}-fold, by task", held_out):
        print(f"log loss, {name}: {np.log1p(np.exp(values * (1 - 2 * right))).mean():.3f}")


if __name__ == "__main__":
    main()
