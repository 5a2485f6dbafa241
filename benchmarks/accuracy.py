"""Scores learners on files of tasks: `python -m benchmarks.accuracy TASKS...`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from benchmarks import report
from benchmarks.learners import LEARNERS, PEER
from benchmarks.repertoire import WITHOUT_NEEDED, score_without_needed
from benchmarks.scoring import Record, score
from benchmarks.tasks import Task, read_tasks
from likeso.errors import LikesoError
from likeso.language.tree import Example


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parse(arguments)
    suites: dict[str, report.ByLearner] = {}
    for name, tasks in [(path.name, read_tasks(path)) for path in options.tasks]:
        suites[name] = _run(tasks, options.learners, options.without_needed, options.jobs)
        print(report.table(name, suites[name]), end="\n\n", flush=True)
        if options.misses:
            first = options.learners[0]
            print(f"Misses of {first}:\n", *report.misses(suites[name][first]), "", sep="\n")

    records = [
        (suite, learner, record)
        for suite, by_learner in suites.items()
        for learner, own in by_learner.items()
        for record in own
    ]
    if options.json:
        text = json.dumps([_plain(*entry) for entry in records], indent=1)
        options.json.write_text(text, encoding="utf-8")
    if options.plot:
        report.plot_calibration(suites, options.plot)
    crashes = [
        f"{learner} crashed on {record.task}, examples {list(call.examples)}: {call.crash}\n"
        for _, learner, record in records
        for call in record.calls
        if call.crash
    ]
    sys.stderr.writelines(crashes)
    return 1 if crashes else 0


def _parse(arguments: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    add = parser.add_argument
    add("tasks", nargs="+", type=Path, help=".jsonl files, or a checkout of prose-benchmarks")
    add(
        "--learners",
        nargs="+",
        default=["likeso", PEER],
        help=f"any of {', '.join(LEARNERS)} (default: likeso {PEER})",
    )
    add(
        f"--{WITHOUT_NEEDED}",
        action="store_true",
        help="score likeso also with the family of operators that each task needs switched off",
    )
    add("--jobs", type=int, default=1, help="processes; use 1 for timings")
    add("--misses", action="store_true", help="list the tasks that the first learner misses")
    add("--json", type=Path, metavar="FILE", help="write a record of each task")
    add("--plot", type=Path, metavar="FILE", help="write the calibration plot, as SVG")
    options = parser.parse_args(arguments)
    options.learners = ",".join(options.learners).split(",")  # commas or spaces
    if unknown := [name for name in options.learners if name not in LEARNERS]:
        parser.error(f"no learner {unknown[0]!r}: choose from {', '.join(LEARNERS)}")
    if options.without_needed and "likeso" not in options.learners:
        parser.error(f"--{WITHOUT_NEEDED} needs likeso among the learners")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    if len({path.name for path in options.tasks}) < len(options.tasks):
        parser.error("each table is named after its task file, so give files of different names")
    for package, needed in [(PEER, PEER in options.learners), ("matplotlib", options.plot)]:
        if needed and not find_spec(package):
            parser.error(f"{package} is not installed: run pip install -e '.[bench]'")
    return options


def _run(
    tasks: list[Task], learners: list[str], without_needed: bool, jobs: int
) -> report.ByLearner:
    score_task = partial(_score_all, learners, without_needed)
    if jobs == 1:
        _warm_up(learners)
        scored = list(map(score_task, tasks))
    else:
        with ProcessPoolExecutor(jobs, initializer=_warm_up, initargs=(learners,)) as pool:
            scored = list(pool.map(score_task, tasks))
    return {name: [records[name] for records in scored] for name in scored[0]}


def _score_all(learners: list[str], without_needed: bool, task: Task) -> dict[str, Record]:
    peer = LEARNERS[PEER] if PEER in learners else None
    scored = {own: score(task, LEARNERS[own], None if own == PEER else peer) for own in learners}
    if without_needed:
        scored[WITHOUT_NEEDED] = score_without_needed(task, scored["likeso"])
    return scored


def _warm_up(learners: list[str]) -> None:
    """Keeps imports and the loading of weights out of the timings."""
    for name in learners:
        LEARNERS[name]([Example(("a-1",), "1")], [("b-22",)])


def _plain(suite: str, learner: str, record: Record) -> dict[str, object]:
    verdicts = {"one_shot": record.first.right, "solved": record.solved, "ending": record.ending}
    return {"suite": suite, "learner": learner, **verdicts, **asdict(record)}


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (LikesoError, OSError) as error:
        sys.exit(f"error: {error}")
