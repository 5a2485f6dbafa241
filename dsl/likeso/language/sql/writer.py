"""`Sql` writes what the three dialects spell differently. This last part of it calls regexes.

All that it writes gives `NULL` for `NULL`.
"""

from collections.abc import Callable, Sequence

from likeso.language.sql.lists import Lists
from likeso.language.sql.slots import Slot
from likeso.language.sql.terms import (
    Code,
    Search,
    Term,
    Use,
    bare,
    bracketed,
)

Regex = str | Search
"""A plain string is a regex of an operator's own, whose groups capture.

Java takes a frame of its stack for each turn of a repeated group, so `a*(?:ba*)*` is safe on a
long text where `(?:a|b)*` is not.
"""


class Sql(Lists):
    def _regex(self, text: Code, pattern: Regex, use: Use) -> tuple[str, str]:
        """The text and the regex to give to a function."""
        from likeso.language.sql.regexes import translate

        found = translate(pattern, self.dialect, use)
        for caveat in found.caveats:
            self.differs(caveat)
        for source, new in found.masks:
            text = self.replace(text, source, new)
        written = self.slots.marker(Slot("regex", found.source))
        return bare(text), self.in_unicode(written) if found.needs_unicode else written

    def context(self, pattern: Regex, use: Use) -> tuple[int, int]:
        """How many characters its translation takes in before and after each match."""
        from likeso.language.sql.regexes import translate

        return translate(pattern, self.dialect, use).context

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
        if n < 0 or (n > 0 and self.dialect != "postgres") or any(self.context(pattern, "find")):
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

    def captured_or_empty(self, text: Code, pattern: Regex) -> str:
        """As `captured`, but shorter, for where an empty text does as well as `NULL`."""
        text, regex = self._regex(text, pattern, "capture")
        postgres = f"(regexp_match({text}, {regex}))[1]"
        return self.pick(f"regexp_extract({text}, {regex}, 1)", postgres=postgres)

    def groups(
        self,
        text: Code,
        pattern: str,
        names: Sequence[str],
        body: Callable[[dict[str, Term]], Code],
    ) -> str:
        """The body, given the first match's groups. One that took no part is empty or `NULL`."""
        text, regex = self._regex(text, pattern, "capture")
        if self.dialect == "postgres":
            value = f"regexp_match({text}, {regex})"
        elif self.dialect == "duckdb":
            value = f"regexp_extract({text}, {regex}, {self.array(map(self.text, names))})"
        else:
            numbers = self.array(str(index + 1) for index in range(len(names)))
            value = self.each(numbers, "group", lambda n: f"regexp_extract({text}, {regex}, {n})")

        def with_groups(found: Term) -> Code:
            keys = (
                self.pick(str(index + 1), duckdb=self.text(name).sql, spark=str(index))
                for index, name in enumerate(names)
            )
            parts = (Term(f"{found}[{key}]") for key in keys)
            return body(dict(zip(names, parts, strict=True)))

        about = f"what the regex finds: {', '.join(names)}".replace("_", " ")
        return self.let("found", value, with_groups, about)

    def every(self, text: Code, pattern: Regex) -> str:
        """The list of all matches."""
        text, regex = self._regex(text, pattern, "find")
        if self.dialect == "postgres":
            match, flags = self.variable("match"), self.text("g")
            return self.selected(
                text, lambda t: f"{match}[1] FROM regexp_matches({t}, {regex}, {flags}) AS {match}"
            )
        is_inner = any(self.context(pattern, "find")) and not (
            isinstance(pattern, Search) and pattern.lead
        )
        group = ", 1" if is_inner else self.pick("", spark=", 0")
        return f"regexp_extract_all({text}, {regex}{group})"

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
        use: Use = "replace" if any(new) else "remove"
        text, regex = self._regex(text, pattern, use)
        pieces = []
        for piece in [1, *new, 2] if any(self.context(pattern, use)) else new:
            if isinstance(piece, int):
                pieces.append(self.pick(f"\\{piece}", spark=f"${piece}"))
            else:
                escaped = piece.replace("\\", "\\\\")
                pieces.append(escaped.replace("$", "\\$") if self.dialect == "spark" else escaped)
        every = "" if self.dialect == "spark" else f", {self.text('g')}"
        return f"regexp_replace({text}, {regex}, {self.text(''.join(pieces))}{every})"
