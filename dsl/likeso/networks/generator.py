"""Runs the generator's network: a correction to the plain score of each piece."""

import numpy as np
from numpy.typing import NDArray

from likeso.networks.runtime import session


def corrections(measures: NDArray[np.float32], tags: NDArray[np.uint8]) -> NDArray[np.float32]:
    network = session("generator")
    known = network.get_inputs()[1].shape[1]  # Choices added since it was trained are left out.
    found: NDArray[np.float32]
    [found] = network.run(None, {"measures": measures, "tags": tags[:, :known].astype(np.float32)})
    return found
