"""The flaws of real tasks: slips, odd spaces, empty rows, and outputs from outside the rows."""

from likeso.language.tree import Example, Value
from likeso.rows import is_blank
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.records import column
from likeso.training.tasks.templates import draw_texts


def mislabel(dice: Dice, rows: list[Example]) -> list[Example]:
    """The rows with one slip, of the kinds that people make when they type outputs."""
    index = dice.choice([index for index, row in enumerate(rows) if row.output])
    text = rows[index].output or ""
    at = dice.randrange(len(text))
    slips = (
        text[:at] + text[at + 1 :],
        text[:at] + text[at] + text[at:],
        text[:at] + text[at].swapcase() + text[at + 1 :],
        text + " ",
        rows[index - 1].output,
    )
    slip = dice.choice([slip for slip in slips if slip and slip != text])
    return [*rows[:index], Example(rows[index].inputs, slip), *rows[index + 1 :]]


def outside_knowledge(dice: Dice, count: int) -> list[Example]:
    """Outputs that the inputs do not hold, such as the country of each city."""
    known, wanted = dice.pick(
        ("{city}", "{country}"),
        ("{state}", "{region}"),
        ("{country}", "{currency}"),
        ("{name}", "{job}"),
        ("{level}", "{int:0-9}"),
    )
    return column(draw_texts(dice, known, count), draw_texts(dice, wanted, count))


def blank_row(dice: Dice, rows: list[Example]) -> list[Example]:
    """The rows and an empty one, which is to stay empty; unless they have one."""
    if any(is_blank(row.inputs) for row in rows):
        return rows
    return [*rows, Example((dice.pick("", "", None),) * len(rows[0].inputs), "")]


def odd_space(dice: Dice, rows: list[Example]) -> list[Example]:
    """Some rows pasted from a web page, with a no-break space where a plain one was meant."""

    def pasted(cell: Value) -> Value:
        return cell and cell.replace(" ", "\u00a0", 1)

    return rows[:1] + [
        Example(tuple(map(pasted, row.inputs)), row.output) if dice.chance(0.2) else row
        for row in rows[1:]
    ]


def stray_spaces(dice: Dice, rows: list[Example], share: float = 0.25) -> list[Example]:
    """Some rows with a space too many beside the part that is wanted, which the output lacks."""

    def untidy(cell: Value, output: Value) -> Value:
        if not (cell and output) or cell.count(output) != 1 or cell == output:
            return cell
        before, _, after = cell.partition(output)
        if dice.chance(0.6):
            return cell if after[:1].isalnum() else f"{before}{output} {after}"
        return cell if before[-1:].isalnum() else f"{before} {output}{after}"

    return [
        Example(tuple(untidy(cell, row.output) for cell in row.inputs), row.output)
        if dice.chance(share)
        else row
        for row in rows
    ]
