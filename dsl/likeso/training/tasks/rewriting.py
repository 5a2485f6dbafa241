"""Intents that edit text in place, or loop over its words."""

from collections.abc import Callable

import regex

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.recombination import JOINERS
from likeso.training.tasks.records import choose_parts, column, draw_records, fields
from likeso.training.tasks.templates import CASES, draw_case, draw_cells, draw_text, draw_texts

_WORD = regex.compile(r"\p{Lu}?\p{Ll}+|\p{Lu}+|\d+")
_PHRASES = ("{work}", "{words}", "{word* }", "{job}", "{organisation}", "{name}", "{slogan}")

_EDITED_WITHIN = frozenset({"name", "address", "email", "file", "path", "note", "list", "serial"})

# What is removed, and the cells from which people remove it.
REMOVALS = {
    r"\D": ("{phone}", "{serial}", "{id}", "{jumble}", "{grouped}"),
    r"\d": ("{jumble}", "{user}", "{id}"),
    r"\P{L}": ("{jumble}", "{id}", "{user}"),
    r"\P{Lu}": ("{jumble}", "{identifier}", "{work}"),
    r"\P{Ll}": ("{jumble}",),
    r"[^\p{L}\d]": ("{serial}", "{jumble}", "{phone}", "{postcode}"),
    r"[^\p{L}\d ]": ("{note}", "{organisation}", "{name}"),
    r"[^\d.]": ("{amount}", "{measure}"),
    r" ": ("{serial}", "{postcode}", "{name}", "{words}", "{phone}"),
    r"<[^>]*>": ("<p>{words} <b>{word}</b>~ {words}~</p>", "<li>~<i>{word}</i> ~{words}</li>"),
    r" \([^)]*\)": ("{words}~ ({scalar})~ {words}", "{work} ({year})~ ({word})~"),
    r"^0+(?=.)": ("~0~~00~{digits:2-5}", "00{digits:4}"),
}


def change_case(dice: Dice, count: int) -> list[Example]:
    """A whole cell, one part taken from it, or one part where it stands."""
    mode = dice.weighted({"whole": 4, "taken": 4, "in place": 1.5})
    if mode == "whole":
        texts = draw_texts(dice, dice.pick(*_PHRASES, *fields(dice, 4)), count)
        texts = list(map(draw_case(dice, 0.65), texts))
        return column(texts, map(dice.pick(*CASES.values(), str.title, str.capitalize), texts))
    cells = draw_records(dice, count)
    case = CASES[dice.pick("upper", "title", "lower" if mode == "taken" else "upper")]
    rows = []
    for part in choose_parts(dice, cells, 1):
        changed = [case(cell[part]) for cell in cells]
        if changed[0] != cells[0][part] and changed[0][:2].isalpha():
            for cell, text in zip(cells, changed, strict=True):
                output = text if mode == "taken" else cell.replacing(part, text)
                rows.append(Example((cell.text,), output))
    return rows


def edit_part(dice: Dice, count: int) -> list[Example]:
    """One part dropped with its delimiter, replaced by a constant, or put in brackets."""
    cells = draw_records(dice, count)
    parts = [p for p in choose_parts(dice, cells, 1) if len(p) == 1 or p[0] in _EDITED_WITHIN]
    edit = dice.weighted({"drop": 6, "replace": 2, "wrap": 1})
    constant = draw_text(dice, dice.pick("{word}", "***", "XXX", "{int:0-99}"))
    form = dice.pick("({})", "[{}]", '"{}"') if edit == "wrap" else constant
    rows = []
    for part in parts:
        for cell in cells:
            start, end = cell.spans[part]
            output = cell.replacing(part, form.format(cell[part]))
            if edit == "drop":
                output = _closed_up(cell.text[:start], cell.text[end:])
            rows.append(Example((cell.text,), output))
    return rows


def _closed_up(before: str, after: str) -> str:
    if before[-1:] + after[:1] in ("()", "[]", '""', "<>", "''"):
        before, after = before[:-1], after[1:]
    delimiters = " ,;:|/\\_.-@=\t\n"
    return (before.rstrip(delimiters) + after if before else after.lstrip(delimiters)).strip()


def replace_text(dice: Dice, count: int) -> list[Example]:
    """Every occurrence of a delimiter, or of a word, replaced or removed."""
    if dice.chance(0.2):
        old, new = draw_text(dice, "{word} {word}").split()[:2]
        texts = draw_texts(
            dice, dice.pick("~{words} ~%s {words}", "{words}~ %s~ {id}") % old, count
        )
    else:
        template = dice.pick("{list}", "{serial}", "{path}", "{date}", "{phone}", *_PHRASES[:3])
        texts = draw_texts(dice, template, count)
        old = dice.choice(regex.findall(r", |[^\p{L}\d]", texts[0]) or [" "])
        new = dice.pick("", " ", " ", "-", "_", "/", ", ", ";", ".")
    return column(texts, (text.replace(old, new) for text in texts))


def remove_class(dice: Dice, count: int) -> list[Example]:
    pattern = dice.pick(r"\D", *REMOVALS)
    texts = draw_texts(dice, dice.choice(REMOVALS[pattern]), count)
    case = draw_case(dice, 0.15)
    return column(texts, (case(regex.sub(pattern, "", text)) for text in texts))


def tidy_spaces(dice: Dice, count: int) -> list[Example]:
    """Trim, and squeeze runs of spaces."""
    widest = dice.pick(1, 3, 4)
    case = draw_case(dice, 0.3)
    texts = draw_texts(dice, dice.choice(_PHRASES), count)

    def untidy(text: str) -> str:
        inner = regex.sub(" ", lambda _: " " * dice.randint(1, widest), text)
        return " " * dice.randint(0, 3) + inner + " " * dice.randint(0, 2)

    return column(map(untidy, texts), map(case, texts))


def pad_text(dice: Dice, count: int) -> list[Example]:
    template, fill = dice.pick(("{int}", "0"), ("{int}", "0"), ("{hex:1-6}", "0"), ("{word}", "."))
    texts = draw_texts(dice, template, count)
    width = max(map(len, texts)) + dice.randint(0, 3)
    prefix = draw_text(dice, dice.pick("", "", "{upper:1-3}", "{upper:2-3}-")) * (fill == "0")
    justify = str.rjust if fill == "0" else dice.pick(str.ljust, str.rjust)
    return column(texts, (prefix + justify(text, width, fill) for text in texts))


def restyle_words(dice: Dice, count: int) -> list[Example]:
    """Between plain words, slugs, snake case and camel case."""
    styles: list[Callable[[list[str]], str]] = [
        lambda words: " ".join(words),
        lambda words: " ".join(words).title(),
        lambda words: "-".join(words),
        lambda words: "_".join(words),
        lambda words: "_".join(words).upper(),
        lambda words: "".join(map(str.title, words)),
        lambda words: words[0] + "".join(map(str.title, words[1:])),
    ]
    source, target = dice.sample(styles, 2)
    plain = dice.chance(0.4)
    texts = draw_texts(dice, dice.choice(_PHRASES) if plain else "{word* }", count)
    words = [[word.lower() for word in _WORD.findall(text)] or ["x"] for text in texts]
    return column(texts if plain else map(source, words), map(target, words))


def abbreviate(dice: Dice, count: int) -> list[Example]:
    """The initial of each word."""
    texts = draw_texts(dice, dice.choice(_PHRASES), count)
    after, between = dice.pick(("", ""), ("", ""), ("", ""), (".", ""), (".", " "), ("", " "))
    case = CASES["upper"] if dice.chance(0.65) else str
    return column(texts, (between.join(case(w[0]) + after for w in t.split()) for t in texts))


def loop_over_items(dice: Dice, count: int) -> list[Example]:
    """The same thing done to each item of a list."""
    kind = dice.pick("word", "first", "int", "email", "id", "chunk", "setting", "file", "measure")
    separator, joiner = dice.pick(", ", ",", ";", "; ", "|"), dice.weighted(JOINERS) or " "
    cells = draw_cells(dice, f"{{{kind}}}", 4 * count)
    parts = choose_parts(dice, cells, 1)
    form = "{}" if parts else dice.pick("{}", '"{}"', "'{}'", "[{}]", "#{}")
    step = -1 if form == "{}" and not parts else 1
    rows = []
    for start in range(0, len(cells), 4):
        items = cells[start : start + dice.randint(1, 4)]
        taken = [form.format(item[parts[0]] if parts else item.text) for item in items]
        rows.append(Example((separator.join(i.text for i in items),), joiner.join(taken[::step])))
    return rows


def loop_over_chunks(dice: Dice, count: int) -> list[Example]:
    """A separator after every few characters."""
    texts = draw_texts(dice, dice.pick("{digits:4-16}", "{hex:4-12}", "{word}", "{jumble}"), count)
    size, separator = dice.pick(1, 2, 2, 3, 4), dice.choice("  -:.")
    return column(texts, (separator.join(regex.findall(f".{{1,{size}}}", t)) for t in texts))
