"""The generator's and the judge's training, at a tiny size."""

import json

import numpy as np
import pytest
import torch

from likeso.networks.runtime import WEIGHTS, open_session
from likeso.synthesis.prior import COSTS
from likeso.training.fitting import Config
from likeso.training.generator import __main__ as generator_command
from likeso.training.generator.data import lessons
from likeso.training.generator.model import Generator, collate, log_right
from likeso.training.judge import __main__ as judge_command
from likeso.training.judge.data import verdicts
from likeso.training.judge.model import Judge


def trained(name, command, make, width, folder):
    command.main(out=folder, tasks=40, epochs=2)
    model = make(width, Config(**json.loads((folder / f"{name}.json").read_text())["config"]))
    model.load_state_dict(torch.load(folder / f"{name}.pt")["model"])
    return model.eval(), open_session(folder / f"{name}.onnx")


@pytest.fixture(scope="module")
def some_lessons():
    return [lesson for seed in range(30) for lesson in lessons(seed)]


def test_the_exported_generator_is_the_module(some_lessons, tmp_path):
    lesson = some_lessons[0]
    model, session = trained(
        "generator", generator_command, Generator, lesson.measures.shape[1], tmp_path
    )
    measures = lesson.measures.astype(np.float32)
    tags = np.unpackbits(lesson.tags, axis=1, count=len(COSTS)).astype(np.float32)
    [exported] = session.run(None, {"measures": measures, "tags": tags})
    with torch.no_grad():
        _, batched = log_right(model, *collate(some_lessons))
    assert exported == pytest.approx(batched[: len(measures)].numpy(), abs=1e-4)


def test_the_exported_judge_is_the_module_and_training_resumes(tmp_path, capsys):
    signs = verdicts(1)[0].signs.astype(np.float32)
    model, session = trained("judge", judge_command, Judge, signs.shape[1], tmp_path)
    with torch.no_grad():
        expected = model(torch.from_numpy(signs))
    for exported, own in zip(session.run(None, {"signs": signs}), expected, strict=True):
        assert exported == pytest.approx(own.numpy(), abs=1e-4)
    assert "epoch 2" in capsys.readouterr().out
    judge_command.main(out=tmp_path, tasks=40, epochs=2)
    assert "epoch" not in capsys.readouterr().out


def test_the_loss_is_the_share_of_the_right_paths(some_lessons):
    def total(table, weights, node=0):
        out = table[table[:, 1] == node]
        return (
            sum(weights[piece] * total(table, weights, to) for piece, _, to in out)
            if len(out)
            else 1
        )

    for lesson in (each for each in some_lessons if len(each.fitting) < 80):
        batch = collate([lesson])
        right, _ = log_right(lambda measures, *_: torch.zeros(len(measures)), *batch)
        weights = batch[2].double().exp().tolist()
        share = total(lesson.right, weights) / total(lesson.fitting, weights)
        assert right.exp().item() == pytest.approx(share, rel=1e-3)


def test_the_shipped_generator_knows_the_priors_choices_in_order():
    known = json.loads((WEIGHTS / "generator.json").read_text())["choices"].split(" | ")
    assert known == list(COSTS)[: len(known)]


def test_the_networks_ship_in_ten_megabytes():
    assert sum(path.stat().st_size for path in WEIGHTS.iterdir()) < 10**7
