"""The look-up table. It is learned with the branches, since its keys must recur."""

import unicodedata

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator


@operator("{text} looked up in {table}", cost=7.0)
def lookup(text: str, table: dict[str, str | None]) -> str | None:
    """The table's entry for the text. It fails where there is none."""
    for key in text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text):
        if key in table:
            return table[key]
    raise Failure("the table has no entry for it")
