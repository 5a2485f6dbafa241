"""What the generator's networks are shown of a view, and of a piece."""
