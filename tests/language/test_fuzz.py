"""Seeded fuzzing of the printer, parser, checker, evaluator, formatter and English."""

import contextlib
import pickle
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from tests.language.programs import program, row

from likeso.language import tree
from likeso.language.checker import check
from likeso.language.english import describe, phrase
from likeso.language.formatter import body_edit, format_source
from likeso.language.layout import lay_out
from likeso.language.operators import Failure
from likeso.language.parser import parse, parse_expression
from likeso.language.printer import show, show_name, show_value
from likeso.language.program import Program
from likeso.language.tokens import span_in_string, tokenize
from likeso.language.trace import trace
from likeso.language.tree import Span

ROUNDS = 600
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)
awkward = st.text(st.sampled_from('\\/"`\n\r#u0 ') | st.characters(codec="utf-8"), max_size=8)
SCRAPS = [
    *"\n\n\n\r \t\u00a0\ufeff\"`/\\#@()[]{},+?:='“\x0c\u2028",
    *("\r\n", "\n\n", "\n  ", " # note\n", "\n# note\n", "->", "=>", "transform ", "@example "),
    *("null", "if ", " or ", "let ", "1.", "re", "\\ud800", "f(x) = ", "\nstray\n\n"),
]


def programs(seed, sloppy=0.0):
    rng = Random(seed)
    return ((rng, *program(rng, rng.randint(1, 5), sloppy)) for _ in range(ROUNDS))


def source(rng, name, parameters, body):
    inputs = ", ".join(map(show_value, row(rng, parameters)))
    return (
        f'# About {name}.\n@data "a.csv"\n@example {inputs}->"x" # why\n@input {inputs}\n'
        f"@allow exact-match,ambiguous\ntransform {name}({','.join(map(show_name, parameters))})="
        f"{lay_out(body, 30) if rng.random() < 0.5 else show(body)}\n"
    )


def meaning(text):
    document = parse(text)
    return [problem.code for problem in document.problems], [
        (t.name, t.parameters, t.body, t.examples, t.inputs, [w.value for w in t.data + t.allowed])
        for t in document.transforms
    ]


def comments(text):
    return [token.text.rstrip() for token in tokenize(text) if token.kind == "comment"]


def test_printed_and_laid_out_programs_parse_back():
    for _, _, body in programs(1, sloppy=0.2):
        assert parse_expression(show(body)) == body
        assert parse_expression(lay_out(body, 60)) == body


@seeded
@given(awkward)
def test_any_text_name_and_regex_parses_back(text):
    for expr in tree.Text(text), tree.Name(text), tree.Regex(text):
        assert parse_expression(show(expr)) == expr


@seeded
@given(awkward.filter(bool), st.data())
def test_a_piece_of_a_string_is_found_in_its_source(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    written = "  " + show_value(text)
    found = span_in_string(written, Span(2, len(written)), Span(start, end))
    assert parse_expression(f'"{written[found.start : found.end]}"') == tree.Text(text[start:end])


def test_a_checked_program_gives_text_or_fails():
    values = 0
    for rng, parameters, body in (*programs(2), *programs(3, sloppy=0.05)):
        if check(body, parameters):
            continue
        runnable = Program(parameters, body)
        assert pickle.loads(pickle.dumps(runnable)) == runnable
        for _ in range(6):
            with contextlib.suppress(Failure):
                value = runnable.run(row(rng, parameters))
                assert value is None or type(value) is str
                values += value is not None
    assert values > ROUNDS


def test_the_pieces_of_a_trace_cover_the_output():
    for rng, parameters, body in programs(4):
        if not check(body, parameters):
            runnable, inputs = Program(parameters, body), row(rng, parameters)
            pieces = trace(runnable, inputs)
            assert (pieces[-1].output.end if pieces else 0) == len(runnable.output(inputs) or "")


def test_any_program_has_printable_english():
    for _, parameters, body in programs(5, sloppy=0.1):
        for words in describe(body, parameters), phrase(body, parameters):
            assert words.replace("\u200d", "").isprintable() and words


def test_a_new_body_is_inserted_formatted():
    for rng, parameters, body in programs(6):
        text = format_source(source(rng, "f", parameters, tree.Hole()))
        [block] = parse(text).blocks
        span, new = body_edit(block.transform, body)
        start, end = block.at(span)
        edited = text[:start] + new + text[end:]
        assert parse(edited).transforms[0].body == body
        assert format_source(edited) == edited


def test_damaged_files_parse_and_format_without_changing_meaning():
    for rng, parameters, body in programs(7):
        text = "".join(source(rng, name, parameters, body) for name in "fg")
        for _ in range(rng.randint(0, 4)):
            at = rng.choice([rng.randrange(len(text)), rng.choice(tokenize(text)).span.end, 0])
            text = text[:at] + rng.choice(SCRAPS) + text[at + rng.choice([0, 0, 1, 9]) :]
        assert_survives(text)


@seeded
@given(st.lists(st.sampled_from([*SCRAPS, "x", '"a"', "transform f(x) ="]) | awkward).map("".join))
def test_any_text_parses_and_formats(text):
    assert_survives(text)


def assert_survives(text):
    for problem in parse(text).problems:
        assert 0 <= problem.span.start < problem.span.end <= len(text)
        assert problem.message.replace("\u200d", "").isprintable()
    formatted = format_source(text)
    assert meaning(formatted) == meaning(text)
    assert comments(formatted) == comments(text)
    assert format_source(formatted) == formatted
