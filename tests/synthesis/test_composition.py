"""One step is learned on another's result, and so is each kind of thing that real columns need."""

import codecs
import json

import pytest

import likeso
from likeso.language.operators import OPERATORS, registry
from likeso.language.parser import parse_expression
from likeso.language.program import Program
from likeso.synthesis.branching import groups
from likeso.synthesis.exploring import rulebook

PEOPLE = [
    "17;Mara Jo Quill;Oslo",
    "204;Teo Brandvold;Lima",
    "9;Ines Ada Lou Farrow;Graz",
    "88;Kit Ober;Pau",
    "311;Noor El Amin;Fez",
    "5;Bo Sundqvist;Umeå",
    "62;Eli Max Varga;Győr",
    "140;Uma Rao;Pune",
]
LOGS = [
    "id=7 total=19.5 tax=2",
    "total=4 id=81",
    "ref=x9 id=3 tax=1 total=120.25",
    "id=12 subtotal=3 total=8",
    "tax=0 total=77.1 id=5",
    "total=1000 tax=190",
    "id=40 total=6.75",
    "note=ok tax=3 total=15 id=2",
]
TAGS = [
    "oak, elm, oak",
    "yew, ash",
    "pine, fir, box, fir",
    "lime",
    "teak, alder, teak, teak",
    "rowan, beech, aspen",
    "fig, fig",
    "willow, birch, cedar, birch, holly",
]
ADDRESSES = [
    "10.2.33.4",
    "192.168.0.17",
    "8.81.4.250",
    "172.16.254.1",
    "3.3.31.3",
    "203.0.113.9",
    "44.5.6.70",
    "9.100.12.1",
]
URLS = [
    "https://example.org/a/b?q=red%20oak&page=2",
    "http://shop.example.com:8080/?page=11&q=elm",
    "https://example.net/find?faq=no&q=caf%C3%A9",
    "https://a.example.org/x.html?q=1%2B1#top",
    "http://example.com/p?lang=de&q=wei%C3%9F&page=3",
    "https://b.example.net/?q=yew",
    "https://example.org/deep/er/path?sort=up&q=a%2Fb",
    "http://c.example.com/z?q=last%20one&x=1",
]
RECORDS = [
    json.dumps(each)
    for each in (
        {"id": 1, "owner": {"city": "Oslo", "zip": "0150"}, "tags": ["a", "bb"]},
        {"owner": {"zip": "75001", "city": "Paris, 1er"}, "id": 22, "tags": ["ccc"]},
        {"id": 3, "city": "none", "owner": {"city": "São Paulo"}, "tags": ["d", "e", "f"]},
        {"tags": ["gg", "h"], "owner": {"city": 'The "Hague"'}},
        {"id": 5, "owner": {"city": "Lima"}, "tags": ["i"]},
        {"id": 66, "owner": {"name": "x", "city": "Győr"}, "tags": ["j", "kk"]},
    )
]
NAMES = [
    "Odile Farrow",
    "Dr. Piet van der Molen",
    "Amos T. Quill Jr.",
    "Inés de la Vela",
    "Mr Ky Lund III",
    "Ana Maria Brix",
    "Jo Di Santo",
    "Prof. Eva Holm, PhD",
]
STREETS = [
    "4 Oak Street",
    "18 North Elm Avenue",
    "Streeter Road 9",
    "77 Mill Street West",
    "2 Avenue Foch",
    "310 Roadhouse Road",
    "5 Ash Avenue",
    "61 Long Road East",
]
SENTENCES = [
    "the lord of the flies",
    "a tale of two cities",
    "gone with the wind",
    "mcduff and the bear",
    "war and peace",
    "of mice and men",
    "the old man and the sea",
    "life of mcgee",
]
MARKUP = [
    "<p>Salt &amp; pepper</p>",
    "<b>1 &lt; 2</b> always",
    "plain",
    "<a href='x'>caf&eacute;</a> open",
    "Tom&#39;s <i>hat</i>",
    "<li>Ink &amp; wash</li>",
    "x &gt; y<br>",
    "<h1>Top</h1>",
]
CARDS = [
    "4111-2222-3333-9876",
    "5500 1234 0004",
    "340012345678901",
    "6011-99-0042",
    "30569309025904",
    "12 345 678",
]
QUOTED = [
    '1,"King, Ada",x',
    "2,Bo Li,y",
    '33,"Ng, Al, Jr.",z',
    '"4,5",Cy Do,w',
    "6,Eve,v",
    '7,"Fo, Gil",u',
]
LINES = [
    "from 1 Jan 2020 to 5 Feb 2020, paid 9 Mar 2020",
    "booked 12 Apr 2019 for 30 Jun 2019 until 4 Jul 2019",
    "3 May 2021, 8 May 2021, 21 Oct 2022 (late)",
    "on 7 Aug 2018 or 9 Aug 2018 or else 15 Dec 2018",
    "2 Feb 2023 - 3 Mar 2023 - 28 Nov 2024",
    "sent 19 Sep 2017; seen 20 Sep 2017; gone 1 Jan 2018",
]
DAYS = [
    "2024-03-15",
    "2023-11-22",
    "2020-05-11",
    "2021-01-31",
    "2019-07-04",
    "2022-10-08",
    "2025-02-18",
]

PROGRAMS = [
    (PEOPLE, 'join([substring(w, 0, 1) for w in parts(split(text, ";", 1), " ")], "")'),
    (PEOPLE, 'snake(split(text, ";", 1))'),
    (PEOPLE, 'replace(split(text, ";", 1), " ", "_") + "@" + lower(split(text, ";", 2))'),
    (PEOPLE, 'if contains_at_least(split(text, ";", 1), " ", 2) then "long" else "short"'),
    (PEOPLE, 'format_number(length(split(text, ";", 1)), "0")'),
    (PEOPLE, 'truncate(text, 18, "...")'),
    (LOGS, 'value_of(text, "total", " ")'),
    (LOGS, 'format_number(number(value_of(text, "total", " ")), "0.00")'),
    (LOGS, 'value_of(text, "tax", " ") or ""'),
    (TAGS, 'format_number(count(parts(text, ",")), "0")'),
    (TAGS, 'join(sort(unique(parts(text, ", "))), "/")'),
    (TAGS, 'join(parts(text, ", "), ", ", " and ")'),
    (TAGS, 'join(["#" + upper(tag) for tag in parts(text, ", ")], " ")'),
    (TAGS, 'item(sort(parts(text, ", ")), 0)'),
    (ADDRESSES, 'join([pad_left(n, 3, "0") for n in parts(text, ".")], ".")'),
    (ADDRESSES, 'join(reverse(parts(text, ".")), ".") + ".in-addr.arpa"'),
    (URLS, 'url_parameter(text, "q")'),
    (URLS, 'url_part(text, "host")'),
    (URLS, 'replace(replace(text, "/", "|"), "=", ":")'),
    (RECORDS, 'json_value(text, "owner.city")'),
    (RECORDS, 'join(json_values(text, "tags[*]"), "; ")'),
    (NAMES, 'name_part(text, "last") + ", " + name_part(text, "first")'),
    (STREETS, 'replace_words(text, {"Street": "St", "Avenue": "Ave", "Road": "Rd"})'),
    (STREETS, 'replace_each(text, digits, [pad_left(n, 4, "0") for n in matches(text, digits)])'),
    (STREETS, 'join(drop(parts(text, " "), digits), " ")'),
    (SENTENCES, "headline(text)"),
    (MARKUP, 'decode(strip_tags(text), "html")'),
    (CARDS, r'replace(text, /\d(?=(?:\D*\d){4})/, "*")'),
    (QUOTED, "csv_field(text, 1)"),
    (LINES, r'format_date(date(match(text, /\d+ \w{3} \d{4}/, 2), "d MMM y"), "yyyy-MM-dd")'),
    (DAYS, 'substring(format_date(date(text, "y-M-d"), "EEE"), 0, 2)'),
]


def corrected(rows, wanted):
    """Adds the first wrong row until none is left, and always leaves one row unlabelled."""
    examples = [next((row, wanted(*row)) for row in rows if wanted(*row))]
    while len(examples) < len(rows):
        best = likeso.learn(examples, rows).best
        assert best, examples
        wrong = [row for row in rows if (best(*row) or "") != (wanted(*row) or "")]
        if not wrong:
            return best
        examples.append((wrong[0], wanted(*wrong[0])))
    pytest.fail(f"it took every row, and got {best}")


@pytest.mark.parametrize(("texts", "source"), PROGRAMS, ids=[source for _, source in PROGRAMS])
def test_a_program_is_learned_and_not_memorised(texts, source):
    best = corrected([(text,) for text in texts], Program(("text",), parse_expression(source)))
    assert len(str(best)) < 2 * len(source) + 30, str(best)


COLUMNS = [
    ("Ada", "B", "King"),
    ("Bo", "", "Li"),
    ("Cy", "NA", "Dunn"),
    ("Di", "Eve", "Fox"),
    ("", "", "Gray"),
    ("Hal", "NA", "Ives"),
    ("Jo", "K", "Lund"),
    ("Mo", "", "Nye"),
]
INSIDE = [
    ("red oak table", "oak"),
    ("old pine box", "old"),
    ("a tin cup", "cup"),
    ("big elm desk top", "desk"),
    ("new fir shelf", "fir"),
    ("wide ash door", "wide"),
]


@pytest.mark.parametrize(
    ("rows", "source"),
    [
        (COLUMNS, 'join(drop([a, b, c], /^NA$/), " ")'),
        (COLUMNS, 'c + (if is_blank(b) then "" else " (" + b + ")")'),
        (INSIDE, 'replace(a, b, "_")'),
    ],
)
def test_across_columns(rows, source):
    names = ("a", "b", "c")[: len(rows[0])]
    corrected(rows, Program(names, parse_expression(source)))


def test_a_label_is_preferred_to_a_count_of_delimiters():
    rows = ["a=1;b=22;size=5;c=9", "a=3;b=4;size=61;c=7", "a=8;b=15;size=2;c=3"]
    best = likeso.learn([(rows[0], "5"), (rows[1], "61")], rows).best
    assert best("size=40;a=1") == "40"


def test_a_loop_is_preferred_to_its_unrolling():
    best = likeso.learn([("ab cd ef", "<ab> <cd> <ef>"), ("g hi jk", "<g> <hi> <jk>")]).best
    assert best("p q r s t") == "<p> <q> <r> <s> <t>"


def test_a_table_for_a_prefix_is_joined_to_the_rest():
    examples = [
        ("n-17", "North #17"),
        ("s-402", "South #402"),
        ("w-5", "West #5"),
        ("n-88", "North #88"),
    ]
    assert likeso.learn(examples, ["s-1", "w-23", "n-9"]).best("w-77") == "West #77"


@pytest.mark.parametrize(
    "examples",
    [
        [("apple", "52"), ("melon", "17"), ("grape", "69")],
        [("4417", "73"), ("9021", "18"), ("1350", "96"), ("6284", "41")],
    ],
)
def test_a_coincidence_ranks_below_no_program(examples):
    assert likeso.learn(examples, ["lemon", "7702", "3318"]).best is None


def test_a_column_to_compute_from_is_found_among_many():
    row = ("ash", "birch", "cedar", "dogwood", "elder", "fir", "hazel", "2020-03-05")
    assert likeso.learn([(row, "Thursday")]).best(*row[:-1], "2021-01-04") == "Monday"


def test_a_blank_column_is_no_pattern():
    examples = [((a, b), a.replace(b, "***")) for a, b in INSIDE[:4]]
    assert likeso.learn(examples).best("abc", "") == "abc"


def test_an_empty_list_among_the_examples_is_no_crash():
    examples = [("a1 b2 c3", "[#1;#2;#3]"), ("x7 y8", "[#7;#8]"), ("xyz", "[]")]
    result = likeso.learn(examples, ["k4"])
    assert result.best is None or result.best("xyz") == "[]"


def test_a_cap_on_branches_is_not_silent(monkeypatch):
    examples = [("a-b", "b"), ("cc-dd", "dd"), ("12 kg", "[12]"), ("7 g", "[7]")]
    assert likeso.learn(examples).complete
    monkeypatch.setattr(groups, "MOST_GROUPS", 1)
    assert not likeso.learn(examples).complete


@pytest.fixture
def new_operator():
    """Nothing but a meaning, and no training."""

    @registry.operator("{text} with its letters rotated")
    def rotate(text: str) -> str:
        return codecs.encode(text, "rot13")

    caches = [each for each in vars(rulebook).values() if hasattr(each, "cache_clear")]
    for each in caches:
        each.cache_clear()
    yield
    del OPERATORS["rotate"]
    for each in caches:
        each.cache_clear()


@pytest.mark.usefixtures("new_operator")
@pytest.mark.parametrize(
    ("texts", "source"),
    [
        (PEOPLE, 'rotate(split(text, ";", 1))'),
        (TAGS, 'join([rotate(tag) for tag in parts(text, ", ")], ", ")'),
    ],
)
def test_a_new_operator_is_learned_on_a_field_and_in_a_loop(texts, source):
    hidden = Program(("text",), parse_expression(source))
    best = likeso.learn([(text, hidden(text)) for text in texts[:4]], texts).best
    assert "rotate(" in str(best)
    assert list(map(best, texts)) == list(map(hidden, texts))
