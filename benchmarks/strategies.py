"""Ways to draw programs from one generator: `python -m benchmarks.strategies TASKS... --plot FILE`.

Each task has its first example. A unit of work is one choice whose probabilities are asked for,
or one program that is run. A task is solved once a program that is right on every row has come.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.report import save_svg
from benchmarks.tasks import Task, read_tasks
from likeso.language.program import Program
from likeso.rows import to_names
from likeso.sampling import UniqueRandomizer
from likeso.synthesis.assembling.drawing import Drawing, candidate
from likeso.synthesis.generator import NETWORK
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import varied
from likeso.synthesis.straight import THOROUGH, Search
from likeso.synthesis.synthesize import FIRST_INPUTS

BUDGETS = (4, 8, 16, 32, 64, 128, 256, 512)

Pieces = tuple[int, ...]
Draws = Iterator[tuple[int, Pieces]]
"""Programs, as their pieces, each with the work that it took."""


def unique(drawing: Drawing, budget: int) -> Draws:
    sampler, asked = UniqueRandomizer(seed=0), list[int]()

    def probabilities() -> list[float]:
        asked.append(node)
        return drawing.probabilities[node]

    while not sampler.exhausted:
        node, path = 0, []
        asked.clear()
        while out := drawing.space.edges[node]:
            piece, node = out[sampler.choose(probabilities)]
            path.append(piece)
        sampler.process_termination()
        yield len(asked) + 1, tuple(path)


def independent(drawing: Drawing, budget: int) -> Draws:
    random = Random(0)
    while True:
        node, path = 0, []
        while out := drawing.space.edges[node]:
            [(piece, node)] = random.choices(out, drawing.probabilities[node])
            path.append(piece)
        yield len(path) + 1, tuple(path)


def rejection(drawing: Drawing, budget: int) -> Draws:
    """Independent sampling that does not run a program a second time."""
    seen = set()
    for work, path in independent(drawing, budget):
        yield work - (path in seen), path
        seen.add(path)


def beam(drawing: Drawing, budget: int) -> Draws:
    """The widest beam that fits the budget, though a real search would have to guess it."""
    widest: list[Pieces] = []
    for width in range(1, budget):
        work, paths = _beam(drawing, width)
        if work + len(paths) > budget or len(paths) == len(widest):
            break
        widest = paths
    return ((0, path) for path in widest)


def _beam(drawing: Drawing, width: int) -> tuple[int, list[Pieces]]:
    edges, work = drawing.space.edges, 0
    entries: list[tuple[float, int, Pieces]] = [(1.0, 0, ())]
    while unfinished := [entry for entry in entries if edges[entry[1]]]:
        work += len(unfinished)
        longer = [
            (mass * chance, to, (*path, piece))
            for mass, node, path in unfinished
            for (piece, to), chance in zip(edges[node], drawing.probabilities[node], strict=True)
        ]
        finished = [entry for entry in entries if not edges[entry[1]]]
        entries = sorted(longer + finished, reverse=True)[:width]
    return work, [path for _, _, path in entries]


STRATEGIES: dict[str, Callable[[Drawing, int], Draws]] = {
    "UniqueRandomizer": unique,
    "independent": independent,
    "rejection": rejection,
    "beam search": beam,
}


def _within(draws: Draws, budget: int) -> set[Pieces]:
    found = set()
    for work, path in draws:
        if (budget := budget - work) < 0:
            break
        found.add(path)
    return found


def measure(task: Task) -> dict[tuple[str, int], tuple[int, bool]]:
    """For each strategy and budget: the distinct programs, and whether one of them is right."""
    first = next(row for row in task.rows if row.output)
    inputs = varied([row.inputs for row in task.rows if row != first], FIRST_INPUTS)
    names = to_names(None, len(first.inputs))
    space = Search(Problem(names, (first,), tuple(inputs)), NETWORK).space(THOROUGH)
    if not space.edges:
        return {(name, budget): (0, False) for name in STRATEGIES for budget in BUDGETS}
    drawing = Drawing(space, NETWORK)
    verdicts: dict[Pieces, bool] = {}

    def is_right(path: Pieces) -> bool:
        if path not in verdicts:
            program = Program(names, candidate(space, path, 0).expr)
            verdicts[path] = all((program.output(i) or "") == (o or "") for i, o in task.rows)
        return verdicts[path]

    return {
        (name, budget): (len(found), any(map(is_right, found)))
        for name, strategy in STRATEGIES.items()
        for budget in BUDGETS
        for found in [_within(strategy(drawing, budget), budget)]
    }


def _plot(curves: dict[str, list[tuple[float, float]]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.2), layout="constrained")
    for side, (axes, label) in enumerate(
        zip(figure.subplots(1, 2), ("distinct programs a task", "tasks solved, %"), strict=True)
    ):
        for name, points in curves.items():
            axes.plot(BUDGETS, [point[side] for point in points], marker="o", ms=3, label=name)
        axes.set(xscale="log", xlabel="work", ylabel=label)
    figure.axes[0].legend(frameon=False)
    save_svg(figure, path)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.strategies", description=__doc__)
    parser.add_argument("tasks", nargs="+", type=Path)
    parser.add_argument("--plot", type=Path, metavar="FILE", help="write the plot, as SVG")
    options = parser.parse_args()
    results = [measure(task) for path in options.tasks for task in read_tasks(path)]
    curves = {
        name: [
            (
                mean(r[name, budget][0] for r in results),
                100 * mean(r[name, budget][1] for r in results),
            )
            for budget in BUDGETS
        ]
        for name in STRATEGIES
    }
    print("| work |", " | ".join(map(str, BUDGETS)), "|\n|---|" + "---|" * len(BUDGETS))
    for name, points in curves.items():
        print(f"| {name} |", " | ".join(f"{n:.1f}, {solved:.0f}%" for n, solved in points), "|")
    if options.plot:
        _plot(curves, options.plot)


if __name__ == "__main__":
    main()
