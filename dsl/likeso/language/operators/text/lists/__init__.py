"""Operators that make a list of a text, change the list, and make a text of it again."""
