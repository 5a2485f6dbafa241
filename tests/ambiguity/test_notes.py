"""What is said where there are no real rows."""

import re
from datetime import date

import pytest

import likeso
from likeso.ambiguity.invented import made_up
from likeso.ambiguity.rivals.breaches import surprises
from likeso.ambiguity.rivals.explaining import Explainer
from likeso.language.tree import Example
from likeso.learning import one_output

NAME = [("Ines Marsh", "Marsh, I.")]


def made_up_cells(given, wanted):
    found = made_up.suspects([Example((given,), wanted)])
    assert found
    return [cell for each in found for (cell,) in each.rows]


def test_there_are_three_notes_at_most_and_each_has_its_witness():
    result = likeso.learn(NAME)
    assert len({note.kind for note in result.ambiguities}) == len(result.ambiguities) == 3
    for note in result.ambiguities:
        assert note.rival(NAME[0][0]) == NAME[0][1]
        assert note.rival_output == note.rival.output(note.input) != result.best.output(note.input)


def test_a_made_up_name_is_a_name():
    for cell in made_up_cells(*NAME[0]):
        assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+(-[A-Z][a-z]+)?", cell)


@pytest.mark.parametrize("wanted", ["2031", "12", "31", "12-31"])
def test_a_made_up_date_is_a_date(wanted):
    for cell in made_up_cells("due 2031-12-31", wanted):
        assert date.fromisoformat(cell.split()[1]).year // 100 == 20


def test_a_change_of_case_hides_no_doubt():
    notes = likeso.learn([("ines marsh", "MARSH"), ("jo stone", "STONE")]).ambiguities
    assert "similar-length" in [note.kind for note in notes]


def test_the_order_of_day_and_month_comes_first():
    note, *_ = likeso.learn([("Kim 05/05/2021", "Kim: 5 May")]).ambiguities
    assert (note.kind, note.real) == ("ambiguous", False)


@pytest.mark.parametrize("first", ["similar-length", "similar-token-type"])
def test_the_detector_chooses_the_first_note(first, monkeypatch):
    monkeypatch.setattr(made_up, "coincidence", lambda examples, code, piece: code == first)
    assert likeso.learn(NAME).ambiguities[0].kind == first


def test_one_search_is_enough(monkeypatch):
    calls, search = [], one_output.synthesize
    monkeypatch.setattr(one_output, "synthesize", lambda *a: calls.append(a) or search(*a))
    assert likeso.learn(NAME).ambiguities
    assert len(calls) == 1


def test_a_longer_name_surprises_less_than_a_longer_code():
    def surprise(pairs, usual, longer):
        examples = [Example((given,), wanted) for given, wanted in pairs]
        kept, broken = surprises(Explainer(likeso.learn(pairs).best, examples), [usual, longer])
        assert kept == 0
        return broken

    names = [("Jo Holt", "Holt"), ("Tobias Vane", "Vane")]
    codes = [("Leeds 48213", "48213"), ("Rye 90577", "90577")]
    assert surprise(names, ("Al Reed",), ("Al Whitaker",)) < surprise(
        codes, ("Hull 11020",), ("Hull 1102044",)
    )
