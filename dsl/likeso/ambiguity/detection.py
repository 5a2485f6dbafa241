"""`likeso.detect`: the exact check and the network, side by side."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from likeso.ambiguity.properties import Finding, check
from likeso.networks.detector import probabilities
from likeso.rows import to_examples


@dataclass(frozen=True)
class Detection(Finding):
    probability: float
    """What the network alone gives; `holds` and `pieces` come from the exact check."""


def detect(examples: Iterable[Any]) -> Mapping[str, Detection]:
    """Which of the five properties the (input, output) pairs have, by diagnostic code.

    >>> found = detect([("ORD_2024_123", "123"), ("ORD_2021_90412", "90412")])
    >>> found["similar-length"].holds, found["exact-position"].holds
    (False, True)
    """
    given = to_examples(examples)
    network = probabilities(given)
    return {
        code: Detection(finding.pieces, finding.complete, network[code])
        for code, finding in check(given).items()
    }
