"""Writes what the three dialects spell differently: names for values, lists and regex functions.

Everything here gives `NULL` for `NULL`. Lists are indexed as in Python.
"""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from likeso.language.sql import caveats
from likeso.language.sql.caveats import Caveat
from likeso.language.sql.terms import (
    MARKER,
    NULL,
    Code,
    Dialect,
    Inexpressible,
    Search,
    Slot,
    Term,
    Use,
    bare,
    bracketed,
)

# A value is written out at each use while that adds at most this many characters: less than a
# name for it would.
_WORTH_A_NAME = 110
DECIMAL_PLACES = 18
"""Of the 38 digits that DuckDB and Spark have: enough for a coordinate, and for a 64-bit number."""
_ICU = 'COLLATE "und-x-icu"'

Body = Callable[[Term], Code]
Regex = str | Search
"""A plain string is a regex of an operator's own, whose groups capture."""


class Sql:
    def __init__(self, dialect: Dialect, samples: Sequence[str] = ()) -> None:
        self.dialect = dialect
        self.samples = samples
        """The cells of the examples and the tables, for SQL that would be too long for all text."""
        self.slots: list[Slot] = []
        self.caveats: dict[Caveat, None] = {}
        self._markers: dict[Slot, str] = {}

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

    # Values

    def marker(self, slot: Slot) -> str:
        if slot.kind == "variable" or slot not in self._markers:
            self._markers[slot] = f"‹{len(self.slots)}›"
            self.slots.append(slot)
        return self._markers[slot]

    def text(self, value: str) -> Term:
        if "\0" in value and self.dialect == "postgres":
            raise Inexpressible("its texts cannot hold the character U+0000")
        return Term(self.marker(Slot("text", value)), value)

    def number(self, value: Decimal | int) -> Term:
        written = f"{Decimal(value):f}"
        if len(written) > 20 and self.dialect != "postgres":
            raise Inexpressible("a number has too many digits for its decimals")
        return Term(written, Decimal(value), {"places": str(len(written.partition(".")[2]))})

    def whole_number(self, value: Code) -> Term:
        return Term(self.as_decimal(value), facts={"places": "0"})

    def variable(self, name: str) -> str:
        return self.marker(Slot("variable", name))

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

    def let(self, name: str, value: Code, body: Body) -> str:
        """The body, in which the value is computed once if it is long and used several times."""
        variable = self.variable(name)
        return self.bind(variable, value, bare(body(Term(variable))))

    def bind(self, variable: str, value: Code, body: str) -> str:
        if (body.count(variable) - 1) * self._width(bare(value)) <= _WORTH_A_NAME:
            indexed = body.replace(f"{variable}[", f"{self._indexable(value)}[")
            return bare(value) if body == variable else indexed.replace(variable, bracketed(value))
        if self.dialect == "postgres":
            # Without `OFFSET 0`, the planner would paste the value back in at each use.
            table = self.variable("step")
            return f"(SELECT {body} FROM (SELECT {bare(value)} AS {variable} OFFSET 0) AS {table})"
        mapped = self._mapped(self.array([value]), variable, body)
        return self.pick(f"{mapped}[1]", spark=f"{mapped}[0]")

    def _width(self, sql: str) -> int:
        if MARKER.fullmatch(sql):
            return 0
        return len(MARKER.sub(lambda found: f"'{self.slots[int(found[1])].value}'", sql))

    # Lists

    def array(self, items: Iterable[Code]) -> str:
        listed = ", ".join(map(bare, items))
        made = self.pick(f"[{listed}]", postgres=f"ARRAY[{listed}]", spark=f"array({listed})")
        return made if listed else f"CAST({made} AS {self.pick('TEXT[]', spark='ARRAY<STRING>')})"

    def count(self, items: Code) -> str:
        return f"{self.pick('cardinality', duckdb='len', spark='array_size')}({bare(items)})"

    def item(self, items: Code, n: int) -> str:
        if self.dialect == "postgres" and n < 0:
            return self.let("items", items, lambda each: self.item_at(each, self._place(each, n)))
        return self.item_at(items, str(n + 1 if n >= 0 else n))

    def item_at(self, items: Code, place: str) -> str:
        """At a place that is computed, and counted from 1."""
        usual = f"{self._indexable(items)}[{place}]"
        return self.pick(usual, spark=f"try_element_at({bare(items)}, {place})")

    def slice(self, items: Term, first: int, last: int) -> str:
        """From `first` to `last`, both included. They must exist, and be in order."""
        start, stop = self._place(items, first), self._place(items, last)
        if self.dialect == "spark":
            length = last - first + 1 if (first < 0) == (last < 0) else f"{stop} - ({start}) + 1"
            return f"slice({items}, {first + (first >= 0)}, {length})"
        if self.dialect == "duckdb":
            start, stop = str(first + (first >= 0)), str(last + (last >= 0))
        return f"{self._indexable(items)}[{start}:{stop}]"

    def places(self, items: Term) -> str:
        """The list of its places, counted from 1."""
        count = self.count(items)
        if self.dialect == "postgres":
            return self.selected(items, lambda each: f"generate_series(1, {self.count(each)})")
        # Spark's `sequence` would count down to zero.
        spark = f"slice(sequence(1, {count}), 1, {count})"
        return self.pick(f"generate_series(1, {count})", spark=spark)

    def _place(self, items: Term, n: int) -> str:
        """Counted from 1."""
        return str(n + 1) if n >= 0 else self.count(items) + f" - {-n - 1}" * (n < -1)

    def _indexable(self, items: Code) -> str:
        is_name = MARKER.fullmatch(bare(items))
        return bare(items) if is_name else self.pick(bracketed(items), postgres=f"({bare(items)})")

    def each(self, items: Code, name: str, body: Body) -> str:
        variable = self.variable(name)
        return self._mapped(items, variable, bare(body(Term(variable))))

    def _lambda(self, variable: str, body: str) -> str:
        return self.pick(f"{variable} -> {body}", duckdb=f"lambda {variable}: {body}")

    def _mapped(self, items: Code, variable: str, body: str) -> str:
        if self.dialect == "postgres":
            return self.selected(items, lambda all_: f"{body} FROM unnest({all_}) AS {variable}")
        function = self.pick("transform", duckdb="list_transform")
        return f"{function}({bare(items)}, {self._lambda(variable, body)})"

    def selected(self, source: Code, query: Callable[[Term], str]) -> str:
        """PostgreSQL's array of what a query on a list or a text selects."""
        return self.let(
            "items",
            source,
            lambda each: self.when(f"{each} IS NOT NULL", f"ARRAY(SELECT {query(each)})"),
        )

    def only(self, items: Code, test: Body) -> str:
        item = self.variable("item")
        holds = bare(test(Term(item)))
        if self.dialect == "postgres":
            return self.selected(
                items, lambda all_: f"{item} FROM unnest({all_}) AS {item} WHERE {holds}"
            )
        function = self.pick("filter", duckdb="list_filter")
        return f"{function}({bare(items)}, {self._lambda(item, holds)})"

    def join(self, items: Code, separator: Term | None = None) -> str:
        between = self.text("") if separator is None else separator
        if self.dialect == "duckdb" and between.constant is None:  # It joins only by a constant.
            led = self.each(items, "item", lambda item: self.concat(between, item))
            return f"substr({self.join(led)}, length({between}) + 1)"
        return f"{self.pick('array_to_string', spark='array_join')}({bare(items)}, {bare(between)})"

    # Regexes

    def _regex(self, text: Code, pattern: Regex, use: Use) -> tuple[str, str]:
        """The text and the regex to give to a function."""
        from likeso.language.sql.regexes import translate

        found = translate(pattern, self.dialect, use)
        for caveat in found.caveats:
            self.differs(caveat)
        for source, new in found.masks:
            text = self.replace(text, source, new)
        written = self.marker(Slot("regex", found.source))
        return bare(text), self.in_unicode(written) if found.needs_unicode else written

    def has(self, text: Code, pattern: Regex) -> str:
        text, regex = self._regex(text, pattern, "test")
        return self.pick(
            duckdb=f"regexp_matches({text}, {regex})",
            postgres=f"{bracketed(text)} ~ {regex}",
            spark=f"regexp_like({text}, {regex})",
        )

    def lacks(self, text: Code, pattern: Regex) -> str:
        if self.dialect == "postgres":
            text, regex = self._regex(text, pattern, "test")
            return f"{bracketed(text)} !~ {regex}"
        return f"NOT {self.has(text, pattern)}"

    def nth(self, text: Code, pattern: Regex, n: int) -> str:
        """The n-th match, or `NULL`."""
        if n < 0 or (n > 0 and self.dialect != "postgres"):
            return self.item(self.every(text, pattern), n)
        text, regex = self._regex(text, pattern, "find")
        if n:
            return f"regexp_substr({text}, {regex}, 1, {n + 1})"
        duckdb = f"nullif(regexp_extract({text}, {regex}), {self.text('')})"
        return self.pick(f"regexp_substr({text}, {regex})", duckdb=duckdb)

    def captured(self, text: Code, pattern: Regex, group: int = 1) -> str:
        """A group of the first match, or `NULL`. The group must take part in any match."""
        text, regex = self._regex(text, pattern, "capture")
        if self.dialect == "postgres":
            return f"(regexp_match({text}, {regex}))[{group}]"
        return self.item(f"regexp_extract_all({text}, {regex}, {group})", 0)

    def groups(
        self,
        text: Code,
        pattern: str,
        names: Sequence[str],
        body: Callable[[dict[str, Term]], Code],
    ) -> str:
        """The body, given the first match's groups. One that took no part is empty or `NULL`."""
        text, regex = self._regex(text, pattern, "capture")
        found = self.variable("found")
        if self.dialect == "postgres":
            value = f"regexp_match({text}, {regex})"
            parts = [self.item(found, index) for index in range(len(names))]
        elif self.dialect == "duckdb":
            value = f"regexp_extract({text}, {regex}, {self.array(map(self.text, names))})"
            parts = [f"{found}[{self.text(name)}]" for name in names]
        else:
            numbers = self.array(str(index + 1) for index in range(len(names)))
            value = self.each(numbers, "group", lambda n: f"regexp_extract({text}, {regex}, {n})")
            parts = [f"{found}[{index}]" for index in range(len(names))]
        return self.bind(found, value, bare(body(dict(zip(names, map(Term, parts), strict=True)))))

    def every(self, text: Code, pattern: Regex) -> str:
        """The list of all matches."""
        text, regex = self._regex(text, pattern, "find")
        if self.dialect == "postgres":
            match, flags = self.variable("match"), self.text("g")
            return self.selected(
                text, lambda t: f"{match}[1] FROM regexp_matches({t}, {regex}, {flags}) AS {match}"
            )
        return f"regexp_extract_all({text}, {regex}{self.pick('', spark=', 0')})"

    def how_many(self, text: Code, pattern: Regex) -> str:
        if self.dialect == "duckdb":
            return self.count(self.every(text, pattern))
        return f"regexp_count({', '.join(self._regex(text, pattern, 'find'))})"

    def edge(self, text: Code, pattern: Regex, n: str, *, end: bool) -> str:
        """In PostgreSQL, how many characters stand before the start or end of match n, from 1."""
        text, regex = self._regex(text, pattern, "find")
        return f"nullif(regexp_instr({text}, {regex}, 1, {n}, {int(end)}), 0) - 1"

    def split(self, text: Code, pattern: Regex) -> str:
        """The list of all fields between matches."""
        function = self.pick("split", duckdb="string_split_regex", postgres="regexp_split_to_array")
        return f"{function}({', '.join(self._regex(text, pattern, 'split'))})"

    def replace(self, text: Code, pattern: Regex, new: Sequence[str | int] = ()) -> str:
        """Every match replaced. `new` is texts, and the numbers of groups."""
        text, regex = self._regex(text, pattern, "replace" if any(new) else "remove")
        pieces = []
        for piece in new:
            if isinstance(piece, int):
                pieces.append(self.pick(f"\\{piece}", spark=f"${piece}"))
            else:
                escaped = piece.replace("\\", "\\\\")
                pieces.append(escaped.replace("$", "\\$") if self.dialect == "spark" else escaped)
        every = "" if self.dialect == "spark" else f", {self.text('g')}"
        return f"regexp_replace({text}, {regex}, {self.text(''.join(pieces))}{every})"
