"""Flash Fill that you can read, test and keep in git."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from likeso.ambiguity.detection import detect
    from likeso.language.loading import load
    from likeso.language.program import Program, Programs
    from likeso.learning import learn
    from likeso.result import Ambiguity, Kind, Result
    from likeso.tables.frames import apply

__version__ = "0.1.0"
__all__ = ["Ambiguity", "Kind", "Program", "Programs", "Result", "apply", "detect", "learn", "load"]

# Each name is imported on first use, so that running a program loads no network.
_HOMES = {
    "Ambiguity": "result",
    "Kind": "result",
    "Program": "language.program",
    "Programs": "language.program",
    "Result": "result",
    "apply": "tables.frames",
    "detect": "ambiguity.detection",
    "learn": "learning",
    "load": "language.loading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'likeso' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"likeso.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
