"""The five properties, witnesses, and the next question."""
