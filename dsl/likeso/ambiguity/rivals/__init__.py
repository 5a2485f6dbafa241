"""Explains a doubt by a rival program that also fits, and a row on which the two differ."""
