"""Intents that copy one stretch of the input."""

import regex

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.records import choose_parts, column, draw_records, inside_unit
from likeso.training.tasks.templates import Cell, draw_cells, draw_texts

_DELIMITER = regex.compile(r"[,;:] | [-|/>] |[ ,;:|/\\_.@=\t\n#-]")
_CLASSES = (r"\d+", r"\d+", r"\p{Lu}+", r"\p{L}+", r"\p{Ll}+")


def take_part(dice: Dice, count: int) -> list[Example]:
    """One entity, or one part of one."""
    cells = draw_records(dice, count)
    parts = choose_parts(dice, cells, 1)
    return [Example((cell.text,), cell[part]) for part in parts for cell in cells]


def take_run(dice: Dice, count: int) -> list[Example]:
    """From one part to another, or to an end of the cell."""
    cells = draw_records(dice, count)
    parts = choose_parts(dice, cells, 2)
    if len(parts) < 2 or parts[0][:-1] != parts[1][:-1]:
        return []
    from_start, to_end = dice.pick((False, False), (False, False), (True, False), (False, True))
    rows = []
    for cell in cells:
        start = 0 if from_start else cell.spans[parts[0]][0]
        end = None if to_end else cell.spans[parts[1]][1]
        rows.append(Example((cell.text,), cell.text[start:end]))
    return rows


def cut_at_delimiter(dice: Dice, count: int) -> list[Example]:
    """All before or after the first, last or n-th delimiter, or the field next to it."""
    listlike = dice.chance(0.5)
    template = dice.pick("{list}", "{path}", "{url}", "{file}", "{words}", "{work}", "{name}")
    cells = draw_cells(dice, template, count) if listlike else draw_records(dice, count)
    texts = [cell.text for cell in cells]
    shared = [d for d in _DELIMITER.findall(texts[0]) if all(d in text for text in texts)]
    if not shared:
        return []
    delimiter = dice.choice(shared)
    fewest = min(text.count(delimiter) for text in texts)
    at = dice.weighted({n: 1 / n**2 for n in (1, -1, 2, -2, 3) if abs(n) <= fewest})
    if not listlike and not _between_parts(cells, delimiter, at):
        return []
    field = slice(at, at + 1 or None)
    kept = dice.pick(slice(at), slice(at), slice(at, None), slice(at, None), field)
    ending = delimiter if kept.start is None and delimiter in "/\\" and dice.chance(0.4) else ""
    outputs = [delimiter.join(text.split(delimiter)[kept]).strip() + ending for text in texts]
    return column(texts, outputs) if all(outputs) and outputs[0][-1] not in ",;:" else []


def _between_parts(cells: list[Cell], delimiter: str, at: int) -> bool:
    """Whether this delimiter borders on the same part in every cell."""
    bordering = {part for part in cells[0].spans if not inside_unit(part)}
    for cell in cells:
        cut = len(delimiter.join(cell.text.split(delimiter)[:at]))
        spans = cell.spans.items()
        bordering &= {p for p, (start, end) in spans if cut in (end, start - len(delimiter))}
    return bool(bordering)


def cut_at_class(dice: Dice, count: int) -> list[Example]:
    """The first or last run of digits, capitals or letters, or all on one side of it."""
    template = dice.pick("{jumble}", "{jumble}", "{id}", "{int} {road}", "{product}", "{note}")
    texts = draw_texts(dice, template, count)
    pattern = r"\d+" if " " in texts[0] else dice.choice(_CLASSES)
    which = dice.pick(0, 0, 0, -1)
    side = dice.pick("run", "run", "before", "before", "from", "after")
    rows = []
    for text in texts:
        if found := list(regex.finditer(pattern, text)):
            start, end = found[which].span()
            cuts = {"run": (start, end), "before": (0, start), "from": (start, None)}
            if output := text[slice(*cuts.get(side, (end, None)))].strip():
                rows.append(Example((text,), output))
    return rows if len(rows) > 0.7 * count else []


def cut_by_count(dice: Dice, count: int) -> list[Example]:
    """So many characters at a fixed place, or all but those."""
    code = dice.pick("{serial}", "{jumble}", "{digits:6-12}", "{alnum:6-12}", "{postcode}", "{id}")
    size, skip = dice.pick(1, 1, 2, 2, 3, 3, 4, 4, 5, 6), dice.randint(1, 4)
    kept = dice.pick(
        *[slice(size)] * 4,
        *[slice(-size, None)] * 3,
        slice(skip, None),
        slice(-skip),
        slice(skip, skip + size),
        slice(1, -1),
    )
    wordy = kept.start is None and kept.stop > 0 and dice.chance(0.5)  # Words are only shortened.
    template = dice.pick("{name}", "{last}", "{word}", "{city}") if wordy else code
    if None not in (kept.start, kept.stop):
        template = dice.pick("{jumble}", "{digits:6-12}", "{alnum:6-12}")
    texts = [text for text in draw_texts(dice, template, count) if len(text) > size + skip]
    outputs = [text[kept] for text in texts]
    return (
        column(texts, outputs) if all(o[:1].isalnum() and o[-1].isalnum() for o in outputs) else []
    )
