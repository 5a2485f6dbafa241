import json

import pytest

import likeso
from likeso.errors import LikesoError
from likeso.language.tree import Example, Span
from likeso.networks.detector import CODES, coincidence, probabilities
from likeso.networks.detector_encoding import MAX_INPUT, MAX_OUTPUT, encode
from likeso.networks.runtime import WEIGHTS
from likeso.training.detector.evaluation import fresh_recipe, score

ORDERS = [("ORD_2024_123", "123"), ("ORD_2023_535", "535"), ("ORD_2022_871", "871")]


@pytest.mark.parametrize(
    "examples",
    [
        ORDERS[:1],
        ORDERS[:2],
        ORDERS,
        [*ORDERS, ("ORD_2021_90412", "90412")],
        [*((f"ORD_2024_{k}", str(k)) for k in range(500, 549)), ("ORD_24_7781", "7781")],
        [("n/a", None), *ORDERS, ("-", "")],
        [("n/a", None)],
        [("ada", "ADA"), ("bob", "BOB")],
        [("a_v1", "v1"), ("bcd_v1", "v1")],
        [("k7 and k7", "k7"), ("(b22, or b22)", "b22")],
        [(("Ada", None, "Lovelace"), "A. Lovelace"), (("Kim", "x", "Ode"), "K. Ode")],
        [("город: Омск", "Омск"), ("г.: Самара", "Самара")],
        [(f"{'lorem ' * 330}#{k}7|", f"{k}7") for k in (12, 345, 6)],
    ],
)
def test_the_network_agrees_with_the_exact_check(examples):
    found = likeso.detect(examples)
    assert tuple(found) == CODES
    assert [f.probability > 0.5 for f in found.values()] == [f.holds for f in found.values()]


def chance(pairs, code, span):
    return coincidence([Example((given,), wanted) for given, wanted in pairs], code, Span(*span))


def test_a_name_is_as_long_as_another_by_coincidence_and_an_initial_by_rule():
    names = [("Mira Holt", "Holt, M."), ("Tobias Vane", "Vane, T.")]
    assert chance(names, "similar-length", (0, 4)) > 0.5 > chance(names, "similar-length", (6, 7))


def test_a_coincidence_gets_less_likely_with_each_example_that_has_it():
    once, thrice = (chance(ORDERS[:count], "similar-length", (0, 3)) for count in (1, 3))
    assert once > thrice


def test_detect_refuses_what_is_no_example():
    with pytest.raises(LikesoError, match="pair"):
        likeso.detect(["ORD_2024_123"])


def test_shipped_weights_are_accurate_on_the_recipe():
    for figures in score(probabilities, fresh_recipe(1000)).values():
        assert figures["accuracy"] >= 99


def test_shipped_weights_are_small_and_recorded():
    assert (WEIGHTS / "detector.onnx").stat().st_size <= 4_000_000
    record = json.loads((WEIGHTS / "detector.json").read_bytes())
    assert f"--seed {record['config']['seed']}" in record["command"]


def test_long_rows_are_cut_to_size_and_keep_their_positions():
    encoded = encode([Example(("x" * 2000 + "42",), "42" + "-x" * 1000)])
    assert encoded.occurs.shape == (3, MAX_OUTPUT, MAX_INPUT)
    assert encoded.positions[0][encoded.occurs[0, 0]].tolist() == [2000]
