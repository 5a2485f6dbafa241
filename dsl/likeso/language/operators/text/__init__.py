"""The operators on texts and on lists of texts."""

from likeso.language.operators.text import (
    case,
    conditions,
    decoding,
    extract,
    keys,
    lists,
    names,
    positions,
    replacing,
    spacing,
    tables,
)

__all__ = [
    "case",
    "conditions",
    "decoding",
    "extract",
    "keys",
    "lists",
    "names",
    "positions",
    "replacing",
    "spacing",
    "tables",
]
