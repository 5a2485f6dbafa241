"""Writes expressions out as a query, or one of them by itself, with each step under its name."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from likeso.export.sql.layout import INDENT, comment, lay_out
from likeso.export.sql.spelling import identifier
from likeso.export.sql.steps import Plan, Step, planned
from likeso.language.sql.slots import Slots
from likeso.language.sql.terms import Dialect

_STRUCT = "_0_steps"

Rename = Callable[[str], str] | None


class Output(NamedTuple):
    name: str
    about: str
    sql: str
    """With markers."""


def as_query(outputs: Sequence[Output], dialect: Dialect, slots: Slots, table: str) -> str:
    """The table's columns and the outputs. The steps are not among its columns."""
    plan = planned([each.sql for each in outputs], dialect, slots)
    star, source = "*", f"FROM {table}"
    if plan.stages and dialect == "postgres":
        star, source = f"{table}.*", f"{source}\n{_laterals(plan, 'CROSS JOIN LATERAL', 0)}"
    elif plan.stages:
        without = "EXCLUDE" if dialect == "duckdb" else "EXCEPT"
        star = f"* {without} ({', '.join(step.name for stage in plan.stages for step in stage)})"
        source = f"FROM (\n{_subquery(plan, table)}\n)"
    results = [
        Step(identifier(each.name, dialect), each.about, sql)
        for each, sql in zip(outputs, plan.results, strict=True)
    ]
    return f"SELECT\n{lay_out(star, dialect, 1)},\n{_listed(plan, results, 1)}\n{source}"


def as_expression(sql: str, dialect: Dialect, slots: Slots, rename: Rename = None) -> str:
    """In brackets. `rename` says what to write for each column."""
    plan = planned([sql], dialect, slots, "" if dialect == "postgres" else _STRUCT)
    [result] = plan.results
    if not plan.stages:
        return f"(\n{lay_out(result, dialect, 1, rename)}\n)"
    if dialect == "postgres":
        selected = lay_out(f"SELECT {result}", dialect, 1, rename)
        return f"(\n{selected}\n{_laterals(plan, 'FROM', 1, rename)}\n)"
    return f"(\n{_through_a_struct(plan, rename)}\n)"


def _through_a_struct(plan: Plan, rename: Rename) -> str:
    """The steps are the fields of a struct, in a list of one, and each stage adds to them.

    A lambda for each step, one inside the other, would double DuckDB's time with each.
    """
    is_duckdb = plan.dialect == "duckdb"
    function, struct = ("list_transform", "struct_pack") if is_duckdb else ("transform", "struct")
    opening, closing, first = ("[", "]", 1) if is_duckdb else ("array(", ")", 0)
    taking = f"lambda {_STRUCT}:" if is_duckdb else f"{_STRUCT} ->"

    def field(step: Step) -> str:
        sql = f"{step.name} := {step.sql}" if is_duckdb else f"{step.sql} AS {step.name}"
        return _above(step, 2) + lay_out(sql, plan.dialect, 2, rename)

    lines = [f"{INDENT}{f'{function}(' * len(plan.stages)}{opening}{struct}("]
    for at, stage in enumerate(plan.stages):
        fields = ",\n".join(map(field, [*_carried(plan, at), *stage]))
        following = f" {struct}(" * (stage is not plan.stages[-1])
        lines += [fields, f"{INDENT}){')' if at else closing}, {taking}{following}"]
    result = lay_out(plan.results[0], plan.dialect, 2, rename)
    return "\n".join([*lines, result, f"{INDENT})[{first}]"])


def _carried(plan: Plan, at: int) -> list[Step]:
    """The earlier steps that a stage must pass on, since they are used after it."""
    later = [*(step.sql for stage in plan.stages[at + 1 :] for step in stage), *plan.results]
    earlier = (step.name for stage in plan.stages[:at] for step in stage)
    fields = (Step(name, "", f"{_STRUCT}.{name}") for name in earlier)
    return [field for field in fields if any(field.sql in sql for sql in later)]


def _above(step: Step, depth: int) -> str:
    return comment(f"{step.about}.", INDENT * depth) + "\n" if step.about else ""


def _listed(plan: Plan, steps: Sequence[Step], depth: int, rename: Rename = None) -> str:
    return ",\n".join(
        f"{_above(step, depth)}{lay_out(step.sql, plan.dialect, depth, rename)} AS {step.name}"
        for step in steps
    )


def _subquery(plan: Plan, table: str) -> str:
    """Each stage adds its steps to the one before. A lateral join would reorder DuckDB's rows."""

    def selected(stage: list[Step], source: str, depth: int) -> str:
        indent = INDENT * depth
        return f"{indent}SELECT *,\n{_listed(plan, stage, depth + 1)}\n{indent}FROM {source}"

    *earlier, last = plan.stages
    source, named = table, []
    for number, stage in enumerate(earlier, 1):
        named.append(f"_stage{number} AS (\n{selected(stage, source, 2)}\n{INDENT})")
        source = f"_stage{number}"
    return f"{INDENT}WITH {', '.join(named)}\n" * bool(named) + selected(last, source, 1)


def _laterals(plan: Plan, first: str, depth: int, rename: Rename = None) -> str:
    """Without `OFFSET 0`, PostgreSQL's planner would paste each value back in at each use."""
    indent = INDENT * depth
    return "\n".join(
        f"{indent}{first if number == 1 else 'CROSS JOIN LATERAL'} (SELECT\n"
        f"{_listed(plan, stage, depth + 1, rename)}\n{indent}OFFSET 0) AS _stage{number}"
        for number, stage in enumerate(plan.stages, 1)
    )
