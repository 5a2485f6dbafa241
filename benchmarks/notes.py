"""From examples alone, whether the first note matters: `python -m benchmarks.notes TASKS...`.

A case is the first one, two or three examples of a task. A note is *borne out* if its two programs
differ on one of the task's other rows, and is a miss otherwise. The fixed order chooses among the
notes of every property and piece, and is the best one in hindsight on these very cases.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from pathlib import Path
from typing import NamedTuple

import likeso
from benchmarks.tasks import Task, read_tasks
from likeso.ambiguity.invented.made_up import as_copies, suspects, with_probes
from likeso.ambiguity.invented.notes import every_note
from likeso.ambiguity.rivals.explaining import Explainer
from likeso.ambiguity.rivals.witnesses import Witnesses
from likeso.language.program import Program
from likeso.language.tree import Example, Row
from likeso.networks.detector import CODES, coincidence
from likeso.networks.spelling import informative
from likeso.result import Ambiguity
from likeso.rows import to_names
from likeso.synthesis.generator import NETWORK
from likeso.synthesis.synthesize import synthesize

EXAMPLE_COUNTS = (1, 2, 3)
MOST_ROWS = 100
BANDS = (0, 0.1, 0.3, 0.7, 0.9, 1)


class Note(NamedTuple):
    code: str
    is_borne_out: bool
    chance: float | None = None
    """The detector's, that the property is a coincidence."""


class Case(NamedTuple):
    examples: int
    first: bool
    """Whether the first note of `learn` is borne out."""
    notes: list[Note]
    """Every note that there could be, with the pieces from left to right."""


def cases(task: Task) -> Iterator[Case]:
    for count in EXAMPLE_COUNTS:
        shown = tuple(informative(task.rows)[:count])
        rest = [row.inputs for row in task.rows[:MOST_ROWS] if row not in shown]
        if len(shown) < count or not rest:
            return
        result = likeso.learn(shown)
        if result.best and result.ambiguities and (notes := _every_note(shown, rest)):
            yield Case(count, _is_borne_out(result.ambiguities[0], result.best, rest), notes)


def _every_note(shown: tuple[Example, ...], rest: Sequence[Row]) -> list[Note]:
    rows = with_probes(shown, suspects(shown))
    found = synthesize(to_names(None, len(rest[0])), shown, Counter(), rows.probes, NETWORK)
    if not found.hypotheses:
        return []
    best = found.hypotheses[0].program
    notes = every_note(Witnesses(found, Explainer(best, shown), dict), rows)
    return [
        Note(note.kind, _is_borne_out(note, best, rest), _chance(shown, note)) for note in notes
    ]


def _chance(shown: Sequence[Example], note: Ambiguity) -> float | None:
    return coincidence(as_copies(shown), note.kind, note.span) if note.kind in CODES else None


def _is_borne_out(note: Ambiguity, best: Program, rest: Sequence[Row]) -> bool:
    return any((note.rival.output(row) or "") != (best.output(row) or "") for row in rest)


def fewest_misses(found: Sequence[Case]) -> int:
    """Of any order of the codes, with the leftmost piece first or the rightmost."""
    alike = Counter(tuple(note[:2] for note in case.notes) for case in found)
    return min(
        sum(
            count * (not min(notes[::step], key=lambda note: order.index(note[0]))[1])
            for notes, count in alike.items()
        )
        for order in permutations((*CODES, "ambiguous"))
        for step in (1, -1)
    )


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.notes", description=__doc__)
    parser.add_argument("tasks", nargs="+", type=Path)
    tasks = [task for path in parser.parse_args().tasks for task in read_tasks(path)]
    found = [case for task in tasks for case in cases(task)]
    groups = {str(k): [case for case in found if case.examples == k] for k in EXAMPLE_COUNTS}
    print("| examples | cases | misses of likeso | of the best fixed order | of any order |")
    print("|---|---|---|---|---|")
    for name, own in (groups | {"all": found}).items():
        ours = sum(not case.first for case in own)
        unavoidable = sum(not any(note.is_borne_out for note in case.notes) for case in own)
        print(f"| {name} | {len(own)} | {ours} | {fewest_misses(own)} | {unavoidable} |")
    _print_bands([note for case in found for note in case.notes])


def _print_bands(notes: Sequence[Note]) -> None:
    print("\n| the detector's probability | notes | borne out |\n|---|---|---|")
    for low, high in pairwise(BANDS):
        own = [
            note.is_borne_out
            for note in notes
            if note.chance is not None and (low <= note.chance < high or note.chance == high == 1)
        ]
        print(f"| {low} to {high} | {len(own)} | {sum(own) / max(len(own), 1):.0%} |")


if __name__ == "__main__":
    main()
