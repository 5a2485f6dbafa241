"""Measurements of likeso. Run each as `python -m benchmarks.NAME`."""
