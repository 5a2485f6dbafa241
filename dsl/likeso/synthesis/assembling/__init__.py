"""Puts copies, computed texts and constants together into whole programs."""
