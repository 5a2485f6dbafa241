"""The detector network: whether each of the five properties holds, and whether by coincidence."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from likeso.language.tree import Example, Span
from likeso.networks.detector_encoding import Encoded, closing_column, encode, stack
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
    triples = [encode(triple, hints=hints) for triple in _triples(kept)]
    holds, _ = _run(network or session("detector"), triples)
    # A property of all the examples is a property of every triple.
    return dict(zip(CODES, holds.min(axis=0).tolist(), strict=True))


def coincidence(examples: Sequence[Example], code: str, piece: Span) -> float:
    """The probability that other rows will break a property which a piece has in the examples.

    `piece` is a span of the first output that is not empty.
    """
    triples, broken = _coincidences(tuple(examples))
    # Whatever any three examples show to be a rule, more of them do too.
    least = min(
        own[CODES.index(code), closing_column(triple, piece.end)]
        for triple, own in zip(triples, broken, strict=True)
    )
    # Rounded, so that the last bits of a processor's arithmetic decide no tie.
    return round(float(least), 3)


@lru_cache(maxsize=1)
def _coincidences(examples: tuple[Example, ...]) -> tuple[list[Encoded], NDArray[Any]]:
    triples = list(map(encode, _triples(informative(examples))))
    return triples, _run(session("detector"), triples)[1]


def _run(network: "InferenceSession", triples: list[Encoded]) -> list[NDArray[Any]]:
    batch = stack(triples)
    feed = {given.name: getattr(batch, given.name) for given in network.get_inputs()}
    return list(network.run(None, feed))


def _triples(examples: list[Example]) -> list[list[Example]]:
    """The first example with each pair of the others. Three or fewer make one group."""
    first, others = examples[0], examples[1:][-_LATEST:]
    return [[first, *others[: end + 2][-2:]] for end in range(0, len(others) or 1, 2)]
