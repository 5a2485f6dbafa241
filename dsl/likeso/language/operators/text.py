"""Operators that rewrite a text."""

import unicodedata

import regex

from likeso.language.operators.extract import parts
from likeso.language.operators.failure import Failure, check_length
from likeso.language.operators.patterns import Pattern, boundaries
from likeso.language.operators.registry import operator

# A letter after an apostrophe or a digit starts no word ("Cat's", "3rd"), except in "O'Neill".
_TITLE_WORD = regex.compile(
    r"(?i)[od]['’](?=\p{L}{2})|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’][\p{L}\p{M}]+)*"
)
# The last capital of a run belongs to the next word: "PDFReport" is "PDF" and "Report".
_NAME_WORD = regex.compile(
    r"(?:\p{Lu}\p{M}*+)++(?!\p{Ll})\p{N}*|(?:\p{Lu}\p{M}*+)+(?=\p{Lu}\p{M}*\p{Ll})"
    r"|[\p{L}\p{N}][\p{Ll}\p{Lo}\p{Lm}\p{M}\p{N}]*"
)
_LATIN_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}])\p{Mn}+")


@operator("{text} in upper case")
def upper(text: str) -> str:
    """Every letter in upper case."""
    return text.upper()


@operator("{text} in lower case")
def lower(text: str) -> str:
    """Every letter in lower case."""
    return text.lower()


@operator("{text} with each word capitalised")
def title(text: str) -> str:
    """The first letter of each word in upper case, and the others in lower case."""
    return _TITLE_WORD.sub(lambda word: word[0].capitalize(), text)


@operator("{text} with only its first letter in upper case")
def capitalize(text: str) -> str:
    """The first character in upper case, and the others in lower case."""
    return text.capitalize()


@operator("{text} with upper and lower case swapped")
def swap_case(text: str) -> str:
    """Upper case for lower, and lower for upper."""
    return text.swapcase()


@operator("the words of the name {text}")
def words(text: str) -> list[str]:
    """The list of words in a name, however it is written: `camelCase`, `snake_case` or spaced."""
    return _NAME_WORD.findall(text)


@operator("{text} in snake_case")
def snake(text: str) -> str:
    """The words in lower case, joined by underscores."""
    return "_".join(words(text)).lower()


@operator("{text} in camelCase")
def camel(text: str) -> str:
    """The words run together, with all but the first capitalised."""
    return "".join(word.capitalize() if i else word.lower() for i, word in enumerate(words(text)))


@operator("{text} without spaces at its ends")
def trim(text: str) -> str:
    """The text without white space at either end."""
    return text.strip()


@operator("{text} with its spaces tidied")
def squeeze(text: str) -> str:
    """The text trimmed, with one plain space for each run of white space."""
    return " ".join(text.split())


@operator("{text} without accents")
def unaccent(text: str) -> str:
    """The text without the accents on its Latin and Greek letters."""
    return compose(_LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text)))


@operator("{text} with its accents composed")
def compose(text: str) -> str:
    """Each letter and its accent as one code point, as keyboards type them (NFC)."""
    return unicodedata.normalize("NFC", text)


def _padding(text: str, width: int, fill: str) -> str:
    if len(boundaries(fill)) != 2:
        raise Failure("the padding is not one character")
    check_length(width * len(fill))
    return fill * (width - len(boundaries(text)) + 1)


@operator("{text} padded on the left with {fill} to {width} characters")
def pad_left(text: str, width: int, fill: str) -> str:
    """The text made at least `width` characters long, by `fill` in front."""
    return _padding(text, width, fill) + text


@operator("{text} padded on the right with {fill} to {width} characters")
def pad_right(text: str, width: int, fill: str) -> str:
    """The text made at least `width` characters long, by `fill` behind."""
    return text + _padding(text, width, fill)


@operator("{text} with each {pattern} replaced by {new}")
def replace(text: str, pattern: Pattern, new: str) -> str:
    """Every match replaced by a text, which is taken as it stands."""
    kept = parts(text, pattern)
    check_length(len(new) * (len(kept) - 1) + len(text))
    return new.join(kept)


@operator("{text} without any {pattern}")
def remove(text: str, pattern: Pattern) -> str:
    """The text without its matches."""
    return "".join(parts(text, pattern))


@operator("{items}, joined by {separator}")
def join(items: list[str], separator: str) -> str:
    """The items with a separator between them. Blank and `null` items are skipped."""
    kept = [item for item in items if item and not item.isspace()]
    check_length(sum(map(len, kept)) + len(separator) * len(kept))
    return separator.join(kept)


@operator("{items} in reverse order")
def reverse(items: list[str]) -> list[str]:
    """The list from its last item to its first."""
    return items[::-1]


@operator("{text} looked up in {table}")
def lookup(text: str, table: dict[str, str | None]) -> str | None:
    """The table's entry for the text. It fails where there is none."""
    for key in text, compose(text), unicodedata.normalize("NFD", text):
        if key in table:
            return table[key]
    raise Failure("the table has no entry for it")
