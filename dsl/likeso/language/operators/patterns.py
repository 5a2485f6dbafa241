"""Patterns and characters. No match starts or ends inside a grapheme cluster."""

import unicodedata
from functools import cached_property, lru_cache

import regex

# A written regex that needs longer than this on one text is taken to have run away.
REGEX_SECONDS = 1.0

# Without groups, and with three repeats at most, a regex takes some milliseconds at worst on this.
_SHORT_TEXT = 80
_TAME = regex.compile(r"(?:[^(*+?{]*+(?:[*+?]|\{\d*,\d*\})|[^(*+?{]*+\{\d+\}){0,3}[^(*+?{]*+")

_CLUSTER = regex.compile(r"\X")
_JOINER = regex.compile(r"\r\n|[^\p{GCB=Other}\p{GCB=Control}\p{GCB=LV}\p{GCB=LVT}\r\n]")


def is_simple(text: str) -> bool:
    """Whether each code point is a character of its own."""
    return "\r" not in text if text.isascii() else not _JOINER.search(text)


@lru_cache(maxsize=64)
def boundaries(text: str) -> tuple[int, ...]:
    """The offset at which each character starts, and the end of the text."""
    return (0, *(found.end() for found in _CLUSTER.finditer(text)))


class Pattern:
    """A text, a regex or a class, as operators search for it. Only a written regex can time out."""

    def __init__(self, source: str, literal: str | None = None, *, trusted: bool = False) -> None:
        self.source = source
        self.literal = literal
        """The one text that matches, where `str` methods can find it."""
        self.timeout = None if trusted else REGEX_SECONDS

    @cached_property
    def compiled(self) -> "regex.Pattern[str]":
        return regex.compile(self.source)

    @cached_property
    def is_plain(self) -> bool:
        """Whether `regex`'s own `split` and `findall` give just the fields and the matches."""
        return not (self.compiled.groups or self.compiled.flags & regex.REVERSE)

    @cached_property
    def safe_length(self) -> int:
        """On a text up to this long, it needs no time-out and need not let other threads run."""
        return _SHORT_TEXT if self.timeout is None or _TAME.fullmatch(self.source) else 0

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where it matches, left to right. Raises `TimeoutError` if a regex runs away."""
        if self.literal:
            found, width, at = [], len(self.literal), text.find(self.literal)
            while at >= 0:
                found.append((at, at + width))
                at = text.find(self.literal, at + width)
        else:
            # The time-out goes by position, since a keyword doubles the time of a call.
            matches = self.compiled.finditer(text, None, None, False, None, False, self.timeout)
            found = [each.span() for each in matches]
        if is_simple(text):
            return found
        whole = set(boundaries(text))
        return [span for span in found if span[0] in whole and span[1] in whole]

    def first(self, text: str) -> tuple[int, int] | None:
        """The first of `spans`, without looking for the others."""
        if not is_simple(text):
            return next(iter(self.spans(text)), None)
        if self.literal:
            at = text.find(self.literal)
            return None if at < 0 else (at, at + len(self.literal))
        found = self.compiled.search(text, None, None, None, False, self.timeout)
        return found.span() if found else None

    def gaps(self, text: str) -> list[tuple[int, int]]:
        """Where the fields between its matches are."""
        found, start = [], 0
        for stop, later in self.spans(text):
            found.append((start, stop))
            start = later
        found.append((start, len(text)))
        return found


@lru_cache(maxsize=4096)
def literal(text: str) -> Pattern:
    """Matches the text, with its accents composed or decomposed."""
    forms = {text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)}
    source = "|".join(map(regex.escape, sorted(forms)))
    return Pattern(source, text if text and len(forms) == 1 else None, trusted=True)


_LOWER = r"(?:\p{Ll}\p{M}*+)"
_UPPER = r"(?:[\p{Lu}\p{Lt}]\p{M}*+)"

CLASSES = {
    name: Pattern(source, trusted=True)
    for name, source in {
        "character": r"\X",
        "digits": r"\d+",
        "letters": r"\p{L}[\p{L}\p{M}]*",
        "lowercase": rf"{_LOWER}+",
        "uppercase": rf"{_UPPER}+",
        "capitalized": rf"{_UPPER}{_LOWER}+",
        "alphanumeric": r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*",
        "word": r"\p{L}[\p{L}\p{M}]*(?:['’\-]\p{L}[\p{L}\p{M}]*)*",
        "phrase": r"\p{L}[\p{L}\p{M}]*(?:['’\-\p{Zs}]\p{L}[\p{L}\p{M}]*)*",
        "number": r"(?:(?<![\p{L}\p{N}])[\-−])?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?",
        "spaces": r"\s+",
        "nonspaces": r"\S+",
        "symbols": r"[^\p{L}\p{N}\p{M}\s][^\p{L}\p{N}\s]*",
        "email": r"(?<![\w.%+\-])[\w.%+\-]++(?:'[\w.%+\-]++)?@[\w\-]+(?:\.[\w\-]+)+",
    }.items()
}
