"""Trains the generator's guide, which gives each rule its chance before it is run."""
