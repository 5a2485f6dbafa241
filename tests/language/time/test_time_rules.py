"""Every rule for dates and durations, run forward, gives the wanted value; chance is no rule."""

from datetime import timedelta
from decimal import Decimal
from types import SimpleNamespace

import pytest

from likeso.language.evaluate import build
from likeso.language.operators.numbers.intervals import Interval
from likeso.language.operators.rules import IT, OTHER, RULES
from likeso.language.operators.time.goals import KnownParts
from likeso.language.operators.time.reading import date
from likeso.language.printer import show

FORMATS = "y-M-d H:mmXXX", "y-M-d H:mm", "y-M-d", "y-M", "H:mm"


def rules(kind):
    return {
        rule.propose.__name__: rule.propose
        for rule in RULES[kind]
        if ".time." in rule.propose.__module__
    }


def run(step, *values):
    return build(step.expr, (IT.name, OTHER.name)[: len(values)])(values)


def moments(*texts):
    return [date(text, *FORMATS) for text in texts]


def goals(*texts):
    return list(map(KnownParts, moments(*texts)))


def numbers(*texts):
    return list(map(Decimal, texts))


def near(*texts):
    return [Interval.around(n, Decimal(1).scaleb(n.as_tuple().exponent)) for n in numbers(*texts)]


def lengths(*counts):
    return [timedelta(seconds=count) for count in counts]


def seen(values, outputs, others=()):
    return SimpleNamespace(values=values, outputs=outputs, others=others)


DAYS = moments("2024-02-13", "2023-11-30")
STAMPS = moments("2024-02-13 17:08", "2023-07-30 23:53")
ZONED = moments("2024-02-13 17:08Z", "2023-07-30 23:53-04:00")
SOLVED = {
    "_dates_as_they_are": [
        (DAYS, ["Tue 13th FEB", "Thu 30th NOV"]),
        (DAYS, ["13 février 2024", "30 novembre 2023"]),
        (STAMPS, ["at 5:08 p.m.", "at 11:53 p.m."]),
        (ZONED, ["20240213T1708+0000", "20230730T2353-0400"]),
    ],
    "_starts_of_names": [(DAYS, ["TU", "TH"]), (DAYS, ["F", "N"])],
    "_dates_apart": [
        (DAYS, goals("2024-03-01", "2023-12-17")),
        (STAMPS, goals("22:38", "05:23")),
        (STAMPS, goals("2024-02-13 16:01", "2023-07-30 22:46")),
    ],
    "_months_apart": [
        (DAYS, goals("2024-05-13", "2024-02-29")),
        (DAYS, goals("2023-09", "2023-06")),
    ],
    "_edges_of_periods": [
        (DAYS, goals("2024-02-29", "2023-11-30")),
        (DAYS, goals("2024-04-01", "2024-01-01")),
        (DAYS, goals("2024-02-18", "2023-12-03")),
    ],
    "_rounded_times": [
        (STAMPS, goals("17:15", "00:00")),
        (STAMPS, goals("2024-02-13 17:00", "2023-07-30 23:30")),
        (DAYS, goals("2024-02-16", "2023-12-01")),
    ],
    "_ranges_of_times": [
        (STAMPS, ["5PM-6PM", "11PM-12AM"]),
        (STAMPS, ["17:00-17:29", "23:30-23:59"]),
    ],
    "_ranges_of_durations": [(lengths(1500, 4000), ["20:00-39:00", "60:00-79:00"])],
    "_fiscal_years": [(DAYS, ["FY24 Q2", "FY24 Q1"]), (DAYS, ["2023/24", "2023/24"])],
    "_zones_apart": [
        (ZONED, goals("2024-02-13 17:08", "2023-07-31 03:53")),
        (ZONED, goals("2024-02-13 18:08+01:00", "2023-07-31 05:53+02:00")),
        (STAMPS, goals("2024-02-13 09:08", "2023-07-30 16:53")),
        (STAMPS, goals("2024-02-13 11:38Z", "2023-07-30 18:23Z")),
    ],
    "_dates_as_numbers": [
        (DAYS, near("45335", "45260")),
        (ZONED, near("1707844080000", "1690775580000")),
        (STAMPS, near("1707840480", "1690753980")),
    ],
    "_since_midnight": [(moments("17:15", "0:45"), near("17.25", "0.75"))],
    "_days_from_a_fixed_day": [(DAYS, near("75", "0")), (DAYS, near("5", "80"))],
    "_ages_on_a_fixed_day": [
        (DAYS, near("5", "6")),
        (DAYS[:1] + moments("2000-06-01"), near("1", "25")),
    ],
    "_lengths_of_months": [(DAYS, ["29", "30"])],
    "_weekdays_from_sunday": [(DAYS, ["3", "5"])],
    "_durations_as_numbers": [
        (lengths(5400, 100), near("1.50", "0.03")),
        (lengths(170, 119), near("2", "1")),
        (lengths(86400, 0), near("2", "1")),
    ],
    "_durations_as_they_are": [
        (lengths(3725, 60), ["1 hr, 2 min, 5 sec", "1 min"]),
        (lengths(90000.5, 7), ["25:00:00.5", "0:00:07.0"]),
    ],
    "_numbers_as_durations": [
        (numbers("1.33", "30"), ["1h20", "30h00"]),
        (numbers("90061", "5"), ["P1DT1H1M1S", "PT5S"]),
        (numbers("61", "120"), ["1 hour 1 minute", "2 hours"]),
    ],
}


@pytest.mark.parametrize("name", rules("solver"))
def test_a_solver_leads_to_what_is_wanted(name):
    for values, wanted in SOLVED[name]:
        found = list(rules("solver")[name](values, wanted))
        assert found, wanted
        for step in found:
            for value, goal in zip(values, wanted, strict=True):
                assert run(step, value) in goal, show(step.expr)


@pytest.mark.parametrize(
    "outputs",
    [
        ["03/04/2021", "12/11/1999"],
        ["Due Friday, March 5, 2021 at 9:05 am", "Due Monday, May 1, 2000 at 11:30 pm"],
        ["Sun 6:00 PM", "Tue 12:30 AM"],
        ["5-OCT-21 to 7-OCT-21", "15-JAN-03 to 17-FEB-03"],
        ["2021-03-04T10:00:00Z", "2021-12-24T23:59:59+05:30"],
    ],
)
def test_what_the_inverse_allows_is_written_as_the_output_has_it(outputs):
    [inverse] = rules("inverse").values()
    found = list(inverse(outputs))
    assert found
    for step, allowed in found:
        for goal, output in zip(allowed, outputs, strict=True):
            value = goal.shown._replace(known="yMd" + goal.shown.known.lstrip("yMdE"))
            assert value in goal and run(step, value) in output, show(step.expr)


FORWARD = {
    "_dates_of_column": ([seen(["on 13.02.2024"], ["x"])], DAYS[0]),
    "_about_the_calendar": ([seen(DAYS, ["no", "yes"])], True),
    "_past_a_cutoff": ([seen(DAYS, ["new", "old"])], True),
    "_lone_names": ([seen(["lunes"], ["Monday"])], date("1", "e")),
    "_numbers_of_weekdays": ([seen(["2"], ["Mon"])], date("Monday", "EEE")),
    "_durations_of_column": ([seen(["1h 2m"], ["62"])], timedelta(minutes=62)),
    "_numbers_as_dates": ([seen(numbers("45335"), ["13 Feb"])], date("2024-02-13", "y-M-d")),
    "_pairs_of_dates": ([seen(DAYS[1:], ["75"]), seen(DAYS[:1], ["75"])], timedelta(days=75)),
    "_date_and_count": ([seen(DAYS[1:], ["2024-02-13"]), seen(numbers("75"), [])], DAYS[0]),
    "_date_and_duration": (
        [seen(moments("2024-02-13 17:00"), ["17:08"]), seen(lengths(480), [])],
        STAMPS[0],
    ),
}


@pytest.mark.parametrize("name", rules("forward"))
def test_a_forward_rule_proposes_the_step_that_is_meant(name):
    given, wanted = FORWARD[name]
    values = [
        run(step, *(each.values[0] for each in given)) for step in rules("forward")[name](*given)
    ]
    assert getattr(wanted, "when", wanted) in [getattr(each, "when", each) for each in values]


def readings(values, outputs, others=()):
    found = rules("forward")["_dates_of_column"](seen(values, outputs, others))
    return [show(step.expr) for step in sorted(found, key=lambda step: step.cost)]


def test_other_rows_settle_the_order_and_add_formats():
    best = readings(["03/04/2021"], ["x"], ["25/12/2020", "7 May 1999"])[0]
    assert '"d/M/y", "d MMM y"' in best


@pytest.mark.parametrize("text", ["203.0.113.7", "555-0142", "1.2.3", "12.5", "7", "Mayor Smith"])
def test_what_is_no_date_is_not_read_as_one(text):
    assert readings([text], ["42"]) == []


def test_a_range_of_times_has_no_offset():
    assert not any("X" in each for each in readings(["2021-03-04 10:00-11:00"], ["x"]))


@pytest.mark.parametrize("name", ["_dates_apart", "_months_apart", "_zones_apart"])
@pytest.mark.parametrize("goal", ["1987-06-21", "2024-02-13 03:41", "11:29"])
def test_one_example_pins_down_no_arbitrary_shift(name, goal):
    assert not list(rules("solver")[name](STAMPS[:1], goals(goal)))
