"""Opens a shipped network with ONNX Runtime."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

WEIGHTS = Path(__file__).parent / "weights"


@cache
def session(name: str) -> InferenceSession:
    """The network in `weights/NAME.onnx`, loaded once."""
    return open_session(WEIGHTS / f"{name}.onnx")


def open_session(path: Path) -> InferenceSession:
    """A network on one thread: the networks are small, and sums then have a fixed order."""
    import onnxruntime  # Here, so that running a saved program never pays for the import.

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.inter_op_num_threads = 1
    options.use_deterministic_compute = True
    return onnxruntime.InferenceSession(
        path.read_bytes(), options, providers=["CPUExecutionProvider"]
    )
