"""The figures over a learner's records."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.scoring import Call, Ending, Record

CALIBRATION_BINS = 10


class Share(NamedTuple):
    hits: int
    total: int


class Times(NamedTuple):
    median: float
    p95: float


class Bin(NamedTuple):
    confidence: float
    accuracy: float
    calls: int


@dataclass(frozen=True)
class Figures:
    one_shot: Share
    one_shot_substring: Share
    solved: Share
    guided_right: Share
    silent_errors: Share
    unseen_errors: Share
    still_asking: Share
    no_program: Share
    needless_questions: Share
    mean_examples: float | None
    """In a guided run that ends right."""
    mean_review: float | None
    """The rows in the review that such a run ends with."""
    calibration_error: float | None
    """Over the calls of guided runs."""
    first_calibration_error: float | None
    seconds: Times
    ratio_to_peer: Times | None
    """Median over median and p95 over p95, on the same calls."""


def summarise(records: Sequence[Record]) -> Figures:
    def ending(kind: Ending) -> Share:
        return _share(record.ending == kind for record in records)

    calls = [call for record in records for call in record.calls]
    examples = [len(r.guided[-1].examples) for r in records if r.ending == "right"]
    reviews = [r.guided[-1].reviewed for r in records if r.ending == "right"]
    own = _times([call.seconds for call in calls])
    peer_seconds = [call.peer_seconds for call in calls if call.peer_seconds is not None]
    peer = _times(peer_seconds) if peer_seconds else None
    return Figures(
        one_shot=_share(r.first.right for r in records),
        one_shot_substring=_share(r.first.right for r in records if r.features == ("Substring",)),
        solved=_share(r.solved for r in records),
        guided_right=ending("right"),
        silent_errors=ending("silent"),
        unseen_errors=_share(r.unseen_error for r in records),
        still_asking=ending("asking"),
        no_program=ending("no-program"),
        needless_questions=_share(r.first.question is not None for r in records if r.first.right),
        mean_examples=fmean(examples) if examples else None,
        mean_review=fmean(reviews) if any(reviews) else None,
        calibration_error=calibration_error(guided_calls(records)),
        first_calibration_error=calibration_error(r.first for r in records),
        seconds=own,
        ratio_to_peer=Times(own.median / peer.median, own.p95 / peer.p95) if peer else None,
    )


def guided_calls(records: Iterable[Record]) -> list[Call]:
    return [call for record in records for call in record.guided]


def calibration_bins(calls: Iterable[Call]) -> list[Bin]:
    """Bins of equal width, without the empty ones, over the calls that gave a program."""
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(CALIBRATION_BINS)]
    for call in calls:
        if call.program is not None and call.confidence is not None:
            index = min(int(call.confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)
            bins[index].append((call.confidence, call.right))
    return [
        Bin(fmean(said for said, _ in pairs), fmean(right for _, right in pairs), len(pairs))
        for pairs in bins
        if pairs
    ]


def calibration_error(calls: Iterable[Call]) -> float | None:
    """The expected calibration error: the gap in each bin, weighed by its calls."""
    bins = calibration_bins(calls)
    if not bins:
        return None
    return fmean([abs(b.confidence - b.accuracy) for b in bins], [b.calls for b in bins])


def _share(outcomes: Iterable[bool]) -> Share:
    listed = list(outcomes)
    return Share(sum(listed), len(listed))


def _times(seconds: list[float]) -> Times:
    return Times(*np.percentile(seconds, [50, 95]).tolist())
