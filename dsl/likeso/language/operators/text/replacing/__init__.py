"""Operators that change some parts of a text and keep the rest."""
