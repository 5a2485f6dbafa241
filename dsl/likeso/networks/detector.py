"""The detector network: the probability of each of the five properties."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from likeso.language.tree import Example
from likeso.networks.detector_encoding import encode, stack
from likeso.networks.runtime import session
from likeso.networks.spelling import informative

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

CODES = (
    "similar-length",
    "exact-position",
    "exact-match",
    "similar-token-type",
    "repeating-characters",
)

# Three triples bound the time of a call. The latest examples are the ones that settle doubts.
_LATEST = 6


def probabilities(
    examples: Sequence[Example], network: "InferenceSession | None" = None, *, hints: bool = True
) -> dict[str, float]:
    """What the shipped network, or another export, gives for each code."""
    kept = informative(examples)
    if not kept:
        return dict.fromkeys(CODES, 0.0)
    batch = stack([encode(triple, hints=hints) for triple in _triples(kept)])
    network = network or session("detector")
    feed = {given.name: getattr(batch, given.name) for given in network.get_inputs()}
    (each,) = network.run(None, feed)
    # A property of all the examples is a property of every triple.
    return dict(zip(CODES, each.min(axis=0).tolist(), strict=True))


def _triples(examples: list[Example]) -> list[list[Example]]:
    """The first example with each pair of the others. Three or fewer make one group."""
    first, others = examples[0], examples[1:][-_LATEST:]
    return [[first, *others[: end + 2][-2:]] for end in range(0, len(others) or 1, 2)]
