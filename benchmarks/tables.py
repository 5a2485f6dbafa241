"""Times `likeso run` against the pandas script that a user would write, and measures its memory.

python -m benchmarks.tables [--rows 1000000] [--repeats 3] [--only date] [--skip-memory]
"""

import argparse
import compileall
import csv
import filecmp
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import likeso


class Case(NamedTuple):
    likeso: str
    pandas: str


CASES = {
    "split": Case(
        """@example "ORD_2024_1234567" -> "1234567"
        transform out(reference) = split(reference, "_", -1)""",
        """df["out"] = df["reference"].str.split("_").str[-1]""",
    ),
    "regex": Case(
        r"""@example "sent as KX-204817 by post" -> "KX-204817"
        transform out(note) = match(note, /[A-Z]{2}-\d+/, 0)""",
        r"""df["out"] = df["note"].str.extract(r"([A-Z]{2}-\d+)", expand=False)""",
    ),
    "date": Case(
        """@example "23/02/2024 09:41" -> "2024-02-23"
        transform out(placed) = format_date(date(placed, "dd/MM/yyyy HH:mm"), "yyyy-MM-dd")""",
        """when = pd.to_datetime(df["placed"], format="%d/%m/%Y %H:%M")
df["out"] = when.dt.strftime("%Y-%m-%d")""",
    ),
    "branch": Case(
        """@example "Lovelace, Ada" -> "Lovelace"
        @example "Alan Turing" -> "Turing"
        transform out(customer) =
            if contains(customer, ",") then split(customer, ",", 0)
            else split(customer, " ", -1)""",
        """names = df["customer"]
first, last = names.str.split(",").str[0], names.str.split(" ").str[-1]
df["out"] = first.where(names.str.contains(","), last)""",
    ),
}
SCRIPT = """import sys
import pandas as pd
df = pd.read_csv(sys.argv[1], dtype=str, keep_default_na=False)
{}
df.to_csv(sys.argv[2], index=False, lineterminator="\\n")
"""
LIKESO = [sys.executable, "-c", "from likeso.cli import main; main()", "run"]


def write_orders(path: Path, rows: int) -> None:
    """Five columns, in each of which most values are distinct."""
    rng = random.Random(0)

    def name() -> str:
        pairs = (rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(9))
        return "".join(pairs)[: rng.randint(4, 9)].title()

    names = [name() for _ in range(20_000)]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["id", "reference", "customer", "placed", "note"])
        for number in range(rows):
            first, last = rng.choices(names, k=2)
            placed = datetime(2000, 1, 1) + timedelta(minutes=rng.randrange(13_000_000))
            code = "".join(rng.choices("ABCDEFGHKLMNPRSTX", k=2))
            writer.writerow(
                [
                    f"{number:08}",
                    f"ORD_{placed.year}_{rng.randrange(10**7)}",
                    f"{last}, {first}" if rng.random() < 0.5 else f"{first} {last}",
                    f"{placed:%d/%m/%Y %H:%M}",
                    f"sent as {code}-{rng.randrange(10**6)} by {rng.choice(['post', 'courier'])}",
                ]
            )


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    """The peak of the largest process."""


def measure(command: list[str | Path], output: Path) -> Cost:
    """One whole process, from its start to its end."""
    output.unlink(missing_ok=True)
    start = time.perf_counter()
    with subprocess.Popen([*command, output], stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def median(costs: list[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def run_likeso(name: str, table: Path) -> Cost:
    program = table.with_name(f"{name}.likeso")
    program.write_text(CASES[name].likeso, encoding="utf-8")
    return measure([*LIKESO, program, table, "-o"], table.with_name("likeso.csv"))


def compare(name: str, table: Path, repeats: int) -> str:
    script: list[str | Path] = [sys.executable, "-c", SCRIPT.format(CASES[name].pandas), table]
    theirs = table.with_name("pandas.csv")
    runs = [(run_likeso(name, table), measure(script, theirs)) for _ in range(repeats)]
    if not filecmp.cmp(table.with_name("likeso.csv"), theirs, shallow=False):
        sys.exit(f"{name}: the two outputs differ")
    ours, pandas = (median(list(costs)) for costs in zip(*runs, strict=True))
    return (
        f"| {name} | {ours.seconds:.2f} s | {pandas.seconds:.2f} s "
        f"| {pandas.seconds / ours.seconds:.1f} "
        f"| {pandas.processor_seconds / ours.processor_seconds:.1f} "
        f"| {ours.megabytes:.0f} MB | {pandas.megabytes:.0f} MB |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", choices=CASES, action="append")
    parser.add_argument("--skip-memory", action="store_true")
    options = parser.parse_args()
    compileall.compile_dir(likeso.__path__[0], quiet=1)  # As pip has done for pandas.
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "orders.csv")
        write_orders(table, options.rows)
        print(f"{options.rows:,} rows, {table.stat().st_size / 1e6:.0f} MB, {os.cpu_count()} cores")
        print("| transform | likeso | pandas | times as fast | by processor time ", end="")
        print("| likeso's memory | pandas' memory |\n|---|---|---|---|---|---|---|")
        for name in options.only or CASES:
            print(compare(name, table, options.repeats), flush=True)
        if not options.skip_memory:
            small = run_likeso("split", table).megabytes
            write_orders(table, 10 * options.rows)
            large = run_likeso("split", table).megabytes
            print(f"\nPeak memory: {small:.0f} MB; with ten times the rows, {large:.0f} MB", end="")
            print(f" ({large / small:.2f} times).")


if __name__ == "__main__":
    main()
