"""The training of the guide, the ranker and the judge, at a tiny size."""

import json

import numpy as np
import pytest
import torch

from likeso.language.operators import OPERATORS
from likeso.language.operators.rules import RULES
from likeso.networks.generator import marked
from likeso.networks.runtime import WEIGHTS, open_session
from likeso.training import fitting
from likeso.training.fitting import Config
from likeso.training.guide import __main__ as guide_command
from likeso.training.guide import data as guide_data
from likeso.training.guide.model import Guide
from likeso.training.judge import __main__ as judge_command
from likeso.training.judge import data as judge_data
from likeso.training.judge.model import Judge
from likeso.training.ranker import __main__ as ranker_command
from likeso.training.ranker.data import lessons
from likeso.training.ranker.model import Ranker, collate, log_right
from likeso.training.vocabulary import ones_at


def trained(name, command, make, width, folder):
    command.main(out=folder, tasks=40, epochs=2)
    record = json.loads((folder / f"{name}.json").read_text())
    sizes = [len(record[each]) for each in ("tags", "rules") if each in record]
    model = make(width, *sizes, Config(**record["config"]))
    model.load_state_dict(torch.load(folder / f"{name}.pt")["model"])
    return model.eval(), open_session(folder / f"{name}.onnx")


def known_tags(path):
    return {tag: at for at, tag in enumerate(json.loads(path.read_text())["tags"])}


@pytest.fixture(scope="module")
def some_lessons():
    return [lesson for seed in range(30) for lesson in lessons(seed)]


def test_the_exported_ranker_is_the_module(some_lessons, tmp_path):
    lesson = some_lessons[0]
    model, session = trained("ranker", ranker_command, Ranker, lesson.measures.shape[1], tmp_path)
    known, measures = known_tags(tmp_path / "ranker.json"), lesson.measures.astype(np.float32)
    [exported] = session.run(None, {"measures": measures, "tags": marked(lesson.tags, known)})
    pieces, tags, _, task, *_ = collate(known, some_lessons)
    given = pieces.float(), ones_at(tags, len(pieces), model.tags), task
    with torch.no_grad():
        batched = torch.stack([member(*given) for member in model.members]).mean(0)
    assert exported == pytest.approx(batched[: len(measures)].numpy(), abs=1e-4)


def test_the_exported_guide_is_the_module(tmp_path):
    lesson = next(each for seed in range(10) for each in guide_data.lessons(seed))
    model, session = trained("guide", guide_command, Guide, len(lesson.measures), tmp_path)
    measures = np.array([lesson.measures], np.float32)
    tags = marked([lesson.tags], known_tags(tmp_path / "guide.json"))
    [exported] = session.run(None, {"measures": measures, "tags": tags})
    with torch.no_grad():
        own = model(torch.from_numpy(measures), torch.from_numpy(tags))
    assert exported == pytest.approx(own.numpy(), abs=1e-4)


def test_the_exported_judge_is_the_module_and_training_resumes(tmp_path, capsys):
    signs = judge_data.lessons(1)[0].signs.astype(np.float32)
    model, session = trained("judge", judge_command, Judge, signs.shape[1], tmp_path)
    with torch.no_grad():
        expected = model(torch.from_numpy(signs))
    for exported, own in zip(session.run(None, {"signs": signs}), expected, strict=True):
        assert exported == pytest.approx(own.numpy(), abs=1e-4)
    assert "epoch 2" in capsys.readouterr().out
    judge_command.main(out=tmp_path, tasks=40, epochs=2)
    assert "epoch" not in capsys.readouterr().out


def test_other_code_starts_afresh_and_the_same_code_gives_the_same_weights(
    tmp_path, capsys, monkeypatch
):
    judge_command.main(out=tmp_path, tasks=8, epochs=1)
    first, _ = (tmp_path / "judge.onnx").read_bytes(), capsys.readouterr()
    monkeypatch.setattr(fitting, "fingerprint", lambda: "other")
    judge_command.main(out=tmp_path, tasks=8, epochs=1)
    assert "epoch 1" in capsys.readouterr().out
    assert list((tmp_path / "judge" / "other").glob("*.pickle"))
    assert (tmp_path / "judge.onnx").read_bytes() == first


def test_the_loss_is_the_share_of_the_right_paths(some_lessons):
    def total(table, weights, node=0):
        out = table[table[:, 1] == node]
        return (
            sum(weights[piece] * total(table, weights, to) for piece, _, to in out)
            if len(out)
            else 1
        )

    for lesson in (each for each in some_lessons if len(each.fitting) < 80):
        _, _, prior, _, edges, _ = collate({}, [lesson])
        right = log_right(prior, edges, 1)
        weights = prior.double().exp().tolist()
        share = total(lesson.right, weights) / total(lesson.fitting, weights)
        assert right.exp().item() == pytest.approx(share, rel=1e-3)


def test_the_shipped_guide_knows_rules_by_their_present_names():
    """A rule that is renamed falls back on its prior, unnoticed, until the guide is retrained."""
    known = set(json.loads((WEIGHTS / "guide.json").read_text())["rules"])
    present = {rule.name for kind in ("forward", "loop") for rule in RULES[kind]}
    assert {name for name in known if name.count("_") > 1} <= present | set(OPERATORS)


def test_the_networks_ship_in_ten_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 10**7
