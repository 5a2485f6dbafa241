"""Times exported SQL beside `likeso run`, a Polars script and the Spark function, CSV to CSV.

python -m benchmarks.sql_timing [--rows 1000000] [--repeats 3] [--only date]
"""

import argparse
import compileall
import filecmp
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import psutil

import likeso
from benchmarks.engines import spark_session
from benchmarks.tables import CASES, Cost, measure, median, run_likeso, write_orders
from likeso.export.sql.select import select
from likeso.language.parser import parse
from likeso.tables.spark import column_function

POLARS = {
    "split": """pl.col("reference").str.split("_").list.last()""",
    "regex": r"""pl.col("note").str.extract(r"([A-Z]{2}-\d+)")""",
    "date": """pl.col("placed").str.to_datetime("%d/%m/%Y %H:%M").dt.strftime("%Y-%m-%d")""",
    "branch": """pl.when((name := pl.col("customer")).str.contains(",", literal=True))
        .then(name.str.split(",").list.first()).otherwise(name.str.split(" ").list.last())""",
}
POLARS_SCRIPT = """import sys, polars as pl
pl.scan_csv(sys.argv[1], infer_schema=False).with_columns(out={}).sink_csv(sys.argv[2])
"""
DUCKDB_SCRIPT = """import sys, duckdb
duckdb.execute("SET enable_progress_bar = false")
duckdb.read_csv(sys.argv[2], all_varchar=True).create_view("orders")
duckdb.sql(sys.argv[1]).write_csv(sys.argv[3])
"""


def in_processes(name: str, table: Path) -> list[Cost]:
    """The costs of `likeso run`, DuckDB and Polars, each a whole process."""
    query = select(parse(CASES[name].likeso), "timed.likeso", "duckdb", "orders")
    costs = [run_likeso(name, table)]
    for script in [DUCKDB_SCRIPT, query], [POLARS_SCRIPT.format(POLARS[name])]:
        theirs = table.with_name("theirs.csv")
        costs.append(measure([sys.executable, "-c", *script, table], theirs))
        if not filecmp.cmp(table.with_name("likeso.csv"), theirs, shallow=False):
            sys.exit(f"{name}: the outputs differ")
    return costs


def used_by_spark() -> float:
    """The processor time of the JVM and of Python's workers."""
    return sum(sum(each.cpu_times()[:4]) for each in psutil.Process().children(recursive=True))


def in_spark(name: str, table: Path, spark: Any) -> list[Cost]:
    """The costs of the SQL and of the function, in a session that has started."""
    document = parse(CASES[name].likeso)
    program = document.transforms[0].program
    assert program
    orders = spark.read.csv(str(table), header=True)
    orders.createOrReplaceTempView("orders")
    frames = {
        "sql": spark.sql(select(document, "timed.likeso", "spark", "orders")),
        "function": orders.withColumn("out", column_function(program)()),
    }
    costs, contents = [], set()
    for kind, frame in frames.items():
        start, used = time.perf_counter(), used_by_spark()
        frame.write.csv(str(table.with_name(kind)), mode="overwrite")
        costs.append(Cost(time.perf_counter() - start, used_by_spark() - used, 0))
        contents.add(b"".join(map(Path.read_bytes, sorted(table.with_name(kind).glob("*.csv")))))
    if len(contents) > 1:
        sys.exit(f"{name}: the outputs differ in Spark")
    return costs


def medians(runs: list[list[Cost]]) -> list[Cost]:
    return [median(list(each)) for each in zip(*runs, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", choices=POLARS, action="append")
    options = parser.parse_args()
    names, repeats = options.only or list(POLARS), range(options.repeats)
    compileall.compile_dir(likeso.__path__[0], quiet=1)  # As pip has done for the others.
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "orders.csv")
        write_orders(table, options.rows)
        print(f"{options.rows:,} rows, {table.stat().st_size / 1e6:.0f} MB, {os.cpu_count()} cores")
        costs = {name: medians([in_processes(name, table) for _ in repeats]) for name in names}
        with spark_session() as spark:
            in_spark(names[0], table, spark)  # Warms the JVM, and starts Python's workers.
            for name in names:
                costs[name] += medians([in_spark(name, table, spark) for _ in repeats])
    for index, clock in enumerate(("Elapsed", "Processor")):
        print(f"\n{clock} time:\n\n| transform | `likeso run` | SQL in DuckDB ", end="")
        print("| Polars script | SQL in Spark | Spark function |\n|---|---|---|---|---|---|")
        for name in names:
            print(f"| {name} | {' | '.join(f'{each[index]:.1f} s' for each in costs[name])} |")


if __name__ == "__main__":
    main()
