"""Examples by the paper's recipe: random pieces between random strings, with one property planted.

The label never comes from what was planted, because the other four can hold by chance.
"""

from dataclasses import dataclass
from random import Random
from string import ascii_letters, digits

from likeso.language.tree import Example
from likeso.networks.detector import CODES

LENGTH, POSITION, MATCH, TYPE, REPEAT = CODES


@dataclass(frozen=True)
class Style:
    """The defaults are the paper's, or where it gives no number, like its illustrations."""

    examples: int = 3
    letters: str = ascii_letters
    digits: str = digits
    delimiters: str = "#@_-"
    piece_lengths: tuple[int, int] = (2, 9)
    filler_lengths: tuple[int, int] = (1, 7)
    most_pieces: int = 4
    joiners: tuple[str, ...] = ("", "", "", " ", ",", "/")
    """The paper joins an output's pieces "using any character or directly"."""
    shuffled: bool = False
    """Whether the output has the pieces in another order than the input."""


PAPER = Style()

# Letters and digits: accented Latin, Greek, Cyrillic, Arabic, Devanagari, Chinese and Hangul.
_SCRIPTS = (
    *[(ascii_letters, digits)] * 5,
    (ascii_letters + "áàâäçéèêëíñóöøßúüÅÉÖ", digits),
    *(
        ("".join(filter(str.isalpha, map(chr, range(first, first + 60)))), numerals)
        for first, numerals in (
            (0x391, digits),
            (0x410, digits),
            (0x621, "٠١٢٣٤٥٦٧٨٩"),
            (0x905, "०१२३४५६७८९"),
            (0x4E00, digits),
            (0xAC00, digits),
        )
    ),
)
_DELIMITERS = " \t#@_-.,;:/\\|=+*&%$!?~^'\"()[]{}<>、。・–€🙂"


def varied_style(random: Random, examples: int) -> Style:
    """Other scripts, delimiters and lengths than the paper's."""
    letters, numerals = random.choice(_SCRIPTS)
    delimiters = "".join(random.sample(_DELIMITERS, random.randint(1, 4)))
    return Style(
        examples,
        letters,
        numerals,
        delimiters,
        piece_lengths=random.choice([(1, 2), (1, 4), (2, 5), (1, 12), (8, 30)]),
        filler_lengths=random.choice([(0, 2), (1, 4), (1, 12), (5, 40)]),
        most_pieces=random.randint(1, 5),
        joiners=(
            "",
            *delimiters,
            random.choice(_DELIMITERS) + " ",
            "".join(random.sample(letters, 3)),
        ),
        shuffled=random.random() < 0.5,
    )


def recipe(random: Random, style: Style = PAPER) -> list[Example]:
    count = random.randint(1, style.most_pieces)
    planted, chosen = random.choice([*CODES, None]), random.randrange(count)
    rows = range(style.examples)
    alphabet = style.letters + style.digits

    def text(lengths: tuple[int, int], characters: str = alphabet) -> str:
        return "".join(random.choices(characters, k=random.randint(*lengths)))

    def piece(code: str | None) -> list[str]:
        lengths, characters = style.piece_lengths, alphabet
        if code == LENGTH:
            lengths = (length := random.randint(*lengths), length)
        if code == TYPE:
            characters = random.choice([style.letters, style.digits])
        texts = [text(lengths, characters) for _ in rows]
        return texts[:1] * style.examples if code == MATCH else texts

    def append(heads: list[str], tails: list[str]) -> list[str]:
        delimiter = random.choice(style.delimiters)
        return [h + delimiter + t if h else t for h, t in zip(heads, tails, strict=True)]

    def with_filler(heads: list[str]) -> list[str]:
        return append(heads, [text(style.filler_lengths) for _ in rows])

    inputs, pieces = [""] * style.examples, []
    for index in range(count):
        code = planted if index == chosen else None
        pieces.append(texts := piece(code))
        # A piece at the very start of its input has an exact position, so that is kept rare.
        if random.random() < (0.6 if index else 0.95):
            inputs = with_filler(inputs)
        if code == POSITION:
            at_end = random.random() < 0.5
            edges = [len(i) + at_end * len(t) for i, t in zip(inputs, texts, strict=True)]
            lacks = [max(edges) - edge + 1 for edge in edges]
            inputs = [i + text((lack, lack)) for i, lack in zip(inputs, lacks, strict=True)]
        inputs = append(inputs, texts)
        if code == REPEAT:
            inputs = append(with_filler(inputs) if random.random() < 0.5 else inputs, texts)
    if random.random() < 0.6:
        inputs = with_filler(inputs)
    if style.shuffled:
        random.shuffle(pieces)
    joiner = random.choice(style.joiners)
    return [Example((inputs[row],), joiner.join(texts[row] for texts in pieces)) for row in rows]
