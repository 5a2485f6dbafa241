"""The detector network alone, against the exact check: `python -m benchmarks.detector TASKS...`."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from time import perf_counter

import numpy as np

from benchmarks.tasks import read_tasks
from likeso.ambiguity.properties import check
from likeso.errors import LikesoError
from likeso.language.tree import Example
from likeso.networks.detector import CODES, probabilities
from likeso.networks.spelling import informative
from likeso.training.detector.evaluation import TEST_SIZE, fresh_recipe, score

EXAMPLE_COUNTS = (1, 2, 3, 4, 5)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.detector", description=__doc__)
    parser.add_argument("tasks", nargs="*", type=Path, help="task files, or prose-benchmarks")
    parser.add_argument("--triples", type=int, default=TEST_SIZE, help="by the paper's recipe")
    arguments = parser.parse_args()
    if arguments.triples < 1:
        parser.error("--triples must be 1 or more")
    suites = {path: [informative(t.rows) for t in read_tasks(path)] for path in arguments.tasks}

    print("Fresh data by the paper's recipe, in percent:\n")
    _header("property", "holds", "accuracy", "precision", "recall")
    for code, figures in score(probabilities, fresh_recipe(arguments.triples)).items():
        _row(code, *(f"{figure:.2f}" for figure in figures.values()))
    for path, tasks in suites.items():
        _agreement(path.name, tasks)


def _agreement(name: str, tasks: list[list[Example]]) -> None:
    groups = {str(k): [rows[:k] for rows in tasks if len(rows) >= k] for k in EXAMPLE_COUNTS}
    groups["all"] = everything = [group for some in groups.values() for group in some]
    if not everything:
        raise LikesoError(f"no task of {name} has an output")
    print(f"\nAgreement on the first examples of each task of {name}, in percent:\n")
    _header("examples", "cases", *CODES, "mean")
    for count, some in groups.items():
        if some:
            shares = [figures["accuracy"] for figures in score(probabilities, some).values()]
            _row(count, len(some), *(f"{share:.1f}" for share in (*shares, fmean(shares))))
    print(
        f"\nExact check: {_time(check, everything)}. Network: {_time(probabilities, everything)}."
    )


def _time(function: Callable[[Sequence[Example]], object], groups: list[list[Example]]) -> str:
    times = []
    for group in groups:
        start = perf_counter()
        function(group)
        times.append(1000 * (perf_counter() - start))
    return "median {:.2f} ms, p95 {:.2f} ms".format(*np.percentile(times, [50, 95]))


def _header(*cells: str) -> None:
    _row(*cells)
    print("|---" * len(cells) + "|")


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    try:
        main()
    except LikesoError as error:
        sys.exit(f"error: {error}")
