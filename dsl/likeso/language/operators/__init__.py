"""What each operator means, as plain functions that both running and export use.

These modules import only each other, the standard library, `regex` and `babel`.
"""

from likeso.language.operators import conditions, extract, numbers, rounding, text, time
from likeso.language.operators.failure import Failure
from likeso.language.operators.patterns import CLASSES, Pattern
from likeso.language.operators.registry import OPERATORS, Operator

__all__ = [
    "CLASSES",
    "OPERATORS",
    "Failure",
    "Operator",
    "Pattern",
    "conditions",
    "extract",
    "numbers",
    "rounding",
    "text",
    "time",
]
