"""Finds valid text that probably does not mean what its author thinks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import regex

from likeso.language.blocks import has_blank_line
from likeso.language.document import Data
from likeso.language.problem import Slip
from likeso.language.tokens import scan
from likeso.language.tree import Span

_CONTROLS = {
    "t": "a tab",
    "n": "a line break",
    "r": "a carriage return",
    "b": "a backspace",
    "f": "a form feed",
}
_ESCAPE = regex.compile(r"\\(.)")
_CONTROL = regex.compile(rf"\\[{''.join(_CONTROLS)}]")
# Each is looked for in a string as written, and shows that its backslashes stand for themselves.
_MEANT_AS_WRITTEN = regex.compile(
    r"""
      (?<![\w\\])[A-Za-z]:\\[tnrbf]\w                           # C:\temp
    | ^"(?:\.\.?|~|%\w+%|\\\\[\w.$\-]+|HK[A-Z_]+)\\[tnrbf]\w    # ..\new, \\server\files
    | ^"[\w\-]++(?:\\[tnrbf][\w\-]++)++\.[A-Za-z]\w{1,4}"$      # data\new.csv
    | (?<!\\)\\[bf]\p{L}                                        # CORP\bob
    """,
    regex.VERBOSE,
)


def suspect_escapes(source: str, data: Iterable[Data]) -> Iterator[Slip]:
    """Strings, such as Windows paths, whose backslashes happen to start escapes."""
    if not _CONTROL.search(source):
        return
    paths = {each.span for each in data}
    for kind, text, span in scan(source):
        if kind != "string" or not (span in paths or _MEANT_AS_WRITTEN.search(text)):
            continue
        letters = [each for each in dict.fromkeys(_ESCAPE.findall(text)) if each in _CONTROLS]
        if letters:
            meanings = " and ".join(f"`\\{each}` is {_CONTROLS[each]}" for each in letters)
            message = f"in this string {meanings}; for a backslash itself, write `\\\\`"
            yield Slip("suspect-escape", message, span, _with_backslashes(text))


def _with_backslashes(literal: str) -> str:
    if literal.startswith('"\\\\'):  # A network path starts with two.
        literal = '"\\\\' + literal[1:]
    return _ESCAPE.sub(lambda found: "\\" * (found[1] in _CONTROLS) + found[0], literal)


def adrift(source: str, statements: Sequence[Span]) -> Slip | None:
    """The slip, should these statements stand right below another transform.

    Annotations with a blank line below them then look as if they belonged to that one.
    """
    for above, below in pairwise(statements):
        if has_blank_line(source, above.end, below.start):
            message = (
                "this belongs to the transform below, not to the one above;"
                " put annotations right above their transform"
            )
            return Slip("misplaced-annotation", message, Span(0, above.end))
    return None
