"""Writes a .likeso file as a Python module that needs no likeso."""
