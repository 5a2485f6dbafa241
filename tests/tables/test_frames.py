import pickle
from datetime import date

import numpy as np
import pandas as pd
import polars as pl
import pytest

import likeso
from likeso.errors import LikesoError


@pytest.fixture
def programs(tmp_path):
    path = tmp_path / "p.likeso"
    path.write_text(
        'transform number(ref) = split(ref, "_", 1)\n'
        "transform same(cell) = cell\n"
        'transform both(ref) -> kind, n = split(ref, "_", 0), split(ref, "_", 1)\n'
        'transform name(first, `Last Name`) = first + " " + `Last Name`\n'
    )
    return likeso.load(path)


def listed(column):
    return [None if pd.isna(cell) else cell for cell in column.to_list()]


@pytest.mark.parametrize("series", [pd.Series, pl.Series])
def test_a_column_keeps_its_nulls_and_its_name(programs, series):
    column = series(["a_1", None, "none", "a_"]).rename("ref")
    found = likeso.apply(programs["number"], column)
    assert (type(found), found.name, listed(found)) == (series, "ref", ["1", None, None, ""])


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_binds_by_name(programs, frame):
    data = frame({"last_name": ["Lovelace", None], "x": [1, 2], "First": ["Ada", "Alan"]})
    assert listed(likeso.apply(programs["name"], data)) == ["Ada Lovelace", None]
    with pytest.raises(LikesoError, match='no column "ref"'):
        likeso.apply(programs["number"], data)


def test_a_pandas_index_is_kept(programs):
    data = pd.DataFrame({"ref": ["a_1", "b_2"]}, index=[7, 7])
    data["n"] = likeso.apply(programs["number"], data)
    assert data["n"].tolist() == ["1", "2"]


@pytest.mark.parametrize(
    ("column", "text"),
    [
        (pd.Series([12, None]), "12"),
        (pd.Series([2**60 + 1, None], dtype="Int64"), str(2**60 + 1)),
        (pd.Series([1.1, None], dtype="float32"), "1.1"),
        (pd.Series(["x", None], dtype="category"), "x"),
        (pd.to_datetime(pd.Series(["2024-02-03 09:05", None])), "2024-02-03 09:05:00"),
        (pl.Series([1.1, None], dtype=pl.Float32), "1.1"),
        (pl.Series([date(2024, 2, 3), None]), "2024-02-03"),
    ],
)
def test_typed_cells_follow_the_one_rule(programs, column, text):
    assert listed(likeso.apply(programs["same"], column)) == [text, None]


def test_polars_expressions(programs):
    lazy = pl.LazyFrame({"ref": ["a_1", None], "first": ["A", "B"], "Last Name": ["C", "D"]})
    found = lazy.select(
        number=likeso.apply(programs["number"], pl.col("ref")),
        name=likeso.apply(programs["name"], pl.struct("first", "Last Name")),
    )
    assert found.collect().rows() == [("1", "A C"), (None, "B D")]


def test_failures_can_raise(programs):
    with pytest.raises(LikesoError, match=r"1 of 3 rows, first on \('none',\) at position 2"):
        likeso.apply(programs["number"], pl.Series(["a_1", "", "none"]), on_failure="raise")


def test_repeated_rows_keep_their_places(programs):
    column = pl.Series(["a_1", "a_1", None, "none", "b_2"] * 200)
    assert listed(likeso.apply(programs["number"], column)) == ["1", "1", None, None, "2"] * 200
    with pytest.raises(LikesoError, match=r"200 of 1,000 rows, first on \('none',\) at position 3"):
        likeso.apply(programs["number"], column, on_failure="raise")


def test_wrong_calls(programs):
    with pytest.raises(LikesoError, match="a column for each"):
        likeso.apply(programs["name"], pl.Series(["a"]))
    with pytest.raises(TypeError, match="not list"):
        likeso.apply(programs["number"], ["a"])
    with pytest.raises(TypeError, match=r"result\.best"):
        likeso.apply(None, pl.Series(["a"]))


def test_a_program_that_has_run_pickles(programs):
    assert programs["number"]("a_1") == pickle.loads(pickle.dumps(programs["number"]))("b_1") == "1"


@pytest.mark.parametrize(
    ("column", "text"),
    [
        (pd.to_timedelta(pd.Series(["26:00:05", None])), "26:00:05"),
        (pd.to_timedelta(pd.Series(["-1.5s", None])), "-0:00:01.500000"),
        (
            pd.to_datetime(pd.Series(["2024-02-03 09:05:00.123456789", None])),
            "2024-02-03 09:05:00.123456",
        ),
        (pd.Series(pd.PeriodIndex(["2024-01", None], freq="M")), "2024-01"),
        (pd.Series([np.array(["a", "b"]), None]), '["a", "b"]'),
        (pd.Series([np.True_, None]), "true"),
        (pd.Series([1.1, None], dtype="Float32"), "1.1"),
        (pd.Series([1.1, None], dtype="float32[pyarrow]"), "1.1"),
    ],
)
def test_pandas_own_kinds_of_value_follow_it_too(programs, column, text):
    assert listed(likeso.apply(programs["same"], column)) == [text, None]


def test_several_outputs_give_a_frame_or_a_struct(programs):
    refs, wanted = ["a_1", "b", None], {"kind": ["a", "b", None], "n": ["1", None, None]}
    for data in pd.Series(refs, [7, 7, 8]), pl.Series(refs), pl.DataFrame({"ref": refs}):
        found = likeso.apply(programs["both"], data)
        assert {name: listed(found[name]) for name in found.columns} == wanted
    struct = pl.LazyFrame({"ref": refs}).select(x=likeso.apply(programs["both"], pl.col("ref")))
    assert struct.unnest("x").collect().to_dict(as_series=False) == wanted
    with pytest.raises(LikesoError, match="output 'n' fails on 1 of 3 rows"):
        likeso.apply(programs["both"], pl.Series(refs), on_failure="raise")


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_learning_takes_a_frames_rows(frame):
    examples, refs = [("ORD_2024_123", "123")], ["RET_24_7781"]
    data = frame({"ref": refs})
    result = likeso.learn(examples, inputs=data)
    assert result.question == ("RET_24_7781",) and result.best.parameters == ("ref",)
    wide = frame({"n": [1], "ref": refs})
    assert likeso.learn(examples, wide, ["Ref"]).question == result.question
    assert likeso.learn(examples, wide["ref"]).question == result.question
    with pytest.raises(LikesoError, match="frame has 2 columns"):
        likeso.learn(examples, wide)
