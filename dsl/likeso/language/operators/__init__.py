"""What each operator means, as plain functions that both running and export use.

These modules import only each other, the standard library, `regex` and `babel`.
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
