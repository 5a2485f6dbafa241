"""Generated tasks, on which the generator is trained and its confidence calibrated.

Many programs fit one example, and the generator learns from these tasks which one people mean.
So a task is not made by running a likeso program, which would teach the language's own habits.
Each row is drawn with a hidden structure (this is the surname, that is the date), and plain Python
computes from that structure the output that a person would want.

| layer | modules | job |
|---|---|---|
| vocabulary | `pools`, `entities`, `moments` | Words from Faker; the spellings of each entity. |
| columns | `templates`, `records` | Draw cells, and remember where each part stands. |
| intents | `extraction`, `recombination`, `rewriting`, `dates`, `numbers`, `branches` | Outputs. |
| intents on numbers | `quantities`, `notations`, `arithmetic` | Outputs. |
| intents on time | `calendars`, `instants`, `durations` | Outputs. |
| intents on real tables | `exceptions`, `wild_text` | Outputs, and rare rows. See `large_tables`. |
| flaws | `noise` | Slips, odd spaces, and outputs that need outside knowledge. |

A column settles its habits first, and its rows vary within them. The intent is drawn apart from
that variation, so an odd row is sometimes harmless and sometimes decisive. Rows are shuffled, so
the first example is sometimes unrepresentative. The weights are estimates of how often people ask
for each kind of thing; no row, word list or template comes from a benchmark.

Two modules are of another sort. `programs` draws programs from the grammar, so that the guide meets
every rule. `written` holds tables that a model wrote one by one.

To add a family, write a function of the type `dice.Family` and give it a weight in `FAMILIES`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from likeso.language.tree import Example, Value
from likeso.training.tasks import (
    arithmetic,
    branches,
    calendars,
    dates,
    durations,
    extraction,
    instants,
    noise,
    notations,
    numbers,
    quantities,
    recombination,
    rewriting,
)
from likeso.training.tasks.dice import Dice, Family
from likeso.training.tasks.records import with_spare_column

__all__ = ["FAMILIES", "Task", "draw_task", "generate_task"]

FAMILIES: dict[Family, float] = {
    extraction.take_part: 24,
    extraction.take_run: 2,
    extraction.cut_at_delimiter: 3.5,
    extraction.cut_at_class: 2,
    extraction.cut_by_count: 2,
    recombination.combine_parts: 6,
    recombination.combine_columns: 3,
    recombination.add_constants: 2,
    recombination.rewrite_name: 3.5,
    recombination.rewrite_phone: 1,
    recombination.regroup_code: 0.7,
    rewriting.change_case: 3,
    rewriting.edit_part: 1.5,
    rewriting.replace_text: 1.3,
    rewriting.remove_class: 1.5,
    rewriting.tidy_spaces: 0.5,
    rewriting.pad_text: 0.4,
    rewriting.restyle_words: 0.8,
    rewriting.abbreviate: 0.7,
    rewriting.loop_over_items: 0.6,
    rewriting.loop_over_chunks: 0.2,
    dates.reformat_date: 4.5,
    dates.take_date_part: 4.5,
    dates.date_from_columns: 0.3,
    dates.reformat_time: 2.3,
    dates.round_time: 3,
    dates.round_date: 0.3,
    dates.partial_dates: 0.4,
    calendars.shift_date: 0.8,
    calendars.edge_of_period: 0.5,
    calendars.fiscal_period: 0.4,
    calendars.widen_year: 0.5,
    calendars.refuse_impossible: 0.4,
    calendars.days_apart: 0.8,
    calendars.time_apart: 0.4,
    calendars.date_plus_column: 0.3,
    instants.change_zone: 0.9,
    instants.read_timestamp: 0.9,
    instants.write_timestamp: 0.4,
    durations.read_duration: 1,
    durations.write_duration: 0.9,
    numbers.fix_decimals: 3.2,
    numbers.round_to_step: 2.8,
    numbers.scale_number: 2,
    numbers.format_number: 1.8,
    numbers.pad_number: 1.2,
    numbers.bucket_number: 1,
    numbers.several_numbers: 0.8,
    quantities.expand_suffix: 0.8,
    quantities.shorten_with_suffix: 0.5,
    quantities.read_percentage: 0.4,
    quantities.convert_unit: 1.4,
    quantities.convert_temperature: 0.3,
    quantities.feet_and_inches: 0.3,
    quantities.degrees_and_minutes: 0.2,
    notations.change_base: 0.5,
    notations.respell_colour: 0.2,
    notations.roman_numerals: 0.2,
    notations.write_ordinal: 0.2,
    notations.respell_fraction: 0.3,
    notations.scientific_notation: 0.3,
    notations.keep_significant_digits: 0.2,
    arithmetic.apply_constant: 0.5,
    arithmetic.change_sign: 0.8,
    arithmetic.combine_numbers: 1,
    arithmetic.compare_numbers: 0.4,
    branches.optional_part: 2.5,
    branches.optional_field: 0.6,
    branches.junk_rows: 2.2,
    branches.mixed_layouts: 1.3,
    branches.by_shape: 1.3,
    branches.ensure_affix: 1.3,
    branches.look_up: 1.3,
    branches.by_keyword: 0.4,
    branches.missing_cells: 1.3,
    noise.outside_knowledge: 0.8,
}
"""Each family of intents, with about its percentage of the tasks."""

ROW_COUNTS = {
    3: 6, 4: 6, 5: 12, 6: 9, 7: 4, 8: 9, 9: 5, 10: 22, 12: 6, 20: 12, 30: 5, 50: 2.5, 100: 1.5,
}  # fmt: skip
FEWEST_ROWS = 3
SPARE_COLUMN_SHARE = 0.06
ODD_SPACE_SHARE = 0.01
STRAY_SPACE_SHARE = 0.05
MISLABELLED_SHARE = 0.022  # With the outside knowledge, 3% of tasks cannot be got right.
TELLING_EXAMPLE_SHARE = 0.8  # People seldom start with a row that needs no change.


@dataclass(frozen=True, slots=True)
class Task:
    family: str
    rows: tuple[Example, ...]
    noisy: bool = False
    """Whether a row is mislabelled, or the outputs need knowledge from outside the rows."""


def generate_task(seed: int) -> Task:
    """The task of this seed. Its rows are distinct by input, and the first has an output."""
    return draw_task(Dice(seed), FAMILIES, ROW_COUNTS)


def draw_task(dice: Dice, families: Mapping[Family, float], counts: Mapping[int, float]) -> Task:
    family = dice.weighted(families)
    rows: list[Example] = []
    while not _worth_asking(dice, rows):
        rows = list({row.inputs: row for row in family(dice, dice.weighted(counts))}.values())
        dice.shuffle(rows)
    if dice.chance(SPARE_COLUMN_SHARE):
        rows = with_spare_column(dice, rows)
    if dice.chance(ODD_SPACE_SHARE):
        rows = noise.odd_space(dice, rows)
    if dice.chance(STRAY_SPACE_SHARE):
        rows = noise.stray_spaces(dice, rows)
    if mislabelled := dice.chance(MISLABELLED_SHARE):
        rows = noise.mislabel(dice, rows)
    return Task(family.__name__, tuple(rows), mislabelled or family is noise.outside_knowledge)


def _worth_asking(dice: Dice, rows: list[Example]) -> bool:
    return (
        len(rows) >= FEWEST_ROWS
        and bool(rows[0].output)
        and all(_balanced(row.output) for row in rows)
        and len({row.output for row in rows}) > 1
        and any(row.inputs != (row.output,) for row in rows)
        and (rows[0].inputs != (rows[0].output,) or not dice.chance(TELLING_EXAMPLE_SHARE))
    )


def _balanced(output: Value) -> bool:
    """Nobody asks for a cut that leaves half a pair of brackets or quotes."""
    count = (output or "").replace("->", "").replace(" > ", "").count
    return count('"') % 2 == 0 and all(count(a) == count(b) for a, b in ("()", "[]", "{}", "<>"))
