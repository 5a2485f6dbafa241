"""Kinds of text on which an engine may differ from likeso. Those here are shared by operators."""

from typing import NamedTuple


class Caveat(NamedTuple):
    words: str
    """For the export's header, after "may differ on"."""
    finds: str
    """A regex that finds such text. On all other text, the tests hold the SQL equal to likeso."""


# The regex is that of `operators.patterns`. Operators import this, so it cannot import them.
CLUSTERS = Caveat(
    "characters made of several code points, such as combining accents, flags and CR LF",
    r"\r\n|[^\p{GCB=Other}\p{GCB=Control}\p{GCB=LV}\p{GCB=LVT}\r\n]",
)
SEPARATORS = Caveat("the control characters U+001C to U+001F", r"[\x1c-\x1f]")
OTHER_DIGITS = Caveat("digits other than 0 to 9", r"(?![0-9])\p{N}")
LONG_NUMBERS = Caveat(
    "numbers that need more than 15 significant digits, or 16 decimals",
    r"\d(?:[.,' ]?\d){8}|\d[eE][-+]?\d\d",
)
OTHER_LETTERS = Caveat("letters and digits outside ASCII", r"(?![\x00-\x7f])\w")
RARE_WORD_CHARACTERS = Caveat("circled letters and Roman numerals", r"(?!\p{L}|\p{M})\p{Alpha}")
FINAL_LINE_BREAK = Caveat("text that ends in a line break", r"\n\Z")
SPECIAL_CASING = Caveat(
    "letters with special case rules, such as İ, Σ, ligatures and an opening ß",
    r"(?<!\p{Ll})ß|[İıſŉǰǄ-ǌǱ-ǳẞΣςΐΰև\u1e96-\u1e9b\u1f50-\u1fff\u10a0-\u10ff\u2126\u212a\u212b\ufb00-\ufb17]",
)
