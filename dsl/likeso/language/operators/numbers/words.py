"""Whole numbers in English words."""

import regex

from likeso.language.operators.failure import Failure

_SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_LARGE_NUMBERS = {
    "trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100,
}  # fmt: skip
_ODD_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip
_WORD_VALUES = {
    **{word: value for value, word in enumerate(_SMALL_NUMBERS)},
    **{word: 20 + 10 * index for index, word in enumerate(_TENS)},
    **_LARGE_NUMBERS,
}


def ordinal_ending(whole: int) -> str:
    teen = 10 < abs(whole) % 100 < 14
    return "th" if teen else {1: "st", 2: "nd", 3: "rd"}.get(abs(whole) % 10, "th")


def _ordinal_word(word: str) -> str:
    return _ODD_ORDINALS.get(word) or (word[:-1] + "ieth" if word[-1] == "y" else word + "th")


_CARDINAL_OF = {_ordinal_word(word): word for word in _WORD_VALUES}
NUMBER_WORDS = frozenset((*_WORD_VALUES, *_CARDINAL_OF))


def in_words(whole: int, joiner: str = " ") -> str:
    """The joiner stands before the last part, if that is below a hundred."""
    if abs(whole) >= 1000 * _LARGE_NUMBERS["trillion"]:
        raise Failure("it is too large to write in words")
    if whole < 0:
        return "minus " + in_words(-whole, joiner)
    for word, size in _LARGE_NUMBERS.items():
        if whole >= size:
            count, rest = divmod(whole, size)
            tail = (joiner if rest < 100 else " ") + in_words(rest, joiner) if rest else ""
            return f"{in_words(count, joiner)} {word}{tail}"
    if whole < len(_SMALL_NUMBERS):
        return _SMALL_NUMBERS[whole]
    return _TENS[whole // 10 - 2] + (f"-{_SMALL_NUMBERS[whole % 10]}" if whole % 10 else "")


def in_ordinal_words(whole: int) -> str:
    return regex.sub(r"[a-z]+$", lambda last: _ordinal_word(last[0]), in_words(whole))


def from_words(text: str) -> int:
    """It reads what `in_words` and `in_ordinal_words` write, with any commas and "and"."""
    words = [word for word in regex.split(r"[\s,-]+", text.lower()) if word != "and"]
    words[-1:] = [_CARDINAL_OF.get(word, word) for word in words[-1:]]
    total = group = 0
    for value in (_WORD_VALUES.get(word, 0) for word in words):
        if value > 100:
            total, group = total + group * value, 0
        else:
            group = group * value if value == 100 else group + value
    whole = -(total + group) if words[:1] == ["minus"] else total + group
    if in_words(whole).replace("-", " ").split() != words:
        raise Failure("it is not a number in words")
    return whole
