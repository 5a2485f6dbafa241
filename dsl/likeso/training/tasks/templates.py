"""Draws cells from templates, and remembers where each hidden part stands.

| notation | meaning |
|---|---|
| `{city}` | An entity, or a value from a pool. |
| `{city:upper}` | The same in `upper`, `lower` or `title` case. |
| `{digits:2-5}`, `{int:1-12}` | A run of so many characters; a number in that range. |
| `{kg\\|lb}` | One of these, by row. |
| `{word*, }` | A list with this separator. |
| `{label}` | A word that is the same in every row. |
| `{area=digits:3}` | A part with a name of its own, which other spellings can share. |
| `~text~` | Optional: a column has it never, always, or on some rows. |

A column settles its habits once (spelling, widths, optional parts), and rows vary within them.
"""

import string
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import TypeAlias

import regex

from likeso.training.tasks.dice import Dice
from likeso.training.tasks.entities import ENTITIES
from likeso.training.tasks.pools import FOREIGN_LOCALES, PROVIDERS, pool

Part: TypeAlias = tuple[str, ...]
"""The names that lead from a cell down to one of its parts."""

FOREIGN_SHARE = 0.08  # Columns with accents or other scripts.
REPEATING_SHARE = 0.07  # Parts with a few usual values, which one example makes look constant.
MIXED_SPELLING_SHARE = 0.25  # Among the entities that real columns spell in several ways.
MIXED_SPELLINGS = frozenset({"phone", "middle", "user", "domain", "stem", "city", "organisation"})

CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "title": str.title,
}
ALPHABETS = {
    "digits": string.digits,
    "upper": string.ascii_uppercase,
    "lower": string.ascii_lowercase,
    "letters": string.ascii_letters,
    "hex": string.digits + "abcdef",
    "alnum": string.ascii_uppercase + string.digits * 3,
    "mixed": string.ascii_letters + string.digits,
    "noise": string.ascii_lowercase + " !#$%&*+-.?_",
}
_SLOT = regex.compile(r'\{([^{}"]+)\}')


@dataclass(slots=True)
class Cell:
    text: str = ""
    spans: dict[Part, tuple[int, int]] = field(default_factory=dict)

    def __getitem__(self, part: Part) -> str:
        """The text of a part; empty where this cell lacks it."""
        start, end = self.spans.get(part, (0, 0))
        return self.text[start:end]

    def replacing(self, part: Part, text: str) -> str:
        start, end = self.spans[part]
        return self.text[:start] + text + self.text[end:]


Writer: TypeAlias = Callable[[Cell], None]


def draw_cells(dice: Dice, template: str, count: int) -> list[Cell]:
    locale = dice.choice(FOREIGN_LOCALES) if dice.chance(FOREIGN_SHARE) else "en_US"
    write = _Column(dice, locale).template(template, ())
    cells = [Cell() for _ in range(count)]
    for cell in cells:
        write(cell)
    return cells


def draw_texts(dice: Dice, template: str, count: int) -> list[str]:
    return [cell.text for cell in draw_cells(dice, template, count)]


def draw_text(dice: Dice, template: str) -> str:
    """A constant, in English."""
    cell = Cell()
    _Column(dice, "en_US").template(template, ())(cell)
    return cell.text


def draw_case(dice: Dice, probability: float) -> Callable[[str], str]:
    """All upper or all lower case, with this probability; otherwise no change."""
    return CASES[dice.pick("upper", "lower")] if dice.chance(probability) else str


@cache
def _parse_slot(slot: str) -> tuple[str, str, str]:
    """Its name as a part, what it draws, and the argument."""
    name, _, rest = slot.rpartition("=")
    kind, _, argument = (rest, "", "") if "|" in rest else rest.partition(":")
    return name or kind, kind, argument


@dataclass(frozen=True, slots=True)
class _Column:
    dice: Dice
    locale: str

    def template(self, template: str, parent: Part) -> Writer:
        dice, seen = self.dice, Counter[str]()
        sections: list[tuple[float, list[str | Writer]]] = []
        for index, section in enumerate(template.split("~")):
            rate = dice.pick(0, 0, 1, dice.oddity(), dice.oddity()) if index % 2 else 1
            if not (rate and section):
                continue
            steps: list[str | Writer] = list(_SLOT.split(section))
            for at in range(1, len(steps), 2):
                name, kind, argument = _parse_slot(str(steps[at]))
                part = (*parent, name + "'" * seen[name])
                seen[name] += 1
                steps[at] = self.part(kind, argument, part)
            sections.append((rate, [step for step in steps if step]))

        def write(cell: Cell) -> None:
            for rate, steps in sections:
                if rate == 1 or dice.chance(rate):
                    for step in steps:
                        if isinstance(step, str):
                            cell.text += step
                        else:
                            step(cell)

        return write

    def part(self, kind: str, argument: str, part: Part) -> Writer:
        if "*" in kind:
            fill = self.items(kind, part)
        elif kind in ENTITIES:
            fill = self.entity(kind, part)
        else:
            fill = self.leaf(kind, argument, may_repeat="item" not in part)
        case = CASES.get(argument)

        def write(cell: Cell) -> None:
            start = len(cell.text)
            fill(cell)
            if case:
                cell.text = cell.text[:start] + case(cell.text[start:])
            if kind != "label":
                cell.spans[part] = start, len(cell.text)

        return write

    def entity(self, kind: str, part: Part) -> Writer:
        dice = self.dice
        usual = self.template(dice.choice(ENTITIES[kind]), part)
        if kind not in MIXED_SPELLINGS or not dice.chance(MIXED_SPELLING_SHARE):
            return usual
        others = [self.template(dice.choice(ENTITIES[kind]), part) for _ in range(2)]
        rate = dice.oddity()
        return lambda cell: (dice.choice(others) if dice.chance(rate) else usual)(cell)

    def items(self, kind: str, part: Part) -> Writer:
        """A list, whose parts are its first, second and last item."""
        kind, _, separator = kind.partition("*")
        item = (*part, "item")
        write_item = self.part(kind, "", item)
        low, high = self.dice.pick((1, 3), (2, 4), (2, 6), (3, 3), (3, 5), (1, 5))

        def write(cell: Cell) -> None:
            spans = []
            for index in range(self.dice.randint(low, high)):
                scratch = Cell(cell.text + (separator if index else ""))
                write_item(scratch)
                cell.text = scratch.text
                spans.append(scratch.spans[item])
            cell.spans[*part, "head"], cell.spans[*part, "tail"] = spans[0], spans[-1]
            if low > 1:
                cell.spans[*part, "second"] = spans[1]

        return write

    def leaf(self, kind: str, argument: str, *, may_repeat: bool) -> Writer:
        dice, draw = self.dice, self.atom(kind, argument)
        repeats = may_repeat and dice.chance(REPEATING_SHARE)
        few = [draw() for _ in range(dice.pick(1, 2, 3))] if repeats else []
        others = dice.oddity() / 2 if few else 1

        def write(cell: Cell) -> None:
            cell.text += draw() if dice.chance(others) else dice.choice(few)

        return write

    def atom(self, kind: str, argument: str) -> Callable[[], str]:
        dice = self.dice
        if "|" in kind or kind in PROVIDERS:
            values = kind.split("|") if "|" in kind else pool(kind, self.locale)
            draw = dice.choice if "|" in kind else dice.word
            return lambda: draw(values)
        if kind == "label":
            word = dice.choice(pool("word", "en_US"))
            return lambda: word
        bounds = (argument or dice.pick("1-9", "1-99", "0-150", "1-9999", "10-99999")).split("-")
        low, high = int(bounds[0]), int(bounds[-1])
        if kind == "padded":
            return lambda: f"{dice.randint(low, high):02}"
        if kind == "int":
            # Real counts are spread over magnitudes, so their widths vary.
            skew = dice.pick(1, 3) if high > 50 * low else 1
            return lambda: str(low + int((high - low + 1) * dice.random() ** skew))
        if dice.chance(0.4 if high - low < 6 else 0.1):
            low = high = dice.randint(low, high)
        return lambda: dice.string(ALPHABETS[kind], dice.randint(low, high))
