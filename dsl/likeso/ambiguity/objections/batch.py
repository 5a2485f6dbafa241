"""Many rows at once. A pass over a whole column is far quicker than a step for each cell."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import compress, count

from likeso.language.tree import Row, Value

_AS_NINES = bytes.maketrans(b"012345678", b"9" * 9)
_FOREIGN_DIGIT = re.compile(r"[^\D9]")


def skeleton_of(text: str) -> str:
    """`Room 12b` is `Room 99b`. The cells of a column often have only a few skeletons."""
    nines = text.encode(errors="surrogatepass").translate(_AS_NINES).decode(errors="surrogatepass")
    return nines if nines.isascii() else _FOREIGN_DIGIT.sub("9", nines)


def indices_of(wanted: Collection[str], texts: Iterable[str]) -> Iterable[int]:
    return compress(count(), map(wanted.__contains__, texts)) if wanted else ()


class Column:
    def __init__(self, cells: Iterable[Value]) -> None:
        self.texts = [cell or "" for cell in cells]

    @cached_property
    def joined(self) -> str:
        """All its texts, each between two NULs."""
        return "\0".join(["", *self.texts, ""])

    @cached_property
    def skeletons(self) -> list[str]:
        found = skeleton_of(self.joined).split("\0")[1:-1]
        holds_a_nul = len(found) != len(self.texts)
        return list(map(skeleton_of, self.texts)) if holds_a_nul else found

    def matching(self, pattern: re.Pattern[str]) -> Iterable[int]:
        """The cells that hold a match. The pattern must take a NUL as it does a text's end."""
        if not pattern.search(self.joined):
            return ()
        return compress(count(), map(pattern.search, self.texts))

    def with_odd(self, pattern: re.Pattern[str], is_odd: Callable[[str], bool]) -> Iterable[int]:
        """As `matching`, but only odd matches count, and each different one is tested once."""
        odd = set(filter(is_odd, set(pattern.findall(self.joined))))
        found = map(pattern.findall, self.texts) if odd else ()
        return [index for index, own in enumerate(found) if not odd.isdisjoint(own)]


class Batch:
    """Some rows and their outputs. The checks share its columns, each made when first needed."""

    def __init__(self, rows: Sequence[Row], outputs: Sequence[Value]) -> None:
        self._rows, self._outputs = rows, outputs
        self._inputs: dict[int, Column] = {}

    def input(self, index: int) -> Column:
        if index not in self._inputs:
            self._inputs[index] = Column([row[index] for row in self._rows])
        return self._inputs[index]

    @cached_property
    def output(self) -> Column:
        return Column(self._outputs)
