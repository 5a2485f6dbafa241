"""Samples a second, beside PyPI's unique-randomizer: `python -m benchmarks.sampler`."""

from argparse import ArgumentParser
from collections.abc import Callable
from itertools import product
from statistics import median
from time import process_time
from typing import Any

import numpy as np

from likeso.sampling import UniqueRandomizer

DEPTH = 10
WAYS = 16
ROUNDS = 3
# Dirichlet concentrations. A flat program seldom meets a node again; a peaked one mostly does.
SHAPES = {"flat": 100.0, "peaked": 0.1}
FORMS: dict[str, Callable[[Any], Any]] = {"arrays": list, "lists": np.ndarray.tolist}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.sampler", description=__doc__)
    parser.add_argument("--samples", type=int, default=3000, help="in each round")
    samples = parser.parse_args().samples
    vars(np)["NINF"] = -np.inf  # the peer still uses this name, which NumPy 2 removed
    from unique_randomizer.unique_randomizer import UniqueRandomizer as Peer

    print("| probabilities | given as | likeso, samples/s | unique-randomizer, samples/s | ratio |")
    print("|---|---|---|---|---|")
    for (shape, concentration), (form, convert) in product(SHAPES.items(), FORMS.items()):
        levels = convert(np.random.default_rng(0).dirichlet([concentration] * WAYS, DEPTH))
        ours, theirs = [], []
        for seed in range(ROUNDS):
            own, peer = UniqueRandomizer(seed), Peer()
            ours.append(_rate(own.choose, own.process_termination, levels, samples))
            theirs.append(
                _rate(peer.sample_distribution, peer.mark_sequence_complete, levels, samples)
            )
        own_rate, peer_rate = median(ours), median(theirs)
        rates = f"{own_rate:,.0f} | {peer_rate:,.0f} | {own_rate / peer_rate:.1f}×"
        print(f"| {shape} | {form} | {rates} |")


def _rate(
    choose: Callable[[Any], int], finish: Callable[[], float], levels: list[Any], samples: int
) -> float:
    start = process_time()
    for _ in range(samples):
        for probabilities in levels:
            choose(probabilities)
        finish()
    return samples / (process_time() - start)


if __name__ == "__main__":
    main()
