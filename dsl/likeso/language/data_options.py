"""The options of `@data`, which say how to read its table."""

from collections.abc import Iterable
from typing import NamedTuple

from likeso.language.document import Data, Word
from likeso.language.messages import did_you_mean, quoted
from likeso.language.problem import Refusal

DATA_OPTIONS = ("sheet", "separator", "encoding")


class Option(NamedTuple):
    name: Word
    value: Word


def data_statement(path: Word, options: Iterable[Option]) -> Data:
    """Raises `Refusal` at an option that is unknown, repeated or of no use to any table."""
    chosen: dict[str, str] = {}
    for name, value in options:
        if name.value not in DATA_OPTIONS:
            known = "; there are `sheet`, `separator` and `encoding`"
            hint = did_you_mean(name.value, DATA_OPTIONS) or known
            message = f"`@data` has no option {quoted(name.value)}{hint}"
            raise Refusal("unknown-name", message, name.span)
        if name.value in chosen:
            message = f"`{name.value}` is given twice; remove one"
            raise Refusal("duplicate-name", message, name.span)
        if fault := _fault(name.value, value.value):
            raise Refusal("type-error", fault, value.span)
        chosen[name.value] = value.value
    return Data(path.value, path.span, **chosen)


def _fault(option: str, value: str) -> str | None:
    if option == "separator" and (len(value) != 1 or value in '"\r\n'):
        return 'a separator is one character, such as `";"`, or `"\\t"` for a tab'
    if option == "encoding":
        try:
            "".encode(value)
        except (LookupError, ValueError):
            return f'no encoding is named {quoted(value)}; write one like `"windows-1252"`'
    return None


def is_remote(written: str) -> bool:
    """Windows would reach over the network for a path that starts with two slashes."""
    return "://" in written or written.replace("\\", "/").startswith("//")
