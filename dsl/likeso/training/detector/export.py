"""Writes the module as ONNX."""

from pathlib import Path

import torch
from torch import Tensor, nn

from likeso.language.tree import Example
from likeso.networks.detector_encoding import encode, stack
from likeso.training import fitting
from likeso.training.detector.model import Detector

_INPUTS = {
    "inputs": {0: "b", 2: "n"},
    "positions": {0: "b", 2: "n"},
    "outputs": {0: "b", 2: "m"},
    "flags": {0: "b", 2: "m"},
    "occurs": {0: "b", 2: "m", 3: "n"},
}
_OUTPUTS = {"probabilities": {0: "b"}, "coincidences": {0: "b", 2: "m"}}


class Probabilities(nn.Module):
    """The detector with its softmax, equation (10): [b, 5] probabilities that a property holds,
    and [b, 5, m] that it is a coincidence."""

    def __init__(self, detector: Detector) -> None:
        super().__init__()
        self.detector = detector

    def forward(self, *batch: Tensor) -> tuple[Tensor, Tensor]:
        logits = self.detector(*batch)
        return logits.holds.softmax(-1)[..., 1], logits.broken.sigmoid()


def export(detector: Detector, path: Path) -> None:
    sample = stack([encode([Example(("ab-12",), "12")])])
    inputs = {name: torch.from_numpy(getattr(sample, name)) for name in _INPUTS}
    fitting.export(Probabilities(detector), inputs, list(_OUTPUTS), _INPUTS | _OUTPUTS, path)
