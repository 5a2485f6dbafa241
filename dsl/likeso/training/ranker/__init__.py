"""Trains the generator's ranker, which scores the pieces that fit."""
