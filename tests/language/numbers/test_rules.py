"""Every inverse and solver, run forward, gives the wanted value; and chance is not a rule."""

from decimal import Decimal
from random import Random
from types import SimpleNamespace

import pytest

from likeso.language.evaluate import build
from likeso.language.operators import Failure
from likeso.language.operators.numbers.intervals import Directly, Interval
from likeso.language.operators.rules import IT, OTHER, RULES


def rules(kind):
    return {
        rule.propose.__name__: rule.propose
        for rule in RULES[kind]
        if ".numbers." in rule.propose.__module__
    }


def run(step, *values):
    return build(step.expr, (IT.name, OTHER.name)[: len(values)])(values)


def numbers(text):
    return [Decimal(each) for each in text.split()]


def as_written(text, unit=""):
    return [
        Interval.around(n, Decimal(1).scaleb(n.as_tuple().exponent), unit) for n in numbers(text)
    ]


OUTPUTS = {
    "_numbers_as_written": [
        *(["$1,234.50", "($7.00)"], ["1.234,5", "12"], ["007", "123"], ["+1.5%", "-0.3%", "0.0%"]),
        *(["1.20E-03", "4.56E+11"], ["12,34,567"], ["0.0457", "12300"], ["a 1.5 b 20", "a 3 b 4"]),
    ],
    "_aligned_on_the_point": [["  1.2 ", " 18.  "]],
    "_with_a_suffix": [["$1.2M", "$45.6K", "$950"], ["1.5 KB", "12 B"], ["537K", "1.13M"]],
    "_in_several_units": [["6'2\"", "5'11\""], ["7 lb 4.5 oz"], ["4°05'46\" N", "33°52'08\" S"]],
    "_into_buckets": [["30-39", "0-9"], ["76 to 100"], ["$1.5 - $2.0"]],
    "_written_in_a_notation": [["XIV"], ["0x0f", "0xa1"], ["the 22nd"], ["Forty-two"], ["0101"]],
    "_written_as_a_colour": [["#ff8000", "#0102ab"]],
    "_written_as_a_fraction": [["1 5/16", "2"], ["-7/4"], ["1/3"]],
}


@pytest.mark.parametrize("name", rules("inverse"))
def test_what_an_inverse_allows_is_written_as_the_output_has_it(name):
    for outputs in OUTPUTS[name]:
        found = list(rules("inverse")[name](outputs))
        assert found, outputs
        for step, goals in found:
            for goal, output in zip(goals, outputs, strict=True):
                interval = goal.interval if isinstance(goal, Directly) else goal
                # A fraction is exact unless its step rounds.
                exact = step.tags == ("format_fraction",)
                for share in () if interval is None else (0,) if exact else (-4, 0, 4):
                    value = interval.middle + (interval.width * share / 10 or 0)
                    assert run(step, value) in output, step.expr


SOLVED = {
    "_by_a_power_of_ten": [("0.125 0.5", as_written("13 50")), ("4 -2", as_written("-4 2"))],
    "_by_a_shift": [("1987 45", as_written("2012 70")), ("1990 1957", as_written("34 67"))],
    "_by_a_ratio": [
        ("100 42.5", as_written("119.00 50.58")),
        ("100 250", as_written("14.286 35.714")),
        ("30 47 22", as_written("7.84 5.00 10.69")),
    ],
    "_by_a_line": [("10 4 25", as_written("37.0 19.0 82.0"))],
    "_to_the_unit_named": [("12.8", as_written("55", "°F")), ("11", as_written("6.8", "miles"))],
    "_by_a_known_factor": [
        ("70 82", as_written("154.3 180.8")),
        ("150 45", as_written("2.5 0.75")),
    ],
    "_to_a_step": [("19.57", as_written("19.55")), ("12999 -4700", as_written("12 -4"))],
    "_to_an_ending": [("12.30 7.05", as_written("12.99 7.99"))],
}


@pytest.mark.parametrize("name", rules("solver"))
def test_a_solver_brings_each_value_into_its_interval(name):
    for given, wanted in SOLVED[name]:
        steps = list(rules("solver")[name](numbers(given), wanted))
        assert steps, given
        for step in steps:
            pairs = zip(numbers(given), wanted, strict=True)
            assert all(run(step, value) in goal for value, goal in pairs), step.expr


@pytest.mark.parametrize("examples", [1, 2, 3])
def test_unrelated_numbers_are_seldom_solved(examples):
    rng, solved, trials = Random(examples), 0, 400
    for _ in range(trials):
        values = [Decimal(rng.randint(10, 9999)) for _ in range(examples)]
        wanted = as_written(" ".join(str(rng.randint(10, 9999)) for _ in values))
        solved += any(list(solve(values, wanted)) for solve in rules("solver").values())
    assert solved / trials < (0.04 if examples == 1 else 0.01)


def test_no_solver_stumbles_on_an_extreme_number():
    rng, extremes = Random(0), numbers("0 0.0 1 -1 0.5 1e-90 -1e99 999999999999999999999999.5 7")
    written = ["0", "0.00", "1", "-1", "0.5", "9" * 24, "1e-23", "1e99", "7"]
    for _ in range(1500):
        count = rng.randint(1, 3)
        values, wanted = (
            rng.choices(extremes, k=count),
            as_written(" ".join(rng.choices(written, k=count))),
        )
        if rng.random() < 0.5:
            wanted = [Interval.exactly(goal.middle) for goal in wanted]
        for solve in rules("solver").values():
            assert all(step.cost > 0 for step in solve(values, wanted))


def seen(values, outputs):
    return SimpleNamespace(values=values, outputs=outputs, others=())


@pytest.mark.parametrize(
    ("name", "text", "output", "value"),
    [
        ("_the_whole_cell", "($1.5K)", "-1500", "-1500"),
        ("_the_whole_cell", "2 kg", "2000", "2000"),
        ("_a_height_with_a_dash", "6-2", "74", "74"),
        ("_among_other_text", "paid -$1.5K today", "-1500", "-1500"),
        ("_among_other_text", "Preis: 12,50 netto", "12.5", "12.5"),
        ("_in_another_notation", "Henry VIII", "8", "8"),
        ("_the_parts_of_a_colour", "color: #FF8000;", "255 128 0", "128"),
        ("_of_a_list_of_numbers", "4, 18, 7", "29", "29"),
    ],
)
def test_a_reader_finds_the_value(name, text, output, value):
    steps = rules("forward")[name](seen([text], [output]))
    assert Decimal(value) in [run(step, text[slice(*step.span or [None])]) for step in steps]


@pytest.mark.parametrize(
    ("shown", "unseen"), [("5 kg", "5 L"), ("$5", "$5 CR"), ("5", "5 ft"), ("5 CR", "5 DR")]
)
def test_a_reader_fails_on_a_word_that_it_was_not_shown(shown, unseen):
    steps = list(rules("forward")["_the_whole_cell"](seen([shown], ["5.0"])))
    assert steps
    for step in steps:
        with pytest.raises(Failure):
            run(step, unseen)


def test_two_numbers_are_combined_only_as_the_output_shows():
    one, other = (seen([Decimal(n)], ["up 25.0%"]) for n in (85, 68))
    assert not list(rules("forward")["_across_two_numbers"](one, other))
    [step] = rules("forward")["_as_a_change_or_share"](one, other)
    assert run(step, Decimal(85), Decimal(68)) == 25


def test_a_limit_is_the_roundest_number_between_the_examples():
    steps = rules("forward")["_past_a_limit"](seen(numbers("43 58"), ["fail", "pass"]))
    best = min(steps, key=lambda step: step.cost)
    assert [run(best, value) for value in numbers("49.9 50")] == [False, True]
