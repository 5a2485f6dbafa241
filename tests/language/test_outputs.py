"""Several outputs, the options of `@data`, and slips."""

import pickle

import pytest
from tests.language.test_parser import only_problem

import likeso
from likeso.errors import LikesoError
from likeso.language.formatter import body_edit, format_source
from likeso.language.parser import parse, parse_expression
from likeso.language.printer import show_data

REQUEST = """\
@example "10.0.0.1 /a" -> "10.0.0.1", "/a"
@example "10.0.0.2" -> "10.0.0.2", null
transform request(line) -> ip, `the path` = split(line, " ", 0), split(line, " ", 1)
"""


def test_each_output_fails_by_itself(tmp_path):
    (tmp_path / "a.likeso").write_text(REQUEST + "transform f(x) -> y = x")
    loaded = likeso.load(tmp_path / "a.likeso")
    request = pickle.loads(pickle.dumps(loaded["request"]))
    assert request("a b") == ("a", "b") and request("a") == ("a", None)
    assert request.names == ("ip", "the path") and request["the path"]("a b") == "b"
    assert loaded["f"]("a") == "a"


def test_a_failing_example_names_its_output(tmp_path):
    (tmp_path / "a.likeso").write_text(REQUEST.replace('", "/a"', '", "/b"'))
    with pytest.raises(LikesoError, match='`the path` gives "/a"'):
        likeso.load(tmp_path / "a.likeso")["request"]


def test_each_output_is_a_transform_of_its_own():
    ip, path = parse(REQUEST).transforms[0].by_output
    assert ip != path and path.outputs == ("the path",) and path.program("a b") == "b"
    assert [example.output for example in path.examples] == ["/a", None]
    assert REQUEST[slice(*path.labelled[0].output_span)] == '"/a"'
    holes = parse("transform f(x) -> a, b = ?").transforms[0].by_output
    assert [each.is_hole for each in holes] == [True, True]


@pytest.mark.parametrize(
    ("text", "code", "place", "words"),
    [
        ("transform f(x) -> a, b = x", "type-error", "x", "1 program, but `f` has 2 outputs"),
        ("transform f(x) = x, x", "type-error", "x, x", "`-> a, b`"),
        ('@example "a" -> "b"\ntransform f(x) -> a, b = ?', "type-error", '"b"', "1 output"),
        ('@example "a" -> "b", null\ntransform f(x) = ?', "type-error", '"b", null', "-> a, b"),
        ("transform f(x) -> a, b = x, ?", "syntax-error", "?", "all the outputs"),
        ("transform f(x) -> a, b = let y = x in y, y", "unknown-name", "y", "no parameter"),
        ("transform f(x) -> a, a = ?", "duplicate-name", "a", "two outputs"),
        ("transform a(x) = x\ntransform f(x) -> b, a = ?", "duplicate-name", "a", "a column"),
        ("transform f(x) -> a, b = ?\ntransform b(x) = x", "duplicate-name", "b", "a column"),
        ('@data "a", shet = "b"\ntransform f(x) = x', "unknown-name", "shet", "`sheet`?"),
        ('@data "a", sheet="b", sheet="c"\ntransform f(x) = x', "duplicate-name", "sheet", "twice"),
        ('@data "a", separator = ";;"\ntransform f(x) = x', "type-error", '";;"', "one character"),
        ('@data "a", encoding = "hex"\ntransform f(x) = x', "type-error", '"hex"', "no encoding"),
    ],
)
def test_counts_and_names_are_checked(text, code, place, words):
    found = only_problem(text)
    assert found[:2] == (code, place) and words in found[2]


def test_long_programs_each_start_a_line():
    assert format_source(REQUEST.replace("-> ip, ", "->ip ,")) == REQUEST
    text = "transform f(x) -> a, b = ?\n"
    body = f'x + "{"a" * 40}"'
    (start, end), new = body_edit(parse(text).transforms[0], [parse_expression(body)] * 2)
    edited = text[:start] + new + text[end:]
    assert edited == f"transform f(x) -> a, b =\n    {body},\n    {body}\n" == format_source(edited)


def test_data_options_are_no_reserved_words():
    line = show_data("a.csv", sheet="May", separator="\t", encoding="cp1252")
    text = f"{line}\ntransform sheet(separator, encoding) = separator + encoding\n"
    [data] = parse(text).transforms[0].data
    assert (data.value, *data[2:]) == ("a.csv", "May", "\t", "cp1252")
    assert format_source(text.replace(' = "', '="')) == text and not parse(text).problems


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        (r'@input "C:\temp\new.txt"', r'"C:\\temp\\new.txt"'),
        (r'@example "see d:\reports" -> ""', r'"see d:\\reports"'),
        (r'@input "..\new"', r'"..\\new"'),
        (r'@input "\\nas\team"', r'"\\\\nas\\team"'),
        (r'@input "data\table.csv"', r'"data\\table.csv"'),
        (r'@input "CORP\bob"', r'"CORP\\bob"'),
        (r'@data "my data\t"', r'"my data\\t"'),
        (r'@input "C:\\temp\\bin"', None),
        (r'@input "name:\tAda\nborn:\t1815"', None),
        (r'@data "a.txt", separator = "\t"', None),
    ],
)
def test_a_backslash_that_was_not_meant_as_an_escape_is_named(line, mended):
    [block] = parse(f"{line}\ntransform f(x) = x").blocks
    assert [slip.replacement for slip in block.slips] == [mended] * bool(mended)
    assert not block.problems


@pytest.mark.parametrize("annotation", ['@input "a"', '@data "a.csv"\n@example "a" -> "a"'])
def test_an_annotation_under_a_transform_is_named_even_after_formatting(annotation):
    text = f"transform f(x) = x\n{annotation}\n\ntransform g(x) = x\n"
    block = parse(format_source(text)).blocks[1]
    [slip] = block.slips
    assert (slip.code, text[slice(*block.at(slip.span))]) == ("misplaced-annotation", annotation)
    for meant in text.replace("\n\n", "\n"), text.replace("x\n@", "x\n\n@"):
        assert not parse(meant).blocks[1].slips
