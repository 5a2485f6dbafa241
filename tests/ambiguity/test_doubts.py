"""Which doubts are raised, on which row, and when they go."""

import pytest

import likeso

ORDERS = [("ORD_2024_123", "123"), ("ORD_2023_535", "535"), ("ORD_2022_871", "871")]

# For each property: examples that leave it open, one more that settles it, and a real witness.
CASES = {
    "similar-length": (ORDERS, ("ORD_2021_90412", "90412"), "ORD_2020_7781"),
    "exact-position": (
        [("Mira Holt", "Holt"), ("Omar Venables", "Venables")],
        ("Jo Ashby", "Ashby"),
        "Tobias Quill",
    ),
    "exact-match": ([("a-11-x", "11"), ("bcd-11-yy", "11")], ("ef-27-z", "27"), "gh-48-w"),
    "similar-token-type": (
        [("bin:12", "12"), ("shelf:4075", "4075")],
        ("cart:B7x", "B7x"),
        "rack:C31",
    ),
    "repeating-characters": (
        [("K_1_TFR_1", "1"), ("ab_22_x_22", "22")],
        ("c_5_yy_803", "803"),
        "d_4_z_61",
    ),
}


def kinds(result):
    return [ambiguity.kind for ambiguity in result.ambiguities]


@pytest.mark.parametrize("kind", CASES)
def test_a_property_is_reported_until_an_example_breaks_it(kind):
    examples, settling, _ = CASES[kind]
    assert kinds(likeso.learn(examples)).count(kind) == 1
    assert kind not in kinds(likeso.learn([*examples, settling]))


@pytest.mark.parametrize("kind", CASES)
def test_a_real_row_that_breaks_a_property_is_its_witness(kind):
    examples, _, witness = CASES[kind]
    result = likeso.learn(examples, [witness])
    assert [(each.kind, each.input, each.real) for each in result.ambiguities] == [
        (kind, (witness,), True)
    ]
    assert result.question == (witness,)


def test_rows_like_the_examples_raise_no_doubt():
    result = likeso.learn(ORDERS, [f"ORD_20{n}_{n * 9}" for n in range(12, 60)])
    assert (result.question, result.ambiguities) == (None, ())
    assert result.confidence > 0.9


def test_rows_with_one_doubt_share_it_and_are_counted():
    rows = [f"ORD_2020_{n}" for n in range(100, 900)] + ["ORD_2020_4455"] * 2 + ["ORD_2019_9001"]
    [doubt] = likeso.learn(ORDERS, rows).ambiguities
    assert (doubt.kind, doubt.rows) == ("similar-length", 3)


@pytest.mark.parametrize("odd", ["ORD_2024_77_B", "cancelled", "ORD_2024_12345"])
def test_one_odd_row_among_many_is_the_question(odd):
    rows = [f"ORD_{2000 + n % 25}_{100 + n // 25}" for n in range(20_000)]
    rows.insert(15_000, odd)
    assert likeso.learn(ORDERS, rows).question == (odd,)


def test_day_and_month_order_is_a_doubt_outside_the_five():
    examples, rows = [("04/04/2020", "4 Apr 2020")], ["01/02/2021", "07/07/2019"]
    result = likeso.learn(examples, rows)
    assert (kinds(result), result.question) == (["ambiguous"], ("01/02/2021",))
    [doubt] = result.ambiguities
    assert {doubt.reading, doubt.rival_reading} == {"read day first", "read month first"}
    assert set(result.answers[:2]) == {"1 Feb 2021", "2 Jan 2021"}
    assert likeso.learn([*examples, ("01/02/2021", "1 Feb 2021")], rows).question is None


def test_empty_cells_are_no_doubt():
    assert likeso.learn(ORDERS, ["ORD_2020_444", "", "  "]).question is None


def test_a_silly_rival_is_no_reason_to_ask():
    assert likeso.learn([("Ada Lovelace", "Lovelace, A.")], ["Alan Turing"]).question is None


@pytest.mark.parametrize(
    ("examples", "rows"),
    [
        ([("25/03/2024", "2024-03-25"), ("26/04/2023", "2023-04-26")], ["01/02/2020", "soon"]),
        ([("id=17;x", "17"), ("id=204;yy", "204")], ["id=3;z", "id=88;w", "none"]),
    ],
    ids=["words for a number", "no value"],
)
def test_some_rows_are_always_asked_about(examples, rows):
    assert likeso.learn(examples, rows).question == (rows[-1],)


def test_a_mark_that_an_initial_hides_is_asked_about():
    result = likeso.learn([("Lena Marsh", "L. Marsh")], ["Omar Holt", "Kai-Uwe Brandt"])
    assert result.question == result.review[0] == ("Kai-Uwe Brandt",)


def test_an_alien_row_is_unfamiliar_and_not_an_ambiguity():
    result = likeso.learn(ORDERS, ["ORD_2020_444", "cancelled, see note"])
    assert (result.unfamiliar, result.ambiguities) == ((("cancelled, see note",),), ())
