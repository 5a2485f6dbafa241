"""Runs programs as SQL on a real engine, and compares each value with likeso's."""

from collections import Counter
from contextlib import suppress
from decimal import Decimal

import regex

from likeso.export.sql.assembly import Output, as_expression, as_query
from likeso.export.sql.columns import expression
from likeso.language import tree
from likeso.language.evaluate import build
from likeso.language.operators import Failure
from likeso.language.sql import Inexpressible
from likeso.language.sql.slots import Slots

# Programs in one query. Spark spends most of its time on each query, whatever is in it.
BATCH = 25
# One program in so many is written as a dbt macro's expression, and the others as a query.
MACRO_SHARE = 4


def compare(engine, programs, rows):
    """Fails at a difference that no caveat covers. The programs have the same parameters."""
    counts, written, slots = Counter(), [], Slots()
    for program in programs:
        try:
            written.append((program, expression(program, engine.dialect, slots)))
        except Inexpressible as refusal:
            assert refusal.operator or "U+0000" in str(refusal) or "digits" in str(refusal)
            counts["refused"] += 1
    engine.load("cases", programs[0].parameters, rows)
    wrong, macros = [], written[1::MACRO_SHARE]
    del written[1::MACRO_SHARE]
    for form, batch in [*_batches(_query, written), *_batches(_macros, macros)]:
        columns = _columns(engine, form, batch, slots)
        for (program, sql), values in zip(batch, columns, strict=True):
            counts["exported"] += 1
            for row, value in zip(rows, values, strict=True):
                wanted = program.output(row)
                if value == wanted:
                    counts["equal" if value is not None else "both null"] += 1
                elif _is_excused(program, row, sql.caveats):
                    counts["excused"] += 1
                else:
                    wrong.append((str(program), f"{row!a} gives {value!a}, not {wanted!a}"))
    assert not wrong, "\n".join(f"{program}\n    {how}" for program, how in dict(wrong).items())
    return counts


def _batches(form, written):
    return [(form, written[at : at + BATCH]) for at in range(0, len(written), BATCH)]


def _query(dialect, results, slots):
    outputs = [Output(f"out{index}", "", each) for index, each in enumerate(results)]
    return as_query(outputs, dialect, slots, "cases")


def _macros(dialect, results, slots):
    listed = ",\n".join(as_expression(each, dialect, slots) for each in results)
    return f"SELECT\n{listed}\nFROM cases"


def _columns(engine, form, batch, slots):
    statement = form(engine.dialect, [sql.sql for _, sql in batch], slots)
    try:
        return list(zip(*engine.query(statement), strict=True))[-len(batch) :]
    except Exception as error:
        if len(batch) == 1:
            raise AssertionError(f"{batch[0][0]}\n{str(error)[:400]}\n{statement[:1500]}") from None
        singly = [column for each in batch for column in _columns(engine, form, [each], slots)]
        raise AssertionError(f"{len(singly)} programs run only one at a time: {error}") from None


def _is_excused(program, row, caveats):
    """Whether a caveat finds its kind of text in the row, or in anything computed from it."""
    texts = list(_texts(program.body, program.parameters, row))
    return any(regex.search(caveat.finds, text) for caveat in caveats for text in texts)


def _texts(expr, scope, row):
    value = _value(expr, scope, row)
    if isinstance(value, str | Decimal):
        yield value if isinstance(value, str) else f"{value:f}"
    elif isinstance(value, dict):
        yield from value
    if not isinstance(expr, tree.Let | tree.Each):
        for child in tree.children(expr):
            yield from _texts(child, scope, row)
        return
    yield from _texts(expr.value, scope, row)
    named = _value(expr.value, scope, row)
    for each in [named] if isinstance(expr, tree.Let) else named or []:
        yield from _texts(expr.body, (*scope, expr.name), (*row, each))


def _value(expr, scope, row):
    with suppress(Failure):
        return build(expr, scope)(row)
