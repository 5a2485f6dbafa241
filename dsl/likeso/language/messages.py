"""The words that all messages share. Nothing that they give can steer a terminal."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

RUNAWAY_ADVICE = "Rewrite a regex or a loop without a repeat inside a repeat."
# A longer name is no typo of anything, and is cut short in messages.
_LONGEST_QUOTED = 40


def quoted(text: str) -> str:
    """A user's word in backticks, safe to print."""
    short = text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…"
    return f"`{printable(short)}`"


def printable(text: str) -> str:
    """With escapes for what cannot be seen, but for the joiner inside an emoji."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\u200d" else json.dumps(c)[1:-1] for c in text)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message, or nothing where no known word is close."""
    folded = {name.casefold(): name for name in known}
    close = get_close_matches(word[:_LONGEST_QUOTED].casefold(), folded, n=1)
    return f"; did you mean {quoted(folded[close[0]])}?" if close else ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
