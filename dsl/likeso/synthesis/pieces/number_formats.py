"""The numbers written in an output, and the formats that could have written them."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice, product
from typing import NamedTuple

from likeso.language.operators import numbers
from likeso.language.tree import Expr, Value, call
from likeso.synthesis.pieces.piece import each
from likeso.synthesis.prior import Prior, prior
from likeso.synthesis.problem import Problem

LONGEST = 24
"""Digits. A longer run is a code, not a quantity."""


def _pattern(point: str, groups: str) -> re.Pattern[str]:
    return re.compile(
        r"(?P<sign>(?<![\w)])-(?P<inner>[$€£¥]?)|\((?P<bracketed>[$€£¥]?)(?=[\d.,]+\)))?"
        rf"(?P<whole>[1-9][0-9]{{0,2}}(?P<group>[{groups}])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*(?![0-9])|[0-9]+)"
        rf"(?:[{point}](?P<fraction>[0-9]+))?(?(bracketed)\)?)"
    )


_NUMBERS = {".": _pattern(".", ",' \u00a0\u202f"), ",": _pattern(",", ".' \u00a0\u202f")}
_ALIGNED = re.compile(r"( *)([0-9]+)\.([0-9]*)( *)")


class Written(NamedTuple):
    start: int
    stop: int
    text: str
    value: Decimal
    whole: str
    """Its digits before the point."""
    places: int
    point: str = "."
    group: str = ""
    symbol: str = ""
    """A currency sign between its minus or bracket and its digits."""


def written_numbers(text: str) -> Iterator[Written]:
    """Each number in a text, in each way that it can be read."""
    seen = set()
    for point, pattern in (
        _NUMBERS.items() if re.search(r"\d[.,]\d", text) else [(".", _NUMBERS["."])]
    ):
        for found in pattern.finditer(text):
            group, fraction = found["group"] or "", found["fraction"] or ""
            whole = found["whole"].replace(group, "")
            if len(whole + fraction) > LONGEST or (point == "," and not (fraction or group == ".")):
                continue
            value = Decimal(f"{whole}.{fraction}")
            symbol = found["inner"] or found["bracketed"] or ""
            readings = [(*found.span(), -value if found["sign"] else value)]
            if found["bracketed"] is not None:
                readings.insert(
                    0, (found.start("whole"), found.end() - found[0].endswith(")"), value)
                )
            for start, stop, signed in readings:
                if (start, stop, signed) not in seen:
                    seen.add((start, stop, signed))
                    own = symbol if start == found.start() else ""
                    yield Written(
                        start,
                        stop,
                        text[start:stop],
                        signed,
                        whole,
                        len(fraction),
                        point,
                        group,
                        own,
                    )
            if start and text[start - 1] in "$€£¥" and not found["sign"]:
                symbol = text[start - 1]
                yield Written(
                    start - 1,
                    stop,
                    text[start - 1 : stop],
                    value,
                    whole,
                    len(fraction),
                    point,
                    group,
                    symbol,
                )
    if (aligned := _ALIGNED.fullmatch(text)) and (aligned[1] or aligned[4]) and len(text) < LONGEST:
        yield Written(0, len(text), text, Decimal(text), aligned[2], len(aligned[3]))


class Format(NamedTuple):
    arguments: tuple[str, ...]
    prior: Prior

    @property
    def places(self) -> int | None:
        """The most decimals that it writes, if there is a limit."""
        unit = numbers.layouts(self.arguments[0])[0].unit
        return None if unit is None else -unit.adjusted()

    def one(self, value: Decimal | None) -> Value:
        return self.write([value])[0]

    def write(self, values: Iterable[Decimal | None]) -> list[Value]:
        return each(numbers.format_number, values, *self.arguments)

    def spell(self, number: Expr) -> Expr:
        return call("format_number", number, *self.arguments)

    def prior_after(self, written: str) -> Prior:
        """Grouping that the input has too is less of a surprise."""
        grouped = "," in self.arguments[0] and re.search(r"\d[,. ]\d{3}\b", written)
        return self.prior.plus(prior("like the input")) if grouped else self.prior


def formats(problem: Problem, target: Written) -> list[Format]:
    """The formats that write the target's value as it stands, the likeliest first."""
    others = [n for output in problem.outputs[1:6] for n in islice(written_numbers(output), 8)]
    seen = [target, *others]
    found = []
    for (whole, whole_cost), (fraction, fraction_cost), marks, (sides, sides_cost) in product(
        _wholes(target, seen, problem),
        _fractions(target, seen),
        _marks(target, seen),
        _sides(target, seen),
    ):
        point, group = marks
        if group and whole != "0":
            continue
        layout = ("#,##0" if group else whole) + (fraction and "." + fraction)
        unseen = group and not any(each.group for each in seen)
        cost = whole_cost.plus(fraction_cost).plus(sides_cost)
        cost = cost.plus(prior("grouped" * bool(group), "unseen" * bool(unseen)))
        rest = (point, group) if group not in ("", ",") else (point,) * (point == ",")
        found.append(Format((sides.replace("_", layout), *rest), cost))
    kept = [layout for layout in found if layout.one(target.value) == target.text]
    return sorted(kept, key=lambda layout: layout.prior.cost)


def _wholes(target: Written, seen: list[Written], problem: Problem) -> list[tuple[str, Prior]]:
    if " " in (target.text[0], target.text[-1]):
        return [("?" * (target.text.index(".") - 1) + "0", prior("space padded"))]
    found = {"0": prior()}
    for each_number in seen:
        if len(each_number.whole) > 1 and each_number.whole[0] == "0":
            found["0" * len(each_number.whole)] = prior("zero padded")
    if len(target.whole) > 1 and len(problem.examples) == 1:
        found.setdefault("0" * len(target.whole), prior("zero padded", "unseen"))
    return list(found.items())


def _fractions(target: Written, seen: list[Written]) -> list[tuple[str, Prior]]:
    if " " in (target.text[0], target.text[-1]):
        return [("?" * (len(target.text) - target.text.index(".") - 1), prior())]
    counts = sorted({0, *(each_number.places for each_number in seen)})
    found = {"0" * target.places: prior("fixed places")}
    found["~"] = prior("places as written")
    for least in counts[:3]:
        extra = prior("unseen" * (least > 0 and len(seen) == 1))
        found["0" * least + "*"] = prior("all places").plus(extra)
        for most in counts[-3:]:
            if most > least:
                found["0" * least + "#" * (most - least)] = prior("some places").plus(extra)
    return list(found.items())


def _marks(target: Written, seen: list[Written]) -> list[tuple[str, str]]:
    points = [target.point] if target.places or target.group else [n.point for n in seen]
    return list(
        dict.fromkeys(
            (point, group)
            for point in points
            for group in ("", ",."[point == ","], *(n.group for n in seen))
            if group != point
        )
    )


def _sides(target: Written, seen: list[Written]) -> list[tuple[str, Prior]]:
    """Templates for the positive and the negative side, with `_` for the digits."""
    plain = target.symbol + "_"
    cost = prior("sign before symbol" * bool(target.symbol))
    bracketed = any(n.text[0] == "(" for n in seen)
    return [(plain, cost)] + [(f"{plain};({plain})", cost.plus(prior("bracketed")))] * bracketed
