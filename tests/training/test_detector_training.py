import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch

from likeso.language.tree import Example, Span
from likeso.networks.detector import CODES, probabilities
from likeso.networks.detector_encoding import closing_column
from likeso.networks.runtime import WEIGHTS, open_session
from likeso.training.detector.__main__ import main
from likeso.training.detector.config import PRESETS, Config
from likeso.training.detector.data import UNKNOWN, collate, lesson, lessons, raw_lesson
from likeso.training.detector.export import Probabilities, export
from likeso.training.detector.model import Detector, loss
from likeso.training.detector.recipe import recipe

CONFIGS = {name: PRESETS[name] for name in ("shipped", "raw", "no-cnn", "no-attention", "gru")}
CONFIGS["five heads"] = replace(PRESETS["paper"], embedding=8, hidden=8, attention=4, channels=8)


@pytest.mark.parametrize("name", CONFIGS)
def test_the_export_gives_what_the_module_gives_in_a_padded_batch(name, tmp_path):
    config = CONFIGS[name]
    torch.manual_seed(0)
    model = Detector(config)
    export(model, tmp_path / "model.onnx")
    network = open_session(tmp_path / "model.onnx")
    groups = [recipe(Random(seed))[: 1 + seed % 3] for seed in range(6)]
    *given, _, _ = collate(list(map(lesson if config.hints else raw_lesson, groups)))
    expected = Probabilities(model)(*given)[0].detach().numpy()
    # The export gets no alignment, so the raw network cannot have used it.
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
    shares = np.mean([lesson(recipe(Random(seed))).holds for seed in range(300)], axis=0)
    assert shares.min() > 0.05
    assert shares.max() < 0.5


def test_a_property_is_a_coincidence_unless_the_whole_task_has_it_on_that_piece():
    made = lesson([Example(("ab-12",), "12/ab")], {"similar-length": {Span(0, 2)}})
    lengths = made.broken[CODES.index("similar-length")]
    assert [lengths[closing_column(made.encoded, end)] for end in (2, 3, 5)] == [0, UNKNOWN, 1]


def test_the_alignment_is_where_the_cut_copies_from():
    aligned = raw_lesson([Example(("b-ab",), "ab!")]).encoded.occurs[0]
    assert np.argwhere(aligned).tolist() == [[0, 2], [1, 3]]


def test_the_alignment_loss_reaches_the_attention():
    batch, gradients = collate(lessons(PRESETS["raw"], 0)), []
    for preset in ("raw", "raw-aligned"):
        torch.manual_seed(0)
        model = Detector(PRESETS[preset])
        loss(model, *batch).backward()
        gradients.append(model.heads[0].attention.v.weight.grad)
    assert not torch.allclose(*gradients)


def test_one_command_trains_evaluates_and_exports(tmp_path):
    main("shipped", tmp_path, tasks=3, epochs=1, test_size=5)
    record = json.loads((tmp_path / "detector.json").read_bytes())
    assert record["command"].endswith("detector shipped --tasks 3 --epochs 1 --seed 0")
    assert tuple(record["scores"]) == CODES
    outputs = open_session(tmp_path / "detector.onnx").get_outputs()
    assert [each.name for each in outputs] == ["probabilities", "coincidences"]
