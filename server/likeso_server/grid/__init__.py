"""The grid's own requests, which docs/server.md describes. Their logic is in `analysis`."""
