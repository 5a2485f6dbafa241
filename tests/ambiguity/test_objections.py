"""What stops a run, and what does not. Programs are written out, so the search plays no part."""

import pickle
import random

import pytest

import likeso
from likeso.ambiguity.objections import Objector
from likeso.language.parser import parse_expression

MILLIONS = 'format_number(multiply(number(text), 1000000), "0")'
GRAMS = 'format_number(multiply(number(text), 1000), "0")'
DIGITS = "match(text, digits, 0)"
CLOCK = r"match(text, /\d\d:\d\d/, 0)"
SHORT_YEAR = 'format_date(date(text, "d.M.yy"), "yyyy-MM-dd")'
STAMP = 'format_date(date(text, "d.M.y H:mm", "d.M.y"), "yyyy-MM-dd HH:mm")'
NINETEEN = '"19" + split(text, "-", 1)'
TURNED = 'join(reverse(parts(text, "/")), "-")'
NUMBER = "match(text, number, 0)"
LINES = r'join(parts(text, "\n"), "; ")'
NAMED_DAY = 'format_date(date(text, "d MMM yy"), "yyyy-MM-dd")'
NAMED_MONTH = 'format_date(date(text, "MMM yy"), "yyyy-MM")'
LONE_MONTH = 'format_date(date(text, "MMM"), "M")'
BAND = (
    'format_duration(hours(round_down(duration_in(duration(text, "h:mm"), "hours"), 20)), "h:mm")'
)
BY_SUFFIX = f'if contains(text, "M") then {MILLIONS} else {GRAMS}'


@pytest.fixture
def judge(tmp_path):
    def judge(source, shown, row, names="text"):
        (path := tmp_path / "a.likeso").write_text(f"transform f({names}) = {source}\n")
        program = likeso.load(path)["f"]
        *shown, row = [each if isinstance(each, tuple) else (each,) for each in [*shown, row]]
        assert None not in map(program.output, [*shown, row])
        objector = Objector(program, [(each, program.output(each)) for each in shown])
        reason = pickle.loads(pickle.dumps(objector)).objection(row, program.output(row))
        batch = objector.objections(
            [shown[0], row], [program.output(shown[0]), program.output(row)]
        )
        assert batch == ({1: reason} if reason else {})
        return reason

    return judge


@pytest.mark.parametrize(
    ("source", "shown", "row", "named"),
    [
        (MILLIONS, ["€7.5M", "€12M"], "€640K", 'unit, "K"'),
        (MILLIONS, ["€7.5M", "€12M"], "€640", 'lacks the "M"'),
        (BY_SUFFIX, ["7.5M", "12K"], "3B", 'unit, "B"'),
        (BY_SUFFIX, ["7.5M", "12K"], "3", 'lacks the "K"'),
        (GRAMS, ["2 kg"], "750 g", 'unit, "g"'),
        (GRAMS, ["2 kg rice"], "750 g flour", 'unit, "g"'),
        (GRAMS, ["2 crates", "7 crates"], "7 bottles", 'lacks the "crates"'),
        (DIGITS, ["18 months"], "3 years", 'unit, "years"'),
        (DIGITS, ["£18"], "€18", 'unit, "€"'),
        (DIGITS, ["£18"], "-£70", "sign"),
        (DIGITS, ["£18"], "£\u221270", "sign"),
        (DIGITS, ["£18"], "(£70)", "sign"),
        (DIGITS, ["18 EUR"], "70- EUR", "sign"),
        (CLOCK, ["07:10 a. m."], "04:45 p. m.", 'unit, "p. m."'),
        (CLOCK, ["2021-02-03T07:10:00+01:00"], "2021-07-03T07:10:00+02:00", '"+02:00"'),
        (CLOCK, ["07:10 EST"], "08:10 PDT", '"PDT"'),
        (CLOCK, ["07:10:00"], "08:10:00 -0700", '"-0700"'),
        (STAMP, ["3.4.2020 14:05", "5.6.2021"], "7.8.2022, at 09:30", "a time of day"),
        (SHORT_YEAR, ["3.4.88", "9.9.75"], "1.2.58", "2058"),
        (NINETEEN, ["May-71", "Jun-66"], "Jan-03", "1903"),
        (TURNED, ["14/05/2019"], "31/06/2019", "no such date"),
        (TURNED, ["14/05/2019"], "05/14/2019", "no such date"),
        ('split(text, " ", -1)', ["Mira Holt"], "Omar Vale ", "a space at an end"),
        ('split(text, " ", -1)', ["Mira Holt"], "Omar\u00a0Vale", "no-break"),
        ('split(text, " ", 1)', ["Mira Holt x"], "Omar  Vale y", "two spaces"),
        ('"10:" + text', ["15"], "75", "no such time"),
        ('replace(text, "_", " ")', ["3_March_2020"], "30_February_2020", "no such date"),
        (CLOCK, ["07:10 GMT"], "08:10 GMT +03:00", '"GMT +03:00"'),
        (STAMP, ["3.4.2020 14:05", "5.6.2021"], "7.8.2022 24:00", "a time of day"),
        (STAMP, ["3.4.2020 14:05", "5.6.2021"], "7.8.2022 16:80", "a time of day"),
        (NUMBER, ["fee £2.40 a day"], "fee £.75 a day", "leading point"),
        (NUMBER, ["2.40"], ".75", "leading point"),
        (LINES, ["red\nblue"], "green\r\npink", "CR LF"),
        (r'replace(text, "\n", " ")', ["red\nblue"], "green\r\npink", "CR LF"),
        (r'replace(text, "\r\n", " ")', ["red\r\nblue"], "green\npink", "has LF"),
        (NAMED_DAY, ["9 Jun 19"], "4 Oct 11:45", '"11" for a year'),
        (NAMED_MONTH, ["Jun 19"], "Oct 22nd", '"22" for a year'),
        (NAMED_MONTH, ["Jun 19"], "Oct 17, 21", '"17" for a year'),
        (LONE_MONTH, ["June"], "sold out", '"out" for a month'),
        ("unaccent(text)", ["Málaga"], "Tromsø", "stroke"),
        ("snake(text)", ["orderDate"], "imageURLs", "plural"),
    ],
)
def test_a_difference_that_touches_the_value_is_named(judge, source, shown, row, named):
    assert named in judge(source, shown, row)


@pytest.mark.parametrize(
    ("source", "shown", "row"),
    [
        (GRAMS, ["2 kg"], "3.5 Kilograms"),
        (GRAMS, ["2 kg"], "-3 kg"),
        (BY_SUFFIX, ["7.5M", "12K"], "300K"),
        (DIGITS, ["18 months", "2 weeks"], "3 years"),
        (DIGITS, ["18 Mill Lane"], "300 S Canal Street"),
        (DIGITS, ["18 days"], "30"),
        (DIGITS, ["room 18"], "hall B-70"),
        (DIGITS, ["18: ok"], "70: took -5 ms"),
        ('split(text, ": ", 1)', ["net: 2 kg"], "net: -750 g"),
        ('split(text, "|", 1)', ["a|Widget 2"], "b|Cable, 3 m (2-pack) 50%"),
        (CLOCK, ["07:10:00Z"], "08:10:00+00:00"),
        (CLOCK, ["07:10:00+01:00", "07:10:00+02:00"], "08:10:00-05:00"),
        (CLOCK, ["07:10-08:00"], "09:00-11:30"),
        ('split(text, "T", 0)', ["2021-02-03T07:10:00+01:00"], "2021-07-03T07:10:00+02:00"),
        (STAMP, ["3.4.2020 14:05", "5.6.2021"], "7.8.2022 00:00"),
        (SHORT_YEAR, ["3.4.88", "9.9.05"], "1.2.14"),
        ('split(text, ",", 0)', ["Mira Holt,x"], " Omar  Vale,y "),
        ('split(text, ",", 1)', ["a,b,c"], "a,,c"),
        ('text + ":00"', ["15"], "75"),
        (TURNED, ["14/05/2019"], "29/02/2020"),
        (TURNED, ["14/55/2019"], "31/06/2019"),
        (BAND, ["27:00"], "12:00"),
        (NUMBER, ["fee 2.40"], "fee Rs.75"),
        ('split(text, " ", 1)', ["fee £2.40"], "fee £.75"),
        ("upper(text)", ["red\nblue"], "green\r\npink"),
        (r'join(parts(text, /\r?\n/), "; ")', ["red\nblue"], "green\r\npink"),
        (NAMED_DAY, ["9 Jun 19"], "4 Oct 21, 11:45"),
        (NAMED_MONTH, ["Jun 19"], "Oct 21 11:45"),
        (LONE_MONTH, ["June"], "May, sold out"),
        (LONE_MONTH, ["dez"], "out"),
        ("unaccent(text)", ["Bodø"], "Tromsø"),
        ("snake(text)", ["orderDate"], "imageURLList"),
        ("substring(text, 0, 10)", ["2019-04-17T08:10:33Z"], "2021-11-02T19:45:07Z"),
        (DIGITS, ["20 to 24 years"], "85 years and over"),
        ('json_value(text, "n")', ['{"n": 2, "at": 31}'], '{"n": 5, "at": -120}'),
        ('split(text, " ", 1)', ["1Z 39V 80D"], "1Z AI7 S7L"),
        ('replace(text, " ", ":")', ["10.0.0.7 22"], "10.0.0.9 80"),
        (r'join(matches(text, /../), ":")', ["A1101140"], "FFA78647"),
        ('remove(text, ",")', ["1,936"], "2,053"),
    ],
)
def test_variety_and_what_the_program_reads_raise_nothing(judge, source, shown, row):
    assert judge(source, shown, row) is None


def test_a_unit_in_a_column_of_its_own_counts(judge):
    assert '"lb"' in judge(GRAMS, [("2", "kg")], ("3", "lb"), "text, unit")
    assert judge(GRAMS, [("2", "M")], ("3", "L"), "text, size") is None


SLIPS = [" ", "  ", "\u00a0", "\0", "-", "$", "(", ")", " kg", "USD", " PST", "٣", *"0123456789"]


def mistyped(text, rng):
    for _ in range(rng.randrange(3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(SLIPS) + text[at + rng.randrange(2) :]
    return text


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (DIGITS, "order_18"),
        (GRAMS, "2 kg"),
        (CLOCK, "07:10:00 EST"),
        (STAMP, "3.4.2020 14:05"),
        (SHORT_YEAR, "3.4.88"),
        (NUMBER, "fee 2.40"),
        (NAMED_MONTH, "Jun 19 1"),
        ("text", "on 28 Feb 2024 at 10:30"),
        ('substring(text, 0, 2) + ":" + substring(text, 2, end)', "1030"),
        ('split(text, " ", -1)', "Ada Lovelace"),
    ],
)
@pytest.mark.parametrize("size", [2, 60])
def test_a_batch_gets_the_objections_of_its_rows(source, shown, size):
    program, rng = likeso.Program(("text",), parse_expression(source)), random.Random(0)
    objector, count = Objector(program, [((shown,), program(shown))]), 0
    for _ in range(600 // size):
        rows = [(mistyped(shown, rng),) for _ in range(size)]
        outputs = list(map(program.output, rows))
        reasons = enumerate(map(objector.objection, rows, outputs))
        alone = {at: reason for at, reason in reasons if reason}
        assert objector.objections(rows, outputs) == alone
        count += len(alone)
    assert count


@pytest.mark.parametrize(
    ("shown", "row", "named"),
    [("5 kg (11 lb)", "12 lb (5 kg)", '"lb"'), ("5 kg", "5 ft10", '"ft"')],
)
def test_a_unit_is_new_beside_the_number_that_is_read(judge, shown, row, named):
    assert named in judge(DIGITS, [shown], row)
