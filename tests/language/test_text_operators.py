"""The edges of the operators for keys, names, lists and decoding."""

import pytest

from likeso.language.parser import parse_expression
from likeso.language.program import Program

CASES = [
    ('value_of(x, "a", " ")', "a= b=2", ""),
    ('value_of(x, "a", " ")', "a = 1 b = 2", "1"),
    ('value_of(x, "id", " ")', "user.id=5 id=7", "7"),
    ('value_of(x, "id", " ")', 'msg="see id=3" id=7', "7"),
    ('value_of(x, "name", ",")', "last name: X, name: Y", "Y"),
    ('value_of(x, "name", ",")', "{'id': 1, 'name': 'A, b'}", "A, b"),
    ('name_part(x, "last")', "Nneka Mba", "Mba"),
    ('name_part(x, "suffix")', "Ana Brix, MBA", "MBA"),
    ('name_part(x, "first")', "de la Mar, Ada", "Ada"),
    ('name_part(x, "first")', "Dr. van Holt", None),
    ('name_part(x, "first")', "Ana Brix, CEO", None),
    ('name_part(x, "first")', "Mr. and Mrs. Lund", None),
    ('join(sort(parts(x, ";")), ";")', "Zoe;Émile;adam", "adam;Émile;Zoe"),
    (
        'join(sort(parts(x, ";")), ";")',
        "1.5 kg;1,000 kg;1.25 kg;200 kg",
        "1.25 kg;1.5 kg;200 kg;1,000 kg",
    ),
    ('join(sort(parts(x, ";")), ";")', "v1.10.0;v1.9.2", "v1.9.2;v1.10.0"),
    ('replace_words(x, {"s": "south"})', "John's s", "John's south"),
    ('decode(x, "width")', "Ａ１ 10² ½", "A1 10² ½"),
    ('decode(x, "html")', "a?x=1&copy=2 &amp; &#233;", "a?x=1&copy=2 & é"),
    ('decode(x, "backslash")', r"\ud83d\ude00 a\tb", "😀 a\tb"),
    ('decode(x, "url")', "%E9", None),
    ("strip_tags(x)", "<p>a<br>b</p><p>c<script>if (1<2) x()</script></p>", "a b c"),
    ("headline(x)", "vitamin a and louis xiv", "Vitamin A and Louis XIV"),
    ('url_part(x, "host")', "localhost:8080/a", "localhost"),
    ('url_parameter(x, "a")', "/?a=%E9", None),
    ('csv_field(x, 1, "\\t")', 'a\t"b\tc"', "b\tc"),
    ('json_value(x, "a")', '{"a": {"b": 1}}', None),
    ('json_value(x, "a")', r'{"a": "cut \ud83c"}', None),
    ('json_value(x, "a")', r'{"a": "\ud83d\ude00", "b": "\ud83c"}', "😀"),
    ("slug(x)", "Wrocław Øst", "wroclaw-ost"),
    ("strip_tags(x)", "<tr><th>Item</th><th>Cost</th></tr>", "Item Cost"),
    ("strip_tags(x)", "One<p>two</p><dt>a</dt><dd>b<BR class='x'>c</dd>", "One two a b c"),
    ("strip_tags(x)", "<p>un<b>tie</b>d</p> <param>x<!-- <p> -->y", "untied xy"),
    ("strip_tags(x)", "<a title=it's>here</a>", "here"),
    *(('name_part(x, "first")', f"Ana Brix, {s}", "Ana") for s in ("MSc", "Ed.D.", "RN, BSN")),
    *(('name_part(x, "first")', f"Ana Brix, {s}", None) for s in ("JD", "P.E.", "DO", "MEng")),
    *(('name_part(x, "first")', text, None) for text in ("ANA AND TOM BRIX", "Brix, Ana, T")),
    *(('name_part(x, "last")', text, None) for text in ("Ana Brix (CFO)", "Dr. Brix, Ana")),
    ('name_part(x, "last")', "Ana t. Brix", "Brix"),
    ('name_part(x, "last")', "Ana (Annie) Brix", "Brix"),
    ('name_part(x, "first")', "Brix, JD", "JD"),
    ('name_part(x, "first")', "van Holt, J.R.", "J.R."),
]


@pytest.mark.parametrize(("source", "text", "wanted"), CASES)
def test_an_operator_gives_what_a_person_would_expect(source, text, wanted):
    assert Program(("x",), parse_expression(source))(text) == wanted
