"""Intents under which some rows are treated differently from the rest."""

from likeso.language.tree import Example, Value
from likeso.training.tasks import dates, extraction, numbers, recombination
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.records import (
    DELIMITERS,
    choose_parts,
    column,
    draw_records,
    fields,
    inside_unit,
    layout,
    part_weights,
)
from likeso.training.tasks.templates import draw_cells, draw_text, draw_texts

JUNK = ("", "", "", None, None, "n/a", "N/A", "-", "unknown", "NULL", "?", "TBD")
SCALES = (
    ("yes", "no"), ("Y", "N"), ("true", "false"), ("low", "medium", "high"), ("S", "M", "L", "XL"),
    ("open", "closed", "pending"), ("N", "E", "S", "W"), ("pass", "fail"), ("A", "B", "C"),
)  # fmt: skip
AFFIXES = (
    ("{domain}", "{https://|www.}", ""), ("{user}", "@", ""), ("{user}", "", "@example.com"),
    ("{stem}", "", ".{extension}"), ("{int}", "{upper:2-3}-", ""), ("{price}", "{$|€|£}", ""),
    ("{decimal}", "", "{%| kg| cm}"), ("{sentence}", "", "."), ("{word*/}", "", "/"),
    ("{id}", "{#|ID:}", ""), ("{id}", "(", ")"), ("{words}", '"', '"'), ("{bare}", "+1", ""),
    ("{name}", "{word:title}: ", ""), ("{last}", "", " {Ltd|Inc.}"), ("{jumble}", "", "_{word}"),
)  # fmt: skip
SHAPES = ("email", "phone", "url", "int", "name", "date", "id", "amount", "word", "file")


def _draw_default(dice: Dice) -> Value:
    return dice.pick(None, None, None, "", "", dice.pick("N/A", "none", "unknown", "-", "0"))


def optional_part(dice: Dice, count: int) -> list[Example]:
    """A part that some rows lack."""
    cells, default = draw_records(dice, count), _draw_default(dice)
    if dice.chance(0.5):
        main, extra = fields(dice, 2)
        attached = dice.pick(" (%s)", " [%s]", ", %s", " - %s", "; {label}: %s", " #%s", "|%s")
        cells = draw_cells(dice, f"{main}~{attached % extra}~", count)
    weights = part_weights(cells, optional=True)
    part = dice.weighted(weights) if weights else ()
    if not part or inside_unit(part):
        return []
    return [Example((cell.text,), cell[part] or default) for cell in cells]


def optional_field(dice: Dice, count: int) -> list[Example]:
    """The n-th field, in rows of which some have too few."""
    delimiter, index = dice.choice(".,/-_:;|"), dice.pick(1, 1, 2, 2, 3)
    kind, default, rate = (
        dice.pick("{word}", "{word}", "{int}", "{last}"),
        _draw_default(dice),
        dice.oddity(),
    )
    most = index + dice.pick(1, 1, 1, 2)
    rows = []
    for _ in range(count):
        parts = draw_texts(
            dice, kind, index if dice.chance(rate) else dice.randint(index + 1, most)
        )
        rows.append(Example((delimiter.join(parts),), parts[index] if parts[index:] else default))
    return rows


def junk_rows(dice: Dice, count: int) -> list[Example]:
    """An ordinary intent, in a column with blanks and placeholders."""
    family = dice.pick(
        *[extraction.take_part] * 3,
        recombination.rewrite_name,
        recombination.add_constants,
        dates.reformat_date,
        dates.take_date_part,
        numbers.fix_decimals,
        numbers.format_number,
    )
    rows, default, kept = family(dice, count), _draw_default(dice), dice.chance(0.2)
    junk = dice.sample(JUNK, dice.pick(1, 1, 2, 3))
    width = len(rows[0].inputs) if rows else 1
    return rows[len(junk) :] + [Example((j,) * width, j if kept else default) for j in junk]


def mixed_layouts(dice: Dice, count: int) -> list[Example]:
    """The same field, from rows that are laid out in two ways."""
    wanted = dice.pick("email", "phone", "int", "year", "date", "id", "amount", "handle", "file")
    others = dice.sample(("{name}", "{city}", "{words}", "{organisation}"), dice.pick(1, 1, 2))
    slots, rows = [f"{{wanted={wanted}}}", *others], []
    odd = max(1, round(count * dice.oddity()))
    for size, shown in ((count - odd, slots), (odd, slots[: dice.randint(1, len(slots))])):
        cells = draw_cells(dice, layout(dice, dice.sample(shown, len(shown))), size)
        rows += [Example((cell.text,), cell["wanted",]) for cell in cells]
    return rows


def by_shape(dice: Dice, count: int) -> list[Example]:
    """Cells of two kinds: name the kind, or take from one kind and keep or drop the other."""
    kinds, odd = dice.sample(SHAPES, 2), max(1, round(count * dice.oddity()))
    usual, others = (
        draw_cells(dice, f"{{{kinds[0]}}}", count),
        draw_texts(dice, f"{{{kinds[1]}}}", odd),
    )
    usual, default = usual[odd:], _draw_default(dice)
    texts = [cell.text for cell in usual]
    if dice.chance(0.3):
        labels = dice.pick(kinds, ["yes", "no"], ["1", "0"], ["valid", "invalid"])
        return column(texts + others, [labels[0]] * len(texts) + [labels[1]] * odd)
    parts = choose_parts(dice, usual, 1) if usual and dice.chance(0.7) else []
    taken = [cell[parts[0]] if parts else cell.text for cell in usual]
    return column(texts + others, [*taken, *(others if dice.chance(0.4) else [default] * odd)])


def ensure_affix(dice: Dice, count: int) -> list[Example]:
    """A prefix or suffix that only some rows have: add it to the others, or take it off."""
    kind, prefix, suffix = dice.choice(AFFIXES)
    prefix, suffix = draw_text(dice, prefix), draw_text(dice, suffix)
    rate, strip = dice.oddity(), dice.chance(0.35)
    rows = []
    for text in draw_texts(dice, kind, count):
        shown = prefix * dice.chance(rate) + text + suffix * dice.chance(rate)
        rows.append(Example((shown,), text if strip else prefix + text + suffix))
    return rows


def look_up(dice: Dice, count: int) -> list[Example]:
    """A small table on a key that repeats from row to row."""
    keys: tuple[str, ...] = dice.choice(SCALES)
    if dice.chance(0.5):
        kind = dice.pick(
            "{state}", "{currency}", "{colour}", "{level}", "{upper:1-3}", "{digits:1}"
        )
        keys = tuple(draw_texts(dice, kind, dice.randint(2, 4)))
    values = draw_texts(
        dice, dice.pick("{word}", "{word:title}", "{colour}", "{upper:2}"), len(keys)
    )
    if dice.chance(0.4):
        values = [str(rank) for rank in range(len(keys))]
    table, apart = dict(zip(keys, values, strict=True)), dice.chance(0.3)
    delimiter, step, in_place = dice.weighted(DELIMITERS), dice.pick(1, -1), dice.chance(0.35)
    rows = []
    for other in draw_texts(dice, dice.pick("{id}", "{name}", "{int}", "{last}"), count):
        key = dice.choice(keys)
        pair = (key, other)[::step]
        output = delimiter.join((table[key], other)[::step]) if in_place else table[key]
        rows.append(Example(pair if apart else (delimiter.join(pair),), output))
    return rows


def by_keyword(dice: Dice, count: int) -> list[Example]:
    """One label where a word occurs, and another where it does not."""
    word = draw_text(dice, dice.pick("{word:upper}", "#{word}", "({word})"))
    template = dice.pick("{words}~ {key=%s|%s}~ {words}", "~{key=%s|%s} ~{id}") % (word, word)
    found, absent = dice.pick(("yes", "no"), ("1", "0"), ("true", "false"), (word, None))
    return [
        Example((c.text,), found if c["key",] else absent)
        for c in draw_cells(dice, template, count)
    ]


def missing_cells(dice: Dice, count: int) -> list[Example]:
    """Join the cells that are there, or take the first of them."""
    slots = dice.pick(
        ["{first}", "{middle}", "{last}"],
        ["{street}", "{city}", "{state}", "{postcode}"],
        fields(dice, 1) * dice.pick(2, 3),
        fields(dice, dice.pick(2, 3)),
    )
    blank, rate = dice.pick("", None), dice.oddity()
    joiner, first_only = dice.pick(" ", ", ", ", ", " - ", "/", "; "), len(set(slots)) == 1
    columns = []
    for slot in slots:
        missing = rate if first_only or dice.chance(0.6) else 0
        columns.append(
            [blank if dice.chance(missing) else t for t in draw_texts(dice, slot, count)]
        )
    kept = 1 if first_only and dice.chance(0.7) else None
    rows = list(zip(*columns, strict=True))
    if all(map(all, rows)):
        return []
    return [Example(row, joiner.join([cell for cell in row if cell][:kept])) for row in rows]
