"""How unlike the examples a text is."""

import re
from collections.abc import Iterable
from functools import lru_cache
from operator import gt
from typing import NamedTuple

from likeso.language import tree
from likeso.language.program import Program
from likeso.language.tree import Row
from likeso.synthesis.shapes import kinds, outline, shape

MOST_COMPARED = 12
"""Shapes of examples with which a text is compared one by one."""

_WORDS = re.compile(r"a(?:[ '’\-]a)+")
_NUMBER = re.compile(r"9(?:[.,]9)+")
_SOLID = re.compile(r"[Aa9]+")
_GAP = re.compile(r"[^Aa9]+")
_TOKENS = re.compile(r"([^\W_]+)")
_PLAIN = frozenset("Aa9 ")
_WITHOUT_PLAIN = dict.fromkeys(map(ord, _PLAIN))


class Looks(NamedTuple):
    """A text's shape, from the finest to the coarsest."""

    shape: str
    outline: str
    gist: str
    marks: str
    """Its punctuation in order."""
    kinds: frozenset[str]
    ends: str
    pairs: frozenset[str]
    words: frozenset[str]
    gaps: frozenset[str]


def gist(text: str) -> str:
    """Its outline, with any number of words as one, and a number with its marks as one."""
    return _gist(kinds(text))


@lru_cache(maxsize=8192)
def _gist(text_kinds: str) -> str:
    return _NUMBER.sub("9", _WORDS.sub("a", outline(text_kinds)))


@lru_cache(maxsize=8192)
def looks(text_shape: str) -> Looks:
    coarse = outline(text_shape)
    bounded = f"^{coarse}$"
    return Looks(
        shape=text_shape,
        outline=coarse,
        gist=_gist(text_shape),
        marks=coarse.translate(_WITHOUT_PLAIN),
        kinds=frozenset(text_shape),
        ends=text_shape[:1] + text_shape[-1:],
        pairs=frozenset(map(str.__add__, bounded, bounded[1:])),
        words=frozenset(_SOLID.findall(text_shape)),
        gaps=frozenset(_GAP.findall(text_shape)),
    )


def _untidy(own: Looks) -> list[bool]:
    """Space at either end, two spaces in a row, or a bracket without its partner."""
    text = own.outline
    unpaired = any(text.count(a) != text.count(b) for a, b in ("()", "[]", "<>"))
    return [text[:1].isspace(), text[-1:].isspace(), "  " in text, unpaired]


class Usual:
    """The shapes of some texts, to compare others with."""

    def __init__(self, shapes: Iterable[str]) -> None:
        known = [looks(each) for each in dict.fromkeys(shapes)]
        self.known = known[:MOST_COMPARED]
        self.seen = [set(column) for column in zip(*known, strict=True)][:6]
        self.kinds = frozenset().union(*(each.kinds for each in known))
        self.always = self.kinds.intersection(*(each.kinds for each in known))
        self.pairs = frozenset().union(*(each.pairs for each in known))
        self.words = frozenset().union(*(each.words for each in known))
        self.gaps = frozenset().union(*(each.gaps for each in known))
        self.spaces = [each.outline.count(" ") for each in known]
        self.marks = [len(each.marks) for each in known]
        self.numbers = [each.outline.count("9") for each in known]
        self.untidy = list(map(any, zip(*map(_untidy, known), strict=True)))
        self._compared: dict[str, list[float]] = {}

    def compare(self, text_shape: str) -> list[float]:
        """Signs of novelty, each from 0 to 1."""
        if text_shape not in self._compared:
            own = looks(text_shape)
            new, lacking = own.kinds - self.kinds, self.always - own.kinds
            nearest = max(len(own.pairs & k.pairs) / len(own.pairs | k.pairs) for k in self.known)
            spaces, numbers = own.outline.count(" "), own.outline.count("9")
            self._compared[text_shape] = [
                *(trait not in seen for trait, seen in zip(own, self.seen, strict=False)),
                not new <= _PLAIN, "9" in new, "a" in new, "A" in new, " " in new,
                not lacking <= _PLAIN, "9" in lacking, "a" in lacking, "A" in lacking,
                " " in lacking, 1 - nearest, min(len(own.pairs - self.pairs), 6) / 6,
                not own.words <= self.words, not own.gaps <= self.gaps,
                spaces > max(self.spaces), spaces < min(self.spaces),
                len(own.marks) > max(self.marks), len(own.marks) < min(self.marks),
                numbers > max(self.numbers), numbers < min(self.numbers),
                *map(gt, _untidy(own), self.untidy),
                any(mark.isspace() for mark in new - _PLAIN),
            ]  # fmt: skip
        return self._compared[text_shape]


class Setting(NamedTuple):
    """What stands around the parts of an input that its output keeps."""

    before: frozenset[str]
    after: frozenset[str]
    word_before: frozenset[str]
    word_after: frozenset[str]
    lead: str
    """The marks before the first part that is kept."""
    tail: str
    kept: int
    dropped: int
    dropped_words: frozenset[str]


def setting(text: str, output: str) -> Setting:
    """A word counts as kept if the output has it, in any case, or has its initial alone."""
    parts = _TOKENS.split(text[:500])  # Gaps and words take turns.
    wanted = set(_TOKENS.findall(output[:500].lower()))
    shapes = ["", *shape("\0".join(parts[1::2])).split("\0"), ""]
    kept = [
        False,
        *(word.lower() in wanted or word[0].lower() in wanted for word in parts[1::2]),
        False,
    ]
    firsts = [at for at in range(1, len(kept)) if kept[at] and not kept[at - 1]]
    lasts = [at for at in range(len(kept) - 1) if kept[at] and not kept[at + 1]]
    gaps = parts[::2]
    return Setting(
        frozenset([gaps[at - 1] for at in firsts]),
        frozenset([gaps[at] for at in lasts]),
        frozenset([shapes[at - 1] for at in firsts]),
        frozenset([shapes[at + 1] for at in lasts]),
        "".join(gaps[: firsts[0] if firsts else None]),
        "".join(gaps[lasts[-1] if lasts else 0 :]),
        len(firsts),
        kept.count(False),
        frozenset([each for each, is_kept in zip(shapes, kept, strict=False) if not is_kept]),
    )


def columns_read(program: Program) -> list[int]:
    """The columns that a program reads, or all if it reads none."""
    used = {node.name for node in tree.walk(program.body) if isinstance(node, tree.Name)}
    everything = range(len(program.parameters))
    return [column for column in everything if program.parameters[column] in used] or [*everything]


def joined(row: Row, columns: list[int]) -> str:
    return "\x1f".join([row[column] or "" for column in columns])


class Familiar:
    """Says whether a row is roughly like one of the examples, in the columns that matter."""

    def __init__(self, program: Program, example_rows: Iterable[Row]) -> None:
        self._columns = columns_read(program)
        self._gists = {gist(joined(row, self._columns)) for row in example_rows}

    def is_familiar(self, row: Row) -> bool:
        return gist(joined(row, self._columns)) in self._gists
