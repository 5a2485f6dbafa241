"""One config gives the paper's network, the shipped one and the ablations."""

from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True)
class Config:
    embedding: int = 24
    hidden: int = 48
    attention: int = 8
    """The width of the additive attention; 0 gives every input character the weight 1."""
    channels: int = 128
    """Of the convolution; 0 feeds the concatenated outputs straight to the classifier."""
    mixing: int = 64
    """Channels of a second, 1x1 convolution. The paper has none."""
    cell: Literal["lstm", "gru"] = "lstm"
    hints: bool = True

    focal: float = 0.0
    """The exponent of the focal loss; 0 is the plain cross-entropy."""
    realistic: float = 0.6
    """The share of the training data that is realistic text; the rest is by the paper's recipe."""
    steps: int = 14_000
    batch: int = 256
    learning_rate: float = 5e-3
    seed: int = 0


_SMALL = Config(realistic=0.0, steps=1_500)

PRESETS = {
    "shipped": Config(),
    "paper": replace(
        _SMALL,
        embedding=128,
        hidden=512,
        attention=512,
        channels=512,
        mixing=0,
        hints=False,
        batch=64,
        learning_rate=1e-3,
    ),
    # The shipped network on the recipe alone and a shorter schedule, and its ablations.
    "small": _SMALL,
    "no-cnn": replace(_SMALL, channels=0, mixing=0),
    "no-attention": replace(_SMALL, attention=0),
    "gru": replace(_SMALL, cell="gru"),
    "focal": replace(_SMALL, focal=2.0),
    "no-hints": replace(_SMALL, hints=False),
    "no-mixing": replace(_SMALL, mixing=0),
}
