"""Regexes that are compiled on first use. There are a hundred here, and a program needs a few."""

import re
from collections.abc import Callable
from typing import Any, cast

import regex


class _LazyPattern:
    def __init__(self, compile: Callable[[str, int], object], source: str, flags: int) -> None:
        self._compile, self.pattern, self._flags = compile, source, flags

    def __getattr__(self, name: str) -> Any:
        """Takes over each method of the compiled pattern, so that it is looked up only once."""
        method = getattr(self._compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def lazy_regex(source: str, flags: int = 0) -> "regex.Pattern[str]":
    return cast("regex.Pattern[str]", _LazyPattern(regex.compile, source, flags))


def lazy_re(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _LazyPattern(re.compile, source, flags))
