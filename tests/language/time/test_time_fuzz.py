"""No rule for time may raise anything but `Failure`, whatever the texts are."""

from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

from likeso.language.checker import check
from likeso.language.evaluate import build
from likeso.language.operators import Failure
from likeso.language.operators.numbers.intervals import Interval
from likeso.language.operators.rules import IT, OTHER, RULES

PIECES = [
    *("2024-02-29", "0001-01-01", "9999-12-31", "1000-01-01", "2999-12-31", "31/12/99", "29 Feb"),
    *(
        "5/6/07",
        "Mär",
        "March",
        "Sun",
        "23:59",
        "0:00",
        "24:00",
        "12:00 AM",
        "1:02:03.5",
        "Z",
        "EST",
    ),
    *(
        "+14:00",
        "-0330",
        "Q4",
        "W53",
        "FY",
        "2023-24",
        "1h",
        "30m",
        "2 days",
        "PT",
        "P1D",
        "1,5",
        "7",
    ),
    *(
        "T",
        " ",
        " ",
        " ",
        "-",
        ":",
        ".",
        ", ",
        " to ",
        "'",
        "İ",
        "٣٤",
        "²",
        "9" * 30,
        "20240229",
        "0",
    ),
]
NUMBERS = ["0", "-1", "0.5", "61", "45000", "1700000000", "-1e17", "1e99", "3652059", "1e-30"]


def rules(kind):
    return [rule for rule in RULES[kind] if ".time." in rule.propose.__module__]


def proposed(rule, *given):
    found = []
    with suppress(Failure):
        found.extend(rule.propose(*given))
    return found


@pytest.mark.parametrize("seed", range(2))
def test_rules_survive_odd_texts(seed):
    rng = Random(seed)

    def text():
        return "".join(rng.choices(PIECES, k=rng.choice([1, 1, 2, 3, 4, 6])))

    for _ in range(150):
        count = rng.choice([1, 1, 2])
        outputs = [text() for _ in range(count)]
        numbers = [Decimal(rng.choice(NUMBERS)) for _ in range(count)]
        values = [
            [text() for _ in range(count)],
            numbers,
            [timedelta(seconds=1), timedelta.max][-count:],
        ]
        goals = [
            outputs,
            [Interval.around(Decimal(rng.choice(NUMBERS)), Decimal(1)) for _ in outputs],
        ]
        goals += [allowed for rule in rules("inverse") for _, allowed in proposed(rule, outputs)]
        for rule in rules("forward") * 2:
            fitting = [
                [each for each in values[:8] if type(each[0]) is held] for held in rule.types
            ]
            for given in product(*fitting):
                others = [text()] * (rule.types == (str,))
                seen = [SimpleNamespace(values=v, outputs=outputs, others=others) for v in given]
                for step in proposed(rule, *seen):
                    run = build(step.expr, (IT.name, OTHER.name)[: len(given)])
                    with suppress(Failure):
                        values.append([run(row) for row in zip(*given, strict=True)])
        for rule, given, wanted in product(rules("solver"), values[:12], goals[:5]):
            if rule.types == (type(given[0]), type(wanted[0])):
                for step in proposed(rule, given, wanted):
                    faults = [each.message for each in check(step.expr, [IT.name])]
                    assert all("but this is" in fault for fault in faults), faults
