import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch

from likeso.errors import LikesoError
from likeso.networks.detector import probabilities
from likeso.networks.detector_encoding import encode, stack
from likeso.networks.runtime import WEIGHTS, open_session
from likeso.training.detector.__main__ import main
from likeso.training.detector.config import PRESETS, Config
from likeso.training.detector.data import labels
from likeso.training.detector.export import Probabilities, export
from likeso.training.detector.model import Detector
from likeso.training.detector.recipe import recipe
from likeso.training.detector.train import train

TINY = Config(embedding=8, hidden=8, attention=4, channels=8, mixing=8, steps=4, batch=4)


@pytest.mark.parametrize("preset", sorted(PRESETS.keys() - {"paper", "small", "focal"}))
def test_the_export_gives_what_the_module_gives_in_a_padded_batch(preset, tmp_path):
    config = PRESETS[preset]
    torch.manual_seed(0)
    model = Detector(config)
    export(model, tmp_path / "model.onnx")
    network = open_session(tmp_path / "model.onnx")
    groups = [recipe(Random(seed))[: 1 + seed % 3] for seed in range(6)]
    batch = stack([encode(group, hints=config.hints) for group in groups])
    expected = Probabilities(model)(*map(torch.from_numpy, batch)).detach().numpy()
    exported = [list(probabilities(g, network, hints=config.hints).values()) for g in groups]
    np.testing.assert_allclose(exported, expected, atol=1e-5)


def test_the_papers_network_has_its_size():
    with torch.device("meta"):
        model = Detector(PRESETS["paper"])
    assert round(sum(parameter.numel() for parameter in model.parameters()), -5) == 22_700_000


def test_the_shipped_weights_have_the_shipped_config():
    record = json.loads((WEIGHTS / "detector.json").read_bytes())
    assert Config(**record["config"]) == PRESETS["shipped"]


def test_the_recipe_gives_each_property_both_ways():
    shares = np.mean([labels(recipe(Random(seed))) for seed in range(300)], axis=0)
    assert shares.min() > 0.05
    assert shares.max() < 0.5


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    whole, _ = train(TINY, tmp_path / "whole.pt", 4)
    half, done = train(TINY, tmp_path / "parts.pt", 2)
    assert done == 2
    assert not torch.equal(half.embedding.weight, whole.embedding.weight)
    resumed, _ = train(TINY, tmp_path / "parts.pt", 4)
    torch.testing.assert_close(resumed.state_dict(), whole.state_dict())
    with pytest.raises(LikesoError, match="another seed"):
        train(replace(TINY, seed=1), tmp_path / "parts.pt", 4)


def test_one_command_trains_evaluates_and_exports(tmp_path, capsys):
    main("focal", tmp_path, steps=2, batch=4, test_size=5)
    assert "step 2/2" in capsys.readouterr().out
    record = json.loads((tmp_path / "focal.json").read_bytes())
    assert record["command"].endswith("focal --steps 2 --batch 4 --seed 0 --until 2")
    assert len(record["scores"]["recipe"]) == 5
    assert open_session(tmp_path / "focal.onnx").get_outputs()[0].name == "probabilities"
