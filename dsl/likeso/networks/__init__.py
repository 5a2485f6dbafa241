"""Loads and runs the shipped weights."""
