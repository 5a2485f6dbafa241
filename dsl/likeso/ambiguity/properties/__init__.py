"""The five properties that examples can share by accident, and the exact check for them."""

from likeso.ambiguity.properties.exact_check import Finding, Piece, Place, check

__all__ = ["Finding", "Piece", "Place", "check"]
