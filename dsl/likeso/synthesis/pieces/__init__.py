"""Proposes the pieces that an output could be made of, one module for each family of operators.

Pieces are proposed from the first example, called the lead, and run on all rows at once.
"""
