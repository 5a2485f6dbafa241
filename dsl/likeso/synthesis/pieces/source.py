"""A column, or a rewrite of one, from which pieces are copied; and the positions in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from likeso.language import tree
from likeso.language.operators.patterns import boundaries, is_simple
from likeso.language.tree import Expr, Value, call
from likeso.synthesis.pieces.piece import NOWHERE, Offsets
from likeso.synthesis.pieces.tokens import NAMED, Token, beside, escape, regex_token
from likeso.synthesis.prior import Prior, index_name, prior
from likeso.synthesis.problem import Problem
from likeso.synthesis.shapes import kinds, token_edges

Spans = list[list[tuple[int, int]]]

# What a position loses, when candidates are cut down, for failing on every real row, and for
# having other kinds of character around it there than in the lead.
FAILURE_COST = 5.0
SURROUNDINGS_COST = 2.5

_SPACING = re.compile(r"(?=([^Aa9]\s|\s[^Aa9]))")


@dataclass(slots=True, eq=False)
class Position:
    at: Offsets
    prior: Prior
    token: Token | None
    """`None` for a plain offset."""
    edge: int
    n: int | None
    """`None` for `end`."""
    promise: float = 0.0
    """Its cost, with the evidence of the real rows."""

    def spell(self, names: tuple[str, ...]) -> Expr | int:
        if self.n is None:
            return tree.End()
        if self.token is None:
            return self.n
        return call(("before", "after")[self.edge], self.token.spell(names), self.n)


class Source:
    def __init__(self, problem: Problem, expr: Expr, values: Sequence[Value], cost: Prior) -> None:
        self.problem = problem
        self.expr = expr
        self.values = values
        self.prior = cost
        self.texts = [value or "" for value in values]
        self.lead = self.texts[0]
        self.starts = tuple([NOWHERE if value is None else 0 for value in values])
        self.stops = tuple([NOWHERE if value is None else len(value) for value in values])
        self._spans: dict[Token, Spans] = {}
        self._positions: dict[tuple[int, str], list[Position]] = {}
        self._tokens: dict[int, list[tuple[Token, int, int]]] = {}

    @cached_property
    def edges(self) -> set[int]:
        return token_edges(self.lead)

    @cached_property
    def is_untidy(self) -> bool:
        """Whether some row has white space in a setting where the lead has none."""
        settings = [set(_SPACING.findall(text)) for text in self._kinds]
        return any(found - settings[0] for found in settings[1:])

    @cached_property
    def _kinds(self) -> list[str]:
        """Each row's kinds, between sentinels, so that `[at : at + 2]` surrounds an offset."""
        return [f"\0{kinds(text)}\0" for text in self.texts]

    @cached_property
    def _characters(self) -> list[Sequence[int]]:
        """The offset of each character on each row, and of the end."""
        return [
            () if text is None else range(len(text) + 1) if is_simple(text) else boundaries(text)
            for text in self.values
        ]

    def spans(self, token: Token) -> Spans:
        if token not in self._spans:
            self._spans[token] = list(map(token.pattern.spans, self.texts))
        return self._spans[token]

    @cached_property
    def _named(self) -> dict[int, list[tuple[Token, int, int]]]:
        found: dict[int, list[tuple[Token, int, int]]] = {}
        for token in NAMED.values():
            for index, (start, stop) in enumerate(token.pattern.spans(self.lead)):
                found.setdefault(start, []).append((token, 0, index))
                found.setdefault(stop, []).append((token, 1, index))
        return found

    def tokens(self, at: int) -> list[tuple[Token, int, int]]:
        """The matches in the lead that touch an offset: the pattern, which edge, which match."""
        if at not in self._tokens:
            found = list(self._named.get(at, ()))
            for edge in (0, 1) if at in self.edges else ():
                for token in beside(self.lead, at, forward=not edge):
                    if token.kind in ("label", "letter") and not self._is_shared(token):
                        continue
                    lead = token.pattern.spans(self.lead)
                    found += [(token, edge, i) for i, span in enumerate(lead) if span[edge] == at]
            found += self._either(at) if at in self.edges else self._inside_a_word(at)
            self._tokens[at] = found
        return self._tokens[at]

    @cached_property
    def _bounds(self) -> list[tuple[str, str]]:
        """In each other example whose output is one copy, the characters after and before it."""
        pairs = zip(self.texts[1:], self.problem.outputs[1:], strict=False)
        parts = [text.partition(output) for text, output in pairs if output and output in text]
        return [(after[:1], before[-1:]) for before, _, after in parts]

    def _either(self, at: int) -> list[tuple[Token, int, int]]:
        """The mark beside an offset, or one that bounds the piece in another example."""
        found = []
        for edge, mark in enumerate((self.lead[at : at + 1], self.lead[at - 1 : at])):
            marks = sorted({mark, *(bound[edge] for bound in self._bounds)} - {""})
            if mark and 1 < len(marks) < 5 and not any(map(str.isalnum, marks)):
                token = regex_token(
                    "[" + "".join(escape(m).replace("-", r"\-") for m in marks) + "]", "either"
                )
                lead = self.spans(token)[0]
                found += [(token, edge, i) for i, span in enumerate(lead) if span[edge] == at]
        return found

    def _inside_a_word(self, at: int) -> list[tuple[Token, int, int]]:
        """A letter can be a delimiter, if it is a capital among small ones."""
        return [
            (token, edge, index)
            for edge in (0, 1)
            for token in beside(self.lead, at, forward=not edge)
            if token.kind == "letter" and token.pattern.source.isupper() and self._is_shared(token)
            for index, span in enumerate(self.spans(token)[0])
            if span[edge] == at
        ]

    def _is_shared(self, token: Token) -> bool:
        """A word is a landmark only if other rows have it too."""
        others, word = self.texts[1 : self.problem.real.stop], token.pattern.literal or "\0"
        others = others or self.texts[1:]
        return 3 * sum(word in text for text in others) >= len(others)

    def indices(self, token: Token, index: int) -> tuple[int, int]:
        """A match of the lead, counted from each end."""
        return index, index - len(self.spans(token)[0])

    def characters(self, origins: Offsets, count: int) -> Offsets:
        """On each row, the offset so many characters after an origin, or before it."""
        found = []
        for origin, offsets in zip(origins, self._characters, strict=True):
            index = offsets.index(origin) + count if origin in offsets else NOWHERE
            found.append(offsets[index] if 0 <= index < len(offsets) else NOWHERE)
        return tuple(found)

    def count(self, start: int, stop: int) -> int:
        """The characters in a span of the lead."""
        return self._characters[0].index(stop) - self._characters[0].index(start)

    def is_boundary(self, at: int) -> bool:
        return at in self._characters[0]

    def positions(self, at: int, side: str) -> list[Position]:
        """Each behaviour that gives this offset on the lead, the most promising first."""
        if (at, side) not in self._positions:
            kept: dict[Offsets, Position] = {}
            for new in self._spellings(at, side):
                old = kept.setdefault(new.at, new)
                best = new if new.prior.cost < old.prior.cost else old
                best.prior = Prior(best.prior.cost, old.prior.tags | new.prior.tags)
                kept[new.at] = best
            shown = len(self.problem.examples)
            kept = {at: each for at, each in kept.items() if NOWHERE not in at[:shown]}
            for position in kept.values():
                position.promise = position.prior.cost + self.surprise(position.at)
            self._positions[at, side] = sorted(kept.values(), key=lambda each: each.promise)
        return self._positions[at, side]

    def _spellings(self, at: int, side: str) -> list[Position]:
        ahead, behind = self.count(0, at), self.count(at, len(self.lead))
        found = []
        if not (ahead and behind):
            edge = self.stops if ahead else self.starts
            found.append(Position(edge, prior(f"{side} edge"), None, 0, None if ahead else 0))
        if ahead:
            offsets = self.characters(self.starts, ahead)
            found.append(Position(offsets, prior(f"{side} offset"), None, 0, ahead))
        if behind:
            offsets = self.characters(self.stops, -behind)
            found.append(Position(offsets, prior(f"{side} offset back"), None, 0, -behind))
        for token, which, index in self.tokens(at):
            spans = self.spans(token)
            name = f"{side} {('before', 'after')[which]} {token.kind}"
            for n in self.indices(token, index):
                needed = n if n >= 0 else -n - 1
                offsets = tuple([s[n][which] if len(s) > needed else NOWHERE for s in spans])
                cost = prior(name, f"{side} {token.family} {index_name(n)}")
                found.append(Position(offsets, cost, token, which, n))
        return found

    def surprise(self, offsets: Offsets) -> float:
        """How badly a position does on the real rows."""
        real = self.problem.real
        around = self._kinds[0][offsets[0] : offsets[0] + 2]
        total = 0.0
        for at, text in zip(offsets[real], self._kinds[real], strict=True):
            if at < 0:
                total += FAILURE_COST
            elif text[at : at + 2] != around:
                total += SURROUNDINGS_COST
        return total and total / len(self.problem.inputs)
