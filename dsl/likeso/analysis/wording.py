"""How messages spell values and rows. Nothing that they give can steer a terminal."""

from os.path import commonprefix

from likeso.analysis.jobs.report import Alternative, Outcome
from likeso.language.messages import printable
from likeso.language.tree import Row, Value

LONGEST_SHOWN = 80
# Characters kept before the place where two long values part.
_CONTEXT = 20


def clipped(text: str, longest: int = LONGEST_SHOWN) -> str:
    return printable(text if len(text) <= longest else text[: longest - 1] + "…")


def value(text: Value) -> str:
    return "no value" if text is None else f"`{clipped(text)}`" if text else "an empty text"


def row(cells: Row) -> str:
    return ", ".join("null" if cell is None else value(cell) for cell in cells)


def contrasted(one: Value, other: Value) -> tuple[str, str]:
    """Two values, cut so that the place where they differ is in view."""
    if one and other and max(len(one), len(other)) > LONGEST_SHOWN:
        skipped = len(commonprefix([one, other])) - _CONTEXT  # noqa: RUF071
        if skipped > 0:
            one, other = "…" + one[skipped:], "…" + other[skipped:]
    return value(one), value(other)


def difference(alternative: Alternative) -> str | None:
    """How a program's result differs, if a row is known on which it does."""
    if alternative.row is None:
        return None
    new, old = contrasted(alternative.output, alternative.instead_of)
    return f"on {row(alternative.row)} it gives {new} instead of {old}"


def outcome(found: Outcome) -> str:
    return f"fails ({printable(found.failure)})" if found.failure else f"gives {value(found.value)}"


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
