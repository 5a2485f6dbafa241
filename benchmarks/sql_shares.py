"""How many of the programs that solve tasks export to each engine, and whether any row differs.

python -m benchmarks.sql_shares TASKS... [--only duckdb] [--programs FILE] [--verbose]

Each file that is exported has its examples but no `@data`, so the SQL has not seen the other rows.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import likeso
from benchmarks.engines import ENGINES, Engine
from benchmarks.tasks import Task, read_tasks
from likeso.errors import LikesoError
from likeso.export.sql.select import select
from likeso.language.parser import parse
from likeso.language.printer import show_example, show_header


def solved(task: Task) -> str | None:
    """The file of a program that is right on every row, found by adding the first wrong row."""
    examples = [next(row for row in task.rows if row.output)]
    inputs = [row.inputs for row in task.rows]
    while len(examples) <= min(task.most, len(task.rows) - 1):
        program = likeso.learn(examples, inputs=inputs).best
        if not isinstance(program, likeso.Program):
            return None
        wrong = (
            row for row in task.rows if (program.output(row.inputs) or "") != (row.output or "")
        )
        if (row := next(wrong, None)) is None:
            lines = [show_example(each.inputs, [program.output(each.inputs)]) for each in examples]
            return "\n".join([*lines, f"{show_header('out', program.parameters)} {program}"])
        examples.append(row)
    return None


def outcome(task: Task, source: str, engine: Engine) -> tuple[str, str]:
    """`equal`, `refused` or `different`, and the details."""
    document = parse(source)
    program = document.transforms[0].program
    assert program
    try:
        statement = select(document, "task.likeso", engine.dialect, "task")
    except LikesoError as refusal:
        return "refused", str(refusal)
    engine.load("task", program.parameters, [row.inputs for row in task.rows])
    rows = engine.query(statement)
    assert len(rows) == len(task.rows)
    wrong = [row for row in rows if row[-1] != program.output(row[:-1])]
    if wrong:
        return "different", f"{len(wrong)} rows, such as {wrong[0]}, by {program}"
    return "equal", ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="+", type=Path)
    parser.add_argument("--only", choices=ENGINES, action="append")
    parser.add_argument("--programs", type=Path, help="keeps the learned programs between runs")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    tasks = {
        f"{path.stem}/{task.name}": task for path in options.tasks for task in read_tasks(path)
    }
    is_kept = options.programs and options.programs.exists()
    sources = json.loads(options.programs.read_text("utf-8")) if is_kept else {}
    for name in [name for name in tasks if name not in sources]:
        sources[name] = solved(tasks[name])
        if options.programs:
            options.programs.write_text(json.dumps(sources), "utf-8")
    names = [name for name in tasks if sources[name]]
    print(f"{len(names)} of {len(tasks)} tasks are solved.\n")
    print("| engine | exported, and equal on every row | refused | with a different row |")
    print("|---|---|---|---|")
    for dialect in options.only or ENGINES:
        counts: Counter[str] = Counter()
        with ENGINES[dialect]() as engine:
            for name in names:
                kind, details = outcome(tasks[name], sources[name], engine)
                counts[kind] += 1
                if details and options.verbose:
                    print(f"{name}: {kind}: {details}")
        share = f"{counts['equal']} ({counts['equal'] / len(names):.1%})"
        print(f"| {dialect} | {share} | {counts['refused']} | {counts['different']} |", flush=True)


if __name__ == "__main__":
    main()
