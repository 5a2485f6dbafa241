"""Finds the programs that fit some examples, and ranks them."""
