"""Help text, as Markdown or for a client that has none. A user's text never becomes markup."""

import re
from typing import Protocol

from likeso.language.messages import printable

_LONGEST_LINE = 2_000


class Markup(Protocol):
    def strong(self, words: str) -> str:
        """Takes likeso's own words."""

    def code(self, text: str) -> str: ...

    def block(self, language: str, *lines: str) -> str: ...


class Markdown:
    """Inside code, nothing is a link or markup."""

    def strong(self, words: str) -> str:
        return f"**{words}**"

    def code(self, text: str) -> str:
        inner = _line(text)
        padding = " " * ("`" in inner)
        return f"{_ticks(inner, 1)}{padding}{inner}{padding}{_ticks(inner, 1)}"

    def block(self, language: str, *lines: str) -> str:
        inner = "\n".join(map(_line, lines))
        return f"{_ticks(inner, 3)}{language}\n{inner}\n{_ticks(inner, 3)}"


class PlainText:
    def strong(self, words: str) -> str:
        return words

    def code(self, text: str) -> str:
        return _line(text)

    def block(self, language: str, *lines: str) -> str:
        return "\n".join(map(_line, lines))


def _line(text: str) -> str:
    return printable(text[:_LONGEST_LINE]) + "…" * (len(text) > _LONGEST_LINE)


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
