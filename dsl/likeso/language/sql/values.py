"""Writes single values: texts, numbers, casts and choices."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

import regex

from likeso.language.sql import caveats
from likeso.language.sql.caveats import Caveat
from likeso.language.sql.slots import Slot, Slots
from likeso.language.sql.terms import (
    NULL,
    Code,
    Dialect,
    Inexpressible,
    Term,
    bare,
    bracketed,
)

DECIMAL_PLACES = 18
"""Of the 38 digits that DuckDB and Spark have: enough for a coordinate, and for a 64-bit number."""
_ICU = 'COLLATE "und-x-icu"'


class Values:
    def __init__(self, dialect: Dialect, samples: Sequence[str], slots: Slots) -> None:
        self.dialect = dialect
        self._samples = "\n".join(samples)
        self._met: dict[str, list[str]] = {}
        self.slots = slots
        self.caveats: dict[Caveat, None] = {}

    def met(self, source: str) -> list[str]:
        """What a regex finds in the examples and tables, for SQL that cannot know every word."""
        if source not in self._met:
            self._met[source] = sorted(set(regex.findall(source, self._samples)))
        return self._met[source]

    def pick(
        self, usual: str | None = None, *, duckdb: str = "", postgres: str = "", spark: str = ""
    ) -> str:
        """The dialect's own SQL, or else the usual one."""
        chosen = {"duckdb": duckdb, "postgres": postgres, "spark": spark}[self.dialect] or usual
        if chosen is None:
            raise Inexpressible("it has no function for that")
        return chosen

    def differs(self, caveat: Caveat, *dialects: Dialect) -> None:
        """Notes text on which these dialects, or all, may differ from likeso."""
        if self.dialect in dialects or not dialects:
            self.caveats[caveat] = None

    def text(self, value: str) -> Term:
        if "\0" in value and self.dialect == "postgres":
            raise Inexpressible("its texts cannot hold the character U+0000")
        return Term(self.slots.marker(Slot("text", value)), value)

    def number(self, value: Decimal | int) -> Term:
        written = f"{Decimal(value):f}"
        if len(written) > 20 and self.dialect != "postgres":
            raise Inexpressible("a number has too many digits for its decimals")
        return Term(written, Decimal(value), {"places": str(len(written.partition(".")[2]))})

    def whole_number(self, value: Code) -> Term:
        return Term(self.as_decimal(value), facts={"places": "0"})

    def as_text(self, value: Code) -> str:
        return f"CAST({bare(value)} AS {self.pick('TEXT', spark='STRING')})"

    def as_integer(self, value: Code) -> str:
        """For a small whole number, or for a text that a regex has shown to be one."""
        return f"{self.pick('TRY_CAST', postgres='CAST')}({bare(value)} AS INT)"

    def as_decimal(self, value: Code) -> str:
        """For a number, or a text that a regex has shown to be one. Every number has this type."""
        self.differs(caveats.LONG_NUMBERS, "duckdb", "spark")
        usual = f"TRY_CAST({bare(value)} AS DECIMAL(38, {DECIMAL_PLACES}))"
        return self.pick(usual, postgres=f"CAST({bare(value)} AS NUMERIC)")

    def in_unicode(self, text: Code) -> str:
        """PostgreSQL knows of letters only what its collation does, which may be just ASCII."""
        return self.pick(bare(text), postgres=f"{bracketed(text)} {_ICU}")

    def concat(self, *parts: Code) -> str:
        """Each part is a `Term`, or else SQL that binds at least as tightly as `||`."""
        return " || ".join(str(part) for part in parts if part)

    def padded(self, text: Term, width: int | str, fill: str, *, left: bool = True) -> str:
        """The engines' own padding also cuts a longer text short."""
        wide = self.as_integer(f"greatest(length({text.sql}), {width})")
        if isinstance(width, int) and self.dialect != "duckdb":
            wide = f"greatest(length({text.sql}), {width})"
        return f"{'lpad' if left else 'rpad'}({text.sql}, {wide}, {self.text(fill)})"

    def minus_of(self, number: Term) -> str:
        """A minus sign if it is negative, and else an empty text."""
        return self.case((f"{number} < 0", self.text("-")), otherwise=self.text(""))

    def truncated(self, number: Code) -> str:
        """Spark has no `trunc` for numbers, but its casts to integers do not round."""
        return self.pick(f"trunc({bare(number)})", spark=f"TRY_CAST({bare(number)} AS BIGINT)")

    def case(self, *arms: tuple[Code, Code], otherwise: Code = NULL) -> str:
        written = "".join(f"WHEN {bare(test)} THEN {bare(value)} " for test, value in arms)
        rest = bare(otherwise)
        if rest.startswith("CASE WHEN ") and bracketed(rest) == rest and rest.endswith(" END"):
            return f"CASE {written}{rest.removeprefix('CASE ')}"
        return f"CASE {written}{'' if rest == NULL else f'ELSE {rest} '}END"

    def switch(self, key: Term, entries: Sequence[tuple[str, Code]], otherwise: Code = NULL) -> str:
        arms = ((self.text(text), value) for text, value in entries)
        written = self.case(*arms, otherwise=otherwise).replace("CASE", f"CASE {key}", 1)
        return written if entries else bare(otherwise)

    def choose(self, arms: Sequence[tuple[str, Term]], sql: str) -> Term:
        """A value that is that of the first arm whose test holds, with the facts of that arm."""
        terms = [term for _, term in arms if term.sql != NULL]
        facts = {}
        for name in dict.fromkeys(name for term in terms for name in term.facts):
            values = {term.facts.get(name, NULL) for term in terms}
            if len(values) == 1:
                [facts[name]] = values
            elif name != "places" or NULL not in values:
                facts[name] = self.case(*((test, t.facts.get(name, NULL)) for test, t in arms))
        is_date, is_rounded = any(t.is_date for t in terms), any(t.is_rounded for t in terms)
        return Term(sql if terms else NULL, None, facts, is_date, is_rounded)

    def first_value(self, options: Sequence[Term]) -> Term:
        kept = [each for each in options if each.sql != NULL]
        sql = f"coalesce({', '.join(map(bare, kept))})" if len(kept) != 1 else kept[0].sql
        return self.choose([(f"{each} IS NOT NULL", each) for each in kept], sql)

    def lookup(self, key: Code, entries: Iterable[tuple[str, Code]]) -> list[tuple[str, str]]:
        """The arms of a `case` that looks a text up, with one arm for each value."""
        keys: dict[str, list[str]] = {}
        for text, value in entries:
            keys.setdefault(bare(value), []).append(self.text(text).sql)
        tests = (
            f"IN ({', '.join(each)})" if each[1:] else f"= {each[0]}" for each in keys.values()
        )
        return [
            (f"{bracketed(key)} {test}", value) for test, value in zip(tests, keys, strict=True)
        ]

    def when(self, test: Code, value: Code) -> str:
        return self.case((test, value))
