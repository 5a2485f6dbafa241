"""Lays entities out as records, and finds the parts of them that a person could point at."""

from collections import Counter
from collections.abc import Iterable, Sequence

import regex

from likeso.language.tree import Example, Row, Value
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.entities import CELLS, FIELDS
from likeso.training.tasks.templates import Cell, Part, draw_cells, draw_text, draw_texts

DELIMITERS = {
    ", ": 22, ",": 14, " ": 24, ";": 5, "; ": 3, "|": 4, " | ": 3, "\t": 3, " - ": 6, "-": 2,
    "_": 3, "/": 2, ":": 2, ": ": 3, " / ": 1, "\n": 2, "  ": 1, ". ": 1, "::": 0.5, " > ": 0.5,
    "#": 0.5, " -- ": 0.5,
}  # fmt: skip
BRACKETS = {"(%s)": 10, "[%s]": 4, '"%s"': 4, "<%s>": 2, "'%s'": 1, "#%s": 1, "*%s*": 0.5}
FIELD_COUNTS = {1: 4, 2: 32, 3: 28, 4: 17, 5: 10, 6: 6, 7: 3}
LINKS = ("at", "in", "from", "by", "for", "on", "to", "with", "of", "and", "is")

ECHO_SHARE = 0.08  # Records that hold a value twice, so that one example cannot tell which.
RAGGED_SHARE = 0.08  # Records aligned with spaces, or typed with careless spacing.
SUBPART_WEIGHT = 0.3  # People ask for a field more often than for a part of one.
INSIDE_UNIT_CHANCE = 0.1  # And seldom for a part of what they think of as one thing.
UNITS = frozenset({
    "decimal", "signed", "grouped", "price", "words", "sentence", "jumble", "road", "city", "work",
    "organisation", "last", "middle", "stem", "outward", "inward", "ip",
})  # fmt: skip
BLURRED_CHANCE = 0.03  # Only knowledge of the words can find such an edge, so few ask for it.
_WORDS_BEFORE = regex.compile(r"(?r)(?:\p{L}+ ?)*$")
_WORDS_AFTER = regex.compile(r"(?: ?\p{L}+)*")


def draw_records(dice: Dice, count: int) -> list[Cell]:
    """A column of cells with parts: one rich entity, or a record of several."""
    case = dice.weighted({"": 90, ":lower": 6, ":upper": 4})
    if dice.chance(0.45):
        template = dice.weighted({"%s": 94, " %s ": 1, "~ ~%s~  ~": 2, '"%s"': 1, "%s.": 2})
        return draw_cells(dice, template % f"{{{dice.weighted(CELLS)}{case}}}", count)
    cells = draw_cells(dice, layout(dice, fields(dice, dice.weighted(FIELD_COUNTS), case)), count)
    if dice.chance(ECHO_SHARE) and cells[0].text[-1:].isalnum():
        _echo(dice, cells)
    return cells


def _echo(dice: Dice, cells: Sequence[Cell]) -> None:
    """Adds a field that repeats another, on all rows or on most."""
    delimiter, differing = dice.weighted(DELIMITERS), dice.pick(0, dice.oddity())
    for part in choose_parts(dice, cells, 1):
        for cell in cells:
            start = len(cell.text) + len(delimiter)
            cell.text += delimiter + (dice.choice(cells) if dice.chance(differing) else cell)[part]
            cell.spans["echo",] = start, len(cell.text)


def fields(dice: Dice, count: int, case: str = "") -> list[str]:
    kinds = [dice.weighted(FIELDS) for _ in range(count)]
    return [f"{{{kind}{'' if kind == 'int' else case}}}" for kind in kinds]


def layout(dice: Dice, slots: Sequence[str]) -> str:
    """A template that holds these slots in order."""
    style = dice.weighted({"delimited": 42, "loose": 36, "labelled": 10, "markup": 6, "prose": 6})
    delimiter = dice.weighted(DELIMITERS)
    if style == "delimited":
        quote = dice.weighted({"%s": 24, '"%s"': 1, "[%s]": 0.3})
        ending = dice.weighted({"": 20, delimiter.strip(): 1, f"~{delimiter}{{words}}~": 2})
        if dice.chance(RAGGED_SHARE):
            delimiter, ending = dice.pick("  ~ ~~  ~~    ~", " ~ ~", ",~ ~", "~ ~-~ ~", ";~ ~"), ""
        return delimiter.join(quote % slot for slot in slots) + ending
    if style == "loose":
        rest = "".join(_attached(dice, slot) for slot in slots[1:])
        return dice.weighted({"%s": 16, "{label:title} %s": 2, "[%s]": 1}) % slots[0] + rest
    if style == "prose":
        rest = "".join(f" {dice.pick('', '{label} ')}{dice.choice(LINKS)} {s}" for s in slots[1:])
        return dice.pick("", "{label:title} ") + slots[0] + rest + dice.pick("", ".")
    keys = [draw_text(dice, "{word}") for _ in slots]
    pairs = zip(keys, slots, strict=True)
    if style == "labelled":
        form = dice.pick("{0}={1}", "{0}: {1}", "{2}: {1}", '{0}="{1}"', "{2} {1}", "{0}:{1}")
        labelled = [form.format(key, slot, key.title()) for key, slot in pairs]
        return dice.pick(" ", ", ", "; ", "&", " | ").join(labelled)
    whole, form, separator = dice.pick(
        ("%s", "<{0}>{1}</{0}>", ""),
        ("<row %s/>", '{0}="{1}"', " "),
        ("<tr>%s</tr>", "<td>{1}</td>", ""),
        ("{%s}", '"{0}": "{1}"', ", "),
    )
    return whole % separator.join(form.format(key, slot) for key, slot in pairs)


def _attached(dice: Dice, slot: str) -> str:
    if dice.chance(0.3):
        text = " " + dice.weighted(BRACKETS) % slot
    else:
        text = dice.pick(" ", dice.weighted(DELIMITERS)) + slot + dice.pick(*[""] * 7, " {label}")
    return f"~{text}~" if slot != VALUE and dice.chance(0.08) else text


VALUE = "{value=word}"


def embed(dice: Dice, values: Sequence[str]) -> list[str]:
    """Each value inside a longer text, among a few fields of other kinds."""
    kinds = ("name", "city", "word", "words", "organisation", "level", "sentence", "id", "colour")
    slots = [f"{{{kind}}}" for kind in dice.sample(kinds, dice.pick(1, 1, 2, 3))]
    slots.insert(dice.randint(0, len(slots)), VALUE)
    cells = draw_cells(dice, layout(dice, slots), len(values))
    return [cell.replacing(("value",), value) for cell, value in zip(cells, values, strict=True)]


def part_weights(cells: Sequence[Cell], *, optional: bool = False) -> dict[Part, float]:
    """How likely each part is to be asked for: those in every cell, or else those in only some."""
    counts = Counter(part for cell in cells for part in cell.spans)
    counts[()] = len(cells)
    sample, weights, seen = cells[:12], {}, set()
    for part in sorted(counts, key=len):
        if not part or counts[part[:-1]] < len(cells) or (counts[part] < len(cells)) != optional:
            continue
        texts = tuple(cell[part] for cell in sample)
        if texts in seen or all(cell.text == cell[part] for cell in sample):
            continue
        seen.add(texts)
        if len(set(texts)) > 1 and (optional or all(texts)):
            weights[part] = SUBPART_WEIGHT ** len(part)
    return weights


def choose_parts(dice: Dice, cells: Sequence[Cell], count: int) -> list[Part]:
    """Up to so many parts that every cell has, none within another, in their order in the cell."""
    weights, chosen = part_weights(cells), list[Part]()
    while weights and len(chosen) < count:
        part = dice.weighted(weights)
        del weights[part]
        if inside_unit(part) and not dice.chance(INSIDE_UNIT_CHANCE):
            continue
        if any(_overlap(cell, part, other) for other in chosen for cell in cells):
            continue
        if not _blurred(cells, part) or dice.chance(BLURRED_CHANCE):
            chosen.append(part)
    return sorted(chosen, key=cells[0].spans.__getitem__)


def inside_unit(part: Part) -> bool:
    return any(name.rstrip("'") in UNITS for name in part[:-1])


def _overlap(cell: Cell, one: Part, other: Part) -> bool:
    first, second = sorted((cell.spans[one], cell.spans[other]))
    return first[1] > second[0]


def _blurred(cells: Sequence[Cell], part: Part) -> bool:
    """Whether an edge lies amid words, with no fixed number of them on either side."""
    for edge in (0, 1):
        before, after = set(), set()
        for cell in cells[:12]:
            at = cell.spans[part][edge]
            before.add(len(_WORDS_BEFORE.findall(cell.text[:at])[0].split()))
            after.add(len(_WORDS_AFTER.findall(cell.text[at:])[0].split()))
        if len(before - {0}) > 1 and len(after - {0}) > 1:
            return True
    return False


def column(texts: Iterable[Value], outputs: Iterable[Value]) -> list[Example]:
    return [Example((text,), output) for text, output in zip(texts, outputs, strict=True)]


def with_spare_column(dice: Dice, rows: Sequence[Example]) -> list[Example]:
    """The rows with one more column, which has no bearing on the output."""
    at, missing = dice.randint(0, len(rows[0].inputs)), dice.pick(0, 0, 0, dice.oddity())
    spare = draw_texts(dice, fields(dice, 1)[0], len(rows))

    def widened(inputs: Row, text: str) -> Row:
        return (*inputs[:at], None if dice.chance(missing) else text, *inputs[at:])

    return [Example(widened(r.inputs, s), r.output) for r, s in zip(rows, spare, strict=True)]
