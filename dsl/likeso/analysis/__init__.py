"""A document in, diagnostics and suggestions out. It serves the editor and the command line alike.

An `AnalysedFile` holds an `AnalysedTransform` for each transform. What its text shows is known
at each edit. Whatever needs a search or a table is a `Job`, whose `Report` arrives later, perhaps
from another process. `diagnostics` words both, and `assists` offers the rest of an editor's help.
Nothing here loads a network or a table library until a job runs.
"""
