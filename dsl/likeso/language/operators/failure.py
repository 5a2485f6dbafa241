"""How an operator says that it does not apply."""

# Above any real cell, and low enough that no program can fill the memory.
LONGEST_TEXT = 1_000_000


class Failure(Exception):
    """The operator does not apply to this text. The message says why, without the text."""


def check_length(length: int) -> None:
    if length > LONGEST_TEXT:
        raise Failure(f"the result would be longer than {LONGEST_TEXT:,} characters")
