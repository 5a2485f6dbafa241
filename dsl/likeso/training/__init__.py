"""Torch modules, generated data, training and export. Nothing else imports torch."""
