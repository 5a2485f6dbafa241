"""Samples a second, beside PyPI's unique-randomizer: `python -m benchmarks.sampler`."""

from argparse import ArgumentParser
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

from likeso.sampling import UniqueRandomizer

DEPTH = 10
WAYS = 16
ROUNDS = 5
# Dirichlet concentrations. A flat program seldom meets a node again; a peaked one mostly does.
SHAPES = {"flat": 100.0, "peaked": 0.1}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.sampler", description=__doc__)
    parser.add_argument("--samples", type=int, default=1000, help="in each round")
    samples = parser.parse_args().samples
    vars(np)["NINF"] = -np.inf  # the peer still uses this name, which NumPy 2 removed
    from unique_randomizer.unique_randomizer import UniqueRandomizer as Peer

    print("| probabilities | likeso, samples/s | unique-randomizer, samples/s | ratio |")
    print("|---|---|---|---|")
    for shape, concentration in SHAPES.items():
        levels = list(np.random.default_rng(0).dirichlet([concentration] * WAYS, DEPTH))
        ours, theirs = [], []
        for seed in range(ROUNDS):
            own, peer = UniqueRandomizer(seed), Peer()
            ours.append(_rate(own.choose, own.process_termination, levels, samples))
            theirs.append(
                _rate(peer.sample_distribution, peer.mark_sequence_complete, levels, samples)
            )
        own_rate, peer_rate = median(ours), median(theirs)
        print(f"| {shape} | {own_rate:,.0f} | {peer_rate:,.0f} | {own_rate / peer_rate:.1f}× |")


def _rate(
    choose: Callable[[Any], int], finish: Callable[[], float], levels: list[Any], samples: int
) -> float:
    start = perf_counter()
    for _ in range(samples):
        for probabilities in levels:
            choose(probabilities)
        finish()
    return samples / (perf_counter() - start)


if __name__ == "__main__":
    main()
