"""What the round trips through each tool share: seeded rows, and a choice of columns."""

SEEDS = range(8)
RUN = ("run", "id.likeso", "t.parquet", "-o", "o.parquet", "--overwrite")

_NUMBERS = ["1", "007", "é 👍", "=1+1", " a ", "<&>", "line\nbreak", "x000D"]
_NAMES = ["a", "B c", "d.e", "größe", "f", "g", "h", "number"]


def some_refs(dice):
    """Inputs for `id.likeso`. Only the first is never missing."""
    refs = [f"r_{dice.choice(_NUMBERS)}" for _ in range(dice.randint(1, 12))]
    return refs[:1] + [ref if dice.random() < 0.8 else None for ref in refs[1:]]


def numbers_of(refs):
    return [ref and ref.removeprefix("r_") for ref in refs]


def some_table(dice, columns):
    """Inputs, and some other columns by name. One may be `number`, which the run overwrites."""
    refs, names = some_refs(dice), dice.sample(_NAMES, 5)
    if "number" in names:  # A row without an input would keep its old cell.
        refs = list(filter(None, refs))
    return refs, dict(zip(names, dice.sample(columns, len(names)), strict=True))
