from decimal import Decimal

import pytest
from babel import Locale, localedata
from babel import numbers as cldr
from babel.units import format_unit

from likeso.language.operators import Failure
from likeso.language.operators.numbers.arithmetic import divide, significant
from likeso.language.operators.numbers.conversion import convert
from likeso.language.operators.numbers.formats import format_number
from likeso.language.operators.numbers.numerals import (
    NOTATIONS,
    format_fraction,
    format_numeral,
    numeral,
)
from likeso.language.operators.numbers.quantities import quantity
from likeso.language.operators.numbers.reading import number
from likeso.language.operators.numbers.unit_formats import format_compound, format_scaled


def babel_spellings():
    """Minus five as each locale writes it: plain, as a share, and in its own money and others'."""
    found = set()
    for name in localedata.locale_identifiers():
        locale = Locale.parse(name)
        own = cldr.get_territory_currencies(locale.territory) if locale.territory else []
        found |= {cldr.format_decimal(-5, locale=locale), cldr.format_percent(-0.05, locale=locale)}
        for currency in ("USD", "CHF", *own[:1]):
            for kind in ("standard", "accounting"):
                found.add(cldr.format_currency(-5, currency, locale=locale, format_type=kind))
    return found


def test_no_spelling_that_babel_writes_loses_its_sign():
    wrong = []
    for text in babel_spellings():
        for read in (number, quantity):
            for point in ".,":
                try:
                    if read(text, point=point) >= 0:
                        wrong.append(text)
                except Failure:
                    pass
    assert not set(wrong)


@pytest.mark.parametrize("read", [number, quantity])
@pytest.mark.parametrize(
    "text",
    [
        *("USD (5.00)", "(5.00) USD", "5.00- EUR", "-kr 5", "-$  5.00", "\u20115", "\uff0d5"),
        *("CHF-5.00", "-Rs5.00", "$-5", "5.00 €-", "\u200e-\u200e5", "−5"),
    ],
)
def test_a_sign_is_read_wherever_it_stands(read, text):
    assert read(text) == -5


@pytest.mark.parametrize("text", ["item-5", "ABC-5", "Smith (5)", "5-year", "- item 5", "5.- CHF"])
def test_a_dash_or_bracket_among_words_is_no_sign(text):
    assert number(text) == 5


@pytest.mark.parametrize(
    ("text", "unit", "wanted"),
    [
        ("$537K", "$", "537000"),
        ("5bn", "", "5e9"),
        ("3.4m", "", "3.4e6"),
        ("2.5 million USD", "", "2.5e6"),
        ("₹3 crore", "", "3e7"),
        ("$900", "K", "0.9"),
        ("(4.5)%", "%", "-4.5"),
        ("25 bps", "%", "0.25"),
        ("1½", "", "1.5"),
        ("1-1/4 in", "in", "1.25"),
        ("1.2E-3", "", "0.0012"),
        ("4×10⁻²", "", "0.04"),
        ("21st", "", "21"),
        ("CHF 5.-", "", "5"),
        ("1 visitor", "visitors", "1"),
        ("5m", "cm", "500"),
        ("5m", "s", "300"),
        ("2 Kilometres", "m", "2000"),
        ("1.2k km", "m", "1200000"),
        ("5'11", "in", "71"),
        ("6′ 2″", "in", "74"),
        ("7 lbs. 4 oz.", "oz", "116"),
        ("12 m2", "cm²", "120000"),
        ("-40 °F", "°C", "-40"),
        ("300 K", "°C", "26.85"),
        ("640 MB", "kB", "640000"),
        ("2 MB", "KiB", "2048"),
        ("2 KiB", "byte", "2048"),
        ("W 73°58'30\"", "°", "-73.975"),
        ("12.5 S", "°", "-12.5"),
    ],
)
def test_a_quantity_is_read_whole(text, unit, wanted):
    assert quantity(text, unit) == Decimal(wanted)


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        *((text, "") for text in ("5 kg", "5 m", "5mm", "50¢", "<5", "5+", "5 CR", "--5", "5-7")),
        *((text, "") for text in ("1/2/2024", "5-year", "#DIV/0!", "1,5", "", "9" * 300, "11st")),
        *(("5", "kg"), ("5 L", "kg"), ("2 in 6 ft", "in"), ("€5", "$"), ("5", "%"), ("5 mw", "W")),
    ],
)
def test_nothing_is_passed_over(text, unit):
    with pytest.raises(Failure):
        quantity(text, unit)


@pytest.mark.parametrize(
    ("name", "unit"),
    {
        "length-inch": "in", "length-foot": "ft", "length-mile": "mi", "length-meter": "m",
        "length-micrometer": "μm", "mass-pound": "lb", "mass-ounce": "oz", "mass-kilogram": "kg",
        "volume-liter": "L", "volume-fluid-ounce": "fl oz", "volume-cubic-foot": "ft³",
        "area-square-foot": "ft²", "area-square-mile": "mi²", "area-acre": "acre",
        "speed-mile-per-hour": "mph", "speed-kilometer-per-hour": "km/h", "speed-knot": "kn",
        "temperature-celsius": "°C", "temperature-fahrenheit": "°F", "digital-megabyte": "MB",
        "digital-megabit": "Mbit", "duration-hour": "h", "energy-kilowatt-hour": "kWh",
    }.items(),
)  # fmt: skip
def test_a_unit_is_read_by_the_names_that_babel_gives_it(name, unit):
    for length in ("long", "short"):
        for count in (1, 3):
            assert quantity(format_unit(count, name, length, locale="en"), unit) == count


@pytest.mark.parametrize(
    ("source", "target", "wanted"),
    [
        ("mi", "ft", 5280), ("st", "lb", 14), ("lb", "oz", 16), ("gal", "fl oz", 128),
        ("cup", "tsp", 48), ("acre", "ft²", 43560), ("mi²", "acre", 640), ("yd³", "ft³", 27),
        ("gal", "in³", 231), ("GiB", "MiB", 1024), ("byte", "bit", 8), ("week", "h", 168),
    ],
)  # fmt: skip
def test_units_have_their_defined_sizes(source, target, wanted):
    assert convert(Decimal(1), source, target) == wanted


@pytest.mark.parametrize(
    ("value", "format", "wanted"),
    [
        ("0.00099996", "0.00E+00", "1.00E-03"),
        ("-1500", "0.*e0", "-1.5e3"),
        ("0", "0.0E+0", "0.0E+0"),
        ("123456789", "#,##*,##0.00", "12,34,56,789.00"),
        ("999", "#,##*,##0", "999"),
        ("1234567", "#,##,##0", "1,234,567"),
        ("0.04", "+0.0;-0.0;0.0", "0.0"),
    ],
)
def test_formats(value, format, wanted):
    assert format_number(Decimal(value), format) == wanted


def test_rounding_carries_into_the_next_unit_or_digit():
    assert format_scaled(Decimal(999_960), Decimal(1000), "0", "0.0K", "0.0M") == "1.0M"
    assert format_compound(Decimal("71.7"), Decimal(12), "0'", '0"') == "6'0\""
    assert str(significant(Decimal("9.996"), 3)) == "10.0"


def test_a_compound_has_one_sign():
    assert format_compound(Decimal(-1830), Decimal(60), "0°", "0'", '0"') == "-0°30'30\""
    assert format_compound(Decimal(-90), Decimal(60), "0°", "0'N;0'S") == "1°30'S"


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_notation_reads_what_it_writes(notation):
    for whole in map(Decimal, range(1, 4000, 7)):
        assert numeral(format_numeral(whole, notation), notation) == whole


@pytest.mark.parametrize(
    ("text", "notation"),
    [("IIII", "roman"), ("102", "binary"), ("f_f", "hex"), ("two one", "words"), ("", "words")],
)
def test_a_malformed_numeral_fails(text, notation):
    with pytest.raises(Failure):
        numeral(text, notation)


def test_a_fraction_is_exact_unless_it_recurs():
    values = map(Decimal, ("0.33", "0.6667", "-2.5", "3", "0.001"))
    assert [format_fraction(v, " ") for v in values] == ["33/100", "2/3", "-2 1/2", "3", "1/1000"]


def test_dividing_by_zero_fails():
    with pytest.raises(Failure):
        divide(Decimal(1), Decimal(0))


@pytest.mark.parametrize(
    ("text", "unit", "wanted"),
    [
        *(("30 Mb/s", "Mbps", 30), ("3 MBps", "Mbps", 24), ("3 MB/s", "Mbps", 24)),
        *(("16 Gb", "GB", 2), ("16 Tb", "TB", 2), ("16 Kb", "kB", 2), ("2 gb", "MiB", 2048)),
        *(("90 Calories", "kcal", 90), ("9000 cal", "kcal", 9), ("90 calories", "calories", 90)),
    ],
)
def test_case_tells_bits_from_bytes_and_calories_apart(text, unit, wanted):
    assert quantity(text, unit) == wanted


@pytest.mark.parametrize(
    ("text", "unit"),
    [("2 Gb", "MiB"), ("2 Tb", "MiB"), ("3 MBPS", "Mbps"), ("90 calories", "kcal")],
)
def test_a_unit_that_may_be_either_of_two_fails(text, unit):
    with pytest.raises(Failure):
        quantity(text, unit)
