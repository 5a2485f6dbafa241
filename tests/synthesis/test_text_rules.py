"""Each rule of the text operators, run forward, gives what it was asked for."""

from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from likeso.language.characters import token_edges
from likeso.language.operators import OPERATORS
from likeso.language.operators.rules import RULES
from likeso.language.operators.text.positions import positions_at
from likeso.synthesis.terms import steps

TEXTS = [
    'id=17; name="Ada King"; total: 4.50',
    "Cat (1963) [a(b)c] 12 kg",
    "a/b/c.d-2024-03-15 <ada@example.org>",
    "  Zoë Ünal, 3rd  ",
]


def own(kind):
    return [r for r in RULES[kind] if OPERATORS[r.operators[0]].family.startswith("text.")]


def spans(text):
    edges = sorted(token_edges(text))
    return [(start, stop) for start in edges for stop in edges if start < stop]


@pytest.mark.parametrize("rule", own("selector"), ids=lambda rule: rule.name)
def test_a_selector_finds_the_span_and_its_meaning_agrees(rule):
    right = 0
    for text in TEXTS:
        for span in spans(text):
            for step in rule.propose(text, *span, False):
                [found] = steps.locate(step, [text])
                assert steps.run(step, [text]) == steps.parts_at([text], [found])
                right += found == span
                # One that goes by a key or a word may find an earlier one; the search drops it.
                assert found == span or rule.operators[0] in ("group", "value_of")
    assert right > 2


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.text("aB1 ,-(é", min_size=1, max_size=12), st.data())
def test_each_position_is_where_it_was_asked_for(text, data):
    at = data.draw(st.integers(0, len(text)))
    assert {steps.offsets(step, [text]) for step in positions_at(text, at, False)} == {(at,)}


class Seen(NamedTuple):
    values: list
    outputs: list
    others: tuple = ()


# For each rule, values and what one of its steps must make of them.
FORWARD = {
    "pad_left_with_lost_zeros": (["930", "1405"], ["0930", "1405"], ["09:30", "14:05"]),
    "truncate_where_a_word_was_cut": (["Al Ng", "Bo Holloway"], ["Ng", "Hollo"], ["ang", "bhollo"]),
    "split_at_any_of_several": (["Oak Co, Inc.", "Elm Ltd", "Ash"], ["Oak Co", "Elm", "Ash"]),
    "reverse_in_another_order": ([["b", "c", "a"]], [["a", "c", "b"]], ["a c b"]),
    "split_outer_fields": (["ab", "c?d"], ["ab", "c"]),
    "upper_one_case_throughout": (["fuß"], ["FUSS"]),
    "upper_case_of_the_output": (["ada king"], ["Ada King"]),
    "pad_left_to_the_width_shown": (["42", "7"], ["0042", "0007"]),
    "truncate_where_it_was_cut": (["abcdefgh", "abc"], ["abcd..", "abc"]),
    "decode_by_its_signs": ([r"caf\u00e9"], ["café"]),
    "encode_by_the_outputs_signs": (["a b"], ["a%20b"]),
    "json_value_paths_of_the_first": (['{"a.b": [1, {"c": true}]}'], ["true"]),
    "url_part_parts_of_the_url": (["https://example.org/a?b=c%20d"], ["c d"]),
    "csv_field_fields_among_quotes": (['a;"b;c";d'], ["b;c"]),
    "name_part_where_words_are_not_enough": (["Jo van Dam Jr."], ["van Dam"]),
    "parts_at_each_separator": (["a ,b,  c"], [["a", "b", "c"]]),
    "matches_of_each_class": (["(a) b (c)"], [["a", "c"]]),
    "matches_like_the_outputs_items": (["x #ab y #c"], [["#ab", "#c"]], ["#ab #c"]),
    "matches_in_chunks": (["abcdef"], [["ab", "cd", "ef"]], ["ab cd ef"]),
    "join_with_the_outputs_separators": ([["a", "b", "c"]], ["a, b or c"]),
    "item_that_the_output_has": ([["a", "", "b"]], ["b"]),
    "keep_those_in_the_output": ([["ab", "c1", "de"]], [["ab", "de"]], ["ab de"]),
    "replace_separators_and_classes": (["a_b-c"], ["a b c"]),
    "remove_optional_affixes": (["www.ab", "cd"], ["ab", "cd"]),
    "remove_by_place": (["aabbbc"], ["abc"]),
    "replace_placeholders": (["/a/17/b/205", "/c"], ["/a/<id>/b/<id>", "/c"]),
    "replace_masks": (["maple@x.org"], ["m****@x.org"]),
    "replace_words_words_that_change": (["4 Oak Street", "Street 9"], ["4 Oak St", "St 9"]),
    "replace_letters_that_change": (["Müller", "Süd"], ["Mueller", "Sued"]),
}
ON_ONE_VALUE = [
    rule
    for rule in (*own("forward"), *own("finisher"))
    if len(rule.types) == 1 and OPERATORS[rule.operators[0]].family != "text.conditions"
]


@pytest.mark.parametrize("rule", ON_ONE_VALUE, ids=lambda rule: rule.name)
def test_a_forward_rule_proposes_a_step_that_gives_the_wanted_values(rule):
    values, wanted, *outputs = FORWARD[rule.name]
    proposed = rule.propose(Seen(values, *outputs or [wanted]))
    assert wanted in [steps.run(step, values) for step in proposed]


LOOPS = {
    "join_item_by_item": ([["a", "b", "c"]], ["<a>; <b>; <c>"], ("b", "<b>")),
    "replace_each_match_by_match": (["a1-b22"], ["a001-b022"], ("22", "022")),
}


@pytest.mark.parametrize("rule", own("loop"), ids=lambda rule: rule.name)
def test_a_loop_pairs_its_items(rule):
    values, outputs, pair = LOOPS[rule.name]
    assert any(pair in pairs for _, pairs in rule.propose(Seen(values, outputs)))


def test_conditions_part_texts_that_differ_in_a_shared_word():
    [rule] = [each for each in own("forward") if each.name == "contains_what_the_examples_have"]
    values = ["late fee", "Late start", "early exit"]
    answers = [steps.run(step, values) for step in rule.propose(Seen(values, ["", "", ""]))]
    assert [True, True, False] in answers
