"""The calibration is fitted on recorded runs, so these tests make the runs up."""

from dataclasses import replace
from random import Random

import pytest
from benchmarks.calibration import RAW, Run, cross_validated, fit_weights, stopped
from benchmarks.repertoire import needed_family
from benchmarks.scoring import Call, Mistake, Record

from likeso.ambiguity.confidence.calibration import probability

WRONG = Mistake(0, ("a",), "b", "c")


def run(*calls, rows=10):
    """From pairs of a confidence and whether the program was right."""
    guided = tuple(
        Call(tuple(range(at + 1)), "p", None if right else WRONG, at + 1, confidence, 0.0)
        for at, (confidence, right) in enumerate(calls)
    )
    return Run("suite", rows, Record("task", (), guided[:1], guided))


def test_a_run_stops_at_the_first_call_that_is_sure_enough():
    long = run((0.4, False), (0.8, False), (0.9, True))
    ends = [stopped(long, RAW._replace(sure=(sure, 1))).ending for sure in (0.75, 0.85, 0.95)]
    assert ends == ["silent", "right", "asking"]
    assert stopped(long._replace(rows=500), RAW._replace(sure=(0.75, 0.85))).ending == "right"


def test_a_run_that_was_recorded_no_further_is_still_asking():
    [call] = (short := run((0.9, True))).record.guided
    ended = short._replace(record=replace(short.record, guided=(replace(call, question=None),)))
    ends = [stopped(ended, RAW._replace(sure=(sure, 1))).ending for sure in (0.85, 0.95)]
    assert ends == ["right", "asking"]


def test_a_judge_that_is_too_sure_is_toned_down():
    random = Random(0)
    odds = [random.uniform(-4, 6) for _ in range(400)]
    runs = [run((probability(each), random.random() < probability(each / 2))) for each in odds]
    assert fit_weights(runs)[0] == pytest.approx(0.5, abs=0.1)


def test_no_task_is_scored_by_a_fit_that_saw_it():
    runs = [run((0.85, True), (0.99, True)) for _ in range(5)]
    changed = [run((0.85, False), (0.99, True)), *runs[1:]]
    before, after = (cross_validated(each)[0].first for each in (runs, changed))
    assert replace(after, mistake=None) == before


def test_the_needed_family_is_the_one_that_a_program_is_about():
    assert needed_family('split(text, ",", 0)') == "text.extract"
    assert needed_family('upper(split(text, ",", 0))') == "text.case"
    assert needed_family('text + "!"') is None
