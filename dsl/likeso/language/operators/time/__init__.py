"""Dates, times of day and durations: what their operators mean, and how they are learned."""

from likeso.language.operators.time import (  # noqa: F401
    centuries,
    differences,
    duration_reading,
    duration_writing,
    durations,
    periods,
    reading,
    timestamps,
    writing,
    zones,
)
