"""On real local Spark, whose Python workers are processes of their own."""

import os
import random
from datetime import date

import pytest

import likeso

pytest.importorskip("pyspark")

from pyspark.errors import PythonException
from pyspark.sql import functions
from tests.tables.varied import SEEDS, numbers_of, some_table

from likeso.errors import LikesoError
from likeso.filling import NewColumn, apply_to_table
from likeso.tables.spark import column_function


def test_a_transform_runs_in_worker_processes(spark):
    number = column_function(likeso.load("id.likeso")["number"])
    refs = spark.createDataFrame([("a_1",), (None,), ("none",), ("é_2",)], "ref string")
    worker = functions.udf(lambda: os.getpid(), "int", useArrow=False)
    rows = refs.select(number("ref"), number(), number(functions.upper("ref")), worker()).collect()
    assert [row[:3] for row in rows] == [(cell,) * 3 for cell in ("1", None, None, "2")]
    assert os.getpid() not in {row[3] for row in rows}


def test_several_typed_columns(spark, tmp_path):
    path = tmp_path / "p.likeso"
    path.write_text('transform p(`a.b`, day, n) = join([`a.b`, day, n], "/")\ntransform k(n) = "k"')
    rows = [(2**60 + 1, date(2024, 2, 3), 1.1), (None, None, 12.0)]
    frame = spark.createDataFrame(rows, "`a.b` long, day date, n float")
    found = frame.select(*(column_function(each)() for each in likeso.load(path).values()))
    assert found.collect() == [(f"{2**60 + 1}/2024-02-03/1.1", "k"), ("12", "k")]


def test_failures_can_end_the_job(spark):
    number = column_function(likeso.load("id.likeso")["number"], on_failure="raise")
    with pytest.raises(PythonException, match="fails on 1 of 1 rows"):
        spark.createDataFrame([("none",)], "ref string").select(number()).collect()


def test_several_outputs_are_a_struct(spark, tmp_path):
    path = tmp_path / "p.likeso"
    path.write_text('transform p(ref) -> kind, `n.1` = split(ref, "_", 0), split(ref, "_", 1)')
    refs = spark.createDataFrame([("a_1",), ("b",)], "ref string")
    found = refs.select(column_function(likeso.load(path)["p"])().alias("p")).select("p.*")
    assert (found.columns, found.collect()) == (["kind", "n.1"], [("a", "1"), ("b", None)])


SPARK_COLUMNS = [
    "TIMESTAMP '9999-12-31 00:00:00'",
    "TIMESTAMP '0001-01-01 00:00:00.000001'",
    "TIMESTAMP_NTZ '2024-02-03 04:05:06'",
    "DATE '1500-02-03'",
    "CAST(id * 1.25 AS DECIMAL(6, 2))",
    "CAST(id AS TINYINT)",
    "INTERVAL '1-2' YEAR TO MONTH",
    "INTERVAL '26:00:05' HOUR TO SECOND",
    "map('k', array(id, NULL))",
    "named_struct('a', id, 'b', array(TIMESTAMP '9999-01-01 00:00:00'))",
    """parse_json('{"a": 1}')""",
]


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_parquet_round_trip(spark, tmp_path, seed):
    dice = random.Random(seed)
    refs, columns = some_table(dice, SPARK_COLUMNS)
    spark.conf.set("spark.sql.parquet.writeLegacyFormat", seed % 2 == 1)
    selected = [functions.expr(value).alias(name) for name, value in columns.items()]
    ref = functions.lit(refs)[functions.col("id")].alias("ref")
    spark.range(len(refs), numPartitions=1).select(*selected, ref).write.parquet(f"{tmp_path}/t")
    [part] = tmp_path.glob("t/*.parquet")
    column = [NewColumn("number", likeso.load("id.likeso")["number"])]
    with pytest.raises(LikesoError, match=r"\.crc"):
        apply_to_table(column, part, part, replace_file=True, replace_columns=True)
    apply_to_table(column, part, tmp_path / "o.parquet", replace_columns=True)
    before, after = (spark.read.parquet(str(path)) for path in (part, tmp_path / "o.parquet"))
    assert [row.number for row in after.select("number").collect()] == numbers_of(refs)
    before, after = before.drop("number"), after.drop("number")
    as_json = functions.to_json(functions.struct("*"))
    assert after.schema == before.schema
    assert after.select(as_json).collect() == before.select(as_json).collect()
