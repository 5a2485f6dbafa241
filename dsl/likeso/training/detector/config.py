"""One config gives the shipped network, the paper's, and the experiments."""

from dataclasses import dataclass, replace
from typing import Literal

from likeso.training import fitting


@dataclass(frozen=True)
class Config(fitting.Config):
    embedding: int = 16
    attention: int = 4
    """The width of the additive attention; 0 gives every input character the weight 1."""
    channels: int = 64
    """Of the convolution; 0 feeds the concatenated outputs straight to the classifier."""
    mixing: int = 48
    """Channels of a second, 1x1 convolution. The paper has none."""
    cell: Literal["lstm", "gru"] = "lstm"
    shared: bool = True
    """Whether the five properties share their layers. In the paper each has its own."""
    hints: bool = True
    context: bool = False
    """Whether the attention knows the output so far. In the paper it knows one character."""
    coincidence: int = 64
    """The width of the layer that foresees coincidences; with 0, all data is by the recipe."""

    focal: float = 0.0
    """The exponent of the focal loss; 0 is the plain cross-entropy."""
    alignment: float = 0.0
    """The weight of a loss for attending elsewhere than the exact check's cut copies from."""


_SHIPPED = Config(
    tasks=15_000, hidden=40, epochs=4, batch=64, dropout=0.0, learning_rate=8e-3, weight_decay=0.02
)
_SMALL = replace(_SHIPPED, coincidence=0, tasks=1_500, epochs=2, batch=32)
_RAW = replace(_SMALL, hints=False, context=True, attention=16, tasks=2_000, epochs=3)

PRESETS = {
    "shipped": _SHIPPED,
    # The paper's sizes, and its 26,667 triples for each property and 100 epochs.
    "paper": replace(
        _RAW,
        embedding=128,
        hidden=512,
        attention=512,
        channels=512,
        mixing=0,
        shared=False,
        context=False,
        tasks=19_048,
        epochs=100,
        learning_rate=1e-3,
    ),
    "raw": _RAW,
    "raw-aligned": replace(_RAW, alignment=1.0),
    # The shipped network on the recipe alone and a shorter schedule, and the paper's ablations.
    "small": _SMALL,
    "no-cnn": replace(_SMALL, channels=0, mixing=0),
    "no-attention": replace(_SMALL, attention=0),
    "gru": replace(_SMALL, cell="gru"),
    "focal": replace(_SMALL, focal=2.0),
}
