"""Writes lists, and variables, which two of the dialects can only give by a list.

Lists are indexed as in Python.
"""

from collections.abc import Callable, Iterable

from likeso.language.sql.naming import Naming
from likeso.language.sql.terms import Code, Term, bare

# A variable is worth its lambda or subquery if it saves more characters than this.
_PRICE_OF_A_VARIABLE = 110

Body = Callable[[Term], Code]


class Lists(Naming):
    def let(self, name: str, value: Code, body: Body, about: str = "") -> str:
        """The body, in which the value is computed once if it is long and used several times."""
        with self.naming(name, value, about) as marker:
            return self.bind(marker, value, bare(body(Term(marker))))

    def bind(self, marker: str, value: Code, body: str) -> str:
        """The body, with the value given to the marker that `naming` chose for it."""
        if self.slots[marker].kind != "variable" or marker == bare(value):
            return body
        if not self.is_worth_a_name(bare(value), body.count(marker), _PRICE_OF_A_VARIABLE):
            return self.pasted(marker, value, body)
        if self.dialect == "postgres":
            # Without `OFFSET 0`, the planner would paste the value back in at each use.
            table = self.variable("step")
            return f"(SELECT {body} FROM (SELECT {bare(value)} AS {marker} OFFSET 0) AS {table})"
        mapped = self._mapped(self.array([value]), marker, body)
        return self.pick(f"{mapped}[1]", spark=f"{mapped}[0]")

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

    def each(self, items: Code, name: str, body: Body) -> str:
        with self.scoped(name) as variable:
            written = bare(body(Term(variable)))
        return self._mapped(items, variable, written)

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
        with self.scoped("item") as item:
            holds = bare(test(Term(item)))
        if self.dialect == "postgres":
            return self.selected(
                items, lambda all_: f"{item} FROM unnest({all_}) AS {item} WHERE {holds}"
            )
        function = self.pick("filter", duckdb="list_filter")
        return f"{function}({bare(items)}, {self._lambda(item, holds)})"

    def sorted(self, texts: Code) -> str:
        """By their code points."""
        if self.dialect == "postgres":
            text = self.variable("text")
            order = f'ORDER BY {text} COLLATE "C"'
            return self.selected(
                texts, lambda all_: f"{text} FROM unnest({all_}) AS {text} {order}"
            )
        return f"{self.pick('array_sort', duckdb='list_sort')}({bare(texts)})"

    def join(self, items: Code, separator: Term | None = None) -> str:
        between = self.text("") if separator is None else separator
        if self.dialect == "duckdb" and between.constant is None:  # It joins only by a constant.
            led = self.each(items, "item", lambda item: self.concat(between, item))
            return f"substr({self.join(led)}, length({between}) + 1)"
        function = self.pick("array_to_string", spark="array_join")
        if self.dialect != "duckdb":
            return f"{function}({bare(items)}, {between.sql})"

        def joined(each: Term) -> str:  # DuckDB 1.4 joins an empty list to `NULL`.
            empty = f"{self.count(each)} = 0", self.text("")
            return self.case(empty, otherwise=f"{function}({each}, {between.sql})")

        return self.let("items", items, joined)
