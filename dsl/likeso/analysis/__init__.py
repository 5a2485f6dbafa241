"""A document in, diagnostics and suggestions out. It serves the editor and the command line alike.

The quick tier (`quick`) runs on each edit. The slow tier is a `Job` that `studying` turns into a
`Study`, perhaps in another process, and that `slow` words as diagnostics. An `Analysis` holds both
for each transform of a file. Nothing here loads a network or a table library until a job runs.
"""
