"""Each kind of task on numbers is learned from a few examples, and holds on other rows."""

from decimal import Decimal

import pytest

import likeso
from likeso.language.operators.numbers.intervals import Interval

# The examples, then rows that the learner does not see. A row is `inputs > output`.
KINDS = {
    "suffix": (
        ["$56.7M > 56700000", "$1.13M > 1130000"],
        ["$537K > 537000", "$900 > 900", "-$2B > -2000000000"],
    ),
    "kg to g": (["2 kg > 2000", "1.5 kg > 1500"], ["300 g > 300", "1 t > 1000000"]),
    "money": (["$4,000 > 4000", "$500 > 500"], ["-$500 > -500", "($250) > -250"]),
    "money-one": (["$58.40 > 58.40"], ["($24.95) > -24.95", "$1,200.00 > 1200.00"]),
    "km to miles": (["4km > 2.5 mi"], ["11km > 6.8 mi", "800 m > 0.5 mi"]),
    "fahrenheit": (["12.8 > 55°F"], ["-3 > 27°F"]),
    "fahrenheit bare": (["100 > 212", "37 > 98.6"], ["-40 > -40"]),
    "inches to cm": (["12 > 30.48", "5 > 12.7"], ["1 > 2.54"]),
    "pounds": (["70 > 154.32", "82 > 180.78"], ["1000 > 2204.62"]),
    "six digits": (["1 cm > 0.393701 in", "250 cm > 98.4252 in"], ["1000 cm > 393.701 in"]),
    "percent out": (["0.37 > 37%"], ["0.5 > 50%", "0.125 > 12.5%"]),
    "percent in": (["42.10% > 0.421"], ["7% > 0.07"]),
    "millions": (["13000000 > $13.0M", "500000 > $0.5M"], ["1200000000 > $1200.0M"]),
    "compact": (["1234567 > 1.2M", "45600 > 45.6K"], ["7800000000 > 7.8B", "950 > 950"]),
    "bytes": (["1536 > 1.5 KB", "5347738 > 5.1 MB"], ["3328599655 > 3.1 GB", "12 > 12 B"]),
    "bytes in": (["2 MB > 2097152"], ["3 KB > 3072"]),
    "height out": (["74 > 6'2\""], ["71 > 5'11\"", "72 > 6'0\""]),
    "height cm out": (["188 > 6 ft 2 in", "170 > 5 ft 7 in"], ["152 > 5 ft 0 in"]),
    "height in": (["6'2\" > 74"], ["5'11\" > 71", "6' > 72"]),
    "height to cm": (["6'2\" > 188"], ["5'11\" > 180"]),
    "height dash": (["6-2 > 74"], ["5-11 > 71"]),
    "dms in": (["40°26'46\"N > 40.4461"], ["33°52'8\"S > -33.8689"]),
    "dms out": (["40.4461 > 40°26'46\"N"], ["-33.8689 > 33°52'8\"S"]),
    "significant": (["12345 > 12300", "0.045678 > 0.0457"], ["7.891 > 7.89"]),
    "scientific out": (["12345 > 1.23E+04"], ["0.00456 > 4.56E-03"]),
    "scientific in": (["1.5e3 > 1500"], ["2E-2 > 0.02"]),
    "fraction in": (["1 1/2 > 1.5"], ["3/4 > 0.75", "2 > 2"]),
    "fraction out": (["1.75 > 1 3/4"], ["0.5 > 1/2", "0.2 > 1/5"]),
    "sixteenths": (["1.3 > 1 5/16", "0.52 > 1/2"], ["2.13 > 2 1/8"]),
    "ordinal": (["22 > 22nd", "3 > 3rd"], ["11 > 11th", "101 > 101st"]),
    "roman out": (["14 > XIV"], ["1994 > MCMXCIV"]),
    "roman in": (["XIV > 14"], ["MMXX > 2020"]),
    "words out": (["42 > Forty-two"], ["300 > Three hundred"]),
    "words in": (["twenty one > 21"], ["five thousand > 5000"]),
    "binary out": (["10 > 00001010"], ["255 > 11111111"]),
    "binary in": (["1101 > 13"], ["100000 > 32"]),
    "hex out": (["255 > 0xff"], ["4096 > 0x1000"]),
    "hex in": (["1A > 26"], ["10 > 16"]),
    "hex to binary": (["F3 > 11110011"], ["A > 1010"]),
    "octal": (["64 > 100", "9 > 11"], ["511 > 777"]),
    "colour in": (["#FF8000 > 255,128,0"], ["#0a0b0c > 10,11,12"]),
    "colour out": (["rgb(255, 128, 0) > #FF8000"], ["rgb(1, 2, 171) > #0102AB"]),
    "column letters": (["AB > 28"], ["C > 3"]),
    "plus": (["5.25 > +5.3"], ["-2 > -2.0"]),
    "indian": (["1234567 > 12,34,567"], ["123456789 > 12,34,56,789"]),
    "away": (["3.21 > 3.3", "-7.52 > -7.6"], ["-0.11 > -0.2"]),
    "truncate": (["3.79 > 3.7", "-18.2641 > -18.2"], ["12 > 12.0"]),
    "credit": (["1,100.00 DR > -1100.00", "25.50 CR > 25.50"], ["3.00 DR > -3.00"]),
    "up down": (["down 5.5 > -5.5", "up 3 > 3"], ["down 12 > -12"]),
    "ending": (["12.30 > 12.99", "7.05 > 7.99"], ["5 > 5.99"]),
    "nickel": (["19.57 > 19.55", "19.58 > 19.60"], ["21.48 > 21.50"]),
    "tens": (["112 > 110", "117 > 120"], ["11112 > 11110"]),
    "bucket": (["37 > 30-39"], ["40 > 40-49", "5 > 0-9"]),
    "bucket from one": (["100 > 76-100", "51 > 51-75"], ["86 > 76-100", "3 > 1-25"]),
    "padded": (["243 > 00243", "12.5 > 00012.5"], ["7 > 00007"]),
    "aligned": (["1.2 >   1.2  ", "18 >  18.   "], ["1.82 >   1.82 "]),
    "comma in": (["1.234,56 € > 1234.56"], ["12,50 € > 12.50"]),
    "comma out": (["2345.23292 > 2.345,23292"], ["12.5 > 12,5"]),
    "accounting": (["1234.5 > $1,234.50", "-7 > ($7.00)"], ["-1234567.891 > ($1,234,567.89)"]),
    "vat": (["100 > 119.00", "42.5 > 50.58"], ["10 > 11.90"]),
    "shift": (["1987 > 2012", "45 > 70"], ["0 > 25"]),
    "age": (["1990 > 34", "1957 > 67"], ["2001 > 23"]),
    "line": (["10 > 37", "4 > 19", "25 > 82"], ["100 > 307"]),
    "minutes": (["150 > 2.5", "45 > 0.75"], ["600 > 10"]),
    "time words": (["90 min > 1.5", "2 hours > 2"], ["1 day > 24"]),
    "likes": (["4.5K likes > 4500"], ["3M likes > 3000000", "870 likes > 870"]),
    "views": (["1.2K views > 1200"], ["3M views > 3000000", "1 view > 1"]),
    "sum of list": (["4, 18, 7 > 29"], ["100, 1 > 101"]),
    "middle of a range": (["$50K-$70K > 60000", "$80K-$125K > 102500"], ["$900-$1.1K > 1000"]),
    "address": (["192.168.1.1 > 3232235777"], ["10.0.0.1 > 167772161"]),
    "three columns": (["11|20|35 > 66", "10|25|7 > 42"], ["1|1|1 > 3"]),
    "in text": (["paid $1.5K today > 1500"], ["paid $2M today > 2000000"]),
    "difference": (
        ["42195766|13000000 > 29,195,766", "40868994|45000000 > -4,131,006"],
        ["100|1 > 99"],
    ),
    "sum": (["12|30 > 42", "7|1.5 > 8.5"], ["100|250 > 350"]),
    "product": (["$4.50|3 > $13.50", "$10.00|12 > $120.00"], ["$0.99|2 > $1.98"]),
    "share": (["45|180 > 25.0%", "1|3 > 33.3%"], ["7|8 > 87.5%"]),
    "change": (["80|100 > 25%", "400|120 > -70%"], ["10|30 > 200%"]),
    "sign column": (
        ["12.50|debit > -12.50", "80.00|credit > 80.00", "7.25|debit > -7.25"],
        ["3.10|credit > 3.10", "9.99|debit > -9.99"],
    ),
    "absolute": (["-4.26 > 4.3", "17.81 > 17.8"], ["-0.56 > 0.6"]),
    "limit": (
        ["43 > fail", "58 > pass", "12 > fail", "91 > pass", "49 > fail", "50 > pass"],
        ["77 > pass", "8 > fail"],
    ),
    "larger": (
        ["3|12 > away", "21|9 > home", "14|30 > away", "8|2 > home", "40|35 > home", "1|6 > away"],
        ["100|99 > home", "4|5 > away"],
    ),
    "margin": (
        ["-44.03% > R+44.0", "12.55% > D+12.6", "-61.50% > R+61.5", "3.2% > D+3.2"],
        ["-7.77% > R+7.8"],
    ),
    "percent bare": (["12.5% > 12.5"], ["-3% > -3"]),
}


def rows(texts):
    pairs = (text.split(" > ") for text in texts)
    return [(tuple(inputs.split("|")), output) for inputs, output in pairs]


@pytest.mark.parametrize("kind", KINDS)
def test_kind(kind):
    examples, others = map(rows, KINDS[kind])
    best = likeso.learn(examples).best
    assert best, "no program"
    assert [(row, best.output(row)) for row, _ in others] == others, str(best)


@pytest.mark.parametrize(
    ("examples", "row"),
    [
        (["2 kg > 2000", "1.5 kg > 1500"], "3 L"),
        (["2 kg > 2000", "1.5 kg > 1500"], "3"),
        (["$4,000 > 4000", "$500 > 500"], "$80 CR"),
        (["12.34 > 12.3", "5.68 > 5.7"], "<0.01"),
        (["1,100.00 DR > -1100.00", "25.50 DR > -25.50"], "3.00 CR"),
    ],
)
def test_a_word_that_was_not_shown_is_not_passed_over(examples, row):
    best = likeso.learn(rows(examples)).best
    assert best.output((row,)) is None, str(best)


@pytest.mark.parametrize(
    "examples",
    [["8312 > 547"], ["123 > 123", "456 > 457", "789 > 789"], ["17 > 4021", "52 > 9377"]],
)
def test_chance_is_not_taken_for_arithmetic(examples):
    best = str(likeso.learn(rows(examples)).best)
    assert not any(name in best for name in ("multiply", "divide", "convert", "round")), best


def test_an_open_interval_has_a_shortest_number_however_near_its_ends_are():
    third = Decimal(1) / 3
    narrow = Interval(third, third.next_plus(), has_low=False, has_high=False)
    assert narrow.shortest() in narrow
