"""The exact check of the five properties.

Cut the outputs into the fewest pieces, the same number in each example, so that a piece is either
copied from its input in every example or is a constant. A constant is a text that some input lacks,
and that cannot be cut into copies of two or more characters. A property holds when, in any such cut
and at any occurrence, some copied piece has it across all the examples.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from likeso.ambiguity.properties.cuts import Budget, Cuts, OutOfWork
from likeso.ambiguity.properties.definitions import PROPERTIES, Copy
from likeso.language.operators.patterns import boundaries, is_simple
from likeso.language.tree import Example, Span
from likeso.networks.spelling import Spelling, informative, locate, occurrences, spell

# About a tenth of a second. Usual examples take a few hundred steps.
WORK = 200_000
_SPELLED_A_STEP = 5


class Place(NamedTuple):
    """Where a piece stands in one example. Spans count code points."""

    example: int
    output: Span
    column: int
    input: Span


Piece: TypeAlias = tuple[Place, ...]
"""A place for each example that has an output; an example given twice counts once."""


@dataclass(frozen=True)
class Finding:
    pieces: tuple[Piece, ...]
    """The pieces that have the property, left to right."""
    complete: bool
    """False where the work ran out, so that pieces may be missing."""

    @property
    def holds(self) -> bool:
        return bool(self.pieces)


class _Occurrence(NamedTuple):
    copy: Copy
    output_start: int


def check(examples: Sequence[Example], work: int = WORK) -> Mapping[str, Finding]:
    """What the exact check finds for each of the five codes."""
    kept = informative(examples)
    numbers = {example: number for number, example in reversed(list(enumerate(examples)))}
    found: dict[str, dict[int, Piece]] = {code: {} for code in PROPERTIES}
    complete = True
    try:
        for code, index, agreeing in _properties(kept, Budget(work)):
            found[code][index] = tuple(
                _place(numbers[example], example, occurrence)
                for example, occurrence in zip(kept, agreeing, strict=True)
            )
    except OutOfWork:
        complete = False
    return {
        code: Finding(tuple(pieces[index] for index in sorted(pieces)), complete)
        for code, pieces in found.items()
    }


def _properties(
    examples: Sequence[Example], budget: Budget
) -> Iterator[tuple[str, int, list[_Occurrence]]]:
    """Once for each property and index of a piece that has it: where it is in each example."""
    if not examples:
        return
    size = sum(len(cell or "") for row, output in examples for cell in (*row, output))
    budget.spend(size // _SPELLED_A_STEP)
    spelling = spell(examples)
    done = set()
    for index, spans in Cuts(spelling, budget).copied_pieces():
        choices = [
            list(_occurrences(spelling, number, own, budget)) for number, own in enumerate(spans)
        ]
        for code in PROPERTIES:
            if (code, index) not in done and (agreeing := _agree(code, choices)):
                done.add((code, index))
                yield code, index, agreeing


def _occurrences(
    spelling: Spelling, example: int, spans: list[tuple[int, int]], budget: Budget
) -> Iterator[_Occurrence]:
    """Each text that a piece can have in one example, at each place where the input holds it."""
    source, output = spelling.inputs[example], spelling.outputs[example]
    budget.spend(len(spans), len(output))
    for run, output_start in {output[start:end]: start for start, end in spans}.items():
        characters = [spelling.characters[code] for code in run]
        is_repeated = source.find(run) != source.rfind(run)
        for at in occurrences(run, source):
            budget.spend(len(PROPERTIES), len(source))
            column, start = locate(source, at)
            copy = Copy(characters, column, start, start + len(run), is_repeated)
            yield _Occurrence(copy, output_start)


def _agree(code: str, choices: list[list[_Occurrence]]) -> list[_Occurrence]:
    """One occurrence from each example, all with a trait in common. Empty if there is none."""
    shared: dict[Hashable, list[_Occurrence]] = {}
    for number, own in enumerate(choices):
        narrowed: dict[Hashable, list[_Occurrence]] = {}
        for occurrence in own:
            for trait in PROPERTIES[code](occurrence.copy):
                if trait not in narrowed and (number == 0 or trait in shared):
                    narrowed[trait] = [*shared.get(trait, ()), occurrence]
        if not (shared := narrowed):
            return []
    # Sets of traits have no fixed order, and the answer must be the same in every process.
    return min(shared.values(), key=lambda agreeing: [-len(agreeing[0].copy.characters), agreeing])


def _place(number: int, example: Example, occurrence: _Occurrence) -> Place:
    copy, column = occurrence.copy, occurrence.copy.column
    length = len(copy.characters)
    output = _span(example.output or "", occurrence.output_start, length)
    return Place(number, output, column, _span(example.inputs[column] or "", copy.start, length))


def _span(text: str, start: int, length: int) -> Span:
    """Characters as code points."""
    edges = range(len(text) + 1) if is_simple(text) else boundaries(text)
    return Span(edges[start], edges[start + length])
