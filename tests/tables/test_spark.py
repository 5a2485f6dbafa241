"""On real local Spark, whose Python workers are processes of their own."""

import os
import shutil
import sys
from datetime import date

import pytest

import likeso

pytest.importorskip("pyspark")
if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
    pytest.skip("Spark needs Java", allow_module_level=True)

from pyspark.errors import PythonException
from pyspark.sql import SparkSession, functions

from likeso.tables.spark import column_function


@pytest.fixture(scope="module")
def spark():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
        with builder.getOrCreate() as session:
            yield session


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
    with pytest.raises(PythonException, match="there is no field 1"):
        spark.createDataFrame([("none",)], "ref string").select(number()).collect()
