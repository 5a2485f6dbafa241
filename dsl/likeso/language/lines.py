"""Finds an offset's line. Only CR, LF and CRLF end one, in an editor as in the language."""

from bisect import bisect_right
from io import StringIO
from itertools import accumulate


def split_lines(text: str) -> list[str]:
    """With their endings. `str.splitlines` would also cut at a form feed or U+2028."""
    return StringIO(text, newline="").readlines()


class Lines:
    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *accumulate(map(len, split_lines(text)))]
        if text and not text.endswith(("\n", "\r")):
            self.starts.pop()

    def place(self, offset: int) -> tuple[int, int]:
        """The line and the code points before the offset on it, both from 0."""
        line = bisect_right(self.starts, offset) - 1
        return line, offset - self.starts[line]

    def line(self, number: int) -> str:
        """Without its ending."""
        end = self.starts[number + 1] if number + 1 < len(self.starts) else None
        return self.text[self.starts[number] : end].rstrip("\r\n")
