"""Errors, warnings and notes: those that a transform's text shows, and those of its report."""
