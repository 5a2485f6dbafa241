"""Runs the judge: how likely the best program is to be wrong on each row, and right on all."""

import numpy as np
from numpy.typing import NDArray

from likeso.networks.runtime import session


def log_odds(signs: NDArray[np.float32]) -> tuple[list[float], float]:
    """Takes [rows, signs]. Gives the log odds that each row is wrong, and that none is."""
    rows, whole = session("judge").run(None, {"signs": signs})
    # Rounded, so that the last bits of a processor's arithmetic decide no tie.
    return np.round(rows.astype(np.float64), 3).tolist(), round(float(whole[0]), 3)
