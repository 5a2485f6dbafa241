"""Operators that ask a question about a text, for `if`."""

from likeso.language.operators.patterns import Pattern, is_simple
from likeso.language.operators.registry import operator


@operator("{text} is blank", takes_null=True)
def is_blank(text: str | None) -> bool:
    """Whether the text is `null`, empty or only white space."""
    return not text or text.isspace()


@operator("{text} contains {pattern}")
def contains(text: str, pattern: Pattern) -> bool:
    """Whether the pattern matches anywhere."""
    return pattern.first(text) is not None


@operator("{text} contains {pattern} at least {times} times")
def contains_at_least(text: str, pattern: Pattern, times: int) -> bool:
    """Whether the pattern matches that many times or more."""
    return len(pattern.spans(text)) >= times


@operator("{text} starts with {pattern}")
def starts_with(text: str, pattern: Pattern) -> bool:
    """Whether the first match is at the start."""
    return (span := pattern.first(text)) is not None and span[0] == 0


@operator("{text} ends with {pattern}")
def ends_with(text: str, pattern: Pattern) -> bool:
    """Whether the last match is at the end."""
    if pattern.literal and is_simple(text):
        return text.endswith(pattern.literal)
    return any(stop == len(text) for _, stop in pattern.spans(text)[-1:])


@operator("{text} is just {pattern}")
def is_(text: str, pattern: Pattern) -> bool:
    """Whether the pattern matches the whole text."""
    return pattern.compiled.fullmatch(text, timeout=pattern.timeout) is not None
