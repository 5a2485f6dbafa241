"""Pieces that read a number, perhaps scale, round or bucket it, and write it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from itertools import combinations, islice

from likeso.language.operators import OPERATORS, extract, numbers
from likeso.language.tree import Concat, Expr, Text, Value, call
from likeso.synthesis.pieces.number_formats import Format, Written, formats, written_numbers
from likeso.synthesis.pieces.piece import Piece, appear, computed, each, merged
from likeso.synthesis.pieces.source import Source
from likeso.synthesis.pieces.steps import ROUNDINGS, THROUGH, buckets
from likeso.synthesis.pieces.tokens import NAMED
from likeso.synthesis.prior import Prior, prior
from likeso.synthesis.problem import Problem

MOST_NUMBERS = 8
MOST_PIECES = 20
"""For each number in the output."""

_POWERS = {1: "", 100: "scale", 1000: "scale", 10**6: "scale", 10: "scale oddly"}
_POWERS |= {10**4: "scale oddly", 10**5: "scale oddly", 10**9: "scale oddly"}
_FACTORS = {factor: tag for n, tag in _POWERS.items() for factor in (Decimal(n), Decimal(1) / n)}
_BETWEEN = re.compile(f"(?::00|[^\\d/]{{0,2}}){THROUGH}[^\\d/]?")
_NUMERAL = re.compile(r"(?:(?<!\w)-)?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?")
_ONLY_A_NUMBER = re.compile(r"\W*\d(?:[\d.,'’]|\s\d{3})*\W*[^\W\d]{0,3}\W*")


@dataclass(frozen=True)
class Quantity:
    """A number on each row. Steps are applied on the examples first, and on the rest if need be."""

    prior: Prior
    expr: Expr
    compute: Callable[[int | None], list[Decimal | None]]
    examples: int
    written: str = ""
    """The lead's input, as it was written."""

    @cached_property
    def shown(self) -> list[Decimal | None]:
        return self.compute(self.examples)

    @cached_property
    def values(self) -> list[Decimal | None]:
        return self.compute(None)

    @cached_property
    def places(self) -> list[int]:
        """How many decimals each value needs."""
        return [len(f"{value or 0:f}".partition(".")[2].rstrip("0")) for value in self.values]

    def then(self, cost: Prior, operator: str, *rest: Decimal) -> "Quantity":
        def compute(count: int | None) -> list[Decimal | None]:
            return each(OPERATORS[operator].function, self.shown if count else self.values, *rest)

        expr = call(operator, self.expr, *map(_plain, rest))
        return Quantity(self.prior.plus(cost), expr, compute, self.examples, self.written)


def _plain(value: Decimal) -> Decimal:
    return Decimal(f"{value.normalize(numbers.EXACT):f}")


def number_pieces(problem: Problem, columns: list[Source]) -> Iterator[tuple[int, int, Piece]]:
    output = problem.outputs[0]
    wanted = list(islice(written_numbers(output), 2 * MOST_NUMBERS))
    if not wanted:
        return
    if not any(_ONLY_A_NUMBER.fullmatch(column.lead) for column in columns):
        # Among other text, numbers that every example just copies are left to be copies.
        copied = [_numerals(example.inputs) for example in problem.examples]
        shown = [_numerals([output], whole=True) for output in problem.outputs]
        if all(map(set.issubset, shown[1:], copied[1:])):
            wanted = [target for target in wanted if target.text not in copied[0]]
    quantities = list(islice(_quantities(columns), 3 * MOST_NUMBERS)) if wanted else []
    for target in wanted:
        ways = [way for quantity in quantities for way in _ways(quantity, target, problem)]
        for piece in _write(problem, ways, target):
            yield target.start, target.stop, piece
    ends = [each for each in written_numbers(output) if each.point == "."][:MOST_NUMBERS]
    for low, high in combinations(ends, 2) if quantities else ():
        if low.value < high.value and _is_range(output, low, high):
            for piece in _ranges(problem, quantities, low, high):
                yield low.start, high.stop, piece


def _is_range(output: str, low: Written, high: Written) -> bool:
    """Two numbers with a dash or the like between them, and no third joined on as in a date."""
    joined = re.search(r"\d-$", output[: low.start]) or re.match(r"-\d", output[high.stop :])
    return not joined and bool(_BETWEEN.fullmatch(output, low.stop, high.start))


def _numerals(texts: Iterable[Value], whole: bool = False) -> set[str]:
    """The numbers in some texts as they are written, and unless `whole`, their runs of digits."""
    text = "\0".join(filter(None, texts))[:2000]
    found = set(_NUMERAL.findall(text))
    return (
        found
        if whole
        else found | set(re.findall(r"\d+", text)) | set(re.findall(r"\d[\d.,]*\d", text))
    )


def _quantities(columns: list[Source]) -> Iterator[Quantity]:
    for column in columns:
        count = len(column.problem.examples)
        texts: list[tuple[Prior, Expr, Callable[[int | None], list[Value]]]] = []
        if any(each(numbers.number, [column.lead], point)[0] is not None for point in ".,"):
            texts.append((prior(), column.expr, partial(_cells, column)))
        elif 1 < len(found := NAMED["number"].pattern.spans(column.lead)) <= MOST_NUMBERS:
            for n in range(-len(found), len(found)):
                expr: Expr = call(
                    "match", column.expr, NAMED["number"].spell(column.problem.names), n
                )
                cost = prior("one of several", "counted back" * (n < 0))
                texts.append((cost, expr, partial(_matches, column, n)))
        for cost, expr, read in texts:
            points = ".," if expr is column.expr and re.search(r"\d[.,]\d", column.lead) else "."
            if expr is column.expr and any("," in text for text in column.texts[:count]):
                points = ".,"
            for point in points:
                quantity = Quantity(
                    cost.plus(prior("number", "decimal comma" * (point == ","))),
                    call("number", expr, *[point] * (point == ",")),
                    partial(_read, read, point),
                    count,
                    read(1)[0] or "",
                )
                if None not in quantity.shown:
                    yield quantity


def _cells(column: Source, count: int | None) -> list[Value]:
    return list(column.values[:count])


def _matches(column: Source, n: int, count: int | None) -> list[Value]:
    return each(extract.match, column.values[:count], NAMED["number"].pattern, n)


def _read(
    texts: Callable[[int | None], list[Value]], point: str, count: int | None
) -> list[Decimal | None]:
    return each(numbers.number, texts(count), point)


@lru_cache(maxsize=256)
def usual_steps(least: Decimal, most: Decimal) -> dict[Decimal, str]:
    """The round steps in a range, with their names in the prior."""
    named = {"1": "step of one", "5": "step of five", "2": "odd step", "2.5": "odd step"}
    found = {
        Decimal(digits).scaleb(power): name
        for power in range(least.adjusted(), min(most.adjusted(), least.adjusted() + 12) + 1)
        for digits, name in named.items()
    }
    return {step: name for step, name in found.items() if step <= most and step % least == 0}


def _ways(quantity: Quantity, target: Written, problem: Problem) -> Iterator[Quantity]:
    """The steps after which the lead's number is the target, or rounds to it when written."""
    given, goal = quantity.shown[0], target.value
    assert given is not None
    unit = Decimal(1).scaleb(-target.places)
    for factor, tag in _FACTORS.items():
        value = given * factor
        far = abs(value - goal) >= max(abs(goal), unit) or (tag and not given)
        # Any small number may round to zero, but it takes a second example to believe that.
        if far and (tag or goal or len(problem.examples) == 1):
            continue
        scaled = quantity.then(prior(tag), "multiply", factor) if tag else quantity
        if abs(value - goal) * 2 <= unit:
            yield scaled
        finest = unit if len(problem.examples) == 1 else unit / 100
        for step, name in usual_steps(
            finest, max(abs(goal), unit) if goal else unit * 1000
        ).items():
            if abs(value - goal) < step and goal % step == 0 and (not tag or step <= 5 * unit):
                long = "long step" if step > 20 * max(abs(value - goal), unit) else ""
                for rounding in ROUNDINGS:
                    if OPERATORS[rounding].function(value, step) == goal:
                        yield scaled.then(prior(rounding, name, long), rounding, step)
    if len(problem.examples) > 1:
        yield from _to_an_ending(quantity, given, target, problem.outputs)
    if len(problem.examples) > 1 and goal != given:
        yield quantity.then(prior("shift"), "add", goal - given)
        if given and len((ratio := (goal / given).normalize()).as_tuple().digits) < 6:
            yield quantity.then(prior("shift"), "multiply", ratio)


def _to_an_ending(
    quantity: Quantity, given: Decimal, target: Written, outputs: Sequence[str]
) -> Iterator[Quantity]:
    """Rounding to an ending that a number in each output has, such as prices to .99."""
    others = [[each.value for each in written_numbers(output[:200])] for output in outputs[1:]]
    goal, unit = target.value, Decimal(1).scaleb(-target.places)
    for step, name in usual_steps(unit, 1000 * unit).items():
        start = (goal % step + step) % step
        shared = all(any((value - goal) % step == 0 for value in values) for values in others)
        for rounding in ROUNDINGS if start and shared else ():
            if OPERATORS[rounding].function(given, step, start) == goal:
                yield quantity.then(prior(rounding, name, "odd offset"), rounding, step, start)


def _write(problem: Problem, ways: list[Quantity], target: Written) -> list[Piece]:
    if not ways:
        return []
    layouts = formats(problem, target)
    pairs = sorted(
        (
            (way.prior.plus(layout.prior_after(way.written)), way, layout)
            for way in ways
            for layout in layouts
        ),
        key=lambda entry: entry[0].cost,
    )
    fitting = (
        (cost, way, layout)
        for cost, way, layout in pairs[: 40 * MOST_PIECES]
        if layout.one(way.shown[0]) == target.text
        and appear(map(layout.one, way.shown), problem.outputs)
    )
    return merged(
        computed(
            cost.plus(_surprises(problem, way, layout)),
            partial(layout.spell, way.expr),
            layout.write(way.values),
        )
        for cost, way, layout in islice(fitting, MOST_PIECES)
    )


def _surprises(problem: Problem, way: Quantity, layout: Format) -> Prior:
    """Whether a format rounds real rows, though it neither rounds nor fills any example."""
    shown, real = way.places[: problem.real.start], way.places[problem.real]
    places = layout.places
    cuts = places is not None and {places} == {*shown} and max(real, default=0) > places
    return prior("unseen rounding" * cuts, "places vary" * (len({*shown, *real}) > 1))


def _ranges(
    problem: Problem, quantities: list[Quantity], low: Written, high: Written
) -> list[Piece]:
    between = problem.outputs[0][low.stop : high.start]
    unit = Decimal(1).scaleb(-max(low.places, high.places))
    steps = usual_steps(unit, 2 * (high.value - low.value + unit))
    layouts = [each for each in formats(problem, high) if each.one(low.value) == low.text][:3]
    layouts = layouts or formats(problem, low)[:3]
    found = []
    for quantity in quantities:
        if not low.value - unit < (quantity.shown[0] or 0) < high.value + unit:
            continue
        for rounding, step, start, width, cost in buckets(low.value, high.value, unit, steps):
            end = quantity.then(cost, rounding, step, *[start] * bool(start))
            other = end.then(prior(), "add", width if rounding == "round_down" else -width)
            first, last = (end, other) if rounding == "round_down" else (other, end)
            for layout in layouts if first.shown[0] == low.value else ():
                if appear(_joined(layout, first.shown, between, last.shown), problem.outputs):
                    values = _joined(layout, first.values, between, last.values)
                    spell = partial(_spell_range, layout, first.expr, between, last.expr)
                    found.append(computed(end.prior.plus(layout.prior), spell, values))
    return merged(piece for piece in found if piece.texts[0] == low.text + between + high.text)


def _joined(
    layout: Format, lows: list[Decimal | None], between: str, highs: list[Decimal | None]
) -> list[Value]:
    pairs = zip(layout.write(lows), layout.write(highs), strict=True)
    return [low and high and low + between + high for low, high in pairs]


def _spell_range(layout: Format, low: Expr, between: str, high: Expr) -> Expr:
    return Concat((layout.spell(low), Text(between), layout.spell(high)))
