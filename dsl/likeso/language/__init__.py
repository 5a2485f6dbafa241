"""The language: its syntax tree, operators, evaluation and printing."""
