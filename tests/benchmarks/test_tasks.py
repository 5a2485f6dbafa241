import json

import pytest
from benchmarks import accuracy
from benchmarks.learners import LEARNERS, Answer
from benchmarks.tasks import Task, read_tasks

from likeso.errors import LikesoError

ROWS = [(["a\u2028b", None], "x"), (["c", "d"], None), (["c", "d"], "again")]
TASK = Task("own", ((("a\u2028b", None), "x"), (("c", "d"), None)), ("Substring",))


@pytest.fixture
def lines(tmp_path):
    rows = [{"inputs": inputs, "output": output} for inputs, output in ROWS]
    line = json.dumps({"name": "own", "features": ["Substring"], "rows": rows}, ensure_ascii=False)
    path = tmp_path / "own.jsonl"
    path.write_text(line + "\n\n", encoding="utf-8")
    return path


def test_reads_json_lines(lines):
    assert read_tasks(lines) == [TASK]


def test_reads_a_checkout(tmp_path):
    folder = tmp_path / "Transformation.Text" / "own"
    folder.mkdir(parents=True)
    examples = [{"Input": inputs, "Output": output} for inputs, output in ROWS]
    (folder / "spec.json").write_text(json.dumps({"Examples": examples}), encoding="utf-8-sig")
    (folder / "meta.json").write_text(json.dumps({"Features": ["Substring"]}))
    assert read_tasks(tmp_path) == [TASK]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no tasks"),
        ("\n{", "line 2: cannot read"),
        ('{"name": "own"}', "line 1: the key 'rows' is missing"),
        ('{"name": "own", "rows": [{"inputs": "ab", "output": "a"}]}', "a list of inputs"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, text, cause):
    (tmp_path / "bad.jsonl").write_text(text)
    with pytest.raises(LikesoError, match=cause):
        read_tasks(tmp_path / "bad.jsonl")


def test_the_command_prints_a_table_and_writes_records(lines, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(LEARNERS, "lazy", lambda *_: Answer(None))
    out = tmp_path / "records.json"
    assert accuracy.main([str(lines), "--learners", "lazy", "--misses", "--json", str(out)]) == 0
    printed = capsys.readouterr().out
    assert "| solved | 0.0% (0/1) |" in printed
    assert "own: not one-shot, unsolved, ends no-program" in printed
    (record,) = json.loads(out.read_text())
    assert (record["task"], record["learner"], record["ending"]) == ("own", "lazy", "no-program")
