"""Random well-typed programs from the grammar, on the columns of other generated tasks.

They show every operator on every other's result, which tasks that people would set seldom do. The
constants are drawn by each parameter's name and type, with no regard to what the rules propose.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from inspect import Parameter
from random import Random
from typing import Any, NamedTuple

from likeso.language import tree
from likeso.language.evaluate import build
from likeso.language.operators import OPERATORS, Failure, Operator
from likeso.language.operators.text.landmarks import separators_in
from likeso.language.program import Program
from likeso.language.tree import Example, Expr, call
from likeso.language.types import Type, fits, parameter_type, result_type
from likeso.training.tasks import generate_task

FEWEST_ROWS, MOST_ROWS = 12, 20
TRIES = 40
"""Of a step, on one column."""
CONCAT_SHARE, LOOP_SHARE = 0.15, 0.25

_CLASSES = ("digits", "letters", "spaces", "uppercase", "alphanumeric", "symbols", "word", "number")
_DATE_FORMATS = ("yyyy-MM-dd", "d/M/y", "M/d/y", "d MMM y", "MMM d, y", "d.M.y", "H:mm")
_CONSTANTS: dict[str, Sequence[Any]] = {
    "n": (0, 0, 1, -1, -1, -2, 2),
    "first": (0, 1),
    "last": (1, -1, -2),
    "width": (6, 10, 16),
    "digits": (1, 2, 3),
    "fill": ("0", " ", "*"),
    "new": ("-", "_", " ", "/", ""),
    "separator": (", ", "-", " ", "", "|"),
    "scheme": ("html", "url"),
    "part": ("host", "path", "last", "first"),
    "opening": ("(", "["),
    "closing": (")", "]"),
    "step": (5, 10, 100, Decimal("0.5")),
    "factor": (2, 100, Decimal("1.2"), 12),
    "divisor": (4, 100, 1000),
    "amount": (1, 10, 32),
    "date amount": (call("days", 14), call("hours", -5)),
    "date step": (call("minutes", 15), call("hours", 1)),
    "count": (1, 3, -6),
    "period": ("week", "month", "quarter", "year"),
    "notation": ("roman", "hex", "binary"),
    "unit": ("seconds", "minutes"),
    "date formats": _DATE_FORMATS,
    "format_date format": ("yyyy-MM-dd", "d MMMM y", "EEEE", "MM/dd/yyyy", "MMM yy", "h:mm a"),
    "format_number format": ("0", "0.0", "0.00", "#,##0", "0.*", "000"),
}


class Drawn(NamedTuple):
    program: Program
    rows: tuple[Example, ...]


class _Part(NamedTuple):
    expr: Expr
    type: Type
    values: list[Any]


def drawn_task(seed: int) -> Drawn:
    """A program one, two or three operators deep, with a value on every row.

    Each operator changes a third of the values or more, and no two in a row undo each other.
    """
    random = Random(seed)
    depth = random.choice((1, 2, 2, 3, 3))
    while True:
        cells = [row.inputs[0] for row in generate_task(random.getrandbits(40)).rows]
        texts = [cell for cell in dict.fromkeys(cells) if cell and len(cell) < 120][:MOST_ROWS]
        if len(texts) < FEWEST_ROWS:
            continue
        column = _Part(tree.Name("text"), Type.TEXT, texts)
        joined = depth > 1 and random.random() < CONCAT_SHARE
        parts = [_chain(random, column, depth - joined), *([_chain(random, column, 1)] * joined)]
        if exprs := [part.expr for part in parts if part] if all(parts) else []:
            glue = tree.Text(random.choice((" ", ", ", "-", ": ")))
            program = Program(
                ("text",), tree.Concat((exprs[0], glue, exprs[1])) if joined else exprs[0]
            )
            return Drawn(program, tuple(Example((text,), program(text)) for text in texts))


def _chain(random: Random, column: _Part, depth: int) -> _Part | None:
    part, before = column, [column.values]
    for left in reversed(range(depth)):
        tries = (_step(random, part, is_last=not left) for _ in range(TRIES))
        found = next((each for each in tries if each and _is_live(each.values, before)), None)
        if not found:
            return None
        part, before = found, [*before, found.values]
    return part


def _is_live(values: list[Any], before: list[list[Any]]) -> bool:
    changes = (sum(a != b for a, b in zip(values, old, strict=True)) for old in before)
    has_items = not isinstance(values[0], list) or 3 * sum(len(each) > 1 for each in values) >= len(
        values
    )
    is_varied = 3 * len(set(map(str, values))) >= len(values)
    is_valued = all(value is not None and str(value).strip(" []") for value in values)
    return is_valued and is_varied and has_items and 3 * min(changes) >= len(values)


def _step(random: Random, part: _Part, is_last: bool) -> _Part | None:
    expr: Expr | None
    if part.type is Type.LIST and not is_last and random.random() < LOOP_SHARE:
        items = [item for each in part.values for item in each]
        body = _step(random, _Part(tree.Name("item"), Type.TEXT, items), True) if items else None
        expr, gives = body and tree.Each("item", part.expr, body.expr), Type.LIST
    else:
        operator = random.choice(
            [each for each in OPERATORS.values() if _takes(each, part, is_last)]
        )
        expr, gives = _call(random, operator, part), _gives(operator, part)
    if not expr:
        return None
    inner = tree.map_children(expr, lambda child: tree.Name("it") if child is part.expr else child)
    try:
        run = build(inner, ("it",))
        return _Part(expr, gives, [run((value,)) for value in part.values])
    except Failure:
        return None


def _gives(operator: Operator, part: _Part) -> Type:
    return part.type if result_type(operator) is Type.QUANTITY else result_type(operator)


def _takes(operator: Operator, part: _Part, is_last: bool) -> bool:
    first, gives = parameter_type(operator.parameters[0]), _gives(operator, part)
    is_wanted = gives is Type.TEXT if is_last else gives is not Type.CONDITION
    return is_wanted and first is not Type.PATTERN and fits(part.type, first)


def _call(random: Random, operator: Operator, part: _Part) -> Expr | None:
    needed = [each for each in operator.parameters[1:] if each.default is Parameter.empty]
    sample = random.choice(part.values)
    marks = separators_in(" ".join(sample) if isinstance(sample, list) else str(sample))

    def pattern() -> Expr | str:
        is_mark = marks and random.random() < 0.6
        return random.choice(marks) if is_mark else tree.Name(random.choice(_CLASSES))

    def position() -> Expr | int:
        anchor = call(random.choice(("before", "after")), pattern(), random.choice((0, -1, 1)))
        return random.choice((anchor, anchor, 0, tree.End(), random.randint(-5, 5)))

    makers: dict[Type, Callable[[], Any]] = {Type.PATTERN: pattern, Type.POSITION: position}
    arguments = []
    for each in needed:
        keys = f"{operator.name} {each.name}", f"{part.type.value} {each.name}", each.name
        options = next(filter(None, map(_CONSTANTS.get, keys)), None)
        if maker := makers.get(parameter_type(each)):
            arguments.append(maker())
        elif options:
            arguments.append(random.choice(options))
        else:
            return None
    return call(operator.name, part.expr, *arguments)
