"""Finds every cut of the outputs into the fewest pieces.

A cut's *shape* says of each piece that it is copied, or which constant it is. Given the shape,
the examples are independent, so the search is breadth-first over shapes and never over tuples of
positions. A state holds, for each example, the positions at which the pieces so far can end. It is
one integer: a bit for each position in the outputs, laid end to end.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from likeso.networks.spelling import SEPARATOR, SHORTEST_COPY, Spelling, longest_run

# Each state, with the states that lead to it and the length of the constant between (0: a copy).
_Level: TypeAlias = dict[int, list[tuple[int, int]]]

# A step on this many characters or bits takes about as long as the interpreter's own overhead.
_CHARACTERS_A_STEP = 500
_BITS_A_STEP = 10_000


class OutOfWork(Exception):
    pass


@dataclass
class Budget:
    steps: int

    def spend(self, steps: int, characters: int = 0) -> None:
        """Counts steps that each scan so many characters."""
        self.steps -= steps * (1 + characters // _CHARACTERS_A_STEP)
        if self.steps < 0:
            raise OutOfWork


class Cuts:
    def __init__(self, spelling: Spelling, budget: Budget) -> None:
        self.inputs, self.outputs, self.budget = spelling.inputs, spelling.outputs, budget
        # After each output come its end position and a guard bit, which catches a carry.
        self.text = "".join(output + 2 * SEPARATOR for output in self.outputs)
        self.offsets = [0, *accumulate(len(output) + 2 for output in self.outputs)]
        self.step_cost = 1 + len(self.text) // _BITS_A_STEP
        budget.spend(len(self.outputs) * self.step_cost)
        self.start = sum(1 << offset for offset in self.offsets[:-1])
        self.guards = sum(1 << offset - 1 for offset in self.offsets[1:])
        self.end = self.guards >> 1

        lacking = [set(o).difference(i) for i, o in zip(self.inputs, self.outputs, strict=True)]
        # With one example any text could pass for a constant, so only lacking characters do.
        self.constant_characters = (
            lacking[0] if len(lacking) == 1 else set(self.outputs[0]).intersection(*self.outputs)
        )
        self.possible = all(some <= self.constant_characters for some in lacking)
        self.codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), "<u4")
        self.copyable = _bits(
            [
                character not in lacks and character != SEPARATOR
                for lacks, (start, end) in zip(lacking, pairwise(self.offsets), strict=True)
                for character in self.text[start:end]
            ]
        )
        self.places: dict[str, int] = {}
        self.reaches: dict[int, int] = {}

    def copied_pieces(self) -> Iterator[tuple[int, list[list[tuple[int, int]]]]]:
        """Each copied piece of each fewest cut: its index, and its possible spans by example.

        The spans combine freely: any choice of one for each example is part of a fewest cut.
        """
        levels = self._search()
        live = {(state, self.end) for state in levels[-1] if self._ends(state)} if levels else ()
        for index in reversed(range(len(levels))):
            earlier, copies = set(), set()
            for state, ends in live:
                for parent, length in levels[index][state]:
                    self.budget.spend(self.step_cost)
                    starts = ends >> length if length else self._copy_starts(parent, ends)
                    earlier.add((parent, starts))
                    if not length:
                        copies.add((starts, ends))
            for starts, ends in sorted(copies, reverse=True):
                yield index, self._spans(starts, ends)
            live = earlier

    def _search(self) -> list[_Level]:
        """The states after one piece, two, and so on to the end. Empty if there is no cut."""
        levels: list[_Level] = []
        frontier = [self.start] if self.possible else []
        seen, after_firm = {self.start}, set[int]()
        while frontier:
            level: _Level = defaultdict(list)
            firm = set()
            for state in frontier:
                copied = self._copy(state)
                if copied & ~state and copied not in seen and self._in_every_example(copied):
                    level[copied].append((state, 0))
                for after, length, is_firm in self._constants(state, after_firm):
                    if is_firm:
                        firm.add(after)
                    if after not in seen:
                        level[after].append((state, length))
            levels.append(level)
            if any(map(self._ends, level)):
                return levels
            frontier = list(level)
            seen.update(level)
            after_firm |= firm
        return []

    def _copy(self, state: int) -> int:
        """Where a copy from the state can end. Of adjacent positions, the last reaches furthest."""
        state &= self.copyable
        after = state << 1
        for at in self._positions(state & ~(state >> 1)):
            after |= (2 << self._reach(at)) - (2 << at)
        return after

    def _copy_starts(self, state: int, ends: int) -> int:
        """The positions of the state from which a copy reaches one of the ends."""
        starts = ends >> 1 & self.copyable
        for end in self._positions(ends & ~(ends << 1)):
            source, output, at = self._locate(end)
            starts |= (1 << end) - (1 << end - _longest_run_before(output, at, source))
        return state & starts

    def _constants(self, state: int, known: set[int]) -> Iterator[tuple[int, int, bool]]:
        """The state after each constant that can come next, its length, and whether it is *firm*:
        a constant however it goes on.

        A text that ends in a `known` state, where a firm one ended, is dropped with all its
        extensions, because fewer pieces reach them.
        """
        first_example = (1 << self.offsets[1]) - 1
        stack = [(state, "", 1)]
        while stack:
            state, text, seams = stack.pop()
            if text and seams & 1 and state.bit_count() == len(self.outputs):
                # One place in each example: skip what can be copied in all of them.
                if (skipped := self._copyable_everywhere(state, len(text))) is None:
                    continue
                state, text = state << len(skipped), text + skipped
                seams |= (2 << len(text)) - 1 >> SHORTEST_COPY << SHORTEST_COPY
            following = {self.text[at] for at in self._positions(state & first_example)}
            for character in sorted(following & self.constant_characters):
                self.budget.spend(self.step_cost)
                after = (state & self._places_of(character)) << 1
                if after in known or not self._in_every_example(after):
                    continue
                longer = text + character
                left = self._seams(longer, seams)
                is_copied = left & 1 or left >> len(longer)
                if not is_copied:
                    yield after, len(longer), not left
                stack.append((after, longer, left))

    def _seams(self, text: str, before: int) -> int:
        """A bit for each offset up to which the text can be cut into copies, and from which every
        input holds the rest. `before` has them for the text without its last character."""
        seams = before
        while seams:
            rest = text[(seams & -seams).bit_length() - 1 :]
            if not self._is_lacked(rest):
                return seams | (len(rest) >= SHORTEST_COPY) << len(text)
            seams &= seams - 1
        return 0

    def _copyable_everywhere(self, state: int, behind: int) -> str | None:
        """How far a text that began `behind` one position an example goes on in every input.

        `None` if the outputs differ before that, so that it starts no constant.
        """
        positions = list(self._positions(state))
        length = min(self._reach(at - behind) - at for at in positions)
        texts = {self.text[at : at + length] for at in positions}
        return texts.pop() if len(texts) == 1 else None

    def _is_lacked(self, text: str) -> bool:
        self.budget.spend(len(self.inputs), len(self.inputs[0]))
        return any(text not in source for source in self.inputs)

    def _spans(self, starts: int, ends: int) -> list[list[tuple[int, int]]]:
        spans: list[list[tuple[int, int]]] = [[] for _ in self.outputs]
        for at in self._positions(starts):
            example = bisect_right(self.offsets, at) - 1
            start = at - self.offsets[example]
            lengths = self._positions(ends >> at & (2 << self._reach(at) - at) - 2)
            spans[example] += [(start, start + length) for length in lengths]
        return spans

    def _reach(self, at: int) -> int:
        """How far a copy from this position can go."""
        if at not in self.reaches:
            source, output, start = self._locate(at)
            self.reaches[at] = at + longest_run(output, start, source)
        return self.reaches[at]

    def _locate(self, at: int) -> tuple[str, str, int]:
        """The input, the output and the index in it. Pays for one search for a longest run."""
        example = bisect_right(self.offsets, at) - 1
        source, output = self.inputs[example], self.outputs[example]
        self.budget.spend(len(output).bit_length(), len(source))
        return source, output, at - self.offsets[example]

    def _places_of(self, character: str) -> int:
        if character not in self.places:
            self.places[character] = _bits(self.codes == ord(character))
        return self.places[character]

    def _positions(self, state: int) -> Iterator[int]:
        """The set bits, highest first."""
        self.budget.spend(state.bit_count() * (1 + state.bit_length() // _BITS_A_STEP))
        while state:
            yield (at := state.bit_length() - 1)
            state ^= 1 << at

    def _in_every_example(self, state: int) -> bool:
        # Adding all ones to an example's bits carries into its guard unless they are all zero.
        return (state + self.guards - self.start) & self.guards == self.guards

    def _ends(self, state: int) -> bool:
        return state & self.end == self.end


def _longest_run_before(text: str, end: int, source: str) -> int:
    return end - bisect_left(range(end), True, key=lambda start: text[start:end] in source)


def _bits(flags: ArrayLike) -> int:
    packed = np.packbits(np.asarray(flags, np.bool_), bitorder="little")
    return int.from_bytes(packed.tobytes(), "little")
