"""Intents that put parts of the input together again, with constants and changes of case."""

from collections.abc import Callable, Sequence

from likeso.language.tree import Example, Row
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.records import choose_parts, column, draw_records, fields
from likeso.training.tasks.templates import (
    CASES,
    Cell,
    draw_case,
    draw_cells,
    draw_text,
    draw_texts,
)

JOINERS = {
    " ": 30, ", ": 18, "-": 9, " - ": 6, "_": 5, "": 3, ": ": 5, "/": 4, ".": 3, ",": 4, ":": 2,
    ";": 1, " | ": 1, "=": 1, " -> ": 1, " in ": 1, " of ": 1, " and ": 1, "@": 0.5,
}  # fmt: skip
PREFIXES = (
    "{word:title}: ", "{word:title} ", "{upper:2-3}-", "{word}_", "#", "@", "+{int:1-99} ",
    "https://example.com/{word}/", "{digits:1-2}", "{word}=",
)  # fmt: skip
SUFFIXES = (".{extension}", " {word}", "@example.com", ".", "!", ";", "_{word}", "-{digits:2}", "/")
WRAPPERS = (("(", ")"), ("[", "]"), ('"', '"'), ("'", "',"), ("<b>", "</b>"), ("<", ">"))

NAME_FORMS = {
    "{last}, {first}": 6, "{last} {first}": 3, "{first} {last}": 5, "{f}. {last}": 5,
    "{f} {last}": 2, "{last}, {f}.": 4, "{last} {f}": 1, "{first} {l}.": 3, "{first} {l}": 1,
    "{f}{l}": 3, "{f}.{l}.": 3, "{f}. {l}.": 1, "{LAST}, {first}": 1, "{first} {LAST}": 1,
    "Dear {first},": 1, "Dr. {last}": 1, "{last} ({first})": 0.5,
}  # fmt: skip
LOGIN_FORMS = (
    "{first}.{last}",
    "{f}{last}",
    "{first}_{last}",
    "{last}{f}",
    "{first}{l}",
    "{first}",
)
PHONE_FORMS = ("{}-{}-{}", "({}) {}-{}", "{}{}{}", "{}.{}.{}", "+1 {} {} {}", "{1}-{2}", "{} {} {}")


def draw_affixes(dice: Dice) -> tuple[str, str]:
    prefix, suffix = (draw_text(dice, dice.choice(options)) for options in (PREFIXES, SUFFIXES))
    return dice.pick(*[(prefix, ""), ("", suffix)] * 2, (prefix, suffix), dice.choice(WRAPPERS))


def combine_parts(dice: Dice, count: int) -> list[Example]:
    """Two to four parts of a record, often in another order."""
    cells = draw_records(dice, count)
    parts = choose_parts(dice, cells, dice.pick(2, 2, 2, 2, 3, 3, 4))
    if len(parts) < 2:
        return []
    pieces = [[cell[part] for cell in cells] for part in parts]
    return column((cell.text for cell in cells), _assemble(dice, pieces))


def combine_columns(dice: Dice, count: int) -> list[Example]:
    """Cells of several columns, whole or in part."""
    columns = [draw_cells(dice, slot, count) for slot in fields(dice, dice.pick(2, 2, 2, 3, 3, 4))]
    pieces = []
    for cells in columns:
        parts = choose_parts(dice, cells, 1) if dice.chance(0.3) else []
        pieces.append([cell[parts[0]] if parts else cell.text for cell in cells])
    rows = zip(*([cell.text for cell in cells] for cells in columns), strict=True)
    return list(map(Example, rows, _assemble(dice, pieces)))


def _assemble(dice: Dice, pieces: list[list[str]]) -> list[str]:
    if dice.chance(0.4):
        dice.shuffle(pieces)
    pieces = [list(map(_draw_touch(dice, texts), texts)) for texts in pieces]
    usual = dice.weighted(JOINERS)
    style = dice.weighted({"even": 55, "uneven": 20, "bracketed": 12, "sentence": 13})
    glue = (
        [""]
        + [(dice.weighted(JOINERS) or " ") if style == "uneven" else usual for _ in pieces[1:]]
        + [""]
    )
    if style == "bracketed":
        glue[-2:] = dice.pick((" (", ")"), (" (", ")"), (" [", "]"), (" <", ">"), ("(", ")"))
    elif style == "sentence":
        glue = [draw_text(dice, dice.pick(" {words} ", ", {word}: ", " {word} ")) for _ in pieces]
        glue[0] = dice.pick("", glue[0].lstrip(", ").capitalize())
        glue.append(dice.pick("", "."))
    elif dice.chance(0.12):
        glue[0], glue[-1] = draw_affixes(dice)
    case = draw_case(dice, 0.06)
    return [
        case(glue[0] + "".join(map(str.__add__, row, glue[1:])))
        for row in zip(*pieces, strict=True)
    ]


def _draw_touch(dice: Dice, texts: Sequence[str]) -> Callable[[str], str]:
    """What is done to a piece on its way to the output: mostly nothing."""
    if dice.chance(0.8) or not all(t[:2].isalpha() and t[-1].isalpha() for t in texts):
        return str
    size = dice.pick(1, 1, 1, 2, 3, 3)
    touches: list[Callable[[str], str]] = [lambda t: t[:size], lambda t: t[:size].upper()]
    return dice.choice([*touches, *CASES.values()])


def add_constants(dice: Dice, count: int) -> list[Example]:
    """A whole cell or one part of it, between constants."""
    whole = dice.chance(0.5)
    cells = draw_cells(dice, fields(dice, 1)[0], count) if whole else draw_records(dice, count)
    parts = [] if whole else choose_parts(dice, cells, 1)
    prefix, suffix = draw_affixes(dice)
    return [Example((c.text,), prefix + (c[parts[0]] if parts else c.text) + suffix) for c in cells]


def rewrite_name(dice: Dice, count: int) -> list[Example]:
    """A person's name in another form, or as a login."""
    case = dice.weighted({"": 8, ":lower": 1, ":upper": 1})
    template = dice.weighted({f"{{name{case}}}": 8, "{name} <{email}>": 0.5, "{id}, {name}": 1})
    cells, apart = draw_cells(dice, template, count), dice.chance(0.2)
    login, form = dice.chance(0.2), dice.weighted(NAME_FORMS)
    if login:
        form = dice.choice(LOGIN_FORMS) + dice.pick("", "@example.com", "@mail.example.org")
    tidy = str.title if case and dice.chance(0.7) else str

    def example(cell: Cell) -> Example:
        first, last = cell["name", "first"], cell["name", "last"]
        inputs: Row = (first, last) if apart else (cell.text,)
        first, last = tidy(first), tidy(last)
        output = form.format(first=first, last=last, f=first[0], l=last[0], LAST=last.upper())
        return Example(inputs, output.lower().replace(" ", "") if login else output)

    return list(map(example, cells))


def rewrite_phone(dice: Dice, count: int) -> list[Example]:
    """Phone numbers, often spelled in several ways, in one form."""
    spellings = dice.pick(1, 2, 3, 4)
    templates = ["{phone}"] * 5 + ["{phone=bare}"]
    cells = [
        cell
        for _ in range(spellings)
        for cell in draw_cells(dice, dice.choice(templates), count // spellings)
    ]
    form = dice.choice(PHONE_FORMS)
    groups = [[cell["phone", name] for name in ("area", "office", "line")] for cell in cells]
    return column((cell.text for cell in cells), (form.format(*group) for group in groups))


def regroup_code(dice: Dice, count: int) -> list[Example]:
    """A code of fixed width, with separators put in or its start hidden."""
    sizes = [dice.randint(2, 4) for _ in range(dice.pick(2, 2, 3, 3, 4))]
    alphabet, separator = dice.pick("digits", "digits", "alnum", "hex"), dice.choice("-- .:/")
    template = separator.join(f"{{{alphabet}:{size}}}" for size in sizes)
    codes = draw_texts(dice, template, count)
    if dice.chance(0.75):
        return column((code.replace(separator, "") for code in codes), codes)
    hidden = dice.choice("*X")
    mask = separator.join(hidden * size for size in sizes[:-1])
    return column(codes, (mask + code[-sizes[-1] - 1 :] for code in codes))
