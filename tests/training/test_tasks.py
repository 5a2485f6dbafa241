import os
import subprocess
import sys
from collections import Counter
from datetime import datetime
from decimal import Decimal

import pytest
import regex

from likeso.language.tree import Example
from likeso.training.tasks import FAMILIES, generate_task
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.entities import ENTITIES
from likeso.training.tasks.moments import write
from likeso.training.tasks.noise import mislabel
from likeso.training.tasks.numbers import Style
from likeso.training.tasks.templates import draw_cells, draw_texts
from likeso.training.tasks.written import draw_written_task, written_tasks


@pytest.fixture(scope="module")
def tasks():
    return [generate_task(seed) for seed in range(4000)]


def clean(tasks, *families):
    found = [task for task in tasks if task.family in families and not task.noisy]
    assert found
    return found


def test_a_seed_gives_the_same_task_under_any_hash_seed():
    script = (
        "from likeso.training.tasks import generate_task;"
        "print(ascii([generate_task(seed) for seed in range(600)]))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in ("1", "2")
    )
    assert first == second


def test_a_task_does_not_depend_on_those_drawn_before(tasks):
    assert [generate_task(seed) for seed in reversed(range(200))] == tasks[199::-1]


def test_rows_are_distinct_and_equally_wide_and_the_first_has_an_output(tasks):
    for task in tasks:
        assert len({row.inputs for row in task.rows}) == len(task.rows)
        assert 3 <= len(task.rows) <= 100
        assert len({len(row.inputs) for row in task.rows}) == 1
        assert task.rows[0].output


def test_every_family_appears(tasks):
    assert {task.family for task in tasks} == {family.__name__ for family in FAMILIES}


def test_a_few_tasks_are_noisy(tasks):
    assert 0.02 < sum(task.noisy for task in tasks) / len(tasks) < 0.04


@pytest.mark.parametrize("entity", ENTITIES)
def test_no_notation_is_left_in_an_entity(entity):
    for template in ENTITIES[entity]:
        for seed in range(5):
            for text in draw_texts(Dice(seed), template, 3):
                assert text
                assert not regex.search(r"[{}~]", text)


def test_parts_are_where_the_cell_says():
    for cell in draw_cells(Dice(0), "{who=first:upper} <{email}>", 20):
        who, user, domain = cell["who",], cell["email", "user"], cell["email", "domain"]
        assert cell.text.startswith(f"{who} <{user}")
        assert cell.text.endswith(f"@{domain}>")
        assert who.isupper()


def test_extracted_outputs_stand_in_their_inputs(tasks):
    for task in clean(tasks, "take_part", "take_run", "cut_at_delimiter", "cut_by_count"):
        for inputs, output in task.rows:
            assert output
            assert any(output in cell.replace("\u00a0", " ") for cell in inputs if cell)


def test_buckets_hold_their_numbers(tasks):
    checked = 0
    for task in clean(tasks, "bucket_number"):
        for inputs, output in task.rows:
            if len(inputs) == 1 and regex.fullmatch(r"[\d.]+", inputs[0]):
                low, high = map(Decimal, regex.findall(r"\d+", output))
                assert low <= Decimal(inputs[0]) <= high
                checked += 1
    assert checked > 100


def test_weekdays_are_those_of_their_dates(tasks):
    pairs = [
        (f"{datetime.fromisoformat(inputs[0]):%A}", output)
        for task in clean(tasks, "take_date_part")
        for inputs, output in task.rows
        if output.endswith("day") and regex.fullmatch(r"\d{4}-\d\d-\d\d", inputs[0] or "")
    ]
    assert pairs
    assert all(weekday == output for weekday, output in pairs)


def test_joins_skip_missing_cells(tasks):
    for task in clean(tasks, "missing_cells"):
        for _, output in task.rows:
            assert output == output.strip(" ,/;")


def test_a_mislabelled_task_has_one_wrong_row():
    rows = [Example((word,), word.upper()) for word in ("ash", "beech", "cedar")]
    for seed in range(30):
        assert Counter(map(Example.__eq__, rows, mislabel(Dice(seed), rows)))[False] == 1


@pytest.mark.parametrize(
    ("form", "text"),
    [
        ("{weekday:.3} {nth} {name} '{yy}", "Mon 12th February '24"),
        ("{clock}:{minute:02} {half}", "12:05 am"),
        ("Q{quarter} {week} {yearday:03}", "Q1 7 043"),
    ],
)
def test_moments_are_written_as_people_write_them(form, text):
    assert write(datetime(2024, 2, 12, 0, 5), form) == text


@pytest.mark.parametrize(
    ("style", "value", "text"),
    [
        (Style(), "1200.50", "1200.5"),
        (Style(2), "2.675", "2.68"),
        (Style(0), "-0.2", "0"),
        (Style(width=4), "-7.5", "-0007.5"),
        (Style(2, group=".", point=",", prefix="€", negative="({})"), "-1234.5", "(€1.234,50)"),
    ],
)
def test_numbers_are_written_as_people_write_them(style, value, text):
    assert style(Decimal(value)) == text


def test_a_written_task_keeps_its_labels_in_any_order():
    labels = {task.family: dict(task.rows) for task in written_tasks()}
    drawn = [draw_written_task(seed) for seed in range(300)]
    assert len({task.rows[0] for task in drawn}) > 280
    for task in drawn:
        assert task.rows[0].output
        assert len(dict(task.rows)) == len(task.rows) > 2
        assert dict(task.rows).items() <= labels[task.family].items()
