"""What `likeso run` and `likeso fill` are made of."""
