"""The exact check of the five properties.

Cut the outputs into the fewest pieces, the same number in each example, so that a piece is either
copied from its input in every example or is a constant that some input lacks. A property holds
when, in any such cut and at any occurrence, some copied piece has it across all the examples.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from likeso.ambiguity.cuts import Budget, Cuts, OutOfWork
from likeso.language.operators.patterns import boundaries, is_simple
from likeso.language.tree import Example, Span
from likeso.networks.detector import CODES
from likeso.networks.spelling import (
    Spelling,
    informative,
    locate,
    occurrences,
    spell,
    token_type,
)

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


class _Copy(NamedTuple):
    """A piece in one spelled example."""

    text: str
    start: int
    at: int
    """Its offset in the joined cells."""


def check(examples: Sequence[Example], work: int = WORK) -> Mapping[str, Finding]:
    """What the exact check finds for each of the five codes."""
    kept = informative(examples)
    numbers = {example: number for number, example in reversed(list(enumerate(examples)))}
    found: dict[str, dict[int, Piece]] = {code: {} for code in CODES}
    complete = True
    try:
        for code, index, places in _shared_traits(kept, Budget(work)):
            found[code][index] = tuple(
                _place(numbers[example], example, *place)
                for example, place in zip(kept, places, strict=True)
            )
    except OutOfWork:
        complete = False
    return {
        code: Finding(tuple(pieces[index] for index in sorted(pieces)), complete)
        for code, pieces in found.items()
    }


def _shared_traits(
    examples: Sequence[Example], budget: Budget
) -> Iterator[tuple[str, int, list[tuple[_Copy, str]]]]:
    """Once for each property and index of a piece that has it: each example's copy and input."""
    if not examples:
        return
    size = sum(len(cell or "") for row, output in examples for cell in (*row, output))
    budget.spend(size // _SPELLED_A_STEP)
    spelling = spell(examples)
    done = set()
    for index, spans in Cuts(spelling, budget).copied_pieces():
        runs = [_runs(*each, budget) for each in zip(spelling.outputs, spans, strict=True)]
        for code, traits in zip(CODES, _TRAITS, strict=True):
            if (code, index) not in done and (copies := _agree(traits, runs, spelling, budget)):
                done.add((code, index))
                yield code, index, list(zip(copies, spelling.inputs, strict=True))


def _runs(output: str, spans: list[tuple[int, int]], budget: Budget) -> dict[str, int]:
    """The distinct texts that a piece can have in one example, each with a start."""
    budget.spend(len(spans), len(output))
    return {output[start:end]: start for start, end in spans}


# What must be equal in every example for a property to hold, each with an offset in the input.
_Traits: TypeAlias = Iterator[tuple[Hashable, int]]
_Reader: TypeAlias = Callable[[str, str, Spelling], _Traits]


def _length(run: str, source: str, _: Spelling) -> _Traits:
    yield len(run), source.find(run)


def _position(run: str, source: str, _: Spelling) -> _Traits:
    for at in occurrences(run, source):
        column, index = locate(source, at)
        yield ("start", column, index), at
        yield ("end", column, index + len(run)), at


def _text(run: str, source: str, _: Spelling) -> _Traits:
    yield run, source.find(run)


def _token_type(run: str, source: str, spelling: Spelling) -> _Traits:
    types = {token_type(spelling.characters[code]) for code in set(run)}
    if len(types) == 1:
        yield types.pop(), source.find(run)


def _repeat(run: str, source: str, _: Spelling) -> _Traits:
    if (first := source.find(run)) != source.rfind(run):
        yield True, first


_TRAITS: tuple[_Reader, ...] = (_length, _position, _text, _token_type, _repeat)


def _agree(
    traits: _Reader, runs: list[dict[str, int]], spelling: Spelling, budget: Budget
) -> list[_Copy]:
    """A copy from each example, all with one trait in common. Empty if there is none."""
    shared: dict[Hashable, list[_Copy]] = {}
    for number, (source, starts) in enumerate(zip(spelling.inputs, runs, strict=True)):
        narrowed: dict[Hashable, list[_Copy]] = {}
        for run, start in starts.items():
            for trait, at in traits(run, source, spelling):
                budget.spend(1, len(source))
                if trait not in narrowed and (number == 0 or trait in shared):
                    narrowed[trait] = [*shared.get(trait, ()), _Copy(run, start, at)]
        if not (shared := narrowed):
            return []
    return next(iter(shared.values()))


def _place(number: int, example: Example, copy: _Copy, source: str) -> Place:
    column, index = locate(source, copy.at)
    length = len(copy.text)
    output = _span(example.output or "", copy.start, length)
    return Place(number, output, column, _span(example.inputs[column] or "", index, length))


def _span(text: str, start: int, length: int) -> Span:
    """Characters as code points."""
    edges = range(len(text) + 1) if is_simple(text) else boundaries(text)
    return Span(edges[start], edges[start + length])
