"""Numbers: how they are read, computed with and written, and how each of those is learned."""

from likeso.language.operators.numbers.exact import EXACT as EXACT
from likeso.language.operators.numbers.formats import format_number as format_number
from likeso.language.operators.numbers.formats import layouts as layouts
from likeso.language.operators.numbers.reading import number as number
