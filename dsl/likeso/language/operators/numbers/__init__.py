"""Numbers: how they are read, computed with and written, and how each of those is learned."""

from likeso.language.operators.numbers import arithmetic, formats, reading
from likeso.language.operators.numbers.exact import EXACT, LONGEST_NUMBER
from likeso.language.operators.numbers.formats import format_number, layouts
from likeso.language.operators.numbers.reading import number

__all__ = [
    "EXACT",
    "LONGEST_NUMBER",
    "arithmetic",
    "format_number",
    "formats",
    "layouts",
    "number",
    "reading",
]
