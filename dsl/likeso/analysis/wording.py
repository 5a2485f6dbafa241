"""How messages spell values and rows. Nothing that they give can steer a terminal."""

import re
from collections.abc import Sequence
from os.path import commonprefix

from likeso.analysis.jobs.report import Alternative, Share
from likeso.language.messages import counted, printable, quoted
from likeso.language.tree import Row, Value

NO_VALUE = "no value"
"""For `null` and for a failure alike."""
LONGEST_SHOWN = 80
# Characters kept before the place where two long values part.
_CONTEXT = 20
# Menus collapse a run of spaces, and nobody sees one at the edge of a value.
_ODD_SPACES = re.compile(r"\A +| +\Z| {2,}")
_ESTIMATED_DIGITS = 2


def clipped(text: str, longest: int = LONGEST_SHOWN) -> str:
    """On one line, with nothing in it that cannot be seen."""
    short = text if len(text) <= longest else text[: longest - 1] + "…"
    return _ODD_SPACES.sub(lambda run: "␣" * len(run[0]), printable(short))


def value(text: Value) -> str:
    return NO_VALUE if text is None else f"`{clipped(text)}`" if text else "an empty text"


def row(cells: Row) -> str:
    return ", ".join(map(value, cells))


def contrasted(one: Value, other: Value) -> tuple[str, str]:
    """Two values, cut so that the place where they differ is in view."""
    if one and other and max(len(one), len(other)) > LONGEST_SHOWN:
        skipped = len(commonprefix([one, other])) - _CONTEXT  # noqa: RUF071
        if skipped > 0:
            one, other = "…" + one[skipped:], "…" + other[skipped:]
    return value(one), value(other)


def difference(alternative: Alternative, output: int) -> str | None:
    """What a program gives on the row that tells it from the others, if one is known."""
    if alternative.row is None:
        return None
    new, old = contrasted(alternative.answer[output], alternative.instead_of)
    differs = alternative.answer[output] != alternative.instead_of
    return f"on {row(alternative.row)} it gives {new}" + f" instead of {old}" * differs


def for_output(names: Sequence[str], output: int) -> str:
    """Names an output, if there are several: " for `path`"."""
    return f" for {quoted(names[output])}" if len(names) > 1 else ""


def share(part: Share, total: int) -> str:
    """ "3 of 40 rows", or "about 52,000 of 400,000 rows"."""
    if part.is_exact:
        return f"{part.rows:,} of {counted(total, 'row')}"
    return f"about {min(estimate(part.rows), total):,} of {counted(total, 'row')}"


def estimate(count: int) -> int:
    """Without the digits that a sample cannot vouch for."""
    return round(count, min(_ESTIMATED_DIGITS - len(str(count)), 0))


def columns(text: str) -> int:
    """How wide a text is in a terminal."""
    from rich.cells import cell_len

    return cell_len(text)


def percent(probability: float) -> str:
    """Rounded down, and never 100%: likeso is never certain."""
    return f"{min(int(probability * 100), 99)}%"


def sentence(message: str) -> str:
    """A message of the parser or a reader, in the form that the others have."""
    text = printable(message)
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))
