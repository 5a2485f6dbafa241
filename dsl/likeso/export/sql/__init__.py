"""Writes a .likeso file as SQL. The operators say their own; this puts it together."""
