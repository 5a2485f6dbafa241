"""A Parquet file comes back whole, as the tool that wrote it reads it."""

import random
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from io import BytesIO
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from polars.testing import assert_frame_equal
from tests.tables.columns import read_columns
from tests.tables.varied import RUN, SEEDS, numbers_of, some_table

from likeso.tables import TableError
from likeso.tables.formats import open_table
from likeso.tables.table import KEEP, Edit, Reading

FILL = ("fill", "t.parquet", "-c", "out", "--from", "ref", "--guess", "-o", "o.parquet")


@pytest.mark.parametrize(
    ("array", "text"),
    [
        (pa.array([1.1], pa.float32()), "1.1"),
        (pa.array([float("nan")]), None),
        (pa.array([Decimal("1.10")]), "1.10"),
        (pa.array([1_000_000_001], pa.timestamp("ns", "UTC")), "1970-01-01 00:00:01+00:00"),
        (pa.array(["x"]).dictionary_encode(), "x"),
        (pa.array([{"k": [1]}]), '{"k": [1]}'),
    ],
)
def test_parquets_other_types(array, text):
    pq.write_table(pa.table({"a": array}), "t.parquet")
    assert read_columns("t.parquet", ["a"])[0].cells == (text,)


def test_parquet_keeps_types_and_metadata(likeso):
    before = pa.table(
        {
            "ref": pa.array(["a_1", None]).dictionary_encode(),
            "small": pa.array([1, None], pa.uint8()),
            "money": pa.array([Decimal("1.10"), None]),
            "when": pa.array([1, 2], pa.timestamp("ns", "Europe/Paris")),
            "map": pa.array([[("k", 1)], []], pa.map_(pa.string(), pa.int8())),
        },
        metadata={"origin": "test"},
    )
    pq.write_table(before, "t.parquet")
    before = pq.read_table("t.parquet")
    assert likeso("run", "id.likeso", "t.parquet", "-o", "t.parquet").status == 0
    after = pq.read_table("t.parquet")
    assert after.drop_columns("number").equals(before, check_metadata=True)
    assert after["number"].to_pylist() == ["1", None]


@pytest.mark.parametrize("numbers", [[7, 8], []])
def test_an_overwritten_parquet_column_becomes_text(likeso, numbers):
    refs = pa.array(["a_x", "b"][: len(numbers)], pa.string())
    pq.write_table(pa.table({"number": pa.array(numbers, pa.int8()), "ref": refs}), "t.parquet")
    likeso("run", "id.likeso", "t.parquet", "-o", "o.parquet", "--overwrite")
    column = pq.read_table("o.parquet")["number"]
    assert (column.type, column.to_pylist()) == (pa.string(), ["x", "8"][: len(numbers)])


def test_an_overwritten_column_leaves_no_trace(likeso):
    table = pa.table({"number": [{"card": "4111-secret", "n": [1]}], "ref": ["a_1"]})
    order = [pq.SortingColumn(2)]
    pq.write_table(table, "t.parquet", compression="none", sorting_columns=order)
    assert likeso(*RUN).status == 0
    assert b"secret" not in Path("o.parquet").read_bytes()
    assert pq.read_table("o.parquet").to_pylist() == [{"number": "1", "ref": "a_1"}]
    assert not pq.read_metadata("o.parquet").row_group(0).sorting_columns


def test_timestamps_of_96_bits(likeso):
    ends = pa.array([datetime(9999, 12, 31), datetime(1, 1, 1)], pa.timestamp("us"))
    table = pa.table({"ref": ["a_1", "b_2"], "end": ends})
    pq.write_table(table, "t.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    assert likeso(*RUN).status == 0
    assert pq.read_metadata("o.parquet").schema.column(1).physical_type == "INT96"
    texts = [row.cells[0] for row in read_columns("o.parquet", ["end"])]
    assert texts == ["9999-12-31 00:00:00", "0001-01-01 00:00:00"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("INTERVAL 26 HOUR", "26:00:00"),
        ("INTERVAL '14 months 1 day'", "14 months 24:00:00"),
        ("'infinity'::DATE", "infinity"),
        ("'-infinity'::TIMESTAMP", "-infinity"),
        ("'00000000-0000-0000-0000-00000000002a'::UUID", "00000000-0000-0000-0000-00000000002a"),
    ],
)
def test_the_text_of_duckdbs_types(value, text):
    duckdb.sql(f"COPY (SELECT {value} AS a) TO 't.parquet'")
    assert read_columns("t.parquet", ["a"])[0].cells == (text,)


def test_a_period_is_read_as_pandas_shows_it():
    pd.DataFrame({"a": pd.PeriodIndex(["2024-01", None], freq="M")}).to_parquet("t.parquet")
    assert [row.cells for row in read_columns("t.parquet", ["a"])] == [("2024-01",), (None,)]


def test_a_type_that_arrow_cannot_read_is_named(likeso):
    pl.DataFrame({"ref": ["a_1"], "huge": [1]}).cast({"huge": pl.Int128}).write_parquet("t.parquet")
    assert "'huge' holds integers of 128 bits" in likeso(*RUN).err


def test_labels_that_pandas_could_not_read_back_are_refused(likeso):
    Path("p.likeso").write_text("transform same(`0`) = `0`")
    pd.DataFrame([["a"]]).to_parquet("t.parquet")
    ran = likeso("run", "p.likeso", "t.parquet", "-o", "o.parquet")
    assert ran.status == 1 and "'same'" in ran.err and not Path("o.parquet").exists()


@pytest.mark.parametrize(
    ("texts", "cells"),
    [
        (["ab", "cde", "f"], pa.array(["ab", "cde", "f"], pa.string_view())),
        (["ab", "cde", "f"], pa.array(["ab", "cde", "f"]).dictionary_encode()),
        (["12", "345", "007"], pa.array([12, 345, 7], pa.int16())),
        (["1.25", "12.75", "3.50"], pa.array([1.25, 12.75, 3.5], pa.float32())),
        (["1.25", "12.75", "3.5"], pa.array(map(Decimal, ["1.25", "12.75", "3.50"]))),
        (["2024-02-03", "2023-11-30", "2020-01-01"], pa.date32()),
        (["2024-02-03 09:05:00", "2023-11-30 10:06:07", "2020-01-01 00:00:00"], pa.timestamp("ms")),
        (["26:00:05", "1:02:03", "0:00:09"], pa.array([93_605, 3_723, 9], pa.duration("s"))),
    ],
    ids=lambda value: str(getattr(value, "type", "")),
)
def test_a_filled_column_keeps_its_type(likeso, texts, cells):
    cells = pa.array(texts).cast(cells) if isinstance(cells, pa.DataType) else cells
    typed = pa.array([*cells.to_pylist()[:2], None], cells.type)
    pq.write_table(pa.table({"ref": [f"x_{text}" for text in texts], "out": typed}), "t.parquet")
    assert likeso(*FILL).status == 0
    column = pq.read_table("o.parquet")["out"]
    assert (column.type, column.to_pylist()) == (cells.type, cells.to_pylist())


@pytest.mark.parametrize("kind", [pl.Enum(["c", "z", "ab", "de"]), pl.Categorical])
def test_polars_reads_filled_categories(likeso, kind):
    frame = pl.DataFrame({"ref": ["x_ab", "yy_de", "x_c"], "out": ["ab", "de", None]})
    frame.cast({"out": kind}).write_parquet("t.parquet")
    assert likeso(*FILL).status == 0
    column = pl.read_parquet("o.parquet")["out"]
    assert (column.dtype, column.to_list()) == (kind, ["ab", "de", "c"])


@pytest.mark.parametrize(
    ("last", "typed"),
    [
        ("c", pl.Series(["12", "345", None], dtype=pl.Enum(["12", "345"]))),
        ("1.5", pl.Series([12, 345, None])),
        ("70000", pl.Series([12, 345, None], dtype=pl.Int16)),
    ],
)
def test_an_output_that_its_column_cannot_hold_is_refused(last, typed):
    pl.DataFrame({"ref": ["x_12", "y_345", f"z_{last}"], "out": typed}).write_parquet("t.parquet")
    with open_table(Path("t.parquet"), Reading()) as table:
        edit = Edit((batch, {1: [KEEP, KEEP, last]}) for batch in table.batches())
        with pytest.raises(TableError, match="'out' cannot be filled"):
            table.rewrite(BytesIO(), edit)


def test_a_column_of_nulls_takes_text():
    pd.DataFrame({"ref": ["a", "b"], "out": [None, None]}).to_parquet("t.parquet")
    with open_table(Path("t.parquet"), Reading()) as table, open("o.parquet", "wb") as out:
        table.rewrite(out, Edit((batch, {1: ["x", KEEP]}) for batch in table.batches()))
    assert pq.read_table("o.parquet")["out"].to_pylist() == ["x", None]


DUCKDB_COLUMNS = [
    "to_months(i::INT) + to_seconds(i)",
    "'10:00:00+02'::TIMETZ",
    "TIME '10:00:00' + to_seconds(i)",
    "CASE WHEN i % 2 = 0 THEN 'infinity'::DATE END",
    "TIMESTAMP_NS '2024-02-03 04:05:06.123456789'",
    "md5(i::VARCHAR)::UUID",
    """'{"a": 1}'::JSON""",
    "(i * 1.25)::DECIMAL(4, 2)",
    "(i * 1.25)::DECIMAL(38, 9)",
    "i::UBIGINT + 18446744073709551000",
    "MAP {'k': [i, NULL]}",
    "{'a': i, 'b': {'c': [to_days(i::INT)]}}",
    "'\\xFF'::BLOB",
]


@pytest.mark.parametrize("seed", SEEDS)
def test_duckdb_round_trip(likeso, seed):
    dice = random.Random(seed)
    refs, columns = some_table(dice, DUCKDB_COLUMNS)
    selected = ", ".join(f'{value} AS "{name}"' for name, value in columns.items())
    codec = dice.choice(["snappy", "zstd", "gzip", "uncompressed"])
    options = f"COMPRESSION {codec}, PARQUET_VERSION {dice.choice(['v1', 'v2'])}"
    rows = f"SELECT {selected}, $refs[i + 1] AS ref FROM range({len(refs)}) t(i)"
    duckdb.execute(f"COPY ({rows}) TO 't.parquet' ({options})", {"refs": refs})
    assert likeso(*RUN).status == 0

    def others(file):
        query = f"SELECT COLUMNS(lambda name: name != 'number') FROM '{file}'"
        texts = duckdb.sql(f"SELECT COLUMNS(*)::VARCHAR FROM ({query})").fetchall()
        return duckdb.sql(f"DESCRIBE {query}").fetchall(), texts

    assert others("o.parquet") == others("t.parquet")
    numbers = duckdb.sql("SELECT number FROM 'o.parquet'").fetchall()
    assert [number for (number,) in numbers] == numbers_of(refs)


POLARS_COLUMNS = [
    pl.Series(["b", None], dtype=pl.Enum(["z", "b"])),
    pl.Series(["b", "a"], dtype=pl.Categorical),
    pl.Series([Decimal("1.10"), None]),
    pl.Series([timedelta(hours=26), None], dtype=pl.Duration("ns")),
    pl.Series([time(9, 5), None]),
    pl.Series([datetime(2024, 2, 3, tzinfo=UTC), None]).dt.convert_time_zone("Asia/Tokyo"),
    pl.Series([[1, 2], [3, None]], dtype=pl.Array(pl.Int8, 2)),
    pl.Series([{"a": [date(1, 1, 1)], "b": b"\xff"}, None]),
    pl.Series([None, None]),
    pl.Series([float("nan"), -0.0], dtype=pl.Float32),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_polars_round_trip(likeso, seed):
    dice = random.Random(seed)
    refs, columns = some_table(dice, POLARS_COLUMNS)
    picks = [dice.randrange(2) for _ in refs]
    frame = pl.DataFrame(
        {**{name: each.gather(picks) for name, each in columns.items()}, "ref": refs}
    )
    codec = dice.choice(["zstd", "lz4", "brotli"])
    frame.write_parquet("t.parquet", compression=codec, row_group_size=dice.choice([3, 100]))
    assert likeso(*RUN).status == 0
    wanted = pl.read_parquet("t.parquet").with_columns(
        number=pl.Series(numbers_of(refs), dtype=pl.String)
    )
    assert_frame_equal(pl.read_parquet("o.parquet"), wanted, check_exact=True)


PANDAS_COLUMNS = [
    pd.Series(pd.PeriodIndex(["2024-01", None], freq="M")),
    pd.Series(pd.interval_range(0, 2)),
    pd.Series(pd.Categorical(["b", None], ["z", "b", "a"], ordered=True)),
    pd.Series([2**60 + 1, None], dtype="Int64"),
    pd.Series([True, None], dtype="boolean"),
    pd.Series([1.1, None], dtype="float16"),
    pd.Series(pd.to_datetime(["2024-02-03 04:05:06.123456789", None]).tz_localize("Europe/Paris")),
    pd.Series(pd.to_timedelta(["26h", None])),
    pd.Series(["a", None], dtype="string"),
    pd.Series([[1, 2], None]),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_pandas_round_trip(likeso, seed):
    dice = random.Random(seed)
    refs, columns = some_table(dice, PANDAS_COLUMNS)
    picks = [dice.randrange(2) for _ in refs]
    frame = pd.DataFrame(columns).take(picks).reset_index(drop=True).assign(ref=refs)
    days = pd.date_range("2024-01-01", periods=len(refs), name="day")
    indexes = [frame.index, days, pd.Index(picks), pd.MultiIndex.from_arrays([days, picks])]
    frame.index, frame.attrs = indexes[seed % len(indexes)], {"origin": "test"}
    frame.to_parquet("t.parquet", row_group_size=dice.choice([3, 100]), write_page_index=True)
    assert likeso(*RUN).status == 0
    before, after = pd.read_parquet("t.parquet"), pd.read_parquet("o.parquet")
    assert [None if pd.isna(cell) else cell for cell in after.pop("number")] == numbers_of(refs)
    pd.testing.assert_frame_equal(after, before.drop(columns="number", errors="ignore"))
    assert after.attrs == before.attrs
