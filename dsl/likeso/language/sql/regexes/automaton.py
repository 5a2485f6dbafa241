"""Decides whether a regex still finds the same matches on an engine that chooses differently.

likeso, DuckDB and Spark take the first way in which a regex can match. PostgreSQL takes the
longest, and only Spark has possessive repeats. Anchors and look-arounds are taken to hold.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

import regex

from likeso.language.sql.regexes.parsing import LOOKS, Anchor, Characters, Group, Node, Repeat, walk
from likeso.language.sql.terms import Inexpressible

# One character of each Unicode category, and of each kind that the escapes tell apart.
_SAMPLES = "aAéÉǅʰא\u0301\u0903\u20dd1٣Ⅷ²_-()«»!+$^© \u00a0\u2028\u2029\n\t\0\u200d\ue000"
# Far above any regex that people write, and a second's work.
_MOST_STATES = 20_000


@dataclass(eq=False)
class _State:
    """Takes one character and goes on, or else goes on at once, by the first way that works."""

    takes: Characters | None = None
    ways: list["_State"] = field(default_factory=list)
    asserts: bool = False


class Automaton:
    def __init__(self, root: Node) -> None:
        self.end, self.size = _State(), 0
        self.possessive: list[tuple[Node, _State]] = []
        self.start = self._build(root, self.end)
        sets = {node for node in walk(root) if isinstance(node, Characters)}
        edges = {ord(edge) for each in sets for pair in each.ranges for edge in pair}
        near = {chr(code + by) for code in edges for by in (-1, 0, 1) if 0 <= code + by < 0x110000}
        near |= {each.swapcase()[0] for each in near}
        self.kinds = {frozenset(s for s in sets if _holds(s, each)) for each in {*near, *_SAMPLES}}
        """For each kind of character, the sets that hold it."""

    def _grow(self) -> None:
        self.size += 1
        if self.size > _MOST_STATES:
            raise Inexpressible("the regex is too intricate to translate")

    def _build(self, node: Node, after: _State) -> _State:
        self._grow()
        match node:
            case Characters():
                return _State(node, [after])
            case Repeat():
                return self._repeat(node, after)
            case Group() if node.opener not in LOOKS:
                return _State(ways=[self._sequence(option, after) for option in node.options])
        return _State(ways=[after], asserts=node != Anchor(r"\Z"))

    def _sequence(self, nodes: tuple[Node, ...], after: _State) -> _State:
        for node in reversed(nodes):
            after = self._build(node, after)
        return after

    def _repeat(self, repeat: Repeat, after: _State) -> _State:
        if repeat.manner == "+":
            self.possessive.append((repeat.node, after))
        rest = after
        for _ in range(1 if repeat.most is None else repeat.most - repeat.least):
            choice = _State()
            again = self._build(repeat.node, choice if repeat.most is None else rest)
            choice.ways = [after, again] if repeat.manner == "?" else [again, after]
            rest = choice
        return self._sequence((repeat.node,) * repeat.least, rest)

    def _reach(self, states: Iterable[_State]) -> tuple[_State, ...]:
        """The states that these lead to without a character, the preferred ones first."""
        seen: dict[_State, None] = {}
        stack = list(states)[::-1]
        while stack:
            if (state := stack.pop()) not in seen:
                seen[state] = None
                stack += [] if state.takes else reversed(state.ways)
        return tuple(state for state in seen if state.takes or state.asserts or state is self.end)

    def _step(self, states: Iterable[_State], kind: frozenset[Characters]) -> tuple[_State, ...]:
        return self._reach(state.ways[0] for state in states if state.takes in kind)

    def first_is_longest(self) -> bool:
        """Runs both kinds of engine side by side, on every kind of text."""
        start = self._reach([self.start])
        pairs = [(start, frozenset(start))]
        seen = set(pairs)
        for preferred, possible in pairs:
            self._grow()
            if self.end in preferred:
                preferred = preferred[: preferred.index(self.end)]
            elif self.end in possible:
                return False
            for kind in self.kinds:
                pair = self._step(preferred, kind), frozenset(self._step(possible, kind))
                if pair not in seen:
                    seen.add(pair)
                    pairs.append(pair)
        return True

    def possessive_is_greedy(self) -> bool:
        """Whether nothing could use what a possessive repeat keeps."""
        for node, after in self.possessive:
            if not isinstance(node, Characters):
                return False
            for state in self._reach([after]):
                if state.asserts or any({node, state.takes} <= kind for kind in self.kinds):
                    return False
        return True


@cache
def _compiled(characters: Characters) -> "regex.Pattern[str]":
    ranges = (f"\\U{ord(low):08x}-\\U{ord(high):08x}" for low, high in characters.ranges)
    members = "".join((*ranges, *characters.classes))
    return regex.compile(f"[{members}]" if members else "(?!)", regex.I * characters.ignores_case)


def _holds(characters: Characters, character: str) -> bool:
    return bool(_compiled(characters).match(character)) != characters.negated
