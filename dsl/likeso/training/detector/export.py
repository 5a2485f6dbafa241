"""Writes the module as ONNX."""

from pathlib import Path

import torch
from torch import Tensor, nn

from likeso.language.tree import Example
from likeso.networks.detector_encoding import Encoded, encode, stack
from likeso.training import fitting
from likeso.training.detector.model import Detector

_AXES = {
    "inputs": {0: "b", 2: "n"},
    "positions": {0: "b", 2: "n"},
    "outputs": {0: "b", 2: "m"},
    "flags": {0: "b", 2: "m"},
    "occurs": {0: "b", 2: "m", 3: "n"},
    "probabilities": {0: "b"},
}


class Probabilities(nn.Module):
    """The detector with its softmax, equation (10): [b, 5] probabilities that a property holds."""

    def __init__(self, detector: Detector) -> None:
        super().__init__()
        self.detector = detector

    def forward(self, *batch: Tensor) -> Tensor:
        logits: Tensor = self.detector(*batch)
        return logits.softmax(-1)[..., 1]


def export(detector: Detector, path: Path) -> None:
    sample = stack([encode([Example(("ab-12",), "12")])])
    inputs = dict(zip(Encoded._fields, map(torch.from_numpy, sample), strict=True))
    fitting.export(Probabilities(detector), inputs, ["probabilities"], _AXES, path)
