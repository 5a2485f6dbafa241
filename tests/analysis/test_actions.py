import pytest

from likeso.analysis.assists.actions import actions, titled
from likeso.analysis.assists.edits import applied, formatting
from likeso.analysis.jobs import run
from likeso.analysis.jobs.report import Alternative
from likeso.analysis.jobs.search import search
from likeso.language.formatter import format_source, line_ending
from likeso.language.parser import parse, parse_expression
from likeso.language.program import Program
from likeso.language.tree import Span

ORDERS = """\
@example "ORD_2024_123" -> "123"
@example "ORD_2023_535" -> "535"  # the second
transform order_id(reference) = |?  # at the end
"""


@pytest.fixture
def offered(at_cursor):
    """The text after each action with a title that starts so."""

    def offered(text, start, **tables):
        analysis, at = at_cursor(text, **tables)
        text = analysis.document.text
        found = actions(*analysis.at(at), Span(at, at), line_ending(text))
        return {a.title: applied(text, a.edits) for a in found if a.title.startswith(start)}

    return offered


def test_each_program_fills_the_hole_and_nothing_else(offered, codes):
    before, after = ORDERS.split("|?")
    found = offered(ORDERS, "Use ")
    assert len(set(found.values())) >= 3
    for text in found.values():
        assert text.startswith(before) and text.endswith(after)
        assert not {"unfilled-hole", "example-mismatch", "syntax-error"} & set(codes(text))
    assert all(" instead of " in title for title in list(found)[1:3])


def test_a_repair_keeps_the_comments_inside_the_program(offered, codes):
    broken = ORDERS.replace("|?", "\n    |upper(  # why\n reference)").replace("\n", "\r\n")
    repaired = next(iter(offered(broken, "Use ").values()))
    assert "example-mismatch" not in codes(repaired)
    assert "# why\r\ntransform" in repaired and repaired.count("#") == 3
    assert repaired.count("\n") == repaired.count("\r\n")


def test_each_answer_adds_its_example_and_a_program_that_fits(offered, analyse):
    found = offered(ORDERS, "Answer: ")
    assert len(found) >= 4
    for text in found.values():
        [analysed] = analyse(text).transforms
        examples, program = analysed.transform.examples, analysed.transform.program
        assert len(examples) == 3 and all(program.output(row) == out for row, out in examples)
        assert examples[2].inputs not in [doubt.row for doubt in analysed.report.doubts]
        assert "# the second\n@example" in text


def test_an_answer_turns_its_input_into_the_example(offered, analyse):
    text = '@example "03/03/2024" -> "2024-03-03"\n@input "04/11/2024"  # mine\ntransform f(x) = |?'
    found = offered(text, "Answer: ")
    for day in "2024-11-04", "2024-04-11":
        answered = found[f"Answer: `04/11/2024` gives `{day}`"]
        assert f'\n@example "04/11/2024" -> "{day}"  # mine\n' in answered
        assert all(each.severity == "information" for each in analyse(answered).diagnostics())


def test_no_value_can_be_the_answer(offered, codes):
    text = '@data "|t.csv"\n@example "a_b" -> "b"\ntransform f(x) = split(x, "_", 1)'
    answered = offered(text, "Answer: ", t="x\nc_d\nnone\n")["Answer: `none` gives no value"]
    assert answered.endswith('@example "none" -> null\ntransform f(x) = split(x, "_", 1)')
    assert "no-value" not in codes(answered)


def test_allow_adds_a_line_or_joins_one(offered, codes):
    text = ORDERS.replace("|", "").replace('-> "123', '-> "1|23')
    title = "Allow similar-length in this transform"
    assert "@allow similar-length\ntransform" in offered(text, "Allow ")[title]
    joined = offered("@allow exact-position  # fixed\n" + text, "Allow ")[title]
    assert joined.startswith("@allow exact-position, similar-length  # fixed\n")
    assert "similar-length" not in codes(joined)


def test_an_error_cannot_be_allowed_and_a_broken_transform_gets_no_program(offered):
    assert not offered('@example "a" -> "|b"\ntransform f(x) = x', "Allow ")
    assert not offered(ORDERS.replace(" -> ", " ", 1), "")


def test_the_menu_stays_short_however_many_rows_fail(offered):
    inputs = "".join(f'@input "x{n}"\n' for n in range(300))
    assert 0 < len(offered(f'{inputs}transform |f(x) = split(x, "_", 1)', "")) < 20


def test_a_typo_can_be_corrected(offered):
    text = '@example "ORD_2022_871" -> "871"\n' + ORDERS
    found = offered(text.replace('-> "535', '-> "536'), "Correct ")
    assert list(found.values()) == [text.replace("|", "")]


def test_more_alternatives_never_repeat_and_replay_alike(analyse):
    [analysed] = analyse(ORDERS.replace("|", "")).transforms
    found = run.alternatives(analysed.job, 18)
    assert found[: len(analysed.report.alternatives)] == analysed.report.alternatives
    assert len({each.program for each in found}) == len(found) > len(analysed.report.alternatives)
    search.cache_clear()
    assert run.alternatives(analysed.job, 18) == found


def test_formatting_touches_only_what_changes():
    text = '# top\n\n@example "a"->"a"\ntransform f(x) = x\n'
    [edit] = formatting(text)
    assert text[slice(*edit.span)] == '@example "a"->"a"\n'
    assert applied(text, [edit]) == format_source(text) and not parse(text).problems
    assert formatting(format_source(text)) == []


def test_titles_tell_programs_apart():
    long = f'"{"a" * 200}" + '
    sources = 'split(x, "_", -1)', 'split(x, "-", -1)', "upper(x)", f"{long}x", f"{long}trim(x)"
    programs = [Program(("x",), parse_expression(source)) for source in sources]
    titles = [
        title.split(": on ")[0] for title in titled([Alternative(p, ("a",)) for p in programs])
    ]
    assert len(set(titles)) == len(sources)
    assert titles[:3] == [
        "Use the last field",
        'Use the last field of x, split at each "-"',
        "Use the text in upper case",
    ]
