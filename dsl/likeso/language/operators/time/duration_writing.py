"""The operator that writes a duration."""

import re
from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.registry import operator
from likeso.language.operators.time.calendar import unquoted
from likeso.language.operators.time.durations import MICROSECOND, SECONDS_IN
from likeso.language.sql import Inexpressible, Sql, Term, in_sql

DURATION_LETTERS = {"w": "weeks", "d": "days", "h": "hours", "m": "minutes", "s": "seconds"}
_DURATION_TEXT = r"(?:'[^']*'|[^A-Za-z'\[\]])*"
_DURATION_FIELD = lazy_re(
    rf"(?P<before>{_DURATION_TEXT})(?P<optional>\[)?(?P<field>ww?|dd?|hh?|mm?|ss?|S{{1,6}})"
    rf"(?P<after>{_DURATION_TEXT})(?(optional)\])"
)
_DURATION_END = lazy_re(_DURATION_TEXT)
_NO_DURATION_FORMAT = "that is not a duration format, such as \"h:mm:ss\" or \"[h'h'] [m'm']\""


class DurationField(NamedTuple):
    before: str
    size: int
    """In microseconds."""
    width: int
    after: str
    optional: bool


@lru_cache(maxsize=1024)
def duration_fields(format: str) -> tuple[tuple[DurationField, ...], str]:
    """The fields of a format, and the text at its end."""
    fields: list[DurationField] = []
    at = 0
    while found := _DURATION_FIELD.match(format, at):
        width = len(found["field"])
        unit = DURATION_LETTERS.get(found["field"][0])
        size = int(SECONDS_IN[unit] * 10**6) if unit else 10 ** (6 - width)
        if fields and size >= fields[-1].size:
            raise Failure("the fields of a duration go from the largest to the smallest")
        before, after = unquoted(found["before"]), unquoted(found["after"])
        fields.append(DurationField(before, size, width, after, bool(found["optional"])))
        at = found.end()
    if not fields or not _DURATION_END.fullmatch(format, at):
        raise Failure(_NO_DURATION_FORMAT)
    return tuple(fields), unquoted(format[at:])


def rounding_lead(rounding: str, unit: int) -> int:
    """What is added before the rest is cut off."""
    leads = {"down": 0, "nearest": unit // 2, "up": unit - 1}
    if rounding not in leads:
        raise Failure('the rounding is not "down", "nearest" or "up"')
    return leads[rounding]


def _iso_duration(value: timedelta) -> str:
    whole_days, rest = divmod(abs(value), timedelta(days=1))
    clock = format_duration(rest, "'T'[h'H'][m'M'][s'S']") if rest or not whole_days else ""
    if rest.microseconds:
        fraction = f"{rest.seconds % 60}.{rest.microseconds:06}".rstrip("0")
        clock = re.sub(r"(?:\d+S)?$", f"{fraction}S", clock, count=1)
    return f"{'-' * (value.days < 0)}P{f'{whole_days}D' if whole_days else ''}{clock}"


@operator("{value} written as {format}", cost=0.9)
def format_duration(value: timedelta, format: str, rounding: str = "down") -> str:
    """The duration as text. Its first field takes all that is larger, so hours may pass 24.

    The fields are `w`, `d`, `h`, `m`, `s` and `S`. One in square brackets is left out where it is
    zero. `"ISO"` writes ISO 8601.
    """
    if format == "ISO":
        return _iso_duration(value)
    fields, ending = duration_fields(format)
    left = abs(value // MICROSECOND) + rounding_lead(rounding, fields[-1].size)
    sign = "-" if value.days < 0 and left >= fields[-1].size else ""
    text = ""
    for field in fields:
        count, left = divmod(left, field.size)
        if count or not field.optional or (not text and field is fields[-1]):
            text += field.before if text else ""
            width = max(field.width, 2) if text.endswith(":") else field.width
            text += f"{count:0{width}}" + field.after.replace("(s)", "" if count == 1 else "s")
    return sign + fields[0].before + text + ending


def _duration_field_sql(sql: Sql, micro: Term, fields: Sequence[DurationField], at: int) -> str:
    field, earlier = fields[at], fields[:at]
    left = f"{micro} % {earlier[-1].size}" if earlier else micro.sql
    count = f"{left} {sql.pick('/', duckdb='//', spark='DIV')} {field.size}"

    def laid_out(before: str, width: int) -> str:
        digits = sql.as_text(count)
        after = sql.text(field.after).sql if field.after else ""
        if "(s)" in field.after:
            one, many = (sql.text(field.after.replace("(s)", end)) for end in ("", "s"))
            after = sql.case((f"{count} = 1", one), otherwise=many)
        padded = sql.padded(Term(digits), width, "0") if width > 1 else digits
        return sql.concat(sql.text(before) if before else "", padded, after)

    piece = laid_out("", field.width)
    may_be_first = all(each.optional for each in earlier)
    if earlier:
        is_on_a_clock = (field.before or earlier[-1].after).endswith(":")
        later = laid_out(field.before, max(field.width, 2 * is_on_a_clock))
        choice = sql.case((f"{micro} >= {earlier[-1].size}", later), otherwise=piece)
        piece = choice if may_be_first and later != piece else later
    if not field.optional:
        return piece
    is_only = f" OR {micro} < {field.size}" * (may_be_first and field is fields[-1])
    return sql.case((f"{count} > 0{is_only}", piece), otherwise=sql.text(""))


@in_sql(format_duration, can_fail=False)
def format_duration_sql(sql: Sql, value: Term, format: str, rounding: str = "down") -> str:
    if format == "ISO":
        raise Inexpressible("likeso has no SQL to write ISO 8601")
    fields, ending = duration_fields(format)
    lead = rounding_lead(rounding, fields[-1].size)

    def written(micro: Term) -> str:
        pieces = [_duration_field_sql(sql, micro, fields, at) for at in range(len(fields))]
        is_negative = f"{value} < 0 AND {micro} >= {fields[-1].size}"
        sign = sql.case((is_negative, sql.text("-")), (f"{micro} >= 0", sql.text("")))
        opening, closing = (sql.text(each) if each else "" for each in (fields[0].before, ending))
        return sql.concat(sign, opening, *pieces, closing)

    micro = f"CAST({sql.truncated(f'abs({value}) * 1000000')} AS BIGINT)" + f" + {lead}" * bool(
        lead
    )
    return sql.let("microseconds", sql.when(f"abs({value}) < 1000000000000", micro), written)
