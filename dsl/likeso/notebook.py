"""How a result shows in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

from likeso.language.english import describe
from likeso.language.printer import show_value
from likeso.language.tree import Row
from likeso.result import Result

_MOST_SHOWN = 5


def as_html(result: Result) -> str:
    """The best program, the open question, the doubts and the next programs."""
    if (best := result.best) is None:
        return "<p>No program fits the examples.</p>"
    parts = [f"<p>{_code(best)}<br>{_text(describe(best.body, best.parameters))}</p>"]
    if result.confidence is not None:
        parts.append(f"<p>Confidence on the given inputs: {result.confidence:.0%}</p>")
    if not result.complete:
        parts.append("<p>A budget cut the search short.</p>")
    if result.question is not None:
        parts.append(f"<p>Add an example for {_code(_row(result.question))}.</p>")
    doubts = [
        (
            each.kind,
            _row(each.input) + ("" if each.real else " (made up)"),
            show_value(each.output),
            show_value(each.rival_output),
            each.rival,
        )
        for each in result.ambiguities
    ]
    parts.append(_table(["doubt", "input", "output", "rival's output", "rival"], doubts))
    parts.append(_table(["other programs"], [(each,) for each in result.programs[1:]]))
    return "".join(parts)


def _row(row: Row) -> str:
    return ", ".join(map(show_value, row))


def _text(text: str) -> str:
    """Notebooks typeset what is between two dollar signs, unless each is in its own tag."""
    return escape(text).replace("$", "<span>$</span>")


def _code(value: object) -> str:
    return f"<code>{escape(str(value))}</code>"


def _table(names: Iterable[str], rows: Sequence[Iterable[object]]) -> str:
    lines = [[f"<th>{name}</th>" for name in names]]
    lines += [[f"<td>{_code(cell)}</td>" for cell in row] for row in rows[:_MOST_SHOWN]]
    body = "".join(f"<tr>{''.join(line)}</tr>" for line in lines)
    return f"<table>{body}</table>" if rows else ""
