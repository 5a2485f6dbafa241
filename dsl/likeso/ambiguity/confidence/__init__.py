"""How sure likeso is: the signs that the judge weighs, the question, and the review."""
