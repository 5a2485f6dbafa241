"""Text as real tables have it: names, titles and records, with much variety that is harmless."""

import html
import json
import re
from collections.abc import Callable
from unicodedata import normalize
from urllib.parse import quote

from likeso.language.tree import Example
from likeso.training.tasks.dice import Dice
from likeso.training.tasks.exceptions import usually, with_placeholders
from likeso.training.tasks.records import choose_parts, column, draw_records, fields
from likeso.training.tasks.templates import draw_cells, draw_text, draw_texts

FREE_TEXTS = ("{work}", "{work}", "{organisation}", "{job}", "{city}", "{product}", "{sentence}")
ORNAMENTS = (
    "{0}, {1}", "{0}: {1}", "{0} ({1})", "{0} & {1}", "{0} 2", "{0}!", "{0}/{1}", "{0} - {1}",
    "{1}'s {0}", '"{1}" {0}', "24 {0}", "{0} No. 5", "{0}?", "{0} é", "{0} ", "{0} <{1}>",
)  # fmt: skip
TAILS = (
    " ({word})", "?{word}={int}", "#{word}", ":{int}", "*", " [{int:1-9}]", ", {word:title}",
    "/{word}", " - {words}", ";{word}", "+{word}", ".", "@{word}", " {int}", "_{word}", "%20",
)  # fmt: skip
HEADS = ("{word}.", "{word:title} ", "{word}: ", "#", "({word}) ", "{word}-", "*", "{int:1-9}/")
SPELLINGS = ("{}é", "{}ová", "{}ström", "O'{}", "{}-Lund", "de {}")
SHORT_FORMS = (
    {"Limited": "Ltd", "Company": "Co", "Brothers": "Bros", "Incorporated": "Inc"},
    {"North": "N", "South": "S", "East": "E", "West": "W"},
    {"Dept": "Department", "Univ": "University", "Inst": "Institute", "Lab": "Laboratory"},
    {"Mount": "Mt", "Fort": "Ft", "Saint": "St", "Lake": "Lk", "Point": "Pt"},
)


def free_texts(dice: Dice, count: int) -> list[str]:
    ornament = usually(dice, ["{0}", *dice.sample(ORNAMENTS, dice.pick(2, 4, 8))], plain=0.1)
    texts, others = (draw_texts(dice, each, count) for each in (dice.choice(FREE_TEXTS), "{last}"))
    return [ornament().format(*pair) for pair in zip(texts, others, strict=True)]


def people(dice: Dice, count: int) -> list[Example]:
    """A part of a name, or the name turned round, among titles, particles and suffixes."""
    title = usually(dice, ["", "Dr. ", "Sir "], plain=0.7)
    middle = usually(dice, dice.pick(["", " {0:.1}.", " {0}"], [" {0:.1}.", "", ' "{0}"']))
    particle = usually(dice, ["", "van ", "Le ", "de los "], plain=0.5)
    suffix = usually(dice, ["", dice.pick(" Jr.", ", Sr."), " IV"], plain=0.4)
    given, wanted = dice.pick(
        *[
            ("{t}{f}{m} {l}{s}", each)
            for each in ("{l}", "{l}", "{f}", "{l}, {f}{m}", "{f:.1}. {l}")
        ],
        ("{t}{f}{m} {l}{s}", "{l}, {f:.1}."),
        *[("{l}, {f}{m}", each) for each in ("{l}", "{f}", "{f}{m} {l}")],
    )
    rows = []
    for cell in draw_cells(dice, "{first} {other=first} {last}", count):
        parts = {"t": title(), "f": cell["first",], "m": middle().format(cell["other",])}
        parts |= {"l": particle() + cell["last",], "s": suffix()}
        rows.append(Example((given.format(**parts),), wanted.format(**parts)))
    return rows


def titles_with_tails(dice: Dice, count: int) -> list[Example]:
    """Free text beside a code, whose separator the free text may hold too."""
    form = dice.pick("{0}, {1}", "{0} ({1})", "{0} - {1}", "{1}: {0}", "{0} [{1}]", "{1} {0}")
    code = dice.pick("{state}", "{year}", "{id}", "{country}", "{date}", "{int}", "{version}")
    bare, wanted = usually(dice, [False, True], plain=0.65), dice.pick(0, 1)
    rows = []
    for text, tail in zip(free_texts(dice, count), draw_texts(dice, code, count), strict=True):
        parts = (text.strip(), "") if bare() else (text.strip(), tail)
        rows.append(Example((form.format(*parts) if parts[1] else text,), parts[wanted]))
    return rows


def keyed_values(dice: Dice, count: int) -> list[Example]:
    """The value under one key, in records where keys may be missing or in another order."""
    keys = list(dict.fromkeys(draw_texts(dice, "{word}", dice.pick(3, 4, 6, 8))))
    kinds = ("{int}", "{int}", "{word}", "{id}", "{decimal}", "{signed}", "{city}", "{file}")
    values = {key: draw_texts(dice, dice.choice(kinds), count) for key in keys}
    present = {key: usually(dice, [True, False], plain=0.7) for key in keys}
    shuffled, wanted = usually(dice, [False, True], plain=0.7), dice.choice(keys)
    site, lead = draw_text(dice, "https://{domain}/{word}?"), draw_text(dice, "{level} {word}: ")
    write: Callable[[dict[str, str]], str] = dice.pick(
        lambda pairs: json.dumps(pairs, ensure_ascii=False),
        lambda pairs: re.sub(r'"(-?\d+\.?\d*)"', r"\1", json.dumps(pairs, ensure_ascii=False)),
        lambda pairs: site + "&".join(map("=".join, pairs.items())),
        lambda pairs: lead + "; ".join(map("=".join, pairs.items())),
        lambda pairs: ", ".join(map(": ".join, pairs.items())),
    )
    rows = []
    for at in range(count):
        order = dice.sample(keys, len(keys)) if shuffled() else keys
        pairs = {key: values[key][at] for key in order if present[key]()}
        rows.append(Example((write(pairs),), pairs.get(wanted, "")))
    return rows


def long_records(dice: Dice, count: int) -> list[Example]:
    """One field of a line whose other fields are free text, set off by quotes or brackets."""
    free = ("{agent}", "{browser}", "{url}", "{note}", "{path}", "{sentence}", "{address}")
    rigid = ("{ip}", "{level}", "{int}", "{id}", "{user}", "{time}", "{200|200|200|404}", "{int}")
    slots = [(slot, "{}") for slot in dice.sample(rigid, dice.pick(2, 3, 4))]
    slots += [(slot, dice.pick('"{}"', '"{}"', "[{}]")) for slot in dice.sample(free, 2)]
    slots += [(slot, "<{}>") for slot in fields(dice, dice.pick(0, 1))]
    dice.shuffle(slots)
    texts = [draw_texts(dice, slot, count) for slot, _ in slots]
    dashes = [usually(dice, [False, True], plain=0.7) for _ in slots]
    form = dice.pick(" ", " ", " ", " | ", "\t").join(wrap for _, wrap in slots)
    wanted, for_a_dash = dice.randrange(len(slots)), dice.pick("-", "")
    rows = []
    for own in zip(*texts, strict=True):
        tidy = [re.sub(r'["\[\]\n]', "", text) for text in own]
        parts = ["-" if dash() else text for dash, text in zip(dashes, tidy, strict=True)]
        output = for_a_dash if parts[wanted] == "-" else parts[wanted]
        rows.append(Example((form.format(*parts),), output))
    return rows


def rare_tails(dice: Dice, count: int) -> list[Example]:
    """A part that now and then has something after or before it, which may or may not be wanted."""
    cells, tails = draw_records(dice, count), draw_texts(dice, dice.choice(TAILS), count)
    head = draw_text(dice, dice.choice(HEADS)) if dice.chance(0.3) else ""
    has_one, wanted = usually(dice, [False, True], plain=0), dice.chance(0.3)
    rows = []
    for part in choose_parts(dice, cells, 1):
        for cell, tail in zip(cells, tails, strict=True):
            text = (head + cell[part] if head else cell[part] + tail) if has_one() else cell[part]
            rows.append(Example((cell.replacing(part, text),), text if wanted else cell[part]))
    return rows


def mostly_clean(dice: Dice, count: int) -> list[Example]:
    """Most rows are as they should be, but for some light work, and a few need mending."""
    texts = draw_texts(dice, dice.pick("{name}", "{email}", "{id}", *FREE_TEXTS), count)
    tail = draw_text(dice, dice.choice(TAILS))
    flaws: list[Callable[[str], str]] = [
        lambda text: text + tail,
        lambda text: ", ".join(text.rsplit(" ", 1)[::-1]),
        lambda text: f'"{text}"',
        lambda text: text.replace(" ", dice.pick("  ", "_", "&nbsp;"), 1),
        str.upper,
    ]
    flaw = usually(dice, [str, *dice.sample(flaws, dice.pick(1, 1, 2))], plain=0)
    given, wanted = dice.pick(("{}", "{}"), ("{}", "{}"), ("{} ", "{}"), ("{}", "#{}"))
    return [Example((given.format(flaw()(text)),), wanted.format(text)) for text in texts]


def handles(dice: Dice, count: int) -> list[Example]:
    """Logins, addresses and keys from names. Their accents, marks and spaces may have to go."""
    spelling = usually(dice, ["{}", *dice.sample(SPELLINGS, 3)], plain=0)
    dropped = dice.pick(r"[^a-z]", r"[^a-z]", r"[^a-z-]", r"[^a-z\u0300-\u036f]", " ")
    form = dice.pick("{0:.1}{1}", "{0}.{1}", "{1}_{0}", "{0}.{1}@example.org", "{1}{0:.1}")
    case, in_columns = dice.pick(str.lower, str.lower, str.upper), dice.chance(0.6)
    rows = []
    for cell in draw_cells(dice, "{first} {last}", count):
        names = cell["first",], spelling().format(cell["last",])
        plain = (re.sub(dropped, "", normalize("NFD", name.lower())) for name in names)
        output = normalize("NFC", case(form.format(*plain)))
        rows.append(Example(names if in_columns else (" ".join(names),), output))
    return rows


def short_forms(dice: Dice, count: int) -> list[Example]:
    """Several words are each to be replaced, and the examples show only some of them."""
    forms = dice.choice(SHORT_FORMS)
    word = usually(dice, [*forms, ""], plain=0.1)
    form = dice.pick("{0} {1}", "{1} {0}")
    pairs = [(text, word()) for text in draw_texts(dice, dice.pick("{last}", "{city}"), count)]
    return [
        Example((form.format(text, own).strip(),), form.format(text, forms.get(own, "")).strip())
        for text, own in pairs
    ]


def encoded(dice: Dice, count: int) -> list[Example]:
    """Free text is decoded or made a slug, so each rare mark is a case of its own."""
    texts = free_texts(dice, count)
    slugs = [re.sub(r"\W+", "-", re.sub("['\"]", "", text.lower())).strip("-") for text in texts]
    return dice.pick(
        column(map(html.escape, texts), texts),
        column(map(quote, texts), texts),
        column(texts, slugs),
        column(texts, [text.replace(" ", "_") for text in texts]),
        column(texts, map(str.upper, texts)),
    )


def repeated_keys(dice: Dice, count: int) -> list[Example]:
    """All the values under one key, or the first or last, where some cells hold only one."""
    key, other = draw_text(dice, "{word}"), draw_text(dice, "{word}")
    pool = draw_texts(dice, dice.pick("{word}", "{town}", "{int}", "{user}"), 25)
    entry, joiner, whole = dice.pick(
        ("{0}={1}", ";", "{}"), ("{0}:{1}", " ", "{}"), ('{{"{0}": "{1}"}}', ", ", "[{}]"),
        ("<{0}>{1}</{0}>", "", "{}"), ("#{1}", " ", other + " {}"), ("[{1}]", " and ", "see {}"),
    )  # fmt: skip
    length = usually(dice, dice.pick([1, 2, 3, 0], [2, 1, 3, 0], [3, 1, 2, 4]), plain=0)
    wanted = dice.pick(slice(None), slice(None), slice(None), slice(1), slice(-1, None))
    separator = dice.pick(", ", ";", "|", " ")
    rows = []
    for _ in range(count):
        values = dice.sample(pool, length())
        text = whole.format(joiner.join(entry.format(key, value) for value in values))
        rows.append(Example((text,), separator.join(values[wanted])))
    return rows


def lists(dice: Dice, count: int) -> list[Example]:
    """Something is done to all items, and most cells hold only one or two."""
    pool = draw_texts(dice, dice.pick("{word}", "{words}", "{town}", "{int}", "{job}"), 25)
    length = usually(dice, dice.pick([1, 2, 3, 5], [2, 1, 3, 4], [3, 4, 2, 6]), plain=0)
    given, joiner = dice.pick(", ", ", ", ";", "|", " / "), dice.pick(", ", "; ", "+")
    rule: Callable[[list[str]], str] = dice.pick(
        lambda items: str(len(items)),
        lambda items: joiner.join(sorted(items)),
        lambda items: joiner.join(dict.fromkeys(items)),
        lambda items: joiner.join(f"#{item}" for item in items),
        lambda items: joiner.join(items),
        lambda items: items[0],
        lambda items: items[-1],
    )
    cells = [dice.choices(pool, k=length()) for _ in range(count)]
    return with_placeholders(dice, [Example((given.join(each),), rule(each)) for each in cells])
