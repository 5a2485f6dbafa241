"""Waits for conditions, long enough for a slow and busy machine."""

import sysconfig
import time
from pathlib import Path

PATIENCE = 120
"""Seconds. Only a failing test waits this long."""

SCRIPTS = Path(sysconfig.get_path("scripts"))
"""Where this Python's `likeso` and `likeso-lsp` are."""


def until(condition, describe=lambda: ""):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain; the editor shows:\n{describe()}"
        time.sleep(0.05)
    return value
