"""Dates, times of day and durations."""

from likeso.language.operators.time import dates, durations

__all__ = ["dates", "durations"]
