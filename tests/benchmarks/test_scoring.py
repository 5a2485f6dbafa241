from dataclasses import dataclass, replace

import pytest
from benchmarks import report
from benchmarks.figures import calibration_error, summarise
from benchmarks.learners import Answer
from benchmarks.scoring import score
from benchmarks.tasks import Task

from likeso.errors import LikesoError
from likeso.language.tree import Example


def task(*outputs, features=()):
    rows = tuple(Example((str(index),), output) for index, output in enumerate(outputs))
    return Task("own", rows, features)


@dataclass
class Lookup:
    """Knows its examples, and gives the first one's output for any other row."""

    examples: list

    def output(self, row):
        return dict(self.examples).get(row, self.examples[0].output)

    def __str__(self):
        return "lookup"


def learner(asks_until=0, confidence=None):
    def learn(examples, inputs):
        question = inputs[-1] if len(examples) < asks_until else None
        return Answer(Lookup(examples), question, confidence)

    return learn


def test_a_run_starts_on_the_first_row_with_an_output_and_hides_the_other_outputs():
    seen = []

    def spy(examples, inputs):
        seen.append((examples, inputs))
        return Answer(None)

    score(task(None, "", "a", "b"), spy)
    assert seen == [([(("2",), "a")], [("0",), ("1",), ("3",)])]


def test_the_first_wrong_row_is_added_until_the_task_is_solved():
    record = score(task(*"aabaca"), learner())
    assert [call.examples for call in record.corrected] == [(0,), (0, 2), (0, 2, 4)]
    assert (record.first.right, record.solved, record.ending) == (False, True, "silent")


@pytest.mark.parametrize(
    ("outputs", "solved"), [("abcdea", True), ("abcdefa", False), ("aba", True), ("abc", False)]
)
def test_at_most_five_examples_and_one_row_unlabelled(outputs, solved):
    assert score(task(*outputs), learner()).solved == solved


def test_an_empty_output_equals_no_value():
    class Blank:
        def output(self, row):
            return {"0": "a", "1": None, "2": ""}[row[0]]

    assert score(task("a", "", None), lambda *_: Answer(Blank())).first.right


@pytest.mark.parametrize(
    ("outputs", "asks_until", "ending", "examples"),
    [
        ("aab", 2, "right", (0, 2)),
        ("aba", 2, "silent", (0, 2)),
        ("aaa", 9, "asking", (0, 2)),
        ("aaaaaaa", 5, "right", (0, 6, 5, 4, 3)),
        ("aaaaaaa", 6, "asking", (0, 6, 5, 4, 3)),
    ],
)
def test_a_guided_run_labels_the_question_and_nothing_else(outputs, asks_until, ending, examples):
    record = score(task(*outputs), learner(asks_until))
    assert (record.ending, record.guided[-1].examples) == (ending, examples)


def test_a_task_may_allow_more_examples():
    long = replace(task(*"abcdefga"), most=7)
    assert score(long, learner()).solved
    assert not score(replace(long, most=6), learner()).solved


@pytest.mark.parametrize(("review", "unseen"), [((), True), ((("1",),), True), ((("2",),), False)])
def test_a_silent_error_is_unseen_unless_the_review_has_a_wrong_row(review, unseen):
    record = score(task(*"aab"), lambda examples, _: Answer(Lookup(examples), review=review))
    assert (record.ending, record.unseen_error) == ("silent", unseen)


def test_no_program_is_neither_right_nor_silent():
    record = score(task(*"aa"), lambda *_: Answer(None))
    assert (record.solved, record.ending) == (False, "no-program")


def test_a_crash_is_recorded():
    record = score(task(*"aa"), lambda *_: 1 / 0)
    assert "ZeroDivisionError" in record.first.crash
    assert not record.solved


def test_identical_calls_are_made_once_and_the_peer_gets_each_straight_after():
    log = []

    def logging(name):
        def learn(examples, inputs):
            log.append((name, len(examples)))
            return learner(asks_until=2)(examples, inputs)

        return learn

    record = score(task(*"aab"), logging("own"), peer=logging("peer"))
    assert log == [("own", 1), ("peer", 1), ("own", 2), ("peer", 2)]
    assert len(record.calls) == 2


@pytest.mark.parametrize("outputs", [["a"], [None, ""]])
def test_a_task_that_cannot_be_scored_is_refused(outputs):
    with pytest.raises(LikesoError, match="task own needs"):
        score(task(*outputs), learner())


@pytest.fixture
def records():
    return [
        score(task(*"aaa", features=("Substring",)), learner(confidence=1.0)),
        score(task(*"aaa", features=("Substring", "Numeric")), learner(2, confidence=0.25)),
        score(task(*"aab", features=("Substring",)), learner(2, confidence=0.25)),
        score(task(*"abc"), learner(confidence=0.9)),
    ]


def test_figures(records):
    figures = summarise(records)
    assert (figures.one_shot, figures.one_shot_substring) == ((2, 4), (1, 2))
    assert (figures.solved, figures.guided_right, figures.silent_errors) == ((3, 4), (3, 4), (1, 4))
    assert figures.needless_questions == (1, 2)
    assert figures.mean_examples == pytest.approx(5 / 3)
    assert figures.calibration_error == pytest.approx((4 * 0.5 + 2 * 0.45) / 6)
    assert figures.first_calibration_error == pytest.approx((2 * 0.25 + 2 * 0.45) / 4)


def test_without_confidence_there_is_no_calibration_error():
    assert calibration_error(score(task(*"aa"), learner()).calls) is None


def test_times_and_their_ratio_to_the_peer():
    record = score(task(*"aa"), learner())
    calls = [(replace(record.first, seconds=n, peer_seconds=2),) for n in range(101)]
    figures = summarise([replace(record, corrected=run, guided=run) for run in calls])
    assert (figures.seconds, figures.ratio_to_peer) == ((50, 95), (25, 47.5))


def test_the_table_sets_learners_side_by_side(records):
    lines = report.table("mine", {"all": records, "last": records[3:]}).splitlines()
    assert lines[0] == "| mine | all | last |"
    assert "| one-shot | 50.0% (2/4) | 0.0% (0/1) |" in lines
    assert "| needless questions | 50.0% (1/2) | – |" in lines


def test_misses_show_the_program_and_its_first_wrong_row(records):
    assert list(report.misses(records[:1])) == []
    assert next(report.misses(records[3:])) == (
        "own: not one-shot, ends silent, unseen; examples [0], confidence 0.90\n"
        "    lookup\n"
        '    row 1: ["1"] -> "b", got "a"'
    )
