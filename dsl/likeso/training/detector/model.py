"""The detector of "Multi-Intent Detection in User Provided Annotations for Programming by Examples
Systems", with that paper's equation numbers, and a layer that foresees coincidences.

Shapes: b triples, r = 3b rows, n input characters, m output columns.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from likeso.networks.detector import CODES
from likeso.networks.detector_encoding import EXAMPLES, FLAGS, MAX_OUTPUT, PAD, SYMBOLS, TYPES
from likeso.training.detector.config import Config

# Short periods tell neighbouring positions apart, and long ones distant positions.
_PERIODS = (3, 5, 7, 13, 31, 101)
# The attention starts out nearly all on the places where a run occurs.
_FIRST_BIAS = 10.0
_NEVER = -1e4
# Its labels are many and uncertain, and at full weight would drown those of the exact check.
_COINCIDENCE_WEIGHT = 0.4


class Logits(NamedTuple):
    holds: Tensor  # [b, 5, 2]
    broken: Tensor  # [b, 5, m] that other rows break the property of the piece which closes here
    attention: Tensor  # [heads, r, m, n] weights


class _Texts(NamedTuple):
    keys: Tensor  # [r, n, hidden]
    values: Tensor  # [r, n, any]
    queries: Tensor  # [r, m, any]
    occurs: Tensor  # [r, m, n]
    in_input: Tensor  # [r, n]
    in_output: Tensor  # [r, m]


def _recurrent(config: Config, width: int) -> nn.Module:
    cell = nn.LSTM if config.cell == "lstm" else nn.GRU
    return cell(width, config.hidden, batch_first=True)


def _pool(features: Tensor, present: Tensor) -> Tensor:
    """[b, channels, length] to [b, channels]. Padding must not reach the maximum, or a triple's
    result would depend on its batch."""
    return (features + _NEVER * (1 - present[:, None].float())).amax(2)


class Detector(nn.Module):
    frequencies: Tensor
    meanings: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.embedding = nn.Embedding(SYMBOLS, config.embedding)
        self.encoder = _recurrent(config, config.embedding)
        shares = [len(CODES)] if config.shared else [1] * len(CODES)
        self.heads = nn.ModuleList(_Head(config, properties) for properties in shares)
        self.coincidence = _Coincidence(config) if config.coincidence else None
        self.register_buffer("frequencies", 2 * math.pi / torch.tensor(_PERIODS))
        flags = torch.arange(FLAGS * TYPES)
        one_hot = torch.eye(FLAGS)[flags % FLAGS], torch.eye(TYPES)[flags // FLAGS]
        self.register_buffer("meanings", torch.cat(one_hot, 1))

    def forward(self, *batch: Tensor) -> Logits:
        """Takes the network's arrays of an `Encoded` batch."""
        texts = self._read(*(array.flatten(0, 1) for array in batch))
        holds, rows, attention = zip(*(head(texts) for head in self.heads), strict=True)
        if self.coincidence:
            broken = self.coincidence(rows[0], texts)
        else:
            broken = torch.zeros_like(rows[0][:, : len(CODES)])
        return Logits(torch.cat(holds, 1), broken, torch.stack(attention))

    def _read(
        self, inputs: Tensor, positions: Tensor, outputs: Tensor, flags: Tensor, occurs: Tensor
    ) -> _Texts:
        characters, queries = self.embedding(inputs), self.embedding(outputs)
        keys, _ = self.encoder(characters)  # (1)
        values = keys
        if self.config.context:
            queries = torch.cat([queries, self.encoder(queries)[0]], -1)
        if self.config.hints:
            following = functional.pad(
                (characters * (inputs != PAD)[..., None])[:, 1:], (0, 0, 0, 1)
            )
            angles = positions[..., None] * self.frequencies
            values = torch.cat([keys, following, angles.sin(), angles.cos()], -1)
            queries = torch.cat([queries, functional.embedding(flags, self.meanings)], -1)
        return _Texts(keys, values, queries, occurs.float(), inputs != PAD, outputs != PAD)


class _Head(nn.Module):
    """The layers of one property, or of all five."""

    def __init__(self, config: Config, properties: int) -> None:
        super().__init__()
        query = config.embedding + config.hints * (FLAGS + TYPES) + config.context * config.hidden
        value = config.hidden + config.hints * (config.embedding + 2 * len(_PERIODS))
        row = EXAMPLES * config.hidden
        # With hints the columns line up, so their positions and characters can be compared.
        self.compared = config.hints * (2 * len(_PERIODS) + query)
        self.attention = _Attention(config, query) if config.attention else None
        self.decoder = _recurrent(config, value + query + self.compared)
        self.convolution = _convolution(config, row) if config.channels else None
        pooled = config.mixing or config.channels or MAX_OUTPUT * row
        self.classifier = nn.Linear(pooled, 2 * properties)
        self.properties = properties

    def forward(self, texts: _Texts) -> tuple[Tensor, Tensor, Tensor]:
        """Logits [b, properties, 2], the matrix Q [b, 3 * hidden, m], and the attention."""
        if self.attention:
            weights = self.attention(texts)
        else:
            weights = texts.in_input[:, None] * torch.ones_like(texts.occurs)
        read = torch.cat([weights @ texts.values, texts.queries], -1)  # (3), (4)
        if self.compared:
            read = torch.cat([read, _spread(read[..., -self.compared :])], -1)
        states, _ = self.decoder(read)  # (5)
        states = states * texts.in_output[..., None]  # [r, m, hidden]
        m = states.shape[1]
        rows = states.transpose(1, 2).reshape(-1, EXAMPLES * states.shape[2], m)  # (6), (7)
        if self.convolution:
            present = texts.in_output.float().reshape(-1, EXAMPLES, m).amax(1)
            pooled = _pool(self.convolution(rows), present)  # (8)
        else:
            pooled = functional.pad(rows, (0, MAX_OUTPUT - m)).flatten(1)
        return self.classifier(pooled).reshape(-1, self.properties, 2), rows, weights  # (9)


def _spread(features: Tensor) -> Tensor:
    """[r, m, width]: how far the three examples lie apart, the same for each of them."""
    _, m, width = features.shape
    first, second, third = features.reshape(-1, EXAMPLES, m, width).unbind(1)
    apart = (first - second).abs() + (first - third).abs()
    return torch.stack([apart.clamp(max=1.0)] * EXAMPLES, 1).flatten(0, 1)


class _Attention(nn.Module):
    def __init__(self, config: Config, query: int) -> None:
        super().__init__()
        self.w = nn.Linear(query, config.attention)
        self.u = nn.Linear(config.hidden, config.attention, bias=False)
        self.v = nn.Linear(config.attention, 1, bias=False)
        self.bias = nn.Parameter(torch.tensor(_FIRST_BIAS)) if config.hints else None

    def forward(self, texts: _Texts) -> Tensor:
        """Weights [r, m, n]."""
        # The input is the last axis: on a CPU, that runs several times as fast as a narrow one.
        keys = self.u(texts.keys).transpose(1, 2).contiguous()
        pairs = self.w(texts.queries)[..., None] + keys[:, None]  # [r, m, attention, n]
        scores: Tensor = (self.v.weight[0, :, None] * pairs.tanh()).sum(2)  # (2)
        if self.bias is not None:
            scores = scores + self.bias * texts.occurs
        return (scores + _NEVER * (~texts.in_input[:, None]).float()).softmax(-1)


def _convolution(config: Config, row: int) -> nn.Module:
    """A kernel of two columns by all three examples."""
    layers = nn.Sequential(nn.ConstantPad1d((1, 0), 0.0), nn.Conv1d(row, config.channels, 2))
    if config.mixing:
        layers.extend([nn.ReLU(), nn.Conv1d(config.channels, config.mixing, 1)])
    return layers


class _Coincidence(nn.Module):
    """Judges each column by itself, and by the whole of the first input."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.column = nn.Conv1d(EXAMPLES * config.hidden, config.coincidence, 1)
        self.whole = nn.Linear(config.hidden, config.coincidence)
        self.classifier = nn.Conv1d(config.coincidence, len(CODES), 1)

    def forward(self, rows: Tensor, texts: _Texts) -> Tensor:
        first = _pool(texts.keys[::EXAMPLES].transpose(1, 2), texts.in_input[::EXAMPLES])
        whole = self.whole(first.clamp(min=-1.0))  # An empty input has nothing to pool.
        logits: Tensor = self.classifier((self.column(rows) + whole[..., None]).relu())
        return logits


def loss(model: Detector, *batch: Tensor) -> Tensor:
    """The sum of the five cross-entropies, (11) and (12), and what the config adds to it."""
    *given, holds, broken = batch
    config, logits = model.config, model(*given)
    entropy = functional.cross_entropy(logits.holds.transpose(1, 2), holds, reduction="none")
    weight = (1 - (-entropy).exp()) ** config.focal if config.focal else 1.0
    total = (weight * entropy).sum()
    if config.coincidence:
        known = broken >= 0
        total = (
            total
            + functional.binary_cross_entropy_with_logits(
                logits.broken[known], broken[known].float(), reduction="sum"
            )
            * _COINCIDENCE_WEIGHT
        )
    if config.alignment:
        aligned = given[-1].flatten(0, 1)
        on_target = (logits.attention * aligned).sum(-1)[:, aligned.any(-1)]
        total = total - config.alignment * len(holds) * (on_target + 1e-6).log().mean()
    return total / len(holds)
