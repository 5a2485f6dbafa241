"""The look-up table. It is learned with the branches, since its keys must recur."""

import unicodedata

from likeso.language.operators.failure import Failure
from likeso.language.operators.registry import operator
from likeso.language.sql import Sql, Term, caveats, in_sql


@operator("{text} looked up in {table}", cost=7.0)
def lookup(text: str, table: dict[str, str | None]) -> str | None:
    """The table's entry for the text. It fails where there is none."""
    for key in text, unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text):
        if key in table:
            return table[key]
    raise Failure("the table has no entry for it")


@in_sql(lookup)
def lookup_sql(sql: Sql, text: Term, table: dict[str, str | None]) -> Term:
    if not all(key.isascii() for key in table):
        sql.differs(caveats.CLUSTERS)
    entries = [(key, sql.text(value)) for key, value in table.items() if value is not None]
    found = sql.switch(text, entries)
    if len(entries) == len(table):
        return Term(found)
    keys = ", ".join(sql.text(key).sql for key in table)
    return Term(found, fails=f"coalesce({text} NOT IN ({keys}), FALSE)")
