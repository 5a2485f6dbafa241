"""How much of its own language likeso learns: `python -m benchmarks.composition`.

Each task is a random well-typed program, up to three operators deep. It is solved if adding the
first wrong row, again and again, gives a program that is right on every row within eight examples.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial
from time import process_time
from typing import NamedTuple
from unittest.mock import patch

from likeso.synthesis import straight
from likeso.synthesis.exploring.explorer import Explorer
from likeso.synthesis.exploring.schedule import DEEPEST, Bounds, weight
from likeso.synthesis.generator import NETWORK, PRIOR, Generator
from likeso.synthesis.synthesize import synthesize
from likeso.training.tasks.programs import drawn_task

MOST_EXAMPLES = 8
FIRST_SEED = 3 * 10**9
"""Far from the seeds of training."""
BEAM = 8


class Outcome(NamedTuple):
    program: str
    examples: int | None
    """How many it took; `None` if it was not solved."""
    seconds: float


def beam(explorer: Explorer, work: int, bounds: Bounds) -> None:
    """In the place of `explore`: the likeliest few expansions of each depth in turn."""
    end, before = explorer.work + work, -1
    while before < explorer.work < end:
        before = explorer.work
        for depth in range(DEEPEST):
            level = [
                v for v in explorer.views.values() if v.depth == depth and bounds.allow(v, explorer)
            ]
            level.sort(key=lambda view: -weight(view, explorer))
            fresh = [view for view in level if "chances" not in view.notes][:BEAM]
            options = [
                (weight(view, explorer) * chance, view, rule)
                for view in level
                if "chances" in view.notes or (view in fresh and explorer.work < end)
                for rule, chance in explorer.chances(view).items()
                if chance >= bounds.unlikely and (view, rule) not in explorer.expanded
            ]
            for _, view, rule in sorted(options, key=lambda option: -option[0])[:BEAM]:
                if explorer.work < end:
                    explorer.expand(view, rule)


STRATEGIES: dict[str, Generator] = {"generator": NETWORK, "prior": PRIOR, "beam": NETWORK}


def attempt(strategy: str, seed: int) -> Outcome:
    program, rows = drawn_task(seed)
    examples, start = [rows[0]], process_time()
    with patch.object(straight, "explore", beam) if strategy == "beam" else nullcontext():
        while len(examples) <= MOST_EXAMPLES:
            inputs = Counter(row.inputs for row in rows if row not in examples)
            found = synthesize(
                program.parameters, tuple(examples), inputs, (), STRATEGIES[strategy]
            )
            if not found.hypotheses:
                break
            wrong = [row for row in rows if found.hypotheses[0].on(row.inputs) != row.output]
            if not wrong:
                return Outcome(str(program), len(examples), process_time() - start)
            examples.append(wrong[0])
    return Outcome(str(program), None, process_time() - start)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m benchmarks.composition", description=__doc__)
    parser.add_argument("--tasks", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="each gives other tasks")
    parser.add_argument("--strategies", nargs="+", choices=STRATEGIES, default=list(STRATEGIES))
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="list the programs that are missed")
    options = parser.parse_args(arguments)
    first = FIRST_SEED + options.seed * 10**6
    print("| strategy | solved | from one example | examples, if solved | seconds a task |")
    print("|---|---|---|---|---|")
    with ProcessPoolExecutor(options.jobs) as pool:
        for strategy in options.strategies:
            found = list(pool.map(partial(attempt, strategy), range(first, first + options.tasks)))
            counts = [each.examples for each in found if each.examples]
            shares = [f"{part / len(found):.1%}" for part in (len(counts), counts.count(1))]
            means = (
                sum(counts) / max(len(counts), 1),
                sum(each.seconds for each in found) / len(found),
            )
            print("|", " | ".join([strategy, *shares, *(f"{mean:.2f}" for mean in means)]), "|")
            for seed, each in enumerate(found, first) if options.misses else ():
                if not each.examples:
                    print(f"    {seed}: {each.program}")


if __name__ == "__main__":
    main()
