"""`date` in SQL: a regex finds the fields, and the engine makes a timestamp of them.

RE2 cannot look round a match, so this regex takes in the characters on both sides. SQL cannot
search on after an impossible date, so each field matches only the values that it can have.
"""

import re
from itertools import groupby

import regex

from likeso.language.operators.time.calendar import Tokens, tokens
from likeso.language.operators.time.instants_sql import part_sql
from likeso.language.operators.time.month_names import LANGUAGES, month_named, months_in, names
from likeso.language.operators.time.offsets import FARTHEST_OFFSET, ZONE_ABBREVIATIONS
from likeso.language.operators.time.reading import POSIX_CENTURY, SOME_YEAR, date
from likeso.language.sql import Caveat, Inexpressible, Sql, Term, caveats, in_sql

# Each numeric field: its group, its values with leading zeros, and its values without.
_HOURS = "hour", "2[0-3]|[01][0-9]", "[0-9]"
_NUMBERS = {
    "M": ("month", "1[0-2]|0[1-9]", "[1-9]"),
    "d": ("day", "3[01]|[12][0-9]|0[1-9]", "[1-9]"),
    "D": ("day_of_year", "[0-3][0-9]{2}", "[0-9]{1,2}"),
    "H": _HOURS,
    "h": _HOURS,
    "m": ("minute", "[0-5][0-9]", "[0-9]"),
    "s": ("second", "[0-5][0-9]", "[0-9]"),
}
_ORDINAL_ENDING = "(?i:st|nd|rd|th)?"
# The fields that DuckDB's `strptime` reads as likeso does, once a regex has found them.
_STRPTIME_CODES = {
    "y": "%Y",
    "yyyy": "%Y",
    "yy": "%y",
    "M": "%m",
    "MM": "%m",
    "d": "%d",
    "dd": "%d",
}
_YEAR_BUT_ZERO = "[1-9][0-9]{3}|0[1-9][0-9]{2}|00[1-9][0-9]|000[1-9]"
_HALF_DAY = r"(?i:[ap]\.?\s?m)"
_OFFSET_SOURCE = r"(?:(?:UTC|GMT) ?(?:\+ ?|[-−–])[0-9]{1,2}|[-+−][0-9]{2})(?::?[0-5][0-9])?"
_KNOWN = {"year": "y", "short_year": "yc", "month": "M", "month_name": "M", "quarter": "M"}
_KNOWN |= {"day": "d", "day_of_year": "Md"}
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]{2,}")
_SEVERAL_DATES = Caveat(
    "text in which an impossible date, or a time of the other clock, comes before a real one",
    r"(?si)\d(?:\D+\d+){6}|(?:29|3[01]|366)\D(?:.*[^\d/.\-])?(?<![/.\-])\d|\d\s*[ap]\.?\s?m\b.*\d",
)
_ODD_OFFSETS = Caveat(
    "offsets with decimals or over 59 minutes, and ranges such as 9:00 UTC-11:00 UTC",
    r"[-+−–] ?\d\d?(?:[.,]\d|:?[6-9]\d)|(?:UTC|GMT) ?[-−–][\d:]+ ?(?:UTC|GMT)",
)


@in_sql(date)
def date_sql(sql: Sql, text: Term, *formats: str) -> Term:
    sql.differs(caveats.OTHER_DIGITS)
    sql.differs(_SEVERAL_DATES)
    return sql.first_value([_Reader(sql, tokens(each)).read(text) for each in formats])


def _kind(field: str) -> str:
    """`name` for a month's or a weekday's, `word` for other letters, and else `number`."""
    if field[:3] in ("MMM", "LLL", "EEE"):
        return "name"
    return "word" if field[0] in "axXz" else "number"


def _strptime_codes(found: Tokens) -> str | None:
    """For a day, a month and a year in digits, with a mark between each two."""
    codes = "".join(_STRPTIME_CODES.get(field, "?") if field else text for field, text in found)
    is_plain = re.fullmatch(r"%.[-/.]%.[-/.]%.", codes) and set("ymd") <= set(codes.lower())
    return codes if is_plain and all(field for field, _ in found[::2]) else None


class _Reader:
    def __init__(self, sql: Sql, found: Tokens) -> None:
        self.sql, self.tokens = sql, found
        self.groups: list[str] = []
        self.months: dict[str, int] = {}
        self.zones: list[str] = []
        self.codes = _strptime_codes(found) if sql.dialect == "duckdb" else None

    def read(self, text: Term) -> Term:
        sql, source = self.sql, self._source()
        facts = {part: "TRUE" for name in self.groups for part in _KNOWN.get(name, "")}
        if "d" not in facts and any(field.startswith("E") for field, _ in self.tokens):
            raise Inexpressible("likeso has no SQL to read a weekday without its date")
        if "year" in self.groups:
            facts.pop("c", None)
        if "zone" in self.groups:
            facts["zone"] = sql.groups(text, source, self.groups, self._zone)
        if self.codes:
            return Term(self._parsed(text, source, self.codes), None, facts, is_date=True)
        return Term(sql.groups(text, source, self.groups, self._moment), None, facts, is_date=True)

    # The regex

    def _source(self) -> str:
        self._check_widths()
        fields = [field for field, _ in self.tokens]
        core = "".join(
            self._field(at) if field else r"\s+".join(map(re.escape, re.split(r"\s+", text)))
            for at, (field, text) in enumerate(self.tokens)
        )
        if self.codes:
            digits = core.removesuffix(_ORDINAL_ENDING)
            core = f"({digits}){core.removeprefix(digits)}"
        letters = "".join(field[:1] for field in fields)
        marks = [re.escape(text) for _, text in self.tokens if text in ("/", "-", ".", ":")]
        ahead = r"0-9\p{L}" if fields[0][:3] in ("MMM", "LLL") else "0-9"
        before = f"^|[^{ahead}]"
        if marks:
            before = f"^|[^{ahead}{marks[0]}]|(?:^|[^0-9]){marks[0]}"
        elif letters[0] in "Hh" and "a" in letters:
            before = "^|[^0-9:.]|(?:^|[^0-9])[:.]"
        behind = r"0-9\p{L}" if fields[-1] and _kind(fields[-1]) != "number" else "0-9"
        after = rf"\Z|[^{behind}]"
        if marks and marks[-1] != ":" and letters[-1] != "s":
            after = rf"\Z|[^{behind}{marks[-1]}]|{marks[-1]}(?:\Z|[^0-9])"
        if "H" in letters and "a" not in letters:
            short = r"|(?i:[ap])(?:\Z|[^0-9\p{L}])" * self._follows_colon(len(fields))
            half_day = rf"(?:[:.][0-9:.]*)?\s*{_HALF_DAY}(?:\Z|\P{{L}}){short}"
            after = f"{self._group('other_clock', half_day)}|{after}"
        return f"(?:{before}){core}(?:{after})"

    def _check_widths(self) -> None:
        for is_number, run in groupby(
            self.tokens, lambda t: bool(t[0]) and _kind(t[0]) == "number"
        ):
            loose = [f for f, _ in run if f in (*_NUMBERS, "do") or f.startswith("S")]
            if is_number and loose[1:]:
                raise Inexpressible("two fields that touch both vary in width")

    def _group(self, name: str, source: str) -> str:
        if name in self.groups:
            raise Inexpressible(f"the format reads the {name.replace('_', ' ')} twice")
        self.groups.append(name)
        return f"(?:{source})" if self.codes else f"({source})"

    def _follows_colon(self, at: int) -> bool:
        return at > 1 and self.tokens[at - 2][1].endswith(":") and bool(self.tokens[at - 1][0])

    def _field(self, at: int) -> str:
        field = self.tokens[at][0]
        if field in ("y", "yyyy", "YYYY"):
            return self._group("year", _YEAR_BUT_ZERO if self.codes else "[0-9]{4}")
        if field == "yy":
            return self._group("short_year", "[0-9]{2}")
        if field[:3] in ("MMM", "LLL"):
            return self._group("month_name", self._month_names()) + r"\.?"
        match field[0]:
            case "Q" if field == "Q":
                return self._group("quarter", "[1-4]")
            case "E":
                return r"\p{L}+\.?"
            case "S":
                return self._group("fraction", "[0-9]+")
            case "a":
                return self._group("half", _HALF_DAY + "|(?i:[ap])" * self._follows_colon(at))
            case "x" | "X" | "z":
                return self._group("zone", self._zone_names())
            case letter if letter not in _NUMBERS:
                raise Inexpressible(f"likeso has no SQL to read the field {field}")
        near = [each for each, _ in self.tokens[max(at - 1, 0) : at + 2] if each]
        name, padded, short = _NUMBERS[field[0]]
        is_packed = sum(_kind(each) == "number" for each in near) > 1
        is_fixed = is_packed and field in ("MM", "dd", "do", "DDD", "HH", "hh", "mm", "ss")
        next_field = self.tokens[at + 1][0] if self.tokens[at + 1 :] else ""
        ending = _ORDINAL_ENDING * (name == "day" and next_field[:3] not in ("MMM", "LLL"))
        return self._group(name, padded if is_fixed else f"{padded}|{short}") + ending

    def _month_names(self) -> str:
        """English, and any other language that the examples or the tables are seen to use."""
        met = set(map(str.lower, self.sql.met(_WORD.pattern)))
        languages, words = ["en"], set(months_in("en"))
        foreign = {word for word in met - words if month_named(word)}
        while foreign:
            spelled = {each: _month_words(each) for each in LANGUAGES if each not in languages}
            best = max(spelled, key=lambda each: len(spelled[each] & foreign))
            if not spelled[best] & foreign:
                break
            languages.append(best)
            words, foreign = words | spelled[best], foreign - spelled[best]
        self.months = {word: month_named(word) or 0 for word in sorted(words | foreign)}
        known = f"month names in languages other than {', '.join(languages)}"
        unknown = sorted({word for each in LANGUAGES for word in months_in(each)} - words - foreign)
        others = rf"(?![a-zA-Z])\p{{L}}|(?i)(?<!\p{{L}})(?:{'|'.join(unknown)})(?!\p{{L}})"
        self.sql.differs(Caveat(known.replace("than en", "than English"), others))
        ordered = sorted(self.months, key=lambda word: (self.months[word], -len(word)))
        return f"(?i:{'|'.join(map(re.escape, ordered))})"

    def _zone_names(self) -> str:
        met = self.sql.met("[A-Z]+")
        self.zones = [n for n in ZONE_ABBREVIATIONS if n in met or ZONE_ABBREVIATIONS[n] == 0]
        known = f"zones other than offsets and {', '.join(self.zones)}, or before a letter"
        self.sql.differs(
            Caveat(known, r"\d\s*(?:(?!UTC|GMT)[A-Z]{2,4}\b|[A-Z][a-z]+/)|[-+][\d:]+\p{L}")
        )
        self.sql.differs(_ODD_OFFSETS)
        return "|".join([_OFFSET_SOURCE, *self.zones])

    # The timestamp

    def _parsed(self, text: Term, source: str, codes: str) -> str:
        """By itself, `try_strptime` would take `3/2/24` for the year 24, and `epoch` for a date."""
        found = self.sql.captured_or_empty(text, source)
        if not codes.endswith("%d"):
            found = self.sql.replace(found, "[A-Za-z]")  # The ending of `3rd`.
        return f"try_strptime({found}, {self.sql.text(codes)})"

    def _zone(self, found: dict[str, Term]) -> str:
        sql, zone = self.sql, found["zone"]
        hours = sql.as_integer(sql.captured(zone, r"([0-9]{1,2})(?::?[0-9]{2})?\Z"))
        minutes = sql.as_integer(sql.captured(zone, r"[0-9]:?([0-9]{2})\Z"))
        sign = sql.case((sql.has(zone, "[+]"), "1"), otherwise="-1")
        farthest = FARTHEST_OFFSET.seconds // 60
        offset = sql.let(
            "minutes",
            f"60 * {hours} + coalesce({minutes}, 0)",
            lambda each: sql.when(f"{each} <= {farthest}", f"{sign} * {each}"),
            "the size of the offset",
        )
        named = ((name, str(int(60 * ZONE_ABBREVIATIONS[name]))) for name in self.zones)
        ahead = sql.case(*sql.lookup(zone, named), otherwise=offset)
        return sql.step("zone", ahead, "the minutes that the zone is ahead of UTC")

    def _month(self, found: dict[str, Term]) -> str:
        sql = self.sql
        if "month" in found:
            return sql.as_integer(found["month"])
        if "month_name" not in found:
            return f"3 * {sql.as_integer(found['quarter'])} - 2" if "quarter" in found else "1"
        name, short = found["month_name"], [each.lower() for each in names("MMM", "en")]
        if all(word[:3] == short[month - 1] for word, month in self.months.items()):
            place = f"array_position({sql.array(map(sql.text, short))}, lower(left({name.sql}, 3)))"
            return sql.pick(place, spark=sql.as_integer(f"nullif({place}, 0)"))
        entries = ((word, str(month)) for word, month in self.months.items())
        return sql.case(*sql.lookup(f"lower({sql.in_unicode(name)})", entries))

    def _moment(self, found: dict[str, Term]) -> str:
        sql = self.sql
        read = {name: sql.as_integer(each) for name, each in found.items()}
        year = f"nullif({read['year']}, 0)" if "year" in read else str(SOME_YEAR)
        if "short_year" in read and "year" not in read:
            year = f"{POSIX_CENTURY} + ({read['short_year']} + {-POSIX_CENTURY % 100}) % 100"
        hour, second = read.get("hour", "0"), read.get("second", "0")
        if "half" in found:
            afternoon = sql.has(found["half"], "^[Pp]"), f"{hour} % 12 + 12"
            hour = sql.case(afternoon, (f"{hour} <= 12", f"{hour} % 12"))
        if "fraction" in found:
            micro = f"rpad(left({found['fraction'].sql}, 6), 6, {sql.text('0')})"
            second += f" + {sql.as_integer(micro)} * 0.000001"
        clock = f"{hour}, {read.get('minute', '0')}, {second}"
        if "day_of_year" in read:
            when = self._counted(f"{year}, 1, 1, {clock}", read["day_of_year"], "DOY")
        elif "day" in read and sql.dialect == "postgres":
            when = self._counted(f"{year}, {self._month(found)}, 1, {clock}", read["day"], "DAY")
        else:
            when = self._made(f"{year}, {self._month(found)}, {read.get('day', '1')}, {clock}")
        # Where the regex has found nothing, some fields are constants all the same.
        first = found[self.groups[0]]
        tests = [f"{first} <> {sql.text('')}"] * (self.groups[0] in ("half", "fraction", "quarter"))
        if "other_clock" in found:
            tests.append(f"coalesce({found['other_clock'].sql}, {sql.text('')}) = {sql.text('')}")
        if "zone" in found:
            tests.append(f"{Term(self._zone(found))} IS NOT NULL")
        return sql.when(" AND ".join(tests), when) if tests else when

    def _made(self, fields: str) -> str:
        made = f"make_timestamp({fields})"
        return self.sql.pick(made, duckdb=f"try({made})", spark=f"try_make_timestamp_ntz({fields})")

    def _counted(self, first: str, day: str, part: str) -> str:
        """Counts days on from the first, since PostgreSQL's error for 30 February is not caught."""
        sql = self.sql
        when = f"{self._made(first)} + ({day} - 1) * INTERVAL {sql.text('1')} DAY"
        return sql.let(
            "counted",
            when,
            lambda each: sql.when(f"{part_sql(sql, part, each)} = {day}", each),
            "the days counted on from the first, so that an impossible date is no error",
        )


def _month_words(language: str) -> set[str]:
    written = (name for field in ("MMM", "MMMM", "LLL", "LLLL") for name in names(field, language))
    words = {name.lower().rstrip(".") for name in written} | set(months_in(language))
    return {word for word in words if _WORD.fullmatch(word)}
