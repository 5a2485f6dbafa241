"""Writes a .likeso file as a Python module that needs no likeso."""

from likeso.export.python.module import export

__all__ = ["export"]
