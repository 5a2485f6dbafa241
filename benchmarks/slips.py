"""Whether a slip in an example is named, and a true one never: `python -m benchmarks.slips TASKS`.

Each task gives its first four rows that have an output, and the rest as inputs. Where likeso has a
program for those four, one digit of one output is then replaced by another.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random

import likeso
from benchmarks.tasks import Task, read_tasks
from likeso.language.tree import Example

EXAMPLES = 4
MOST_INPUTS = 100
VERDICTS = ("named", "pointed at", "misplaced", "unnoticed", "questioned", "no program")


def mistyped(examples: Sequence[Example], random: Random) -> tuple[int, Example] | None:
    places = [
        (index, at)
        for index, (_, output) in enumerate(examples)
        for at, character in enumerate(output or "")
        if character in "0123456789"
    ]
    if not places:
        return None
    index, at = random.choice(places)
    inputs, output = examples[index].inputs, examples[index].output or ""
    digit = random.choice("0123456789".replace(output[at], ""))
    return index, Example(inputs, output[:at] + digit + output[at + 1 :])


def verdict(result: likeso.Result, index: int) -> str:
    """An example is named as a typo, or pointed at as the one that stands in the way."""
    if result.obstacle and result.obstacle.examples:
        if result.obstacle.examples != (index,):
            return "misplaced"
        return "named" if result.obstacle.kind == "typo" else "pointed at"
    return "no program" if not result.best else "questioned" if result.question else "unnoticed"


def trials(task: Task) -> list[str]:
    examples = [row for row in task.rows[:-1] if row.output][:EXAMPLES]
    inputs = [row.inputs for row in task.rows if row not in examples][:MOST_INPUTS]
    if len(examples) < EXAMPLES:
        return []
    result = likeso.learn(examples, inputs)
    found = ["blamed" if result.obstacle and result.obstacle.kind == "typo" else "trusted"]
    if result.best and (slip := mistyped(examples, Random(task.name))):
        examples[slip[0]] = slip[1]
        found.append(verdict(likeso.learn(examples, inputs), slip[0]))
    return found


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m benchmarks.slips", description=__doc__)
    parser.add_argument("tasks", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the tasks that go wrong")
    options = parser.parse_args(arguments)
    counts = Counter[str]()
    for task in (task for path in options.tasks for task in read_tasks(path)):
        counts.update(found := trials(task))
        if options.misses and set(found) - {"trusted", "named", "pointed at"}:
            print(task.name, *found)
    slips, true = sum(counts[each] for each in VERDICTS), counts["blamed"] + counts["trusted"]
    print(f"| one digit mistyped, {slips} tasks | share |\n|---|---|")
    for each in VERDICTS:
        print(f"| {each} | {counts[each] / max(slips, 1):.1%} |")
    print(f"\nOf {true} tasks with true examples, {counts['blamed']} had one called a typo.")


if __name__ == "__main__":
    main()
