import pytest

from likeso.analysis.assists import completion, highlighting, names, summary
from likeso.analysis.assists.edits import applied
from likeso.analysis.assists.hover import hover
from likeso.analysis.assists.markup import PlainText
from likeso.errors import LikesoError
from likeso.language.parser import parse

WRITTEN = """\
@example "ab 12" -> "AB", "12"
@input "cd"
transform parts(text) -> word, count = upper(match(text, letters, 0)), match(text, digits, 0)
"""
DAYS = """\
@example "Ada 03/03/2024" -> "Ada", "2024-03-03"
@input "Eve 04/11/2024"
transform visit(text) -> who, day = |?
"""


def underlined(analysis, code):
    found = [each for each in analysis.diagnostics() if each.code == code]
    return {analysis.document.text[slice(*each.span)]: each.message for each in found}


def test_each_output_fails_for_itself(analyse):
    analysis = analyse(WRITTEN)
    [(block, analysed)] = analysis.placed()
    [message] = underlined(analysis, "no-value").values()
    assert message.startswith("The program for `count` has no value for `cd`")
    assert [hint for _, hint in summary.input_hints(block, analysed)] == ['-> "CD", no value']
    assert summary.summary(analysed).startswith("1 of 1 example passes · 0 of 1 row has a value")


def test_a_row_that_fails_for_all_outputs_has_one_warning(analyse):
    [found] = [each for each in analyse(WRITTEN.replace("cd", "--")).diagnostics() if each.doubt]
    assert "for `word` has no value" in found.message and "goes for `count`" in found.message


def test_a_mismatch_and_a_conflict_point_at_their_output(analyse):
    assert list(underlined(analyse(WRITTEN.replace('"12"', '"13"')), "example-mismatch")) == [
        '"13"'
    ]
    twice = '@example "ab 12" -> "AB", "1"\n' + WRITTEN
    assert list(underlined(analyse(twice), "conflicting-examples")) == ['"12"']


def test_one_wrong_output_does_not_hide_the_doubts_of_another(codes):
    assert {"example-mismatch", "no-value"} <= set(codes(WRITTEN.replace('"AB"', '"ab"')))


def test_a_repair_leaves_the_other_outputs_alone(offered, codes):
    repaired = next(iter(offered(WRITTEN.replace('"12"', '"|2"'), "Use ").values()))
    assert parse(repaired).transforms[0].bodies[0] == parse(WRITTEN).transforms[0].bodies[0]
    assert "example-mismatch" not in codes(repaired)


def test_an_answer_has_every_output(offered):
    answers = {
        parse(text).transforms[0].labelled[1].outputs for text in offered(DAYS, "Answer").values()
    }
    assert ("Eve", "2024-11-04") in answers


def test_one_action_writes_all_programs(offered, codes):
    for text in offered(DAYS, "Use ").values():
        assert parse(text).transforms[0].programs("Ada 03/03/2024") == ("Ada", "2024-03-03")
        assert "example-mismatch" not in codes(text)
    assert text


@pytest.mark.parametrize(
    ("cursor", "shown", "hidden"),
    [
        ('"1|2"', '"12"  # count: ', "word:"),
        ("@exa|mple", '"AB"  # word: ', "```"),
        ("par|ts", "\ncount: The first run of digits", "```"),
        ("dig|its", "The class digits", "word:"),
        ("@in|put", "The program for count gives no value", "**"),
    ],
)
def test_hover(cursor, shown, hidden, at_cursor):
    analysis, at = at_cursor(
        "@allow similar-length, exact-position, similar-token-type, exact-match, ambiguous\n"
        + WRITTEN.replace(cursor.replace("|", ""), cursor, 1)
    )
    text = hover(*analysis.at(at), at, PlainText()).text
    assert shown in text and hidden not in text


def test_rename_reaches_every_program_and_the_outputs():
    def renamed(at, name):
        return applied(WRITTEN, names.rename(parse(WRITTEN), WRITTEN.index(at), name))

    assert renamed("text", "line") == WRITTEN.replace("text", "line")
    assert renamed("count", "n") == WRITTEN.replace("count", "n")
    with pytest.raises(LikesoError):
        renamed("count", "word")


def test_highlighting_and_completion():
    text = '@data "t.xlsx", sheet = "May"\n' + WRITTEN
    roles = [(text[slice(*span)], role) for span, role in highlighting.roles(parse(text))]
    assert {("sheet", "option"), ("count", "output")} < set(roles)
    assert roles.count(("text", "parameter")) == 3
    found = completion.completions(parse(text), text.index("digits"), None)
    assert {"text", "digits"} < {item.text for item in found.items}
    assert not completion.completions(parse(text), text.index("count"), None).columns_of
