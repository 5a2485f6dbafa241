"""Forward from the inputs and back from the outputs, by the rules of the operators."""
