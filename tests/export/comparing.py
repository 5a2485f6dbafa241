"""Runs programs as SQL on a real engine, and compares each value with likeso's."""

from collections import Counter
from contextlib import suppress
from decimal import Decimal
from itertools import islice

import regex

from likeso.export.sql.columns import expression
from likeso.export.sql.layout import lay_out
from likeso.language import tree
from likeso.language.evaluate import build
from likeso.language.operators import Failure
from likeso.language.sql import Inexpressible

# Programs in one query. Spark spends most of its time on each query, whatever is in it.
BATCH = 25


def compare(engine, programs, rows):
    """Fails at a difference that no caveat covers. The programs have the same parameters."""
    counts, written = Counter(), []
    for program in programs:
        try:
            written.append((program, expression(program, engine.dialect)))
        except Inexpressible as refusal:
            assert refusal.operator or "U+0000" in str(refusal) or "digits" in str(refusal)
            counts["refused"] += 1
    engine.load("cases", programs[0].parameters, rows)
    wrong, waiting = [], iter(written)
    while batch := list(islice(waiting, BATCH)):
        for (program, sql), values in zip(batch, _columns(engine, batch), strict=True):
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


def _columns(engine, batch):
    listed = ",\n".join(lay_out(sql.sql, engine.dialect, 1) for _, sql in batch)
    try:
        return list(zip(*engine.query(f"SELECT\n{listed}\nFROM cases"), strict=True))
    except Exception as error:
        if len(batch) == 1:
            raise AssertionError(f"{batch[0][0]}\n{str(error)[:400]}\n{listed[:1500]}") from None
        return [column for each in batch for column in _columns(engine, [each])]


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
