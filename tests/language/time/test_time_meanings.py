"""The edges of what the operators for dates and durations mean."""

from datetime import datetime, timedelta
from decimal import Decimal
from random import Random

import pytest
from babel.dates import get_month_names

from likeso.language.operators import Failure
from likeso.language.operators.numbers.arithmetic import divide
from likeso.language.operators.numbers.comparisons import is_above
from likeso.language.operators.time.centuries import century
from likeso.language.operators.time.differences import months_between, time_between
from likeso.language.operators.time.duration_reading import duration
from likeso.language.operators.time.duration_writing import format_duration
from likeso.language.operators.time.durations import days, duration_in, hours
from likeso.language.operators.time.month_names import LANGUAGES
from likeso.language.operators.time.periods import add_months, end_of
from likeso.language.operators.time.reading import date
from likeso.language.operators.time.timestamps import from_timestamp, timestamp
from likeso.language.operators.time.writing import format_date
from likeso.language.operators.time.zones import in_zone


def day(text):
    return date(text, "y-M-d H:mm z", "y-M-d H:mm", "y-M-d")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_of_a_month_is_read(language):
    for width in "wide", "abbreviated":
        for context in "format", "stand-alone":
            for month, name in get_month_names(width, context, language).items():
                for spelled in name, name.upper():
                    assert date(f"{spelled} 2024", "MMM y").when.month == month, spelled


@pytest.mark.parametrize("half", [" PM", "pm", " p.m.", " p. m.", "\u202fp.\u00a0m.", "p"])
def test_the_half_of_the_day_is_read_or_stops_the_reading(half):
    assert date(f"5:30{half}", "h:mm a", "h:mma").when.hour == 17
    with pytest.raises(Failure):
        date(f"5:30{half}", "H:mm")


@pytest.mark.parametrize(
    ("zone", "hour"),
    [("Z", 12), ("-0400", 16), ("+02", 10), ("GMT+1", 11), ("PDT", 19), ("Europe/Rome", 10)],
)
def test_each_way_to_write_a_zone(zone, hour):
    assert in_zone(day(f"2024-07-01 12:00 {zone}"), "UTC").when.hour == hour


def test_a_named_zone_is_read_anew_for_each_day():
    read = [day(f"2024-{month}-01 12:00 Europe/Rome") for month in (1, 7, 1)]
    assert [format_date(each, "xxx z") for each in read] == [
        "+01:00 CET",
        "+02:00 CEST",
        "+01:00 CET",
    ]


@pytest.mark.parametrize("zone", ["IST", "+25:00", "Europe/Nowhere", "../../etc/passwd", "Europe/"])
def test_an_unknown_zone_fails(zone):
    with pytest.raises(Failure):
        in_zone(day("2024-07-01 12:00"), zone)


def test_the_time_between_counts_offsets():
    start, stop = day("2024-03-09 12:00 EST"), day("2024-03-10 12:00 EDT")
    assert time_between(start, stop) == timedelta(hours=23)


def test_months_are_whole_at_the_end_of_a_short_one():
    assert months_between(day("2023-01-31"), day("2023-02-28")) == 1
    assert months_between(day("2023-03-15"), day("2023-01-16")) == -1


def test_only_a_two_digit_year_changes_its_century():
    assert century(date("1/2/1862", "d/M/y", "d/M/yy"), 1930).when.year == 1862
    with pytest.raises(Failure):
        century(date("29/2/00", "d/M/yy"), 1900)


@pytest.mark.parametrize(
    "change",
    [
        lambda: add_months(day("9999-12-01"), Decimal(1)),
        lambda: add_months(day("2024-01-01"), Decimal("0.5")),
        lambda: end_of(day("9999-12-31"), "week"),
        lambda: in_zone(day("0001-01-01 0:00"), "-05:00"),
        lambda: in_zone(date("9:00", "H:mm"), "Europe/Rome"),
        lambda: from_timestamp(Decimal(1700000000000)),
        lambda: from_timestamp(Decimal(60), "spreadsheet"),
        lambda: timestamp(date("9:00", "H:mm")),
        lambda: is_above(date("3 Feb", "d MMM"), day("2024-01-01")),
    ],
)
def test_what_has_no_answer_fails(change):
    with pytest.raises(Failure):
        change()


def test_unix_time_is_that_of_the_standard_library():
    rng = Random(0)
    for count in (rng.randint(-(2**31), 2**32) for _ in range(200)):
        moment = from_timestamp(Decimal(count))
        written = format_date(in_zone(moment, "America/St_Johns"), "yyyy-MM-dd'T'HH:mm:ssxxx")
        assert timestamp(moment) == count
        assert count < 0 or datetime.fromisoformat(written).timestamp() == count


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        *(("1h30", 5400), ("1.5 hours", 5400), ("1,500 ms", 1.5), ("4'25\"", 265), ("-1:30", -90)),
        *(("1:30 h", 5400), ("1.02:00:00", 93600), ("1 day, 2:00", 93600), ("00:50.7", 50.7)),
        *(("-1 day, 23:00:00", -3600), ("-PT1M", -60), ("P0Y0M2W", 1209600), ("took 3 min.", 180)),
        *(("–3 min", -180), ("−PT1M", -60), ("2 hours a night", 7200)),
    ],
)
def test_a_duration_is_read(text, seconds):
    assert duration(text) == timedelta(seconds=seconds)


@pytest.mark.parametrize(
    "text",
    [
        *("90", "1h - 2h", "5:30 PM", "1 year 2 days", "P1M", "an hour and 5 minutes", "1:75"),
        *("5 km", "3 hours and a quarter", "3 hours twenty", "3 hours ¾"),
    ],
)
def test_a_duration_that_is_not_all_understood_fails(text):
    with pytest.raises(Failure):
        duration(text)


@pytest.mark.parametrize("format", ["ISO", "h:mm:ss.SSS", "[d'd'] [h'h'] [m'm'] s.SSS's'"])
def test_a_written_duration_reads_back(format):
    rng = Random(0)
    for _ in range(200):
        length = timedelta(milliseconds=rng.choice([1, 1000, 60_000]) * rng.randint(-9999, 9999))
        assert duration(format_duration(length, format)) == length


@pytest.mark.parametrize(
    ("zone", "hour"),
    [("GMT +03:00", 9), ("GMT -0400", 16), ("UTC–7", 19), ("UTC + 1", 11), ("UTC–14:00 UTC", 12)],
)
def test_an_offset_after_utc_is_read(zone, hour):
    assert in_zone(date(f"12:00 {zone}", "H:mm z"), "UTC").when.hour == hour


@pytest.mark.parametrize("zone", ["UTC+9.5", "GMT +10,5", "+05.30"])
def test_an_offset_with_decimals_fails(zone):
    with pytest.raises(Failure):
        date(f"12:00 {zone}", "H:mm z")


def test_a_quotient_loses_no_microsecond_as_a_duration():
    for count in range(1, 200):
        length = timedelta(minutes=count)
        assert hours(divide(Decimal(count), Decimal(60))) == length
        assert days(duration_in(length, "days")) == length


@pytest.mark.parametrize("text", ["5 min one way", "5 min and a stop"])
def test_words_after_a_duration_are_passed_over(text):
    assert duration(text) == timedelta(minutes=5)
