"""The `likeso` command."""

import atexit
import gc

# Loading and tables make many objects and few cycles. At Python's 700, collecting takes a fifth of
# a run.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    """Sets up the collector before anything is loaded, and spares it a last search at the end."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    from likeso.cli.app import run_command

    run_command()
