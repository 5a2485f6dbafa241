"""Operators on a text's white space and length."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from decimal import Decimal

from likeso.language.characters import common_start
from likeso.language.operators.failure import LONGEST_TEXT, Failure, check_length
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.patterns import boundaries
from likeso.language.operators.registry import operator
from likeso.language.operators.rules import IT, Choice, Seen, Step, finisher, forward, step
from likeso.language.operators.text.positions import characters_in, offset
from likeso.language.sql import Inexpressible, Sql, Term, caveats, in_sql
from likeso.language.tree import call


def trim_span(text: str) -> tuple[int, int]:
    stop = len(text.rstrip())
    return stop - len(text.strip()), stop


@operator("{text} without spaces at its ends", cost=0.4, span=trim_span)
def trim(text: str) -> str:
    """The text without white space at either end."""
    return text.strip()


@in_sql(trim, can_fail=False)
def trim_sql(sql: Sql, text: Term) -> str:
    sql.differs(caveats.SEPARATORS)
    return sql.replace(text, r"^\s+|\s+\Z")  # The engines' `trim` leaves tabs and line breaks.


@operator("{text} with its spaces tidied", cost=1.0)
def squeeze(text: str) -> str:
    """The text trimmed, with one plain space for each run of white space."""
    return " ".join(text.split())


@in_sql(squeeze, can_fail=False)
def squeeze_sql(sql: Sql, text: Term) -> str:
    sql.differs(caveats.SEPARATORS)
    spaced = sql.replace(text, r"\s+", [" "])
    return f"trim({spaced})"


@operator("the number of characters in {text}", cost=3.0)
def length(text: str) -> Decimal:
    """How many characters the text has."""
    return Decimal(characters_in(text))


@in_sql(length, can_fail=False)
def length_sql(sql: Sql, text: Term) -> Term:
    sql.differs(caveats.CLUSTERS)
    return sql.whole_number(f"length({text})")


def _padding(text: str, width: int, fill: str) -> str:
    if len(boundaries(fill)) != 2:
        raise Failure("the padding is not one character")
    check_length(width * len(fill))
    return fill * (width - characters_in(text))


@operator("{text} padded on the left with {fill} to {width} characters")
def pad_left(text: str, width: int, fill: str) -> str:
    """The text made at least `width` characters long, by `fill` in front."""
    return _padding(text, width, fill) + text


def _padded_sql(sql: Sql, text: Term, width: int, fill: str, *, left: bool) -> str:
    if len(fill) != 1 or width > LONGEST_TEXT:
        raise Inexpressible(f"it pads with one code point, up to {LONGEST_TEXT:,} characters")
    sql.differs(caveats.CLUSTERS)
    return sql.padded(text, width, fill, left=left)


@in_sql(pad_left, can_fail=False)
def pad_left_sql(sql: Sql, text: Term, width: int, fill: str) -> str:
    return _padded_sql(sql, text, width, fill, left=True)


@operator("{text} padded on the right with {fill} to {width} characters")
def pad_right(text: str, width: int, fill: str) -> str:
    """The text made at least `width` characters long, by `fill` behind."""
    return text + _padding(text, width, fill)


@in_sql(pad_right, can_fail=False)
def pad_right_sql(sql: Sql, text: Term, width: int, fill: str) -> str:
    return _padded_sql(sql, text, width, fill, left=False)


FILLS = "0 *.#_-xX"
"""The characters that people pad with."""
FILLER = lazy_re(rf"([{re.escape(FILLS)}])\1*")


@finisher(pad_left, pad_right)
def _to_the_width_shown(seen: Seen[str]) -> Iterator[Step]:
    """One space or dot beside a piece is a separator, unless it starts the output. One dash there
    is a sign."""
    found: dict[tuple[str, int, str], None] = {}
    for value, output in zip(seen.values, seen.outputs, strict=True):
        for at in {output.find(value), output.rfind(value)} - {-1} if value else ():
            sides = ("pad_left", output[:at][::-1]), ("pad_right", output[at + len(value) :])
            for name, side in sides:
                if run := FILLER.match(side):
                    opens = name == "pad_left" and run.end() == at and run[1] != "-"
                    if run.end() > 1 or run[1] == "0" or opens:
                        found[name, characters_in(value) + run.end(), run[1]] = None
    return (step(call(name, IT, width, fill)) for name, width, fill in found)


LOST_ZEROS = Choice("lost zeros", 0.0)


@forward(pad_left)
def _with_lost_zeros(seen: Seen[str]) -> Iterator[Step]:
    """A code or a time that was kept as a number, as `5` for `0005`, is read at its full width."""
    if all(map(str.isdecimal, seen.values)) and not all(map(str.isdecimal, seen.outputs)):
        width = max(len(text) for text in (*seen.values, *seen.others) if text.isdecimal())
        yield step(call("pad_left", IT, width, "0"), LOST_ZEROS)


@operator("{text} cut short to {width} characters", cost=2.6)
def truncate(text: str, width: int, ending: str = "", spare: int = 0) -> str:
    """A text of more than `width` + `spare` characters cut to `width`, and given the ending."""
    if characters_in(text) <= max(width + spare, width, 0):
        return text
    return text[: offset(text, max(width, 0))] + ending


@in_sql(truncate, can_fail=False)
def truncate_sql(sql: Sql, text: Term, width: int, ending: str = "", spare: int = 0) -> str:
    sql.differs(caveats.CLUSTERS)
    cut = f"left({text}, {max(width, 0)})"
    if not ending and spare <= 0:
        return cut
    too_long = f"length({text}) > {max(width + spare, width, 0)}"
    return sql.case((too_long, sql.concat(cut, sql.text(ending))), otherwise=text)


ENDING_COUNTS = Choice("ending counts", 0.1)
BETWEEN_WORDS = Choice("cut only between words", 2.0)
LONGEST_ENDING = 5


def _cuts_a_word(texts: Sequence[str], width: int) -> bool:
    return any(len(text) > width and text[width - 1 : width + 1].isalnum() for text in texts)


@forward(truncate)
def _where_it_was_cut(seen: Seen[str]) -> Iterator[Step]:
    for value, output in zip(seen.values, seen.outputs, strict=True):
        kept = common_start(value, output)
        ending = output[len(kept) :]
        is_ending = len(ending) <= LONGEST_ENDING and not any(map(str.isalnum, ending))
        if 1 < len(kept) < len(value) and is_ending:
            width = characters_in(kept)
            by_chance = None if ending or _cuts_a_word(seen.values, width) else BETWEEN_WORDS
            yield step(call("truncate", IT, width, *[ending] * bool(ending)), by_chance)
            if ending:
                yield step(call("truncate", IT, width, ending, len(ending)), ENDING_COUNTS)
            return


OF_A_WORD = Choice("of a word", 0.8)


@forward(truncate)
def _where_a_word_was_cut(seen: Seen[str]) -> Iterator[Step]:
    """A login has so many letters of a name at most, and all of one that is shorter."""
    for n in 0, -1:
        words = [value.split(" ")[n].lower() for value in seen.values]
        kept = [_start_within(*pair) for pair in zip(words, seen.outputs, strict=True)]
        width = max(kept)
        is_cut, is_short = width < max(map(len, words)), min(kept) < width
        if is_cut and is_short and kept == [min(len(each), width) for each in words]:
            yield step(call("truncate", call("split", IT, " ", n), width), OF_A_WORD)


def _start_within(word: str, output: str) -> int:
    """How much of its start the output has."""
    return bisect(range(1, len(word) + 1), False, key=lambda n: word[:n] not in output.lower())
