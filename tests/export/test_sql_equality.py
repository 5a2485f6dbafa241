"""On real engines, the SQL gives what likeso does, except on text that a caveat names."""

import os
from datetime import datetime, timedelta
from itertools import product
from random import Random

import pytest
import regex
from tests.export.comparing import compare
from tests.language import programs as random_programs

from likeso.language import tree
from likeso.language.checker import check
from likeso.language.operators import CLASSES, OPERATORS, patterns
from likeso.language.operators.numbers.numerals import NOTATIONS
from likeso.language.operators.text.names import NAME_PARTS
from likeso.language.operators.time.calendar import FIELDS, Moment
from likeso.language.operators.time.writing import format_date
from likeso.language.parser import parse_expression
from likeso.language.printer import show
from likeso.language.program import Program
from likeso.language.sql import caveats
from likeso.language.sql.forms import FORMS

# For a wider search: LIKESO_SEED=7 pytest tests/export
SEED = int(os.environ.get("LIKESO_SEED", 0))


def programs(sources):
    found = [Program(("x", "y"), parse_expression(source)) for source in sources]
    assert [str(each) for each in found if check(each.body, each.parameters)] == []
    return found


def paired(rng, texts):
    texts = [*dict.fromkeys(texts), None]
    return [(text, rng.choice(texts)) for text in texts]


def mixed(rng, scraps, count, longest):
    return ["".join(rng.choices(scraps, k=rng.randint(0, longest))) for _ in range(count)]


def holds(counts, *, refused=0.0, excused=0.03):
    """The caveats and refusals must not be what makes a test pass."""
    assert counts["refused"] <= refused * (counts["refused"] + counts["exported"]), counts
    assert counts["excused"] <= excused * counts["equal"] and counts["equal"] > 300, counts


SCRAPS = [
    *(
        "a",
        "b",
        "aa",
        "Ab",
        "ABC",
        "é",
        "Ж",
        "жук",
        "日本",
        "😀",
        "1",
        "23",
        "1,234",
        "5.6",
        "7,8901",
    ),
    *(
        " ",
        " ",
        " ",
        "  ",
        "\t",
        "\n",
        "\u00a0",
        ",",
        ",",
        ", ",
        "-",
        "_",
        ".",
        "'",
        "’",
        "$",
        "\\",
    ),
    *("o'neill", "straße", "x@y.org", "%", "(", ")", '"', "−", "PDFFile"),
]
PATTERNS = [*CLASSES, '","', '", "', '"aa"', '"é"', '"\\\\"', r"/[,_]+/", r"/\d{2}|b/", "/(?i)ab/"]
PATTERNS += [r"/(?<= )\d+/", r"/\p{L}(?=,)/"]
TAKING = [
    *("split(x, P, N)", "match(x, P, N)", "fields(x, P, N, N)", 'replace(x, P, "$1\\\\0")'),
    *("substring(x, before(P, N), end)", "substring(x, 0, after(P, N))", "remove(x, P)"),
    *("substring(x, after(P, N), before(P, N))", "substring(x, N, before(P, N))"),
    *("substring(x, N, N)", "substring(x, N, end)", "replace(x, P, y)", "item(parts(x, P), N)"),
    *('join(reverse(matches(x, P)), "|", " & ")', 'join(keep(parts(x, " "), P), y)'),
    *('join(unique(drop(parts(x, " "), P)), "|")', "replace_each(x, P, matches(y, P))"),
    *(f'if {name}(x, P) then "y" else "n"' for name in ("is", "contains", "starts_with")),
    *('if ends_with(x, P) then "y" else "n"', 'if contains_at_least(x, P, 2) then "y" else y'),
]
REWRITING = [
    *(f"{name}(x)" for name in ("upper", "lower", "title", "capitalize", "swap_case", "snake")),
    *(f"{name}(x)" for name in ("camel", "trim", "squeeze", "unaccent", "slug")),
    *('join(words(x), "|")', 'pad_left(x, 5, "0")', 'pad_right(x, 4, "\'")', "remove(x, y)"),
    *('truncate(x, 3, "…", 1)', "truncate(x, 2)", 'format_number(length(x), "0")'),
    *('format_number(count(parts(x, ",")), "00")', 'if ends_with(x, y) then "y" else "n"'),
    'lookup(x, {"a": "1", "": "2", "b": null}) or "none"',
    'join([lookup(x, {"a": "1", "b": null}), y], "-") or "failed"',
    'replace_words(x, {"a": "b", "b": "a", "ABC.": "!", "1,234": null})',
    'join([substring(w, 0, 2) for w in parts(x, " ")], "") or "short"',
    'if is_blank(split(x, ",", 1)) then "blank" else y',
    'let a = split(x, " ", 1) in if is_blank(y) then "none" else a',
    'join(sort(parts(x + y, /[, ]/)), "|")',
    'join([x, split(y, ",", 1) or null, null], "/")',
    *("group(x, /(\\d+),(\\d)/, 2)", 'between(x, "(", ")", 0)', 'between(x, "\'", "\'", -1)'),
]


def test_text(engine):
    rng = Random(SEED)

    def filled(source):
        source = rng.choice(PATTERNS).join(regex.split(r"\bP\b", source))
        return regex.sub(r"\bN\b", lambda _: str(rng.choice([0, 0, 1, 2, -1, -1, -2])), source)

    sources = [filled(each) for each in TAKING * (5 if engine.dialect == "spark" else 12)]
    rows = paired(rng, ["", "a", "b", "(a(b)c)", *mixed(rng, SCRAPS, 120, 9)])
    holds(compare(engine, programs(sources), rows), refused=0.08)
    holds(compare(engine, programs(REWRITING), rows))


def random_regex(rng, depth=2):
    def atom():
        if depth and rng.random() < 0.25:
            return f"{rng.choice(['(', '(?:', '(?i:'])}{random_regex(rng, depth - 1)})"
        return rng.choice([*"aab1.-é ", "[ab]", "[^a]", r"[\d-]", r"\d", r"\w", r"\S", r"\p{Lu}"])

    def piece():
        if rng.random() < 0.08:
            return rng.choice(["^", "$", r"\b", "(?=a)", "(?=-)", "(?<= )", "(?<!b)"])
        return atom() + rng.choice(["", "", "", "+", "*", "?", "{2}", "{1,2}", "+?", "++"])

    options = rng.choice([1, 1, 1, 2])
    return "|".join("".join(piece() for _ in range(rng.randint(1, 3))) for _ in range(options))


def test_regexes(engine):
    rng = Random(SEED)
    uses = ['join(matches(x, {}), "|")', "split(x, {}, -1)", "remove(x, {})", "group(x, {}, 1)"]
    uses += ["substring(x, before({0}, 0), after({0}, -1))", 'if is(x, {}) then "y" else "n"']
    count = 100 if engine.dialect == "spark" else 400
    sources = [rng.choice(uses).format(show(tree.Regex(random_regex(rng)))) for _ in range(count)]
    rows = paired(rng, mixed(rng, "aaabbA1- é", 80, 7))
    holds(compare(engine, programs(sources), rows), refused=0.5)


def test_structured_text(engine):
    rng = Random(SEED)
    urls = product(
        ["https://", "", "FTP://ann:pw@", "//"],
        ["Example.org", "a.b.c:8080"],
        ["", "/", "/a%20b/c.html"],
        ["", "?q=a+b%C3%A9&n=", "?qq=1&q#top"],
    )
    texts = [*map("".join, urls), "mailto:a@b.c", "plain words", "a &amp;lt; b &gt;&nbsp;*~/"]
    texts += ['{"a": {"b": [1, "x\\"y", null, true, {}]}}', '{"a": "z"}', "[1]", '{"a": ']
    texts += ['a, "b,""c""",,d', "<p class='a>b'>1 < 2</p><!-- <b> -->", "e\u0301"]
    texts += mixed(rng, ["q=", "q: ", "aq=", '"a b"', "'c'", " ", ";", "d", ","], 40, 6)
    parts = ("scheme", "user", "host", "port", "path", "query", "fragment")
    sources = [f'url_part(x, "{part}")' for part in parts]
    sources += [f'join([json_value(x, "a.b[{n}]"), "!"], "")' for n in range(6)]
    sources += [f'encode(x, "{scheme}")' for scheme in ("html", "url", "path", "form")]
    sources += [f'decode(x, "{scheme}")' for scheme in ("html", "url", "form", "width")]
    sources += ['url_parameter(x, "q")', 'value_of(x, "q", "; ")', 'value_of(x, "q")']
    texts += [
        "%E2%82%AC 5%F0%9F%98%80",
        "%C3",
        "Br&uuml;no &#233;&#x1F600;&#146; R&D &",
        "%ED%A0%80",
    ]
    texts += [form.format("a b" * 3000) for form in ('q="{}"', '"{}",', "(<p {0}><!--{0}-->)")]
    texts += ["<p>a</p><p>b<BR/>c<br>d</p><script>1<2</script>", 'a="x q=1" last q=2 q=3']
    texts += ["<th>a</th><th>b</th>", "a<p>b</p> c<br class='x'>d<hr/>", "<a b=c'd>e", "<dd>"]
    texts += [r'{"a": {"b": ["\ud83c"]}}']
    sources.append('between(x, "(", ")", 0)')
    texts += [
        '{"a": {"b": [1, "x", null, false]}}',
        '{"a": {"b": []}}',
        '[{"k": "a"}, 2, {"k": 3}]',
    ]
    sources += [f'join(json_values(x, "{path}"), "+")' for path in ("a.b[*]", "[*].k", "a[*]")]
    sources += ["csv_field(x, 1)", "csv_field(x, -1)", "strip_tags(x)", "compose(x)"]
    holds(compare(engine, programs(sources), paired(rng, texts)), refused=0.45)


def test_names(engine):
    rng = Random(SEED)
    words = ["Ada", "Ada", "King", "É.", "van", "DE", "o", "Dr.", "prof", "Jr.", "III", "Mar,", ""]
    words += ["and", "MBA", "ACME", "AND", "JD", "P.E.", "MSc", "(CFO)", "j.", "af", "King,"]
    texts = [" ".join(rng.choices(words, k=rng.randint(1, 5))) for _ in range(200)]
    sources = [f'name_part(x, "{part}")' for part in NAME_PARTS]
    holds(compare(engine, programs(sources), paired(rng, [*texts, "ada van mar", "ada b king"])))


FORMATS = [
    "0",
    "0.00",
    "#,##0.0",
    "0.*",
    "0.~",
    "000.0#",
    "$0.##;(0.##)",
    "??0.??",
    "0%",
    "0;-0;nil",
]
ARITHMETIC = [
    *("V", "abs(V)", "add(V, 0.25)", "subtract(V, W)", "multiply(V, 2.54)", "multiply(V, W)"),
    *("divide(V, 8)", "round(V, 0.1)", "round(V, 5)", "round(V, 10, 1)", "round_down(V, 0.25)"),
    *("round_up(V, 10, 9)", "round_away(V, 2)", "round_toward_zero(V, 0.5)", "round(V, 100)"),
    *("significant(V, 1)", "significant(V, 4)"),
    *("if is_above(V, W) then V else 1", "if is_equal(V, 12) then 0.5 else V or 7"),
    "if is_at_least(V, 12) then 1 else 2",
]
QUOTIENTS = ["divide(V, W)", "divide(V, 3)", 'convert(V, "km", "mi")', 'convert(V, "°F", "°C")']
READERS = ['number(x, ",")', 'quantity(x, "", ",")', *(f'quantity(x, "{unit}")' for unit in "$%K")]
READERS += [f'quantity(x, "{unit}")' for unit in ("g", "in", "°C", "MB", "kW", "item")]


def test_numbers(engine):
    rng = Random(SEED)
    digits = [
        "0",
        "7",
        "12",
        "12.5",
        "0.125",
        "031.50",
        "1,234.5",
        "1.234,5",
        ".5",
        "32.9",
        "1 000",
    ]
    digits += ["12,34", "2.675", "1e3", "99.995", "15", "12,34,567", "0.004"]
    forms = [
        "{}",
        "{}",
        "-{}",
        "+{}",
        "${}",
        "-€ {}",
        "({})",
        "{}-",
        "USD {}",
        "$({})",
        "{}%",
        "{}K",
    ]
    forms += ["{} m", "${} m", "{} Million", "{} kg", "-{}lbs.", "{} ft", "{}°F", "{} °C", "{} GB"]
    forms += [
        "{} MW",
        "{} mW",
        "{} items",
        "Rs.{}",
        "a-{}",
        "x -{} y",
        "{} to {}",
        " {}\u00a0",
        "{}.",
    ]
    texts = [*digits, "", "n/a", "#DIV/0!"]
    texts += [form.replace("{}", rng.choice(digits)) for form in forms * 5]
    sources = [f'format_number(number(x), "{each}")' for each in FORMATS]
    sources += ['format_number(quantity(x), "#,##*,##0.0~", ",", ". ")']
    sources += [f'format_number(significant(number(x), {n}), "0.~")' for n in (2, 3)]
    sources += ['format_scaled(number(x), 10, "0.0", "0.0 da", "0 h")']
    sources += ["""format_compound(number(x), 6, "0a", "0'", "00.0")"""]
    for name in "total", "average", "smallest", "largest":
        sources.append(f'format_number({name}(parts(x + ";" + y, ";")), "0.000")')
    for each in ARITHMETIC + QUOTIENTS + READERS:
        format = rng.choice(FORMATS[:4] if each in ARITHMETIC else FORMATS[:3])
        reader = rng.choice(["number", "quantity"])
        value = regex.sub(r"\b[VW]\b", lambda m, r=reader: f"{r}({'xy'[m[0] == 'W']})", each)
        sources.append(f'format_number({value}, "{format}")')
    holds(compare(engine, programs(sources), paired(rng, texts)), excused=0.05)


def test_rarer_spellings(engine):
    """No caveat may excuse these."""
    spellings = {
        "°": ["40.5 S", "40.5°W", "12 N", "-3 S", "30 s"],
        "": ["CHF 25.-", "25.– CHF", "25-", "3 Millions"],
        "cm": ["5”", "6’", "2 Metres", "3 inches", "4 µm"],
        "°C": ["72ºF", "5 degrees Celsius"],
        "mg": ["5 µg"],
        "Mbps": ["8 Mb/s", "8 MBps", "8 mbps", "8 MBPS", "8 kB/s"],
        "MB": ["8 Gb", "8 Tb", "8 gb", "8 GB"],
        "MiB": ["8 Gb", "8 GB"],
        "kcal": ["90 Calories", "90 calories", "90 cal", "90 Cal"],
    }
    cases = {f'format_number(quantity(x, "{u}"), "0.000")': each for u, each in spellings.items()}
    zoned = 'format_date(in_zone(date(x, "H:mm z"), "UTC"), "H:mm")'
    cases[zoned] = ["9:00 GMT +03:00", "9:00 GMT -0400", "9:00 UTC–7", "9:00 UTC + 1", "9:00 UTC"]
    cases['format_duration(hours(divide(number(x), 60)), "h:mm")'] = ["20", "50", "7"]
    cases["slug(x)"] = ["Wrocław Øst"]
    cases["strip_tags(x)"] = ["<th>a</th><th>b</th>", "<a b='c>d'>e<br/>f", "<a b=c'd>e", "<dd>"]
    for source, texts in cases.items():
        counts = compare(engine, programs([source]), [(text, None) for text in texts])
        assert counts["exported"] and not counts["excused"], source


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ('format_date(date(x, "d/M/y"), "d")', "31/6/2021 2/7/2021"),
        ('format_date(date(x, "d MMM y"), "M")', "9 Okt 2021"),
        ('format_date(date(x, "H:mm z"), "xxx")', "9:00 UTC+9.5"),
        ('format_number(quantity(x), "0")', "3,400 NOK"),
        ('format_number(number(x), "0")', "NOK (3,400)"),
        ('join(sort(parts(x, ";")), ";")', "7;-2;3"),
    ],
)
def test_a_caveat_finds_what_it_names(engine, source, text):
    compare(engine, programs([source]), [(text, None)])


def test_the_caveat_on_clusters_finds_what_likeso_joins():
    assert caveats.CLUSTERS.finds == patterns._JOINER.pattern


def test_numerals(engine):
    rng = Random(SEED)
    counts = [0, 1, 2, 3, 11, 12, 113, 21, 3999, 4000, 2**40, *rng.sample(range(4000), 20)]
    texts = [
        "",
        "-5",
        "-255",
        "2.5",
        "1st ",
        "11st",
        "2ND",
        "0x1F",
        "-#ff",
        "U+41",
        "0b101",
        "IIII",
    ]
    texts += ["mcmxciv", " XL", "IC", "0b", "1e30", *map(str, counts)]
    sources = []
    for notation in "binary", "hex", "ordinal", "roman":
        texts += [NOTATIONS[notation].write(each) for each in counts[1:] if each < 4000]
        sources += [f'format_numeral(number(x), "{notation}", {width})' for width in (0, 6)]
        sources.append(f'format_number(numeral(x, "{notation}"), "0.*")')
    holds(compare(engine, programs(sources), paired(rng, texts)))


def test_dates_in_digits(engine):
    """DuckDB reads these with `try_strptime`, which by itself takes more than likeso does."""
    rng = Random(SEED)
    fields = {
        "d": ["3", "03", "3rd", "2ND", "29", "31", "0"],
        "M": ["2", "02", "12", "12", "13"],
        "y": ["68", "69", "00", "0000", "0024", "2024", "2023", "9999"],
    }
    formats = ["d/M/yyyy", "MM/dd/yy", "yyyy-MM-dd", "dd.MM.y", "yy-M-d", "d-M-yy", "y.d.M"]
    texts = ["epoch", "infinity"]
    for format in formats * 180:
        written = regex.sub(r"\w+", lambda field: rng.choice(fields[field[0][0]]), format)
        texts.append(rng.choice(["{}", "{}", " {} ", "on {}.", "{}T10", "-{}"]).format(written))
    sources = [f'format_date(date(x, "{each}"), "yyyy-MM-dd")' for each in formats]
    holds(compare(engine, programs(sources), paired(rng, texts)), excused=0)


DATES = [
    *("y-M-d", "d/M/yy", "MMM d, y", "d MMMM y h:mm a", "yyyyMMdd", "Mddyyyy", "H:mm", "h:mma"),
    *(
        "y D",
        "EEE, d MMM y HH:mm:ss xx",
        "y-MM-dd'T'HH:mm:ss.SSSXXX",
        "'Q'Q y",
        "MMM yy",
        "do MMM",
        "ha",
    ),
]
DAY = 'date(x, "y-M-d H:mm:ss", "y-M-d")'
ZONED = f'date(x, "{DATES[9]}", "y-M-d H:mm:ss")'
SHIFTS = [
    *(f"add({DAY}, {each})" for each in ("days(1)", "minutes(-90)", "hours(length(y))")),
    *(f"{name}({DAY}, minutes(90))" for name in ("round", "round_down", "round_up")),
    *(f"round_down({DAY}, days(7), hours(6))", f"add_months({DAY}, 1)", f"add_months({DAY}, -12)"),
    *(f'start_of({DAY}, "{each}")' for each in ("week", "quarter")),
    *(f'end_of({DAY}, "{each}")' for each in ("week", "month")),
    *('century(date(x, "d/M/yy", "y-M-d"), 1930)', f'in_zone({ZONED}, "-03:30", "CET")'),
    *(f'in_zone({ZONED}, "Europe/Paris")', f'in_zone({DAY}, "UTC", "America/New_York")'),
    *(f'from_timestamp(number(x), "{each}")' for each in ("seconds", "spreadsheet", "julian")),
]
OTHER_DAY = DAY.replace("x", "y", 1)
SPAN = f"time_between({DAY}, {OTHER_DAY})"
COUNTS = [
    *(f"timestamp({ZONED})", f'timestamp({DAY}, "spreadsheet")', f'duration_in({SPAN}, "days")'),
    *(f"months_between({DAY}, {OTHER_DAY})", f"years_between({DAY}, {OTHER_DAY})"),
    'duration_in(time_between(date(x, "H:mm"), date(y, "H:mm")), "minutes")',
]


def test_dates(engine):
    rng = Random(SEED)
    texts = ["2023-02-29", "2024-02-29", "0000-01-01", "0001-01-01", "9999-12-31", "2024-13-01"]
    texts += ["1/2/3/4", "24:00", "5:07 PM", "5:07p", "13:30 am", "Sept. 3rd, 2021", "2023 366"]
    texts += [
        "1700000000",
        "2460000.25",
        "5:10pm",
        "45325.75",
        "0.5",
        "-5",
        "99999999999999",
        "2024-01-31",
        "",
    ]
    for format in [*DATES, "y-M-d H:mm:ss", "y-M-d H:mm:ss", "y-M-d"] * 6:
        when = datetime(1971, 1, 1) + timedelta(milliseconds=rng.randrange(2 * 10**12))
        zone = datetime.strptime(rng.choice(["+0000", "+0530", "-0800"]), "%z").tzinfo
        written = format_date(Moment(when, "yMdz", zone), format)
        texts.append(rng.choice(["{}", "{}", "on {}.", "1{}", "{}x"]).format(written))
    whole = "'at' yyyy-MM-dd HH:mm:ss"
    sources = [
        f'let d = date(x, "{each}") in format_date(d, "{whole}") or format_date(d, "M Hmm")'
        for each in DATES[:4]
    ]
    sources += [f'format_date(date(x, "{each}"), "{each}")' for each in DATES]
    written = [each for each in FIELDS if each != "z"]
    for language, at in product(["en", "de"], range(0, len(written), 10)):
        format = " ".join(written[at : at + 10])
        sources.append(f'format_date(date(x, "{DATES[10]}"), "{format}", "{language}")')
    sources += [f'format_date({each}, "{whole}")' for each in SHIFTS]
    sources += [f'format_date(in_zone({ZONED}, "Europe/Paris"), "H xxx")']
    sources += ['format_date(date(x, "y-M-d", "MMM yy", "H:mm"), "yyyy-MM")']
    sources += ['if is_above(date(x, "y-M-d", "do MMM"), date("2001-06", "y-M")) then "+" else "-"']
    sources += [f'format_number({each}, "0.000")' for each in COUNTS]
    for each in '"h:mm:ss"', "\"[d 'day(s)'], [h'h'] [m'm']\", \"up\"", '"[h:]m:ss.S", "nearest"':
        sources.append(f"format_duration({SPAN}, {each})")
    sources.append(f"format_duration({SPAN}, \"[w'w'] [d'd'] [h]\")")
    for unit in "milliseconds", "seconds", "minutes", "days":
        sources.append(f'format_duration({unit}(number(x)), "m:ss.SSS")')
    sources += [f'format_duration(duration(x, "{each}"), "m:ss.S")' for each in ("m:ss", "h:mm")]
    texts += ["1h 30m", "2 Days, 3 hrs and 4.5 s", "PT1H5S", "P1DT2M", "1:02:03.5", "5ms", "3m 1h"]
    days = [text for text in texts if regex.match(r"\d{4}-\d+-\d+", text)]
    rows = paired(rng, texts) + paired(rng, days)
    holds(compare(engine, programs(sources), rows), refused=0.02)


def test_random_programs(engine):
    """Their parts are `null`, fail, and are named and chosen, in every place that types allow."""
    rng = Random(SEED)
    found = []
    while len(found) < (120 if engine.dialect == "spark" else 500):
        names, body = random_programs.program(rng, rng.randint(1, 4))
        for name, column in zip(names, "xyx", strict=False):
            body = tree.Let(name, tree.Name(f"{column}0"), body)
        if not check(body, ("x0", "y0")):
            found.append(Program(("x0", "y0"), body))
    rows = paired(rng, (text for text in random_programs.TEXTS if "\0" not in text))
    holds(compare(engine, found, rows), refused=0.4, excused=0.05)


def test_each_operator_that_has_sql_is_tried_here():
    with open(__file__, encoding="utf-8") as file:
        words = set(regex.findall(r"\w+", file.read()))
    assert {name for name, each in OPERATORS.items() if each.function in FORMS} - words == set()


@pytest.mark.parametrize("source", ['split(x, ",", 1)', 'format_number(number(x), "0")'])
def test_a_wrong_value_is_noticed(engine, source):
    lying = engine._replace(query=lambda sql: [("wrong",) for _ in engine.query(sql)])
    with pytest.raises(AssertionError, match="wrong"):
        compare(lying, programs([source]), [("1,2", None)])
