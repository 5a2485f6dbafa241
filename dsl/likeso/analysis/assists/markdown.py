"""Puts a user's text into Markdown. Inside code, nothing is a link or markup."""

import re

from likeso.language.messages import printable

_LONGEST_LINE = 2_000


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def code(text: str) -> str:
    inner = printable(text[:_LONGEST_LINE])
    padding = " " * ("`" in inner)
    return f"{_ticks(inner, 1)}{padding}{inner}{padding}{_ticks(inner, 1)}"


def fenced(language: str, *lines: str) -> str:
    inner = "\n".join(
        printable(line[:_LONGEST_LINE]) + "…" * (len(line) > _LONGEST_LINE) for line in lines
    )
    return f"{_ticks(inner, 3)}{language}\n{inner}\n{_ticks(inner, 3)}"
