"""What the generator sees of a view: how it was reached, and how it differs from the outputs."""

import re
from functools import lru_cache
from math import log1p

from likeso.language.characters import WORD_OR_NUMBER, kinds
from likeso.synthesis.terms.view import Applied, Cut, View

SIGHT = 120
"""Characters of a text that are looked at."""
MOST_SEEN = 3
"""Examples."""

_SIGNS = {
    "json": r"^\s*[{\[]",
    "url": r"://|www\.|\?\w+=",
    "escape": r"%[\dA-F]{2}|&#?\w+;|\\\w",
    "tag": r"<[a-z/]",
    "clock": r"\d:\d\d",
    "date": r"\d[/\-.]\d+[/\-.]\d",
    "year": r"(?<!\d)[12]\d{3}(?!\d)",
    "month": r"(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|mon|tue|wed|thu|fri|sat|sun)",
    "decimal": r"\d[.,]\d",
    "unit": r"\d ?[^\W\d]{1,3}\b",
    "long number": r"\d{5}",
    "one number": r"^\D*\d[\d.,]*\D*$",
    "foreign": r"[^\0-\x7f]",
    "untidy": r"^\s|\s\s|\s$",
    "camel": r"[a-z][A-Z]",
    "run": r"(\S)\1\1",
}
_SIGN_FINDERS = [(name, re.compile(source).search) for name, source in _SIGNS.items()]


def _text(value: object) -> str:
    return (" ".join(filter(None, value)) if isinstance(value, list) else str(value))[:SIGHT]


@lru_cache(maxsize=1024)
def _traits(text: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """Its signs, its kinds of character, and its words."""
    signs = frozenset(name for name, find in _SIGN_FINDERS if find(text))
    return signs, frozenset(kinds(text)), frozenset(WORD_OR_NUMBER.findall(text.lower()))


def tags(view: View) -> set[str]:
    way = view.ways[0]
    found = {f"a {type(view.shown[0]).__name__}"}
    found.add("by a cut" if isinstance(way, Cut) else f"depth {view.depth}")
    if isinstance(way, Applied):
        found.update([f"by {tag}" for tag in way.step.tags])
    for value, output in zip(view.values[:MOST_SEEN], view.outputs, strict=False):
        signs, marks, words = _traits(_text(value))
        wanted_signs, wanted_marks, wanted_words = _traits(output[:SIGHT])
        lost, gained = _initials(words - wanted_words), _initials(wanted_words - words)
        found.update(_contrast(signs, wanted_signs, marks, wanted_marks, lost, gained))
    return found


def _initials(words: frozenset[str]) -> frozenset[str]:
    return frozenset(kinds("".join([word[0] for word in words])))


@lru_cache(maxsize=1024)
def _contrast(*traits: frozenset[str]) -> list[str]:
    """Most views of one search differ from the outputs in the same few ways."""
    signs, wanted_signs, marks, wanted_marks, lost_words, gained_words = traits
    roles = {
        "has": signs,
        "wants": wanted_signs,
        "loses": marks - wanted_marks,
        "gains": wanted_marks - marks,
        "keeps": marks & wanted_marks,
        "loses a word of": lost_words,
        "gains a word of": gained_words,
    }
    return [f"{role} {each}" for role, found in roles.items() for each in found]


def measures(view: View) -> list[float]:
    """Each is roughly between 0 and 1."""
    problem = view.problem
    text, output = _text(view.values[0]), view.outputs[0][:SIGHT]
    words, wanted = _traits(text)[2], _traits(output)[2]
    text, output = text.lower(), output.lower()
    letters, wanted_letters = set(text), set(output)
    items = len(view.values[0]) if isinstance(view.values[0], list) else 0
    return [
        view.cost / 8,
        log1p(max(view.distance, 0) / min(len(view.values), 4)),
        min(view.gain, 8) / 4,
        view.distance <= 0,
        output in text,
        text in output,
        len(text) == len(output),
        letters == wanted_letters and sorted(text) == sorted(output),
        text[:2] == output[:2],
        text[-2:] == output[-2:],
        len(words & wanted) / max(len(wanted), 1),
        len(words & wanted) / max(len(words), 1),
        len(wanted_letters - letters) / max(len(wanted_letters), 1),
        len(letters - wanted_letters) / max(len(letters), 1),
        items and items == len(WORD_OR_NUMBER.findall(output)),
        items and items == sum(map(str.isalnum, output)),
        *[log1p(count) / 3 for count in (len(text), len(output), len(words), len(wanted), items)],
        len(problem.examples) > 1,
        len(problem.names) > 1,
    ]
