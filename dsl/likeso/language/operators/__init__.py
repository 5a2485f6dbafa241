"""The operators: what each means, how it is learned, and its SQL.

A meaning is a plain function that both running and the Python export use. It may import only other
meanings, the standard library, `regex`, and the libraries that it loads when first called.
A regex at the top of a module is made by `lazy_regex` or `lazy_re`, which keeps the start quick.
"""

from importlib import import_module
from pkgutil import walk_packages

from likeso.language.operators import numbers, rounding, text, time
from likeso.language.operators.failure import Failure
from likeso.language.operators.patterns import CLASSES, Pattern
from likeso.language.operators.registry import OPERATORS, Operator

# Importing a module registers its operators and their rules. Only the export needs long SQL.
for _module in walk_packages(__path__, f"{__name__}."):
    if not _module.name.endswith("_sql"):
        import_module(_module.name)

__all__ = [
    "CLASSES",
    "OPERATORS",
    "Failure",
    "Operator",
    "Pattern",
    "numbers",
    "rounding",
    "text",
    "time",
]
