"""Dates, times of day and durations: what their operators mean, and how they are learned."""
