from benchmarks.notes import Case, cases, fewest_misses
from benchmarks.strategies import BUDGETS, measure
from benchmarks.tasks import Task

from likeso.language.tree import Example

ORDERS = Task("orders", tuple(Example((f"ORD_2024_{k}",), str(k)) for k in (123, 535, 871, 90412)))


def test_a_note_is_borne_out_where_another_row_parts_its_programs():
    *_, three = cases(ORDERS)
    assert three.examples == 3
    assert {("similar-length", True), ("exact-position", False)} <= {
        note[:2] for note in three.notes
    }


def test_no_fixed_order_suits_cases_that_disagree():
    length = Case(1, True, [("similar-length", True), ("exact-match", False)])
    match = Case(1, True, [("similar-length", False), ("exact-match", True)])
    assert fewest_misses([length, length, match]) == 1


def test_unique_sampling_finds_no_fewer_programs_than_independent_sampling():
    found = measure(ORDERS)
    unique, solved = found["UniqueRandomizer", BUDGETS[-1]]
    assert solved
    assert unique >= found["independent", BUDGETS[-1]][0]
