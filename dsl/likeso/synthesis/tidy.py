"""Makes a learned program easy to read, without changing what it does."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, groupby

from likeso.language import tree
from likeso.language.operators import CLASSES
from likeso.language.printer import show
from likeso.language.tree import Expr

# A repeated part gets a name if it is at least this long in print.
WORTH_NAMING = 18

_NAMES = {
    "date": "moment", "number": "amount", "quantity": "amount", "duration": "elapsed",
    "round_down": "low", "round_up": "high",
}  # fmt: skip
_UNNAMED = ("before", "after", "milliseconds", "seconds", "minutes", "hours", "days")


def tidy(expr: Expr, names: tuple[str, ...]) -> Expr:
    match expr:
        case tree.If() | tree.Fallback():
            return tree.map_children(expr, lambda child: tidy(child, names))
        case tree.Concat():
            parts: list[Expr] = []
            for constant, run in groupby(_flat(expr), lambda part: isinstance(part, tree.Text)):
                if constant:
                    parts.append(
                        tree.Text("".join(p.value for p in run if isinstance(p, tree.Text)))
                    )
                else:
                    parts += run
            return _name_repeats(tree.Concat(tuple(parts)), names) if parts[1:] else parts[0]
    return expr


def _flat(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, tree.Concat):
        for part in expr.parts:
            yield from _flat(part)
    else:
        yield expr


def _calls(expr: Expr) -> Iterator[tree.Call]:
    """The calls that always run, and so can be moved to the front."""
    if isinstance(expr, tree.Call) and expr.operator not in _UNNAMED:
        yield expr
    if isinstance(expr, tree.Call | tree.Concat):
        for child in tree.children(expr):
            yield from _calls(child)


def _name_repeats(expr: Expr, taken: tuple[str, ...]) -> Expr:
    repeated = [call for call, times in Counter(_calls(expr)).items() if times > 1]
    longest = max(repeated, key=lambda call: len(show(call)), default=None)
    if longest is None or len(show(longest)) < WORTH_NAMING:
        return expr
    stem = _NAMES.get(longest.operator, "piece")
    spellings = (f"{stem}{n}" if n > 1 else stem for n in count(1))
    name = next(each for each in spellings if each not in taken and each not in CLASSES)

    def substitute(node: Expr) -> Expr:
        return tree.Name(name) if node == longest else tree.map_children(node, substitute)

    return tree.Let(name, longest, _name_repeats(substitute(expr), (*taken, name)))
