"""Runs the guide and the ranker: the chances of rules, and corrections to pieces' scores.

Each knows tags and rules by name, so one that is newer than its weights is simply not seen.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from likeso.networks.runtime import WEIGHTS, session

Floats = NDArray[np.float32]


@cache
def _names(network: str, which: str) -> dict[str, int]:
    record = json.loads((WEIGHTS / f"{network}.json").read_text(encoding="utf-8"))
    return {name: index for index, name in enumerate(record[which])}


def marked(tags: Sequence[Iterable[str]], known: Mapping[str, int]) -> Floats:
    """[things, known tags]: 1 where a thing has a tag."""
    found = np.zeros((len(tags), len(known)), np.float32)
    size = len(known)
    places = [
        row * size + known[tag] for row, own in enumerate(tags) for tag in own if tag in known
    ]
    found.ravel()[places] = 1
    return found


def corrections(measures: Floats, tags: Sequence[Iterable[str]]) -> Floats:
    given = {"measures": measures, "tags": marked(tags, _names("ranker", "tags"))}
    found: Floats = session("ranker").run(None, given)[0]
    return found


def rule_chances(measures: Sequence[float], tags: Iterable[str]) -> dict[str, float]:
    given = {
        "measures": np.array([measures], np.float32),
        "tags": marked([tags], _names("guide", "tags")),
    }
    # Rounded, so that the last bits of a processor's arithmetic decide no tie.
    found = np.exp(np.round(session("guide").run(None, given)[0][0].astype(np.float64), 2))
    return dict(zip(_names("guide", "rules"), found.tolist(), strict=True))
