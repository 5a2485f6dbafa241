"""One `SELECT`, of a table's columns and one more for each output."""

import os

from likeso.errors import LikesoError
from likeso.export.sql.assembly import Output, as_query
from likeso.export.sql.columns import Column, columns
from likeso.export.sql.comments import header, rule
from likeso.export.sql.spelling import ENGINES, table_name
from likeso.language.document import Document
from likeso.language.messages import quoted
from likeso.language.sql.slots import Slots
from likeso.language.sql.terms import Dialect


def select(document: Document, path: str | os.PathLike[str], dialect: Dialect, table: str) -> str:
    """It has no semicolon, so that it can be the body of a view. Raises `LikesoError`."""
    source = table_name(table, dialect)
    found = columns(document, path, dialect, slots := Slots())
    _check_names(found, dialect)
    outputs = [Output(each.name, rule(each), each.expression.sql) for each in found]
    query = as_query(outputs, dialect, slots, source)
    return f"{header(found, path, dialect)}\n{query}\n"


def _check_names(found: list[Column], dialect: Dialect) -> None:
    """Two columns of one name could not be told apart."""
    fold = str if dialect == "postgres" else str.lower
    taken = {fold(name): name for each in found for name in each.transform.parameters}
    for column in found:
        if (other := taken.get(fold(column.name))) is not None:
            raise LikesoError(
                f"in {ENGINES[dialect]}, the new column {quoted(column.name)} would have the"
                f" name of the column {quoted(other)}; rename the transform or its output"
            )
        taken[fold(column.name)] = column.name
