"""The `likeso` command."""

from likeso.cli.app import main

__all__ = ["main"]
