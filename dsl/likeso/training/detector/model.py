"""The detector of "Multi-Intent Detection in User Provided Annotations for Programming by Examples
Systems", with that paper's equation numbers.

Shapes: b triples, r = 3b rows, n input characters, m output columns.
"""

import math

import torch
from torch import Tensor, nn

from likeso.networks.detector import CODES
from likeso.networks.detector_encoding import EXAMPLES, FLAGS, MAX_OUTPUT, PAD, SYMBOLS
from likeso.training.detector.config import Config

# Short periods tell neighbouring positions apart, and long ones distant positions.
_PERIODS = (3, 4, 5, 7, 11, 17, 29, 53, 101, 401)
# The attention starts out nearly all on the places where a run occurs.
_FIRST_BIAS = 8.0
_NEVER = -1e4


def _recurrent(config: Config, width: int) -> nn.Module:
    cell = nn.LSTM if config.cell == "lstm" else nn.GRU
    return cell(width, config.hidden, batch_first=True)


class Detector(nn.Module):
    frequencies: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.hints = config.hints
        self.embedding = nn.Embedding(SYMBOLS, config.embedding)
        self.encoder = _recurrent(config, config.embedding)
        self.heads = nn.ModuleList(_Head(config) for _ in CODES)
        self.register_buffer("frequencies", 2 * math.pi / torch.tensor(_PERIODS))

    def forward(
        self, inputs: Tensor, positions: Tensor, outputs: Tensor, flags: Tensor, occurs: Tensor
    ) -> Tensor:
        """An `Encoded` batch in, logits [b, 5, 2] out."""
        inputs, positions, outputs, flags, occurs = (
            array.flatten(0, 1) for array in (inputs, positions, outputs, flags, occurs)
        )
        keys, _ = self.encoder(self.embedding(inputs))  # (1) [r, n, hidden]
        values, queries = keys, self.embedding(outputs)  # [r, m, embedding]
        if self.hints:
            angles = positions[..., None] * self.frequencies
            values = torch.cat([keys, angles.sin(), angles.cos()], -1)
            one_hot = flags[..., None] == torch.arange(FLAGS, device=flags.device)
            queries = torch.cat([queries, one_hot.float()], -1)
        given = keys, values, queries, occurs.float(), inputs != PAD, outputs != PAD
        return torch.stack([head(*given) for head in self.heads], 1)


class _Head(nn.Module):
    """The layers of one property."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        query = config.embedding + config.hints * FLAGS
        value = config.hidden + config.hints * 2 * len(_PERIODS)
        row = EXAMPLES * config.hidden
        self.attention = _Attention(config, query) if config.attention else None
        self.decoder = _recurrent(config, value + query)
        self.convolution = _convolution(config, row) if config.channels else None
        self.classifier = nn.Linear(config.mixing or config.channels or MAX_OUTPUT * row, 2)

    def forward(
        self,
        keys: Tensor,
        values: Tensor,
        queries: Tensor,
        occurs: Tensor,
        in_input: Tensor,  # [r, n]
        in_output: Tensor,  # [r, m]
    ) -> Tensor:
        if self.attention:
            weights = self.attention(keys, queries, occurs, in_input)
        else:
            weights = in_input[:, None] * torch.ones_like(occurs)
        states, _ = self.decoder(torch.cat([weights @ values, queries], -1))  # (3) to (5)
        states = states * in_output[..., None]  # [r, m, hidden]
        m = states.shape[1]
        rows = states.transpose(1, 2).reshape(-1, EXAMPLES * states.shape[2], m)  # (6), (7)
        if self.convolution:
            # Padding must not reach the pool, or a triple's result would depend on its batch.
            padding = 1 - in_output.float().reshape(-1, EXAMPLES, m).amax(1, keepdim=True)
            pooled = (self.convolution(rows) + _NEVER * padding).amax(2)  # (8)
        else:
            pooled = nn.functional.pad(rows, (0, MAX_OUTPUT - m)).flatten(1)
        logits: Tensor = self.classifier(pooled)  # (9)
        return logits


class _Attention(nn.Module):
    def __init__(self, config: Config, query: int) -> None:
        super().__init__()
        self.w = nn.Linear(query, config.attention)
        self.u = nn.Linear(config.hidden, config.attention, bias=False)
        self.v = nn.Linear(config.attention, 1, bias=False)
        self.bias = nn.Parameter(torch.tensor(_FIRST_BIAS)) if config.hints else None

    def forward(self, keys: Tensor, queries: Tensor, occurs: Tensor, in_input: Tensor) -> Tensor:
        """Weights [r, m, n]."""
        # The input is the last axis: on a CPU, that runs several times as fast as a narrow one.
        pairs = self.w(queries)[..., None] + self.u(keys).transpose(1, 2)[:, None]  # [r, m, a, n]
        scores: Tensor = (self.v.weight @ pairs.tanh()).squeeze(2)  # (2)
        if self.bias is not None:
            scores = scores + self.bias * occurs
        return (scores + _NEVER * (~in_input[:, None]).float()).softmax(-1)


def _convolution(config: Config, row: int) -> nn.Module:
    """A kernel of two columns by all three examples."""
    layers = nn.Sequential(nn.ConstantPad1d((1, 0), 0.0), nn.Conv1d(row, config.channels, 2))
    if config.mixing:
        layers.extend([nn.ReLU(), nn.Conv1d(config.channels, config.mixing, 1)])
    return layers


def loss(logits: Tensor, labels: Tensor, focal: float) -> Tensor:
    """The sum of the five cross-entropies, (11) and (12), or of their focal form."""
    entropy = nn.functional.cross_entropy(logits.transpose(1, 2), labels, reduction="none")
    weight = (1 - (-entropy).exp()) ** focal if focal else 1.0
    return (weight * entropy).sum(1).mean()
