from contextlib import nullcontext
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from likeso.analysis.assists import columns, completion, highlighting, names, summary
from likeso.analysis.assists.edits import applied
from likeso.analysis.assists.hover import hover
from likeso.analysis.assists.markup import Markdown
from likeso.analysis.assists.table_moves import followed
from likeso.errors import LikesoError
from likeso.language.parser import parse

NAMES = """\
@example "Ada", "Lovelace" -> "A. Lovelace"
@input "Alan", "Turing"
@input "", "Noether"
transform short(first, last) = substring(first, 0, 1) + ". " + match(last, letters, 0)
"""


@pytest.fixture
def hovered(at_cursor):
    def hovered(text):
        analysis, at = at_cursor(text)
        found = hover(*analysis.at(at), at, Markdown())
        return found and found.text

    return hovered


@pytest.mark.parametrize(
    ("cursor", "shown"),
    [
        ("@exa|mple", '"A"  # the first character of first, from first: [A]da'),
        ("sub|string", "substring(text: text, start: position, stop: position) -> text"),
        ("let|ters", "The class `letters`"),
        ("sh|ort", "the first run of letters in last"),
        ("Tur|ing", '`"A. Turing"`'),
        ("Noe|ther", "The program gives no value"),
    ],
)
def test_hover(cursor, shown, hovered):
    assert shown in hovered(NAMES.replace(cursor.replace("|", ""), cursor))


def test_hover_on_an_ambiguity_has_both_programs_and_outputs(hovered):
    text = '@example "03/03/2024" -> "2024|-03-03"\n@input "04/11/2024"\ntransform f(x) = ?'
    lines = [line for line in hovered(text).splitlines() if line.startswith("format_date(")]
    assert {line.split("  ")[1] for line in lines} == {'-> "2024-11-04"', '-> "2024-04-11"'}


def test_hover_on_several_doubts_is_short(hovered):
    text = '@example "A_24_123" -> "1|23"\n@example "A_23_535" -> "535"\ntransform f(x) = ?'
    shown = [line for line in hovered(text).splitlines() if line and not line.startswith("```")]
    assert len(shown) == 3 * sum("Two programs" in line for line in shown) > 3


def test_a_users_text_never_becomes_markup(analyse):
    evil = "``` [a](command:b) <img src=c> ![d](e) **f** <f@example.org> \\n\\n```\\n# g `"
    analysis = analyse(
        f'@example "{evil}_1" -> "{evil}1"\n@input "{evil}_22"\n@input "{evil}"\n'
        f'transform `[h](i)`(`<b>`) = "{evil}" + split(`<b>`, "_", 1)\n\n'
        f'@example "{evil}_1" -> "{evil}"\ntransform g(`\\`[j](k)`) = ?'
    )
    offsets = (at for at in range(len(analysis.document.text)) if analysis.at(at))
    shown = {found.text for at in offsets if (found := hover(*analysis.at(at), at, Markdown()))}
    assert len(shown) >= 5
    for markdown in shown:
        html = MarkdownIt().render(markdown)
        assert not any(tag in html for tag in ("<a ", "<img", "<b>", "<h1", "<strong>f"))


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted", "replaced"),
    [
        ("@ex|", "@example", "split", "@ex"),
        ("transform f(x) = x\n\n|", "transform", "split", ""),
        ("transform f(x) = x\n@|", "@input", "split", "@"),
        ('@example "a" -> "b"\n|\ntransform f(x) = x', "@input", "split", ""),
        ('@example "a" -> "b"\ntra|', "transform", "split", "tra"),
        ("transform f(`a b`) = sp|", "split", "@example", "sp"),
        ("transform f(`a b`) =\n    upper(|", "`a b`", "@example", ""),
        ("transform f(`a b`) = upper(`a|", "`a b`", "@example", "`a"),
        ("transform f(x) = let y = x in match(|)", "y", "@example", ""),
        ("transform f(x) = match(x, di|g, 0)", "digits", "@example", "dig"),
        ("@allow similar-|\ntransform f(x) = x", "similar-length", "syntax-error", "similar-"),
    ],
)
def test_completion(text, wanted, unwanted, replaced):
    document = parse(text.replace("|", ""))
    found = completion.completions(document, text.index("|"), None)
    labels = [item.text for item in found.items]
    assert wanted in labels and unwanted not in labels
    assert document.text[slice(*found.replaces)] == replaced


@pytest.mark.parametrize("text", ['transform f(x) = "a|b"', 'transform f(x) = "a|', "# a|"])
def test_no_completion_in_strings_and_comments(text):
    assert not completion.completions(parse(text.replace("|", "")), text.index("|"), None).items


def test_columns_complete_the_parameters(at_cursor):
    analysis, at = at_cursor('@data "t.csv"\ntransform f(|', t="id,Order Date\n1,2\n")
    tables = completion.completions(analysis.document, at, analysis.folder).columns_of
    assert [item.text for item in columns.column_names(tables)] == ["id", "`Order Date`"]


@pytest.mark.parametrize(
    ("body", "operator", "active"),
    [
        ("split(|", "split", 0),
        ('split(upper(x), ",", |)', "split", 2),
        ("join([x, x, |", "join", 0),
        ('date(x, "d", "M", |', "date", 1),
        ("upper(x)|", None, None),
    ],
)
def test_signature_help(body, operator, active):
    text = f"transform f(x) = {body}"
    found = completion.signature_at(parse(text.replace("|", "")), text.index("|"))
    assert (found and (found.label.split("(")[0], found.active)) == (
        operator and (operator, active)
    )


def renamed(text, name):
    document = parse(text.replace("|", ""))
    return applied(document.text, names.rename(document, text.index("|"), names.typed_name(name)))


def test_rename_follows_scopes():
    text = 'transform f({0}) = (let {1} = {0} in {1}) + join([{2} for {2} in words({0})], "x")'
    assert renamed(
        text.format("|x", "x", "x").replace("|x", "x").replace("(x)", "(|x)", 1), "a b"
    ) == (text.format("`a b`", "x", "x"))
    assert renamed(text.format(*"xxx").replace("let ", "let |"), "y") == text.format(*"xyx")
    assert renamed(text.format(*"xxx").replace("[", "[|"), "end") == text.format("x", "x", "`end`")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("transform f(|x) = match(x, digits, 0)", "digits"),
        ("transform f(|x, y) = x", "y"),
        ("transform f(x) = let |y = x in x + y", "x"),
        ("transform |f(x) = x\ntransform g(x) = x", "g"),
        ("transform f(|x) = upper(x", "y"),
        ("transform f(x) = up|per(x)", "y"),
        ("transform |f(x) = x", " "),
    ],
)
def test_a_rename_that_would_change_the_meaning_is_refused(text, name):
    with pytest.raises(LikesoError):
        renamed(text, name)


def test_roles():
    text = "@allow ambiguous  # why\ntransform f(word) = match(word, digits, 0)"
    found = [(text[slice(*span)], role) for span, role in highlighting.roles(parse(text))]
    assert found == [
        ("@allow", "annotation"), ("ambiguous", "code"), ("# why", "comment"),
        ("transform", "keyword"), ("f", "transform"), ("word", "parameter"), ("=", "mark"),
        ("match", "operator"), ("word", "parameter"), ("digits", "class"), ("0", "number"),
    ]  # fmt: skip


def test_lens_and_hints(analyse):
    [(block, analysed)] = analyse(NAMES).placed()
    assert summary.summary(analysed).startswith(
        "1 of 1 example passes · 1 of 2 rows have a value · "
    )
    assert list(summary.input_hints(block, analysed)) == [
        (NAMES.index('\n@input ""'), '-> "A. Turing"'),
        (NAMES.index("\ntransform"), "-> no value"),
    ]


def test_blank_rows_are_not_counted_as_failures(analyse):
    text = '@data "t.csv"\ntransform f(x) = split(x, "_", 1)'
    [analysed] = analyse(text, t="x,n\na_b,1\n,2\n ,3\nc_d,4\n").transforms
    assert summary.summary(analysed) == "0 examples · 2 of 2 rows have a value · 2 blank rows"


@pytest.mark.parametrize(
    ("typed", "offered", "replaced"),
    [
        ('@data "|', ["a.csv", "b.log", "old/"], ""),
        ('@data "a|.c"\ntransform f(x) = x', ["a.csv", "b.log", "old/"], "a.c"),
        ('@data "old/c|', ["c.xlsx"], "c"),
        ('@data "gone/|', [], ""),
        ('@data "a.csv", separator = ";", |', ["sheet", "encoding"], ""),
    ],
)
def test_tables_and_options_complete_a_data_line(typed, offered, replaced, tmp_path):
    (tmp_path / "old").mkdir()
    for name in "a.csv", "b.log", "notes.md", ".hidden.csv", "old/c.xlsx", "old/~$c.xlsx":
        (tmp_path / name).touch()
    document = parse(typed.replace("|", ""))
    found = completion.completions(document, typed.index("|"), tmp_path)
    assert [item.text for item in found.items] == offered
    assert document.text[slice(*found.replaces)] == replaced


def test_nothing_is_offered_after_a_whole_keyword():
    text = "transform f(x) = let y = x in"
    assert not completion.completions(parse(text), len(text), None).items


@pytest.mark.parametrize(
    ("table", "old", "new", "is_allowed"),
    [
        ("t", "Order Date", "order_date", True),
        ("t", "Order Date", "town", False),
        ("t", "Order Date", "day", False),
        ("t", "a b", "a_b", False),
        ("t", "twon", "town", True),
        ("gone", "Order Date", "order_date", True),
        ("gone", "Order Date", "day", False),
    ],
)
def test_a_renamed_parameter_keeps_its_column(table, old, new, is_allowed, analyse):
    text = f'@data "{table}.csv"\ntransform f(`{old}`) = `{old}`'
    [analysed] = analyse(text, t="Order Date,town,a b,a_b\n1,2,3,4\n").transforms
    with nullcontext() if is_allowed else pytest.raises(LikesoError, match="same column"):
        columns.check_same_column(analysed.job.data, [old], old, new)


@pytest.mark.parametrize(
    ("written", "old", "new", "after"),
    [
        ("t.csv", "/w/rules/t.csv", "/w/rules/u.csv", "u.csv"),
        ("./t.csv", "/w/rules/t.csv", "/w/data/t.csv", "../data/t.csv"),
        ("../data/t.csv", "/w/data", "/w/tables", "../tables/t.csv"),
        ("t.csv", "/w/rules/a.likeso", "/w/a.likeso", "rules/t.csv"),
        ("/w/t.csv", "/w/t.csv", "/w/u.csv", "/w/u.csv"),
        ("./t.csv", "/w/rules", "/w/moved", "./t.csv"),
        ("./t.csv", "/w/rules/t", "/w/rules/u", "./t.csv"),
    ],
)
def test_a_data_path_follows_a_move(written, old, new, after):
    text = '@data "{}", separator = ";"\ntransform f(x) = x'
    document = parse(text.format(written))
    edits = followed(document, Path("/w/rules/a.likeso"), {Path(old): Path(new)})
    assert applied(document.text, edits) == text.format(after)
