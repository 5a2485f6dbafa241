"""Trains the judge, which gives `confidence` and picks the question."""
