"""One number from a list of numbers."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import reduce
from itertools import islice

from likeso.language.operators.failure import Failure
from likeso.language.operators.lazy import lazy_re
from likeso.language.operators.numbers.exact import EXACT, quotient
from likeso.language.operators.numbers.quantities import quantity
from likeso.language.operators.numbers.signs import COMMON_CURRENCY_SIGNS
from likeso.language.operators.numbers.written import is_shown
from likeso.language.operators.registry import name_of, operator
from likeso.language.operators.rules import IT, Seen, Step, forward, step
from likeso.language.tree import Expr, call

# Most lists are not wanted for their total, and any two numbers have a largest.
_TOTAL_COST = 3.0
_LIST_SEPARATOR = lazy_re(rf"(?<=[\w%])(?: *([-–,;|+/]) *| to | )(?=[-{COMMON_CURRENCY_SIGNS}]*\d)")


def _quantities_in(items: list[str]) -> list[Decimal]:
    values = [quantity(item) for item in items if item and not item.isspace()]
    if not values:
        raise Failure("the list holds no number")
    return values


@operator("the sum of {items}", cost=_TOTAL_COST)
def total(items: list[str]) -> Decimal:
    """The sum of the items, each read by `quantity`. Blank ones are skipped."""
    return reduce(EXACT.add, _quantities_in(items))


@operator("the mean of {items}", cost=_TOTAL_COST)
def average(items: list[str]) -> Decimal:
    """The mean of the items, each read by `quantity`. Blank ones are skipped."""
    values = _quantities_in(items)
    return quotient(reduce(EXACT.add, values), Decimal(len(values)))


@operator("the smallest of {items}", cost=_TOTAL_COST)
def smallest(items: list[str]) -> Decimal:
    """The least of the items, each read by `quantity`. Blank ones are skipped."""
    return min(_quantities_in(items))


@operator("the largest of {items}", cost=_TOTAL_COST)
def largest(items: list[str]) -> Decimal:
    """The greatest of the items, each read by `quantity`. Blank ones are skipped."""
    return max(_quantities_in(items))


def totals_shown(lists: Sequence[list[str]], outputs: Sequence[str], items: Expr) -> Iterator[Step]:
    """In one example, the smallest or the largest item is just a copy."""
    if max(map(len, lists)) < 2:
        return
    with suppress(Failure):
        for meaning in (total, average, smallest, largest)[: 4 if lists[1:] else 2]:
            if all(map(is_shown, map(meaning, lists), outputs)):
                yield step(call(name_of(meaning), items))


@forward(total, average, smallest, largest)
def _of_a_list(seen: Seen[list[str]]) -> Iterator[Step]:
    return totals_shown(seen.values, seen.outputs, IT)


@forward(total, average, smallest, largest)
def _of_a_list_of_numbers(seen: Seen[str]) -> Iterator[Step]:
    """A range such as `10-20` is a list too, and its mean is its middle."""
    if re.match(r"\W*\d", seen.values[0]):
        for found in islice(filter(None, map(_LIST_SEPARATOR.search, seen.values)), 1):
            separator = ", " if found[0] == ", " else found[1] or found[0]
            lists = [text.split(separator) for text in seen.values]
            yield from totals_shown(lists, seen.outputs, call("parts", IT, separator))
