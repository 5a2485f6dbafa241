"""What pandas, Polars and DuckDB write, they read back unchanged, with the new column."""

import random
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pytest

from likeso.tables import read_table, text

PIECES = [*"ab ,;|\t\n'\"\\#=é語😀", "\r\n", "007", "1.10", "NA", "null", '\\"', "\u2028", '", "']
NAMES = ["id", "ref", "a, b", 'Größe "cm"', "x;y"]
SEPARATORS = {"csv": ",", "tsv": "\t"}
TABLES = 12


def varied(rng):
    names = ["id", *rng.sample(NAMES[2:], rng.randrange(4))]
    names.insert(rng.randrange(len(names) + 1), "ref")
    pieces = rng.sample(PIECES, rng.randint(2, len(PIECES)))

    def cell(name, number):
        return f"{number:03}" if name == "id" else "".join(rng.choices(pieces, k=rng.randrange(5)))

    height = rng.choice([1, 3, 30, 150])
    return {name: [cell(name, number) or None for number in range(height)] for name in names}


class Pandas:
    def write(self, columns, path, kind):
        frame = pd.DataFrame(columns, dtype=object)
        if kind == "jsonl":
            frame.to_json(path, orient="records", lines=True)
        else:
            frame.to_csv(path, sep=SEPARATORS[kind], index=False)

    def read(self, path, kind):
        if kind == "jsonl":
            frame = pd.read_json(path, lines=True, dtype=False)
        else:
            frame = pd.read_csv(path, sep=SEPARATORS[kind], dtype=str, keep_default_na=False)
        return frame.astype(object).where(frame.notna(), None).to_dict("list")


class Polars:
    def write(self, columns, path, kind):
        frame = pl.DataFrame(columns, dict.fromkeys(columns, pl.String))
        if kind == "jsonl":
            frame.write_ndjson(path)
        else:
            frame.write_csv(path, separator=SEPARATORS[kind])

    def read(self, path, kind):
        if kind == "jsonl":
            return pl.read_ndjson(path, infer_schema_length=None).to_dict(as_series=False)
        frame = pl.read_csv(path, separator=SEPARATORS[kind], infer_schema=False)
        # Polars leaves a header's doubled quotes as they are.
        return {column.name.replace('""', '"'): column.to_list() for column in frame}


class DuckDB:
    def __init__(self):
        self.database = duckdb.connect(config={"threads": 1})

    def write(self, columns, path, kind):
        frame = pl.DataFrame(columns, dict.fromkeys(columns, pl.String))
        self.database.register("frame", frame.to_arrow())
        options = "format json" if kind == "jsonl" else f"delimiter '{SEPARATORS[kind]}'"
        self.database.execute(f"copy frame to '{path}' ({options})")

    def read(self, path, kind):
        if kind == "jsonl":
            found = self.database.read_json(path)
        else:
            options = {"header": True, "all_varchar": True, "quotechar": '"', "escapechar": '"'}
            found = self.database.read_csv(path, sep=SEPARATORS[kind], **options)
        return dict(zip(found.columns, map(list, zip(*found.fetchall(), strict=True)), strict=True))


@pytest.mark.parametrize("kind", ["csv", "tsv", "jsonl"])
@pytest.mark.parametrize("make_tool", [Pandas, Polars, DuckDB])
def test_all_else_is_unchanged_and_the_new_column_is_there(likeso, monkeypatch, make_tool, kind):
    Path("p.likeso").write_text(
        'transform out(ref, id) = (if is_blank(ref) then "" else ref) + "\\"" + id'
    )
    rng, tool, path = random.Random(make_tool.__name__ + kind), make_tool(), f"t.{kind}"
    for _ in range(TABLES):
        monkeypatch.setattr("likeso.tables.delimited.table.LARGE_BYTES", rng.choice([0, 10**9]))
        monkeypatch.setattr(text, "BATCH_CHARACTERS", rng.choice([40, 10**6]))
        columns = varied(rng)
        tool.write(columns, path, kind)
        before, refs = tool.read(path, kind), [cell or "" for cell in columns["ref"]]
        assert [cell or "" for (cell,) in read_table(path, ["ref"]).rows] == refs
        assert likeso("run", "p.likeso", path, "-o", path) == (0, "", "")
        new = [
            f'{ref * bool(ref.strip())}"{number}'
            for ref, number in zip(refs, columns["id"], strict=True)
        ]
        assert tool.read(path, kind) == before | {"out": new}
