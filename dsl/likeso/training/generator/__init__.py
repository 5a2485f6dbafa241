"""Trains the generator: `python -m likeso.training.generator`."""
