"""The patterns worth trying at a place in a text, and what each costs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from likeso.language import tree
from likeso.language.characters import kinds
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.patterns import CLASSES, Pattern, literal
from likeso.language.operators.rules import Choice

LONGEST_SEPARATOR = 4
LONGEST_LABEL = 20
LONGEST_FORM = 9
"""Runs of like characters in the regex for a whole piece; a longer one is not readable."""
SIGHT = 40
"""How many characters are looked at on each side of a place."""
# A separator that matters stands within so many characters of a text's start.
_SEPARATOR_SIGHT = 500
# A piece's form is told from so many of its first characters.
_FORM_SIGHT = 60
# The widths at which a whole run of digits or capitals may be a code, such as `NL` or `90210`.
_CODE_WIDTHS = range(2, 7)
# The widths that tell a run of digits from others beside a separator: years and postcodes.
_TELLING_WIDTHS = (4, 5)

MARK = Choice("mark", 0.5)  # One character, such as ",".
SPACE = Choice("space", 0.6)
SEPARATOR = Choice("separator", 0.6)  # Several, such as ", ".
KEY = Choice("key", 0.7)  # A word that names what follows, such as "id: ".
LABEL = Choice("label", 1.4)  # Any other word, with its separator.
LETTER = Choice("letter", 3.0)  # One letter as a delimiter.
EITHER = Choice("either", 1.8)  # One of two or three marks.
CONTEXT = Choice("context", 2.2)  # A separator with the kind of character beside it.
WIDTH = Choice("width", 2.0)  # So many digits, or so many capitals.
FORM = Choice("form", 2.4)  # The shape of the whole piece.
CLASS_COSTS = {
    "email": 0.4,
    "digits": 0.7,
    "spaces": 0.8,
    "letters": 0.9,
    "number": 0.9,
    "word": 1.0,
    "alphanumeric": 1.1,
    "phrase": 1.3,
    "uppercase": 1.3,
    "nonspaces": 1.3,
    "capitalized": 1.4,
    "lowercase": 1.6,
    "symbols": 1.8,
}
_INDICES = {
    0: Choice("first", 0.0),
    -1: Choice("last", 0.2),
    1: Choice("second", 0.6),
    -2: Choice("second last", 0.9),
}
COUNTED_ON, COUNTED_BACK = Choice("counted on", 1.0), Choice("counted back", 1.4)
# People seldom count far, so each match that is counted past costs this much more.
EACH_COUNTED, MOST_COUNTED = 0.08, 20


@dataclass(frozen=True, slots=True, eq=False)
class Landmark:
    expr: tree.Expr
    pattern: Pattern
    choice: Choice

    @property
    def is_class(self) -> bool:
        return isinstance(self.expr, tree.Name)


class Touch(NamedTuple):
    """A match that starts or ends at some place."""

    landmark: Landmark
    nth: int
    total: int


NAMED = {
    name: Landmark(tree.Name(name), CLASSES[name], Choice(name, cost))
    for name, cost in CLASS_COSTS.items()
}


@cache
def index_choice(n: int) -> Choice:
    name, cost = COUNTED_ON if n > 0 else COUNTED_BACK
    return _INDICES.get(n) or Choice(name, cost + EACH_COUNTED * min(abs(n) - 2, MOST_COUNTED))


@lru_cache(maxsize=4096)
def literal_landmark(text: str) -> Landmark:
    if not any(map(str.isalnum, text)):
        choice = SEPARATOR if len(text) > 1 else SPACE if text == " " else MARK
    elif text.rstrip(' "').endswith((":", "=")):
        choice = KEY
    else:
        choice = LABEL if len(text) > 1 else LETTER
    return Landmark(tree.Text(text), literal(text), choice)


@lru_cache(maxsize=4096)
def regex_landmark(source: str, choice: Choice) -> Landmark:
    return Landmark(tree.Regex(source), Pattern(source, trusted=True), choice)


def escaped(text: str) -> str:
    """The text in a regex, with no more backslashes than it needs."""
    return "".join(
        f"\\{c}" if c in r"\.^$*+?()[]{}|" else c if c.isprintable() else repr(c)[1:-1]
        for c in text
    )


def any_of(marks: Iterable[str]) -> str:
    """A regex for one of some characters."""
    return "[" + "".join(escaped(mark).replace("-", r"\-") for mark in sorted(marks)) + "]"


_MARKS_RUN = lazy_re(r"[^Aa9]+")


@lru_cache(maxsize=256)
def separators_in(text: str) -> tuple[str, ...]:
    """The short runs of marks and spaces near its start, and then each mark alone."""
    runs = [text[slice(*run.span())] for run in _MARKS_RUN.finditer(kinds(text[:_SEPARATOR_SIGHT]))]
    pairs = (pair for run in runs if len(run) > 2 for pair in (", ", "; ") if pair in run)
    singles = (mark for run in runs for mark in run)
    return tuple(
        dict.fromkeys(run for run in (*runs, *pairs, *singles) if len(run) <= LONGEST_SEPARATOR)
    )


def separators_among(texts: Iterable[str], most: int) -> list[str]:
    return list(dict.fromkeys(each for text in texts for each in separators_in(text)))[:most]


@lru_cache(maxsize=256)
def _class_edges(text: str) -> tuple[dict[int, list[Touch]], dict[int, list[Touch]]]:
    starting: dict[int, list[Touch]] = {}
    ending: dict[int, list[Touch]] = {}
    for name, landmark in NAMED.items():
        spans = landmark.pattern.spans(text) if name != "email" or "@" in text else []
        for nth, (start, stop) in enumerate(spans):
            touch = Touch(landmark, nth, len(spans))
            starting.setdefault(start, []).append(touch)
            ending.setdefault(stop, []).append(touch)
    return starting, ending


@lru_cache(maxsize=2048)
def touching(text: str, at: int, ending: bool, plain: bool) -> tuple[Touch, ...]:
    """The matches that start at an offset, or those that end there; if `plain`, of no regex."""
    found = list(_class_edges(text)[ending].get(at, ()))
    for landmark in _beside(text, at, ending):
        if plain and isinstance(landmark.expr, tree.Regex):
            continue
        edges = [span[ending] for span in landmark.pattern.spans(text)]
        if at in edges:
            found.append(Touch(landmark, edges.index(at), len(edges)))
    return tuple(found)


def _beside(text: str, at: int, ending: bool) -> tuple[Landmark, ...]:
    if ending:
        return _landmarks_from(text[max(at - SIGHT, 0) : at][::-1], text[at : at + 1], -1)
    return _landmarks_from(text[at : at + SIGHT], text[at - 1 : at] if at else "", 1)


_KIND_SOURCE = {"9": r"\d", "A": r"\p{Lu}", "a": r"\p{Ll}"}
_SEPARATOR_THEN_WORD = lazy_re(r"([^Aa9]*)([Aa]+|9+)?([^Aa9]?)")


def _landmarks_from(ahead: str, behind: str, way: int) -> tuple[Landmark, ...]:
    """Literals and regexes for the start of `ahead`, which is reversed if `way` is -1."""
    found = _SEPARATOR_THEN_WORD.match(kinds(ahead))
    assert found
    gap, run = len(found[1]), found[2] or ""
    if not gap and behind.isalnum() and kinds(behind).lower() == run[:1].lower():
        # Inside a word, only a capital among small letters is a landmark.
        return (literal_landmark(ahead[0]),) if run[0] == "A" and behind.islower() else ()
    literals = [ahead[:n] for n in range(1, min(gap, LONGEST_SEPARATOR) + 1)]
    if run[:1] in ("A", "a") and gap + len(run) <= LONGEST_LABEL:
        literals.append(ahead[: gap + len(run)])
        if len(run) <= 2 and found[3]:
            literals.append(ahead[: found.end()])
    if not gap and run[:1] in ("A", "a"):
        literals.append(ahead[0])
    landmarks = [literal_landmark(each[::way]) for each in dict.fromkeys(literals)]
    if run and 0 < gap <= LONGEST_SEPARATOR:
        written = escaped(ahead[:gap][::way])
        sources = ["".join((written, kind)[::way]) for kind in _kind_sources(run, way)]
    elif run and behind and not behind.isalnum():
        around = f"(?<={escaped(behind)})" if way > 0 else f"(?={escaped(behind)})"
        sources = ["".join((around, kind)[::way]) for kind in _kind_sources(run, way)]
    else:
        sources = []
    landmarks += [regex_landmark(source, CONTEXT) for source in sources]
    if not gap and len(run) in _CODE_WIDTHS and set(run) in ({"9"}, {"A"}) and not behind.isalnum():
        landmarks.append(regex_landmark(rf"\b{_KIND_SOURCE[run[0]]}{{{len(run)}}}\b", WIDTH))
    return tuple(landmarks)


def _kind_sources(run: str, way: int) -> list[str]:
    """Regexes for how a run of letters or digits begins, or ends."""
    if run[0] == "9":
        return [r"\d", rf"\d{{{len(run)}}}"] if len(run) in _TELLING_WIDTHS else [r"\d"]
    if len(run) > 1 and set(run) == {"A"}:
        return [r"\p{Lu}{2}"]
    return [_KIND_SOURCE[run[0]]] if way > 0 else [r"\p{L}"]


_LIKE_RUN = lazy_re(r"9+|[Aa]+|.", re.DOTALL)


@lru_cache(maxsize=1024)
def forms_of(piece: str) -> tuple[Landmark, ...]:
    """Regexes for the shape of a piece that mixes kinds, such as `\\d+:\\d+`."""
    runs = _LIKE_RUN.findall(kinds(piece[:_FORM_SIGHT]))
    if not 1 < len(runs) <= LONGEST_FORM or not set(kinds(piece)) - set("Aa "):
        return ()
    loose = exact = ""
    for run in runs:
        if run[0] == "9":
            loose, exact = loose + r"\d+", exact + rf"\d{{{len(run)}}}"
        else:
            source = r"\p{L}+" if run[0] in "Aa" else escaped(run)
            loose, exact = loose + source, exact + source
    sources = [loose, exact] if piece.count(" ") < 2 and r"\p" not in exact else [loose]
    return tuple(regex_landmark(source, FORM) for source in dict.fromkeys(sources))
