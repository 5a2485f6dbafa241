"""`format_date` in SQL: by the engine's own format as far as that goes, and then by arithmetic."""

import re
from datetime import datetime

from likeso.language.operators.numbers.numerals_sql import ordinal_ending_sql
from likeso.language.operators.time.calendar import FIELDS, tokens
from likeso.language.operators.time.instants_sql import having, part_sql
from likeso.language.operators.time.month_names import names
from likeso.language.operators.time.writing import format_date
from likeso.language.sql import Inexpressible, Sql, Term, in_sql
from likeso.language.sql.terms import bracketed

# In DuckDB, PostgreSQL and Spark. Spark's format would move a time in its session's zone that
# summer time skips, so it is given only the day.
_CODES = {
    "yy": ("%y", "YY", "yy"),
    "yyyy": ("%Y", "YYYY", "yyyy"),
    "M": ("%-m", "FMMM", "M"),
    "MM": ("%m", "MM", "MM"),
    "d": ("%-d", "FMDD", "d"),
    "dd": ("%d", "DD", "dd"),
    "H": ("%-H", "FMHH24", ""),
    "HH": ("%H", "HH24", ""),
    "h": ("%-I", "FMHH12", ""),
    "hh": ("%I", "HH12", ""),
    "mm": ("%M", "MI", ""),
    "ss": ("%S", "SS", ""),
    "a": ("%p", "AM", ""),
    "SSS": ("%g", "MS", ""),
    "SSSSSS": ("%f", "US", ""),
}
_ENGLISH_CODES = {
    **dict.fromkeys(("MMM", "LLL"), ("%b", "Mon", "MMM")),
    **dict.fromkeys(("MMMM", "LLLL"), ("%B", "FMMonth", "MMMM")),
    "EEE": ("%a", "Dy", "EEE"),
    "EEEE": ("%A", "FMDay", "EEEE"),
}
_PLAIN_TEXT = re.compile(r"[-/:., ]+")
_PARTS = {"y": "YEAR", "Q": "QUARTER", "w": "WEEK", "D": "DOY", "H": "HOUR", "m": "MINUTE"}


@in_sql(format_date)
def format_date_sql(sql: Sql, value: Term, format: str, language: str = "en") -> Term:
    found = tokens(format)
    codes = _CODES | _ENGLISH_CODES if language == "en" else _CODES
    column = ("duckdb", "postgres", "spark").index(sql.dialect)
    pieces: list[str] = []
    run = ""
    for at, (field, text) in enumerate(found):
        code = codes[field][column] if field in codes else ""
        if run and _PLAIN_TEXT.fullmatch(text) and at + 1 < len(found):
            code = text
        if run and (not code or (code[0] == run[-1] and field)):
            pieces.append(_formatted(sql, value, run))
            run = ""
        run += code
        if not code:
            pieces.append(_field(sql, value, field, language) if field else sql.text(text).sql)
    pieces += [_formatted(sql, value, run)] if run else []
    written = sql.concat(*pieces) or sql.text("").sql
    if not any(field and FIELDS[field].needs != "z" for field, _ in found):
        written = sql.when(f"{value} IS NOT NULL", written)
    needs = "".join(FIELDS[field].needs for field, _ in found if field)
    return having(sql, value, needs, Term(written))


def _formatted(sql: Sql, value: Term, codes: str) -> str:
    return sql.pick(
        duckdb=f"strftime({value.sql}, {sql.text(codes)})",
        postgres=f"to_char({value.sql}, {sql.text(codes)})",
        spark=f"date_format(CAST({value.sql} AS DATE), {sql.text(codes)})",
    )


def _field(sql: Sql, value: Term, field: str, language: str) -> str:
    def part(name: str) -> str:
        return part_sql(sql, name, value)

    weekday = part(sql.pick("ISODOW", spark="DAYOFWEEK_ISO"))
    if field[:3] in ("MMM", "LLL", "EEE"):
        listed = sql.array(map(sql.text, names(field, language)))
        return sql.item_at(listed, weekday if field[0] == "E" else part("MONTH"))
    if field[0] == "a":
        early, late = (sql.text(FIELDS[field].write(datetime(1, 1, 1, h), "en")) for h in (0, 12))
        return sql.case((f"{part('HOUR')} < 12", early), (f"{part('HOUR')} >= 12", late))
    if field in ("do", "Qo"):
        count = part("DAY" if field == "do" else "QUARTER")
        return sql.concat(sql.as_text(count), ordinal_ending_sql(sql, Term(count)))
    if field[0] in "xXz":
        return _zone(sql, value.facts.get("zone", "0"), field)
    seconds = f"extract(SECOND FROM {value.sql})"
    numbers = {
        "Y": part(sql.pick("ISOYEAR", spark="YEAROFWEEK")),
        "e": weekday,
        "F": sql.as_integer(f"floor(({part('DAY')} + 6) / 7)"),
        "U": sql.as_integer(f"floor(({part('DOY')} + 12 - {weekday} % 7) / 7)"),
        "h": f"({part('HOUR')} + 11) % 12 + 1",
        "s": sql.as_integer(f"floor({seconds})"),
        "S": sql.as_integer(f"floor({seconds} % 1 * {10 ** len(field)})"),
    }
    if field[0] not in numbers | _PARTS:
        raise Inexpressible(f"likeso has no SQL to write the field {field}")
    digits = sql.as_text(numbers.get(field[0]) or part(_PARTS[field[0]]))
    return f"lpad({digits}, {len(field)}, {sql.text('0')})" if field[1:] else digits


def _zone(sql: Sql, minutes: str, field: str) -> str:
    if field == "z":
        raise Inexpressible("likeso has no SQL to write a zone's name")

    def written(ahead: Term) -> str:
        size = f"abs({ahead.sql})"
        both = (sql.as_integer(f"floor({size} / 60)"), f"{size} % 60")
        hours, rest = (f"lpad({sql.as_text(each)}, 2, {sql.text('0')})" for each in both)
        sign = sql.case((f"{ahead} < 0", sql.text("-")), otherwise=sql.text("+"))
        text = sql.concat(sign, hours, "" if field == "xx" else sql.text(":"), rest)
        return sql.case((f"{ahead} = 0", sql.text("Z")), otherwise=text) if field == "XXX" else text

    return bracketed(sql.let("zone", minutes, written))
