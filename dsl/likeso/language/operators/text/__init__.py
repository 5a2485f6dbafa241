"""The operators on texts and on lists of texts."""

from likeso.language.operators.text import decoding, keys, names, spacing

__all__ = ["decoding", "keys", "names", "spacing"]
