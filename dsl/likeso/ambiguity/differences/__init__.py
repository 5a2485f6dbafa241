"""How rows differ from the examples, in what matters to one program."""
