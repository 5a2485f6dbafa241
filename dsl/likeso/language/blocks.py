"""Finds a file's blocks and their statements from how lines start, so an error cannot spread.

A statement is an annotation or a transform. A block is a transform with its annotations.
"""

from collections.abc import Iterator

import regex

from likeso.language.printer import KEYWORDS
from likeso.language.tokens import SPACE
from likeso.language.tree import Span

LINE_BREAK = regex.compile(r"\r\n?|\n")

# A header with a wrong or missing keyword, and an annotation without its @, start statements too:
# else they would spoil the transform above, and the annotations would go to the wrong one.
_NAME = r"(?:\w++|`(?:[^`\\\r\n]|\\.)*+`)"
_NAMES = rf"(?:{_NAME}|[ ,])*+"
_NO_KEYWORD = rf"(?!(?:{'|'.join(sorted(KEYWORDS))})\b)"
_WRONG_KEYWORD = rf"{_NO_KEYWORD}\w++ ++{_NO_KEYWORD}{_NAME} *+[(=]"
_UP_TO_EQUALS = rf"(?<!\btransform\s+)(?:\w++ ++)?{_NAME} *+\({_NAMES}\) *+(?:->{_NAMES})?="
# Written out at each use, it would take most of the time that the parser needs to load.
_DEFINITION = rf"(?(DEFINE)(?P<header>transform(?![\w\-])|{_WRONG_KEYWORD}|{_UP_TO_EQUALS}))"
_HEADER = "(?&header)"
_START = rf'@|(?:example|input|data) ++"|allow ++\w++-|{_HEADER}'

_GAP = rf"(?:{SPACE}|[\r\n]|#[^\r\n]*+)*+"
_NEW_LINE = rf"(?>{LINE_BREAK.pattern}){SPACE}*+"
_NEXT_LINE = rf"(?:{_NEW_LINE}#[^\r\n]*+)*+{_NEW_LINE}"
_STATEMENT = rf"[^\r\n]++(?:(?:{_NEXT_LINE}|{_GAP}(?<={SPACE}))(?!{_START}|#)[^\r\n]++)*+"
_STRAY = rf"(?!{_START}){_STATEMENT}(?={_NEXT_LINE}[\r\n])"
_BLOCK = rf"{_STRAY}|(?:(?!{_HEADER}){_STATEMENT}{_GAP}(?!\Z))*+{_STATEMENT}"

_STATEMENTS = regex.compile(rf"\G{_GAP}({_STATEMENT}){_DEFINITION}")
_BLOCKS = regex.compile(rf"\G{_GAP}({_BLOCK}){_DEFINITION}")
_BLANK_LINE = regex.compile(rf"{_NEW_LINE}[\r\n]")


def has_blank_line(text: str, start: int, end: int) -> bool:
    return _BLANK_LINE.search(text, start, end) is not None


def statements(block: str) -> Iterator[Span]:
    """A statement goes on until the next starts, or until an unindented line after a blank one."""
    return (Span(*found.span(1)) for found in _STATEMENTS.finditer(block))


def blocks(text: str, start: int = 0) -> Iterator[Span]:
    """Between blocks there are only comments and white space.

    Stray text with a blank line below it is a block alone, and harms no transform.
    """
    return (Span(*found.span(1)) for found in _BLOCKS.finditer(text, start))
