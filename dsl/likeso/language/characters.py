"""Texts, character by character: the kind of each, and what two texts have in common."""

import os
import re
import unicodedata


class _Kinds(dict[int, str]):
    """For `str.translate`: `A`, `a` or `9`, and other characters as they are."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if category in ("Lu", "Lt"):
            kind = "A"
        else:
            kind = {"L": "a", "M": "a", "N": "9"}.get(category[0], character)
        self[code] = kind
        return kind


_KINDS = _Kinds()
_ASCII_KINDS = bytes(range(256)).decode("latin-1").translate(_KINDS).encode("latin-1")
WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|\d+")
_TOKEN = re.compile(r"[Aa]+|9+|.", re.DOTALL)


def kinds(text: str) -> str:
    """`Room 12b` is `Aaaa 99a`."""
    if text.isascii():  # Bytes are translated ten times as fast.
        return text.encode().translate(_ASCII_KINDS).decode()
    return text.translate(_KINDS)


def common_start(*texts: str) -> str:
    return os.path.commonprefix(texts)  # noqa: RUF071 (these are no paths)


def common_end(*texts: str) -> str:
    return common_start(*(text[::-1] for text in texts))[::-1]


def token_edges(text: str) -> set[int]:
    """Where runs of letters, runs of digits and single other characters begin and end."""
    return {0, *(token.end() for token in _TOKEN.finditer(kinds(text)))}
