"""Other words and numbers for a made-up row, chosen so that the row could be real."""

import re
from string import ascii_lowercase

RUN = re.compile(r"[^\W\d_]+|\d+")
"""Letters, or digits."""

_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"
_CALENDAR = [
    [name[:length] for name in names.split()] for length in (None, 3) for names in (_MONTHS, _DAYS)
]
# Two of each length. Each passes for a surname, a place or a plain word.
_WORDS = """
    fox day wood hill stone brook fisher garden bridges winters shepherd woodward carpenter
    greenwood summerhill wellington springfield summerfield featherstone weatherfield
""".split()  # noqa: SIM905
# Shorter runs of letters are codes, and so are capitals up to this length.
_SHORTEST_WORD, _LONGEST_CODE = 3, 4
_NEXT_LETTER = str.maketrans(
    ascii_lowercase + ascii_lowercase.upper(),
    (rotated := ascii_lowercase[1:] + "a") + rotated.upper(),
)

_DAY, _MONTH = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_NOT_PAST_THE_MONTH = r"(?!(?:0?[469]|11)[-/.]31|31[-/.](?:0?[2469]|11)\b|0?2[-/.]3\d|30[-/.]0?2\b)"
# What stops making sense if a character is changed or added at will.
_FIXED_FORMS = (
    r"(?<!\d)(?:19|20)\d\d(?![^\W_T])",
    rf"\b\d{{4}}[-/.]{_NOT_PAST_THE_MONTH}{_MONTH}[-/.]{_DAY}(?![^\W_T])",
    rf"\b{_NOT_PAST_THE_MONTH}(?:{_DAY}[-/.]{_MONTH}|{_MONTH}[-/.]{_DAY})[-/.](?:\d\d){{1,2}}\b",
    r"(?<![\d:])(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?(?![\d:B])",
    r"\d,\d{3}(?![\dB])",
    r"\(\d{3}\)|\b\d{3}(?=[-. ]\d{3,4}\b)",
    r"\b\d{3}[-. ]\d{4}\b",
    r"\bhttps?://|\bwww\.|\.(?:com|org|net|edu|gov)\b",
)


def could_be_real(made_up: str, real: str) -> bool:
    """Whether a text has kept the real one's dates, times, phone numbers and the like."""
    return all(
        len(re.findall(form, made_up)) >= len(re.findall(form, real)) for form in _FIXED_FORMS
    )


def is_word(run: str) -> bool:
    is_code = len(run) < _SHORTEST_WORD or (run.isupper() and len(run) <= _LONGEST_CODE)
    has_case = run.islower() or run.istitle() or run.isupper()
    return run.isalpha() and has_case and not is_code


def another(text: str) -> str:
    """A text of the same shape, with other words and numbers."""
    return RUN.sub(lambda run: _another(run[0]), text)


def longer(run: str) -> str:
    """A longer run of the same kind. A name from the calendar that has none stays."""
    if words := _alike(run):
        fitting = [word for word in words if len(word) > len(run)]
        return min(fitting, key=len, default=run)
    return run + _another(run[-1])


def _another(run: str) -> str:
    if run.isdecimal():
        # One less, unless that leaves 0 or borrows: a day, a month or a year then stays one.
        is_lowest = int(run[-1]) == 0 or (not any(map(int, run[:-1])) and int(run[-1]) == 1)
        return run[:-1] + chr(ord(run[-1]) + (1 if is_lowest else -1))
    if words := _alike(run):
        return min(words, key=lambda word: (word[0] == run[0], abs(len(word) - len(run))))
    changed = run.translate(_NEXT_LETTER)
    if changed == run:  # Another script.
        changed = run[::-1].capitalize() if run.istitle() else run[::-1]
    return changed


def _alike(run: str) -> list[str]:
    """Words that could stand in its place, in its case."""
    own = run.lower()
    words = next((names for names in _CALENDAR if own in names), None)
    if words is None:
        words = _WORDS if is_word(run) and any(map(str.isascii, run)) else []
    cased = str.upper if run.isupper() else str.title if run.istitle() else str.lower
    return [cased(word) for word in words if word != own]


def is_from_the_calendar(run: str) -> bool:
    return any(run.lower() in names for names in _CALENDAR)
