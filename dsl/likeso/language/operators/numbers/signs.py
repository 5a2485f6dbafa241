"""What stands round a number to make it negative, and the currencies that may stand between."""

from likeso.language.operators.lazy import lazy_re, lazy_regex

MINUS_MARKS = "-−–‐‑‒﹣－"
_MINUS = f"[{MINUS_MARKS}]"
COMMON_CURRENCY_SIGNS = "$£¥€₹₩₽₺₪"
# The currencies that are commonly written in letters, other than by their ISO codes.
CURRENCY_WORDS = frozenset(
    "kr Kr Rs Rp RM Fr SFr zł Kč Ft lei TL лв руб грн Ksh FCFA Bs Bs.S Gs 円 元".split()  # noqa: SIM905
)
_CURRENCY_SIGN = lazy_regex(r"\p{Lu}{0,3}(?![¢￠])\p{Sc}\p{Lu}{0,3}")
_MINUS_OR_BRACKET = lazy_re(f"[{MINUS_MARKS}(（]")
_UNSEEN_MARKS = lazy_regex(r"\p{Cf}")
_MINUS_BEFORE = lazy_regex(
    rf"(?<![\p{{L}}\d]){_MINUS}(?:(?:\s*\p{{Sc}}|\p{{Lu}}{{1,3}}\p{{Sc}}?)\s*|\s?)$"
    rf"|^\s*{_MINUS}(?:\s*|[^\s\d]{{1,8}}(?:[\u00a0\u202f][^\s\d]{{1,4}})?\s*)$"
)
_WORD_AND_MINUS = lazy_regex(rf"(?<!\S)(\S{{1,4}}){_MINUS}\s*$")
_MINUS_AND_WORD = lazy_regex(rf"(?<!\S){_MINUS}(\S{{1,4}})\s*$")
_MINUS_AFTER = lazy_regex(rf"\s*+([^\s{MINUS_MARKS}]*+)\s*+{_MINUS}\s*+(\S*+)\s*+")
_BRACKETS = lazy_regex(r"\s*+([^\s(]*+)\s*+[(（][^()（）]*+[)）]\s*+(\S*+)\s*+")
# A sign stands this near to its digits, so a long text need not be searched for one.
_SIGN_REACH = 40


def without_unseen_marks(text: str) -> str:
    """Right-to-left languages put marks of direction between a sign and its number."""
    return text if text.isascii() else _UNSEEN_MARKS.sub("", text)


def is_currency(word: str) -> bool:
    """Whether it is such as `$`, `US$`, `kr.` or `CHF`. A cent sign is not: it scales."""
    if word.rstrip(".") in CURRENCY_WORDS or _CURRENCY_SIGN.fullmatch(word):
        return True
    if len(word) != 3 or not word.isupper():
        return False
    from babel.core import get_global

    return word in get_global("all_currencies")


def is_negative(before: str, after: str) -> bool:
    """Whether the text on the two sides of a number makes it negative."""
    if not _MINUS_OR_BRACKET.search(before + after):
        return False
    before, after = without_unseen_marks(before), without_unseen_marks(after)
    near = max(0, len(before) - _SIGN_REACH)
    if _MINUS_BEFORE.search(before, near):
        return True
    beside = _WORD_AND_MINUS.search(before, near) or _MINUS_AND_WORD.search(before, near)
    if beside and is_currency(beside[1]):
        return True
    around = _MINUS_AFTER.fullmatch(after) or _BRACKETS.fullmatch(f"{before}0{after}")
    return around is not None and all(
        word in ("", "%") or is_currency(word) for word in around.groups()
    )
